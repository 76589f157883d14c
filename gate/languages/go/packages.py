"""Go packages: what an import brings in, and which of a package's files one file is built with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from gate.facts.file import FILE, FOLDER, STAR, WILD, Decl, Facts, Scope, table_key
from gate.languages.go import constraints, modules, names
from gate.packages.configs import setting
from gate.packages.paths import folder_of, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    Class,
    Found,
    Namespace,
    Site,
    Target,
    TypeDef,
    Value,
    instances,
    is_standard,
)

_TEST = "_test.go"
_WRITE_ELSEWHERE = frozenset({"mockgen", "mockery", "counterfeiter", "moq"})
"""Generators whose output is test doubles, which add nothing to the types that they name."""


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """Put a file in its folder's package. One that could not be read leaves every package of the folder open."""
    package = next((decl.data for decl in facts.decls if decl.name == names.PACKAGE), ("",))
    if facts.gap:
        yield Decl(FOLDER, WILD, "marker", Scope(FILE))
    if not path.endswith(_TEST):
        yield Decl(FOLDER, names.PACKAGE, "setting", Scope(FILE), data=package)


def find(resolver: Resolver, spec: str, path: str, with_files: bool) -> Value:
    """The package that an import names."""
    opaque: Value = OPAQUE
    found = resolver.view.memo(("go package", spec, folder_of(path)), opaque, _find, resolver, spec, path)
    if type(found) is Namespace and not with_files and _lacks_generated_files(resolver, found.paths[0]):
        return Namespace(found.name, found.tables)
    return found


def _find(resolver: Resolver, spec: str, path: str) -> Value:
    folder = modules.locate(resolver, spec, path)
    if not isinstance(folder, str):
        return folder
    files = modules.files_in(resolver, folder)
    # A folder may also hold programs that are run on their own, such as generators.
    counts = Counter(file.data[0] for file in files)
    name = max(counts, key=lambda name: (name not in ("", "main", "documentation", "ignore"), counts[name], name))
    paths = tuple([file.path for file in files if file.data[0] in (name, "")])
    return Namespace(name, _tables(name, join(folder, "_")), paths)


def _tables(package: str, path: str) -> tuple[str, ...]:
    return table_key(FOLDER + package, path), table_key(FOLDER, path)


def own_package(resolver: Resolver, path: str) -> Namespace:
    name = (setting(resolver, path, names.PACKAGE) or ("",))[0]
    return Namespace(name, _tables(name, path), () if _lacks_generated_files(resolver, path) else (path,))


def _generators(resolver: Resolver, path: str) -> list[tuple[str, ...]]:
    """The words of the `go:generate` directives in the folder of `path`, if their output is not committed there."""
    table = table_key(FOLDER, path)
    commands = [
        each.data for each in resolver.view.get(table, names.GENERATES) if _WRITE_ELSEWHERE.isdisjoint(each.data)
    ]
    return commands if commands and not resolver.view.get(table, names.GENERATED) else []


def _lacks_generated_files(resolver: Resolver, path: str) -> bool:
    return bool(_generators(resolver, path))


def may_gain_methods(resolver: Resolver, type_: Decl) -> bool:
    """Whether a file that is unread, or is yet to be generated, could declare methods of a type."""
    unread = resolver.view.get(table_key(FOLDER, type_.path), WILD)
    return bool(unread) or any(type_.name in words for words in _generators(resolver, type_.path))


def declared_on_aliases(resolver: Resolver, type_: TypeDef, name: str) -> list[Decl]:
    """The methods called `name` whose receiver is an alias of the type."""
    package = type_.table.rpartition(".")[0]
    aliases = resolver.view.get(type_.table, names.ALIASES)
    return [decl for alias in aliases for decl in resolver.view.get(f"{package}.{alias.data[0]}", name)]


def method_of_alias(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    decls = [decl for each in instances(value) for decl in declared_on_aliases(resolver, each.type, name)]
    targets = [Target(decl, decl, bound=type(value) is not Class) for decl in built_with(resolver, decls, site.path)]
    return resolver.reach(targets) if targets else None


def free_name(resolver: Resolver, name: str, path: str) -> Found | None:
    """A name that the package does not declare: an imported package, or else nothing at all."""
    nothing: tuple[dict[str, Value], bool] = ({}, False)
    imported, all_named = resolver.view.memo(("go imports", path), nothing, _imports, resolver, path)
    if name in imported:
        return Found(imported[name])
    package = own_package(resolver, path)
    dotted = resolver.view.get(table_key(FILE, path), STAR)
    if dotted or not all_named or any(resolver.view.get(table, WILD) for table in package.tables):
        return None
    return Found(OPAQUE, state=ABSENT, within=package)


def _imports(resolver: Resolver, path: str) -> tuple[dict[str, Value], bool]:
    """The packages that a file imports under their own names, and whether all those names are known."""
    imported: dict[str, Value] = {}
    all_named = True
    for decl in resolver.view.every(table_key(names.UNNAMED_IMPORTS, path)):
        package = resolver.declared(decl, decl.value).value
        if type(package) is Namespace and package.name:
            imported[package.name] = package
        else:
            imported.setdefault(decl.name, package)
            all_named = all_named and names.UNUSED not in decl.data
    return imported, all_named


def constraint_of(resolver: Resolver, path: str) -> str:
    return constraints.both(constraints.implied_by(path), *setting(resolver, path, names.BUILD) or ())


def built_with(resolver: Resolver, decls: Sequence[Decl], path: str) -> Sequence[Decl]:
    """Those of `decls` that the file at `path` can mean."""
    if any(decl.path.endswith(_TEST) and decl.path != path for decl in decls):
        folder = folder_of(path) if path.endswith(_TEST) else None
        decls = [decl for decl in decls if not decl.path.endswith(_TEST) or folder_of(decl.path) == folder]
    if len(decls) < 2:
        return decls
    decls = [decl for decl in decls if is_visible(decl, path)] or decls
    own = constraint_of(resolver, path)
    here = {decl.table for decl in decls if decl.path == path}
    return [
        decl
        for decl in decls
        if decl.path == path or (decl.table not in here and _fits(constraint_of(resolver, decl.path), own))
    ] or decls


def _fits(other: str, own: str) -> bool:
    return not other or (constraints.is_built(other) and constraints.can_hold(constraints.both(other, own)))


def is_visible(decl: Decl, path: str) -> bool:
    hidden = decl.symbol and not names.is_exported(decl.name) and not is_standard(decl)
    return not hidden or folder_of(decl.path) == folder_of(path)
