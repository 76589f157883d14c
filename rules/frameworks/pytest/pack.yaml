# Fixtures and plug-ins are found by gate/languages/python/fixtures.py.
name: pytest and mock
language: python
imports: [mock, pytest.MonkeyPatch, pytest_mock, unittest.mock]
---
names:
  - means: symbol
    calls:
      - mock.patch
      - mock.patch.dict
      - mock.patch.multiple
      - unittest.mock.patch
      - unittest.mock.patch.dict
      - unittest.mock.patch.multiple
      - pytest_mock.*Fixture.patch
      - pytest.MonkeyPatch.*attr
    at: [argument.0, argument.target]
    unless: &optional [argument.create, argument.raising]
  - calls:
      - mock.patch.object
      - unittest.mock.patch.object
      - pytest_mock.*Fixture.patch.object
      - pytest_mock.*Fixture.spy
      - pytest.MonkeyPatch.*attr
    at: [argument.1, argument.attribute, argument.name]
    unless: *optional
    of: [argument.0, argument.target]
    any_attribute: true
