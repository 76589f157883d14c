"""Reads an Astro file: the script between its `---` lines, its markup, and the scripts that it sends to the browser.

Its props are those of its type `Props`, or else the names in `const { km } = Astro.props`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import FILE
from gate.languages.typescript.components.braces import BraceScanner
from gate.languages.typescript.components.context import (
    ComponentContext,
    inside_markup,
    read_expression,
    read_statements,
    top_level_values,
)
from gate.languages.typescript.components.props import (
    PROPS,
    PROPS_VALUE,
    Tag,
    declare_component,
    declare_unpacked_props,
    read_component_name,
)
from gate.regex import lazy
from gate.syntax.markup import Attribute, Code, Content, Element, Nested, Scanner, skip
from gate.syntax.nodes import text
from gate.syntax.repair import Repair, blank

_OPENING = lazy(rb"(?:\s|<!--.*?-->)*+---", re.DOTALL)
_CLOSING = lazy(rb"^[ \t]*---[ \t]*(?:$|(?=<))", re.MULTILINE)
_SPREAD = lazy(rb"\s*\.\.\.")
_PROPS_TYPE = lazy(rb"\b(?:interface|type|as)\s+Props\b|\bimport\b[^;\n]*\bProps\b")


class _AstroScanner(BraceScanner):
    has_markup_in_code = True

    def is_raw(self, element: Element, depth: int) -> bool:
        return super().is_raw(element, depth) or element.attribute("is:raw") is not None

    def value(self, attribute: Attribute, at: int) -> int:
        """A quoted value is only text, and one in backticks is a template."""
        if self.source.startswith(b"`", at):
            attribute.value = at, self.end_of_template(at + 1)
            attribute.code.append(Code(*attribute.value))
            return attribute.value[1]
        return super().value(attribute, at) if self.source.startswith(b"{", at) else Scanner.value(self, attribute, at)


class File:
    language = "ts"

    def __init__(self, source: bytes) -> None:
        self.scanner: Scanner = _AstroScanner(source)
        opening = _OPENING.match(source)
        closing = _CLOSING.search(source, opening.end()) if opening else None
        self.scripts = [(opening.end(), closing.start())] if opening and closing else []
        start = closing.end() if closing else self.scanner.unclosed(opening.start()) if opening else 0
        self._content = self.scanner.content(start)[0]

    def prepare(self, cx: ComponentContext) -> None:
        props = declare_component(cx)
        if _PROPS_TYPE.search(cx.source):
            props.bases = (x.Of(x.Name("Props", x.TYPE)),)
            cx.declare("Astro", "constant", value=x.Shape(("props",), (either(PROPS_VALUE, UNKNOWN),)))

    def read_markup(self, cx: ComponentContext) -> None:
        if (FILE, "Props") not in cx.declared_here:
            for declarator, value in top_level_values(cx):
                if declarator is not None and text(value) == "Astro.props":
                    declare_unpacked_props(cx, declarator.named_children[0])
            if cx.markup.source.count(b"Astro.props") > 1:
                cx.leave_open(PROPS)
        with inside_markup(cx):
            _read_content(cx, self._content)


def _read_content(cx: ComponentContext, content: Iterable[Content]) -> None:
    for each in content:
        if isinstance(each, Element):
            _read_element(cx, each)
        else:
            _read_code(cx, each)


def _read_code(cx: ComponentContext, code: Code, expected: Expr = UNKNOWN) -> None:
    """Markup inside code is parsed as a `0`, and read when the handlers come to that, with the locals around it."""
    source, repairs = cx.markup.source, []
    for nested in code.nested:
        repairs.append(Repair(nested.start, b"0" + blank(source[nested.start + 1 : nested.end])))
        cx.read_as[nested.start, nested.start + 1] = partial(_read_nested, cx, nested)
    read_expression(cx, skip(_SPREAD, source, code.start, code.end), code.end, expected, repairs)


def _read_nested(cx: ComponentContext, nested: Nested) -> Expr:
    _read_content(cx, nested.content)
    return UNKNOWN


def _read_element(cx: ComponentContext, element: Element) -> None:
    is_component = element.name[:1].isupper() or "." in element.name
    tag = Tag(cx, read_component_name(cx, element.name, element.start) if is_component else UNKNOWN, element.start)
    for attribute in element.attributes:
        name = attribute.name or cx.markup.text(attribute.code[0].start, attribute.code[0].end).strip()
        expected = tag.prop(name, attribute.start) if name.isidentifier() and name != "slot" else UNKNOWN
        tag.give(name)
        tag.has_spread |= name.startswith("...")
        for code in attribute.code:
            _read_code(cx, code, expected)
    tag.finish()
    if element.name == "script" and not element.attributes:
        # It is bundled as a module of its own. With any attribute it is sent as it stands.
        with cx.inside(), cx.function():
            cx.local_scope()
            read_statements(cx, *element.inside)
    _read_content(cx, element.content)
