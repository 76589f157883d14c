"""Reads a repository's files into facts, and remembers those of the change at hand.

reader.outline(sources := reader.sources([("tax.py", blob), ("logo.png", other)]))
reader.known[sources[0].facts_key]     # the facts of tax.py
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from gate.facts.file import Facts
from gate.git import Repo, Snapshot
from gate.index import Progress, cache_file, packing, rows, workers
from gate.index.recent import RecentFacts
from gate.index.rows import Source
from gate.languages import (
    Dialect,
    config_dialect,
    dialect_of,
    may_be_config,
    may_be_script,
    may_be_template,
    script_dialect,
    template_dialect,
)
from gate.languages.language import MAX_FILE_BYTES
from gate.text import decode

_SHEBANG_BYTES = 512
_MAX_CONFIG_BYTES = 100_000
"""A larger file whose name does not say that it is configuration is data."""
_FILES_SAMPLED = 2_000
"""Enough to guess a repository's main language."""
_TOO_LARGE = bytes(MAX_FILE_BYTES + 1)


class SourceReader:
    def __init__(self, repo: Repo, progress: Progress | None = None, recent: RecentFacts | None = None) -> None:
        self.repo = repo
        self.progress: Progress = progress or (lambda what, done, total: None)
        self.pool = workers.Pool()
        self.recent = recent or RecentFacts()
        self.known = self.recent.for_next_change()
        """By facts key: the files that `outline` has parsed."""

    def __enter__(self) -> SourceReader:
        return self

    def __exit__(self, *error: object) -> None:
        self.pool.close()

    def prepare(self, tree: str) -> None:
        """Before a first build that needs workers, start them: they load while this process loads the database.

        `tree` may be a commit.
        """
        if not os.path.exists(cache_file(self.repo)):
            dialects = map(dialect_of, islice(self.repo.files(Snapshot(tree, tree)), _FILES_SAMPLED))
            families = Counter(dialect.family for dialect in dialects if dialect is not None)
            if workers.is_worth_a_pool(families.total()):
                self.pool.start(families.most_common(1)[0][0])

    def sources(self, files: Iterable[tuple[str, str]]) -> list[Source]:
        """Those of the (path, blob) pairs that are source or steer resolution."""
        found, undecided = [], []
        for path, blob in files:
            if (dialect := dialect_of(path)) is not None:
                found.append(Source(path, blob, dialect))
            elif may_be_script(path) or may_be_config(path) or may_be_template(path):
                undecided.append((path, blob))
        self.repo.prefetch(blob for _, blob in undecided)
        for path, blob in undecided:
            if (dialect := self._dialect_by_content(path, blob)) is not None:
                found.append(Source(path, blob, dialect))
        return found

    def _dialect_by_content(self, path: str, blob: str) -> Dialect | None:
        if may_be_script(path):
            return script_dialect(self.start(blob))
        is_small = self.repo.size(blob) <= _MAX_CONFIG_BYTES
        if may_be_template(path, is_large=not is_small):
            content = self.content(blob)
            # Its marks are ASCII, so only UTF-16 and UTF-32 need decoding, which would cost more than the search.
            is_wide = content is not _TOO_LARGE and b"\0" in content[:_SHEBANG_BYTES]
            if dialect := template_dialect(path, decode(content).encode() if is_wide else content):
                return dialect
        return config_dialect(path, decode(self.repo.read(blob)).encode()) if is_small and may_be_config(path) else None

    def start(self, blob: str) -> bytes:
        """Enough of a blob to hold a `#!` line, as UTF-8."""
        return decode(self.content(blob)[:_SHEBANG_BYTES]).encode()

    def content(self, blob: str) -> bytes:
        """A blob. One over the size limit is not read: zeros stand for it, which the parser refuses as too large."""
        return self.repo.read(blob) if self.repo.size(blob) <= MAX_FILE_BYTES else _TOO_LARGE

    def outline(self, sources: Sequence[Source]) -> None:
        """Parse with fingerprints, into `known`."""
        wanted = list({source.facts_key: source for source in sources if source.facts_key not in self.known}.values())
        self.repo.prefetch(source.blob for source in wanted)

        def here(batch: workers.Batch) -> list[Facts | bytes]:
            return [rows.parse(source, self.content(source.blob), self.recent.fingerprinter) for source in batch]

        def job(batch: workers.Batch) -> tuple[object]:
            return ([(source, self.content(source.blob)) for source in batch],)

        size = sum(min(self.repo.size(source.blob), MAX_FILE_BYTES) for source in wanted[: workers.FILES_FOR_A_POOL])
        done, pooled = 0, workers.is_worth_a_pool(len(wanted), size)
        with workers.paused_collector():
            for batch, found in self.pool.share(wanted, here, workers.outline_batch, job, pooled):
                for source, facts in zip(batch, found, strict=True):
                    self.known[source.facts_key] = packing.unpack(facts) if isinstance(facts, bytes) else facts
                done += len(batch)
                self.progress("reading the change", done, len(wanted))
