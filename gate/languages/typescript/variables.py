"""Declares the variables and functions of a module.

`const limit = 5` is a constant, `const run = () => {}` a function, and `const fs = require("fs")` an import.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr, either
from gate.facts.file import BINDS, Decl, Kind
from gate.languages.typescript.classes import define_class
from gate.languages.typescript.commonjs import through_exports
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import (
    define,
    define_function,
    inside_type_body,
    named_symbol,
    overload_key,
    take_statement,
    without_symbols,
)
from gate.languages.typescript.functions import read_assigned_function, read_signature
from gate.languages.typescript.names import members_table
from gate.languages.typescript.objects import holds_functions, is_function, read_named_object
from gate.languages.typescript.patterns import import_pattern, read_local_variable, unpack
from gate.languages.typescript.stores import note_store
from gate.languages.typescript.syntax import bare, bound_names, is_top_level, key_of, required_module
from gate.languages.typescript.values import initial
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_type

_STATED_TYPE = ("stated",)
"""The `data` of a variable with an annotation, which assignments do not widen."""


@handles("function_declaration", "generator_function_declaration", "function_signature")
def read_function_declaration(cx: TypeScriptContext, node: Node) -> None:
    name = node.child_by_field_name("name")
    if name is None:
        return
    if cx.nested:
        value = read_signature(cx, node).value()
        # A local holds one signature, so after overloads it is unknown. A second local remembers that there were some.
        cx.locals.bind(text(name), UNKNOWN if cx.locals.get(f"overloaded {text(name)}") else value)
        if node.type == "function_signature":
            cx.locals.bind(f"overloaded {text(name)}", NEVER)
        return
    symbol = named_symbol(cx, name, "function", take_statement(cx, node), node.child_by_field_name("body"))
    key = overload_key(cx, node, cx.scope.table, text(name))
    read_named_function(cx, node, text(name), symbol, cx.scope.table, key=key)


def read_named_function(
    cx: TypeScriptContext,
    node: Node,
    name: str,
    symbol: int,
    table: str,
    annotation: Node | None = None,
    key: str | None = "",
) -> None:
    with cx.inside(symbol):
        cx.entry_point("function", name)
        if not cx.is_typed and node.type != "arrow_function" and _is_constructor_function(cx, node, name):
            outer, cx.class_symbol = cx.class_symbol, symbol
            this = prototype_of(cx, table, name)
            with inside_type_body(cx, members_table(table, name), this):
                found, flags = read_assigned_function(cx, node, None, this)
            found.returns, cx.class_symbol = this.bound if type(this) is x.Var else this, outer
        else:
            found, flags = read_assigned_function(cx, node, annotation)
    if key is not None:
        define_function(cx, name, "function", symbol, table, found, flags).key = key


def _is_constructor_function(cx: TypeScriptContext, function: Node, name: str) -> bool:
    """Whether a function is a class in the old style: `function Cart() { this.items = [] }`."""
    return name[:1].isupper() and (b"this." in (function.text or b"") or f"{name}.prototype".encode() in cx.source)


def prototype_of(cx: TypeScriptContext, table: str, name: str) -> Expr:
    """An instance of the constructor function `name`. It may have any further member."""
    hidden, members = f"{table} prototypes", members_table(table, name)
    if (hidden, name) not in cx.declared_here:
        define(cx, name, "class", -1, hidden, members)
        cx.leave_open(members)
    return this_of(hidden, name)


@handles("lexical_declaration", "variable_declaration")
def read_lexical_declaration(cx: TypeScriptContext, node: Node) -> None:
    whole, keyword = take_statement(cx, node), text(node.children[0])
    is_local = cx.nested or (keyword != "var" and node.parent is not None and _is_block(cx, node.parent))
    for declarator in children(node):
        if is_local:
            with without_symbols(cx):
                read_local_variable(cx, declarator, hoisted=keyword == "var")
        else:
            form = cx.source[whole.start_byte : node.start_byte].split()
            _read_module_variable(cx, declarator, keyword, " ".join([*[word.decode() for word in form], keyword]))


def _is_block(cx: TypeScriptContext, node: Node) -> bool:
    """Whether what `node` declares with `let` or `const` is hidden from the rest of the module."""
    if node.type == "statement_block" and node.parent is not None:
        return node.parent.type not in ("internal_module", "module", "ambient_declaration")
    return node.type not in ("program", "export_statement", "ambient_declaration", "ERROR")


def _read_module_variable(cx: TypeScriptContext, node: Node, keyword: str, form: str) -> None:
    """`form` is the words before the name, such as `export const`. They count as part of its signature."""
    pattern, given = node.child_by_field_name("name"), node.child_by_field_name("value")
    annotation = nth(node.child_by_field_name("type"), 0)
    kind: Kind = "constant" if keyword == "const" else "variable"
    if pattern is None:
        return
    if required_module(given) is not None and annotation is None:
        if is_top_level(node) and _has_only_names(pattern):
            cx.outline.ignore(node)
        required = cx.expr(given)
        if (ref := cx.ref_to(required)) is not None:
            ref.kind = BINDS
        for name, value in import_pattern(cx, pattern, required):
            cx.declared_here[cx.scope.table, text(name)] = cx.alias(text(name), value)
    elif pattern.type == "identifier":
        given = through_exports(cx, given, text(pattern))
        cx.outline.note(read_binding(cx, pattern, kind, node, given, cx.scope.table, annotation), form)
    else:
        symbols = {name.id: named_symbol(cx, name, kind, node, given) for name in bound_names(pattern)}
        parts: list[tuple[Node, Expr]] = []
        for symbol in symbols.values() or [-1]:
            cx.outline.note(symbol, form)
            with cx.inside(symbol), without_symbols(cx):
                value = cx.expr(given)
                parts = unpack(cx, pattern, value if annotation is None else cx.expr(annotation))
        for name, part in parts:
            define(cx, text(name), kind, symbols.get(name.id, -1), cx.scope.table).value = part


def _has_only_names(pattern: Node | None) -> bool:
    """Whether the aliases of a pattern say all about it, as for `{ a, b: c }` and not for `{ a = 1, ...rest }`."""
    if pattern is None or pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        return True
    if pattern.type == "pair_pattern":
        return pattern.children[0].type != "computed_property_name" and _has_only_names(nth(pattern, -1))
    return pattern.type == "object_pattern" and bool(children(pattern)) and all(map(_has_only_names, children(pattern)))


def read_binding(
    cx: TypeScriptContext,
    name: Node | str,
    kind: Kind,
    node: Node,
    given: Node | None,
    table: str,
    annotation: Node | None = None,
) -> int:
    """Make the symbol for a name that is given a value, and declare it in `table`."""
    spelled = name if isinstance(name, str) else key_of(name)
    inner = bare(given)
    outer = inner.parent if inner is not None and inner != given else None
    while outer is not None and outer.type == "parenthesized_expression" and outer != given:
        outer = outer.parent
    asserted = nth(outer, 1) if outer is not None and outer.type.startswith(("as_", "satisfies")) else None
    is_class = inner is not None and inner.type == "class"
    body = inner.child_by_field_name("body") if inner is not None and (is_class or is_function(inner)) else given
    kind = "class" if is_class else "function" if is_function(inner) else kind
    symbol = cx.symbol(name, kind, node, body) if isinstance(name, str) else named_symbol(cx, name, kind, node, body)
    if inner is not None and is_class:
        define_class(cx, inner, spelled, table, symbol, node)
    elif inner is not None and kind == "function":
        read_named_function(cx, inner, spelled, symbol, table, annotation or asserted)
    else:
        decl = define(cx, spelled, kind, symbol, table)
        with cx.inside(symbol):
            _read_initialiser(cx, decl, given, annotation, asserted, cx.symbols[max(symbol, 0)].qualified)
    return symbol


def _read_initialiser(
    cx: TypeScriptContext, decl: Decl, given: Node | None, annotation: Node | None, asserted: Node | None, within: str
) -> None:
    """Give a variable its value. `asserted` is the `T` of `given as T`. `within` qualifies a literal's functions."""
    inner = bare(given)
    if inner is not None and inner.type == "call_expression" and text(nth(inner, 0)) == "Object.freeze":
        inner = bare(nth(inner.child_by_field_name("arguments"), 0))
    cast_twice = given is not None and asserted is not None and asserted.parent != given
    stated = cx.expr(annotation)
    is_literal = inner is not None and inner.type == "object" and not cast_twice
    if inner is not None and is_literal and (annotation is None or holds_functions(inner)):
        expected = stated
        if asserted is not None:
            named = cx.expr(asserted)
            stated = either(named, UNKNOWN)
            expected = named if parent_type(asserted) == "satisfies_expression" else stated
        if annotation is not None or asserted is not None:
            decl.bases = (stated,)
        read_named_object(cx, inner, decl, expected, within)
        return
    note_store(cx, decl.name, given)
    with without_symbols(cx):
        value = cx.flow("assigned", decl.name, cx.expecting(stated, given), stated, given)
    decl.data = _STATED_TYPE * (annotation is not None)
    decl.value = stated if annotation is not None else initial(value if decl.kind == "constant" else x.widened(value))
