"""go.mod and go.work: which folder of the repository an import path means."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.facts.file import FILE, FOLDER, Decl, Facts, Scope, table_key
from gate.languages.go.names import PACKAGE
from gate.packages.configs import config_facts, setting
from gate.packages.paths import closest, exists, folder_of, folders_above, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, MissingModule

DIALECTS = ("go.mod", "go.work")
_MODULES = "go modules"
_VERBS = frozenset({
    "module", "go", "toolchain", "godebug", "require", "exclude", "replace", "retract", "tool", "ignore", "use",
})  # fmt: skip
_EVERY_VERSION = ""
_STANDARD = frozenset({
    "C", "archive", "bufio", "bytes", "cmp", "compress", "container", "context", "crypto", "database", "debug", "embed",
    "encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "io", "iter", "log", "maps",
    "math", "mime", "net", "os", "path", "plugin", "reflect", "regexp", "runtime", "slices", "sort", "strconv",
    "strings", "structs", "sync", "syscall", "testing", "text", "time", "unicode", "unique", "unsafe", "weak",
})  # fmt: skip


def extract(source: str) -> Facts:
    """Publishes what decides where an import leads. What could be read is kept beside a gap."""
    settings: dict[str, list[str]] = {}
    gap, unread = "", []
    for line, verb, words in _directives(source):
        if problem := _problem(verb, words):
            gap = gap or f"syntax error at line {line}: {problem}"
            unread.append((line, line))
        elif verb in ("module", "use"):
            settings.setdefault(verb, []).append(words[0].replace("\\", "/"))
        elif verb == "require":
            settings.setdefault(f"require {words[0]}", []).append(words[1])
        elif verb == "replace":
            arrow = words.index("=>")
            version = words[1] if arrow == 2 else _EVERY_VERSION
            settings[f"replace {words[0]} {version}"] = [words[arrow + 1].replace("\\", "/")]
    settings = {name: sorted(data) for name, data in settings.items()}
    facts = config_facts(source, settings)
    # An upgrade is no change to this repository's code, unless it turns a replacement on or off.
    replaced = {name.split()[1] for name in settings if name.startswith("replace ") and not name.endswith(" ")}
    steering = {n: data for n, data in settings.items() if not n.startswith("require ") or n.split()[1] in replaced}
    facts.fingerprints, facts.gap, facts.unread = config_facts(source, steering).fingerprints, gap, sorted(unread)
    return facts


def declared_module(source: str) -> str:
    return next((words[0] for _, verb, words in _directives(source) if verb == "module" and words), "")


def _problem(verb: str, words: list[str]) -> str:
    if verb not in _VERBS:
        return "a bracket is not closed" if verb == "(" else f"unknown directive '{verb}'"
    if verb == "replace":
        return "" if "=>" in words[1:3] and words[-1] != "=>" else "expected 'replace module => target'"
    wanted = {"module": 1, "use": 1, "require": 2}.get(verb, len(words))
    return "" if len(words) == wanted else f"wrong number of arguments to '{verb}'"


def _directives(source: str) -> Iterator[tuple[int, str, list[str]]]:
    """The line, verb and arguments of each directive. A group that is never closed gives the verb `(`."""
    group, opened = "", 0
    for number, line in enumerate(source.splitlines(), 1):
        words = [word.strip('"`') for word in re.findall(r'"[^"]*"|[()]|[^\s()]+', line.partition("//")[0])]
        if words[1:] == ["("]:
            if group:
                yield opened, "(", []
            group, opened = words[0], number
        elif group and words == [")"]:
            group = ""
        elif words and words[1:] != ["(", ")"]:
            yield (number, group, words) if group else (number, words[0], words[1:])
    if group:
        yield opened, "(", []


def entries(facts: Facts) -> list[Decl]:
    """List a go.mod under its module's path."""
    return [Decl(_MODULES, decl.data[0], "setting", Scope(FILE)) for decl in facts.decls if decl.name == "module"]


def files_in(resolver: Resolver, folder: str) -> tuple[Decl, ...]:
    """The package clause of each file in `folder` that an import could bring in."""
    return resolver.view.get(table_key(FOLDER, join(folder, "_")), PACKAGE)


def _nearest(resolver: Resolver, path: str, name: str) -> str:
    return next((file for folder in folders_above(path) if exists(resolver, file := join(folder, name))), "")


def locate(resolver: Resolver, spec: str, path: str) -> str | External | MissingModule:
    """The folder that `spec` names in an import in the file at `path`."""
    if spec.startswith(("./", "../")) or spec in (".", ".."):
        return _folder(resolver, spec, join(folder_of(path), spec))
    own, work = _nearest(resolver, path, "go.mod"), _nearest(resolver, path, "go.work")
    parts = spec.split("/")
    for at in range(len(parts), 0, -1):
        root = _module(resolver, "/".join(parts[:at]), path, own, work)
        if root is None:
            continue
        if type(root) is External or type(root) is _Replacement:
            # A vendor folder has copies of replaced modules too, and a workspace has one for all its members.
            vendored = join(folder_of(work if _members(resolver, own, work) else own), "vendor", spec)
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
        return _folder(resolver, spec, folder)
    # The standard library is a module whose path is no part of its packages' paths.
    if own and setting(resolver, own, "module") == ("std",) and files_in(resolver, join(folder_of(own), spec)):
        return join(folder_of(own), spec)
    if parts[0] in _STANDARD:
        return External(spec)
    return (None if own else _in_gopath(resolver, parts, path)) or MissingModule(spec)


class _Replacement(NamedTuple):
    folder: str


def _members(resolver: Resolver, own: str, work: str) -> list[str]:
    """The go.mod of each module of the workspace, if `own` is one of them."""
    used = setting(resolver, work, "use") or () if work else ()
    members = [join(folder_of(work), folder, "go.mod") for folder in used]
    return members if own in members else []


def _module(resolver: Resolver, name: str, path: str, own: str, work: str) -> str | _Replacement | External | None:
    """The folder of the module `name`; External if a published version of it is used; None if it is no module."""
    if own and setting(resolver, own, "module") == (name,):
        return folder_of(own)
    known, members = resolver.view.get(_MODULES, name), _members(resolver, own, work)
    for decl in known:
        if decl.path in members:
            return folder_of(decl.path)
    required = [each for file in members or [own] for each in setting(resolver, file, f"require {name}") or ()]
    selected = max(required, key=_precedence, default=_EVERY_VERSION)
    for file in (work, *members) if members else (own,):
        for version in dict.fromkeys((selected, _EVERY_VERSION)):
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
    parts = [part.zfill(20) if part.isdigit() else part for part in stage.split(".")]
    return [int(number) for number in re.findall(r"\d+", release)], not stage, parts


def _folder(resolver: Resolver, spec: str, folder: str) -> str | MissingModule:
    if files_in(resolver, folder):
        return folder
    stem = join(folder, folder.rpartition("/")[2] or "doc")
    return MissingModule(spec, not folder.startswith(".."), (f"{stem}.go", f"{stem}.pb.go", f"{stem}_gen.go"))


def _in_gopath(resolver: Resolver, parts: list[str], path: str) -> str | None:
    """Without a go.mod: a folder above holds the whole path, or the repository is `host/owner/name` in it."""
    folders = [join(folder, inner, *parts) for folder in folders_above(path) for inner in ("vendor", "")]
    folders += [join("", *parts[at:]) for at in (3, 2, 1) if at < len(parts)]
    return next((folder for folder in folders if files_in(resolver, folder)), None)
