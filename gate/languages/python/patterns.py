"""Reads `match` statements and their patterns.

`case Point(x=left):` refers to `Point` and its field `x`, binds `left`, and narrows the subject to a `Point`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.languages.python.assignments import store
from gate.languages.python.conditions import read_condition
from gate.languages.python.context import PythonContext
from gate.languages.python.expressions import read_values
from gate.languages.python.matches import record_match_statement
from gate.languages.python.names import read_name
from gate.languages.python.syntax import items_of
from gate.syntax.nodes import children, nth


@handles("match_statement")
def read_match_statement(cx: PythonContext, node: Node) -> None:
    subjects = [each for each in node.children_by_field_name("subject") if each.is_named]
    for each in subjects:
        cx.expr(each)
    subject = cx.text(subjects[0]) if len(subjects) == 1 else ""
    if subject:
        record_match_statement(cx, node, subjects[0])
    not_none = narrowing.is_truthy(subject)
    with cx.locals.branch():
        for clause in children(node.child_by_field_name("body")):
            takes_none = False
            with cx.locals.branch():
                for part in children(clause):
                    if part.type == "if_clause":
                        narrowing.assume(cx, read_condition(cx, part.named_children[-1]))
                        takes_none = False
                        continue
                    value = cx.expr(part)
                    if part.type == "case_pattern" and subject:
                        takes_none = value is NULL
                        cx.locals.may_also_be(subject, x.without_null(x.widened(value)))
                        if type(value) is x.Of and cx.locals.get(subject) is not cx.scope.this:
                            narrowing.assume(cx, not_none)
            if takes_none:
                narrowing.assume(cx, not_none)


@handles("as_pattern")
def read_as_pattern(cx: PythonContext, node: Node) -> Expr:
    """`except Error as name`, or a `case` pattern with a name."""
    subject, *_, alias = children(node)
    if subject.type == "case_pattern":
        value = cx.expr(subject)
    else:
        value = either(*[x.Of(cx.expr(each)) for each in items_of(subject)])
    store(cx, alias, value)
    return value


@handles("case_pattern", "union_pattern")
def read_case_pattern(cx: PythonContext, node: Node) -> Expr:
    return either(*read_values(cx, node))


@handles("class_pattern")
def read_class_pattern(cx: PythonContext, node: Node) -> Expr:
    name, *patterns = children(node)
    value = x.Of(_read_dotted(cx, name))
    for pattern in patterns:
        inner = nth(pattern, 0)
        if inner is not None and inner.type == "keyword_pattern":
            _match_field(cx, inner, value)
        else:
            cx.expr(pattern)
    return value


def _match_field(cx: PythonContext, node: Node, subject: Expr) -> None:
    name, *patterns = children(node)
    field = cx.attr(subject, name)
    for pattern in patterns:
        if pattern.type == "dotted_name" and pattern.named_child_count == 1:
            store(cx, nth(pattern, 0), field)
        else:
            cx.expr(pattern)


@handles("keyword_pattern")
def read_keyword_pattern(cx: PythonContext, node: Node) -> None:
    _match_field(cx, node, UNKNOWN)


@handles("dotted_name", "splat_pattern")
def read_dotted_name(cx: PythonContext, node: Node) -> None:
    """In a pattern: a capture if it is one name, else a constant."""
    if node.named_child_count == 1:
        store(cx, nth(node, 0), UNKNOWN)
    else:
        _read_dotted(cx, node)


def _read_dotted(cx: PythonContext, node: Node) -> Expr:
    names = children(node)
    value = read_name(cx, names[0]) if names else UNKNOWN
    for name in names[1:]:
        value = cx.attr(value, name)
    return value
