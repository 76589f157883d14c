"""What all declarations share: their symbols, and the classes and namespaces that they belong to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr
from gate.facts.file import (
    CONDITIONAL,
    INTERNAL,
    PRIVATE,
    PROTECTED,
    Decl,
    Flags,
    Ref,
    Scope,
    extension_table,
)
from gate.languages.cpp import tables
from gate.languages.cpp.expressions import Expressions
from gate.languages.cpp.prints import NOTHING, SIGNATURE, Region
from gate.languages.cpp.respelling import ANNOTATES
from gate.languages.cpp.tables import FAMILY, MEMBER, OWNERS, namespace_table
from gate.languages.cpp.types import bare, segments
from gate.languages.language import PRELUDE
from gate.syntax.nodes import children, text

_ACCESS = {"private": PRIVATE, "protected": PROTECTED}


class Record(Struct):
    """The class whose body is being read."""

    name: str
    table: str
    access: str
    within: str | None = None
    """The types in its members' ids, if it has no name of its own."""


class Home(Struct):
    """Where a name is declared: its tables, each with the class that it extends there, and the scope inside it."""

    tables: list[tuple[str, Expr | None]]
    scope: Scope
    within: str | None = None
    """The types in its id, where they are not those around it."""
    record: str = ""
    """The name of the class that it is a member of."""


class Declarations(Expressions):
    record: Record | None = None
    internal = False
    """Inside an unnamed namespace."""
    befriended = False
    """The next function is declared as a friend, so it belongs to the namespace."""
    template: Sequence[str] = ()
    """The parameters of the template that the next declaration is."""
    whole: Node | None = None
    """The next declaration with its template headers."""

    @cached_property
    def regions(self) -> list[Region]:
        return []

    @cached_property
    def virtual_methods(self) -> dict[int, list[str]]:
        """By class: the methods that take a new slot in its table, in order."""
        return {}

    @cached_property
    def namespaces(self) -> list[tuple[int, int, Scope]]:
        """The byte range and the scope of each namespace's body."""
        return []

    def share(self, refs: Sequence[Ref], symbol: int) -> None:
        """Give a symbol the references of a type that was read before it, and that others may have too."""
        for ref in refs if symbol > 0 else ():
            if ref.owner == self.owner:
                ref.owner = symbol
            else:
                self.refs.append(replace(ref, owner=symbol))

    def leave_out(self, start: int, end: int) -> None:
        """Keep a range of bytes out of every fingerprint, except for the symbols inside it."""
        if not self.nested:
            self.regions.append(Region(start, end, 0, NOTHING))

    def start_of(self, node: Node) -> int:
        """Where a declaration starts, with the annotations before it."""
        start = node.start_byte
        for each in reversed(self.syntax.hidden[max(self._next_hidden - 4, 0) : self._next_hidden]):
            between = self.source[each.end : start]
            if each.end <= start and not between.strip() and between.count(b"\n") < 2 and each.role == ANNOTATES:
                start = each.start
        return start

    def specifiers(self, whole: Node, node: Node) -> str:
        """What the declarators of a declaration share, without the body of a type that it defines."""
        context = self.syntax.context
        tokens = context.tokens(self.start_of(whole), (node.child_by_field_name("declarator") or node).start_byte)
        if body := (node.child_by_field_name("type") or node).child_by_field_name("body"):
            tokens = [token for token in tokens if not body.start_byte <= token.start < body.end_byte]
        return " ".join(context.words(tokens))

    def digest(self, whole: Node, parameter_names: Sequence[int] = ()) -> tuple[str, ...]:
        """The fingerprint of a declaration that is no symbol, for its `data`. In a function, it is part of that."""
        if self.nested or self.in_snippet or self.dialect == PRELUDE:
            return ()
        return (self.syntax.context.digest(self.start_of(whole), whole.end_byte, parameter_names),)

    def take_template(self, node: Node) -> tuple[Node, Sequence[str]]:
        whole, template = self.whole or node, self.template
        self.whole, self.template = None, ()
        return whole, template

    def make(
        self,
        name: Node | str,
        kind: str,
        node: Node,
        body: Node | None,
        home: Home,
        *,
        key: str = "",
        distinct: str = "",
        part: Node | None = None,
    ) -> int:
        """A symbol in the current namespace and access. `part` is its own declarator, where it may share `node`."""
        where = self.namespace.removeprefix(tables.GLOBAL)
        distinct = ",".join(filter(None, (where * (self.owner == 0), distinct)))
        symbol = self.symbol(name, kind, node, body, key=key, distinct=distinct, within=home.within)
        if symbol > 0:
            self.symbols[symbol].flags |= CONDITIONAL * self.is_conditional(node)
            start, end = (self.start_of(node), node.end_byte) if part is None else _between_separators(part)
            self.regions.append(Region(start, end, symbol, SIGNATURE))
            self.note(symbol, self.record.access if self.record else f"{where} {self.internal}")
        return symbol

    def publish(self, home: Home, name: str, kind: str, symbol: int, value: Expr, flags: Flags) -> list[Decl]:
        flags |= INTERNAL * self.internal | MEMBER * (self.record is not None)
        if self.record is not None and kind != "enum_member":
            flags |= _ACCESS.get(self.record.access, 0)
        return [
            self.declare(name, kind, symbol, value, table=table, flags=flags | MEMBER * bool(owner), receiver=owner)
            for table, owner in home.tables
        ]

    # Qualified names

    def here(self) -> Home:
        if self.record is not None:
            return Home([(self.record.table, None)], self.scope, self.record.within, self.record.name or "?")
        if self.befriended:
            return Home([(self.namespace, None)], self.scope, "")
        if self.nested:
            self.local_scope()
            return Home([(self.scope.table, None)], self.scope)
        return Home([(self.namespace, None)], self.scope)

    def home_of(self, name: Node, member: bool = False) -> Home:
        """Where a declared name belongs. A qualifier may be a class or a namespace, so it is published for both."""
        qualifiers, _ = segments(name)
        if not qualifiers:
            return self.here()
        scope, table = self.scope, self.namespace
        around = table.removeprefix(tables.GLOBAL).split("::")
        if text(qualifiers[0]) in around:
            table = tables.GLOBAL + "::".join(around[: around.index(text(qualifiers[0]))])
        owner: Expr | None = None
        meant: Expr | None = None
        types: list[str] = []
        for qualifier in qualifiers:
            word = text(bare(qualifier))
            meant = x.Name(word, TYPE) if meant is None else x.Attr(meant, word, TYPE)
            table = namespace_table(table, word)
            scope, owner = Scope(table, scope), None
            if word not in self._known_namespaces:
                given = children(qualifier.child_by_field_name("arguments"))
                owner = x.Of(self.owner_alias(table, meant), tuple([self.local(text(a)) or UNKNOWN for a in given]))
                scope = Scope("", scope, x.Var(SELF, owner))
                last = qualifier == qualifiers[-1]
                if types or given or (member and last) or self._reads_as_class(word, last and len(qualifiers) == 1):
                    types.append(word)
        if meant is not None and types:
            self.refer(meant, bare(qualifiers[-1]))
        homes: list[tuple[str, Expr | None]] = [] if member and owner else [(table, None)]
        if owner is not None:
            homes.append((extension_table(FAMILY, text(bare(qualifiers[-1]))), owner))
        return Home(homes, scope, ".".join(types), types[-1] if types else "")

    def owner_alias(self, key: str, meant: Expr) -> Expr:
        """`meant`, in a form that does not depend on the scope where it is evaluated."""
        if key not in self._owners:
            self._owners.add(key)
            self.alias(key, meant, table=OWNERS)
        return x.Attr(x.Table(OWNERS), key, TYPE)

    @cached_property
    def _owners(self) -> set[str]:
        return set()

    @cached_property
    def _known_namespaces(self) -> set[str]:
        listed = re.findall(rb"\bnamespace\s+([\w:]+)\s*[{;]", self.syntax.file.code)
        return {word for each in listed for word in each.decode().split("::")} - self._known_classes | {"std"}

    @cached_property
    def _known_classes(self) -> set[str]:
        """The names that this file defines as a class, or gives a constructor or a const method."""
        pattern = rb"\b(?:class|struct)\s+(\w+)|\b(\w+)::(?:~|\2\s*\(|\w+\([^(){};]*\)\s*const\b)"
        return {(one or other).decode() for one, other in re.findall(pattern, self.syntax.file.code)}

    def _reads_as_class(self, word: str, alone: bool) -> bool:
        """Only the header says what `a` is in `void a::f() {}`, but the id needs it. Conventions decide."""
        if word in self._known_classes or word[0].isupper():
            return True
        members = re.search(rb"\bthis\b|\bm_\w|[a-z]_\b", self.syntax.file.code) is not None
        return alone and (members or self.namespace != tables.GLOBAL)


def _between_separators(declarator: Node) -> tuple[int, int]:
    """A declarator with all that goes with it: `n GUARDED_BY(lock) = 0` in `int a, n GUARDED_BY(lock) = 0;`."""
    before, last = declarator.prev_sibling, declarator
    while (after := last.next_sibling) is not None and after.type not in (",", ";", "}"):
        last = after
    start = before.end_byte if before is not None and before.type == "," else declarator.start_byte
    return start, last.end_byte if after is None else after.start_byte
