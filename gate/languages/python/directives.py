"""The comments and docstrings that a program depends on, and that are therefore not cosmetic.

`docopt(__doc__)` reads the module's docstring, and `# coding: latin-1` decides what its strings hold.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.context import Context
from gate.languages.python.cosmetics import string_tokens
from gate.regex import lazy
from gate.syntax.nodes import nth, text

_ENCODING = lazy(rb"(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
_SHEBANG = lazy(rb"#!.*")
_CYTHON = lazy(rb"^# *(?:cython|distutils) *:.*", re.MULTILINE)
_SCRIPT_METADATA = lazy(rb"^# /// script\s*\n(?:#.*\n)*?# ///", re.MULTILINE)
_PARSER_GENERATOR = lazy(rb"^\s*(?:from|import) .*\b(?:ply|yacc|lex)\b", re.MULTILINE)


def note_directives(cx: Context) -> None:
    source = cx.source
    found = _SCRIPT_METADATA.findall(source) + _CYTHON.findall(source)
    if shebang := _SHEBANG.match(source):
        found.append(shebang[0])
    if (encoding := _ENCODING.match(source)) and not re.fullmatch(rb"(?i)utf[-_]?8", encoding[1]):
        found.append(encoding[1].lower())
    for directive in found:
        cx.outline.note(0, "".join(directive.decode().split()))


def note_docstrings(cx: Context) -> None:
    """Count the docstrings that the file reads through `__doc__`, and those that hold the rules of a PLY grammar."""
    read = set()
    for found in re.finditer(rb"\b__doc__\b", cx.source):
        node = cx.root.descendant_for_byte_range(*found.span())
        if node is not None and node.type == "identifier" and (parent := node.parent) is not None:
            is_member = parent.type == "attribute" and parent.end_byte == node.end_byte
            read.add(text(nth(parent, 0)).rpartition(".")[2] if is_member else "")
    rules = [at for at, symbol in enumerate(cx.symbols) if symbol.name.startswith(("p_", "t_"))]
    rules = rules if rules and _PARSER_GENERATOR.search(cx.source) else []
    of_classes = not read.isdisjoint(("self", "cls", "__class__", "type(self)"))
    for at, symbol in enumerate(cx.symbols) if read or rules else ():
        if symbol.name in read or at in rules or (of_classes and symbol.kind == "class"):
            for body in cx.outline.parts[at].bodies:
                cx.outline.note(at, _docstring(body))


def _docstring(body: Node) -> str:
    """Its lines without their indentation, which a formatter may change."""
    first = nth(body, 0)
    if first is None or first.type not in ("string", "concatenated_string"):
        return ""
    content = b"".join(token for token in string_tokens(first)[1:] if isinstance(token, bytes)).decode(errors="replace")
    return "\n".join(line.strip() for line in content.strip().splitlines())
