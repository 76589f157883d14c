"""Reads the code that is not in the file's tree: the bodies of macros, and what was masked.

In `int n GUARDED_BY(lock);`, the masked `GUARDED_BY(lock)` is parsed by itself, and gives a use of `lock`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, USES
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.tables import GENERATED
from gate.languages.cpp.token_editor import MaskRole
from gate.languages.cpp.tokens import decoded, is_word, tokenize
from gate.regex import lazy
from gate.syntax.nodes import children, text
from gate.syntax.parsing import parse

_NOT_COMPILED = lazy(rb"\\(?=\r?\n)|^[ \t]*#[^\n]*", re.MULTILINE)
_REPEAT_WINDOW = 20
"""A word is not declared again if it is among so many before it."""
_WRAPPER_LINE = 2
"""The line on which a snippet starts in the function that is put around it."""


def read_masked_before(cx: CppContext, offset: int) -> bool:
    """Read the masked ranges that start before `offset`. True if one of them may declare something."""
    masked, generates = cx.parsed.masked, False
    while not cx.in_snippet and cx.next_masked < len(masked) and masked[cx.next_masked].start < offset:
        each = masked[cx.next_masked]
        cx.next_masked += 1
        code = cx.source[each.start : each.end]
        if not code.startswith((b"__attribute", b"[[", b"__declspec")):
            read_snippet(cx, _NOT_COMPILED.sub(lambda found: b" " * len(found[0]), code), each.start)
        if each.role == MaskRole.GENERATES or (each.role == MaskRole.ARGUMENTS and not cx.nested):
            generates = True
            may_declare(cx, code, by_macro=each.role == MaskRole.GENERATES)
    return generates


def may_declare(cx: CppContext, code: bytes, by_macro: bool = False) -> None:
    """Say that the words of `code` may be declared there. A macro may also paste its arguments into names."""
    found = [decoded(token.text) for token in tokenize(code) if is_word(token.text)] if not cx.nested else []
    for at, word in enumerate(found):
        if word not in KEYWORDS and word not in found[:at][-_REPEAT_WINDOW:]:
            cx.declare(word, "marker", table=GENERATED, data=[found[0], str(at)] if by_macro and at else ())


def read_snippet(cx: CppContext, code: bytes, offset: int) -> Expr:
    """Read code that may be only part of a statement, and give its value. Nothing in it is ever broken."""
    line, column = cx.position(offset)
    root = parse(cx.parsed.grammar, b"void f() {\n" + b" " * column + code + b"\n;}")
    body = root.children[0].child_by_field_name("body") if not root.has_error else None
    first, before = len(cx.refs), cx.in_snippet
    cx.in_snippet = True
    with cx.guard(), cx.function(), cx.inside():
        values = [cx.expr(each) for each in children(body)]
        if body is None:
            _read_loose_names(cx, root)
    cx.in_snippet = before
    for ref in cx.refs[first:]:
        ref.line += line - _WRAPPER_LINE
    return values[0] if len(values) == 1 else UNKNOWN


def _read_loose_names(cx: CppContext, root: Node) -> None:
    """In code that does not parse, each name that is followed by a bracket is a call."""
    leaves, stack = [], [root]
    while stack:
        node = stack.pop()
        if node.type in ("call_expression", "field_expression", "qualified_identifier") and not node.has_error:
            cx.expr(node)
        elif node.child_count:
            stack += node.children[::-1]
        elif not node.is_extra and node.start_point[0]:
            leaves.append(node)
    texts = [text(leaf) for leaf in leaves] + [""]
    for at, leaf in enumerate(leaves):
        free = leaf.type.endswith("identifier") and texts[at - 1] not in (".", "->", "::") and texts[at]
        if free and cx.locals.get(texts[at]) is None:
            name = x.Name(texts[at])
            called = texts[at + 1] == "("
            cx.refer(x.Call(name, spread=True) if called else name, leaf, CALLS if called else USES)
