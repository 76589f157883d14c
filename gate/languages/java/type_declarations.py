"""Declares Java types, anonymous ones too, with the members that the compiler adds.

`record Point(int x) {}` publishes `Point`, its field `x`, the accessor `x()` and a constructor.
"""

from __future__ import annotations

from collections.abc import Sequence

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
    NO_FLAGS,
    PRIVATE,
    REST,
    STATIC,
    Kind,
    Param,
    RefKind,
    Scope,
)
from gate.languages.java.builtin_types import ARRAY
from gate.languages.java.context import EnclosingType, JavaContext
from gate.languages.java.lombok import members as lombok
from gate.languages.java.matches import PERMITS
from gate.languages.java.members import (
    BESIDE_METHODS,
    FIELDS,
    call_implicit_super,
    erasure,
    flags_of,
    member_symbol,
    modifiers_of,
    parameters_of,
    read_annotations,
    read_type_parameters,
    written_types,
)
from gate.languages.java.types import ANNOTATIONS, read_parameter
from gate.languages.nominal.declarations import publish_bounds
from gate.syntax.nodes import all_of, child, children, nth, text

_KINDS: dict[str, Kind] = {
    "class": "class",
    "interface": "interface",
    "enum": "enum",
    "record": "record",
    "annotation": "annotation",
}
_IMPLICIT_BASE = {"enum": "Enum", "record": "Record", "annotation": "Annotation"}


def _members_of(body: Node | None) -> list[Node]:
    """The members of a type. The grammar nests those that follow an enum's constants in a node of their own."""
    groups = [children(each) if each.type == "enum_body_declarations" else [each] for each in children(body)]
    return [member for group in groups for member in group]


def _read_supertype(cx: JavaContext, node: Node, kind: RefKind) -> Expr:
    return read_base(cx, kind, lambda: cx.expr(node))


@handles(
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
)
def read_type_declaration(cx: JavaContext, node: Node) -> None:
    name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name_node is None:
        return
    name, kind = text(name_node), _KINDS[node.type.partition("_")[0]]
    is_local = node.parent is not None and not node.parent.type.endswith(("_body", "declarations", "program"))
    is_local = is_local or (node.parent is not None and node.parent.type == "constructor_body")
    if is_local:
        cx.local_scope()
    table = cx.scope.table if is_local else cx.enclosing.members if cx.enclosing is not None else cx.package
    members = f"{table}.{name}" if table != cx.package else f"{FILE}{name}"
    flags = (NO_FLAGS if is_local else flags_of(cx, node) & ~ABSTRACT) | STATIC
    flags |= ABSTRACT * ("abstract" in modifiers_of(node) or kind in ("interface", "annotation"))
    symbol = member_symbol(cx, name_node, kind, node, body, flags)
    with cx.inside(symbol), cx.locals.block():
        annotations = read_annotations(cx, node)
        variables = publish_bounds(cx, read_type_parameters(cx, node), members)
        named = x.Attr(x.Table(table), name, TYPE)
        extended = children(child(node, "superclass"))[-1:]
        contracts = children(child(child(node, "super_interfaces", "extends_interfaces"), "type_list"))
        bases = [_read_supertype(cx, each, EXTENDS) for each in extended]
        bases += [_read_supertype(cx, each, EXTENDS if kind == "interface" else IMPLEMENTS) for each in contracts]
        base_names = [x.last_name(base) for base in bases]
        if kind in _IMPLICIT_BASE and not cx.is_prelude:
            bases.insert(0, builtin(_IMPLICIT_BASE[kind], x.Of(named)))
        cx.declare(
            name, kind, symbol, table=table, flags=flags, members=members, bases=bases,
            type_params=[each.name for each in variables], decorators=annotations,
        )  # fmt: skip
        permitted = [cx.expr(each) for each in children(child(child(node, "permits"), "type_list"))]
        if "sealed" in modifiers_of(node):
            cx.declare(PERMITS, "marker", table=members, bases=permitted)
        superclass = bases[0].type if extended and type(bases[0]) is x.Of else None
        type_ = EnclosingType(kind, members, named, base_names, set(), superclass, cx.enclosing)
        _read_body(cx, type_, this_of(table, name, variables), node, name_node, concrete=not flags & ABSTRACT)


def _read_body(cx: JavaContext, type_: EnclosingType, this: Expr, node: Node, header: Node, *, concrete: bool) -> None:
    """Read a type's members. Faults of the type as a whole are reported at `header`."""
    members = _members_of(node.child_by_field_name("body") or child(node, "class_body"))
    for member in members:
        for declarator in member.children_by_field_name("declarator") if member.type in FIELDS else ():
            name = text(declarator.child_by_field_name("name"))
            type_.fields.add(name)
            if cx.nested:
                cx.locals.bind(name, x.Attr(this, name, x.VALUE))  # It hides a captured local.
    cx.enclosing, first = type_, len(cx.decls)
    is_extended = cx.may_use_lombok and lombok.has_extension_methods(cx, node)
    with cx.inside(scope=Scope("", cx.scope, this)), cx.guard(is_extended):
        if type_.kind == "record":
            _declare_components(cx, type_, node, members)
        for member in members:
            if member.type in ("block", "static_initializer"):
                with cx.inside(), cx.function():
                    cx.descend(member)
            else:
                cx.expr(member)
        if type_.kind == "record" and type_.key not in type_.constructors:
            cx.declare(NEW, "constructor", table=type_.members, params=type_.components, key=type_.key)
        if type_.kind == "enum" and not cx.is_prelude:
            _declare_enum_methods(cx, type_)
        is_generated = cx.may_use_lombok and lombok.generate(cx, type_, node, members, first)
        if not type_.constructors and not is_generated:
            call_implicit_super(cx, header)
        # The constants of an enum may each supply what it leaves abstract.
        if concrete and not any(child(member, "class_body") for member in members if member.type == "enum_constant"):
            cx.refer(x.TupleOf((this, UNKNOWN)), header, CONFORMS)
    cx.enclosing = type_.outer


def _declare_components(cx: JavaContext, type_: EnclosingType, node: Node, members: Sequence[Node]) -> None:
    """Each component of a record is a field, an accessor and a parameter of its constructor."""
    methods = [each for each in members if each.type == "method_declaration" and not parameters_of(each)]
    explicit = {text(method.child_by_field_name("name")) for method in methods}
    components = parameters_of(node)
    written = written_types(components)
    type_.key = erasure(written)
    if not cx.nested:
        cx.outline.note(cx.owner, ",".join(written))
    for component in components:
        name = component.child_by_field_name("name") or nth(child(component, "variable_declarator"), 0)
        symbol = cx.symbol(name or "_", "field", component, distinct=BESIDE_METHODS)
        with cx.inside(symbol):
            value = read_parameter(cx, component).value
        variadic = component.type == "spread_parameter"
        type_.components.append(Param(text(name), value, REST * variadic))
        type_.fields.add(text(name))
        value = builtin(ARRAY, value) if variadic else value
        cx.declare(text(name), "field", symbol, value, table=type_.members, flags=PRIVATE)
        if text(name) not in explicit:
            cx.declare(text(name), "method", symbol, value, table=type_.members)


def _declare_enum_methods(cx: JavaContext, type_: EnclosingType) -> None:
    value = x.Of(type_.named)
    cx.declare("values", "method", value=builtin(ARRAY, value), table=type_.members, flags=STATIC)
    params = [Param("name", cx.text_type)]
    cx.declare("valueOf", "method", value=value, table=type_.members, flags=STATIC, params=params, key="String")


def _read_anonymous_class(cx: JavaContext, node: Node, base: Expr, header: Node) -> Expr:
    """Declare the class of `new Base() { ... }` or of an enum constant with a body, and give a value of it.

    The methods in an enum constant's body are symbols. Those of any other belong to the symbol that holds the class.
    """
    holder = cx.owner if not cx.nested else -1
    with cx.inside(), cx.locals.block() if node.type == "enum_constant" else cx.function():
        cx.local_scope()
        table, name = cx.scope.table, "<anonymous>"
        members = f"{table}.{name}"
        cx.declare(name, "class", members=members, bases=[x.bounded(base)])
        named = x.Attr(x.Table(table), name, TYPE)
        type_ = EnclosingType("class", members, named, [], set(), outer=cx.enclosing, holder=holder)
        _read_body(cx, type_, this_of(table, name), node, header, concrete=True)
    return x.Of(named)


@handles("object_creation_expression")
def read_object_creation_expression(cx: JavaContext, node: Node) -> Expr:
    stated, first = node.child_by_field_name("type"), node.children[0]
    for annotation in all_of(node, *ANNOTATIONS):
        cx.expr(annotation)
    if first.type == "new":
        value = cx.expr(stated)
    else:
        generic = stated is not None and stated.type == "generic_type"
        value = x.Of(cx.attr(cx.expr(first), nth(stated, 0) if generic else stated, TYPE))
    args = children(node.child_by_field_name("arguments"))
    if type(value) is not x.Of or stated is None:
        return cx.call(UNKNOWN, node, args)
    made = cx.call(value.type, stated, args, type_args=value.args, new=True)
    if child(node, "class_body") is None:
        return made
    own = _read_anonymous_class(cx, node, value, stated)
    # Only `var` and a call on the spot can see the members that the class adds.
    return own if cx.nested and node.parent is not None and node.parent.type != "argument_list" else made


@handles("enum_constant")
def read_enum_constant(cx: JavaContext, node: Node) -> None:
    name, type_ = node.child_by_field_name("name"), cx.enclosing
    if name is None or type_ is None:
        return
    symbol = cx.symbol(name, "enum_member", node, flags=STATIC, distinct=BESIDE_METHODS)
    if symbol > 0:
        cx.outline.parts[symbol].bodies += all_of(node, "argument_list", "class_body")
        cx.symbols[symbol].signature = text(name)
    decl = cx.declare(text(name), "enum_member", symbol, x.Of(type_.named), table=type_.members, flags=STATIC)
    with cx.inside(symbol):
        decl.decorators = tuple(read_annotations(cx, node))
        # `TypeOf` calls the constructor without naming the enum, so that a constant is no dependent of its own enum.
        cx.call(x.TypeOf(x.Of(type_.named)), name, children(node.child_by_field_name("arguments")), new=True)
        if child(node, "class_body") is not None:
            _read_anonymous_class(cx, node, x.Of(type_.named), name)
