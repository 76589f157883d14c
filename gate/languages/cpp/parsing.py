"""Turns a file into a syntax tree whose positions are those of the file.

Directives are blanked (`directives.py`), syntax that the grammar lacks is rewritten (`repairs.py`, `respelling.py`),
and macros are masked (`macro_masking.py`). So `API int f() NOTHROW;` is parsed as `    int f()        ;`.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from gate.languages.cpp.directives import Preprocessed
from gate.languages.cpp.keywords import KEYWORDS, PRIMITIVES, RECORDS
from gate.languages.cpp.macro_masking import mask_macros
from gate.languages.cpp.repairs import repair
from gate.languages.cpp.respelling import respell
from gate.languages.cpp.surroundings import Surroundings
from gate.languages.cpp.token_editor import Masked, MaskRole, TokenEditor
from gate.languages.cpp.tokens import blank, is_word, looks_like_macro, words
from gate.syntax.parsing import parse

_ONLY_IN_CPP = words(":: constexpr nullptr")
_OPENS_CPP = words("class namespace using virtual")
_PAIRS = {("template", "<"), ("public", ":"), ("private", ":"), ("namespace", "{")}
_NO_EXPRESSION = PRIMITIVES | RECORDS | {";", "{", "const"}
_STRAY_MACRO_REACH = 4
"""How many tokens into an error a stray macro is looked for."""
_ENCLOSING_CALLS = 30
"""How many calls before an error may still be open around it."""


class ParsedFile:
    """A `.h` file is C++ if it uses something of that language, or if only that grammar reads it."""

    def __init__(self, source: bytes, dialect: str) -> None:
        self.file = Preprocessed(source, modules=dialect == "cpp")
        self.surroundings = Surroundings(self.file)
        texts = [token.text for token in self.file.tokens] + [""]
        self.is_cpp = dialect != "c" and (dialect != "header" or _looks_like_cpp(texts))
        tokens, masked = repair(self.file.code, self.file.tokens, self.is_cpp)
        self.editor = TokenEditor(self.file.code, tokens, self.is_cpp)
        respell(self.editor)
        mask_macros(self.editor)
        self.masked = (
            masked + self.editor.masked + [Masked(*each, MaskRole.ARGUMENTS) for each in self.file.alternatives]
        )
        self.grammar = "c" if dialect == "c" else "cpp"
        self.root = parse(self.grammar, bytes(self.file.code))
        # Masking the arguments of one macro may bring to light the error in another, so that is tried twice.
        for retry in (self._mask_stray_macros, self._mask_arguments, self._mask_arguments):
            if self.root.has_error and retry():
                self.root = parse(self.grammar, bytes(self.file.code))
        if self.root.has_error and not self.is_cpp and dialect == "header":
            other = parse("c", bytes(self.file.code))
            if _damage(other) < _damage(self.root):
                self.grammar, self.root = "c", other
        self.masked.sort(key=lambda each: each.start)

    def _mask(self, start: int, end: int) -> bool:
        if not self.file.code[start:end].strip():
            return False
        blank(self.file.code, start, end)
        self.masked.append(Masked(start, end, MaskRole.ARGUMENTS))
        return True

    def _faulty_tokens(self) -> Iterator[tuple[int, int]]:
        """The first token of each error, and the one after it."""
        starts = [token.start for token in self.editor.tokens]
        for error in errors(self.root):
            yield bisect_left(starts, error.start_byte), bisect_left(starts, error.end_byte)

    def _mask_stray_macros(self) -> bool:
        """Mask macros that stand for part of a list or a type, as in `f(CONTEXT_ x)`. True if there were any."""
        tokens, texts = self.editor.tokens, self.editor.texts
        found = False
        for first, end in list(self._faulty_tokens()):
            for at in range(max(first - 1, 1), min(end + 1, first + _STRAY_MACRO_REACH, len(tokens))):
                before, after = texts[at - 1], texts[at + 1]
                leads = before in ("(", ",", "{", "*") and (
                    after == "{" or (after[:1].isalnum() and texts[at + 2] in ",()")
                )
                trails = before == "]" and after in (",", ")", ";", "=")
                if looks_like_macro(texts[at]) and (leads or trails) and self._mask(tokens[at].start, tokens[at].end):
                    found = True
                    break
        return found

    def _mask_arguments(self) -> bool:
        """Mask the arguments of macros that take types, operators or statements. True if there were any."""
        tokens, texts, closing = self.editor.tokens, self.editor.texts, self.editor.closing
        calls = sorted(
            at for at in closing if texts[at] == "(" and is_word(texts[at - 1]) and texts[at - 1] not in KEYWORDS
        )
        found: set[int] = set()
        for first, last in self._faulty_tokens():
            nearby = calls[max(bisect_left(calls, first) - _ENCLOSING_CALLS, 0) : bisect_left(calls, last + 2)]
            suspects = [at for at in nearby if closing[at] >= first - 1 and self._takes_no_expression(at)]
            found.update([at for at in suspects if at >= first] or suspects[-1:])
        return sum(self._mask(tokens[at].end, tokens[closing[at]].start) for at in sorted(found)) > 0

    def _takes_no_expression(self, at: int) -> bool:
        """Whether the bracket at `at` opens the arguments of a macro, as in `va_arg(list, char *)`."""
        texts, end = self.editor.texts, self.editor.closing[at]
        tokens = self.editor.tokens
        if (
            tokens[at - 1].start in self.editor.macro_headers
            or not self.file.code[tokens[at].end : tokens[end].start].strip()
        ):
            return False
        declared = texts[at - 2] in ("*", "&", ">", "::") or (is_word(texts[at - 2]) and texts[at - 2] != "return")
        if looks_like_macro(texts[at - 1]):
            return True
        if declared and texts[at - 2] not in ("else", "*"):
            return False
        if texts[at - 2] == "*" and (is_word(texts[at - 3]) or texts[at - 3] == "*") and texts[end + 1] in ("{", ";"):
            return False
        return any(
            texts[each] in _NO_EXPRESSION or (texts[each] in ("*", ",", "(") and texts[each + 1] in (",", ")"))
            for each in range(at + 1, end)
            if texts[each : each + 2] != ["(", ")"]
        )


def _looks_like_cpp(texts: list[str]) -> bool:
    return not _ONLY_IN_CPP.isdisjoint(texts) or any(
        (text in _OPENS_CPP and is_word(after))
        or (text, after) in _PAIRS
        or (text == "operator" and after not in ",;).")
        for text, after in pairwise(texts)
    )


def errors(root: Node) -> Iterator[Node]:
    """The innermost nodes that the grammar could not read."""
    stack = [root]
    while stack:
        node = stack.pop()
        inner = [child for child in node.children if child.has_error]
        stack += inner
        if node.has_error and not inner:
            yield node


def _damage(root: Node) -> int:
    """How many bytes the grammar could not read. A missing token counts as one."""
    return sum(1 + error.end_byte - error.start_byte for error in errors(root))
