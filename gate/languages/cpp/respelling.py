"""Masks attributes, and respells valid C++ that the grammar rejects or misreads, at the same length.

[[nodiscard]] int f();    becomes                  int f();
int Cart::*field;         becomes    int       *field;
"""

from __future__ import annotations

from gate.languages.cpp.keywords import KEYWORDS, PRIMITIVES
from gate.languages.cpp.token_editor import TokenEditor
from gate.languages.cpp.tokens import Token, is_string, is_word, words

_ATTRIBUTES = words("__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma")
EXTENSION_KEYWORDS = words(
    "__extension__ __restrict __restrict__ _Nullable _Nonnull _Complex __cdecl __stdcall _Noreturn"
)
_ASSIGNMENTS = words("= += -= |= &= *=")
_MAY_NEED_RESPELLING = words("* & ( { :: new typename")


def respell(editor: TokenEditor) -> None:
    """Afterwards the editor's tokens are without attributes."""
    editor.set_tokens(_mask_attributes(editor))
    for at, text in enumerate(editor.texts) if editor.is_cpp else ():
        if text in _MAY_NEED_RESPELLING:
            _respell_token(editor, at)


def _mask_attributes(editor: TokenEditor) -> list[Token]:
    """Mask what is an annotation wherever it stands, and macros that are part of a string. Gives the other tokens."""
    texts, skip = editor.texts, 0
    kept: list[Token] = []
    for at, token in enumerate(editor.tokens):
        text = token.text
        if at < skip:
            continue
        if text in _ATTRIBUTES or text in EXTENSION_KEYWORDS:
            skip = editor.after_arguments(at) if text in _ATTRIBUTES else at + 1
        elif text == "[" and texts[at + 1] == "[" and editor.closing.get(at) == editor.closing.get(at + 1, -2) + 1:
            skip = editor.closing[at] + 1
        elif text not in KEYWORDS and is_word(text) and _joins_string(editor, at, kept):
            skip = editor.after_arguments(at)
        else:
            kept.append(token)
            continue
        editor.mask(at, skip)
    return kept


def _joins_string(editor: TokenEditor, at: int, before: list[Token]) -> bool:
    """Whether a word is a macro beside a string, as `PRIu64` is in `"%" PRIu64`."""
    if before and before[-1].text[-1] == '"':
        return len(before) > 1 and before[-2].text not in ("extern", "operator")
    after = editor.after_arguments(at)
    if editor.texts[after].isupper() and editor.texts[at].isupper():
        after = editor.after_arguments(after)
    return is_string(editor.texts[after])


def _respell_token(editor: TokenEditor, at: int) -> None:
    texts = editor.texts
    text, before, after = texts[at], texts[at - 1], texts[at + 1]
    if text == "::" and after == "*":
        # A pointer to a member is read as a plain pointer.
        first = at
        while texts[first] == "::" and is_word(texts[name := editor.before_angles(first - 1)]):
            first = name - 1
        if first < at:
            editor.mask(first + 1, at + 1)
    elif text == "*" and before in (".", "->"):
        editor.replace(at - 1, "")
    elif text in ("*", "&") and after == "=" and before != "operator":
        editor.replace(at, "")
    elif text == "new" and before != "operator":
        _simplify_new(editor, at + 1)
    elif text == "typename" and (after == "::" or texts[at + 2] in ("::", "<")):
        editor.replace(at, "")
    elif text == "{" and before in PRIMITIVES and texts[at - 2] in ("(", ",", "=", "return") and at in editor.closing:
        editor.replace(at, "(")
        editor.replace(editor.closing[at], ")")
    elif text == "(" and (before == "decltype" or not (is_word(before) or before in (">", ")", "]"))):
        _replace_comma_operators(editor, at)


def _simplify_new(editor: TokenEditor, at: int) -> None:
    """`new const T*[n]` loses its qualifier and its stars."""
    texts = editor.texts
    while is_word(texts[at]) or texts[at] in ("::", "<"):
        if texts[at] == "const":
            editor.replace(at, "")
        at = editor.after_angles(at) if texts[at] == "<" else at + 1
    while texts[at] == "*":
        editor.replace(at, "")
        at += 1


def _replace_comma_operators(editor: TokenEditor, at: int) -> None:
    """The comma operator is not read after an assignment in brackets, nor in `decltype`."""
    end, commas, needed = editor.closing.get(at, at), [], editor.texts[at - 1] == "decltype"
    at += 1
    while at < end:
        commas += [at] * (editor.texts[at] == ",")
        needed = needed or (editor.texts[at] in _ASSIGNMENTS and not commas and not is_word(editor.texts[at - 2]))
        at = editor.after_angles(at) if editor.texts[at] == "<" else editor.closing.get(at, at) + 1
    for comma in commas if needed else ():
        editor.replace(comma, "|")
