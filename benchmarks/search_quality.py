#!/usr/bin/env python3
"""Measure search on real repositories: python benchmarks/search_quality.py REPOSITORY...

Each query is the first sentence of a symbol's doc comment, and that symbol is the one right answer. No doc comment is
in the index. Where the comment spells the symbol's own name, as Go's do, that word is left out of the query.
It needs the `semantic` extra.
"""

import argparse
import random
import re
import sqlite3
from collections import Counter
from itertools import groupby
from pathlib import Path

from gate.explore import keywords, search, semantic
from gate.explore.comments import first_sentence
from gate.explore.workspace import Workspace
from gate.git import Repo
from gate.impact.reach import is_test

MIN_WORDS = 4
CUT_OFF = 10


def entries_of(space):
    def read(graph):
        blobs, settings = graph.blobs(), space.settings
        nodes = [n for n in graph.all_nodes() if not is_test(n, settings) and not settings.is_excluded(n.path)]
        files = groupby(sorted(nodes, key=lambda node: node.path), key=lambda node: node.path)
        return [entry for path, own in files for entry in keywords.entries_of(own, graph.reader.content(blobs[path]))]

    return space.ask(read)


def questions(entries, count):
    """(query, id). A sentence that several symbols share has no one answer."""
    asked = [
        (re.sub(rf"\b{re.escape(entry.name)}\b", "", first_sentence(entry.doc)).strip(), entry.id)
        for entry in entries
        if entry.kind != "file"
    ]
    seen = Counter(text for text, _ in asked)
    usable = [(text, id_) for text, id_ in asked if seen[text] == 1 and len(keywords.split(text)) >= MIN_WORDS]
    return random.Random(1).sample(usable, min(count, len(usable)))


def measure(folder, count):
    space = Workspace(Repo.open(folder), "HEAD")
    documented = entries_of(space)
    entries = [entry._replace(doc="") for entry in documented]
    words = sqlite3.connect(":memory:")
    words.executescript(keywords.schema())
    keywords.add(words, entries)
    embeddings = semantic.Embeddings(space.repo, semantic.embedder(), entries)
    embeddings.complete()
    asked, sums = questions(documented, count), Counter()
    for text, wanted in asked:
        by_words = list(keywords.ranked(words, text))[: search.FUSION_DEPTH]
        by_meaning = embeddings.nearest(text, search.FUSION_DEPTH)
        for mode, ranking in enumerate((by_words, by_meaning, search.hybrid(text, by_words, by_meaning))):
            ids = [entry.id for entry, _ in ranking[:CUT_OFF]]
            sums[mode] += 1 / (ids.index(wanted) + 1) if wanted in ids else 0
    scores = " | ".join(f"{sums[mode] / len(asked):.2f}" if asked else "-" for mode in range(3))
    print(
        f"| {folder.resolve().name} | {space.snapshot.label[:7]} | {len(entries):,} | {len(asked)} | {scores} |",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--queries", type=int, default=300, help="the most queries for each repository")
    arguments = parser.parse_args()
    print(f"| Repository | Commit | Symbols | Queries | Keyword | Semantic | Hybrid |\n{'|---' * 7}|")
    for repository in arguments.repositories:
        measure(repository, arguments.queries)
