"""Declarations of variables, fields and locals.

`Cart a, *b;` is two symbols that both use `Cart`. In a function it binds two locals, and constructs and destroys `a`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts.exprs import UNKNOWN, Expr, widened
from gate.facts.file import INTERNAL, NO_FLAGS, PROTOTYPE, STATIC, UNPACKED, Kind, Ref
from gate.languages.cpp.attributes import decorators
from gate.languages.cpp.call_expressions import construct, read_initialiser
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.declarations import (
    add_symbol,
    declaration_digest,
    declaration_start,
    exclude_from_fingerprints,
    home_of,
    publish,
    share_references,
    shared_specifiers,
    take_template,
)
from gate.languages.cpp.expressions import apply_operator, use
from gate.languages.cpp.functions import link_to_definition, peek_declarator, read_function
from gate.languages.cpp.records import read_stated_type, read_type_declaration
from gate.languages.cpp.snippets import read_masked_before
from gate.languages.cpp.statements import bind_declared
from gate.languages.cpp.strings import with_content
from gate.languages.cpp.tables import DESTRUCTOR, INITIALISERS
from gate.languages.cpp.types import (
    Declarator,
    build_flags,
    is_builtin,
    is_deduced,
    read_declarator,
    split_qualifiers,
    with_const,
    without_template_args,
)
from gate.regex import lazy
from gate.syntax.nodes import children, text

_CONSTANT = lazy(rb"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\d[\w.']*+|(?:true|false|nullptr|NULL)\b|\W)*+""")
"""An initialiser of nothing but literals and operators, such as `{1 << 4, "a"}`."""


@handles("declaration", "field_declaration")
def read_declaration(cx: CppContext, node: Node) -> None:
    whole, template = take_template(cx, node)
    declarators = node.children_by_field_name("declarator")
    stated = node.child_by_field_name("type")
    local = cx.nested and cx.record is None
    base: Expr | None = None
    first_ref = len(cx.refs)
    start, shared = declaration_start(cx, whole), "" if cx.nested else shared_specifiers(cx, whole, node)
    if not declarators:
        read_type_declaration(cx, stated, whole, template)
    for each in declarators:
        name, function = peek_declarator(cx, each)
        if function is not None:
            with _outside_function(cx, local):
                read_function(cx, node, whole, each, template)
            continue
        if base is None:
            base = with_const(read_stated_type(cx, stated, name), node)
            type_refs = [ref for ref in cx.refs[first_ref:] if ref.owner == cx.owner]
        if local and "extern" not in map(text, node.children):
            _read_local(cx, node, each, base)
        elif name is not None:
            with _outside_function(cx, local):
                _read_variable(cx, node, whole, each, name, base, type_refs, shared)
    if base is not None or len(declarators) > 1:
        exclude_from_fingerprints(cx, start, whole.end_byte)


@contextmanager
def _outside_function(cx: CppContext, local: bool | int) -> Iterator[None]:
    """A prototype inside a function declares a name of the namespace."""
    nested, cx.nested = cx.nested, 0 if local else cx.nested
    regions = len(cx.regions)
    try:
        yield
    finally:
        cx.nested = nested
        if local:
            del cx.regions[regions:]


def _read_local(cx: CppContext, node: Node, declarator: Node, base: Expr) -> None:
    stated = node.child_by_field_name("type") or node
    found = read_declarator(cx, declarator, base)
    bind_declared(cx, found.name, found.value)
    initialiser = found.initialiser or node.child_by_field_name("value")
    value = _read_initial_value(cx, found, stated, initialiser)
    if found.name is not None and found.name.type == "structured_binding_declarator":
        use(cx, value, UNPACKED)
    if initialiser is not None and initialiser.type not in ("argument_list", "initializer_list"):
        cx.flow("assigned", text(found.name), value, found.value, initialiser)
    is_fixed = widened(value) is not value and _is_fixed(node, declarator)
    if is_deduced(stated):
        value = value if is_fixed else widened(value)
        bind_declared(cx, found.name, value if is_builtin(value) else with_const(value, node))
    elif is_fixed:
        bind_declared(cx, found.name, with_content(found.value, value))
    if cx.is_cpp and not found.indirect and not is_builtin(base):
        apply_operator(cx, DESTRUCTOR, stated, base)


def _is_fixed(declaration: Node, declarator: Node) -> bool:
    """Whether a variable keeps the literal that it starts with. `const char *p` may not, but `char *const p` does."""
    qualifiers = {text(each) for each in declaration.children if each.type == "type_qualifier"}
    inner = declarator.child_by_field_name("declarator") if declarator.type == "init_declarator" else declarator
    if inner is not None and inner.type == "pointer_declarator" and "constexpr" not in qualifiers:
        return "const" in map(text, inner.children)
    return bool(qualifiers & {"const", "constexpr"})


def _read_initial_value(cx: CppContext, found: Declarator, stated: Node, initialiser: Node | None) -> Expr:
    """Read an initialiser, or the construction that `Cart cart;` implies, and give the value."""
    listed = initialiser is None or initialiser.type in ("argument_list", "initializer_list")
    if initialiser is not None and listed and is_deduced(stated):
        return [UNKNOWN, *map(cx.expr, children(initialiser))][-1]
    if listed and not found.indirect:
        return construct(cx, found.value, stated, initialiser)
    return found.value if initialiser is None else read_initialiser(cx, found.value, initialiser)


def _read_variable(
    cx: CppContext, node: Node, whole: Node, declarator: Node, name: Node, base: Expr, refs: list[Ref], specifiers: str
) -> None:
    """One declarator of a field or a global. It shares the type `base`, its `refs` and `specifiers` with others."""
    stated = node.child_by_field_name("type") or node
    words = {text(each) for each in node.children if each.type in ("storage_class_specifier", "type_qualifier")}
    home, last = home_of(cx, name), without_template_args(split_qualifiers(name)[1])
    initialiser = declarator.child_by_field_name("value")
    following = declarator.next_named_sibling
    if following is not None and following in node.children_by_field_name("default_value"):
        initialiser = following
    is_static_member = "static" in words and cx.record is not None and not words & {"inline", "constexpr"}
    # `extern int n;`, and `static int n;` in a class, are defined elsewhere.
    announced = initialiser is None and ("extern" in words or is_static_member)
    constant = bool(words & {"const", "constexpr"}) and (not cx.record or "static" in words)
    kind: Kind = "constant" if constant else "field" if home.record else "variable"
    is_lambda = initialiser is not None and initialiser.type == "lambda_expression" and not home.record
    shown: Kind = "function" if is_lambda else kind
    alone = len(node.children_by_field_name("declarator")) == 1
    symbol = (
        -1
        if announced
        else add_symbol(cx, last, shown, whole if alone else declarator, initialiser, home, part=declarator)
    )
    cx.outline.note(symbol, specifiers)
    if cx.record is not None and "static" not in words:
        # The fields of an unnamed struct have no type's symbol to keep their order.
        cx.outline.in_sequence(symbol, cx.record.table if cx.record.within else "")
    elif cx.is_cpp and "constexpr" not in words and _runs_code(declarator, base, initialiser):
        cx.outline.in_sequence(symbol, INITIALISERS)
    share_references(cx, refs, symbol)
    first = node.child_by_field_name("declarator") or declarator
    attributes = decorators(cx, declaration_start(cx, whole), (name if alone else first).start_byte, name.end_byte)
    with cx.inside(symbol, home.scope):
        found = read_declarator(cx, declarator, base)
        value = found.value
        if initialiser is not None or not (announced or cx.record):
            with cx.locals.block():
                initial = _read_initial_value(cx, found, stated, initialiser)
            if widened(initial) is not initial and not (constant and _is_fixed(node, declarator)):
                initial = widened(initial)
            value = initial if is_deduced(stated) else with_content(value, initial)
        elif cx.record and following is not None and following.type == "bitfield_clause":
            cx.descend(following)
        read_masked_before(cx, (whole if alone else declarator).end_byte)
        flags = PROTOTYPE * announced | ((STATIC if cx.record else INTERNAL) if "static" in words else NO_FLAGS)
        for decl in publish(cx, home, text(last), kind, symbol, value, flags | build_flags(cx, node)):
            decl.data, decl.decorators = declaration_digest(cx, whole) if announced else (), attributes
        if announced:
            link_to_definition(cx, text(last), last, home, None)


def _runs_code(declarator: Node, type_: Expr, initialiser: Node | None) -> bool:
    """Whether initialising a variable may run a constructor, or read or call something: all but `int n = 1 << 4`."""
    if initialiser is not None and not _CONSTANT.fullmatch(initialiser.text or b""):
        return initialiser.type != "lambda_expression"
    return not is_builtin(type_) and not text(declarator).startswith("*")
