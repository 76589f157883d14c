"""What could not be analysed, as far as it can bear on a change.

hiding_users(graph, ["rate"], settings)      # if the part of shop.py that does not parse spells `rate`
# [Gap("shop.py", "..., where `rate` may be used")]
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from gate.diff.outlines import Pair, Version
from gate.git import FileChange
from gate.impact.settings import Settings
from gate.index.reader import SourceReader
from gate.languages import dialect_of, may_be_script, unsupported_language, unsupported_script
from gate.languages.language import is_minified
from gate.model import Gap
from gate.text import decode

if TYPE_CHECKING:
    from gate.index.graph import Graph

MAX_SEARCHED_BYTES = 32_000_000
"""A larger file that was not parsed is not searched for a changed name either."""
_MIN_NAME_LENGTH = 4
"""A shorter name turns up anywhere."""


def in_changed_files(reader: SourceReader, changes: Sequence[FileChange], pairs: Sequence[Pair]) -> Iterator[Gap]:
    read = {side.path for pair in pairs for side in pair.sides()}
    for change in changes:
        path = change.new_path or change.old_path or ""
        blob = change.new_blob or change.old_blob
        if change.submodule:
            yield Gap(path, "a submodule: its code is not analysed")
        elif blob and (reason := unsupported_language(path)):
            yield Gap(path, reason)
        elif _is_link(change) and (dialect_of(path) or unsupported_language(path) or path in read):
            yield Gap(path, "a symbolic link: what it leads to is not analysed under this name")
        elif blob and may_be_script(path) and (reason := unsupported_script(reader.start(blob))):
            yield Gap(path, reason)
    for pair in pairs:
        if pair.new is not None and pair.new.facts.gap:
            if pair.old is None or _unread_text(reader, pair.old) != _unread_text(reader, pair.new):
                yield Gap(pair.new.path, pair.new.facts.gap)
        elif pair.old is not None and pair.old.facts.gap and not pair.old.facts.fingerprints:
            yield Gap(pair.old.path, f"at the base: {pair.old.facts.gap}")


def _is_link(change: FileChange) -> bool:
    """Whether a path is a symbolic link on either side. Submodules aside, nothing else lacks a blob."""
    return bool((change.old_path and not change.old_blob) or (change.new_path and not change.new_blob))


def not_analysed(changes: Sequence[FileChange], pairs: Sequence[Pair]) -> list[str]:
    """The changed files that are in no language that is read."""
    read = {side.path for pair in pairs for side in pair.sides()}
    return sorted({path for each in changes for path in (each.old_path, each.new_path) if path} - read)


def _unread_text(reader: SourceReader, version: Version) -> object:
    """A part that the grammar rejects on both sides, and that the change left alone, hides nothing of the change."""
    if not version.facts.fingerprints:
        return version.source.blob
    lines = decode(reader.content(version.source.blob)).split("\n")
    return sorted("".join("".join(lines[first - 1 : last]).split()) for first, last in version.facts.unread)


def in_resolution(
    graph: Graph, changed: Sequence[Version], settings: Settings, lost: Collection[tuple[str, str]] = ()
) -> Iterator[Gap]:
    """What may keep users of the changed files out of the graph: unreadable configuration, and unresolved imports.

    `lost` holds the path and specifier of imports that resolved at the base. Their users are known from there.
    """
    from gate.impact.own_imports import naming
    from gate.impact.unreadable_configs import unreadable_configs

    changed = [version for version in changed if not settings.is_excluded(version.path)]
    imports = naming(graph, changed, settings)
    files = {(version.path, version.source.dialect.family) for version in changed}
    yield from unreadable_configs(graph, files, {each.path for each in imports})
    for each in imports:
        if (each.path, each.spec) not in lost:
            yield Gap(
                each.path, f"the import of `{each.spec}` on line {each.line} is unresolved, and may mean {each.target}"
            )


def hiding_users(graph: Graph, names: Collection[str], settings: Settings) -> Iterator[Gap]:
    """Files whose unreadable parts spell one of `names`, and so may hold a dependent that was missed."""
    distinctive = {name for name in names if len(name) >= _MIN_NAME_LENGTH}
    for path, reason, words in graph.gaps() if distinctive else ():
        dialect = dialect_of(path)
        if settings.is_excluded(path) or (dialect and dialect.config):
            continue
        spelled = min(distinctive.intersection(words), default=None) if words else _spelled_in(graph, path, distinctive)
        if spelled is not None:
            yield Gap(path, f"{reason}, where `{spelled}` may be used")


def _spelled_in(graph: Graph, path: str, names: Collection[str]) -> str | None:
    """The first of `names` in a file that was not parsed at all. A minified bundle is a copy, and no user."""
    from gate.index.names import families_declaring

    repo = graph.reader.repo
    blob, file = repo.blob_at(graph.snapshot, path), graph.by_id([path])[path]
    if blob is None or repo.size(blob) > MAX_SEARCHED_BYTES or is_minified(source := decode(repo.read(blob))):
        return None
    for name in sorted(names):
        # The name comes first in the pattern, and the boundary before it last, so that `re` can scan for a literal.
        if name in source and re.search(rf"{re.escape(name)}\b(?<!\w{re.escape(name)})", source):
            # A whole file spells many words, so a name that only other languages declare does not count.
            families = families_declaring(graph, name)
            if not families or file.family in families:
                return name
    return None


def in_order(gaps: Iterator[Gap] | Sequence[Gap], settings: Settings) -> list[Gap]:
    """One for each path that is not excluded."""
    first: dict[str, Gap] = {}
    for gap in gaps:
        first.setdefault(gap.path, gap)
    return [first[path] for path in sorted(first) if not settings.is_excluded(path)]
