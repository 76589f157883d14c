"""Reads Kotlin's `if`, `when`, `try`, loops and jumps, most of which have a value.

In `when (shape) { is Circle -> shape.radius }`, `shape` is a `Circle`. Without `else`, every variant must be named.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.matches import record_match
from gate.extract.narrowing import SAYS_NOTHING, Condition
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, NEVER, UNKNOWN, Expr
from gate.facts.file import COMPARED, RETURNED, TESTED, UNPACKED
from gate.languages.kotlin import conditions
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.lambdas import bind_variable
from gate.languages.kotlin.operators import implied_call
from gate.languages.kotlin.syntax import TYPES, after, name_of
from gate.languages.nominal.branches import read_guarded
from gate.syntax.nodes import all_of, child, children, nth, text

_VARIABLES = ("variable_declaration", "multi_variable_declaration")


def _read_condition(cx: KotlinContext, node: Node | None) -> Condition:
    cx.use(cx.expr(node), TESTED)
    return conditions.condition_of(cx, node)


@handles("if_expression")
def read_if_expression(cx: KotlinContext, node: Node) -> Expr:
    """A chain of `else if` is read in a loop, so that a long one needs no recursion."""
    wanted, results = cx.take_expected(), []
    failed, assumed, all_jump = SAYS_NOTHING, SAYS_NOTHING, True
    link: Node | None = node
    while link is not None and link.type == "if_expression":
        with narrowing.branch(cx, failed):
            condition = _read_condition(cx, link.child_by_field_name("condition"))
        otherwise = after(link, "else")
        body = body if (body := after(link, ")")) != otherwise else None
        results.append(read_guarded(cx, failed.both(condition) if failed.if_true else condition, body, wanted))
        all_jump = all_jump and conditions.is_jump(body)
        assumed = assumed.both(condition.negated()) if all_jump else assumed
        if link is node and conditions.is_jump(otherwise):
            assumed = condition
        failed = Condition(failed.if_true + condition.if_false, condition.if_true if link is node else ())
        link = otherwise
    results.append(read_guarded(cx, failed, link, wanted))
    narrowing.assume(cx, assumed)
    return x.either(*results)


@handles("when_expression")
def read_when_expression(cx: KotlinContext, node: Node) -> Expr:
    wanted, header = cx.take_expected(), child(node, "when_subject")
    subject, variable = nth(header, -1), child(header, "variable_declaration")
    was_tested = conditions.subject_of(subject) in cx.tested
    results: list[Expr] = []
    arms: list[Expr] = []
    with cx.locals.block():
        value = cx.use(cx.expr(subject), COMPARED)
        if variable is not None:
            bind_variable(cx, variable, value)
            subject = child(variable, "identifier")
        failed = SAYS_NOTHING
        for entry in all_of(node, "when_entry"):
            with narrowing.branch(cx, failed):
                condition = _read_entry(cx, entry, subject, value, arms)
                results.append(read_guarded(cx, condition, after(entry, "->"), wanted))
            failed = Condition(failed.if_true + condition.if_false)
    if header is not None and not was_tested and not any(child(each, "else") for each in all_of(node, "when_entry")):
        record_match(cx, node, value, arms)
    return x.either(*results) if results else UNKNOWN


def _read_entry(cx: KotlinContext, entry: Node, subject: Node | None, value: Expr, arms: list[Expr]) -> Condition:
    """What an entry's conditions say. What they cover is added to `arms`."""
    listed = entry.children_by_field_name("condition")
    # A repair has respelled the `if` of a guard as a comma.
    guard = listed.pop() if any(text(each) != "," for each in all_of(entry, ",")) else None
    found, covered = [], []
    for each in listed:
        if subject is None:
            found.append(_read_condition(cx, each))
        elif each.type == "type_test":
            tested, is_negated = cx.expr(child(each, *TYPES)), child(each, "!is") is not None
            conditions.note_test(cx, subject)
            passed = conditions.is_of_type(subject, tested)
            found.append(passed.negated() if is_negated else passed)
            covered.append(UNKNOWN if is_negated else tested)
        elif each.type == "range_test":
            implied_call(cx, cx.expr(nth(each, -1)), "contains", each, [value])
            found.append(SAYS_NOTHING)
            covered.append(UNKNOWN)
        else:
            covered.append(cx.expr(each))
            found.append(conditions.not_null(subject).negated() if text(each) == "null" else SAYS_NOTHING)
    condition = found[0] if found else SAYS_NOTHING
    for other in found[1:]:
        condition = condition.one_of(other)
    if guard is None:
        arms += covered
        return condition
    with narrowing.branch(cx, condition):
        return condition.both(_read_condition(cx, guard))


@handles("try_expression")
def read_try_expression(cx: KotlinContext, node: Node) -> Expr:
    wanted = cx.take_expected()
    results = [cx.expecting(wanted, child(node, "block"))]
    for caught in all_of(node, "catch_block"):
        with cx.locals.block(), cx.locals.branch():
            for annotation in all_of(caught, "annotation"):
                cx.expr(annotation)
            cx.locals.bind(name_of(child(caught, "identifier")), cx.expr(child(caught, *TYPES)))
            results.append(cx.expecting(wanted, child(caught, "block")))
    cx.expr(child(child(node, "finally_block"), "block"))
    return x.either(*results)


@handles("for_statement")
def read_for_statement(cx: KotlinContext, node: Node) -> None:
    source = after(node, "in")
    iterator = implied_call(cx, cx.use(cx.expr(source), UNPACKED), "iterator", source or node)
    with cx.locals.block(), cx.locals.branch():
        bind_variable(cx, child(node, *_VARIABLES), x.Call(x.Attr(iterator, "next", CALLABLE)))
        cx.expr(after(node, ")"))


@handles("while_statement")
def read_while_statement(cx: KotlinContext, node: Node) -> None:
    read_guarded(cx, _read_condition(cx, node.child_by_field_name("condition")), after(node, ")"))


@handles("do_while_statement")
def read_do_while_statement(cx: KotlinContext, node: Node) -> None:
    """The condition sees the locals of the body."""
    with cx.locals.block():
        for part in children(node):
            for each in children(part) if part.type == "block" else [part]:
                cx.expr(each)


@handles("return_expression")
def read_return_expression(cx: KotlinContext, node: Node) -> Expr:
    """`return@map` gives a lambda its result, and a plain `return` leaves the function around it."""
    label = node.child_by_field_name("label")
    value = last if (last := nth(node, -1)) != label else None
    if label is not None:
        cx.returns(cx.expr(value))
    elif value is not None:
        cx.flow("returned", "", cx.use(cx.expecting(cx.result, value), RETURNED), cx.result, value)
    return NEVER


@handles("throw_expression")
def read_throw_expression(cx: KotlinContext, node: Node) -> Expr:
    cx.expr(nth(node, 0))
    return NEVER
