"""How TypeScript and JavaScript are sketched, for routes and requests.

`const { berth } = body` is Assign(Entries(("berth",), (Word("berth"),)), Word("body")).
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.syntax.nodes import all_of, children, nth


def _decorators(node: Node) -> list[Node]:
    """TypeScript's grammar puts those of a method, and of an exported class, before it."""
    found, before = all_of(node, "decorator"), node.prev_named_sibling
    while before is not None and before.type in ("decorator", "comment"):
        found += [before] if before.type == "decorator" else []
        before = before.prev_named_sibling
    return found


def _function(sk: Sketcher, node: Node) -> Term:
    single, body = node.child_by_field_name("parameter"), node.child_by_field_name("body")
    params = sk.terms([single] if single is not None else children(node.child_by_field_name("parameters")))
    is_expression = body is not None and body.type != "statement_block"
    return sk.routine(node, params, _decorators(node), returns_last=is_expression)


def _class(sk: Sketcher, node: Node) -> Term:
    return sk.routine(node, (), _decorators(node), is_class=True)


def _class_body(sk: Sketcher, node: Node) -> Term:
    return sk.block(each for each in children(node) if each.type != "decorator")


def _entry(sk: Sketcher, node: Node) -> tuple[Term, Term]:
    if node.type in ("pair", "pair_pattern"):
        return sk.field(node, "key"), sk.field(node, "value")
    value = sk.term(node)
    if node.type == "method_definition":
        return sk.field(node, "name"), value
    return (NOTHING if node.type in ("spread_element", "rest_pattern") else value), value


def _export(sk: Sketcher, node: Node) -> Term:
    value = node.child_by_field_name("value")
    if value is None:
        return sk.field(node, "declaration")
    return s.Assign(s.Word("default", value.start_point[0] + 1, -1), sk.term(value))


def _loop(sk: Sketcher, node: Node) -> Term:
    return s.Block((s.Assign(sk.field(node, "left"), sk.field(node, "right")), sk.field(node, "body")))


_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_WORDS = (
    "identifier", "property_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern",
    "private_property_identifier", "this",
)  # fmt: skip
_WRAPPERS = (
    "await_expression", "parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression",
    "decorator", "spread_element", "assignment_pattern", "object_assignment_pattern",
)  # fmt: skip
_TYPES = ("type_annotation", "type_arguments", "interface_declaration", "type_alias_declaration", "import_statement")

SKETCH: Readers = {
    "member_expression": k.member("object", "property"),
    "subscript_expression": k.subscript("object", "index"),
    "call_expression": k.call("function", "arguments"),
    "new_expression": k.call("constructor", "arguments"),
    "binary_expression": k.binary,
    "ternary_expression": k.ternary,
    "return_statement": k.returned,
    "if_statement": k.conditional,
    "switch_case": k.case,
    "for_in_statement": _loop,
    "export_statement": _export,
    "class_body": _class_body,
    "field_definition": k.assignment("property", "value"),
    "expression_statement": lambda sk, node: s.Block((sk.term(nth(node, 0)),)),
    **dict.fromkeys(
        ("variable_declarator", "public_field_definition", "enum_assignment"), k.assignment("name", "value")
    ),
    **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), k.assignment("left", "right")),
    **dict.fromkeys(("required_parameter", "optional_parameter"), lambda sk, node: sk.field(node, "pattern")),
    **dict.fromkeys(("object", "object_pattern"), lambda sk, node: k.entries(_entry(sk, e) for e in children(node))),
    **dict.fromkeys(("class_declaration", "abstract_class_declaration", "class"), _class),
    **dict.fromkeys(("string", "template_string"), k.string),
    **dict.fromkeys(("number", "true", "false"), k.constant),
    **dict.fromkeys(("array", "array_pattern"), k.items),
    **dict.fromkeys(_FUNCTIONS, _function),
    **dict.fromkeys(_WORDS, k.word),
    **dict.fromkeys(_WRAPPERS, k.first),
    **dict.fromkeys(_TYPES, k.ignored),
}
