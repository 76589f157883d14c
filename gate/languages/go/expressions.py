"""Reads Go's names, selectors, operators and calls.

`users[i].Save(db)` refers to `users` and `db`, and calls the member `Save` of an element of `users`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_operands, require_support
from gate.extract.values import implied_member
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import ALL_RESULTS, COMPARED, COMPUTED, CONFORMS, INDEXED, TESTED, FlowRole
from gate.languages.go.context import GoContext
from gate.languages.go.names import (
    BASIC_TYPES,
    CHANNEL,
    FIRST,
    ITEM,
    LOOKUP,
    MAP,
    NUMBER,
    POINTEE,
    PREDECLARED,
    SAME_TYPE,
    SECOND,
    SLICE,
    as_first_assigned,
)
from gate.languages.go.repairs import NEW_OF_VALUE
from gate.languages.go.strings import ANY_TEXT
from gate.languages.go.types import pointer_to, read_type_identifier
from gate.syntax.nodes import children, operator_chain, text

_TYPE_ARGUMENT_OF = {SLICE: {ITEM: 0, SECOND: 0}, MAP: {ITEM: 1, FIRST: 0, SECOND: 1}, CHANNEL: {FIRST: 0}}
"""Which type argument each member of a container gives: indexing a `map[K]V` gives `V`, at 1."""
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "|", "&", "^", "&^"})
_USAGE_OF_OPERANDS = dict.fromkeys(("&&", "||"), TESTED) | dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARED)
"""Any other operator computes."""
_USAGE_OF_OPERAND = {"!": TESTED, "-": COMPUTED, "+": COMPUTED, "^": COMPUTED}
_TARGETS = ("identifier", "selector_expression")
_ANY_NUMBER = x.builtin(NUMBER)
_OF_ANY_TYPE = (x.Name, x.Attr, x.Call, x.Item, x.Intrinsic)


def element_of(container: Expr, member: str) -> Expr:
    """What indexing or ranging over `container` gives. `member` is ITEM, FIRST or SECOND."""
    container = x.widened(container)
    if container is ANY_TEXT:
        return UNKNOWN
    if type(container) is x.Of and type(container.type) is x.Builtin:
        at = _TYPE_ARGUMENT_OF.get(container.type.name, {}).get(member)
        return UNKNOWN if at is None else container.args[at]
    return implied_member(container, member)


def may_be_named(value: Expr) -> bool:
    """Whether `value` can have a type that the repository declares."""
    if type(value) is x.Of:
        return type(value.type) is not x.Builtin
    return type(value) in _OF_ANY_TYPE


@handles("identifier")
def read_identifier(cx: GoContext, node: Node) -> Expr:
    return cx.name(node)


@handles("int_literal", "float_literal")
def read_number(cx: GoContext, node: Node) -> Expr:
    return _ANY_NUMBER


@handles("nil")
def read_nil(cx: GoContext, node: Node) -> Expr:
    return NULL


@handles("selector_expression")
def read_selector_expression(cx: GoContext, node: Node) -> Expr:
    base = cx.expr(node.child_by_field_name("operand"))
    if type(base) is x.Name:
        cx.qualifiers.add(base.name)
    return cx.attr(base, node.child_by_field_name("field"))


@handles("index_expression")
def read_index_expression(cx: GoContext, node: Node) -> Expr:
    base = require_support(cx, cx.use(cx.field(node, "operand"), INDEXED), "indexed", node.children[1])
    key = cx.field(node, "index")
    if type(key) is x.Text and base is not UNKNOWN:
        cx.refer(x.Intrinsic(LOOKUP, (base, key)), node.children[1])
    return element_of(base, ITEM)


@handles("slice_expression")
def read_slice_expression(cx: GoContext, node: Node) -> Expr:
    sliced, *bounds = children(node)
    value = cx.use(cx.expr(sliced), INDEXED)
    for bound in bounds:
        cx.expr(bound)
    return of_same_type(value)


def of_same_type(value: Expr) -> Expr:
    """Any value of the type that `value` has. A name may be that of a constant, whose string must not stay."""
    if type(value) is x.Name or type(value) is x.Attr:
        return x.Intrinsic(SAME_TYPE, (value,), value.name)
    return x.widened(value)


def _first_of(cx: GoContext, nodes: list[Node]) -> Expr:
    """Read them all, and give the value of the first."""
    values = [cx.expr(node) for node in nodes]
    return x.widened(values[0])


@handles("unary_expression")
def read_unary_expression(cx: GoContext, node: Node) -> Expr:
    """`<-jobs` gives an element of the channel. `-a` gives its operand, and so in effect do `&a` and `*a`."""
    value, operator = cx.field(node, "operand"), node.children[0].type
    if operator in _USAGE_OF_OPERAND:
        cx.use(value, _USAGE_OF_OPERAND[operator])
    if operator == "*" and type(value) is x.Of and value.pointers:
        return x.Of(value.type, value.args, value.pointers - 1)
    if operator == "*" and type(value) in _OF_ANY_TYPE:
        return x.Intrinsic(POINTEE, (value,), x.last_name(value))
    return element_of(value, FIRST) if operator == "<-" else pointer_to(value) if operator == "&" else value


@handles("binary_expression")
def read_binary_expression(cx: GoContext, node: Node) -> Expr:
    """Arithmetic on a named type gives that type. A long chain is read without recursion."""
    first, chain = operator_chain(node)
    operators = [text(operation.child_by_field_name("operator")) for operation in chain]
    value = cx.use(cx.expr(first), _USAGE_OF_OPERANDS.get(operators[0], COMPUTED))
    operands = [value]
    for operation, operator in zip(chain, operators, strict=True):
        operands.append(cx.use(cx.field(operation, "right"), _USAGE_OF_OPERANDS.get(operator, COMPUTED)))
    require_operands(cx, operators[0], value, operands[1], first)
    if set(operators) == {"+"} and any(literals.is_string(each, ANY_TEXT) for each in operands):
        is_named_type = type(value) is x.Call or (type(value) is x.Of and may_be_named(value))
        return literals.joined(value if is_named_type else ANY_TEXT, operands)
    # A name may be an untyped constant, as in `retries * time.Second`, and then the other operand decides.
    typed = (type(value) is x.Of and value is not _ANY_NUMBER) or type(value) is x.Call
    return value if typed and operators[-1] in _ARITHMETIC else UNKNOWN


@handles("type_assertion_expression")
def read_type_assertion_expression(cx: GoContext, node: Node) -> Expr:
    cx.field(node, "operand")
    return cx.field(node, "type")


@handles("type_instantiation_expression")
def read_type_instantiation_expression(cx: GoContext, node: Node) -> Expr:
    """`Map[K, V]` without a call gives the generic function itself."""
    generic, *_ = [cx.expr(child) for child in children(node)]
    return generic.type if type(generic) is x.Of else UNKNOWN


def require_conformance(
    cx: GoContext, value: Expr, wanted: Expr, node: Node, role: FlowRole | None = "assigned"
) -> None:
    """Record that `value` is used as a `wanted`, as in `var w Writer = file`. An argument has no `role`.

    If `wanted` turns out to be an interface, the value's type must have its methods.
    """
    if role is not None:
        name = x.last_name(wanted) if role == "key" else text(node) if node.type in _TARGETS else ""
        cx.flow(role, name if role != "returned" else "", value, wanted, node)
    if not may_be_named(value := x.widened(value)):
        return
    if (type(wanted) is x.Expected or may_be_named(wanted := x.widened(wanted))) and value != wanted:
        cx.refer(x.TupleOf((value, wanted)), node, CONFORMS)


@handles("call_expression")
def read_call_expression(cx: GoContext, node: Node) -> Expr:
    function, args = node.children[0], children(node.child_by_field_name("arguments"))
    if function.type == "identifier" and args and cx.locals.get(name := text(function)) is None:
        if name in ("make", "new", "append", NEW_OF_VALUE):
            first = _first_of(cx, args)  # `make([]T, n)` and `append(list, a)` have the type of the first.
            return first if name in ("make", "append") else pointer_to(first)
        if name in BASIC_TYPES:
            cx.expr(args[0])
            return read_type_identifier(cx, function)  # A conversion: `string(data)`.
    type_args = children(node.child_by_field_name("type_arguments"))
    if function.type == "index_expression" and cx.locals.get(text(function.children[0])) is None:
        function, type_args = function.children[0], children(function)[1:]
    # `generic[T](a)` and `handlers[i](a)` look alike, so both are read as the first. That is safe, because
    # calling a container has no result and proves nothing.
    given = [cx.expr(arg) if arg.type == "type_elem" else x.Of(cx.expr(arg)) for arg in type_args] if type_args else ()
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
    callee = as_first_assigned(callee)
    made = cx.call(callee, node, args, spread=spread, type_args=type_args)
    if spread and type(made) is x.Call and args[-1].type != "variadic_argument":
        cx.use(made.args[0], ALL_RESULTS)
    if type(made) is x.Call and not (type(callee) is x.Name and callee.name in PREDECLARED):
        for at, value in enumerate(made.args):
            require_conformance(cx, value, x.Expected(made, at), args[at], None)
    return made
