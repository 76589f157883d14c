"""Whether the arguments of a call fit its parameters, by count and keyword."""

import pytest

from tests.resolve.world import World


@pytest.mark.parametrize(
    ("parameters", "arguments", "expected"),
    [
        ("a, b=1", "1", ""),
        ("a, b", "b=1, a=2", ""),
        ("a, *rest", "1, 2, 3", ""),
        ("a, /, **more", "1, a=2", ""),
        ("a, b", "*xs", ""),
        ("a, b, c", "1", "does not pass `b`, `c`"),
        ("*rest, a", "1, 2", "does not pass `a`"),
        ("a", "1, 2", "passes 2 arguments where it takes 1"),
        ("a, *, b", "1, 2", "passes 2 arguments where it takes 1 by position"),
        ("a", "1, b=2", "passes `b`, which it does not take"),
        ("a, /", "a=1", "passes `a`, which it does not take"),
        ("a", "1, a=2", "passes `a` twice"),
    ],
)
def test_misfit(parameters, arguments, expected):
    (found,) = World({"a.py": f"def f({parameters}): ...\n«f»({arguments})"}).found()
    assert found.misfit == expected


def test_an_instance_fills_the_receiver_and_a_class_does_not():
    world = World({"a.py": "class A:\n  def m(self, x): ...\nA().«m»(1)\nA.«m»(1)"})
    assert [found.misfit for found in world.found()] == ["", "does not pass `x`"]
