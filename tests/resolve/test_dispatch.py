"""Which methods may run in place of the one that a call names."""

from gate.model import name_of
from gate.resolve import dispatch
from tests.resolve.world import World


def overrides(path, source):
    """Pairs of a method and the one that it stands in for."""
    world = World({path: source})
    found = dispatch.overrides(world.resolver, path, world.facts[path])
    return sorted({(name_of(method), name_of(base)) for method, _, base in found})


def test_a_method_stands_in_for_that_of_every_ancestor():
    source = "class A { m() {} }\nclass B extends A { m() {} }\nclass C extends B { m() {} n() {} }"
    assert overrides("a.ts", source) == [("B.m", "A.m"), ("C.m", "A.m"), ("C.m", "B.m")]


def test_an_overload_overrides_nothing():
    source = "class A { void m(int n) {} } class B extends A { void m(String s) {} }"
    assert overrides("A.java", source) == []


def test_an_inherited_method_meets_an_interface_of_the_subclass():
    source = "interface I { void m(); } class A { public void m() {} } class B extends A implements I {}"
    assert overrides("A.java", source) == [("A.m", "I.m")]


def test_cpp_dispatches_only_virtual_methods():
    source = "struct A { virtual void v() {} void p() {} };\nstruct B : A { void v() {} void p() {} };"
    assert overrides("a.cpp", source) == [("B.v", "A.v")]


def test_a_go_type_implements_an_interface_only_with_all_of_its_methods():
    source = (
        "package a\ntype I interface { M(); N() }\n"
        "type Whole struct{}\nfunc (Whole) M() {}\nfunc (Whole) N() {}\n"
        "type Half struct{}\nfunc (Half) M() {}\n"
    )
    assert overrides("a.go", source) == [("Whole.M", "I.M"), ("Whole.N", "I.N")]
