"""What follows from the path of a Razor file: the name and namespace of its class, its imports and its code-behind.

`Web/Parts/Row.razor` is the class `Web.Parts.Row`. It has the usings of every `_Imports.razor` above it,
and shares its members with the partial class in `Row.razor.cs`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.facts import exprs as x
from gate.facts.file import FILE, STAR, Decl, Facts, Scope, table_key
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.flags import PARTIAL
from gate.languages.templates import keys
from gate.packages.paths import closest, folder_of, folders_above, join
from gate.resolve import scopes, tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    OPAQUE,
    Found,
    Instance,
    Namespace,
    Site,
    Target,
    Union,
    Value,
    instances,
    options,
)

ENDINGS = (".razor", ".cshtml")
_CODE_BEHIND_ENDING = ".razor.cs"
IMPLIED = "razor"
"""The `how` of the Module that stands for all that a Razor file sees without a `@using` of its own."""
OWN = f"{FILE}<razor>"
"""The table of the next three names."""
CLASS = "<class>"
CODE_BEHIND = "<code-behind>"
NAMESPACE = "<namespace>"
MEMBERS = f"{FILE}<members>"
TAGS = "razor tags"
"""A table without declarations, in which `_tag` finds every name."""
IN_TAG = f"{FILE}<tag>"
"""The scope of a reference to a component's parameter."""
_COMPONENTS = "razor components"
"""Every component, by its name. Its namespace rests on other files, so it is worked out when the name is looked up."""
_VIEWS = "razor views"
"""Every `.cshtml` file, by its name."""
_VIEW_NAMES = "razor view names"
"""A table without declarations, in which `_view` finds every name."""


def view(name: str) -> x.Expr:
    """The partial view or layout that a page asks for: `_Row`, `Cart/_Row` or `~/Views/Cart/_Row.cshtml`."""
    return x.Attr(x.Table(_VIEW_NAMES), name)


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    name = _identifier(path.rpartition("/")[2].removesuffix(".cs").removesuffix(".razor"))
    if path.endswith(".razor"):
        yield Decl(_COMPONENTS, name, "alias", Scope(FILE), x.Attr(x.Table(OWN), CLASS))
    elif path.endswith(".cshtml"):
        yield Decl(_VIEWS, name.removesuffix(".cshtml"), "alias", Scope(FILE), x.Attr(x.Table(OWN), CLASS))
        yield from keys.entries(path, facts)  # A controller's action renders it.
    for decl in facts.decls if path.endswith(_CODE_BEHIND_ENDING) else ():
        if decl.flags & PARTIAL and decl.name.partition(x.ARITY)[0] == name:
            named = x.Attr(x.Table(decl.table), decl.name, x.TYPE)
            yield Decl(table_key(OWN, path.removesuffix(".cs")), CODE_BEHIND, "alias", decl.scope, named)


def _identifier(name: str) -> str:
    return re.sub(r"[^\w.]|^(?=\d)|(?<=\.)(?=\d)", "_", name)


def _imports_files(path: str) -> list[str]:
    """The nearest first."""
    name = "_ViewImports.cshtml" if path.endswith(".cshtml") else "_Imports.razor"
    return [join(folder, name) for folder in folders_above(path)]


def namespace_of(resolver: Resolver, path: str) -> str:
    """Its own `@namespace`; else that of the nearest imports file, or the project's, with the folders below that."""
    project = projects.of(resolver, path)
    root, top = (projects.root_namespace(resolver, project), project.folder) if project else ("", "")
    for file in (path, *_imports_files(path)):
        if stated := resolver.view.get(table_key(OWN, file), NAMESPACE):
            root, top = stated[0].data[0], folder_of(file)
            break
    below = folder_of(path).removeprefix(top).strip("/").replace("/", ".")
    return _identifier(f"{root}.{below}".strip("."))


def implied(resolver: Resolver, path: str) -> Value:
    parts = namespace_of(resolver, path).split(".")
    names = [".".join(parts[:count]) for count in range(len(parts), 0, -1) if parts[0]]
    found: list[Value] = [Namespace(name, (namespaces.table(name),)) for name in names]
    for file in _imports_files(path):
        for star in resolver.view.get(table_key(FILE, file), STAR) if file != path else ():
            if type(star.value) is not x.Module or star.value.how == namespaces.USING:
                found += options(resolver.declared(star, star.value).value)
    return Union(tuple(found))


def other_name(resolver: Resolver, name: str, site: Site) -> Found | None:
    """A member of the class's other half or of an imports file, or else a component in a namespace in sight."""
    path = site.path
    files = _imports_files(path) if path.endswith(ENDINGS) else [path.removesuffix(".cs")] * is_code_behind(path)
    for table in [table_key(each, file) for file in files for each in (MEMBERS, FILE)]:
        if resolver.view.get(table, name):
            return tables.in_table(resolver, table, name, x.ANY, site)
    if not resolver.view.get(_COMPONENTS, name.partition(x.ARITY)[0]):
        return None
    return component(resolver, name, namespaces.sight(resolver, site).tables, site)


def component(resolver: Resolver, name: str, in_tables: frozenset[str], site: Site) -> Found | None:
    decls = [
        decl
        for decl in resolver.view.get(_COMPONENTS, name.partition(x.ARITY)[0])
        if namespaces.table(namespace_of(resolver, decl.path)) in in_tables
        and projects.can_see(resolver, site.path, decl.path)
    ]
    return resolver.reach([Target(decl, decl) for decl in decls[:1]]) if decls else None


def is_code_behind(path: str) -> bool:
    return path.endswith(_CODE_BEHIND_ENDING)


def other_member(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    """A tag, a component by its full name, or a member of a code-behind class that its `@code` declares."""
    if type(value) is Namespace and value.tables == (_VIEW_NAMES,):
        return _view(resolver, name, site)
    if type(value) is Namespace:
        is_tag = value.tables == (TAGS,)
        return _tag(resolver, name, site) if is_tag else component(resolver, name, frozenset(value.tables), site)
    if site.scope.table == IN_TAG and type(value) is Instance and value.type.decls[0].path.endswith(ENDINGS):
        # The framework's own base classes give a component many members, and next to no parameters.
        return Found(OPAQUE, state=ABSENT, within=value)
    paths = [decl.path for each in instances(value) for decl in each.type.decls if is_code_behind(decl.path)]
    found = [
        tables.in_table(resolver, table_key(MEMBERS, path.removesuffix(".cs")), name, x.ANY, site) for path in paths
    ]
    return next((each for each in found if each.state == FOUND), None)


def _view(resolver: Resolver, name: str, site: Site) -> Found:
    """It is sought beside the page, and in the `Shared` folders. The nearest of that name stands for that search."""
    ending = "/" + name.lstrip("~./").removesuffix(".cshtml") + ".cshtml"
    listed = resolver.view.get(_VIEWS, _identifier(ending.rpartition("/")[2]).removesuffix(".cshtml"))
    decls = [
        each for each in listed if f"/{each.path}".endswith(ending) and projects.can_see(resolver, site.path, each.path)
    ]
    return resolver.reach([Target(decl, decl) for decl in closest(decls, site.path)]) if decls else NOT_LISTED


def _tag(resolver: Resolver, name: str, site: Site) -> Found:
    """What `<Row>` means: the file `Row.razor` even if it has a code-behind, or else a component written in C#."""
    found = component(resolver, name, namespaces.sight(resolver, site).tables, site)
    return found or scopes.lookup(resolver, name, x.TYPE, site)
