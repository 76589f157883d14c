"""Finds the files that are named like tests and are production code, because production code depends on them.

settings.is_test("ab_test.py")                           # True: only the name is known
with_production(graph, settings).is_test("ab_test.py")   # False, if home.py imports it
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from gate.facts.exprs import last_name
from gate.facts.file import IMPORTS, TEST
from gate.impact.settings import Settings
from gate.index.file_graph import FileUse, file_uses, uses_from_outside
from gate.index.graph import Graph
from gate.languages import dialect_of
from gate.languages.test_code import is_double, is_in_test_block, is_never_shipped, is_test_framework, is_tooling
from gate.text import decode


class _KeptProduction(msgspec.Struct):
    state: str
    paths: list[str]


def with_production(graph: Graph, settings: Settings) -> Settings:
    """The settings for the stored graph. The answer is kept with the graph."""
    state = f"{graph.revision()} {settings.digest}"
    text = graph.kept("production")
    stored = msgspec.json.decode(text, type=_KeptProduction) if text else None
    if stored is None or stored.state != state:
        stored = _KeptProduction(state, sorted(production_files(graph, settings)))
        graph.keep("production", msgspec.json.encode(stored).decode())
    return replace(settings, production=frozenset(stored.paths))


def with_production_of_change(base: Graph, head: Graph, resolved: Sequence[str], settings: Settings) -> Settings:
    """What is production code on either side counts, so deleting a file or its last user does not make it a test.

    Only the `resolved` files have other edges at the head than at the base.
    """
    known = with_production(base, settings).production
    users = [path for path in resolved if path in known or not _looks_like_test(path, settings)]
    return replace(settings, production=_promote(head, file_uses(head, users) if users else [], known, settings))


def production_files(graph: Graph, settings: Settings) -> frozenset[str]:
    """The files named like tests that the rest of the repository depends on, directly or through each other."""
    candidates = [path for path in graph.paths() if _looks_like_test(path, settings)]
    return _promote(graph, uses_from_outside(graph, candidates) if candidates else [], (), settings)


def _looks_like_test(path: str, settings: Settings) -> bool:
    """Whether a file's name says that it is a test or a tool, such as `vitest.config.ts`."""
    said = settings.declared_test(path)
    return settings.has_test_path(path) or is_tooling(path) if said is None else said


def _promote(graph: Graph, uses: Sequence[FileUse], known: Collection[str], settings: Settings) -> frozenset[str]:
    """Add to the `known` production files those that `uses` lead to, then those that these use, and so on."""
    found = set(known)
    while uses:
        wanted = [use for use in uses if use.target not in found and _may_promote(use, settings)]
        reached = set(_targets_outside_tests(graph, wanted, found))
        found |= reached
        uses = file_uses(graph, reached) if reached else []
    return frozenset(found)


def _may_promote(use: FileUse, settings: Settings) -> bool:
    if not _looks_like_test(use.target, settings) or settings.declared_test(use.target) or is_never_shipped(use.target):
        return False
    # A linker finds `send` in tests/fake_socket.c when the real one is outside the repository.
    if is_double(use.target) and not use.is_import:
        return False
    dialect = dialect_of(use.path)
    return not (dialect and dialect.config) and not settings.is_excluded(use.path)


def _targets_outside_tests(graph: Graph, uses: Iterable[FileUse], production: Collection[str]) -> Iterator[str]:
    """The targets of those uses that do not stand in test-only code of their file, such as Rust's `mod tests`."""
    by_file: dict[str, list[FileUse]] = defaultdict(list)
    for use in uses:
        by_file[use.path].append(use)
    for source, facts in graph.facts(by_file).items() if by_file else ():
        own, lines = by_file[source.path], decode(graph.reader.content(source.blob)).split("\n")
        frameworks = [
            ref.line
            for ref in facts.refs
            if ref.kind == IMPORTS and not ref.owner and is_test_framework(last_name(ref.expr))
        ]
        # A file that imports `pytest` outside a test block serves tests, so what it uses is not promoted.
        if source.path not in production and not all(is_in_test_block(lines, line) for line in frameworks):
            continue
        tests = [range(each.start_line, each.end_line + 1) for each in facts.symbols if each.flags & TEST]
        in_tests = {use for use in own if any(use.line in test for test in tests) or is_in_test_block(lines, use.line)}
        # What only a test block imports exists only there, wherever else its name is written.
        imported = {use.target for use in own if use.is_import and use not in in_tests}
        hidden = {use.target for use in in_tests if use.is_import} - imported
        yield from {use.target for use in own if use not in in_tests} - hidden
