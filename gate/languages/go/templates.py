"""Reads a template of `text/template` or `html/template`.

In `{{range .Boats}}{{.Berth}}{{end}}`, the first dot is what `Execute` is given, and the second one of its `Boats`.
"""

from __future__ import annotations

import re

from gate.extract.values import implied_member
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, Facts
from gate.languages.go import names
from gate.languages.templates import keys, lookup
from gate.languages.templates.reading import Reading
from gate.regex import lazy

_STRING = rb""""(?:[^"\\\n]|\\.)*+"|`[^`]*+`|'(?:[^'\\\n]|\\.)++\'"""
_COMMENT = lazy(rb"\{\{/\*.*?\*/\}\}|\{\{-?\s*/\*.*?\*/\s*-?\}\}", re.DOTALL)
_ACTION = lazy(rb"""\{\{(?:-\s)?((?:[^"`'}]|%s|\}(?!\}))*+)\}\}""" % _STRING)
_NAME = rb"[\w\x80-\xff]"
_TOKEN = lazy(rb"%s|-?\d[\w.]*|(?:\$%s*|\))?(?:\.%s+)+|\$%s*|%s+|:=|[.=(|),]" % (_STRING, *[_NAME] * 4))
_FIELD = lazy(rb"\.(%s+)" % _NAME)
_OPEN_A_BLOCK = (b"if", b"range", b"with", b"define", b"block")
_KEYWORDS = (*_OPEN_A_BLOCK, b"else", b"template", b"break", b"continue", b"nil", b"true", b"false")
_DOT = "."


def extract(text: str, is_html: bool, with_fingerprints: bool) -> Facts:
    reading = Reading("go", text)
    reading.blocks[0] = dict.fromkeys((_DOT, "$"), lookup.value(keys.WHOLE))
    source, at = reading.source, 0
    while (start := source.find(b"{{", at)) >= 0:
        comment = _COMMENT.match(source, start)
        found = comment or _ACTION.match(source, start)
        if found is None:
            reading.cannot_read(start, len(source))
            break
        at = found.end()
        if comment is None:
            _read_action(reading, list(_TOKEN.finditer(source, *found.span(1))))
        elif not found[0].startswith(b"{{-") and not found[0].endswith(b"-}}"):  # Those trim the text around them.
            reading.comments.append(found.span())
    return reading.facts(is_html, with_fingerprints)


def _read_action(reading: Reading, tokens: list[re.Match[bytes]]) -> None:
    words, blocks = [each[0] for each in tokens], reading.blocks
    if words[:1] in ([b"end"], [b"else"]) and len(blocks) > 1:
        blocks.pop()
        blocks += [{}] * (words[0] == b"else")
    elif words and words[0] in _OPEN_A_BLOCK:
        blocks.append({})
    keyword = next((word for word in words[:2] if word in _KEYWORDS and word != b"else"), b"")
    assigns = next((at + 1 for at, word in enumerate(words) if word in (b":=", b"=")), 0)
    is_named = keyword in (b"define", b"block", b"template") and len(words) > 1
    value = _read_pipeline(reading, tokens[2 if is_named else assigns :]) if words != [b"end"] else UNKNOWN
    if is_named:
        name = words[1][1:-1].decode()
        if keyword != b"define":
            reading.use_template(name, tokens[1].start() + 1, {keys.WHOLE: value})
        if keyword != b"template":
            reading.define(name, "module")
            blocks[-1] = dict.fromkeys((_DOT, "$"), lookup.value(keys.WHOLE, name))
    if keyword == b"range":
        value = implied_member(value, names.SECOND)
    variables = [word.decode() for word in words[:assigns] if word.startswith(b"$")]
    blocks[-1] |= dict.fromkeys(variables, UNKNOWN) | dict.fromkeys(variables[-1:], value)
    if keyword in (b"range", b"with"):
        blocks[-1][_DOT] = value


def _read_pipeline(reading: Reading, tokens: list[re.Match[bytes]]) -> Expr:
    """Its value is known if it is one chain, such as `$boat.Owner.Name`."""
    values: list[Expr] = []
    for token in (each for each in tokens if each[0] not in _KEYWORDS):
        word, value = token[0].decode(errors="replace"), _root(reading, token)
        for field in _FIELD.finditer(reading.source, *token.span()) if word[0] in ".$)" else ():
            value = reading.member(value, field[1].decode(), field.start(1))
        values.append(value)
    return values[0] if len(values) == 1 else UNKNOWN


def _root(reading: Reading, token: re.Match[bytes]) -> Expr:
    word = token[0].decode(errors="replace")
    if word.isidentifier():
        reading.refer(x.Call(lookup.function("filter", word), spread=True), token.start(), CALLS)
    return (word[0] in ".$" and reading.local(word.partition(".")[0] or _DOT)) or UNKNOWN
