"""Takes the preprocessor's lines out of a file, so that the grammar sees plain code with every branch in it.

Of `#ifdef A`, `int a;`, `#else`, `int b;`, `#endif`, both declarations are left, and both are `conditional`.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from gate.languages.cpp.tokens import Token, blank, tokenize
from gate.regex import lazy

OPENS = ("if", "ifdef", "ifndef")
CONTINUES = ("elif", "else", "elifdef", "elifndef")
_OTHER_PLATFORM = lazy(r"WIN(32|64|DOWS)|_WIN$|MSC_VER|MINGW|CYGWIN|APPLE|BSD__|ANDROID|_AIX|__sun|__MVS").search
_MODULE_LINE = lazy(
    r'(export )?(module|import) (\w+( [.:] \w+)* |: \w+( \. \w+)* |<[^;>]*> |"[^";]*" )?(\[ \[[^;]*)?;'
).match
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Directive(Struct):
    name: str
    words: list[Token]
    """What follows the name."""
    start: int
    end: int


class Ranges:
    """A set of bytes."""

    def __init__(self, ranges: Iterable[tuple[int, int]]) -> None:
        self._bounds: list[int] = []
        for start, end in sorted(ranges):
            if self._bounds and start <= self._bounds[-1]:
                self._bounds[-1] = max(self._bounds[-1], end)
            else:
                self._bounds += (start, end)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._bounds, offset) % 2 == 1


class _Branch(Struct):
    opener: Directive
    first: int
    """Where its code starts among the tokens that are kept."""
    dead: bool
    end: int = 0


class Preprocessed:
    """`code` is the file with its directives blanked, and `tokens` are those of `code`."""

    def __init__(self, source: bytes, modules: bool = False) -> None:
        self.code = bytearray(source)
        self.all_tokens: list[Token] = []
        """All tokens, directives too, except those of code that is never compiled."""
        self.tokens: list[Token] = []
        self.directives: list[Directive] = []
        self.module_lines: list[list[Token]] = []
        """C++20's `export module a;` and `import b;`, which are directives too."""
        self.alternatives: list[tuple[int, int]] = []
        """Branches that were blanked because they cannot stand after the first one."""
        self.unbalanced: list[int] = []
        """Where a conditional is never closed, or never opened."""
        self.guards: list[Directive] = []
        """The `#ifndef` of an include guard."""
        self._groups: list[list[_Branch]] = []
        self._dead = 0
        self._conditional: list[tuple[int, int]] = []
        self._other_platform: list[tuple[int, int]] = []
        self._read(tokenize(source), modules)
        self.conditional = Ranges(self._conditional)
        """What may not be compiled."""
        self.other_platform = Ranges(self._other_platform)
        """What is compiled only for a platform other than Linux."""

    def _read(self, tokens: list[Token], modules: bool) -> None:
        line: list[Token] = []
        for token in [*tokens, Token("\n", len(self.code))]:
            if token.text != "\n":
                line.append(token)
            elif line:
                if line[0].text == "#":
                    self._directive(Directive(line[1].text if line[1:] else "", line[2:], line[0].start, token.start))
                elif not self._dead:
                    self.tokens += self._without_module_lines(line) if modules else line
                if not self._dead:
                    self.all_tokens += line
                line = []
        self.unbalanced += [group[0].opener.start for group in self._groups]

    def _without_module_lines(self, line: list[Token]) -> list[Token]:
        while line and line[0].text in ("export", "module", "import"):
            found = _MODULE_LINE(" ".join(token.text for token in line))
            if found is None:
                break
            end = next(at for at, token in enumerate(line) if token.text == ";") + 1
            blank(self.code, line[0].start, line[end - 1].end)
            self.module_lines.append(line[:end])
            line = line[end:]
        return line

    def _directive(self, directive: Directive) -> None:
        blank(self.code, directive.start, directive.end)
        name = directive.name
        if name in OPENS:
            self._groups.append([])
        elif name in CONTINUES or name == "endif":
            if not self._groups:
                self.unbalanced.append(directive.start)
                return
            last = self._groups[-1][-1]
            last.end = directive.start
            if last.dead:
                self._dead -= 1
                blank(self.code, last.opener.end, last.end)
        if not self._dead:
            self.directives.append(directive)
        if name == "endif":
            self._close(self._groups.pop())
        elif name in OPENS or name in CONTINUES:
            dead = _condition(directive) == ["0"] or any(_condition(b.opener) == ["1"] for b in self._groups[-1])
            self._dead += dead
            self._groups[-1].append(_Branch(directive, len(self.tokens), dead))

    def _close(self, group: list[_Branch]) -> None:
        live = [branch for branch in group if not branch.dead]
        if not live or self._dead:
            return
        if len(group) > 1 or not self._is_include_guard(group[0]):
            self._conditional.append((live[0].opener.end, live[-1].end))
        else:
            self.guards.append(group[0].opener)
        for at, branch in enumerate(group):
            negated = at == 1 and branch.opener.name == "else" and _asks_for_other_platform(group[0].opener) is False
            if negated or _asks_for_other_platform(branch.opener):
                self._other_platform.append((branch.opener.end, branch.end))
        ends = [*[branch.first for branch in live[1:]], len(self.tokens)]
        filled = [(branch, end) for branch, end in zip(live, ends, strict=True) if end > branch.first]
        if len(filled) < 2:
            return
        # After `if (a)`, a second branch would read as a statement of its own.
        governed = group[0].first > 0 and self.tokens[group[0].first - 1].text in (")", "else", "do")
        if governed or not all(_is_whole(self.tokens[branch.first : end]) for branch, end in filled):
            del self.tokens[filled[0][1] :]
            for branch, _ in filled[1:]:
                blank(self.code, branch.opener.end, branch.end)
                self.alternatives.append((branch.opener.end, branch.end))

    def _is_include_guard(self, branch: _Branch) -> bool:
        """`#ifndef X`, then `#define X`, around the rest of the file."""
        tested = [word for word in _condition(branch.opener) if word not in ("(", ")")]
        if branch.opener.name != "ifndef" and tested[:2] != ["!", "defined"]:
            return False
        if self._groups or branch.first or len(tested) not in (1, 3):
            return False
        later = takewhile(lambda each: each is not branch.opener, reversed(self.directives))
        inside = (each for each in later if each.name == "define")
        return any(_condition(each) in (tested[-1:], [*tested[-1:], "1"]) for each in inside)


def _condition(directive: Directive) -> list[str]:
    return [word.text for word in directive.words]


def _asks_for_other_platform(directive: Directive) -> bool | None:
    """True for `#ifdef _WIN32`, False for `#ifndef _WIN32`, and None if anything but such a platform is tested."""
    tested = [word for word in _condition(directive) if word not in ("defined", "(", ")", "||", "&&")]
    names = [word for word in tested if word != "!"]
    if not names or not all(_OTHER_PLATFORM(name) for name in names):
        return None
    return directive.name != "ifndef" and tested[0] != "!"


def _is_whole(tokens: list[Token]) -> bool:
    """Whether a branch holds whole statements or list items, so that another can follow it."""
    balanced = sum(_DEPTH.get(token.text, 0) for token in tokens) == 0
    return balanced and tokens[-1].text in (";", "}", ",") and tokens[0].text not in ("else", ":", ",", "{")
