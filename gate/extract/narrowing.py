"""Applies what a condition says of the variables that it tests, in the code that it guards.

    condition = is_null("user")                  # if user is None:
    with branch(cx, condition): ...              #     return
    assume(cx, condition.negated())              # from here on, `user` is not None

A language only turns its syntax into a `Condition`. The subject of a test is a local, or a path such as `self.user`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gate.extract.context import Context
from gate.extract.undo import Undo
from gate.facts.exprs import NULL, UNKNOWN, Expr, Narrowed

_MAX_TESTS = 6
"""How many tests a value remembers, so that a long run of `if isinstance(...): return` does not grow it."""


class Test(NamedTuple):
    """`subject` is like `tested`, NULL or a value of some type, or with `passed` false it is not."""

    subject: str
    tested: Expr
    passed: bool


class Condition(NamedTuple):
    """What is known where a condition holds, and where it does not."""

    if_true: tuple[Test, ...] = ()
    if_false: tuple[Test, ...] = ()

    def negated(self) -> Condition:
        return Condition(self.if_false, self.if_true)

    def both(self, other: Condition) -> Condition:
        """`a and b`. Where that fails, either may have."""
        return Condition(self.if_true + other.if_true)

    def one_of(self, other: Condition) -> Condition:
        """`a or b`."""
        return Condition((), self.if_false + other.if_false)


SAYS_NOTHING = Condition()


def is_instance(subject: str, value_of_type: Expr) -> Condition:
    return Condition((Test(subject, value_of_type, True),), (Test(subject, value_of_type, False),))


def is_null(subject: str) -> Condition:
    return is_instance(subject, NULL)


def is_truthy(subject: str) -> Condition:
    """`if user:`. Where that fails, it may still be an empty string or zero."""
    return Condition((Test(subject, NULL, False),))


def branch(cx: Context, condition: Condition) -> Undo[None]:
    """Code that runs only if `condition` holds. It takes the place of `cx.locals.branch()`.

    After `if user is None: user = Guest()`, `user` is a Guest or what it was without None.
    """
    undo = cx.locals.branch()
    _apply(cx, condition.if_true, condition.if_false)
    return undo


def assume(cx: Context, condition: Condition) -> None:
    """Take `condition` to hold to the end of the enclosing branch or function, as after an early return."""
    _apply(cx, condition.if_true, ())


def _apply(cx: Context, tests: Sequence[Test], if_skipped: Sequence[Test]) -> None:
    for subject in dict.fromkeys([test.subject for test in (*tests, *if_skipped)]):
        local = cx.locals.find(subject)
        if local is not None:
            cx.locals.refine(local, _after(local.value, subject, tests), _after(local.value, subject, if_skipped))
        else:
            for test in tests:
                if test.subject == subject:
                    cx.locals.refine_path(subject, (test.tested, test.passed))


def of_path(cx: Context, path: str, value: Expr) -> Expr:
    """The value of a path such as `self.user`, as the tests so far leave it. Ask only if `cx.locals.tested_paths`."""
    return _after(value, path, [Test(path, *outcome) for outcome in cx.locals.tested_paths.get(path, ())])


def _after(value: Expr, subject: str, tests: Sequence[Test]) -> Expr:
    for test in tests:
        # Nothing can be taken from a value of which nothing is known.
        is_idle = value is UNKNOWN and (not test.passed or test.tested is NULL)
        if test.subject != subject or is_idle:
            continue
        depth = _depth(value)
        if depth >= _MAX_TESTS and test.passed:
            # The seventh `isinstance(node, Call)` still shows that it is a Call. What came before is forgotten.
            value = Narrowed(UNKNOWN, test.tested, True)
        elif depth < _MAX_TESTS or (depth == _MAX_TESTS and test.tested is NULL):
            # One more place is kept for `is not None`, without which a guarded use would look unguarded.
            value = Narrowed(value, test.tested, test.passed)
    return value


def _depth(value: Expr) -> int:
    depth = 0
    while type(value) is Narrowed:
        depth, value = depth + 1, value.value
    return depth
