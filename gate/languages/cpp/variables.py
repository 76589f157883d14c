"""Declarations of variables, fields and locals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import (
    INTERNAL,
    PROTOTYPE,
    STATIC,
    Ref,
)
from gate.languages.cpp.expressions import is_deduced
from gate.languages.cpp.functions import Functions
from gate.languages.cpp.tables import DESTRUCTOR, INITIALISERS
from gate.languages.cpp.types import Declarator, bare, is_builtin, qualified, segments
from gate.syntax.nodes import children, text

_CONSTANT = re.compile(rb"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\d[\w.']*+|(?:true|false|nullptr|NULL)\b|\W)*+""")


class Variables(Functions):
    def on_declaration(self, node: Node) -> None:
        whole, template = self.take_template(node)
        declarators = node.children_by_field_name("declarator")
        stated = node.child_by_field_name("type")
        local = self.nested and self.record is None
        base: Expr | None = None
        first_ref = len(self.refs)
        start, shared = self.start_of(whole), "" if self.nested else self.specifiers(whole, node)
        if not declarators:
            self.lone_type(stated, whole, template)
        for each in declarators:
            name, function = self.peek(each)
            if function is not None:
                with self._outside_function(local):
                    self.function_(node, whole, each, template)
                continue
            if base is None:
                base = qualified(self.stated_type(stated, name), node)
                type_refs = [ref for ref in self.refs[first_ref:] if ref.owner == self.owner]
            if local and "extern" not in map(text, node.children):
                self._local(node, each, base)
            elif name is not None:
                with self._outside_function(local):
                    self._variable(node, whole, each, name, base, type_refs, shared)
        if base is not None or len(declarators) > 1:
            self.leave_out(start, whole.end_byte)

    on_field_declaration = on_declaration

    def lone_type(self, stated: Node | None, whole: Node, template: Sequence[str]) -> None:
        """A declaration of nothing but a type."""
        raise NotImplementedError

    def stated_type(self, stated: Node | None, name: Node | None) -> Expr:
        """The type of a declaration. One that is defined there without a name of its own takes `name`."""
        raise NotImplementedError

    @contextmanager
    def _outside_function(self, local: bool | int) -> Iterator[None]:
        """A prototype inside a function declares a name of the namespace."""
        nested, self.nested = self.nested, 0 if local else self.nested
        regions = len(self.regions)
        try:
            yield
        finally:
            self.nested = nested
            if local:
                del self.regions[regions:]

    def _local(self, node: Node, declarator: Node, base: Expr) -> None:
        stated = node.child_by_field_name("type") or node
        found = self.declarator(declarator, base)
        self.bind_declared(found.name, found.value)
        initialiser = found.initialiser or node.child_by_field_name("value")
        value = self._initial(found, stated, initialiser)
        if is_deduced(stated):
            self.bind_declared(found.name, value if is_builtin(value) else qualified(value, node))
        if self.is_cpp and not found.indirect and not is_builtin(base):
            self.operator(DESTRUCTOR, stated, base)

    def _initial(self, found: Declarator, stated: Node, initialiser: Node | None) -> Expr:
        listed = initialiser is None or initialiser.type in ("argument_list", "initializer_list")
        if initialiser is not None and listed and is_deduced(stated):
            return [UNKNOWN, *map(self.expr, children(initialiser))][-1]
        if listed and not found.indirect:
            self.construct(found.value, stated, initialiser)
        elif initialiser is not None:
            return self.initialise(found.value, initialiser)
        return found.value

    def _variable(
        self, node: Node, whole: Node, declarator: Node, name: Node, base: Expr, refs: list[Ref], specifiers: str
    ) -> None:
        stated = node.child_by_field_name("type") or node
        words = {text(each) for each in node.children if each.type in ("storage_class_specifier", "type_qualifier")}
        home, last = self.home_of(name), bare(segments(name)[1])
        initialiser = declarator.child_by_field_name("value")
        following = declarator.next_named_sibling
        if following is not None and following in node.children_by_field_name("default_value"):
            initialiser = following
        shared = "static" in words and self.record is not None and not words & {"inline", "constexpr"}
        announced = initialiser is None and ("extern" in words or shared)
        constant = bool(words & {"const", "constexpr"}) and (not self.record or "static" in words)
        kind = "constant" if constant else "field" if home.record else "variable"
        is_lambda = initialiser is not None and initialiser.type == "lambda_expression" and not home.record
        shown = "function" if is_lambda else kind
        alone = len(node.children_by_field_name("declarator")) == 1
        symbol = (
            -1
            if announced
            else self.make(last, shown, whole if alone else declarator, initialiser, home, part=declarator)
        )
        self.note(symbol, specifiers)
        if self.record is not None and "static" not in words:
            # The fields of an unnamed struct have no type's symbol to keep their order.
            self.in_sequence(symbol, self.record.table if self.record.within else "")
        elif self.is_cpp and "constexpr" not in words and _runs_code(declarator, base, initialiser):
            self.in_sequence(symbol, INITIALISERS)
        self.share(refs, symbol)
        with self.inside(symbol, home.scope):
            found = self.declarator(declarator, base)
            value = found.value
            if initialiser is not None or not (announced or self.record):
                with self.block():
                    initial = self._initial(found, stated, initialiser)
                value = initial if is_deduced(stated) else value
            elif self.record and following is not None and following.type == "bitfield_clause":
                self.descend(following)
            self.catch_up((whole if alone else declarator).end_byte)
            flags = PROTOTYPE * announced | ((STATIC if self.record else INTERNAL) if "static" in words else 0)
            for decl in self.publish(home, text(last), kind, symbol, value, flags | self.build_flags(node)):
                decl.data = self.digest(whole) if announced else ()
            if announced:
                self._announce(text(last), last, home, None)


def _runs_code(declarator: Node, type_: Expr, initialiser: Node | None) -> bool:
    """Whether initialising a variable may run a constructor, or read or call something: all but `int n = 1 << 4`."""
    if initialiser is not None and not _CONSTANT.fullmatch(initialiser.text or b""):
        return initialiser.type != "lambda_expression"
    return not is_builtin(type_) and not text(declarator).startswith("*")
