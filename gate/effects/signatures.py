"""Puts into words how a symbol's signature differs, and says whether an existing use may no longer fit.

From `def tax(net)` to `async def tax(net, rate)`: "became async", "`rate` is a new required parameter".
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.diff.drift import Drift
from gate.diff.outlines import Item
from gate.facts import exprs as x
from gate.facts.file import (
    FUNCTION_KINDS,
    INTERNAL,
    KEYWORD_ONLY,
    KEYWORD_REST,
    OPTIONAL,
    PRIVATE,
    PROTECTED,
    RECEIVER,
    REST,
    STATIC,
    TYPE_KINDS,
    Decl,
    Param,
)
from gate.index.graph import Graph
from gate.languages.effect_syntax import effect_syntax_of
from gate.regex import lazy
from gate.resolve.values import Instance, Opaque, Site, Value, may_be_null, options
from gate.resolve.view import TooDeep

_ASYNC = lazy(r"\basync\b")
_FROM_HIDDEN_TO_OPEN = (PRIVATE, PROTECTED, INTERNAL)
_NEEDS_NO_ARGUMENT = OPTIONAL | REST | KEYWORD_REST


class Difference(NamedTuple):
    words: str
    alters_contract: bool = True


def differences(old: Item, new: Item) -> list[Difference]:
    """Empty if the facts do not show what differs."""
    was, now = _declaration(old), _declaration(new)
    if was is None or now is None:
        return []
    found = list(_of_modifiers(old, new, was, now))
    if new.symbol.kind in FUNCTION_KINDS:
        found += _of_parameters(_passed(was), _passed(now))
    if new.symbol.kind in TYPE_KINDS:
        if was.bases != now.bases:
            found.append(Difference("its bases changed"))
        if old.digests(False) == new.digests(False):
            found.append(Difference("its members stand in another order"))
    elif (
        _stated_type(old) != _stated_type(new)
        and was.value != now.value
        and not any("async" in each.words for each in found)
    ):
        found.append(Difference("the result has another type" if now.kind in FUNCTION_KINDS else "it has another type"))
    return found


def null_difference(drift: Drift, old: Item, new: Item) -> Difference | None:
    """A body can make the result optional too, by a new `return None`."""
    was, now = _declaration(old), _declaration(new)
    if was is None or now is None or was.value == now.value or new.symbol.kind in TYPE_KINDS:
        return None
    before, after = _value(drift.base, old, was), _value(drift.head, new, now)
    is_known = all(type(each) is not Opaque for each in options(before))
    if not is_known or _holds_null(before) or not _holds_null(after):
        return None
    null = effect_syntax_of(new.version.source.dialect.folder).null_word
    return Difference(f"{'the result' if now.kind in FUNCTION_KINDS else 'it'} may now be {null}")


def _holds_null(value: Value) -> bool:
    """Also as what a promise gives."""
    is_wrapper = type(value) is Instance and value.type.standard and value.type.name in ("Promise", "Coroutine", "Task")
    return may_be_null(value) or (type(value) is Instance and is_wrapper and any(map(may_be_null, value.args[-1:])))


def _value(graph: Graph, item: Item, decl: Decl) -> Value:
    try:
        return graph.resolver(item.version.source.dialect.family).value(decl.value, Site(item.version.path, decl.scope))
    except TooDeep:
        return Opaque()


def _declaration(item: Item) -> Decl | None:
    """The last, which is the implementation where overload stubs come before it."""
    found = [] if item.is_file else item.version.declarations.get(item.symbol.qualified, [])
    return next((decl for decl in reversed(found) if decl.kind == item.symbol.kind), found[-1] if found else None)


def _stated_type(item: Item) -> str:
    """What the signature says outside its parameters."""
    signature = item.symbol.signature
    return "".join(
        (signature.partition("(")[0] + signature.rpartition(")")[2] if "(" in signature else signature).split()
    )


def _of_modifiers(old: Item, new: Item, was: Decl, now: Decl) -> Iterator[Difference]:
    before, after = (bool(_ASYNC.search(item.symbol.signature)) for item in (old, new))
    if before != after:
        yield Difference("became async" if after else "is no longer async")
    if (was.flags & STATIC) != (now.flags & STATIC):
        yield Difference("became static" if now.flags & STATIC else "is no longer static")
    seen_before, seen_after = (
        next((rank for rank, flag in enumerate(_FROM_HIDDEN_TO_OPEN) if decl.flags & flag), len(_FROM_HIDDEN_TO_OPEN))
        for decl in (was, now)
    )
    if seen_before != seen_after:
        is_hidden = seen_after < seen_before
        yield Difference("became less visible" if is_hidden else "became more visible", is_hidden)
    if was.decorators != now.decorators:
        had, has = ([x.last_name(each) for each in decl.decorators] for decl in (was, now))
        yield from (Difference(f"gained `{name}`", False) for name in has if name and name not in had)
        yield from (Difference(f"lost `{name}`", False) for name in had if name and name not in has)
        if set(had) == set(has):
            yield Difference("its decorators changed", False)


def _passed(decl: Decl) -> list[Param]:
    return [param for param in decl.params if not param.flags & RECEIVER]


def _of_parameters(old: Sequence[Param], new: Sequence[Param]) -> Iterator[Difference]:
    before, after = {each.name: each for each in old}, {each.name: each for each in new}
    if len(before) < len(old) or len(after) < len(new) or "" in before or "" in after:
        if list(old) != list(new):
            yield Difference("its parameters changed")
        return
    renamed = {a.name: b.name for a, b in zip(old, new, strict=False) if a.name not in after and b.name not in before}
    yield from (Difference(f"`{was}` is now called `{now}`") for was, now in renamed.items())
    yield from (Difference(f"`{name}` is gone") for name in before if name not in after and name not in renamed)
    for name, param in after.items():
        if name in before:
            yield from _of_parameter(before[name], param)
        elif name not in renamed.values():
            is_optional = bool(param.flags & _NEEDS_NO_ARGUMENT)
            yield Difference(
                f"`{name}` is a new {'optional' if is_optional else 'required'} parameter", not is_optional
            )
    positions = [[each.name for each in side if not each.flags & KEYWORD_ONLY] for side in (old, new)]
    kept = [name for name in positions[0] if name in positions[1]]
    if any(positions[0].index(name) != positions[1].index(name) for name in kept) and before.keys() <= after.keys():
        yield Difference("its parameters take other positions")


def _of_parameter(was: Param, now: Param) -> Iterator[Difference]:
    name = f"`{now.name}`"
    if (was.flags & OPTIONAL) != (now.flags & OPTIONAL):
        yield (
            Difference(f"{name} became optional", False)
            if now.flags & OPTIONAL
            else Difference(f"{name} is now required")
        )
    elif was.flags != now.flags:
        yield Difference(f"{name} is passed in another way")
    elif was.default != now.default:
        yield Difference(f"the default of {name} changed", False)
    elif was.type != now.type:
        yield Difference(f"{name} has another type")
