"""String literals, and the macros and other literals that are joined to them.

`"/api" "/boats"` is the string "/api/boats". So is `BASE "/boats"`, once `#define BASE "/api"` has been resolved.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.tables import EXPANDED
from gate.languages.cpp.tokens import Token, decoded, is_string, is_word
from gate.languages.cpp.types import pointer, without_const
from gate.syntax.nodes import children, text

STRING = pointer(builtin("char"))
_START = attrgetter("start")
_SPACE = ord(" ")


@handles("string_literal", "raw_string_literal")
def read_string_literal(cx: CppContext, node: Node) -> Expr:
    """One with a prefix, such as `L"wide"`, has another type."""
    if not cx.in_snippet:
        return _string_in_file(cx, node) if cx.source[node.start_byte] in b'"R' else UNKNOWN
    spelled = text(node)
    return _piece(cx, spelled) if spelled.startswith(('"', "R")) else UNKNOWN


@handles("concatenated_string")
def read_concatenated_string(cx: CppContext, node: Node) -> Expr:
    cx.descend(node)
    return _joined(cx, [text(each) for each in children(node)]) if cx.in_snippet else _string_in_file(cx, node)


def _string_in_file(cx: CppContext, node: Node) -> Expr:
    """The tree lacks the macros beside a string, which were masked, so the pieces are read from the tokens."""
    file = cx.parsed.file
    tokens = file.tokens

    def is_piece(token: Token) -> bool:
        return file.code[token.start] == _SPACE or is_string(token.text)

    first, end = bisect_left(tokens, node.start_byte, key=_START), bisect_left(tokens, node.end_byte, key=_START)
    while first > 0 and is_piece(tokens[first - 1]):
        first -= 1
    while end < len(tokens) and is_piece(tokens[end]):
        end += 1
    # With an `#if` among or around the pieces, the build decides what they say.
    if len({token.start in file.conditional for token in tokens[max(first - 1, 0) : end + 1]}) > 1:
        return STRING
    return _joined(cx, [decoded(token.text) for token in tokens[first:end]])


def _joined(cx: CppContext, pieces: Sequence[str]) -> Expr:
    parts = [_piece(cx, each) for each in pieces]
    return parts[0] if len(parts) == 1 else literals.joined(STRING, parts)


def _piece(cx: CppContext, spelled: str) -> Expr:
    """A literal, or the name of a macro that stands for one."""
    if is_word(spelled):
        return x.Intrinsic(EXPANDED, (x.Name(spelled),)) if cx.locals.get(spelled) is None else STRING
    if spelled.startswith('R"'):
        return literals.string(cx, STRING, spelled[spelled.find("(") + 1 : spelled.rfind(")")])
    # In a macro's body, `""` may stand in for `#name`.
    is_plain = spelled.startswith('"') and "\\" not in spelled and not (cx.in_snippet and spelled == '""')
    return literals.string(cx, STRING, spelled[1:-1] if is_plain else None)


def with_content(stated: Expr, initial: Expr) -> Expr:
    """The value of a constant such as `const std::string kPath = "/api"`: its stated type, with its literal's text."""
    plain = without_const(stated)
    if plain != STRING and x.last_name(plain) not in ("string", "string_view"):
        return stated
    if type(initial) is x.Text:
        return x.Text(stated, initial.texts)
    return x.Concat(stated, initial.parts) if type(initial) is x.Concat else stated
