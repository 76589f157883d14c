"""Definitions and prototypes of functions, and the macros that stand for a function's header.

`int add(int n) {}` is the symbol `add`. The prototype `int add(int);` is no symbol, but a declaration that leads to it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr
from gate.facts.file import (
    ABSTRACT,
    BINDS,
    CALLS,
    FINAL,
    INTERNAL,
    NEW,
    OVERRIDE,
    PROTOTYPE,
    SIGNATURE_UNKNOWN,
    STATIC,
    TEST,
    Flags,
    Kind,
    Ref,
    Scope,
)
from gate.languages.cpp import tables
from gate.languages.cpp.attributes import decorators
from gate.languages.cpp.call_expressions import deduced_result, read_trailing_type
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.declarations import (
    Home,
    add_symbol,
    declaration_digest,
    declaration_start,
    exclude_from_fingerprints,
    home_of,
    owner_alias,
    publish,
    take_template,
)
from gate.languages.cpp.expressions import this_value
from gate.languages.cpp.fingerprints import Part, Region
from gate.languages.cpp.snippets import may_declare, read_masked_before
from gate.languages.cpp.tables import CONST, DESTRUCTOR, EXPLICIT, VIRTUAL, namespace_table
from gate.languages.cpp.tokens import Token, decoded, is_string, is_word, looks_like_macro, words
from gate.languages.cpp.types import (
    Signature,
    build_flags,
    compact_text,
    is_deduced,
    read_declarator,
    read_parameters,
    read_type,
    split_qualifiers,
    with_const,
    without_template_args,
)
from gate.regex import lazy
from gate.syntax.nodes import child, text

_BODIES = words("compound_statement field_initializer_list try_statement default_method_clause delete_method_clause")
_RUNS_AT_START = lazy(rb"(\(\(|::|,)\s*_*(con|de)structor_*\b").search
_TEST_MACRO = lazy(r"TEST|SCENARIO|^Test$").search
_FIXTURE_MACRO = lazy(r"_[FP]$|TYPED_TEST|_METHOD$|FIXTURE").search
_MAX_SPECIFIER_BYTES = 12
"""A longer node is no word such as `virtual`, so its text, which may be a whole body, is not decoded."""


@handles("function_definition")
def read_function_definition(cx: CppContext, node: Node) -> None:
    whole, template = take_template(cx, node)
    header = None if cx.in_snippet else cx.parsed.editor.macro_headers.get(node.start_byte)
    if header is not None:
        _read_macro_function(cx, node, header)
    elif cx.nested and cx.record is None:
        # A macro that heads a block.
        cx.field(node, "body")
    else:
        read_function(cx, node, whole, node.child_by_field_name("declarator"), template)


def read_function(cx: CppContext, node: Node, whole: Node, declarator: Node | None, template: Sequence[str]) -> None:
    """A definition or a prototype."""
    name_node, function = peek_declarator(cx, declarator)
    if name_node is None or function is None:
        cx.descend(node)
        return
    last = without_template_args(split_qualifiers(name_node)[1])
    name = _function_name(last)
    stated = node.child_by_field_name("type")
    specifiers = {
        text(each)
        for each in [*node.children, *function.children]
        if each.end_byte - each.start_byte < _MAX_SPECIFIER_BYTES
    }
    # A constructor, a destructor and a conversion state no result.
    is_special_member = stated is None and cx.is_cpp
    first_ref, container = len(cx.refs), cx.owner
    home = home_of(cx, name_node, member=is_special_member or "const" in map(text, function.children))
    is_constructor = is_special_member and name == home.record
    kind: Kind = "function" if not home.record else "constructor" if is_constructor else "method"
    body = child(node, *_BODIES)
    pure = text(node.child_by_field_name("default_value")) == "0" or child(node, "pure_virtual_clause") is not None
    flags = _stated_flags(cx, specifiers, function) | PROTOTYPE * (body is None) | build_flags(cx, node)
    flags |= ABSTRACT * (pure and name[0] != "~" and not cx.is_conditional(node))
    # In `template <class T> void Box<T>::add()`, the template's parameters are those of the class.
    if any(each.child_by_field_name("arguments") for each in split_qualifiers(name_node)[0]) and whole == node.parent:
        template = ()
    parameters = function.child_by_field_name("parameters") or function
    attributes = decorators(cx, declaration_start(cx, whole), name_node.start_byte, parameters.end_byte)
    with cx.inside(scope=home.scope), cx.locals.block():
        value = read_declarator(cx, declarator, with_const(read_type(cx, stated), node)).value
        signature = read_parameters(cx, function)
        value = read_trailing_type(cx, function) or value
        symbol = -1
        if body is not None or pure:
            symbol = _function_symbol(cx, name_node, kind, whole, body, home, signature, function)
            for ref in cx.refs[first_ref:] if symbol > 0 else ():
                ref.owner = symbol
        with cx.inside(symbol, Scope(tables.IN_CONST, cx.scope) if flags & CONST else None):
            deduced = _read_body(cx, node, body, value) if body is not None else UNKNOWN
            if symbol > 0 and not home.record:
                cx.entry_point("function", name)
        if is_deduced(stated) and child(function, "trailing_return_type") is None:
            value = deduced
        if _has_unknown_signature(cx, function, signature, flags):
            flags |= SIGNATURE_UNKNOWN
        listed = NEW if kind == "constructor" else DESTRUCTOR if name[0] == "~" else name
        listed = tables.CONVERSION if last.type == "operator_cast" else listed
        for decl in publish(cx, home, listed, kind, symbol, value, flags):
            decl.params, decl.type_params, decl.decorators = tuple(signature.params), tuple(template), attributes
            decl.key = (
                ",".join(signature.plain) + " const" * bool(flags & CONST) if last.type != "operator_cast" else name
            )
            if flags & PROTOTYPE:
                decl.data = (_current_access(cx), *declaration_digest(cx, whole, signature.name_offsets))
        if cx.record and not cx.nested and "virtual" in specifiers and not specifiers & {"override", "final"}:
            slot = f"{name}({','.join(signature.plain)})" + " const" * bool(flags & CONST)
            cx.virtual_methods.setdefault(container, []).append(slot)
        if flags & PROTOTYPE:
            if not pure:
                exclude_from_fingerprints(cx, declaration_start(cx, whole), whole.end_byte)
            link_to_definition(cx, listed, last, home, tuple([param.type for param in signature.params]))


def _stated_flags(cx: CppContext, specifiers: set[str], function: Node) -> Flags:
    """What `static`, `virtual`, `override`, `final`, `explicit` and a `const` after the parameters say."""
    flags = (STATIC if cx.record else INTERNAL) * ("static" in specifiers)
    flags |= VIRTUAL * bool(specifiers & {"virtual", "override", "final"}) | EXPLICIT * ("explicit" in specifiers)
    flags |= OVERRIDE * ("override" in specifiers) | FINAL * ("final" in specifiers)
    return flags | CONST * ("const" in map(text, function.children))


def _current_access(cx: CppContext) -> str:
    return cx.record.access if cx.record else ""


def link_to_definition(cx: CppContext, name: str, node: Node, home: Home, args: tuple[Expr, ...] | None) -> None:
    """Bind a prototype to its definition."""
    meant: Expr = x.Attr(x.TypeOf(this_value(cx)) if cx.record else x.Table(home.tables[0].table), name)
    with cx.guard():
        cx.refer(meant if args is None else x.Call(meant, args), node, BINDS)


def _has_unknown_signature(cx: CppContext, function: Node, signature: Signature, flags: Flags) -> bool:
    """Empty brackets in C leave the parameters open, and a directive or a macro among them may change them."""
    listed = function.child_by_field_name("parameters") or function
    if not cx.is_cpp and cx.record is None and len(signature.plain) != len(signature.params):
        return True
    if not cx.is_cpp and cx.record is None and flags & PROTOTYPE and compact_text(listed) == "()":
        return cx.dialect == "c"
    if not cx.in_snippet and b"#" in cx.source[listed.start_byte : listed.end_byte]:
        return True
    pairs = zip(signature.plain, signature.params, strict=False)
    return any(looks_like_macro(plain.partition("(")[0]) and not param.name for plain, param in pairs)


def _function_symbol(
    cx: CppContext,
    name: Node,
    kind: Kind,
    whole: Node,
    body: Node | None,
    home: Home,
    signature: Signature,
    function: Node,
) -> int:
    """The symbol of a definition. `marks` tell apart those with equal parameters: `at(int)` and `at(int) const`."""
    last = split_qualifiers(name)[1]
    overloadable = cx.is_cpp or (cx.dialect != "c" and not cx.is_conditional(whole))
    marks = [text(each) for each in function.children if each.type in ("type_qualifier", "ref_qualifier")]
    marks += [compact_text(each.child_by_field_name("arguments")) for each in (*split_qualifiers(name)[0], last)]
    marks += [
        text(each)
        for each in split_qualifiers(name)[0]
        if text(without_template_args(each)) not in (home.within or "").split(".")
    ]
    key = ",".join(signature.written) if overloadable else ""
    plain = without_template_args(last).child_count == 0
    named = without_template_args(last) if plain else _function_name(without_template_args(last))
    symbol = add_symbol(cx, named, kind, whole, body, home, key=key, distinct=",".join(filter(None, marks)))
    if symbol > 0 and _RUNS_AT_START(cx.source, declaration_start(cx, whole), (body or whole).start_byte):
        cx.outline.in_sequence(symbol, tables.INITIALISERS)
    return symbol


def _read_body(cx: CppContext, node: Node, body: Node, result: Expr = UNKNOWN) -> Expr:
    """Read a body with its initialisers, and give what its first `return` does."""
    record, cx.record, cx.is_friend = cx.record, None, False
    with cx.function() as frame:
        frame.result = result
        for each in node.named_children:
            if each.type in _BODIES or each.type == "declaration":
                cx.expr(each)
        read_masked_before(cx, node.end_byte)
    cx.record = record
    if not cx.nested:
        cx.regions.append(Region(body.start_byte, node.end_byte, cx.owner, Part.BODY))
    return deduced_result(frame.returns)


def peek_declarator(cx: CppContext, declarator: Node | None) -> tuple[Node | None, Node | None]:
    """The name that a declarator declares, and its parameters' node if it is a function. Nothing is recorded."""
    first = len(cx.refs)
    found = read_declarator(cx, declarator, UNKNOWN)
    del cx.refs[first:]
    return found.name, found.function


def _read_macro_function(cx: CppContext, node: Node, header: list[Token]) -> None:
    """`TEST(Suite, Name) {...}` is the function `Suite.Name`. Other macros name theirs by the first argument."""
    macro, body = header[0].text, node.child_by_field_name("body")
    args = [each for each in header[2:-1] if is_word(each.text) or is_string(each.text)]
    is_test = _TEST_MACRO(macro) is not None
    names = [re.sub(r"\W+", "_", decoded(each.text)).strip("_") or "_" for each in args]
    suite = names.pop(0) if is_test and len(args) > 1 and is_word(args[0].text) else ""
    # A project's own TEST macro may make a fixture of the class that has the suite's name.
    is_class = any(decl.name == suite and decl.members for decl in cx.decls) if suite else False
    fixture = suite if is_class or _FIXTURE_MACRO(macro) else ""
    if macro.startswith("BOOST_FIXTURE") and suite:
        names[0], suite, fixture = suite, "", names[0]
    scope = cx.scope
    if fixture:
        meant = owner_alias(cx, namespace_table(cx.namespace, fixture), x.Name(fixture, TYPE))
        scope = Scope("", scope, x.Var(SELF, x.Of(meant)))
    home = Home([], scope, suite or None)
    symbol = add_symbol(cx, names[0] if names else macro, "function", node, body, home, key="" if is_test else macro)
    if symbol > 0 and is_test:
        cx.symbols[symbol].flags |= TEST
    with cx.inside(symbol, scope), cx.locals.block():
        line, column = cx.position(node.start_byte)
        cx.refs.append(Ref(cx.owner, CALLS, x.Call(x.Name(macro), spread=True), scope, line, column, True))
        if fixture:
            cx.refs.append(Ref(cx.owner, CALLS, x.Call(meant, spread=True), scope, line, column, True))
        if not is_test:
            cx.entry_point("decorator", macro, symbol=symbol)
            may_declare(cx, cx.source[header[0].start : header[-1].end], by_macro=True)
            for each in args:
                cx.locals.bind(each.text)
        if body is not None:
            _read_body(cx, node, body)
    if symbol > 0 and names and not is_test:
        cx.declare(names[0], "function", symbol, flags=SIGNATURE_UNKNOWN | INTERNAL * cx.in_unnamed_namespace)


def _function_name(name: Node) -> str:
    """A name without spaces. A conversion loses its qualifiers: `operator std::string` is `operator string`."""
    if name.type == "operator_cast":
        return (
            "operator "
            + compact_text(name).removeprefix("operator").partition("(")[0].replace("::", ".").split(".")[-1]
        )
    return compact_text(name) if name.child_count else text(name)
