"""Reads Python's import statements.

`from .db import connect as open_db` refers to the module `.db` and its member, and declares the alias `open_db`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import BINDS, EXPORTED, FILE, IMPORTS, Ref
from gate.languages.python.context import PythonContext
from gate.languages.python.import_effects import is_unused_on_purpose
from gate.languages.python.names import current_table
from gate.languages.python.special_calls import ALL
from gate.syntax.nodes import children, squeezed, text


@handles("import_statement")
def read_import_statement(cx: PythonContext, node: Node) -> None:
    """`import a.b` binds `a`, and `import a.b as c` binds `a.b`. By convention `import a as a` is a re-export."""
    cx.outline.ignore(node)
    for item in node.children_by_field_name("name"):
        dotted = item.child_by_field_name("name") or item
        spec, alias = squeezed(dotted), text(item.child_by_field_name("alias"))
        module = cx.refer(x.Module(spec), dotted, IMPORTS)
        top = spec.partition(".")[0]
        _declare_import(cx, alias or top, module if alias else x.Module(top), exported=alias == spec)


@handles("import_from_statement")
def read_import_from_statement(cx: PythonContext, node: Node) -> None:
    cx.outline.ignore(node)
    source = children(node)[0]
    spec = squeezed(source)
    module = cx.refer(x.Module(spec), source, IMPORTS)
    if node.named_children[-1].type == "wildcard_import":
        cx.star(module, table=FILE)
    is_kept = is_unused_on_purpose(node, cx.source)
    for item in node.children_by_field_name("name"):
        original = item.child_by_field_name("name") or item
        name, alias = text(original), text(item.child_by_field_name("alias"))
        value = cx.attr(x.Module(spec, name), original, kind=BINDS)
        # The name may be a submodule, which is then imported too.
        bound = cx.refs[-1]
        cx.refs.append(Ref(bound.owner, IMPORTS, value, bound.scope, bound.line, bound.column, guarded=True))
        _declare_import(cx, alias or name, value, exported=is_kept or alias == name)


@handles("future_import_statement")
def read_future_import_statement(cx: PythonContext, node: Node) -> None:
    cx.outline.ignore(node)


def _declare_import(cx: PythonContext, name: str, value: Expr, exported: bool = False) -> None:
    table = FILE if name in cx.global_names else current_table(cx)
    decl = cx.alias(name, value, table=table, flags=EXPORTED * (exported and table == FILE))
    if cx.class_body is not None:
        cx.class_body.names.add(name)
    elif cx.nested:
        cx.locals.unbind(name)
    else:
        cx.imported.setdefault(name, []).append(decl)


def mark_exports(cx: PythonContext) -> None:
    """An imported name that `__all__` lists is a re-export."""
    listed = {name for decl in cx.decls if decl.name == ALL for name in decl.data}
    for name in listed & cx.imported.keys():
        for decl in cx.imported[name]:
            decl.flags |= EXPORTED
