"""A constructor or a field that a container fills, after the last provider of its type is gone.

`@Autowired Mail mail;` after `class Post implements Mail` lost its `@Service`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gate.facts.file import Facts, symbol_id
from gate.model import name_of
from gate.proofs import causes, former_targets
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve.frameworks import Implied
from gate.resolve.values import UNLISTED

if TYPE_CHECKING:
    from gate.proofs.change import Change

_DOUBT = "configuration or a library may register one"


class MissingProviderRule(Rule):
    name = "missing-provider"
    explanation = (
        "A dependency injection container fills a constructor or a field with a type of this repository, and the change"
        " took away the last component or method that provided it. The application would not start. Register a"
        " provider again, or stop asking for the type."
    )
    standard_of_proof = (
        "It is always a suspect, and never broken. The site must have had a provider at the base that the change"
        " removed or redeclared, and the type may have no base or decorator by which a library could supply it."
    )

    def inspect_implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> Iterable[Fault]:
        for each in implied:
            if each.dispatch and each.name and each.found.state == UNLISTED:
                yield Fault(
                    symbol_id(path, facts.symbols[each.owner].qualified), each.line, self.name, each.name, False
                )

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """The source names the type too, so a link that is lost comes first."""
        lost = {each.link.target for each in change.lost}
        edited = [id_ for id_ in former_targets.in_symbol(change, fault) if id_ in change.diff.edits]
        # `AddScoped<Orders>()` may stand in the very function that registered what `Orders` needs.
        spelled = {name_of(each.link.target) for each in change.lost if each.link.source == fault.symbol}
        itself = fault.symbol if fault.name in spelled and fault.symbol in change.diff.edits else None
        return min(edited, key=lambda id_: (id_ not in lost, id_), default=itself)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return before is not None

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        return Finding(fault, before, _DOUBT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        provider = causes.quoted(cause.id) if cause.id else "Its provider"
        if provider == f"`{fault.name}`":
            return f"{provider} is injected here, and is no longer registered; register it again."
        return f"{provider} no longer provides `{fault.name}`, which is injected here; register it again, or another."


RULE = MissingProviderRule()
