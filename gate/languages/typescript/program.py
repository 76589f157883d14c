"""Reads a whole file, and then settles what a later line may say about an earlier one.

In `import { a } from "./a"; export { a }`, only the export shows that `a` is re-exported.
"""

from __future__ import annotations

import re

from gate.extract import strings
from gate.facts import exprs as x
from gate.facts.file import BINDS, CALLS, CONFORMS, EXPORTED, FILE, IMPORTS, TYPE_KINDS, TYPE_ONLY
from gate.languages.language import PRELUDE
from gate.languages.typescript.build_options import publish_options
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import EXPORTS, SCRIPT, WHOLE
from gate.languages.typescript.namespaces import publish_globals
from gate.regex import lazy
from gate.syntax.errors import suppressed_lines
from gate.syntax.nodes import child

_SUPPRESSED = lazy(rb"@ts-(?:ignore|expect-error)[^\n]*\n(?:[ \t\r]*(?://[^\n]*)?\n)*")
_UNCHECKED = lazy(rb"^\s*//\s*@ts-nocheck", re.MULTILINE)


def read_file(cx: TypeScriptContext) -> None:
    read_statements(cx)
    settle(cx)


def read_statements(cx: TypeScriptContext) -> None:
    cx.is_module = child(cx.root, "import_statement", "export_statement") is not None
    with cx.locals.block():
        cx.descend(cx.root)


def settle(cx: TypeScriptContext) -> None:
    publish_options(cx)
    strings.note_variables(cx, only="array")
    _resolve_named_exports(cx)
    _excuse_merged_classes(cx)
    _guard_suppressed(cx)
    _require_called_imports(cx)
    if not cx.is_module and cx.dialect != PRELUDE:
        cx.declare(SCRIPT, "marker")
        publish_globals(cx, FILE)


def _resolve_named_exports(cx: TypeScriptContext) -> None:
    """`export { a }` re-exports `a` if that is an import. Else the export is part of the signature of `a`."""
    symbols = {each.qualified: at for at, each in enumerate(cx.symbols)}
    aliases = {(decl.table, decl.name): decl for decl in cx.decls if decl.kind == "alias"}
    if (EXPORTS, WHOLE) in aliases:
        cx.star(x.Attr(x.Table(EXPORTS), WHOLE), table=EXPORTS)
    for table, exported, name in cx.named_exports:
        if (FILE, name) in aliases:
            decl = aliases[table, exported]
            imported = aliases[FILE, name]
            is_type_only = imported.flags & TYPE_ONLY or name in cx.exported_as_types
            decl.value, decl.flags = imported.value, EXPORTED | TYPE_ONLY if is_type_only else EXPORTED
        elif name in symbols:
            is_value = cx.symbols[symbols[name]].kind not in ("interface", "type")
            form = "export type" if is_value and name in cx.exported_as_types else "export"
            cx.outline.note(symbols[name], f"{form} {exported}")
            if form == "export type" and (table, exported) in aliases:
                aliases[table, exported].flags |= TYPE_ONLY


def _excuse_merged_classes(cx: TypeScriptContext) -> None:
    """`interface A` beside `class A` adds members to the class, so the class need not implement them."""
    kinds: dict[str, set[str]] = {}
    for decl in cx.decls:
        if decl.kind in TYPE_KINDS and decl.members:
            kinds.setdefault(decl.name, set()).add(decl.kind)
    merged = {name for name, found in kinds.items() if found >= {"class", "interface"}}
    for ref in cx.refs if merged else ():
        ref.guarded |= ref.kind == CONFORMS and cx.symbols[ref.owner].name in merged


def _guard_suppressed(cx: TypeScriptContext) -> None:
    """Guard the references under `@ts-ignore` or `@ts-nocheck`, and those to names that the file tests for."""
    unchecked = _UNCHECKED.search(cx.source) is not None
    lines = suppressed_lines(cx.source, _SUPPRESSED)
    for ref in cx.refs if unchecked or lines else ():
        if ref.line in lines or (unchecked and ref.kind not in (IMPORTS, BINDS)):
            ref.guarded = True
    for ref in cx.refs if cx.tested_names else ():
        if x.last_name(ref.expr) in cx.tested_names:
            linked = ref.kind == BINDS and type(ref.expr) is x.Attr and type(ref.expr.base) is x.Module
            ref.guarded |= ref.kind != IMPORTS and not linked


def _require_called_imports(cx: TypeScriptContext) -> None:
    """`const { a } = require("b")` is valid without an `a`. It must exist only if the file calls `a`."""
    called = {x.last_name(ref.expr) for ref in cx.refs if ref.kind == CALLS} if not cx.is_typed else set()
    for ref in cx.refs if called else ():
        name = ref.expr
        if ref.kind == BINDS and type(name) is x.Attr and type(name.base) is x.Attr and name.name in called:
            ref.expr = x.Attr(name.base, name.name, x.CALLABLE)
