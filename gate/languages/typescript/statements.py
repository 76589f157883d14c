"""Reads blocks and control flow, and keeps the scopes of local variables.

In `{ use(a); const a = 1 }`, both `a` are the local, and neither refers to an `a` of the module.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.narrowing import Condition, assume, branch, is_truthy
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import COMPARED, DROPPED, TESTED, UNPACKED, EntryPoint
from gate.languages.typescript.conditions import else_branch, read_condition, read_test
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import new_table
from gate.languages.typescript.matches import record_switch
from gate.languages.typescript.narrowing import always_exits, condition_of
from gate.languages.typescript.patterns import store
from gate.languages.typescript.syntax import bound_names
from gate.languages.typescript.values import awaited, part_of, type_local
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

_DECLARES_A_TYPE = frozenset(
    {"class_declaration", "abstract_class_declaration", "enum_declaration"}
    | {"interface_declaration", "type_alias_declaration"}
)
_RUN_AS_MAIN = lazy(r"require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main|!module\.parent")


def hoist(cx: TypeScriptContext, block: Node) -> None:
    """A block's names hide outer ones from its first line on."""
    for statement in block.named_children:
        kind = statement.type
        if kind == "lexical_declaration":
            _bind_declared_names(cx, statement)
        elif kind in _DECLARES_A_TYPE:
            name = text(statement.child_by_field_name("name"))
            value = x.Attr(x.Table(new_table(cx)), name)
            cx.locals.bind(type_local(name), value)
            if kind not in ("interface_declaration", "type_alias_declaration"):
                cx.locals.bind(name, value, declared=True)
        elif kind.endswith("function_declaration") and cx.nested:
            cx.locals.bind(text(statement.child_by_field_name("name")))
        elif kind in ("switch_case", "switch_default"):
            hoist(cx, statement)


def _bind_declared_names(cx: TypeScriptContext, declaration: Node) -> None:
    for declarator in children(declaration):
        for name in bound_names(declarator.child_by_field_name("name")):
            cx.locals.bind(text(name))


@handles("statement_block", "switch_body")
def read_statement_block(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.block(), cx.locals.branch():
        hoist(cx, node)
        cx.descend(node)


def _read_arm(cx: TypeScriptContext, node: Node | None) -> None:
    """The body of an `if` or a loop, for which the caller has opened a branch."""
    if node is not None and node.type == "else_clause":
        node = nth(node, 0)
    if node is None or node.type != "statement_block":
        cx.expr(node)
        return
    with cx.locals.block():
        hoist(cx, node)
        cx.descend(node)


@handles("expression_statement")
def read_expression_statement(cx: TypeScriptContext, node: Node) -> None:
    for inner in node.named_children:
        value = cx.expr(inner)
        kind = inner.type
        if kind == "call_expression" or (kind == "binary_expression" and type(value) is x.Call):  # `ok && save()`
            cx.use(value, DROPPED)


@handles("if_statement")
def read_if_statement(cx: TypeScriptContext, node: Node) -> None:
    test = node.child_by_field_name("condition")
    if not cx.nested and _RUN_AS_MAIN.search(text(test)):
        cx.entry_points.append(EntryPoint("main", "", 0, cx.scope))
    condition = read_test(cx, test)
    first, second = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
    if cx.nested and condition.if_true and always_exits(second) and not always_exits(first):
        condition, first, second = condition.negated(), second, first
    with branch(cx, condition):
        _read_arm(cx, first)
        at_its_end = cx.locals.tested_paths
    if condition.if_false and always_exits(first):
        assume(cx, condition.negated())
        _read_arm(cx, second)
        return
    if second is not None:
        with else_branch(cx, condition):
            _read_arm(cx, second)
        for name in sorted(_assigned_by(first) & _assigned_by(second)):
            assume(cx, is_truthy(name))  # After `if (a) box = x; else box = y`, the null that it started with is gone.
    # After `if (!this.db) this.db = open()`, it is not null either way.
    for path, tested, passed in condition.if_false:
        if (tested, passed) in at_its_end.get(path, ()):
            cx.locals.refine_path(path, (tested, passed))


def _assigned_by(arm: Node | None) -> set[str]:
    """The variables to which an arm surely gives something other than a written null."""
    if arm is not None and arm.type == "if_statement":
        first = _assigned_by(arm.child_by_field_name("consequence"))
        return first and first & _assigned_by(arm.child_by_field_name("alternative"))
    if arm is not None and arm.type in ("else_clause", "statement_block"):
        return {name for part in children(arm) for name in _assigned_by(part)}
    inner = nth(arm, 0) if arm is not None and arm.type == "expression_statement" else None
    if inner is None or inner.type != "assignment_expression" or inner.children[-1].type in ("null", "undefined"):
        return set()
    return {text(inner.children[0])} if inner.children[0].type == "identifier" else set()


@handles("while_statement")
def read_while_statement(cx: TypeScriptContext, node: Node) -> None:
    condition = read_test(cx, node.child_by_field_name("condition"))
    with branch(cx, Condition(condition.if_true)):
        _read_arm(cx, node.child_by_field_name("body"))


@handles("do_statement")
def read_do_statement(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.branch():
        _read_arm(cx, node.child_by_field_name("body"))
    cx.use(cx.field(node, "condition"), TESTED)


@handles("for_statement")
def read_for_statement(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.block(), cx.locals.branch():
        hoist(cx, node)
        cx.field(node, "initializer")
        test = node.child_by_field_name("condition")
        test = nth(test, 0) if test is not None and test.type == "expression_statement" else test
        cx.use(cx.expr(test), TESTED)
        holds = Condition(condition_of(cx, test).if_true)
        assume(cx, holds)
        cx.field(node, "increment")
        with branch(cx, holds):
            _read_arm(cx, node.child_by_field_name("body"))


@handles("switch_statement")
def read_switch_statement(cx: TypeScriptContext, node: Node) -> None:
    record_switch(cx, node, cx.use(cx.field(node, "value"), COMPARED))
    cx.field(node, "body")


@handles("switch_case", "switch_default")
def read_switch_case(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.branch():
        cx.use(read_condition(cx, node.child_by_field_name("value")), COMPARED)
        for statement in node.children_by_field_name("body"):
            cx.expr(statement)


@handles("for_in_statement")
def read_for_in_statement(cx: TypeScriptContext, node: Node) -> None:
    items = cx.use(cx.field(node, "right"), UNPACKED)
    item: x.Expr = UNKNOWN
    if text(node.child_by_field_name("operator")) == "of":
        item = awaited(part_of(require_support(cx, items, "iterated", node.child_by_field_name("right"))))
    with cx.locals.block(), cx.locals.branch():
        store(
            cx, node.child_by_field_name("left"), item, "inferred" if node.child_by_field_name("kind") else "assigned"
        )
        cx.field(node, "body")


@handles("try_statement")
def read_try_statement(cx: TypeScriptContext, node: Node) -> None:
    """A module that is loaded inside `try` is allowed to be absent."""
    first = len(cx.refs)
    cx.field(node, "body")
    for ref in cx.refs[first:] if node.child_by_field_name("handler") is not None else ():
        ref.guarded |= type(ref.expr) is x.Module
    cx.field(node, "handler")
    cx.field(node, "finalizer")


@handles("catch_clause")
def read_catch_clause(cx: TypeScriptContext, node: Node) -> None:
    with cx.locals.block():
        store(cx, node.child_by_field_name("parameter"), cx.field(node, "type"), "inferred")
        cx.field(node, "body")
