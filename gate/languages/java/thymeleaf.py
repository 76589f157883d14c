"""Reads a Thymeleaf template: the expressions in its `th:` attributes and between `[[` and `]]`.

In `<tr th:each="pet : ${owner.pets}" th:text="${pet.name}">`, `owner` is what a controller adds to the model,
`pets` calls `getPets()`, and `pet` is one of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, UNKNOWN, Expr
from gate.facts.file import CALLS, Facts
from gate.languages.java import packages, properties
from gate.languages.templates import lookup
from gate.languages.templates.reading import Reading
from gate.regex import lazy
from gate.syntax.embedded import Span
from gate.syntax.markup import Code, Content, Element, Scanner

_SELECTED = "*"
"""The variable for the object of `th:object`, whose properties `*{name}` reads."""
_PREFIX = lazy(r"(?:data-)?(?:th|layout)[:-]")
_FIRST = ("each", "if", "unless", "switch", "case", "object", "with")
"""Thymeleaf evaluates these in this order, wherever they stand in the tag."""
_INCLUDING = ("insert", "replace", "include", "decorate")
_QUOTED = rb"'(?:[^'\\]|\\.)*+'"
_OPENING = lazy(rb"%s|[$*]\{\{?" % _QUOTED)
_NAME = rb"[A-Za-z_\x80-\xff][\w$\x80-\xff]*"
_TOKEN = lazy(
    rb"__[$*]\{[^}]*\}__|%s|&\w+;|\d[\w.]*|(?:T\(|new\s)\s*[\w.$]+\)?|\??\.[?!^$]\[|\??\.|[#@]?%s|\S" % (_QUOTED, _NAME)
)
_WORDS = frozenset({
    "true", "false", "null", "and", "or", "not", "eq", "ne", "neq", "lt", "le", "gt", "ge", "div", "mod", "matches",
    "instanceof", "between",
})  # fmt: skip
_LOOP = lazy(rb"\s*(%s)\s*(?:,\s*(%s)\s*)?:" % (_NAME, _NAME))
_ASSIGNED = lazy(rb"(?:,|(?<=[\"']))\s*(%s)\s*=\s*(?!=)" % _NAME)
_FRAGMENT = lazy(rb"~\{\s*([\w/.-]+)\s*(?:::\s*([\w-]*)|\})")
_BARE_FRAGMENT = lazy(rb"\s*([\w/.-]+)\s*(?:::\s*([\w-]*)|$)")
_NAME_ARGUMENT = lazy(rb"[(,=]\s*'([a-z]\w*)'\s*(?=[,)])")
_CLOSING = {"(": ")", "[": "]", "{": "}"}


class _Scanner(Scanner):
    marks = lazy(rb"<|\[[\[(](?=\s*[$*#@|'])")

    def code(self, at: int, into: list[Content]) -> int:
        end = self.source.find(b"]]" if self.source.startswith(b"[[", at) else b")]", at, self.end)
        if end < 0:
            return at + 2
        into.append(Code(at + 2, end))
        return end + 2

    def _comment(self, at: int) -> int:
        """What stands between `<!--/*/` and `/*/-->` is markup to Thymeleaf."""
        return at + len(b"<!--/*/") if self.source.startswith(b"<!--/*/", at) else super()._comment(at)


def extract(text: str, with_fingerprints: bool) -> Facts:
    reading = Reading("java", text)
    scanner = _Scanner(reading.source)
    content = scanner.content(0)[0]
    _read_content(reading, content)
    # `~{parts :: footer}` also selects a `<footer>` that is no fragment.
    for name in sorted(set(_element_names(content))):
        reading.define(name, "variable")
    reading.comments += scanner.comments
    for span in scanner.errors:
        reading.cannot_read(*span)
    return reading.facts(True, with_fingerprints)


def _element_names(content: list[Content]) -> Iterator[str]:
    for each in content:
        if type(each) is Element:
            yield each.name
            yield from _element_names(each.content)


def _read_content(reading: Reading, content: list[Content]) -> None:
    for each in content:
        if type(each) is Code:
            _read_value(reading, (each.start, each.end))
        elif type(each) is Element:
            reading.blocks.append({})
            _read_element(reading, each)
            reading.blocks.pop()


def _read_element(reading: Reading, element: Element) -> None:
    own = [(_PREFIX.sub("", each.name, 1), each.value) for each in element.attributes if _PREFIX.match(each.name)]
    for name, span in sorted(own, key=lambda each: _FIRST.index(each[0]) if each[0] in _FIRST else len(_FIRST)):
        if span is not None:
            _read_attribute(reading, name, span)
    if element.name in ("script", "style"):
        scanner = _Scanner(reading.source, element.inside[1])
        for mark in scanner.marks.finditer(reading.source, *element.inside):
            if mark[0] != b"<":
                scanner.code(mark.start(), element.content)
    _read_content(reading, element.content)


def _read_attribute(reading: Reading, name: str, span: Span) -> None:
    source, variables = reading.source, reading.blocks[-1]
    if name == "each" and (loop := _LOOP.match(source, *span)):
        item = x.Intrinsic(properties.ELEMENT, (_read_value(reading, (loop.end(), span[1])),))
        variables |= {loop[1].decode(): item, (loop[2] or loop[1] + b"Stat").decode(): UNKNOWN}
    elif name == "with" and (assigned := list(_ASSIGNED.finditer(source, *span))):
        for one, end in zip(assigned, [*[each.start() for each in assigned[1:]], span[1]], strict=True):
            variables[one[1].decode()] = _read_value(reading, (one.end(), end))
    elif name == "fragment":
        defined, _, params = source[span[0] : span[1]].partition(b"(")
        reading.define(defined.strip().decode(), "variable")
        variables |= dict.fromkeys([each.decode() for each in re.findall(_NAME, params)], UNKNOWN)
    elif name == "object":
        variables[_SELECTED] = _read_value(reading, span)
    else:
        _read_value(reading, span)
        bare = _BARE_FRAGMENT.match(source, *span) if name in _INCLUDING else None
        for found in [bare] if bare else _FRAGMENT.finditer(source, *span):
            if found[1] != b"this":
                file = found[1].decode().removesuffix(".html") + ".html"
                used = reading.use_template(file, found.start(1), reading.visible())
                if found[2]:
                    reading.refer(x.Attr(used, found[2].decode()), found.start(2))
        if name in _INCLUDING and (selected := reading.local(_SELECTED)):
            # A form hands a fragment the name of the property to show: `~{fields :: input('town')}`.
            for found in _NAME_ARGUMENT.finditer(source, *span):
                _read_property(reading, selected, found[1].decode(), found.start(1))


def _read_property(reading: Reading, base: Expr, name: str, offset: int) -> Expr:
    return UNKNOWN if base is UNKNOWN else reading.member(x.Intrinsic(properties.BEAN, (base,)), name, offset)


def _read_value(reading: Reading, span: Span) -> Expr:
    """Read each `${...}` and `*{...}`. The value is known if the text is just one of them."""
    at, values = span[0], []
    while found := _OPENING.search(reading.source, at, span[1]):
        at = found.end()
        if found[0].startswith(b"'") and b"|" in reading.source[span[0] : found.start()]:
            at = found.start() + 1  # Between bars, as in `|It's ${name}|`, a quote is text.
        elif not found[0].startswith(b"'"):
            selected = reading.local(_SELECTED) or lookup.value(_SELECTED)  # That of the page around a fragment.
            expression = _Expression(reading, (at, span[1]), selected if found[0].startswith(b"*") else None)
            values.append((found.start(), expression.read("}"), at := expression.at))
    is_alone = len(values) == 1 and not (reading.source[span[0] : values[0][0]] + reading.source[at : span[1]]).strip()
    return values[0][1] if is_alone else UNKNOWN


class _Expression:
    """One expression of Spring's language. `root` is the object whose properties its bare names are, if any."""

    def __init__(self, reading: Reading, span: Span, root: Expr | None) -> None:
        self.reading, (self.at, self.end) = reading, span
        self.root = root

    def _peek(self) -> str:
        found = _TOKEN.search(self.reading.source, self.at, self.end)
        return found[0].decode(errors="replace") if found else ""

    def _take(self) -> tuple[str, int]:
        found = _TOKEN.search(self.reading.source, self.at, self.end)
        self.at = found.end() if found else self.end
        return (found[0].decode(errors="replace"), found.start()) if found else ("", self.end)

    def read(self, closing: str) -> Expr:
        """Read up to and with `closing`. The value is known if there is just one chain, such as `owner.pets[0]`."""
        values = []
        while (token := self._take())[0] not in (closing, ""):
            values.append(self._chain(self._start(*token)) if not _is_operator(token[0]) else UNKNOWN)
        return values[0] if len(values) == 1 else UNKNOWN

    def _start(self, word: str, offset: int) -> Expr:
        if word in _CLOSING:
            inner = self.read(_CLOSING[word])
            return inner if word == "(" else UNKNOWN
        if word.startswith("__"):
            _read_value(self.reading, (offset, self.at))
        elif word.startswith(("T(", "new ")) and "." in word:
            name = re.split(r"[(\s]+", word.rstrip(")"))[-1].replace("$", ".")
            named = x.Attr(x.Module(name, packages.HOLDER_OF), name.rpartition(".")[2], x.TYPE)
            self.reading.refer(named, offset)
            return named if word.startswith("T(") else x.Of(named)
        elif word.startswith("@"):
            return self.reading.refer(lookup.value(word), offset)
        elif word.isidentifier() and self.root is not None:
            return self._member(self.root, word, offset)
        elif word.isidentifier() and self._peek() != "(":
            return self.reading.local(word) or self.reading.refer(lookup.value(word), offset)
        return UNKNOWN

    def _chain(self, value: Expr) -> Expr:
        while (step := self._peek()) == "[" or step.lstrip("?").startswith("."):
            self._take()
            if step == "[":
                key, offset = self._peek().strip("'"), self.at + 1
                is_property = self._peek().startswith("'") and key.isidentifier()
                self.read("]")
                item = x.Intrinsic(properties.ELEMENT, (value,))
                value = _read_property(self.reading, value, key, offset) if is_property else item
            elif step.endswith("["):  # `pets.?[name != null]` selects by each item's properties.
                before, self.root = self.root, x.Intrinsic(properties.ELEMENT, (value,))
                self.read("]")
                self.root, value = before, value if step.endswith("?[") else UNKNOWN
            elif self._peek().isidentifier():
                value = self._member(value, *self._take())
            else:
                value = UNKNOWN
        return value

    def _member(self, base: Expr, name: str, offset: int) -> Expr:
        if self._peek() != "(":
            return _read_property(self.reading, base, name, offset)
        self._take()
        self.read(")")
        call = x.Call(x.Attr(base, name, CALLABLE), spread=True)
        return UNKNOWN if base is UNKNOWN else self.reading.refer(call, offset, CALLS)


def _is_operator(word: str) -> bool:
    return word in _WORDS or not (word[0].isalnum() or word[0] in "_#@'([{")
