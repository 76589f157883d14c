"""Finds the calls of a helper that convert and copy nothing that matters, so that its body can stand in their place.

With `int half(int n)`, `int part = half(total);` is one if `total` is an `int`. A `double` would be rounded.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.cpp.effect_nodes import declared_name, is_c, parameter_list, spelled_type
from gate.languages.effect_syntax import PlainCall
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.relatives import enclosing, nodes_in

_SCALAR = lazy(r"(const)?(unsigned|signed|long|short|int|char|bool|float|double|(std::)?(size|u?int\d+)_t)+|.*\*")
_BOUND_TO_ITS_FUNCTION = lazy(
    r"\b(return|goto|static|sizeof|decltype|alloca|setjmp|co_\w+|__\w+|[A-Z][A-Z\d_]+(?=\s*\())\b|#|\[[&=]?\]"
)


def plain_call(node: Node) -> PlainCall | None:
    name = node.child_by_field_name("function") if node.type == "call_expression" else None
    if name is None or name.type != "identifier" or node.parent is None:
        return None
    caller = enclosing(node, "function_definition", "lambda_expression")
    if caller is None or caller.type != "function_definition":
        return None
    beside = (each for each in children(caller.parent) if each.type == "function_definition")
    helper = next((each for each in beside if text(declared_name(each)) == text(name)), None)
    if helper is None or _qualifiers(helper) != _qualifiers(caller):
        return None
    given = children(node.child_by_field_name("arguments"))
    if len(given) != len(_parameters(helper)) or not _keeps_the_result(node.parent, caller, helper):
        return None
    pairs = zip(given, _parameters(helper), strict=True)
    return PlainCall(name, given) if all(_is_passed_as_it_is(*pair, caller, helper) for pair in pairs) else None


def result(definition: Node) -> Node | None:
    statements = children(definition.child_by_field_name("body"))
    value = nth(statements[0], 0) if len(statements) == 1 and statements[0].type == "return_statement" else None
    if value is None or value.type in ("comma_expression", "initializer_list"):
        return None
    return None if _BOUND_TO_ITS_FUNCTION.search(text(value)) else value


def procedure(definition: Node) -> Sequence[Node] | None:
    """A local of the helper is destroyed at its end, so it may declare none."""
    body = definition.child_by_field_name("body")
    if body is None or body.type != "compound_statement" or _BOUND_TO_ITS_FUNCTION.search(text(body)):
        return None
    return children(body) if all(each.type.endswith("_statement") for each in children(body)) else None


def _parameters(function: Node) -> list[Node]:
    return [each for each in children(parameter_list(function)) if text(each) != "void"]


def _qualifiers(function: Node) -> list[str]:
    """A `const` method calls other overloads, and a `noexcept` function ends the program where another throws."""
    listed = parameter_list(function)
    return [squeezed(each) for each in children(listed.parent)[2:]] if listed is not None else []


def _keeps_the_result(use: Node, caller: Node, helper: Node) -> bool:
    """Whether the value goes straight into something of the helper's own result type."""
    stated = spelled_type(helper)
    if use.type == "expression_statement":
        return stated == "void" and result(helper) is None
    if stated.endswith("&") or "auto" in stated:
        return False
    if use.type == "return_statement":
        return spelled_type(caller) == stated
    declaration = use.parent if use.type == "init_declarator" else None
    if declaration is None or len(declaration.children_by_field_name("declarator")) != 1:
        return False
    return spelled_type(declaration) in (stated, f"const{stated}")


def _is_passed_as_it_is(argument: Node, parameter: Node, caller: Node, helper: Node) -> bool:
    stated, name = spelled_type(parameter), text(declared_name(parameter))
    declarations = [each for each in nodes_in(caller) if each.type.endswith("declaration")]
    types = [spelled_type(each) for each in declarations if text(declared_name(each)) == text(argument)]
    body = helper.child_by_field_name("body")
    uses = [each for each in nodes_in(body or helper) if each.type == "identifier" and text(each) == name]
    if len(types) != 1 or re.search(rf"\bstatic\b[^;]*\b{re.escape(text(argument))}\b", text(caller).partition("{")[2]):
        return False
    if stated.endswith("&"):
        return stated in (types[0], f"{types[0]}&")
    # The helper has a copy, which differs from the original as soon as either is written to.
    is_shared = re.search(rf"(?<!&)&\s*{re.escape(text(argument))}\b|\[&", text(caller))
    return types == [stated] and bool(_SCALAR.fullmatch(stated)) and not is_shared and not any(map(_may_write, uses))


def _may_write(use: Node) -> bool:
    while use.parent is not None and use.parent.type in ("parenthesized_expression", "conditional_expression"):
        use = use.parent
    parent = use.parent
    if parent is None or parent.type == "update_expression" or child(parent, "&", ">>"):
        return True
    # C++ may bind a reference to it.
    binds = parent.type in ("argument_list", "init_declarator", "initializer_list") and not is_c(use)
    return binds or (parent.type == "assignment_expression" and parent.children[0] == use)
