"""Renames a symbol wherever the graph proves that it is meant, and lists the places where it cannot tell.

rename(workspace, "cart.py::total", "amount")
edits `def total` and `cart.total()`, and lists `getattr(cart, "total")` as uncertain.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from gate.errors import AnalysisError, UsageError
from gate.explore import rewrite
from gate.explore.rename import kin, proof, sites
from gate.explore.rename.document import Document, occurrences, word
from gate.explore.rename.names import check_name
from gate.explore.rename.sites import Sites
from gate.explore.rewrite import Rewrite
from gate.explore.workspace import Workspace
from gate.impact.lookup import find_symbols
from gate.index.graph import Graph, GraphNode
from gate.languages import dialect_of, script_dialect, unsupported_language
from gate.languages.renaming import Renaming, Spot, renaming_of
from gate.model import path_of
from gate.text import decode, encoding_of

_MAX_SHOWN = 200
"""Characters of the line around an uncertain word."""
_BINARY_PROBE = 512
"""A zero among this many first bytes marks a file as binary, unless it is UTF-16 or UTF-32."""


class Edit(Struct, frozen=True):
    """`column` counts characters from 1. `text` replaces the old name."""

    path: str
    line: int
    column: int
    text: str


class Uncertain(Struct, frozen=True):
    """The old name, left as it is. `text` is its line."""

    path: str
    line: int
    column: int
    reason: str
    text: str


class Move(Struct, frozen=True):
    path: str
    moved_to: str


class Rename(Struct, kw_only=True):
    """The result of `rename`."""

    schema: int = 1
    target: str
    old_name: str
    new_name: str
    applied: bool = False
    symbols: list[str]
    """All that are renamed: the target, with its overrides, constructors and stubs."""
    edits: list[Edit]
    moves: list[Move]
    """Files that must be named after the type that they hold."""
    uncertain: list[Uncertain]
    notices: list[str]
    diff: str


def rename(workspace: Workspace, symbol: str, new: str, apply: bool = False) -> Rename:
    result, rewrites = plan(workspace, symbol, new)
    if apply:
        rewrite.write_all(rewrites)
        result.applied = True
    return result


def plan(workspace: Workspace, symbol: str, new: str) -> tuple[Rename, list[Rewrite]]:
    """The rename, and the files as they would be. Raises UsageError if it is not safe."""
    root = workspace.repo.root
    if root is None:
        raise UsageError("rename edits the working tree, and this repository is bare.")
    return workspace.ask(lambda graph: _plan(graph, root, symbol, new))


def _plan(graph: Graph, root: Path, symbol: str, new: str) -> tuple[Rename, list[Rewrite]]:
    nodes = find_symbols(graph, symbol)
    target, old, family = nodes[0], nodes[0].name, nodes[0].family
    check_name(target, new)
    documents, others = _read(graph, family, old, new)
    resolver = graph.resolver(family)
    mentions = {document.path: document.mentions(resolver, [old]) for document in documents}
    group = kin.renamed_together(graph, nodes, documents, mentions)
    files = [Sites(document, resolver, mentions[document.path], group, old) for document in documents]
    if not any(each.definitions for each in files):
        raise UsageError(f"the source does not spell the name of {target.id}, so there is nothing to rename.")
    notices = list(dict.fromkeys(kin.outside_bases(graph, group, documents, old)))
    notices += kin.duck_typed(target, mentions)
    kin.check_free(graph, family, group, documents, new)
    proof.prove(graph, family, files, old, new)

    edits, uncertain, rewrites, moves = [], [], [], []
    for each in files:
        path, lines = each.document.path, each.document.lines
        for spot in sorted(each.edits):
            edits.append(Edit(path, spot[0], _column(lines, spot), each.edits[spot].spelled(old, new)))
        uncertain += [_uncertain(path, lines, spot, reason) for spot, reason in each.left_alone()]
        if each.edits:
            changed = _on_disk(root, each, old, new)
            if f"{path}::{old}" in group and (moved_to := each.document.renaming.moved_to(path, old, new)):
                moves.append(Move(path, moved_to))
                rewrites += _moved(root, changed, moved_to)
            else:
                rewrites.append(changed)
    for path, text in others.items():
        lines = text.encode().split(b"\n")
        dialect = dialect_of(path)
        reason = (
            sites.OTHER_LANGUAGE if unsupported_language(path) or (dialect and not dialect.config) else sites.OTHER_FILE
        )
        uncertain += [_uncertain(path, lines, spot, reason) for spot in occurrences(text, old)]
    if spelled := [*_other_spellings(graph, family, files, group, old)]:
        uncertain += spelled
        listed = ", ".join(f"{each.path}:{each.line}" for each in spelled)
        notices.append(f"Another language uses it under another name, as a getter or a property. Update {listed}.")
    result = Rename(
        target=target.id if len(nodes) == 1 else target.id.rpartition("(")[0] or target.id,
        old_name=old,
        new_name=new,
        symbols=sorted(group),
        edits=edits,
        moves=moves,
        uncertain=sorted(uncertain, key=lambda each: sites.REASONS.index(each.reason)),
        notices=[*notices, *_unread(graph, target, {document.path for document in documents})],
        diff="".join(map(rewrite.diff, rewrites)),
    )
    return result, rewrites


def _other_spellings(
    graph: Graph, family: str, files: Sequence[Sites], group: Collection[str], old: str
) -> Iterator[Uncertain]:
    """The uses of a renamed symbol that do not spell its name, as Java's `getTotal()` does not Kotlin's `total`."""
    names = {name for each in files if each.definitions for name in each.document.renaming.other_spellings(old)}
    ends = [each for link in graph.links(0, targets=group) for each in (link.source, link.target)] if names else []
    for name in sorted(names) if len({dialect_of(path_of(each)) for each in ends}) > 1 else ():
        for document in _read(graph, family, name, name)[0]:
            for spot, found in sorted(document.mentions(graph.resolver(family), [name]).items()):
                if any(not each.targets.isdisjoint(group) for each in found):
                    yield _uncertain(document.path, document.lines, spot, sites.OTHER_LANGUAGE)


def _read(graph: Graph, family: str, old: str, new: str) -> tuple[list[Document], dict[str, str]]:
    """The family's source files that hold either name, and the text of the other files that hold the old one."""
    files, indexed = graph.reader.repo.files(graph.snapshot), graph.blobs()
    graph.reader.repo.prefetch(files.values())
    own, others = {}, {}
    for done, (path, blob) in enumerate(sorted(files.items())):
        graph.reader.progress("looking for the name", done, len(files))
        data = graph.reader.content(blob)
        if b"\0" in data[:_BINARY_PROBE] and (
            path not in indexed or not encoding_of(data).startswith(("utf-16", "utf-32"))
        ):
            continue
        text = decode(data)
        dialect = (dialect_of(path) or script_dialect(data)) if path in indexed else None
        letters = renaming_of(dialect.folder).letters if dialect else Renaming.letters
        has_old, has_new = (name in text and word(name, letters).search(text) for name in (old, new))
        if dialect and dialect.family == family and not dialect.config:
            if has_old or has_new:
                own[path] = text
        elif has_old:
            others[path] = text
    documents = [Document(source, facts, own[source.path]) for source, facts in graph.facts(own).items()]
    return sorted(documents, key=lambda document: document.path), others


def _unread(graph: Graph, target: GraphNode, seen: Collection[str]) -> Iterator[str]:
    for path, reason, words in graph.gaps():
        dialect = dialect_of(path)
        if not words and path not in seen and dialect and dialect.family == target.family and "larger" in reason:
            yield f"{path} was not searched: it is {reason}."


def _column(lines: Sequence[bytes], spot: Spot) -> int:
    return len(lines[spot[0] - 1][: spot[1]].decode()) + 1


def _uncertain(path: str, lines: Sequence[bytes], spot: Spot, reason: str) -> Uncertain:
    column = _column(lines, spot)
    start = max(0, column - _MAX_SHOWN // 2)
    return Uncertain(path, spot[0], column, reason, lines[spot[0] - 1].decode()[start : start + _MAX_SHOWN].strip())


def _on_disk(root: Path, found: Sites, old: str, new: str) -> Rewrite:
    """The edits, in the file's own encoding and with each line's own ending."""
    path = found.document.path
    before = rewrite.content_of(root / path)
    if before is None:
        raise AnalysisError(f"{path} needs an edit but is not checked out. No file was changed.")
    codec = rewrite.exact_codec(before)
    text = before.decode(codec, errors="replace")
    if decode(before) != found.document.text or text.encode(codec) != before:
        raise AnalysisError(f"{path} on disk is not the text that git reads from it. No file was changed.")
    pieces = re.split(r"(\r\n|\r|\n)", text)
    pieces[::2] = [line.decode() for line in proof.edited(found.document.lines, found.edits, old, new)]
    try:
        return Rewrite(
            root / path, path, before, ("\ufeff" * text.startswith("\ufeff") + "".join(pieces)).encode(codec)
        )
    except UnicodeEncodeError as error:
        raise UsageError(f"'{new}' cannot be written in {path}, which is {codec}. No file was changed.") from error


def _moved(root: Path, changed: Rewrite, path: str) -> list[Rewrite]:
    if (root / path).exists():
        raise UsageError(f"{changed.label} would have to become {path}, which exists. No file was changed.")
    return [Rewrite(root / path, path, None, changed.after), changed._replace(after=None)]
