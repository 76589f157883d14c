"""Says what a name does inside a function, and which declaration it means, for the proofs of a harmless edit.

In `const status = 401; return { status }`, the first `status` declares a local and the second exposes its name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from gate.languages.effect_syntax import Role
from gate.languages.typescript.syntax import FUNCTIONS, bound_names, words
from gate.syntax.nodes import child, children, text
from gate.syntax.relatives import ancestors, nodes_in

NAMED_FUNCTIONS = ("function_declaration", "generator_function_declaration")
ANY_FUNCTION = FUNCTIONS | {*NAMED_FUNCTIONS, "method_definition"}
_LOCAL_SCOPES = ANY_FUNCTION | {"catch_clause", "for_in_statement", "statement_block", "for_statement", "switch_body"}
SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
_KNOW_THEIR_NAME = (*NAMED_FUNCTIONS, "class_declaration", "enum_declaration", "function_expression", "class")
_VARIABLES = ("lexical_declaration", "variable_declaration", "using_declaration")
_PARAMETERS = ("required_parameter", "optional_parameter")
_TAGS = ("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element")
_AROUND_A_TARGET = (
    "object_pattern", "array_pattern", "rest_pattern", "pair_pattern", "parenthesized_expression",
    "non_null_expression", "as_expression",
)  # fmt: skip
_STORES_LEFT = ("assignment_expression", "augmented_assignment_expression", "for_in_statement")


def root_of(node: Node) -> Node:
    return [node, *ancestors(node)][-1]


def names_in(root: Node) -> list[Node]:
    return [node for node in nodes_in(root) if node.type == "identifier" or node.type in SHORTHANDS]


def role(node: Node) -> Role | None:
    parent = node.parent
    if node.type in SHORTHANDS:
        return "exposes"
    if parent is None or node.type not in ("identifier", "type_identifier"):
        return None
    if parent.type in _KNOW_THEIR_NAME and parent.child_by_field_name("name") == node:
        return "exposes"
    if node.type != "identifier":
        return None
    if parent.type in _TAGS:
        return None if text(node)[0].islower() else "exposes"  # `<Row />` is a variable, and `<row />` is not.
    if is_assigned(node):
        return "uses" if declaration_of(node) is None else "declares"
    if declaration_of(node) != node and not (
        parent.type == "variable_declarator" and parent.children[0] == node  # A second `var a`, or one of the file.
    ):
        return "uses"
    return "exposes" if _shows_its_name(node, parent) else "declares"


def _shows_its_name(name: Node, parent: Node) -> bool:
    """`private id` makes a field, AngularJS injects `$http` by its name, and `const f = () => 1` sets `f.name`."""
    if parent.type in _PARAMETERS and (parent.children[0] != name or "readonly" in words(parent)):
        return True
    value = parent.child_by_field_name("value")
    if value is not None and value.type in FUNCTIONS:
        return re.search(rf"{re.escape(text(name))}\.name\b", text(root_of(name))) is not None
    return text(name).startswith("$") or (value is not None and value.type == "class")


def is_assigned(name: Node) -> bool:
    """Whether it is the `a` of `a = 1`, `a++`, `[a] = b` or `for (a of b)`."""
    for parent in ancestors(name):
        is_left = parent.child_by_field_name("left") == name
        if parent.type not in _AROUND_A_TARGET and not (is_left and parent.type.endswith("assignment_pattern")):
            is_stored = is_left and parent.type in _STORES_LEFT and parent.child_by_field_name("kind") is None
            return is_stored or parent.type == "update_expression"
        name = parent
    return False


def declaration_of(name: Node) -> Node | None:
    """The name in the declaration of the local that `name` means. None for what the file declares, or nothing does."""
    for scope in ancestors(name):
        if scope.type in _LOCAL_SCOPES and (found := _first_declarations(scope).get(name.text)) is not None:
            return found
    return None


@lru_cache(maxsize=64)  # Every name in a function asks each scope around it.
def _first_declarations(scope: Node) -> dict[bytes | None, Node]:
    return {each.text: each for each in reversed(list(declared_by(scope)))}


def declared_by(scope: Node) -> Iterator[Node]:
    """The names that a function, a block, a loop or a `catch` declares for all that is in it."""
    if scope.type in ANY_FUNCTION:
        for parameter in parameter_nodes(scope):
            yield from bound_names(parameter.child_by_field_name("pattern") or parameter)
        yield from hoisted(scope.child_by_field_name("body"))
    elif scope.type == "catch_clause":
        yield from bound_names(scope.child_by_field_name("parameter"))
    elif scope.type == "for_in_statement" and scope.child_by_field_name("kind") is not None:
        yield from bound_names(scope.child_by_field_name("left"))
    elif scope.type in ("statement_block", "for_statement", "program"):
        for statement in scope.named_children:
            yield from _declared(statement.child_by_field_name("declaration") or statement)
    elif scope.type == "switch_body":
        yield from (name for case in children(scope) for each in children(case) for name in _declared(each))


def hoisted(block: Node | None) -> Iterator[Node]:
    """The names that `var` declares in a block, however deep, but not in a function inside it."""
    stack = [block] if block is not None and b"var" in (block.text or b"") else []
    while stack:
        node = stack.pop()
        if node.type == "variable_declaration":
            yield from _declared(node)
        elif node.type == "for_in_statement" and child(node, "var"):
            yield from bound_names(node.child_by_field_name("left"))
        if node.type not in ANY_FUNCTION:
            stack += reversed(node.named_children)


def _declared(statement: Node) -> Iterator[Node]:
    if statement.type in _VARIABLES:
        for declarator in children(statement):
            yield from bound_names(declarator.child_by_field_name("name"))
    elif statement.type in _KNOW_THEIR_NAME and (name := statement.child_by_field_name("name")) is not None:
        yield name


def parameter_nodes(function: Node) -> list[Node]:
    only = function.child_by_field_name("parameter")
    return [only] if only is not None else children(function.child_by_field_name("parameters"))


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte
