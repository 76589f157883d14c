"""Which edits of go.mod and go.work are a change."""

import pytest

from gate.languages.go import manifests


@pytest.mark.parametrize(
    ("before", "after", "is_change"),
    [
        ("go 1.21", "go 1.22", True),
        ("go 1.22.1", "go 1.21.1", True),
        ("", "go 1.22", True),
        ("go 1.22", "go 1.22\ngodebug panicnil=1", True),
        ("godebug panicnil=0", "godebug panicnil=1", True),
        ("godebug panicnil=1", "godebug (\n\tpanicnil=1\n)", False),
        ("go 1.22", "go 1.22.3 // patched", False),
        ("go 1.22rc1", "go 1.22.0", False),
        ("go 1.22", "go 1.22\ntoolchain go1.23.1", False),
    ],
)
def test_what_decides_the_meaning_of_code_is_a_change(before, after, is_change):
    old, new = (manifests.extract(f"module x.org/shop\n{each}\n") for each in (before, after))
    assert (old.gap, new.gap) == ("", "")
    assert (old.fingerprints != new.fingerprints) == is_change


def test_a_go_directive_without_a_version_is_a_gap():
    assert manifests.extract("module a\ngo\n").gap == "syntax error at line 2: wrong number of arguments to 'go'"
