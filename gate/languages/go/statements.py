"""Go statements: the scopes of local variables, and what each is bound to."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.facts.file import REST, Param
from gate.languages.go.expressions import Expressions, part
from gate.languages.go.names import FIRST, SECOND
from gate.languages.go.types import names_of, returned
from gate.syntax.nodes import children, nth, text


def spread_over(count: int, values: list[Expr], nodes: list[Node]) -> list[Expr]:
    """The value for each of `count` names. One call may supply them all; `v, ok` has a value only for `v`."""
    if len(values) == 1 and count > 1 and type(values[0]) is x.Call and nodes[0].type != "unary_expression":
        return [x.Item(values[0], at) for at in range(count)]
    return [*values, *[UNKNOWN] * count][:count]


class Statements(Expressions):
    results: Sequence[Param] = ()
    """Those of the function being read."""

    def function_body(self, body: Node | None, params: list[Param], results: list[Param]) -> None:
        outer, self.results = self.results, results
        with self.function(), self.inside():
            for param in (*params, *results):
                self.bind(param.name, builtin("_slice", param.type) if param.flags & REST else param.type)
            if body is not None:
                self.descend(body)
        self.results = outer

    def on_func_literal(self, node: Node) -> Expr:
        params, results = self.signature(node)
        self.function_body(node.child_by_field_name("body"), params, results)
        return x.Func(tuple([param.type for param in params]), returned(results))

    def on_block(self, node: Node) -> None:
        scope = self.scope
        with self.block():
            self.descend(node)
        self.scope = scope

    on_if_statement = on_for_statement = on_expression_switch_statement = on_block
    on_expression_case = on_default_case = on_communication_case = on_block

    def _define(self, names: list[Node], values: Sequence[Expr]) -> None:
        """`:=` leaves a variable that its own block has declared as it is."""
        for name, value in zip(map(text, names), values, strict=False):
            if name not in self.bound_here():
                self.bind(name, value)

    def _values(self, count: int, nodes: list[Node]) -> list[Expr]:
        return spread_over(count, [self.expr(node) for node in nodes], nodes)

    def on_short_var_declaration(self, node: Node) -> None:
        names = children(node.child_by_field_name("left"))
        values = self._values(len(names), children(node.child_by_field_name("right")))
        if self.nested:
            self._define(names, values)

    def on_assignment_statement(self, node: Node) -> None:
        targets = children(node.child_by_field_name("left"))
        values = self._values(len(targets), children(node.child_by_field_name("right")))
        for target, value in zip(targets, values, strict=True):
            if text(target) != "_":
                self.conforms(value, self.expr(target), target)

    def local_variables(self, spec: Node) -> None:
        """A `var` or `const` inside a function."""
        names, stated = names_of(spec), spec.child_by_field_name("type")
        wanted = self.expr(stated)
        for name, value in zip(
            names, self._values(len(names), children(spec.child_by_field_name("value"))), strict=True
        ):
            self.conforms(value, wanted, name)
            self.bind(text(name), value if stated is None else wanted)

    def on_range_clause(self, node: Node) -> None:
        ranged = self.field(node, "right")
        self._receive(node, [part(ranged, FIRST), part(ranged, SECOND)])

    def on_receive_statement(self, node: Node) -> None:
        self._receive(node, [self.field(node, "right"), UNKNOWN])

    def _receive(self, node: Node, values: list[Expr]) -> None:
        if self.nested and any(child.type == ":=" for child in node.children):
            self._define(children(node.child_by_field_name("left")), values)
        else:
            self.field(node, "left")

    def on_type_switch_statement(self, node: Node) -> None:
        alias = text(nth(node.child_by_field_name("alias"), 0))
        with self.block():
            self.field(node, "initializer")
            subject = self.field(node, "value")
            for case in children(node):
                if case.type not in ("type_case", "default_case"):
                    continue
                types = [each for each in case.children_by_field_name("type") if each.is_named]
                values = [self.expr(each) for each in types if text(each) != "nil"]
                with self.block(), self.inside():
                    self.bind(alias, values[0] if len(values) == len(types) == 1 else subject)
                    for statement in children(case):
                        if statement not in types:
                            self.expr(statement)

    def on_return_statement(self, node: Node) -> None:
        nodes = children(nth(node, 0))
        values = [self.expr(each) for each in nodes]
        if len(values) == len(self.results):
            for each, value, result in zip(nodes, values, self.results, strict=True):
                self.conforms(value, result.type, each)
