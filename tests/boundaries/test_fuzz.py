"""The readers that no index runs, on mutated files: they may refuse one, and must not fail. FUZZ_ROUNDS runs longer."""

import random

import pytest

from gate.boundaries.migrations import models, queries
from gate.boundaries.migrations.paths import may_be_migration
from gate.languages import language_of
from gate.packages.ecosystems import role_of
from gate.syntax.fingerprints import Fingerprinter
from tests.boundaries.test_manifests import FORMS, compared
from tests.boundaries.test_sql import read
from tests.reliability.test_fuzz import ROUNDS, mutate
from tests.test_cases import FILES

CASES = [
    case for file, cases in FILES.items() if file.stem in ("dependencies", "migrations", "schemas") for case in cases
]
PROJECTS = [{path: text for path, text in (case["base"] | case["head"]).items() if text} for case in CASES]
PROJECTS += [
    {path: text.replace("<V>", "1.0") for path, text in each.items()} for forms in FORMS.values() for each in forms
]


def mutations(wanted):
    chance = random.Random(1)
    places = [(files, path) for files in PROJECTS for path in files if wanted(path, files[path])]
    assert places
    for _ in range(ROUNDS * 10):
        files, path = chance.choice(places)
        yield files, path, mutate(files[path], [files[path] for files, path in places], chance)


def test_a_mutated_manifest_is_compared_or_named_as_unreadable():
    for files, path, text in mutations(lambda path, _: role_of(path)):
        comparison = compared(files, files | {path: text + " "})
        assert not (path in comparison.head.unreadable and any(each.path == path for each in comparison.changes)), text


def test_what_mutated_migrations_and_their_users_name_lies_in_the_file():
    for files, path, text in mutations(lambda path, _: path.endswith((".sql", ".py", ".rs", ".prisma"))):
        lines = [each.line for each in models.mapped_in(path, text, ())]
        if may_be_migration(path):
            lines += [each.step.line for each in read(files, {path: text}).losses]
        assert all(1 <= line <= text.count("\n") + 1 for line in lines), text
        assert all(0 <= each.offset < len(text) for each in queries.named_in(path, text)), text


def test_mutated_openapi_has_unique_symbols(monkeypatch: pytest.MonkeyPatch):
    monkeypatch.setenv("BLAST_GATE_DEBUG", "1")
    for _, _, text in mutations(lambda _, text: text.startswith("openapi:")):
        facts = language_of("schema").read(text.encode(), "openapi", Fingerprinter())
        assert len({each.qualified for each in facts.symbols}) == len(facts.symbols), text
