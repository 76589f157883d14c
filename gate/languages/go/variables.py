"""Declares a package's variables and constants.

`var host, port = "a", 80` gives two symbols, and a new port changes only the second.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.literals import is_string
from gate.facts.file import Kind
from gate.languages.go.context import Constant, GoContext, Initialiser
from gate.languages.go.directives import attach_directives
from gate.languages.go.expressions import require_conformance
from gate.languages.go.names import visibility
from gate.languages.go.statements import read_local_variables, values_for_names
from gate.languages.go.strings import ANY_TEXT, as_constant
from gate.languages.go.types import names_of
from gate.syntax.nodes import children, text


@handles("var_spec")
def read_var_spec(cx: GoContext, node: Node) -> None:
    if cx.nested:
        read_local_variables(cx, node)
    else:
        _declare_values(cx, node, node, "variable")


@handles("const_declaration")
def read_const_declaration(cx: GoContext, node: Node) -> None:
    """A constant without a value repeats the one before it, with the next `iota`."""
    value_spec = None
    for at, spec in enumerate(children(node)):
        value_spec = spec if value_spec is None or spec.child_by_field_name("value") is not None else value_spec
        if cx.nested:
            read_local_variables(cx, spec)
        else:
            cx.constants[spec.id] = Constant(at, value_spec)
            _declare_values(cx, spec, value_spec, "constant")


def _declare_values(cx: GoContext, spec: Node, value_spec: Node, kind: Kind) -> None:
    """Declare the names of `spec`. Their type and values are in `value_spec`, which differs only for a constant."""
    declared, stated = names_of(spec), value_spec.child_by_field_name("type")
    given = children(value_spec.child_by_field_name("value"))
    for at, name in enumerate(declared):
        # In `a, b = f()`, the one value serves every name.
        node = given[at] if at < len(given) else next(iter(given), None)
        if value_spec is not spec:
            symbol = value_symbol(cx, name, kind, spec, [], spec)
        elif node is not None and node.type == "func_literal" and stated is None:
            symbol = value_symbol(cx, name, "function", spec, [node], node.child_by_field_name("body"))
        else:
            symbol = value_symbol(cx, name, kind, spec, [stated], node)
        attach_directives(cx, symbol, spec)
        if kind == "constant":
            cx.outline.note(symbol, "const")
        elif node is not None:
            cx.initialisers.append(Initialiser(symbol, node))
        if len(declared) > 1 and (value_spec is not spec or len(given) == 1):
            cx.outline.note(symbol, f"value {at}")  # `a, b = f()` is not `b, a = f()`.
        with cx.inside(symbol):
            wanted, value = cx.expr(stated), cx.expr(node)
            if node is not None and len(given) < len(declared):
                value = values_for_names(cx, len(declared), [value], [node])[at]
            require_conformance(cx, value, wanted, name)
        if symbol > 0:
            if kind == "constant":
                held = value if stated is None else as_constant(value, wanted)
            else:
                # Any function may give a variable another string.
                held = wanted if stated is not None else ANY_TEXT if is_string(value, ANY_TEXT) else value
            cx.declare(text(name), kind, symbol, held, table=cx.package_table, flags=visibility(text(name)))


def value_symbol(
    cx: GoContext, name: Node, kind: Kind, spec: Node, signature: list[Node | None], body: Node | None = None
) -> int:
    """Make a symbol of one of the names in `a, b T = 1, 2`, or give -1 for `_`.

    Its fingerprint has only `signature` and `body`, so that an edit of `b` does not change `a`.
    """
    if text(name) == "_":
        return -1
    symbol = cx.symbol(name, kind, name, body, flags=visibility(text(name)))
    if symbol > 0:
        cx.symbols[symbol].signature = cx.outline.header(spec, spec.child_by_field_name("value"))
        cx.symbols[symbol].end_line = spec.end_point[0] + 1
        for node in (*signature, body):
            if node is not None:
                cx.outline.attach(symbol, node)
    return symbol
