"""Reads `import` statements.

`import { a as b } from "./c"` declares `b` as an alias of the member `a` of the module `./c`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import NO_FLAGS, Flags
from gate.languages.typescript.annotations import read_type_name
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import take_statement
from gate.languages.typescript.names import AS_DATA, BY_REQUIRE, WHOLE
from gate.languages.typescript.references import refer_to_import, refer_to_module
from gate.languages.typescript.syntax import type_only, words
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text

_DATA_TYPE = lazy(r"""\btype["']?\s*:\s*["'](text|bytes|file)["']""")


@handles("import_statement")
def read_import_statement(cx: TypeScriptContext, node: Node) -> None:
    clause = nth(node, 0)
    source = node.child_by_field_name("source") or (clause and clause.child_by_field_name("source"))
    if clause is None or source is None:
        return
    attributes = child(node, "import_attribute")
    is_data = _DATA_TYPE.search(text(attributes)) is not None
    module = refer_to_module(
        cx, source, AS_DATA if is_data else BY_REQUIRE if clause.type == "import_require_clause" else ""
    )
    # `import {} from "./a"` is there for its effects, as `import "./a"` is.
    binds_nothing = clause == source or squeezed(clause) == "{}"
    if attributes is None and (not binds_nothing or "type" in words(node)):
        cx.outline.ignore(node)
    flags = type_only(node)
    if clause.type == "import_require_clause":
        _declare_import(cx, nth(clause, 0), x.Attr(module, WHOLE), flags)
    for part in children(clause) if clause.type == "import_clause" else ():
        if part.type == "identifier":
            _declare_import(cx, part, refer_to_import(cx, module, part, "default"), flags)
        elif part.type == "namespace_import":
            _declare_import(cx, nth(part, 0), module, flags)
        for item in children(part) if part.type == "named_imports" else ():
            if (name := item.child_by_field_name("name")) is not None:
                value = refer_to_import(cx, module, name)
                _declare_import(cx, item.child_by_field_name("alias") or name, value, flags | type_only(item))


def _declare_import(cx: TypeScriptContext, name: Node | None, value: Expr, flags: Flags = NO_FLAGS) -> None:
    cx.declared_here[cx.scope.table, text(name)] = cx.alias(text(name), value, flags=flags)


@handles("import_alias")
def read_import_alias(cx: TypeScriptContext, node: Node) -> None:
    cx.outline.ignore(take_statement(cx, node))
    _declare_import(cx, nth(node, 0), read_type_name(cx, node.named_children[-1]))
