"""Says when a call of a helper does the same as the helper's code in its place.

A call copies and converts: with `func half(n float64) float64 { return n / 2 }`, `half(1)` is not `1 / 2`.
"""

from __future__ import annotations

import re
from functools import lru_cache

from tree_sitter import Node

from gate.languages.effect_syntax import PlainCall
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.relatives import enclosing, inside, parent_type

FUNCTIONS = ("function_declaration", "method_declaration")
_BASIC = lazy(r"u?int(8|16|32|64)?|float(32|64)|string|bool|byte|rune")
_SHARED = ("*", "[]", "map[")
"""A copy of a value of these types refers to the same data."""
_NEEDS_ITS_OWN_FRAME = lazy(r"\b(return|defer|go|goto|func|recover|Callers?)\b")


def statements_of(block: Node | None) -> list[Node]:
    return children(child(block, "statement_list") or block)


def is_struct(name: Node) -> bool:
    """Whether the file declares a struct by this name, and no other type."""
    return _declared_types(enclosing(name, "source_file")).get(text(name)) == ["struct_type"]


@lru_cache(maxsize=2)  # The two sides of a file. Each key of each struct literal asks.
def _declared_types(file: Node | None) -> dict[str, list[str]]:
    """By name: the kind of node that each declaration of a type gives it, those inside functions too."""
    found: dict[str, list[str]] = {}
    for part in children(file):
        if "type" in text(part):
            for each in inside(part, "type_spec", "type_alias"):
                found.setdefault(text(each.child_by_field_name("name")), []).append(each.children[-1].type)
    return found


def plain_call(node: Node) -> PlainCall | None:
    caller = enclosing(node, *FUNCTIONS) if node.type == "call_expression" else None
    if caller is None or parent_type(node) in ("defer_statement", "go_statement"):
        return None
    function, arguments = node.children[0], children(node.child_by_field_name("arguments"))
    name = function.child_by_field_name("field") or function
    helper = next(
        (each for each in children(caller.parent) if text(each.child_by_field_name("name")) == text(name)), None
    )
    if (
        helper is None
        or helper.child_by_field_name("type_parameters")
        or not _has_same_receiver(function, caller, helper)
    ):
        return None
    types = _parameter_types(helper)
    if len(types) != len(arguments) or not all(map(_is_passed_as_it_is, arguments, types.values())):
        return None
    return PlainCall(name, arguments) if _is_returned_as_it_is(node, helper, arguments) else None


def result(helper: Node) -> Node | None:
    statements = statements_of(helper.child_by_field_name("body"))
    values = children(nth(statements[0], 0)) if [each.type for each in statements] == ["return_statement"] else []
    is_named = any(inside(helper.child_by_field_name("result"), "identifier"))
    return values[0] if len(values) == 1 and not is_named and _can_move(values[0], helper) else None


def procedure(helper: Node) -> list[Node] | None:
    body = helper.child_by_field_name("body")
    return statements_of(body) if body is not None and _can_move(body, helper) else None


def _parameter_types(function: Node, field: str = "parameters") -> dict[str, str]:
    """A variadic parameter gets a type that nothing has."""
    return {
        text(name): squeezed(each.child_by_field_name("type")) if each.type == "parameter_declaration" else "..."
        for each in children(function.child_by_field_name(field))
        for name in each.children_by_field_name("name")
    }


def _has_same_receiver(function: Node, caller: Node, helper: Node) -> bool:
    if function.type == "identifier":
        return helper.type == "function_declaration"
    name, receiver = text(function.child_by_field_name("operand")), _parameter_types(helper, "receiver")
    is_same = name in receiver and receiver == _parameter_types(caller, "receiver")
    return is_same and not _is_declared_in_body(caller, name)


def _is_declared_in_body(function: Node, name: str) -> bool:
    for each in inside(function.child_by_field_name("body"), "identifier"):
        after = each.parent.next_sibling if each.parent is not None else None
        is_declared = parent_type(each) in ("var_spec", "const_spec", "parameter_declaration") or text(after) == ":="
        if is_declared and text(each) == name:
            return True
    return False


def _is_passed_as_it_is(argument: Node, type_: str) -> bool:
    """A number takes the parameter's type, and an interface wraps what it is given."""
    if argument.type != "identifier":
        return (argument.type, type_) in (("interpreted_string_literal", "string"), ("true", "bool"), ("false", "bool"))
    caller, name = enclosing(argument, *FUNCTIONS), text(argument)
    if caller is None or type_ == "...":
        return False
    if _BASIC.fullmatch(type_) or type_.startswith("*"):
        return True
    return _parameter_types(caller).get(name) == type_ and not _is_declared_in_body(caller, name)


def _is_returned_as_it_is(call: Node, helper: Node, arguments: list[Node]) -> bool:
    value, type_ = result(helper), squeezed(helper.child_by_field_name("result"))
    if value is None or squeezed(value).replace("&", "*", 1).startswith(type_ + "{"):
        return True
    caller = enclosing(call, *FUNCTIONS, "func_literal")
    is_returned = call.parent is not None and parent_type(call.parent) == "return_statement"
    if is_returned and caller is not None and squeezed(caller.child_by_field_name("result")) == type_:
        return True
    # A constant, or the `1` of `1 << n`, takes its type from where it stands.
    given = zip(_parameter_types(helper), arguments, strict=True)
    variables = {name for name, argument in given if argument.type == "identifier"}
    has_own_type = any(text(each) in variables for each in inside(value, "identifier"))
    return bool(_BASIC.fullmatch(type_)) and has_own_type and not re.search("<<|>>", text(value))


def _can_move(code: Node, helper: Node) -> bool:
    """Whether `code` neither needs the helper's frame nor could change its copy of an argument."""
    if _NEEDS_ITS_OWN_FRAME.search(text(code)):
        return False
    types = _parameter_types(helper) | _parameter_types(helper, "receiver")
    return not any(text(each) in types and _may_change(each, types[text(each)]) for each in inside(code, "identifier"))


def _may_change(name: Node, type_: str) -> bool:
    place = name
    while place.parent is not None and (
        place.parent.type == "parenthesized_expression" or place.parent.child_by_field_name("operand") == place
    ):
        place = place.parent
        if text(place.child_by_field_name("operator")) == "&":
            return True
        if place.type != "parenthesized_expression" and type_.startswith(_SHARED):
            return False
        if place.type == "slice_expression" and type_ != "string":
            return True
    around = place.parent
    if around is None or around.type in ("inc_statement", "dec_statement"):
        return True
    is_assigned = (
        around.parent is not None and around.type == "expression_list" and text(around.next_sibling)[-1:] == "="
    )
    # A method with a pointer receiver changes the struct that it is called on.
    return is_assigned or (place != name and around.child_by_field_name("function") == place)
