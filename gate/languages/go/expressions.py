"""Go expressions: selectors, calls and literals."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CONFORMS
from gate.languages.go.names import BASIC_TYPES, BUILTINS, FIRST, ITEM, KEYS, SECOND
from gate.languages.go.types import NAMED, Types
from gate.syntax.nodes import children, nth, text

NEW_OF_VALUE = "nEw"
"""Stands in for `new` where the grammar, which expects a type, has rejected `new(value)`."""

_POSITIONS = {"_slice": {ITEM: 0, SECOND: 0}, "_map": {ITEM: 1, FIRST: 0, SECOND: 1}, "_chan": {FIRST: 0}}
_INERT = BASIC_TYPES | BUILTINS


def part(container: Expr, member: str) -> Expr:
    """What indexing or ranging over `container` gives."""
    if type(container) is x.Of and type(container.type) is x.Builtin:
        at = _POSITIONS.get(container.type.name, {}).get(member)
        return UNKNOWN if at is None else container.args[at]
    return UNKNOWN if container is UNKNOWN else x.Attr(container, member)


def may_be_named(value: Expr) -> bool:
    """Whether `value` can have a type that the repository declares."""
    if type(value) is x.Of:
        return type(value.type) is not x.Builtin
    return isinstance(value, x.Name | x.Attr | x.Call | x.Item)


class Expressions(Types):
    def on_identifier(self, node: Node) -> Expr:
        return self.name(node)

    def on_selector_expression(self, node: Node) -> Expr:
        base = self.field(node, "operand")
        if type(base) is x.Name:
            self.qualifiers.add(base.name)
        return self.attr(base, node.child_by_field_name("field"))

    def on_index_expression(self, node: Node) -> Expr:
        base = self.field(node, "operand")
        self.field(node, "index")
        return part(base, ITEM)

    def on_slice_expression(self, node: Node) -> Expr:
        return self._first_of(children(node))

    def _first_of(self, nodes: list[Node]) -> Expr:
        """Read them all, and give the value of the first."""
        values = [self.expr(node) for node in nodes]
        return values[0]

    def on_unary_expression(self, node: Node) -> Expr:
        value = self.field(node, "operand")
        return part(value, FIRST) if node.children[0].type == "<-" else value

    def on_binary_expression(self, node: Node) -> Expr:
        """Arithmetic on a named type gives that type. A long chain is read without recursion."""
        operator, rights, left = text(node.child_by_field_name("operator")), [], node
        while left.type == "binary_expression":
            rights.append(left.child_by_field_name("right"))
            left = left.children[0]
        value = self.expr(left)
        for right in reversed(rights):
            self.expr(right)
        # A constant may be untyped, and then the other operand decides.
        typed = type(value) is x.Of or type(value) is x.Call
        return value if typed and operator in ("+", "-", "*", "/", "%", "|", "&", "^", "&^") else UNKNOWN

    def on_type_assertion_expression(self, node: Node) -> Expr:
        self.field(node, "operand")
        return self.field(node, "type")

    def on_type_instantiation_expression(self, node: Node) -> Expr:
        generic, *_ = [self.expr(child) for child in children(node)]
        return generic.type if type(generic) is x.Of else UNKNOWN

    def conforms(self, value: Expr, wanted: Expr, node: Node) -> None:
        """`value` is used as a `wanted`. If that is an interface, the value's type must have its methods."""
        if may_be_named(value) and (type(wanted) is x.Expected or may_be_named(wanted)) and value != wanted:
            self.refer(x.Row((value, wanted)), node, CONFORMS)

    # Calls

    def on_call_expression(self, node: Node) -> Expr:
        function, args = node.children[0], children(node.child_by_field_name("arguments"))
        if function.type == "identifier" and args and self.local(name := text(function)) is None:
            if name in ("make", "new", "append", NEW_OF_VALUE):
                return self._first_of(args)
            if name in BASIC_TYPES:
                self.expr(args[0])
                return self.on_type_identifier(function)
        type_args = children(node.child_by_field_name("type_arguments"))
        if function.type == "index_expression" and self.local(text(function.children[0])) is None:
            function, type_args = function.children[0], children(function)[1:]
        # Nothing tells `generic[T](a)` from `handlers[i](a)`; calling a container has no result and proves nothing.
        given = [self.expr(arg) for arg in type_args]
        given = [each if arg.type == "type_elem" else x.Of(each) for arg, each in zip(type_args, given, strict=True)]
        return self._call(self.expr(function), function, args, given)

    def on_type_conversion_expression(self, node: Node) -> Expr:
        """The grammar reads `generic[T](a)` as a conversion too."""
        stated, operand = children(node)[0], children(node)[-1]
        if stated.type != "generic_type":
            self.expr(operand)
            return self.expr(stated)
        given = [self.expr(arg) for arg in children(stated.child_by_field_name("type_arguments"))]
        named = self.field(stated, "type")
        return self._call(named.type if type(named) is x.Of else UNKNOWN, stated, [operand], given)

    def _call(self, callee: Expr, node: Node, args: list[Node], type_args: Sequence[Expr]) -> Expr:
        spread = bool(args) and args[-1].type == "variadic_argument"
        # The results of one call may be all the arguments of another.
        if len(args) == 1 and args[0].type in ("call_expression", "type_conversion_expression"):
            spread = text(args[0].children[0]) not in _INERT
        made = self.call(callee, node, args, spread=spread, type_args=type_args)
        if type(made) is x.Call and not (type(callee) is x.Name and callee.name in _INERT):
            for at, value in enumerate(made.args):
                self.conforms(value, x.Expected(made, at), args[at])
        return made

    # Literals

    def on_composite_literal(self, node: Node) -> Expr:
        stated = node.children[0]
        value = self.expr(stated)
        self._elements(node.child_by_field_name("body"), value)
        if stated.type in NAMED and type(value) is x.Of:
            return x.Call(value.type, type_args=value.args, new=True)
        return value

    def _elements(self, body: Node | None, value: Expr) -> None:
        """The elements of a literal whose type `value` has."""
        is_container = type(value) is x.Of and type(value.type) is x.Builtin
        item, keys = part(value, ITEM), x.Module("", KEYS, (value,))
        fields: dict[str, tuple[Node, Expr]] = {}
        for element in children(body):
            if element.type != "keyed_element":
                self._element(nth(element, 0), item, checked=is_container)
                continue
            key, given = nth(nth(element, 0), 0), nth(nth(element, -1), 0)
            if key is None or given is None:
                continue
            if is_container or key.type != "identifier":
                self._element(key, part(value, FIRST), checked=False)
                self._element(given, item)
            elif given.type == "literal_value":
                self.attr(keys, key)
                self._elements(given, item)
            else:
                field = UNKNOWN if type(value) is x.Shape else self.attr(keys, key)
                fields[text(key)] = given, self.expr(given)
                self.conforms(fields[text(key)][1], field, given)
        self._handlers_in(x.last_name(value), fields)

    def _element(self, node: Node | None, wanted: Expr, checked: bool = True) -> None:
        if node is not None and node.type == "literal_value":
            self._elements(node, wanted)
        elif node is not None:
            self.conforms(self.expr(node), wanted if checked else UNKNOWN, node)

    def _handlers_in(self, struct: str, fields: dict[str, tuple[Node, Expr]]) -> None:
        """Setting a field such as `Command.RunE` registers a handler as a call would."""
        for name, (node, handler) in fields.items():
            if ("call", name) in self._entry_rules:
                label = fields.get("Use") or fields.get("Name")
                self._registration(x.Call(x.Attr(x.Name(struct), name), (handler,)), [label[0] if label else node])

    def string(self, node: Node) -> str | None:
        return text(node)[1:-1] if node.type.endswith("string_literal") else None
