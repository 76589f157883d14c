"""Reads JSX elements.

`<Button size={2} />` is a call of `Button`, and a reference to the field `size` of its first parameter.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.languages.typescript.calls import read_callee
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.references import refer_to_key
from gate.syntax.nodes import nth, text

_NOT_PROPS = ("key", "ref")


@handles("jsx_opening_element", "jsx_self_closing_element")
def read_jsx_opening_element(cx: TypeScriptContext, node: Node) -> None:
    name = node.child_by_field_name("name")
    props: Expr = UNKNOWN
    if name is not None and (name.type == "member_expression" or not text(name)[0].islower()):
        component = read_callee(cx, name) if name.type != "jsx_namespace_name" else UNKNOWN
        cx.call(component, name, spread=True)
        props = x.Input(component, 0) if component is not UNKNOWN else UNKNOWN
    cx.field(node, "type_arguments")
    for attribute in node.children_by_field_name("attribute"):
        key, given = (nth(attribute, 0), nth(attribute, 1)) if attribute.type == "jsx_attribute" else (None, attribute)
        expected = refer_to_key(cx, props, key) if text(key).isidentifier() and text(key) not in _NOT_PROPS else UNKNOWN
        cx.expecting(expected, nth(given, 0) if given is not None and given.type == "jsx_expression" else given)


@handles("jsx_closing_element")
def read_jsx_closing_element(cx: TypeScriptContext, node: Node) -> None:
    """The opening tag has named the component already."""
