"""`decorators:` those that leave a function's parameters, or a class's members, as the source has them.

With `{names: [django.db.transaction.atomic], keep: [signature]}`, a call that lacks a new parameter is broken.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from gate.facts import exprs as x
from gate.frameworks.primitive import Entry, Primitive
from gate.frameworks.stubs import applied, found_names, matches
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, External, Found, Function, Site, Value

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

Kept = Literal["signature", "members"]


class Rule(Entry, frozen=True):
    names: tuple[str, ...]
    keep: tuple[Kept, ...] = ()
    makes: str = ""
    """The full name of the outside class whose members the function gains, as a task gains `delay`."""
    fills: int = 0
    """How many of the function's first parameters it fills, if it is `given` these keywords."""
    given: tuple[str, ...] = ()


def keeps(pack: Pack, names: Sequence[str], what: Kept) -> bool:
    return any(what in rule.keep and matches(rule.names, names) for rule in pack.rules(Rule))


def filled(pack: Pack, names: Sequence[str], decorator: x.Expr) -> int:
    keywords = set(decorator.keywords if type(decorator) is x.Call else ())
    return sum(rule.fills for rule in pack.rules(Rule) if keywords >= set(rule.given) and matches(rule.names, names))


class Decorators(Primitive):
    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if found.state == FOUND or type(value) is not Function:
            return found
        for decl in [target.decl for target in value.targets if target.decl.decorators]:
            names = found_names(resolver, resolver.declared(decl, applied(decl.decorators[0])))
            for rule in pack.rules(Rule):
                if rule.makes and matches(rule.names, names):
                    return Found(External(f"{rule.makes}.{name}"))
        return found


PRIMITIVE = Decorators()
