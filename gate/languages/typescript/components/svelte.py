"""Reads a Svelte file, of version 4 or 5.

`export let km` and `let { km } = $props()` both declare a prop. In `{#each trails as trail}`, `trail` is a local.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import FILE
from gate.languages.typescript.components.braces import BraceScanner
from gate.languages.typescript.components.context import (
    ComponentContext,
    bind_parameters,
    expression_at,
    inside_markup,
    read_expression,
    top_level_values,
)
from gate.languages.typescript.components.props import (
    PROPS,
    Tag,
    declare_component,
    declare_prop,
    declare_stated_props,
    declare_unpacked_props,
    read_component_name,
)
from gate.languages.typescript.exports import declared_names
from gate.languages.typescript.names import CONTENT, PAGE_DATA
from gate.languages.typescript.patterns import read_local_variable
from gate.languages.typescript.syntax import key_of
from gate.languages.typescript.values import awaited, part_of
from gate.regex import lazy
from gate.syntax.markup import Attribute, Code, Content, Element, Scanner
from gate.syntax.nodes import all_of, child, children, nth, text

_KEYWORD = lazy(rb"\s*(:else\s+if\b|[#:@/][a-z]+\b|\.\.\.|)")
_STORE = lazy(rb"(?<![\w$.])\$([A-Za-z_][\w$]*)")
_RUNES = (b"state", b"derived", b"effect", b"props", b"bindable", b"inspect", b"host")
_AS = lazy(rb"\sas(?=[\s\[{])")
_LOOP_KEY = lazy(rb"\s*\(")
_THEN = lazy(rb"\s(then|catch)\b")
_SNIPPET = lazy(rb"\s*([\w$]+)\s*(?:<.*?>)?\s*\((.*)\)\s*", re.DOTALL)
_DATA_PROP = lazy(
    rb"export\s+let\s+data\b(?!\s*=)(?:\s*:(?P<stated>[^;\n]*))?"
    rb"|\{[^{}]*\bdata\s*(?:,[^{}]*)?\}\s*(?::(?P<all>[^=]*))?=\s*\$props\("
)
_GENERATED_TYPE = lazy(rb"\b(Page|Layout)(Server)?(Data|Props)\b")
_NAMES_A_FUNCTION = ("use", "transition", "in", "out", "animate")


class File:
    def __init__(self, source: bytes) -> None:
        self.scanner: Scanner = BraceScanner(source)
        self._content = self.scanner.content(0)[0]
        scripts = [each for each in self._content if isinstance(each, Element) and each.name == "script"]
        self.scripts = [each.inside for each in scripts]
        self.language = next(filter(None, [self.scanner.setting(each, "lang") for each in scripts]), "")
        self._per_instance = [
            each.inside for each in scripts if not (each.attribute("module") or each.attribute("context"))
        ]
        self._type_parameters = " ,".join([self.scanner.setting(each, "generics") for each in scripts])
        self._unpacked: list[tuple[Node, Node | None]] = []

    def prepare(self, cx: ComponentContext) -> None:
        props = declare_component(cx)
        for name in re.findall(r"(?:^|,)\s*(?:const\s+)?(\w+)", self._type_parameters):
            cx.declare(name, "type")
        for found in _STORE.finditer(cx.markup.source):
            if found[1] not in _RUNES:
                cx.read_as[found.span()] = partial(_read_store, cx, found[1].decode(), found.start(1))
        for declarator, value in top_level_values(cx):
            rune = text(value.child_by_field_name("function"))
            if rune in ("$state", "$state.raw", "$derived"):
                cx.read_as[value.byte_range] = partial(_read_state, cx, value)
            elif rune == "$props" and declarator is not None:
                stated = nth(declarator.child_by_field_name("type"), 0)
                if stated is not None and stated.type != "object_type":
                    declare_stated_props(cx, props, stated)
                else:
                    self._unpacked += [(each, stated) for each in declarator.children_by_field_name("name")]
        if b"$$props" in cx.markup.source or b"$$restProps" in cx.markup.source:
            cx.leave_open(PROPS)

    def read_markup(self, cx: ComponentContext) -> None:
        for pattern, stated in self._unpacked:
            declare_unpacked_props(cx, pattern, stated)
        for statement in all_of(cx.root, "export_statement"):
            if any(start <= statement.start_byte < end for start, end in self._per_instance):
                _declare_exported_props(cx, statement)
        _type_page_data(cx)
        with inside_markup(cx):
            _read_content(cx, self._content)
        for ref in cx.refs:
            # `$cart = []` writes to the store.
            if type(ref.expr) is x.Name and (FILE, ref.expr.name.removeprefix("$")) in cx.declared_here:
                ref.expr = ref.expr if (FILE, ref.expr.name) in cx.declared_here else x.Name(ref.expr.name[1:], x.VALUE)


def _type_page_data(cx: ComponentContext) -> None:
    """The prop `data` has no type that the source shows, unless the file states one of its own."""
    decl, source = cx.declared_here.get((FILE, "data")), cx.markup.source
    is_prop = (PROPS, "data") in cx.declared_here or b"$props(" in source
    if decl is not None and is_prop and (found := _DATA_PROP.search(source)):
        stated = found["stated"] or found["all"]
        if stated is None or _GENERATED_TYPE.search(stated):
            decl.value = cx.markup.refer(x.Name(PAGE_DATA, x.VALUE), found.start())


def _read_store(cx: ComponentContext, name: str, offset: int) -> Expr:
    """`$cart` is what the store `cart` holds, unless the file declares `$cart` itself."""
    if (local := cx.locals.get(f"${name}")) is not None:
        return local
    if (FILE, f"${name}") in cx.declared_here:
        return cx.markup.refer(x.Name(f"${name}", x.VALUE), offset - 1)
    return x.Intrinsic(CONTENT, (read_component_name(cx, name, offset),))


def _read_state(cx: ComponentContext, call: Node) -> Expr:
    stated = cx.expr(nth(call.child_by_field_name("type_arguments"), 0))
    value = cx.expecting(stated, nth(call.child_by_field_name("arguments"), 0))
    return either(x.widened(value), UNKNOWN) if stated is UNKNOWN else stated


def _declare_exported_props(cx: ComponentContext, statement: Node) -> None:
    """`export let km`, or `export { kind as class }`."""
    declaration = statement.child_by_field_name("declaration")
    names = {name: name for name in declared_names(declaration)} if declaration is not None else {}
    for item in children(child(statement, "export_clause")):
        names[key_of(nth(item, -1))] = key_of(nth(item, 0))
    required = {key_of(nth(each, 0)) for each in children(declaration) if _must_be_given(each)}
    for name, own in names.items():
        declare_prop(cx, name, cx.outline.find(own), is_required=own in required)


def _must_be_given(declarator: Node) -> bool:
    """`export let km: number` has no default, and a type that does not allow for being left out."""
    stated = text(declarator.child_by_field_name("type"))
    is_bare = declarator.type == "variable_declarator" and declarator.child_by_field_name("value") is None
    return is_bare and bool(stated) and not re.search(r"\b(undefined|any|unknown)\b", stated)


def _read_content(cx: ComponentContext, content: Iterable[Content], parent: Tag | None = None) -> None:
    depth = len(cx.locals.blocks)
    cx.locals.blocks.append({})
    for each in content:
        if isinstance(each, Element):
            _read_element(cx, each)
        else:
            _read_code(cx, each, depth, parent)
    del cx.locals.blocks[depth:]


def _read_code(cx: ComponentContext, code: Code, depth: int, parent: Tag | None) -> None:
    """An expression, or a part of a block. Each arm of a block has its own locals."""
    keyword, start = _keyword(cx, code)
    blocks, end = cx.locals.blocks, code.end
    if keyword[:1] in (":", "/") and len(blocks) > depth + 1:
        blocks.pop()
    if keyword[:1] in ("#", ":"):
        blocks.append({})
    if keyword == "#each":
        _read_loop(cx, start, end)
    elif keyword == "#await":
        arm = _THEN.search(cx.markup.source, start, end)
        value = awaited(read_expression(cx, start, arm.start() if arm else end))
        bind_parameters(cx, arm.end() if arm else end, end, value if arm and arm[1] == b"then" else UNKNOWN)
    elif keyword in (":then", ":catch"):
        bind_parameters(cx, start, end)
    elif keyword == "#snippet" and (found := _SNIPPET.fullmatch(cx.markup.source, start, end)):
        if parent is not None and len(blocks) == depth + 2:
            parent.prop(found[1].decode(), found.start(1))
        blocks.pop()
        cx.locals.bind(found[1].decode())  # Its name outlives its body.
        blocks.append({})
        bind_parameters(cx, *found.span(2))
    elif keyword == "@const":
        root = cx.markup.snippets.parse(start, end, b"let ")
        if root is None:
            cx.markup.cannot_read(start, end)
        for declarator in children(nth(root, 0)):
            read_local_variable(cx, declarator, hoisted=False)
    else:
        read_expression(cx, start, end)


def _keyword(cx: ComponentContext, code: Code) -> tuple[str, int]:
    found = _KEYWORD.match(cx.markup.source, code.start, code.end)
    return (found[1].decode(), found.end()) if found else ("", code.start)


def _read_loop(cx: ComponentContext, start: int, end: int) -> None:
    """`trails as trail, index (trail.id)`. The list may hold an `as` of TypeScript's, so the last one counts."""
    source = cx.markup.source
    words = [each for each in _AS.finditer(source, start, end) if expression_at(cx, start, each.start()) is not None]
    if not words:
        read_expression(cx, start, end)
        return
    word = words[-1]
    item = part_of(read_expression(cx, start, word.start()))
    keys = (each.start() for each in _LOOP_KEY.finditer(source, word.end(), end))
    key = next((at for at in keys if expression_at(cx, at, end) is not None), end)
    bind_parameters(cx, word.end(), key, item)
    read_expression(cx, key, end)


def _read_element(cx: ComponentContext, element: Element) -> None:
    is_component = element.name[:1].isupper() or "." in element.name
    with cx.locals.block():
        tag = Tag(cx, read_component_name(cx, element.name, element.start) if is_component else UNKNOWN, element.start)
        for attribute in element.attributes:
            _read_attribute(cx, tag, attribute)
        _read_content(cx, element.content, tag)
        tag.finish()


def _read_attribute(cx: ComponentContext, tag: Tag, attribute: Attribute) -> None:
    kind, colon, name = attribute.name.partition("|")[0].rpartition(":")
    at = attribute.start + len(kind + colon)
    if kind == "let":
        if not attribute.code:
            cx.locals.bind(name)
        for code in attribute.code:
            bind_parameters(cx, code.start, code.end)
        return
    if not attribute.name:  # `{km}` is `km={km}`.
        code = attribute.code[0]
        name, at = cx.markup.text(code.start, code.end).strip(), code.start
        tag.has_spread |= name.startswith("...")
    if kind in ("", "bind") and name.isidentifier() and name not in ("this", "slot"):
        tag.prop(name, at)
    tag.give(name)
    if kind in _NAMES_A_FUNCTION or (kind in ("bind", "class", "style") and attribute.value is None):
        read_component_name(cx, name, at)
    for code in attribute.code:
        read_expression(cx, _keyword(cx, code)[1], code.end)
