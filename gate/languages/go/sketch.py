"""How Go is sketched, for routes and requests.

`fmt.Sprintf("/boats/%d", key)` is Format(Str("/boats/%d"), (Word("key"),)).
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.syntax.nodes import children


def _function(sk: Sketcher, node: Node) -> Term:
    groups = children(node.child_by_field_name("parameters"))
    names = [sk.terms(each.children_by_field_name("name")) or (NOTHING,) for each in groups]
    return sk.routine(node, [name for group in names for name in group])


def _list(sk: Sketcher, node: Node) -> Term:
    return k.first(sk, node) if node.named_child_count == 1 else k.items(sk, node)


def _specification(sk: Sketcher, node: Node) -> Term:
    names = sk.terms(each for each in node.children_by_field_name("name") if each.is_named)
    return s.Assign(names[0] if len(names) == 1 else s.Items(names), sk.field(node, "value"))


def _literal(sk: Sketcher, node: Node) -> Term:
    elements = children(node)
    if not any(each.type == "keyed_element" for each in elements):
        return k.items(sk, node)
    return k.entries((sk.field(each, "key"), sk.field(each, "value")) for each in elements)


_call = k.call("function", "arguments")

SKETCH: Readers = {
    "identifier": k.word,
    "int_literal": k.constant,
    "selector_expression": k.member("operand", "field"),
    "index_expression": k.subscript("operand", "index"),
    "call_expression": lambda sk, node: k.formatted(_call(sk, node), ["Sprintf"]),
    "binary_expression": k.binary,
    "expression_list": _list,
    "composite_literal": lambda sk, node: sk.field(node, "body"),
    "literal_value": _literal,
    "return_statement": k.returned,
    "if_statement": k.conditional,
    "expression_case": k.case,
    **dict.fromkeys(("interpreted_string_literal", "raw_string_literal"), k.string),
    **dict.fromkeys(("function_declaration", "method_declaration", "func_literal"), _function),
    **dict.fromkeys(("short_var_declaration", "assignment_statement"), k.assignment("left", "right")),
    **dict.fromkeys(("const_spec", "var_spec"), _specification),
    **dict.fromkeys(("unary_expression", "parenthesized_expression", "literal_element"), k.first),
    **dict.fromkeys(("import_declaration", "type_declaration"), k.ignored),
}
