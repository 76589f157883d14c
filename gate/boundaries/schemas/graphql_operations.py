"""The types and fields that a file's GraphQL operations name, in a `.graphql` file or in strings of any language.

`query { boat(key: 1) { berth } }` names `Query.boat`, its argument `key` and, by that field's type, `Boat.berth`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from gate.languages.schema.graphql import definitions, named_types
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, text
from gate.syntax.parsing import parse

Named = tuple[tuple[str, ...], int]
"""The path of an entity, or of a field and its argument, and a line."""

_DOCUMENT = r"\s*(?:#.*\n\s*|\$\{[^{}]*\}\s*)*(?:(?:query|mutation|subscription)\b\s*\w*\s*[({@]|fragment \w+ on )"
_IN_STRING = lazy(rf'(?:(`|"""|\'\'\'|"|\')(?={_DOCUMENT})|(?:gql|graphql)\(?(`|"""))([\s\S]*?)(?:\1|\2)')
_PLACEHOLDER = lazy(r"\$\{[^{}]*\}")


def named_in(
    source: str, is_document: bool, types: Mapping[str, Mapping[str, str]], roots: Mapping[str, str]
) -> Iterator[Named]:
    """`types` has the type of each field of each type, and `roots` the type of `query` and its kin if not the usual."""
    strings = [(0, source)] if is_document else [(found.start(3), found[3]) for found in _IN_STRING.finditer(source)]
    for start, document in strings:
        masked = _PLACEHOLDER.sub(lambda found: re.sub(".", " ", found[0]), document)
        lines_above = source.count("\n", 0, start)
        for node in definitions(parse("graphql", masked.encode(errors="replace"))):
            if node.type in ("operation_definition", "fragment_definition"):
                operation = text(child(node, "operation_type")) or "query"
                owner = _condition(node) or roots.get(operation, operation.title())
                named = [((text(each),), each) for each in named_types(node) if not is_document]
                for path, place in [*named, *_selections(child(node, "selection_set"), owner, types)]:
                    yield path, lines_above + place.start_point[0] + 1


def _condition(node: Node) -> str:
    return text(child(child(node, "type_condition"), "named_type"))


def _selections(
    selections: Node | None, owner: str, types: Mapping[str, Mapping[str, str]]
) -> Iterator[tuple[tuple[str, ...], Node]]:
    for node in [each for selection in children(selections) for each in children(selection)]:
        inner = child(node, "selection_set")
        if node.type == "inline_fragment":
            yield from _selections(inner, _condition(node) or owner, types)
        elif node.type == "field" and (name := child(node, "name")) is not None:
            yield (owner, text(name)), name
            for argument in all_of(child(node, "arguments"), "argument"):
                yield (owner, text(name), text(child(argument, "name"))), argument
            yield from _selections(inner, types.get(owner, {}).get(text(name), ""), types)
