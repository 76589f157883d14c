"""Records a `match`, or a chain of `elif`, whose last arm calls `assert_never`.

`if kind is Kind.LETTER: ... elif kind is Kind.PARCEL: ... else: assert_never(kind)` has two arms.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.matches import peek, record_match
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.python.context import PythonContext
from gate.languages.python.syntax import items_of, last_word, operator_of, unparenthesized
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth

_ASSERTS_NEVER = lazy(rb"\bassert_never\(\s*([\w.]+)\s*\)")
_PLAIN = ("identifier", "attribute", "string", "none")


def record_match_statement(cx: PythonContext, node: Node, subject: Node) -> None:
    *clauses, last = children(node.child_by_field_name("body")) or [node]
    if not _unreachable_value(cx, nth(last, -1)) or subject.type not in _PLAIN:
        return
    patterns = [each for clause in clauses if not child(clause, "if_clause") for each in all_of(clause, "case_pattern")]
    record_match(cx, node, peek(cx, subject), [arm for each in patterns for arm in _pattern_arms(cx, each)])


def record_if_statement(cx: PythonContext, parts: Sequence[Node]) -> None:
    """`parts` are the first condition and block of an `if`, and its `elif` and `else` clauses."""
    if parts[-1].type != "else_clause" or not (unreachable := _unreachable_value(cx, nth(parts[-1], -1))):
        return
    conditions = [parts[0], *[children(clause)[0] for clause in parts[2:-1]]]
    tests = [test for each in conditions for test in _tests(cx, each)]
    subject = tests[0][0]
    # `assert_never(event)` may follow tests of `event.kind`.
    if subject.type in _PLAIN and f"{cx.text(subject)}.".startswith(f"{unreachable}."):
        arms = [arm if cx.text(tested) == cx.text(subject) else UNKNOWN for tested, arm in tests]
        record_match(cx, parts[0], peek(cx, subject), arms)


def _unreachable_value(cx: PythonContext, block: Node | None) -> str:
    """What the last statement of a block gives to `assert_never`, or ""."""
    last = nth(block, -1)
    if last is None or last.type.endswith(("if_statement", "match_statement")):
        return ""
    found = _ASSERTS_NEVER.search(cx.source, last.start_byte, last.end_byte)
    return found[1].decode() if found else ""


def _pattern_arms(cx: PythonContext, pattern: Node) -> list[Expr]:
    if pattern.type in ("case_pattern", "union_pattern", "as_pattern") and (parts := children(pattern)):
        matched = parts[:1] if pattern.type == "as_pattern" else parts
        return [arm for part in matched for arm in _pattern_arms(cx, part)]
    if pattern.type == "class_pattern":
        return [x.Of(_dotted(cx, children(pattern)[0]))]
    if pattern.type == "dotted_name" and pattern.named_child_count > 1:
        return [_dotted(cx, pattern)]
    return [peek(cx, pattern) if pattern.type in ("string", "none") else UNKNOWN]


def _dotted(cx: PythonContext, node: Node) -> Expr:
    first, *rest = children(node)
    value = peek(cx, first)
    for name in rest:
        value = x.Attr(value, cx.text(name))
    return value


def _tests(cx: PythonContext, condition: Node) -> list[tuple[Node, Expr]]:
    """Each alternative of a condition, as what it tests and what that then is. UNKNOWN for any other kind of test."""
    found, pending = [], [condition]
    for each in pending:
        node = unparenthesized(each) or each
        parts = children(node)
        if node.type == "boolean_operator" and operator_of(node) == "or":
            pending += parts
        elif node.type == "comparison_operator" and len(parts) == 2 and node.children[1].type in ("is", "==", "in"):
            is_among = node.children[1].type == "in"
            listed = children(parts[1]) if is_among and parts[1].type in ("tuple", "list", "set") else []
            values = [_plain_value(cx, item) for item in listed] if is_among else [_plain_value(cx, parts[1])]
            found += [(parts[0], value) for value in values or [UNKNOWN]]
        elif node.type == "call" and last_word(node) == "isinstance" and len(args := children(parts[-1])) == 2:
            found += [(args[0], x.Of(_plain_value(cx, item))) for item in items_of(args[1]) or [args[1]]]
        else:
            found.append((node, UNKNOWN))
    return found


def _plain_value(cx: PythonContext, node: Node) -> Expr:
    return peek(cx, node) if node.type in _PLAIN else UNKNOWN
