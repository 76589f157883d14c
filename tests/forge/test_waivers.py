import pytest

from gate.forge.github_pull import GitHubPull
from gate.forge.shapes import PullRequest
from gate.forge.waivers import WaiverSearch, reached_owners
from gate.policy.model import Waivers
from gate.policy.owners import CodeOwners
from tests.report.samples import failing


@pytest.fixture
def search(github, client):
    github.head, github.page_size = "a" * 40, 2

    def find(owners=("@Keeper", "@org/core"), review="owners", label="blast-radius-accepted"):
        looking = WaiverSearch(GitHubPull(client, "team/shop", client.get("/repos/team/shop/pulls/7", PullRequest)))
        waiver = looking.find(Waivers(trailer=None, trailer_in_ci=False, label=label, review=review), list(owners))
        return f"{waiver.kind} by {waiver.by}" if waiver else " ".join(looking.notes)

    return find


@pytest.mark.parametrize(
    ("by", "expected"), [("writer", "label by writer"), ("author", "is the author"), ("reader", "no write access")]
)
def test_a_label_counts_by_who_added_it_last(github, search, by, expected):
    github.label("keeper")
    github.events.append({**github.events[0], "event": "unlabeled"})
    github.label(by, "Blast-Radius-Accepted")
    github.label("keeper", "bug")
    assert expected in search()


@pytest.mark.parametrize(
    ("reviews", "expected"),
    [
        ([("keeper",)], "review by keeper"),
        ([("reader",), ("writer",), ("keeper",), ("keeper", "COMMENTED")], "review by keeper"),
        ([("keeper",), ("keeper", "CHANGES_REQUESTED")], "To accept the risk"),
        ([("keeper", "DISMISSED")], "To accept the risk"),
        ([("keeper", "APPROVED", "b" * 40)], "older commit"),
        ([("keeper", "APPROVED", None)], "older commit"),
        ([("author",)], "is the author"),
        ([("reader",)], "no write access"),
        ([("writer",)], "does not own"),
    ],
)
def test_which_approvals_count(github, search, reviews, expected):
    for review in reviews:
        github.review(*review)
    assert expected in search()


@pytest.mark.parametrize("settings", [{"review": "write"}, {"owners": []}, {"owners": ["@author"]}])
def test_any_writer_may_approve_where_no_owner_is_needed_or_possible(github, search, settings):
    github.review("writer")
    assert search(**settings) == "review by writer"


@pytest.mark.parametrize(("state", "expected"), [("active", "review by writer"), ("pending", "does not own")])
def test_a_team_owns_through_its_active_members(github, search, state, expected):
    github.review("writer")
    github.teams["@org/core", "writer"] = state
    assert expected in search()


@pytest.mark.parametrize("status", [403, 500])
@pytest.mark.parametrize("routes", [["permission"], ["list_events", "list_reviews"]])
def test_what_cannot_be_verified_does_not_count(github, search, routes, status):
    github.label("keeper")
    github.review("keeper")
    for route in routes:
        github.fail(route, status, times=9)
    assert search().count(f"GitHub answered {status}") == 2


def test_a_policy_can_switch_both_off(github, search):
    github.label("keeper")
    github.review("keeper")
    assert search(review="off", label=None) == ""


def test_touching_a_reached_file_keeps_its_owner():
    assert reached_owners(failing(), CodeOwners("db.py @a\nusers.py @b\nauth.py @c\n")) == ["@b", "@c"]
