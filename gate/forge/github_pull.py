"""A pull request on GitHub, as the gate's comment and the waivers need it."""

from __future__ import annotations

from urllib.parse import quote

from gate.forge.api import Api, ApiError
from gate.forge.comment import MARKER, Posted
from gate.forge.shapes import Comment, IssueEvent, Membership, Permission, PullRequest, Review, User


class GitHubThread:
    def __init__(self, api: Api, repository: str, number: int) -> None:
        self.api = api
        self._issues = f"/repos/{repository}/issues"
        self._comments = f"{self._issues}/{number}/comments"

    def own_comment(self) -> Posted | None:
        marked = [each for each in self.api.pages(self._comments, Comment) if (each.body or "").startswith(MARKER)]
        own = self._written_by_token(marked) if marked else None
        return Posted(own.id, own.body or "") if own else None

    def _written_by_token(self, comments: list[Comment]) -> Comment | None:
        try:
            login = self.api.get("/user", User).login
        except ApiError as error:
            if not error.refused:
                raise
            # A workflow's or an app's token is not told its own name, but it writes as a bot.
            bots = [(each.user.login, each) for each in comments if each.user and each.user.type == "Bot"]
            return min(bots, key=lambda pair: pair[0] != "github-actions[bot]")[1] if bots else None
        return next((each for each in comments if each.user and each.user.login == login), None)

    def create(self, body: str) -> None:
        self.api.send("POST", self._comments, {"body": body})

    def update(self, id: int, body: str) -> None:
        self.api.send("PATCH", f"{self._issues}/comments/{id}", {"body": body})


class GitHubPull:
    forge = "GitHub"

    def __init__(self, api: Api, repository: str, pull: PullRequest) -> None:
        self._api = api
        self._repository = f"/repos/{repository}"
        self._number = pull.number
        self.author = pull.user.login if pull.user else None
        self.head = pull.head.sha
        self.labels = [label.name for label in pull.labels]

    def labelled_by(self, name: str) -> str | None:
        events = self._api.pages(f"{self._repository}/issues/{self._number}/events", IssueEvent)
        history = [event for event in events if event.label and event.label.name.lower() == name.lower()]
        actor = history[-1].actor if history and history[-1].event == "labeled" else None
        return actor.login if actor else None

    def approvals(self) -> dict[str, bool]:
        latest = {
            review.user.login: review
            for review in self._api.pages(f"{self._repository}/pulls/{self._number}/reviews", Review)
            if review.user and review.state not in ("COMMENTED", "PENDING")
        }
        return {login: each.commit_id == self.head for login, each in latest.items() if each.state == "APPROVED"}

    def may_write(self, login: str) -> bool:
        access = self._api.get(f"{self._repository}/collaborators/{quote(login, safe='')}/permission", Permission)
        return access.permission in ("write", "admin")

    def is_team(self, owner: str) -> bool:
        return owner.startswith("@") and "/" in owner

    def in_team(self, login: str, team: str) -> bool:
        organisation, slug, user = (quote(word, safe="") for word in (*team[1:].split("/", 1), login))
        found = self._api.find(f"/orgs/{organisation}/teams/{slug}/memberships/{user}", Membership)
        return found is not None and found.state == "active"
