"""Fingerprints from tokens. The syntax tree cannot give them, since directives and some macros are not in it.

Every token counts, with its surroundings, but for the few that `_Text.add` drops: `enum { A, };;` is `enum { A }`.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto
from hashlib import blake2b
from typing import NamedTuple

from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, Fingerprint, Symbol
from gate.languages.cpp.directives import CONTINUES, OPENS, Ranges
from gate.languages.cpp.plain_includes import canonical_includes
from gate.languages.cpp.surroundings import Surroundings
from gate.languages.cpp.tokens import Token
from gate.regex import lazy
from gate.syntax.fingerprints import Parts, own_names

_SEPARATORS = frozenset({";", ",", "{", "}", "="})
_STRING = lazy(r'(u8|[uUL])?"').match
_OPEN_ESCAPE = lazy(r'(\\x[\da-fA-F]*|\\[0-7]{1,2})"$').search
_END_OF_DIRECTIVE = "\n"


class Part(Enum):
    SIGNATURE = auto()
    BODY = auto()
    EXCLUDED = auto()
    """In no fingerprint, as a symbol's own name is."""
    ACCESS = auto()
    """`private:`, which counts for what follows it and not by itself."""


class Region(NamedTuple):
    """A range of bytes that is one part of a symbol. A token belongs to the smallest region that holds it."""

    start: int
    end: int
    symbol: int
    part: Part


class _Text:
    """The tokens of a signature or a body. `separators` are dropped where they stand outside all brackets."""

    def __init__(self, separators: Collection[str]) -> None:
        self.words: list[str] = []
        self.separators = separators
        self.barriers: list[int] = []
        """In a file or a type: the offsets of its own code, which its symbols cannot pass unnoticed."""
        self.place = [""]
        """The access and the blocks that its last token stood in."""
        self.access = ""
        self._brackets: list[str] = []

    def add(self, text: str) -> None:
        """Trailing commas, empty statements and where a long string is split are cosmetic."""
        words, brackets = self.words, self._brackets
        last = words[-1] if words else ""
        if text in ("(", "{"):
            brackets.append(text)
        elif text in (")", "}") and brackets:
            brackets.pop()
        if text == "}" and last == ",":
            words[-1] = text
        elif text[-1] == '"' and (joined := _joined(last, text)):
            words[-1] = joined
        elif text != ";" or last != ";" or brackets[-1:] == ["("]:
            words.append(text)

    def drops(self, text: str) -> bool:
        return text in self.separators and "(" not in self._brackets


class _SymbolText(NamedTuple):
    signature: _Text
    body: _Text


def fingerprints(
    surroundings: Surroundings, regions: Sequence[Region], symbols: Sequence[Symbol], parts: Sequence[Parts]
) -> list[Fingerprint]:
    tokens, settings = canonical_includes(surroundings)
    texts = _distribute(surroundings, tokens, regions, symbols)
    starts: list[list[int]] = [[] for _ in symbols]
    for region in regions:
        if region.part == Part.SIGNATURE and region.symbol:
            starts[region.symbol].append(region.start)
    found = []
    for at, (symbol, (head, rest)) in enumerate(zip(symbols, texts, strict=True)):
        since = min(starts[symbol.parent], default=0)
        signature = head.words + sorted(set(parts[at].notes if at else settings))
        for start in sorted(starts[at]):
            signature += ["#in", *surroundings.at(start, since)]
            signature += surroundings.packing.at(start) if symbol.kind in ("struct", "class", "union") else ()
        body = [] if rest.words == ["{", "}"] and symbol.kind in FUNCTION_KINDS else rest.words
        barriers = texts[symbol.parent].body.barriers
        positions = tuple([(symbol.parent, bisect_left(barriers, start)) for start in sorted(starts[at])])
        names, size = own_names(symbol), sum(text not in _SEPARATORS for text in body)
        nameless = _digest(signature, names), _digest(body, names)
        found.append(Fingerprint(_digest(signature), _digest(body), size, nameless, positions, parts[at].sequence))
    return found


def _distribute(
    surroundings: Surroundings, tokens: Sequence[Token], regions: Iterable[Region], symbols: Sequence[Symbol]
) -> list[_SymbolText]:
    """The signature and the body of each symbol."""
    holds_members = [each.kind == "file" or (each.kind in TYPE_KINDS and each.kind != "type") for each in symbols]
    texts = [
        _SymbolText(_Text({";"}), _Text({";", ","} if symbol.kind == "enum" else {";"} if holds else ()))
        for symbol, holds in zip(symbols, holds_members, strict=True)
    ]
    directives = surroundings.file.directives
    defines = Ranges([(each.start, each.end) for each in directives if each.name == "define"])
    last_words = {each.words[-1].start for each in directives if each.words and each.name != "define"}
    conditions = _conditional_lines(surroundings)
    for token, region in zip(tokens, _smallest_regions(tokens, regions), strict=True):
        symbol, part = region.symbol, region.part
        head, body = texts[symbol]
        if part == Part.ACCESS and token.text != ":":
            body.access = token.text
        target = head if part == Part.SIGNATURE else body
        if part not in (Part.SIGNATURE, Part.BODY) or target.drops(token.text):
            continue
        if part == Part.BODY and holds_members[symbol]:
            if token.start not in conditions:
                body.barriers.append(token.start)
                if (place := [body.access, *surroundings.blocks.at(token.start)]) != body.place:
                    body.words += ["#in", *place]
                    body.place = place
        elif part == Part.BODY and head.words[-1:] == ["="]:
            # `T a = {1}` and `T a{1}` differ, but not in their signature.
            body.words.append(head.words.pop())
        target.add(token.text)
        if token.text in surroundings.macros and token.start not in defines:
            target.words += surroundings.macro_state(token)
        if token.start in last_words:
            target.words.append(_END_OF_DIRECTIVE)
    return texts


def _smallest_regions(tokens: Sequence[Token], regions: Iterable[Region]) -> list[Region]:
    """The smallest region around each token. Of two that are equal, a symbol's wins over one that is left out."""
    starts = [token.start for token in tokens]
    smallest = [Region(0, 0, 0, Part.BODY)] * len(tokens)
    for region in sorted(regions, key=lambda each: (each.start - each.end, each.symbol > 0)):
        first, end = bisect_left(starts, region.start), bisect_left(starts, region.end)
        smallest[first:end] = [region] * (end - first)
    return smallest


def _conditional_lines(surroundings: Surroundings) -> Ranges:
    """The lines of conditionals, but for include guards. A symbol may pass them: its surroundings have them."""
    guards = {each.start for each in surroundings.file.guards}
    lines, is_guard = [], []
    for each in surroundings.file.directives:
        if each.name in OPENS:
            is_guard.append(each.start in guards)
        if each.name in (*OPENS, *CONTINUES, "endif") and is_guard[-1:] != [True]:
            lines.append((each.start, each.end))
        if each.name == "endif" and is_guard:
            is_guard.pop()
    return Ranges(lines)


def _joined(first: str, second: str) -> str:
    r"""Two string literals as one, or "". `"\1" "2"` is not `"\12"`."""
    one, other = _STRING(first), _STRING(second)
    if one is None or other is None or other[1] not in (None, one[1]) or len(first) < 2:
        return ""
    rest = second[other.end() :]
    return "" if re.match(r"[\da-fA-F]", rest) and _OPEN_ESCAPE(first) else first[:-1] + rest


def _digest(texts: list[str], masked: Collection[str] = ()) -> bytes:
    """A hash of `texts`, in which those that are in `masked` count as empty."""
    texts = ["" if text in masked else text for text in texts] if masked else texts
    return blake2b("\0".join(texts).encode(), digest_size=12).digest() if texts else b""
