import pytest

from gate.errors import UsageError
from gate.forge.api import Api, ApiError
from gate.forge.comment import MARKER, keep_comment
from gate.forge.github_pull import GitHubThread
from gate.forge.reruns import rerun_stale
from gate.forge.shapes import PullRequest, Review
from tests.forge.server import BOT, TOKEN, Listener, person

PULL = "/repos/team/shop/pulls/7"


def keep(client, text="report", create=True):
    keep_comment(GitHubThread(client, "team/shop", 7), lambda limit: text[:limit], create=create)


@pytest.mark.parametrize(
    ("status", "headers", "message", "waited"),
    [
        (502, {}, "Bad Gateway", 1),
        (403, {"retry-after": "7"}, "Slow down", 7),
        (403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1030"}, "API rate limit exceeded", 30),
        (403, {}, "You have exceeded a secondary rate limit", 60),
        (429, {}, "Too many", 60),
    ],
)
def test_a_passing_fault_is_waited_out(github, client, pauses, status, headers, message, waited):
    github.fail("pull", status, headers=headers, message=message)
    assert client.get(PULL, PullRequest).number == 7 and pauses == [waited]


@pytest.mark.parametrize(
    ("status", "headers", "calls"),
    [(500, {}, 3), (403, {}, 1), (429, {}, 2), (403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "4600"}, 1)],
)
def test_retries_are_bounded_and_the_error_hides_the_token(github, client, status, headers, calls):
    github.fail("pull", status, times=9, headers=headers, message=f"Bad {TOKEN}")
    with pytest.raises(ApiError, match=rf"{status} \(Bad \*\*\*\)"):
        client.get(PULL, PullRequest)
    assert len(github.calls) == calls


@pytest.mark.parametrize(("status", "header", "form"), [(301, "Location", "{}"), (200, "Link", '<{}>; rel="next"')])
def test_the_token_goes_to_no_other_host(github, client, status, header, form):
    other = Listener()
    github.fail("list_reviews", status, headers={header: form.format(other.url + PULL)})
    with pytest.raises(ApiError, match="not followed"):
        list(client.pages(PULL + "/reviews", Review))
    other.close()
    assert other.calls == []


def test_a_redirect_on_the_same_host_is_followed(github, client):
    github.fail("pull", 301, headers={"Location": f"{github.url}/repos/team/renamed/pulls/7"})
    assert client.get(PULL, PullRequest).number == 7


def test_the_environments_proxy_is_used(github, client, monkeypatch):
    proxy = Listener()
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/api/v3"))
    assert list(client.pages(PULL + "/reviews", Review)) == []
    proxy.close()
    assert (proxy.calls, github.calls) == ([f"{github.url}{PULL}/reviews?per_page=100"], [])


def test_a_proxy_setting_that_cannot_work_is_an_error_with_its_cause(github, client, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", github.url.replace("http:", "htp:"))
    with pytest.raises(ApiError, match=r"could not be reached .*proxy"):
        client.get(PULL, PullRequest)


def test_a_token_that_cannot_be_sent_is_not_shown(github):
    with pytest.raises(UsageError) as error:
        Api(github.url, "secret\nvalue")
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("identity", [BOT, person("keeper")])
def test_the_comment_is_found_on_a_later_page_by_marker_and_author(github, client, identity):
    github.identity, github.page_size = identity, 2
    github.comments = [{"id": n, "user": person("author"), "body": f"{MARKER} not ours"} for n in range(1, 6)]
    keep(client, "first")
    keep(client, "second")
    keep(client, "second")
    assert [comment["body"] for comment in github.comments] == [f"{MARKER} not ours"] * 5 + [f"{MARKER}\nsecond"]
    assert github.calls.count("update") == 1


@pytest.mark.parametrize("after_effect", [True, False])
def test_a_failed_post_leaves_exactly_one_comment(github, client, after_effect):
    github.fail("create", 502, after_effect=after_effect)
    keep(client)
    assert len(github.comments) == 1


def test_a_rejected_body_is_sent_again_shorter(github, client):
    github.fail("create", 422)
    keep(client, "x" * 100_000)
    assert 1000 < len(github.comments[0]["body"]) < 9000


@pytest.mark.parametrize(
    ("conclusion", "failed", "restarted"),
    [("failure", False, [11]), ("success", True, [11]), ("success", False, []), (None, False, [])],
)
def test_only_a_run_that_disagrees_is_restarted(github, client, conclusion, failed, restarted):
    github.head = "a" * 40
    github.runs = [
        {"id": 10, "event": "pull_request", "conclusion": "failure"},
        {"id": 11, "event": "pull_request", "conclusion": conclusion},
        {"id": 20, "event": "pull_request_review"},
    ]
    rerun_stale(client, "team/shop", 20, github.head, failed=failed)
    assert github.restarted == restarted
