"""Reads declarations from the plain grammar's tree, for the proofs of a harmless edit.

For `const char *name = ""`, `declared_name` gives `name`, and `spelled_type` gives "constchar*".
"""

from __future__ import annotations

from tree_sitter import Node

from gate.syntax.nodes import all_of, child, nth, squeezed
from gate.syntax.parsing import parse
from gate.syntax.relatives import enclosing


def is_c(node: Node) -> bool:
    """Whether the grammar of C read it. The two grammars number their nodes differently."""
    root = enclosing(node, "translation_unit")
    return root is not None and root.kind_id == parse("c", b"").kind_id


def _declarators(declaration: Node) -> list[Node]:
    """From the outside in: `*run(int)`, `run(int)` and `run` for `char *run(int)`."""
    found, node = [], declaration.child_by_field_name("declarator")
    while node is not None:
        found.append(node)
        node = nth(node, 0) if node.type == "reference_declarator" else node.child_by_field_name("declarator")
    return found


def declared_name(declaration: Node) -> Node | None:
    return next((each for each in _declarators(declaration) if each.type in ("identifier", "field_identifier")), None)


def parameter_list(definition: Node) -> Node | None:
    functions = [each for each in _declarators(definition) if each.type == "function_declarator"]
    return functions[0].child_by_field_name("parameters") if len(functions) == 1 else None


def spelled_type(declaration: Node) -> str:
    """The type of a variable or a function's result, without spaces. An array's ends in "[]"."""
    marks = {"pointer_declarator": "*", "array_declarator": "[]", "parenthesized_declarator": "()"}
    parts = [*map(squeezed, all_of(declaration, "type_qualifier")), squeezed(declaration.child_by_field_name("type"))]
    for each in _declarators(declaration):
        parts.append(squeezed(child(each, "&", "&&")) or marks.get(each.type, ""))
    return "".join(parts)
