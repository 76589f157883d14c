"""Go types and signatures. A pointer is the same value as what it points to."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin, either
from gate.facts.file import REST, Param
from gate.languages.extractor import Extractor
from gate.languages.go.names import BASIC_TYPES
from gate.syntax.nodes import children, nth, text

NAMED = ("type_identifier", "qualified_type", "generic_type")
_BASIC = {name: builtin(name) for name in BASIC_TYPES} | {"byte": builtin("uint8"), "rune": builtin("int32")}


def type_name(node: Node | None) -> Node | None:
    """The last identifier of `T`, `*T`, `p.T` or `T[A]`."""
    while node is not None and node.type != "type_identifier":
        if node.type not in (*NAMED, "pointer_type", "parenthesized_type"):
            return None
        node = nth(node, -1 if node.type == "qualified_type" else 0)
    return node


def names_of(node: Node) -> list[Node]:
    """The names that a declaration such as `a, b int` introduces."""
    return [name for name in node.children_by_field_name("name") if name.is_named]


class Types(Extractor):
    family = "go"
    qualifiers: set[str]
    """The names that stand before a dot somewhere in the file."""

    def on_type_identifier(self, node: Node) -> Expr:
        name = text(node)
        if name in _BASIC and self.local(name) is None:
            return UNKNOWN if name == "any" else _BASIC[name]
        named = self.name(node)
        return named if type(named) is x.Var else x.Of(named)

    def on_qualified_type(self, node: Node) -> Expr:
        package, *_, name = children(node)
        self.qualifiers.add(text(package))
        return x.Of(self.attr(self.name(package), name))

    def on_generic_type(self, node: Node) -> Expr:
        named = self.field(node, "type")
        args = tuple([self.expr(arg) for arg in children(node.child_by_field_name("type_arguments"))])
        return x.Of(named.type, args) if type(named) is x.Of else UNKNOWN

    def on_pointer_type(self, node: Node) -> Expr:
        values = [self.expr(child) for child in children(node)]
        return values[0] if len(values) == 1 else UNKNOWN

    on_parenthesized_type = on_parenthesized_expression = on_negated_type = on_pointer_type
    on_type_elem = on_type_constraint = on_pointer_type

    def on_slice_type(self, node: Node) -> Expr:
        self.field(node, "length")
        return builtin("_slice", self.field(node, "element"))

    on_array_type = on_implicit_length_array_type = on_slice_type

    def on_map_type(self, node: Node) -> Expr:
        return builtin("_map", self.field(node, "key"), self.field(node, "value"))

    def on_channel_type(self, node: Node) -> Expr:
        return builtin("_chan", self.field(node, "value"))

    def on_function_type(self, node: Node) -> Expr:
        params, results = self.signature(node)
        return x.Func(tuple([param.type for param in params]), returned(results))

    on_method_elem = on_function_type

    def on_struct_type(self, node: Node) -> Expr:
        """A struct or an interface without a name."""
        members: dict[str, Expr] = {}
        embedded = []
        for member in children(nth(node, 0) if node.type == "struct_type" else node):
            stated = member.child_by_field_name("type")
            value, names = self.expr(stated or member), names_of(member)
            members |= dict.fromkeys([text(name) for name in names] or [text(type_name(stated))], value)
            if not names:
                embedded.append(value)
        return either(x.Shape(tuple(members), tuple(members.values())), *embedded) if members else UNKNOWN

    on_interface_type = on_struct_type

    def signature(self, node: Node) -> tuple[list[Param], list[Param]]:
        """The parameters and the results of a function."""
        params, result = self.parameters(node.child_by_field_name("parameters")), node.child_by_field_name("result")
        if result is not None and result.type != "parameter_list":
            return params, [Param("", self.expr(result))]
        return params, self.parameters(result)

    def parameters(self, node: Node | None) -> list[Param]:
        params = []
        for each in children(node):
            value = self.field(each, "type")
            flags = REST * (each.type == "variadic_parameter_declaration")
            params += [Param(name, value, flags) for name in [text(name) for name in names_of(each)] or [""]]
        return params

    def type_parameters(self, node: Node) -> list[x.Var]:
        """Bind the type parameters of a declaration. A constraint may name any of them."""
        listed = children(node.child_by_field_name("type_parameters"))
        for name in [text(name) for each in listed for name in names_of(each)]:
            self.bind(name, x.Var(name))
        params = []
        for each in listed:
            bound = self.field(each, "type")
            params += [x.Var(text(name), bound) for name in names_of(each)]
        for param in params:
            self.bind(param.name, param)
        return params


def returned(results: list[Param]) -> Expr:
    """The value of a call to a function with these results."""
    return results[0].type if len(results) == 1 else x.Row(tuple([result.type for result in results]))
