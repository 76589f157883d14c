"""Reads the parts of Kotlin's declarations that the grammar gives no field.

In `fun Cart.add(vararg items: Item)`, `receiver_of` is `Cart`, and `parameters_of` has `items`, which is variadic.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from tree_sitter import Node

from gate.syntax.nodes import all_of, child, children, nth, text

TYPES = ("user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type")
_POSTFIX = ("navigation_expression", "call_expression", "index_expression")


class Parameter(NamedTuple):
    node: Node
    name: Node | None
    type: Node | None
    modifiers: Node | None
    default: Node | None

    @property
    def is_variadic(self) -> bool:
        return "vararg" in _words(self.modifiers)


class Argument(NamedTuple):
    value: Node
    name: Node | None = None


def name_of(node: Node | None) -> str:
    """An identifier without its backticks."""
    return text(node).strip("`")


def _words(modifiers: Node | None) -> set[str]:
    """By their text, since a repair may have made the grammar take one for an annotation."""
    return {word for each in children(modifiers) if (word := text(each).strip()).isalpha()}


def modifiers_of(node: Node | None) -> set[str]:
    return _words(child(node, "modifiers"))


def annotations_in(modifiers: Node | None) -> list[Node]:
    return [each for each in all_of(modifiers, "annotation") if text(each).startswith("@")]


def annotations_of(node: Node | None) -> list[Node]:
    return annotations_in(child(node, "modifiers"))


def annotation_name(annotation: Node) -> str:
    """`Column` for `@field:jakarta.persistence.Column(name = "id")`."""
    return type_name(child(child(annotation, "constructor_invocation") or annotation, "user_type"))


def annotation_text(node: Node | None, name: str, target: str = "") -> str | None:
    """The string that a declaration's annotation is given, as by `@get:JvmName("size")`; None without that one."""
    for each in annotations_of(node):
        if annotation_name(each) == name and text(child(each, "use_site_target")).rstrip(": ") == target:
            listed = child(child(each, "constructor_invocation"), "value_arguments")
            return text(nth(nth(listed, 0), -1)).strip('"')
    return None


def context_parameters(node: Node) -> list[Argument]:
    """Those of `context(log: Logger)`, which a repair has made an annotation's arguments."""
    found = [each for each in all_of(child(node, "modifiers"), "annotation") if text(each).startswith("context")]
    return [each for one in found for each in arguments_of(child(nth(one, 0), "value_arguments"))]


def type_name(node: Node | None) -> str:
    """The last name of a type: `Line` for `Cart.Line<Int>?`."""
    while node is not None and node.type in ("nullable_type", "parenthesized_type", "non_nullable_type"):
        node = child(node, *TYPES)
    names = all_of(node, "identifier")
    return name_of(names[-1]) if names else "Function" if node is not None else ""


def receiver_of(node: Node) -> Node | None:
    """The type before the dot in a function, a property or a function type."""
    parts = [each for each in node.children if not each.is_extra]
    return next((one for one, dot in pairwise(parts) if dot.type == "." and one.is_named), None)


def after(node: Node | None, mark: str) -> Node | None:
    """The child that follows a token, such as the value after `=`."""
    found = child(node, mark)
    while found is not None and (not found.is_named or found.is_extra):
        found = found.next_sibling
    return found


def parameters_of(node: Node | None) -> list[Parameter]:
    """Those of a function or of a constructor of either kind."""
    if (primary := child(node, "class_parameters")) is not None:
        return [
            Parameter(each, child(each, "identifier"), child(each, *TYPES), child(each, "modifiers"), after(each, "="))
            for each in all_of(primary, "class_parameter")
        ]
    found: list[Parameter] = []
    modifiers = None
    for each in children(child(node, "function_value_parameters")):
        if each.type == "parameter_modifiers":
            modifiers = each
        elif each.type == "parameter":
            found.append(Parameter(each, child(each, "identifier"), child(each, *TYPES), modifiers, None))
            modifiers = None
        elif found:
            found[-1] = found[-1]._replace(default=each)
    return found


def arguments_of(listed: Node | None) -> list[Argument]:
    parts = [children(each) for each in all_of(listed, "value_argument")]
    return [Argument(each[-1], each[0] if len(each) > 1 else None) for each in parts if each]


def has_type_arguments(node: Node) -> bool:
    """Whether an index is the `load<Cart>` of a call, which a repair respelled as `load[Cart]`."""
    return node.type == "index_expression" and text(child(node, "[")) == "<"


def is_prefix(node: Node) -> bool:
    return node.type == "unary_expression" and not node.children[0].is_named


def is_postfix(node: Node) -> bool:
    return node.type in _POSTFIX or (node.type == "unary_expression" and not is_prefix(node))


def prefixes_of(node: Node) -> list[str]:
    """The operators before a chain. The grammar binds the `!` of `!cart.isEmpty()` to `cart` alone."""
    found = []
    link: Node | None = node
    while link is not None and (is_postfix(link) or is_prefix(link)):
        found += [link.children[0].type] if is_prefix(link) else []
        link = nth(link, 0)
    return found


def bare(node: Node | None) -> Node | None:
    """An expression without its parentheses, labels and annotations."""
    while node is not None and node.type in ("parenthesized_expression", "annotated_expression", "annotated_lambda"):
        node = nth(node, -1)
    return node
