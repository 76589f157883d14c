"""Build constraints: whether two files can be part of one build.

`can_hold(both(implied_by("poll_linux.go"), "windows"))` is False.
"""

from __future__ import annotations

import re
from collections.abc import Container
from functools import lru_cache
from itertools import product

from gate.regex import lazy

_UNIX = frozenset({
    "aix", "android", "darwin", "dragonfly", "freebsd", "hurd", "illumos", "ios", "linux", "netbsd", "openbsd",
    "solaris",
})  # fmt: skip
_SYSTEMS = _UNIX | {"js", "nacl", "plan9", "wasip1", "windows", "zos"}
_IMPLIED_SYSTEM = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
"""A build for Android also has the files for Linux."""
_PROCESSORS = frozenset({
    "386", "amd64", "arm", "arm64", "loong64", "mips", "mipsle", "mips64", "mips64le", "ppc64", "ppc64le", "riscv64",
    "s390x", "sparc64", "wasm",
})  # fmt: skip
_USUAL = frozenset({"linux", "unix", "amd64", "gc", "cgo"})
"""The tags of the default build."""
_MAX_FREE_TAGS = 8
"""Each tag that is no platform doubles the builds that `can_hold` tries."""
_MAX_TOKENS = 200
_CACHED_CONSTRAINTS = 4096
_TOKEN = lazy(r"&&|\|\||[!()]|[\w.]+")
_TAG = lazy(r"[\w.]+")


def stated(preamble: str) -> str:
    """The constraint in the comments above a package clause, in the syntax of `//go:build` and without spaces."""
    if found := re.search(r"^//go:build[ \t]+(.*)", preamble, re.MULTILINE):
        return "".join(found.group(1).split())
    lines = re.findall(r"^//[ \t]*\+build[ \t]+(.*)", preamble, re.MULTILINE)
    options = ["||".join(line.replace(",", "&&").split()) for line in lines]
    return options[0] if len(options) == 1 else both(*options)


def implied_by(path: str) -> str:
    """The constraint in a name such as `poll_linux_arm64.go`."""
    words = path.rpartition("/")[2].partition(".")[0].removesuffix("_test").split("_")[1:]
    processor = words.pop() if words and words[-1] in _PROCESSORS else ""
    return both(words[-1] if words and words[-1] in _SYSTEMS else "", processor)


def both(*constraints: str) -> str:
    return "&&".join(f"({each})" for each in constraints if each)


def is_usual(constraint: str) -> bool:
    """Whether `constraint` holds for a current Go on linux/amd64, without tags."""
    tokens = _TOKEN.findall(constraint)[:_MAX_TOKENS]
    return _any_of(tokens[::-1], _USUAL | {token for token in tokens if token.startswith("go1.")})


def is_built(constraint: str) -> bool:
    """False for a file that `ignore` keeps out of every build."""
    return "ignore" not in constraint or can_hold(both(constraint, "!ignore"))


@lru_cache(maxsize=_CACHED_CONSTRAINTS)
def can_hold(constraint: str) -> bool:
    """Whether some platform and set of tags satisfies `constraint`. True where that is too costly to find out."""
    tokens, tags = _TOKEN.findall(constraint), set(_TAG.findall(constraint))
    free = sorted(tags - _SYSTEMS - _PROCESSORS - {"unix"})
    if not tokens or len(free) > _MAX_FREE_TAGS or len(tokens) > _MAX_TOKENS:
        return True
    systems = {frozenset({os, _IMPLIED_SYSTEM.get(os, ""), "unix" * (os in _UNIX)} & tags) for os in _SYSTEMS}
    choices = product(systems, {"", *tags & _PROCESSORS}, *[("", tag) for tag in free])
    return any(_any_of(tokens[::-1], {*system, *others}) for system, *others in choices)


def _any_of(stack: list[str], tags: Container[object]) -> bool:
    """Evaluate the reversed tokens of an expression, up to its closing bracket."""
    result, term = False, True
    while stack and (token := stack.pop()) != ")":
        if token == "||":
            result, term = result or term, True
        elif token != "&&":
            term = _operand(token, stack, tags) and term
    return result or term


def _operand(token: str, stack: list[str], tags: Container[object]) -> bool:
    if token == "!":
        return not (stack and _operand(stack.pop(), stack, tags))
    return _any_of(stack, tags) if token == "(" else token in tags
