"""Reads the ways of loading a file that are no plain import: globs, workers, lazy components and mocks.

`import.meta.glob("./plugins/*.ts")` depends on each file that it matches, and on all that those export.
"""

from __future__ import annotations

import posixpath
import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.file import FILE, FOLDER, IMPORTS
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import AS_DATA, AS_GLOB, AS_MOCK, EVERY_EXPORT, GLOB_SEPARATOR
from gate.languages.typescript.references import refer_to_module
from gate.languages.typescript.syntax import key_of, last_word, literal
from gate.languages.typescript.written_paths import written_path
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_of

LOADING_WORDS = frozenset({"glob", "globEager", "context", "mock", "doMock", "fork", "URL", "Worker", "SharedWorker"})
"""The last names of the functions and classes that `read_load` knows."""
_SOURCE = lazy(r"\.[cm]?[jt]sx?$")
_LOADS_A_COMPONENT = lazy(r"lazy|dynamic|loadable|async\w*component", re.IGNORECASE)
_KEYS_OF_COMPONENTS = ("component", "loadComponent", "loadChildren", "loader")
_ENDINGS_IN_A_FILTER = lazy(r"(?:\^?\\?\.\\?/)?(?:\.[*+])?((?:\\\.[\w(|)?]+)+)\$")
"""The regular expression of a `require.context` that only asks for endings: `/\\.(js|vue)$/`."""


def read_load(cx: TypeScriptContext, function: Node, word: str, args: list[Node]) -> None:
    spelled, first = text(function), args[0]
    if spelled in ("import.meta.glob", "import.meta.globEager", "Astro.glob"):
        listed = children(first) if first.type == "array" else [first]
        _refer_to_files(cx, GLOB_SEPARATOR.join(filter(None, map(literal, listed))), AS_GLOB, first)
    elif spelled == "require.context" and (folder := literal(first)):
        _refer_to_files(cx, _context_glob(folder, args), AS_GLOB, first)
    elif spelled in ("jest.mock", "jest.doMock", "vi.mock", "vi.doMock") and len(args) == 1 and literal(first):
        # Without a factory, the runner takes the file in `__mocks__`, or else reads the module to imitate it.
        refer_to_module(cx, first, AS_DATA)
        _refer_to_files(cx, literal(first) or "", AS_MOCK, first)
    elif word == "URL" and len(args) == 2 and text(args[1]) == "import.meta.url":
        _refer_to_program(cx, f"{FOLDER}/{literal(first)}", first)
    elif word in ("Worker", "SharedWorker", "fork") and b"URL(" not in (first.text or b""):
        _refer_to_program(cx, written_path(cx.root, first) or "", first)


def _refer_to_files(cx: TypeScriptContext, spec: str, how: str, node: Node) -> None:
    if spec:
        cx.refer(x.Attr(cx.refer(x.Module(spec, how), node, IMPORTS), EVERY_EXPORT), node)


def _context_glob(folder: str, args: list[Node]) -> str:
    depth = "" if len(args) > 1 and args[1].type == "false" else "**/"
    endings = _ENDINGS_IN_A_FILTER.fullmatch(text(args[2].child_by_field_name("pattern"))) if len(args) > 2 else None
    ending = re.sub(r"(\w)\?", r"?(\1)", endings[1].replace("\\", "").replace("(", "@(")) if endings else ""
    return f"{folder.rstrip('/')}/{depth}*{ending}"


def _refer_to_program(cx: TypeScriptContext, path: str, node: Node) -> None:
    """A source file that is run or served, and whose exports nothing sees."""
    if path.startswith(f"{FOLDER}/") and _SOURCE.search(path) and ":" not in path:
        relative = posixpath.normpath(f".{path.removeprefix(FOLDER)}")
        cx.refer(x.Module(relative if relative.startswith("..") else f"./{relative}", AS_DATA), node, IMPORTS)


def read_computed_import(cx: TypeScriptContext, spec: Node) -> None:
    """A bundler takes ``import(`./locales/${name}.js`)`` for every file that may fit."""
    if spec.type == "template_string":
        glob = "".join(["*" if part.type == "template_substitution" else text(part) for part in spec.named_children])
        is_narrow = _SOURCE.search(glob) or glob.endswith((".vue", ".svelte")) or re.search(r"\w/", glob)
        if is_narrow and re.match(r"\.\.?/|[@~]/|\$lib/", glob):
            _refer_to_files(cx, glob if "." in glob.rpartition("/")[2] else f"{glob}.*", AS_GLOB, spec)


def read_lazy_component(cx: TypeScriptContext, call: Node, module: x.Expr, spec: Node) -> None:
    """`lazy(() => import("./Page"))` and a route's `component: () => import("./Page")` use the default export."""
    function = parent_of(call)
    place = parent_of(function) if function is not None and function.type == "arrow_function" else None
    if place is None:
        return
    taker = nth(parent_of(place), 0) if place.type == "arguments" else None
    is_option = place.type == "pair" and key_of(nth(place, 0)) in _KEYS_OF_COMPONENTS
    if is_option or _LOADS_A_COMPONENT.search(last_word(taker)):
        # A helper of the repository's own may take a module without one.
        with cx.guard(not _is_from_react(cx, taker)):
            cx.refer(x.Attr(module, "default", x.VALUE), spec)


def _is_from_react(cx: TypeScriptContext, function: Node | None) -> bool:
    imported = cx.declared_here.get((FILE, text(function).partition(".")[0]))
    return imported is not None and x.spelling(imported.value)[0] == "react"
