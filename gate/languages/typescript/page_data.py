"""Gives the `data` of a SvelteKit page or layout the type of what its `load` functions return.

In `blog/+page.svelte`, `data.posts` comes from `blog/+page.server.ts`, or from a `+layout.ts` at or above `blog/`.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts import exprs as x
from gate.facts.file import table_key
from gate.languages.typescript.names import EXPORTS
from gate.languages.typescript.values import awaited
from gate.packages.paths import exists, folder_of, folders_above, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, Instance, Site, Value, union


def find(resolver: Resolver, site: Site) -> Found:
    """Its targets are those functions. In any other component, nothing is known of it."""
    loads = [x.Attr(x.Table(table_key(EXPORTS, path)), "load", x.VALUE) for path in _loaders(resolver, site.path)]
    loads = [load for load in loads if resolver.find(load, site).targets]
    results = [_result(resolver, load, site) for load in loads]
    # One that only redirects returns nothing.
    results = [each for each in results if type(each) is not Instance or not each.type.standard]
    targets = [target for load in loads for target in resolver.find(load, site).targets]
    return Found(union(results) if results else OPAQUE, tuple(targets))


def _result(resolver: Resolver, load: x.Expr, site: Site) -> Value:
    """The type in `const load: PageLoad = ...` is generated from what the function returns, so only that counts."""
    decl = resolver.find(load, site).targets[0].decl
    stated, *returned = decl.value.options if type(decl.value) is x.Either else (decl.value,)
    if decl.kind == "function" and returned and type(stated) is x.Call and x.last_name(stated).endswith("Load"):
        return resolver.declared(decl, awaited(x.either(*returned))).value
    return resolver.value(awaited(x.Call(load, spread=True)), site)


def _loaders(resolver: Resolver, path: str) -> Iterator[str]:
    name = path.rpartition("/")[2]
    stems = [join(folder_of(path), "+page")] * name.startswith("+page")
    stems += [join(folder, "+layout") for folder in folders_above(path) if name.startswith(("+page", "+layout"))]
    paths = [stem + side + ending for stem in stems for side in ("", ".server") for ending in (".ts", ".js")]
    return (each for each in paths if exists(resolver, each))
