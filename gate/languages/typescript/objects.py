"""Reads object literals.

`save({ id: 1 })` passes a shape with the key `id`. `const api = { get() {} }` also gives the symbol `api.get`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_keys
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import SIGNATURE_UNKNOWN, UNPACKED, Decl, Kind
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import (
    assign_members_to_owner,
    define,
    define_function,
    inside_type_body,
    named_symbol,
    new_table,
    unnamed_type,
    without_symbols,
)
from gate.languages.typescript.functions import read_signature
from gate.languages.typescript.names import INDEX, members_table
from gate.languages.typescript.references import hides_an_error, refer_to_key
from gate.languages.typescript.syntax import FUNCTIONS, bare, key_of, words
from gate.languages.typescript.values import THIS, any_of, initial, non_null
from gate.syntax.nodes import children, nth, text

_MAX_SHAPE_KEYS = 24
_MAX_KEYS = 400
"""Of a named literal's keys, so many are declared. Functions always are."""
_MAX_PART_SIZE = 30
"""Parts of an expression that are kept for a spread, or for the union of all values."""


def split_member(member: Node) -> tuple[Node | None, Node | None]:
    """The key and the value of one member of an object literal. A method is its own value."""
    if member.type == "pair":
        return member.child_by_field_name("key"), member.child_by_field_name("value")
    if member.type == "method_definition":
        return member.child_by_field_name("name"), member
    return (None, nth(member, 0)) if member.type == "spread_element" else (member, member)


def is_function(node: Node | None) -> bool:
    return node is not None and (node.type in FUNCTIONS or node.type == "method_definition")


def holds_functions(literal: Node) -> bool:
    values = [split_member(member)[1] for member in children(literal)]
    return any(is_function(each) or (each and each.type == "object" and holds_functions(each)) for each in values)


@handles("object")
def read_object(cx: TypeScriptContext, node: Node) -> Expr:
    is_returned, cx.returned_literal = node == cx.returned_literal, None
    expected = cx.take_expected()
    if cx.store_literals and node.id in cx.store_literals:
        return _inferred_type(cx, *_read_literal(cx, node, UNKNOWN, *cx.store_literals[node.id]))
    names, values, others = _read_literal(cx, node, expected)
    _require_keys(cx, expected, node, dict(zip(names, values, strict=True)), is_open=bool(others))
    if is_returned:
        return _inferred_type(cx, names, values, others)
    is_complete = not others and len(names) <= _MAX_SHAPE_KEYS
    shape = x.Shape(tuple(names[:_MAX_SHAPE_KEYS]), tuple(values[:_MAX_SHAPE_KEYS]), is_complete)
    return either(shape, *others) if others else shape


def _require_keys(cx: TypeScriptContext, expected: Expr, node: Node, keys: dict[str, Expr], is_open: bool) -> None:
    """An expected type with an unknown option, as under `as`, requires nothing."""
    if cx.is_typed and expected is not UNKNOWN and not (type(expected) is x.Either and UNKNOWN in expected.options):
        require_keys(cx, expected, node, keys, is_open=is_open or "" in keys or hides_an_error(cx, node))


def _read_literal(
    cx: TypeScriptContext, node: Node, expected: Expr, this: Expr = UNKNOWN, each_value: Expr = UNKNOWN
) -> tuple[list[str], list[Expr], list[Expr]]:
    """A literal's keys, their values, and whatever else gives it members. A store's states `this` and `each_value`."""
    names, values, others = [], [], []
    for member in children(node):
        key, given = split_member(member)
        if key is None:
            others.append(_read_spread(cx, given))
            continue
        wanted = refer_to_key(cx, expected, key) if each_value is UNKNOWN else each_value
        if member.type == "method_definition":
            found = read_signature(cx, member, wanted, either(expected, UNKNOWN) if this is UNKNOWN else this)
            value = found.returns if words(member) & {"get", "set"} else found.value()
        else:
            value = cx.expecting(wanted, given)
            cx.flow("key", key_of(key), value, wanted if cx.is_typed else UNKNOWN, key)
        if key.type == "computed_property_name":
            cx.descend(key)
            others.append(UNKNOWN)
        else:
            names.append(key_of(key))
            values.append(value)
    return names, values, others


def _read_spread(cx: TypeScriptContext, node: Node | None) -> Expr:
    """What `...node` adds to a literal. Spreading null adds nothing, and the result is never null."""
    value = x.without_null(cx.use(cx.expr(node), UNPACKED))
    return x.Shape(value.names, value.values) if type(value) is x.Shape else non_null(value)


def _inferred_type(cx: TypeScriptContext, names: list[str], values: list[Expr], others: list[Expr]) -> Expr:
    """TypeScript infers a type from `return { id }`, and callers can read nothing but `id` from it."""
    members, first = new_table(cx), len(cx.decls)
    for name, value in zip(names, values, strict=True):
        cx.declare(name, "field", value=initial(value), table=members)
    assign_members_to_owner(cx, first, members)
    return unnamed_type(cx, members, [x.bounded(each, _MAX_PART_SIZE) for each in others])


def read_named_object(cx: TypeScriptContext, node: Node, decl: Decl, expected: Expr, within: str) -> None:
    """Fill in a variable that holds a literal. Its functions are symbols, under the qualified name `within`."""
    table = decl.members = decl.members or members_table(decl.table, f"{decl.name} value")
    listed = children(node)
    bases, values, first = [], [], len(cx.decls)
    outer, cx.class_symbol = cx.class_symbol, -1
    with inside_type_body(cx, table, x.Attr(x.Table(decl.table), decl.name, x.VALUE)):
        this = cx.scope.this or UNKNOWN
        cx.locals.bind(THIS, UNKNOWN)
        for at, member in enumerate(listed):
            key, given = split_member(member)
            if key is None:
                bases.append(_read_spread(cx, given))
            elif at < _MAX_KEYS or is_function(given):
                values.append(read_object_member(cx, member, table, refer_to_key(cx, expected, key), within, this))
            else:
                cx.expr(given)
    cx.class_symbol = outer
    assign_members_to_owner(cx, first, table)
    computed = any(
        member.named_children and member.named_children[0].type == "computed_property_name" for member in listed
    )
    named = [key for key, _ in map(split_member, listed) if key is not None and key.type != "computed_property_name"]
    _require_keys(cx, expected, node, dict.fromkeys(map(key_of, named), UNKNOWN), is_open=len(named) < len(listed))
    if not listed or computed or len(listed) > _MAX_KEYS:
        cx.leave_open(table)
    cx.declare(INDEX, "marker", value=x.bounded(any_of(values), _MAX_PART_SIZE), table=table, data=("values",))
    decl.bases += tuple([x.bounded(each, _MAX_PART_SIZE) for each in bases])


def read_object_member(
    cx: TypeScriptContext, member: Node, table: str, expected: Expr, within: str, this: Expr
) -> Expr:
    """Declare one member of a named literal in `table`, and give its value."""
    key, given = split_member(member)
    if key is None or given is None:
        return UNKNOWN
    name, inner = key_of(key), bare(given)
    if key.type == "computed_property_name":
        cx.descend(key)
    if inner is not None and is_function(given) and name:
        accessor = given is member and bool(words(member) & {"get", "set"})
        kind: Kind = "property" if accessor else "function"
        symbol = named_symbol(cx, key, kind, member, given.child_by_field_name("body"), within=within)
        with cx.inside(symbol), cx.locals.block():
            if given is not member and (own := given.child_by_field_name("name")) is not None:
                cx.locals.bind(text(own))
            found = read_signature(cx, given, expected, this if cx.is_typed else either(this, UNKNOWN))
        kind = "property" if accessor else "method" if cx.scope.this is not None else "function"
        define_function(cx, name, kind, symbol, table, found, SIGNATURE_UNKNOWN * (expected is not UNKNOWN))
    elif given.type == "object" and name and holds_functions(given):
        decl = define(cx, name, "field", -1, table)
        read_named_object(cx, given, decl, expected, f"{within}.{name}" if within else name)
        decl.bases += (expected,) * (expected is not UNKNOWN)
    else:
        with without_symbols(cx):
            value = read_signature(cx, given).value() if given is member and member.child_count else None
            value = value or cx.expecting(expected, given)
            cx.flow("key", name, value, expected if cx.is_typed else UNKNOWN, key)
        if type(value) is x.Name and expected is UNKNOWN:
            cx.alias(name, value, table=table)
        else:
            loose = expected is not UNKNOWN or not cx.is_typed or value is NULL
            define(cx, name, "field", -1, table).value = either(value, expected) if loose else value
        return value
    return x.Attr(x.Table(table), name)
