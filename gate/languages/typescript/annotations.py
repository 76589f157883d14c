"""Reads types, each as a value of that type.

`User[]` gives an `Array` of `User`, and `Cat | Dog` gives `Either(Cat, Dog)`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.values import perhaps
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, TYPE, UNKNOWN, Expr, builtin, either
from gate.facts.file import IMPORTS, OPTIONAL, Param
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import new_table, unnamed_type
from gate.languages.typescript.matches import record_keys
from gate.languages.typescript.names import ALL_REQUIRED, INDEX, INTERSECTION, READ_ONLY_ARRAY, UTILITY_TYPE
from gate.languages.typescript.references import refer_to_member
from gate.languages.typescript.syntax import key_of, literal
from gate.languages.typescript.values import (
    BOOLEAN,
    NUMBER,
    STRING,
    VOID,
    awaited,
    non_null,
    optional,
    part_of,
    type_local,
)
from gate.syntax.nodes import children, nth, text

_PREDEFINED = {"string": STRING, "number": NUMBER, "boolean": BOOLEAN, "void": VOID, "never": NEVER}
_SUBSETS = ("Partial", "Pick", "Omit")
"""Utility types that require fewer members than their argument does."""
_SAME_MEMBERS = ("NoInfer", "Exclude", *_SUBSETS)
"""Utility types that are read as their first argument: `NoInfer<Cart>` is a `Cart`."""
_MAX_BOUND_SIZE = 12
"""Parts of an expression that are kept for `T extends ...`, which every use of `T` repeats."""
_MAX_TUPLE_ITEMS = 8
"""A longer tuple is read as an array."""


@handles(
    "type_annotation",
    "opting_type_annotation",
    "omitting_type_annotation",
    "adding_type_annotation",
    "type_predicate_annotation",
    "asserts_annotation",
    "constraint",
    "default_type",
)
def read_type_annotation(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.expr(nth(node, -1))


@handles("readonly_type")
def read_readonly_type(cx: TypeScriptContext, node: Node) -> Expr:
    return _read_only(cx.expr(nth(node, -1)))


def _read_only(value: Expr) -> Expr:
    if type(value) is x.Either:  # The grammar reads `readonly A[] | B` as `readonly (A[] | B)`.
        return x.Either(tuple(map(_read_only, value.options)))
    is_array = type(value) is x.Of and x.last_name(value) in ("Array", "ReadonlyArray")
    return x.Intrinsic(READ_ONLY_ARRAY, (value,)) if is_array else value


@handles("optional_type", "flow_maybe_type")
def read_optional_type(cx: TypeScriptContext, node: Node) -> Expr:
    return optional(cx.expr(nth(node, -1)))


@handles("predefined_type")
def read_predefined_type(cx: TypeScriptContext, node: Node) -> Expr:
    return _PREDEFINED.get(text(node), UNKNOWN)


@handles("literal_type")
def read_literal_type(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.expr(nth(node, 0))


@handles("this_type")
def read_this_type(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.scope.this or UNKNOWN


@handles("type_identifier", "nested_type_identifier")
def read_type_identifier(cx: TypeScriptContext, node: Node) -> Expr:
    return _applied_type(cx, node, ())


def _applied_type(cx: TypeScriptContext, name: Node, args: tuple[Expr, ...]) -> Expr:
    known = read_type_name(cx, name)
    if type(known) is x.Name or type(known) is x.Attr:
        cx.count_type_arguments(known, len(args))
    return known if isinstance(known, x.Var | x.Unknown) else x.Of(known, args)


@handles("generic_type")
def read_generic_type(cx: TypeScriptContext, node: Node) -> Expr:
    name, listed = node.named_children[0], children(node.child_by_field_name("type_arguments"))
    args = tuple([cx.expr(arg) for arg in listed])
    word = text(name)
    if not args or cx.locals.get(type_local(word)) is not None:
        return _applied_type(cx, name, args)
    value = _applied_type(cx, name, args)
    if word == "Record":
        record_keys(cx, node, args[0])
    if word == "Pick" and len(args) == 2 and (picked := _picked_type(cx, args[0], listed[1])) is not None:
        return _utility_type(word, picked, args)
    if word == "NonNullable" or (word == "Exclude" and x.without_null(args[-1]) is not args[-1]):
        return _utility_type(word, non_null(args[0]), args)
    if word in ("Readonly", "ReadonlyArray"):
        return _read_only(args[0] if word == "Readonly" else value)
    if word == "Required" and args[0] is not UNKNOWN:
        return x.Intrinsic(ALL_REQUIRED, args[:1])
    if word in _SAME_MEMBERS:
        return _utility_type(word, either(args[0], UNKNOWN) if word in _SUBSETS and cx.may_be_base else args[0], args)
    if word in ("ReturnType", "InstanceType"):
        return _open_if_generic(cx, x.Call(args[0], spread=True))
    if word == "Extract":
        return _utility_type(word, either(*args), args)
    return awaited(args[0]) if word == "Awaited" else value


def _utility_type(word: str, value: Expr, args: tuple[Expr, ...]) -> Expr:
    """`value`, with what a literal's keys are held against: `Partial<A>` has the members of `A` and requires none."""
    is_narrower = word in (*_SUBSETS, "Exclude", "Extract")
    return x.Intrinsic(UTILITY_TYPE, (value, *args), word) if is_narrower and value is not UNKNOWN else value


def _picked_type(cx: TypeScriptContext, source: Expr, keys: Node) -> Expr | None:
    """`Pick<T, "a" | "b">` has just those members of `T`."""
    names = [nth(part, 0) if part.type == "literal_type" else None for part in _operands(keys, "union_type")]
    if cx.type_vars or any(literal(name) is None for name in names):
        return None
    members = new_table(cx)
    for name in filter(None, names):
        cx.alias(key_of(name), refer_to_member(cx, source, name), table=members)
    return unnamed_type(cx, members)


def _operands(node: Node, kind: str) -> list[Node]:
    """The operands of a chain such as `A | B | C`."""
    found, stack = [], [node]
    while stack:
        part = stack.pop()
        if part.type == kind:
            stack += children(part)[::-1]
        else:
            found.append(part)
    return found


def _open_if_generic(cx: TypeScriptContext, value: Expr) -> Expr:
    """`T["a"]` is worked out from the bound of `T`, so the actual type may have more members."""
    return perhaps(value) if cx.type_vars or cx.scope.this is not None else value


def read_type_name(cx: TypeScriptContext, node: Node) -> Expr:
    """A reference to the type or namespace that `a` or `a.b.c` names."""
    if node.named_child_count:
        return cx.attr(read_type_name(cx, node.named_children[0]), nth(node, -1), TYPE)
    if node.start_byte in cx.repaired_imports:
        return cx.refer(x.Module(cx.repaired_imports[node.start_byte]), node, IMPORTS)
    return cx.locals.get(type_local(text(node))) or cx.refer(x.Name(text(node), TYPE), node)


def bind_type_parameters(cx: TypeScriptContext, node: Node) -> list[str]:
    """Bind the type parameters of a declaration, and give their names. Call it in a `type_parameter_scope`."""
    listed = children(node.child_by_field_name("type_parameters"))
    if not listed:
        return []
    names = [text(param.child_by_field_name("name")) for param in listed]
    for name in names:
        cx.locals.bind(type_local(name), x.Var(name))
    for name, param in zip(names, listed, strict=True):
        var = x.Var(name, x.bounded(cx.field(param, "constraint"), _MAX_BOUND_SIZE))
        cx.locals.bind(type_local(name), var)
        cx.type_vars = (*[each for each in cx.type_vars if each.name != name], var)
        cx.field(param, "value")
    return names


def type_parameter_defaults(node: Node) -> tuple[Param, ...]:
    """For `Page<T, Cursor = string>`: a required and an optional entry. It is empty if no parameter has a default."""
    defaults = [each.child_by_field_name("value") for each in children(node.child_by_field_name("type_parameters"))]
    return tuple([Param("", UNKNOWN, OPTIONAL * (each is not None)) for each in defaults]) if any(defaults) else ()


@handles("union_type", "intersection_type", "parenthesized_type")
def read_union_type(cx: TypeScriptContext, node: Node) -> Expr:
    in_alias = node == cx.alias_part
    values = []
    for part in _operands(node, node.type):
        cx.alias_part = part if in_alias else None
        values.append(cx.expr(part))
    return x.Intrinsic(INTERSECTION, tuple(values)) if node.type == "intersection_type" else either(*values)


@handles("array_type")
def read_array_type(cx: TypeScriptContext, node: Node) -> Expr:
    return builtin("Array", cx.expr(nth(node, 0)))


@handles("tuple_type")
def read_tuple_type(cx: TypeScriptContext, node: Node) -> Expr:
    parts = children(node)
    items = [cx.expr(nth(part, -1) if part.type.endswith("_parameter") else part) for part in parts]
    fixed = len(parts) <= _MAX_TUPLE_ITEMS and not any(text(part).startswith("...") for part in parts)
    return x.TupleOf(tuple(items)) if fixed else builtin("Array")


@handles("type_predicate")
def read_type_predicate(cx: TypeScriptContext, node: Node) -> Expr:
    return builtin("TypeGuard", cx.field(node, "type"))


@handles("asserts")
def read_asserts(cx: TypeScriptContext, node: Node) -> Expr:
    inner = nth(node, 0)
    return cx.expr(inner) if inner is not None and inner.type == "type_predicate" else NEVER


@handles("type_query")
def read_type_query(cx: TypeScriptContext, node: Node) -> Expr:
    inner = nth(node, 0)
    imported = inner is not None and inner.type == "call_expression"
    return awaited(cx.expr(inner)) if imported else cx.expr(inner)


@handles("lookup_type")
def read_lookup_type(cx: TypeScriptContext, node: Node) -> Expr:
    base, index = cx.expr(nth(node, 0)), nth(node, 1)
    name = nth(index, 0) if index is not None and index.type == "literal_type" else None
    if name is not None and name.type == "string":
        with cx.guard():
            return _open_if_generic(cx, refer_to_member(cx, base, name))
    cx.expr(index)
    item = part_of(base, INDEX)
    return _open_if_generic(cx, x.Item(base, int(text(name)), item) if text(name).isdecimal() else item)


@handles("conditional_type")
def read_conditional_type(cx: TypeScriptContext, node: Node) -> Expr:
    with cx.locals.block():
        cx.field(node, "left")
        cx.field(node, "right")
        # In `T extends { id: string } ? T["id"] : never`, `T` has more members than its bound.
        with cx.guard():
            chosen = cx.field(node, "consequence")
    return either(chosen, cx.field(node, "alternative"), UNKNOWN)


@handles("infer_type")
def read_infer_type(cx: TypeScriptContext, node: Node) -> None:
    cx.locals.bind(type_local(text(nth(node, 0))))
    cx.expr(nth(node, 1))


@handles("index_signature")
def read_index_signature(cx: TypeScriptContext, node: Node) -> Expr:
    with cx.locals.block():
        clause = nth(node, 0)
        if clause is not None and clause.type == "mapped_type_clause":
            cx.field(clause, "type")
            cx.locals.bind(type_local(text(nth(clause, 0))))
            cx.field(clause, "alias")
        cx.field(node, "index_type")
        return cx.field(node, "type")
