"""What the ancestors of a type require of it and it provably lacks."""

import pytest

from gate.resolve.requirements import unmet
from tests.resolve.world import World


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A implements I {}", ["I.put"]),
        ("class A implements I { public void put(int n) {} }", []),
        ("class A implements I { public void put(String s) {} }", ["I.put"]),
        ("class B { public void put(int n) {} } class A extends B implements I {}", []),
        ("interface J extends I { void get(); } class A implements J {}", ["I.put", "J.get"]),
        ("interface J extends I { default void put(int n) {} } class A implements J {}", []),
        ("class A extends org.lib.Base implements I {}", []),
        ("interface G<T> { void put(T t); } class A implements G<String> { public void put(String s) {} }", []),
    ],
)
def test_unmet(source, expected):
    world = World({"I.java": "interface I { void put(int n); }", "A.java": source})
    assert sorted(decl.symbol for decl in unmet(world.resolver, world.type("A.java::A"))) == expected
