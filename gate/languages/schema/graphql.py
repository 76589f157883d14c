"""Reads a GraphQL file: its types, and its named operations and fragments.

`type Boat { berth(at: Date): Int }` gives the entities `Boat` and `Boat.berth`.
"""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from gate.facts.file import Kind
from gate.languages.schema.entities import Entity, Schema, Word
from gate.syntax.errors import unread_lines
from gate.syntax.nodes import child, text
from gate.syntax.parsing import parse

_TYPES: dict[str, Kind] = {
    "object_type": "struct",
    "input_object_type": "struct",
    "interface_type": "interface",
    "enum_type": "enum",
    "union_type": "union",
    "scalar_type": "type",
    "operation": "function",
    "fragment": "function",
}
_MEMBER_LISTS = ("fields_definition", "input_fields_definition", "enum_values_definition")
_COSMETIC = ("description", "comment", "comma")


def read(source: str) -> Schema:
    root = parse("graphql", source.encode(errors="replace"))
    is_blank = all(line.lstrip()[:1] in ("", "#") for line in source.split("\n"))
    schema = Schema(unread=[] if is_blank else unread_lines(root))
    for node in definitions(root):
        name = _name(node)
        kind = _TYPES.get(node.type.rpartition("_")[0])
        if kind is None or name is None:
            schema.settings += _tokens(node)
            for each in node.named_children if node.type.startswith("schema_") else ():
                if each.type == "root_operation_type_definition":
                    schema.options[text(child(each, "operation_type"))] = text(child(each, "named_type"))
            continue
        owner = _entity(node, (), kind, name)
        schema.entities.append(owner)
        for member in members.named_children if (members := child(node, *_MEMBER_LISTS)) else ():
            if (member_name := _name(member)) is not None:
                schema.entities.append(
                    _entity(member, owner.path, "enum_member" if kind == "enum" else "field", member_name)
                )
    return schema


def definitions(node: Node) -> Iterator[Node]:
    """Each `object_type_definition`, `operation_definition` and so on, without the wrappers around it."""
    wrappers = ("document", "definition", "executable_definition", "type_definition", "type_extension")
    for each in node.named_children:
        if each.type in wrappers or each.type.startswith("type_system_") or each.is_error:
            yield from definitions(each)
        elif each.type.endswith(("_definition", "_extension")):
            yield each


def named_types(node: Node | None) -> Iterator[Node]:
    for each in node.named_children if node is not None else ():
        if each.type == "named_type":
            yield each
        elif each.type not in _MEMBER_LISTS:
            yield from named_types(each)


def _name(node: Node) -> Node | None:
    found = child(node, "name", "fragment_name", "enum_value")
    return found if text(found).isidentifier() else None


def _entity(node: Node, around: tuple[str, ...], kind: Kind, name: Node) -> Entity:
    own = [each for each in node.children if each.type not in (*_MEMBER_LISTS, *_COSMETIC)]
    rest = [each for each in own if each.type in ("directives", "selection_set")]
    head = [each for each in own if each not in rest]
    shown = " ".join(token for each in head for token in _tokens(each))
    for spaced, tight in ((" :", ":"), (" !", "!"), (" ( ", "("), (" )", ")"), ("[ ", "["), (" ]", "]"), ("$ ", "$")):
        shown = shown.replace(spaced, tight)
    return Entity(
        (*around, text(name)),
        kind,
        _word(name),
        node.end_point[0] + 1,
        shown,
        contract=[token for each in head if each != name for token in _tokens(each)],
        settings=[token for each in rest for token in _tokens(each)],
        mentions=[_word(each) for each in named_types(node)],
        holds=text(next(named_types(child(node, "type")), None)),
    )


def _word(node: Node) -> Word:
    return Word(text(node), node.start_point[0] + 1, node.start_point[1])


def _tokens(node: Node) -> list[str]:
    if node.type in _COSMETIC:
        return []
    is_leaf = not node.children or node.type == "string_value"
    return [text(node)] if is_leaf else [token for each in node.children for token in _tokens(each)]
