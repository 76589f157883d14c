"""`fields:` the calls that declare a field which the framework stores, such as a model's column.

With `due = DateField()` in `Loan` alone, `rows.filter(due__lt=today)` is taken to be about loans, whatever `rows` is.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import STATED, Decl, Facts
from gate.frameworks import places, stubs
from gate.frameworks.catalog import catalog_of
from gate.frameworks.places import Where
from gate.frameworks.primitive import Primitive
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Where, frozen=True):
    members_of: tuple[str, ...] = ()
    """Also each field that a class with one of these bases states a type for."""
    refuses_others: bool = False
    """Its class raises an error when an attribute that is no field is assigned."""
    row_names: tuple[str, ...] = ()
    """What the framework's documentation calls the untyped parameter that holds a row, such as `obj`."""


class Fields(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            for place in places.spelled(rule, facts):
                if place.kind == "field":
                    name, holder = place.symbol.rpartition(".")[2], place.select(["class"])
                    yield places.record(
                        _table(pack.family), name, path, place, about=holder, symbol=place.symbol, data=(pack.key,)
                    )


PRIMITIVE = Fields()


def _table(family: str) -> str:
    return places.key_table(family, "fields")


def _is_confirmed(pack: Pack, resolver: Resolver, key: Decl) -> bool:
    return key.data[0] == pack.key and any(places.is_confirmed(resolver, rule, key) for rule in pack.rules(Rule))


def holders_of(pack: Pack, resolver: Resolver, name: str) -> list[Instance]:
    """The classes that declare such a field of this name."""
    keys = [key for key in resolver.view.get(_table(pack.family), name) if _is_confirmed(pack, resolver, key)]
    held = [places.type_meant(resolver, resolver.declared(key, key.receiver or x.UNKNOWN).value) for key in keys]
    return list({each.type: each for each in held if each is not None}.values())


def rule_of(resolver: Resolver, path: str, field: Decl) -> Rule | None:
    """The entry by which a declaration of the file at `path` is such a field, if it is one."""
    catalog = catalog_of(resolver.semantics.family)
    for key in resolver.view.get(_table(catalog.family), field.name):
        for rule in catalog.pack(key.data[0]).rules(Rule) if (key.path, key.symbol) == (path, field.symbol) else ():
            if places.is_confirmed(resolver, rule, key):
                return rule
    if not field.flags & STATED or field.name.startswith("_") or field.name.isupper():
        return None
    bases = stubs.value_names(resolver, resolver.value(field.scope.this or x.UNKNOWN, Site(path, field.scope)))
    rules = [rule for pack in filter(None, map(catalog.of_name, bases)) for rule in pack.rules(Rule)]
    return next((rule for rule in rules if stubs.matches(rule.members_of, bases)), None)
