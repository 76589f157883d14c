"""Python control flow and patterns, and the guards under which nothing is proved broken."""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either
from gate.facts.file import EntryPoint
from gate.languages.python.bindings import Bindings
from gate.languages.python.calls import EXPECTS_AN_ERROR
from gate.languages.python.expressions import awaited, element
from gate.languages.python.imports import is_type_checking
from gate.languages.python.names import last_word
from gate.syntax.nodes import children, nth, text

_CATCHES_A_BROKEN_USE = re.compile(r"\b(Import|ModuleNotFound|Attribute|Name|Type)Error\b")
_EXPECTS_AN_ERROR = (*EXPECTS_AN_ERROR, "suppress")
_ABOUT_THE_PLATFORM = re.compile(r"\bsys\.(version_info|platform)|\bos\.name\b|\bPY\d|^(False|0)$")
_MAIN = re.compile(r"""\(?\s*(__name__\s*==\s*["']__main__|["']__main__["']\s*==\s*__name__)""")


def _only_imports(block: Node) -> bool:
    return all("import" in statement.type for statement in children(block))


class Statements(Bindings):
    yields = False
    """The function being read is a generator."""

    def on_return_statement(self, node: Node) -> None:
        values = self.values(node)
        self.returns(values[0] if values else NULL)

    def on_yield(self, node: Node) -> None:
        value = either(*self.values(node))
        delegated = any(child.type == "from" for child in node.children)
        self.returns(builtin("Iterator", element(value) if delegated else value))
        self.yields = True

    def on_if_statement(self, node: Node) -> None:
        parts = node.named_children
        condition = self.word(parts[0])
        if not self.nested and _MAIN.match(condition):
            self.entry_points.append(EntryPoint("main", "", 0, self.scope))
        if is_type_checking(node) and len(children(node)) == 2 and _only_imports(children(node)[1]):
            self.ignore(node)
        guarded = _ABOUT_THE_PLATFORM.search(condition) is not None
        self.guarded += guarded
        for part in parts:
            self.expr(part)
        self.guarded -= guarded

    def on_block(self, node: Node) -> None:
        with self.branch():
            self.descend(node)

    def on_for_statement(self, node: Node) -> None:
        self.store(node.child_by_field_name("left"), self.iterate(node))
        self.field(node, "body")
        self.field(node, "alternative")

    def on_with_statement(self, node: Node) -> None:
        expects_error = False
        enter, leave = ("__aenter__", "__aexit__") if node.children[0].type == "async" else ("__enter__", "__exit__")
        for item in [each for clause in children(nth(node, 0)) for each in self.listed(children(clause)[0])]:
            manager = item.children[0] if item.type == "as_pattern" else item
            expects_error = expects_error or last_word(manager).startswith(_EXPECTS_AN_ERROR)
            value = self.expr(manager)
            entered = self.implied(value, enter, manager)
            self.implied(value, leave, manager, UNKNOWN, UNKNOWN, UNKNOWN)
            if item.type == "as_pattern":
                self.store(item.child_by_field_name("alias"), awaited(entered) if enter == "__aenter__" else entered)
        with self.guard(expects_error):
            self.descend(node.named_children[-1])

    def on_try_statement(self, node: Node) -> None:
        body, *clauses = children(node)
        handlers = [clause for clause in clauses if clause.type == "except_clause"]
        caught = " ".join(text(each) for handler in handlers for each in handler.children_by_field_name("value"))
        tries_imports = bool(handlers) and _only_imports(body)
        with self.guard(tries_imports or _CATCHES_A_BROKEN_USE.search(caught) is not None):
            self.expr(body)
        # What follows a failed import is the other half of the same choice.
        with self.guard(tries_imports or "ImportError" in caught or "ModuleNotFoundError" in caught):
            for clause in clauses:
                self.expr(clause)

    def on_as_pattern(self, node: Node) -> Expr:
        """`except Error as name`, or a `case` pattern with a name."""
        subject, *_, alias = children(node)
        if subject.type == "case_pattern":
            value = self.expr(subject)
        else:
            value = either(*[x.Of(self.expr(each)) for each in self.listed(subject)])
        self.store(alias, value)
        return value

    # Patterns

    def on_match_statement(self, node: Node) -> None:
        subjects = [each for each in node.children_by_field_name("subject") if each.is_named]
        for subject in subjects:
            self.expr(subject)
        for clause in children(node.child_by_field_name("body")):
            with self.branch():
                for part in children(clause):
                    value = self.expr(part)
                    if part.type == "case_pattern" and len(subjects) == 1:
                        self.narrow(self.word(subjects[0]), value)

    def on_case_pattern(self, node: Node) -> Expr:
        return either(*self.values(node))

    on_union_pattern = on_case_pattern

    def on_class_pattern(self, node: Node) -> Expr:
        name, *patterns = children(node)
        value = x.Of(self._dotted(name))
        for pattern in patterns:
            inner = nth(pattern, 0)
            if inner is not None and inner.type == "keyword_pattern":
                self._keyword_pattern(inner, value)
            else:
                self.expr(pattern)
        return value

    def _keyword_pattern(self, node: Node, subject: Expr) -> None:
        name, *patterns = children(node)
        field = self.attr(subject, name)
        for pattern in patterns:
            if pattern.type == "dotted_name" and pattern.named_child_count == 1:
                self.store(nth(pattern, 0), field)
            else:
                self.expr(pattern)

    def on_keyword_pattern(self, node: Node) -> None:
        self._keyword_pattern(node, UNKNOWN)

    def on_dotted_name(self, node: Node) -> None:
        """In a pattern: a capture if it is one name, else a constant."""
        if node.named_child_count == 1:
            self.store(nth(node, 0), UNKNOWN)
        else:
            self._dotted(node)

    on_splat_pattern = on_dotted_name

    def _dotted(self, node: Node) -> Expr:
        names = children(node)
        value = self.name(names[0]) if names else UNKNOWN
        for name in names[1:]:
            value = self.attr(value, name)
        return value
