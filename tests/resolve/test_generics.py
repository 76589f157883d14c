"""Type parameters are bound by receivers, arguments and callbacks."""

import pytest

from tests.resolve.world import World

LIBRARY = """
class A { b(): B { return new B() } }
class B {}
declare class Box<T> { get(): T; map<U>(f: (item: T) => U): Box<U> }
declare class BoxOfA extends Box<A> {}
declare function same<T>(x: T): T
declare function make<T>(): T
declare function open<T>(box: Box<T>): T
declare const box: Box<A>
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("box.«get»()", "A"),
        ("new BoxOfA().«get»()", "A"),
        ("«same»(new B())", "B"),
        ("«make»<B>()", "B"),
        ("«open»(box)", "A"),
        ("«open»(new BoxOfA())", "A"),
        ("box.«map»(item => item.b())", "Box[B]"),
        ("function f<T extends A>(x: T) { x.«b»() }", "B"),
    ],
)
def test_the_result_of_a_call(source, expected):
    assert World({"a.ts": LIBRARY + source}).values() == [expected]
