"""Waivers by label and by approving review. Each is read from the API, and one that cannot be verified is none."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import quote

from gate.forge.api import Api, ApiError
from gate.forge.shapes import IssueEvent, Membership, Permission, PullRequest, Review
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


class WaiverSearch:
    """Looks at one pull request. `notes` then says why a label or approval did not count, and what would."""

    def __init__(self, api: Api, repository: str, pull: PullRequest) -> None:
        self._api = api
        self._repository = f"/repos/{repository}"
        self._pull = pull
        self._author = pull.user.login.lower() if pull.user else None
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
        if not any(label.name.lower() == name.lower() for label in self._pull.labels):
            return None
        try:
            events = self._api.pages(f"{self._repository}/issues/{self._pull.number}/events", IssueEvent)
            history = [event for event in events if event.label and event.label.name.lower() == name.lower()]
            actor = history[-1].actor if history and history[-1].event == "labeled" else None
            objection = self._objection(actor.login, []) if actor else "GitHub does not say who added it"
            if actor and not objection:
                return Waiver("label", actor.login, f"added the label {name}")
        except ApiError as error:
            objection = f"it could not be verified: {error}"
        self.notes.append(f"The label `{name}` does not count, since {objection}.")
        return None

    def _by_review(self, owners: list[str]) -> Waiver | None:
        latest: dict[str, Review] = {}
        try:
            for review in self._api.pages(f"{self._repository}/pulls/{self._pull.number}/reviews", Review):
                if review.user and review.state not in ("COMMENTED", "PENDING"):
                    latest[review.user.login] = review
        except ApiError as error:
            self.notes.append(f"No approval counts, since the reviews could not be read: {error}.")
            return None
        head = self._pull.head.sha
        for login, review in latest.items():
            if review.state != "APPROVED":
                continue
            try:
                objection = self._objection(login, owners) if review.commit_id == head else "it is of an older commit"
            except ApiError as error:
                objection = f"it could not be verified: {error}"
            if not objection:
                return Waiver("review", login, f"approved {head[:8]}")
            self.notes.append(f"The approval by `{login}` does not count, since {objection}.")
        return None

    def _objection(self, login: str, owners: list[str]) -> str | None:
        """Why this person may not waive, if they may not."""
        if self._author is None:
            return "GitHub does not say who the author is"
        if login.lower() == self._author:
            return f"`{login}` is the author"
        access = self._api.get(f"{self._repository}/collaborators/{quote(login, safe='')}/permission", Permission)
        if access.permission not in ("write", "admin"):
            return f"`{login}` has no write access"
        if not owners or f"@{login.lower()}" in map(str.lower, owners):
            return None
        teams = [owner for owner in owners if owner.startswith("@") and "/" in owner]
        if any(self._in_team(login, team) for team in teams):
            return None
        caveat = ", or the token cannot read the owning teams" if teams else ""
        return f"`{login}` does not own the code that is reached{caveat}"

    def _in_team(self, login: str, team: str) -> bool:
        organisation, slug, user = (quote(word, safe="") for word in (*team[1:].split("/", 1), login))
        try:
            return self._api.get(f"/orgs/{organisation}/teams/{slug}/memberships/{user}", Membership).state == "active"
        except ApiError as error:
            if error.refused:
                return False
            raise


def _advice(allowed: Waivers, owners: list[str]) -> Iterator[str]:
    ways = [f"add the label `{allowed.label}`"] if allowed.label else []
    if allowed.review != "off":
        named = ", ".join(f"`{owner}`" for owner in owners[:5]) + (" and others" if owners[5:] else "")
        ways.append("approve the current head" + (f" as an owner of the reached code ({named})" if owners else ""))
    if ways:
        yield f"To accept the risk, someone with write access who is not the author can {' or '.join(ways)}."
