"""Classes, enums, typedefs, templates and namespaces."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import BINDS, CONFORMS, EXTENDS, FILE, NEW, PROTOTYPE, SHARED, STATIC, Scope
from gate.languages.cpp.declarations import Home, Record
from gate.languages.cpp.prints import ACCESS, BODY, NOTHING, Region
from gate.languages.cpp.tables import FRIEND, GLOBAL, OWNERS, USING, namespace_table
from gate.languages.cpp.types import RECORD_SPECIFIERS, bare, segments, squeezed
from gate.languages.cpp.variables import Variables
from gate.languages.language import PRELUDE
from gate.syntax.nodes import children, nth, text

_ADDS_NO_MEMBER = re.compile(rb"\w*(DISALLOW|DISABLE_COPY|COPYABLE|FRIEND)")


class Records(Variables):
    _tables = 0

    @cached_property
    def _called(self) -> set[str]:
        texts = self.syntax.disguises.texts
        return {
            name
            for name, after, inner in zip(texts, texts[1:], texts[2:], strict=False)
            if after == "(" and inner != "*"
        }

    def members(self, body: Node) -> bool:
        """Read a list of declarations. True if a macro among them may declare more."""
        generated = False
        for each in [*body.named_children, None]:
            before = self._next_hidden
            if self.catch_up(body.end_byte if each is None else each.start_byte):
                hidden = self.syntax.hidden[before : self._next_hidden]
                generated = generated or not all(_ADDS_NO_MEMBER.match(self.source, one.start) for one in hidden)
                if self.record is not None:
                    self.declare(FRIEND, "marker", table=self.record.table)
            if each is not None and each.type in RECORD_SPECIFIERS:
                self.lone_type(each, each, ())
            elif each is not None:
                self.expr(each)
        return generated

    def on_template_declaration(self, node: Node) -> None:
        whole, _ = self.take_template(node)
        with self.block():
            template = self.template_parameters(node.child_by_field_name("parameters"))
            declared = nth(node, -1)
            if declared is not None and declared.type in RECORD_SPECIFIERS:
                self.lone_type(declared, whole, template)
            else:
                self.whole, self.template = whole, template
                self.expr(declared)
                self.take_template(node)

    # Classes

    def on_struct_specifier(self, node: Node) -> Expr:
        return self.stated_type(node, None)

    on_class_specifier = on_union_specifier = on_enum_specifier = on_struct_specifier

    def stated_type(self, stated: Node | None, name: Node | None) -> Expr:
        if stated is None or stated.type not in RECORD_SPECIFIERS:
            return self.type_of(stated)
        tag = stated.child_by_field_name("name")
        if stated.child_by_field_name("body") is not None:
            return self._define(stated, stated, tag, (), text(name))
        if tag is None or tag.type != "type_identifier":
            return self.type_of(tag)
        # A pointer to a struct needs no declaration of it.
        with self.guard(stated.type != "enum_specifier" and b"*" in ((stated.next_sibling or stated).text or b"")[:1]):
            return x.Of(self.refer(x.Name(text(tag), TYPE), tag))

    def lone_type(self, stated: Node | None, whole: Node, template: Sequence[str]) -> None:
        if stated is None or stated.type not in RECORD_SPECIFIERS:
            self.type_of(stated)
            return
        name, body = stated.child_by_field_name("name"), stated.child_by_field_name("body")
        if body is None:
            if name is not None and name.type == "type_identifier":
                self._forward(text(name), whole)
        elif name is None and stated.type != "enum_specifier":
            # The members of an unnamed union or struct are those of what holds it.
            self.members(body)
        else:
            self._define(stated, whole, name, template, "")

    def _forward(self, name: str, whole: Node) -> None:
        self.leave_out(self.start_of(whole), whole.end_byte)
        for decl in self.publish(self.here(), name, "struct", -1, UNKNOWN, PROTOTYPE):
            decl.data = self.digest(whole)

    def _define(self, node: Node, whole: Node, name: Node | None, template: Sequence[str], holder: str) -> Expr:
        """Define a class or an enum, and give a value of it. `holder` is what an unnamed one is the type of."""
        body, kind = node.child_by_field_name("body") or node, node.type.removesuffix("_specifier")
        home = self.home_of(name, member=False) if name is not None else self.here()
        last = segments(name)[1] if name is not None else None
        word = text(bare(last)) if last is not None else holder
        special = squeezed(last.child_by_field_name("arguments")) if last is not None else ""
        if last is not None and self.record is not None and not self.is_cpp:
            home.tables.append((self.namespace, None))
        # In C, a function may have the name of a struct.
        distinct = kind if not self.is_cpp and word in self._called else special
        symbol = -1 if last is None else self.make(bare(last), kind, whole, body, home, distinct=distinct)
        outer = self.symbols[self.owner].qualified
        key = f"{self.record.table if self.record else self.namespace}.{home.within or ''}.{word}{special}"
        if self.nested or not word:
            self._tables += 1
            key += f" {outer} {self._tables}"
        members = FILE + key
        self.unbind(word if last is not None else "")
        with self.inside(symbol, home.scope):
            if special and last is not None:
                self.descend(last.child_by_field_name("arguments") or last)
            bases = self._bases(node)
            flags = self.build_flags(node)
            decls = self.publish(home, word, kind, symbol, UNKNOWN, flags) if last is not None else []
            decls.append(self.declare(key, kind, symbol, table=OWNERS, flags=flags))
            for decl in decls:
                decl.members, decl.bases, decl.type_params = members, tuple(bases), tuple(template)
            value = x.Of(x.Attr(x.Table(OWNERS), key, TYPE))
            within = None if last is not None or not word else ".".join(filter(None, (outer, word)))
            if last is None and not holder and kind == "enum":
                self.leave_out(whole.start_byte, whole.end_byte)
            if last is None and not self.nested:
                self.regions += _own_code_of_unnamed(body, self.owner)
            if kind == "enum":
                self._enumerators(node, Home([(members, None)], self.scope, within), home, value)
                return value
            this = this_of(OWNERS, key, [x.Var(each) for each in template])
            self._class_body(body, Record(word, members, "private" if kind == "class" else "public", within), this)
            if bases and last is not None and not re.search(rb"\)[^;{}()]*=\s*0\s*;", body.text or b""):
                self.refer(x.Row((value, UNKNOWN)), bare(last), CONFORMS)
        return value

    def _class_body(self, body: Node, record: Record, this: Expr) -> None:
        outer, self.record = self.record, record
        with self.inside(scope=Scope("", self.scope, this)):
            included = not self.in_snippet and b"#include" in self.source[body.start_byte : body.end_byte]
            if self.members(body) or included or body.has_error:
                self.leave_open(record.table)
            if re.search(rb"#\s*if[^#]*\b(public|private|protected)\s*:", self.source[body.start_byte : body.end_byte]):
                self.declare(FRIEND, "marker", table=record.table)
        self.record = outer

    def _bases(self, node: Node) -> list[Expr]:
        bases = []
        for each in children(next((c for c in node.children if c.type == "base_class_clause"), None)):
            if each.type not in ("access_specifier", "virtual"):
                bases.append(self.mark(self.type_of(each), EXTENDS))
        return bases

    def _enumerators(self, node: Node, inside: Home, around: Home, value: Expr) -> None:
        body = node.child_by_field_name("body") or node
        if not any(each.type in ("class", "struct") for each in node.children):
            inside.tables += around.tables
        is_unnamed = self.symbols[self.owner].kind != "enum"
        head = self.syntax.context.tokens(node.start_byte, body.start_byte)
        previous = " ".join(token.text for token in head)
        for each in children(body):
            name, given = each.child_by_field_name("name"), each.child_by_field_name("value")
            if name is not None:
                symbol = self.make(name, "enum_member", each, given, inside, part=each)
                if is_unnamed:
                    # No symbol holds the order and the base type. A member without a value follows from the last.
                    self.note(symbol, previous if given is None else " ".join(token.text for token in head))
                    previous = text(name)
                with self.inside(symbol, Scope(inside.tables[0][0], self.scope)):
                    self.expr(given)
                self.publish(inside, text(name), "enum_member", symbol, value, STATIC)
        if self.catch_up(body.end_byte) or b"#include" in self.source[body.start_byte : body.end_byte]:
            self.leave_open(inside.tables[0][0])

    def on_access_specifier(self, node: Node) -> None:
        if self.record is not None:
            self.record.access = text(node)
            if not self.nested:
                self.regions.append(Region(node.start_byte, (node.next_sibling or node).end_byte, self.owner, ACCESS))

    def on_friend_declaration(self, node: Node) -> None:
        declared, record = nth(node, -1), self.record
        if declared is None or record is None:
            return
        if declared.type not in ("declaration", "function_definition"):
            # Without `class` or `struct`, the name may be an alias of any class.
            named = [text(bare(segments(declared)[1]))] if node.children[1].type in ("class", "struct") else []
            self.declare(FRIEND, "marker", table=record.table, data=named)
            return
        self.declare(FRIEND, "marker", table=record.table)
        name, _ = self.peek(declared.child_by_field_name("declarator"))
        if name is not None and name.type != "qualified_identifier":
            self.whole, self.record, self.befriended = self.whole or node, None, True
            self.expr(declared)
            self.record, self.befriended = record, False

    # Aliases

    def on_type_definition(self, node: Node) -> None:
        stated, declarators = node.child_by_field_name("type"), node.children_by_field_name("declarator")
        if stated is None or not declarators:
            return
        plain = next((each for each in declarators if each.type in ("type_identifier", "primitive_type")), None)
        tag = stated.child_by_field_name("name") if stated.type in RECORD_SPECIFIERS else None
        defines = stated.type in RECORD_SPECIFIERS and stated.child_by_field_name("body") is not None
        first, shared = len(self.refs), "" if self.nested else self.specifiers(node, node)
        if plain is not None and defines and (tag is None or text(tag) == text(plain)):
            base = self._define(stated, node, tag or plain, (), "")
            declarators.remove(plain)
        elif plain is not None and tag is not None and text(tag) == text(plain):
            self._forward(text(tag), node)
            base = x.Of(x.Name(text(tag), TYPE))
            declarators.remove(plain)
        else:
            with self.guard(tag is not None and not defines):
                base = self.stated_type(stated, self.peek(declarators[0])[0])
            if defines and tag is not None:
                self.refer(x.Name(text(tag), TYPE), tag)
        refs = [ref for ref in self.refs[first:] if ref.owner == self.owner]
        alone = len(node.children_by_field_name("declarator")) == 1
        for each in declarators:
            name = self.peek(each)[0]
            if name is not None:
                symbol = self.make(name, "type", node if alone else each, None, self.here(), part=each)
                self.note(symbol, shared)
                self.share(refs, symbol)
                with self.inside(symbol):
                    value = self.held(self.declarator(each, base))
                self._name_type(text(name), symbol, value, ())
        self.leave_out(node.start_byte, node.end_byte)

    def on_alias_declaration(self, node: Node) -> None:
        whole, template = self.take_template(node)
        name = node.child_by_field_name("name")
        if name is not None:
            symbol = self.make(name, "type", whole, None, self.here())
            with self.inside(symbol):
                value = self.field(node, "type")
            self._name_type(text(name), symbol, value, template)

    def on_concept_definition(self, node: Node) -> None:
        whole, template = self.take_template(node)
        name, value = node.child_by_field_name("name"), nth(node, -1)
        if name is not None:
            symbol = self.make(name, "type", whole, value, self.here())
            with self.inside(symbol), self.guard():
                self.expr(value)
            self._name_type(text(name), symbol, UNKNOWN, template)

    def _name_type(self, name: str, symbol: int, value: Expr, template: Sequence[str]) -> None:
        if self.nested and self.record is None:
            self.bind(name, x.TypeOf(value), declared=True)
            return
        for decl in self.publish(self.here(), name, "type", symbol, value, 0):
            decl.type_params = tuple(template)

    def on_using_declaration(self, node: Node) -> None:
        named = nth(node, -1)
        if named is None:
            return
        first = len(self.refs)
        meant = self.path(named)[0]
        name = x.last_name(meant)
        wildcard = any(each.type in ("namespace", "enum") for each in node.children)
        if not wildcard and self.record is None and not self.is_conditional(node):
            self.leave_out(node.start_byte, node.end_byte)
        for ref in self.refs[first:]:
            ref.kind = BINDS
        if wildcard and (self.nested or self.record) and name != "std":
            self.star(meant, table=self.here().tables[0][0])
        elif wildcard:
            self.declare(USING, "marker", table=FILE, data=[self.namespace, *re.findall(r"\w+", text(named))])
        elif self.record is not None and type(meant) is x.Attr and name == _class_name(meant.base):
            del self.refs[-1:]
            self.publish(self.here(), NEW, "alias", -1, x.Attr(meant.base, NEW), 0)
        elif name:
            self.publish(self.here(), name, "alias", -1, meant, 0)

    # Namespaces

    def on_namespace_definition(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is None:
            return
        self.leave_out(node.start_byte, body.start_byte + 1)
        self.leave_out(body.end_byte - 1, body.end_byte)
        before, scope = (self.namespace, self.internal), self.scope
        self.internal = self.internal or name is None
        for word in re.findall(r"(inline\s+)?(\w+)", text(name)):
            inline = word[0] or node.children[0].type == "inline"
            table = self.namespace if inline else namespace_table(self.namespace, word[1])
            outer = GLOBAL if self.dialect == PRELUDE and self.namespace == FILE else self.namespace
            self.declare(word[1], "namespace", table=outer, flags=SHARED, members=table).scope = Scope("")
            self.namespace, scope = table, scope if inline else Scope(table, scope)
        self.namespaces.append((body.start_byte, body.end_byte, scope))
        with self.inside(scope=scope):
            self.members(body)
        self.namespace, self.internal = before

    def on_namespace_alias_definition(self, node: Node) -> None:
        meant: Expr | None = None
        for word in re.findall(r"\w+", text(nth(node, -1))):
            meant = x.Name(word, TYPE) if meant is None else x.Attr(meant, word, TYPE)
        self.publish(self.here(), text(node.child_by_field_name("name")), "alias", -1, meant or UNKNOWN, 0)

    def on_linkage_specification(self, node: Node) -> None:
        body = node.child_by_field_name("body")
        if body is not None and body.type == "declaration_list":
            self.members(body)
        elif body is not None:
            self.whole = node
            self.expr(body)


def _own_code_of_unnamed(body: Node, owner: int) -> list[Region]:
    """Macros and directives among the members of an unnamed type count for what holds it."""
    commas = [Region(each.start_byte, each.end_byte, owner, NOTHING) for each in body.children if each.type == ","]
    return [Region(body.start_byte + 1, body.end_byte - 1, owner, BODY), *commas]


def _class_name(expr: Expr) -> str:
    return x.last_name(expr.value if type(expr) is x.TypeOf else expr)
