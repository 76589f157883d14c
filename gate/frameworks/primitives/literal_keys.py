"""`literal_keys:` the keys of a literal, and the strings of a list in one, that name members of a class.

In `loans.find({ where: { card: { due } }, relations: ["card"] })`, `card` is a field of `Loan`, and `due` of `Card`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from gate.facts import exprs as x
from gate.frameworks import places
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, FOUND, Found, Instance, Site, Value, instances

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_MAX_DEPTH = 6


class Rule(Entry, frozen=True):
    calls: tuple[str, ...]
    at: tuple[Annotated[str, Meta(pattern=r"^\d(\.\w+)?$")], ...]
    """An argument by its position, or one of its keys: `0`, `0.where`."""
    of: Selectors
    ignore: tuple[str, ...] = ()
    proves: bool = False
    """A name that lost its target is broken, and not a suspect."""


class LiteralKeys(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        for rule in pack.rules(Rule):
            for ref, call in file.calls(rule.calls):
                site = file.site(ref)
                holder = places.subject(file.resolver, Place(call, ref.scope), rule.of, site)
                if holder is None or id(call) in file.overridden:
                    continue
                for path, line in (each for place in rule.at for each in _paths_at(file, call, place)):
                    for name, found in steps(file.resolver, holder, path, site) if path[0] not in rule.ignore else ():
                        if found.state == FOUND or not ref.guarded:
                            proves = rule.proves and found.state == ABSENT
                            yield Implied(ref.owner, line or ref.line, name, found, proves=proves)


PRIMITIVE = LiteralKeys()


def _paths_at(file: LinkedFile, call: x.Call, place: str) -> Iterator[tuple[list[str], int]]:
    """Each chain of names, with its line where that is known."""
    position, _, key = place.partition(".")
    for each in file.facts.strings if key else ():
        if each.call is call and (each.argument, each.key) == (int(position), key):
            yield each.text.split("."), each.line
    for arg in call.args[int(position) : int(position) + 1]:
        for path in _paths(arg, 0):
            if not key or (path[0] == key and len(path) > 1):
                yield path[bool(key) :], 0


def _paths(expr: x.Expr, depth: int) -> Iterator[list[str]]:
    """`["a", "b"]` for `{ a: { b: 1 } }`. Lists and alternatives are seen through."""
    if depth > _MAX_DEPTH:
        return
    if type(expr) is x.Shape:
        for name, value in zip(expr.names, expr.values, strict=True):
            yield from [[name, *rest] for rest in _paths(value, depth + 1)] or [[name]]
    elif type(expr) is x.Either or (type(expr) is x.Of and type(expr.type) is x.Builtin):
        for each in expr.options if isinstance(expr, x.Either) else expr.args:
            yield from _paths(each, depth + 1)


def steps(resolver: Resolver, holder: Instance | None, path: list[str], site: Site) -> Iterator[tuple[str, Found]]:
    """What each name means, for as long as the one before it leads to a class of the repository."""
    for name in path:
        if holder is None or holder.type.standard or not name.isidentifier():
            return
        found = resolver.member(holder, name, x.VALUE, site)
        yield name, found
        holder = row_type(found.value)


def row_type(value: Value) -> Instance | None:
    """The one class that a value has, or that a standard collection of it holds."""
    held = instances(value)
    if len(held) != 1:
        return None
    if held[0].type.standard:
        return row_type(held[0].args[0]) if len(held[0].args) == 1 else None
    return held[0] if held[0].type.kind == "class" else None
