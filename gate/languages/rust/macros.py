"""Macro invocations in expressions, and the bodies of `macro_rules!`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import CALLS, USES
from gate.languages.rust import standard, tables, tokens
from gate.languages.rust.expressions import Expressions
from gate.languages.rust.patterns import first_argument
from gate.languages.rust.types import RELATIVE, type_name, word
from gate.syntax.nodes import text

_CAPTURED_CONSTANT = re.compile(r"(?<!\{)(?:\{\{)*\{([A-Z][A-Z0-9_]*)[:}]")
_LET = re.compile(r"\blet\s+(?:mut\s+)?([a-z_]\w*)")
_GROUPS = ("token_tree", "token_repetition")
_DECLARING = ("fn", "let", "mut", "struct", "enum", "mod", "type", "trait", "const", "static", "'")


def arguments(invocation: Node) -> Node | None:
    return next((child for child in invocation.children if child.type == "token_tree"), None)


def macro_name(invocation: Node) -> str:
    return type_name(invocation.child_by_field_name("macro"))


class Macros(Expressions):
    def invoke_macro(self, node: Node) -> Expr:
        """Record the call of the macro itself."""
        path = node.child_by_field_name("macro")
        if path is not None and path.type == "identifier":
            return self.refer(x.Name(f"{word(path)}!"), path, CALLS)
        return self.mark(self.path(path, CALLABLE), CALLS)

    def on_macro_invocation(self, node: Node) -> Expr:
        macro = self.invoke_macro(node)
        name, tree = macro_name(node), arguments(node)
        if tree is None or name in standard.QUOTING_MACROS:
            return UNKNOWN
        with self.guard(name not in standard.EVALUATING_MACROS):
            value = self.read_tokens(tree, matching=name.endswith("matches"))
            for literal in tree.named_children[:3] if b"{" in (tree.text or b"") else ():
                if literal.type in ("string_literal", "raw_string_literal"):
                    self._captures(literal)
        if name not in standard.EVALUATING_MACROS:
            for declared in _LET.findall(text(tree)):
                # The macro may leave its statements in the enclosing block.
                self.bind(declared, self.local(declared) or UNKNOWN)
        first = value.args[0] if type(value) is x.Of and value.args else UNKNOWN
        if name == "vec":
            return builtin("Vec", first)
        if name in standard.UNWRAPPING_MACROS:
            return x.either(first_argument(first), UNKNOWN)
        if name in standard.MACROS:
            return {"format": builtin("String"), "dbg": first}.get(name, UNKNOWN)
        return x.Call(macro)

    def expansion(self, body: Node) -> Expr:
        """Read the right side of a macro's rule, and give what it evaluates to."""
        code = tokens.as_template(body)
        if code is not None:
            return self._read_at(body, code)
        self.scan(body)
        return UNKNOWN

    def _read_at(self, tree: Node, code: Node, shift: int = 0) -> Expr:
        outer, (row, column) = self.origin, tree.start_point
        self.origin = outer[0] + row, column - shift + (0 if row else outer[1])
        value = self.expr(code)
        self.origin = outer
        return value

    def _captures(self, literal: Node) -> None:
        """A format string can name a constant."""
        source = text(literal)
        for found in _CAPTURED_CONSTANT.finditer(source):
            with self.guard():
                self.refer(x.Name(found.group(1), VALUE), literal)
            ref, before = self.refs[-1], source[: found.start(1)].encode()
            ref.line += before.count(b"\n")
            ref.column = len(before.rpartition(b"\n")[2]) + (0 if b"\n" in before else ref.column)

    def read_tokens(self, tree: Node, matching: bool = False) -> Expr:
        """Read a macro's arguments as code if they parse, else pick the paths and calls out of them."""
        if not tree.named_child_count or all(child.type.endswith("_literal") for child in tree.named_children):
            return UNKNOWN
        code = tokens.as_match(tree) if matching else None
        shift = len(tokens.MATCH_PREFIX) if code is not None else 0
        code = code or tokens.as_expressions(tree)
        self.nested += 1
        if code is None:
            with self.guard():
                self.scan(tree)
            value: Expr = UNKNOWN
        else:
            value = self._read_at(tree, code, shift)
        self.nested -= 1
        return value

    def scan(self, tree: Node) -> None:
        """Follow each chain of names, `::`, `.` and calls among tokens that are not code as they stand."""
        parts = [child for child in tree.children if not child.is_extra]
        value: Expr = UNKNOWN
        for at, part in enumerate(parts):
            kind = part.type
            before = parts[at - 1].type if at else ""
            if kind in _GROUPS:
                if before != "#":
                    self.scan(part)
                called = before == "identifier" and part.children[0].type == "(" and value is not UNKNOWN
                value = self.call(value, parts[at - 1], spread=True) if called else UNKNOWN
            elif kind == "identifier":
                value = self._token(part, before, parts[at + 1 : at + 3], value)
            elif kind in RELATIVE or text(part) == "$crate":
                is_path = at + 1 < len(parts) and parts[at + 1].type == "::"
                value = x.Module(text(part).lstrip("$"), tables.RELATIVE) if is_path else self.local("self") or UNKNOWN
            elif kind == "?":
                value = first_argument(value)
            elif kind not in (".", "::"):
                value = UNKNOWN

    def _token(self, name: Node, before: str, following: Sequence[Node], base: Expr) -> Expr:
        after = following[0].type if following else ""
        if before == ".":
            called = after == "::" or (after == "token_tree" and following[0].children[0].type == "(")
            return self.refer(x.Attr(base, word(name), CALLABLE if called else VALUE), name)
        is_macro = after == "!" and following[-1].type == "token_tree"
        if before == "::":
            space = TYPE if after == "::" else x.ANY
            return (
                UNKNOWN
                if base is UNKNOWN
                else self.refer(x.Attr(base, word(name), space), name, CALLS if is_macro else USES)
            )
        if is_macro:
            self.refer(x.Name(f"{word(name)}!"), name, CALLS)
            return UNKNOWN
        if before in _DECLARING or before in ("#", "$", "@") or after in (":", "="):
            return UNKNOWN
        if after == "::":
            return self.prefix(name)
        # A bare lower-case word is more likely a variable of the macro's own than a function.
        if after == "token_tree" or word(name)[:1].isupper():
            return self.path(name, x.ANY)
        return self.local(word(name)) or UNKNOWN
