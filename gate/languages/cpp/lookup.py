"""Which declarations a file sees, and the names that ordinary lookup does not find.

`total` is `shop::total` in a file that includes its header and has `using namespace shop;`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.facts.exprs import ANY
from gate.facts.file import (
    CONDITIONAL,
    FILE,
    FUNCTION_KINDS,
    INTERNAL,
    OPTIONAL,
    PROTOTYPE,
    SHARED,
    TYPE_KINDS,
    Decl,
    scopes_of,
    table_key,
)
from gate.languages.cpp import builds, includes, standard
from gate.languages.cpp.tables import GENERATED, GLOBAL, IN_MACRO, OTHER_PLATFORM, USING
from gate.packages.paths import closest
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.tables import in_namespace
from gate.resolve.values import (
    FOUND,
    OPAQUE,
    UNLISTED,
    Class,
    External,
    Found,
    Instance,
    Namespace,
    Site,
    Target,
    Value,
    instances,
    is_standard,
    options,
)

STD = f"{GLOBAL}std"
_BOUNDARY = lazy(r"^|$|(?<=_)|(?=_)|(?<=[a-z\d])(?=[A-Z])")
"""Where a macro may have pasted a name together: `get|_|size`, `get|Size`."""
_MAX_PIECES = 12
"""How many of a name's last word boundaries are tried as the ends of a pasted piece."""


def visible_among(resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
    """What the site's includes declare, with the definitions that its prototypes lead to."""
    if not decls or not decls[0].table.startswith(GLOBAL):
        return _defaults_first(builds.linked_with(decls, site.path))
    if all(decl.flags & SHARED or decl.path == site.path for decl in decls) or is_standard(decls[0]):
        return _defaults_first(decls)
    files = includes.visibility(resolver, site.path).files
    seen = [decl for decl in decls if decl.flags & SHARED or decl.path in files]
    if not seen and any(scope.table == IN_MACRO for scope in scopes_of(site.scope)):
        seen = list(closest([decl for decl in decls if not includes.is_source(decl.path)], site.path))
    for prototype in [decl for decl in seen if decl.flags & PROTOTYPE]:
        defined = [decl for decl in seen if _defines(decl, prototype) and decl.key == prototype.key]
        if all(decl.flags & OTHER_PLATFORM for decl in defined):
            seen += [each for each in _definitions(resolver, prototype, decls, site) if each not in seen]
    return _defaults_first(seen) or [decl for decl in decls if is_standard(decl)]


def _defines(decl: Decl, prototype: Decl) -> bool:
    same_sort = all((decl.kind in kinds) == (prototype.kind in kinds) for kinds in (TYPE_KINDS, FUNCTION_KINDS))
    return same_sort and not decl.flags & (PROTOTYPE | SHARED) and decl.kind not in ("macro", "alias")


def _definitions(resolver: Resolver, prototype: Decl, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
    """The definitions in other files. Of several, those that include the prototype, and then the nearest."""
    found = [each for each in decls if _defines(each, prototype) and not each.flags & INTERNAL]
    if prototype.flags & INTERNAL:
        return ()
    found = [each for each in found if each.key == prototype.key] or [
        each for each in found if len(each.params) == len(prototype.params) or not prototype.params
    ]
    if len({each.path for each in found}) > 1:
        found = [each for each in found if prototype.path in includes.visibility(resolver, each.path).files] or found
    found = list(builds.linked_with(found, site.path))
    usual = closest([each for each in found if not builds.is_alternate(each)], site.path)
    # Another platform's definition stays, wherever it lies, and so does one that a test brings along.
    nearest = closest(found, site.path)
    return [each for each in found if each in usual or each in nearest or builds.platform(each.path)]


def _defaults_first(decls: Sequence[Decl]) -> Sequence[Decl]:
    """Of several prototypes of one function, the first gives its defaults."""
    if sum(bool(decl.flags & PROTOTYPE) for decl in decls) < 2:
        return decls
    return sorted(decls, key=lambda decl: -sum(bool(param.flags & OPTIONAL) for param in decl.params))


def may_be_generated(resolver: Resolver, name: str) -> bool:
    """Whether a macro outside any function is given this name, or a piece that it may paste into it."""
    return resolver.view.memo(("generated", name), False, _may_be_generated, resolver, name)


def _may_be_generated(resolver: Resolver, name: str) -> bool:
    if resolver.view.get(GENERATED, name):
        return True
    cuts = sorted({found.start() for found in _BOUNDARY.finditer(name)})[-_MAX_PIECES:]
    pieces = {name[start:end] for start in cuts for end in cuts if end > start}
    uses = {decl.data for piece in sorted(pieces) for decl in resolver.view.get(GENERATED, piece) if decl.data}
    for macro, position in sorted(uses):
        defined = [decl for decl in resolver.view.get(GLOBAL, macro) if decl.kind == "macro"]
        # A macro from outside is taken to name things after its first argument.
        if any(re.fullmatch(each, name) for decl in defined for each in decl.data) if defined else position == "1":
            return True
    return False


def used_namespaces(resolver: Resolver, path: str) -> tuple[tuple[str, Value], ...]:
    """The using-directives in effect in a file: the table that each stands in, and what it names."""
    return resolver.view.memo(("using", path), (), _used_namespaces, resolver, path)


def _used_namespaces(resolver: Resolver, path: str) -> tuple[tuple[str, Value], ...]:
    found: list[tuple[str, Value]] = []
    for file in sorted(includes.visibility(resolver, path).files):
        for decl in resolver.view.get(table_key(FILE, file), USING):
            named = options(_namespace_of(resolver, decl, found))
            found += [used for value in named if (used := (decl.data[0], value)) not in found]
    return tuple(found)


def _namespace_of(resolver: Resolver, directive: Decl, earlier: Sequence[tuple[str, Value]]) -> Value:
    """Directives are read from their text, since evaluating one would look through the others."""
    first, *rest = directive.data[1:]
    around = [scope.table for scope in scopes_of(directive.scope)]
    around += [table for _, value in earlier if type(value) is Namespace for table in value.tables]
    for table in around:
        if decls := resolver.view.get(table, first):
            value = resolver.reach([Target(decl, decl) for decl in decls]).value
            for name in rest:
                inner = resolver.view.get(value.tables[0], name) if type(value) is Namespace else ()
                known = type(value) is Namespace and value.tables[0] == STD
                value = resolver.reach([Target(d, d) for d in inner]).value if inner else value if known else OPAQUE
            return value
    return OPAQUE


def through_directives(resolver: Resolver, tables: Sequence[str], site: Site) -> list[Value]:
    """The namespaces that using-directives add to `tables`, and those that they add in turn."""
    used = used_namespaces(resolver, site.path)
    found: list[Value] = []
    waiting = list(tables)
    for table in waiting:
        for where, value in used:
            if where == table and value not in found:
                found.append(value)
                waiting += value.tables if type(value) is Namespace else ()
    return found


def _search(resolver: Resolver, tables: Sequence[str], name: str, site: Site) -> Found | None:
    """Look for a name through the using-directives in `tables`. It is unlisted if something unread may have it."""
    unknown = is_in_std = False
    for value in through_directives(resolver, tables, site):
        if type(value) is Namespace:
            found = in_namespace(resolver, value, name, ANY, site)
            if found.state == FOUND:
                return found
            is_in_std = is_in_std or (value.tables[0] == STD and name in standard.IN_STD)
        elif type(value) is Class:
            decls = [decl for each in instances(value.instance) for decl in resolver.view.get(each.type.table, name)]
            if decls:
                return resolver.reach([Target(decl, decl) for decl in decls])
        else:
            unknown = True
    if is_in_std or unknown or may_be_generated(resolver, name):
        return Found(External(_dotted(STD, name) if is_in_std else name), state=UNLISTED)
    return None


def _dotted(table: str, name: str) -> str:
    """`std.mutex` for `std::mutex`. What `std` has from C keeps its C name, so that `std::int8_t` is `int8_t`."""
    if table == GLOBAL or (table == STD and standard.is_standard_name(name)):
        return name
    return f"{table.removeprefix(GLOBAL).replace('::', '.')}.{name}"


def is_from_library(resolver: Resolver, name: str, site: Site) -> bool:
    """Whether the compiler, or a standard header that the site may include, has this name."""
    return standard.is_standard_name(name) and (
        name.startswith("__") or not includes.visibility(resolver, site.path).closed
    )


def base_named(resolver: Resolver, value: Value, name: str) -> Found | None:
    """A class knows itself and its bases by their bare names, whatever their namespaces."""
    for instance in instances(value):
        for each in inheritance.lineage(resolver, instance.type):
            if type(each) is Instance and each.type.name == name:
                return Found(Class(each), tuple([Target(decl, decl) for decl in each.type.decls]))
    return None


def free_name(resolver: Resolver, name: str, site: Site) -> Found | None:
    """A name that no enclosing scope has: a base class, one that `using namespace` brings in, or the C library's."""
    for scope in scopes_of(site.scope):
        if scope.this is not None and (base := base_named(resolver, resolver.value(scope.this, site), name)):
            return base
    found = _search(resolver, [scope.table for scope in scopes_of(site.scope) if scope.table], name, site)
    return found or (Found(External(name), state=UNLISTED) if is_from_library(resolver, name, site) else None)


def undeclared(resolver: Resolver, name: str, site: Site) -> Found | None:
    """C links a call to a function that no header of the repository declares for it."""
    if is_from_library(resolver, name, site):
        return None
    linked = [
        d
        for d in resolver.view.get(GLOBAL, name)
        if d.kind == "function" and not d.flags & (INTERNAL | PROTOTYPE | CONDITIONAL)
    ]
    targets = [Target(decl, decl, inferred=True) for decl in closest(linked, site.path)]
    return resolver.reach(targets, complete=False) if targets else None


def namespace_member(resolver: Resolver, namespace: Namespace, name: str, site: Site) -> Found | None:
    """`shop::total` where `shop` declares no `total`: a using-directive or a library may supply it."""
    if not namespace.tables or not namespace.tables[0].startswith(GLOBAL):
        return None
    table = namespace.tables[0]
    found = _search(resolver, namespace.tables, name, site)
    if found is None and table == STD:
        return Found(External(_dotted(table, name)))
    is_shared_with_library = table.startswith((STD, f"{GLOBAL}testing"))
    if found is None and (is_shared_with_library or (table == GLOBAL and is_from_library(resolver, name, site))):
        return Found(External(_dotted(table, name)), state=UNLISTED)
    return found
