"""A read of a field that a route's response had at the base, and has no longer.

The model that `GET /api/boat` returns loses `berth`, and the front end still has `(await reply.json()).berth`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from gate.facts import exprs as x
from gate.facts.file import CALLS, FUNCTION_KINDS, USES
from gate.model import name_of, path_of
from gate.proofs import causes
from gate.proofs.causes import Cause
from gate.proofs.edits import text_of
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.resolve.link import INFERRED, targets_of

if TYPE_CHECKING:
    from gate.contracts.http.requests import Request
    from gate.contracts.http.routes import Route
    from gate.proofs.change import Change

_DOUBT = "a serialiser or a middleware may still add it"
_ALIKE = 0.75
"""The share of their fields that a client's type and a response have in common, if they are one."""
_TYPE_HOPS = 5
"""From a generated client's function to a model's type: `readBoats`, `ReadBoatsResponses`, `Boats`, `Boat`."""


class _Site(NamedTuple):
    symbol: str
    line: int
    advice: str = "update this use"


class _Loss(NamedTuple):
    """A field that a request's response has lost, with the fields that stood and stand beside it."""

    route: Route
    field: str
    siblings: frozenset[str]
    added: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.field.rpartition(".")[2]


class MissingResponseFieldRule(Rule):
    name = "missing-response-field"
    explanation = (
        "Code reads a field from the response to a request, and the route no longer answers with that field. The"
        " field is read from the parsed body, or through the client's own type for it, such as a generated one. Update"
        " the client, or keep the field."
    )
    standard_of_proof = (
        "It is always a suspect. The handler's type or literal must have had the field at the base, and must show all"
        " of its fields at the head."
    )

    def suspects(self, change: Change) -> Iterable[Finding]:
        routes = change.routes
        if routes is None:
            return
        standing = {(each.verb, each.pattern, each.fields) for each in routes.changes.after}
        if all((each.verb, each.pattern, each.fields) in standing for each in routes.changes.before if each.fields):
            return
        # A type of the client may stand for several routes' responses. The message names the first, so one that reads.
        for request in sorted(routes.all_requests(), key=lambda each: each.verb != "GET"):
            before, now = routes.before.match(request), routes.after.match(request)
            if min(before.confidence, now.confidence) >= INFERRED and not request.is_link:
                for loss in _losses(request, before.routes, now.routes, change):
                    for site in (*_reads(request, loss, change), *_typed_reads(request, loss, change)):
                        yield self._finding(site, loss)

    def _finding(self, site: _Site, loss: _Loss) -> Finding:
        instead = f" (it has gained {', '.join(f'`{each}`' for each in loss.added[:3])})" if loss.added else ""
        message = f"The response of `{loss.route.label}` no longer has `{loss.field}`{instead}; {site.advice}."
        fault = Fault(site.symbol, site.line, self.name, loss.name, target=loss.route.handler, misfit=message)
        return Finding(fault, loss.route.handler, _DOUBT)

    def cause(self, finding: Finding, change: Change) -> Cause:
        fault = finding.fault
        fields = (id_ for id_ in change.diff.edits if name_of(id_).lower().endswith(f".{fault.name.lower()}"))
        return Cause(causes.first_edited(change, *fields, fault.target).id)

    def message(self, fault: Fault, cause: Cause) -> str:
        return fault.misfit


def _losses(request: Request, old: Collection[Route], new: Collection[Route], change: Change) -> Iterator[_Loss]:
    from gate.contracts.http.responses import MORE, is_gone

    before = {field for route in old for field in route.fields_for(request.verb)}
    after = {field for route in new for field in route.fields_for(request.verb) or [MORE]}
    for field in sorted(before - after):
        holder, _, name = field.rpartition(".")
        if name != MORE and is_gone(field, before, after) and not _is_alias(name, change):
            is_nested_anew = any(each.rpartition(".")[2] == name for each in after - before)
            if not is_nested_anew and any(_is_still_written(name, route.handler, change) for route in old):
                continue
            was, now = (_beside(holder, fields) - {MORE} for fields in (before, after))
            yield _Loss(next(iter(new)), field, frozenset(was), tuple(sorted(now - was)))


def _beside(holder: str, fields: Iterable[str]) -> set[str]:
    return {name for start, _, name in (each.rpartition(".") for each in fields) if start == holder}


def _is_alias(name: str, change: Change) -> bool:
    """`slip: int = Field(alias="berth")` and `@JsonProperty("berth")` keep the old name on the wire."""
    if ("alias", name) not in change.memo:
        alias = re.compile(rf"""(?i:alias|json|name|source)\w*\s*[=(]\s*["']{re.escape(name)}["']""")
        paths = change.diff.new_files
        added = (
            len(alias.findall(change.head.text(each))) - len(alias.findall(change.base.text(each))) for each in paths
        )
        change.memo["alias", name] = any(count > 0 for count in added)
    return bool(change.memo["alias", name])


def _is_still_written(name: str, handler: str, change: Change) -> bool:
    """`jsonify({"berth": 1})` became `respond(berth=1)`, which is not understood, and only a lesser reply is left."""
    key = re.compile(rf"""(?<![\w.]){re.escape(name)}(["']?\s*:|=(?!=))""")
    edit = change.diff.edits.get(handler)
    if edit is None or edit.old is None or not key.search(text_of(change, edit.old).rest):
        return False
    # The handler, and the helpers that the change gives it.
    added = {id_ for id_, each in change.diff.edits.items() if each.kind == "added"}
    called = {link.target for link in change.head.links_from([edit.new.id])} if edit.new is not None else set()
    now = [each for each in (edit.new, *[change.diff.edits[id_].new for id_ in added & called]) if each is not None]
    count = sum(len(key.findall(text_of(change, each).rest)) for each in now)
    return count >= len(key.findall(text_of(change, edit.old).rest))


def _reads(request: Request, loss: _Loss, change: Change) -> Iterator[_Site]:
    """In the function that sends the request and, if that returns the body, in its callers."""
    yield from (_Site(request.source, line) for field, line in request.reads if field == loss.field)
    returned = f"{request.returned}." if request.returned else ""
    if request.returned is None or not loss.field.startswith(returned):
        return
    steps = (name_of(request.source).rpartition(".")[2], *loss.field.removeprefix(returned).split("."))
    callers = {link.source for link in change.head.links_to([request.source]) if link.kind == CALLS}
    for file in change.head.files(map(path_of, callers)):
        for ref in file.refs.get(loss.name, ()):
            if file.id_of(ref.owner) in callers and _steps(ref.expr)[-len(steps) :] == steps:
                yield _Site(file.id_of(ref.owner), ref.line)


def _steps(expr: x.Expr) -> tuple[str, ...]:
    """("load", "berth") for `(await load()).berth`."""
    if type(expr) is x.Attr:
        return (*_steps(expr.base), expr.name)
    inner = expr.base if type(expr) is x.Unwrap else expr.callee if type(expr) is x.Call else None
    inner = expr.value if type(expr) is x.Narrowed else inner
    return (x.last_name(expr),) if inner is None else _steps(inner)


def _typed_reads(request: Request, loss: _Loss, change: Change) -> Iterator[_Site]:
    """The client's own type for the response is one that its function names, and that has the response's fields."""
    if request.in_test and change.family(request.path) == change.family(loss.route.path):
        return  # It names the server's own types, whose changes other rules judge.
    types = [members for members in _types_near(request.source, change).values() if loss.name in members]
    likeness = [len(each.keys() & loss.siblings) / len(each.keys() | loss.siblings) for each in types]
    for members, alike in zip(types, likeness, strict=True):
        # The type of what is sent often has some of the same fields, so only the most alike counts.
        if alike == max(likeness) and (alike >= _ALIKE or (len(members) > 1 and members.keys() <= loss.siblings)):
            yield from _uses_of(members[loss.name], loss.name, change)


def _uses_of(field: str, name: str, change: Change) -> Iterator[_Site]:
    header = change.head.header(field)
    if header is not None and field not in change.diff.edits:
        yield _Site(field, header.start_line, "update this type, or generate it again")
        for file in change.head.files(path_of(link.source) for link in change.head.links_to([field])):
            for use in file.uses(name):
                if use.ref.kind in (USES, CALLS) and any(each.decl.id == field for each in targets_of(use.found)):
                    yield _Site(use.symbol, use.ref.line)


def _types_near(function: str, change: Change) -> dict[str, dict[str, str]]:
    """The types that a function names, and those that they name, each with the ids of its fields by name."""
    if ("types near", function) not in change.memo:
        found: dict[str, dict[str, str]] = {}
        seen = frontier = {function}
        for _ in range(_TYPE_HOPS):
            named = {link.target for link in change.head.links_from(frontier) if link.kind != CALLS} - seen
            for file in change.head.files(map(path_of, named)):
                for at, symbol in enumerate(file.facts.symbols):
                    if symbol.parent and symbol.kind not in FUNCTION_KINDS and file.id_of(symbol.parent) in named:
                        found.setdefault(file.id_of(symbol.parent), {})[symbol.name] = file.id_of(at)
            frontier = named | {field for holder in named for field in found.get(holder, {}).values()}
            seen = seen | frontier
        change.memo["types near", function] = found
    types: dict[str, dict[str, str]] = change.memo["types near", function]
    return types


RULE = MissingResponseFieldRule()
