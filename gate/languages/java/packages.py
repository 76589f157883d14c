"""Finds Java packages and types by their qualified names.

`shop.Cart.Line` is the package `shop`, its top-level type `Cart`, and that type's member `Line`.
"""

from __future__ import annotations

from gate.facts.exprs import TYPE, Module, last_name
from gate.facts.file import Scope, scopes_of, table_key
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, External, MissingModule, Namespace, Site, Value, instances

INDEX = "java packages"
"""Lists each package of the repository, and each prefix of one."""
ON_DEMAND = "~*"
"""A file's `import ….*`, which come after its own package."""
PLATFORM = "<platform>"
"""In that table: a package of the standard library that is imported on demand."""
OUTSIDE = "java standard imports"
"""On-demand imports of standard packages and of modules. No lookup reads it: it is there for the diff.

The prelude has one `List`, so no reference changes when `java.util.*` becomes `java.awt.*`. The diff still counts
the swap, because this table is not the file's own.
"""

# The `how` of Module expressions. Without one, it is the package or type of that name.
HOLDER_OF = "holder"
"""The package or type that has the last name of a single import."""
FILE_OF = "file"
"""The file that a single import depends on."""
FILES = "files"
"""The files that an on-demand import depends on, given the names that the importer uses."""
CONSTANTS_OF = "constants"
"""The argument if it is an enum, for the labels of a `switch`."""

_PREFIX = "java|"


def table(package: str) -> str:
    return _PREFIX + package


def is_package_table(key: str) -> bool:
    return key.startswith(_PREFIX)


def package_of(scope: Scope) -> str:
    """The table of the package that a scope is in."""
    return next((each.table for each in scopes_of(scope) if each.table.startswith(_PREFIX)), "")


def is_standard(name: str) -> bool:
    return name.partition(".")[0] == "java"


def named(resolver: Resolver, name: str) -> Value:
    """The package called `name`, which is outside the repository unless it is listed."""
    return Namespace(name, (table(name),)) if resolver.view.get(INDEX, name) else External(name)


def _split(resolver: Resolver, spec: str) -> tuple[str, list[str]]:
    """A qualified name as a package, and the names of the top-level type and its members if it has one of ours."""
    parts = spec.split(".")
    for at in range(len(parts) - 1, 0, -1):
        if resolver.view.get(table(package := ".".join(parts[:at])), parts[at]):
            return package, parts[at:]
    return spec, []


def find(resolver: Resolver, module: Module, site: Site) -> Value:
    if module.how == CONSTANTS_OF:
        tested = [each for each in instances(resolver.value(module.args[0], site)) if each.type.kind == "enum"]
        return tested[0] if tested else External("")
    package, names = _split(resolver, module.spec.rpartition(".")[0] if module.how == HOLDER_OF else module.spec)
    if module.how in (FILE_OF, FILES):
        return _files(resolver, module, package, names, site)
    value = named(resolver, package)
    for name in names:
        value = members.member(resolver, value, name, TYPE, site).value
    return value


def _files(resolver: Resolver, module: Module, package: str, names: list[str], site: Site) -> Value:
    if not names:
        # Where the package is there, the imported name reports its own absence.
        holder = (
            package.rpartition(".")[0] if module.how == FILE_OF or package.rpartition(".")[2][:1].isupper() else package
        )
        if not resolver.view.get(INDEX, holder):
            return MissingModule(module.spec)
        if module.how == FILE_OF:
            return OPAQUE
    wanted = names[:1] or [last_name(arg) for arg in module.args]
    listed = [
        resolver.semantics.modules.available(resolver, resolver.view.get(table(package), name), site) for name in wanted
    ]
    paths = tuple(sorted({decl.path for decls in listed for decl in decls}))
    return Namespace(package, (table(package),), paths)


def imported_from_platform(resolver: Resolver, site: Site) -> list[str]:
    """The standard packages whose types a file can name."""
    listed = resolver.view.get(table_key(ON_DEMAND, site.path), PLATFORM)
    return ["java.lang", *[decl.data[0] for decl in listed]]
