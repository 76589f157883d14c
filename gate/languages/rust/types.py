"""Reads paths and types.

`Vec<fleet::Boat>` refers to `Vec`, `fleet` and `Boat`, and gives a value of `Vec` whose argument is a `Boat`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, CALLABLE, TYPE, UNKNOWN, Expr, Space, builtin
from gate.facts.file import IMPORTS
from gate.languages.rust import standard, tables
from gate.languages.rust.context import RustContext
from gate.languages.rust.syntax import (
    GENERIC_TYPES,
    INNER_TYPE_FIELD,
    RELATIVE_KEYWORDS,
    SCOPED_PATHS,
    identifier,
    type_name,
)
from gate.syntax.nodes import children, nth, squeezed, text


def _is_module(prefix: Node) -> bool:
    """By convention a module is in lower case, as `io` is in `io::stdin`, and a type is not."""
    name = type_name(prefix)
    return prefix.type != "bracketed_type" and name.islower() and name not in standard.PRIMITIVES


def read_path(cx: RustContext, node: Node | None, space: Space) -> Expr:
    """What a path names."""
    if node is None:
        return UNKNOWN
    kind = node.type
    if kind in SCOPED_PATHS:
        prefix, name = node.child_by_field_name("path"), node.child_by_field_name("name")
        if name is None:
            return UNKNOWN
        if prefix is None:
            return cx.refer(x.Module(identifier(name), tables.GLOBAL), name, IMPORTS)
        last = identifier(name)
        stated = cx.local_type(f"Self::{last}") if space == TYPE and text(prefix) == "Self" else None
        if stated is not None:
            return x.TypeOf(stated)
        if space != TYPE and not _is_module(prefix):
            # `Boat::len` is the method even if there is a field `len`: no path leads to a field.
            space = CALLABLE if last.lstrip("_")[:1].islower() else ANY
        return cx.refer(cx.shared_attr(read_prefix(cx, prefix), last, space), name)
    if kind in GENERIC_TYPES:
        read_type_arguments(cx, node)
        return read_path(cx, node.child_by_field_name("type"), space)
    return read_name(cx, node, space)


def read_name(cx: RustContext, node: Node, space: Space) -> Expr:
    """A single name: a variable, a type parameter, or a reference to an item."""
    name = identifier(node)
    known = cx.locals.get(name) if space != TYPE else None
    if known is not None:
        return known
    known = cx.local_type(name)
    if known is not None:
        if name == "Self" and type(known) is x.Of:
            with cx.guard():
                cx.refer(known.type, node)
        return x.TypeOf(known)
    return UNKNOWN if name in ("_", "self", "Self") or name[:1] == "$" else cx.refer(cx.shared_name(name, space), node)


def read_prefix(cx: RustContext, node: Node) -> Expr:
    """The part of a path before its last `::`."""
    kind = node.type
    if kind in RELATIVE_KEYWORDS or (kind in SCOPED_PATHS and text(node.child_by_field_name("name")) == "super"):
        return cx.shared_module(squeezed(node), tables.RELATIVE)
    if kind == "metavariable":
        return x.Module("crate", tables.RELATIVE) if text(node) == "$crate" else UNKNOWN
    if kind == "bracketed_type":
        inner = nth(node, 0)
        if inner is not None and inner.type == "qualified_type":
            both = tuple([read_type(cx, inner.child_by_field_name(part)) for part in ("type", "alias")])
            member = node.parent.child_by_field_name("name") if node.parent else None
            return x.Intrinsic(tables.QUALIFIED, both, identifier(member))
        return x.TypeOf(read_type(cx, inner))
    if kind in GENERIC_TYPES:
        return x.TypeOf(read_type(cx, node))
    name = identifier(node) if not node.child_count else ""
    if name[:1].islower() and cx.local_type(name) is None and name not in standard.PRIMITIVES:
        if name in standard.CRATES and name != "test":
            return cx.shared_module(name, tables.HEAD)
        return cx.refer(cx.shared_module(name, tables.HEAD), node, IMPORTS)
    return read_path(cx, node, TYPE)


@handles("type_identifier", "scoped_type_identifier", "generic_type", "function_type", "array_type")
def read_type(cx: RustContext, node: Node | None) -> Expr:
    """A value of the type that `node` spells. A reference is the same as what it refers to."""
    if node is None:
        return UNKNOWN
    kind = node.type
    if kind in ("type_identifier", "identifier"):
        named = read_name(cx, node, TYPE)
        return cx.shared_of(named) if type(named) is x.Name else _value_of(named, ())
    if kind in SCOPED_PATHS:
        return _value_of(read_path(cx, node, TYPE), ())
    if kind in GENERIC_TYPES:
        named = read_path(cx, node.child_by_field_name("type"), TYPE)
        ref, args = cx.ref_to(named), read_type_arguments(cx, node)
        if ref is not None and args and "=" not in text(node):
            ref.type_arguments = len(args)
        return _value_of(named, args)
    if kind in INNER_TYPE_FIELD:
        return read_type(cx, node.child_by_field_name(INNER_TYPE_FIELD[kind]))
    if kind == "primitive_type":
        return builtin(text(node))
    if kind == "array_type":
        cx.field(node, "length")
        return builtin("slice", read_type(cx, node.child_by_field_name("element")))
    if kind == "tuple_type":
        items = tuple([read_type(cx, child) for child in children(node)])
        is_parenthesized = len(items) == 1 and "," not in text(node)[-len(", )") :]  # `(A)`, and not `(A,)`.
        return items[0] if is_parenthesized else x.TupleOf(items)
    if kind == "function_type":
        params = [
            each.child_by_field_name("type") if each.type == "parameter" else each
            for each in children(node.child_by_field_name("parameters"))
        ]
        return x.Func(
            tuple(map(partial(read_type, cx), params)), read_type(cx, node.child_by_field_name("return_type"))
        )
    if kind in ("bounded_type", "trait_bounds"):
        return with_all_bounds(read_bounds(cx, node))
    if kind == "type_binding":
        return read_type(cx, node.child_by_field_name("type"))
    if kind in ("block", "macro_invocation"):
        cx.expr(node)
    return UNKNOWN


def read_type_arguments(cx: RustContext, node: Node) -> tuple[Expr, ...]:
    """An associated type's binding counts as an argument, which is how the prelude declares `Iterator`."""
    given = children(node.child_by_field_name("type_arguments"))
    # In `IntoIterator<IntoIter: Clone>`, the name before the bounds is the trait's own, and is not in scope.
    bounded = {each.prev_named_sibling for each in given if each.type == "trait_bounds"}
    return tuple([read_type(cx, each) for each in given if each.type != "lifetime" and each not in bounded])


def read_bounds(cx: RustContext, node: Node | None) -> list[Expr]:
    """Values of the traits in a list of bounds, without those that say nothing about members."""
    found = []
    for each in children(node):
        if each.type == "bounded_type":
            found += read_bounds(cx, each)
            continue
        value = read_type(cx, each)
        name = type_name(each)
        if type(value) is x.Of and value.args and name in ("AsRef", "Borrow", "Deref", "DerefMut"):
            found.append(builtin("Box", value.args[0]))  # `AsRef<Path>` leads to a `Path`, as a `Box<Path>` does.
        elif value is not UNKNOWN and name not in standard.MARKERS:
            found.append(value)
    return found


def _value_of(type_: Expr, args: tuple[Expr, ...]) -> Expr:
    """A value of the type that a path names."""
    return type_.value if type(type_) is x.TypeOf else UNKNOWN if type_ is UNKNOWN else x.Of(type_, args)


def with_all_bounds(bounds: Sequence[Expr]) -> Expr:
    """A value that has the members of each trait in `A + B`."""
    return x.either(*bounds) if bounds else UNKNOWN
