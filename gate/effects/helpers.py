"""Writes a helper that was extracted, or inlined, out at its calls.

With the new `def _body(text): return {"text": text}`, `body = _body(line)` becomes `body = ({"text": line})`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.diff.outlines import Item
from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Side, free_names_in, is_literal, reindented, variables
from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS
from gate.languages.effect_syntax import EffectSyntax, PlainCall
from gate.regex import lazy
from gate.syntax.nodes import text
from gate.syntax.relatives import nodes_in

_TAKES_THE_RESULT = lazy(r"(return\s+|((const|let)\s+)?\w+\s*=\s*)(.*?);?", re.DOTALL)
"""A statement that evaluates nothing before its last group: `return ...` or `body = ...`."""


def undo_extraction(edit: Comparison) -> Undone | None:
    return _write_out(edit.syntax, edit.new, edit.added, "extracted")


def undo_inlining(edit: Comparison) -> Undone | None:
    return _write_out(edit.syntax, edit.old, edit.removed, "inlined")


def _write_out(syntax: EffectSyntax, caller: Side, helpers: Sequence[Item], verb: str) -> Undone | None:
    body = syntax.body(caller.node)
    called = [each for each in helpers if caller.item.version.references(caller.item.id, each.symbol.name)]
    callable_ = [each for each in called if each.symbol.kind in FUNCTION_KINDS and _is_beside(each, caller.item)]
    callable_ = [each for each in callable_ if caller.callees.means_only(each)]
    written: dict[str, Item] = {}
    for node in nodes_in(body) if body is not None and callable_ else ():
        call = syntax.plain_call(node)
        meant = [each for each in callable_ if call is not None and each.symbol.name == text(call.name)]
        if call is not None and len(meant) == 1 and _replace(syntax, caller, node, call, meant[0]):
            written[meant[0].symbol.name] = meant[0]
    if not written:
        return None
    brings = frozenset(name for each in written.values() for name in _used_in_body(syntax, caller, each))
    owners, facts = {each.at for each in written.values()}, caller.item.version.facts
    delegates = frozenset(x.last_name(ref.expr) for ref in facts.refs if ref.owner in owners)
    return Undone(f"{', '.join(f'`{name}`' for name in written)} {verb} unchanged", False, brings, delegates)


def _is_beside(helper: Item, caller: Item) -> bool:
    """Whether the caller's call by that name means the helper: it has no namesake, and no local hides it."""
    name, symbols = helper.symbol.name, helper.version.facts.symbols
    called = (ref.expr for ref in caller.version.facts.refs if ref.owner == caller.at and type(ref.expr) is x.Call)
    is_in_reach = helper.symbol.parent in (0, caller.symbol.parent)
    is_unique = sum(symbol.name == name for symbol in symbols) == 1
    return is_in_reach and is_unique and any(x.last_name(call) == name for call in called)


def _used_in_body(syntax: EffectSyntax, caller: Side, helper: Item) -> set[str]:
    """The helper's free names, without those that only its signature has."""
    definition = caller.draft.definition(helper.at)
    body = syntax.body(definition) if definition is not None else None
    return free_names_in(helper, body) if body is not None else set()


def _replace(syntax: EffectSyntax, caller: Side, node: Node, call: PlainCall, helper: Item) -> bool:
    definition = caller.draft.definition(helper.at)
    parameters = syntax.parameters(definition) if definition is not None else None
    if definition is None or parameters is None or len(parameters) != len(call.arguments):
        return False
    # Any other argument would be evaluated at another time, or twice.
    own = variables(syntax, caller.node)
    is_local = {name for name, nodes in own.items() if any(syntax.role(each) != "uses" for each in nodes)}
    if not all(is_literal(syntax, each) or text(each) in is_local for each in call.arguments):
        return False
    given = {each.name: text(argument) for each, argument in zip(parameters, call.arguments, strict=True)}
    if (result := syntax.result(definition)) is not None:
        written = _substituted(syntax, caller, result, given, own)
        if written is not None:
            caller.rewrite(node.byte_range, syntax.in_place_of(node, written))
        return written is not None
    if (steps := syntax.steps(definition)) is not None:
        is_same = all(name == argument for name, argument in given.items())
        is_plain = is_same and all(_substituted(syntax, caller, each, given, own) is not None for each in steps)
        return is_plain and _write_steps(syntax, caller, node, steps)
    statement = node if node.parent is not None and node.parent.type in syntax.blocks else node.parent
    statements = syntax.procedure(definition)
    if not statements or statement is None or statement.parent is None or statement.parent.type not in syntax.blocks:
        return False
    is_alone = text(statement).rstrip("; ") == text(node)
    is_same = all(name == argument for name, argument in given.items())
    if not (is_alone and is_same) or any(_substituted(syntax, caller, each, given, own) is None for each in statements):
        return False
    written = reindented(caller.draft.source, list(statements), statement.start_point[1])
    if written is not None:
        caller.rewrite(statement.byte_range, written)
    return written is not None


def _write_steps(syntax: EffectSyntax, caller: Side, call: Node, steps: Sequence[Node]) -> bool:
    """Put a helper's statements in place of `body = helper()`, with `body =` for their final `return`."""
    statement = call
    while statement.parent is not None and statement.parent.type not in syntax.blocks:
        statement = statement.parent
    taken = _TAKES_THE_RESULT.fullmatch(text(statement))
    written = reindented(caller.draft.source, list(steps), statement.start_point[1])
    last = reindented(caller.draft.source, list(steps[-1:]), statement.start_point[1])
    if taken is None or taken[4] != text(call) or written is None or last is None or not written.endswith(last):
        return False
    caller.rewrite(statement.byte_range, written.removesuffix(last) + taken[1] + last.removeprefix("return").lstrip())
    return True


def _substituted(
    syntax: EffectSyntax, caller: Side, code: Node, given: dict[str, str], own: dict[str, list[Node]]
) -> str | None:
    """`code` with the arguments for the parameters. None if it assigns one, or has a local that the caller has too."""
    pieces, done = [], code.start_byte
    named = variables(syntax, code)
    for name, nodes in named.items():
        roles = {syntax.role(node) for node in nodes}
        if "declares" in roles and (name in given or name in own):
            return None
        if "exposes" in roles and (given[name] != name if name in given else name in own):
            return None
    for node in sorted((node for name in given for node in named.get(name, ())), key=lambda each: each.start_byte):
        pieces += [caller.draft.source[done : node.start_byte].decode(), given[text(node)]]
        done = node.end_byte
    return "".join([*pieces, caller.draft.source[done : code.end_byte].decode()])
