"""Reads Go's names, selectors, operators and calls.

`users[i].Save(db)` refers to `users` and `db`, and calls the member `Save` of an element of `users`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.values import implied_member
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CONFORMS
from gate.languages.go.context import GoContext
from gate.languages.go.names import BASIC_TYPES, CHANNEL, FIRST, ITEM, MAP, PREDECLARED, SECOND, SLICE
from gate.languages.go.repairs import NEW_OF_VALUE
from gate.languages.go.types import read_type_identifier
from gate.syntax.nodes import children, operator_chain, text

_TYPE_ARGUMENT_OF = {SLICE: {ITEM: 0, SECOND: 0}, MAP: {ITEM: 1, FIRST: 0, SECOND: 1}, CHANNEL: {FIRST: 0}}
"""Which type argument each member of a container gives: indexing a `map[K]V` gives `V`, at 1."""
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "|", "&", "^", "&^"})


def element_of(container: Expr, member: str) -> Expr:
    """What indexing or ranging over `container` gives. `member` is ITEM, FIRST or SECOND."""
    if type(container) is x.Of and type(container.type) is x.Builtin:
        at = _TYPE_ARGUMENT_OF.get(container.type.name, {}).get(member)
        return UNKNOWN if at is None else container.args[at]
    return implied_member(container, member)


def may_be_named(value: Expr) -> bool:
    """Whether `value` can have a type that the repository declares."""
    if type(value) is x.Of:
        return type(value.type) is not x.Builtin
    return isinstance(value, x.Name | x.Attr | x.Call | x.Item)


@handles("identifier")
def read_identifier(cx: GoContext, node: Node) -> Expr:
    return cx.name(node)


@handles("selector_expression")
def read_selector_expression(cx: GoContext, node: Node) -> Expr:
    base = cx.field(node, "operand")
    if type(base) is x.Name:
        cx.qualifiers.add(base.name)
    return cx.attr(base, node.child_by_field_name("field"))


@handles("index_expression")
def read_index_expression(cx: GoContext, node: Node) -> Expr:
    base = cx.field(node, "operand")
    cx.field(node, "index")
    return element_of(base, ITEM)


@handles("slice_expression")
def read_slice_expression(cx: GoContext, node: Node) -> Expr:
    return _first_of(cx, children(node))


def _first_of(cx: GoContext, nodes: list[Node]) -> Expr:
    """Read them all, and give the value of the first."""
    values = [cx.expr(node) for node in nodes]
    return values[0]


@handles("unary_expression")
def read_unary_expression(cx: GoContext, node: Node) -> Expr:
    """`<-jobs` gives an element of the channel. `&a`, `*a` and `-a` give their operand."""
    value = cx.field(node, "operand")
    return element_of(value, FIRST) if node.children[0].type == "<-" else value


@handles("binary_expression")
def read_binary_expression(cx: GoContext, node: Node) -> Expr:
    """Arithmetic on a named type gives that type. A long chain is read without recursion."""
    operator, (first, chain) = text(node.child_by_field_name("operator")), operator_chain(node)
    value = cx.expr(first)
    for operation in chain:
        cx.field(operation, "right")
    # A name may be an untyped constant, as in `retries * time.Second`, and then the other operand decides.
    typed = type(value) is x.Of or type(value) is x.Call
    return value if typed and operator in _ARITHMETIC else UNKNOWN


@handles("type_assertion_expression")
def read_type_assertion_expression(cx: GoContext, node: Node) -> Expr:
    cx.field(node, "operand")
    return cx.field(node, "type")


@handles("type_instantiation_expression")
def read_type_instantiation_expression(cx: GoContext, node: Node) -> Expr:
    """`Map[K, V]` without a call gives the generic function itself."""
    generic, *_ = [cx.expr(child) for child in children(node)]
    return generic.type if type(generic) is x.Of else UNKNOWN


def require_conformance(cx: GoContext, value: Expr, wanted: Expr, node: Node) -> None:
    """Record that `value` is used as a `wanted`, as in `var w Writer = file`.

    If `wanted` turns out to be an interface, the value's type must have its methods.
    """
    if may_be_named(value) and (type(wanted) is x.Expected or may_be_named(wanted)) and value != wanted:
        cx.refer(x.Row((value, wanted)), node, CONFORMS)


@handles("call_expression")
def read_call_expression(cx: GoContext, node: Node) -> Expr:
    function, args = node.children[0], children(node.child_by_field_name("arguments"))
    if function.type == "identifier" and args and cx.locals.get(name := text(function)) is None:
        if name in ("make", "new", "append", NEW_OF_VALUE):
            return _first_of(cx, args)  # `make([]T, n)` and `append(list, a)` have the type of the first.
        if name in BASIC_TYPES:
            cx.expr(args[0])
            return read_type_identifier(cx, function)  # A conversion: `string(data)`.
    type_args = children(node.child_by_field_name("type_arguments"))
    if function.type == "index_expression" and cx.locals.get(text(function.children[0])) is None:
        function, type_args = function.children[0], children(function)[1:]
    # `generic[T](a)` and `handlers[i](a)` look alike, so both are read as the first. That is safe, because
    # calling a container has no result and proves nothing.
    given = [cx.expr(arg) for arg in type_args]
    given = [each if arg.type == "type_elem" else x.Of(each) for arg, each in zip(type_args, given, strict=True)]
    return _read_call(cx, cx.expr(function), function, args, given)


@handles("type_conversion_expression")
def read_type_conversion_expression(cx: GoContext, node: Node) -> Expr:
    """The grammar reads `generic[T](a)` as a conversion too."""
    stated, operand = children(node)[0], children(node)[-1]
    if stated.type != "generic_type":
        cx.expr(operand)
        return cx.expr(stated)
    given = [cx.expr(arg) for arg in children(stated.child_by_field_name("type_arguments"))]
    named = cx.field(stated, "type")
    return _read_call(cx, named.type if type(named) is x.Of else UNKNOWN, stated, [operand], given)


def _read_call(cx: GoContext, callee: Expr, node: Node, args: list[Node], type_args: Sequence[Expr]) -> Expr:
    spread = bool(args) and args[-1].type == "variadic_argument"
    # In `f(g())` the results of `g` may be several arguments. `GoCalls.expand` counts them.
    if len(args) == 1 and args[0].type in ("call_expression", "type_conversion_expression"):
        spread = text(args[0].children[0]) not in PREDECLARED
    made = cx.call(callee, node, args, spread=spread, type_args=type_args)
    if type(made) is x.Call and not (type(callee) is x.Name and callee.name in PREDECLARED):
        for at, value in enumerate(made.args):
            require_conformance(cx, value, x.Expected(made, at), args[at])
    return made
