"""`events:` publishing an event runs its handlers, so the publisher depends on them.

`paid.send(order)` depends on each function under `@receiver(paid)`. The key that joins them is a variable or a type.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, TYPE_KINDS, Decl, Facts
from gate.frameworks import places, stubs
from gate.frameworks.places import Place, Selector, Selectors, Where
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.frameworks.primitives import labels
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.literals import texts_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Instance, Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_ANY_KEY = "<any>"
"""Where a handler is published whose key has another name than it spells, as `sender=settings.USER_MODEL` has."""


class Handlers(Where, frozen=True):
    key: Selectors = ()
    handler: Selectors = ("itself",)
    when: dict[Selector, tuple[str, ...]] = {}  # noqa: RUF012
    """Parts of the place that must have one of these full names."""

    def __post_init__(self) -> None:
        if not self.key or not self.full_names:
            raise ValueError("handlers need `key`, and `calls`, `decorated` or `bases`")


class Publishers(Entry, frozen=True):
    calls: tuple[str, ...]
    key: Selectors


class Rule(Entry, frozen=True):
    handlers: tuple[Handlers, ...]
    publishers: tuple[Publishers, ...]
    by_type: bool = False
    """The key is a class or a value of one, whose ancestors' handlers run too. Otherwise it is a variable or a text."""


class Events(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        imported = {decl.name: x.last_name(decl.value) for decl in facts.decls if decl.kind == "alias"}
        for number, rule in enumerate(pack.rules(Rule)):
            for at, handlers in enumerate(rule.handlers):
                for place in places.spelled(handlers, facts):
                    place.path = path
                    handler, also = place.select(handlers.handler), [place.select([each]) for each in handlers.when]
                    for key in _each_of(place.select(handlers.key)):
                        name = places.text_of(key) or x.last_name(key)
                        name = imported.get(name) or name
                        if rule.by_type:
                            name = _ANY_KEY if name.isupper() and len(name) > 1 else name.rpartition(".")[2].lower()
                        yield places.record(
                            _table(pack, number), name, path, place, about=key, value=handler, data=(str(at),),
                            also=tuple(also),
                        )  # fmt: skip

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for number, rule in enumerate(pack.rules(Rule)):
            for publishers in rule.publishers:
                for ref, call in file.calls(publishers.calls):
                    event = resolver.find(Place(call, ref.scope).select(publishers.key), file.site(ref))
                    for key in _listening(pack, resolver, rule, _table(pack, number), event):
                        if _is_handler(resolver, rule.handlers[int(key.data[0])], key):
                            handler = _overload_for(resolver, key, resolver.declared(key, key.value))
                            yield Implied(ref.owner, ref.line, "", handler, CALLS, dispatch=True)


PRIMITIVE = Events()


def _table(pack: Pack, number: int) -> str:
    return places.key_table(pack.family, f"{pack.key} events {number}")


def _each_of(expr: x.Expr) -> list[x.Expr]:
    """`a` and `b` in `@receiver([a, b])`."""
    if type(expr) is x.Of and type(expr.type) is x.Builtin:
        return [each for arg in expr.args for each in _each_of(arg)]
    if isinstance(expr, x.Either | x.TupleOf):
        return [
            each for part in (expr.options if isinstance(expr, x.Either) else expr.items) for each in _each_of(part)
        ]
    return [] if type(expr) is x.Unknown else [expr]


def _listening(pack: Pack, resolver: Resolver, rule: Rule, table: str, event: Found) -> Iterator[Decl]:
    """The published keys that mean this event."""
    if not rule.by_type:
        ids = {target.decl.id for target in event.targets if target.decl.kind not in TYPE_KINDS}
        texts = texts_of(event.value)
        for name in sorted({target.decl.name for target in event.targets} | texts):
            for key in resolver.view.get(table, name):
                meant = resolver.declared(key, key.receiver or x.UNKNOWN)
                if texts & texts_of(meant.value) or any(target.decl.id in ids for target in meant.targets):
                    yield key
        return
    published = places.type_meant(resolver, event.value)
    if published is None:
        return
    ancestors = [each for each in inheritance.lineage(resolver, published.type) if type(each) is Instance]
    for name in dict.fromkeys([*[each.type.name.partition(x.ARITY)[0].lower() for each in ancestors], _ANY_KEY]):
        for key in resolver.view.get(table, name):
            value = resolver.declared(key, key.receiver or x.UNKNOWN).value
            wanted = places.type_meant(resolver, labels.seen_through(pack, resolver, value, Site(key.path, key.scope)))
            if wanted is not None and inheritance.as_ancestor(resolver, published, wanted):
                yield key


def _overload_for(resolver: Resolver, key: Decl, handler: Found) -> Found:
    """Of `on(Joined)` and `on(Left)`, the one that takes the key."""
    if len(handler.targets) < 2:
        return handler
    wanted = resolver.declared(key, key.receiver or x.UNKNOWN).value
    taken = [(each, resolver.declared(each.shape, p.type).value) for each in handler.targets for p in each.shape.params]
    fitting = tuple([each for each, value in taken if inheritance.same_type(value, wanted)])
    return Found(handler.value, fitting or handler.targets)


def _is_handler(resolver: Resolver, handlers: Handlers, key: Decl) -> bool:
    for expr, names in zip(key.bases, handlers.when.values(), strict=True):
        found = [resolver.declared(key, each) for each in _each_of(expr)]
        if not any(stubs.matches(names, stubs.found_names(resolver, each)) for each in found):
            return False
    return places.is_confirmed(resolver, handlers, key)
