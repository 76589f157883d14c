"""Reads Python's control flow, and guards the code that is allowed to fail.

`with open_db() as db:` calls `__enter__` and binds its result. Under `except ImportError` no import is broken.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts.exprs import NEVER, UNKNOWN, builtin, either
from gate.facts.file import EntryPoint
from gate.languages.python.assignments import store
from gate.languages.python.calls import EXPECTS_AN_ERROR
from gate.languages.python.context import PythonContext
from gate.languages.python.expressions import awaited, element, read_iterable, read_values
from gate.languages.python.import_effects import is_type_checking
from gate.languages.python.names import implicit_call
from gate.languages.python.syntax import items_of, last_word
from gate.syntax.nodes import children, nth, text

_CATCHES_A_BROKEN_USE = re.compile(r"\b(Import|ModuleNotFound|Attribute|Name|Type)Error\b")
_ALLOWS_AN_ERROR = (*EXPECTS_AN_ERROR, "suppress")
_ABOUT_THE_PLATFORM = re.compile(r"\bsys\.(version_info|platform)|\bos\.name\b|\bPY\d|^(False|0)$")
"""A condition whose branches may be meant for another Python or system: `sys.version_info < (3, 9)`."""
_MAIN_TEST = re.compile(r"""\(?\s*(__name__\s*==\s*["']__main__|["']__main__["']\s*==\s*__name__)""")


def _only_imports(block: Node) -> bool:
    return all("import" in statement.type for statement in children(block))


@handles("return_statement")
def read_return_statement(cx: PythonContext, node: Node) -> None:
    values = read_values(cx, node)
    cx.returns(values[0] if values else NEVER)


@handles("yield")
def read_yield(cx: PythonContext, node: Node) -> None:
    value = either(*read_values(cx, node))
    delegated = any(child.type == "from" for child in node.children)
    cx.returns(builtin("Iterator", element(value) if delegated else value))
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
    for part in parts:
        cx.expr(part)
    cx.guarded -= guarded


@handles("block")
def read_block(cx: PythonContext, node: Node) -> None:
    with cx.locals.branch():
        cx.descend(node)


@handles("for_statement")
def read_for_statement(cx: PythonContext, node: Node) -> None:
    store(cx, node.child_by_field_name("left"), read_iterable(cx, node))
    cx.field(node, "body")
    cx.field(node, "alternative")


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
        cx.descend(node.named_children[-1])


@handles("try_statement")
def read_try_statement(cx: PythonContext, node: Node) -> None:
    body, *clauses = children(node)
    handlers = [clause for clause in clauses if clause.type == "except_clause"]
    caught = " ".join(text(each) for handler in handlers for each in handler.children_by_field_name("value"))
    tries_imports = bool(handlers) and _only_imports(body)
    with cx.guard(tries_imports or _CATCHES_A_BROKEN_USE.search(caught) is not None):
        cx.expr(body)
    # What follows a failed import is the other half of the same choice.
    with cx.guard(tries_imports or "ImportError" in caught or "ModuleNotFoundError" in caught):
        for clause in clauses:
            cx.expr(clause)
