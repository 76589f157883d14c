"""Rust's containers of items: files, modules, blocks, traits, `impl` blocks and the macros that wrap items."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, UNKNOWN, Expr
from gate.facts.file import (
    BASES,
    CONFORMS,
    EXPORTED,
    EXTENDS,
    FILE,
    IMPLEMENTS,
    IMPORTS,
    REST,
    SIGNATURE_UNKNOWN,
    TEST,
    TYPE_KINDS,
    Param,
    Scope,
)
from gate.languages.language import PRELUDE
from gate.languages.rust import cosmetics, order, standard, syntax, tables, tokens
from gate.languages.rust.attributes import Attributes, attributed
from gate.languages.rust.definitions import Block, Definitions
from gate.languages.rust.macros import arguments, macro_name
from gate.languages.rust.types import type_name, where_clause, word
from gate.syntax.nodes import children, nth, text

_IMPORTS = frozenset({"use_declaration", "extern_crate_declaration"})
_ITEMS = _IMPORTS | {
    "associated_type", "const_item", "enum_item", "foreign_mod_item", "function_item", "function_signature_item",
    "impl_item", "macro_definition", "mod_item", "static_item", "struct_item", "trait_item", "type_item", "union_item",
}  # fmt: skip
_GENERIC_OVER = {"Iterator": "Item", "IntoIterator": "Item", "Future": "Output", "IntoFuture": "Output"}
"""The prelude declares these traits with their associated type as a parameter."""


def _invocation(node: Node) -> Node | None:
    inner = nth(node, 0) if node.type == "expression_statement" else node
    return inner if inner is not None and inner.type == "macro_invocation" else None


def _holds_statics(macro: str) -> bool:
    return macro.endswith(("thread_local", "lazy_static"))


def _has_only_symbols(body: Node | None) -> bool:
    """Whether all that a block holds has a fingerprint of its own, which can take over the block's header."""
    items = [each for each in children(body) if each.type not in ("attribute_item", "empty_statement")]
    return bool(items) and all(
        each.type in _ITEMS and text(each.child_by_field_name("name")) not in ("", "_") for each in items
    )


def _is_item(statement: Node) -> bool:
    if statement.type in _ITEMS:
        return True
    invocation = _invocation(statement)
    return invocation is not None and _holds_statics(macro_name(invocation))


class RustExtractor(Definitions):
    def __init__(self, source: bytes, dialect: str) -> None:
        root, self._repairs = syntax.parse_file(source)
        super().__init__(source, "rust", dialect, root)
        self._additions: dict[int, list[bytes]] = {}
        """By node: what a fingerprint has in front of it."""
        self._imports: list[tuple[int, Node, Attributes, tuple[str, ...]]] = []
        """Each `use`, `extern crate` and `mod name;`, with its owner and the conditions around it."""
        self.scope = tables.module_scope(FILE)
        self._stand_ins: dict[int, Sequence[Node | bytes]] = {}
        """What a fingerprint has in place of a node: the items of an `impl`, or those parsed out of a macro."""
        self._type_symbols: dict[str, int] = {}

    def read_file(self) -> None:
        with self.block():
            self._module_body(self.root)

    def prepare_fingerprints(self) -> None:
        extra = {
            (owner, each)
            for owner, node, stated, around in self._imports
            for each in order.effects(node, stated, around)
        }
        for owner, words in sorted(extra | set(order.macros_in_force(self))):
            self._add_to_body(owner, words)
        for at, words in self._repairs:
            owner, in_body = syntax.holder_of(at, self.parts)
            (self._add_to_body if in_body else self.note)(owner, words)

    def _add_to_body(self, symbol: int, words: str) -> None:
        if bodies := self.parts[symbol].bodies:
            self._additions.setdefault(bodies[0].id, []).append(words.encode())
            # A lone block's fingerprint is reused for the same text. The name adds no token, and prevents that.
            bodies += self.parts[symbol].names[:1]
        else:
            self.note(symbol, words)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        found = self._stand_ins.get(node.id)
        found = cosmetics.canonical(node) if found is None else found
        if node.id in self._additions:
            if found is None:
                found = node.children if node.child_count else (node.text or b"",)
            return [*self._additions[node.id], *found]
        return found

    def is_valid(self, error: Node) -> bool:
        return syntax.is_in_tokens(error)

    def _module_body(self, body: Node) -> None:
        inner = Attributes([child for child in body.named_children if child.type == "inner_attribute_item"])
        outer, self.in_tests = self.in_tests, self.in_tests or inner.is_test
        self.symbols[self.owner].flags |= TEST * inner.is_test
        with self.guard(inner.is_conditional):
            self._items(body)
        self.in_tests = outer

    def _items(self, container: Node | None) -> None:
        # An `impl` belongs to its type's symbol, wherever in the file that stands.
        items = attributed(container)
        order.offer_declarations(self, items)
        for node, attributes in sorted(items, key=lambda each: each[0].type == "impl_item"):
            self._item(node, attributes)

    def _item(self, node: Node, attributes: Attributes) -> None:
        outer, self.in_tests = self.in_tests, self.in_tests or attributes.is_test
        with self.guard(attributes.is_conditional):
            if node.type in _ITEMS:
                getattr(self, node.type)(node, attributes)
                if attributes.is_macro and not attributes.is_test and self.holder is None and not attributes.derives:
                    self.leave_open()
            elif (invocation := _invocation(node)) is not None:
                self._item_macro(node, invocation, attributes)
            elif node.is_error:
                self._items(node)
        if node.type in _IMPORTS:
            self._leave_out(node, attributes)
        self.in_tests = outer

    def _leave_out(self, node: Node, attributes: Attributes) -> None:
        if self.origin == (0, 0):
            self._imports.append((self.owner, node, attributes, self.conditions))
            for each in (node, *attributes.nodes):
                self.ignore(each)

    def on_block(self, node: Node) -> Expr:
        statements = attributed(node)
        value: Expr = UNKNOWN
        with self.block(), self.inside():
            items = [each for each in statements if _is_item(each[0])]
            if items:
                self.local_scope()
                self.nested += 1
                for item, attributes in items:
                    self._item(item, attributes)
                self.nested -= 1
            for statement, attributes in statements:
                if not items or not _is_item(statement):
                    is_tail = statement.type == "expression_statement" and statement.children[-1].type != ";"
                    self.guarded += attributes.is_conditional
                    value = self.expr(nth(statement, 0) if is_tail else statement)
                    self.guarded -= attributes.is_conditional
        # Outside the block, its own names would mean something else.
        return UNKNOWN if items else value

    # Modules

    def mod_item(self, node: Node, attributes: Attributes) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            return
        if body is None:
            files = [x.Module(path, tables.AT_PATH) for path in attributes.paths()]
            if not attributes.has("path"):
                files.append(x.Module(word(name), tables.CHILD))
            for file in files:
                with self.guard(len(files) > 1 or attributes.is_macro):
                    self.publish(node, "module", -1, self.refer(file, name, IMPORTS), EXPORTED)
            self._leave_out(node, attributes)
            return
        symbol = self.define(node, "module", attributes, body)
        table = tables.inline_table(self.scope.table, word(name))
        self.publish(node, "module", symbol, x.Module(table, tables.INLINE))
        # Under `#[path]`, the files of its children are elsewhere.
        with self.inside(symbol, tables.module_scope(table)), self.guard(attributes.has("path")):
            if attributes.is_macro:
                self.leave_open()
            self._module_body(body)

    def foreign_mod_item(self, node: Node, attributes: Attributes) -> None:
        body, outer = node.child_by_field_name("body"), self.conditions
        header = [cosmetics.words(each) for each in (*attributes.nodes, *node.children) if each != body]
        self.conditions += (" ".join(header).removesuffix(' "C'),)
        if _has_only_symbols(body) and not self.nested:
            self._stand_ins[node.id] = children(body)
        self._items(body)
        self.conditions = outer

    # Traits and impls

    def trait_item(self, node: Node, attributes: Attributes) -> None:
        name, body = word(node.child_by_field_name("name")), node.child_by_field_name("body")
        symbol = self.define(node, "trait", attributes, body)
        table = self.members_table(name)
        with self.inside(symbol), self.block():
            self.bind_type(SELF, x.Var(SELF))
            type_params = self.generics(node)
            decl = self.publish(node, "trait", symbol, UNKNOWN)
            decl.members, decl.type_params = table, tuple(type_params)
            decl.bases = tuple(self._supertraits(name, node))
            this = x.Var(SELF, self.own_type(name, type_params))
            self.bind_type(SELF, this)
            if attributes.is_macro:
                self.leave_open(table)
            self._members(
                body, Block(table, True, flags=SIGNATURE_UNKNOWN * attributes.is_macro), Scope("", self.scope, this)
            )
        for member in children(body):
            if member.type.startswith("function") and self.dialect != PRELUDE:
                method = word(member.child_by_field_name("name"))
                self.declare(method, "marker", table=tables.TRAIT_METHODS, data=[name]).scope = Scope("")

    def _supertraits(self, name: str, node: Node) -> list[Expr]:
        lists = [node.child_by_field_name("bounds")]
        lists += [
            each.child_by_field_name("bounds") for each in children(where_clause(node)) if text(nth(each, 0)) == SELF
        ]
        bases = []
        for bound in [each for bounds in lists for each in children(bounds)]:
            value = self._stated(bound, EXTENDS)
            if type_name(bound) in standard.TRAITS or type_name(bound) == "Iterator":
                self.implements_standard(name, type_name(bound))
            if value is not UNKNOWN and type_name(bound) not in standard.MARKERS:
                bases.append(value)
        return bases

    def _stated(self, node: Node | None, kind: str) -> Expr:
        first = len(self.refs)
        value = self.type_of(node)
        for ref in self.refs[first:]:
            if type(value) is x.Of and ref.expr is value.type:
                ref.kind = kind
                break
        return value

    def _members(self, body: Node | None, block: Block, scope: Scope) -> None:
        outer, self.holder = self.holder, block
        with self.inside(scope=scope):
            self._items(body)
        self.holder = outer

    def _symbol_of(self, qualified: str) -> int:
        for at in range(len(self._type_symbols), len(self.symbols)):
            symbol = self.symbols[at]
            is_first = symbol.kind in TYPE_KINDS and symbol.qualified not in self._type_symbols
            self._type_symbols[symbol.qualified if is_first else f"#{at}"] = at
        return self._type_symbols.get(qualified, -1)

    def impl_item(self, node: Node, attributes: Attributes) -> None:
        subject, trait, body = (node.child_by_field_name(name) for name in ("type", "trait", "body"))
        name = type_name(subject)
        within = ".".join(filter(None, (self.symbols[self.owner].qualified, name)))
        owner = self._symbol_of(within) if not self.nested else -1
        header = [child for child in node.children if child != body]
        notes = [" ".join(filter(None, map(cosmetics.words, [*attributes.nodes, *header])))]
        if _has_only_symbols(body) and not self.nested:
            # The header goes with each member, so that a new block changes neither its file nor its type.
            self._stand_ins[node.id] = children(body)
            self._stand_ins |= dict.fromkeys([each.id for each in attributes.nodes], ())
        elif trait is not None and owner > 0 and not children(body):
            for each in (node, *attributes.nodes):
                self.attach(owner, each)
        with self.inside(owner), self.block():
            type_params = self.generics(node)
            this = self.type_of(subject)
            self.bind_type(SELF, this)
            contract = self._stated(trait, IMPLEMENTS) if trait is not None else None
            self._associated_types(body)
            table = tables.impl_table(name)
            is_generic = all(word(each) in type_params or each.type == "lifetime" for each in _arguments(subject))
            is_plain = is_generic and subject is not None and subject.type != "reference_type"
            distinct = [_compact(trait), "" if is_plain else _compact(subject)]
            block = Block(table, False, within, node, this, type_params, ",".join(filter(None, distinct)), notes)
            block.flags = SIGNATURE_UNKNOWN * attributes.is_macro
            if name in type_params:
                block.table = f"rust blanket|{type_name(trait)}"
            if attributes.is_macro:
                self.leave_open(table)
            if contract is not None and not any(child.type == "!" for child in header):
                self._implements(node, block, contract, attributes)
            self._members(body, block, Scope("", self.scope, this, contract))

    def _associated_types(self, body: Node | None) -> None:
        """Inside an `impl`, `Self::Name` is this block's own, whatever other traits call theirs."""
        for member in children(body):
            if member.type == "type_item" and member.child_by_field_name("type_parameters") is None:
                with self.quietly():
                    value = self.type_of(member.child_by_field_name("type"))
                self.bind_type(f"{SELF}::{word(member.child_by_field_name('name'))}", value)

    def _implements(self, node: Node, block: Block, contract: Expr, attributes: Attributes) -> None:
        subject, members = node.child_by_field_name("type"), children(node.child_by_field_name("body"))
        name, trait, this = type_name(subject), type_name(node.child_by_field_name("trait")), block.receiver or UNKNOWN
        if not attributes.is_macro and not any(_invocation(member) for member in members):
            listed = attributed(node.child_by_field_name("body"))
            names = tuple([word(member.child_by_field_name("name")) for member, _ in listed])
            self.refer(
                x.Row((this, contract, x.Shape(names, tuple([_arity(*each) for each in listed])))), node, CONFORMS
            )
        if name in block.type_params:
            bound = this.bound if type(this) is x.Var else UNKNOWN
            bounds = bound.options if type(bound) is x.Either else (bound,)
            # An impl for `&T` passes on what `T` has already.
            if x.last_name(contract) not in map(x.last_name, bounds):
                self.declare(
                    trait, "marker", value=contract, table=tables.BLANKETS, bases=bounds, data=[block.table, name]
                )
            return
        if trait in standard.TRAITS or trait == "Iterator":
            self.implements_standard(name, trait)
        if trait in _GENERIC_OVER and type(contract) is x.Of:
            contract = x.Of(contract.type, (self.local_type(f"{SELF}::{_GENERIC_OVER[trait]}") or UNKNOWN,))
        known = "known" if trait in standard.TRAITS else ""
        base = contract if self.dialect == PRELUDE else x.Module(known, tables.AS_BASE, (contract, this))
        self.declare(BASES, "marker", value=contract, table=block.table, bases=[base], receiver=this)

    # Macros

    def macro_definition(self, node: Node, attributes: Attributes) -> None:
        rules = [rule for rule in children(node) if rule.type == "macro_rule"]
        symbol = self.define(node, "macro", attributes, rules[0] if rules else None, "macro")
        if symbol > 0:
            self.parts[symbol].bodies += rules[1:]
        flags = SIGNATURE_UNKNOWN | EXPORTED * attributes.has("macro_export")
        name = word(node.child_by_field_name("name"))
        decl = self.declare(name, "macro", symbol, table=tables.MACROS, flags=flags, params=[Param("", UNKNOWN, REST)])
        with self.inside(symbol), self.guard(), self.function():
            for body in [body for rule in rules for body in rule.children_by_field_name("right")]:
                # What a macro gives may depend on its arguments, so it proves nothing.
                decl.value = x.either(decl.value, self.expansion(body))
                if re.search(r"\bimpl\b", text(body)):
                    self._may_implement(body)

    def _may_implement(self, tree: Node) -> None:
        """A macro may give members to any type that it names."""
        for name in sorted(tokens.capitalised(tree)):
            self.leave_open(tables.impl_table(name))

    def _item_macro(self, statement: Node, node: Node, attributes: Attributes) -> None:
        name, tree = macro_name(node), arguments(node)
        if tree is None:
            return
        self.invoke_macro(node)
        trees = tokens.branches(tree) or [tree]
        parsed = [tokens.as_items(self.source, each) if self.origin == (0, 0) else None for each in trees]
        outer, self.wrapper = (
            self.wrapper,
            name if self.wrapper in ("", "cfg_if") or _holds_statics(name) else self.wrapper,
        )
        around = self.conditions
        for each, items in zip(trees, parsed, strict=True):
            # A branch of `cfg_if!` depends on every condition before it.
            before = [part for part in tree.children[1:] if part.end_byte <= each.start_byte and part not in trees]
            stated = [*attributes.nodes, node.children[0], *[part for part in before if not part.is_extra]]
            self.conditions = (*around, " ".join(map(cosmetics.words, stated)))
            with self.guard(name not in ("lazy_static", "thread_local")):
                if items is None:
                    self.read_tokens(each)
                else:
                    self._stand_ins[each.id] = children(items)
                    self._items(items)
        self.wrapper, self.conditions = outer, around
        if trees == [tree] and parsed[0] is not None:
            label = [] if _has_only_symbols(parsed[0]) and not self.nested else node.children[:1]
            self._stand_ins[statement.id] = [*label, *children(parsed[0])]
        elif any(parsed):
            self._stand_ins[node.id] = node.children
        if name not in standard.TRANSPARENT_MACROS or (None in parsed and name != "compile_error"):
            self.leave_open(self.holder.table if self.holder else None)
            if not all(parsed):
                self._may_implement(tree)


def _arguments(type_: Node | None) -> list[Node]:
    return children(type_.child_by_field_name("type_arguments")) if type_ is not None else []


def _arity(member: Node, attributes: Attributes) -> Expr:
    """A function with as many parameters as a method has, where that is certain."""
    params = attributed(member.child_by_field_name("parameters"))
    if member.type != "function_item" or attributes.is_macro or attributes.is_conditional:
        return UNKNOWN
    return UNKNOWN if any(each.nodes for _, each in params) else x.Func((UNKNOWN,) * len(params), UNKNOWN)


def _compact(node: Node | None) -> str:
    """A type as it stands in an id: without module paths, lifetimes and spaces."""
    words = re.sub(r"(:: )?(\w+ :: )+|' \w+|[()]", "", cosmetics.words(node))
    return words.replace(" ", "").replace(",", "").replace("<>", "")
