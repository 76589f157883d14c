"""Path globs, in the policy's dialect and as a base for git's and GitHub's.

Each wildcard but the last compiles to an atomic group, so no pattern can make a match backtrack without end.

`pathspec` cannot take this over. In 1.1.1, `*a*a*a*a*a*a*a*a*b` takes 4 seconds on a name of 40 `a`s, against a
millisecond here, and a policy's glob may be fifty times as long. It would also change what policies mean: it does not
match `app/[id]/**` to a folder named `[id]`, `#x` to a file of that name, or `v[[:digit:]]` to `v1`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from gate.regex import lazy

MAX_LENGTH = 1000
MAX_ALTERNATIVES = 64

_TOKEN = lazy(r"\\.|\[[!^]?\]?(?:\[:[a-z]+:\]|[^\]])*+\]|.", re.DOTALL)
_PLAIN_TOKEN = lazy(r"\\.|.", re.DOTALL)
_BRACES = lazy(r"(?<!\\)\{([^{},]*,[^{}]*)\}")
_WINDOWS_SEPARATOR = lazy(r"\\(?![\[\]{}!?])")
_NAMED_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "lower": "a-z",
    "upper": "A-Z",
    "space": " \t",
}
_FOLDERS = "(?:[^/]++/)"


def translate(pattern: str, *, descend: bool, classes: bool = True) -> str:
    """A regular expression for a gitignore-style pattern, to be matched in full against `path + "/"`.

    With `descend`, a pattern that matches a folder also matches everything in it.
    """
    names = [name for name in pattern.split("/") if name]
    if "/" not in pattern.rstrip("/") or not names:
        names.insert(0, "**")
    if names[-1] == "**" or pattern.endswith("/"):
        names.append("*")
        descend = True
    runs = [""]
    for name in names:
        if name == "**":
            runs.append("")
        else:
            runs[-1] += _name(name, classes)
    if descend:
        runs.append("")
    return _between_wildcards(runs, _FOLDERS)


def _name(glob: str, classes: bool) -> str:
    runs = [""]
    for token in (_TOKEN if classes else _PLAIN_TOKEN).findall(glob):
        if token == "*":
            runs.append("")
        elif token == "?":
            runs[-1] += "[^/]"
        elif token[0] == "[" and len(token) > 2:
            runs[-1] += _class(token[1:-1])
        else:
            runs[-1] += re.escape(token.removeprefix("\\") or token)
    return f"(?>{_between_wildcards(runs, '[^/]')}/)"


def _class(body: str) -> str:
    negated = body[0] in "!^"
    body = re.sub(r"\[:([a-z]+):\]", lambda named: _NAMED_CLASSES.get(named[1], ""), body[negated:])
    ranges = ((low, high or low) for low, high in re.findall(r"(.)(?:-(.))?", body, re.DOTALL))
    members = "".join(f"{re.escape(low)}-{re.escape(high)}" for low, high in ranges if low <= high)
    return f"(?!/)[{'^' * negated}{members}]" if members else "(?!)"


def _between_wildcards(runs: list[str], unit: str) -> str:
    """The fixed `runs` with any number of `unit` between them. An inner run takes its first fit and keeps it."""
    if len(runs) == 1:
        return runs[0]
    inner = "".join(f"(?>{unit}*?{run})" for run in runs[1:-1] if run)
    return f"{runs[0]}{inner}{unit}*{runs[-1]}"


def alternatives(glob: str) -> list[str]:
    """`glob` with its `{a,b}` written out. Raises ValueError past the limits."""
    if len(glob) > MAX_LENGTH:
        raise ValueError(f"is longer than {MAX_LENGTH:,} characters")
    done, pending = [], [glob]
    while pending:
        text = pending.pop()
        if found := _BRACES.search(text):
            pending += [text[: found.start()] + choice.strip() + text[found.end() :] for choice in found[1].split(",")]
        else:
            done.append(text)
        if len(done) + len(pending) > MAX_ALTERNATIVES:
            raise ValueError(f"has more than {MAX_ALTERNATIVES} alternatives")
    return done


class Glob:
    """One policy glob: `path`, `path::name` or either after `!`."""

    def __init__(self, text: str) -> None:
        self.negated = text.startswith("!")
        path, _, name = text.removeprefix("!").partition("::")
        self._names = alternatives(name) if name else []
        path = _WINDOWS_SEPARATOR.sub("/", path)
        path = path[1:] if path.startswith("./") or path == "." else path
        paths = alternatives(path)
        self._literal = max(re.split(r"[*?/]", re.split(r"[\[{\\]", path)[0]), key=len)
        # Routers name folders `[id]`, so brackets also stand for themselves.
        readings = (True, False) if "[" in path else (True,)
        expressions = (translate(each, descend=True, classes=classes) for each in paths for classes in readings)
        self._pattern = lazy("|".join(expressions))

    def matches_path(self, path: str) -> bool:
        return self._literal in path and self._pattern.fullmatch(path + "/") is not None

    def matches(self, symbol_id: str) -> bool:
        """Whether a path or symbol id fits. A name without a parameter list stands for every overload."""
        if self._literal not in symbol_id:
            return False
        path, _, name = symbol_id.partition("::")
        if not self.matches_path(path):
            return False
        bare = name.partition("(")[0]
        return not self._names or (bool(name) and any(name == n or fnmatchcase(bare, n) for n in self._names))


compile_glob = lru_cache(maxsize=4096)(Glob)


def decide(globs: Iterable[str], symbol_id: str) -> bool | None:
    """What the last glob that matches says: True, or False after `!`. None if none matches."""
    decision = None
    for glob in map(compile_glob, globs):
        if glob.matches(symbol_id):
            decision = not glob.negated
    return decision
