"""`borrows:` a stub's type has the members of one of the repository's classes, which some place names.

After `Store(model_class=Stamped)`, each subclass of the framework's `Model` has `Stamped.created`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import Decl, Facts
from gate.frameworks import places, stubs
from gate.frameworks.places import Selectors, Where
from gate.frameworks.primitive import Primitive
from gate.packages.paths import closest
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, FOUND, OPAQUE, UNLISTED, Found, Inherited, Site, Value

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Where, frozen=True):
    type: str = ""
    """The full name of the stub's type."""
    of: Selectors = ()
    """The class that lends its members."""
    stands_for: bool = False
    """The type is a proxy for a value of that class, so a member that the class loses is gone from it too."""

    def __post_init__(self) -> None:
        if not (self.type and self.of and self.full_names):
            raise ValueError("an entry needs `type`, `of`, and `calls`, `decorated` or `bases`")


class Borrows(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            for place in places.spelled(rule, facts):
                yield places.record(_table(pack), rule.type, path, place, about=place.select(rule.of))

    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if found.state == FOUND:
            return found
        this = value.value if type(value) is Inherited else value
        for rule in [each for each in pack.rules(Rule) if each.type in stubs.value_names(resolver, this)]:
            keys = [
                key for key in resolver.view.get(_table(pack), rule.type) if places.is_confirmed(resolver, rule, key)
            ]
            lent = [_lent(resolver, rule, key, this, name, site) for key in closest(keys, site.path)]
            if any(each.state == FOUND for each in lent) or (rule.stands_for and len(lent) == 1):
                return members.merged(lent) if len(lent) > 1 else lent[0]
            if found.state == ABSENT and any(each.state != ABSENT for each in lent):
                return Found(OPAQUE, state=UNLISTED, within=found.within)
        return found


PRIMITIVE = Borrows()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, f"{pack.key} borrows")


def _lent(resolver: Resolver, rule: Rule, key: Decl, this: Value, name: str, site: Site) -> Found:
    lender = places.type_meant(resolver, resolver.declared(key, key.receiver or x.UNKNOWN).value)
    if lender is None:
        return Found(OPAQUE, state=UNLISTED)
    if rule.stands_for:
        return resolver.member(lender, name, x.ANY, site)
    # The lender may inherit from the stub's type itself, so no pack is asked about it. `Self` is the borrower.
    return members.of_instance(resolver, this, places.type_meant(resolver, this) or lender, lender, name, x.ANY, site)
