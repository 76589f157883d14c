"""How long what a test has shown lasts. Each test drives the extractor kit as a language's handlers would."""

from types import SimpleNamespace

import pytest

from gate.extract import narrowing
from gate.extract.locals import Locals
from gate.extract.narrowing import assume, branch, is_instance, is_null
from gate.facts import exprs as x
from gate.facts.file import FILE, Scope
from gate.resolve import values as v
from tests.resolve.world import World

KINDS = [f"Kind{number}" for number in range(9)]
PETS = "class Pet: ...\n" + "".join(f"class {name}(Pet): ...\n" for name in ("Cat", "Dog", *KINDS))


def a(name):
    return x.Of(x.Name(name))


def optional(name):
    return x.either(a(name), x.NULL)


def types(expr):
    value = World({"pets.py": PETS}).resolver.value(expr, v.Site("pets.py", Scope(FILE)))
    names = {each.type.name if type(each) is v.Instance else "?" for each in v.options(value)}
    return names | ({"None"} if v.may_be_null(value) else set())


@pytest.fixture
def cx():
    """In a function whose `pet` is a `Pet | None`."""
    cx = SimpleNamespace(locals=Locals())
    with cx.locals.block():
        cx.locals.bind("pet", optional("Pet"))
        yield cx


def test_a_type_test_counts_after_many_early_returns(cx):
    for name in KINDS:  # if isinstance(pet, Kind0): return
        assume(cx, is_instance("pet", a(name)).negated())
    with branch(cx, is_instance("pet", a("Cat"))):
        assert types(cx.locals.get("pet")) - {"?"} == {"Cat"}


def test_a_null_test_counts_after_many_early_returns(cx):
    for name in KINDS:
        assume(cx, is_instance("pet", a(name)).negated())
    for _ in range(100):  # if pet is None: return
        assume(cx, is_null("pet").negated())
    assert types(cx.locals.get("pet")) == {"Pet"}
    assert x.bounded(cx.locals.get("pet"), 50) is cx.locals.get("pet")


def test_a_fallback_that_is_tested_in_its_branch_is_not_null_after_it(cx):
    with branch(cx, is_null("pet")):  # if pet is None:
        cx.locals.assign("pet", optional("Cat"))  # pet = find_cat()
        assume(cx, is_null("pet").negated())  # if pet is None: raise
    assert types(cx.locals.get("pet")) == {"Cat", "Pet"}


def test_a_fallback_that_is_not_tested_may_be_null(cx):
    with branch(cx, is_null("pet")):
        cx.locals.assign("pet", optional("Cat"))
    assert types(cx.locals.get("pet")) == {"Cat", "Pet", "None"}


@pytest.mark.parametrize(("before", "after"), [(a("Dog"), {"Cat", "Dog"}), (optional("Dog"), {"Cat", "Dog", "None"})])
def test_an_assignment_that_is_tested_in_its_branch_adds_no_null(cx, before, after):
    cx.locals.assign("pet", before)
    with cx.locals.branch():  # if cold:
        cx.locals.assign("pet", optional("Cat"))  # pet = find_cat()
        assume(cx, is_null("pet").negated())  # if pet is None: raise
    assert types(cx.locals.get("pet")) == after


def test_an_early_return_in_a_branch_says_nothing_after_it(cx):
    with cx.locals.branch():
        assume(cx, is_null("pet").negated())
    assert types(cx.locals.get("pet")) == {"Pet", "None"}


@pytest.mark.parametrize(
    ("condition", "after"),
    [
        (is_null("self.pet"), {"Pet", "None"}),
        (is_instance("self.pet", a("Cat")), {"Pet", "None"}),
        (is_null("self.pet").negated(), {"Pet"}),
    ],
)
def test_a_path_that_a_branch_assigns_is_no_longer_what_it_was_tested_to_be(cx, condition, after):
    with branch(cx, condition):
        with cx.locals.branch():  # if cold: self.pet = Dog()
            cx.locals.forget_path("self.pet")
        assert types(narrowing.of_path(cx, "self.pet", optional("Pet"))) == after
