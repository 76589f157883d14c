"""Which routes a request may be for, when its URL is only partly known."""

import pytest

from gate.contracts.http.matching import may_reach
from gate.contracts.http.requests import Request
from gate.contracts.http.routes import Route

PATTERNS = ["/", "/api/v1/boats/", "/api/v2/boats/{key}", "/api/v1/crew/{tab?}", "/files/{rest...}"]


@pytest.mark.parametrize(
    ("url", "reached"),
    [
        ("{}", PATTERNS),
        ("/api/v{}/boats/", ["/api/v1/boats/", "/api/v2/boats/{key}", "/api/v1/crew/{tab?}"]),
        ("/api/v1/boats/{}", ["/api/v1/boats/"]),
        ("/api/v1/cr{}", ["/api/v1/crew/{tab?}"]),
        ("/files/a/{}/b", ["/files/{rest...}"]),
        ("/mounted/api/v2/boats/7", ["/api/v2/boats/{key}"]),
        ("/admin/{}", []),
    ],
)
def test_an_unknown_part_may_be_any_segments(url, reached):
    request = Request("test_a.py", 1, "GET", url)
    assert [each for each in PATTERNS if may_reach(request, Route("GET", each, "a.py::f", ("a.py",)))] == reached
    assert not any(may_reach(request, Route("PUT", each, "a.py::f", ("a.py",))) for each in PATTERNS)
