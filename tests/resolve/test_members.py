"""A member is found on the type of its receiver. A failed lookup says how sure it is."""

import pytest

from tests.resolve.world import World, show


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A:\n  def m(self): ...\nA().«m»()", "a.py::A.m"),
        ("class A:\n  def __init__(self): self.m = 1\nprint(A().«m»)", "a.py::A.m"),
        ("class A: ...\nA().«m»()", "absent"),
        ("class A:\n  def __getattr__(self, name): ...\nA().«m»()", "unlisted"),
        ("from lib import Base\nclass A(Base): ...\nA().«m»()", "unlisted"),
        ("def f(x): x.«m»()", "untyped"),
    ],
)
def test_how_a_lookup_ends(source, expected):
    assert World({"a.py": source}).targets() == [expected]


def test_each_option_of_a_union_is_reached():
    world = World({"a.ts": "class A { m() {} }\nclass B { m() {} }\nfunction f(x: A | B) { x.«m»() }"})
    assert world.targets() == ["a.ts::A.m a.ts::B.m"]


def test_a_field_and_a_property_have_their_types():
    source = "class B: ...\nclass A:\n  b: B\n  @property\n  def c(self) -> B: ...\nprint(A().«b», A().«c»)"
    assert World({"a.py": source}).values() == ["B", "B"]


def test_a_missing_member_names_the_type_that_lacks_it():
    (found,) = World({"a.py": "class A: ...\ndef make(): return A()\nmake().«m»()"}).found()
    assert show(found.within) == "A"
