"""Cargo.toml: which files are the roots of crates, and which dependencies are in this repository.

With `fleet-core = { path = "../core" }`, the crate `fleet_core` is the file `../core/src/lib.rs`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gate.facts.file import Decl, Facts, Scope
from gate.languages.language import unread
from gate.languages.rust.versions import fits
from gate.packages import provider
from gate.packages.configs import config_facts, dig, setting, strings
from gate.packages.ecosystem import parse_toml
from gate.packages.paths import exists, folder_of, folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, MissingModule

DIALECT = "cargo"
_MANIFEST = "Cargo.toml"
_LIBRARY, _ROOTS, _EDITION, _WORKSPACE, _DEPENDENCY_NAMES = "library", "roots", "edition", "workspace", "dependencies"
_VERSION, _MEMBER_OF, _NOT_DISCOVERED = "version", "member of", "not discovered"
_REQUIREMENT, _WITH_A_PATH, _HAS_OVERRIDES = "requirement", "dependencies with a path", "has overrides"
_PACKAGE, _PROVIDED = "package", "provided crates"
"""A manifest's setting with its package's name, and the table of a provider's manifests by that name."""
_ANY_PACKAGE = "<any>"
_INHERITED = "<workspace>"
_DISCOVERED = {
    "build": "build.rs", "autobins": "src/bin/", "autotests": "tests/", "autoexamples": "examples/",
    "autobenches": "benches/",
}  # fmt: skip
"""Where Cargo finds targets by itself, by the key that turns that off: `autotests = false`."""
_DEFAULT_REGISTRY = "crates-io"
_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies")
_USUAL_ROOT = lazy(r"src/(lib|main)\.rs|build\.rs|(src/bin|tests|examples|benches)/[^/]+(/main)?\.rs")


class _Dependency(NamedTuple):
    package: str
    """The package's own name, if the manifest gives it another."""
    path: str
    source: str
    """The registry or git address, as `[patch]` names it."""


def extract(source: str) -> Facts:
    # Cargo reads TOML 1.1, which Python's own `tomllib` does only from 3.15 on.
    import tomli

    try:
        data = tomli.loads(source)
    except tomli.TOMLDecodeError as error:
        return unread(f"syntax error: {str(error).splitlines()[0]}")
    settings = dict(_settings(data))
    facts = config_facts(source, settings)
    facts.fingerprints = config_facts(source, _without_versions(settings)).fingerprints
    return facts


def _without_versions(settings: dict[str, list[str]]) -> dict[str, list[str]]:
    """A release or an upgrade is no change to this repository's code, unless it may turn a patch on or off."""
    patched = {name.split()[1] for name in settings if name.startswith(("patch ", "replace "))}
    kept = {name: data for name, data in settings.items() if name not in (_VERSION, f"workspace {_VERSION}")}
    for name, data in settings.items():
        if name.startswith(("dependency ", "shared ")):
            stated = _Dependency(*data)
            if _crate_name(stated.package or name.split()[1]) not in patched:
                kept[name] = [stated.package, stated.path]
                del kept[f"{_REQUIREMENT} {name}"]
    return kept


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _crate_name(name: str) -> str:
    return name.replace("-", "_")


def _text(data: object, *keys: str) -> str:
    """A string that may be written as `key.workspace = true`."""
    return _INHERITED if dig(data, *keys, "workspace") is True else "".join(strings(dig(data, *keys)))


def _source(name: str) -> str:
    return name.lower().rstrip("/").removesuffix(".git")


def _dependency(spec: object) -> _Dependency:
    path = _INHERITED if dig(spec, "workspace") is True else _text(spec, "path").replace("\\", "/")
    source = _source(_text(spec, "git") or _text(spec, "registry") or _DEFAULT_REGISTRY)
    return _Dependency(_text(spec, "package"), path, source)


def _stated(name: str, spec: object) -> Iterator[tuple[str, list[str]]]:
    """A dependency's requirement stands apart, so that an upgrade does not redo every file that uses the crate."""
    yield name, list(_dependency(spec))
    yield f"{_REQUIREMENT} {name}", [spec if isinstance(spec, str) else _text(spec, "version")]


def _settings(data: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """What the index keeps of a manifest, as lists of strings by name."""
    for package in strings(dig(data, "package", "name")):
        name = (strings(dig(data, "lib", "name")) or [package])[0]
        yield _LIBRARY, [_crate_name(name), join("", *strings(dig(data, "lib", "path"))) or "src/lib.rs"]
        yield _PACKAGE, [_crate_name(package)]
        yield _EDITION, [_text(data, "package", "edition") or "2015"]
        yield _VERSION, [_text(data, "package", "version") or "0.0.0"]
        yield _MEMBER_OF, strings(dig(data, "package", "workspace"))
        yield _NOT_DISCOVERED, [start for key, start in _DISCOVERED.items() if dig(data, "package", key) is False]
    yield _ROOTS, sorted(join("", path) for path in [*_stated_roots(data), *strings(dig(data, "package", "build"))])
    found: dict[str, object] = {}
    for holder in (data, *_table(data.get("target")).values()):
        for section in _SECTIONS:
            for name, spec in _table(dig(holder, section)).items():
                key = _crate_name(name)
                if key not in found or (_dependency(spec).path and not _dependency(found[key]).path):
                    found[key] = spec
    for key, spec in found.items():
        yield from _stated(f"dependency {key}", spec)
    yield _DEPENDENCY_NAMES, sorted(found)
    yield _WITH_A_PATH, sorted(key for key, spec in found.items() if _dependency(spec).path)
    if "workspace" in data:
        yield _WORKSPACE, sorted(join("", each) for each in strings(dig(data, "workspace", "exclude")))
        yield "members", sorted(join("", each) for each in strings(dig(data, "workspace", "members")))
        yield from ((f"workspace {key}", [_text(data, "workspace", "package", key)]) for key in (_EDITION, _VERSION))
    for name, spec in _table(dig(data, "workspace", "dependencies")).items():
        yield from _stated(f"shared {_crate_name(name)}", spec)
    if overrides := _overrides(data):
        yield from ((_HAS_OVERRIDES, ["yes"]), *overrides.items())


def _stated_roots(data: dict[str, Any]) -> Iterator[str]:
    for kind, folder in (("bin", "src/bin"), ("test", "tests"), ("example", "examples"), ("bench", "benches")):
        targets = data.get(kind)
        for target in targets if isinstance(targets, list) else ():
            stem = f"{folder}/{_text(target, 'name')}"
            yield from strings(dig(target, "path")) or (f"{stem}.rs", f"{stem}/main.rs")


def _overrides(data: dict[str, Any]) -> dict[str, list[str]]:
    """The folders that `[patch]` and `[replace]` offer for each package."""
    found: dict[str, list[str]] = {}
    for source, patches in _table(data.get("patch")).items():
        for key, spec in _table(patches).items():
            patch = _dependency(spec)
            found.setdefault(f"patch {_crate_name(patch.package or key)} {_source(source)}", []).append(patch.path)
    for key, spec in _table(data.get("replace")).items():
        name = re.split("[:@]", key.rpartition("#")[2])[0]
        found.setdefault(f"replace {_crate_name(name)}", []).append(_dependency(spec).path)
    return {name: sorted(filter(None, paths)) for name, paths in found.items()}


def entries(path: str, facts: Facts) -> list[Decl]:
    names = [decl.data[0] for decl in facts.decls if decl.name == _PACKAGE] if provider.is_provided(path) else []
    return [Decl(_PROVIDED, each, "marker", Scope("")) for name in names for each in (name, _ANY_PACKAGE)]


def packages_needed(manifests: Sequence[str]) -> list[str]:
    """The dependencies of the first manifest, by their own names. The others, above it, may rename what it inherits."""
    own, *above = [dict(_settings(parse_toml(text))) for text in manifests]
    names = []
    for key in own[_DEPENDENCY_NAMES]:
        shared = [each[f"shared {key}"] for each in (own, *above) if f"shared {key}" in each]
        names += [key, *[_Dependency(*stated).package for stated in (own[f"dependency {key}"], *shared)]]
    return list(filter(None, names))


def _manifest_setting(resolver: Resolver, folder: str, name: str) -> tuple[str, ...] | None:
    return setting(resolver, join(folder, _MANIFEST), name)


def package_of(resolver: Resolver, path: str) -> str | None:
    """The folder of the nearest package above a file."""
    return next((folder for folder in folders_above(path) if _manifest_setting(resolver, folder, _LIBRARY)), None)


def _library(resolver: Resolver, folder: str) -> tuple[str, str]:
    """The name and root file of a package's library; both empty if it has none here."""
    name, root = _manifest_setting(resolver, folder, _LIBRARY) or ("", "")
    return (name, join(folder, root)) if root and exists(resolver, join(folder, root)) else ("", "")


def is_root(resolver: Resolver, path: str) -> bool:
    """Whether Cargo compiles the file as a crate. Outside any package, only the name can say."""
    package = package_of(resolver, path)
    if package is None:
        return path.rpartition("/")[2] in ("lib.rs", "main.rs")
    inner = path[len(package) :].lstrip("/")
    named = inner in (_manifest_setting(resolver, package, _ROOTS) or ()) or _library(resolver, package)[1] == path
    is_usual = _USUAL_ROOT.fullmatch(inner) is not None
    return named or (is_usual and not inner.startswith(_manifest_setting(resolver, package, _NOT_DISCOVERED) or ()))


def imports_start_at_root(resolver: Resolver, path: str) -> bool:
    """In the 2015 edition, the path of a `use` starts at the crate root."""
    package = package_of(resolver, path)
    return package is not None and _inherited(resolver, package, _EDITION) == "2015"


def _workspace_of(resolver: Resolver, package: str) -> str:
    """The folder of the manifest whose `[workspace]` and `[patch]` apply to a package."""
    for stated in _manifest_setting(resolver, package, _MEMBER_OF) or ():
        return join(package, stated)
    for folder in folders_above(join(package, _MANIFEST)):
        excluded = _manifest_setting(resolver, folder, _WORKSPACE)
        if excluded is not None and (
            not _is_under(package, folder, excluded)
            or _is_under(package, folder, _manifest_setting(resolver, folder, "members"))
        ):
            return folder
    return package


def _is_under(package: str, workspace: str, folders: tuple[str, ...] | None) -> bool:
    return any(f"{package}/".startswith(f"{join(workspace, each)}/") for each in folders or ())


def _inherited(resolver: Resolver, package: str, key: str) -> str:
    """A key of `[package]`, which `edition.workspace = true` takes from the workspace."""
    own = "".join(_manifest_setting(resolver, package, key) or ())
    if own != _INHERITED:
        return own
    return "".join(_manifest_setting(resolver, _workspace_of(resolver, package), f"workspace {key}") or ())


def dependency(resolver: Resolver, root: str, name: str) -> str | External | MissingModule | None:
    """The root file of the crate that the crate at `root` calls `name`, or None if it has no such dependency."""
    package = package_of(resolver, root)
    if package is None:
        return None
    own, file = _library(resolver, package)
    if own == name and file != root:
        return file
    named = [name] if _manifest_setting(resolver, package, f"dependency {name}") else []
    # A library need not have the name of its package, so any dependency in this repository may be the one.
    for key in dict.fromkeys([*named, *_maybe_local(resolver, package)]):
        folder, renamed = _dependency_folder(resolver, package, key)
        called, file = _library(resolver, folder) if folder is not None else ("", "")
        if file and name == (key if renamed else called):
            return file
        if key == name and not file:
            if folder is None or folder.startswith(("..", "/")):
                return External(_crate_name(renamed) or name)
            return MissingModule(name, False, (join(folder, "src/lib.rs"),))
    return None


def _maybe_local(resolver: Resolver, package: str) -> Sequence[str]:
    """The dependencies that may be taken from a folder. The others are not read, so adding one redoes no file."""
    is_patched = _manifest_setting(resolver, _workspace_of(resolver, package), _HAS_OVERRIDES)
    may_be_any = is_patched or resolver.view.get(_PROVIDED, _ANY_PACKAGE)
    return _manifest_setting(resolver, package, _DEPENDENCY_NAMES if may_be_any else _WITH_A_PATH) or ()


def _dependency_folder(resolver: Resolver, package: str, key: str) -> tuple[str | None, str]:
    """The folder that a dependency is taken from, if any, and its own name if the manifest gives it another."""
    workspace, home, entry = _workspace_of(resolver, package), package, f"dependency {key}"
    stated = _manifest_setting(resolver, home, entry)
    if stated and _Dependency(*stated).path == _INHERITED:
        home, entry = workspace, f"shared {key}"
        stated = _manifest_setting(resolver, home, entry)
    if not stated:
        return None, ""
    wanted = _Dependency(*stated)
    name = _crate_name(wanted.package or key)
    is_own = wanted.path and exists(resolver, join(home, wanted.path, _MANIFEST))
    for decl in () if is_own else resolver.view.get(_PROVIDED, name):
        if provider.takes(package, decl.path):
            return folder_of(decl.path), wanted.package
    if wanted.path:
        return wanted.path if wanted.path.startswith("/") else join(home, wanted.path), wanted.package
    offers = _manifest_setting(resolver, workspace, f"patch {name} {wanted.source}") or _manifest_setting(
        resolver, workspace, f"replace {name}"
    )
    folders = [join(workspace, path) for path in offers or ()]
    requirement = "".join(_manifest_setting(resolver, home, f"{_REQUIREMENT} {entry}") or ()) if folders else ""
    fitting = [each for each in folders if fits(_inherited(resolver, each, _VERSION), requirement)]
    return next(iter(fitting), None), wanted.package
