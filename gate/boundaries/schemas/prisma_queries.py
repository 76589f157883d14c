"""The models and fields that a file's calls of Prisma Client name.

`prisma.boat.findMany({ where: { owner: { name } } })` names `Boat`, `Boat.owner` and, by that relation, `Person.name`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.nodes import children, nth, text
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
_INPUT_TYPE = lazy(r"Prisma\.(\w+?)(?:Unchecked|Scalar)?(?:Where|Select|Include|Omit|OrderBy|Create|Update|Find)")
_PASSED_THROUGH = frozenset({
    "array", "parenthesized_expression", "as_expression", "satisfies_expression", "spread_element", "arguments",
    "statement_block", "return_statement", "non_null_expression",
})  # fmt: skip


def named_in(source: str, is_tsx: bool, models: Mapping[str, Mapping[str, str]]) -> set[Named]:
    """`models` has the type of each field of each model."""
    nodes = _nodes(source, is_tsx)
    return set(_Queries(models, [node for node in nodes if node.type == "variable_declarator"]).of(nodes))


def creations(source: str, is_tsx: bool, models: Collection[str]) -> Iterator[tuple[str, set[str], int]]:
    """The model, keys and line of each literal that makes a record, unless a spread or a computed key hides some."""
    for node in _nodes(source, is_tsx):
        call = _call(node, models)
        if call is None or not call.operation.startswith(("create", "upsert")):
            continue
        for entry in children(nth(node.child_by_field_name("arguments"), 0)):
            value = entry.child_by_field_name("value") if _key(entry) in ("data", "create") else None
            for literal in children(value) if value and value.type == "array" else filter(None, [value]):
                keys = set(map(_key, children(literal)))
                if literal.type == "object" and all(map(str.isidentifier, keys)):
                    yield call.model, keys, literal.start_point[0] + 1


class _Call(NamedTuple):
    model: str
    operation: str
    line: int


def _nodes(source: str, is_tsx: bool) -> list[Node]:
    nodes = [parse("tsx" if is_tsx else "typescript", source.encode(errors="replace"))]
    for node in nodes:
        nodes += node.named_children
    return nodes


def _call(node: Node, models: Collection[str]) -> _Call | None:
    """`anything.boat.findMany(...)`, since a client is passed around under many names: `prisma`, `db`, `tx`."""
    callee = node.child_by_field_name("function") if node.type == "call_expression" else None
    holder = callee.child_by_field_name("object") if callee is not None else None
    delegate = holder.child_by_field_name("property") if holder is not None else None
    if callee is None or delegate is None:
        return None
    operation, name = text(callee.child_by_field_name("property")), text(delegate)
    model = next((each for each in (name[:1].upper() + name[1:], name) if each in models), None)
    return (
        _Call(model, operation, delegate.start_point[0] + 1) if model and re.fullmatch(OPERATION, operation) else None
    )


def _key(entry: Node) -> str:
    return text(entry.child_by_field_name("key") or entry).strip("\"'")


class _Queries:
    def __init__(self, models: Mapping[str, Mapping[str, str]], variables: list[Node]) -> None:
        self._models, self._variables = models, variables
        self._seen: set[tuple[int, str]] = set()

    def of(self, nodes: list[Node]) -> Iterator[Named]:
        for node in nodes:
            if call := _call(node, self._models):
                yield (call.model,), call.line
                yield from self._value(node.child_by_field_name("arguments"), call.model)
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
        name, fields = _key(entry), self._models.get(model, {})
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
