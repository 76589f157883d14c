"""Finds included files without a build, and works out which files each one sees.

`#include "shop/cart.h"` finds `include/shop/cart.h`. The including file then sees it, and all that it includes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from gate.facts.file import FILE, Decl, Facts, Scope, table_key
from gate.languages.cpp import CPP_SOURCES, standard
from gate.languages.cpp.tables import ANGLED, FILES, INCLUDERS, INCLUDES, MODULES, NAMED, PRECOMPILED, QUOTED
from gate.packages import provider
from gate.packages.paths import closest, exists, folder_of, folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, MissingModule, Namespace, Value

_SOURCES = (".c", *CPP_SOURCES)
_FORCED = lazy(r"(^|[_.-])(pch|stdafx|precompiled?|prefix)\.h", re.IGNORECASE).search
"""Precompiled headers, which a build may put before every file."""
_MAX_INCLUDERS = 8


class Visibility(Struct, frozen=True):
    """The files whose declarations one file can use. If `open`, it also includes something unknown."""

    files: frozenset[str] = frozenset()
    open: bool = False
    certain: frozenset[str] = frozenset()
    """Those of `files` that no conditional include leads to."""
    foreign: bool = False
    """It includes a C header from outside, which declares names in the global namespace."""
    closed: bool = False
    """It includes nothing from outside, not even the standard library."""


def is_source(path: str) -> bool:
    return path.lower().endswith(_SOURCES)


def is_sketch(path: str) -> bool:
    """Arduino joins the `.ino` files of a folder into one, which includes `Arduino.h`."""
    return path.lower().endswith(".ino")


def _sketch_key(path: str) -> str:
    return f"<sketch> {folder_of(path)}"


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """The markers by which a file is found: under its name, and under the names of what it includes."""
    scope = Scope("")
    yield Decl(FILES, _name(path), "marker", scope)
    if _FORCED(_name(path)):
        yield Decl(FILES, PRECOMPILED, "marker", scope)
    if is_sketch(path):
        yield Decl(FILES, _sketch_key(path), "marker", scope)
    specs = [each.lstrip("?")[1:] for decl in facts.decls if decl.name == INCLUDES for each in decl.data]
    for name in sorted({_name(spec) for spec in specs if "." in spec}):
        yield Decl(INCLUDERS, name, "marker", scope)


def find(resolver: Resolver, spec: str, how: str, path: str) -> Value:
    """The file beside the including one, or else the nearest whose path ends in `spec`."""
    if how == NAMED and spec in ("std", "std.compat"):
        return External(spec)
    if how == NAMED:
        units = closest(resolver.view.get(MODULES, spec), path)
        return Namespace(spec, (), tuple([unit.path for unit in units])) if units else MissingModule(spec)
    beside = join(folder_of(path), spec)
    if how == QUOTED and beside != path and exists(resolver, beside):
        return Namespace(spec, (), (beside,))
    if how == ANGLED and standard.is_standard_header(spec):
        return External(spec)
    ending = "/" + re.sub(r"^(\.\.?/)+", "", join("", spec))
    listed = [d for d in resolver.view.get(FILES, _name(spec)) if f"/{d.path}".endswith(ending) and d.path != path]
    if not listed and (installed := _installed(resolver, spec, path)):
        return Namespace(spec, (), (installed,))
    if not listed:
        return MissingModule(spec, candidates=tuple(dict.fromkeys([beside, join("", spec), join("include", spec)])))
    nearest = [decl.path for decl in closest(listed, path)]
    roots = [join(folder, each, spec) for folder in folders_above(path) for each in ("", "include", "src")]
    return Namespace(spec, (), tuple([root for root in roots if root in nearest][:1] or nearest))


def _installed(resolver: Resolver, spec: str, path: str) -> str | None:
    """A provider's `tide.h` and the `tables.h` beside it may be installed as `<tide/tide.h>` and `<tide/tables.h>`."""
    library, _, rest = spec.partition("/")
    for decl in resolver.view.get(FILES, _name(spec)) if rest else ():
        if provider.takes(path, decl.path) and decl.path.endswith(f"/{rest}"):
            main = f"{decl.path.removesuffix(rest)}{library}.{rest.rpartition('.')[2]}"
            if exists(resolver, main):
                return decl.path
    return None


def _direct(resolver: Resolver, path: str) -> Visibility:
    files: set[str] = set()
    certain: set[str] = set()
    unknown = foreign = outside = False
    for decl in resolver.view.get(table_key(FILE, path), INCLUDES):
        for each in decl.data:
            how, spec = each.lstrip("?")[0], each.lstrip("?")[1:]
            found = find(resolver, spec, how, path) if spec else None
            if type(found) is Namespace:
                files.update(found.paths)
                certain.update(found.paths if not each.startswith("?") else ())
            elif not each.startswith("?") and not (spec and standard.is_harmless_header(spec)):
                unknown = True
            outside = outside or type(found) is not Namespace
            foreign = foreign or (type(found) is not Namespace and "." in spec)
    return Visibility(frozenset(files), unknown, frozenset(certain), foreign, not outside)


def direct(resolver: Resolver, path: str) -> Visibility:
    """What a file's own `#include` lines lead to."""
    return resolver.view.memo(("includes", path), Visibility(), _direct, resolver, path)


def visibility(resolver: Resolver, path: str) -> Visibility:
    return resolver.view.memo(("visibility", path), Visibility(), _visibility, resolver, path)


def _visibility(resolver: Resolver, path: str) -> Visibility:
    """A header may count on what its includers declare first. It must suit them all, so one of them is enough."""
    seen = {path, *[decl.path for decl in closest(resolver.view.get(FILES, PRECOMPILED), path)]}
    if is_sketch(path):
        seen |= {decl.path for decl in resolver.view.get(FILES, _sketch_key(path))}
    unknown = _spread(resolver, seen, list(seen)) or is_sketch(path)
    current = path
    for _ in range(_MAX_INCLUDERS):
        includers = closest([d for d in resolver.view.get(INCLUDERS, _name(current)) if d.path not in seen], current)
        outer = next((decl.path for decl in includers if current in direct(resolver, decl.path).files), None)
        if outer is None:
            break
        seen.add(current := outer)
        unknown = _spread(resolver, seen, [outer]) or unknown
    certain, waiting = {path, current}, [path, current]
    while waiting:
        waiting += (found := direct(resolver, waiting.pop()).certain - certain)
        certain |= found
    parts = [direct(resolver, each) for each in seen]
    foreign, closed = any(each.foreign for each in parts), all(each.closed for each in parts)
    if is_sketch(path):
        foreign, closed = True, False
    return Visibility(frozenset(seen), unknown, frozenset(certain), foreign, closed)


def _spread(resolver: Resolver, seen: set[str], waiting: list[str]) -> bool:
    """Add to `seen` all that the `waiting` files include, however indirectly. True if something is unknown."""
    unknown = False
    while waiting:
        found = direct(resolver, waiting.pop())
        unknown = unknown or found.open
        waiting += found.files - seen
        seen |= found.files
    return unknown
