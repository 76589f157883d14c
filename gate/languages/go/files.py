"""Reads what heads a Go file: its build constraint, its package clause and its imports.

`import log "x.org/zap"` declares `log` in the file's own table, as an alias of the module "x.org/zap".
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.file import FILE, FOLDER, IMPORTS, Scope
from gate.languages.go import constraints, names
from gate.languages.go.context import GoContext
from gate.languages.language import PRELUDE
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

_GENERATE = lazy(rb"^//go:generate[ \t]+(.*)", re.MULTILINE)
_GENERATED = lazy(rb"^// Code generated .* DO NOT EDIT\.", re.MULTILINE)


def read_file(cx: GoContext) -> None:
    clause = next((node for node in cx.root.named_children if node.type == "package_clause"), None)
    cx.package = text(nth(clause, 0))
    if cx.dialect != PRELUDE:
        cx.package_table = FOLDER + cx.package
        # A name is looked up among the file's imports, then in its package, then among the folder's markers.
        cx.scope = Scope(FILE, Scope(cx.package_table, Scope(FOLDER)))
        _declare_settings(cx, cx.source[: clause.start_byte if clause is not None else 0])
    cx.descend(cx.root)
    _mark_misnamed_imports(cx)


def _declare_settings(cx: GoContext, preamble: bytes) -> None:
    """`preamble` is what stands above the package clause. Nothing under `//go:build ignore` is ever broken."""
    cx.declare(names.PACKAGE, "setting", data=[cx.package])
    if constraint := constraints.stated(preamble.decode()):
        cx.declare(names.BUILD, "setting", data=[constraint])
        cx.guarded += not constraints.is_built(constraint)
    if _GENERATED.search(preamble):
        cx.declare(names.GENERATED, "marker", table=FOLDER)
    for command in _GENERATE.findall(cx.source):
        cx.declare(names.GENERATES, "marker", table=FOLDER, data=re.findall(r"\w+", command.decode()))


@handles("import_spec")
def read_import_spec(cx: GoContext, node: Node) -> None:
    """Only the imported package knows its name, so an import without one is kept apart for `packages.py`."""
    path = children(node)[-1]
    spec, name = text(path)[1:-1], text(node.child_by_field_name("name"))
    cx.refer(x.Module(spec, IMPORTS), path, IMPORTS)
    if not name:
        cx.alias(names.suggested_name(spec), x.Module(spec), table=names.UNNAMED_IMPORTS)
    elif name == ".":
        cx.star(x.Module(spec))
    elif name != "_":
        cx.alias(name, x.Module(spec))


def _mark_misnamed_imports(cx: GoContext) -> None:
    """Mark each import whose path suggests a name that the file never spells, and guess its real name.

    The path `influxdb-client-go` suggests `influxdb`, but the file says `influxdb2.New()`.
    """
    imports = [decl for decl in cx.decls if decl.table == names.UNNAMED_IMPORTS]
    for decl in imports:
        if decl.name not in cx.qualifiers and type(decl.value) is x.Module:
            decl.data = (names.UNUSED,)
            path = re.sub(r"\W", "", decl.value.spec.lower())
            for name in sorted(cx.qualifiers - {each.name for each in cx.decls if each.kind == "alias"}):
                if name.lower().rstrip("0123456789") in path:
                    cx.alias(name, decl.value, table=names.LIKELY_IMPORTS)
