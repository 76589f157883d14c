"""Reads what calls something in C#: invocations, indexers, `new`, initializers and attributes.

`new List<int> { 1 }` calls a constructor and then `Add`, and `items[0]` calls the member `this[]`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_keys, require_support
from gate.facts import exprs as x
from gate.facts.exprs import ANY, CALLABLE, TYPE, UNKNOWN, VALUE, Expr
from gate.facts.file import INDEXED, USES, WRITES, RefKind
from gate.languages.csharp.builtin_types import element_of, generic, non_null
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.names import read_name, read_stated_type
from gate.languages.csharp.syntax import identifier, operand
from gate.languages.nominal.null_checks import (
    ASSERTIONS,
    after_assertion,
    as_tested,
)
from gate.syntax.nodes import child, children, nth, text

INDEXER = "this[]"
ATTRIBUTE = "Attribute"
OWN_TYPE = ""
"""The nameless member of a value that is its type. `new(2)` calls it on the value that is wanted there."""


@handles("attribute")
def read_attribute(cx: CSharpContext, node: Node) -> Expr:
    """`[Fact]` is its class, and `[Route("/a", Order = 1)]` a call of that with the keyword `Order`."""
    name = node.child_by_field_name("name")
    spelled = text(name).partition("<")[0]
    callee, type_args = read_name(cx, name, TYPE, suffix="" if spelled.endswith(ATTRIBUTE) else ATTRIBUTE)
    args = children(child(node, "attribute_argument_list"))
    assigned = [arg for arg in args if child(arg, "=") is not None]
    made = read_call(cx, callee, name or node, [arg for arg in args if arg not in assigned], type_args, new=True)
    values, keywords = (made.args, made.keywords) if type(made) is x.Call else ((), ())
    for arg in assigned:
        keywords += (x.last_name(cx.attr(x.Of(callee), nth(arg, 0), VALUE, WRITES)),)
        values += (cx.expr(nth(arg, -1)),)
    return x.Call(callee, values, keywords, type_args=type_args, new=True) if values or type_args else callee


def read_call(
    cx: CSharpContext,
    callee: Expr,
    at: Node,
    arguments: Sequence[Node],
    type_args: Sequence[Expr] = (),
    *,
    new: bool = False,
) -> Expr:
    """A call with `argument` nodes. A named one that is followed by a plain one stands in its own position."""
    keywords: list[str] = []
    for argument in arguments:
        name = argument.child_by_field_name("name")
        keywords = [*keywords, identifier(name)] if name is not None else []
    values = [value if (value := operand(each)).is_named else cx.expr(value) for each in arguments]
    return cx.call(callee, at, values, keywords, type_args=type_args, new=new)


@handles("invocation_expression")
def read_invocation_expression(cx: CSharpContext, node: Node) -> Expr:
    function, arguments = node.children[0], children(node.child_by_field_name("arguments"))
    if text(function) == "nameof" and len(arguments) == 1:
        read_name(cx, operand(arguments[0]), ANY)
        return literals.string(cx, cx.text_type, text(arguments[0]).rpartition(".")[2].lstrip("@"))
    callee, type_args = read_name(cx, function, CALLABLE)
    made = read_call(cx, callee, function, arguments, type_args)
    if (name := x.last_name(callee)) in ASSERTIONS:
        return after_assertion(cx, name, arguments, made)
    return made if arguments else as_tested(cx, node, made)


@handles("argument")
def read_argument(cx: CSharpContext, node: Node) -> Expr:
    return cx.expr(operand(node))


@handles("element_access_expression")
def read_element_access_expression(cx: CSharpContext, node: Node) -> Expr:
    base = cx.use(cx.expr(node.children[0]), INDEXED)
    if not any(operand(each).type == "range_expression" for each in children(node.children[-1])):
        require_support(cx, base, "indexed", node.children[-1])
    return _read_indexing(cx, base, node.children[-1])


@handles("element_binding_expression")
def read_element_binding_expression(cx: CSharpContext, node: Node) -> Expr:
    return _read_indexing(cx, cx.null_checked, node)


def _read_indexing(cx: CSharpContext, base: Expr, brackets: Node) -> Expr:
    arguments = children(brackets)
    if any(operand(each).type == "range_expression" for each in arguments):
        cx.descend(brackets)
        return UNKNOWN
    # Never broken: `items[^1]` works on a type with a `Length`, though no indexer takes an `Index`.
    with cx.guard():
        callee = UNKNOWN if base is UNKNOWN else cx.refer(x.Attr(base, INDEXER, CALLABLE), brackets)
    return read_call(cx, callee, brackets, arguments)


@handles("object_creation_expression")
def read_object_creation_expression(cx: CSharpContext, node: Node) -> Expr:
    return _read_creation(cx, read_stated_type(cx, node), node)


@handles("implicit_object_creation_expression")
def read_implicit_object_creation_expression(cx: CSharpContext, node: Node) -> Expr:
    wanted = non_null(expected) if type(expected := cx.take_expected()) is not x.Of else expected
    return _read_creation(cx, wanted, node)


def _read_creation(cx: CSharpContext, wanted: Expr, node: Node) -> Expr:
    arguments = children(child(node, "argument_list"))
    if type(wanted) is x.Of:
        made = read_call(cx, wanted.type, node, arguments, wanted.args, new=True)
    else:
        read_call(cx, UNKNOWN if wanted is UNKNOWN else x.Attr(wanted, OWN_TYPE), node, arguments, new=True)
        made = wanted
    initializer = child(node, "initializer_expression")
    if initializer is not None and x.last_name(wanted).endswith("Dictionary"):
        return _read_dictionary(cx, made, initializer, is_copy=bool(arguments))
    cx.expecting(made, initializer)
    assigned = [each.child_by_field_name("left") for each in children(initializer)]
    require_keys(cx, wanted, node, [identifier(name) for name in assigned if name and name.type == "identifier"])
    return made


def _read_dictionary(cx: CSharpContext, made: Expr, initializer: Node, *, is_copy: bool) -> Expr:
    """`new Dictionary<string, int> { ["a"] = 1 }` and `{ { "a", 1 } }` keep their keys."""
    entries: list[tuple[Expr, Expr]] = []
    _read_items(cx, made, initializer, entries)
    return literals.keyed(made, entries, is_open=is_copy or len(entries) < len(children(initializer)))


@handles("initializer_expression")
def read_initializer_expression(cx: CSharpContext, node: Node) -> Expr:
    """`{ Id = 1 }`, `{ ["a"] = 1 }` or `{ a, b }`. Its value is the first item, which gives `new[] { a }` its type."""
    return x.widened(_read_items(cx, cx.take_expected(), node, []))


def _read_items(cx: CSharpContext, target: Expr, node: Node, entries: list[tuple[Expr, Expr]]) -> Expr:
    """Gives the first plain item, and adds each pair of a key and a value to `entries`."""
    first: Expr = UNKNOWN
    for at, item in enumerate(children(node)):
        left = item.child_by_field_name("left") if item.type == "assignment_expression" else None
        if left is not None and left.type in ("identifier", "element_binding_expression", "collection_expression"):
            # `Lines = { first }` adds to the list that is there, and assigns nothing.
            kind: RefKind = USES if item.children[-1].type == "initializer_expression" else WRITES
            held = cx.attr(target, left, VALUE, kind) if left.type == "identifier" else _read_indexing(cx, target, left)
            value = cx.expecting(held, item.child_by_field_name("right"))
            if left.type == "identifier" and kind == WRITES:
                cx.flow("key", x.last_name(held), value, held, left)
            entries += [(held.args[0], value)] if type(held) is x.Call and len(held.args) == 1 else []
        elif item.type == "initializer_expression":
            added = _call_add(cx, target, item, children(item))
            entries += [(added.args[0], added.args[1])] if type(added) is x.Call and len(added.args) == 2 else []
        elif _is_collection(target) and item.type in cx.extractor.contextual:
            _call_add(cx, target, item, [item])
        else:
            value = cx.expecting(element_of(target), item)
            first = first if at else value
            _call_add(cx, target, item, [value])
    return first


def _call_add(cx: CSharpContext, target: Expr, at: Node, args: Sequence[Node | Expr]) -> Expr:
    """A collection initializer calls `Add`."""
    with cx.guard():
        callee = cx.refer(x.Attr(target, "Add", CALLABLE), at) if _is_collection(target) else UNKNOWN
    return cx.call(callee, at, args)


@handles("array_creation_expression", "stackalloc_expression")
def read_array_creation_expression(cx: CSharpContext, node: Node) -> Expr:
    value = read_stated_type(cx, node)
    cx.expecting(value, child(node, "initializer_expression"))
    return value


@handles("implicit_array_creation_expression")
def read_implicit_array_creation_expression(cx: CSharpContext, node: Node) -> Expr:
    return generic("__Array", cx.expr(child(node, "initializer_expression")))


def _is_collection(initialised: Expr) -> bool:
    """`new List<A> { a }` and `Items = { a }` call `Add`. `A[] items = { a }` does not."""
    return isinstance(initialised, x.Call | x.Attr | x.Name | x.Unwrap)
