"""Classes, structs, unions and enums, and the templates around declarations.

`class Cart : public Base { int n; };` is the symbol `Cart`, which extends `Base` and has a table with `n` in it.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import CONFORMS, EXTENDS, FILE, PROTOTYPE, STATIC, Scope
from gate.languages.cpp.attributes import decorators
from gate.languages.cpp.context import CppContext, Record
from gate.languages.cpp.declarations import (
    Home,
    HomeTable,
    add_symbol,
    current_home,
    declaration_digest,
    declaration_start,
    exclude_from_fingerprints,
    home_of,
    publish,
    take_template,
)
from gate.languages.cpp.fingerprints import Part, Region
from gate.languages.cpp.functions import peek_declarator
from gate.languages.cpp.snippets import read_masked_before
from gate.languages.cpp.tables import FRIEND, OWNERS
from gate.languages.cpp.types import (
    RECORD_SPECIFIERS,
    build_flags,
    compact_text,
    read_template_parameters,
    read_type,
    split_qualifiers,
    without_template_args,
)
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, text

_ADDS_NO_MEMBER = lazy(rb"\w*(DISALLOW|DISABLE_COPY|COPYABLE|FRIEND)")
"""Macros such as `DISALLOW_COPY_AND_ASSIGN(Cart)`, which leave a class's names as they are."""
_HAS_PURE_METHOD = lazy(rb"\)[^;{}()]*=\s*0\s*;").search
_HAS_CONDITIONAL_ACCESS = lazy(rb"#\s*if[^#]*\b(public|private|protected)\s*:").search
"""With `public:` under `#ifdef TESTING`, no use of a private member is sure to be wrong."""


def read_members(cx: CppContext, body: Node) -> bool:
    """Read a list of declarations. True if a macro among them may declare more."""
    generated = False
    for each in [*body.named_children, None]:
        before = cx.next_masked
        if read_masked_before(cx, body.end_byte if each is None else each.start_byte):
            masked = cx.parsed.masked[before : cx.next_masked]
            generated = generated or not all(_ADDS_NO_MEMBER.match(cx.source, one.start) for one in masked)
            if cx.record is not None:
                cx.declare(FRIEND, "marker", table=cx.record.table)
        if each is not None and each.type in RECORD_SPECIFIERS:
            read_type_declaration(cx, each, each, ())
        elif each is not None:
            cx.expr(each)
    return generated


@handles("template_declaration")
def read_template_declaration(cx: CppContext, node: Node) -> None:
    whole, _ = take_template(cx, node)
    with cx.locals.block():
        template = read_template_parameters(cx, node.child_by_field_name("parameters"))
        declared = nth(node, -1)
        if declared is not None and declared.type in RECORD_SPECIFIERS:
            read_type_declaration(cx, declared, whole, template)
        else:
            cx.pending_declaration, cx.pending_template_params = whole, template
            cx.expr(declared)
            take_template(cx, node)


# Classes


@handles("struct_specifier", "class_specifier", "union_specifier", "enum_specifier")
def read_record_specifier(cx: CppContext, node: Node) -> Expr:
    return read_stated_type(cx, node, None)


def read_stated_type(cx: CppContext, stated: Node | None, name: Node | None) -> Expr:
    """The type of a declaration. One without a name of its own takes `name`, as in `struct { ... } config;`."""
    if stated is None or stated.type not in RECORD_SPECIFIERS:
        return read_type(cx, stated)
    tag = stated.child_by_field_name("name")
    if stated.child_by_field_name("body") is not None:
        return define_type(cx, stated, stated, tag, (), text(name))
    if tag is None or tag.type != "type_identifier":
        return read_type(cx, tag)
    # A pointer to a struct needs no declaration of it.
    with cx.guard(stated.type != "enum_specifier" and b"*" in ((stated.next_sibling or stated).text or b"")[:1]):
        return x.Of(cx.refer(x.Name(text(tag), TYPE), tag))


def read_type_declaration(cx: CppContext, stated: Node | None, whole: Node, template: Sequence[str]) -> None:
    """A declaration of nothing but a type: `struct Cart;` or `struct Cart { ... };`."""
    if stated is None or stated.type not in RECORD_SPECIFIERS:
        read_type(cx, stated)
        return
    name, body = stated.child_by_field_name("name"), stated.child_by_field_name("body")
    if body is None:
        if name is not None and name.type == "type_identifier":
            declare_forward(cx, text(name), whole)
    elif name is None and stated.type != "enum_specifier":
        # The members of an unnamed union or struct are those of what holds it.
        read_members(cx, body)
    else:
        define_type(cx, stated, whole, name, template, "")


def declare_forward(cx: CppContext, name: str, whole: Node) -> None:
    """`struct Cart;` is no symbol, but leads to the definition."""
    exclude_from_fingerprints(cx, declaration_start(cx, whole), whole.end_byte)
    for decl in publish(cx, current_home(cx), name, "struct", -1, UNKNOWN, PROTOTYPE):
        decl.data = declaration_digest(cx, whole)


def define_type(
    cx: CppContext, node: Node, whole: Node, name: Node | None, template: Sequence[str], holder: str
) -> Expr:
    """Define a class or an enum, and give a value of it. `holder` is what an unnamed one is the type of."""
    body, kind = node.child_by_field_name("body") or node, RECORD_SPECIFIERS[node.type]
    home = home_of(cx, name, member=False) if name is not None else current_home(cx)
    last = split_qualifiers(name)[1] if name is not None else None
    word = text(without_template_args(last)) if last is not None else holder
    template_args = compact_text(last.child_by_field_name("arguments")) if last is not None else ""
    if last is not None and cx.record is not None and not cx.is_cpp:
        home.tables.append(HomeTable(cx.namespace))
    # In C, a function may have the name of a struct.
    distinct = kind if not cx.is_cpp and word in cx.called_names else template_args
    symbol = (
        -1 if last is None else add_symbol(cx, without_template_args(last), kind, whole, body, home, distinct=distinct)
    )
    outer = cx.symbols[cx.owner].qualified
    key = f"{cx.record.table if cx.record else cx.namespace}.{home.within or ''}.{word}{template_args}"
    if cx.nested or not word:
        cx.numbered_types += 1
        key += f" {outer} {cx.numbered_types}"
    members = FILE + key
    cx.locals.unbind(word if last is not None else "")
    with cx.inside(symbol, home.scope):
        if template_args and last is not None:
            cx.descend(last.child_by_field_name("arguments") or last)
        bases = _read_bases(cx, node)
        flags = build_flags(cx, node)
        attributes = decorators(cx, node.start_byte, body.start_byte, body.end_byte)
        decls = publish(cx, home, word, kind, symbol, UNKNOWN, flags) if last is not None else []
        decls.append(cx.declare(key, kind, symbol, table=OWNERS, flags=flags))
        for decl in decls:
            decl.members, decl.bases, decl.type_params = members, tuple(bases), tuple(template)
            decl.decorators = attributes
        value = x.Of(x.Attr(x.Table(OWNERS), key, TYPE))
        within = None if last is not None or not word else ".".join(filter(None, (outer, word)))
        if last is None and not holder and kind == "enum":
            exclude_from_fingerprints(cx, whole.start_byte, whole.end_byte)
        if last is None and not cx.nested:
            cx.regions += _own_code_of_unnamed(body, cx.owner)
        if kind == "enum":
            _read_enumerators(cx, node, Home([HomeTable(members)], cx.scope, within), home, value)
            return value
        this = this_of(OWNERS, key, [x.Var(each) for each in template])
        _read_class_body(cx, body, Record(word, members, "private" if kind == "class" else "public", within), this)
        if bases and last is not None and not _HAS_PURE_METHOD(body.text or b""):
            cx.refer(x.TupleOf((value, UNKNOWN)), without_template_args(last), CONFORMS)
    return value


def _read_class_body(cx: CppContext, body: Node, record: Record, this: Expr) -> None:
    outer, cx.record = cx.record, record
    with cx.inside(scope=Scope("", cx.scope, this)):
        included = not cx.in_snippet and b"#include" in cx.source[body.start_byte : body.end_byte]
        if read_members(cx, body) or included or body.has_error:
            cx.leave_open(record.table)
        if _HAS_CONDITIONAL_ACCESS(cx.source[body.start_byte : body.end_byte]):
            cx.declare(FRIEND, "marker", table=record.table)
    cx.record = outer


def _read_bases(cx: CppContext, node: Node) -> list[Expr]:
    bases = []
    for each in children(child(node, "base_class_clause")):
        if each.type not in ("access_specifier", "virtual"):
            bases.append(cx.mark(read_type(cx, each), EXTENDS))
    return bases


def _read_enumerators(cx: CppContext, node: Node, inside: Home, around: Home, value: Expr) -> None:
    """Publish the members `inside` their enum and, unless it is an `enum class`, also `around` it."""
    body = node.child_by_field_name("body") or node
    if child(node, "class", "struct") is None:
        inside.tables += around.tables
    is_unnamed = cx.symbols[cx.owner].kind != "enum"
    head = cx.parsed.surroundings.tokens(node.start_byte, body.start_byte)
    previous = " ".join(token.text for token in head)
    for each in children(body):
        name, given = each.child_by_field_name("name"), each.child_by_field_name("value")
        if name is not None:
            symbol = add_symbol(cx, name, "enum_member", each, given, inside, part=each)
            if is_unnamed:
                # No symbol holds the order and the base type. A member without a value follows from the last.
                cx.outline.note(symbol, previous if given is None else " ".join(token.text for token in head))
                previous = text(name)
            with cx.inside(symbol, Scope(inside.tables[0].table, cx.scope)):
                cx.expr(given)
            publish(cx, inside, text(name), "enum_member", symbol, value, STATIC)
    if read_masked_before(cx, body.end_byte) or b"#include" in cx.source[body.start_byte : body.end_byte]:
        cx.leave_open(inside.tables[0].table)


@handles("access_specifier")
def read_access_specifier(cx: CppContext, node: Node) -> None:
    if cx.record is not None:
        cx.record.access = text(node)
        if not cx.nested:
            cx.regions.append(Region(node.start_byte, (node.next_sibling or node).end_byte, cx.owner, Part.ACCESS))


@handles("friend_declaration")
def read_friend_declaration(cx: CppContext, node: Node) -> None:
    declared, record = nth(node, -1), cx.record
    if declared is None or record is None:
        return
    if declared.type not in ("declaration", "function_definition"):
        # Without `class` or `struct`, the name may be an alias of any class.
        named = (
            [text(without_template_args(split_qualifiers(declared)[1]))]
            if node.children[1].type in ("class", "struct")
            else []
        )
        cx.declare(FRIEND, "marker", table=record.table, data=named)
        return
    cx.declare(FRIEND, "marker", table=record.table)
    name, _ = peek_declarator(cx, declared.child_by_field_name("declarator"))
    if name is not None and name.type != "qualified_identifier":
        cx.pending_declaration, cx.record, cx.is_friend = cx.pending_declaration or node, None, True
        cx.expr(declared)
        cx.record, cx.is_friend = record, False


def _own_code_of_unnamed(body: Node, owner: int) -> list[Region]:
    """Macros and directives among the members of an unnamed type count for what holds it."""
    commas = [
        Region(each.start_byte, each.end_byte, owner, Part.EXCLUDED) for each in body.children if each.type == ","
    ]
    return [Region(body.start_byte + 1, body.end_byte - 1, owner, Part.BODY), *commas]
