"""Reads a Vue template: its expressions, directives, components and props.

In `<trail-row v-for="trail in trails" :trail-name="trail.name" />`, `trail` is an element of `trails`,
the component is `TrailRow`, and the prop `trailName`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FILE
from gate.languages.typescript.components.context import (
    ComponentContext,
    bind_parameters,
    expression_at,
    read_expression,
    read_statements,
)
from gate.languages.typescript.components.props import Tag, read_component_name
from gate.languages.typescript.components.vue_options import REGISTERED
from gate.languages.typescript.syntax import camel_case
from gate.languages.typescript.values import part_of
from gate.regex import lazy
from gate.syntax.markup import Attribute, Content, Element

_DIRECTIVE = lazy(r"(?:v-(?P<name>[\w-]+):?|(?P<sign>[:@#.]))(?P<argument>\[.*\]|[^.]*)")
_SIGNS = {":": "bind", ".": "bind", "@": "on", "#": "slot"}
_OWN_DIRECTIVES = frozenset(
    {"bind", "on", "slot", "for", "if", "else", "else-if", "show", "html", "text", "model", "memo", "once", "cloak"}
)
_LOOP = lazy(rb"\s*(?:\((.*?)\)|(.*?))(?:\s+|(?<=\)))(?:in|of)\s+(.*)", re.DOTALL)
_NOT_PROPS = ("key", "ref", "class", "style", "is", "slot")
_NATIVE_EVENT = lazy(r"(dbl)?click|focus(in|out)?|blur|(key|mouse|pointer|touch|drag)[a-z]*|scroll|wheel")
"""An event that a component does not declare goes to its root element, which fires these by itself."""


def read_content(cx: ComponentContext, content: Iterable[Content]) -> None:
    for each in content:
        if not isinstance(each, Element):
            read_expression(cx, each.start, each.end)
        elif each.attribute("v-pre") is None:
            with cx.locals.block():
                _read_element(cx, each)


def _read_element(cx: ComponentContext, element: Element) -> None:
    if (loop := element.attribute("v-for")) is not None and loop.value is not None:
        _read_loop(cx, *loop.value)
    tag = Tag(cx, _read_tag_name(cx, element), element.start)
    slots = []
    for attribute in element.attributes:
        directive = _DIRECTIVE.match(attribute.name)
        name = (directive["name"] or _SIGNS[directive["sign"]]) if directive else ""
        if name == "slot" or attribute.name == "slot-scope":
            slots += [attribute.value] if attribute.value else []
        if directive is None:
            _read_plain_attribute(cx, tag, attribute)
        elif name != "for":
            _read_directive(cx, tag, attribute, name, directive)
    tag.finish()
    for span in slots:
        bind_parameters(cx, *span)
    read_content(cx, element.content)


def _read_loop(cx: ComponentContext, start: int, end: int) -> None:
    found = _LOOP.fullmatch(cx.markup.source, start, end)
    if found is None:
        cx.markup.cannot_read(start, end)
        return
    item = part_of(read_expression(cx, *found.span(3)))
    bind_parameters(cx, *found.span(1 if found[1] is not None else 2), item)


def _read_tag_name(cx: ComponentContext, element: Element) -> Expr:
    """A name of one word in lower case is HTML's, unless the file has such a component: `<pagination>`."""
    name = camel_case(f"-{element.name}")
    if not name.replace(".", "_").isidentifier():
        return UNKNOWN
    is_known = (FILE, name) in cx.declared_here or any(
        decl.table == REGISTERED and decl.name == name for decl in cx.decls if decl.kind == "alias"
    )
    if not is_known and (FILE, camel_case(element.name)) in cx.declared_here and "-" in element.name:
        name = camel_case(element.name)
    elif element.name.isalnum() and element.name.islower() and (not is_known or element.name in _HTML):
        return UNKNOWN
    return read_component_name(cx, name, element.start)


def _read_plain_attribute(cx: ComponentContext, tag: Tag, attribute: Attribute) -> None:
    tag.give(attribute.name)
    if attribute.name == "ref" and attribute.value is not None:
        if (FILE, name := cx.markup.text(*attribute.value)) in cx.declared_here:
            with cx.guard():  # It is valid without the variable, too.
                cx.markup.refer(x.Name(name, x.VALUE), attribute.value[0])
    elif attribute.name not in _NOT_PROPS:
        tag.prop(camel_case(attribute.name), attribute.start)


def _read_directive(cx: ComponentContext, tag: Tag, attribute: Attribute, name: str, parts: re.Match[str]) -> None:
    argument, at = camel_case(parts["argument"]), attribute.start + parts.start("argument")
    expected: Expr = UNKNOWN
    if name not in _OWN_DIRECTIVES:
        cx.markup.refer(x.Name(camel_case(f"v-{name}"), x.VALUE), attribute.start)
    tag.has_spread |= name == "bind" and argument[:1] in ("", "[")
    tag.give(argument)
    if argument.startswith("["):
        read_expression(cx, at + 1, at + len(parts["argument"].encode()) - 1)
    elif name == "model" or (name == "bind" and argument and argument not in _NOT_PROPS):
        expected = tag.prop(argument or "modelValue", at if argument else attribute.start)
    elif name == "on" and argument and not _NATIVE_EVENT.fullmatch(argument):
        tag.prop(f"@{argument}", at)
    if attribute.value is None:
        if name == "bind" and argument.isidentifier():  # `:km` is `:km="km"`.
            read_component_name(cx, argument, at)
    elif name == "on" and expression_at(cx, *attribute.value) is None:
        read_statements(cx, *attribute.value)
    elif name != "slot":
        read_expression(cx, *attribute.value, expected)


_HTML = frozenset(
    "a address article aside audio body button canvas caption circle code data details dialog div embed fieldset "  # noqa: SIM905
    "figure filter footer form header image input label legend line link main map mark mask menu meter nav object "
    "option output path pattern picture progress search section select slot source span summary switch symbol table "
    "template text textarea time title track video view component".split()
)
"""The elements whose names a component may have too. In lower case, they mean the element."""
