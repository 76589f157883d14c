"""Reads a function again so that one of its untyped parameters can be given a value.

In `def is_boss(who): return who.role`, nothing is known of `who`, and the facts do not even say that `role` is read of
it. With the parameter struck from the header, `who` is a free name, and a `Site` can say what it holds.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from gate.facts import exprs as x
from gate.facts.file import Decl, Param, Ref, Scope
from gate.languages import dialect_of, language_of
from gate.proofs.edits import per_change
from gate.proofs.files import File
from gate.proofs.retyped import Body, bodies, mentioned
from gate.resolve.values import Found, Site, Value

if TYPE_CHECKING:
    from gate.proofs.change import Change


class Opened(NamedTuple):
    """A function of the head in which the parameter `name` is a free name."""

    body: Body
    name: str
    mentions: list[x.Expr]
    refs: list[Ref]
    """The references whose meaning depends on it."""

    def site(self, scope: Scope, value: Value) -> Site:
        """A site at which the parameter holds `value`."""
        site = Site(self.body.path, scope)
        site.results |= {id(each): (each, Found(value)) for each in self.mentions}
        return site


def is_untyped(param: Param) -> bool:
    return type(param.type) is x.Unknown and param.name.isidentifier()


@per_change
def opened(change: Change, path: str, symbol: str, name: str) -> Opened | None:
    """None if the function assigns to the parameter or asks what it is, since it then allows for several types."""
    file, dialect = change.head.file(path), dialect_of(path)
    own = next((each for each in file.facts.symbols if each.qualified == symbol), None) if file is not None else None
    if file is None or dialect is None or own is None or len(own.places) != 1:
        return None
    lines = change.head.text(path).split("\n")
    first = own.places[0][0] - 1
    before, text, after = lines[:first], "\n".join(lines[first : own.end_line]), lines[own.end_line :]
    word = re.escape(name)
    header = re.search(rf"(?<![\w$.]){word}(?=\s*[,)=])", text)
    if header is None or _is_probed(word, text[header.end() :]):
        return None
    struck = f"{text[: header.start()]}_{name}_{text[header.end() :]}"
    facts = language_of(file.family).read("\n".join([*before, struck, *after]).encode(), dialect.name)
    again = File(path, file.family, facts, change.head.resolver)
    body = next((each for each in bodies(change.head, again) if each.id == f"{path}::{symbol}"), None)
    if body is None or facts.gap:
        return None
    found = [(ref, [each for each in mentioned(ref.expr) if _is_named(each, name)]) for ref in body.refs]
    mentions: list[x.Expr] = [each for _, names in found for each in names]
    return Opened(body, name, mentions, [ref for ref, names in found if names])


def open_parameter(change: Change, function: Decl, param: Param) -> Opened | None:
    return opened(change, function.path, function.symbol, param.name) if function.symbol else None


def _is_named(expr: x.Expr, name: str) -> bool:
    return type(expr) is x.Name and expr.name == name


def _is_probed(word: str, body: str) -> bool:
    """As by `who = who.user`, `hasattr(who, ...)`, `type(who)`, `typeof who`, `who instanceof` or `"id" in who`."""
    assigned = rf"(^|[;{{)])[ \t]*{word}\s*(\|\||\?\?)?=(?![=>])"
    asked = rf"\b(hasattr|isinstance|type|callable|is[A-Z]\w*)\(\s*{word}\b|\btypeof {word}\b|\b{word} instanceof\b"
    return bool(re.search(rf"{assigned}|{asked}|[\"'] in {word}\b|\bmatch {word}:", body, re.MULTILINE))
