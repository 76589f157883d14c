"""How Python is sketched, for routes and requests.

`url = "/boats/%s" % key` is Assign(Word("url"), Format(Str("/boats/%s"), (Word("key"),))).
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, Term
from gate.syntax.nodes import all_of, children, nth, text


def _definition(sk: Sketcher, node: Node, decorators: Sequence[Node] = ()) -> Term:
    listed = children(node.child_by_field_name("parameters"))
    names = [each if each.type == "identifier" else nth(each, 0) for each in listed]
    params = [k.word(sk, name) for name in names if name is not None and text(name) not in ("self", "cls")]
    is_class = node.type == "class_definition"
    return sk.routine(node, params, decorators, is_class=is_class, returns_last=node.type == "lambda")


def _decorated(sk: Sketcher, node: Node) -> Term:
    definition = node.child_by_field_name("definition")
    return NOTHING if definition is None else _definition(sk, definition, all_of(node, "decorator"))


def _dictionary(sk: Sketcher, node: Node) -> Term:
    return k.entries(
        (sk.field(each, "key"), sk.field(each, "value") if each.type == "pair" else k.first(sk, each))
        for each in children(node)
    )


def _loop(sk: Sketcher, node: Node) -> Term:
    return s.Block((s.Assign(sk.field(node, "left"), sk.field(node, "right")), sk.field(node, "body")))


_call = k.call("function", "arguments")

SKETCH: Readers = {
    "identifier": k.word,
    "string": k.string,
    "concatenated_string": lambda sk, node: s.Join(sk.terms(children(node))),
    "attribute": k.member("object", "attribute"),
    "subscript": k.subscript("value", "subscript"),
    "call": lambda sk, node: k.formatted(_call(sk, node), ["format"]),
    "keyword_argument": k.assignment("name", "value"),
    "dictionary": _dictionary,
    "conditional_expression": lambda sk, node: s.Choice(sk.terms(children(node)[::2])),
    "as_pattern": lambda sk, node: s.Assign(sk.field(node, "alias"), k.first(sk, node)),
    "return_statement": k.returned,
    "if_statement": k.conditional,
    "for_statement": _loop,
    "decorated_definition": _decorated,
    **dict.fromkeys(("function_definition", "class_definition", "lambda"), _definition),
    **dict.fromkeys(("integer", "true", "false"), k.constant),
    **dict.fromkeys(("list", "tuple", "set", "expression_list", "pattern_list"), k.items),
    **dict.fromkeys(("binary_operator", "boolean_operator"), k.binary),
    **dict.fromkeys(("assignment", "augmented_assignment"), k.assignment("left", "right")),
    **dict.fromkeys(("await", "parenthesized_expression", "decorator", "as_pattern_target", "list_splat"), k.first),
    **dict.fromkeys(("import_statement", "import_from_statement", "type"), k.ignored),
}
