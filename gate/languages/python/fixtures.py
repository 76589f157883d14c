"""pytest fixtures: a test's parameter is a reference to the fixture of that name, and has its value."""

from __future__ import annotations

from gate.facts.exprs import ANY, Expr, Unwrap
from gate.facts.file import FILE, table_key
from gate.packages.paths import folders_above, join
from gate.resolve import tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, NOT_LISTED, Found, Site

_PREFIX = "fixture "


def key(name: str) -> str:
    """The name under which a fixture is declared, and which no other name can shadow."""
    return _PREFIX + name


def supplied_by(result: Expr) -> Expr:
    """What a test is given by a fixture function with this result: what it returns or yields."""
    return Unwrap(Unwrap(result, "__await__"), "__next__")


def named(resolver: Resolver, name: str, site: Site) -> Found | None:
    """The fixture in the nearest conftest.py. One that a plugin supplies is not found, and that is no fault."""
    if not name.startswith(_PREFIX):
        return None
    for path in (site.path, *[join(folder, "conftest.py") for folder in folders_above(site.path)]):
        table = table_key(FILE, path)
        for each in (table, *_imported_from(resolver, table, name.removeprefix(_PREFIX), site)):
            found = tables.in_table(resolver, each, name, ANY, site)
            if found.state == FOUND:
                return found
    return NOT_LISTED


def _imported_from(resolver: Resolver, table: str, name: str, site: Site) -> list[str]:
    """The tables of the files that define what `table` imports as `name`. Importing a fixture offers it."""
    if not resolver.view.get(table, name):
        return []
    return [table_key(FILE, target.decl.path) for target in tables.in_table(resolver, table, name, ANY, site).targets]
