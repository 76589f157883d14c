"""The models and fields that a file's calls of Prisma Client name.

`prisma.boat.findMany({ where: { owner: { name } } })` names `Boat`, `Boat.owner` and, by that relation, `Person.name`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from gate.syntax.nodes import children, text
from gate.syntax.parsing import parse

Named = tuple[tuple[str, ...], int]
"""The path of an entity, and a line."""

OPERATION = (
    "find(Unique|First)(OrThrow)?|findMany|(create|update)(Many(AndReturn)?)?|delete(Many)?|upsert"
    "|count|aggregate|groupBy"
)
_OPERATORS = frozenset({
    "where", "data", "select", "include", "omit", "orderBy", "cursor", "having", "create", "update", "upsert",
    "connect", "set", "is", "some", "every", "none", "delete",
})  # fmt: skip
"""A model may have a field of such a name too. With an object for its value, it is the operator."""
_FIELD_LISTS = ("distinct", "by")
_INPUT_TYPE = re.compile(r"Prisma\.(\w+?)(?:Unchecked|Scalar)?(?:Where|Select|Include|Omit|OrderBy|Create|Update|Find)")
_PASSED_THROUGH = frozenset({
    "array", "parenthesized_expression", "as_expression", "satisfies_expression", "spread_element", "arguments",
    "statement_block", "return_statement", "non_null_expression",
})  # fmt: skip


def named_in(source: str, is_tsx: bool, models: Mapping[str, Mapping[str, str]]) -> set[Named]:
    """`models` has the type of each field of each model."""
    nodes, stack = [], [parse("tsx" if is_tsx else "typescript", source.encode(errors="replace"))]
    while stack:
        nodes.append(stack.pop())
        stack += nodes[-1].named_children
    return set(_Queries(models, [node for node in nodes if node.type == "variable_declarator"]).of(nodes))


class _Queries:
    def __init__(self, models: Mapping[str, Mapping[str, str]], variables: list[Node]) -> None:
        self._models, self._variables = models, variables
        self._seen: set[tuple[int, str]] = set()

    def of(self, nodes: list[Node]) -> Iterator[Named]:
        delegates = {model[:1].lower() + model[1:]: model for model in self._models}
        for node in nodes:
            if node.type == "call_expression" and (callee := node.child_by_field_name("function")) is not None:
                holder = callee.child_by_field_name("object")
                delegate = holder.child_by_field_name("property") if holder is not None else None
                is_operation = re.fullmatch(OPERATION, text(callee.child_by_field_name("property")))
                if delegate is not None and is_operation and (model := delegates.get(text(delegate))):
                    yield (model,), delegate.start_point[0] + 1
                    yield from self._value(node.child_by_field_name("arguments"), model)
            elif node.type in ("variable_declarator", "satisfies_expression", "as_expression"):
                is_variable = node.type == "variable_declarator"
                stated = node.child_by_field_name("type") if is_variable else node.named_children[-1]
                if (
                    (found := _INPUT_TYPE.search(text(stated)))
                    and found[1] in self._models
                    and "Without" not in text(stated)
                ):
                    value = node.child_by_field_name("value") if is_variable else node.named_children[0]
                    yield from self._value(value, found[1])

    def _value(self, node: Node | None, model: str) -> Iterator[Named]:
        """What the object literals in a value name, if their keys are a model's fields or operators."""
        if node is None or (node.id, model) in self._seen:
            return
        self._seen.add((node.id, model))
        if node.type == "object":
            for entry in children(node):
                yield from self._value(entry, model) if entry.type == "spread_element" else self._entry(entry, model)
        elif node.type in ("identifier", "shorthand_property_identifier"):
            yield from self._value(self._initialiser(node), model)
        elif node.type in _PASSED_THROUGH:
            for each in children(node):
                yield from self._value(each, model)
        elif node.type == "call_expression":
            # `tags.map((tag) => ({ name: tag }))`. What other functions are given need not be a query.
            for argument in children(node.child_by_field_name("arguments")):
                if argument.type == "arrow_function":
                    yield from self._value(argument.child_by_field_name("body"), model)
        elif node.type in ("ternary_expression", "binary_expression"):
            for field in ("consequence", "alternative", "right"):
                yield from self._value(node.child_by_field_name(field), model)

    def _entry(self, entry: Node, model: str) -> Iterator[Named]:
        key, value = entry.child_by_field_name("key") or entry, entry.child_by_field_name("value") or entry
        name, fields = text(key).strip("\"'"), self._models.get(model, {})
        if name in fields and not (name in _OPERATORS and value.type == "object"):
            yield (model, name), key.start_point[0] + 1
            if fields[name] in self._models:
                yield from self._value(value, fields[name])
        elif name in _FIELD_LISTS:
            for each in children(value) if value.type == "array" else [value]:
                yield (model, text(each).strip("\"'")), each.start_point[0] + 1
        else:
            yield from self._value(value, model)

    def _initialiser(self, name: Node) -> Node | None:
        """The value of the nearest variable of this name whose block holds the use."""
        found = [each for each in self._variables if text(each.child_by_field_name("name")) == text(name)]
        for each in sorted(found, key=lambda variable: -variable.start_byte):
            block = each.parent.parent if each.parent is not None else None
            if block is not None and block.start_byte <= name.start_byte < block.end_byte:
                return each.child_by_field_name("value")
        return None
