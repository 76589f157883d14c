"""What a rule is. This file, saved as `rules/calls_eval.py`, would make each call of `eval` that a change adds broken:

    class CallsEvalRule(Rule):
        name = "calls-eval"
        explanation = "New code calls `eval`. Parse the text instead."
        inspects = (Inspects(kinds=[CALLS]),)

        def inspect(self, use):
            return self.fault(use, CERTAIN) if use.name == "eval" else ()

        def message(self, fault, cause):
            return "This calls `eval`; parse the text instead."

    RULE = CallsEvalRule()

Every other method has a default. tests/proofs/test_new_rule.py adds a rule in this way.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from gate.facts.file import IMPORTS, MATCHES, Facts, RefKind
from gate.languages.proofs import CERTAIN, VALID, Certainty, Use
from gate.proofs import causes, former_targets, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import State

if TYPE_CHECKING:
    from gate.proofs.change import Change

NAMING_KINDS: tuple[RefKind, ...] = tuple([kind for kind in get_args(RefKind) if kind not in (IMPORTS, MATCHES)])
"""Every kind of reference but the import of a whole module, and a match."""


class Inspects(NamedTuple):
    """A class of references that a rule asks for. It is given every one of them, well-formed or not."""

    kinds: Collection[RefKind] = NAMING_KINDS
    states: Collection[State] = get_args(State)
    has_targets: bool | None = None
    """Whether they reach a declaration; None for both."""
    guarded: bool = False
    """Also those that may not run or compile."""

    def includes(self, kind: RefKind, state: State, has_targets: bool, guarded: bool) -> bool:
        matches = kind in self.kinds and state in self.states and self.has_targets in (None, has_targets)
        return matches and (self.guarded or not guarded)


class Rule:
    name: str
    explanation: str
    """What `explain` prints. Its first sentence is the summary."""
    standard_of_proof = (
        "It is reported only if the same symbol did not have the same fault at the base, and only where the source"
        " proves it. Where anything could supply the name or reshape the call, the site is at most a suspect: one whose"
        " target this change removed or altered, and that nothing shows to be valid still."
    )
    """What `explain` prints about when a site is reported."""
    inspects: tuple[Inspects, ...] = ()
    is_last_resort = False
    """Its `suspects` are sought after those of the other rules, which are in `change.reported` by then."""

    # While a file is linked. Read other files only through the resolver, so that the index knows when to ask again.

    def is_for(self, family: str) -> bool:
        """Whether a language can have the fault at all. If not, its references cost the rule nothing."""
        return True

    def concerns(self, use: Use) -> bool:
        """Whether a reference with this meaning can be at fault, wherever it stands and whatever it is passed.

        The answer is kept for the references of the same kind, name and scope that have the same `use.found`. Most
        references are sound, so this is the place for all that depends on the meaning alone.
        """
        return True

    def inspect(self, use: Use) -> Iterable[Fault]:
        """The faults of one reference that `concerns` the rule. This is asked at every site.

        A call's result is not in `use.found`, because inferring it is costly. `use.resolver.value` gives it.
        """
        return ()

    def inspect_declarations(self, resolver: Resolver, path: str, facts: Facts) -> Iterable[Fault]:
        """The faults of a file that are no reference's."""
        return ()

    def inspect_implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> Iterable[Fault]:
        """The faults of the references that only a framework makes, such as a field's name in a string."""
        return ()

    # When a change is checked. These are asked, in this order, about each fault that the base did not have.

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """The id of what the site reached at the base."""
        return former_targets.of_name(change, fault)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        """Whether base and head together show that the fault is real, and not a gap in what is known."""
        return before is not None or (fault.certain and not change.is_sample(fault.path))

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        """Whether something that the index does not read shows that the site is valid."""
        return stand_ins.was_rewritten(change, before)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        """A broken site; a suspect, if something unseen could make it valid; or None, if that is likely."""
        return Finding(fault, before)

    def suspects(self, change: Change) -> Iterable[Finding]:
        """The suspects for which no fault was stored. Every check asks, so return at once if there can be none."""
        return ()

    # When a finding is reported

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, *finding.fault.involved, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        """One sentence: what is wrong, and what to do."""
        raise NotImplementedError

    # For the rules' own use

    def fault(self, use: Use, certainty: Certainty, name: str | None = None, **about: Any) -> list[Fault]:
        """A list of one fault at a reference, or an empty one if the language finds it valid or exempt.

        `about` are further fields of the `Fault`, as in `self.fault(use, CERTAIN, owner="cart.py::Cart")`.
        """
        name = use.proofs.reported_name(use) if name is None else name
        if certainty is VALID or use.proofs.is_exempt(use, name):
            return []
        return [Fault(use.symbol, use.ref.line, self.name, name, certainty is CERTAIN, **about)]

    def faults_at(self, use: Use) -> Iterable[Fault]:
        """Inspect a reference that the rule did not ask for, such as a guarded one."""
        return self.inspect(use) if self.concerns(use) else ()

    def is_excused(self, fault: Fault, before: str | None, change: Change) -> bool:
        """`is_supplied`, which also notes that `before` has a stand-in, so that its leftover names are no suspects."""
        supplied = self.is_supplied(fault, before, change)
        if supplied and before is not None:
            change.replaced.add(before)
        return supplied
