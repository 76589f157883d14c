"""CODEOWNERS, by GitHub's rules or GitLab's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from gate.git import Repo, Snapshot
from gate.model import Owner
from gate.policy.globs import MAX_LENGTH, translate
from gate.regex import Regex, lazy
from gate.text import decode

Dialect = Literal["github", "gitlab"]

LOCATIONS: dict[Dialect, tuple[str, ...]] = {
    "github": (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"),
    "gitlab": ("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"),
}
MAX_BYTES = 3 * 1024 * 1024

_LINE = lazy(r"\s*((?:\\.|[^\s\\#])++)(?:\s([^#]*+))?(?:#.*)?")
_OWNER = lazy(r"@[\w.-]+(?:/[\w.-]+)*|[^@\s,;]+@[\w-]+(?:\.[\w-]+)+")
_WILDCARD = lazy(r"\\.|[*?/]")
_SECTION = lazy(r"\^?\[([^\]]+)\](?:\[\s*\d*\s*\])?(?:\s(.*))?")
_GITLAB_ENTRY = lazy(r"(!?)((?:\\.|\S)++)(.*)")
_GITLAB_OWNER = lazy(rf"(?<![\w@])(?:@@\w+|{_OWNER.pattern})")


class CodeOwners:
    """The last line that matches a path names its owners. Lines that GitHub would skip are skipped."""

    def __init__(self, text: str = "") -> None:
        self._lines: list[tuple[str, str, tuple[str, ...]]] = []
        for found in filter(None, map(_LINE.fullmatch, text.split("\n"))):
            pattern, owners = found[1], (found[2] or "").split()
            if _is_valid(pattern) and all(map(_OWNER.fullmatch, owners)):
                literal = max(_WILDCARD.split(pattern), key=len)
                self._lines.append((literal, pattern, tuple(dict.fromkeys(owners))))
        self._lines.reverse()

    def of(self, path: str) -> tuple[str, ...]:
        """The owners of a path, as the file writes them."""
        for literal, pattern, owners in self._lines:
            # The plain search spares compiling nearly all of a long file.
            if literal in path and _compile(pattern).fullmatch(path + "/"):
                return owners
        return ()

    def group(self, paths: Iterable[str]) -> list[Owner]:
        """Each owner with their share of `paths`, the largest share first."""
        shares: dict[str, Owner] = {}
        for path in sorted(set(paths)):
            # Handles and addresses are the same in any letter case.
            for key, owner in {owner.lower(): owner for owner in self.of(path)}.items():
                shares.setdefault(key, Owner(owner, [])).paths.append(path)
        return sorted(shares.values(), key=lambda share: (-len(share.paths), share.owner))


def _is_valid(pattern: str) -> bool:
    unsupported = pattern.startswith(("!", "\\#")) or re.search(r"(?<!\\)\[|\*\*\*", pattern)
    return len(pattern) <= MAX_LENGTH and not unsupported


@cache
def _compile(pattern: str) -> Regex[str]:
    return re.compile(translate(pattern, descend=not pattern.endswith("/*"), classes=False))


class GitLabOwners(CodeOwners):
    """Each `[Section]` adds the owners of its last matching line, unless it excludes the path with `!pattern`."""

    def __init__(self, text: str) -> None:
        self._sections: dict[str, list[tuple[bool, str, list[str]]]] = {}
        section, defaults = "", []
        for line in map(str.strip, text.split("\n")):
            if heading := _SECTION.fullmatch(line):
                section, defaults = heading[1].lower(), _GITLAB_OWNER.findall(heading[2] or "")
            elif not line.startswith("#") and (entry := _GITLAB_ENTRY.fullmatch(line)) and len(entry[2]) <= MAX_LENGTH:
                owners = _GITLAB_OWNER.findall(entry[3]) or defaults
                self._sections.setdefault(section, []).append((bool(entry[1]), entry[2], owners))

    def of(self, path: str) -> tuple[str, ...]:
        found: list[str] = []
        for entries in self._sections.values():
            matches = [each for each in entries if _compile_gitlab(each[1]).fullmatch(path + "/")]
            if matches and not any(excludes for excludes, _, _ in matches):
                found += matches[-1][2]
        return tuple(dict.fromkeys(found))


@cache
def _compile_gitlab(pattern: str) -> Regex[str]:
    """`a/b.py` matches at any depth, and only a final slash takes in a folder's files."""
    anchored = pattern if pattern.startswith("/") else f"**/{pattern}"
    return re.compile(translate(re.sub(r"\*\*$", "*", anchored), descend=False))


def load_owners(repo: Repo, snapshot: Snapshot, dialect: Dialect | None = None) -> CodeOwners:
    """The first CODEOWNERS file in the forge's order. Like GitHub, it does not load one that is too large."""
    if dialect is None:
        has_gitlab = any(repo.blob_at(snapshot, path) for path in (".gitlab-ci.yml", ".gitlab/CODEOWNERS"))
        dialect = "gitlab" if has_gitlab and not repo.blob_at(snapshot, ".github/CODEOWNERS") else "github"
    for path in LOCATIONS[dialect]:
        if blob := repo.blob_at(snapshot, path):
            text = decode(repo.read(blob)) if repo.size(blob) < MAX_BYTES else ""
            return GitLabOwners(text) if dialect == "gitlab" else CodeOwners(text)
    return CodeOwners()
