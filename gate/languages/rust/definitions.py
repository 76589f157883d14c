"""Rust's functions, constants, structs, enums and aliases."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    BINDS,
    NEW,
    NO_FLAGS,
    OPTIONAL,
    RECEIVER,
    REST,
    SIGNATURE_UNKNOWN,
    STATIC,
    TEST,
    Decl,
    Flags,
    Param,
    Scope,
)
from gate.languages.rust import cosmetics, standard, tables
from gate.languages.rust.attributes import Attributes, attribute_name, attributed
from gate.languages.rust.imports import Imports, visibility, visibility_flags
from gate.languages.rust.types import type_name, where_clause, word
from gate.syntax.nodes import children, text

_AS_FUNCTION = " "
"""Keeps a function apart from a field or module of its name. Ids drop spaces, so they read `len()` and `len`."""


class Block(Struct):
    """The trait or `impl` whose members are being read."""

    table: str
    is_trait: bool = False
    within: str | None = None
    """The qualified name of the type."""
    node: Node | None = None
    receiver: Expr | None = None
    type_params: Sequence[str] = ()
    distinct: str = ""
    """The trait, and the type where that is not generic: what tells this block from others for the same type."""
    notes: Sequence[str] = ()
    flags: Flags = NO_FLAGS


class Definitions(Imports):
    holder: Block | None = None
    in_tests = False
    wrapper = ""
    """The macro whose tokens are being read as items."""
    conditions: tuple[str, ...] = ()
    """What stands around the items being read and is no symbol: a macro, a branch of `cfg_if!`, `extern "C"`."""

    def define(self, node: Node, kind: str, attributes: Attributes, body: Node | None, distinct: str = "") -> int:
        """Make a symbol of a named item."""
        name, block = node.child_by_field_name("name"), self.holder
        if name is None:
            return -1
        flags = TEST * (attributes.is_test or self.in_tests)
        within = block.within if block else None
        distinct = block.distinct if block and block.distinct else distinct
        symbol = self.symbol(name, kind, node, body, flags=flags, distinct=distinct, within=within)
        self.decorate(symbol, attributes)
        notes = [*(block.notes if block else ()), *self.conditions]
        notes += cosmetics.derives(attributes) if attributes.derives else ()
        if node.type in ("struct_item", "enum_variant") and node.child_by_field_name("body") is None:
            notes.append("unit")  # `struct A;` is also a value, and `struct A {}` is not.
        for note in notes if symbol > 0 else ():
            # Notes are sorted, so those of `#[cfg]` twins must say whose they are.
            self.note(symbol, f"{len(self.parts[symbol].names)} {note}")
        if self.wrapper not in ("", *standard.TRANSPARENT_MACROS):
            self.in_sequence(symbol, self.wrapper)
        return symbol

    def decorate(self, symbol: int, attributes: Attributes) -> None:
        for each in attributes.nodes if symbol > 0 else ():
            if attribute_name(each) == "derive":
                self.ignore(each)
            else:
                self.attach(symbol, each)

    def publish(self, node: Node, kind: str, symbol: int, value: Expr, flags: Flags = NO_FLAGS) -> Decl:
        """Declare an item in its module, or a member in its trait or for its type."""
        name, block = word(node.child_by_field_name("name")), self.holder
        # A macro may change the parameters of what it wraps, and its visibility.
        is_wrapped = self.wrapper not in ("", *standard.TRANSPARENT_MACROS)
        flags |= SIGNATURE_UNKNOWN * is_wrapped
        if block is None:
            return self.declare(name, kind, symbol, value, flags=flags | visibility(node) * (not is_wrapped))
        if self.scope.contract is not None and (named := node.child_by_field_name("name")) is not None:
            # The trait must still have this member.
            with self.inside(symbol):
                self.refer(x.Attr(x.TypeOf(self.scope.contract), name), named, BINDS)
        flags |= block.flags | (0 if block.is_trait else STATIC)
        if not block.is_trait and self.scope.contract is None and not is_wrapped:
            flags |= visibility(node)
        return self.declare(
            name, kind, symbol, value, table=block.table, flags=flags, receiver=block.receiver, key=block.distinct
        )

    def _required(self, body: Node | None, attributes: Attributes) -> int:
        is_optional = body is not None or attributes.is_conditional or attributes.is_macro or self.guarded
        return ABSTRACT * (self.holder is not None and self.holder.is_trait and not is_optional)

    # Functions and constants

    def function_item(self, node: Node, attributes: Attributes) -> None:
        block, body, name = self.holder, node.child_by_field_name("body"), word(node.child_by_field_name("name"))
        kind = "method" if block else "function"
        symbol = self.define(node, kind, attributes, body, _AS_FUNCTION)
        with self.inside(symbol), self.block():
            if symbol > 0 and not self.symbols[symbol].flags & TEST:
                self._entry_points(name, attributes)
            type_params = self.generics(node)
            if block and block.node is not None and where_clause(node) is not None:
                # The clause may add bounds to the type's own parameters.
                with self.quietly():
                    self.bind_type(SELF, self.type_of(block.node.child_by_field_name("type")))
            self.holder = None
            with self.function():
                params = self._parameters(node.child_by_field_name("parameters"))
                value = self.type_of(node.child_by_field_name("return_type"))
                self.expr(body)
            self.holder = block
        if any(child.type == "function_modifiers" and "async" in text(child) for child in node.children):
            value = builtin("Future", value)
        decl = self.publish(
            node, kind, symbol, value, SIGNATURE_UNKNOWN * attributes.is_macro | self._required(body, attributes)
        )
        if derive := attributes.defined_derive():
            self.declare(derive, "macro", symbol, flags=SIGNATURE_UNKNOWN)
        decl.flags |= SIGNATURE_UNKNOWN * (attributes.has("proc_macro") or attributes.has("proc_macro_attribute"))
        is_associated = block is not None and not (params and params[0].flags & RECEIVER)
        decl.params = tuple(params)
        decl.type_params = (*type_params, *(block.type_params if block and is_associated else ()))

    function_signature_item = function_item

    def _entry_points(self, name: str, attributes: Attributes) -> None:
        if self.holder is None and self.symbols[self.owner].parent == 0:
            self.entry_point("function", name)
        elif self.holder is not None and self.holder.node is not None:
            self.entry_point("method", name, type_name(self.holder.node.child_by_field_name("trait")))
        for last, receiver, label in attributes.labelled():
            self.entry_point("decorator", last, receiver, label)

    def _parameters(self, node: Node | None) -> list[Param]:
        params = []
        for each, attributes in attributed(node):
            pattern = each.child_by_field_name("pattern")
            if each.type == "self_parameter" or text(pattern) == "self":
                stated = self.type_of(each.child_by_field_name("type"))
                self.bind("self", stated if stated is not UNKNOWN else self.local_type(SELF) or UNKNOWN)
                params.append(Param("self", stated, RECEIVER))
            elif each.type == "variadic_parameter":
                params.append(Param("", UNKNOWN, REST))
            else:
                stated = self.type_of(each.child_by_field_name("type") if each.type == "parameter" else each)
                self.pattern(pattern, stated)
                name = word(pattern) if pattern is not None and pattern.type == "identifier" else ""
                params.append(Param(name, stated, OPTIONAL * attributes.has("cfg")))
        return params

    def const_item(self, node: Node, attributes: Attributes) -> None:
        body, block = node.child_by_field_name("value"), self.holder
        kind = "constant" if node.type == "const_item" else "variable"
        is_named = text(node.child_by_field_name("name")) != "_"
        symbol = self.define(node, kind, attributes, body) if is_named else -1
        with self.inside(symbol), self.function():
            self.holder = None
            stated = self.type_of(node.child_by_field_name("type"))
            self.expecting(stated, body)
            self.holder = block
        if node.type == "static_item" and self.wrapper not in ("", "cfg_if", "lazy_static"):
            stated = builtin("LocalKey", stated) if self.wrapper.endswith("thread_local") else stated
        if is_named:
            self.publish(node, kind, symbol, stated, self._required(body, attributes))

    static_item = const_item

    # Types

    def type_item(self, node: Node, attributes: Attributes) -> None:
        """An alias, or an associated type, which in its trait stands for its bounds."""
        body, name = node.child_by_field_name("type"), word(node.child_by_field_name("name"))
        symbol = self.define(node, "type", attributes, None)
        with self.inside(symbol), self.block():
            type_params = self.generics(node)
            defaults = self._defaults(node)
            value = self.type_of(body or node.child_by_field_name("bounds"))
        if self.holder is not None and self.holder.is_trait:
            value = x.Var(f"{SELF}::{name}", value)
        decl = self.publish(node, "type", symbol, value)
        decl.type_params, decl.params = tuple(type_params), defaults
        if self.holder is None and type_name(body) != name:
            self.other_name(type_name(body), name)

    associated_type = type_item

    def _defaults(self, item: Node) -> tuple[Param, ...]:
        listed = children(item.child_by_field_name("type_parameters"))
        stated = [
            p.child_by_field_name("default_type") for p in listed if p.type in ("type_parameter", "const_parameter")
        ]
        with self.quietly():
            return tuple([Param("", self.type_of(each)) for each in stated]) if any(stated) else ()

    def members_table(self, name: str) -> str:
        return f"{self.scope.table}.{name}"

    def own_type(self, name: str, type_params: Sequence[str]) -> Expr:
        """A value of the type that is being declared."""
        args = tuple([self.local_type(param) or UNKNOWN for param in type_params])
        return x.Of(x.Attr(x.Table(self.scope.table), name, TYPE), args)

    def struct_item(self, node: Node, attributes: Attributes) -> None:
        body, name = node.child_by_field_name("body"), word(node.child_by_field_name("name"))
        kind = node.type.removesuffix("_item")
        is_tuple = body is not None and body.type == "ordered_field_declaration_list"
        symbol = self.define(node, kind, attributes, None if is_tuple else body)
        table = self.members_table(name)
        with self.inside(symbol), self.block():
            type_params = self.generics(node)
            decl = self.publish(node, kind, symbol, UNKNOWN)
            decl.members, decl.type_params, decl.params = table, tuple(type_params), self._defaults(node)
            this = self.own_type(name, type_params)
            self.bind_type(SELF, this)
            self._derive(name, table, attributes)
            if body is None:
                # A unit struct is also its only value.
                self.publish(node, "constant", symbol, this)
            with self.inside(scope=Scope("", self.scope, this)):
                if kind == "enum":
                    self._variants(body, table, this, type_params)
                elif body is not None and is_tuple:
                    params = self._positional(body, table, symbol)
                    self.declare(
                        NEW,
                        "constructor",
                        symbol,
                        table=table,
                        params=params,
                        flags=SIGNATURE_UNKNOWN * attributes.is_macro,
                    )
                else:
                    self._named(body, table, public=False)

    enum_item = union_item = struct_item

    def _derive(self, name: str, table: str, attributes: Attributes) -> None:
        for trait in attributes.derives:
            if trait in standard.TRAITS:
                self.implements_standard(name, trait)
            else:
                self.leave_open(table)
                if trait not in standard.NAMELESS_DERIVES:
                    self.leave_open()
        if attributes.is_macro or self.wrapper not in ("", "cfg_if"):
            self.leave_open(table)

    def implements_standard(self, name: str, trait: str) -> None:
        if standard.TRAITS.get(trait, True):
            self.declare(trait, "marker", table=tables.standard_traits_table(name)).scope = Scope("")

    def _named(self, body: Node | None, table: str, public: bool) -> None:
        for field, attributes in attributed(body):
            if field.type == "field_declaration":
                symbol = self.define(field, "field", attributes, None)
                with self.inside(symbol), self.guard(attributes.is_conditional):
                    value = self.type_of(field.child_by_field_name("type"))
                flags = STATIC | (0 if public else visibility(field))
                self.declare(word(field.child_by_field_name("name")), "field", symbol, value, table=table, flags=flags)

    def _positional(self, body: Node, table: str, symbol: int) -> list[Param]:
        """Numbered fields are part of their type's signature, and using one is using the type."""
        params: list[Param] = []
        modifier, optional = None, False
        for child, attributes in attributed(body):
            optional = optional or attributes.has("cfg")
            if child.type == "visibility_modifier":
                modifier = child
                continue
            value = self.type_of(child)
            if table:
                self.declare(
                    str(len(params)), "field", symbol, value, table=table, flags=STATIC | visibility_flags(modifier)
                )
            params.append(Param("", value, OPTIONAL * optional))
            modifier = None
        return params

    def _variants(self, body: Node | None, table: str, this: Expr, type_params: Sequence[str]) -> None:
        for variant, attributes in attributed(body):
            if variant.type != "enum_variant":
                continue
            name, fields = word(variant.child_by_field_name("name")), variant.child_by_field_name("body")
            has_names = fields is not None and fields.type == "field_declaration_list"
            symbol = self.define(
                variant, "enum_member", attributes, fields if has_names else variant.child_by_field_name("value")
            )
            with self.inside(symbol), self.guard(attributes.is_conditional):
                self.field(variant, "value")
                decl = self.declare(
                    name, "enum_member", symbol, this, table=table, flags=STATIC, type_params=type_params
                )
                if has_names:
                    decl.kind, decl.members, decl.flags = "struct", f"{table}.{name}", STATIC | tables.VARIANT
                    self._named(fields, decl.members, public=True)
                elif fields is not None:
                    decl.kind, decl.params = "constructor", tuple(self._positional(fields, "", symbol))
