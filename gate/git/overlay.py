"""One repository with the files of another laid into it. Nothing is copied, and neither is written to.

overlay = Overlay(app, library, "lib", cache_dir)
overlay.snapshot_with(app.snapshot("HEAD"), {"lib/tax.py": blob})     # the library's blob, at a path of the app
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from gate.git.model import Snapshot
from gate.git.repo import Repo


class Overlay(Repo):
    """History and trees are the host's. Its index is kept in `cache_dir`, apart from the host's own."""

    def __init__(self, host: Repo, guest: Repo, folder: str, cache_dir: Path) -> None:
        vars(self).update(vars(host))
        self.cache_dir = cache_dir
        self._guest, self._prefix = guest, f"{folder}/"
        self._guest_blobs: set[str] = set()

    def snapshot_with(self, own: Snapshot, files: Mapping[str, str | None]) -> Snapshot:
        """A commit of the host with the guest's blobs at these paths. None hides a file of the host."""
        self._guest_blobs.update(filter(None, files.values()))
        return Snapshot(own.label, own.tree, dict(files))

    def read(self, blob: str) -> bytes:
        return self._guest.read(blob) if blob in self._guest_blobs else super().read(blob)

    def size(self, blob: str) -> int:
        return self._guest.size(blob) if blob in self._guest_blobs else super().size(blob)

    def ignored(self, paths: Iterable[str], snapshot: Snapshot | None = None) -> set[str]:
        """The host's `lib/` in its .gitignore says nothing of the guest's folder of that name."""
        from gate.git.ignore import ignored_paths

        wanted, state, prefix = set(paths), snapshot or self.snapshot(None), self._prefix
        inside = sorted(path.removeprefix(prefix) for path in wanted if path.startswith(prefix))
        found = ignored_paths(inside, lambda path: self.read_path(state, prefix + path)) if inside else ()
        outside = [path for path in wanted if not path.startswith(prefix)]
        return {prefix + path for path in found} | super().ignored(outside, state)

    def prefetch(self, blobs: Iterable[str]) -> None:
        wanted = set(blobs)
        self._guest.prefetch(wanted & self._guest_blobs)
        super().prefetch(wanted - self._guest_blobs)
