"""Reads Go's types and signatures. A type is read as a value of it, and a pointer as what it points to.

`map[string]*User` refers to `User`, and gives the prelude's `_map` of a string and a `User`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin, either
from gate.facts.file import REST, Param
from gate.languages.go.context import GoContext
from gate.languages.go.names import ADDRESS, BASIC_TYPES, CHANNEL, MAP, SLICE
from gate.syntax.nodes import children, nth, text

NAMED_TYPES = ("type_identifier", "qualified_type", "generic_type")
_BASIC_VALUES = {name: builtin(name) for name in BASIC_TYPES} | {"byte": builtin("uint8"), "rune": builtin("int32")}


def type_name(node: Node | None) -> Node | None:
    """The last identifier of `T`, `*T`, `p.T` or `T[A]`."""
    while node is not None and node.type != "type_identifier":
        if node.type not in (*NAMED_TYPES, "pointer_type", "parenthesized_type"):
            return None
        node = nth(node, -1 if node.type == "qualified_type" else 0)
    return node


def names_of(node: Node) -> list[Node]:
    """The names that a declaration such as `a, b int` introduces."""
    return [name for name in node.children_by_field_name("name") if name.is_named]


@handles("type_identifier")
def read_type_identifier(cx: GoContext, node: Node) -> Expr:
    """A type parameter is bound as a local, and is a value already. Any other name gives a value of that type."""
    name = text(node)
    if name in _BASIC_VALUES and cx.locals.get(name) is None:
        return UNKNOWN if name == "any" else _BASIC_VALUES[name]
    named = cx.name(node)
    if type(named) is x.Name:
        cx.count_type_arguments(named, 0)
    return named if type(named) is x.Var else x.Of(named)


@handles("qualified_type")
def read_qualified_type(cx: GoContext, node: Node) -> Expr:
    package, *_, name = children(node)
    cx.qualifiers.add(text(package))
    named = cx.attr(cx.name(package), name)
    cx.count_type_arguments(named, 0)
    return x.Of(named)


@handles("generic_type")
def read_generic_type(cx: GoContext, node: Node) -> Expr:
    named = cx.field(node, "type")
    args = tuple([cx.expr(arg) for arg in children(node.child_by_field_name("type_arguments"))])
    cx.count_type_arguments(named, len(args))
    return x.Of(named.type, args) if type(named) is x.Of else UNKNOWN


def pointer_to(value: Expr) -> Expr:
    """The value of the type `*T`, or of `&value`."""
    if type(value) is x.Of:
        return x.Of(value.type, value.args, value.pointers + 1)
    is_untyped = isinstance(value, x.Unknown | x.Var | x.Func | x.Shape | x.Either)
    return value if is_untyped else x.Intrinsic(ADDRESS, (value,), x.last_name(value))


@handles("pointer_type")
def read_pointer_type(cx: GoContext, node: Node) -> Expr:
    return pointer_to(cx.expr(nth(node, 0)))


@handles("parenthesized_type", "parenthesized_expression", "negated_type", "type_elem", "type_constraint")
def read_wrapper(cx: GoContext, node: Node) -> Expr:
    """`(T)` and `~T` both give `T`. A union such as `int | string` gives nothing known."""
    values = [cx.expr(child) for child in children(node)]
    return values[0] if len(values) == 1 else UNKNOWN


def _read_content(cx: GoContext, node: Node, field: str) -> Expr:
    """`any` alone is of no known type, but a `[]any` is known not to be a `[]string`."""
    part = node.child_by_field_name(field)
    value = cx.expr(part)
    return _BASIC_VALUES["any"] if value is UNKNOWN and text(part) in ("any", "interface{}") else value


@handles("slice_type", "array_type", "implicit_length_array_type")
def read_slice_type(cx: GoContext, node: Node) -> Expr:
    cx.field(node, "length")
    return builtin(SLICE, _read_content(cx, node, "element"))


@handles("map_type")
def read_map_type(cx: GoContext, node: Node) -> Expr:
    return builtin(MAP, _read_content(cx, node, "key"), _read_content(cx, node, "value"))


@handles("channel_type")
def read_channel_type(cx: GoContext, node: Node) -> Expr:
    return builtin(CHANNEL, cx.field(node, "value"))


@handles("function_type", "method_elem")
def read_function_type(cx: GoContext, node: Node) -> Expr:
    params, results = read_signature(cx, node)
    return x.Func(tuple([param.type for param in params]), result_value(results))


@handles("struct_type", "interface_type")
def read_unnamed_type(cx: GoContext, node: Node) -> Expr:
    """`struct{ ID int }` or `interface{ Close() }` where it has no name: a value with just those members."""
    members: dict[str, Expr] = {}
    embedded = []
    for member in children(nth(node, 0) if node.type == "struct_type" else node):
        stated = member.child_by_field_name("type")
        value, names = cx.expr(stated or member), names_of(member)
        members |= dict.fromkeys([text(name) for name in names] or [text(type_name(stated))], value)
        if not names:
            embedded.append(value)
    return either(x.Shape(tuple(members), tuple(members.values())), *embedded) if members else UNKNOWN


def read_signature(cx: GoContext, node: Node) -> tuple[list[Param], list[Param]]:
    """The parameters and the results of a function."""
    params, result = _read_parameters(cx, node.child_by_field_name("parameters")), node.child_by_field_name("result")
    if result is not None and result.type != "parameter_list":
        return params, [Param("", cx.expr(result))]
    return params, _read_parameters(cx, result)


def _read_parameters(cx: GoContext, node: Node | None) -> list[Param]:
    """`(a, b int)` has two parameters, and `(int)` has one without a name."""
    params = []
    for each in children(node):
        value = cx.field(each, "type")
        flags = REST * (each.type == "variadic_parameter_declaration")
        params += [Param(name, value, flags) for name in [text(name) for name in names_of(each)] or [""]]
    return params


def bind_type_parameters(cx: GoContext, node: Node) -> list[x.Var]:
    """Bind the type parameters of a declaration as locals.

    They are bound twice, since a constraint may name a later one, as in `[S ~[]E, E any]`.
    """
    listed = children(node.child_by_field_name("type_parameters"))
    for name in [text(name) for each in listed for name in names_of(each)]:
        cx.locals.bind(name, x.Var(name))
    params = []
    for each in listed:
        bound = cx.field(each, "type")
        params += [x.Var(text(name), bound) for name in names_of(each)]
    for param in params:
        cx.locals.bind(param.name, param)
    return params


def result_value(results: list[Param]) -> Expr:
    """The value of a call to a function with these results."""
    return results[0].type if len(results) == 1 else x.TupleOf(tuple([result.type for result in results]))
