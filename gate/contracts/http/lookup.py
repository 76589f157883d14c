"""Finds the routes that a user names.

routes_named(routes, "GET", "/boats/:id")     # [`GET /boats/{key}`], as for "/boats/7"
"""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from gate.contracts.http import patterns
from gate.contracts.http.matching import Matcher
from gate.contracts.http.requests import Request
from gate.contracts.http.routes import Route


def routes_named(routes: Sequence[Route], verb: str, url: str) -> list[Route]:
    """`verb` may be empty."""
    exact = [each for each in routes if each.label == f"{verb} {url}".strip()]
    alike = [each for each in routes if patterns.shape(each.pattern) == patterns.shape(url)]
    alike = [each for each in alike if each.verb == verb] or [each for each in alike if not verb or not each.verb]
    return exact or alike or list(Matcher(routes, {}).match(Request("", 0, verb, url.partition("?")[0])).routes)


def nearest_routes(routes: Sequence[Route], text: str) -> list[str]:
    return get_close_matches(text, sorted({each.label for each in routes}), n=2, cutoff=0.75)
