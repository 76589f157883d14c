"""Reads the Kotlin types that a declaration or an expression names, and annotations.

`Map<String, Item>?` refers to three types, and gives a value of the first with the others as its arguments, or null.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, TYPE, UNKNOWN, Expr
from gate.languages.kotlin import names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.syntax import TYPES, after, annotations_in, arguments_of, name_of, receiver_of
from gate.languages.nominal.declarations import bind_type_parameter, find_type_parameter
from gate.syntax.nodes import all_of, child, children, nth


def standard(name: str, *args: Expr) -> Expr:
    """A value of a type of Kotlin's prelude."""
    return x.Intrinsic(names.STANDARD, args, name)


@handles("user_type")
def read_user_type(cx: KotlinContext, node: Node) -> Expr:
    named: Expr | None = None
    args: tuple[Expr, ...] = ()
    for part in children(node):
        if part.type == "type_arguments":
            args = read_type_arguments(cx, part)
            cx.count_type_arguments(named or UNKNOWN, len(args))
        elif part.type != "identifier":
            cx.expr(part)
        elif named is not None:
            named, args = cx.refer(x.Attr(named, name_of(part), TYPE), part), ()
        elif (variable := find_type_parameter(cx, name_of(part))) is not None:
            return variable
        elif name_of(part) == "Nothing" and node.named_child_count == 1:
            return NEVER
        else:
            named = cx.refer(x.Name(name_of(part), TYPE), part)
    return UNKNOWN if named is None else x.Of(named, args)


def read_type_arguments(cx: KotlinContext, node: Node | None) -> tuple[Expr, ...]:
    return tuple([cx.expr(child(each, *TYPES)) for each in all_of(node, "type_projection")])


def read_type_in_index(cx: KotlinContext, node: Node) -> Expr:
    """A type argument that the grammar was made to read as an expression. It is a plain or dotted name."""
    if node.type == "identifier":
        return find_type_parameter(cx, name_of(node)) or x.Of(cx.refer(x.Name(name_of(node), TYPE), node))
    outer, name = read_type_in_index(cx, node.named_children[0]), node.named_children[-1]
    return x.Of(cx.refer(x.Attr(outer.type if type(outer) is x.Of else UNKNOWN, name_of(name), TYPE), name))


@handles("nullable_type")
def read_nullable_type(cx: KotlinContext, node: Node) -> Expr:
    return x.either(read_wrapped_type(cx, node), NULL)


@handles("parenthesized_type", "non_nullable_type")
def read_wrapped_type(cx: KotlinContext, node: Node) -> Expr:
    cx.expr(child(node, "type_modifiers"))
    return cx.expr(child(node, *TYPES))


@handles("function_type")
def read_function_type(cx: KotlinContext, node: Node) -> Expr:
    cx.expr(child(node, "type_modifiers"))
    receiver = receiver_of(node)
    params = [standard(names.RECEIVER_TYPE, cx.expr(receiver))] if receiver is not None else []
    for each in children(child(node, "function_type_parameters")):
        params.append(cx.expr(child(each, *TYPES) if each.type == "parameter" else each))
    return x.Func(tuple(params), cx.expr(after(node, "->")))


def read_type_parameters(cx: KotlinContext, node: Node) -> list[x.Var]:
    """Bring a declaration's type parameters into scope, with the bounds of its `where` too."""
    listed = all_of(child(node, "type_parameters"), "type_parameter")
    bounds: dict[str, list[Expr]] = {name_of(child(each, "identifier")): [] for each in listed}
    for name in bounds:
        bind_type_parameter(cx, name)
    for each in (*listed, *all_of(child(node, "type_constraints"), "type_constraint")):
        stated = x.without_null(cx.expr(after(each, ":")))
        if stated is not UNKNOWN and x.last_name(stated) != "Any":
            bounds.get(name_of(child(each, "identifier")), []).append(stated)
    return [bind_type_parameter(cx, name, x.either(*found) if found else UNKNOWN) for name, found in bounds.items()]


def read_annotations(cx: KotlinContext, modifiers: Node | None) -> list[Expr]:
    return [each for annotation in annotations_in(modifiers) for each in _annotations(cx, annotation)]


@handles("annotation", "file_annotation")
def read_annotation(cx: KotlinContext, node: Node) -> None:
    _annotations(cx, node)


def _annotations(cx: KotlinContext, node: Node) -> Sequence[Expr]:
    """As in Java, `@Test` is its type and `@Get("/a")` a call of that. `@[A B]` is two."""
    found = []
    for each in all_of(node, "user_type", "constructor_invocation"):
        value = cx.expr(each if each.type == "user_type" else nth(each, 0))
        named = value.type if type(value) is x.Of else UNKNOWN
        listed = sorted(arguments_of(child(each, "value_arguments")), key=lambda arg: arg.name is not None)
        keywords = [cx.refer(x.Attr(value, name_of(arg.name)), arg.name) for arg in listed if arg.name is not None]
        args = tuple([_element(cx, arg.value) for arg in listed])
        found.append(x.Call(named, args, tuple(map(x.last_name, keywords))) if args else named)
    return found


def _element(cx: KotlinContext, node: Node) -> Expr:
    """Java's `Cart.class` is a `Class<Cart>` in an annotation, and so is `Cart::class` here."""
    if node.type == "collection_literal":
        return x.TupleOf(tuple([_element(cx, each) for each in children(node)]))
    value = cx.expr(node)
    if type(value) is x.Intrinsic and value.name == "KClass" and type(inner := value.args[0]) is x.Intrinsic:
        return x.builtin("Class", x.Of(inner.args[0]))
    return value
