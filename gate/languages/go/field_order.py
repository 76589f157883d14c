"""Says whether anything can see the order of a struct's fields.

`s := span{from: 1, to: 4}; return s.to` cannot. `span{1, 4}`, `fmt.Sprint(s)` and `json.Marshal(s)` can.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.go.helper_calls import FUNCTIONS
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text
from gate.syntax.relatives import enclosing, inside, is_field, parent_type

_SEES_LAYOUT = lazy(r'"(unsafe|C|sync/atomic)"')


def is_free(definition: Node, uses: Sequence[Node]) -> bool:
    """The struct is private and has no tags, its literals have keys, and its values stay where they can be followed."""
    struct = definition.child_by_field_name("type")
    if struct is None or struct.type != "struct_type" or text(definition)[0].isupper():
        return False
    if any(each.child_by_field_name("tag") for each in children(nth(struct, 0))):
        return False
    if any(_SEES_LAYOUT.search(text(enclosing(each, "source_file"))) for each in (definition, *uses)):
        return False
    takers = {name for use in uses if (name := _function_taking(use))}
    return all(_is_followed(use, takers) for use in uses)


def _function_taking(use: Node) -> tuple[str, int] | None:
    """The function and position of a parameter of the type: ("width", 0) for `func width(s span)`."""
    parameter = _whole_type(use).parent
    listed = parameter.parent if parameter is not None else None
    if parameter is None or listed is None or not is_field(listed, "parameters"):
        return None
    before = children(listed)[: children(listed).index(parameter)]
    position = sum(len(each.children_by_field_name("name")) or 1 for each in before)
    return (text(nth(listed.parent, 0)), position) if parent_type(listed) == "function_declaration" else None


def _whole_type(use: Node) -> Node:
    return use.parent if use.parent is not None and use.parent.type == "pointer_type" else use


def _is_followed(use: Node, takers: set[tuple[str, int]]) -> bool:
    holder, function = _whole_type(use).parent, enclosing(use, *FUNCTIONS)
    if holder is None or function is None:
        return False
    if holder.type == "composite_literal":
        if any(each.type != "keyed_element" for each in children(holder.child_by_field_name("body"))):
            return False
        if _stays(holder, takers):
            return True
        values = _with_address(holder).parent
        if values is None or values.parent is None or values.parent.type != "short_var_declaration":
            return False
        names = children(values.parent.child_by_field_name("left"))
    elif holder.type == "var_spec" or (holder.type == "parameter_declaration" and holder.parent is not None):
        if holder.parent is not None and (is_field(holder.parent, "result") or enclosing(holder, "function_type")):
            return False
        names = holder.children_by_field_name("name")
    else:
        return False
    spelled = set(map(text, names))
    found = inside(function.child_by_field_name("body"), "identifier")
    return all(_stays(each, takers) for each in found if text(each) in spelled and each not in names)


def _with_address(value: Node) -> Node:
    return value.parent if value.parent is not None and value.parent.type == "unary_expression" else value


def _stays(value: Node, takers: set[tuple[str, int]]) -> bool:
    """Whether only a member of a value is used, or it goes to a parameter that is followed in turn."""
    passed = _with_address(value)
    if passed.parent is not None and passed.parent.type == "argument_list":
        return (text(passed.parent.prev_sibling), children(passed.parent).index(passed)) in takers
    return parent_type(value) == "selector_expression"
