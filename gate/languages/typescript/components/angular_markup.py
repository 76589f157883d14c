"""Reads an Angular template, inline or in a file of its own.

In `<app-row *ngFor="let item of cart.items" [item]="item" />`, `cart` is a member of the component, `item` a local,
and `[item]` an input of the component whose selector is `app-row`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import CALLS
from gate.languages.typescript.components.context import ComponentContext, expression_at
from gate.languages.typescript.names import ANGULAR_PIPES, ANGULAR_SELECTORS, EXPECTED_KEYS
from gate.languages.typescript.values import THIS, part_of
from gate.regex import lazy
from gate.syntax.embedded import Span
from gate.syntax.markup import Attribute, Code, Content, Element, Scanner
from gate.syntax.nodes import text
from gate.syntax.repair import Repair

_BLOCK = lazy(rb"@(else\s+if|if|else|for|empty|switch|case|default|defer|placeholder|loading|error|let)\b\s*")
_TOKEN = lazy(rb"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|\|\||\?[?.]|\}\}|[\w$]+|\S""", re.DOTALL)
_PIPE_NAME = lazy(rb"\s*([\w$]+)")
_INTERPOLATION = lazy(rb"\{\{(.*?)\}\}", re.DOTALL)
_BINDING = lazy(r"(\[\(|\[|\(|bind-|bindon-|on-)([^\])]+)[\])]*")
_LOOP = lazy(rb"\s*(?:let\s+)?([\w$]+)\s+(?:of|in)\b:?(.*)", re.DOTALL)
_LET = lazy(rb"\s*let\s+([\w$]+)")
_ALIAS = lazy(rb"(?:^|\s)as\s+([\w$]+)\s*\Z")
_KEY = lazy(rb"\s*(?:(?:prefetch|hydrate)\s+)?[\w$]+(?:\s*:|\s)")
_NEXT_KEY = lazy(rb"\s(?=(?:else|then|trackBy|let|index|context)\b\s*[\w$:])")
_KEYWORDS_OF_JAVASCRIPT = (b"delete", b"async", b"await", b"class", b"default", b"export", b"import", b"new", b"switch")
"""To Angular they are plain names, as in `delete.emit()`."""
_IMPLICIT = ("$event", "$any", "$index", "$first", "$last", "$even", "$odd", "$count", "undefined")


class AngularScanner(Scanner):
    marks = lazy(rb"<|\{\{|[{}]|(?<!\w)@")

    def code(self, at: int, into: list[Content]) -> int:
        source = self.source
        if source.startswith(b"{{", at):
            end = next((token.start() for token, depth in tokens(source, at + 2, self.end) if depth < 0), None)
            if end is None:
                return self.unclosed(at)
            into.append(Code(at + 2, end))
            return end + 2
        block = _BLOCK.match(source, at, self.end)
        if block is None:
            into += [Code(at, at, self.text(at, at + 1))] * (not source.startswith(b"@", at))
            return at + 1
        kind, start = block[1].split()[-1].decode(), block.end()
        if kind != "let" and not source.startswith(b"(", start):
            return start
        start += kind != "let"
        ends = (
            token for token, depth in tokens(source, start, self.end) if depth < 0 or (kind, token[0]) == ("let", b";")
        )
        if (last := next(ends, None)) is None:
            return self.unclosed(at)
        into.append(Code(start, last.start(), kind))
        return last.start() + 1


def tokens(source: bytes, start: int, end: int) -> Iterator[tuple[re.Match[bytes], int]]:
    """The tokens of an expression, each with the number of brackets that are open after it."""
    depth = 0
    for token in _TOKEN.finditer(source, start, end):
        if token[0] == b"}}":
            depth -= 2 if depth > 1 else 1
        else:
            depth += (token[0] in (b"(", b"[", b"{")) - (token[0] in (b")", b"]", b"}"))
        yield token, depth


def read_template(cx: ComponentContext, this: Expr, start: int, end: int) -> list[Span]:
    """Read a template inside `inside_markup`, and give its comments."""
    scanner = AngularScanner(cx.markup.source, end)
    content = scanner.content(start)[0]
    cx.locals.bind(THIS, this)
    for name in (*_IMPLICIT, *_reference_names(content)):
        cx.locals.bind(name)
    _read_content(cx, content)
    for span in scanner.errors:
        cx.markup.cannot_read(*span)
    return scanner.comments


def _reference_names(content: Iterable[Content]) -> Iterator[str]:
    """`#form` names an element for the whole template."""
    for each in content:
        if isinstance(each, Element):
            names = [attribute.name for attribute in each.attributes]
            yield from (re.sub("^(#|ref-)", "", name) for name in names if name.startswith(("#", "ref-")))
            yield from _reference_names(each.content)


def _read_content(cx: ComponentContext, content: Iterable[Content]) -> None:
    blocks, depth = cx.locals.blocks, len(cx.locals.blocks)
    blocks.append({})
    head: Code | None = None
    for each in content:
        if isinstance(each, Element):
            with cx.locals.block():
                _read_element(cx, each)
        elif each.kind == "{":
            blocks.append({})
            if head is not None:
                _read_clauses(cx, head.start, head.end, head.kind)
            head = None
        elif each.kind == "}":
            del blocks[max(len(blocks) - 1, depth + 1) :]
        elif each.kind == "let":
            name, _, _ = cx.markup.source[each.start : each.end].partition(b"=")
            cx.locals.bind(name.decode().strip(), _read(cx, each.start + len(name) + 1, each.end))
        elif each.kind in ("", "case"):
            _read(cx, each.start, each.end)
        else:
            head = each
    del blocks[depth:]


def _read_element(cx: ComponentContext, element: Element) -> None:
    for attribute in element.attributes:
        if attribute.name.startswith("*") and attribute.value is not None:
            _read_clauses(cx, *attribute.value, "directive")
        elif attribute.name.startswith("let-"):
            cx.locals.bind(attribute.name.removeprefix("let-"))
    owners = [_refer_to_selector(cx, element.name, element.start)] if "-" in element.name else []
    for attribute in element.attributes:
        # A directive's selector has a prefix, as `appHighlight` has.
        if re.fullmatch(r"[a-z]+[A-Z]\w*", name := attribute.name.strip("*[]()")):
            owners.append(_refer_to_selector(cx, f"[{name}]", attribute.start))
    keys = x.Intrinsic(EXPECTED_KEYS, (either(*owners),)) if owners else None
    for attribute in element.attributes:
        _read_attribute(cx, attribute, keys)
    if element.attribute("ngNonBindable") is None:
        _read_content(cx, element.content)


def _refer_to_selector(cx: ComponentContext, selector: str, offset: int) -> Expr:
    return x.Of(cx.markup.refer(x.Attr(x.Table(ANGULAR_SELECTORS), selector, x.VALUE), offset))


def _read_attribute(cx: ComponentContext, attribute: Attribute, keys: Expr | None) -> None:
    binding = _BINDING.fullmatch(attribute.name)
    name = binding[2] if binding else attribute.name
    if keys is not None and name.isidentifier():
        cx.markup.refer(x.Attr(keys, name, x.VALUE), attribute.start + (binding.start(2) if binding else 0))
    if attribute.value is None or attribute.name.startswith("*"):
        return
    if binding is not None:
        for span in _split(cx.markup.source, *attribute.value):
            _read(cx, *span)
    else:
        for found in _INTERPOLATION.finditer(cx.markup.source, *attribute.value):
            _read(cx, *found.span(1))


def _split(source: bytes, start: int, end: int, at_keys: bool = False) -> list[Span]:
    """The parts between semicolons. A directive may also part them by commas, or not at all: `user else empty`."""
    cuts = [start - 1]
    for token, depth in tokens(source, start, end):
        if not depth and token[0] in ((b";", b",") if at_keys else (b";",)):
            cuts.append(token.start())
        elif not depth and at_keys and source[cuts[-1] + 1 : token.start()].rstrip()[-1:] not in b"=+-*/&|?:!<>":
            cuts += [token.start() - 1] * bool(_NEXT_KEY.match(source, token.start() - 1, end))
    return [(before + 1, after) for before, after in zip(cuts, [*cuts[1:], end], strict=True)]


def _read_clauses(cx: ComponentContext, start: int, end: int, kind: str) -> None:
    """The head of a block or the value of `*ngFor`: `let item of items; trackBy: byId; index as at`."""
    source = cx.markup.source
    value: Expr = UNKNOWN
    for number, (first, last) in enumerate(_split(source, start, end, at_keys=kind in ("directive", "for"))):
        alias = _ALIAS.search(source[first:last])
        last = first + alias.start() if alias else last
        if loop := _LOOP.fullmatch(source, first, last):
            cx.locals.bind(loop[1].decode(), part_of(_read(cx, *loop.span(2))))
        elif b"=" in source[first:last] and number and kind == "for" and b"track" not in source[first:last]:
            cx.locals.bind(source[first:last].partition(b"=")[0].split()[-1].decode())
        elif declared := _LET.match(source, first, last):
            cx.locals.bind(declared[1].decode())
        elif not number and kind != "defer":
            value = _read(cx, first, last)
        elif (key := _KEY.match(source, first, last)) and (kind != "defer" or b"when" in key[0]):
            value = _read(cx, key.end(), last)
        if alias:
            cx.locals.bind(alias[1].decode(), value if kind == "if" or not number else UNKNOWN)


def _read(cx: ComponentContext, start: int, end: int) -> Expr:
    """Read an expression. `due | date: "short"` is parsed as `due | date ^ "short"`, and its value is unknown."""
    source = cx.markup.source
    if not source[start:end].strip():
        return UNKNOWN
    repairs, piped, questions = [], set(), dict[int, int]()
    for token, depth in tokens(source, start, end):
        if token[0] == b"|" and (name := _PIPE_NAME.match(source, token.end(), end)):
            piped.add(depth)
            cx.read_as[name.span(1)] = partial(_read_pipe, cx, name[1].decode(), name.start(1))
        elif token[0] in _KEYWORDS_OF_JAVASCRIPT:
            repairs.append(Repair(token.start(), b"_"))
        elif token[0] == b"?":
            questions[depth] = questions.get(depth, 0) + 1
        elif token[0] == b":" and questions.get(depth):
            questions[depth] -= 1
        elif token[0] == b":" and depth in piped:
            repairs.append(Repair(token.start(), b"^"))
        piped -= {depth + 1, depth} if token[0] == b"," else {depth + 1}
    node = expression_at(cx, start, end, repairs)
    if node is None:
        cx.markup.cannot_read(start, end)
    return cx.expr(node)


def _read_pipe(cx: ComponentContext, name: str, offset: int) -> Expr:
    pipe = cx.markup.refer(x.Attr(x.Table(ANGULAR_PIPES), name, x.VALUE), offset)
    cx.markup.refer(x.Call(x.Attr(x.Of(pipe), "transform", x.VALUE), spread=True), offset, CALLS)
    return UNKNOWN


def read_member_name(cx: ComponentContext, node: Node) -> Expr:
    """A name that is no local is a member of the component."""
    instead = cx.read_as.get(node.byte_range)
    if instead is not None:
        return instead()
    return cx.locals.get(text(node)) or cx.attr(cx.locals.get(THIS) or UNKNOWN, node, x.VALUE)
