"""A call whose number of arguments, or whose keywords, fit no signature.

`price(item)` after `price` gained the parameter `tax`. In plain JavaScript, or under a decorator, it is a suspect.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import CALLS, FUNCTION_KINDS, PROTOTYPE, SIGNATURE_UNKNOWN, Decl, Param, symbol_id
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes, guards, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.edits import declarations, text_of
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.proofs.subtypes import only_subtypes_are_instantiated, subtypes
from gate.resolve import arguments, inheritance
from gate.resolve.values import Function, Target, is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change, Edit, Item

    _Edits = Mapping[tuple[str, str], Sequence[Edit]]
    """By the path and the qualified name of a function: the edits of its overloads."""


class ArgumentMismatchRule(Rule):
    name = "argument-mismatch"
    explanation = (
        "A call's number of arguments, or its keywords, fit no signature of the function. Update the call, give"
        " the new parameter a default, or keep an overload. Argument types are not checked. A call in plain"
        " JavaScript is at most a suspect."
    )
    inspects = (Inspects(kinds=[CALLS], has_targets=True),)

    def concerns(self, use: Use) -> bool:
        return bool(use.found.misfit) and not any(is_standard(target.decl) for target in use.found.targets)

    def inspect(self, use: Use) -> Iterable[Fault]:
        named = [target for target in use.found.targets if target.decl.symbol]
        # A library's function may have only a prototype here, which is no symbol.
        named = named or [target for target in use.found.targets if target.decl.flags & PROTOTYPE]
        if not named:
            return ()
        callee = named[-1]
        return self.fault(
            use,
            use.proofs.argument_misfit(use),
            target=symbol_id(callee.decl.path, callee.decl.symbol or callee.decl.name),
            misfit=use.found.misfit,
            receiver=callee.receiver.type.decls[0].id if callee.receiver is not None else "",
        )

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        if not (fault.receiver and stand_ins.is_dynamic(change, fault) and _override_may_accept(change, fault)):
            return Finding(fault, before)
        edit = change.diff.edits.get(fault.target)
        if edit is None or edit.kind != "signature" or _always_runs_a_fitting_override(change, fault):
            return None
        return Finding(fault, before, "an override takes other arguments")

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Calls whose arguments fitted at the base and no longer do, where that is no proof."""
        edits = defaultdict(list)
        for edit in change.diff.edits.values():
            if edit.kind == "signature" and edit.old is not None and _takes_other_arguments(edit.old, edit.new):
                edits[edit.item.version.path, edit.item.name].append(edit)
        for use, call in _calls_in_users(change, edits) if edits else ():
            is_stored = use.found.misfit and not use.ref.guarded
            if not is_stored and (finding := self._suspect(change, use, call, edits)):
                yield finding

    def _suspect(self, change: Change, use: Use, call: x.Call, edits: _Edits) -> Finding | None:
        frameworks = use.resolver.frameworks
        call = frameworks.forwarded(use.resolver, call, use.site)
        callee = use.resolver.value(call.callee, use.site)
        reached = callee.targets if type(callee) is Function else use.found.targets
        targets = [target for target in reached if target.decl.kind in FUNCTION_KINDS]
        filled = max([frameworks.filled_parameters(use.resolver, target.decl) for target in targets], default=0)
        if any(arguments.admits(arguments.parameters(target)[filled:], call) for target in targets):
            return None
        for target in targets:
            for edit in edits.get((target.decl.path, target.decl.symbol.partition("(")[0]), ()):
                assert edit.old is not None
                olds = [arguments.parameters(replace(target, shape=decl))[filled:] for decl in _signatures(edit.old)]
                fitted = next((params for params in olds if arguments.admits(params, call)), None)
                if fitted is not None and (doubt := _doubt(change, use, call, target, edit, fitted)):
                    misfit = arguments.misfit(arguments.parameters(target)[filled:], call)
                    fault = Fault(use.symbol, use.ref.line, self.name, use.name, target=target.decl.id, misfit=misfit)
                    return Finding(fault, edit.item.id, doubt)
        return None

    def cause(self, finding: Finding, change: Change) -> Cause:
        cause = causes.first_edited(change, finding.fault.target, finding.before)
        header = change.head.header(finding.fault.target) if cause.new_signature is None else None
        return replace(cause, new_signature=header.signature) if header else cause

    def message(self, fault: Fault, cause: Cause) -> str:
        signature = cause.was_and_now or (f" (`{cause.new_signature}`)" if cause.new_signature else "")
        return f"This call to {causes.quoted(fault.target)} {fault.misfit}{signature}; update the call."


RULE = ArgumentMismatchRule()


def _override_may_accept(change: Change, fault: Fault) -> bool:
    """Whether a call may run an override that takes other parameters than the method that it names."""
    family = change.family(fault.path)
    resolver = change.head.resolver(family)
    for subtype in subtypes(change, family, fault.receiver):
        found = inheritance.candidates(resolver, subtype, fault.name)
        named = {_call_shape(decl) for decl, _ in found if decl.id == fault.target}
        if any(_call_shape(decl) not in named for decl, _ in inheritance.nearest(resolver, found)):
            return True
    return False


def _always_runs_a_fitting_override(change: Change, fault: Fault) -> bool:
    """Whether the receiver can only be of a subclass, and the method of every subclass takes the call's arguments."""
    family, file = change.family(fault.path), change.head.file(fault.path)
    if file is None or not only_subtypes_are_instantiated(change, family, fault.receiver):
        return False
    resolver = change.head.resolver(family)
    calls = [ref.expr for ref in file.refs.get(fault.name, ()) if ref.line == fault.line and type(ref.expr) is x.Call]
    return bool(calls) and all(
        arguments.admits(arguments.parameters(Target(method, method, bound=True)), call)
        for subtype in subtypes(change, family, fault.receiver)
        for method, _ in inheritance.nearest(resolver, inheritance.candidates(resolver, subtype, fault.name))
        for call in calls
    )


def _call_shape(decl: Decl) -> object:
    return decl.kind, decl.flags & SIGNATURE_UNKNOWN, *[(param.name, param.flags) for param in decl.params]


# Suspects


def _signatures(item: Item) -> list[Decl]:
    return [decl for decl in declarations(item) if decl.kind in FUNCTION_KINDS]


def _takes_other_arguments(old: Item, new: Item | None) -> bool:
    before, after = (
        [[(param.name, param.flags) for param in decl.params] for decl in _signatures(item)] if item else []
        for item in (old, new)
    )
    return bool(before) and before != after


def _calls_in_users(change: Change, edits: _Edits) -> Iterator[tuple[Use, x.Call]]:
    """Every call in the symbols that use an edited function on either side, since an alias may hide its name."""
    edited = [item.id for group in edits.values() for edit in group for item in (edit.old, edit.new) if item]
    callers = {link.source for side in (change.base, change.head) for link in side.links_to(edited)}
    ids = {id_ for each in callers for id_ in (each, change.diff.at_head(each)) if id_}
    for file in change.head.files(path for path in map(path_of, ids) if not change.is_excluded(path)):
        owners = {at for at in range(len(file.facts.symbols)) if file.id_of(at) in ids}
        for ref in file.facts.refs if file.is_compiled else ():
            if ref.kind == CALLS and ref.owner in owners and type(ref.expr) is x.Call and not ref.expr.spread:
                use = file.resolve(ref)
                if use is not None:
                    yield use, ref.expr


def _doubt(change: Change, use: Use, call: x.Call, target: Target, edit: Edit, old: Sequence[Param]) -> str | None:
    """Why the misfit is no proof, or None if something shows that the call is still valid."""
    assert edit.old is not None
    guard = guards.doubt(change, use) if use.ref.guarded else ""
    if guard is None:
        return None
    decorators, _ = text_of(change, edit.old)
    new_decorators, body = text_of(change, edit.new) if edit.new else (decorators, "")
    if not use.resolver.semantics.calls.checks_arguments(target.decl, use.site):
        tolerated = use.proofs.tolerates(call, old, arguments.parameters(target), body)
        return None if tolerated else "the language does not check the number of arguments here"
    if (target.decl.flags | target.shape.flags) & SIGNATURE_UNKNOWN:
        # A decorator that came with the parameter, such as `@patch(...)`, is what fills it.
        same = decorators.split() == new_decorators.split()
        return "a decorator or macro may change how it is called" if same else None
    if guard:
        return guard
    if re.search(r"\b[oO]verride\b", decorators + edit.old.symbol.signature):
        return None  # The method that it overrode still takes the old arguments.
    return "something that the source does not show may take these arguments"
