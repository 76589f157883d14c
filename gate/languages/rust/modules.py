"""The tree of modules: which file a `mod` means, where a path starts, and who may see what.

`mod dock;` in `src/lib.rs` *mounts* `src/dock.rs` or `src/dock/mod.rs`, so `super` in that file is `src/lib.rs`.

A module is known by the key of its table. A file does not say where it stands in the tree, so each `mod` declaration
is published under every path that it might mean, and a file finds its parents by asking for its own path.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gate.facts.exprs import TYPE, Attr, Call, Module
from gate.facts.file import FILE, INTERNAL, PRIVATE, Decl, Facts, Ref, table_key
from gate.languages.rust import cargo, standard, tables
from gate.packages.paths import exists, folder_of, folders_above, join
from gate.resolve import scopes
from gate.resolve.resolver import Resolver
from gate.resolve.tables import in_table
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    Class,
    External,
    Found,
    MissingModule,
    Namespace,
    Site,
    Value,
    options,
    union,
)

_MOUNTS = "rust mounts"


class _Ancestry(NamedTuple):
    root: str
    """The root module of a module's crate."""
    enclosing: frozenset[str]
    """The module itself, and all that it is inside."""


def _file_of(module: str) -> str:
    return module.rpartition("|")[0]


def module_at(site: Site) -> str:
    return table_key(tables.module_of(site.scope), site.path)


def _namespace(module: str, name: str) -> Namespace:
    return Namespace(name, (module,), (_file_of(module),))


def _candidate_files(module: str, declared: Module, owns_folder: bool) -> list[str]:
    """The files that a `mod` in `module` may mean. The children of `a.rs` are in `a/`, unless it owns its folder."""
    path, _, inner = module.rpartition("|")
    inline = inner.split("::")[1:]
    beside = owns_folder or (declared.how == tables.AT_PATH and not inline)
    stem = join(folder_of(path) if beside else path.removesuffix(".rs"), *inline, declared.spec)
    return [stem] if declared.how == tables.AT_PATH else [f"{stem}.rs", f"{stem}/mod.rs"]


def entries(path: str, facts: Facts) -> Iterator[Decl]:
    """A mount for each file that a `mod name;` of this file may mean."""
    for decl in facts.decls:
        declared = decl.value
        if decl.kind == "module" and type(declared) is Module and declared.how != tables.INLINE:
            module = table_key(tables.module_of(decl.scope), path)
            files = {file for owns in (True, False) for file in _candidate_files(module, declared, owns)}
            yield from (Decl(f"{_MOUNTS}|{file}", "", "mount", decl.scope, declared) for file in sorted(files))


def _mounts(resolver: Resolver, path: str) -> tuple[Decl, ...]:
    """The `mod` declarations that mean this file, a library's first."""
    return resolver.view.memo(("mounts", path), (), _find_mounts, resolver, path)


def _find_mounts(resolver: Resolver, path: str) -> tuple[Decl, ...]:
    found = [
        decl
        for decl in resolver.view.get(f"{_MOUNTS}|{path}", "")
        if type(decl.value) is Module
        and _child_file(resolver, _declaring_module(decl), decl.value)[0] == path != decl.path
    ]
    return tuple(sorted(found, key=lambda decl: not decl.path.endswith("lib.rs")))


def _declaring_module(decl: Decl) -> str:
    return table_key(tables.module_of(decl.scope), decl.path)


def _child_file(resolver: Resolver, module: str, declared: Module) -> tuple[str, list[str]]:
    """The file of a `mod`, or "", and where it was looked for."""
    path = _file_of(module)
    if path.rpartition("/")[2] == "mod.rs":
        owns_folder_options = [True]
    elif mounts := _mounts(resolver, path):
        owns_folder_options = sorted(
            {type(each.value) is Module and each.value.how == tables.AT_PATH for each in mounts}
        )
    else:
        owns_folder_options = [True] if cargo.is_root(resolver, path) else [False, True]
    candidates = [file for owns in owns_folder_options for file in _candidate_files(module, declared, owns)]
    return next((file for file in candidates if exists(resolver, file)), ""), candidates


def _parents(resolver: Resolver, module: str) -> list[str]:
    path, _, inner = module.rpartition("|")
    if "::" in inner:
        # An inline module. A space begins the name of a function's local scope, which is no module.
        return [f"{path}|{inner.rpartition('::')[0].partition(' ')[0]}"]
    mounts = _mounts(resolver, path)
    if mounts or cargo.is_root(resolver, path):
        return [_declaring_module(decl) for decl in mounts]
    # A macro may declare it, so take it to stand where its path suggests.
    for folder in folders_above(path):
        for file in (f"{folder}.rs", *[join(folder, name) for name in ("mod.rs", "lib.rs", "main.rs")]):
            if file != path and exists(resolver, file):
                return [table_key(FILE, file)]
    return []


def _ancestry(resolver: Resolver, module: str) -> _Ancestry:
    return resolver.view.memo(("ancestry", module), _Ancestry(module, frozenset()), _find_ancestry, resolver, module)


def _find_ancestry(resolver: Resolver, module: str) -> _Ancestry:
    above = [_ancestry(resolver, parent) for parent in _parents(resolver, module)]
    enclosing = frozenset([module]).union(*[each.enclosing for each in above])
    return _Ancestry(above[0].root if above else module, enclosing)


def crate_of(resolver: Resolver, path: str) -> str:
    """The root module of the crate that a file is in."""
    return _ancestry(resolver, table_key(FILE, path)).root


def is_compiled(resolver: Resolver, path: str) -> bool:
    """Whether `mod` declarations lead from a crate root to this file."""
    return resolver.view.memo(("compiled", path), False, _is_compiled, resolver, path)


def _is_compiled(resolver: Resolver, path: str) -> bool:
    return cargo.is_root(resolver, path) or any(is_compiled(resolver, each.path) for each in _mounts(resolver, path))


def is_visible(resolver: Resolver, decl: Decl, module: str) -> bool:
    """Whether code in `module` may name `decl`."""
    if not decl.flags & (PRIVATE | INTERNAL | tables.TO_PARENT):
        return True
    home = _declaring_module(decl)
    if home == module:
        return True
    inside = _ancestry(resolver, module).enclosing
    if decl.flags & PRIVATE:
        return home in inside
    if decl.flags & tables.TO_PARENT:
        return not inside.isdisjoint(_parents(resolver, home))
    return not inside.isdisjoint(_ancestry(resolver, home).enclosing)


def is_through_import(resolver: Resolver, ref: Ref, found: Found, site: Site) -> bool:
    """Whether a reference gets at an item by way of a `use`, which is then where any fault of visibility lies."""
    expr = ref.expr.callee if type(ref.expr) is Call else ref.expr
    if type(expr) is not Attr:
        return True
    base = resolver.value(expr.base, site)
    return type(base) is Namespace and all(target.decl.table not in base.tables for target in found.targets)


def is_inside(resolver: Resolver, module: str, outer: str) -> bool:
    return outer in _ancestry(resolver, module).enclosing


def find(resolver: Resolver, module: Module, site: Site) -> Value:
    """The module that a `Module` expression names. `tables.py` says what each `how` means."""
    here, name = module_at(site), module.spec
    if module.how == tables.INLINE:
        return _namespace(table_key(name, site.path), name.rpartition("::")[2])
    if module.how == tables.RELATIVE:
        return _relative(resolver, name, here)
    if module.how in (tables.CHILD, tables.AT_PATH):
        file, candidates = _child_file(resolver, here, module)
        if file:
            return _namespace(table_key(FILE, file), name)
        readable = all(each.endswith(".rs") and not each.startswith("..") for each in candidates)
        return MissingModule(name, True, tuple(candidates)) if readable else OPAQUE
    if module.how == tables.GLOBAL and cargo.imports_start_at_root(resolver, site.path):
        found = in_table(resolver, crate_of(resolver, site.path), name, TYPE, site)
        if found.state == FOUND:
            return found.value
    if module.how in (tables.CRATE, tables.GLOBAL):
        return _crate(resolver, name, site.path) or MissingModule(name)
    return _first_segment(resolver, name, site, module.how == tables.USE_HEAD)


def _relative(resolver: Resolver, spec: str, here: str) -> Value:
    if spec == "crate":
        root = _ancestry(resolver, here).root
        return _namespace(root, spec) if cargo.is_root(resolver, _file_of(root)) else OPAQUE
    for _ in range(spec.count("super")):
        parents = _parents(resolver, here)
        if not parents:
            return OPAQUE
        here = parents[0]
    return _namespace(here, spec)


def seen_by_glob(resolver: Resolver, source: Value, importer: str) -> Value:
    """A module as a glob sees it. Its `name` is the importing module, which decides what is visible."""
    if type(source) is not Namespace:
        return source
    module = source.tables[0]
    hidden = (tables.globs_table(module),) if is_inside(resolver, importer, module) else ()
    return Namespace(importer, (module, *hidden), source.paths)


def _first_segment(resolver: Resolver, name: str, site: Site, in_use: bool) -> Value:
    """The `fleet` of `fleet::Boat`: a module or type in scope, else a crate."""
    for decl in resolver.view.get(table_key(site.scope.table, site.path), name):
        if decl.kind == "module" and len(resolver.view.get(decl.table, name)) > 1:
            # `mod a; pub use a::a;`: following the import would come back here.
            return _modules_named_like(resolver, decl)
    found = scopes.lookup(resolver, name, TYPE, site)
    if found.state == ABSENT and in_use and cargo.imports_start_at_root(resolver, site.path):
        found = in_table(resolver, crate_of(resolver, site.path), name, TYPE, site)
    held = [each for each in options(found.value) if isinstance(each, Namespace | Class)]
    if held:
        return union(held)
    if found.state == FOUND and type(found.value) is External and not found.value.name.startswith(f"{name}."):
        return found.value
    return _crate(resolver, name, site.path) or (MissingModule(name) if found.state == ABSENT else External(name))


def _modules_named_like(resolver: Resolver, one: Decl) -> Value:
    """Each module of this name, as with `#[cfg(unix)] mod imp;` and `#[cfg(windows)] mod imp;`."""
    twins = [decl for decl in resolver.view.get(one.table, one.name) if decl.kind == "module"]
    return union([resolver.declared(decl, decl.value).value for decl in twins])


def _crate(resolver: Resolver, name: str, path: str) -> Value | None:
    """The crate that the file at `path` calls `name`, if there is one."""
    if name in standard.CRATES:
        return External(name)
    root = crate_of(resolver, path)
    file = resolver.view.memo(("dependency", root, name), None, cargo.dependency, resolver, _file_of(root), name)
    if file is not None:
        return _namespace(table_key(FILE, file), name) if isinstance(file, str) else file
    for decl in resolver.view.get(root, name):
        if decl.flags & tables.EXTERN:
            renamed = type(decl.value) is Module and decl.value.spec != name
            return resolver.declared(decl, decl.value).value if renamed else External(name)
    return None
