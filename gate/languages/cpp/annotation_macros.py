"""Tells the annotations at the start of a declaration from its type and its name.

A declaration needs at most a type and a name. `LIB_API Cart open();` starts with three names, so `LIB_API` is masked.
"""

from __future__ import annotations

from msgspec import Struct

from gate.languages.cpp.keywords import TYPE_OPERATORS
from gate.languages.cpp.token_editor import MaskRole, TokenEditor
from gate.languages.cpp.tokens import is_word, looks_like_macro, words
from gate.regex import lazy

AFTER_PARAMETERS = words(") const noexcept override final")
_ANNOTATION = lazy(
    r"API|EXPORT|IMPORT|EXTERN|INLINE|CALL|DECL|ATTR|UNUSED|DEPRECATED|CONST|STATIC|PUBLIC|NODISCARD|^__|^(IN|OUT)$"
).search


class HeadName(Struct):
    """One name at the start of a declaration, with its qualifiers and arguments: the tokens from `first` to `end`."""

    first: int
    end: int
    macro: bool
    primitive: bool = False
    after_pointer: bool = False


def read_head_name(editor: TokenEditor, at: int, before: list[HeadName], pointer: bool) -> HeadName:
    """The name at `at`. `before` are those that precede it, and `pointer` says that a `*` or `&` does."""
    texts, first = editor.texts, at
    if texts[at] in TYPE_OPERATORS:
        return HeadName(at, editor.after_arguments(at), macro=False)
    if looks_like_macro(texts[at]) and texts[at + 1] == "(":
        following = texts[editor.after_arguments(at)]
        named = len(before) > 1 and not before[-1].macro
        leads = is_word(following) and following not in AFTER_PARAMETERS and not looks_like_macro(following)
        if (named and following != "{") or leads or (following == "*" and len(before) < 2):
            return HeadName(at, editor.after_arguments(at), macro=True, after_pointer=pointer)
    at += texts[at] != "::"
    while texts[at] in ("<", "::"):
        if texts[at] == "<":
            after = editor.after_angles(at)
            if after == at + 1:
                break
            at = after
        else:
            at += 1 + (texts[at + 1] in ("~", "template"))
            at += is_word(texts[at]) and texts[at] != "operator"
    return HeadName(first, at, at == first + 1 and looks_like_macro(texts[first]), after_pointer=pointer)


def without_angles(editor: TokenEditor, name: HeadName) -> list[str]:
    """The texts of a name without its template arguments: `Box :: get` for `Box<T>::get`."""
    kept, at = [], name.first
    while at < name.end:
        if editor.texts[at] == "<":
            at = editor.after_angles(at)
        else:
            kept.append(editor.texts[at])
            at += 1
    return kept


def _mask_name(editor: TokenEditor, name: HeadName) -> None:
    """A macro with a line to itself may declare things, unless its name says that it annotates."""
    word = editor.texts[name.first].upper()
    annotates = not editor.ends_line(name.end - 1) or (_ANNOTATION(word) and "DECLARE" not in word)
    editor.mask(name.first, name.end, MaskRole.ANNOTATES if annotates else MaskRole.GENERATES)


def mask_macro_names(editor: TokenEditor, names: list[HeadName], always: bool = False) -> list[HeadName]:
    """Mask the macros among `names`, and give the others. `always` masks any lone word: `api` in `api int`."""
    kept = []
    for name in names:
        if name.macro or (always and not name.primitive and len(names) == 1 and name.end == name.first + 1):
            _mask_name(editor, name)
        else:
            kept.append(name)
    return kept


def mask_surplus_names(
    editor: TokenEditor, names: list[HeadName], needed: int, names_function: bool, any_name: bool = False
) -> None:
    """Mask the likeliest annotations until `needed` names are left. With `names_function`, the last one stays."""

    def likelihood(name: HeadName) -> tuple[bool, ...]:
        known = _ANNOTATION(editor.texts[name.first]) is not None
        return (
            name.macro,
            name.end > name.first + 1,
            known,
            name.after_pointer and name is not names[-1],
        )

    any_name = any_name and names[:1] != [] and names[0].primitive
    spare = [
        name
        for name in (names[:-1] if names_function else names)
        if name.macro
        or (
            name.end == name.first + 1
            and not name.primitive
            and (any_name or "_" in editor.texts[name.first].removesuffix("_t"))
        )
    ]
    dropped = sorted(spare, key=likelihood, reverse=True)[: max(len(names) - needed, 0)]
    for name in names:
        if any(name is each for each in dropped):
            _mask_name(editor, name)
        elif name.macro and name.end > name.first + 1:
            editor.mask(name.first + 1, name.end)
