"""Recognises `exports` and `module.exports`. `exports.py` reads what is assigned to them.

`const app = module.exports = create()` declares `app`, and exports it as the whole module.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import define
from gate.languages.typescript.names import COMMONJS, EXPORTS, WHOLE
from gate.languages.typescript.syntax import last_word, unbracketed
from gate.syntax.nodes import nth, text

_EXPORTS_LENGTHS = (len("exports"), len("module.exports"))


def is_exports(cx: TypeScriptContext, node: Node | None) -> bool:
    """Whether `node` is `module.exports` or, in JavaScript, `exports`."""
    if node is None or node.end_byte - node.start_byte not in _EXPORTS_LENGTHS:
        return False
    return text(node) == "module.exports" or (text(node) == "exports" and not cx.is_typed)


def escaped_exports(cx: TypeScriptContext) -> Expr:
    """The value of `exports` in `register(exports)`, after which anything may have been added to it."""
    cx.leave_open(EXPORTS)
    cx.is_module = True
    return x.Table(EXPORTS)


def mark_commonjs(cx: TypeScriptContext) -> None:
    """Note that the file assigns to `exports`, which makes the module its own default export."""
    cx.is_module = True
    if (EXPORTS, COMMONJS) not in cx.declared_here:
        define(cx, COMMONJS, "marker", -1, EXPORTS)


def through_exports(cx: TypeScriptContext, given: Node | None, name: str) -> Node | None:
    """The value at the end of `name = module.exports = value`, which exports the variable."""
    while given is not None and (given := unbracketed(given)).type == "assignment_expression":
        left = given.named_children[0]
        if is_exports(cx, left):
            exported = WHOLE
        elif left.type == "member_expression" and is_exports(cx, nth(left, 0)):
            exported = last_word(left)
        else:
            break
        mark_commonjs(cx)
        cx.alias(exported, x.Name(name), table=EXPORTS)
        given = given.child_by_field_name("right")
    return given
