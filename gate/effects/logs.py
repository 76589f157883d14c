"""Takes the log statements out of a function.

`log.debug("sent %s", mail.to)` goes. `log.debug("sent %s", queue.pop())` stays, since it does more than read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Side, only_reads
from gate.languages.effect_syntax import EffectSyntax
from gate.syntax.nodes import text


def undo(edit: Comparison) -> Undone | None:
    old, new = (list(_log_statements(edit.syntax, side)) for side in (edit.old, edit.new))
    if [_place_and_text(edit.old, each) for each in old] == [_place_and_text(edit.new, each) for each in new]:
        return None
    is_edited = [each.text for each in old] != [each.text for each in new]
    # A log that other new lines only pushed down explains nothing, and is not worth reading the file again.
    if not is_edited and sorted(text(edit.old.node).split()) != sorted(text(edit.new.node).split()):
        return None
    for side, statements in ((edit.old, old), (edit.new, new)):
        for statement in statements:
            if not _does_more(edit.syntax, side, statement):
                side.rewrite(statement.byte_range, edit.syntax.empty_statement)
    # A log that only stands further down is no reason of its own.
    return Undone("a log statement" if is_edited else "")


def _does_more(syntax: EffectSyntax, side: Side, statement: Node) -> bool:
    """Whether it uses a function or a macro of the repository that does more than its name says."""
    callees = side.callees.named(set(re.findall(r"\w+", text(statement))))
    return any(syntax.is_more_than_a_logger(*each) for each in callees)


def _place_and_text(side: Side, statement: Node) -> tuple[int, bytes | None]:
    return statement.start_point[0] - side.node.start_point[0], statement.text


def _log_statements(syntax: EffectSyntax, side: Side) -> Iterator[Node]:
    body = syntax.body(side.node)
    stack = [body] if body is not None else []
    while stack:
        node = stack.pop()
        for child in reversed(node.named_children):
            # In `if (failed) log.warn(...)` without braces, the next statement would take the log's place.
            if node.type in syntax.blocks and _only_logs(syntax, child):
                yield child
            else:
                stack.append(child)


def _only_logs(syntax: EffectSyntax, statement: Node) -> bool:
    """A log statement, or an `if` that holds nothing else, such as `if (verbose) { console.log(...) }`."""
    if (arguments := syntax.log_arguments(statement)) is not None:
        return all(only_reads(syntax, each) for each in arguments)
    conditional = syntax.conditional(statement)
    if conditional is None:
        return False
    branches = [each for each in (conditional.then, conditional.otherwise) if each is not None]
    inside = [each for branch in branches for each in syntax.statements(branch)]
    holds_only_logs = bool(inside) and all(_only_logs(syntax, each) for each in inside)
    return holds_only_logs and only_reads(syntax, conditional.condition)
