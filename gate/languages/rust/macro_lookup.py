"""Finds a `macro_rules!`, whose scope is textual and so does not follow the modules.

`log!(..)` in `src/dock.rs` finds the `macro_rules! log` of `src/macros.rs` without an import.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY
from gate.facts.file import EXPORTED, Decl
from gate.languages.rust import modules, standard, tables, traits
from gate.resolve import scopes
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, FOUND, NOT_LISTED, Found, Namespace, Site, Target


def _reach(resolver: Resolver, decls: Sequence[Decl]) -> Found | None:
    return resolver.reach([Target(decl, decl) for decl in decls]) if decls else None


def in_crate(resolver: Resolver, path: str, name: str) -> list[Decl]:
    """The macros of that name in a file's crate, else those that its globs bring in from other crates."""
    decls = resolver.view.get(tables.MACROS, name)
    paths, seen = [path], {path}
    while decls and paths:
        crates = {modules.crate_of(resolver, each) for each in paths}
        own = paths == [path]
        found = [d for d in decls if (own or d.flags & EXPORTED) and modules.crate_of(resolver, d.path) in crates]
        if found:
            return found
        globs = [each for one in paths for each in traits.unnamed_imports(resolver, one) if type(each) is Namespace]
        paths = sorted({each for glob in globs for each in glob.paths} - seen)
        seen.update(paths)
    return []


def in_file(resolver: Resolver, name: str, site: Site) -> Found | None:
    """A macro of this file."""
    return _reach(resolver, [decl for decl in resolver.view.get(tables.MACROS, name) if decl.path == site.path])


def find_invoked(resolver: Resolver, name: str, site: Site) -> Found | None:
    """What `name!` means: a macro of this file, an imported one, this crate's, or one under `#[macro_use]`."""
    found = in_file(resolver, name, site)
    if found is not None:
        return found
    imported = scopes.lookup(resolver, name, ANY, site)
    if imported.state == FOUND and all(target.decl.kind == "macro" for target in imported.targets):
        return imported
    decls = in_crate(resolver, site.path, name)
    outside = resolver.view.get(modules.crate_of(resolver, site.path), tables.MACRO_USE)
    for crate in [resolver.declared(each, each.value).value for each in outside]:
        if not decls and type(crate) is Namespace:
            decls = in_crate(resolver, crate.paths[0], name)
    unknown = outside or name in standard.MACROS or imported.state != ABSENT
    return _reach(resolver, decls) or (NOT_LISTED if unknown else None)
