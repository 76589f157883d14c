"""`labels:` strings that stand for a class wherever the framework wants one.

In `ForeignKey("crm.Client")`, the string is the class `Client` that inherits from `Model` in a folder called `crm`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FILE, TYPE_KINDS, Decl, Facts, scopes_of
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.packages.paths import closest
from gate.resolve.literals import texts_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, NOT_LISTED, OPAQUE, Class, Found, Site, Value, concrete, without_null

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    bases: tuple[str, ...] = ()
    """The classes that can be named inherit from one of these. Without any, every class of the pack's files can."""
    itself: str = ""
    """The string for the class in which it stands, such as `self`."""
    built_in: dict[str, str] = {}  # noqa: RUF012
    """Labels of the framework's own classes, in lower case, with their full names."""


class Labels(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for decl in facts.decls:
            if decl.kind in TYPE_KINDS and decl.members and decl.table == FILE:
                named = x.Attr(x.Table(decl.table), decl.name, x.TYPE)
                yield Decl(_table(pack), decl.name.lower(), "marker", decl.scope, named, path=path)

    def argument(self, pack: Pack, resolver: Resolver, wanted: Value, given: Value, site: Site) -> Value:
        return seen_through(pack, resolver, given, site) if type(without_null(wanted)) is Class else given


PRIMITIVE = Labels()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, f"{pack.key} labels")


def seen_through(pack: Pack, resolver: Resolver, value: Value, site: Site) -> Value:
    """The class that a string names. Any other value stays as it is."""
    texts = texts_of(value)
    return find(pack, resolver, min(texts), site).value if len(texts) == 1 else OPAQUE if texts else value


def find(pack: Pack, resolver: Resolver, label: str, site: Site) -> Found:
    folder, _, name = label.rpartition(".")
    for rule in pack.rules(Rule):
        if label == rule.itself:
            this = next((scope.this for scope in scopes_of(site.scope) if scope.this is not None), x.UNKNOWN)
            return Found(Class(concrete(resolver.value(this, site))))
        named = [key for key in resolver.view.get(_table(pack), name.lower()) if _fits(resolver, rule, key)]
        inside = [key for key in named if folder in key.path.split("/")[:-1]]
        if not inside and label.lower() in rule.built_in:
            return Found(places.stub_type(resolver, rule.built_in[label.lower()], site))
        # A label need not be its folder's name, so a class that has no namesake is taken for it wherever it is.
        chosen = closest(inside if folder and len(named) > 1 else named, site.path)
        if len(chosen) == 1:
            return resolver.declared(chosen[0], chosen[0].value)
        if named:
            return NOT_LISTED
    return Found(OPAQUE, state=ABSENT)


def _fits(resolver: Resolver, rule: Rule, key: Decl) -> bool:
    if not rule.bases:
        return True
    names = stubs.value_names(resolver, resolver.declared(key, key.value).value)
    return stubs.matches(rule.bases, names)
