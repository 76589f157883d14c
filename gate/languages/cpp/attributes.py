"""A declaration's attributes and annotation macros, as its decorators. They were masked, so tokens give them.

`[[deprecated("old")]] LIB_API int run();` has `Call(Builtin("deprecated"), ("old",))` and `Name("LIB_API")`.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from gate.extract import literals
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.respelling import EXTENSION_KEYWORDS
from gate.languages.cpp.strings import STRING
from gate.languages.cpp.token_editor import MaskRole
from gate.languages.cpp.tokens import decoded, is_word
from gate.regex import lazy

_START = attrgetter("start")
_ENDS_DECLARATOR = lazy(rb"[=;{}:,]").search
_NO_MACRO = KEYWORDS | EXTENSION_KEYWORDS | {"export", "_Pragma", "__pragma"}
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def decorators(cx: CppContext, start: int, name: int, after: int) -> tuple[Expr, ...]:
    """Those from the offset `start` of a declaration up to its `name`, and those that follow the offset `after`."""
    if cx.in_snippet:
        return ()
    masked, found = cx.parsed.masked, list[Expr]()
    for at in range(bisect_left(masked, start, key=_START), len(masked)):
        each = masked[at]
        if each.start >= after and _ENDS_DECLARATOR(bytes(cx.parsed.file.code[after : each.start])):
            break
        if each.role == MaskRole.ANNOTATES and not name <= each.start < after:
            found += _annotation(cx, [decoded(t.text) for t in cx.parsed.surroundings.tokens(each.start, each.end)])
    return tuple(found)


def _annotation(cx: CppContext, texts: list[str]) -> list[Expr]:
    """What one masked range says. One that is no annotation, such as the `Cart::` of `int Cart::*p`, says nothing."""
    if texts[:2] == ["[", "["]:
        if texts[2:3] == ["using"]:
            # `[[using gnu: hot, pure]]`
            return [_attribute(cx, [texts[3], "::", *each]) for each in _items(texts[5:-2])]
        return [_attribute(cx, each) for each in _items(texts[2:-2])]
    if texts[:1] in (["__attribute__"], ["__attribute"]):
        return [_attribute(cx, each) for each in _items(texts[3:-2])]
    if texts[:1] == ["__declspec"]:
        return [_attribute(cx, each) for each in _items(texts[2:-1])]
    if texts and is_word(texts[0]) and texts[0] not in _NO_MACRO and texts[1:2] in ([], ["("]):
        return [_with_arguments(cx, x.Name(texts[0]), texts[1:])]
    return []


def _attribute(cx: CppContext, texts: list[str]) -> Expr:
    """The compiler knows an attribute, whatever the file declares. `__packed__` is another spelling of `packed`."""
    meant: Expr = x.Builtin(texts[0].strip("_"))
    if texts[1:2] == ["::"] and texts[2:]:
        meant, texts = x.Attr(meant, texts[2].strip("_")), texts[2:]
    return _with_arguments(cx, meant, texts[1:])


def _with_arguments(cx: CppContext, meant: Expr, bracketed: list[str]) -> Expr:
    return x.Call(meant, tuple([_argument(cx, each) for each in _items(bracketed[1:-1])])) if bracketed else meant


def _argument(cx: CppContext, texts: list[str]) -> Expr:
    """Only a lone string, number or name is followed."""
    spelled = texts[0] if len(texts) == 1 else ""
    if spelled.startswith('"'):
        return literals.string(cx, STRING, None if "\\" in spelled else spelled[1:-1])
    return builtin("int") if spelled.isdigit() else x.Name(spelled) if is_word(spelled) else UNKNOWN


def _items(texts: list[str]) -> Iterator[list[str]]:
    """Split at the commas that are outside brackets."""
    depth = first = 0
    for at, text in enumerate([*texts, ","]):
        depth += _DEPTH.get(text, 0)
        if text == "," and not depth:
            if at > first:
                yield texts[first:at]
            first = at + 1
