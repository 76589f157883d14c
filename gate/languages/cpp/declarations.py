"""What all declarations share: their symbols, and the classes and namespaces that they belong to.

`void shop::Cart::add() {}` is the symbol `Cart.add`. Its `Home` is both a namespace `shop::Cart` and a class `Cart`,
since only a header says which of them `Cart` is.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr
from gate.facts.file import (
    CONDITIONAL,
    INTERNAL,
    NO_FLAGS,
    PRIVATE,
    PROTECTED,
    Decl,
    Flags,
    Kind,
    Ref,
    Scope,
    extension_table,
)
from gate.languages.cpp import tables
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.fingerprints import Part, Region
from gate.languages.cpp.tables import FAMILY, MEMBER, OWNERS, namespace_table
from gate.languages.cpp.token_editor import MaskRole
from gate.languages.cpp.types import split_qualifiers, without_template_args
from gate.languages.language import PRELUDE
from gate.syntax.nodes import children, text

_ACCESS = {"private": PRIVATE, "protected": PROTECTED}
_MAX_ANNOTATIONS = 4
"""How many masked annotations before a declaration can be part of it."""


class HomeTable(NamedTuple):
    table: str
    receiver: Expr | None = None
    """In an extension table: the class that the name is a member of."""


class Home(Struct):
    """Where a name is declared: its tables, and the scope inside it."""

    tables: list[HomeTable]
    scope: Scope
    within: str | None = None
    """The types in its id, where they are not those around it."""
    record: str = ""
    """The name of the class that it is a member of."""


def share_references(cx: CppContext, refs: Sequence[Ref], symbol: int) -> None:
    """Give a symbol the references of its type, which was read before it: `a` and `b` both use `T` in `T a, b;`."""
    for ref in refs if symbol > 0 else ():
        if ref.owner == cx.owner:
            ref.owner = symbol
        else:
            cx.refs.append(replace(ref, owner=symbol))


def exclude_from_fingerprints(cx: CppContext, start: int, end: int) -> None:
    """Keep a range of bytes out of every fingerprint, except for the symbols inside it."""
    if not cx.nested:
        cx.regions.append(Region(start, end, 0, Part.EXCLUDED))


def declaration_start(cx: CppContext, node: Node) -> int:
    """Where a declaration starts, with the annotations before it."""
    start = node.start_byte
    for each in reversed(cx.parsed.masked[max(cx.next_masked - _MAX_ANNOTATIONS, 0) : cx.next_masked]):
        between = cx.source[each.end : start]
        if each.end <= start and not between.strip() and between.count(b"\n") < 2 and each.role == MaskRole.ANNOTATES:
            start = each.start
    return start


def shared_specifiers(cx: CppContext, whole: Node, node: Node) -> str:
    """What the declarators of a declaration share, without the body of a type that it defines."""
    surroundings = cx.parsed.surroundings
    tokens = surroundings.tokens(
        declaration_start(cx, whole), (node.child_by_field_name("declarator") or node).start_byte
    )
    if body := (node.child_by_field_name("type") or node).child_by_field_name("body"):
        tokens = [token for token in tokens if not body.start_byte <= token.start < body.end_byte]
    return " ".join(surroundings.words(tokens))


def declaration_digest(cx: CppContext, whole: Node, parameter_names: Sequence[int] = ()) -> tuple[str, ...]:
    """The fingerprint of a declaration that is no symbol, for its `data`. In a function, it is part of that."""
    if cx.nested or cx.in_snippet or cx.dialect == PRELUDE:
        return ()
    return (cx.parsed.surroundings.digest(declaration_start(cx, whole), whole.end_byte, parameter_names),)


def take_template(cx: CppContext, node: Node) -> tuple[Node, Sequence[str]]:
    """The whole declaration around `node` and its template's parameters, which the next declaration must not get."""
    whole, template = cx.pending_declaration or node, cx.pending_template_params
    cx.pending_declaration, cx.pending_template_params = None, ()
    return whole, template


def add_symbol(
    cx: CppContext,
    name: Node | str,
    kind: Kind,
    node: Node,
    body: Node | None,
    home: Home,
    *,
    key: str = "",
    distinct: str = "",
    part: Node | None = None,
) -> int:
    """A symbol in the current namespace and access. `part` is its own declarator, where it may share `node`."""
    where = cx.namespace.removeprefix(tables.GLOBAL)
    distinct = ",".join(filter(None, (where * (cx.owner == 0), distinct)))
    symbol = cx.symbol(name, kind, node, body, key=key, distinct=distinct, within=home.within)
    if symbol > 0:
        cx.symbols[symbol].flags |= CONDITIONAL * cx.is_conditional(node)
        start, end = (declaration_start(cx, node), node.end_byte) if part is None else _between_separators(part)
        cx.regions.append(Region(start, end, symbol, Part.SIGNATURE))
        cx.outline.note(symbol, cx.record.access if cx.record else f"{where} {cx.in_unnamed_namespace}")
    return symbol


def publish(cx: CppContext, home: Home, name: str, kind: Kind, symbol: int, value: Expr, flags: Flags) -> list[Decl]:
    """Declare a name in each table of its home, with the current access."""
    flags |= INTERNAL * cx.in_unnamed_namespace | MEMBER * (cx.record is not None)
    if cx.record is not None and kind != "enum_member":
        flags |= _ACCESS.get(cx.record.access, NO_FLAGS)
    return [
        cx.declare(name, kind, symbol, value, table=table, flags=flags | MEMBER * bool(owner), receiver=owner)
        for table, owner in home.tables
    ]


# Qualified names


def current_home(cx: CppContext) -> Home:
    """Where an unqualified name is now declared: in the class, the function or the namespace."""
    if cx.record is not None:
        return Home([HomeTable(cx.record.table)], cx.scope, cx.record.within, cx.record.name or "?")
    if cx.is_friend:
        return Home([HomeTable(cx.namespace)], cx.scope, "")
    if cx.nested:
        cx.local_scope()
        return Home([HomeTable(cx.scope.table)], cx.scope)
    return Home([HomeTable(cx.namespace)], cx.scope)


def home_of(cx: CppContext, name: Node, member: bool = False) -> Home:
    """Where a declared name belongs. A qualifier may be a class or a namespace, so it is published for both."""
    qualifiers, _ = split_qualifiers(name)
    if not qualifiers:
        return current_home(cx)
    scope, table = cx.scope, cx.namespace
    around = table.removeprefix(tables.GLOBAL).split("::")
    if text(qualifiers[0]) in around:
        table = tables.GLOBAL + "::".join(around[: around.index(text(qualifiers[0]))])
    owner: Expr | None = None
    meant: Expr | None = None
    types: list[str] = []
    for qualifier in qualifiers:
        word = text(without_template_args(qualifier))
        meant = x.Name(word, TYPE) if meant is None else x.Attr(meant, word, TYPE)
        table = namespace_table(table, word)
        scope, owner = Scope(table, scope), None
        if word not in cx.known_namespaces:
            given = children(qualifier.child_by_field_name("arguments"))
            owner = x.Of(owner_alias(cx, table, meant), tuple([cx.locals.get(text(a)) or UNKNOWN for a in given]))
            scope = Scope("", scope, x.Var(SELF, owner))
            last = qualifier == qualifiers[-1]
            if types or given or (member and last) or _looks_like_class(cx, word, last and len(qualifiers) == 1):
                types.append(word)
    if meant is not None and types:
        cx.refer(meant, without_template_args(qualifiers[-1]))
    homes: list[HomeTable] = [] if member and owner else [HomeTable(table)]
    if owner is not None:
        homes.append(HomeTable(extension_table(FAMILY, text(without_template_args(qualifiers[-1]))), owner))
    return Home(homes, scope, ".".join(types), types[-1] if types else "")


def owner_alias(cx: CppContext, key: str, meant: Expr) -> Expr:
    """`meant`, in a form that does not depend on the scope where it is evaluated."""
    if key not in cx.owner_aliases:
        cx.owner_aliases.add(key)
        cx.alias(key, meant, table=OWNERS)
    return x.Attr(x.Table(OWNERS), key, TYPE)


def _looks_like_class(cx: CppContext, word: str, alone: bool) -> bool:
    """Only the header says what `a` is in `void a::f() {}`, but the id needs it. Conventions decide."""
    if word in cx.known_classes or word[0].isupper():
        return True
    members = re.search(rb"\bthis\b|\bm_\w|[a-z]_\b", cx.parsed.file.code) is not None
    return alone and (members or cx.namespace != tables.GLOBAL)


def _between_separators(declarator: Node) -> tuple[int, int]:
    """A declarator with all that goes with it: `n GUARDED_BY(lock) = 0` in `int a, n GUARDED_BY(lock) = 0;`."""
    before, last = declarator.prev_sibling, declarator
    while (after := last.next_sibling) is not None and after.type not in (",", ";", "}"):
        last = after
    start = before.end_byte if before is not None and before.type == "," else declarator.start_byte
    return start, last.end_byte if after is None else after.start_byte
