"""Reads Python's control flow, and guards the code that is allowed to fail.

`with open_db() as db:` calls `__enter__` and binds its result. Under `except ImportError` no import is broken.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.extractor import handles
from gate.extract.narrowing import SAYS_NOTHING, Condition
from gate.facts.exprs import NULL, UNKNOWN, builtin, either
from gate.facts.file import UNPACKED, EntryPoint
from gate.languages.python.assignments import store
from gate.languages.python.calls import EXPECTS_AN_ERROR
from gate.languages.python.conditions import allow_types, read_condition
from gate.languages.python.context import PythonContext
from gate.languages.python.expressions import awaited, element, read_iterable, read_values
from gate.languages.python.flow import Fork, leaves, read_statements
from gate.languages.python.import_effects import is_type_checking
from gate.languages.python.matches import record_if_statement
from gate.languages.python.names import implicit_call
from gate.languages.python.syntax import items_of, last_word
from gate.languages.python.typed_dicts import require_dictionary
from gate.languages.python.values import before_tests
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

_CATCHES_A_BROKEN_USE = lazy(r"\b(Import|ModuleNotFound|Attribute|Name|Type)Error\b")
_ALLOWS_AN_ERROR = (*EXPECTS_AN_ERROR, "suppress")
_ABOUT_THE_PLATFORM = lazy(r"\bsys\.(version_info|platform)|\bos\.name\b|\bPY\d|^(False|0)$")
"""A condition whose branches may be meant for another Python or system: `sys.version_info < (3, 9)`."""
_MAIN_TEST = lazy(r"""\(?\s*(__name__\s*==\s*["']__main__|["']__main__["']\s*==\s*__name__)""")


def _only_imports(block: Node) -> bool:
    return all("import" in statement.type for statement in children(block))


@handles("return_statement")
def read_return_statement(cx: PythonContext, node: Node) -> None:
    values = read_values(cx, node)
    cx.returns(values[0] if values else NULL, node)
    if values and cx.frames:
        require_dictionary(cx, values[0], cx.frames[-1].result, nth(node, 0))


@handles("yield")
def read_yield(cx: PythonContext, node: Node) -> None:
    value = either(*read_values(cx, node) or [NULL])
    delegated = any(child.type == "from" for child in node.children)
    cx.returns(builtin("Iterator", element(cx.use(value, UNPACKED)) if delegated else value))
    cx.is_generator = True


@handles("if_statement")
def read_if_statement(cx: PythonContext, node: Node) -> None:
    parts = node.named_children
    condition = cx.text(parts[0])
    if not cx.nested and _MAIN_TEST.match(condition):
        cx.entry_points.append(EntryPoint("main", "", 0, cx.scope))
    if is_type_checking(node) and len(children(node)) == 2 and _only_imports(children(node)[1]):
        cx.outline.ignore(node)
    guarded = _ABOUT_THE_PLATFORM.search(condition) is not None
    cx.guarded += guarded
    _read_arms(cx, children(node))
    cx.guarded -= guarded


def _read_arms(cx: PythonContext, parts: list[Node]) -> None:
    """`parts` are the first condition and block of an `if`, and its `elif` and `else` clauses."""
    test, block, *clauses = parts
    record_if_statement(cx, parts)
    condition, fork = read_condition(cx, test), Fork(cx)
    may_leave: tuple[narrowing.Test, ...] = ()
    with cx.locals.branch():
        for clause in (None, *clauses):
            if clause is not None:
                *tests, block = children(clause)
                condition = read_condition(cx, tests[0]) if tests else SAYS_NOTHING
            before = fork.values()
            with narrowing.branch(cx, condition):
                read_statements(cx, block)
                fork.end_arm(block)
            if not cx.loop_exits:
                fork.restore(before)  # In a loop, a later arm may see what this one assigned on an earlier turn.
            if condition.if_false and (last := nth(block, -1)) is not None and last.type == "call":
                may_leave += () if leaves(cx, block) else condition.if_false
            narrowing.assume(cx, condition.negated())
        if not clauses or clauses[-1].type != "else_clause":
            fork.end_arm()
    fork.restore(fork.before)
    fork.join()
    # `if not isinstance(pet, Cat): refuse()` may never come back.
    allow_types(cx, may_leave)


@handles("assert_statement")
def read_assert_statement(cx: PythonContext, node: Node) -> None:
    test, *message = children(node)
    condition = read_condition(cx, test)
    for each in message:
        cx.expr(each)
    narrowing.assume(cx, condition)


@handles("block")
def read_block(cx: PythonContext, node: Node) -> None:
    with cx.locals.branch():
        read_statements(cx, node)


@handles("for_statement")
def read_for_statement(cx: PythonContext, node: Node) -> None:
    store(cx, node.child_by_field_name("left"), read_iterable(cx, node))
    _read_loop(cx, node, SAYS_NOTHING)


@handles("while_statement")
def read_while_statement(cx: PythonContext, node: Node) -> None:
    _read_loop(cx, node, read_condition(cx, node.child_by_field_name("condition") or node.named_children[0]))


def _read_loop(cx: PythonContext, node: Node, condition: Condition) -> None:
    """After `while user is None: ...`, `user` is not None, unless a `break` may have ended the loop."""
    body = node.child_by_field_name("body") or node.named_children[-1]
    cx.loop_exits.append([])
    with narrowing.branch(cx, condition):
        read_statements(cx, body)
    exits = cx.loop_exits.pop()
    for local, value in exits:
        if before_tests(value) is not before_tests(local.value):
            local.value = either(local.value, value)
    if condition.if_false and cx.source.find(b"break", body.start_byte, body.end_byte) >= 0:
        allow_types(cx, condition.if_false)
    else:
        # Only what stops the loop is kept: `while node is not None` would leave a bare None, which helps no lookup.
        narrowing.assume(cx, Condition(tuple([t for t in condition.if_false if not (t.passed and t.tested is NULL)])))
    cx.field(node, "alternative")


@handles("break_statement", "continue_statement")
def read_jump(cx: PythonContext, node: Node) -> None:
    if cx.loop_exits and cx.locals.blocks:
        cx.loop_exits[-1] += [(local, local.value) for local in cx.locals.blocks[-1].values()]


@handles("with_statement")
def read_with_statement(cx: PythonContext, node: Node) -> None:
    expects_error = False
    enter, leave = ("__aenter__", "__aexit__") if node.children[0].type == "async" else ("__enter__", "__exit__")
    for item in [each for clause in children(nth(node, 0)) for each in items_of(children(clause)[0])]:
        manager = item.children[0] if item.type == "as_pattern" else item
        expects_error = expects_error or last_word(manager).startswith(_ALLOWS_AN_ERROR)
        value = cx.expr(manager)
        entered = implicit_call(cx, value, enter, manager)
        implicit_call(cx, value, leave, manager, UNKNOWN, UNKNOWN, UNKNOWN)
        if item.type == "as_pattern":
            store(cx, item.child_by_field_name("alias"), awaited(entered) if enter == "__aenter__" else entered)
    with cx.guard(expects_error):
        read_statements(cx, node.named_children[-1])


@handles("try_statement")
def read_try_statement(cx: PythonContext, node: Node) -> None:
    body, *clauses = children(node)
    handlers = [clause for clause in clauses if clause.type == "except_clause"]
    caught = " ".join(text(each) for handler in handlers for each in handler.children_by_field_name("value"))
    tries_imports = bool(handlers) and _only_imports(body)
    fork = Fork(cx)
    with cx.guard(tries_imports or _CATCHES_A_BROKEN_USE.search(caught) is not None), cx.locals.branch():
        read_statements(cx, body)
        fork.end_arm(body)
    # In `try: import ujson` with `except ImportError: import json`, the fallback may be missing too.
    with cx.guard(tries_imports or "ImportError" in caught or "ModuleNotFoundError" in caught):
        for handler in handlers:
            *caught_types, block = children(handler)
            with cx.locals.branch():
                for each in caught_types:
                    cx.expr(each)
                read_statements(cx, block)
                fork.end_arm(block)
        # A `finally` may run after any part of the body, so it keeps every value.
        if not clauses or clauses[-1].type != "finally_clause":
            fork.join()
        for clause in clauses:
            if clause.type != "except_clause":
                cx.expr(clause)
