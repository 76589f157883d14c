"""Records where TypeScript wants every member of a union or an enum to be named.

That is a `switch` that ends in `assertNever(kind)`, or `const price: Record<Kind, number> = { [Kind.Box]: 5 }`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.matches import peek, record_match
from gate.extract.shapes import require_operands
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, VALUE, Expr
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.syntax import unbracketed
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth, text

_PLAIN = ("string", "member_expression", "identifier", "null", "undefined")
_MAY_BE_NOTHING = lazy(r"\b(void|undefined|any|unknown|ReactNode)\b")
_MAX_LAST_ARM_BYTES = 400


def record_switch(cx: TypeScriptContext, node: Node, subject: Expr) -> None:
    body, tested = node.child_by_field_name("body"), node.child_by_field_name("value")
    if not cx.is_typed or tested is None or subject is UNKNOWN:
        return
    cases = [each.child_by_field_name("value") for each in all_of(body, "switch_case")]
    for case in cases:
        if case is not None and case.type == "string":
            require_operands(cx, "===", subject, _plain_value(cx, case), case)
    default = child(body, "switch_default")
    last = default or _next_statement(node)
    rest = _taken_as(cx, last, text(unbracketed(tested))) if last is not None else _falls_off(node)
    if rest is not None:
        record_match(cx, node, subject, [_plain_value(cx, each) for each in cases], rest)


def _next_statement(node: Node) -> Node | None:
    following = node.next_named_sibling
    while following is not None and following.is_extra:
        following = following.next_named_sibling
    return following


def _taken_as(cx: TypeScriptContext, last: Node, path: str) -> Expr | None:
    """The type as which the last arm takes `shape.kind`, or `shape` itself. None if it does not use them."""
    source = cx.source[last.start_byte : min(last.end_byte, last.start_byte + _MAX_LAST_ARM_BYTES)]
    code = re.sub(r"//.*", "", source.decode(errors="ignore"))
    subject = f"(?:{re.escape(path)}|{re.escape(path.rpartition('.')[0] or path)})"
    if re.search(r"\b(if|switch|case)\b", code):
        return None
    if re.search(rf":\s*never\s*=\s*{subject}\s*(;|}}|$)|(?<![\w.]){subject}\s+satisfies\s+never\b", code, re.M):
        return NEVER
    called = re.search(rf"(?<![\w.])(\w+)\(\s*{subject}\s*[,)]", code)
    if called is None or cx.locals.get(called[1]) is not None:
        return None
    return x.Expected(x.Call(x.Name(called[1], VALUE), (UNKNOWN,), spread=True), 0)


def _falls_off(switch: Node) -> Expr | None:
    """UNKNOWN if the switch ends a function that promises a result, which is an error under `strictNullChecks`."""
    function = switch.parent.parent if switch.parent is not None else None
    result = function.child_by_field_name("return_type") if function is not None else None
    return UNKNOWN if result is not None and not _MAY_BE_NOTHING.search(text(result)) else None


def record_keys(cx: TypeScriptContext, stated: Node, key: Expr) -> None:
    """For the type `stated`, which is `Record<key, ...>`: the keys of the literal that is declared to have it."""
    literal = _literal_of(stated)
    members = children(literal)
    if literal is None or any(member.type == "spread_element" for member in members):
        return
    names = [each.child_by_field_name("key") or each.child_by_field_name("name") or each for each in members]
    # A string that a literal lacks is a missing key, like any other.
    if all(name.type == "computed_property_name" for name in names):
        record_match(cx, literal, key, [_plain_value(cx, nth(name, 0)) for name in names])


def _literal_of(stated: Node) -> Node | None:
    holder = stated.parent
    if holder is not None and holder.type == "type_arguments" and text(holder.prev_sibling) == "Readonly":
        return _literal_of(holder.parent or holder)
    if holder is not None and holder.type == "type_annotation" and holder.parent is not None:
        given = holder.parent.child_by_field_name("value")
    else:
        given = nth(holder, 0) if holder is not None and holder.type == "satisfies_expression" else None
    if given is not None and given.type == "as_expression" and given.children[-1].type == "const":
        given = nth(given, 0)
    return given if given is not None and given.type == "object" else None


def _plain_value(cx: TypeScriptContext, node: Node | None) -> Expr:
    return peek(cx, node) if node is not None and node.type in _PLAIN else UNKNOWN
