"""Reads a Vue component's options: all that `this` has, and the components that it registers.

In `export default { methods: { save() {} }, mounted() { this.save() } }`, `save` is a symbol that the file calls.
Hooks and watchers are run by the framework, and belong to the file.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from gate.extract.embedded import as_whole_file
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import BINDS, FILE, SIGNATURE_UNKNOWN, Decl, Kind
from gate.languages.typescript.components.context import ComponentContext, read_already
from gate.languages.typescript.components.props import PROPS_VALUE, declare_listed, entries, require_no_props
from gate.languages.typescript.declarations import define, define_function, named_symbol, without_symbols
from gate.languages.typescript.functions import read_signature
from gate.languages.typescript.names import COMPONENT_TYPES, EXPORTS
from gate.languages.typescript.objects import is_function, split_member
from gate.languages.typescript.syntax import bare, camel_case, key_of, last_word, literal, words
from gate.languages.typescript.values import INSTANCE, THIS, initial, part_of
from gate.syntax.nodes import all_of, children, nth, text

MEMBERS = f"{FILE}<instance>"
REGISTERED = f"{FILE}<registered>"
"""The components and directives of the options, under the names that `<script setup>` would give them."""
_AS_MIXIN = "<instance>"
"""Among a component's exports: what it gives to one that extends it."""
_DEFINERS = ("defineComponent", "extend", "defineNuxtComponent")


def declare_instance(cx: ComponentContext) -> Decl:
    cx.declare("$props", "field", value=PROPS_VALUE, table=MEMBERS)
    cx.declare(_AS_MIXIN, "constant", value=INSTANCE, table=EXPORTS)
    return as_whole_file(
        cx.declare("instance", "interface", table=COMPONENT_TYPES, members=MEMBERS, bases=[PROPS_VALUE])
    )


def read_default_export(cx: ComponentContext, props: Decl, instance: Decl) -> None:
    for statement in all_of(cx.root, "export_statement"):
        if "default" not in words(statement):
            continue
        given = statement.child_by_field_name("value")
        options = bare(given)
        if options is not None and options.type == "call_expression" and last_word(options) in _DEFINERS:
            cx.field(options, "function")
            options = bare(nth(options.child_by_field_name("arguments"), 0))
        if options is not None and options.type == "object":
            for member in children(options):
                _read_option(cx, member, props, instance)
        else:
            # A class, or options that are put together elsewhere.
            declaration = statement.child_by_field_name("declaration")
            if declaration is not None:
                cx.expr(declaration)
                base: Expr = x.Of(x.Name(text(declaration.child_by_field_name("name"))))
            else:
                with without_symbols(cx):
                    base = x.bounded(cx.expr(given))
            props.bases += (base, UNKNOWN)
            require_no_props(cx)
        read_already(cx, statement)


def _read_option(cx: ComponentContext, member: Node, props: Decl, instance: Decl) -> None:
    key, given = split_member(member)
    name = key_of(key)
    if name == "props":
        declare_listed(cx, given)
    elif name == "emits":
        declare_listed(cx, given, "event", "@")
    elif name in ("methods", "computed", "inject"):
        for entry in entries(cx, given, MEMBERS):
            _declare_member(cx, *entry, "method" if name == "methods" else "property")
    elif name in ("data", "setup", "asyncData") and given is not None:
        _read_state(cx, given, name == "setup")
    elif name in ("components", "directives"):
        _register(cx, given, "v-" if name == "directives" else "-")
    elif name in ("mixins", "extends") or key is None:
        listed = bare(given)
        for each in children(listed) if listed is not None and listed.type == "array" else [given]:
            _mix_in(cx, _read_bound(cx, each), props, instance)
    elif name == "watch":
        for watched, _, handler in entries(cx, given, f"{FILE}<watchers>"):
            cx.refer(x.Attr(INSTANCE, key_of(watched).partition(".")[0], x.VALUE), watched)
            _read_bound(cx, handler)
            if handler is not None and (method := literal(handler)):
                cx.refer(x.Attr(INSTANCE, method, x.VALUE), handler)
    else:
        _read_bound(cx, given)


def _read_bound(cx: ComponentContext, node: Node | None) -> Expr:
    """Read an option's value, in whose functions `this` is the component: `mounted() {}`, `{ get() {}, set() {} }`."""
    inner = bare(node)
    with without_symbols(cx):
        if inner is not None and is_function(inner):
            return read_signature(cx, inner, this=INSTANCE).value()
        if inner is None or inner.type != "object":
            return cx.expr(node)
        for member in children(inner):
            _read_bound(cx, split_member(member)[1])
    return UNKNOWN


def _declare_member(cx: ComponentContext, key: Node, member: Node, given: Node | None, kind: Kind) -> None:
    inner = bare(given)
    function = inner if is_function(inner) else None
    symbol = named_symbol(cx, key, kind, member, function.child_by_field_name("body") if function else given)
    cx.outline.note(symbol, text(member.parent and member.parent.prev_named_sibling))  # `methods`, or `computed`.
    with cx.inside(symbol):
        if function is None:
            value = _read_bound(cx, given)
            define(cx, key_of(key), "field", symbol, MEMBERS).value = either(x.widened(value), UNKNOWN)
            return
        found = read_signature(cx, function, this=INSTANCE)
    if kind == "method":
        define_function(cx, key_of(key), kind, symbol, MEMBERS, found, SIGNATURE_UNKNOWN * (not cx.is_typed))
    else:
        define(cx, key_of(key), kind, symbol, MEMBERS).value = either(initial(found.returns), UNKNOWN)


def _read_state(cx: ComponentContext, function: Node, is_setup: bool) -> None:
    """Each key of what `data` or `setup` returns is a member. Its value is computed by the file's own code."""
    with without_symbols(cx), cx.locals.block():
        cx.locals.bind(THIS, INSTANCE)
        if is_function(function):
            read_signature(cx, function, x.Func((PROPS_VALUE,), UNKNOWN) if is_setup else UNKNOWN, INSTANCE)
        else:
            cx.expr(function)
    for result in _results(function):
        members = [split_member(each)[0] for each in children(result)] if result.type == "object" else [None]
        for key in members:
            if key is None or key.type == "computed_property_name" or not key_of(key):
                cx.leave_open(MEMBERS)
            elif (MEMBERS, key_of(key)) not in cx.declared_here:
                symbol = cx.symbol(key_of(key), "field", key)
                # The key stays a part of the file's code, beside its value.
                cx.outline.parts[symbol].nodes.pop()
                define(cx, key_of(key), "field", symbol, MEMBERS)


def _results(function: Node) -> Iterator[Node]:
    body = bare(function.child_by_field_name("body")) if is_function(function) else function
    if body is not None and body.type != "statement_block":
        yield body
    for statement in all_of(body, "return_statement"):
        if (result := bare(nth(statement, 0))) is not None:
            yield result


def _register(cx: ComponentContext, listed: Node | None, prefix: str) -> None:
    for key, _, given in entries(cx, listed, REGISTERED):
        first = len(cx.refs)
        value = _read_bound(cx, given)
        if type(value) is x.Name and len(cx.refs) == first + 1:
            cx.refs[-1].kind = BINDS
        lazy = next((ref.expr for ref in cx.refs[first:] if type(ref.expr) is x.Module), None)
        cx.alias(camel_case(prefix + key_of(key)), x.Attr(lazy, "default") if lazy else value, table=REGISTERED)


def _mix_in(cx: ComponentContext, mixin: Expr, props: Decl, instance: Decl) -> None:
    """A mixin is an object of options, or a component."""
    require_no_props(cx)
    props.bases += (part_of(mixin, "props"), x.Input(mixin, 0))
    instance.bases += (part_of(mixin, "methods"), part_of(mixin, "computed"), UNKNOWN)
    imported = cx.root.named_children if type(mixin) is x.Name else []
    for statement in imported:
        spec = literal(statement.child_by_field_name("source")) or ""
        if spec.endswith(".vue") and text(nth(statement, 0)) == x.last_name(mixin):
            instance.bases += (x.Attr(x.Module(spec), _AS_MIXIN),)
