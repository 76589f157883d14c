"""Finds symbols by words, by meaning, or by both."""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct

from gate.errors import AnalysisError, UsageError
from gate.explore import extras, keywords
from gate.explore.comments import first_sentence
from gate.explore.keywords import Entry
from gate.explore.processes import processes_of
from gate.explore.shelf import with_shelf
from gate.explore.workspace import Workspace
from gate.impact.modules import module_map
from gate.impact.settings import Settings
from gate.index.graph import Graph
from gate.model import Process

T = TypeVar("T")

FUSION_K = 60
FUSION_DEPTH = 100
AUTO_EMBEDDINGS = 2_000
"""How many symbols a search embeds without being asked to."""

Mode = Literal["auto", "keyword", "semantic", "hybrid"]
Ranking = Sequence[tuple[Entry, float]]


class Hit(Struct, kw_only=True):
    id: str
    name: str
    kind: str
    path: str
    line: int
    signature: str
    summary: str
    """The first sentence of its doc comment."""
    score: float
    module: str | None
    processes: list[Process]


class Search(Struct, kw_only=True):
    """The result of `search`, best first. `truncated` says that there are more."""

    schema: int = 1
    query: str
    mode: str
    results: list[Hit]
    truncated: bool
    notices: list[str] = []


def search(graph: Graph, settings: Settings, text: str, limit: int = 10, include_tests: bool = False) -> Search:
    """Keyword search."""
    text = _checked(text)
    wanted = _filter(settings, include_tests)
    ranking = _with_words(graph, lambda database: _by_words(database, text, wanted, limit + 1))
    return _result(graph, settings, text, "keyword", ranking, limit)


def search_by(
    workspace: Workspace,
    text: str,
    mode: Mode = "auto",
    limit: int = 10,
    include_tests: bool = False,
    model_folder: Path | None = None,
) -> Search:
    """Search in any mode. `auto` is hybrid where that is installed and ready. The model runs with the index let go."""
    settings, text = workspace.settings, _checked(text)
    if mode == "keyword" or (mode == "auto" and not model_folder and not extras.is_installed("semantic")):
        return workspace.ask(lambda graph: search(graph, settings, text, limit, include_tests))
    extras.require("semantic", "search by meaning")
    from gate.explore import semantic

    wanted, depth = _filter(settings, include_tests), max(FUSION_DEPTH, limit + 1)

    def read(database: sqlite3.Connection) -> tuple[Ranking, list[Entry]]:
        return _by_words(database, text, wanted, depth), list(filter(wanted, keywords.everything(database)))

    ranking, entries = workspace.ask(lambda graph: _with_words(graph, read))
    notice = ""
    try:
        embeddings = semantic.Embeddings(workspace.repo, semantic.embedder(model_folder), entries)
    except AnalysisError as error:
        if mode != "auto":
            raise
        notice = str(error)
    else:
        if mode == "auto" and len(embeddings.missing) > AUTO_EMBEDDINGS:
            notice = f"{len(embeddings.missing):,} symbols are not embedded yet. One search in hybrid mode does that."
        else:
            embeddings.complete(workspace.progress)
            by_meaning = embeddings.nearest(text, depth)
            ranking = by_meaning if mode == "semantic" else hybrid(text, ranking, by_meaning)
    used = "keyword" if notice else "hybrid" if mode == "auto" else mode
    result = workspace.ask(lambda graph: _result(graph, settings, text, used, ranking, limit))
    result.notices = [f"Searched by keyword only: {notice}"] if notice else []
    return result


def narrowing(graph: Graph, settings: Settings, text: str, limit: int, include_tests: bool) -> Search:
    """Keyword search in which each further word leaves fewer results. If none is left, any word will do."""
    text = _checked(text)
    wanted = _filter(settings, include_tests)
    ranking = _with_words(graph, lambda database: _by_words(database, text, wanted, limit + 1, every_word=True))
    if ranking:
        return _result(graph, settings, text, "keyword", ranking, limit)
    result = search(graph, settings, text, limit, include_tests)
    result.notices = ["No symbol has all of these words. These have some of them."] * bool(result.results)
    return result


def hybrid(text: str, by_words: Ranking, by_meaning: Ranking) -> Ranking:
    """Both rankings as one. What is called exactly `text` stays first."""
    fused = _fuse(by_words, by_meaning)
    return sorted(fused, key=lambda each: each[0].name != text and not each[0].id.endswith(f"::{text}"))


def _fuse(*rankings: Ranking) -> Ranking:
    """Reciprocal rank fusion."""
    scores: dict[Entry, float] = defaultdict(float)
    for ranking in rankings:
        for rank, (entry, _) in enumerate(ranking, 1):
            scores[entry] += 1 / (FUSION_K + rank)
    return sorted(scores.items(), key=lambda each: -each[1])


def _checked(text: str) -> str:
    text = text.encode(errors="replace").decode().strip()
    if not keywords.split(text):
        raise UsageError("there is no word to search for. Give a name, or say what the code does.")
    return text


def _filter(settings: Settings, include_tests: bool) -> Callable[[Entry], bool]:
    @cache
    def shown(path: str) -> bool:
        return not settings.is_excluded(path) and (include_tests or not settings.is_test(path))

    return lambda entry: shown(entry.path) and (include_tests or not entry.test)


def _with_words(graph: Graph, work: Callable[[sqlite3.Connection], T]) -> T:
    def run(database: sqlite3.Connection) -> T:
        keywords.update(database, graph)
        return work(database)

    return with_shelf(graph.reader.repo, "words", keywords.schema(), run)


def _by_words(
    database: sqlite3.Connection, text: str, wanted: Callable[[Entry], bool], limit: int, every_word: bool = False
) -> Ranking:
    return list(islice((each for each in keywords.ranked(database, text, every_word) if wanted(each[0])), limit))


def _result(graph: Graph, settings: Settings, text: str, mode: str, ranking: Ranking, limit: int) -> Search:
    shown = ranking[:limit]
    nodes = graph.by_id(entry.id for entry, _ in shown)
    flows = processes_of(graph, settings, [[entry.id] for entry, _ in shown])
    module_of = module_map(graph, settings).of
    hits = [
        Hit(
            id=entry.id,
            name=entry.name,
            kind=entry.kind,
            path=entry.path,
            line=nodes[entry.id].start_line,
            signature=entry.signature,
            summary=first_sentence(entry.doc),
            score=round(score, 4),
            module=None if entry.test or settings.is_test(entry.path) else module_of(entry.path),
            processes=found,
        )
        for (entry, score), found in zip(shown, flows, strict=True)
    ]
    return Search(query=text, mode=mode, results=hits, truncated=len(ranking) > limit)
