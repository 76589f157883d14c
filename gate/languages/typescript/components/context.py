"""The state of a file with markup while it is read, and what the readers of all its dialects do alike.

For `{total(cart)}`, `read_expression(cx, 1, 12)` records the call and gives its value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from gate.extract.embedded import Markup
from gate.extract.extractor import Extractor
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.patterns import store
from gate.languages.typescript.repairs import Parsed
from gate.languages.typescript.statements import hoist
from gate.languages.typescript.syntax import bare
from gate.regex import lazy
from gate.syntax.embedded import Span
from gate.syntax.nodes import all_of, children, nth
from gate.syntax.repair import Repair

_NO_CODE = lazy(rb"(?:\s|/\*(?:[^*]|\*(?!/))*\*/|//[^\n]*)*+")
_ENTITY = lazy(rb"&amp;&amp;|&(?:amp|lt|gt|quot|apos);")
_ENTITIES = {b"&amp;&amp;": b"&&", b"&amp;": b"&", b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&apos;": b"'"}


class ComponentContext(TypeScriptContext):
    __slots__ = ("in_markup", "markup", "read_as")

    def __init__(
        self, extractor: Extractor[TypeScriptContext], script: bytes, dialect: str, parsed: Parsed, source: bytes
    ) -> None:
        """`script` is `source` with all but its scripts masked."""
        super().__init__(extractor, script, dialect, parsed)
        self.markup = Markup(self, source)
        self.in_markup = False
        self.read_as: dict[Span, Callable[[], Expr]] = {}
        """By its bytes: what reads a call, name or export that is no ordinary one, such as `defineProps()`."""


@contextmanager
def inside_markup(cx: ComponentContext) -> Iterator[None]:
    """Markup runs as a function does: later, with locals, and without declaring symbols."""
    script, cx.source, cx.in_markup = cx.source, cx.markup.source, True
    depth = len(cx.locals.blocks)
    with cx.function():
        yield
        del cx.locals.blocks[depth + 1 :]  # Those of blocks that were never closed.
    cx.source, cx.in_markup = script, False


def expression_at(cx: ComponentContext, start: int, end: int, repairs: Sequence[Repair] = ()) -> Node | None:
    """The syntax of an expression, or None if the span holds no valid one."""
    root = cx.markup.snippets.parse(start, end, b"(", b"\n)", repairs)
    if root is None and (entities := list(_ENTITY.finditer(cx.markup.source, start, end))):
        decoded = [Repair(found.start(), _ENTITIES[found[0]].rjust(len(found[0]))) for found in entities]
        root = cx.markup.snippets.parse(start, end, b"(", b"\n)", [*repairs, *decoded])
    whole = nth(nth(root, 0), 0) if len(children(root)) == 1 else None
    return nth(whole, 0) if whole is not None and whole.type == "parenthesized_expression" else None


def read_expression(
    cx: ComponentContext, start: int, end: int, expected: Expr = UNKNOWN, repairs: Sequence[Repair] = ()
) -> Expr:
    if _NO_CODE.fullmatch(cx.markup.source, start, end):
        return UNKNOWN
    node = expression_at(cx, start, end, repairs)
    if node is None:
        cx.markup.cannot_read(start, end)
    return cx.expecting(expected, node)


def read_statements(cx: ComponentContext, start: int, end: int, repairs: Sequence[Repair] = ()) -> None:
    root = cx.markup.snippets.parse(start, end, repairs=repairs)
    if root is None:
        cx.markup.cannot_read(start, end)
        return
    with cx.locals.block():
        hoist(cx, root)
        cx.descend(root)


def bind_parameters(cx: ComponentContext, start: int, end: int, first: Expr = UNKNOWN) -> None:
    """Bind the names of a list such as `{ id, tags }, index`, whose first item holds `first`."""
    root = cx.markup.snippets.parse(start, end, b"(", b")=>0")
    function = nth(nth(root, 0), 0)
    if function is None:
        cx.markup.cannot_read(start, end)
        return
    for at, parameter in enumerate(children(function.child_by_field_name("parameters"))):
        stated = parameter.child_by_field_name("type")
        cx.field(parameter, "value")
        value = cx.expr(stated) if stated is not None else UNKNOWN if at else first
        store(cx, parameter.child_by_field_name("pattern") or parameter, value, "inferred")


def read_already(cx: ComponentContext, node: Node, value: Expr = UNKNOWN) -> None:
    """Keep the usual handlers from reading `node` again."""
    cx.read_as[node.byte_range] = lambda: value


def top_level_values(cx: ComponentContext) -> Iterator[tuple[Node | None, Node]]:
    """The expression of each statement of the scripts, and the value of each variable with its declarator."""
    for statement in children(cx.root):
        if statement.type == "expression_statement" and (inner := bare(nth(statement, 0))) is not None:
            yield None, inner
        for declarator in all_of(statement, "variable_declarator"):
            if (value := bare(declarator.child_by_field_name("value"))) is not None:
                yield declarator, value
