"""Calls whose arguments fitted at the base and no longer do, where that is no proof.

`price(item)` in plain JavaScript, or under an unknown decorator, after `price` gained the parameter `tax`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gate.diff.changes import Edit
from gate.diff.outlines import Item
from gate.facts import exprs as x
from gate.facts.file import CALLS, FUNCTION_KINDS, SIGNATURE_UNKNOWN, Decl, Param
from gate.findings.breakage import Finding
from gate.findings.suspects import guards
from gate.findings.suspects.context import Context, Use
from gate.model import path_of
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import arguments
from gate.resolve.values import Function, Target


def find(context: Context) -> Iterator[Finding]:
    edits: dict[tuple[str, str], list[Edit]] = defaultdict(list)
    for edit in context.diff.edits.values():
        if edit.kind == "signature" and edit.old is not None and _takes_other_arguments(edit.old, edit.new):
            edits[edit.item.version.path, edit.item.name].append(edit)
    if not edits:
        return
    sides = [item.id for group in edits.values() for edit in group for item in (edit.old, edit.new) if item]
    floor = context.drift.floor
    callers = {link.source for graph in (context.base, context.head) for link in graph.links(floor, targets=sides)}
    ids = {id_ for each in callers for id_ in (each, context.diff.at_head(each)) if id_}
    for file in context.files(path for path in map(path_of, ids) if not context.settings.is_excluded(path)):
        owners = {at for at, symbol in enumerate(file.facts.symbols) if file.id_of(at) in ids}
        for ref in file.facts.refs if file.language.is_compiled(file.path) else ():
            if ref.kind == CALLS and ref.owner in owners and type(ref.expr) is x.Call and not ref.expr.spread:
                use = context.resolve(file, ref)
                if use is not None and (finding := _judge(context, use, ref.expr, edits)):
                    yield finding


def _declarations(item: Item) -> list[Decl]:
    decls = item.version.facts.decls
    return [decl for decl in decls if decl.symbol == item.symbol.qualified and decl.kind in FUNCTION_KINDS]


def _takes_other_arguments(old: Item, new: Item | None) -> bool:
    before, after = (
        [[(param.name, param.flags) for param in decl.params] for decl in _declarations(item)] if item else []
        for item in (old, new)
    )
    return bool(before) and before != after


def _judge(context: Context, use: Use, call: x.Call, edits: dict[tuple[str, str], list[Edit]]) -> Finding | None:
    if use.found.misfit and not use.ref.guarded:
        return None  # The resolver stored it as a fault.
    callee = use.resolver.value(call.callee, use.site)
    reached = callee.targets if type(callee) is Function else use.found.targets
    targets = [target for target in reached if target.decl.kind in FUNCTION_KINDS]
    if any(arguments.admits(arguments.parameters(target), call) for target in targets):
        return None
    for target in targets:
        for edit in edits.get((target.decl.path, target.decl.symbol.partition("(")[0]), ()):
            assert edit.old is not None
            olds = [arguments.parameters(replace(target, shape=decl)) for decl in _declarations(edit.old)]
            fitted = next((params for params in olds if arguments.admits(params, call)), None)
            if fitted is not None and (doubt := _doubt(context, use, call, target, edit, fitted)):
                misfit = arguments.misfit(arguments.parameters(target), call)
                name = x.last_name(call)
                fault = Fault(use.symbol, use.ref.line, faults.ARGUMENT_MISMATCH, name, False, target.decl.id, misfit)
                return Finding(fault, edit.item.id, doubt)
    return None


def _doubt(context: Context, use: Use, call: x.Call, target: Target, edit: Edit, old: Sequence[Param]) -> str | None:
    """Why the misfit is no proof, or None if something shows that the call is still valid."""
    assert edit.old is not None
    guard = guards.doubt(context, use) if use.ref.guarded else ""
    if guard is None:
        return None
    decorators, _ = context.source_of(edit.old)
    new_decorators, body = context.source_of(edit.new) if edit.new else (decorators, "")
    if not use.resolver.semantics.calls.checks_arguments(target.decl, use.site):
        tolerated = _is_tolerated(call, old, arguments.parameters(target), body)
        return None if tolerated else "the language does not check the number of arguments here"
    if (target.decl.flags | target.shape.flags) & SIGNATURE_UNKNOWN:
        # A decorator that came with the parameter, such as `@patch(...)`, is what fills it.
        same = decorators.split() == new_decorators.split()
        return "a decorator or macro may change how it is called" if same else None
    if guard:
        return guard
    return (
        None
        if re.search(r"\b[oO]verride\b", decorators + edit.old.symbol.signature)
        else ("something that the source does not show may take these arguments")
    )


def _is_tolerated(call: x.Call, old: Sequence[Param], new: Sequence[Param], body: str) -> bool:
    """Whether a function that is given too few or too many arguments shows that it expects so."""
    count = len(call.args)
    if re.search(r"\barguments\b", body):
        return True
    old_names = [param.name for param in old[:count]]
    if count > len(new) or any(param.name and param.name in old_names for param in new[count:]):
        return False
    return all(_is_tested(param.name, body) for param in new[count:] if not param.flags)


def _is_tested(name: str, body: str) -> bool:
    """As in `if (options)`, `options || {}` or `options?.retries`."""
    word = re.escape(name)
    after = r"\s*(\?|&&|\|\||[!=]==?)"
    return bool(name) and bool(
        re.search(rf"(?<![\w.]){word}{after}|(\bif\s*\(|!|&&|\btypeof)\s*{word}\b(?![.(\[])", body)
    )
