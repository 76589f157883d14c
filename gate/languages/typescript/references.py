"""Records references to modules, imported names, members and keys.

`import { a } from "./b"` refers to the module `./b`, and to its member `a`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import BINDS, IMPORTS, USES, RefKind
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import EXPECTED_KEYS
from gate.languages.typescript.syntax import key_of, literal


def refer_to_module(cx: TypeScriptContext, spec: Node, how: str = "") -> Expr:
    return cx.refer(x.Module(literal(spec) or "", how), spec, IMPORTS)


def refer_to_import(cx: TypeScriptContext, module: Expr, name: Node, spelled: str = "") -> Expr:
    """A name in an import or a re-export."""
    return cx.refer(x.Attr(module, spelled or key_of(name)), name, BINDS)


def refer_to_member(cx: TypeScriptContext, base: Expr, name: Node, *, kind: RefKind = USES) -> Expr:
    """A reference to a member, whose name may be quoted."""
    return cx.refer(cx.shared_attr(base, key_of(name), x.VALUE), name, kind)


def hides_an_error(cx: TypeScriptContext, literal: Node) -> bool:
    """With `@ts-expect-error` on one of a literal's keys, the compiler says nothing of those that it lacks."""
    return cx.source.find(b"@ts-", literal.start_byte, literal.end_byte) >= 0


def refer_to_key(cx: TypeScriptContext, expected: Expr, name: Node | None) -> Expr:
    """A reference from a literal's key to a field of the expected type: `id` in `save({ id: 1 })`."""
    if expected is UNKNOWN or name is None or name.type == "computed_property_name":
        return UNKNOWN
    with cx.guard(not cx.is_typed):
        return refer_to_member(cx, x.Intrinsic(EXPECTED_KEYS, (expected,)), name)
