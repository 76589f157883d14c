"""Which of several namesakes a Kotlin file means, and which it may use.

`internal fun load()` in `data/src/main/...` is out of reach of `app/src/main/...`. In `src/jvmMain`, `now()` is the
`actual` of that source set. In `src/commonMain` it is the `expect`, for which each `actual` stands in.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.file import FILE, FUNCTION_KINDS, TYPE_KINDS, Decl, table_key
from gate.languages.java.lookup import can_access as java_can_access
from gate.languages.kotlin import names
from gate.languages.kotlin.flags import ACTUAL, EXPECT, FOR_JAVA, MODULE_ONLY
from gate.packages.paths import closest
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import Site

_SOURCE_SET = lazy(r"((?:.*?/)??)src/([^/]+?)(?:Main|(?:Unit|Instrumented|Host|Device)?Test)?/")
"""The module's folder, and the platform: `core/` and `jvm` in `core/src/jvmTest/`."""


def can_access(resolver: Resolver, decl: Decl, site: Site) -> bool:
    is_visible = java_can_access(resolver, decl, site) and not (decl.flags & MODULE_ONLY and _is_apart(decl, site))
    return is_visible or bool(resolver.view.get(table_key(FILE, site.path), names.SEES_EVERYTHING))


def _is_apart(decl: Decl, site: Site) -> bool:
    """A Gradle or Maven module is the folder that holds `src`. Of any other layout nothing is known."""
    one, other = _SOURCE_SET.match(decl.path), _SOURCE_SET.match(site.path)
    return one is not None and other is not None and one[1] != other[1]


def module_of(path: str) -> str:
    """With its closing slash, unless it is the root."""
    found = _SOURCE_SET.match(path)
    return found[1] if found is not None else ""


def _source_set(path: str) -> tuple[str, ...]:
    found = _SOURCE_SET.match(path)
    return found.groups() if found is not None else (path,)


def available(resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
    kept = [decl for decl in decls if not decl.flags & FOR_JAVA]
    if len(kept) > 1:
        kept = [decl for decl in kept if java_can_access(resolver, decl, site)] or kept
        twins: dict[tuple[object, ...], list[Decl]] = {}
        for decl in kept:
            # A type, a function and a property may share a name. No import stands for another.
            sort = id(decl) if decl.kind == "alias" else (decl.kind in TYPE_KINDS, decl.kind in FUNCTION_KINDS)
            twins.setdefault((decl.table, sort, decl.key), []).append(decl)
        kept = [decl for group in twins.values() for decl in _meant(group, site)]
    return decls if len(kept) == len(decls) else kept


def _meant(twins: Sequence[Decl], site: Site) -> Sequence[Decl]:
    """Of declarations with one name and key: those of several modules, or an `expect` and its `actual`s."""
    twins = [decl for decl in twins if not (decl.flags & MODULE_ONLY and _is_apart(decl, site))] or twins
    expected = closest([decl for decl in twins if decl.flags & EXPECT], site.path)
    if not expected:
        own = [decl for decl in twins if decl.path == site.path]
        return own if own and twins[0].kind in TYPE_KINDS else closest(twins, site.path)
    actual = [decl for decl in twins if decl.flags & ACTUAL]
    return [decl for decl in actual if _source_set(decl.path) == _source_set(site.path)] or [*expected, *actual]
