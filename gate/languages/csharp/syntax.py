"""Reads the parts of C# syntax nodes, and records nothing.

For `public static void Run(int @class)`, `modifiers` has "static", and the `identifier` of the parameter is "class".
"""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.languages.csharp import repairs
from gate.syntax.nodes import all_of, child, squeezed, text


def identifier(node: Node | None) -> str:
    name = text(node).lstrip("@")
    return repairs.ORIGINAL.get(name, name)


def operand(node: Node) -> Node:
    """The expression that ends `node`. It may be `this`, which is not a named node."""
    return next((each for each in reversed(node.children) if not each.is_extra and each.type not in (")", ";")), node)


class Parameter(Struct):
    """One parameter, as the source has it."""

    node: Node
    name: Node | None
    stated: Node | None
    words: set[str]
    default: Node | None = None

    @property
    def written(self) -> str:
        return squeezed(self.stated)

    @property
    def passing(self) -> str:
        """How it is passed, if not by value."""
        return "".join(sorted(self.words & {"ref", "out", "in"}))


def modifiers(node: Node) -> set[str]:
    return {text(each) for each in node.children if each.type == "modifier" or not each.is_named}


def parameters_of(node: Node | None) -> list[Parameter]:
    """The entries of a parameter list. The grammar leaves the parts of a `params` entry loose in the list."""
    if node is None or not node.type.endswith("_list"):
        return [Parameter(node, node, None, set())] if node is not None else []
    found = []
    for each in all_of(node, "parameter"):
        default = operand(each) if child(each, "=") is not None else None
        found.append(
            Parameter(
                each, each.child_by_field_name("name"), each.child_by_field_name("type"), modifiers(each), default
            )
        )
    if (name := node.child_by_field_name("name")) is not None:
        found.append(Parameter(name, name, node.child_by_field_name("type"), {"params"}))
    return found
