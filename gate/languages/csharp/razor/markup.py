"""Reads the markup of a Razor file: its statements, expressions, components and their parameters.

In `<Row Line="line" @onclick="Remove" />`, the file uses the component `Row`, its parameter `Line`, and `Remove`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, Scope
from gate.languages.csharp.context import CSharpContext
from gate.languages.csharp.pieces import Piece
from gate.languages.csharp.razor.lookup import IN_TAG, TAGS, view
from gate.regex import lazy
from gate.syntax.nodes import children, nth
from gate.syntax.repair import Repair, blank

_HOLDS_TEXT = lazy(
    r"@(formname|bind[\w-]*:(event|format|culture))|\w*(Title|Text|Label|Name|Placeholder|Class|Style|Id|Href|Url|Src"
    r"|Message|Description|Caption|Header|Tooltip|Format|Policy|Roles)|T[A-Z]\w*|[a-z].*"
)
"""Attributes whose value is a string, or a type, unless an `@` says otherwise."""
_NAMES_A_MODEL_PATH = ("asp-for", "asp-validation-for")
_TAG_HELPER_CODE = ("asp-items", "asp-all-route-data", "model")
_PATH = lazy(rb"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")


def expect_nested(cx: CSharpContext, pieces: Iterable[Piece]) -> None:
    cx.nested_markup |= {each.start: each for each in pieces}


def masking(source: bytes, nested: Iterable[Piece]) -> Iterator[Repair]:
    for each in nested:
        mark = b" " if each.name == "comment" else b"0" if each.kind == "template" else b";"
        yield Repair(each.start, mark + blank(source[each.start + 1 : each.end]))


def read_nested(cx: CSharpContext, node: Node) -> bool:
    """Read the markup that `node` stands for, if it does, with the locals of the code around it."""
    piece = cx.nested_markup.get(node.start_byte)
    if piece is not None:
        source, cx.source = cx.source, cx.markup.source
        read_pieces(cx, piece.nested)
        cx.source = source
    return piece is not None


def read_pieces(cx: CSharpContext, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        if piece.kind == "tag":
            _read_tag(cx, piece)
        elif piece.kind == "expression" and not _read_expression(cx, piece.start, piece.end, piece.nested):
            cx.markup.cannot_read(piece.start, piece.end)
        elif piece.kind == "statements":
            _read_statements(cx, piece)


def _read_statements(cx: CSharpContext, piece: Piece) -> None:
    """The locals of `@{ var total = 0; }` are there for the rest of the file, so no block is opened."""
    root = cx.markup.snippets.parse(piece.start, piece.end, b"{", b"\n}", masking(cx.markup.source, piece.nested))
    if root is None:
        cx.markup.cannot_read(piece.start, piece.end)
    expect_nested(cx, piece.nested)
    for statement in children(nth(nth(root, 0), 0)):
        cx.expr(statement)


def _read_expression(cx: CSharpContext, start: int, end: int, nested: list[Piece], expected: Expr = UNKNOWN) -> bool:
    """False if the span holds no expression."""
    # An expression that starts the file has room for one byte before it.
    before, after = (b"_=", b";") if start > 1 else (b"(", b")._();")
    root = cx.markup.snippets.parse(start, end, before, after, masking(cx.markup.source, nested))
    node = root.named_descendant_for_byte_range(start, end) if root is not None else None
    if node is not None and node.start_byte < start:
        node = nth(nth(nth(nth(root, 0), 0), 0), 1)  # It has space around it.
    expect_nested(cx, nested)
    cx.expecting(expected, node)
    return node is not None


def _is_page(cx: CSharpContext) -> bool:
    """A page has tag helpers, and no components."""
    return cx.dialect == "cshtml"


def _read_tag(cx: CSharpContext, tag: Piece) -> None:
    component: Expr = UNKNOWN
    if not _is_page(cx) and tag.name[:1].isupper() and _PATH.fullmatch(tag.name.encode()):
        within = None if "." in tag.name else x.Table(TAGS)
        component = x.Of(_read_path(cx, tag.name, tag.name_start, within, x.TYPE))
        cx.refs[-1].kind = CALLS
        cx.locals.bind("context")
    for attribute in tag.nested:
        if attribute.kind == "attribute":
            if (tag.name, attribute.name) == ("partial", "name") and not attribute.nested:
                cx.markup.refer(view(cx.markup.text(attribute.start, attribute.end)), attribute.start)
            _read_attribute(cx, attribute, component)
        else:
            read_pieces(cx, [attribute])


def _read_path(cx: CSharpContext, path: str, offset: int, value: Expr | None, space: x.Space) -> Expr:
    for name in path.split("."):
        value = cx.markup.refer(x.Name(name, space) if value is None else x.Attr(value, name, space), offset)
        offset += len(name) + 1
    return value or UNKNOWN


def _read_attribute(cx: CSharpContext, attribute: Piece, component: Expr) -> None:
    name, start, end = attribute.name, attribute.start, attribute.end
    parameter = name.removeprefix("@bind-").partition(":")[0]
    expected: Expr = UNKNOWN
    if component is not UNKNOWN and name == "Context":
        cx.locals.bind(cx.markup.text(start, end))
        return
    if component is not UNKNOWN and parameter.isidentifier() and parameter[0].isupper():
        with cx.inside(scope=Scope(IN_TAG, cx.scope)):
            cx.markup.refer(x.Attr(component, parameter, x.VALUE), attribute.name_start + name.index(parameter))
        expected = x.Attr(component, parameter, x.VALUE)
    if attribute.nested:
        # `@onclick="@(() => Go())"`, or text with code in it.
        read_pieces(cx, attribute.nested)
    elif start == end:
        return
    elif _is_page(cx) and name in _NAMES_A_MODEL_PATH:
        if path := _PATH.match(cx.markup.source, start, end):
            _read_path(cx, path[0].decode(), start, x.Name("Model", x.VALUE), x.VALUE)
    elif name in _TAG_HELPER_CODE if _is_page(cx) else not _HOLDS_TEXT.fullmatch(name):
        # A parameter that takes a string may hold any text, so what is no expression is no error there.
        is_code = name.startswith("@")
        is_read = (is_code or _is_page(cx) or component is not UNKNOWN) and _read_expression(
            cx, start, end, [], expected
        )
        if is_code and not is_read:
            cx.markup.cannot_read(start, end)
