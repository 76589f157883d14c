"""What surrounds a declaration and decides its meaning, though it is no part of its text.

#ifdef TRACE
extern "C" { int run(void); }      `run` has the surroundings `ifdef TRACE`, `extern "C"`
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from gate.languages.cpp.directives import CONTINUES, OPENS, Directive, Preprocessed
from gate.languages.cpp.tokens import Token, closing_brackets, is_string


class Opened(NamedTuple):
    """A condition, a block or a `#pragma pack` that is in effect."""

    offset: int
    words: str


Stack = tuple[Opened, ...]
"""What is open at some point, outermost first."""


class Timeline:
    """The stack at each offset of a file."""

    def __init__(self, steps: Iterable[tuple[int, Stack]]) -> None:
        self._steps = [(0, ()), *steps]
        self._offsets = [offset for offset, _ in self._steps]

    def at(self, offset: int, since: int = 0) -> list[str]:
        """What is open at `offset`, and was opened from `since` on."""
        return [words for opened, words in self._steps[bisect_right(self._offsets, offset) - 1][1] if opened >= since]


class Surroundings:
    def __init__(self, file: Preprocessed) -> None:
        self.file = file
        self._reached: dict[str, list[str]] = {}

    @cached_property
    def conditions(self) -> Timeline:
        return Timeline(_conditions(self.file))

    @cached_property
    def blocks(self) -> Timeline:
        return Timeline(_blocks(self.file.tokens))

    @cached_property
    def packing(self) -> Timeline:
        return Timeline(_packing(self.file.directives))

    @cached_property
    def macros(self) -> dict[str, list[Directive]]:
        """Each `#define` and `#undef`, by name."""
        found: dict[str, list[Directive]] = {}
        for each in self.file.directives:
            if each.name in ("define", "undef") and each.words:
                found.setdefault(each.words[0].text, []).append(each)
        return found

    def at(self, offset: int, since: int = 0) -> list[str]:
        return self.conditions.at(offset, since) + self.blocks.at(offset, since)

    def macro_state(self, token: Token) -> list[str]:
        """How the macros that a name expands to differ here from "defined above, and for good".

        That usual state gives nothing, so that a macro can move to a header without changing its users.
        """
        state = []
        for name in self._reach(token.text):
            events = self.macros[name]
            passed = bisect_left(events, token.start, key=lambda each: each.start)
            to_come = sum(each.name == "define" for each in events[passed:])
            undefined = passed > 0 and events[passed - 1].name == "undef"
            if to_come or undefined:
                state.append(f"#{name} {to_come} {undefined}")
        return state

    def _reach(self, name: str) -> list[str]:
        """A macro, and those of this file that its body names, however indirectly."""
        if name not in self._reached:
            found, seen = [name], {name}
            for each in found:
                named = {word.text for directive in self.macros[each] for word in directive.words}
                found += (new := sorted(word for word in named - seen if word in self.macros))
                seen.update(new)
            self._reached[name] = found
        return self._reached[name]

    def tokens(self, start: int, end: int) -> Sequence[Token]:
        all_tokens = self.file.all_tokens
        first, last = (bisect_left(all_tokens, offset, key=lambda token: token.start) for offset in (start, end))
        return all_tokens[first:last]

    def words(self, tokens: Iterable[Token]) -> list[str]:
        """The texts of `tokens`, each macro followed by its state."""
        found = []
        for token in tokens:
            found.append(token.text)
            if token.text in self.macros:
                found += self.macro_state(token)
        return found

    def digest(self, start: int, end: int, parameter_names: Sequence[int] = ()) -> str:
        """The fingerprint of a declaration that is no symbol, such as a prototype."""
        kept = [each for each in self.tokens(start, end) if each.start not in parameter_names and each.text != "extern"]
        return blake2b("\0".join(self.at(start) + self.words(kept)).encode(), digest_size=8).hexdigest()


def _conditions(file: Preprocessed) -> Iterator[tuple[int, Stack]]:
    """A later branch also depends on the conditions before it. An include guard is no condition."""
    stack: Stack = ()
    guards = {each.start for each in file.guards}
    for each in file.directives:
        if each.name not in (*OPENS, *CONTINUES, "endif"):
            continue
        words = " ".join([each.name, *[word.text for word in each.words]])
        if each.name in OPENS:
            stack = (*stack, Opened(each.start, words))
        elif stack:
            opened, earlier = stack[-1]
            stack = stack[:-1] if each.name == "endif" else (*stack[:-1], Opened(opened, f"{earlier} {words}"))
        yield each.end, tuple([entry for entry in stack if entry.offset not in guards])


def _blocks(tokens: Sequence[Token]) -> Iterator[tuple[int, Stack]]:
    """Namespaces, `extern "C" { }` and `export { }`. `namespace a::b` is the same as one inside the other."""
    heads = [at for at, token in enumerate(tokens) if token.text in ("namespace", "extern", "export")]
    closing = closing_brackets(tokens) if heads else {}
    texts = [token.text for token in tokens] + [";", ";", ";"]
    events: list[tuple[int, list[str]]] = []
    for at in heads:
        brace = at + 1 + (texts[at] == "extern" and is_string(texts[at + 1]))
        while texts[at] == "namespace" and texts[brace] not in ("{", ";"):
            brace += 1
        if texts[brace] == "{" and brace in closing:
            words = texts[at + (texts[at] == "namespace") : brace]
            names = " ".join(["inline"] * (texts[at - 1] == "inline") + words).split(" :: ")
            events += [(tokens[brace].end, names), (tokens[closing[brace]].start, [])]
    stack: Stack = ()
    for offset, names in sorted(events, key=lambda event: event[0]):
        if names:
            stack = (*stack, *[Opened(offset, name) for name in names])
        else:
            stack = tuple([entry for entry in stack if entry.offset != stack[-1].offset])
        yield offset, stack


def _packing(directives: Sequence[Directive]) -> Iterator[tuple[int, Stack]]:
    """The alignment that `#pragma pack` sets."""
    current, saved = "", []
    for each in directives:
        words = [word.text for word in each.words if word.text not in ("(", ",", ")")]
        if each.name != "pragma" or words[:1] != ["pack"]:
            continue
        if words[1:2] == ["push"]:
            saved.append(current)
            current = " ".join(words[2:]) or current
        elif words[1:2] == ["pop"]:
            current = saved.pop() if saved else ""
        else:
            current = " ".join(words[1:])
        yield each.end, (Opened(each.start, f"pack {current}"),) if current else ()
