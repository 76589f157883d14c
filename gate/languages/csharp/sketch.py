"""How C# is sketched, for routes and requests.

`[HttpGet("{key}")]` is the decorator Invoke(Word("HttpGet"), (Str("{key}"),)).
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.syntax.nodes import all_of, child, children, nth


def _definition(sk: Sketcher, node: Node) -> Term:
    listed = node.child_by_field_name("parameters")
    params = [listed] if listed is not None and listed.type == "implicit_parameter" else children(listed)
    names = [k.word(sk, each.child_by_field_name("name") or each) for each in params]
    attributes = [each for group in all_of(node, "attribute_list") for each in all_of(group, "attribute")]
    body = node.child_by_field_name("body")
    is_class = node.type in _TYPES
    is_expression = not is_class and body is not None and body.type != "block"
    return sk.routine(node, names, attributes, is_class=is_class, returns_last=is_expression)


def _named(sk: Sketcher, node: Node) -> Term:
    """An argument or a declarator: its value is its last child, and has no field."""
    name, value = node.child_by_field_name("name"), nth(node, -1)
    if name is None:
        return sk.term(value)
    return s.Assign(sk.term(name), NOTHING if value == name else sk.term(value))


def _member(sk: Sketcher, node: Node) -> Term:
    name = node.child_by_field_name("name")
    bare = nth(name, 0) if name is not None and name.type == "generic_name" else name
    return k.member_of(k.first(sk, node) if node.named_child_count > 1 else NOTHING, bare)


def _attribute(sk: Sketcher, node: Node) -> Term:
    return sk.invoke(sk.field(node, "name"), children(child(node, "attribute_argument_list")))


_TYPES = ("class_declaration", "record_declaration", "struct_declaration", "interface_declaration")
_FUNCTIONS = ("method_declaration", "constructor_declaration", "lambda_expression", "local_function_statement")
_WRAPPERS = (
    "parenthesized_expression", "await_expression", "arrow_expression_clause", "generic_name", "collection_element",
    "expression_element",
)  # fmt: skip
_call = k.call("function", "arguments")

SKETCH: Readers = {
    "identifier": k.word,
    "integer_literal": k.constant,
    "invocation_expression": lambda sk, node: k.formatted(_call(sk, node), ["Format"]),
    "object_creation_expression": k.call("type", "arguments"),
    "attribute": _attribute,
    "binary_expression": k.binary,
    "conditional_expression": k.ternary,
    "assignment_expression": k.assignment("left", "right"),
    "property_declaration": k.assignment("name", "value"),
    "return_statement": k.returned,
    "if_statement": k.conditional,
    **dict.fromkeys(("member_access_expression", "qualified_name"), _member),
    **dict.fromkeys(("string_literal", "verbatim_string_literal", "interpolated_string_expression"), k.string),
    **dict.fromkeys(("argument", "attribute_argument", "variable_declarator"), _named),
    **dict.fromkeys(("initializer_expression", "collection_expression"), k.items),
    **dict.fromkeys(("implicit_array_creation_expression", "array_creation_expression", "cast_expression"), k.last),
    **dict.fromkeys((*_TYPES, *_FUNCTIONS), _definition),
    **dict.fromkeys(_WRAPPERS, k.first),
    **dict.fromkeys(("using_directive", "attribute_list"), k.ignored),
}
