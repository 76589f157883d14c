"""Answers the hook event that Claude Code or Cursor sends after a search. Other events cost no heavy import."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from gate.errors import AnalysisError, GateError
from gate.regex import lazy

MAX_COLD_FILES = 2_000
"""A first index of more files than this would outlast the hook's time limit."""
_MAX_NAMES = 12
_SEARCHERS = frozenset({"grep", "egrep", "fgrep", "rg", "ag", "ack", "ugrep", "select-string", "sls"})
_TAKES_A_VALUE = lazy(
    r"-[ABCdDfgjmMtT]|--(glob|iglob|type(-not)?|include|exclude(-dir)?|context|max-count)"
    r"|(?i:-(path|literalpath|include|exclude|context|encoding))"
)
_SYNTAX = lazy("class|const|def|enum|export|from|func|function|impl|import|interface|let|new|pub|struct|type|var")


class _Event(msgspec.Struct):
    hook_event_name: str = "PostToolUse"
    tool_name: str = ""
    tool_input: Any = None
    cwd: str | None = None
    workspace_roots: list[str] = []


def names_in(pattern: str) -> list[str]:
    """The identifiers that a regular expression spells."""
    literal = re.sub(r"\\[A-Za-z]|\[[^\]]*\]", " ", pattern)
    words = [word for word in re.findall(r"[^\W\d]\w{2,}", literal) if not _SYNTAX.fullmatch(word)]
    return list(dict.fromkeys(words))[:_MAX_NAMES]


def searched_for(command: str, escape: str = "\\") -> Iterator[str]:
    """The patterns of the greps in a shell command, other than those that filter a pipe."""
    lexer = shlex.shlex(command.replace(f"{escape}\n", " ").replace("\n", " ; "), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.escape = True, escape
    try:
        words = [";", *lexer]
    except ValueError:  # quoting that only a shell understands
        return
    for at, word in enumerate(words):
        program = re.split(r"[/\\]", word)[-1].lower().removesuffix(".exe")
        if program in _SEARCHERS and words[at - 1] in (";", "&&", "||", "(", "git", "xargs"):
            arguments = list(takewhile(lambda each: each.strip("();<>|&") != "", words[at + 1 :]))
            pairs = list(zip(["", *arguments], arguments, strict=False))
            stated = [each for before, each in pairs if before in ("-e", "--regexp", "-Pattern", "-pattern")]
            free = [each for before, each in pairs if each[:1] != "-" and not _TAKES_A_VALUE.fullmatch(before)]
            yield from stated or free[:1]


def as_path(root: str) -> str:
    """Cursor on Windows writes `c:/shop` as `/c:/shop`, which Windows cannot open."""
    return re.sub(r"^/(?=[A-Za-z]:[/\\])", "", root)


def respond(data: bytes, directory: Path) -> str:
    """The JSON to print, or nothing. It never raises UsageError, since an agent takes exit status 2 for a veto."""
    try:
        event = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Event)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise AnalysisError(f"standard input is not a hook event: {error}") from error
    given = event.tool_input if isinstance(event.tool_input, dict) else {}
    if event.tool_name in ("Bash", "Shell", "PowerShell"):
        escape = "`" if event.tool_name == "PowerShell" else "\\"
        pattern = " ".join(searched_for(str(given.get("command", "")), escape))
    else:
        pattern = str(given.get("pattern") or given.get("query") or "") if event.tool_name == "Grep" else ""
    names = names_in(pattern)
    folder = (directory / as_path(event.cwd or next(iter(event.workspace_roots), "."))).resolve()
    if not names or not any((each / ".git").exists() for each in (folder, *folder.parents)):
        return ""
    try:
        found = _about(folder, names)
    except GateError as error:
        raise AnalysisError(str(error)) from error
    if not found:
        return ""
    if event.hook_event_name[:1].islower():
        return json.dumps({"additional_context": found})
    return json.dumps({"hookSpecificOutput": {"hookEventName": event.hook_event_name, "additionalContext": found}})


def _about(folder: Path, names: list[str]) -> str:
    from gate.agents.augment import augment, augment_lines
    from gate.explore.workspace import Workspace
    from gate.git import Repo
    from gate.index import cache_file
    from gate.report.terminal import plain

    space = Workspace(Repo.open(folder))
    if not cache_file(space.repo).exists() and len(space.repo.files(space.snapshot)) > MAX_COLD_FILES:
        return "blast-gate has not indexed this repository yet. After `blast-gate index`, searches show callers."
    found = plain(augment_lines(augment(space, names)))
    return f"blast-gate, on the names in this search:\n{found}" if found else ""
