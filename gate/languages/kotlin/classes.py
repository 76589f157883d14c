"""Declares Kotlin's classes, objects and type aliases, with the members that the compiler adds.

`data class Point(val x: Int)` publishes `Point`, its constructor, its property `x`, `component1()` and `copy(x)`.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from gate.extract.declarations import read_base, this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    CONFORMS,
    EXTENDS,
    FILE,
    IMPLEMENTS,
    NEW,
    OPTIONAL,
    READ_ONLY,
    STATIC,
    Kind,
    Param,
    Scope,
)
from gate.languages.java.builtin_types import ARRAY
from gate.languages.kotlin import java_view, names
from gate.languages.kotlin.calls import call_with
from gate.languages.kotlin.context import EnclosingType, KotlinContext
from gate.languages.kotlin.declarations import (
    erasure,
    flags_of,
    is_local,
    member_flags,
    note_names,
    read_parameter,
    require_expected,
    symbol_for,
    table_for,
    written_key,
)
from gate.languages.kotlin.flags import EXPECT, FOR_JAVA, FOR_KOTLIN, IN_CONSTRUCTOR, JVM_OVERLOADS, OBJECT
from gate.languages.kotlin.functions import body_of
from gate.languages.kotlin.properties import BESIDE_FUNCTIONS
from gate.languages.kotlin.syntax import (
    TYPES,
    Parameter,
    after,
    annotation_name,
    annotation_text,
    annotations_of,
    modifiers_of,
    name_of,
    parameters_of,
)
from gate.languages.kotlin.types import read_annotations, read_type_parameters
from gate.languages.nominal.declarations import publish_bounds
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

_BODIES = ("class_body", "enum_class_body")
_IMPLICIT_BASE = {"enum": "Enum", "annotation": "Annotation"}
_ADDED_BY_PLUGINS = {"Serializable": ("serializer",), "Parcelize": ("CREATOR", "describeContents", "writeToParcel")}
"""By a class's annotation, the members that a compiler plugin gives it."""


@handles("type_alias")
def read_type_alias(cx: KotlinContext, node: Node) -> None:
    name = child(node, "identifier")
    if name is None:
        return
    table, flags = table_for(cx, node), flags_of(cx, node) | FOR_KOTLIN
    symbol = symbol_for(cx, name, "type", node, None, flags)
    with cx.inside(symbol), cx.locals.block():
        read_annotations(cx, child(node, "modifiers"))
        require_expected(cx, name, flags)
        variables = [each.name for each in read_type_parameters(cx, node)]
        value = cx.expr(after(node, "="))
    cx.declare(name_of(name), "type", symbol, value, table=table, flags=flags, type_params=variables)


@handles("class_declaration", "object_declaration", "companion_object")
def read_class_declaration(cx: KotlinContext, node: Node) -> None:
    words, name_node, body = modifiers_of(node), node.child_by_field_name("name"), child(node, *_BODIES)
    is_object, is_companion = node.type != "class_declaration", node.type == "companion_object"
    if name_node is None and not is_companion:
        return
    name, header = name_of(name_node) or "Companion", name_node or child(node, "object") or node
    kind: Kind = "enum" if "enum" in words else "annotation" if "annotation" in words else "class"
    kind = "interface" if child(node, "interface") is not None else kind
    table = table_for(cx, node)
    members = f"{table}.{name}" if table != cx.package else f"{FILE}{name}"
    flags = flags_of(cx, node) | STATIC | OBJECT * is_object | ABSTRACT * (kind in ("interface", "annotation"))
    words |= {word for word, has in (("expect", flags & EXPECT), ("companion", is_companion)) if has}
    words |= {"@"} if annotations_of(node) else set()
    symbol = symbol_for(cx, name_node, kind, node, body, flags) if name_node else cx.symbol(name, kind, node, body)
    with cx.inside(symbol), cx.locals.block():
        annotations = read_annotations(cx, child(node, "modifiers"))
        require_expected(cx, header, flags)
        variables = publish_bounds(cx, read_type_parameters(cx, node), members)
        type_ = EnclosingType(kind, members, x.Attr(x.Table(table), name, TYPE), words, cx.enclosing, is_object)
        bases = _read_bases(cx, node, type_)
        for base in type_.base_names if not is_local(node) and not cx.nested and not cx.is_prelude else ():
            cx.declare(base, "marker", value=x.Of(type_.named), table=names.subtypes_table(cx.package))
        if kind in _IMPLICIT_BASE:
            bases.insert(0, builtin(_IMPLICIT_BASE[kind], x.Of(type_.named)))
        cx.declare(
            name, kind, symbol, table=table, flags=flags, members=members, bases=bases,
            type_params=[each.name for each in variables], decorators=annotations,
        )  # fmt: skip
        if is_companion:
            cx.declare(names.COMPANION, "marker", value=x.Of(type_.named), table=table)
        if is_object:
            java_view.publish_object(cx, *((name, table) if is_companion else ("INSTANCE", members)), type_.named)
        for added in (each for one in annotations_of(node) for each in _ADDED_BY_PLUGINS.get(annotation_name(one), ())):
            cx.declare(added, "property", table=members, flags=STATIC)
        is_concrete = not flags & (ABSTRACT | EXPECT) and not any(child(each, *_BODIES) for each in _entries(body))
        _read_members(cx, node, type_, this_of(table, name, variables), header if is_concrete else None)


def _entries(body: Node | None) -> list[Node]:
    return all_of(body, "enum_entry")


def _supertypes(node: Node) -> list[Node]:
    """Each is a type, a call of its constructor, or a delegation."""
    listed = all_of(child(node, "delegation_specifiers"), "delegation_specifier")
    return [each for each in (nth(one, -1) for one in listed) if each is not None]


def _read_bases(cx: KotlinContext, node: Node, type_: EnclosingType) -> list[Expr]:
    """Without a primary constructor, a class names its superclass without a call. It is then taken to be the first."""
    bases: list[Expr] = []
    for each in _supertypes(node):
        is_class = each.type == "constructor_invocation"
        stated = each if each.type in TYPES else child(each, *TYPES)
        is_extended = is_class or type_.kind == "interface" or _has_only_secondary_constructors(node)
        base = read_base(cx, EXTENDS if is_extended else IMPLEMENTS, lambda: cx.expr(stated))  # noqa: B023
        if type(base) is x.Of and (is_class or len(_supertypes(node)) == 1):
            type_.superclass = base.type
        type_.base_names.append(x.last_name(base))
        bases.insert(0 if is_class else len(bases), base)
    return bases


def _has_only_secondary_constructors(node: Node) -> bool:
    return not child(node, "primary_constructor") and bool(child(child(node, *_BODIES), "secondary_constructor"))


def _read_members(cx: KotlinContext, node: Node, type_: EnclosingType, this: Expr, header: Node | None) -> None:
    """With a `header`, the type must have all that its bases require, and is reported there if it does not."""
    cx.enclosing = type_
    cx.receivers.append((x.last_name(type_.named), this))
    with cx.inside(scope=Scope("", cx.scope, this)), cx.locals.branch():
        cx.locals.forget_path("this")
        with cx.locals.block():
            symbol = _read_primary_constructor(cx, node, type_, this)
            _read_delegations(cx, node, type_, symbol)
        for member in children(child(node, *_BODIES)):
            cx.expr(member)
        if type_.kind == "enum":
            _declare_enum_members(cx, type_)
        if header is not None:
            cx.refer(x.TupleOf((this, UNKNOWN)), header, CONFORMS)
    cx.receivers.pop()
    cx.enclosing = type_.outer


def _read_delegations(cx: KotlinContext, node: Node, type_: EnclosingType, constructor: int) -> None:
    with cx.inside(constructor), body_of(cx, "", None, UNKNOWN, node.type == "object_literal"):
        for each in _supertypes(node):
            if each.type == "constructor_invocation":
                called = x.TypeOf(x.Of(type_.superclass)) if type_.superclass is not None else UNKNOWN
                call_with(cx, called, each, child(each, "value_arguments"))
            elif each.type == "explicit_delegation":
                cx.expr(after(each, "by"))
                cx.leave_open(type_.members)  # It has whatever the interface requires.


def _read_primary_constructor(cx: KotlinContext, node: Node, type_: EnclosingType, this: Expr) -> int:
    """Binds its parameters, and gives its symbol. The properties among them are symbols of their own."""
    primary = child(node, "primary_constructor")
    if primary is None:
        if any(each.type == "constructor_invocation" for each in _supertypes(node)) and not type_.is_object:
            cx.declare(NEW, "constructor", table=type_.members)
        return -1
    listed = parameters_of(primary)
    symbol = cx.symbol(x.last_name(type_.named), "constructor", primary, key=written_key(listed))
    properties = [each for each in listed if child(each.node, "val", "var") is not None]
    if symbol > 0:
        cx.symbols[symbol].signature = x.last_name(type_.named) + " ".join(text(nth(primary, -1)).split())
        cx.symbols[symbol].signature = cx.symbols[symbol].signature.replace("( ", "(").replace(", )", ")")
        # A property's node is left out of the constructor's fingerprint, which still needs all that a caller sees.
        cx.outline.note(symbol, ",".join(f"{text(p.name)}:{squeezed(p.type)}={squeezed(p.default)}" for p in listed))
    params = []
    for each in listed:
        value = _declare_parameter(cx, each, type_, symbol, each in properties)
        with cx.inside(symbol), body_of(cx, "", None, UNKNOWN, False):
            params.append(read_parameter(cx, each, value))
        held = builtin(ARRAY, value) if each.is_variadic else value
        cx.locals.bind(params[-1].name, held)
        type_.parameters |= {} if each in properties else {params[-1].name: held}
    with cx.inside(symbol):
        annotations = read_annotations(cx, child(primary, "modifiers"))
    flags = flags_of(cx, primary) | JVM_OVERLOADS * (annotation_text(primary, "JvmOverloads") is not None)
    key = erasure(listed)
    cx.declare(
        NEW, "constructor", symbol, table=type_.members, flags=flags, params=params, key=key, decorators=annotations
    )
    if params and all(each.flags & OPTIONAL for each in params) and not flags & JVM_OVERLOADS:
        cx.declare(NEW, "constructor", symbol, table=type_.members, flags=flags | FOR_JAVA)
    if "data" in type_.modifiers and type(this) is x.Var:
        optional = [replace(each, flags=OPTIONAL, default=UNKNOWN) for each in params]
        cx.declare("copy", "method", symbol, this.bound, table=type_.members, params=optional, key=key)
    return symbol


def _declare_parameter(cx: KotlinContext, each: Parameter, type_: EnclosingType, owner: int, is_property: bool) -> Expr:
    """Read a constructor's parameter but for its default, and give its type."""
    symbol, flags = -1, member_flags(cx, each.node, True) | IN_CONSTRUCTOR | READ_ONLY * bool(child(each.node, "val"))
    if is_property and each.name is not None:
        symbol = symbol_for(cx, each.name, "property", each.node, each.default, flags, distinct=BESIDE_FUNCTIONS)
    with cx.inside(symbol if is_property else owner):
        annotations, value = read_annotations(cx, each.modifiers), cx.expr(each.type)
    position = all_of(each.node.parent, "class_parameter").index(each.node)
    with cx.inside(owner):
        note_names(cx, each, position, annotations)
        cx.expr(each.type if is_property else None)  # The constructor depends on it too.
    if is_property:
        held = builtin(ARRAY, value) if each.is_variadic else value
        name, table = name_of(each.name), type_.members
        decl = cx.declare(name, "property", symbol, held, table=table, flags=flags, decorators=annotations)
        if type_.kind == "annotation":
            cx.declare(name, "method", symbol, held, table=table, flags=FOR_JAVA)
        java_view.publish_property(cx, decl, symbol, each.node, erasure([each]))
        if "data" in type_.modifiers:
            cx.declare(f"component{position + 1}", "method", symbol, held, table=table)
    return value


def _declare_enum_members(cx: KotlinContext, type_: EnclosingType) -> None:
    value, table = x.Of(type_.named), type_.members
    name: Sequence[Param] = [Param("value", cx.text_type)]
    cx.declare("values", "method", value=builtin(ARRAY, value), table=table, flags=STATIC)
    cx.declare("valueOf", "method", value=value, table=table, flags=STATIC, params=name, key="String")
    cx.declare("entries", "property", value=builtin("List", value), table=table, flags=STATIC | FOR_KOTLIN)
    cx.declare("getEntries", "method", value=builtin("List", value), table=table, flags=STATIC | FOR_JAVA)


@handles("anonymous_initializer")
def read_initializer(cx: KotlinContext, node: Node) -> None:
    with body_of(cx, "", None, UNKNOWN, False):
        for name, value in cx.enclosing.parameters.items() if cx.enclosing is not None else ():
            cx.locals.bind(name, value)
        cx.expr(child(node, "block"))


@handles("enum_entry")
def read_enum_entry(cx: KotlinContext, node: Node) -> None:
    name, type_ = child(node, "identifier"), cx.enclosing
    if name is None or type_ is None:
        return
    symbol = symbol_for(cx, name, "enum_member", node, None, STATIC, distinct=BESIDE_FUNCTIONS)
    if symbol > 0:
        cx.outline.parts[symbol].bodies += all_of(node, "value_arguments", "class_body")
        cx.symbols[symbol].signature = name_of(name)
    decl = cx.declare(name_of(name), "enum_member", symbol, x.Of(type_.named), table=type_.members, flags=STATIC)
    with cx.inside(symbol):
        decl.decorators = tuple(read_annotations(cx, child(node, "modifiers")))
        with body_of(cx, "", None, UNKNOWN, False):
            call_with(cx, x.TypeOf(x.Of(type_.named)), name, child(node, "value_arguments"))
        if child(node, "class_body") is not None:
            with cx.inside(), cx.locals.block():
                _read_unnamed_class(cx, node, name, -1, [x.Of(type_.named)])


@handles("object_literal")
def read_object_literal(cx: KotlinContext, node: Node) -> Expr:
    """Its methods are no symbols. Where it is a property's value, a call of its base's method reaches the property."""
    is_held = node.parent is not None and node.parent.type == "property_declaration" and not is_local(node.parent)
    holder = cx.owner if is_held and cx.nested == 1 else -1
    with cx.inside(), cx.function():
        return _read_unnamed_class(cx, node, node.children[0], holder, [])


def _read_unnamed_class(cx: KotlinContext, node: Node, header: Node, holder: int, bases: list[Expr]) -> Expr:
    cx.local_scope()
    table, name = cx.scope.table, "<anonymous>"
    named = x.Attr(x.Table(table), name, TYPE)
    type_ = EnclosingType("class", f"{table}.{name}", named, set(), cx.enclosing, holder=holder)
    cx.declare(name, "class", members=type_.members, bases=[*bases, *_read_bases(cx, node, type_)])
    _read_members(cx, node, type_, this_of(table, name), header)
    return x.Of(named)
