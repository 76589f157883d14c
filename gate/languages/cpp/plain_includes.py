"""Tells the includes that can be added, dropped and sorted freely from those whose place or presence matters.

#include <stdio.h>       plain: a header, at the top of the file, under no condition
#include "opcodes.def"   part of the file's own code
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import groupby

from gate.languages.cpp import CPP_HEADERS
from gate.languages.cpp.directives import Directive
from gate.languages.cpp.surroundings import Surroundings
from gate.languages.cpp.tokens import Token
from gate.regex import lazy

_HEADER_ENDINGS = ("", ".h", *CPP_HEADERS)
_SETS_STATE = lazy(r"(pshpack\d+|poppack|\w*(push|pop|undef|[_-]begin|[_-]end)(_\w+)?|\w+[_-]inl)\.").match
"""Headers that act on the code after them, such as `pshpack1.h`, or that hold definitions."""
_COMES_FIRST = lazy(r"(config|pch|stdafx|precompiled?|prefix|python)\.h(pp)?").fullmatch
_IDLE_PRAGMAS = ("once", "mark", "region", "endregion", "message")


def canonical_includes(surroundings: Surroundings) -> tuple[list[Token], list[str]]:
    """A file's tokens without its plain includes, and with each run of other headers sorted.

    The second result says what must come before the plain ones, such as `#define _GNU_SOURCE`.
    """
    file = surroundings.file
    code_starts = file.tokens[0].start if file.tokens else len(file.code)
    headers = [each for each in file.directives if _is_header(each)]
    plain = [each for each in headers if each.start < code_starts and not surroundings.conditions.at(each.start)]
    replaced: dict[int, str] = {
        token.start: "" for each in headers for token in surroundings.tokens(each.start, each.end)
    }
    for line in file.module_lines:
        if line[0].text == "import" and not surroundings.conditions.at(line[0].start):
            replaced |= {token.start: "" for token in line}
    dropped = {each.start for each in plain}
    for run in _runs([each for each in headers if each.start not in dropped], surroundings):
        specs = [_spec(each) for each in run]
        replaced[run[0].start] = "#include " + " ".join(sorted(set(specs)) + list(_ordered_pairs(run)))
    tokens = [
        Token(replaced[token.start], token.start) if token.start in replaced else token
        for token in file.all_tokens
        if replaced.get(token.start) != ""
    ]
    return tokens, [*_settings(plain, surroundings), *_ordered_pairs(plain)]


def _spec(include: Directive) -> str:
    return "".join(word.text for word in include.words)


def _name(include: Directive) -> str:
    return posixpath.basename(_spec(include)[1:-1].replace("\\", "/")).lower()


def _is_header(directive: Directive) -> bool:
    if directive.name != "include" or not re.fullmatch(r'"[^"]+"|<[^>]+>', _spec(directive)):
        return False
    name = _name(directive)
    return posixpath.splitext(name)[1] in _HEADER_ENDINGS and not _SETS_STATE(name)


def _runs(includes: list[Directive], surroundings: Surroundings) -> Iterator[list[Directive]]:
    """The groups of includes with nothing between them."""
    run = 0
    numbered = []
    for at, each in enumerate(includes):
        run += at > 0 and bool(surroundings.tokens(includes[at - 1].end, each.start))
        numbered.append((run, each))
    for _, group in groupby(numbered, key=lambda pair: pair[0]):
        yield [each for _, each in group]


def _ordered_pairs(includes: list[Directive]) -> Iterator[str]:
    names = [_name(each) for each in includes]
    if "windows.h" in names and "winsock2.h" in names[names.index("windows.h") :]:
        yield "windows.h before winsock2.h"


def _settings(plain: list[Directive], surroundings: Surroundings) -> Iterator[str]:
    """Each directive that configures plain includes after it. One that leads them all lets more be added freely."""
    guards = {word.text for guard in surroundings.file.guards for word in guard.words}
    for each in surroundings.file.directives if plain else ():
        if each.start > plain[-1].start:
            break
        first = each.words[0].text if each.words else ""
        if each.name == "include":
            sets = each in plain and _COMES_FIRST(_name(each)) is not None
        else:
            sets = each.name in ("define", "undef", "pragma") and first not in _IDLE_PRAGMAS
            sets = sets and not (first in guards and _is_guard(first, surroundings))
        if sets:
            after = sorted({_spec(other) for other in plain if other.start > each.start})
            subject = _spec(each) if each.name == "include" else first
            yield " ".join([each.name, subject, *(["first"] if each.start <= plain[0].start else after)])


def _is_guard(name: str, surroundings: Surroundings) -> bool:
    """`#ifndef _GNU_SOURCE` around nothing but its `#define` only looks like an include guard."""
    directives = surroundings.file.directives
    at = directives.index(surroundings.macros[name][0])
    return directives[at + 1].name != "endif"
