"""The table of languages. Looking a path up here imports no grammar and no extractor.

dialect_of("web/app.tsx")  # Dialect("typescript", "tsx")
language_of("typescript")  # loads gate/languages/typescript/language.py
"""

from __future__ import annotations

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gate.regex import lazy

if TYPE_CHECKING:
    from gate.languages.family import Family, TemplateRule
    from gate.languages.language import Language


T = TypeVar("T")

_FOLDERS = (
    "python",
    "typescript",
    "go",
    "java",
    "kotlin",
    "csharp",
    "rust",
    "cpp",
    "schema",
)
"""A new language is one more line here, and a folder of that name whose `__init__.py` has its `FAMILY`."""
FAMILIES: tuple[Family, ...] = tuple(import_module(f"{__name__}.{folder}").FAMILY for folder in _FOLDERS)
_JOINED = {family.name: (family.folder,) for family in FAMILIES if family.folder}
"""By family, the folder of a language that joins it. What that folder has, such as `proofs.py`, speaks for both."""

UNSUPPORTED = {
    ".kts": "Kotlin script", ".rb": "Ruby", ".php": "PHP", ".swift": "Swift", ".scala": "Scala", ".dart": "Dart",
    ".ex": "Elixir", ".exs": "Elixir", ".erl": "Erlang", ".hs": "Haskell", ".ml": "OCaml", ".fs": "F#",
    ".vb": "Visual Basic", ".clj": "Clojure", ".groovy": "Groovy", ".lua": "Lua", ".pl": "Perl", ".pm": "Perl",
    ".r": "R", ".jl": "Julia", ".zig": "Zig", ".nim": "Nim", ".m": "Objective-C", ".mm": "Objective-C++",
    ".pyx": "Cython", ".cu": "CUDA", ".sol": "Solidity",
    ".f90": "Fortran", ".elm": "Elm", ".coffee": "CoffeeScript",
    ".fsi": "F#", ".cljs": "ClojureScript", ".cljc": "Clojure", ".gvy": "Groovy", ".pxd": "Cython",
    ".cuh": "CUDA", ".hip": "HIP", ".f": "Fortran", ".f77": "Fortran", ".f95": "Fortran", ".f03": "Fortran",
    ".f08": "Fortran", ".s": "Assembly", ".asm": "Assembly", ".purs": "PureScript", ".gleam": "Gleam", ".vala": "Vala",
    ".vbhtml": "Razor", ".gjs": "Glimmer", ".gts": "Glimmer", ".marko": "Marko",
}  # fmt: skip
"""Languages that are not read unless a family claims the ending. Their files can supply a module to one that is."""
_UNSUPPORTED_STANDALONE = {
    ".ipynb": "Jupyter Notebook", ".rake": "Ruby", ".phtml": "PHP", ".sc": "Scala", ".hrl": "Erlang", ".lhs": "Haskell",
    ".mli": "OCaml", ".fsx": "F#", ".csx": "C# script", ".vbs": "VBScript", ".luau": "Luau", ".rmd": "R Markdown",
    ".pxi": "Cython", ".for": "Fortran", ".adb": "Ada", ".ads": "Ada", ".pas": "Pascal", ".cob": "COBOL",
    ".cbl": "COBOL", ".cr": "Crystal", ".hx": "Haxe", ".lisp": "Lisp", ".el": "Emacs Lisp", ".scm": "Scheme",
    ".rkt": "Racket", ".tcl": "Tcl", ".raku": "Raku", ".mojo": "Mojo", ".odin": "Odin", ".gd": "GDScript",
    ".v": "Verilog or V", ".sv": "SystemVerilog", ".vhd": "VHDL", ".vhdl": "VHDL", ".qml": "QML", ".jsp": "JSP",
    ".aspx": "ASP.NET Web Forms", ".cairo": "Cairo", ".vy": "Vyper", ".move": "Move", ".lean": "Lean", ".apex": "Apex",
    ".abap": "ABAP",
}  # fmt: skip
"""Unsupported too, and no source of modules: `report.ipynb` does not excuse an import of the deleted `report.py`."""
_UNSUPPORTED_INTERPRETERS = {
    "ruby": "Ruby", "perl": "Perl", "php": "PHP", "lua": "Lua", "luajit": "Lua", "Rscript": "R", "julia": "Julia",
    "groovy": "Groovy", "scala": "Scala", "swift": "Swift", "elixir": "Elixir", "escript": "Erlang",
    "runghc": "Haskell", "tclsh": "Tcl", "kotlin": "Kotlin script",
}  # fmt: skip

_MODULE_SOURCES = frozenset({
    ".so", ".pyd", ".pyc", ".node", ".wasm", ".in", ".j2", ".jinja", ".tmpl", ".template", ".tp", ".proto", ".thrift",
    ".fbs", ".graphql", ".ui", ".qrc", ".y", ".l", ".i", ".pegjs", ".peggy", ".g4", ".lalrpop", ".mdx", ".res",
})  # fmt: skip
"""Endings of files that are a module, or that a build turns into one: `fast.so`, `parser.y`."""
_INSTALLED = lazy("|".join(re.escape(f"/{name}/") for family in FAMILIES for name in family.installed_folders))
_TEST_LEVEL = "(e2e|unit|integration|functional|acceptance)"
_TEST_FOLDERS = lazy(rf"(^|/)(tests?|__tests__|testdata|tests?[_-]{_TEST_LEVEL}|{_TEST_LEVEL}[_-]tests?)/")
_SCRIPT_ENDINGS = ("", ".cgi", ".fcgi", ".wsgi")
_PROGRAM = lazy(r"(?:-S|--split-string=)?(?:[^=]*/)?([A-Za-z][A-Za-z-]*?)(?:-?\d[\d.]*[a-z]?)?(?:\.exe|@.*)?")
"""A word of a `#!` line that may name a program: `/usr/bin/python3.13t`, `-Snode`, `tsx@4`."""
_SHELLS = ("sh", "bash", "dash", "zsh", "ksh", "fish")
_BY_INTERPRETER = {name: (family, dialect) for family in FAMILIES for name, dialect in family.interpreters.items()}
_BY_ENDING = {ending: (family, dialect) for family in FAMILIES for ending, dialect in family.sources.items()}
_CONFIGS = [(pattern, family, dialect) for family in FAMILIES for pattern, dialect in family.configs.items()]
_CONFIG_NAME = lazy("|".join(f"({pattern})" for pattern, _, _ in _CONFIGS))
_CONTENT_RULES = [(family, rule) for family in FAMILIES for rule in family.configs_by_content]
_CONTENT_ENDINGS = tuple([ending for _, rule in _CONTENT_RULES for ending in rule.endings])
_TEMPLATE_RULES = sorted(
    [(family, rule) for family in FAMILIES for rule in family.templates], key=lambda each: not each[1].content
)
_TEMPLATE_ENDINGS = tuple({ending for _, rule in _TEMPLATE_RULES for ending in rule.endings})


class Dialect(NamedTuple):
    """How a file is read."""

    family: str
    name: str
    config: bool = False

    @property
    def folder(self) -> str:
        """The folder that knows its syntax: its family's, unless the dialect has one of its own."""
        return self.name if self.name in _JOINED.get(self.family, ()) else self.family


def _ending(path: str) -> str:
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return dot + ending if dot else ""


def _by_ending(path: str) -> tuple[Family, str] | None:
    """`.CPP` is `.cpp`, but a family that lists `.C` means another language by it than by `.c`."""
    ending = _ending(path)
    return _BY_ENDING.get(ending) or _BY_ENDING.get(ending.lower())


def _is_installed(path: str) -> bool:
    return _INSTALLED.search(f"/{path}") is not None


def dialect_of(path: str) -> Dialect | None:
    """How to read the file at `path`, if its name says. Installed packages are outside code, even when committed."""
    if _is_installed(path) or "::" in path:
        return None
    known = _by_ending(path)
    if known is not None:
        return Dialect(known[0].name, known[1])
    found = _CONFIG_NAME.fullmatch(path.rpartition("/")[2])
    if found is None:
        return None
    # `_CONFIG_NAME` has one group for each of `_CONFIGS`.
    _, family, dialect = _CONFIGS[(found.lastindex or 1) - 1]
    return Dialect(family.name, dialect, config=True)


def may_be_config(path: str) -> bool:
    """Whether only its content can tell if the file is configuration or data."""
    return path.endswith(_CONTENT_ENDINGS) and not _is_installed(path) and "::" not in path


def config_dialect(path: str, content: bytes) -> Dialect | None:
    rules = ((family, rule) for family, rule in _CONTENT_RULES if path.endswith(rule.endings))
    return next((Dialect(f.name, rule.dialect, True) for f, rule in rules if re.search(rule.pattern, content)), None)


def _template_rules(path: str) -> list[tuple[Family, TemplateRule]]:
    return [each for each in _TEMPLATE_RULES if path.endswith(each[1].endings) and re.search(each[1].path, path)]


def may_be_template(path: str, is_large: bool = False) -> bool:
    """Whether only its content can tell if the file is a template or a schema, and whose."""
    rules = _template_rules(path) if path.endswith(_TEMPLATE_ENDINGS) else ()
    is_likely = any(not is_large or re.search(rule.large, path) for _, rule in rules)
    return is_likely and not _is_installed(path) and "::" not in path


def template_dialect(path: str, content: bytes) -> Dialect | None:
    rules = _template_rules(path)
    return next(
        (Dialect(family.name, rule.dialect) for family, rule in rules if re.search(rule.content, content)), None
    )


def may_be_script(path: str) -> bool:
    """Whether only a `#!` line can tell what the file is."""
    return _ending(path) in _SCRIPT_ENDINGS and not _is_installed(path) and "::" not in path


def _programs(start: bytes) -> list[str]:
    """The words of a `#!` line that may be programs, without folders and versions. None count in a shell's line."""
    line = start.partition(b"\n")[0].decode(errors="replace")
    words = [re.sub("[\"']", "", word) for word in line[2:].split()] if line.startswith("#!") else []
    names = [found[1] for word in words if (found := _PROGRAM.fullmatch(word))]
    return [name.removeprefix("platform-") for name in names] if set(names).isdisjoint(_SHELLS) else []


def script_dialect(start: bytes) -> Dialect | None:
    """How to read a file by its `#!` line. The first interpreter gives the family, and its last the dialect.

    So `node --import tsx` runs TypeScript.
    """
    known = [_BY_INTERPRETER[name] for name in _programs(start) if name in _BY_INTERPRETER]
    return next((Dialect(family.name, dialect) for family, dialect in reversed(known) if family is known[0][0]), None)


def unsupported_script(start: bytes) -> str | None:
    """Why a script cannot be read, if its `#!` line names a programming language that is not supported."""
    unknown = (name for name in _programs(start) if name not in _BY_INTERPRETER)
    names = (_UNSUPPORTED_INTERPRETERS[name] for name in unknown if name in _UNSUPPORTED_INTERPRETERS)
    return next((f"{name} is not supported" for name in names), None)


def unsupported_language(path: str) -> str | None:
    """Why a file of program source cannot be read, if it is one that cannot."""
    if _by_ending(path):
        return "a path that contains '::' cannot be part of a symbol id" if "::" in path else None
    ending = _ending(path).lower()
    name = UNSUPPORTED.get(ending) or _UNSUPPORTED_STANDALONE.get(ending)
    return f"{name} is not supported" if name else None


def may_generate_source(path: str) -> bool:
    """Whether a file can be, or be turned into, a module of the same name that the index does not see."""
    ending = _ending(path)
    return ending in _MODULE_SOURCES or (ending in UNSUPPORTED and ending not in _BY_ENDING)


def is_test_path(path: str) -> bool:
    """Whether a file holds tests, by the conventions of its language."""
    if _TEST_FOLDERS.search(path):
        return True
    known, ending = _by_ending(path), _ending(path)
    return known is not None and re.search(known[0].tests, path.removesuffix(ending) + ending.lower()) is not None


@cache
def language_of(family: str) -> Language:
    found: Language = import_module(f"{__name__}.{_JOINED.get(family, (family,))[0]}.language").LANGUAGE
    return found


def optional_part(family: str, module: str, default: T) -> T:
    """`RUNNER` of the family's `runner.py`, and so on for other modules. `default` if its folder has no such file."""
    joined = [folder for folder in _JOINED.get(family, ()) if find_spec(f"{__name__}.{folder}.{module}")]
    return part_in(next(iter(joined), family), module, default)


def part_in(folder: str, module: str, default: T) -> T:
    """The same for a part that each language of a family has for itself, since it is about syntax."""
    name = f"{__name__}.{folder}.{module}"
    found: T = getattr(import_module(name), module.upper()) if find_spec(name) else default
    return found
