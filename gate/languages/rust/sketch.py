"""How Rust is sketched, for routes and requests.

`routes![list, boats::show]` is Items((Word("list"), Member(Word("boats"), "show"))), as any macro in brackets is.
"""

from __future__ import annotations

from itertools import groupby

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.syntax.nodes import child, children, nth, text


def _function(sk: Sketcher, node: Node) -> Term:
    listed = [each for each in children(node.child_by_field_name("parameters")) if each.type != "self_parameter"]
    names = sk.terms(each.child_by_field_name("pattern") or each for each in listed)
    attributes, before = [], node.prev_named_sibling
    while before is not None and (before.type == "attribute_item" or before.is_extra):
        attributes += [attribute] if (attribute := child(before, "attribute")) is not None else []
        before = before.prev_named_sibling
    return sk.routine(node, names, attributes, returns_last=True)


def _arguments(sk: Sketcher, tree: Node | None) -> tuple[Term, ...]:
    """What stands between the commas of a token tree, where that is a literal or a path."""
    tokens = [each for each in tree.children[1:-1] if not each.is_extra] if tree is not None else []
    found = []
    for is_comma, group in groupby(tokens, lambda token: token.type == ","):
        if not is_comma:
            start, *rest = group
            term = sk.term(start)
            if rest and all(each.type in ("::", ".", "identifier") for each in rest):
                for name in rest[1::2]:
                    term = k.member_of(term, name)
            elif rest:
                term = NOTHING
            found.append(term)
    return tuple(found)


def _macro(sk: Sketcher, node: Node) -> Term:
    tree, name = child(node, "token_tree"), text(node.child_by_field_name("macro"))
    arguments = _arguments(sk, tree)
    if name == "format" and arguments:
        return s.Format(arguments[0], arguments[1:])
    if name == "concat":
        return s.Join(arguments)
    return s.Items(arguments) if tree is not None and (text(tree)[:1] == "[" or name.endswith("routes")) else NOTHING


def _call(sk: Sketcher, node: Node) -> Term:
    callee = sk.field(node, "function")
    if type(callee) is s.Member and callee.name == "concat" and type(callee.base) is s.Items:
        return s.Join(callee.base.items)
    if text(node) == "Vec::new()":
        return s.Items(())
    if type(callee) is s.Member and callee.name in ("as_str", "to_string", "to_owned", "clone", "into"):
        return callee.base
    return sk.invoke(callee, children(node.child_by_field_name("arguments")))


SKETCH: Readers = {
    "identifier": k.word,
    "integer_literal": k.constant,
    "field_expression": k.member("value", "field"),
    "scoped_identifier": k.member("path", "name"),
    "call_expression": _call,
    "macro_invocation": _macro,
    "attribute": lambda sk, node: s.Invoke(sk.term(nth(node, 0)), _arguments(sk, child(node, "token_tree"))),
    "binary_expression": k.binary,
    "let_declaration": k.assignment("pattern", "value"),
    "reference_expression": k.last,
    "return_expression": k.returned,
    "if_expression": k.conditional,
    **dict.fromkeys(("string_literal", "raw_string_literal"), k.string),
    **dict.fromkeys(("const_item", "static_item"), k.assignment("name", "value")),
    **dict.fromkeys(("assignment_expression", "compound_assignment_expr"), k.assignment("left", "right")),
    **dict.fromkeys(("array_expression", "tuple_expression", "tuple_pattern"), k.items),
    **dict.fromkeys(("function_item", "closure_expression"), _function),
    **dict.fromkeys(("parenthesized_expression", "await_expression", "try_expression", "generic_function"), k.first),
    **dict.fromkeys(("use_declaration", "attribute_item", "macro_definition", "struct_item"), k.ignored),
}
