"""Reads a component file: its scripts as one module in place, and then its markup.

`extract('<script setup>f()</script><template>{{ g() }}</template>', "vue", None)` gives the file's calls of both.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from tree_sitter import Node

from gate.extract.extractor import Extractor
from gate.extract.reading import read_facts
from gate.facts.exprs import Expr
from gate.facts.file import FILE, Facts, Scope
from gate.languages.language import unread
from gate.languages.typescript import program
from gate.languages.typescript.components.context import ComponentContext
from gate.languages.typescript.extractor import EXTRACTOR
from gate.languages.typescript.names import TYPED_SCRIPT
from gate.languages.typescript.repairs import read_tree
from gate.syntax.embedded import Span, masked
from gate.syntax.markup import Scanner, digest

if TYPE_CHECKING:
    from gate.syntax.fingerprints import Fingerprinter

_DIALECTS = {
    "": "javascript", "js": "javascript", "jsx": "javascript", "javascript": "javascript", "babel": "javascript",
    "ts": "typescript", "typescript": "typescript", "tsx": "tsx",
}  # fmt: skip
"""By the `lang` of a script."""
_OVERRIDDEN = ("call_expression", "export_statement", "identifier", "shorthand_property_identifier", "number")


class Component(Protocol):
    """One file, split into its parts. The module of each dialect has a class `File` of this form."""

    scanner: Scanner
    scripts: list[Span]
    language: str
    """The `lang` of its scripts."""

    def prepare(self, cx: ComponentContext) -> None:
        """Before the scripts are read: declare what the framework's own constructs say."""

    def read_markup(self, cx: ComponentContext) -> None: ...


def split(source: bytes, dialect: str) -> Component:
    found: Component = import_module(f"{__package__}.{dialect}").File(source)
    return found


def script_of(source: bytes, file: Component) -> bytes:
    """The file with all but its scripts masked."""
    script = masked(source, file.scripts)
    for _, end in sorted(file.scripts)[:-1]:
        script[end : end + 1] = b";"  # The next script does not continue the last statement of this one.
    return bytes(script)


def script_tree(source: bytes, dialect: str) -> Node:
    file = split(source, dialect)
    return read_tree(script_of(source, file), _DIALECTS.get(file.language, "javascript")).root


def extract(text: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    source = text.encode()
    file = split(source, dialect)
    if file.language not in _DIALECTS:
        return unread(f'a script with lang="{file.language}" is not supported')
    cx = _read(source, file)
    cx.outline.note(0, digest(source, [*file.scripts, *file.scanner.comments]))
    _note_first_script(cx, file)
    facts = read_facts(cx, fingerprinter)
    facts.markup = cx.markup.lines_outside(file.scripts)
    return facts


def trees(source: bytes, dialect: str) -> list[Node]:
    """The tree of the scripts, and those of the code in the markup."""
    cx = _read(source, split(source, dialect))
    return [cx.root, *cx.markup.snippets.roots]


def _read(source: bytes, file: Component) -> ComponentContext:
    script, language = script_of(source, file), _DIALECTS.get(file.language, "javascript")
    cx = ComponentContext(with_overrides(), script, language, read_tree(script, language), source)
    if cx.is_typed:
        cx.scope = Scope(FILE, Scope(TYPED_SCRIPT))
    with cx.locals.block():
        file.prepare(cx)
    program.read_statements(cx)
    cx.is_module = True
    file.read_markup(cx)
    for span in file.scanner.errors:
        cx.markup.cannot_read(*span)
    return cx


def _note_first_script(cx: ComponentContext, file: Component) -> None:
    """One of two scripts runs once and the other for each instance, so moving code between them is a change."""
    if len(file.scripts) < 2:
        return
    end = min(file.scripts)[1]
    for at, parts in enumerate(cx.outline.parts[1:], 1):
        if parts.nodes and parts.nodes[0].start_byte < end:
            cx.outline.note(at, "in the first script")
    runs = [each for each in cx.root.named_children if each.start_byte < end and each.type.endswith("_statement")]
    count = sum(each.type not in ("import_statement", "export_statement", "empty_statement") for each in runs)
    cx.outline.note(0, f"{count} statements in the first script")


def _overriding(usual: Callable[[Any, Node], Expr | None]) -> Callable[[ComponentContext, Node], Expr | None]:
    def read(cx: ComponentContext, node: Node) -> Expr | None:
        instead = cx.read_as.get((node.start_byte, node.end_byte))
        return usual(cx, node) if instead is None else instead()

    return read


@cache
def with_overrides() -> Extractor[Any]:
    """TypeScript's extractor for a file whose parts `extract` has read already, and which heeds `cx.read_as`."""
    handlers = {**EXTRACTOR.handlers, **{kind: _overriding(EXTRACTOR.handlers[kind]) for kind in _OVERRIDDEN}}
    usual: Extractor[Any] = EXTRACTOR
    return replace(
        usual,
        handlers=handlers,
        read_file=program.settle,
        unread=lambda cx: cx.markup.unread(),
        blocks_stand_alone=False,
    )
