"""Reads a template of Django or Jinja. One reader takes both, since a file does not say which it is.

In `{% for line in cart.lines %}{{ line.total|money }}{% endfor %}`, `cart` comes from whatever renders the file,
`line` is an item of its `lines`, and `money` a filter.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.extract.http_packs import cues
from gate.extract.values import iterated
from gate.facts import exprs as x
from gate.facts import sketch
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import BINDS, CALLS, Facts
from gate.languages.templates import lookup
from gate.languages.templates.reading import Reading
from gate.regex import lazy

_STRING = rb"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_OPENING = lazy(rb"\{[{%#]")
_REST = {
    b"{{": lazy(rb"""((?:[^'"{}]|%s|\{[^{}]*+\}|\{|\}(?!\})|['"])*+)\}\}""" % _STRING, re.DOTALL),
    b"{%": lazy(rb"(.*?)%\}", re.DOTALL),
    b"{#": lazy(rb"(.*?)#\}", re.DOTALL),
}
_TOKEN = lazy(rb"%s|[\w\x80-\xff]+|[=!<>]=|[^\s]" % _STRING, re.DOTALL)
_UNREAD_UNTIL_THEIR_END = ("comment", "raw", "verbatim")
_OPEN_A_BLOCK = ("for", "with", "macro", "call", "blocktrans", "blocktranslate", "trans")
_NAME_NOTHING = ("block", "load", "autoescape", "templatetag", "else", "empty", "plural", "pluralize", "csrf_token")
_TAKE_ONLY_VALUES = ("if", "elif", "do", "print", "with", "set")
_KEYWORDS = frozenset(
    {"and", "or", "not", "in", "is", "if", "else", "as", "with", "only", "recursive", "reversed", "ignore", "missing"}
    | {
        "without",
        "true",
        "false",
        "none",
        "True",
        "False",
        "None",
        "loop",
        "forloop",
        "block",
        "super",
        "caller",
        "self",
    }
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class _Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def string(self) -> str | None:
        return self.text[1:-1] if len(self.text) > 1 and self.text[0] in "'\"" else None


_END = _Token("", -1, -1)


def extract(text: str, is_html: bool, with_fingerprints: bool) -> Facts:
    reading = Reading("python", text)
    source, at = reading.source, 0
    opened: list[str] = []
    calls: list[sketch.Term] = []
    while opening := _OPENING.search(source, at):
        rest = _REST[opening[0]].match(source, opening.end())
        if rest is None:
            # Django takes what is not closed for text, as `{#main}` in a style is. A tag is hardly meant so.
            if opening[0] == b"{%":
                reading.cannot_read(opening.start(), len(source))
                break
            at = opening.end()
            continue
        at, tag = rest.end(), _Tag(reading, *rest.span(1))
        if opening[0] != b"{#" and cues("python").search(source, opening.start(), at):
            calls += tag.sketched_calls()
        if opening[0] == b"{{":
            tag.read_values()
        elif opening[0] == b"{#":
            if b"\n" in rest[1] and _OPENING.search(rest[1]):
                at = opening.end()  # To Django, a comment ends with its line, and these tags run.
            else:
                reading.comments.append((opening.start(), at))
        elif (name := tag.peek().text) in _UNREAD_UNTIL_THEIR_END:
            closing = re.compile(rb"\{%[-+]?\s*end" + name.encode() + rb"\b[^%]*%\}").search(source, at)
            if closing is None:
                reading.cannot_read(opening.start(), len(source))
            at = closing.end() if closing else len(source)
            reading.comments += [(opening.start(), at)] * (name == "comment")
        else:
            _read_tag(reading, tag, opened)
    facts = reading.facts(is_html, with_fingerprints)
    facts.sketch = sketch.encode(sketch.Block(tuple(calls))) if calls else b""
    return facts


def _read_tag(reading: Reading, tag: _Tag, opened: list[str]) -> None:
    word = tag.take()
    name = word.text
    if name.startswith("end"):
        if opened and opened[-1] == name.removeprefix("end"):
            del opened[-1], reading.blocks[-1]
        return
    # Django's `{% trans "Save" %}` has no end.
    if name in _OPEN_A_BLOCK and (name != "trans" or b"endtrans" in reading.source):
        opened.append(name)
        reading.blocks.append({})
    if name in ("extends", "include", "import", "from"):
        tag.read_template_use(name)
    elif name == "for":
        tag.read_loop()
    elif name in ("macro", "call"):
        tag.read_macro(is_named=name == "macro")
    elif name == "filter":
        tag.read_filter()
        tag.read_values()
    elif name not in _NAME_NOTHING:
        if name not in _TAKE_ONLY_VALUES and name.isidentifier():
            reading.refer(x.Call(lookup.function("tag", name), spread=True), word.start, CALLS)
        names = tag.read_names() if name == "set" and tag.peek(1).text != "." else []
        given, keywords = tag.read_values()
        bound = dict.fromkeys(names, given[0] if len(given) == len(names) == 1 else UNKNOWN)
        reading.blocks[-1] |= bound | (keywords if name in _OPEN_A_BLOCK else {})
        if name == "with" and tag.alias and given:  # `{% with cart.total as total %}`
            reading.blocks[-1][tag.alias] = given[0]
        for each in names if len(reading.blocks) == 1 else ():
            reading.define(each, "variable")


class _Tag:
    """The tokens between a pair of marks."""

    def __init__(self, reading: Reading, start: int, end: int) -> None:
        self._reading, self._at = reading, 0
        found = _TOKEN.finditer(reading.source, start + reading.source.startswith((b"-", b"+"), start), end)
        self._tokens = [_Token(each[0].decode(errors="replace"), *each.span()) for each in found]
        self.alias = ""
        """The name after its `as`."""

    def peek(self, ahead: int = 0) -> _Token:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else _END

    def take(self) -> _Token:
        token, self._at = self.peek(), self._at + 1
        return token

    def sketched_calls(self) -> Iterator[sketch.Term]:
        """`url "bay"` and `url_for("bay")` are sketched as calls of `template.url` and `template.url_for`."""
        for at, word in enumerate(self._tokens):
            is_call = self.peek(at + 1).text == "(" and self.peek(at + 3).text in (",", ")")
            is_tag = not at and self.peek(2).text != "|"
            if word.text.isidentifier() and (is_call or is_tag) and (given := self.peek(at + 1 + is_call).string):
                line = self._reading.source.count(b"\n", 0, word.start) + 1
                yield sketch.Invoke(sketch.Word(f"template.{word.text}", line, -1), (sketch.Str(given),))

    # Tags

    def read_names(self) -> list[str]:
        """The targets before the `in` of a loop or the `=` of a `set`."""
        names = []
        while self.peek().text not in ("in", "=", "|", ""):
            names.append(self.take().text)
        return [name for name in names if name.isidentifier()]

    def read_loop(self) -> None:
        names = self.read_names()
        self.take()
        items = self._read_operand()
        item = iterated(items, "__iter__", "__next__")
        self._reading.blocks[-1] |= dict.fromkeys(names, item if len(names) == 1 else UNKNOWN)
        self.read_values()

    def read_macro(self, is_named: bool) -> None:
        """`macro field(name, size=20)`, or `call(user) listed(users)`."""
        reading = self._reading
        if is_named:
            name = self.take().text
            reading.define(name, "variable")
            reading.blocks[0][name] = UNKNOWN
        if self.peek().text == "(":
            for before, token in zip(self._tokens[self._at :], self._tokens[self._at + 1 :], strict=False):
                if token.text == ")":
                    break
                reading.blocks[-1] |= {token.text: UNKNOWN} if before.text in "(," else {}
        self.read_values()

    def read_template_use(self, how: str) -> None:
        """A name may be chosen at run time: `extends "a.html" if wide else "b.html"`, or `include ["a", "b"]`."""
        reading, words = self._reading, [each.text for each in self._tokens]
        stops = (at for at, word in enumerate(words) if at > 1 and word in ("with", "import", "as", "only", "without"))
        head = self._tokens[1 : next(stops, len(words))]
        is_joined = any(each.text in ("~", "+", "%", "|") for each in head)
        names = [each for each in head if each.string and "." in each.string and not is_joined]
        if how == "from":
            self._read_imported(names, len(head) + 2)
            return
        keywords = self.read_values()[1]
        values = keywords if "only" in words or "without" in words or how == "import" else reading.visible() | keywords
        is_optional = "ignore" in words or "[" in words[:2]
        used = [reading.use_template(each.string or "", each.start + 1, values, is_optional) for each in names]
        if self.alias and used:
            reading.blocks[-1][self.alias] = x.Indirect(used[0])

    def _read_imported(self, names: list[_Token], first: int) -> None:
        reading = self._reading
        module = reading.use_template(names[0].string or "", names[0].start + 1, {}) if names else UNKNOWN
        for before, token in zip(self._tokens[first - 1 :], self._tokens[first:], strict=False):
            if before.text in ("import", ","):
                reading.refer(x.Attr(module, token.text), token.start, BINDS)
            if before.text in ("import", ",", "as"):
                reading.blocks[-1][token.text] = UNKNOWN

    # Expressions

    def read_values(self, closer: str = "") -> tuple[list[Expr], dict[str, Expr]]:
        """Every operand up to `closer`: those without a keyword, and those with one."""
        given, keywords = [], {}
        while (token := self.peek()).text not in (closer, ""):
            if token.text.isidentifier() and self.peek(1).text == "=":
                self._at += 2
                keywords[token.text] = self._read_operand()
            elif token.text == "as":
                self.alias = self.peek(1).text
                self._reading.blocks[-1][self.alias] = UNKNOWN
                self._at += 2
            elif token.text == "is":  # The name of a test follows.
                self._at += 2 + (self.peek(1).text == "not")
            elif token.text in _CLOSERS or token.string is not None or token.text[-1].isalnum() or "_" in token.text:
                given.append(self._read_operand())
            else:
                self.take()
        self.take()
        return given, keywords

    def _read_operand(self) -> Expr:
        reading, token = self._reading, self.take()
        value: Expr = UNKNOWN
        if token.text in _CLOSERS:
            self.read_values(_CLOSERS[token.text])
        elif token.text.isidentifier() and token.text not in _KEYWORDS:
            value = reading.local(token.text) or x.Intrinsic(lookup.CALLED, (self._given(token),))
        while True:
            # Django parts a tag's arguments by spaces, and in Jinja `not (a)` is no call.
            mark, is_attached = self.peek(), self.peek().start == self._tokens[min(self._at, len(self._tokens)) - 1].end
            if mark.text == "." and self.peek(1).text:
                name = self.peek(1)
                self._at += 2
                value = reading.member(value, name.text, name.start) if name.text.isidentifier() else UNKNOWN
            elif mark.text == "|":
                self.take()
                self.read_filter()
                value = UNKNOWN
            elif mark.text in ("(", "[") and is_attached:
                self.read_values(_CLOSERS[self.take().text])
                value = value if mark.text == "(" else UNKNOWN
            else:
                return value

    def _given(self, token: _Token) -> Expr:
        return self._reading.refer(lookup.value(token.text), token.start)

    def read_filter(self) -> None:
        name = self.take()
        self._reading.refer(x.Call(lookup.function("filter", name.text), spread=True), name.start, CALLS)
        if self.peek().text == ":" and self.peek().start == name.end:
            self.take()
            self._read_operand()
