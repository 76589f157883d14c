"""Definitions and prototypes of functions, and the macros that stand for a function's header."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr
from gate.facts.file import (
    ABSTRACT,
    BINDS,
    CALLS,
    INTERNAL,
    NEW,
    PROTOTYPE,
    SIGNATURE_UNKNOWN,
    STATIC,
    TEST,
    Flags,
    Ref,
    Scope,
)
from gate.languages.cpp import tables
from gate.languages.cpp.declarations import Declarations, Home
from gate.languages.cpp.expressions import is_deduced
from gate.languages.cpp.prints import BODY, Region
from gate.languages.cpp.tables import CONST, DESTRUCTOR, EXPLICIT, VIRTUAL, namespace_table
from gate.languages.cpp.tokens import Token, is_string, is_word, readable, reads_as_macro, words
from gate.languages.cpp.types import Signature, bare, qualified, segments, squeezed
from gate.syntax.nodes import text

_BODIES = words("compound_statement field_initializer_list try_statement default_method_clause delete_method_clause")
_RUNS_AT_START = re.compile(rb"(\(\(|::|,)\s*_*(con|de)structor_*\b").search
_TEST_MACRO = re.compile(r"TEST|SCENARIO|^Test$").search
_FIXTURE_MACRO = re.compile(r"_[FP]$|TYPED_TEST|_METHOD$|FIXTURE").search


class Functions(Declarations):
    def on_function_definition(self, node: Node) -> None:
        whole, template = self.take_template(node)
        header = None if self.in_snippet else self.syntax.disguises.headers.get(node.start_byte)
        if header is not None:
            self._macro_function(node, header)
        elif self.nested and self.record is None:
            # A macro that heads a block.
            self.field(node, "body")
        else:
            self.function_(node, whole, node.child_by_field_name("declarator"), template)

    def function_(self, node: Node, whole: Node, declarator: Node | None, template: Sequence[str]) -> None:
        """A definition or a prototype."""
        name_node, function = self.peek(declarator)
        if name_node is None or function is None:
            self.descend(node)
            return
        last = bare(segments(name_node)[1])
        name = _function_name(last)
        stated = node.child_by_field_name("type")
        words = {text(each) for each in [*node.children, *function.children] if each.end_byte - each.start_byte < 12}
        special = stated is None and self.is_cpp
        first_ref, container = len(self.refs), self.owner
        home = self.home_of(name_node, member=special or "const" in map(text, function.children))
        kind = "function" if not home.record else "constructor" if special and name == home.record else "method"
        body = next((each for each in node.children if each.type in _BODIES), None)
        pure = text(node.child_by_field_name("default_value")) == "0" or _has(node, "pure_virtual_clause")
        flags = STATIC * ("static" in words) if self.record else INTERNAL * ("static" in words)
        flags |= VIRTUAL * bool(words & {"virtual", "override", "final"}) | EXPLICIT * ("explicit" in words)
        flags |= CONST * ("const" in map(text, function.children))
        flags |= ABSTRACT * (pure and name[0] != "~" and not self.is_conditional(node))
        flags |= PROTOTYPE * (body is None) | self.build_flags(node)
        if any(each.child_by_field_name("arguments") for each in segments(name_node)[0]) and whole == node.parent:
            template = ()
        with self.inside(scope=home.scope), self.block():
            value = self.declarator(declarator, qualified(self.type_of(stated), node)).value
            signature = self.parameters(function)
            value = self.trailing_type(function) or value
            symbol = -1
            if body is not None or pure:
                symbol = self._function_symbol(name_node, kind, whole, body, home, signature, function)
                for ref in self.refs[first_ref:] if symbol > 0 else ():
                    ref.owner = symbol
            with self.inside(symbol, Scope(tables.IN_CONST, self.scope) if flags & CONST else None):
                deduced = self._body(node, body) if body is not None else UNKNOWN
                if symbol > 0 and not home.record:
                    self.entry_point("function", name)
            if is_deduced(stated) and not _has(function, "trailing_return_type"):
                value = deduced
            if self._takes_anything(function, signature, flags):
                flags |= SIGNATURE_UNKNOWN
            listed = NEW if kind == "constructor" else DESTRUCTOR if name[0] == "~" else name
            listed = tables.CONVERSION if last.type == "operator_cast" else listed
            for decl in self.publish(home, listed, kind, symbol, value, flags):
                decl.params, decl.type_params = tuple(signature.params), tuple(template)
                decl.key = (
                    ",".join(signature.plain) + " const" * bool(flags & CONST) if last.type != "operator_cast" else name
                )
                if flags & PROTOTYPE:
                    decl.data = (self._access(), *self.digest(whole, signature.name_offsets))
            if self.record and not self.nested and "virtual" in words and not words & {"override", "final"}:
                slot = f"{name}({','.join(signature.plain)})" + " const" * bool(flags & CONST)
                self.virtual_methods.setdefault(container, []).append(slot)
            if flags & PROTOTYPE:
                if not pure:
                    self.leave_out(self.start_of(whole), whole.end_byte)
                self._announce(listed, last, home, tuple([param.type for param in signature.params]))

    def _access(self) -> str:
        return self.record.access if self.record else ""

    def _announce(self, name: str, node: Node, home: Home, args: tuple[Expr, ...] | None) -> None:
        """Bind a prototype to its definition."""
        meant: Expr = x.Attr(x.TypeOf(self.this()) if self.record else x.Table(home.tables[0][0]), name)
        with self.guard():
            self.refer(meant if args is None else x.Call(meant, args), node, BINDS)

    def _takes_anything(self, function: Node, signature: Signature, flags: Flags) -> bool:
        """Empty brackets in C leave the parameters open, and a directive or a macro among them may change them."""
        listed = function.child_by_field_name("parameters") or function
        if not self.is_cpp and self.record is None and len(signature.plain) != len(signature.params):
            return True
        if not self.is_cpp and self.record is None and flags & PROTOTYPE and squeezed(listed) == "()":
            return self.dialect == "c"
        if not self.in_snippet and b"#" in self.source[listed.start_byte : listed.end_byte]:
            return True
        pairs = zip(signature.plain, signature.params, strict=False)
        return any(reads_as_macro(plain.partition("(")[0]) and not param.name for plain, param in pairs)

    def _function_symbol(
        self, name: Node, kind: str, whole: Node, body: Node | None, home: Home, signature: Signature, function: Node
    ) -> int:
        last = segments(name)[1]
        overloadable = self.is_cpp or (self.dialect != "c" and not self.is_conditional(whole))
        marks = [text(each) for each in function.children if each.type in ("type_qualifier", "ref_qualifier")]
        marks += [squeezed(each.child_by_field_name("arguments")) for each in (*segments(name)[0], last)]
        marks += [text(each) for each in segments(name)[0] if text(bare(each)) not in (home.within or "").split(".")]
        key = ",".join(signature.written) if overloadable else ""
        plain = bare(last).child_count == 0
        named = bare(last) if plain else _function_name(bare(last))
        symbol = self.make(named, kind, whole, body, home, key=key, distinct=",".join(filter(None, marks)))
        if symbol > 0 and _RUNS_AT_START(self.source, self.start_of(whole), (body or whole).start_byte):
            self.in_sequence(symbol, tables.INITIALISERS)
        return symbol

    def _body(self, node: Node, body: Node) -> Expr:
        record, self.record, self.befriended = self.record, None, False
        with self.function() as frame:
            for each in node.named_children:
                if each.type in _BODIES or each.type == "declaration":
                    self.expr(each)
            self.catch_up(node.end_byte)
        self.record = record
        if not self.nested:
            self.regions.append(Region(body.start_byte, node.end_byte, self.owner, BODY))
        return frame.returns[0] if frame.returns else UNKNOWN

    def peek(self, declarator: Node | None) -> tuple[Node | None, Node | None]:
        """The name that a declarator declares, and its parameters' node if it is a function. Nothing is recorded."""
        first = len(self.refs)
        found = self.declarator(declarator, UNKNOWN)
        del self.refs[first:]
        return found.name, found.function

    def _macro_function(self, node: Node, header: list[Token]) -> None:
        """`TEST(Suite, Name) {...}` is the function `Suite.Name`. Other macros name theirs by the first argument."""
        macro, body = header[0].text, node.child_by_field_name("body")
        args = [each for each in header[2:-1] if is_word(each.text) or is_string(each.text)]
        is_test = _TEST_MACRO(macro) is not None
        names = [re.sub(r"\W+", "_", readable(each.text)).strip("_") or "_" for each in args]
        suite = names.pop(0) if is_test and len(args) > 1 and is_word(args[0].text) else ""
        # A project's own TEST macro may make a fixture of the class that has the suite's name.
        is_class = any(decl.name == suite and decl.members for decl in self.decls) if suite else False
        fixture = suite if is_class or _FIXTURE_MACRO(macro) else ""
        if macro.startswith("BOOST_FIXTURE") and suite:
            names[0], suite, fixture = suite, "", names[0]
        scope = self.scope
        if fixture:
            meant = self.owner_alias(namespace_table(self.namespace, fixture), x.Name(fixture, TYPE))
            scope = Scope("", scope, x.Var(SELF, x.Of(meant)))
        home = Home([], scope, suite or None)
        symbol = self.make(names[0] if names else macro, "function", node, body, home, key="" if is_test else macro)
        if symbol > 0 and is_test:
            self.symbols[symbol].flags |= TEST
        with self.inside(symbol, scope), self.block():
            line, column = self.position(node.start_byte)
            self.refs.append(Ref(self.owner, CALLS, x.Call(x.Name(macro), spread=True), scope, line, column, True))
            if fixture:
                self.refs.append(Ref(self.owner, CALLS, x.Call(meant, spread=True), scope, line, column, True))
            if not is_test:
                self.entry_point("decorator", macro, symbol=symbol)
                self.may_declare(self.source[header[0].start : header[-1].end], by_macro=True)
                for each in args:
                    self.bind(each.text)
            if body is not None:
                self._body(node, body)
        if symbol > 0 and names and not is_test:
            self.declare(names[0], "function", symbol, flags=SIGNATURE_UNKNOWN | INTERNAL * self.internal)


def _has(node: Node, kind: str) -> bool:
    return any(each.type == kind for each in node.children)


def _function_name(name: Node) -> str:
    if name.type == "operator_cast":
        return "operator " + squeezed(name).removeprefix("operator").partition("(")[0].replace("::", ".").split(".")[-1]
    return squeezed(name) if name.child_count else text(name)
