"""Reads JSX elements.

`<Button size={2} />` is a call of `Button` with the literal `{ size: 2 }`,
and a reference to the field `size` of its first parameter.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.shapes import require_keys
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import Ref
from gate.languages.typescript.calls import read_callee
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.references import hides_an_error, refer_to_key
from gate.languages.typescript.values import BOOLEAN
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_of

_NOT_PROPS = ("key", "ref")
_ON_ANY_TAG = ("children", "css", "tw")


@handles("jsx_opening_element", "jsx_self_closing_element")
def read_jsx_opening_element(cx: TypeScriptContext, node: Node) -> None:
    name = node.child_by_field_name("name")
    is_component = name is not None and (name.type == "member_expression" or not text(name)[0].islower())
    first = len(cx.refs)
    component = read_callee(cx, name) if name and is_component and name.type != "jsx_namespace_name" else UNKNOWN
    named = len(cx.refs)
    cx.field(node, "type_arguments")
    props = _read_props(cx, node, x.Input(component, 0) if component is not UNKNOWN else UNKNOWN)
    if name is not None and component is not UNKNOWN:
        if named > first:
            cx.refs.append(cx.refs.pop(named - 1))  # `call` looks for the callee among the latest references.
        # The framework makes the call, with any further arguments.
        cx.call(component, name, [props], spread=True)


def _read_props(cx: TypeScriptContext, tag: Node, expected: Expr) -> Expr:
    """The attributes of a tag as a literal, with `children` if the element has content."""
    props: dict[str, Expr] = {}
    has_spread = is_untyped = False
    key_refs: list[Ref | None] = []
    for attribute in tag.children_by_field_name("attribute"):
        key, given = (nth(attribute, 0), nth(attribute, 1)) if attribute.type == "jsx_attribute" else (None, attribute)
        name = text(key)
        wanted = refer_to_key(cx, expected, key) if name.isidentifier() and name not in _NOT_PROPS else UNKNOWN
        key_refs.append(cx.ref_to(wanted) if wanted is not UNKNOWN else None)
        value = cx.expecting(wanted, nth(given, 0) if given is not None and given.type == "jsx_expression" else given)
        if key is None:
            has_spread, is_untyped = True, is_untyped or (value is UNKNOWN and _spreads_any(cx, attribute))
        elif name not in _NOT_PROPS:
            props[name] = BOOLEAN if given is None else value
            cx.flow("key", name, props[name], wanted if cx.is_typed else UNKNOWN, key)
    if expected is UNKNOWN:
        return UNKNOWN
    # Beside a spread of `any`, as in `<Row {...data} wide />`, the compiler checks no attribute.
    for ref in filter(None, key_refs) if is_untyped else ():
        ref.guarded = True
    has_content = tag.type == "jsx_opening_element" and len(children(parent_of(tag))) > 2
    if cx.is_typed and not is_untyped:
        # The compiler lets a tag have any attribute with a hyphen, and libraries of styles add theirs to every tag.
        checked = {name: value for name, value in props.items() if name.isidentifier() and name not in _ON_ANY_TAG}
        implied = [*_NOT_PROPS, *[name for name in props if name not in checked], *["children"] * has_content]
        require_keys(cx, expected, tag, checked, is_open=has_spread or hides_an_error(cx, tag), implied=implied)
    if has_content:
        props["children"] = UNKNOWN
    return x.Shape(tuple(props), tuple(props.values()), complete=not has_spread)


def _spreads_any(cx: TypeScriptContext, spread: Node) -> bool:
    """Whether the source says `any`. A value that is only unknown here, such as `...rest`, mostly has a type."""
    spelled = text(spread).strip("{.}() ")
    stated = rf"\b{re.escape(spelled)}\??\s*:\s*any\b(?!\[)".encode()
    return spelled.endswith(" as any") or re.search(stated, cx.source) is not None


@handles("jsx_closing_element")
def read_jsx_closing_element(cx: TypeScriptContext, node: Node) -> None:
    """The opening tag has named the component already."""
