"""How Kotlin is sketched, for routes and requests.

`route("/boats") { get { } }` is a call whose lambda has the parameter `this`, which the bare `get` is then given.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import sketching as k
from gate.extract.sketching import Readers, Sketcher
from gate.facts import sketch as s
from gate.facts.sketch import NOTHING, RECEIVER, Term
from gate.languages.kotlin.expressions import string_parts
from gate.languages.kotlin.syntax import (
    after,
    annotations_of,
    arguments_of,
    bare,
    has_type_arguments,
    name_of,
    parameters_of,
    receiver_of,
)
from gate.syntax.nodes import all_of, child, children, nth, text

_GIVE_A_ROUTER = ("routing", "route")
"""The lambda of any other function is taken to keep the router around it, as that of `authenticate` does."""
_MAX_TEXT = 300
_THIS = s.Word(RECEIVER, 0, 0)


def _string(sk: Sketcher, node: Node) -> Term:
    if node.end_byte - node.start_byte > _MAX_TEXT:
        return NOTHING
    parts: list[Term] = []
    for part in string_parts(node):
        if isinstance(part, tuple):
            parts.append(s.Word(part[0], part[1].start_point[0] + 1, part[1].start_point[1]))
        else:
            parts.append(s.Str(part) if isinstance(part, str) else sk.term(part))
    texts = [each.text for each in parts if type(each) is s.Str]
    return s.Str("".join(texts)) if len(texts) == len(parts) else s.Join((s.Str(""), *parts))


def _invoke(sk: Sketcher, callee: Term, listed: Node | None, last: Sequence[Term] = ()) -> Term:
    given = arguments_of(listed)
    plain = [sk.term(each.value) for each in given if each.name is None]
    named = {name_of(each.name): sk.term(each.value) for each in given if each.name is not None}
    return s.Invoke(callee, (*plain, *last, *named.values()), tuple(named))


def _call(sk: Sketcher, node: Node) -> Term:
    trailing, callee, call = bare(child(node, "annotated_lambda")), nth(node, 0), node
    if trailing is not None and callee is not None and callee.type == "call_expression":
        call, callee = callee, nth(callee, 0)
    is_typed = child(call, "type_arguments") is not None or (callee is not None and has_type_arguments(callee))
    callee = nth(callee, 0) if callee is not None and has_type_arguments(callee) else callee
    last = [_lambda(sk, trailing, text(callee).rpartition(".")[2] in _GIVE_A_ROUTER)] if trailing is not None else []
    made = _invoke(sk, sk.term(callee), child(call, "value_arguments"), last)
    if type(made) is not s.Invoke or type(made.callee) is not s.Word:
        return k.formatted(made, ["format"])
    if is_typed and len(made.args) == len(last) == 1:
        # The path of `get<Articles> { }` is in an annotation of that class.
        made = s.Invoke(made.callee, (s.Join((s.Str("/"), NOTHING)), *last))
    return s.Invoke(made.callee, (*made.args, _THIS), (*made.keywords, RECEIVER))


def _lambda(sk: Sketcher, node: Node, has_receiver: bool = False) -> Term:
    listed = child(node, "lambda_parameters")
    params = [k.word(sk, nth(each, 0)) for each in children(listed)] or [s.Word("it", 0, 0)]
    steps = [each for each in children(node) if each != listed]
    body = s.Block((sk.block(steps[:-1]), *[s.Return(sk.term(last)) for last in steps[-1:]]))
    return s.Routine("", node.start_point[0] + 1, (_THIS,) if has_receiver else tuple(params), body)


def _definition(sk: Sketcher, node: Node) -> Term:
    name, body = node.child_by_field_name("name"), child(node, "function_body", "class_body", "enum_class_body")
    if name is None or not sk.has_cue(node):
        return sk.term(body) if node.type == "companion_object" else NOTHING
    params = [_THIS] * (receiver_of(node) is not None) + [k.word(sk, each.name) for each in parameters_of(node)]
    steps = s.Return(sk.term(nth(body, 0))) if child(body, "=") is not None else sk.term(body)
    decorators, is_class = sk.terms(annotations_of(node)), node.type != "function_declaration"
    return s.Routine(name_of(name), name.start_point[0] + 1, tuple(params), steps, decorators, is_class)


def _annotation(sk: Sketcher, node: Node) -> Term:
    call = child(node, "constructor_invocation")
    words = all_of(child(call or node, "user_type"), "identifier")
    named = k.word(sk, words[0]) if words else NOTHING
    for word in words[1:]:
        named = k.member_of(named, word)
    return _invoke(sk, named, child(call, "value_arguments"))


def _property(sk: Sketcher, node: Node) -> Term:
    name = child(child(node, "variable_declaration"), "identifier")
    return s.Assign(k.word(sk, name), sk.term(after(node, "=")))


def _binary(sk: Sketcher, node: Node) -> Term:
    is_elvis = text(node.child_by_field_name("operator")) == "?:"
    return s.Choice((sk.field(node, "left"), sk.field(node, "right"))) if is_elvis else k.binary(sk, node)


def _conditional(sk: Sketcher, node: Node) -> Term:
    branches = [s.Branch(sk.term(each)) for each in (after(node, ")"), after(node, "else")) if each is not None]
    return s.Block((sk.field(node, "condition"), *branches))


SKETCH: Readers = {
    "string_literal": _string,
    "number_literal": k.constant,
    "identifier": k.word,
    "navigation_expression": lambda sk, node: k.member_of(k.first(sk, node), nth(node, -1)),
    "call_expression": _call,
    "lambda_literal": _lambda,
    "binary_expression": _binary,
    "if_expression": _conditional,
    "when_entry": k.case,
    "property_declaration": _property,
    "assignment": k.assignment("left", "right"),
    "return_expression": lambda sk, node: s.Return(k.last(sk, node)),
    "annotation": _annotation,
    "collection_literal": k.items,
    **dict.fromkeys(("parenthesized_expression", "unary_expression", "as_expression"), k.first),
    **dict.fromkeys(
        ("function_declaration", "class_declaration", "object_declaration", "companion_object"), _definition
    ),
    **dict.fromkeys(("import", "package_header", "modifiers", "file_annotation"), k.ignored),
}
