"""A request, or the name of a route, that matched a route at the base and no longer does.

`@app.get("/api/boat")` becomes `@app.get("/api/vessel")`, and the front end still has `fetch("/api/boat")`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gate.facts.file import REQUESTS, USES
from gate.model import name_of, path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.regex import lazy
from gate.resolve.link import INFERRED

if TYPE_CHECKING:
    from gate.contracts.http.matching import Match
    from gate.contracts.http.requests import Request
    from gate.contracts.http.routes import Route
    from gate.proofs.change import Change
    from gate.proofs.http import Routes

_DOUBT = "a proxy, or a route that is added at run time, may still answer it"
_EXPECTS_FAILURE = lazy(r"\b40[45]\b|_40[45]_|(?i:not_?found|not_?allowed)|NoReverseMatch|BuildError")
_LINES_OF_A_CHECK = 3
"""How far from its request a test says which status it expects."""
_ALIKE = 0.75
"""A URL that was edited into one this similar, and matches nothing, is a slip rather than another service's."""


class MissingRouteRule(Rule):
    name = "missing-route"
    explanation = (
        "A request matched one of this repository's routes, and no longer does. The route's URL, method or name"
        " changed, or it was removed, or the request was edited. Update the request, or keep the old route. If a proxy"
        " rewrites the URL, say so under `gateways` in the policy."
    )
    standard_of_proof = (
        "It is always a suspect. Requests to other hosts are left alone, and so is a test that expects 404. A route"
        " that takes any URL is no excuse: a request that now falls through to one is reported."
    )

    def suspects(self, change: Change) -> Iterable[Finding]:
        routes = change.routes
        if routes is None:
            return
        unmatched = []
        for request in routes.affected_requests():
            before, now = routes.before.match(request), routes.after.match(request)
            if before.confidence < INFERRED:
                unmatched += [] if before.routes or now.routes else [request]
            elif _is_lost(request, before, now, routes, change) and not _expects_failure(request, change):
                route = before.routes[0]
                yield self._finding(request, route, _what_became(request, route, routes))
        for request, route in _edited_away(unmatched, routes, change):
            was = route.name if request.name else route.label
            yield self._finding(request, route, f"at the base this asked for `{was}`; correct it, or add the route")

    def _finding(self, request: Request, route: Route, reason: str) -> Finding:
        subject = f"No route is named `{request.name}`" if request.name else f"`{request.label}` matches no route"
        if request.name and not request.is_link:
            subject = f"The route `{request.name}` does not take {request.verb}"
        fault = Fault(
            request.source, request.line, self.name, request.name or request.url, target=route.handler,
            misfit=f"{subject}: {reason}.", candidates=route.stated_by,
        )  # fmt: skip
        return Finding(fault, route.handler or None, _DOUBT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        """The handler, else what registers or mounts it, else a constant that one of those reads."""
        fault = finding.fault
        ids = [causes.first_redeclared(change, fault.target).id, *fault.candidates]
        ids += [id_ for id_ in change.diff.edits if any(change.chain(id_, each) for each in fault.candidates)]
        return Cause(causes.first_edited(change, *ids).id)

    def message(self, fault: Fault, cause: Cause) -> str:
        return fault.misfit


def _is_lost(request: Request, before: Match, now: Match, routes: Routes, change: Change) -> bool:
    if request.name:
        # A name that is gone is reported where it is spelled, and not again where its URL is requested.
        is_named = any(each.name == request.name for each in routes.changes.after)
        return not now.routes and request.is_link != is_named and not _is_unreadable(before.routes, routes, change)
    if now.routes:
        kept = {each.handler for route in before.routes for each in routes.changes.of_handler(route)}
        is_taken_over = any(routes.changes.is_new(each) or each.handler in kept for each in now.routes)
        if now.fit[:3] >= before.fit[:3] or is_taken_over:
            return request.in_test and before.fit[0] > now.fit[0]
    return not _is_unreadable(before.routes, routes, change)


def _is_unreadable(old: Sequence[Route], routes: Routes, change: Change) -> bool:
    """Whether a route may still be there, but registered in a way that cannot be followed."""
    for route in old:
        for symbol in route.stated_by:
            pair = change.diff.new_files.get(path_of(symbol))
            if pair is not None and pair.new is not None and pair.new.facts.gap:
                return True
        handler, now = change.diff.at_head(route.handler), routes.changes.of_handler(route)
        if handler and not now and "::" in handler and _is_handed_on(handler, change):
            return True
        for each in now:
            if route.pattern.endswith(each.pattern.rstrip("/")) and each.verb == route.verb:
                is_passed = each.root.endswith(")") and not each.root.endswith("()")
                has_unknown_mount = each.root != route.root and (is_passed or _is_handed_on(each.root, change, now))
                if has_unknown_mount or (each.is_partial and not route.is_partial):
                    return True
    return False


def _is_handed_on(symbol: str, change: Change, own: Sequence[Route] = ()) -> bool:
    """Whether edited code uses a handler or a router, and is not one of its `own` routes."""
    files = {each.path for each in own}
    return any(
        link.source in change.diff.edits and link.kind != REQUESTS and (link.kind == USES or symbol.endswith("()"))
        for link in change.head.links_to([symbol.removesuffix("()")])
        if path_of(link.source) not in files and not change.is_test(path_of(link.source))
    )


def _expects_failure(request: Request, change: Change) -> bool:
    """A test that the change wrote may be there to show that the old URL is gone."""
    if not request.in_test or request.source not in change.diff.edits:
        return False
    lines = change.head.text(request.path).split("\n")
    return bool(_EXPECTS_FAILURE.search("\n".join(lines[max(request.line - 2, 0) : request.line + _LINES_OF_A_CHECK])))


def _what_became(request: Request, route: Route, routes: Routes) -> str:
    handler = f"`{name_of(route.handler)}`" if "::" in route.handler else "its handler"
    successors = routes.changes.successors(route)
    if request.name and request.is_link:
        name = next((each.name for each in successors if each.name), "")
        if name:
            return f"`{route.url}` is now named `{name}`; use the new name"
    elif successors:
        return f"{handler} answered `{route.label}`, and now answers `{successors[0].label}`; update the request"
    return f"`{route.label}` was removed; remove this use, or keep the route"


def _edited_away(unmatched: Sequence[Request], routes: Routes, change: Change) -> Iterator[tuple[Request, Route]]:
    """The requests that took the place of a similar one which had a route."""
    from difflib import SequenceMatcher

    known = [each for each in unmatched if each.is_link or (each.url.startswith("/") and not each.host)]
    if not known:
        return
    old = routes.base_requests({path_of(change.at_base(each.source) or each.source) for each in known})
    standing = {(each.source, each.label) for each in routes.affected_requests()}
    for request in known:
        own = [each for each in old if change.diff.at_head(each.source) == request.source]
        if any(each.label == request.label for each in own) or _expects_failure(request, change):
            continue
        for each in own:
            is_replaced = (request.source, each.label) not in standing and each.verb == request.verb
            is_as_known = request.url.count("{}") <= each.url.count("{}")
            if is_replaced and is_as_known and SequenceMatcher(None, each.label, request.label).ratio() >= _ALIKE:
                before = routes.before.match(each)
                if before.confidence >= INFERRED and not _is_unreadable(before.routes, routes, change):
                    yield request, before.routes[0]
                    break


RULE = MissingRouteRule()
