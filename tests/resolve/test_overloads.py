"""Which overload a call reaches."""

import pytest

from tests.resolve.world import World


def call(overloads, arguments):
    methods = " ".join(f"void f({parameters}) {{}}" for parameters in overloads)
    caller = f"void g(org.lib.Source outside) {{ «f»({arguments}); }}"
    return World({"A.java": f"class Base {{}} class Sub extends Base {{}} class A {{ {methods} {caller} }}"})


@pytest.mark.parametrize(
    ("overloads", "arguments", "expected"),
    [
        (["int a", "int a, int b"], "1, 2", "int,int"),
        (["int a", "String a"], '"x"', "String"),
        (["Base a", "Sub a"], "new Sub()", "Sub"),
        (["Base a", "Sub a"], "new Base()", "Base"),
        (["Object a", "Base a"], "new Sub()", "Base"),
        (["Integer a", "long a"], "1", "long"),
        (["int... a", "int a"], "1", "int"),
    ],
)
def test_the_best_overload(overloads, arguments, expected):
    assert call(overloads, arguments).targets() == [f"A.java::A.f({expected})"]


def test_an_argument_of_unknown_type_reaches_all_that_may_fit():
    world = call(["Base a", "String a", "int a, int b"], "outside.next()")
    assert world.targets() == ["A.java::A.f(Base) A.java::A.f(String)"]
    assert [found.ambiguous for found in world.found()] == [True]
