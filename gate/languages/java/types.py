"""Reads the Java types that a declaration or an expression names, and annotations.

`Map<String, Item>` refers to three types, and gives a value of the first with the others as its arguments.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, Expr
from gate.facts.file import Quoted
from gate.languages.java.builtin_types import PRIMITIVE, VOID, array_of
from gate.languages.java.context import JavaContext
from gate.languages.java.repairs import JOINER
from gate.languages.nominal.declarations import find_type_parameter
from gate.syntax.nodes import all_of, child, children, nth, text

ANNOTATIONS = ("annotation", "marker_annotation")
_NULLABLE = frozenset({"Nullable", "CheckForNull", "NullableDecl"})
"""Many libraries have these, so they go by their last name."""


class Parameter(NamedTuple):
    name: Node | None
    value: Expr
    """Its type. For `Item... items`, that of one argument."""


@handles("integral_type", "floating_point_type", "boolean_type", "void_type")
def read_primitive_type(cx: JavaContext, node: Node) -> Expr:
    return PRIMITIVE.get(text(node), VOID)


@handles("type_identifier")
def read_type_identifier(cx: JavaContext, node: Node) -> Expr:
    name = text(node)
    if name == "var" or (name == "val" and cx.may_use_lombok):
        return UNKNOWN
    if JOINER in name:
        return x.Of(read_type_name(cx, node))
    return find_type_parameter(cx, name) or cx.shared_of(cx.refer(cx.shared_name(name, TYPE), node))


@handles("scoped_type_identifier")
def read_scoped_type_identifier(cx: JavaContext, node: Node) -> Expr:
    outer, *annotations, name = children(node)
    base = cx.expr(outer)
    for annotation in annotations:
        cx.expr(annotation)
    return x.Of(cx.attr(base.type if type(base) is x.Of else UNKNOWN, name, TYPE))


@handles("generic_type")
def read_generic_type(cx: JavaContext, node: Node) -> Expr:
    raw = cx.expr(nth(node, 0))
    args = read_type_arguments(cx, nth(node, 1))
    if args:  # `new ArrayList<>()` and a raw `List` give none, and are valid.
        cx.count_type_arguments(raw, len(args))
    return x.Of(raw.type, args) if type(raw) is x.Of else raw


def read_type_arguments(cx: JavaContext, node: Node | None) -> tuple[Expr, ...]:
    return tuple([cx.expr(arg) for arg in children(node)])


@handles("array_type")
def read_array_type(cx: JavaContext, node: Node) -> Expr:
    cx.field(node, "dimensions")
    return array_of(cx.field(node, "element"), node.child_by_field_name("dimensions"))


@handles("wildcard", "annotated_type")
def read_wrapped_type(cx: JavaContext, node: Node) -> Expr:
    """`? extends Item` and `@Valid Item` are both an `Item`."""
    values = [cx.expr(each) for each in children(node) if each.type != "super"]
    if not values or children(node)[-1].type in ANNOTATIONS:
        return UNKNOWN
    return with_nullability(values[-1], values[:-1])


def read_type_name(cx: JavaContext, node: Node | None) -> Expr:
    """A type whose name the grammar reads as plain identifiers."""
    if node is not None and node.type == "scoped_identifier":
        return cx.attr(read_type_name(cx, nth(node, 0)), nth(node, -1), TYPE)
    if node is None:
        return UNKNOWN
    first, *rest = cx.source[node.start_byte : node.end_byte].decode().split(".")
    value = cx.refer(x.Name(first, TYPE), node)
    for name in rest:
        value = cx.refer(x.Attr(value, name, TYPE), node)
    return value


@handles("annotation", "marker_annotation")
def read_annotation(cx: JavaContext, node: Node) -> Expr:
    """`@Test` is its type, and `@Get("/a")` a call of that. A lone argument is the element `value`."""
    name = node.child_by_field_name("name")
    # Lombok's `onMethod = @__(@Id)` only holds other annotations.
    named = UNKNOWN if cx.may_use_lombok and not text(name).strip("_") else read_type_name(cx, name)
    value = x.Of(named)
    args: list[Expr] = []
    keywords: list[str] = []
    for arg in children(node.child_by_field_name("arguments")):
        if arg.type == "element_value_pair":
            keywords.append(x.last_name(cx.attr(value, arg.child_by_field_name("key"), CALLABLE)))
            args.append(cx.field(arg, "value"))
        else:
            cx.refer(x.Attr(value, "value", CALLABLE), arg)
            args.append(cx.expr(arg))
    return x.Call(named, tuple(args), tuple(keywords)) if args else named


@handles("element_value_array_initializer")
def read_element_values(cx: JavaContext, node: Node) -> Expr:
    return x.TupleOf(tuple([cx.expr(each) for each in children(node)]))


def with_nullability(value: Expr, annotations: Sequence[Expr]) -> Expr:
    """`@Nullable Cart` is a cart or null."""
    is_nullable = annotations and value is not UNKNOWN and any(x.last_name(each) in _NULLABLE for each in annotations)
    return x.either(value, x.NULL) if is_nullable else value


def read_parameter(cx: JavaContext, node: Node, position: int = 0) -> Parameter:
    """A `Param` keeps no annotations, so the name in `@Named("main") Clock clock` goes among the file's strings."""
    annotations = []
    for each in all_of(node, "modifiers", *ANNOTATIONS):
        annotations += [cx.expr(one) for one in (children(each) if each.type == "modifiers" else [each])]
    for named in annotations:
        if type(named) is x.Call and type(first := named.args[0]) is x.Text:
            cx.strings.append(Quoted(cx.owner, first.texts[0], node.start_point[0] + 1, named, position))
    if node.type == "spread_parameter":
        stated = next((each for each in children(node) if each.type not in ("modifiers", *ANNOTATIONS)), None)
        return Parameter(nth(child(node, "variable_declarator"), 0), with_nullability(cx.expr(stated), annotations))
    value = array_of(cx.field(node, "type"), node.child_by_field_name("dimensions"))
    name = node.child_by_field_name("name") or child(node, "underscore_pattern")
    return Parameter(name, with_nullability(value, annotations))
