"""Waivers by label and by approving review. Each is read from the API, and one that cannot be verified is none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from gate.forge.api import ApiError
from gate.model import Report, Waiver, path_of
from gate.policy.model import Waivers
from gate.policy.owners import CodeOwners
from gate.policy.waive import waivable_failures


def reached_owners(report: Report, owners: CodeOwners) -> list[str]:
    """Who owns what the waivable failures reach. Touching a file as well does not take its owner off the list."""
    failing = {symbol for violation in waivable_failures(report) for symbol in violation.symbols}
    reached = {path_of(one.id) for change in report.changes if change.id in failing for one in change.dependents}
    reached |= {site.path for site in report.suspects if site.symbol in failing}
    return [share.owner for share in owners.group(reached or map(path_of, failing))]


class Proposal(Protocol):
    """A pull request or merge request as it is now."""

    forge: str
    author: str | None
    head: str
    labels: list[str]

    def labelled_by(self, name: str) -> str | None:
        """Who last added the label."""

    def approvals(self) -> dict[str, bool]:
        """Each person whose approval stands, and whether it is of the current head."""

    def may_write(self, login: str) -> bool: ...

    def is_team(self, owner: str) -> bool:
        """Whether an owner in CODEOWNERS may stand for several people."""

    def in_team(self, login: str, team: str) -> bool: ...


class WaiverSearch:
    """Looks at one proposal. `notes` then says why a label or approval did not count, and what would."""

    def __init__(self, proposal: Proposal) -> None:
        self._proposal = proposal
        self._author = proposal.author.lower() if proposal.author else None
        self.notes: list[str] = []

    def find(self, allowed: Waivers, owners: list[str]) -> Waiver | None:
        others = [owner for owner in owners if owner.lower() != f"@{self._author}" and allowed.review == "owners"]
        waiver = None
        if allowed.label:
            waiver = self._by_label(allowed.label)
        if waiver is None and allowed.review != "off":
            waiver = self._by_review(others)
        self.notes = [] if waiver else [*self.notes, *_advice(allowed, others)]
        return waiver

    def _by_label(self, name: str) -> Waiver | None:
        if name.lower() not in map(str.lower, self._proposal.labels):
            return None
        try:
            login = self._proposal.labelled_by(name)
            objection = self._objection(login, []) if login else f"{self._proposal.forge} does not say who added it"
            if login and not objection:
                return Waiver("label", login, f"added the label {name}")
        except ApiError as error:
            objection = f"it could not be verified: {error}"
        self.notes.append(f"The label `{name}` does not count, since {objection}.")
        return None

    def _by_review(self, owners: list[str]) -> Waiver | None:
        try:
            approvals = self._proposal.approvals()
        except ApiError as error:
            self.notes.append(f"No approval counts, since the reviews could not be read: {error}.")
            return None
        for login, is_current in approvals.items():
            try:
                objection = self._objection(login, owners) if is_current else "it is of an older commit"
            except ApiError as error:
                objection = f"it could not be verified: {error}"
            if not objection:
                return Waiver("review", login, f"approved {self._proposal.head[:8]}")
            self.notes.append(f"The approval by `{login}` does not count, since {objection}.")
        return None

    def _objection(self, login: str, owners: list[str]) -> str | None:
        """Why this person may not waive, if they may not."""
        if self._author is None:
            return f"{self._proposal.forge} does not say who the author is"
        if login.lower() == self._author:
            return f"`{login}` is the author"
        if not self._proposal.may_write(login):
            return f"`{login}` has no write access"
        if not owners or f"@{login.lower()}" in map(str.lower, owners):
            return None
        teams = list(filter(self._proposal.is_team, owners))
        if any(self._proposal.in_team(login, team) for team in teams):
            return None
        caveat = ", or the token cannot read the owning teams" if teams else ""
        return f"`{login}` does not own the code that is reached{caveat}"


def _advice(allowed: Waivers, owners: list[str]) -> Iterator[str]:
    ways = [f"add the label `{allowed.label}`"] if allowed.label else []
    if allowed.review != "off":
        named = ", ".join(f"`{owner}`" for owner in owners[:5]) + (" and others" if owners[5:] else "")
        ways.append("approve the current head" + (f" as an owner of the reached code ({named})" if owners else ""))
    if ways:
        yield f"To accept the risk, someone with write access who is not the author can {' or '.join(ways)}."
