"""Reads the facts of tsconfig.json, of the presets that it extends, and of package.json.

`"main": "lib/a.js"` gives the setting `main`, and `"scripts": {"start": "node a.js"}` an entry point.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from enum import IntEnum

from gate.facts.exprs import Module
from gate.facts.file import FILE, EntryPoint, Facts, Scope
from gate.languages.language import unread
from gate.languages.typescript import FAMILY, managers, workspaces
from gate.languages.typescript.managers import items
from gate.languages.typescript.names import BY_REQUIRE, PROGRAM
from gate.packages.configs import config_facts, dig, strings
from gate.regex import lazy

DIALECTS = frozenset(FAMILY.configs.values())

_DEPENDENCIES = ("peerDependencies", "dependencies", "devDependencies", "optionalDependencies")
"""Of two that list a package, the later decides."""
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = lazy(rf"({_STRING})|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = lazy(rf"({_STRING})|,(?=\s*[\]}}])")
_RUNS_A_FILE = lazy(
    r"\b(?:node|nodemon|tsx|ts-node(?:-dev|-esm)?|bun|deno|vite-node|babel-node|esno|jiti)\s"
    r"(?:[^&|;]*?\s)??(?<!-r )(?<!--require )(?<!--import )([\w./@-]+\.[cm]?[jt]sx?)(?![\w.])"
)


class _Rank(IntEnum):
    """How likely a condition of `exports` is to lead to the source, the likeliest first."""

    SOURCE = 0
    MATCHED = 1
    OTHER_FORMAT = 2
    TYPES = 3
    OTHER = 4


def extract(source: str, dialect: str) -> Facts:
    if dialect == "workspace.yaml":
        return managers.yaml_facts(source)
    if dialect == "npmrc":
        return managers.npmrc_facts(source)
    plain = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), source)
    try:
        data = json.loads(_TRAILING_COMMA.sub(lambda found: found[1] or "", plain).strip("\ufeff \t\r") or "{}")
    except json.JSONDecodeError as error:
        return unread(f"syntax error at line {error.lineno}") if plain.strip() else config_facts(source, {})
    if dialect == "lerna.json":
        patterns = strings(dig(data, "packages"))
        return managers.workspace_facts(source, {"packages": patterns}, patterns)
    return _package(source, data) if dialect == "package.json" else _tsconfig(source, data)


def _mapping(pairs: list[tuple[str, list[str]]]) -> list[str]:
    """Patterns with their targets, a line each. Only among those with one prefix can order matter."""
    return ["\n".join([key, *targets]) for key, targets in sorted(pairs, key=lambda pair: pair[0].partition("*")[:2])]


def _paths(value: object) -> list[str]:
    return [path.replace("\\", "/") for path in strings(value)]


def _tsconfig(source: str, data: object) -> Facts:
    options, references = dict(items(dig(data, "compilerOptions"))), dig(data, "references")
    settings = {name: _paths(dig(data, name)) for name in ("extends", "include")}
    listed = references if isinstance(references, list) else []
    settings["references"] = [path for each in listed for path in _paths(dig(each, "path"))]
    settings = {name: values for name, values in settings.items() if values}
    # An option that is `null` stays as an empty setting, which clears what was inherited.
    settings |= {
        name: _paths(options[name]) for name in ("baseUrl", "rootDir", "rootDirs", "outDir") if name in options
    }
    settings |= {name: [str(options[name])] for name in ("strict", "strictNullChecks") if name in options}
    if "paths" in options:
        settings["paths"] = _mapping([(key, _paths(value)) for key, value in items(options["paths"])])
    return config_facts(source, settings)


def _rank(condition: str, how: str) -> _Rank:
    """Conditions that Node matches share a rank, because the first of them that is written wins."""
    if "source" in condition:
        return _Rank.SOURCE
    if condition in (how or "import", "node", "default"):
        return _Rank.MATCHED
    if condition in ("import", BY_REQUIRE):
        return _Rank.OTHER_FORMAT
    return _Rank.TYPES if condition == "types" else _Rank.OTHER


def _targets(value: object, how: str) -> Iterator[str]:
    """Every file that an entry of `exports` or `imports` leads to, under any condition. The likeliest come first."""
    if isinstance(value, str):
        yield value
    for each in value if isinstance(value, list) else ():
        yield from _targets(each, how)
    for _, each in sorted(items(value), key=lambda item: _rank(item[0], how)):
        yield from _targets(each, how)


def _package(source: str, data: object) -> Facts:
    exports = dig(data, "exports")
    subpaths = [item for item in items(exports) if item[0].startswith(".")] or ([(".", exports)] if exports else [])
    patterns = strings(dig(data, "workspaces")) or strings(dig(data, "workspaces", "packages"))
    settings = {name: strings(dig(data, name)) for name in ("name", "tsconfig")} | {"workspaces": patterns}
    for how, mains in (("", ("module", "main")), (BY_REQUIRE, ("main", "module"))):
        keys = ("source", *mains, "types", "typings")
        settings[f"main{how}"] = [path for key in keys for path in strings(dig(data, key))]
        for name, entries in (("exports", subpaths), ("imports", items(dig(data, "imports")))):
            settings[name + how] = _mapping([(key, list(_targets(value, how))) for key, value in entries])
    programs = [(name, path) for name, value in items(dig(data, "bin")) for path in strings(value)]
    programs += [("".join(settings["name"]), path) for path in strings(dig(data, "bin"))]
    for name, command in items(dig(data, "scripts")):
        programs += [(name, path) for line in strings(command) for path in _RUNS_A_FILE.findall(line)]
    scope = Scope(FILE)
    facts = managers.workspace_facts(source, settings, patterns)
    facts.entry_points = [
        EntryPoint("script", name, 0, scope, Module(path, PROGRAM)) for name, path in sorted(programs)
    ]
    wanted = {"version": dig(data, "version"), "manager": workspaces.package_manager(dig(data, "packageManager"))}
    for name, value in {name: value for group in _DEPENDENCIES for name, value in items(dig(data, group))}.items():
        wanted |= workspaces.needs(name, value)
    wanted |= managers.catalogs(data) | managers.catalogs(dig(data, "workspaces"))
    for listed in (dig(data, "overrides"), dig(data, "resolutions"), dig(data, "pnpm", "overrides")):
        wanted |= managers.overrides(listed)
    facts.decls += managers.versions(wanted)
    return facts
