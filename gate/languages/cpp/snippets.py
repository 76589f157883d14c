"""Reads the code that is not in the file's tree: the bodies of macros, and what was hidden from the grammar."""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, USES
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.respelling import ARGUMENTS, GENERATES
from gate.languages.cpp.tables import GENERATED
from gate.languages.cpp.tokens import is_word, readable, tokenize
from gate.languages.cpp.types import Types
from gate.syntax.nodes import children, text
from gate.syntax.parsing import parse

_NOT_COMPILED = re.compile(rb"\\(?=\r?\n)|^[ \t]*#[^\n]*", re.MULTILINE)


class Snippets(Types):
    in_snippet = False
    _next_hidden = 0

    def catch_up(self, offset: int) -> bool:
        """Read the hidden stretches that start before `offset`. True if one of them may declare something."""
        hidden, generates = self.syntax.hidden, False
        while not self.in_snippet and self._next_hidden < len(hidden) and hidden[self._next_hidden].start < offset:
            each = hidden[self._next_hidden]
            self._next_hidden += 1
            code = self.source[each.start : each.end]
            if not code.startswith((b"__attribute", b"[[", b"__declspec")):
                self.snippet(_NOT_COMPILED.sub(lambda found: b" " * len(found[0]), code), each.start)
            if each.role == GENERATES or (each.role == ARGUMENTS and not self.nested):
                generates = True
                self.may_declare(code, by_macro=each.role == GENERATES)
        return generates

    def may_declare(self, code: bytes, by_macro: bool = False) -> None:
        """Say that the words of `code` may be declared there. A macro may also paste its arguments into names."""
        found = [readable(token.text) for token in tokenize(code) if is_word(token.text)] if not self.nested else []
        for at, word in enumerate(found):
            if word not in KEYWORDS and word not in found[:at][-20:]:
                self.declare(word, "marker", table=GENERATED, data=[found[0], str(at)] if by_macro and at else ())

    def snippet(self, code: bytes, offset: int) -> Expr:
        """Read code that may be only part of a statement, and give its value. Nothing in it is ever broken."""
        line, column = self.position(offset)
        root = parse(self.syntax.grammar, b"void f() {\n" + b" " * column + code + b"\n;}")
        body = root.children[0].child_by_field_name("body") if not root.has_error else None
        first, before = len(self.refs), self.in_snippet
        self.in_snippet = True
        with self.guard(), self.function(), self.inside():
            values = [self.expr(each) for each in children(body)]
            if body is None:
                self._loose_names(root)
        self.in_snippet = before
        for ref in self.refs[first:]:
            ref.line += line - 2
        return values[0] if len(values) == 1 else UNKNOWN

    def _loose_names(self, root: Node) -> None:
        """In code that does not parse, each name that is followed by a bracket is a call."""
        leaves, stack = [], [root]
        while stack:
            node = stack.pop()
            if node.type in ("call_expression", "field_expression", "qualified_identifier") and not node.has_error:
                self.expr(node)
            elif node.child_count:
                stack += node.children[::-1]
            elif not node.is_extra and node.start_point[0]:
                leaves.append(node)
        texts = [text(leaf) for leaf in leaves] + [""]
        for at, leaf in enumerate(leaves):
            free = leaf.type.endswith("identifier") and texts[at - 1] not in (".", "->", "::") and texts[at]
            if free and self.local(texts[at]) is None:
                name = x.Name(texts[at])
                called = texts[at + 1] == "("
                self.refer(x.Call(name, spread=True) if called else name, leaf, CALLS if called else USES)
