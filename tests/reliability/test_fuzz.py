"""Every extractor and config reader, and the resolver behind them, on mutated source. FUZZ_ROUNDS runs it longer."""

import os
import random
import re

import pytest

from gate.index import packing, rows
from gate.index.entries import MemoryEntries, of_rows
from gate.index.tables import Rows
from gate.languages import FAMILIES, Dialect
from gate.syntax.fingerprints import Fingerprinter
from tests.reliability.sources import PROJECTS, SOURCES, dialect_in

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "30"))
ODD = [
    *"(){}[]<>\"'`,;:.=*&#@\\\n\t\0\xe9\u2028",
    "",
    "null",
    "[]",
    "{}",
    "-1",
    "../..",
    "/*",
    "...",
    "::",
    "[" * 3_000,
]


def tokens(text):
    return re.findall(r'"[^"\n]*"|\w+|\s+|.', text)


def mutate(text, others, chance):
    parts = tokens(text)
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randint(0, len(parts)), chance.choice([0, 1, 1, 1, 2, 5, 20])
        donor = chance.choice([parts, tokens(chance.choice(others))])
        start = chance.randint(0, len(donor))
        parts[at : at + length] = chance.choice([[], [chance.choice(ODD)], donor[start : start + (length or 3)]])
    return "".join(parts[: chance.randint(0, len(parts))] if chance.random() < 0.1 else parts)


def index(files):
    """The rows of a project, without git or a database."""
    found, parsed = Rows(), {}
    for path, text in files.items():
        if text is not None and (dialect := dialect_in(files, path)):
            source = rows.Source(path, "", dialect)
            facts = rows.parse(source, text.encode(), fingerprinter=Fingerprinter())
            assert len(facts.fingerprints) == len(facts.symbols) or facts.gap
            parsed[source] = packing.unpack(packing.packed(facts)[1])
            rows.add_published(found, source, parsed[source])
    resolver = rows.Resolvers(MemoryEntries(of_rows(found.entry)))
    for source, facts in parsed.items():
        rows.add_resolved(found, resolver(source.dialect.family), source.path, facts)
    return found


@pytest.mark.parametrize("dialect", sorted(SOURCES), ids=lambda dialect: dialect.name)
def test_mutated_source_gives_a_sound_graph(dialect, monkeypatch):
    monkeypatch.setenv("BLAST_GATE_DEBUG", "1")
    chance = random.Random(dialect.name)
    places = [
        (files, path) for files in PROJECTS for path in files if files[path] and dialect_in(files, path) == dialect
    ]
    for _ in range(ROUNDS):
        files, path = chance.choice(places)
        text = mutate(files[path], SOURCES[dialect], chance)
        try:
            found = index(files | {path: text})
            symbols = [row.key for row in found.symbol]
            assert len(symbols) == len(set(symbols)), "two symbols share an id"
            assert {end for row in found.edge for end in (row.src, row.dst)} <= set(symbols), "an edge leads nowhere"
        except Exception as error:
            error.add_note(f"{path}: {text[:2_000]!r}")
            raise


def test_every_dialect_has_material():
    wanted = {Dialect(family.name, name) for family in FAMILIES for name in family.sources.values()}
    wanted |= {Dialect(family.name, name, True) for family in FAMILIES for name in family.configs.values()}
    wanted |= {Dialect(family.name, rule.dialect) for family in FAMILIES for rule in family.templates}
    assert wanted <= set(SOURCES)
