"""Reads a Vue file: its blocks, and the macros of `<script setup>`.

`defineProps<{ km: number }>()` gives the symbol `km`, which the markup of this file and of its parents can use.
"""

from __future__ import annotations

import re
from functools import partial

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FILE, IMPORTS, Decl, Scope
from gate.languages.typescript.calls import read_call_expression
from gate.languages.typescript.components import vue_markup, vue_options
from gate.languages.typescript.components.context import (
    ComponentContext,
    inside_markup,
    read_already,
    read_expression,
    top_level_values,
)
from gate.languages.typescript.components.props import (
    PROPS,
    PROPS_VALUE,
    declare_component,
    declare_listed,
    declare_prop,
    declare_stated_props,
    require_no_props,
)
from gate.languages.typescript.declarations import without_symbols
from gate.languages.typescript.names import DEFAULTED_PROPS, HELD, OPTIONAL_MEMBER, UTILITY_TYPE
from gate.languages.typescript.syntax import bare, camel_case, key_of, last_word, literal
from gate.languages.typescript.values import INSTANCE, THIS, part_of
from gate.regex import lazy
from gate.syntax.markup import Content, Element, Scanner
from gate.syntax.nodes import all_of, children, nth, text

_INSTANCE_NAMES = f"{FILE}<markup>"
"""The scope in which markup finds the members of `this`."""
_EMIT = lazy(rb"""(?<![\w.])(?:(?:this|ctx|context)\.)?\$?emits?\(\s*["']([\w:-]+)["']""")
_ASYNC_COMPONENT = lazy(rb"""\bdefineAsyncComponent\([^()]*\(\)\s*=>\s*import\(\s*["']([^"']+)["']""")
_REFS = ("ref", "shallowRef", "computed")
_NAME = lazy(rb"[\w$]+")
_PROVIDED = lazy(rb"\$\w+")
_STYLE_BINDING = lazy(rb"""\bv-bind\(\s*(?:'([^']+)'|"([^"]+)"|([\w$.]+))\s*\)""")


class _VueScanner(Scanner):
    def is_raw(self, element: Element, depth: int) -> bool:
        """Of the top-level blocks, only a template in HTML is markup."""
        if depth:
            return super().is_raw(element, depth)
        return element.name != "template" or self.setting(element, "lang") not in ("", "html")

    def code(self, at: int, into: list[Content]) -> int:
        """A `{{` that nothing closes is text, as under `v-pre`."""
        return super().code(at, into) if self.source.find(b"}}", at) >= 0 else at + 2


class File:
    def __init__(self, source: bytes) -> None:
        self.scanner: Scanner = _VueScanner(source)
        self._blocks = [each for each in self.scanner.content(0)[0] if type(each) is Element]
        scripts = [each for each in self._blocks if each.name == "script"]
        self.scripts = [each.inside for each in scripts]
        self.language = next(filter(None, [self.scanner.setting(each, "lang") for each in scripts]), "")
        self._has_setup = any(each.attribute("setup") for each in scripts)
        self._type_parameters = " ,".join([self.scanner.setting(each, "generic") for each in scripts])
        self._refs: set[str] = set()

    def prepare(self, cx: ComponentContext) -> None:
        props = declare_component(cx)
        instance = vue_options.declare_instance(cx)
        cx.star(x.TypeOf(INSTANCE), table=_INSTANCE_NAMES)
        for name in re.findall(r"(?:^|,)\s*(?:const\s+)?(\w+)", self._type_parameters):
            cx.declare(name, "type")
        for found in _ASYNC_COMPONENT.finditer(cx.source):
            name = cx.root.descendant_for_byte_range(found.start(), found.start() + 1)
            if name is not None and (call := name.parent) is not None and call.type == "call_expression":
                cx.read_as[call.byte_range] = partial(_read_async_component, cx, call, found[1].decode())
        for declarator, value in top_level_values(cx) if self._has_setup else ():
            _read_macro(cx, props, value)
            if declarator is not None and last_word(value) == "defineProps":
                defaults = all_of(nth(declarator, 0), "object_assignment_pattern")
                _allow_for_defaults(cx, [key_of(nth(each, 0)) for each in defaults])
            if declarator is not None and text(value.child_by_field_name("function")) in _REFS:
                cx.read_as[value.byte_range] = partial(_read_ref, cx, value)
                self._refs.add(text(nth(declarator, 0)))
        vue_options.read_default_export(cx, props, instance)
        for name in dict.fromkeys(_EMIT.findall(cx.markup.source)):
            event = f"@{camel_case(name.decode())}"
            if (PROPS, event) not in cx.declared_here:
                declare_prop(cx, event, kind="event")

    def read_markup(self, cx: ComponentContext) -> None:
        # Only `<script setup>` shows its own names to the markup.
        scope = Scope(vue_options.REGISTERED, Scope(_INSTANCE_NAMES, cx.scope.parent))
        with inside_markup(cx), cx.inside(scope=Scope(FILE, scope) if self._has_setup else scope):
            cx.locals.bind(THIS, INSTANCE)
            # `$root`, `$event` and what plug-ins add are values of unknown type.
            own = {name for _, name in cx.declared_here}
            for name in {each.decode() for each in _PROVIDED.findall(cx.markup.source)} - own:
                cx.locals.bind(name, PROPS_VALUE if name == "$props" else UNKNOWN)
            may_be_refs = {
                name for (table, name), decl in cx.declared_here.items() if table == FILE and _may_be_ref(decl)
            }
            for found in _NAME.finditer(cx.markup.source) if self._has_setup else ():
                if (name := found[0].decode()) in self._refs:
                    cx.read_as[found.span()] = partial(_read_unwrapped, cx, name, found.start())
                elif name in may_be_refs and not cx.markup.source.startswith(b"(", found.end()):
                    cx.read_as[found.span()] = partial(_read_perhaps_unwrapped, cx, name, found.start())
            for block in self._blocks:
                self._read_block(cx, block)

    def _read_block(self, cx: ComponentContext, block: Element) -> None:
        if block.name in ("script", "template") and (source := self.scanner.setting(block, "src")):
            cx.markup.refer(x.Module(source), block.start, IMPORTS)
            cx.leave_open(PROPS)
            cx.leave_open(vue_options.MEMBERS)
        if block.name == "style":
            for found in _STYLE_BINDING.finditer(cx.markup.source, *block.inside):
                read_expression(cx, *found.span(found.lastindex or 1))
        elif block.name == "template" and not block.is_closed:
            cx.markup.cannot_read(block.start, len(cx.markup.source))
        elif block.name == "template" and self.scanner.is_raw(block, 0):
            cx.markup.cannot_read(*block.inside)  # It is in Pug, say.
        elif block.name == "template":
            vue_markup.read_content(cx, block.content)


def _read_async_component(cx: ComponentContext, call: Node, spec: str) -> Expr:
    read_call_expression(cx, call)
    return x.Attr(x.Module(spec), "default")


def _read_ref(cx: ComponentContext, call: Node) -> Expr:
    """`ref<Trail>()` and `computed(() => trail)` hold a `Trail` as their `value`."""
    made = read_call_expression(cx, call)
    if type(made) is not x.Call or not (made.type_args or made.args):
        return made
    if made.type_args:
        held = made.type_args[0]
    elif x.last_name(made) == "computed":
        held = x.Call(made.args[0])
    else:
        held = x.either(x.widened(made.args[0]), UNKNOWN)
    return x.Shape(("value",), (held,))


def _read_unwrapped(cx: ComponentContext, name: str, offset: int) -> Expr:
    """Markup reads the `value` of a ref by the ref's own name."""
    return cx.locals.get(name) or part_of(cx.markup.refer(x.Name(name, x.VALUE), offset), "value")


def _may_be_ref(decl: Decl) -> bool:
    """As an import may, or what a call gives: `const { user } = useAuth()`."""
    return decl.kind in ("alias", "constant", "variable") and not decl.members and decl.value is not PROPS_VALUE


def _read_perhaps_unwrapped(cx: ComponentContext, name: str, offset: int) -> Expr:
    return cx.locals.get(name) or x.Unwrap(cx.markup.refer(x.Name(name, x.VALUE), offset), HELD)


def _read_macro(cx: ComponentContext, props: Decl, call: Node) -> None:
    if call.type != "call_expression":
        return
    name, args = text(call.child_by_field_name("function")), children(call.child_by_field_name("arguments"))
    stated, first = nth(call.child_by_field_name("type_arguments"), 0), args[0] if args else None
    if name == "withDefaults" and (inner := bare(first)) is not None:
        _read_macro(cx, props, inner)
        cx.read_as[call.byte_range] = partial(_read_defaults, cx, args[1:])
        listed = bare(args[-1])
        is_literal = listed is not None and listed.type == "object"
        _allow_for_defaults(cx, [key_of(nth(each, 0) or each) for each in children(listed)] if is_literal else [""])
    elif name == "defineProps":
        if stated is not None:
            declare_stated_props(cx, props, stated)
        declare_listed(cx, first)
        read_already(cx, call, PROPS_VALUE)
    elif name == "defineEmits" and (stated is None or stated.type == "object_type"):
        declare_listed(cx, first, "event", "@")
        for member in children(stated):
            _declare_stated_event(cx, member)
        read_already(cx, call)
    elif name == "defineModel":
        model = camel_case(literal(first) or "modelValue")
        for prop in (model, f"@update:{model}"):
            declare_prop(cx, prop)


def _allow_for_defaults(cx: ComponentContext, names: list[str]) -> None:
    for name in names:
        cx.declare(name, "marker", table=DEFAULTED_PROPS)
        if (decl := cx.declared_here.get((PROPS, name))) is not None:
            decl.flags |= OPTIONAL_MEMBER
        else:
            require_no_props(cx)  # A named type has it, and may call it required.


def _read_defaults(cx: ComponentContext, defaults: list[Node]) -> Expr:
    for each in defaults:
        cx.expecting(x.Intrinsic(UTILITY_TYPE, (PROPS_VALUE, PROPS_VALUE), "Partial"), each)
    return PROPS_VALUE


def _declare_stated_event(cx: ComponentContext, member: Node) -> None:
    """`save: [id: number]`, or `(event: "save", id: number): void`."""
    key = key_of(member.child_by_field_name("name"))
    stated = text(nth(member.child_by_field_name("parameters"), 0))
    for name in [key] if key else re.findall(r"""["']([\w:-]+)["']""", stated):
        symbol = cx.symbol(f"@{camel_case(name)}", "event", member)
        declare_prop(cx, f"@{camel_case(name)}", symbol, "event")
        with cx.inside(symbol), without_symbols(cx), cx.locals.block():
            for part in [member, *children(member.child_by_field_name("parameters"))]:
                cx.field(part, "type")
