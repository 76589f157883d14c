"""Definitions of macros, read from tokens since the tree holds no directive.

`#define TWICE(n) add(n, n)` declares the macro `TWICE` with one parameter, and makes it a caller of `add`.
"""

from __future__ import annotations

import re
from itertools import accumulate

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import CONDITIONAL, FILE, NO_FLAGS, OPTIONAL, REST, SHARED, SIGNATURE_UNKNOWN, Param, Scope
from gate.languages.cpp import tables
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.directives import Directive
from gate.languages.cpp.fingerprints import Part, Region
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.snippets import may_declare, read_snippet
from gate.languages.cpp.tokens import Token, decoded, is_string, is_word, looks_like_macro

_PASTED = "pasted$"
"""Stands for a name that `##` makes. It is bound as a local, so it refers to nothing."""


def read_macro(cx: CppContext, directive: Directive) -> None:
    name, *body = directive.words
    params = [Param("", UNKNOWN, REST)]
    flags = SIGNATURE_UNKNOWN | tables.OBJECT_LIKE
    if takes_arguments(directive):
        close = next((at for at, word in enumerate(body) if word.text == ")"), len(body) - 1)
        params, body, flags = _macro_parameters(body[1:close]), body[close + 1 :], NO_FLAGS
    flags |= tables.LIST * _is_list(body) | CONDITIONAL * (directive.start in cx.parsed.file.conditional)
    split = body[0].start if body else directive.end
    symbol = _macro_symbol(cx, directive, name, split)
    cx.symbols[symbol].flags |= flags & CONDITIONAL
    scope = next((s for start, end, s in reversed(cx.namespaces) if start < directive.start < end), cx.scope)
    names = [param.name for param in params if param.name]
    with cx.inside(symbol, Scope(tables.IN_MACRO, scope)), cx.locals.block():
        for each in [*names, _PASTED, "__VA_ARGS__"]:
            cx.locals.bind(each, x.Var(each) if each in names else UNKNOWN, declared=True)
        trivial = len(body) == 1 and body[0].text.isdigit()
        value = x.builtin("int") if trivial else read_snippet(cx, _expansion(cx, body), split) if body else UNKNOWN
        cx.declare(
            decoded(name.text), "macro", symbol, value, table=tables.GLOBAL, flags=flags, params=params,
            type_params=names, key="#", data=_pasted_names(body, names),
        )  # fmt: skip
    for before, word, after in zip(body, body[1:], body[2:], strict=False):
        if before.text == "namespace" and after.text == "{" and word.text not in names:
            # What stands between such a macro and its closing one is read as global, so the name leads there.
            opened = cx.declare(word.text, "namespace", table=tables.GLOBAL, flags=SHARED, members=tables.GLOBAL)
            opened.scope = Scope("")
            cx.declare(tables.USING, "marker", table=FILE, data=[tables.GLOBAL, word.text])
        declares = (is_word(before.text) and before.text not in ("return", "else")) or before.text == "*"
        if declares and after.text in ("(", "=", ";", "{") and word.text not in (*names, *KEYWORDS):
            may_declare(cx, word.text.encode("latin-1"))


def _macro_symbol(cx: CppContext, directive: Directive, name: Token, split: int) -> int:
    """The tree does not hold directives, so the symbol is placed by hand."""
    count, known = len(cx.symbols), cx.outline.find(decoded(name.text))
    first, last = cx.position(directive.start)[0], cx.position(directive.words[-1].start)[0]
    if known is not None:
        first, last = min(first, cx.symbols[known].start_line), max(last, cx.symbols[known].end_line)
    index = cx.symbol(decoded(name.text), "macro", cx.root)
    symbol = cx.symbols[index]
    symbol.start_line, symbol.end_line = first, last
    if index == count:
        written = cx.source[directive.start : split].decode(errors="replace")
        symbol.signature = " ".join(written.replace("\\", " ").split())
    symbol.places += (cx.position(name.start),)
    cx.regions.append(Region(directive.start, directive.end, index, Part.SIGNATURE))
    cx.regions.append(Region(name.start, name.end, index, Part.EXCLUDED))
    cx.regions.append(Region(split, directive.end, index, Part.BODY))
    return index


def _expansion(cx: CppContext, body: list[Token]) -> bytes:
    """A macro's body as code: strings stand for `#x`, and one unknown name for names that are pasted together."""
    code, offset = [], body[0].start
    texts = [word.text for word in body] + [""]
    for at, word in enumerate(body):
        gap, spelled = cx.source[offset : word.start], word.text
        lines = gap.count(b"\n")
        code.append("\n" * lines + " " * len(gap.rpartition(b"\n")[2]))
        if texts[at + 1] == "##" and spelled != ",":
            spelled = _PASTED if texts[at - 1] != "##" else ""
        elif spelled == "##" or texts[at - 1] == "#" or (texts[at - 1] == "##" and texts[at - 2] != ","):
            spelled = ""
        elif spelled == "#":
            spelled = '""'
        code.append(spelled.ljust(len(word.text)) if not is_string(spelled) else spelled)
        offset = word.end
    return "".join(code).encode("latin-1")


def takes_arguments(directive: Directive) -> bool:
    """`#define F(x)` does. `#define F (x)`, with a space, does not."""
    words = directive.words
    return directive.name == "define" and len(words) > 1 and words[1] == Token("(", words[0].end)


def _is_list(body: list[Token]) -> bool:
    """Whether a body stands for no argument or for several, as that of `#define ORIGIN 0, 0` does."""
    depths = accumulate((word.text in "([{") - (word.text in ")]}") for word in body)
    return not body or any(
        word.text in (",", "__VA_ARGS__") and not depth for word, depth in zip(body, depths, strict=True)
    )


def _macro_parameters(words: list[Token]) -> list[Param]:
    params = [Param(decoded(word.text), x.Var(decoded(word.text))) for word in words if is_word(word.text)]
    if words and words[-1].text == "...":
        named = len(words) > 1 and words[-2].text != ","
        params[len(params) - named :] = [Param(params[-1].name if named else "", UNKNOWN, REST)]
    if params and not params[0].flags:
        # An empty argument is one too.
        params[0] = Param(params[0].name, params[0].type, OPTIONAL)
    return params


def _pasted_names(body: list[Token], params: list[str]) -> list[str]:
    """Patterns for the names that a macro makes from its arguments. One that hands them to another may make any."""
    texts = [word.text for word in body] + [""]
    patterns, pieces = set(), []
    for at, text in enumerate(texts[:-1]):
        if text != "##" and "##" in (texts[at - 1], texts[at + 1]):
            pieces.append(".*" if text in params else re.escape(decoded(text)))
            if texts[at + 1] != "##":
                patterns.add("".join(pieces))
                pieces = []
        elif texts[at + 1] == "(" and looks_like_macro(text) and "{" not in texts[:at]:
            patterns.add(".*")
    return sorted(patterns)
