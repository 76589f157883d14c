"""Go packages: what an import brings in, and which of a package's files one file is built with.

After `import "x.org/shop/cart"`, `cart.New` is looked up in the table that the files of the folder `cart` share.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.facts.exprs import Module
from gate.facts.file import FILE, FOLDER, IMPORTS, OPEN, STAR, Decl, Facts, Scope, table_key
from gate.languages.go import constraints, import_paths, names
from gate.packages.configs import setting
from gate.packages.paths import folder_of, join
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    External,
    Found,
    Namespace,
    Site,
    Value,
    is_standard,
)

_TEST_ENDING = "_test.go"
_MOCK_GENERATORS = frozenset({"mockgen", "mockery", "counterfeiter", "moq"})
"""Generators whose output is test doubles, which add nothing to the types that they name."""
_NOT_IMPORTED = ("", "main", "documentation", "ignore")
KEYS_NAMESPACE = "<keys>"
"""The package as the keys of a map literal see it. A key that it lacks may be a local, so it proves nothing."""


class _UnnamedImports(NamedTuple):
    packages: dict[str, Value]
    """By the name in each one's package clause, or else by the name that its path suggests."""
    are_names_known: bool


class GoModules(Modules):
    globals = names.PREDECLARED

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return _imported_package(resolver, module.spec, site.path, with_files=module.how == IMPORTS)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return names.is_exported(name)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        return built_with(resolver, decls, site.path)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return not constraints.is_usual(constraint_of(resolver, decl.path))

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        """A name that the package does not declare is an imported package, or else it is missing."""
        path = site.path
        if (imported := _surely_imported(resolver, name, path)) is not None:
            return Found(imported)
        imports = resolver.view.memo(("go imports", path), _UnnamedImports({}, False), _unnamed_imports, resolver, path)
        if name in imports.packages:
            return Found(imports.packages[name])
        package = own_package(resolver, path)
        has_dot_import = resolver.view.get(table_key(FILE, path), STAR)
        if has_dot_import or not imports.are_names_known:
            return None
        is_open = any(resolver.view.get(table, OPEN) for table in package.tables)
        return None if is_open else Found(OPAQUE, state=ABSENT, within=package)


def _surely_imported(resolver: Resolver, name: str, path: str) -> Value | None:
    """A package of this repository or of the standard library that has the name which its path suggests.

    Whoever uses a type from this file then depends on that one import, and not on the list of them all.
    """
    for decl in resolver.view.get(table_key(names.UNNAMED_IMPORTS, path), name)[:1]:
        package = resolver.declared(decl, decl.value).value
        is_standard_library = type(package) is External and "." not in package.name.partition("/")[0]
        if is_standard_library or (type(package) is Namespace and package.name == name):
            return package
    return None


def _unnamed_imports(resolver: Resolver, path: str) -> _UnnamedImports:
    packages: dict[str, Value] = {}
    are_names_known = True
    for decl in resolver.view.every(table_key(names.UNNAMED_IMPORTS, path)):
        package = resolver.declared(decl, decl.value).value
        if type(package) is Namespace and package.name:
            packages[package.name] = package
        else:
            packages.setdefault(decl.name, package)
            are_names_known = are_names_known and names.UNUSED not in decl.data
    return _UnnamedImports(packages, are_names_known)


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """Put a file in its folder's package. One that could not be read leaves every package of the folder open."""
    package = next((decl.data for decl in facts.decls if decl.name == names.PACKAGE), ("",))
    if facts.gap:
        yield Decl(FOLDER, OPEN, "marker", Scope(FILE))
    if not path.endswith(_TEST_ENDING):
        yield Decl(FOLDER, names.PACKAGE, "setting", Scope(FILE), data=package)


def _imported_package(resolver: Resolver, spec: str, path: str, with_files: bool) -> Value:
    """The package that an import names.

    If a build has yet to generate some of its files, it lists none, so that a name which it lacks proves nothing.
    The import itself asks `with_files`, to depend on those that there are.
    """
    opaque: Value = OPAQUE
    found = resolver.view.memo(("go package", spec, folder_of(path)), opaque, _find, resolver, spec, path)
    if type(found) is Namespace and not with_files and _lacks_generated_files(resolver, found.paths[0]):
        return Namespace(found.name, found.tables)
    return found


def _find(resolver: Resolver, spec: str, path: str) -> Value:
    folder = import_paths.locate(resolver, spec, path)
    if not isinstance(folder, str):
        return folder
    files = import_paths.files_in(resolver, folder)
    # A folder may also hold programs that are run on their own, such as generators.
    counts = Counter(file.data[0] for file in files)
    name = max(counts, key=lambda name: (name not in _NOT_IMPORTED, counts[name], name))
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
        each.data for each in resolver.view.get(table, names.GENERATES) if _MOCK_GENERATORS.isdisjoint(each.data)
    ]
    return commands if commands and not resolver.view.get(table, names.GENERATED) else []


def _lacks_generated_files(resolver: Resolver, path: str) -> bool:
    return bool(_generators(resolver, path))


def may_gain_methods(resolver: Resolver, type_: Decl) -> bool:
    """Whether a file that is unread, or is yet to be generated, could declare methods of a type."""
    unread = resolver.view.get(table_key(FOLDER, type_.path), OPEN)
    return bool(unread) or any(type_.name in words for words in _generators(resolver, type_.path))


def constraint_of(resolver: Resolver, path: str) -> str:
    """The build constraint of a file, from its name and its `//go:build` line."""
    return constraints.both(constraints.implied_by(path), *setting(resolver, path, names.BUILD) or ())


def built_with(resolver: Resolver, decls: Sequence[Decl], path: str) -> Sequence[Decl]:
    """Those of `decls` that the file at `path` can mean: not another folder's tests, nor another platform's."""
    if any(decl.path.endswith(_TEST_ENDING) and decl.path != path for decl in decls):
        folder = folder_of(path) if path.endswith(_TEST_ENDING) else None
        decls = [decl for decl in decls if not decl.path.endswith(_TEST_ENDING) or folder_of(decl.path) == folder]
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
    """Whether one build can have files with both of these constraints."""
    return not other or (constraints.is_built(other) and constraints.can_hold(constraints.both(other, own)))


def is_visible(decl: Decl, path: str) -> bool:
    """A name in lower case can be used only in its own folder."""
    hidden = decl.symbol and not names.is_exported(decl.name) and not is_standard(decl)
    return not hidden or folder_of(decl.path) == folder_of(path)
