"""The working tree and the staged tree, read without touching the user's index."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import CompletedProcess, Popen
from tempfile import TemporaryDirectory

from gate.errors import AnalysisError
from gate.git.model import FILE, KIND_BITS, Entry, Snapshot, as_text
from gate.git.objects import object_id
from gate.git.process import Git, Location, failure

MAX_HASHED_BYTES = 32 << 20
"""A larger file, such as a database dump that is lying about, is far beyond any source that is read."""

# Writing a scratch index must leave no shared index in the repository, and run none of its hooks.
SCRATCH = ("-c", "core.splitIndex=false", "-c", f"core.hooksPath={os.devnull}")
_UPDATE = (*SCRATCH, "-c", "core.sparseCheckout=false", "-c", "core.safecrlf=false", "update-index", "-z")
_STATUS = ("status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=dirty")


@contextmanager
def scratch_index(git: Git) -> Iterator[tuple[Git, Path]]:
    """Git with an index of its own, and where that index is."""
    with TemporaryDirectory(prefix="blast-gate-") as folder:
        index = Path(folder) / "index"
        yield git.with_environment({"GIT_INDEX_FILE": str(index)}), index


class Worktree:
    """Takes snapshots of the files on disk, and serves their blobs, which are in no object store."""

    def __init__(self, git: Git, location: Location) -> None:
        self._git = git
        self._location = location
        self._files: dict[str, tuple[bytes, bytes]] = {}  # blob id -> its path, and that path's line of the index
        self._started: Popen[bytes] | None = None

    def __contains__(self, blob: str) -> bool:
        return blob in self._files

    def staged_tree(self) -> str:
        """The tree that a commit would record. `write-tree` rewrites the index that it reads, so it gets a copy."""
        with scratch_index(self._git) as (git, index):
            if self._location.index.exists():
                shutil.copy2(self._location.index, index)
            done = git.attempt(*SCRATCH, "write-tree", "--missing-ok")
            if done.returncode == 0:
                return done.stdout.decode().strip()
            if unmerged := git.run("ls-files", "--unmerged", "-z"):
                path = as_text(unmerged.split(b"\0")[0].split(b"\t", 1)[1])
                raise AnalysisError(f"{path} has an unresolved conflict. Resolve it and 'git add' it first.")
            raise failure(done)

    def snapshot(self, head_tree: str) -> Snapshot:
        """What `git add --all` would stage, as differences from HEAD's tree."""
        with self._scratch_store() as git:  # with a sparse index even `git status` writes trees
            return self._snapshot(git, head_tree)

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """Let git look through the files meanwhile, for a snapshot that is taken before the block ends."""
        with self._scratch_store() as git, git.start(_STATUS) as self._started:
            try:
                yield
            finally:
                if self._started is not None:
                    self._started.kill()
                self._started = None

    def _status(self, git: Git) -> bytes:
        if self._started is None:
            return git.run(*_STATUS)
        out, err = self._started.communicate()
        code, self._started = self._started.returncode, None
        if code:
            raise failure(CompletedProcess(_STATUS, code, out, err))
        return out

    @contextmanager
    def _scratch_store(self) -> Iterator[Git]:
        """Git that reads the repository's objects, and writes new ones where they are thrown away."""
        objects = self._git.environment.get("GIT_OBJECT_DIRECTORY") or self._location.common_dir / "objects"
        with TemporaryDirectory(prefix="blast-gate-") as folder:
            Path(folder, "info").mkdir()
            Path(folder, "info", "alternates").write_bytes(os.fsencode(objects))
            yield self._git.with_environment({"GIT_OBJECT_DIRECTORY": folder})

    def _snapshot(self, git: Git, head_tree: str) -> Snapshot:
        committed: dict[bytes, Entry | None] = {}
        current: dict[bytes, Entry | None] = {}
        edited: dict[bytes, bytes] = {}
        for record in self._status(git).split(b"\0"):
            if record.startswith(b"1 "):
                _, state, _, head_mode, mode, disk_mode, head_id, id, path = record.split(b" ", 8)
                committed[path] = _entry(head_mode, head_id)
                current[path] = _entry(mode, id) if state.endswith(b".") else None
                if not state.endswith(b".") and int(disk_mode):
                    edited[path] = _index_line(mode, id, path)
            elif record.startswith(b"u "):
                _, _, _, _, mode, _, disk_mode, _, id, _, path = record.split(b" ", 10)
                current[path] = None
                if int(disk_mode):
                    edited[path] = _index_line(mode, id, path)
            elif record.startswith(b"? ") and not record.endswith(b"/"):  # a folder here is another repository
                edited[record[2:]] = b""
        for path in list(edited):
            if (stand_in := self._stand_in(path)) is not None:
                current[path], self._files[stand_in] = Entry(FILE, stand_in), (path, edited.pop(path))
        if edited:
            with scratch_index(git) as (scratch, _):
                hashed = _add(scratch, edited, "--info-only")
            current.update(hashed)
            self._files.update({e.id: (path, edited[path]) for path, e in hashed.items() if e.kind == FILE})
        changed = {as_text(path): e for path, e in sorted(current.items()) if e != committed.get(path, ())}
        overrides = {path: e.id if e and e.kind == FILE else None for path, e in changed.items()}
        return Snapshot(
            "worktree", head_tree, overrides, {path: e for path, e in changed.items() if e and e.kind != FILE}
        )

    def _stand_in(self, path: bytes) -> str | None:
        """An id for a file that is too large to be hashed. It changes when the file is written."""
        try:
            found = os.lstat(self._git.directory / os.fsdecode(path))
        except OSError:
            return None  # git says what is wrong with it
        if not stat.S_ISREG(found.st_mode) or found.st_size <= MAX_HASHED_BYTES:
            return None
        return object_id(self._location.hash_name, "blob", b"%s\0%d %d" % (path, found.st_size, found.st_mtime_ns))

    def size(self, blob: str) -> int:
        return self._place(blob).stat().st_size

    def read(self, blob: str) -> bytes:
        """Exactly the bytes that `blob` names, since results are cached under that id."""
        path, index_line = self._files[blob]
        if self._place(blob).is_file():
            data = self._place(blob).read_bytes()
            if blob in (self._stand_in(path), object_id(self._location.hash_name, "blob", data)):
                return data
            data = data.replace(b"\r\n", b"\n")
            if object_id(self._location.hash_name, "blob", data) == blob:
                return data
            # An encoding or a filter applies: let git convert the file.
            with self._scratch_store() as store, scratch_index(store) as (git, _):
                if _add(git, {path: index_line}).get(path) == Entry(FILE, blob):
                    return git.run("cat-file", "blob", blob)
        raise AnalysisError(f"{as_text(path)} changed while it was being analysed. Run the command again.")

    def _place(self, blob: str) -> Path:
        return self._git.directory / os.fsdecode(self._files[blob][0])


def _add(git: Git, files: Mapping[bytes, bytes], *flags: str) -> dict[bytes, Entry]:
    """Add files to a scratch index. Their old entries go in first: line endings and modes depend on them."""
    if seed := b"".join(files.values()):
        git.run(*_UPDATE, "--index-info", input=seed)
    git.run(*_UPDATE, "--add", "--remove", "--replace", *flags, "--stdin", input=b"\0".join(files) + b"\0")
    added = {}
    for record in git.run("ls-files", "--stage", "-z").split(b"\0")[:-1]:
        fields, path = record.split(b"\t", 1)
        mode, id, _ = fields.split()
        added[path] = Entry(int(mode, 8) & KIND_BITS, id.decode())
    return added


def _entry(mode: bytes, id: bytes) -> Entry | None:
    return Entry(int(mode, 8) & KIND_BITS, id.decode()) if int(mode) else None


def _index_line(mode: bytes, id: bytes, path: bytes) -> bytes:
    return b"%s %s\t%s\0" % (mode, id, path) if int(mode) else b""
