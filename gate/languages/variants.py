"""Finds what the subject of a match may be, and none of its arms names.

With `enum Kind { Letter, Parcel }` and the one arm `Kind::Letter`, `unnamed_members` gives `Parcel`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gate.facts.exprs import Expr
from gate.facts.file import Decl
from gate.resolve.literals import texts_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import NULL, Site, Value, is_standard, options


class Match(NamedTuple):
    """A MATCHES reference."""

    resolver: Resolver
    site: Site
    subject: Expr
    arms: Sequence[Expr]

    def value(self, expr: Expr) -> Value:
        return self.resolver.value(expr, self.site)


class Variant(NamedTuple):
    """A member of an enum, a string of a union, or a subtype."""

    name: str
    id: str = ""
    """Its symbol. A string has none."""


def is_enum_member(decl: Decl) -> bool:
    return decl.kind == "enum_member"


def named_members(match: Match, is_member: Callable[[Decl], bool] = is_enum_member) -> list[Decl]:
    """The members that the arms name. None at all, unless each arm but null is a member of the same enum."""
    found = [match.resolver.find(arm, match.site) for arm in match.arms]
    named = [[target.decl for target in each.targets] for each in found if each.value is not NULL]
    decls = [decl for each in named for decl in each]
    are_known = all(named) and all(map(is_member, decls)) and len({decl.table for decl in decls}) == 1
    return decls if are_known and not is_standard(decls[0]) else []


def unnamed_members(match: Match, is_member: Callable[[Decl], bool] = is_enum_member) -> list[Decl]:
    """The other members of the enum whose members the arms name."""
    named = named_members(match, is_member)
    names = {decl.name for decl in named}
    listed = match.resolver.view.every(named[0].table) if named else []
    # Twins under different conditions share a table, and each may have members of its own.
    paths = {decl.path for decl in named}
    return [decl for decl in listed if is_member(decl) and decl.name not in names and decl.path in paths]


def unnamed_texts(match: Match) -> list[Variant]:
    """For a subject of the type `"s" | "m"`: those of its strings that no arm has."""
    possible = [texts_of(each) for each in options(match.value(match.subject))]
    named = [texts_of(each) for arm in match.arms for each in options(match.value(arm))]
    if not all(possible) or not all(named):
        return []
    return [Variant(text) for text in sorted(set[str]().union(*possible).difference(*named))]


def variants(decls: Sequence[Decl]) -> list[Variant]:
    return [Variant(decl.name, decl.id if decl.symbol else "") for decl in decls]
