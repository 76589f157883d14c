"""A function that is declared and used, but defined nowhere.

`dump_state()` after its body was deleted from `state.c`, while its prototype stayed in `state.h`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gate.facts.file import BINDS, PROTOTYPE, TYPE_KINDS
from gate.languages.proofs import VALID, Use, proofs_of
from gate.model import name_of
from gate.proofs import former_targets, guards, openings, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MissingDefinitionRule(Rule):
    name = "missing-definition"
    explanation = (
        "A C or C++ function is still declared and used, but it lost its only definition, so the program will not"
        " link. Restore the definition, or remove the declaration and its uses."
    )
    inspects = (Inspects(has_targets=True),)

    def concerns(self, use: Use) -> bool:
        has_prototype = False
        for target in use.found.targets:
            # A type needs no definition to be named, but its constructor needs one to be called.
            if target.decl.kind not in TYPE_KINDS:
                if not target.decl.flags & PROTOTYPE or is_standard(target.decl):
                    return False
                has_prototype = True
        return has_prototype

    def inspect(self, use: Use) -> Iterable[Fault]:
        return self.fault(use, use.proofs.definition_absence(use))

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return former_targets.of_name(change, fault) or former_targets.removed_top_level(change, fault)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.is_built(change, fault, before)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        """A macro that was given the name while the definition stood did not define it then, and is only a doubt."""
        family = change.family(fault.path)
        proofs, head, base = proofs_of(family), change.head.resolver(family), change.base.resolver(family)
        # A macro may also define the members of a class that it is given.
        names = name_of(before).partition("(")[0].split(".")[-2:] if before is not None else [fault.name]
        given = [name for name in names if proofs.macro_may_define(head, name)]
        if not given:
            return Finding(fault, before)
        is_old = all(proofs.macro_may_define(base, name) for name in given)
        if before is None or not is_old or any(openings.is_spelled_anew(change, name, before) for name in given):
            return None
        return None if _edits_a_macro(change) else Finding(fault, before, "a macro may define it")

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Uses that only some builds compile, as under `#ifdef TRACE`, or that a macro is given."""
        for use, before in guards.guarded_uses(change):
            is_undefined = use.ref.kind != BINDS and self.concerns(use)
            if (
                is_undefined
                and use.proofs.definition_absence(use) is not VALID
                and (doubt := guards.doubt(change, use))
            ):
                fault = Fault(use.symbol, use.ref.line, self.name, use.name)
                if not self.is_excused(fault, before, change) and self.judge(fault, before, change) is not None:
                    yield Finding(fault, before, doubt)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"`{fault.name}` is declared but has lost its definition; restore the definition, or remove this use."


RULE = MissingDefinitionRule()


def _edits_a_macro(change: Change) -> bool:
    return any(edit.item.symbol.kind == "macro" and edit.new is not None for edit in change.diff.edits.values())
