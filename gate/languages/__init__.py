"""The table of languages. Looking a path up here imports no grammar and no extractor."""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from gate.languages import cpp, csharp, go, java, python, rust, typescript

if TYPE_CHECKING:
    from gate.languages.language import Language


FAMILIES = (python.FAMILY, typescript.FAMILY, go.FAMILY, java.FAMILY, csharp.FAMILY, rust.FAMILY, cpp.FAMILY)

UNSUPPORTED = {
    ".kt": "Kotlin", ".rb": "Ruby", ".php": "PHP", ".swift": "Swift", ".scala": "Scala", ".dart": "Dart",
    ".ex": "Elixir", ".exs": "Elixir", ".erl": "Erlang", ".hs": "Haskell", ".ml": "OCaml", ".fs": "F#",
    ".vb": "Visual Basic", ".clj": "Clojure", ".groovy": "Groovy", ".lua": "Lua", ".pl": "Perl", ".pm": "Perl",
    ".r": "R", ".jl": "Julia", ".zig": "Zig", ".nim": "Nim", ".m": "Objective-C", ".mm": "Objective-C++",
    ".vue": "Vue", ".svelte": "Svelte", ".astro": "Astro", ".pyx": "Cython", ".cu": "CUDA", ".sol": "Solidity",
    ".f90": "Fortran", ".elm": "Elm", ".coffee": "CoffeeScript", ".razor": "Razor", ".cshtml": "Razor",
}  # fmt: skip

_MODULE_SOURCES = frozenset({
    ".so", ".pyd", ".pyc", ".node", ".wasm", ".in", ".j2", ".jinja", ".tmpl", ".template", ".tp", ".proto", ".thrift",
    ".fbs", ".graphql", ".ui", ".qrc", ".y", ".l", ".i", ".pegjs", ".peggy", ".g4", ".lalrpop", ".mdx", ".res",
})  # fmt: skip
_TEST_FOLDERS = re.compile(r"(^|/)(tests?|__tests__|testdata)/")
_INTERPRETER = re.compile(rb"#![^\n]*?\b([a-z]+)[\d.]*[ \t\r]*(-\S*[ \t\r]*)*(\n|$)")
_BY_ENDING = {ending: (family, dialect) for family in FAMILIES for ending, dialect in family.sources.items()}
_CONFIGS = [(pattern, family, dialect) for family in FAMILIES for pattern, dialect in family.configs.items()]
_CONFIG_NAME = re.compile("|".join(f"({pattern})" for pattern, _, _ in _CONFIGS))


class Dialect(NamedTuple):
    """How a file is read."""

    family: str
    name: str
    config: bool = False


def _ending(path: str) -> str:
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return dot + ending if dot else ""


def dialect_of(path: str) -> Dialect | None:
    """How to read the file at `path`, if its name says. Installed packages are outside code, even when committed."""
    if "node_modules/" in path or "::" in path:
        return None
    known = _BY_ENDING.get(_ending(path))
    if known is not None:
        return Dialect(known[0].name, known[1])
    found = _CONFIG_NAME.fullmatch(path.rpartition("/")[2])
    if found is None:
        return None
    _, family, dialect = _CONFIGS[(found.lastindex or 1) - 1]
    return Dialect(family.name, dialect, config=True)


def may_be_script(path: str) -> bool:
    """Whether only a `#!` line can tell what the file is."""
    return not _ending(path) and "node_modules/" not in path and "::" not in path


def script_dialect(start: bytes) -> Dialect | None:
    found = _INTERPRETER.match(start[:200])
    program = found.group(1).decode() if found else ""
    return next((Dialect(f.name, f.interpreters[program]) for f in FAMILIES if program in f.interpreters), None)


def unsupported_language(path: str) -> str | None:
    """Why a file of program source cannot be read, if it is one that cannot."""
    if "::" in path and _ending(path) in _BY_ENDING:
        return "a path that contains '::' cannot be part of a symbol id"
    name = UNSUPPORTED.get(_ending(path).lower())
    return f"{name} is not supported" if name else None


def may_generate_source(path: str) -> bool:
    """Whether a file can be, or be turned into, a module of the same name that the index does not see."""
    return _ending(path) in UNSUPPORTED or _ending(path) in _MODULE_SOURCES


def is_test_path(path: str) -> bool:
    """Whether a file holds tests, by the conventions of its language."""
    if _TEST_FOLDERS.search(path):
        return True
    known = _BY_ENDING.get(_ending(path))
    return known is not None and re.search(known[0].tests, path) is not None


@cache
def language_of(family: str) -> Language:
    found: Language = import_module(f"gate.languages.{family}.language").LANGUAGE
    return found
