"""Reads a Razor file as the class that the build makes of it.

`@code { int Count; }` gives the symbol `Count`. The class itself is the file, and owns the markup.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.extract.embedded import Markup, as_whole_file
from gate.extract.extractor import Extractor
from gate.extract.reading import read_facts
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import EXTENDS, FILE, IMPLEMENTS, IMPORTS, STATIC, Decl, Facts, Scope
from gate.languages.csharp import namespaces
from gate.languages.csharp.context import CSharpContext, EnclosingType
from gate.languages.csharp.directives import prepare
from gate.languages.csharp.extractor import EXTRACTOR
from gate.languages.csharp.flags import PARTIAL
from gate.languages.csharp.names import read_type
from gate.languages.csharp.pieces import Piece
from gate.languages.csharp.razor import lookup
from gate.languages.csharp.razor.markup import expect_nested, masking, read_nested, read_pieces
from gate.languages.csharp.razor.scanner import Scanner
from gate.languages.language import unread
from gate.languages.nominal.declarations import type_names_used
from gate.regex import lazy
from gate.syntax.embedded import masked
from gate.syntax.fingerprints import Canonical, Fingerprinter
from gate.syntax.markup import digest
from gate.syntax.nodes import child, children, nth, text
from gate.syntax.repair import applied

_CLASS_HEADER = (b"class ", b"_", b"{")
_MASKS = ("empty_statement", "integer_literal")
_NAMES_A_VIEW = lazy(rb"""(?:\b(?:Render)?Partial(?:Async)?\(|\bLayout\s*=)\s*"([^"]+)\"""")
_NAMES_A_TYPE = ("inject", "model", "inherits", "implements", "layout")


def extract(text_: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    source = text_.encode()
    scanner = Scanner(source)
    blocks = [each for each in scanner.pieces if each.kind == "members"]
    members = as_class(source, blocks)
    if members is None:
        return unread("a block of members that starts in the first few bytes; break the line after its `{`")
    cx = CSharpContext(_extractor(), members, dialect, prepare(members))
    cx.markup, cx.nested_markup = Markup(cx, source), {}
    cx.scope = Scope(namespaces.ROOT, Scope(FILE))
    cx.star(x.Module("", namespaces.GLOBAL), table=FILE)
    cx.star(x.Module("", lookup.IMPLIED), table=FILE)
    with cx.locals.block():
        _read_class(cx, scanner.pieces, blocks)
    for found in _NAMES_A_VIEW.finditer(source):
        if not any(start <= found.start() < end for start, end in scanner.comments):
            cx.markup.refer(lookup.view(found[1].decode()), found.start(1))
    used = type_names_used(cx)
    for spec, node, scope in cx.usings:
        with cx.inside(scope=scope):
            cx.refer(x.Intrinsic(namespaces.FILES, used, spec), node, IMPORTS)
    for span in scanner.errors:
        cx.markup.cannot_read(*span)
    code = [(each.start, each.end) for each in blocks]
    cx.outline.note(0, digest(source, [*code, *scanner.comments]))
    facts = read_facts(cx, fingerprinter)
    facts.markup = cx.markup.lines_outside(code)
    return facts


def as_class(source: bytes, blocks: list[Piece]) -> bytes | None:
    """The members of all blocks, in place, inside one `class _{ }`. None if there is no room for its header."""
    mask = masked(source, [(each.start, each.end) for each in blocks])
    if not blocks:
        return bytes(mask)
    mask = bytearray(applied(bytes(mask), [repair for each in blocks for repair in masking(source, each.nested)]))
    at, first = 0, len(mask) - len(mask.lstrip())
    for word in _CLASS_HEADER:
        at = mask.find(b" " * len(word), at, first)
        if at < 0:
            return None
        mask[at : at + len(word)] = word
        at += len(word)
    mask[blocks[-1].end : blocks[-1].end + 1] = b"}"
    return bytes(mask)


def _read_class(cx: CSharpContext, pieces: list[Piece], blocks: list[Piece]) -> None:
    directives = [each for each in pieces if each.kind == "directive"]
    for each in directives:
        if each.name == "using":
            cx.expr(_parsed(cx, each, b"using ", b";"))
    decl = as_whole_file(
        cx.declare(lookup.CLASS, "class", table=lookup.OWN, flags=STATIC | PARTIAL, members=lookup.MEMBERS)
    )
    decl.bases = (x.Of(x.Attr(x.Table(lookup.OWN), lookup.CODE_BEHIND)),)
    cx.leave_open(lookup.MEMBERS)
    cx.enclosing = EnclosingType("class", lookup.MEMBERS, x.Attr(x.Table(lookup.OWN), lookup.CLASS), [])
    for each in directives:
        _read_directive(cx, each, decl)
    with cx.inside(scope=Scope("", cx.scope, this_of(lookup.OWN, lookup.CLASS))):
        for block in blocks:
            expect_nested(cx, block.nested)
        for member in children(child(nth(cx.root, 0), "declaration_list")):
            cx.expr(member)
        cx.source = cx.markup.source
        with cx.function():
            read_pieces(cx, pieces)
        cx.source = cx.prepared.source


def _parsed(cx: CSharpContext, directive: Piece, before: bytes, after: bytes) -> Node | None:
    root = cx.markup.snippets.parse(directive.start, directive.end, before, after)
    if root is None:
        cx.markup.cannot_read(directive.start, directive.end)
    return nth(root, 0)


def _read_directive(cx: CSharpContext, directive: Piece, class_: Decl) -> None:
    name, written = directive.name, cx.markup.text(directive.start, directive.end)
    if name == "namespace":
        cx.declare(lookup.NAMESPACE, "marker", table=lookup.OWN, data=[written])
    elif name == "typeparam":
        cx.declare(re.split(r"\W", written)[0], "type", table=lookup.MEMBERS)
    elif name == "attribute":
        cx.expr(child(_parsed(cx, directive, b"", b"class _{}"), "attribute_list"))
    elif name in _NAMES_A_TYPE:
        variable = child(
            nth(_parsed(cx, directive, b"", b";" if name == "inject" else b" _;"), 0), "variable_declaration"
        )
        value = read_type(cx, nth(variable, 0))
        if name in ("inject", "model") and variable is not None:
            member = text(nth(variable, 1)) if name == "inject" else "Model"
            cx.declare(member, "property", value=value, table=lookup.MEMBERS)
        elif name != "layout":
            class_.bases += (cx.mark(value, EXTENDS if name == "inherits" else IMPLEMENTS),)


def _canonical(cx: CSharpContext) -> Canonical:
    """Markup inside a member is masked in its syntax, so its bytes take the place of the mask."""
    usual = EXTRACTOR.canonical(cx)

    def with_markup(node: Node) -> Sequence[Node | bytes] | None:
        piece = cx.nested_markup.get(node.start_byte) if node.type in _MASKS else None
        return usual(node) if piece is None else [digest(cx.markup.source[piece.start : piece.end], ()).encode()]

    return with_markup


def _reading_nested(kind: str) -> Any:
    usual = EXTRACTOR.handlers.get(kind)

    def read(cx: CSharpContext, node: Node) -> Expr | None:
        return UNKNOWN if read_nested(cx, node) or usual is None else usual(cx, node)

    return read


@cache
def _extractor() -> Extractor[Any]:
    """For a file that `extract` has read already. Nested markup is parsed as a `;` or a `0`."""
    usual: Extractor[Any] = EXTRACTOR
    own = {kind: _reading_nested(kind) for kind in _MASKS}
    return replace(
        usual,
        handlers={**usual.handlers, **own},
        read_file=lambda cx: None,
        canonical=_canonical,
        unread=lambda cx: cx.markup.unread(),
    )
