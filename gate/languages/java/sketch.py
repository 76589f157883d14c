"""How Java is sketched, for routes and requests.

`@GetMapping(path = "/boats")` is the decorator Invoke(Word("GetMapping"), (Str("/boats"),), ("path",)).
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts.sketch import Term
from gate.syntax.nodes import all_of, child, children


def _definition(sk: Sketcher, node: Node) -> Term:
    listed = node.child_by_field_name("parameters")
    params = [listed] if listed is not None and listed.type == "identifier" else children(listed)
    names = [k.word(sk, each.child_by_field_name("name") or each) for each in params]
    annotations = all_of(child(node, "modifiers"), "annotation", "marker_annotation")
    body = node.child_by_field_name("body")
    is_expression = node.type == "lambda_expression" and body is not None and body.type != "block"
    return sk.routine(node, names, annotations, is_class=node.type in _TYPES, returns_last=is_expression)


def _invocation(sk: Sketcher, node: Node) -> Term:
    receiver, name = node.child_by_field_name("object"), node.child_by_field_name("name")
    callee = k.word(sk, name) if receiver is None else k.member_of(sk.term(receiver), name)
    return k.formatted(sk.invoke(callee, children(node.child_by_field_name("arguments"))), ["format", "formatted"])


_TYPES = ("class_declaration", "interface_declaration", "record_declaration", "enum_declaration")

SKETCH: Readers = {
    "string_literal": k.string,
    "decimal_integer_literal": k.constant,
    "field_access": k.member("object", "field"),
    "scoped_identifier": k.member("scope", "name"),
    "method_invocation": _invocation,
    "method_reference": lambda sk, node: k.member_of(k.first(sk, node), children(node)[-1]),
    "object_creation_expression": k.call("type", "arguments"),
    "binary_expression": k.binary,
    "ternary_expression": k.ternary,
    "variable_declarator": k.assignment("name", "value"),
    "assignment_expression": k.assignment("left", "right"),
    "element_value_pair": k.assignment("key", "value"),
    "parenthesized_expression": k.first,
    "return_statement": k.returned,
    "if_statement": k.conditional,
    **dict.fromkeys(("identifier", "type_identifier", "this"), k.word),
    **dict.fromkeys(("annotation", "marker_annotation"), k.call("name", "arguments")),
    **dict.fromkeys(("element_value_array_initializer", "array_initializer"), k.items),
    **dict.fromkeys(("method_declaration", "constructor_declaration", "lambda_expression", *_TYPES), _definition),
    **dict.fromkeys(("import_declaration", "package_declaration", "modifiers"), k.ignored),
}
