"""Rust's expressions."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin, invoke
from gate.facts.file import CALLS
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.patterns import Patterns, element, first_argument
from gate.languages.rust.tables import clearest
from gate.languages.rust.types import word
from gate.syntax.nodes import children, nth, text

STR = builtin("str")
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "|": "bitor", "&": "bitand", "^": "bitxor"}
_OPERATORS = _ARITHMETIC | {f"{sign}=": f"{name}_assign" for sign, name in _ARITHMETIC.items()}
_MAX_OPERATORS = 4
_FILLERS = {"push": 1, "push_back": 1, "insert": 2}
"""Methods whose arguments show what an empty collection holds, with how many they take."""


class Expressions(Patterns):
    contextual = frozenset({"closure_expression"})

    def on_identifier(self, node: Node) -> Expr:
        return self.free_name(node, VALUE)

    on_self = on_identifier

    def on_scoped_identifier(self, node: Node) -> Expr:
        return self.path(node, VALUE)

    def _skip(self, node: Node) -> None:
        pass

    on_label = on_lifetime = on_attribute_item = on_inner_attribute_item = on_line_comment = on_token_tree = _skip

    def on_string_literal(self, node: Node) -> Expr:
        return builtin("slice", builtin("u8")) if (node.text or b"")[:1] == b"b" else STR

    on_raw_string_literal = on_string_literal

    # Members and calls

    def on_field_expression(self, node: Node) -> Expr:
        base, name = self.field(node, "value"), node.child_by_field_name("field")
        if name is None:
            return UNKNOWN
        if name.type != "integer_literal":
            return self.refer(self.shared_attr(base, word(name), VALUE), name)
        if base is UNKNOWN or not text(name).isdigit():
            return UNKNOWN
        with self.guard():
            return x.Item(base, int(text(name)), self.refer(x.Attr(base, text(name), VALUE), name))

    def on_generic_function(self, node: Node) -> Expr:
        self.type_arguments(node)
        return self.field(node, "function")

    def on_call_expression(self, node: Node) -> Expr:
        function = node.child_by_field_name("function")
        type_args: tuple[Expr, ...] = ()
        kind, receiver, method = function and function.type, None, ""
        if function is not None and kind == "generic_function":
            type_args, function = self.type_arguments(function), function.child_by_field_name("function")
            kind = function and function.type
        if function is None:
            return UNKNOWN
        if kind == "field_expression" and (name := function.child_by_field_name("field")) is not None:
            receiver, method = function.child_by_field_name("value"), word(name)
            callee = self.refer(self.shared_attr(self.expr(receiver), method, CALLABLE), name)
        else:
            count, callee = len(self.refs), self.expr(function)
            if len(self.refs) == count:
                # Calling a local must not turn the reference that gave it its value into a call.
                callee = x.Either((callee,)) if callee is not UNKNOWN else callee
        args, spread = [], False
        for arg, attributes in attributed(node.child_by_field_name("arguments")):
            args.append(arg)
            spread |= attributes.is_conditional
        self.guarded += spread
        made = self.call(callee, function, args, spread=spread, type_args=type_args)
        self.guarded -= spread
        if type(made) is x.Call and len(made.args) == 2 and x.last_name(made) in ("route", "at"):
            self._earlier_handlers(made, args[0])
        if type(made) is x.Call and _FILLERS.get(method) == len(args):
            self._fill(word(receiver), made.args)
        return self._collected(made, type_args[0]) if type_args else made

    def _earlier_handlers(self, route: x.Call, path: Node) -> None:
        """In `route("/", get(a).post(b))`, the call itself registers only the last handler."""
        verb = route.args[1]
        while type(verb) is x.Call and type(verb.callee) is x.Attr:
            verb = verb.callee.base
            if type(verb) is x.Call and len(verb.args) == 1:
                self._registration(x.Call(route.callee, (route.args[0], verb)), [path])

    def _fill(self, name: str, contents: tuple[Expr, ...]) -> None:
        empty = self.local(name)
        if type(empty) is x.Call and type(empty.callee) is x.Attr and empty.callee.name in ("new", "with_capacity"):
            if x.last_name(empty.callee.base) in ("Vec", "VecDeque", "HashMap", "BTreeMap"):
                self.assign(
                    name,
                    x.Of(empty.callee.base, contents[-1:] if "Vec" in x.last_name(empty.callee.base) else contents),
                )
        elif empty == builtin("Vec", UNKNOWN):
            self.assign(name, builtin("Vec", contents[-1]))

    def _collected(self, value: Expr, stated: Expr) -> Expr:
        """`collect` into a collection whose elements are left to inference."""
        if type(value) is x.Call and type(value.callee) is x.Attr and value.callee.name == "collect":
            if type(stated) is x.Of and stated.args == (UNKNOWN,):
                return x.Of(stated.type, (element(value.callee.base),))
            return stated
        return value

    def on_struct_expression(self, node: Node) -> Expr:
        type_ = self.path(node.child_by_field_name("name"), TYPE)
        self.mark(type_.value if type(type_) is x.TypeOf else type_, CALLS)
        shape = x.Module("", tables.FIELDS, (type_, UNKNOWN))
        fields: dict[str, Expr] = {}
        for part in children(node.child_by_field_name("body")):
            inner = attributed(part)
            if part.type == "base_field_initializer" or not inner:
                self.descend(part)
                continue
            name, attributes = inner[0]
            with self.guard(attributes.is_conditional):
                self.refer(x.Attr(shape, word(name), VALUE), name)
                value = self.expr(inner[-1][0])
            if value is not UNKNOWN and len(fields) < 8:
                fields[word(name)] = value
        return x.Module("", tables.BUILT, (type_, x.Shape(tuple(fields), tuple(fields.values()))))

    def on_closure_expression(self, node: Node) -> Expr:
        expected = self.take_expected()
        listed = node.child_by_field_name("parameters")
        params = [p for p in (listed.children if listed else ()) if p.type == "_" or (p.is_named and not p.is_extra)]
        types = []
        with self.function():
            for at, param in enumerate(params):
                given = x.Input(expected, at) if expected is not UNKNOWN else UNKNOWN
                types.append(self.type_of(param.child_by_field_name("type")) if param.type == "parameter" else UNKNOWN)
                inner = param.child_by_field_name("pattern") if param.type == "parameter" else param
                self.pattern(inner, given if types[-1] is UNKNOWN else types[-1])
            stated = self.type_of(node.child_by_field_name("return_type"))
            value = self.field(node, "body")
        return x.Func(tuple(types), value if stated is UNKNOWN else stated)

    # Operators

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expr(nth(node, -1))

    on_reference_expression = on_else_clause = on_unsafe_block = on_const_block = on_parenthesized_expression

    def on_binary_expression(self, node: Node) -> Expr:
        """An operator calls a method of its left operand. A long chain is read without recursion."""
        chain = []
        while node.type == "binary_expression" and (left := node.child_by_field_name("left")) is not None:
            chain.append(node)
            node = left
        value = self.expr(node) if chain else UNKNOWN
        for at, step in enumerate(reversed(chain)):
            value = self._operate(step, value if at < _MAX_OPERATORS else UNKNOWN)
        return value

    def on_compound_assignment_expr(self, node: Node) -> None:
        self._operate(node, self.field(node, "left"))

    def _operate(self, node: Node, left: Expr) -> Expr:
        operator, right = node.child_by_field_name("operator"), self.field(node, "right")
        method = _OPERATORS.get(text(operator))
        if (
            operator is None
            or method is None
            or left is UNKNOWN
            or (type(left) is x.Of and type(left.type) is x.Builtin)
        ):
            return UNKNOWN
        with self.guard():
            return self.refer(
                x.Call(x.Attr(x.Module("", tables.OPERAND, (left,)), method, CALLABLE), (right,)), operator, CALLS
            )

    def on_unary_expression(self, node: Node) -> Expr:
        value = self.expr(nth(node, -1))
        return value if node.children[0].type == "*" else UNKNOWN

    def on_try_expression(self, node: Node) -> Expr:
        return first_argument(self.expr(nth(node, 0)))

    def on_await_expression(self, node: Node) -> Expr:
        return invoke(self.expr(nth(node, 0)), "awaited")

    def on_async_block(self, node: Node) -> Expr:
        return builtin("Future", self.expr(nth(node, -1)))

    def on_type_cast_expression(self, node: Node) -> Expr:
        self.field(node, "value")
        return self.type_of(node.child_by_field_name("type"))

    def on_index_expression(self, node: Node) -> Expr:
        base, position = self.expr(nth(node, 0)), self.expr(nth(node, 1))
        if base is UNKNOWN:
            return UNKNOWN
        with self.guard():
            method = x.Attr(x.Module("", tables.OPERAND, (base,)), "index", CALLABLE)
            self.refer(x.Call(method, (position,)), node.children[1], CALLS)
        return x.Module("", tables.INDEXED, (base, invoke(base, "index", position), position))

    def on_range_expression(self, node: Node) -> Expr:
        self.descend(node)
        return builtin("Range")

    def on_tuple_expression(self, node: Node) -> Expr:
        return x.Row(tuple(self.listed(node)))

    def on_array_expression(self, node: Node) -> Expr:
        items = self.listed(node)
        return builtin("slice", items[0] if items else UNKNOWN)

    def listed(self, node: Node) -> list[Expr]:
        values = []
        for item, attributes in attributed(node):
            self.guarded += attributes.is_conditional
            values.append(self.expr(item))
            self.guarded -= attributes.is_conditional
        return values

    def on_assignment_expression(self, node: Node) -> None:
        left = node.child_by_field_name("left")
        if self.origin != (0, 0) and left is not None and node.parent and node.parent.type == "array_expression":
            # A macro's named argument.
            self.field(node, "right")
            return
        before, value = self.expr(left), self.field(node, "right")
        if left is not None and left.type == "identifier" and before in (UNKNOWN, x.Name("None", VALUE)):
            self.assign(word(left), value)

    # Control flow

    def on_let_declaration(self, node: Node) -> None:
        annotation = node.child_by_field_name("type")
        stated = self.type_of(annotation)
        value = self.expecting(stated, node.child_by_field_name("value"))
        self.field(node, "alternative")
        if annotation is not None:
            inferred = stated is UNKNOWN or (type(stated) is x.Of and UNKNOWN in stated.args)
            value = clearest(stated, self._collected(value, stated)) if inferred else stated
        self.pattern(node.child_by_field_name("pattern"), value)

    def on_let_condition(self, node: Node) -> None:
        self.pattern(node.child_by_field_name("pattern"), self.field(node, "value"))

    def on_if_expression(self, node: Node) -> Expr:
        with self.block():
            self.field(node, "condition")
            value = self.field(node, "consequence")
        return clearest(value, self.field(node, "alternative"))

    def on_while_expression(self, node: Node) -> None:
        with self.block():
            self.descend(node)

    def on_for_expression(self, node: Node) -> None:
        items = element(self.field(node, "value"))
        with self.block():
            self.pattern(node.child_by_field_name("pattern"), items)
            self.field(node, "body")

    def on_match_expression(self, node: Node) -> Expr:
        matched = self.field(node, "value")
        values = []
        for arm in children(node.child_by_field_name("body")):
            attributes = Attributes([child for child in arm.named_children if child.type == "attribute_item"])
            test = arm.child_by_field_name("pattern")
            condition = test.child_by_field_name("condition") if test is not None else None
            with self.block(), self.guard(attributes.is_conditional):
                if nth(test, 0) != condition:
                    self.pattern(nth(test, 0), matched)
                self.expr(condition)
                values.append(self.field(arm, "value"))
        return clearest(*values)
