"""Decides whether a package's name means a folder of this repository, by the rules of npm, Yarn, pnpm and Bun.

With `"tides": "^0.2.0"` and a workspace member `tides` at 0.2.4, `linked_package(resolver, "tides", "apps/web")` is
that member's folder. At 0.5.0 it is None: npm installs a published release instead.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from gate.facts.file import SHARED, Decl, Scope
from gate.packages import provider
from gate.packages.configs import setting
from gate.packages.paths import closeness, exists, folder_of, folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver

MANIFEST = "package.json"
_PNPM, _YARN, _NPMRC, _LERNA = "pnpm-workspace.yaml", ".yarnrc.yml", ".npmrc", "lerna.json"
_BY_PATH = lazy(r"(?:file|link|portal):(.*)|(\.\.?(?:/.*)?)")
_ARCHIVES = (".tgz", ".tar.gz", ".tar")
_ALIAS = lazy(r"(@?[^@]+)@(.*)")
_PLAIN_RANGE = lazy(r"[\^~<>=]*\d[\w.+ <>=|^~*-]*")
_SOME_RANGE = "<range>"
_PNPM_THAT_LINKS = lazy(r"pnpm@[1-8]\.")
"""Before version 9, `linkWorkspacePackages` was on by default."""


class Workspace(Struct, frozen=True):
    root: str
    patterns: tuple[str, ...]
    manager: str
    """`npm`, `pnpm`, or `yarn` for Yarn 2 and later. Yarn 1, Bun and Lerna link as npm does."""
    links_ranges: bool
    """Whether `"a": "^1.0.0"` means a member whose version fits."""
    hoists: bool
    """Whether a member can be imported without being listed as a dependency."""

    def has(self, folder: str) -> bool:
        """Whether the package in `folder` is the root or a member."""
        if folder == self.root or (self.root and not folder.startswith(f"{self.root}/")):
            return folder == self.root
        return _is_listed(folder.removeprefix(self.root).lstrip("/"), self.patterns, self.manager == "npm")


class Dependency(Struct, frozen=True):
    listed_in: str
    """The folder of the manifest that lists it."""
    wanted: str
    """What it asks for, after overrides and catalogs: `^1.2.0`, `workspace:*`, `file:../lib`.

    A range is left as `_SOME_RANGE` unless the repository has a package of that name, which it could admit."""


def package_entry(name: str, path: str) -> Decl:
    """Lets the package whose manifest is at `path` be found by its name."""
    return Decl(_package_table(name), "", "folder", Scope(""), flags=SHARED, data=(folder_of(path),))


def needs(name: str, wanted: object) -> dict[str, object]:
    """The settings for a dependency. Its range stands apart, so that an upgrade does not redo all its importers."""
    if isinstance(wanted, str) and _PLAIN_RANGE.fullmatch(wanted) and not wanted.endswith(_ARCHIVES):
        return {f"needs {name}": _SOME_RANGE, f"range {name}": wanted}
    return {f"needs {name}": wanted}


def package_manager(stated: object) -> object:
    """`packageManager` without the part of its version that decides nothing, so that an upgrade redoes no file."""
    if not isinstance(stated, str):
        return stated
    return "pnpm@8." if _PNPM_THAT_LINKS.match(stated) else stated.partition("@")[0]


def _package_table(name: str) -> str:
    return f"typescript packages|{name}"


def split_package(spec: str) -> tuple[str, str]:
    """The name of the package that a bare specifier starts with, and the path inside it."""
    parts = spec.split("/")
    count = 2 if spec.startswith("@") else 1
    return "/".join(parts[:count]), "/".join(parts[count:])


def packages_named(resolver: Resolver, name: str, folder: str) -> list[str]:
    """The folders of the repository's packages of that name, the nearest to `folder` first."""
    found = [decl.data[0] for decl in resolver.view.get(_package_table(name), "")]
    return sorted(found, key=lambda each: (-closeness(f"{each}/", f"{folder}/"), each))


def packages_above(resolver: Resolver, folder: str) -> Iterator[str]:
    """`folder` and those around it, where they have a manifest, nearest first."""
    return (above for above in folders_above(join(folder, "_")) if exists(resolver, join(above, MANIFEST)))


def _value(resolver: Resolver, folder: str, file: str, name: str) -> str | None:
    found = setting(resolver, join(folder, file), name)
    return found[0] if found else None


def dependency(resolver: Resolver, name: str, folder: str) -> Dependency | None:
    """What the nearest manifest that lists the package `name` asks for."""
    for package in packages_above(resolver, folder):
        wanted = _value(resolver, package, MANIFEST, f"needs {name}")
        if wanted is None:
            continue
        if wanted == _SOME_RANGE and packages_named(resolver, name, folder):
            wanted = _value(resolver, package, MANIFEST, f"range {name}") or wanted
        root = next((each.root for each in _workspaces(resolver, package) if each.has(package)), package)
        overrides = (_value(resolver, root, file, f"override {name}") for file in (_PNPM, MANIFEST))
        if override := next(filter(None, overrides), None):
            # A path in an override starts at the root.
            package, wanted = root if _BY_PATH.fullmatch(override) else package, override
        if wanted.startswith("catalog:"):
            key = f"catalog {wanted.removeprefix('catalog:').strip() or 'default'} {name}"
            wanted = next(
                filter(None, (_value(resolver, root, file, key) for file in (_PNPM, _YARN, MANIFEST))), wanted
            )
        return Dependency(package, wanted.strip())
    return None


def is_installed(resolver: Resolver, name: str, folder: str) -> bool:
    """Whether a manifest asks for a release of `name` from outside the repository."""
    needed = dependency(resolver, name, folder)
    if needed is None or linked_package(resolver, name, folder) is not None:
        return False
    if needed.wanted == "*":
        # This is how the members of an npm workspace list each other, so the package may be one that was deleted.
        in_workspace = any(each.links_ranges for each in _workspaces(resolver, needed.listed_in))
        return not in_workspace or bool(packages_named(resolver, name, folder))
    is_local = needed.wanted.startswith("workspace:") or _BY_PATH.fullmatch(needed.wanted)
    return not is_local or needed.wanted.endswith(_ARCHIVES)


def linked_package(resolver: Resolver, name: str, folder: str) -> str | None:
    """The folder of the repository's own package that `name` means in `folder`."""
    return resolver.view.memo(("package", name, folder), None, _linked_package, resolver, name, folder)


def _linked_package(resolver: Resolver, name: str, folder: str) -> str | None:
    named = packages_named(resolver, name, folder)
    own = next(packages_above(resolver, folder), None) if named else None
    if own is not None and own in named and setting(resolver, join(own, MANIFEST), "exports"):
        return own  # A package with `exports` can import itself, and that comes before its dependencies.
    needed = dependency(resolver, name, folder)
    alias = _ALIAS.fullmatch(needed.wanted[4:]) if needed and needed.wanted.startswith("npm:") else None
    meant = packages_named(resolver, alias[1], folder) if alias else named
    if meant and all(provider.takes(folder, each) for each in meant):
        return meant[0]
    if needed is None:
        return _unlisted(resolver, named, folder)
    if by_path := _BY_PATH.fullmatch(needed.wanted):
        return None if needed.wanted.endswith(_ARCHIVES) else join(needed.listed_in, by_path[1] or by_path[2] or "")
    if needed.wanted.startswith("workspace:"):
        return _by_protocol(resolver, name, needed)
    return _by_range(resolver, name, needed)


def _unlisted(resolver: Resolver, named: Sequence[str], folder: str) -> str | None:
    """No manifest asks for the package. It is a hoisted member, or the importer's own under a test runner's alias."""
    for package in named:
        is_own = not package or f"{folder}/".startswith(f"{package}/")
        if is_own or any(each.hoists and each.has(package) for each in _workspaces(resolver, folder)):
            return package
    return None


def _by_protocol(resolver: Resolver, name: str, needed: Dependency) -> str | None:
    """`workspace:*`, `workspace:other-name@^1`, `workspace:../lib`, or Yarn's `workspace:packages/lib`."""
    wanted = needed.wanted.removeprefix("workspace:")
    if wanted.startswith("."):
        return join(needed.listed_in, wanted)
    if alias := _ALIAS.fullmatch(wanted):
        name, wanted = alias[1], alias[2]
    elif "/" in wanted:
        return next((join(each.root, wanted) for each in _workspaces(resolver, needed.listed_in)), None)
    named = packages_named(resolver, name, needed.listed_in)
    if len(named) > 1:
        members = [each for each in named if any(w.has(each) for w in _workspaces(resolver, needed.listed_in))]
        named = [each for each in members if _fits(resolver, each, wanted)] or members or named
    return next(iter(named), None)


def _by_range(resolver: Resolver, name: str, needed: Dependency) -> str | None:
    for workspace in _workspaces(resolver, needed.listed_in):
        # Only pnpm looks among the members for the `b` of `"a": "npm:b@^1"`.
        alias = _ALIAS.fullmatch(needed.wanted.removeprefix("npm:")) if needed.wanted.startswith("npm:") else None
        real, wanted = (alias[1], alias[2]) if alias and workspace.manager == "pnpm" else (name, needed.wanted)
        for package in packages_named(resolver, real, needed.listed_in) if workspace.links_ranges else ():
            if not workspace.has(package) or not workspace.has(needed.listed_in):
                continue
            if workspace.manager == "npm" and package == workspace.root:
                continue  # npm links the members into the root, and the root nowhere.
            is_npm_root = workspace.manager == "npm" and needed.listed_in == workspace.root
            if (is_npm_root and ":" not in wanted) or _fits(resolver, package, wanted):
                return package
    return None


def _fits(resolver: Resolver, package: str, wanted: str) -> bool:
    """Whether a range admits a package's version. A tag such as `latest`, or an address, admits none."""
    version = _value(resolver, package, MANIFEST, "version")
    if version is None:
        return ":" not in wanted and "/" not in wanted  # A member without a version has no releases to prefer.
    # The usual forms spare the 25 ms that it takes to load the library.
    if wanted in ("", "*", "^", "~", version, f"^{version}", f"~{version}"):
        return True
    from nodesemver import satisfies

    try:
        return bool(satisfies(version, wanted, loose=False))
    except ValueError:
        return False  # No range admits what is not a version.


def _workspaces(resolver: Resolver, folder: str) -> Iterator[Workspace]:
    """The workspaces whose root is `folder` or above it, nearest first."""
    for root in folders_above(join(folder, "_")):
        found = resolver.view.memo(("workspace", root), None, _workspace_at, resolver, root)
        if found is not None:
            yield found


def _workspace_at(resolver: Resolver, root: str) -> Workspace | None:
    manager = _value(resolver, root, MANIFEST, "manager") or ""
    patterns = setting(resolver, join(root, MANIFEST), "workspaces") or setting(
        resolver, join(root, _LERNA), "packages"
    )
    has_pnpm_file = exists(resolver, join(root, _PNPM))
    if (manager.startswith("pnpm") and (has_pnpm_file or patterns)) or (has_pnpm_file and not (manager and patterns)):
        links, hoists = (
            _value(resolver, root, _PNPM, name) or _value(resolver, root, _NPMRC, name) for name in ("links", "hoists")
        )
        listed = setting(resolver, join(root, _PNPM), "packages") or patterns or ()
        links_ranges = links != "false" if links else _PNPM_THAT_LINKS.match(manager) is not None
        return Workspace(root, listed, "pnpm", links_ranges, hoists == "true")
    if not patterns:
        return None
    if exists(resolver, join(root, _YARN)):
        return Workspace(root, patterns, "yarn", _value(resolver, root, _YARN, "links") != "false", hoists=True)
    return Workspace(root, patterns, "npm", links_ranges=True, hoists=True)


@lru_cache(maxsize=4096)
def _is_listed(folder: str, patterns: tuple[str, ...], last_wins: bool) -> bool:
    """For npm a later pattern takes back an earlier `!pattern`. For the others an exclusion always holds."""
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.FORCEUNIX
    matching = [
        not pattern.startswith("!")
        for pattern in patterns
        if glob.globmatch(f"{folder}/{MANIFEST}", join("", pattern.lstrip("!").lstrip("/"), MANIFEST), flags=flags)
    ]
    return bool(matching) and (matching[-1] if last_wins else all(matching))
