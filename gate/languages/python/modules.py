"""Finds Python modules: beside the script, under each project's roots, then in the repository's other projects.

`import acme.clock.zone` finds libs/clock/src/acme/clock/zone.py, though the importer's project has an `acme` too.
"""

from __future__ import annotations

import builtins
import sys

from gate.facts.exprs import Attr, Module
from gate.facts.file import FILE, OPEN, Decl, table_key
from gate.languages.python import fixtures, roots
from gate.languages.python.roots import file_at, is_closed, is_folder
from gate.languages.python.special_calls import ALL
from gate.packages.paths import folder_of, folders_above, join
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import OPAQUE, External, Found, MissingModule, Namespace, Site, Value

_MODULE_ATTRIBUTES = frozenset({
    "__file__", "__name__", "__doc__", "__path__", "__dict__", "__package__", "__spec__", "__loader__", "__all__",
    "__annotations__", "__builtins__", "__cached__", "__class__",
})  # fmt: skip
_IN_PRELUDE = frozenset({
    "typing", "typing_extensions", "collections", "abc", "enum", "contextlib", "builtins", "copy", "functools",
    "dataclasses", "contextvars", "weakref", "queue",
})  # fmt: skip
"""The standard modules whose members the prelude has."""
_IMPLICIT_NAMES = {"__file__", "__path__", "__class__", "__builtins__", "__annotations__", "__module__", "__qualname__"}
_ADDED_BY_SITE = {"exit", "quit", "help", "copyright", "credits", "license", "WindowsError"}
"""Built-in names that the running interpreter may lack: those that `site` adds, and one of Windows."""


class PythonModules(Modules):
    prelude_is_global = False
    globals = frozenset(dir(builtins)) - {"_"} | _IMPLICIT_NAMES | _ADDED_BY_SITE

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return _imported_module(resolver, module, site.path)

    def is_standard(self, name: str) -> bool:
        return name.partition(".")[0] in _IN_PRELUDE

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        listed = [each for table in namespace.tables for each in resolver.view.get(table, ALL)]
        if not listed:
            return not name.startswith("_")
        return any(name in each.data or OPEN in each.data for each in listed)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return fixtures.find(resolver, name, site) or _own_submodule(resolver, name, site.path)


def _imported_module(resolver: Resolver, module: Module, path: str) -> Value:
    """The module that an import in the file at `path` names. In `from a import b`, `module.how` is "b"."""
    spec = module.spec
    found = _find_cached(resolver, spec, path)
    if type(found) is not Namespace or not found.paths:
        return found
    may_be_submodule = module.how and found.folder and (found.paths == (path,) or not is_package(found.paths[0]))
    if may_be_submodule and submodule(resolver, found, module.how, path):
        # In a package's own __init__.py, `from . import a` loads the submodule, and only then binds the name.
        return Namespace(found.name, (), found.paths if is_package(found.paths[0]) else (), found.folder)
    if found.paths == (path,) and not is_package(path) and "." not in spec:
        # A file such as celery.py that imports `celery` means the installed one, or the folder around it.
        return Namespace(spec, (), (), found.folder) if found.folder else External(spec)
    return found


def _find_cached(resolver: Resolver, spec: str, path: str) -> Value:
    opaque: Value = OPAQUE
    return resolver.view.memo(("module", spec, folder_of(path)), opaque, _find, resolver, spec, path)


def _find(resolver: Resolver, spec: str, path: str) -> Value:
    dotted = spec.lstrip(".")
    parts = dotted.split(".") if dotted else []
    if dotted == spec:
        return _find_absolute(resolver, spec, parts, path) if parts else OPAQUE
    folders, level = folders_above(path), len(spec) - len(dotted)
    if level > len(folders):
        return External(spec)
    start = folders[level - 1]
    found = _find_below(resolver, spec, [start], parts)
    if (
        type(found) is MissingModule
        and not is_closed(resolver, start)
        and (package := _installed_name(resolver, start))
    ):
        # `from ..clock import zone` may lead into another project's part of a namespace package.
        other = _find_absolute(resolver, spec, [*package, *parts], path)
        return other if type(other) is Namespace else found
    return found


def _find_absolute(resolver: Resolver, spec: str, parts: list[str], path: str) -> Value:
    """Look under the importer's own roots, then in other projects, then where a project says that a package is.

    A *portion* is one folder of a namespace package, which has no `__init__.py` and may span several projects.
    """
    top = parts[0]
    own = roots.own_roots(resolver, path, top)
    holding = [root for root in own if file_at(resolver, join(root, top))]
    if top in sys.stdlib_module_names:
        return _find_below(resolver, spec, holding, parts) if holding else External(spec)
    portions = [root for root in own if root not in holding and is_folder(resolver, join(root, top))]
    if holding and portions and not is_package(file := file_at(resolver, join(holding[0], top))):
        # A plain module such as src/shop/shop.py does not hide the namespace package that it is in.
        around = [join(root, top) for root in portions if file.startswith(f"{join(root, top)}/")]
        if around and (parts[1:] or roots.is_installed(resolver, around[0])):
            holding = holding[1:]
        elif around:  # It may as well be a folder of scripts, so `import shop` has the members of both.
            return Namespace(spec, (table_key(FILE, file),), (file,), around[0])
    if holding and is_closed(resolver, join(holding[0], top)):
        return _find_below(resolver, spec, holding, parts)
    others = [root for root in roots.other_roots(resolver, path, top, shared=False) if root not in own]
    regular = [root for root in others if is_closed(resolver, join(root, top))]
    if regular and not holding and not any(roots.is_installed(resolver, join(root, top)) for root in portions):
        return _find_below(resolver, spec, regular[:1], parts)
    if others and (holding or portions):
        others = roots.other_roots(resolver, path, top, shared=True)
    portions = list(dict.fromkeys([*holding, *portions, *others]))
    found = _in_portions(resolver, spec, portions, parts) if portions else None
    if type(found) is not Namespace:
        for stem, rest in roots.mounted(resolver, path, parts):
            mounted = _find_below(resolver, spec, [stem], rest)
            if type(mounted) is Namespace or (is_closed(resolver, stem) and is_package(file_at(resolver, stem))):
                return mounted
    return found or MissingModule(spec, candidates=(join(folder_of(path), *parts) + ".py",))


def _in_portions(resolver: Resolver, spec: str, portions: list[str], parts: list[str]) -> Value:
    """Look in a namespace package, which an installed package may share or take the place of."""
    for depth in range(2, len(parts) + 1):
        # The first regular package on the way, such as `acme.clock`, holds all that is below it.
        owner = next((root for root in portions if is_closed(resolver, join(root, *parts[:depth]))), None)
        if owner is not None:
            found = _find_below(resolver, spec, [owner], parts)
            if type(found) is MissingModule and roots.project_of_root(resolver, owner) is None:
                return MissingModule(spec, False, found.candidates)
            return found
    found = _find_below(resolver, spec, portions, parts)
    if type(found) is MissingModule:
        return MissingModule(spec, False, tuple([join(root, *parts) + ".py" for root in portions]))
    return found


def _installed_name(resolver: Resolver, folder: str) -> list[str]:
    """The parts of the name under which a project installs `folder`; none if no project does."""
    for root in folders_above(folder) if folder else ():
        if roots.project_of_root(resolver, root) is not None:
            return folder[len(root) :].strip("/").split("/")
    return []


def _module_at(resolver: Resolver, name: str, stem: str) -> Namespace | None:
    """The module or package whose path, without an ending, is `stem`."""
    file = file_at(resolver, stem or "__init__")
    if file:
        return Namespace(name, (table_key(FILE, file),), (file,), (stem or ".") if is_package(file) else "")
    return Namespace(name, (), (), stem or ".") if is_folder(resolver, stem) else None


def _find_below(resolver: Resolver, spec: str, folders: list[str], parts: list[str]) -> Value:
    """The module with the dotted name `parts` in the first of `folders` that has it."""
    for folder in folders:
        found = _module_at(resolver, spec, join(folder, *parts))
        if found is not None:
            return found
    # A plain module has no submodules, so one that seems to has put them in sys.modules, or is not what is meant.
    parents = [_module_at(resolver, spec, join(folders[0], *parts[:at])) for at in range(1, len(parts))]
    sure = all(parent is None or (parent.folder and not extends_path(resolver, parent)) for parent in parents)
    return MissingModule(spec, sure, (join(folders[0], *parts) + ".py",))


def extends_path(resolver: Resolver, package: Namespace) -> bool:
    """Whether a package's `__init__.py` lets other folders add to it, through `__path__`."""
    return any(resolver.view.get(table_key(FILE, file), roots.EXTENDS_PATH) for file in package.paths)


def is_standard_import(value: Attr | Module) -> bool:
    module = value.base if type(value) is Attr else value
    return type(module) is Module and module.spec.partition(".")[0] in sys.stdlib_module_names


def _own_submodule(resolver: Resolver, name: str, path: str) -> Found | None:
    """Importing from a submodule binds its name in the package's __init__.py too."""
    found = _module_at(resolver, f".{name}", join(folder_of(path), name)) if is_package(path) else None
    return Found(found) if found is not None else None


def is_package(path: str) -> bool:
    return path.rpartition("/")[2].startswith("__init__.")


def submodule(resolver: Resolver, package: Namespace, name: str, path: str) -> Found | None:
    """The submodule `name` of a package, as the file at `path` sees it."""
    if name in _MODULE_ATTRIBUTES:
        return Found(OPAQUE)
    if not package.folder:
        return None
    spec = package.name + name if package.name.endswith(".") else f"{package.name}.{name}"
    found: Value | None = _module_at(resolver, spec, join(package.folder, name))
    if found is None and not is_closed(resolver, package.folder):
        # Another project may have that part of a namespace package.
        parts = _installed_name(resolver, package.folder) if spec.startswith(".") else package.name.split(".")
        found = _find_cached(resolver, ".".join([*parts, name]), path) if parts else None
    return Found(found) if type(found) is Namespace else None
