"""Splits the text of any file, analysed or not, into code, strings and what only people read.

In `<p title="total">{{ cart.total }}</p> <!-- total -->`, only the second `total` is code.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Literal, NamedTuple

from gate.proofs.file_kinds import kind_of

Part = Literal["code", "string", "comment", "prose"]

_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TRIPLE = r'"""[\s\S]*?"""|' + r"'''[\s\S]*?'''"
_MARKUP_COMMENT = (
    r"<!--[\s\S]*?-->|\{#(?!(?:if|each|await|key|snippet)\b)[\s\S]*?#\}|@\*[\s\S]*?\*@|<%--[\s\S]*?--%>|<%#[\s\S]*?%>"
    r"|\{\{-?\s*/\*[\s\S]*?\}\}|\{\{![\s\S]*?\}\}|\{%-?\s*comment\b[\s\S]*?endcomment\s*-?%\}|<style\b[\s\S]*?</style>"
)
_EXPRESSION = (
    r"\{\{[\s\S]*?\}\}|\{%[\s\S]*?%\}|<%[\s\S]*?%>|[$*#]\{[^{}\n]*\}"
    r"""|(?<=\s)(?:[:@*#(\[]|v-|x-|ng-|on|asp-for)[\w.:\-)\]]*=(?:"[^"]*"|'[^']*')"""
)
_SCRIPT = r"<script\b[\s\S]*?</script>"
_COMPONENT_TAG = r"<[A-Z][\w.]*"
_SYNTAXES = {
    "slashes": rf"(?P<comment>//.*|/\*[\s\S]*?\*/)|(?P<string>{_TRIPLE}|{_QUOTED}|`(?:[^`\\]|\\.)*`)",
    "hash": rf"(?P<comment>(?<![^\s])#.*|^[ \t]*[rRuU]?(?:{_TRIPLE}))|(?P<string>{_TRIPLE}|{_QUOTED})",
    "config": r"(?P<comment>(?<![^\s])#.*|^[ \t]*(?:;|//|--).*|<!--[\s\S]*?-->)",
    "template": rf"(?P<comment>{_MARKUP_COMMENT})|(?P<script>{_SCRIPT})|(?P<code>{_EXPRESSION})",
    "component": rf"(?P<comment>{_MARKUP_COMMENT})|(?P<script>{_SCRIPT}|\A---[\s\S]*?^---)"
    rf"|(?P<code>{_EXPRESSION}|\{{[^{{}}]*\}}|{_COMPONENT_TAG})",
    "razor": rf"(?P<comment>{_MARKUP_COMMENT}|{_SCRIPT})|(?P<script>@(?:code|functions)?\s*\{{[\s\S]*?(?:^\}}|\Z))"
    rf"""|(?P<code>(?<!\w)@(?:\w+=")?[^<\n"]*|\b(?:asp-for|On\w+)="[^"]*"|{_COMPONENT_TAG})""",
}
_MARKUP = ("template", "component", "razor")


class Region(NamedTuple):
    start: int
    end: int
    part: Part
    in_script: bool = False


class Regions:
    def __init__(self, path: str, text: str) -> None:
        syntax = kind_of(path).syntax
        self._rest: Part = "prose" if syntax in _MARKUP else "code"
        self.marked = _split(syntax, text, 0, len(text))
        self._starts = [region.start for region in self.marked]

    def at(self, offset: int) -> Region:
        index = bisect_right(self._starts, offset) - 1
        return (
            self.marked[index] if index >= 0 and offset < self.marked[index].end else Region(offset, offset, self._rest)
        )


def without_comments(path: str, text: str) -> str:
    kept, start = [], 0
    for region in Regions(path, text).marked:
        if region.part == "comment":
            kept.append(text[start : region.start])
            start = region.end
    return "".join([*kept, text[start:]])


def _split(syntax: str, text: str, start: int, end: int) -> list[Region]:
    found = []
    for match in re.compile(_SYNTAXES[syntax], re.MULTILINE).finditer(text, start, end):
        if match.lastgroup == "script":
            found += _script(text, *match.span())
        else:
            part: Part = (
                "comment" if match.lastgroup == "comment" else "string" if match.lastgroup == "string" else "code"
            )
            found.append(Region(*match.span(), part))
    return found


def _script(text: str, start: int, end: int) -> list[Region]:
    """A script inside markup is code, but for its own comments and strings."""
    found = []
    for inner in _split("slashes", text, start, end):
        found += [Region(start, inner.start, "code", True), inner._replace(in_script=True)]
        start = inner.end
    return [*found, Region(start, end, "code", True)]
