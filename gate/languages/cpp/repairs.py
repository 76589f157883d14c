"""Rewrites recent and GNU syntax that the grammars lack into syntax that they have, keeping every position.

    case 1 ... 3:        becomes    case 1 |   3:
    if consteval {       becomes    if (1)       {

Fingerprints come from the original tokens, so nothing that is rewritten here is lost to them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from gate.languages.cpp.keywords import KEYWORDS, PRIMITIVES
from gate.languages.cpp.token_editor import Masked, MaskRole
from gate.languages.cpp.tokens import Token, blank, closing_brackets, is_string, is_word, tokenize
from gate.regex import lazy

_BEFORE_STATEMENT = ("", ";", "{", "}")
_IMAGINARY = lazy(r"([\d.]+(?:[eE][+-]?\d+)?[fFlL]?)[iIjJ][fFlL]?").fullmatch
_INTEGER_TYPE = lazy(r"\w+_t|_*[us]\d+").fullmatch
_LOOKAHEAD = 6


class Draft:
    """A file's code while it is being rewritten. `texts` keeps the original tokens."""

    def __init__(self, code: bytearray, tokens: list[Token], is_cpp: bool) -> None:
        self.code, self.tokens, self.is_cpp = code, tokens, is_cpp
        self.texts = [token.text for token in tokens] + [""] * _LOOKAHEAD
        self.masked: list[Masked] = []
        self.rewritten: dict[int, str] = {}

    @cached_property
    def closing(self) -> dict[int, int]:
        return closing_brackets(self.tokens)

    def put(self, at: int, spelled: str = "") -> None:
        token = self.tokens[at]
        blank(self.code, token.start, token.end)
        self.code[token.start : token.start + len(spelled)] = spelled.encode()
        self.rewritten[at] = spelled

    def drop(self, first: int, end: int) -> None:
        for at in range(first, end):
            self.put(at)

    def mask(self, first: int, end: int) -> None:
        """Like `drop`, but the names in it are still read as references."""
        self.drop(first, end)
        self.masked.append(Masked(self.tokens[first].start, self.tokens[end - 1].end, MaskRole.ANNOTATES))


def repair(code: bytearray, tokens: list[Token], is_cpp: bool) -> tuple[list[Token], list[Masked]]:
    """Rewrite `code`. Gives its tokens now, and the ranges that were masked."""
    draft = Draft(code, tokens, is_cpp)
    for at, (text, _) in enumerate(tokens):
        rewrite = _REPAIRS.get(text) or (_imaginary if text[0].isdigit() else None)
        if rewrite is not None and at not in draft.rewritten:
            rewrite(draft, at)
    if not draft.rewritten:
        return tokens, []
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if at in draft.rewritten:
            kept += [Token(text, token.start + start) for text, start in tokenize(draft.rewritten[at].encode())]
        else:
            kept.append(token)
    return kept, draft.masked


def _arguments_end(draft: Draft, at: int) -> int:
    """The `)` of the arguments of the word at `at`, or 0 if it has none."""
    return draft.closing.get(at + 1, 0) if draft.texts[at + 1] == "(" else 0


def _atomic(draft: Draft, at: int) -> None:
    """`_Atomic(int) n` is read as `int n`."""
    if end := _arguments_end(draft, at):
        draft.drop(at, at + 2)
        draft.put(end)


def _typeof(draft: Draft, at: int) -> None:
    """`typeof(a + 1) b` has a type that is not worked out."""
    if (end := _arguments_end(draft, at)) > at + 2 and draft.texts[end + 1] not in ("{", ";"):
        draft.put(at, "auto" if draft.is_cpp else "void")
        draft.mask(at + 1, end + 1)


def _inferred(draft: Draft, at: int) -> None:
    """C23's `auto n = 1`."""
    if not draft.is_cpp and draft.texts[at + 2] == "=" and draft.texts[at + 1] not in KEYWORDS:
        draft.put(at, "void")


def _ellipsis(draft: Draft, at: int) -> None:
    """The ranges `case 1 ... 3:` and `[0 ... 3] = 1`, and the pack in `using Ts::operator()...;`."""
    texts, first = draft.texts, at
    while texts[first - 1] not in (*_BEFORE_STATEMENT, "case", "[", ",", "using"):
        first -= 1
    if texts[first - 1] == "case" or (texts[first - 1] == "[" and texts[at - 1][:1].isdigit()):
        draft.put(at, "|")
    elif texts[first - 1] == "using" and texts[at + 1] == ";":
        draft.put(at)


def _enum_base(draft: Draft, at: int) -> None:
    """`enum E : unsigned char {`."""
    texts = draft.texts
    colon = at + 1 + (texts[at + 1] in ("class", "struct"))
    colon += is_word(texts[colon])
    end = colon + 1
    while is_word(texts[end]):
        end += 1
    if texts[colon] == ":" and end > colon + 1 and texts[end] in ("{", ";"):
        if PRIMITIVES.issuperset(texts[colon + 1 : end]):
            draft.drop(colon, end)
        elif not draft.is_cpp:
            draft.put(colon)
            draft.mask(colon + 1, end)


def _if_consteval(draft: Draft, at: int) -> None:
    negated = draft.texts[at - 1] in ("!", "not")
    if draft.texts[at - 1 - negated] == "if":
        draft.drop(at - negated, at)
        draft.put(at, "(1)")


def _if_macro(draft: Draft, at: int) -> None:
    """`if LIB_CONSTEXPR (a)`."""
    if "CONSTEXPR" in draft.texts[at + 1] and draft.texts[at + 2] == "(":
        draft.put(at + 1)


def _try_macro(draft: Draft, at: int) -> None:
    """The GNU library's `__try { } __catch (...) { }`. With `__except` or `__finally`, the grammar knows it."""
    texts, end = draft.texts, draft.closing.get(at + 1, at)
    if draft.is_cpp and texts[end + 1] == "__catch":
        draft.put(at, "try")
        while texts[end + 1] == "__catch" and (arguments := _arguments_end(draft, end + 1)):
            draft.put(end + 1, "catch")
            end = draft.closing.get(arguments + 1, arguments)


def _colon(draft: Draft, at: int) -> None:
    """A label that ends a block, a bit-field without a name (`int : 3;`), and one with a default (`int a : 3 = 1;`)."""
    texts = draft.texts
    if texts[at + 1] == "}" and texts[at - 2] in _BEFORE_STATEMENT and texts[at - 1] not in KEYWORDS:
        draft.drop(at - 1, at + 1)
    elif not texts[at + 1][:1].isdigit():
        return
    elif texts[at + 2] in ("=", "{") and is_word(texts[at - 1]) and (is_word(texts[at - 2]) or texts[at - 2] == ","):
        draft.drop(at, at + 2)
    elif texts[at + 2] in (";", ",") and texts[at - 1] == ",":
        draft.drop(at - 1, at + 2)
    elif texts[at + 2] == ";":
        first = at
        while texts[first - 1] in PRIMITIVES or (first == at and _INTEGER_TYPE(texts[first - 1])):
            first -= 1
        if first < at and texts[first - 1] in _BEFORE_STATEMENT:
            draft.drop(first, at + 3)


def _computed_goto(draft: Draft, at: int) -> None:
    if draft.texts[at + 1] == "*":
        draft.put(at)


def _imaginary(draft: Draft, at: int) -> None:
    if found := _IMAGINARY(draft.texts[at]):
        draft.put(at, found[1])


def _offsetof(draft: Draft, at: int) -> None:
    """`offsetof(struct a, b.c[1])` keeps its first member."""
    end = _arguments_end(draft, at)
    comma = next((each for each in range(at, end) if draft.texts[each] == ","), end)
    if comma < end and draft.texts[comma + 2] in (".", "["):
        draft.drop(comma + 2, end)


def _static_assert(draft: Draft, at: int) -> None:
    """The grammar of C has none among the fields of a struct."""
    if not draft.is_cpp and (end := _arguments_end(draft, at)) and draft.texts[end + 1] == ";":
        opener = max((each for each, close in draft.closing.items() if each < at < close), default=0)
        if opener and {"struct", "union"} & {draft.texts[opener - 1], draft.texts[opener - 2]}:
            draft.put(at)
            draft.mask(at + 1, end + 1)
            draft.put(end + 1)


def _designator(draft: Draft, at: int) -> None:
    """`{.x = 1, .y{2}}`."""
    if draft.texts[at - 1] in ("{", ",") and draft.texts[at + 2] == "{":
        draft.drop(at, at + 2)


def _deleted(draft: Draft, at: int) -> None:
    """`void f(int) = delete;` outside a class, and `= delete("why");`, are read as an empty body."""
    end = (_arguments_end(draft, at) if is_string(draft.texts[at + 2]) else 0) or at
    if draft.texts[at - 1] == "=" and draft.texts[end + 1] == ";":
        draft.drop(at, end + 1)
        draft.put(at - 1, "{")
        draft.put(end + 1, "}")


def _decltype_base(draft: Draft, at: int) -> None:
    """`struct A : decltype(x) {` has a base that is not known."""
    texts, first = draft.texts, at
    while texts[first - 1] not in (*_BEFORE_STATEMENT, "(", ")", "<", "class", "struct"):
        first -= 1
    if texts[first - 1] in ("class", "struct") and ":" in texts[first:at] and (end := _arguments_end(draft, at)):
        draft.put(at, "__base")
        draft.mask(at + 1, end + 1)


def _export(draft: Draft, at: int) -> None:
    """`export` is read as an annotation of its declaration, and `export { }` as the declarations in it."""
    if not draft.is_cpp or draft.texts[at - 1] not in _BEFORE_STATEMENT:
        return
    if draft.texts[at + 1] == "{" and at + 1 in draft.closing:
        draft.drop(at, at + 2)
        draft.put(draft.closing[at + 1])
    elif is_word(draft.texts[at + 1]):
        draft.mask(at, at + 1)


def _forever(draft: Draft, at: int) -> None:
    """Qt's `forever { }`."""
    if draft.texts[at - 1] in _BEFORE_STATEMENT and draft.texts[at + 1] == "{":
        draft.put(at, "for(;;)")


_REPAIRS: dict[str, Callable[[Draft, int], None]] = {
    **dict.fromkeys(("typeof", "__typeof", "__typeof__", "typeof_unqual", "__typeof_unqual__"), _typeof),
    **dict.fromkeys(("__real__", "__imag__"), Draft.put),
    **dict.fromkeys(("static_assert", "_Static_assert"), _static_assert),
    "_Atomic": _atomic,
    "auto": _inferred,
    "...": _ellipsis,
    "enum": _enum_base,
    "consteval": _if_consteval,
    "if": _if_macro,
    "__try": _try_macro,
    ":": _colon,
    "goto": _computed_goto,
    "offsetof": _offsetof,
    ".": _designator,
    "delete": _deleted,
    "decltype": _decltype_base,
    "export": _export,
    "forever": _forever,
}
