"""Recognises the log statements of C and C++, and the expressions that only read.

`LOG(INFO) << cart.size();` logs. `LOG(FATAL) << "full";` also aborts, and `printf("full");` is the program's output.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.cpp.tokens import is_string, tokenize, words
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, operator_chain, squeezed, text
from gate.syntax.relatives import enclosing

_LEVEL = r"(trace|debug|dbg|verbose|info|notice|warn|warning|err|error)"
_FUNCTION = lazy(
    rf"(\w+_)?log_?{_LEVEL}f?|(spdlog::|spdlog_(logger_)?|(this->)?(m_|_)?log(ger)?_?(\.|->|::)){_LEVEL}"
    r"|syslog|perror|printk|(pr|dev)_(debug|dbg|info|notice|warn|err)|g_(debug|info|message|warning)"
    r"|(esp_|a)?log[vdiwe]|sdl_log|qc?(debug|info|warning)",
    re.IGNORECASE,
)
_STREAM = lazy(
    rf"(std::)?(cerr|clog)|(d|p|abs?l_)?log\({_LEVEL}\)|d?vlog\(\d\)|boost_log_trivial\({_LEVEL}\)"
    r"|qc?(debug|info|warning)\(\w*\)",
    re.IGNORECASE,
)
_WRITES_A_COUNT = lazy(r"%[\d$hljzt]*n")
_READS = words(
    "identifier this field_expression field_identifier qualified_identifier namespace_identifier unary_expression"
    " parenthesized_expression pointer_expression conditional_expression concatenated_string raw_string_literal"
    " raw_string_content raw_string_delimiter subscript_expression"
)
"""C++'s index is a node that is not listed, since `counts[key]` may insert the key."""
_PURE = lazy(r"(std::)?(strlen|strerror|to_string)|static_cast<(int|unsigned|long|double|(std::)?size_t)>")
_PURE_METHODS = words("size length empty c_str data what")
_ENDS = lazy(r"(\b|_)(exit|abort|terminate|raise|assert|fatal|panic|die|trap|longjmp)\w* \(|\bthrow\b", re.I)
_JUMPS = words("return goto break continue co_return")
_DECLARED = lazy(r"(?<![\w.])(?!else |return |do )(?<!define )\w+ (?:\* )*(\w+)(?= [=;\[])")
_WRITTEN = lazy(
    r"(?<![\w.])(?<![{,] \. )(\w+)(?: (?:\.|->) \w+| \[[^]]*\]| \))* (?:[-+|&^*/]?= |\+\+|--)|(?:\+\+|--) (?:\( )?(\w+)"
)
"""The `stats` of `stats . errors ++`, among tokens with a space between them."""


def arguments(statement: Node) -> Sequence[Node] | None:
    expression = nth(statement, 0) if statement.type == "expression_statement" else None
    found = _logged(expression) if expression is not None else None
    if found is None or _WRITES_A_COUNT.search(text(statement)):
        return None
    # Writing a log may set `errno`.
    function = enclosing(statement, "function_definition")
    rest = (function.text or b"")[statement.end_byte - function.start_byte :] if function else b""
    return None if re.search(rb"\b(errno|GetLastError)\b", rest) else found


def _logged(expression: Node) -> list[Node] | None:
    if expression.type == "call_expression":
        name = squeezed(expression.child_by_field_name("function")).removeprefix("std::")
        given = children(expression.child_by_field_name("arguments"))
        stream = given[:1] if name == "fprintf" else given[-1:] if name == "fputs" else []
        return given if _FUNCTION.fullmatch(name) or list(map(text, stream)) == ["stderr"] else None
    if expression.type != "binary_expression":
        return None
    first, operations = operator_chain(expression)
    if not _STREAM.fullmatch(squeezed(first)) or not all(child(each, "<<") for each in operations):
        return None
    return [children(each)[-1] for each in operations]


def parts_read(node: Node) -> Sequence[Node] | None:
    if node.type == "call_expression":
        function, given = node.child_by_field_name("function"), children(node.child_by_field_name("arguments"))
        if function is not None and not given and text(function.child_by_field_name("field")) in _PURE_METHODS:
            return [function]
        return given if _PURE.fullmatch(squeezed(function)) else None
    if node.type == "binary_expression":
        # A shift may be a stream's, and a division may be by zero.
        divides = child(node, "/", "%") and not re.fullmatch(r"[1-9][\d.]*", text(nth(node, -1)))
        return None if divides or child(node, "<<", ">>") else node.named_children
    if node.type in ("cast_expression", "sizeof_expression"):
        return node.children_by_field_name("value")
    return node.named_children if node.type in _READS | {"initializer_list"} else None


def is_more_than_a_logger(source: str, is_macro: bool) -> bool:
    """Whether a repository's own `log_error` also exits, counts or sets a flag, or as a macro leaves its user."""
    texts = [each.text for each in tokenize(source.encode()) if each.text != "\n" and not is_string(each.text)]
    code = " ".join(texts)
    if _ENDS.search(code) or (is_macro and not _JUMPS.isdisjoint(texts)):
        return True
    # `int n = 0` declares a local, and `failed = 1` sets what was there before.
    own = set(_DECLARED.findall(code))
    return any(name not in own for found in _WRITTEN.findall(code) for name in found if name)
