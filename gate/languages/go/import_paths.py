"""Finds the folder that an import path means, by go.mod, go.work and `vendor`.

Under a go.mod that says `module x.org/shop`, "x.org/shop/cart" is the folder `cart` beside it.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from gate.facts.file import FOLDER, Decl, table_key
from gate.languages.go.manifests import EVERY_VERSION, MODULES, NEEDS, PINS
from gate.languages.go.names import PACKAGE
from gate.packages import provider
from gate.packages.configs import setting
from gate.packages.paths import closest, exists, folder_of, folders_above, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, MissingModule

_STANDARD = frozenset({
    "C", "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug", "embed",
    "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "io", "iter", "log", "maps",
    "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp", "runtime", "slices", "sort", "strconv",
    "strings", "structs", "sync", "syscall", "testing", "text", "time", "unicode", "unique", "unsafe", "weak",
})  # fmt: skip
"""The first parts of the standard library's import paths."""


_VERSION_DIGITS = 20
"""The numbers in `rc.9` and `rc.10` are padded to this width, so that they sort as text."""


def files_in(resolver: Resolver, folder: str) -> tuple[Decl, ...]:
    """The package clause of each file in `folder` that an import could bring in."""
    return resolver.view.get(table_key(FOLDER, join(folder, "_")), PACKAGE)


def _nearest(resolver: Resolver, path: str, name: str) -> str:
    return next((file for folder in folders_above(path) if exists(resolver, file := join(folder, name))), "")


def locate(resolver: Resolver, spec: str, path: str) -> str | External | MissingModule:
    """The folder that `spec` names in an import in the file at `path`."""
    if spec.startswith(("./", "../")) or spec in (".", ".."):
        return _package_folder(resolver, spec, join(folder_of(path), spec))
    own, work = _nearest(resolver, path, "go.mod"), _nearest(resolver, path, "go.work")
    parts = spec.split("/")
    for at in range(len(parts), 0, -1):
        root = _find_module(resolver, "/".join(parts[:at]), path, own, work)
        if root is None:
            continue
        if type(root) is External or type(root) is _Replacement:
            # A vendor folder has copies of replaced modules too, and a workspace has one for all its members.
            vendored = join(folder_of(work if _workspace_members(resolver, own, work) else own), "vendor", spec)
            if files_in(resolver, vendored):
                return vendored
        if type(root) is _Replacement:
            manifest = join(root.folder, "go.mod")
            if not exists(resolver, manifest):
                return MissingModule(spec, False, (manifest,))
            root = root.folder
        if not isinstance(root, str):
            return External(spec)
        folder = join(root, *parts[at:])
        if folder_of(_nearest(resolver, join(folder, "_"), "go.mod")) != root:
            return MissingModule(spec, False, (join(folder, "doc.go"),))  # The folder is another module's.
        return _package_folder(resolver, spec, folder)
    # The standard library is a module whose path is no part of its packages' paths.
    if own and setting(resolver, own, "module") == ("std",) and files_in(resolver, join(folder_of(own), spec)):
        return join(folder_of(own), spec)
    if parts[0] in _STANDARD:
        return External(spec)
    return (None if own else _in_gopath(resolver, parts, path)) or MissingModule(spec)


class _Replacement(NamedTuple):
    """The target of a `replace` directive that stays inside the repository."""

    folder: str


def _workspace_members(resolver: Resolver, own: str, work: str) -> list[str]:
    """The go.mod of each module of the workspace, if `own` is one of them."""
    used = setting(resolver, work, "use") or () if work else ()
    members = [join(folder_of(work), folder, "go.mod") for folder in used]
    return members if own in members else []


def _find_module(resolver: Resolver, name: str, path: str, own: str, work: str) -> str | _Replacement | External | None:
    """The folder of the module `name`; External if a published version of it is used; None if it is no module."""
    if own and setting(resolver, own, "module") == (name,):
        return folder_of(own)
    known, members = resolver.view.get(MODULES, name), _workspace_members(resolver, own, work)
    for decl in known:
        if decl.path in members or provider.takes(path, decl.path):
            return folder_of(decl.path)
    required = [file for file in members or [own] if setting(resolver, file, f"{NEEDS} {name}")]
    replacing = (work, *members) if members else (own,)
    selected = EVERY_VERSION
    if any(setting(resolver, file, f"{PINS} {name}") for file in replacing):
        versions = [each for file in required for each in setting(resolver, file, f"require {name}") or ()]
        selected = max(versions, key=_precedence, default=EVERY_VERSION)
    for file in replacing:
        for version in dict.fromkeys((selected, EVERY_VERSION)):
            for target in setting(resolver, file, f"replace {name} {version}") or ():
                folder = join(folder_of(file), target)
                return (
                    _Replacement(folder) if target.startswith(".") and not folder.startswith("..") else External(name)
                )
    if required:
        return External(name)
    # Without a go.work in the repository, one that git ignores may join the modules.
    return folder_of(closest(known, path)[0].path) if known and not members else None


def _precedence(version: str) -> tuple[list[int], bool, list[str]]:
    """Orders `v1.2.0-rc.1` before `v1.2.0` before `v1.10.0`."""
    release, _, stage = version.partition("+")[0].partition("-")
    parts = [part.zfill(_VERSION_DIGITS) if part.isdigit() else part for part in stage.split(".")]
    return [int(number) for number in re.findall(r"\d+", release)], not stage, parts


def _package_folder(resolver: Resolver, spec: str, folder: str) -> str | MissingModule:
    """`folder` if it has a package, else the files that might have supplied one."""
    if files_in(resolver, folder):
        return folder
    stem = join(folder, folder.rpartition("/")[2] or "doc")
    return MissingModule(spec, not folder.startswith(".."), (f"{stem}.go", f"{stem}.pb.go", f"{stem}_gen.go"))


def _in_gopath(resolver: Resolver, parts: list[str], path: str) -> str | None:
    """Without a go.mod: a folder above holds the whole path, or the repository is `host/owner/name` in it."""
    folders = [join(folder, inner, *parts) for folder in folders_above(path) for inner in ("vendor", "")]
    folders += [join("", *parts[at:]) for at in (3, 2, 1) if at < len(parts)]
    return next((folder for folder in folders if files_in(resolver, folder)), None)
