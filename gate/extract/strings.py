"""Keeps the strings that a framework may read as names, where a value's expression drops them: in lists and tables.

`fields = ["title", "owner"]` is only a list of strings to the resolver. `Facts.strings` has both, with their lines.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts.exprs import Call
from gate.facts.file import Quoted
from gate.regex import lazy

_NAME = lazy(rb"""(["'])([-^=@$]?[A-Za-z_][\w.:]{0,119})\1""")
LISTS = ("list", "set")
_MAX_STRINGS = 400
"""Of one variable. A longer table is data."""


def note_variables(cx: Context, only: str = "") -> None:
    """Note those in the values of the file's variables and fields, or `only` in those of one type of node.

    Call it when the file has been read.
    """
    for at, symbol in enumerate(cx.symbols):
        if symbol.kind in ("variable", "constant", "field"):
            for body in cx.outline.parts[at].bodies:
                if not only or body.type == only:
                    _note(cx, body, at)


def note_arguments(cx: Context, call: Call, arguments: Sequence[Node]) -> None:
    """Note those in the lists that a call is given, as in `save(update_fields=["title"])`."""
    for at, node in enumerate(arguments):
        if node.type in LISTS:
            _note(cx, node, cx.owner, call, at)


def note_list(cx: Context, node: Node, call: Call, argument: int, key: str = "") -> None:
    """Note those of one list: an argument, or what its `key` holds, as in `find({ relations: ["owner"] })`."""
    _note(cx, node, cx.owner, call, argument, key)


def _note(cx: Context, node: Node, owner: int, call: Call | None = None, argument: int = 0, key: str = "") -> None:
    found = list(_NAME.finditer(cx.source, *node.byte_range))
    for each in found if len(found) <= _MAX_STRINGS else ():
        literal = node.descendant_for_byte_range(*each.span())
        # The pattern also finds what stands in a comment or inside a longer string.
        if literal is not None and literal.byte_range == each.span() and (call is None or literal.parent == node):
            cx.strings.append(Quoted(owner, each[2].decode(), literal.start_point[0] + 1, call, argument, key))
