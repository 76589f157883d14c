"""The explorer's views. Each turns a URL's query into a title and the data that the page draws."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from gate.check import Options, check
from gate.errors import AmbiguousName, UsageError
from gate.explore.comments import doc_comment, source_lines
from gate.explore.modules import modules
from gate.explore.packages import reached_packages
from gate.explore.processes import flow, processes
from gate.explore.search import narrowing
from gate.explore.workspace import Workspace
from gate.git import Repo
from gate.impact.lookup import find_symbols
from gate.impact.symbol import impact_in
from gate.index.graph import Graph
from gate.model import Direction, Impact, Process, name_of, path_of
from gate.policy import rate
from gate.policy.owners import load_owners
from gate.report import evidence, scene
from gate.report.names import Names
from gate.report.scene import Data

Query = Mapping[str, str]
View = tuple[str, Data]

MAX_HITS = 50
_DIRECTIONS: dict[str, Direction] = {"upstream": "upstream", "downstream": "downstream"}


class NotFound(UsageError):
    """The URL names nothing that the explorer shows."""


def _required(query: Query, name: str) -> str:
    if not query.get(name):
        raise UsageError(f"this view needs '?{name}=' in its URL.")
    return query[name]


def _change(repo: Repo, query: Query) -> View:
    """What is not committed; with `branch`, all since the default branch."""
    branch = bool(query.get("branch"))
    span = repo.span(None if branch else "HEAD", None)
    report = check(repo, span, Options())
    report.packages = reached_packages(repo, span)
    shown = evidence.for_report(report, repo, span, load_owners(repo, span.head))
    return "This branch" if branch else "Uncommitted change", scene.of_report(report, shown) | {"branch": branch}


def _symbol(repo: Repo, query: Query) -> View:
    symbol, direction = _required(query, "id"), _DIRECTIONS.get(query.get("direction", "upstream"))
    if direction is None:
        raise UsageError("the direction is upstream or downstream.")
    space, with_members = Workspace(repo), bool(query.get("members"))

    def ask(graph: Graph) -> tuple[Impact, str]:
        node = find_symbols(graph, symbol)[0]
        doc = doc_comment(source_lines(graph, node.path), node)
        return impact_in(graph, space.settings, symbol, direction, include_tests=False, with_members=with_members), doc

    impact, doc = space.ask(ask)
    if direction == "upstream":
        impact.risk, impact.reason = rate(impact.counts, space.policy)
        impact.owners = space.owners.group({path_of(one.id) for one in impact.dependents} - {impact.path})
    shown = evidence.for_impact(impact, repo, space.snapshot, space.owners)
    return name_of(impact.target), scene.of_impact(impact, shown) | {"doc": doc}


def _search(repo: Repo, query: Query) -> View:
    text, tests = query.get("q", ""), bool(query.get("tests"))
    space = Workspace(repo)
    found = space.ask(lambda graph: narrowing(graph, space.settings, text, MAX_HITS, tests))
    return f"Search for {text}", {"view": "search", "search": found, "withTests": tests}


def _modules(repo: Repo, query: Query) -> View:
    space = Workspace(repo)
    found = space.ask(lambda graph: modules(graph, space.settings)).modules
    names = Names(symbol for module in found for symbol in module.key_symbols)
    return "Modules", {"view": "modules", "modules": found, "names": scene.told_apart(names)}


def _processes(repo: Repo, query: Query) -> View:
    space = Workspace(repo)
    found = space.ask(lambda graph: processes(graph, space.settings))
    return "Processes", {"view": "processes", "processes": found.processes}


def _process(repo: Repo, query: Query) -> View:
    entry = _required(query, "entry")
    space = Workspace(repo)
    found = space.ask(lambda graph: flow(graph, space.settings, entry))
    names = Names((step.id for step in found.steps), [Process(found.name, found.entry, found.kind)])
    return found.name, {"view": "process", "flow": found, "names": scene.told_apart(names)}


def _source(repo: Repo, query: Query) -> View:
    """The path is only ever a key of the index: no file is opened by a name from a URL."""
    path = _required(query, "path")
    space = Workspace(repo)
    nodes = space.ask(lambda graph: graph.in_files([path]) if path in graph.blobs() else None)
    blob = None if nodes is None else repo.blob_at(space.snapshot, path)
    if nodes is None or blob is None:
        raise NotFound(f"'{path}' is not an indexed file.")
    return path, {
        "view": "source",
        "path": path,
        "text": evidence.read_lines(repo, blob),
        "ownedBy": space.owners.of(path),
        "symbols": sorted((node.start_line, node.id, node.kind) for node in nodes if node.kind != "file"),
    }


def choices(path: str, query: Query, error: AmbiguousName) -> View:
    """For a name that fits several symbols or processes: the same view of each."""
    key = "entry" if path == "/process" else "id"
    found = [{"name": name, "note": note, "query": {**query, key: name}} for name, note in error.candidates]
    return f"Which {error.text}?", {"view": "choices", "text": error.text, "choices": found}


VIEWS: dict[str, Callable[[Repo, Query], View]] = {
    "/": _change,
    "/symbol": _symbol,
    "/search": _search,
    "/modules": _modules,
    "/processes": _processes,
    "/process": _process,
    "/source": _source,
}
