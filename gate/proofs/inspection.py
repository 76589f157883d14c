"""Links a file, and hands each of its references to the rules that ask for it.

For a file with `from tax import gone`, `link_and_inspect` gives its links and one `missing-name` fault.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from gate.facts.file import Facts, Ref, RefKind
from gate.languages.proofs import Proofs, Use, proofs_of
from gate.proofs.faults import TOO_DEEP, Fault
from gate.proofs.rules import all_rules
from gate.resolve.frameworks import Implied
from gate.resolve.link import Check, Links, link
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Site, State

if TYPE_CHECKING:
    from gate.proofs.rule import Rule


def link_and_inspect(resolver: Resolver, path: str, facts: Facts) -> tuple[Links, list[Fault]]:
    proofs = proofs_of(resolver.semantics.family)
    inspector = _RuleInspector(resolver, proofs)
    links = link(resolver, path, facts, inspector if proofs.is_compiled(path) else None)
    too_deep = [Fault(path, 1, TOO_DEEP, "")] if links.too_deep else []
    return links, inspector.faults + too_deep


@cache
def rules_asking_for(family: str, kind: RefKind, state: State, has_targets: bool, guarded: bool) -> tuple[Rule, ...]:
    rules = [rule for rule in all_rules().values() if rule.is_for(family)]
    return tuple([r for r in rules if any(each.includes(kind, state, has_targets, guarded) for each in r.inspects)])


class _RuleInspector:
    """The linker's `Inspector` for one file."""

    def __init__(self, resolver: Resolver, proofs: Proofs) -> None:
        self.resolver, self.proofs = resolver, proofs
        self.faults: list[Fault] = []

    def check_for(self, symbol: str, ref: Ref, found: Found, site: Site) -> Check | None:
        asking = rules_asking_for(
            self.resolver.semantics.family, ref.kind, found.state, bool(found.targets), ref.guarded
        )
        if not asking:
            return None
        use = Use(symbol, ref, found, site, self.resolver, self.proofs)
        concerned = [rule for rule in asking if rule.concerns(use)]
        return partial(self._inspect, concerned) if concerned else None

    def _inspect(self, rules: list[Rule], symbol: str, ref: Ref, found: Found, site: Site) -> None:
        use = Use(symbol, ref, found, site, self.resolver, self.proofs)
        self.faults += [fault for rule in rules for fault in rule.inspect(use)]

    def implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> None:
        for rule in all_rules().values():
            self.faults += rule.inspect_implied(path, facts, implied)

    def declarations(self, path: str, facts: Facts) -> None:
        for rule in all_rules().values():
            self.faults += rule.inspect_declarations(self.resolver, path, facts)
