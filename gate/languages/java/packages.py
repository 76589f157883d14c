"""Finds Java packages and types by their qualified names.

`shop.Cart.Line` is the package `shop`, its top-level type `Cart`, and that type's member `Line`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import TYPE, Intrinsic, Module, last_name
from gate.facts.file import TYPE_KINDS, Decl, Scope, scopes_of, table_key
from gate.resolve import members, values
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, External, MissingModule, Namespace, Site, Value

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
"""The intrinsic for the files that an on-demand import depends on, given the names that the importer uses."""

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


def _split(resolver: Resolver, spec: str, is_import: bool = False) -> tuple[str, list[str]]:
    """A qualified name as a package, and the names of the top-level type and its members if it has one of ours.

    Only the last name of an import can be a top-level function's. Elsewhere, a package may share its name.
    """
    parts = spec.split(".")
    for at in range(len(parts) - 1, 0, -1):
        decls = _own(resolver.view.get(table(package := ".".join(parts[:at])), parts[at]))
        if decls and ((is_import and at == len(parts) - 1) or any(decl.kind in TYPE_KINDS for decl in decls)):
            return package, parts[at:]
    return spec, []


def _own(decls: Sequence[Decl]) -> list[Decl]:
    """Without those of a framework's stubs, which stay outside code."""
    return [decl for decl in decls if not values.is_standard(decl)]


def find(resolver: Resolver, module: Module, site: Site) -> Value:
    spec = module.spec.rpartition(".")[0] if module.how == HOLDER_OF else module.spec
    package, names = _split(resolver, spec, module.how == FILE_OF)
    if module.how == FILE_OF:
        # Where the package is there, the imported name reports its own absence.
        is_there = resolver.view.get(INDEX, package.rpartition(".")[0])
        return (
            _declaring(resolver, package, names[:1], site)
            if names
            else OPAQUE
            if is_there
            else MissingModule(module.spec)
        )
    outer, _, last = package.rpartition(".")
    if not names and last[:1].isupper() and resolver.frameworks.module_table(outer):
        package, names = outer, [last]  # `import org.example.Sort.Order` names a member of a stub's type.
    value = named(resolver, package)
    for name in names:
        value = members.member(resolver, value, name, TYPE, site).value
    return value


def files_used(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    package, names = _split(resolver, expr.name)
    outer, _, last = package.rpartition(".")
    # In `import static shop.Cart.*`, the name `Cart` reports its own absence.
    if not names and not resolver.view.get(INDEX, outer if last[:1].isupper() else package):
        return MissingModule(expr.name)
    return _declaring(resolver, package, names[:1] or [last_name(arg) for arg in expr.args], site)


def _declaring(resolver: Resolver, package: str, wanted: list[str], site: Site) -> Value:
    """A package, with the paths of the files that declare these of its types."""
    listed = [
        resolver.semantics.modules.available(resolver, resolver.view.get(table(package), name), site) for name in wanted
    ]
    paths = tuple(sorted({decl.path for decls in listed for decl in _own(decls)}))
    return Namespace(package, (table(package),), paths)


def imported_from_platform(resolver: Resolver, site: Site) -> list[str]:
    """The standard packages whose types a file can name."""
    listed = resolver.view.get(table_key(ON_DEMAND, site.path), PLATFORM)
    return ["java.lang", *[decl.data[0] for decl in listed]]


def is_outside_member(value: Value) -> bool:
    """Whether `value` is an outside field or method, such as `java.lang.System.out`, whose own type is unknown."""
    if type(value) is not External:
        return False
    holder, _, name = value.name.rpartition(".")
    return bool(holder) and not holder.islower() and (name.isupper() or not name[:1].isupper())
