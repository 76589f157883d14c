"""Declares classes, interfaces, enums and type aliases.

`class Cat extends Pet {}` gives the symbol `Cat`, a table for its members, and an EXTENDS reference to `Pet`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import (
    ABSTRACT,
    CONFORMS,
    EXTENDS,
    IMPLEMENTS,
    NEW,
    OPEN,
    OPTIONAL,
    STATIC,
    Param,
    RefKind,
    Scope,
    extension_table,
)
from gate.languages.typescript.annotations import bind_type_parameters, type_parameter_defaults
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import (
    define,
    inside_type_body,
    named_symbol,
    new_table,
    take_statement,
    type_parameter_scope,
    without_symbols,
)
from gate.languages.typescript.members import read_members
from gate.languages.typescript.names import FAMILY, members_table
from gate.languages.typescript.syntax import key_of
from gate.languages.typescript.values import type_local
from gate.syntax.nodes import child, children, text


@handles("class_declaration", "abstract_class_declaration")
def read_class_declaration(cx: TypeScriptContext, node: Node) -> None:
    name = node.named_children[0] if (found := node.child_by_field_name("name")) is None else found
    whole, (table, local) = take_statement(cx, node), _table_for_type(cx, text(name))
    with without_symbols(cx, local):
        symbol = named_symbol(cx, name, "class", whole, node.child_by_field_name("body"))
        define_class(cx, node, text(name), table, symbol, whole)


def _table_for_type(cx: TypeScriptContext, name: str) -> tuple[str, bool]:
    """The table of a type that is declared here, and whether that is inside a block."""
    known = cx.locals.get(type_local(name))
    if type(known) is x.Attr and type(known.base) is x.Table:
        return known.base.key, True
    return (new_table(cx), True) if cx.nested else (cx.scope.table, False)


@handles("class")
def read_class(cx: TypeScriptContext, node: Node) -> Expr:
    table, name = new_table(cx), text(node.child_by_field_name("name"))
    with without_symbols(cx):
        return define_class(cx, node, name, table, -1, node)


def define_class(cx: TypeScriptContext, node: Node, name: str, table: str, symbol: int, whole: Node) -> Expr:
    """Declare a class with its bases and members, and give its value. `whole` includes any `export`."""
    members, value = members_table(table, name), x.Attr(x.Table(table), name)
    abstract = node.type == "abstract_class_declaration"
    decl = define(cx, name, "class", symbol, table, members, ABSTRACT * abstract)
    decorators = [found for each in {node, whole} for found in each.children_by_field_name("decorator")]
    if decorators and symbol > 0:
        cx.symbols[symbol].signature = f"class {name}"
    with cx.inside(symbol), type_parameter_scope(cx):
        if node.type == "class" and (inner := text(node.child_by_field_name("name"))):
            cx.locals.bind(inner, value)
            cx.locals.bind(type_local(inner), value)
        decl.decorators = tuple([cx.expr(each) for each in sorted(decorators, key=lambda each: each.start_byte)])
        if decorators and not cx.is_typed:
            # A decorator cannot add to a TypeScript type. In JavaScript, a pack may know that it adds nothing.
            cx.declare(OPEN, "marker", table=members, decorators=decl.decorators)
        decl.type_params, decl.params = tuple(bind_type_parameters(cx, node)), type_parameter_defaults(node)
        parent, decl.bases = _read_bases(cx, node)
        this = this_of(table, name, [x.Var(param) for param in decl.type_params])
        if decl.bases and cx.is_typed and not abstract and not cx.is_ambient:
            cx.refer(x.TupleOf((this, UNKNOWN)), node.child_by_field_name("name") or node, CONFORMS)
        outer, cx.class_symbol = cx.class_symbol, symbol
        with inside_type_body(cx, members, this):
            cx.locals.bind("super", parent or UNKNOWN)
            read_members(cx, node.child_by_field_name("body"), members)
        cx.class_symbol = outer
        if parent is None and (members, NEW) not in cx.declared_here:
            define(cx, NEW, "constructor", -1, members)
    return value


def _read_bases(cx: TypeScriptContext, node: Node) -> tuple[Expr | None, tuple[Expr, ...]]:
    """The class that `super(...)` calls, and values of all the bases."""
    parent, bases = None, []
    for clause in children(child(node, "class_heritage")):
        if clause.type == "implements_clause":
            bases += [_read_base(cx, each, IMPLEMENTS) for each in children(clause)]
            continue
        named = clause.child_by_field_name("value") if clause.type == "extends_clause" else clause
        parent = cx.mark(cx.expr(named), EXTENDS)
        args = [cx.expr(arg) for arg in children(clause.child_by_field_name("type_arguments"))]
        # In JavaScript the base may be a constructor function.
        bases.append(x.bounded(x.Of(parent, tuple(args)) if cx.is_typed else x.Call(parent, spread=True, new=True)))
        if type(parent) is x.Call:
            bases += [x.Of(arg) for arg in parent.args if type(arg) is x.Name] + [UNKNOWN]
        parent = x.Indirect(parent)
    return parent, tuple(bases)


def _read_base(cx: TypeScriptContext, node: Node, kind: RefKind) -> Expr:
    before, cx.may_be_base = cx.may_be_base, True
    value = cx.mark(cx.expr(node), kind)
    cx.may_be_base = before
    return value


@handles("interface_declaration")
def read_interface_declaration(cx: TypeScriptContext, node: Node) -> None:
    name, body = node.named_children[0], node.child_by_field_name("body")
    whole, (table, local) = take_statement(cx, node), _table_for_type(cx, text(name))
    members = members_table(table, text(name))
    with without_symbols(cx, local):
        symbol = named_symbol(cx, name, "interface", whole, body)
        decl = define(cx, text(name), "interface", symbol, table, members)
        with cx.inside(symbol), type_parameter_scope(cx):
            decl.type_params, decl.params = tuple(bind_type_parameters(cx, node)), type_parameter_defaults(node)
            clause = child(node, "extends_type_clause")
            decl.bases = tuple([_read_base(cx, each, EXTENDS) for each in children(clause)])
            with inside_type_body(cx, members, this_of(table, text(name), [x.Var(each) for each in decl.type_params])):
                if cx.augmented_module is None:
                    read_members(cx, body, members)
                    return
                # It adds to a type that is declared elsewhere, where its type parameters may have defaults.
                decl.params = tuple([Param("", UNKNOWN, OPTIONAL) for _ in decl.type_params])
                extended = x.Of(x.Attr(cx.augmented_module, text(name), x.TYPE))
                shared = extension_table(FAMILY, text(name))
                read_members(cx, body, shared, either(extended, x.Of(x.Attr(x.Table(table), text(name)))))
                cx.leave_open(shared if decl.bases else members)


@handles("type_alias_declaration")
def read_type_alias_declaration(cx: TypeScriptContext, node: Node) -> None:
    name, value = node.named_children[0], node.child_by_field_name("value")
    whole, (table, local) = take_statement(cx, node), _table_for_type(cx, text(name))
    has_members = value is not None and value.type == "object_type" and bool(children(value))
    with without_symbols(cx, local):
        symbol = named_symbol(cx, name, "type", whole, value if has_members else None)
        decl = define(cx, text(name), "type", symbol, table, members_table(table, text(name)) * has_members)
        with cx.inside(symbol), type_parameter_scope(cx):
            decl.type_params, decl.params = tuple(bind_type_parameters(cx, node)), type_parameter_defaults(node)
            if has_members:
                with inside_type_body(cx, decl.members, this_of(table, text(name), cx.type_vars)):
                    read_members(cx, value, decl.members)
            else:
                cx.alias_part, cx.may_be_base = value, True
                decl.value = cx.expr(value)
                cx.may_be_base = False


@handles("enum_declaration")
def read_enum_declaration(cx: TypeScriptContext, node: Node) -> None:
    name, body = node.named_children[0], node.child_by_field_name("body")
    whole, (table, local) = take_statement(cx, node), _table_for_type(cx, text(name))
    members = members_table(table, text(name))
    with without_symbols(cx, local):
        symbol = named_symbol(cx, name, "enum", whole, body)
        define(cx, text(name), "enum", symbol, table, members)
        with cx.inside(symbol, Scope(members, cx.scope)):
            for member in children(body):
                key, value = member.child_by_field_name("name") or member, member.child_by_field_name("value")
                own = named_symbol(cx, key, "enum_member", member, value)
                define(cx, key_of(key), "enum_member", own, members, flags=STATIC)
                with cx.inside(own):
                    cx.expr(value)
