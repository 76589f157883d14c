"""Python literals, comprehensions and operators."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either, invoke
from gate.languages.python.calls import BOOL, SPLATS, Calls
from gate.syntax.nodes import children, nth

STR, INT = builtin("str"), builtin("int")
_SEQUENCES = frozenset({"tuple", "pattern_list", "tuple_pattern", "list_pattern", "list", "expression_list"})
_COMPREHENSIONS = {"list_comprehension": "list", "set_comprehension": "set", "generator_expression": "Iterator"}
_OPERATORS = {
    "+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "//": "__floordiv__", "%": "__mod__",
    "@": "__matmul__", "**": "__pow__", "|": "__or__", "&": "__and__", "^": "__xor__", "<<": "__lshift__",
    ">>": "__rshift__",
}  # fmt: skip
_MAX_ROW = 8
_MAX_OPERANDS = 4


def element(iterable: Expr) -> Expr:
    return invoke(invoke(iterable, "__iter__"), "__next__")


def awaited(value: Expr) -> Expr:
    return value if value is UNKNOWN else x.Unwrap(value, "__await__")


def position(index: int) -> str:
    """The member that unpacking reads: a named tuple's field, or else any element."""
    return f"<{index}>"


class Expressions(Calls):
    def on_lambda(self, node: Node) -> Expr:
        expected = self.take_expected()
        self.closures += 1
        params = children(node.child_by_field_name("parameters"))
        for param in params:
            self.field(param, "value")
        with self.function():
            for at, param in enumerate(params):
                name = nth(param, 0) or param
                self.bind(self.word(name), x.Input(expected, at) if expected is not UNKNOWN else UNKNOWN)
            return x.Func((UNKNOWN,) * len(params), self.field(node, "body"))

    def on_string(self, node: Node) -> Expr:
        if self.source[node.start_byte] not in b"\"'":
            self.descend(node)
        return STR

    def on_concatenated_string(self, node: Node) -> Expr:
        self.descend(node)
        return STR

    def on_integer(self, node: Node) -> Expr:
        return INT

    def on_true(self, node: Node) -> Expr:
        return BOOL

    on_false = on_true

    def on_none(self, node: Node) -> Expr:
        return NULL

    def values(self, node: Node) -> list[Expr]:
        return [self.expr(child) for child in node.named_children if not child.is_extra]

    def _any_of(self, node: Node) -> Expr:
        """Any one of the values inside `node`."""
        values = self.values(node)
        if len(values) > _MAX_ROW:
            values[_MAX_ROW:] = [UNKNOWN]
        return values[0] if len(values) == 1 else either(*values) if values else UNKNOWN

    on_parenthesized_expression = _any_of

    def on_list(self, node: Node) -> Expr:
        return builtin(node.type, self._any_of(node))

    on_set = on_list

    def on_tuple(self, node: Node) -> Expr:
        if node.named_child_count > _MAX_ROW or any(child.type in SPLATS for child in node.named_children):
            return builtin("tuple", self._any_of(node))
        return x.Row(tuple(self.values(node)))

    on_expression_list = on_tuple

    def on_pair(self, node: Node) -> Expr:
        return self.values(node)[-1]

    def on_dictionary(self, node: Node) -> Expr:
        return builtin("dict", UNKNOWN, self._any_of(node))

    def on_list_comprehension(self, node: Node) -> Expr:
        body, *clauses = children(node)
        with self.block():
            for clause in clauses:
                if clause.type != "for_in_clause":
                    self.expr(clause)
                    continue
                for name, part in self.unpack(nth(clause, 0), self.iterate(clause)):
                    self.bind(self.word(name), part)
            value = self.expr(body)
        kind = _COMPREHENSIONS.get(node.type)
        return builtin(kind, value) if kind else builtin("dict", UNKNOWN, value)

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def iterate(self, loop: Node) -> Expr:
        """What each turn of a `for` statement or clause gives."""
        iterable = loop.child_by_field_name("right") or loop
        start, step = ("__aiter__", "__anext__") if loop.children[0].type == "async" else ("__iter__", "__next__")
        item = invoke(self.implied(self.field(loop, "right"), start, iterable), step)
        return awaited(item) if step == "__anext__" else item

    def on_await(self, node: Node) -> Expr:
        return awaited(self._any_of(node))

    def on_conditional_expression(self, node: Node) -> Expr:
        chosen, condition, otherwise = children(node)
        self.expr(condition)
        return either(self.expr(chosen), self.expr(otherwise))

    def _chain(self, node: Node) -> tuple[Node, list[Node]]:
        """The first operand of `a + b + c`, and the operations in order. A long chain needs no recursion."""
        operations, kind = [], node.kind_id
        while node.kind_id == kind:
            operations.append(node)
            node = node.children[0]
        return node, operations[::-1]

    def on_boolean_operator(self, node: Node) -> Expr:
        first, operations = self._chain(node)
        value = self.expr(first)
        for operation in operations:
            right = self.field(operation, "right")
            value = either(value, right) if _operator(operation) == "or" else right
        return value

    def on_binary_operator(self, node: Node) -> Expr:
        first, operations = self._chain(node)
        value = self.expr(first)
        if len(operations) > _MAX_OPERANDS:
            value = UNKNOWN
        for operation in operations:
            right = self.field(operation, "right")
            if value is not STR:
                value = self.implied(value, _OPERATORS[_operator(operation)], operation, right)
        return value

    def on_subscript(self, node: Node, method: str = "__getitem__") -> Expr:
        value, *indexes = children(node)
        base = self.expr(value)
        for index in indexes:
            self.expr(index)
        item = self.implied(base, method, node, UNKNOWN)
        kind = indexes[0].type if len(indexes) == 1 and base is not UNKNOWN else ""
        if kind == "slice":
            return base
        at = self.word(indexes[0]) if kind == "integer" else ""
        return x.Item(base, int(at), item) if at.isdigit() and len(at) < 3 else item

    def unpack(self, target: Node | None, value: Expr) -> list[tuple[Node, Expr]]:
        """The simple targets inside `target`, each with its part of `value`."""
        if target is None:
            return []
        kind = target.type
        if kind in ("as_pattern_target", "parenthesized_expression"):
            return self.unpack(nth(target, 0), value)
        if kind in SPLATS:
            return self.unpack(nth(target, 0), builtin("list"))
        if kind not in _SEQUENCES:
            return [(target, value)]
        parts = children(target)
        if kind == "tuple_pattern" and target.child_count == 3:
            return self.unpack(parts[0], value)
        known = value is not UNKNOWN and not any(part.type in SPLATS for part in parts)
        return [
            pair
            for at, part in enumerate(parts)
            for pair in self.unpack(part, x.Item(value, at, x.Attr(value, position(at))) if known else UNKNOWN)
        ]


def _operator(operation: Node) -> str:
    operator = operation.child_by_field_name("operator")
    if operator is None:
        raise ValueError("an operation without an operator")
    return operator.type
