"""Expressions for what the syntax implies and no name spells, so that no reference is recorded for them.

In Python, `for boat in boats` gives `boat` the value `iterated(boats, "__iter__", "__next__")`.
"""

from __future__ import annotations

from gate.facts.exprs import UNKNOWN, Attr, Expr, Unwrap, either, invoke


def unwrapped(value: Expr, member: str) -> Expr:
    """What awaiting gives: what the prelude's `member` holds, or the value itself if it is no promise."""
    return UNKNOWN if value is UNKNOWN else Unwrap(value, member)


def iterated(items: Expr, *methods: str) -> Expr:
    """The result of the chain of methods that a loop calls."""
    for method in methods:
        items = invoke(items, method)
    return items


def implied_member(value: Expr, name: str) -> Expr:
    """A member that the prelude has only for inference, such as the element of an array."""
    return UNKNOWN if value is UNKNOWN else Attr(value, name)


def perhaps(value: Expr) -> Expr:
    """`value` or something unknown: enough to link a member, and too little to prove that one is missing."""
    return value if value is UNKNOWN else either(value, UNKNOWN)
