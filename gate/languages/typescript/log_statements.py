"""Recognises log statements, and the expressions that only read.

`logger.child({ id }).info("sent", mail.to)` is a log statement. `console.log(queue.pop())` does more than read.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.typescript.bindings import declaration_of, root_of
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text

LITERALS = frozenset({"string", "template_string", "number", "true", "false", "null", "undefined"})
_READS = LITERALS | {
    "identifier", "this", "property_identifier", "private_property_identifier", "shorthand_property_identifier",
    "member_expression", "subscript_expression", "optional_chain", "array", "object", "pair", "string_fragment",
    "escape_sequence", "template_substitution", "parenthesized_expression", "binary_expression", "unary_expression",
    "ternary_expression", "non_null_expression", "computed_property_name",
}  # fmt: skip
_LOGGER = lazy(
    r"((this|self|ctx|c|req|request|app|fastify|server|context)\.)?"
    r"[#_]?(log|logger|Log|Logger|LOG|LOGGER|(?!audit)\w+Logger|winston|consola)"
)
_LEVELS = ("trace", "debug", "verbose", "silly", "info", "log", "warn", "warning", "error")
_TO_STANDARD_ERROR = ("warn", "error", "trace")
_TO_STANDARD_OUTPUT = ("log", "info", "debug", "dir", "table", "time", "timeEnd", "group", "groupEnd")
_ADDS_CONTEXT = ("child", "withTag", "withContext", "withMetadata", "withError")
_IS_A_COMMAND = lazy(
    rb"""\A#!|\bprocess\.(argv|stdout|stdin)\b|\b(Deno\.args|Bun\.argv)\b"""
    rb"""|["'](commander|yargs|cac|meow|citty|minimist|@oclif/core)["'/]"""
)
"""In a command-line program, what `console.log` prints is the result."""
_IMPORTS_DEBUG = lazy(rb"""(from|require\()\s*["']debug["']|\bdebuglog\(""")
_PURE_FUNCTIONS = frozenset({
    "String", "Number", "Boolean", "JSON.stringify", "Object.keys", "Array.isArray", "Date.now", "performance.now",
    "Math.round", "Math.floor", "Math.ceil",
})  # fmt: skip
_PURE_METHODS = frozenset({"toString", "toFixed", "toISOString", "toUpperCase", "toLowerCase", "trim", "slice", "join"})


def log_arguments(statement: Node) -> Sequence[Node] | None:
    call = nth(statement, 0) if statement.type == "expression_statement" else None
    arguments = arguments_of(call)
    if call is None or arguments is None:
        return None
    if (following := nth(statement.next_named_sibling, 0)) is not None and following.type == "string":
        return None  # After a statement, "use strict" is no directive.
    function, source = call.children[0], root_of(call).text or b""
    if text(function) == "debug":
        return arguments if declaration_of(function) is None and _IMPORTS_DEBUG.search(source) else None
    logger, level = function.child_by_field_name("object"), text(function.child_by_field_name("property"))
    if logger is not None and text(logger) == "console":
        is_log = level in _TO_STANDARD_ERROR or (level in _TO_STANDARD_OUTPUT and not _IS_A_COMMAND.search(source))
        return arguments if is_log and declaration_of(logger) is None else None
    while logger is not None and (context := arguments_of(logger)) is not None:
        if text(logger.children[0].child_by_field_name("property")) not in _ADDS_CONTEXT:
            return None
        arguments, logger = [*arguments, *context], logger.children[0].child_by_field_name("object")
    return arguments if level in _LEVELS and _LOGGER.fullmatch(squeezed(logger).replace("?.", ".")) else None


def arguments_of(call: Node | None) -> list[Node] | None:
    """None for what is no call, and for a tagged template."""
    listed = child(call, "arguments") if call is not None and call.type == "call_expression" else None
    return None if listed is None else children(listed)


def parts_read(node: Node) -> Sequence[Node] | None:
    if (arguments := arguments_of(node)) is not None:
        return _read_by_call(node.children[0], arguments)
    if node.type in ("as_expression", "satisfies_expression"):
        return children(node)[:1]
    if node.type == "spread_element":
        # `[...rows]` uses an iterator up, and `{ ...row }` does not.
        return children(node) if node.parent is not None and node.parent.type == "object" else None
    if node.type == "new_expression":
        return () if squeezed(node) == "newDate()" else None
    if node.type not in _READS or child(node, "delete") or _may_run_a_getter(node) or _is_read_too_early(node):
        return None
    return node.named_children


def _read_by_call(function: Node, arguments: list[Node]) -> Sequence[Node] | None:
    # The second argument of `JSON.stringify` may be a function.
    if any(each.type not in LITERALS for each in arguments[1:]):
        return None
    if text(function) in _PURE_FUNCTIONS:
        return arguments
    method = text(function.child_by_field_name("property"))
    return [function, *arguments] if method in _PURE_METHODS and not _defines(function, rf"{method}\s*") else None


def _may_run_a_getter(node: Node) -> bool:
    key = node.child_by_field_name("property") or node.child_by_field_name("index")
    name = text(key).strip("\"'")
    return bool(name) and _defines(node, rf"get\s+{re.escape(name)}\s*")


def _defines(node: Node, header: str) -> bool:
    """Whether the file has a method that starts like this."""
    return re.search(rf"(?<![\w.]){header}\(".encode(), root_of(node).text or b"") is not None


def _is_read_too_early(node: Node) -> bool:
    """Reading a `const` above its declaration throws."""
    declaration = declaration_of(node) if node.type in ("identifier", "shorthand_property_identifier") else None
    return declaration is not None and declaration.start_byte > node.start_byte
