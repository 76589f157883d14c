"""Whether a value can stand where a type is wanted: YES, NO or UNKNOWN. Only NO is a finding.

    assignable(resolver, cat, animal)   # YES
    assignable(resolver, text, number)  # NO

What all languages share is here: unions, null, type parameters, strings of a union, tuples and type arguments. Each
language's `Types` decides between two different types.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.exprs import SELF
from gate.resolve import inheritance
from gate.resolve.literals import texts_of
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer
from gate.resolve.values import (
    NULL,
    Class,
    External,
    Function,
    Instance,
    Lambda,
    Record,
    Tuple,
    Union,
    Value,
    Variable,
    may_be_null,
    options,
    parts,
)

YES, NO, UNKNOWN = Answer.YES, Answer.NO, Answer.UNKNOWN
_MAX_DEPTH = 4
"""How far type arguments and members are compared. A type may contain itself."""
_COMPARABLE = (Instance, External, Class, Function, Lambda, Record, Tuple)


def assignable(resolver: Resolver, value: Value, wanted: Value, depth: int = 0) -> Answer:
    """NO only if nothing that `value` may be fits anything that `wanted` may be.

    A `Cat | Dog` for a `Cat` is UNKNOWN, and so is a `Cat | None`: a test that is not understood may have ruled the
    rest out, and `Cat & Tagged` is read as a union too. `takes_null` answers for the null alone.
    """
    if depth > _MAX_DEPTH:
        return UNKNOWN
    answers = {_fits_any(resolver, each, wanted, depth) for each in options(value)}
    if may_be_null(value) and answers != {NO}:
        answers.add(takes_null(resolver, wanted))
    return answers.pop() if len(answers) == 1 else UNKNOWN


def takes_null(resolver: Resolver, wanted: Value) -> Answer:
    if may_be_null(wanted):
        return YES
    types = resolver.semantics.types
    return _any(types.takes_null(resolver, each) if _is_comparable(each) else UNKNOWN for each in options(wanted))


def all_of(answers: Iterable[Answer]) -> Answer:
    """For the parts of one value, which must all fit."""
    found = set(answers)
    return NO if NO in found else UNKNOWN if UNKNOWN in found else YES


def as_base(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer | None:
    """The answer if `value` inherits from the type of `wanted`, where only type arguments can differ; else None."""
    seen = inheritance.as_ancestor(resolver, value, wanted) if type(value) is Instance else None
    return None if seen is None else _same_type(resolver, seen[0], wanted, depth)


def shows_all_bases(resolver: Resolver, value: Instance) -> bool:
    """Whether no base of a type is from outside or unknown, so that it inherits only what the source shows."""
    return all(type(each) is Instance for each in inheritance.lineage(resolver, value.type))


def _is_comparable(value: Value) -> bool:
    return isinstance(value, _COMPARABLE) and (type(value) is not External or bool(value.name))


def _any(answers: Iterable[Answer]) -> Answer:
    found = set(answers)
    return YES if YES in found else NO if found == {NO} else UNKNOWN


def _fits_any(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    return _any(_fits(resolver, value, each, depth) for each in options(wanted))


def _fits(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    if type(value) is Variable:
        if type(wanted) is Variable and wanted.name == value.name:
            return YES
        # A `T extends Shape` may be any shape. `self` is at least its own class.
        answer = assignable(resolver, value.bound, wanted, depth + 1)
        return UNKNOWN if answer is NO and value.name != SELF else answer
    if type(wanted) is Variable:
        is_plain = resolver.semantics.types.is_plain_bound(wanted.bound)
        return NO if is_plain and assignable(resolver, value, wanted.bound, depth + 1) is NO else UNKNOWN
    if not _is_comparable(value) or not _is_comparable(wanted):
        return UNKNOWN
    if type(value) is Tuple and type(wanted) is Tuple and len(value.items) == len(wanted.items):
        pairs = zip(value.items, wanted.items, strict=True)
        return all_of(assignable(resolver, one, other, depth + 1) for one, other in pairs)
    if inheritance.same_type(value, wanted):
        return _same_type(resolver, value, wanted, depth)
    return resolver.semantics.types.converts(resolver, value, wanted, depth)


def _same_type(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    if allowed := texts_of(wanted):
        given = texts_of(value)
        return UNKNOWN if not given else YES if given <= allowed else NO if given.isdisjoint(allowed) else UNKNOWN
    pairs = zip(parts(value), parts(wanted), strict=False)
    answer = all_of(_argument_fits(resolver, one, other, depth + 1) for one, other in pairs)
    return UNKNOWN if answer is NO and not resolver.semantics.types.compares_arguments(wanted) else answer


def _argument_fits(resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
    """NO only if neither fits the other, so that it holds whichever way the type varies with its argument."""
    if value is NULL or (type(value) is Union and not value.options):
        return UNKNOWN  # `[None]` and `[]` are filled later.
    answer = assignable(resolver, value, wanted, depth)
    if answer is not NO or resolver.semantics.types.arguments_are_exact:
        return answer
    return NO if assignable(resolver, wanted, value, depth) is NO else UNKNOWN
