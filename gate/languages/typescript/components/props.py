"""Declares a component with its props, and reads a tag that uses one.

A component is its file's default export, which can be called with its props. So `<Card km="3">` is read as JSX is:
as a call of `Card` with `{ km }`, and a reference to the field `km` of its parameter.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from gate.extract.embedded import as_whole_file
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import CALLS, CONFORMS, FILE, SIGNATURE_UNKNOWN, Decl, Kind, Param
from gate.languages.typescript.components.context import ComponentContext
from gate.languages.typescript.declarations import define, named_symbol, without_symbols
from gate.languages.typescript.members import read_members
from gate.languages.typescript.names import CALL, COMPONENT_TYPES, EXPECTED_KEYS, EXPORTS, OPTIONAL_MEMBER
from gate.languages.typescript.objects import split_member
from gate.languages.typescript.syntax import bare, camel_case, key_of, literal, words
from gate.syntax.nodes import children, nth

PROPS = f"{FILE}<props>"
"""The members of the type `props`. An event is listed as `@save`."""
PROPS_VALUE = x.Of(x.Attr(x.Table(COMPONENT_TYPES), "props", x.TYPE))
_MEMBERS = f"{FILE}<default>"


def declare_component(cx: ComponentContext) -> Decl:
    """Publish the default export, and give the type of its props, to which a reader may add bases."""
    takes_props = x.Func((PROPS_VALUE,), UNKNOWN)
    cx.declared_here[EXPORTS, "default"] = as_whole_file(
        cx.declare("default", "constant", value=takes_props, table=EXPORTS, members=_MEMBERS)
    )
    params = [Param("props", PROPS_VALUE)]
    as_whole_file(cx.declare(CALL, "method", table=_MEMBERS, params=params, flags=SIGNATURE_UNKNOWN))
    cx.leave_open(_MEMBERS)
    return as_whole_file(cx.declare("props", "interface", table=COMPONENT_TYPES, members=PROPS))


def declare_prop(
    cx: ComponentContext, name: str, symbol: int | None = None, kind: Kind = "field", is_required: bool = False
) -> None:
    """One without a `symbol` of its own belongs to the file."""
    decl = define(cx, name, kind, symbol or -1, PROPS, flags=OPTIONAL_MEMBER * (not is_required))
    if symbol is None:
        as_whole_file(decl)


def require_no_props(cx: ComponentContext) -> None:
    """Say that the types of the props do not show which of them a parent must give."""
    cx.declared_here[EXPORTS, "default"].value = UNKNOWN


def declare_stated_props(cx: ComponentContext, props: Decl, stated: Node) -> None:
    """The props that a type lists: each member of `{ km: number }` is a symbol, as those of a named type are."""
    if stated.type == "object_type":
        read_members(cx, stated, PROPS)
    else:
        with without_symbols(cx):
            props.bases += (x.bounded(cx.expr(stated)),)


def declare_listed(cx: ComponentContext, listed: Node | None, kind: Kind = "field", prefix: str = "") -> None:
    """The props or events of `["km"]` or `{ km: Number }`. Any other expression may give any."""
    for key, member, given in entries(cx, listed, PROPS):
        name = prefix + camel_case(key_of(key))
        is_plain = name == key_of(key)
        symbol = named_symbol(cx, key, kind, member) if is_plain else cx.symbol(name, kind, member)
        with cx.inside(symbol), without_symbols(cx):
            cx.expr(given)
        declare_prop(cx, name, symbol, kind, _is_required(given))


def entries(cx: ComponentContext, listed: Node | None, table: str) -> Iterator[tuple[Node, Node, Node | None]]:
    """The key, the whole and the value of each entry of a literal. What is not spelled out leaves `table` open."""
    inner = bare(listed)
    is_literal = inner is not None and inner.type in ("array", "object")
    for member in children(inner) if is_literal else [inner] if inner is not None else []:
        key, given = split_member(member) if is_literal and inner and inner.type == "object" else (None, None)
        if is_literal and member.type == "string" and literal(member):
            yield member, member, None
        elif key is not None and key.type != "computed_property_name" and key_of(key):
            yield key, member, given
        else:
            cx.leave_open(table)
            with without_symbols(cx):
                cx.expr(member)


def _is_required(options: Node | None) -> bool:
    listed = children(options) if options is not None and options.type == "object" else []
    return any(key_of(nth(each, 0)) == "required" and key_of(nth(each, 1)) == "true" for each in listed)


def declare_unpacked_props(cx: ComponentContext, pattern: Node, stated: Node | None = None) -> None:
    """The props that `let { km, ...rest } = $props()` shows. Each has the symbol of the variable that it fills.

    One is required if it has no default, and a `stated` type such as `{ km: number }` lists it without a `?`.
    """
    listed = {key_of(each.child_by_field_name("name")) for each in children(stated) if "?" not in words(each)}
    for part in children(pattern) if pattern.type == "object_pattern" else [pattern]:
        key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
        if part == pattern or key.type in ("rest_pattern", "computed_property_name"):
            cx.leave_open(PROPS)
            continue
        target = part.child_by_field_name("value") or key
        symbol = cx.outline.find(key_of(target.child_by_field_name("left") or target))
        has_default = any(each.type.endswith("assignment_pattern") for each in (part, target))
        declare_prop(cx, key_of(key), symbol, is_required=key_of(key) in listed and not has_default)


class Tag:
    """A start tag while its attributes are read. `component` is UNKNOWN for an element of HTML."""

    def __init__(self, cx: ComponentContext, component: Expr, offset: int) -> None:
        self._cx, self._component = cx, component
        self._ref = cx.refs[-1] if component is not UNKNOWN and cx.refs and cx.refs[-1].expr is component else None
        self._offset, self._props = offset, x.Input(component, 0)
        self._keys = x.Intrinsic(EXPECTED_KEYS, (self._props,))
        self._given = ["children"]
        self.has_spread = False

    def prop(self, name: str, offset: int) -> Expr:
        """Refer to a prop, and give the type that it expects."""
        if self._component is UNKNOWN:
            return UNKNOWN
        self._given.append(name)
        # A framework converts what it is given, so an object's keys are linked and not checked.
        return either(self._cx.markup.refer(x.Attr(self._keys, name, x.VALUE), offset), UNKNOWN)

    def give(self, name: str) -> None:
        """Note an attribute that is seldom a prop, such as `class`."""
        self._given.append(name)

    def finish(self) -> None:
        if self._ref is not None:
            self._ref.kind, self._ref.expr = CALLS, x.Call(self._component, spread=True)
        if self._component is not UNKNOWN:
            # Every key is implied, since a component may be given attributes that it does not declare.
            fills = x.Fills(self._props, x.Shape((), (), not self.has_spread), tuple(self._given))
            self._cx.markup.refer(fills, self._offset, CONFORMS)


def read_component_name(cx: ComponentContext, name: str, offset: int) -> Expr:
    """Refer to `Card` or `Ui.Card`."""
    first, *members = name.split(".")
    value = cx.locals.get(first) or cx.markup.refer(x.Name(first, x.VALUE), offset)
    offset += len(first) + 1
    for member in members:
        value = cx.markup.refer(x.Attr(value, member, x.VALUE), offset)
        offset += len(member) + 1
    return value
