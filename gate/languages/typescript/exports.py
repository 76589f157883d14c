"""Publishes a file's exports, of ES modules and of CommonJS.

`export { a as b }` and `exports.b = a` both put `b` in the table of exports, as an alias of `a`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import BINDS, EXPORTED
from gate.languages.typescript.context import NamedExport, TypeScriptContext
from gate.languages.typescript.declarations import new_table, without_symbols
from gate.languages.typescript.names import EXPORTS, WHOLE
from gate.languages.typescript.objects import is_function, read_object_member, split_member
from gate.languages.typescript.order import has_overriding_members
from gate.languages.typescript.references import refer_to_import, refer_to_module
from gate.languages.typescript.syntax import (
    bare,
    bound_names,
    is_top_level,
    key_of,
    required_module,
    type_only,
    unbracketed,
    words,
)
from gate.languages.typescript.values import THIS
from gate.languages.typescript.variables import read_binding
from gate.syntax.nodes import children, nth, text


@handles("export_statement")
def read_export_statement(cx: TypeScriptContext, node: Node) -> None:
    declaration, marks = node.child_by_field_name("declaration"), words(node)
    if declaration is not None:
        cx.statement = node
        cx.expr(declaration)
        cx.statement = None
        for name in declared_names(declaration):
            _export_declared(cx, "default" if "default" in marks else name, name)
    elif marks & {"default", "="} and (value := node.child_by_field_name("value") or nth(node, -1)) is not None:
        export_value(cx, "default" if "default" in marks else WHOLE, node, value)
    else:
        _read_export_list(cx, node, marks)


def _export_declared(cx: TypeScriptContext, exported: str, name: str) -> None:
    if cx.exports_table != cx.scope.table and (cx.exports_table, exported) not in cx.declared_here:
        cx.declared_here[cx.exports_table, exported] = cx.alias(exported, x.Name(name), table=cx.exports_table)


def _read_export_list(cx: TypeScriptContext, node: Node, marks: set[str]) -> None:
    source, clause = node.child_by_field_name("source"), nth(node, 0)
    # `export as namespace A` and `export {} from "./a"` publish no alias that would show an edit of them.
    if "namespace" not in marks and (source is None or "*" in marks or children(clause)):
        cx.outline.ignore(node)
    module = refer_to_module(cx, source) if source is not None else None
    if module is not None and "*" in marks:
        cx.star(module, table=cx.exports_table, flags=EXPORTED)
    elif module is not None and clause is not None and clause.type == "namespace_export":
        cx.alias(key_of(clause.children[-1]), module, table=cx.exports_table, flags=EXPORTED)
    for item in children(clause) if clause is not None and clause.type == "export_clause" else ():
        name = item.child_by_field_name("name") or item
        exported = key_of(item.child_by_field_name("alias") or name)
        if module is None:
            export_name(cx, exported, name)
            if "type" in marks | words(item):
                cx.exported_as_types.add(text(name))
        else:
            flags = EXPORTED | type_only(node) | type_only(item)
            cx.alias(exported, refer_to_import(cx, module, name), table=cx.exports_table, flags=flags)


def declared_names(declaration: Node) -> list[str]:
    if declaration.type == "ambient_declaration":
        declaration = declaration.named_children[0]
    if declaration.type in ("lexical_declaration", "variable_declaration"):
        return [text(name) for each in children(declaration) for name in bound_names(nth(each, 0))]
    name = declaration.child_by_field_name("name") or nth(declaration, 0)
    return [text(name).partition(".")[0]] if name is not None else []


def export_name(cx: TypeScriptContext, exported: str, name: Node) -> None:
    """Export the file's own `name` as `exported`."""
    value = cx.refer(x.Name(text(name)), name, BINDS)
    cx.alias(exported, value, table=cx.exports_table)
    cx.named_exports.append(NamedExport(cx.exports_table, exported, text(name)))


def export_value(cx: TypeScriptContext, exported: str, node: Node, given: Node) -> None:
    """A default export, or the whole of a CommonJS module."""
    inner = bare(given) or given
    if inner.type == "identifier":
        if inner == unbracketed(given):
            _ignore_plain_export(cx, exported, node)
        export_name(cx, exported, inner)
    elif required_module(given) is not None:
        _ignore_plain_export(cx, exported, node)
        cx.alias(exported, cx.expr(given), table=cx.exports_table, flags=EXPORTED)
    else:
        own = inner.child_by_field_name("name") if inner.type == "class" or is_function(inner) else None
        read_binding(cx, own or "default", "constant", node, given, cx.scope.table)
        cx.alias(exported, x.Name(text(own) or "default"), table=cx.exports_table)


def _ignore_plain_export(cx: TypeScriptContext, exported: str, node: Node) -> None:
    """Keep `exports.a = a` out of the file's fingerprint, since its alias shows any edit.

    It stays in under a condition, and where a second assignment overwrites it.
    """
    if exported == WHOLE and cx.assigned_exports.keys() - {WHOLE, "default"}:
        cx.outline.parts[0].notes.append("replaces earlier exports")
    earlier = cx.assigned_exports.setdefault(exported, node)
    if earlier != node and node.type == "assignment_expression":
        cx.outline.ignored = [each for each in cx.outline.ignored if each != earlier]
    elif node.type != "assignment_expression" or is_top_level(node):
        cx.outline.ignore(node)


def read_commonjs_export(cx: TypeScriptContext, name: Node, node: Node, given: Node) -> None:
    """`exports.name = given`, or one member of `module.exports = {...}`."""
    if given.type in ("identifier", "shorthand_property_identifier"):
        _ignore_plain_export(cx, key_of(name), node)
        export_name(cx, key_of(name), given)
    elif required_module(given) is not None:
        _ignore_plain_export(cx, key_of(name), node)
        cx.alias(key_of(name), cx.expr(given), table=EXPORTS, flags=EXPORTED)
    else:
        cx.assigned_exports.setdefault(key_of(name), node)
        read_binding(cx, name, "variable", node, given, EXPORTS)


def read_module_exports(cx: TypeScriptContext, node: Node, given: Node, also: list[str]) -> bool:
    """`module.exports = given`."""
    if given.type != "object" or also:
        export_value(cx, WHOLE, node, given)
        for name in also:
            cx.alias(name, x.Attr(x.Table(EXPORTS), WHOLE))
        return True
    _ignore_plain_export(cx, WHOLE, node)
    if has_overriding_members(given):
        cx.outline.parts[0].notes.append(_overriding_order(given))
    with cx.locals.block():
        cx.locals.bind(THIS, x.Table(EXPORTS))
        for member in children(given):
            key, value = split_member(member)
            if key is None or key.type == "computed_property_name":
                cx.outline.parts[0].nodes.append(member)
            if key is None:
                cx.star(cx.expr(value), table=EXPORTS, flags=EXPORTED)
            elif key.type == "computed_property_name":
                cx.leave_open(EXPORTS)
                _read_computed_member(cx, member)
            elif is_function(value):
                read_object_member(cx, member, EXPORTS, UNKNOWN, "", x.Table(EXPORTS))
            elif value is not None:
                read_commonjs_export(cx, key, member, value)
    return True


def _overriding_order(literal: Node) -> str:
    """The keys of `module.exports = {...}` that a later member may replace, among the members that may replace them."""
    members = [split_member(member) for member in children(literal)]
    keys = ["..." if key is None or key.type == "computed_property_name" else key_of(key) for key, _ in members]
    last = max([at for at, key in enumerate(keys) if key == "..." or key in keys[:at]], default=0)
    forms = [text(value) if value and value.type == "identifier" else value and value.type for _, value in members]
    pairs = zip(keys[: last + 1], forms, strict=False)
    return " ".join([f"{key}={form}" if key != "..." and keys.count(key) > 1 else key for key, form in pairs])


def _read_computed_member(cx: TypeScriptContext, member: Node) -> None:
    with without_symbols(cx):
        read_object_member(cx, member, new_table(cx), UNKNOWN, "", UNKNOWN)
