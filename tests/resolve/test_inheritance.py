"""The ancestors of a type, in the order in which members are sought."""

from gate.resolve.inheritance import is_complete, lineage
from tests.resolve.world import World, show


def ancestors(world, id_):
    return [name for name in map(show, lineage(world.resolver, world.type(id_))) if name.lower() != "object"]


def test_a_diamond_has_its_shared_base_last():
    source = "class A:\n  def m(s): ...\nclass B(A): ...\nclass C(A):\n  def m(s): ...\nclass D(B, C): ...\nD().«m»()"
    world = World({"a.py": source})
    assert ancestors(world, "a.py::D") == ["D", "B", "C", "A"]
    assert world.targets() == ["a.py::C.m"]


def test_type_arguments_are_passed_up():
    world = World({"a.ts": "class A<T> {}\nclass B<U> extends A<U> {}\nclass X {}\nclass C extends B<X> {}"})
    assert ancestors(world, "a.ts::C") == ["C", "B[X]", "A[X]"]


def test_super_skips_the_class_itself():
    world = World({"a.ts": "class A { m() {} }\nclass B extends A { m() { super.«m»(); this.«m»() } }"})
    assert world.targets() == ["a.ts::A.m", "a.ts::B.m"]


def test_a_circle_of_bases_ends():
    world = World({"a.ts": "class A extends B {}\nclass B extends A { m() {} }\nnew A().«m»()"})
    assert world.targets() == ["a.ts::B.m"]


def test_an_outside_ancestor_at_any_height_may_have_any_member():
    world = World({"a.py": "import lib\nclass A(lib.Base): ...\nclass B(A): ...\nclass C: ..."})
    assert [is_complete(world.resolver, world.type(f"a.py::{name}"), "m") for name in "ABC"] == [False, False, True]
