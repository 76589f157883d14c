"""C# namespaces: what a using directive means, and which namespaces a site can see.

Inside `namespace Shop`, `using Model;` means `Shop.Model` if the repository has that, and else `Model`.
"""

from __future__ import annotations

from msgspec import Struct

from gate.facts.exprs import ARITY, TYPE, Intrinsic, Module, Name
from gate.facts.file import FILE, STAR, Decl, Scope, scopes_of, table_key
from gate.languages.csharp import projects
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Class,
    External,
    Instance,
    MissingModule,
    Namespace,
    Site,
    Union,
    Value,
    options,
)

# The `how` of Module expressions.
USING = "using"
"""The namespace that a directive names."""
GLOBAL = "global"
"""Everything that the site's project imports into all its files."""

# Intrinsics, whose `name` is what a directive spells.
FILES = "files"
"""The files that `using Shop;` depends on, given in `args` the names that its file uses."""
FILE_OF = "file"
"""The files that declare the type in `args`."""

GLOBAL_USING = "<using>"
_PREFIX = "csharp|"
ROOT = _PREFIX
PARTIAL_TYPES = "csharp type|"
"""Starts the table of members that the parts of a partial type share."""
_IMPLICIT = (
    "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading",
    "System.Threading.Tasks",
)  # fmt: skip


class Sight(Struct, frozen=True):
    """What a site's namespaces and usings let it see."""

    tables: frozenset[str] = frozenset()
    """Of the repository's namespaces, and of the types whose static members are imported."""
    outside: frozenset[str] = frozenset()
    """The imported namespaces that outside code has or may add to."""


def table(namespace: str) -> str:
    return _PREFIX + namespace


def is_namespace_table(key: str) -> bool:
    return key.startswith(_PREFIX)


def name_of(namespace: Namespace) -> str:
    return namespace.tables[0].removeprefix(_PREFIX)


def around(scope: Scope) -> list[str]:
    """The tables of the namespaces that hold a scope, innermost first."""
    return [each.table for each in scopes_of(scope) if each.table.startswith(_PREFIX)]


def is_standard(name: str) -> bool:
    return name.partition(".")[0] == "System"


def is_shared(name: str) -> bool:
    """Whether a namespace is one that a repository adds to, but does not own."""
    return name.partition(".")[0] in ("System", "Microsoft")


def _is_ours(resolver: Resolver, name: str) -> bool:
    outer, _, last = name.rpartition(".")
    return any(decl.kind == "namespace" for decl in resolver.view.get(table(outer), last))


def _qualified(resolver: Resolver, spec: str, site: Site) -> str:
    """A directive inside a namespace may name another relative to it."""
    if spec.startswith("global::"):
        return spec.removeprefix("global::")
    names = [f"{each.removeprefix(_PREFIX)}.{spec}" for each in around(site.scope) if each != ROOT]
    return next((name for name in names if _is_ours(resolver, name)), spec)


def find(resolver: Resolver, module: Module, site: Site) -> Value:
    if module.how == GLOBAL:
        project = projects.of(resolver, site.path)
        nothing: Value = Union(())
        return resolver.view.memo(("global usings", project), nothing, _global_usings, resolver, project)
    name = _qualified(resolver, module.spec, site)
    return Namespace(name, (table(name),))


def files_of_type(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    paths = {target.decl.path for target in resolver.find(expr.args[0], site).targets if target.decl.symbol}
    return Namespace(expr.name, (), tuple(sorted(path for path in paths if not path.startswith("<"))))


def files_used(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    name = _qualified(resolver, expr.name, site)
    if not _is_ours(resolver, name):
        return External(name) if projects.is_left_out(resolver, site.path) else MissingModule(name)
    listed = [resolver.view.get(table(name), arg.name) for arg in expr.args if type(arg) is Name]
    paths = {
        decl.path
        for decls in listed
        for decl in resolver.semantics.modules.available(resolver, decls, site)
        if decl.path
    }
    return Namespace(name, (table(name),), tuple(sorted(paths)))


def _global_usings(resolver: Resolver, project: projects.Project | None) -> Value:
    found = [
        resolver.declared(decl, decl.value).value for decl in projects.declared_by(resolver, project, GLOBAL_USING)
    ]
    for spec in project.usings if project is not None else ():
        if project is not None and spec.startswith("static "):
            found.append(dotted(resolver, spec.removeprefix("static "), Site(f"{project.folder}/_", Scope(FILE))))
        elif "=" not in spec:
            found.append(Namespace(spec, (table(spec),)))
    return Union(tuple([option for value in found for option in options(value)]))


def dotted(resolver: Resolver, spec: str, site: Site) -> Value:
    """The type or namespace with this full name."""
    value: Value = Namespace("", (ROOT,))
    for name in spec.split("."):
        value = members.member(resolver, value, name, TYPE, site).value
    return value


def global_aliases(resolver: Resolver, name: str, site: Site) -> list[Decl]:
    return projects.declared_by(resolver, projects.of(resolver, site.path), name)


def sight(resolver: Resolver, site: Site) -> Sight:
    tables = tuple([each.table for each in scopes_of(site.scope) if each.table])
    return resolver.view.memo(("sight", site.path, tables), Sight(), _sight, resolver, site.path, tables)


def _sight(resolver: Resolver, path: str, tables: tuple[str, ...]) -> Sight:
    seen, outside = {each for each in tables if each.startswith(_PREFIX)}, set(_IMPLICIT)
    stars = [star for each in tables if each[:1] == FILE for star in resolver.view.get(table_key(each, path), STAR)]
    for source in [option for star in stars for option in options(resolver.declared(star, star.value).value)]:
        if type(source) is Namespace:
            seen.update(source.tables)
            if is_shared(source.name) or not _is_ours(resolver, source.name):
                outside.add(source.name)
        elif type(source) is Class and type(source.instance) is Instance:
            seen.add(source.instance.type.table)
    return Sight(frozenset(seen), frozenset(outside))


def outside_member(resolver: Resolver, namespace: Namespace, name: str) -> Value | None:
    """A name that the platform may have in a namespace that the repository also writes to."""
    prefix = name_of(namespace) if namespace.tables else ""
    if not is_shared(prefix or name):
        return None
    if is_standard(prefix) and resolver.view.get(resolver.prelude, name):
        return resolver.builtin(name).value
    return External(f"{prefix}.{name}".lstrip(".").partition(ARITY)[0])
