"""Reads Go's statements: the scopes of local variables, and what each variable holds.

After `db, err := Open()`, `db` is the first result of `Open`, so `db.Close()` calls a method of that type.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_parts, require_support
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.facts.file import ALL_RESULTS, COMPARED, COMPUTED, DROPPED, REST, RETURNED, TESTED, UNPACKED, Param
from gate.languages.go.context import GoContext
from gate.languages.go.expressions import element_of, of_same_type, require_conformance
from gate.languages.go.names import FIRST, SECOND, SLICE
from gate.languages.go.types import names_of, read_signature, result_value
from gate.syntax.nodes import children, nth, text


def values_for_names(cx: GoContext, count: int, values: list[Expr], nodes: list[Node]) -> list[Expr]:
    """The value for each of `count` names. One call may supply them all; `v, ok` has a value only for `v`."""
    if len(values) == 1 and count > 1 and type(values[0]) is x.Call and nodes[0].type != "unary_expression":
        require_parts(cx, cx.use(values[0], UNPACKED | ALL_RESULTS), nodes[0], count)
        return [x.Item(values[0], at) for at in range(count)]
    return [*values, *[UNKNOWN] * count][:count]


def read_body(cx: GoContext, body: Node | None, params: list[Param], results: list[Param]) -> None:
    """Read a function's body, with its parameters and named results as locals."""
    outer, cx.results = cx.results, results
    with cx.function(), cx.inside():
        for param in (*params, *results):
            cx.locals.bind(param.name, builtin(SLICE, param.type) if param.flags & REST else param.type)
        if body is not None:
            cx.descend(body)
    cx.results = outer


@handles("func_literal")
def read_func_literal(cx: GoContext, node: Node) -> Expr:
    params, results = read_signature(cx, node)
    read_body(cx, node.child_by_field_name("body"), params, results)
    return x.Func(tuple([param.type for param in params]), result_value(results))


@handles(
    "block",
    "expression_case",
    "default_case",
    "communication_case",
)
def read_block(cx: GoContext, node: Node) -> None:
    scope = cx.scope
    with cx.locals.block():
        cx.descend(node)
    cx.scope = scope  # A type that the block declares ends with it.


@handles("if_statement", "for_statement", "expression_switch_statement")
def read_conditional(cx: GoContext, node: Node) -> None:
    """What its header declares, as in `if err := f(); err != nil`, ends with the statement."""
    is_switch = node.type == "expression_switch_statement"
    if node.type == "for_statement":
        subject = nth(node, 0)  # The grammar has no name for the condition of `for running {`.
    else:
        subject = node.child_by_field_name("value" if is_switch else "condition")
    with cx.locals.block():
        for part in node.named_children:
            value = cx.expr(part)
            if part == subject:
                cx.use(value, COMPARED if is_switch else TESTED)


@handles("for_clause")
def read_for_clause(cx: GoContext, node: Node) -> None:
    cx.field(node, "initializer")
    cx.use(cx.field(node, "condition"), TESTED)
    cx.field(node, "update")


@handles("expression_statement")
def read_expression_statement(cx: GoContext, node: Node) -> None:
    """`go f()`, `defer f()` and `_ = f()` are other statements: they drop a result on purpose."""
    inner = node.children[0]
    value = cx.expr(inner)
    if type(value) is x.Call and inner.type in ("call_expression", "type_conversion_expression"):
        cx.use(value, DROPPED)


@handles("go_statement", "defer_statement")
def read_go_statement(cx: GoContext, node: Node) -> None:
    cx.use(cx.expr(nth(node, 0)), ALL_RESULTS)


def _define(cx: GoContext, names: list[Node], values: Sequence[Expr]) -> None:
    """`a, err := f()` declares only those names that its own block has not declared yet."""
    for name, value in zip(map(text, names), values, strict=False):
        if name not in cx.locals.bound_here():
            cx.locals.bind(name, value)
        else:
            _forget_literal(cx, name)


def _forget_literal(cx: GoContext, name: str) -> None:
    """An assignment cannot change a local's type, but after `path = other`, `path := "/"` says nothing more."""
    if (local := cx.locals.find(name)) is not None:
        local.value = of_same_type(local.value)


def _read_values(cx: GoContext, count: int, nodes: list[Node]) -> list[Expr]:
    return values_for_names(cx, count, [cx.expr(node) for node in nodes], nodes)


@handles("short_var_declaration")
def read_short_var_declaration(cx: GoContext, node: Node) -> None:
    names = children(node.child_by_field_name("left"))
    values = _read_values(cx, len(names), children(node.child_by_field_name("right")))
    if cx.nested:
        _define(cx, names, values)


@handles("assignment_statement")
def read_assignment_statement(cx: GoContext, node: Node) -> None:
    targets = children(node.child_by_field_name("left"))
    values = _read_values(cx, len(targets), children(node.child_by_field_name("right")))
    is_plain = text(node.child_by_field_name("operator")) == "="
    if not is_plain:
        cx.use(values[0], COMPUTED)
    for target, value in zip(targets, values, strict=True):
        if (name := text(target)) != "_":
            require_conformance(cx, value, cx.expr(target), target, "assigned" if is_plain else None)
            _forget_literal(cx, name)


def read_local_variables(cx: GoContext, spec: Node) -> None:
    """A `var` or `const` inside a function."""
    names, stated = names_of(spec), spec.child_by_field_name("type")
    wanted = cx.expr(stated)
    for name, value in zip(
        names, _read_values(cx, len(names), children(spec.child_by_field_name("value"))), strict=True
    ):
        require_conformance(cx, value, wanted, name)
        cx.locals.bind(text(name), value if stated is None else wanted)


@handles("range_clause")
def read_range_clause(cx: GoContext, node: Node) -> None:
    ranged = require_support(cx, cx.use(cx.field(node, "right"), UNPACKED), "iterated", node)
    _bind_or_assign(cx, node, [element_of(ranged, FIRST), element_of(ranged, SECOND)])


@handles("receive_statement")
def read_receive_statement(cx: GoContext, node: Node) -> None:
    _bind_or_assign(cx, node, [cx.field(node, "right"), UNKNOWN])


def _bind_or_assign(cx: GoContext, node: Node, values: list[Expr]) -> None:
    """`for k, v := range m` declares its names, and `for k, v = range m` uses existing ones."""
    if cx.nested and any(child.type == ":=" for child in node.children):
        _define(cx, children(node.child_by_field_name("left")), values)
    else:
        cx.field(node, "left")


@handles("type_switch_statement")
def read_type_switch_statement(cx: GoContext, node: Node) -> None:
    """In `switch v := a.(type)`, `v` has the type of a case that lists just one, and else that of `a`."""
    alias = text(nth(node.child_by_field_name("alias"), 0))
    with cx.locals.block():
        cx.field(node, "initializer")
        subject = cx.field(node, "value")
        for case in children(node):
            if case.type not in ("type_case", "default_case"):
                continue
            types = [each for each in case.children_by_field_name("type") if each.is_named]
            values = [cx.expr(each) for each in types if text(each) != "nil"]
            with cx.locals.block(), cx.inside():
                cx.locals.bind(alias, values[0] if len(values) == len(types) == 1 else subject)
                for statement in children(case):
                    if statement not in types:
                        cx.expr(statement)


@handles("return_statement")
def read_return_statement(cx: GoContext, node: Node) -> None:
    nodes = children(nth(node, 0))
    values = [cx.use(cx.expr(each), RETURNED) for each in nodes]
    if len(values) == 1 < len(cx.results) and type(values[0]) is x.Call:
        require_parts(cx, cx.use(values[0], ALL_RESULTS), nodes[0], len(cx.results))
    if len(values) == len(cx.results):
        for each, value, result in zip(nodes, values, cx.results, strict=True):
            require_conformance(cx, value, result.type, each, "returned")
