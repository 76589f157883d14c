"""Reading objects: through pygit2, and through the git program for the first few and whatever pygit2 cannot find."""

from __future__ import annotations

import contextlib
import hashlib
import re
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from gate.errors import AnalysisError
from gate.git.model import KIND_BITS, Entry, as_text
from gate.git.process import Git, Location, as_lines

if TYPE_CHECKING:
    import pygit2

_READS_BY_GIT = 200
"""Loading pygit2 takes as long as several hundred reads through git, and a small check makes a few dozen."""


def object_id(hash_name: str, kind: str, data: bytes) -> str:
    return hashlib.new(hash_name, b"%s %d\0%s" % (kind.encode(), len(data), data), usedforsecurity=False).hexdigest()


class Objects:
    """The object store of one repository. Threads may share it."""

    def __init__(self, git: Git, location: Location) -> None:
        self._git = git
        self._location = location
        self._batches: dict[str, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._trees: dict[str, dict[str, Entry]] = {}
        self._requests = 0
        self.empty_tree = object_id(location.hash_name, "tree", b"")
        self._entry = re.compile(rb"([0-7]+) ([^\0]*)\0(.{%d})" % (len(self.empty_tree) // 2), re.DOTALL)
        weakref.finalize(self, _stop, self._batches)

    @cached_property
    def _library(self) -> pygit2.Odb | None:
        """libgit2's view of the store. The store alone opens whatever the refs and extensions are, but for SHA-256."""
        if self._location.hash_name != "sha1":
            return None
        import pygit2

        try:
            return pygit2.Odb(str(self._location.common_dir / "objects"))
        except (pygit2.GitError, OSError, UnicodeError):
            return None

    def _library_if_quicker(self) -> pygit2.Odb | None:
        return self._library if self._requests >= _READS_BY_GIT or "pygit2" in sys.modules else None

    def _read_directly(self, id: str) -> bytes | None:
        if (library := self._library_if_quicker()) is None:
            return None
        import pygit2

        try:
            return library.read(id)[1]
        except (KeyError, pygit2.GitError, OSError, ValueError):
            return None  # git fetches it in a partial clone, and otherwise has the last word

    def read(self, id: str) -> bytes:
        data = self._read_directly(id)
        return self._request("--batch", id)[1] if data is None else data

    def size(self, id: str) -> int:
        if (library := self._library_if_quicker()) is not None:
            import pygit2

            with contextlib.suppress(KeyError, pygit2.GitError, OSError, ValueError):
                return library.read_header(id)[1]
        return self._request("--batch-check", id)[0]

    def _request(self, mode: str, id: str) -> tuple[int, bytes]:
        """An object's size, and its content under `--batch`, from a `git cat-file` that stays running."""
        with self._lock:
            self._requests += 1
            # Taken out while in use, so that an interrupted answer is never mistaken for the next one.
            process = self._batches.pop(mode, None) or self._git.start(["cat-file", mode], subprocess.DEVNULL)
            assert process.stdin and process.stdout
            process.stdin.write(as_lines([id]))
            process.stdin.flush()
            header = process.stdout.readline().split()
            if len(header) == 3:
                size = int(header[2])
                wanted = size + 1 if mode == "--batch" else 0
                data = process.stdout.read(wanted)
                if len(data) == wanted:
                    self._batches[mode] = process
                    return size, data[:-1]
            _stop({mode: process})
        if self._promisor:
            raise AnalysisError(f"this partial clone lacks object {id}, and '{self._promisor}' did not supply it.")
        raise AnalysisError(f"git object {id} is missing or damaged. Run 'git fsck', then fetch or clone again.")

    def entries(self, tree: str) -> dict[str, Entry]:
        """One level of a tree, by name."""
        found = self._trees.get(tree)
        if found is None:
            rows = [] if tree == self.empty_tree else self._entry.findall(self.read(tree))
            found = {as_text(name): Entry(int(mode, 8) & KIND_BITS, id.hex()) for mode, name, id in rows}
            if len(self._trees) >= 20_000:
                self._trees.clear()
            self._trees[tree] = found
        return found

    @cached_property
    def _promisor(self) -> str | None:
        """The remote that supplies what a partial clone lacks."""
        settings = self._git.ask("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$")
        for line in (settings or "").splitlines():
            key, _, value = line.partition(" ")
            if key.startswith("extensions."):
                return value
            if value != "false":
                return key.removeprefix("remote.").removesuffix(".promisor")
        return None

    def prefetch(self, ids: Iterable[str]) -> None:
        """In a partial clone, fetch at once what git would fetch one object at a time."""
        wanted = sorted(set(ids))
        if not wanted or not self._promisor:
            return
        if self._library is not None:
            missing = [id for id in wanted if not self._library.exists(id)]
        else:
            local = self._git.text("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
            missing = sorted(set(wanted).difference(local.split()))
        if missing:
            settings = ("-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false")
            flags = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
            try:
                self._git.run(*settings, "fetch", *flags, "--", self._promisor, input=as_lines(missing))
            except AnalysisError as error:
                raise AnalysisError(f"this partial clone lacks files that the analysis needs, and {error}") from None


def _stop(batches: dict[str, subprocess.Popen[bytes]]) -> None:
    for process in batches.values():
        process.kill()
        process.communicate()
