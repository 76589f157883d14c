"""Finding a repository, and running the git program in it."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct, structs

from gate.errors import AnalysisError, UsageError
from gate.git.model import as_text

# Git sets these for a hook. They describe the hook's repository and must not reach another.
_LOCATION = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
_STORES = ("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE")
_FIXED = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_REPLACE_OBJECTS": "1", "GIT_TERMINAL_PROMPT": "0", "LANGUAGE": "en"}


class Git(Struct, frozen=True):
    """The git program, in one directory and environment."""

    directory: Path
    environment: dict[str, str]

    def with_environment(self, changes: Mapping[str, str]) -> Git:
        return Git(self.directory, {**self.environment, **changes})

    def start(self, words: Sequence[str], stderr: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [_program(*os.get_exec_path(self.environment)), "-C", str(self.directory), "-c", "core.fsmonitor=", *words],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )

    def attempt(self, *words: str, input: bytes | None = None) -> subprocess.CompletedProcess[bytes]:
        """Run a command whose failure the caller reads."""
        with self.start(words) as process:
            out, err = process.communicate(input)
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def run(self, *words: str, input: bytes | None = None) -> bytes:
        done = self.attempt(*words, input=input)
        if done.returncode:
            raise failure(done)
        return done.stdout

    def text(self, *words: str, input: bytes | None = None) -> str:
        return as_text(self.run(*words, input=input)).strip()

    def ask(self, *words: str) -> str | None:
        """The answer of a command that exits with 1 to say that there is none."""
        done = self.attempt(*words)
        if done.returncode not in (0, 1):
            raise failure(done)
        return None if done.returncode else as_text(done.stdout).strip()

    def path(self, name: str) -> Path:
        """Where git keeps `name`, such as `index` or `hooks`."""
        return self.directory / os.fsdecode(self.run("rev-parse", "--git-path", name).removesuffix(b"\n"))


@cache
def _program(*folders: str) -> str:
    """Git's full path. For a bare `git`, Windows looks first in the current folder, which is the judged repository."""
    for folder in filter(os.path.isabs, folders):
        file = os.path.join(folder, "git.exe" if os.name == "nt" else "git")
        if os.path.isfile(file) and os.access(file, os.X_OK):
            return file
    raise AnalysisError("git was not found. Install it, or add its folder to PATH.")


def failure(done: subprocess.CompletedProcess[bytes]) -> AnalysisError:
    command = next((word for word in done.args if not word.startswith("-") and "=" not in word), "")
    return AnalysisError(f"git {command} failed: {_complaint(done)}")


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    lines = [line.strip().removeprefix("fatal: ").removeprefix("error: ") for line in as_text(done.stderr).split("\n")]
    return " ".join([line for line in lines if line][:6]) or f"exit status {done.returncode}"


def as_lines(words: Sequence[str]) -> bytes:
    """Input for a command's `--stdin`."""
    return "".join(f"{word}\n" for word in words).encode()


class Location(Struct, frozen=True):
    """Where the parts of a repository are."""

    root: Path | None
    git_dir: Path
    common_dir: Path
    index: Path
    hash_name: str


def locate(directory: Path) -> tuple[Location, Git]:
    """The repository that holds `directory`, with git's variables honoured only if they describe that one."""
    if not directory.is_dir():
        raise UsageError(f"{directory} is not a directory.")
    directory = directory.resolve()
    inherited = {**os.environ, **_FIXED}
    plain = {name: value for name, value in inherited.items() if name not in _LOCATION + _STORES}
    found = _probe(Git(directory, plain))
    environment = plain
    here = Path.cwd().resolve() if len(plain) != len(inherited) else None
    if here and isinstance(named := _probe(Git(here, inherited)), Location):
        same = isinstance(found, Location) and found.git_dir == named.git_dir
        if same or directory == here:
            # With GIT_DIR alone git takes the current folder for the root, which is wrong after a `cd`.
            if isinstance(found, Location) and same and "GIT_WORK_TREE" not in inherited:
                named = structs.replace(named, root=found.root)
            found = named
            environment = {name: value for name, value in inherited.items() if name not in _LOCATION}
            environment["GIT_INDEX_FILE"] = str(named.index)
    if isinstance(found, str):
        if found.startswith("not a git repository (or any"):
            raise UsageError(f"{directory} is not in a git repository. Run from one, or name it with -C DIR.")
        raise AnalysisError(f"git cannot open {directory}: {found}")
    if "GIT_DIR" in inherited and environment is not plain:
        environment["GIT_DIR"] = str(found.git_dir)
        if found.root:
            environment["GIT_WORK_TREE"] = str(found.root)
    return found, Git(found.root or found.git_dir, environment)


def _probe(git: Git) -> Location | str:
    """The repository that git finds, or why it finds none."""
    paths = ("--git-dir", "--git-common-dir", "--git-path", "index")
    done = git.attempt("rev-parse", "--is-inside-work-tree", "--show-object-format", *paths, "--show-cdup")
    if done.returncode:
        return _complaint(done)
    inside, hash_name, *places = os.fsdecode(done.stdout).split("\n")
    git_dir, common_dir, index, root = ((git.directory / place).resolve() for place in places[:4])
    has_files = inside == "true" or bool(places[3])
    return Location(root if has_files else None, git_dir, common_dir, index, hash_name)
