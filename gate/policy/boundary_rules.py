"""Matches the conditions `adds_dependency` and `adds_cycle` against what a change adds.

crossed(When(adds_dependency=Between(("core/**",), ("ui/**",))), new, changes)
# [Crossing("core/tax.py:1 adds a dependency on ui/forms.py", [its link])]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gate.impact.new_dependencies import Added, NewDependencies
from gate.model import BoundaryLink, Change, Violation, path_of
from gate.policy.globs import decide
from gate.policy.keys import Between
from gate.policy.model import Policy, When
from gate.policy.rules import Match, matches, violation


class Crossing(NamedTuple):
    measured: str
    links: Sequence[BoundaryLink]
    """The first is the one that the change adds."""

    @property
    def id(self) -> str:
        """What a waiver accepts: this dependency, and not the next one that the same file gains."""
        return f"{self.links[0].path}::{path_of(self.links[0].target)}"


def crossed(when: When, new: NewDependencies, changes: Sequence[Change]) -> list[Crossing]:
    """A rule's other conditions must be met by a changed symbol of the file that adds the link."""
    between = when.adds_dependency
    added = [each.link for each in new.added if between is None or _is_new_between(each, between)]
    if when.adds_cycle:
        pairs = {(link.path, link.target) for link in added}
        cycles = [cycle for cycle in new.cycles if any((link.path, link.target) in pairs for link in cycle)]
        found = [Crossing(f"{_place(cycle[0])} closes the cycle {_round(cycle)}", cycle) for cycle in cycles]
    else:
        found = [Crossing(f"{_place(link)} adds a dependency on {path_of(link.target)}", [link]) for link in added]
    others = replace(when, adds_dependency=None, adds_cycle=False)
    if others == When():
        return found
    meeting = {path_of(match.id) for match in matches(others, changes, [each.links[0].path for each in found])}
    return [each for each in found if each.links[0].path in meeting]


def _is_new_between(added: Added, between: Between) -> bool:
    def crosses(source: str, target: str) -> bool:
        return bool(decide(between.sources, source) and decide(between.targets, target))

    return crosses(added.link.path, path_of(added.link.target)) and not any(crosses(*each) for each in added.before)


def _place(link: BoundaryLink) -> str:
    return f"{link.path}:{link.line}"


def _round(cycle: Sequence[BoundaryLink]) -> str:
    return " -> ".join([cycle[0].source_part, *[link.target_part for link in cycle]])


def boundary_violations(policy: Policy, new: NewDependencies, changes: Sequence[Change]) -> Iterator[Violation]:
    for rule in policy.rules if new.added and policy.on_rule != "ignore" else ():
        if rule.when.is_about_links and (found := crossed(rule.when, new, changes)):
            noun = "cycles" if rule.when.adds_cycle else "dependencies"
            count = f" That is one of {len(found):,} new {noun}." if found[1:] else ""
            broken = violation(policy, rule, [Match(each.id, each.measured) for each in found], count)
            yield replace(broken, links=[link for each in found for link in each.links])
