"""Narrows the search of a table with very many wildcard imports to those that can give a name.

Of the 2,000 lines `export * from "./..."` in a barrel, only the one for `./boats` is searched for `Boat`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gate.facts.file import OPEN, STAR, Decl, Facts, table_key
from gate.resolve.resolver import Resolver
from gate.resolve.values import Namespace, options

MANY_STARS = 64
"""Below this many, each wildcard import is searched."""


class _Contents(NamedTuple):
    """Wildcard imports, by their position in the table."""

    by_name: dict[str, list[int]]
    """Those whose modules list all their names."""
    others: Sequence[int]


def stars_to_search(resolver: Resolver, table: str, name: str) -> Sequence[Decl]:
    """In their order. Each of the rest provably lacks the name."""
    stars = resolver.view.get(table, STAR)
    if len(stars) < MANY_STARS or stars[0].path != stars[-1].path:
        return stars
    contents = resolver.view.borrowed(stars[0].path, ("barrel", table), None, _contents, resolver, table)
    if contents is None:
        return stars
    resolver.view.watch(name)
    return [stars[at] for at in sorted([*contents.by_name.get(name, ()), *contents.others])]


def lend_contents(resolver: Resolver, path: str, facts: Facts) -> None:
    """Make a file that is a barrel depend on all that its contents are worked out from."""
    for own, count in Counter([decl.table for decl in facts.decls if decl.name == STAR]).items():
        if count >= MANY_STARS:
            table = table_key(own, path)
            resolver.view.lend(("barrel", table), None, _contents, resolver, table)


def _contents(resolver: Resolver, table: str) -> _Contents | None:
    view, by_name, others = resolver.view, dict[str, list[int]](), []
    for at, star in enumerate(view.get(table, STAR)):
        sources = options(resolver.declared(star, star.value).value)
        modules = [source for source in sources if type(source) is Namespace]
        tables = [each for module in modules for each in module.tables]
        if len(modules) < len(sources) or any(view.get(each, STAR) or view.get(each, OPEN) for each in tables):
            others.append(at)
            continue
        for name in {name for each in tables for name in view.unrecorded_names(each)}:
            by_name.setdefault(name, []).append(at)
    return _Contents(by_name, others)
