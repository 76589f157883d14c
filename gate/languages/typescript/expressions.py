"""Reads names, members, casts and literals.

`cart.items[0]` refers to `cart` and to its member `items`, and gives an element of that.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, VALUE, Expr, builtin, either
from gate.facts.file import AWAITED, COMPUTED, INDEXED, UNPACKED
from gate.languages.typescript.annotations import read_type_name
from gate.languages.typescript.commonjs import escaped_exports, is_exports
from gate.languages.typescript.conditions import read_condition
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import EXPORTS, INDEX
from gate.languages.typescript.narrowing import MAX_PATH_BYTES, after_tests
from gate.languages.typescript.references import refer_to_member
from gate.languages.typescript.syntax import chain_end, last_word
from gate.languages.typescript.values import BOOLEAN, NUMBER, STRING, THIS, any_of, awaited, non_null, optional, part_of
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_type

_HANDLE_A_PROMISE = ("then", "catch", "finally")


@handles("identifier", "shorthand_property_identifier")
def read_identifier(cx: TypeScriptContext, node: Node) -> Expr:
    if cx.repaired_imports and node.start_byte in cx.repaired_imports:
        return read_type_name(cx, node)
    name = text(node)
    if name == "exports" and not cx.is_typed:
        return escaped_exports(cx)
    known = cx.locals.get(name)
    if known is not None:
        return known
    value = cx.refer(cx.shared_name(name, VALUE), node)
    return after_tests(cx, name, value) if name in cx.locals.tested_paths else value


def start_optional_chain(cx: TypeScriptContext, link: Node, base: Expr) -> Expr:
    """What the `?.` in `link` goes on with. The null moves to the end of the chain."""
    cx.optional_chains.add(chain_end(link).id)
    return non_null(base)


def chain_value(cx: TypeScriptContext, link: Node, value: Expr) -> Expr:
    """The value of one link of a chain. The last one takes on the chain's `?.` and a misplaced `await`."""
    key = link.id
    if key in cx.awaited_chains:
        value = awaited(cx.use(value, AWAITED))
    return optional(value) if key in cx.optional_chains else value


@handles("this")
def read_this(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.locals.get(THIS) or UNKNOWN


@handles("super")
def read_super(cx: TypeScriptContext, node: Node) -> Expr:
    return x.Super(read_this(cx, node))


def read_receiver(cx: TypeScriptContext, node: Node | None) -> Expr:
    """Read what stands before a dot. `exports.a` does not let `exports` escape."""
    if node is None:
        return UNKNOWN
    if is_exports(cx, node):
        return x.Table(EXPORTS)
    value, kind = cx.expr(node), node.type
    if kind == "identifier" and cx.narrowed and text(node) in cx.narrowed:
        return either(value, cx.narrowed[text(node)])
    if kind == "call_expression" and (function := node.child(0)) is not None and function.type == "import":
        return value if last_word(node.parent) in ("then", "catch", "finally") else awaited(value)
    return value


@handles("member_expression")
def read_member_expression(cx: TypeScriptContext, node: Node) -> Expr:
    if is_exports(cx, node):
        return escaped_exports(cx)
    subject, name = node.child(0), node.child(node.child_count - 1)
    base = read_receiver(cx, subject)
    if node.child_by_field_name("optional_chain") is not None:
        base = start_optional_chain(cx, node, base)
    if name is None or (subject is not None and subject.type in ("as_expression", "satisfies_expression")):
        return UNKNOWN  # The grammar may cut a type such as `a.b.C` short, and take the rest for a member.
    value = refer_to_member(cx, base, name)
    if type(value) is x.Attr and value.name in _HANDLE_A_PROMISE:
        cx.use(base, AWAITED)
    if (cx.narrowed or cx.locals.tested_paths) and node.end_byte - node.start_byte < MAX_PATH_BYTES:
        path = text(node)
        if path in cx.narrowed:
            value = either(value, cx.narrowed[path])
        return after_tests(cx, path, chain_value(cx, node, value))
    return chain_value(cx, node, value)


@handles("subscript_expression")
def read_subscript_expression(cx: TypeScriptContext, node: Node) -> Expr:
    base, index = read_receiver(cx, node.child_by_field_name("object")), node.child_by_field_name("index")
    cx.use(base, INDEXED)
    if node.child_by_field_name("optional_chain") is not None:
        base = start_optional_chain(cx, node, base)
    if index is not None and index.type == "number":  # Any object can be indexed by the name of a member.
        require_support(cx, base, "indexed", index)
    return chain_value(cx, node, _read_index(cx, base, index))


def _read_index(cx: TypeScriptContext, base: Expr, index: Node | None) -> Expr:
    if index is not None and index.type == "string":
        # Brackets are how TypeScript reaches what is private or undeclared.
        with cx.guard():
            return refer_to_member(cx, base, index)
    cx.expr(index)
    position = text(index) if index is not None and index.type == "number" else ""
    item = part_of(base, INDEX)
    return x.Item(base, int(position), item) if len(position) == 1 and base is not UNKNOWN else item


@handles("parenthesized_expression")
def read_parenthesized_expression(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.expecting(cx.take_expected(), nth(node, 0))


@handles("non_null_expression")
def read_non_null_expression(cx: TypeScriptContext, node: Node) -> Expr:
    inner = nth(node, 0)
    if inner is not None and inner.type in ("binary_expression", "unary_expression"):
        # The grammar reads `a === b!.c` as `(a === b)!.c`. The member is b's, and the whole is something else.
        while inner.type in ("binary_expression", "unary_expression"):
            read_condition(cx, inner.child_by_field_name("left"))
            inner = children(inner)[-1]
        return either(non_null(cx.expr(inner)), UNKNOWN)
    value = cx.expr(inner)
    return non_null(awaited(cx.use(value, AWAITED)) if node.id in cx.awaited_chains else value)


@handles("instantiation_expression")
def read_instantiation_expression(cx: TypeScriptContext, node: Node) -> Expr:
    cx.field(node, "type_arguments")
    return cx.expr(nth(node, 0))


@handles("sequence_expression")
def read_sequence_expression(cx: TypeScriptContext, node: Node) -> Expr:
    return [cx.expr(part) for part in children(node)][-1]


@handles("await_expression")
def read_await_expression(cx: TypeScriptContext, node: Node) -> Expr:
    return awaited(cx.use(cx.expr(nth(node, 0)), AWAITED))


@handles("as_expression")
def read_as_expression(cx: TypeScriptContext, node: Node) -> Expr:
    if nth(node, 1) is None:
        return cx.expr(nth(node, 0))
    return _read_asserted(cx, cx.expr(nth(node, 1)), nth(node, 0))


def _read_asserted(cx: TypeScriptContext, stated: Expr, node: Node | None) -> Expr:
    # `{ extra: 1 } as Options` is valid, so UNKNOWN is added to keep the literal's keys from being checked.
    cx.expecting(UNKNOWN if stated is UNKNOWN else x.Either((stated, UNKNOWN)), node)
    return stated


@handles("type_assertion")
def read_type_assertion(cx: TypeScriptContext, node: Node) -> Expr:
    stated = nth(nth(node, 0), 0)
    return cx.expr(nth(node, 1)) if text(stated) == "const" else _read_asserted(cx, cx.expr(stated), nth(node, 1))


@handles("satisfies_expression")
def read_satisfies_expression(cx: TypeScriptContext, node: Node) -> Expr:
    return cx.expecting(cx.expr(nth(node, 1)), nth(node, 0))


@handles("array")
def read_array(cx: TypeScriptContext, node: Node) -> Expr:
    item = part_of(cx.take_expected())
    return builtin("Array", any_of([x.widened(cx.expecting(item, part)) for part in children(node)]))


@handles("spread_element")
def read_spread_element(cx: TypeScriptContext, node: Node) -> Expr:
    value = cx.use(cx.expr(nth(node, 0)), UNPACKED)
    if parent_type(node) != "jsx_expression":
        require_support(cx, value, "iterated", node)
    return part_of(value)


@handles("string")
def read_string(cx: TypeScriptContext, node: Node) -> Expr:
    return _string(cx, node.start_byte + 1, node.end_byte - 1)


def _string(cx: TypeScriptContext, start: int, end: int) -> Expr:
    """The string between two bytes of the source. One with an escape is just a string."""
    if end - start > literals.MAX_TEXT:
        return STRING
    content = cx.source[start:end].decode(errors="replace")
    return literals.string(cx, STRING, None if "\\" in content else content)


@handles("template_string")
def read_template_string(cx: TypeScriptContext, node: Node) -> Expr:
    parts, start, end = [], node.start_byte + 1, node.end_byte - 1
    for part in node.named_children:
        if part.type == "template_substitution":
            if start < part.start_byte:
                parts.append(_string(cx, start, part.start_byte))
            parts.append(cx.use(cx.expr(nth(part, 0)), COMPUTED))
            start = part.end_byte
    if not parts:
        return _string(cx, start, end)
    return literals.joined(STRING, [*parts, _string(cx, start, end)] if start < end else parts)


@handles("number")
def read_number(cx: TypeScriptContext, node: Node) -> Expr:
    return NUMBER


@handles("true", "false")
def read_boolean(cx: TypeScriptContext, node: Node) -> Expr:
    return BOOLEAN


@handles("null", "undefined")
def read_null(cx: TypeScriptContext, node: Node) -> Expr:
    return NULL


@handles("regex")
def read_regex(cx: TypeScriptContext, node: Node) -> Expr:
    return builtin("RegExp")
