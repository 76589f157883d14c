"""Finds names and members that ordinary lookup does not: globals, CommonJS, and what every function has.

After `module.exports = new Db()` in db.js, `require("./db").query` is `Db.query`.
"""

from __future__ import annotations

from gate.facts.exprs import ANY, VALUE
from gate.facts.file import FILE, OPEN, Scope, extension_table, table_key
from gate.languages.typescript import automatic, page_data
from gate.languages.typescript.builtins import STRING_MEMBERS
from gate.languages.typescript.names import (
    CALL,
    COMMONJS,
    ELEMENT,
    EXPORTS,
    FAMILY,
    GLOBALS,
    INDEX,
    MAY_PROVE,
    PAGE_DATA,
    SCRIPT,
    TYPED,
    VUE_GLOBALS,
    WHOLE,
    members_table,
)
from gate.packages.paths import closest
from gate.resolve import inheritance, members, tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Lambda,
    MissingModule,
    Namespace,
    Record,
    Site,
    Target,
    Tuple,
    Value,
    concrete,
    union,
)

_UNLISTED_MEMBERS = {"Promise": frozenset[str](), "Array": frozenset[str](), "String": STRING_MEMBERS}
"""The standard types that are known whole, each with the members that the prelude leaves out."""
OF_FUNCTIONS = frozenset({"name", "length", "prototype", "call", "apply", "bind"})


def global_name(resolver: Resolver, name: str, site: Site) -> Found | None:
    """What a declaration file or a script declares, or a framework supplies.

    A JavaScript script's names are seen only by other scripts.
    """
    if name == PAGE_DATA:
        return page_data.find(resolver, site)
    if (imported := automatic.find(resolver, name, site)) is not None:
        return imported
    decls = resolver.view.get(GLOBALS, name)
    if decls and not resolver.view.get(table_key(FILE, site.path), SCRIPT):
        decls = tuple([decl for decl in decls if decl.flags & TYPED])
    if not decls and site.path.endswith(".vue"):
        decls = resolver.view.get(VUE_GLOBALS, name)
    near = closest(decls, site.path)
    if len({decl.path for decl in near}) > 1:
        return Found(OPAQUE)
    return resolver.reach([Target(decl, decl) for decl in near]) if near else None


def member(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    """A member that no table lists, such as `run.bind` of a function or `pair.map` of a tuple."""
    if name == MAY_PROVE:
        return Found(union(()))  # The callee is no type guard, so it adds nothing to its argument.
    if type(value) is Namespace:
        return _of_module(resolver, value, name, site)
    if type(value) is External or type(value) is MissingModule:
        if name in (WHOLE, "default"):
            return Found(value)
        is_made_up = type(value) is MissingModule and value.name.startswith("#")
        return automatic.find(resolver, name, site, value.name) if is_made_up else None
    held = concrete(value)
    if type(held) is Tuple:
        items = union(held.items)
        array = resolver.instance(resolver.builtin("Array").value, (items,))
        return members.member(resolver, array, name, ANY, site)
    if type(held) is Record:
        return Found(union([*held.items, OPAQUE])) if name in (INDEX, ELEMENT) else None
    if type(held) is Function:
        return _of_function(resolver, held, name, site) or _added_to_module_exports(resolver, held, name, site)
    if type(held) is Class and name in OF_FUNCTIONS:
        return Found(resolver.instance(held) if name == "prototype" else OPAQUE)
    if type(held) is Instance and not name.startswith("<"):
        if name in OF_FUNCTIONS and inheritance.candidates(resolver, held.type, CALL):
            return Found(OPAQUE)
        indexed = inheritance.candidates(resolver, held.type, INDEX)
        if indexed and not indexed[0][0].data and (not held.type.standard or held.type.name == "Record"):
            return members.member(resolver, held, INDEX, ANY, site)
        if held.type.standard and name not in _UNLISTED_MEMBERS.get(held.type.name, (name,)):
            return Found(OPAQUE, state=ABSENT, within=held)
    return _added_to_module_exports(resolver, held, name, site)


def _of_module(resolver: Resolver, module: Namespace, name: str, site: Site) -> Found | None:
    if name == WHOLE:
        return Found(module)
    if not module.paths:
        standard = module.tables[0].startswith("<")
        return Found(module if name == "default" else External(f"{module.name}.{name}")) if standard else None
    table = module.tables[0]
    if resolver.view.get(table, WHOLE):
        if name == "default":
            return tables.in_table(resolver, table, WHOLE, ANY, site)
        found = resolver.view.memo(("whole", table, name), NOT_LISTED, _of_whole, resolver, table, name)
        return NOT_LISTED if found.state != FOUND and resolver.view.get(table, OPEN) else found
    if name == "default" and resolver.view.get(table, COMMONJS):
        return Found(module)
    if name.startswith("<") or resolver.view.get(extension_table(FAMILY, EXPORTS), name):
        return NOT_LISTED
    return Found(OPAQUE) if name in ("hasOwnProperty", "toString", "__esModule") else None


def _of_whole(resolver: Resolver, table: str, name: str) -> Found:
    site = Site(table.rpartition("|")[0], Scope(FILE))
    return members.member(resolver, tables.in_table(resolver, table, WHOLE, ANY, site).value, name, ANY, site)


def _of_function(resolver: Resolver, function: Function, name: str, site: Site) -> Found | None:
    """What was assigned to a function or declared in a namespace of its name, or else what every function has."""
    decl = function.targets[0].decl
    own = FILE + decl.table.rpartition("|")[2]
    found = tables.in_table(resolver, table_key(members_table(own, decl.name), decl.path), name, ANY, site)
    if found.state == FOUND:
        return found
    loose = Function(function.targets, complete=False)
    if name in ("call", "apply"):
        return Found(loose)
    if name == "prototype":
        return Found(resolver.declared(decl, decl.value).value)
    return Found(Lambda((), loose)) if name == "bind" else None


def _added_to_module_exports(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    """After `module.exports = value`, `module.exports.name = ...` adds a member to it."""
    held = value.instance if type(value) is Class else value
    decl = held.targets[0].decl if type(held) is Function else held.type.decls[0] if type(held) is Instance else None
    if decl is None or decl.flags & TYPED:
        return None
    table = table_key(EXPORTS, decl.path)
    if not resolver.view.get(table, WHOLE):
        return None
    if resolver.view.get(table, name):
        return tables.in_table(resolver, table, name, VALUE, site)
    return NOT_LISTED if resolver.view.get(table, OPEN) else None
