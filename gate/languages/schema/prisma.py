"""Reads a Prisma schema.

`model Boat { berth Int @map("berth_no") }` gives the entities `Boat` and `Boat.berth`, stored as `Boat.berth_no`.
"""

from __future__ import annotations

import re

from gate.languages.schema.blocks import Statement, is_name, spelled, statements, unread
from gate.languages.schema.entities import Entity, Schema

_MODELS = ("model", "view", "type")
_SCALARS = ("String", "Boolean", "Int", "BigInt", "Float", "Decimal", "DateTime", "Json", "Bytes", "Unsupported")
_INDEXES = ("@@index", "@@fulltext")
"""No query can tell whether a model has one."""


def read(source: str) -> Schema:
    schema = Schema()
    for block in statements(source + "\n", "\n"):
        texts = block.texts
        is_named = block.body is not None and len(texts) == 2 and is_name(texts[1])
        if is_named and texts[0] in (*_MODELS, "enum"):
            _read_block(schema, block)
        elif is_named and texts[0] in ("generator", "datasource"):
            schema.settings += [*texts, *[text for line in block.body or () for text in line.texts]]
        else:
            schema.unread.append(unread(block))
        if not block.is_whole:
            schema.unread.append(unread(block))
    return schema


def _read_block(schema: Schema, block: Statement) -> None:
    keyword, name = block.words
    is_enum = keyword.text == "enum"
    owner = Entity((name.text,), "enum" if is_enum else "struct", name, block.end_line, spelled(block.words))
    schema.entities.append(owner)
    for line in block.body or ():
        texts = line.texts
        head = line.words[: next((at for at, text in enumerate(texts) if text.startswith("@")), len(texts))]
        if line.body is not None or not line.is_whole:
            schema.unread.append(unread(line))
        elif not head:
            (schema if texts[0] in _INDEXES else owner).settings += [name.text] * (texts[0] in _INDEXES) + texts
        elif not is_name(texts[0]) or not (is_enum or len(head) > 1):
            schema.unread.append(unread(line))
        elif is_enum:
            for value in head:
                settings = texts[len(head) :] if value is head[-1] else []
                path = (name.text, value.text)
                schema.entities.append(Entity(path, "enum_member", value, value.line, value.text, settings=settings))
        else:
            field = Entity((name.text, texts[0]), "field", head[0], line.end_line, spelled(line.words), holds=texts[1])
            field.contract, field.settings = texts[1 : len(head)], texts[len(head) :]
            field.mentions = [] if texts[1] in _SCALARS else [head[1]]
            schema.entities.append(field)


def stored_name(entity: Entity) -> str:
    """The name of a model's table or of a field's column."""
    mapped = re.search(r'@map \( (?:name : )?"([^"]+)"', " ".join(entity.settings))
    return mapped[1] if mapped else entity.name.text


def must_be_given(schema: Schema, path: tuple[str, ...]) -> bool:
    """Whether a new record needs a value for a field. A relation or its key will do, so neither is needed."""
    fields = [each for each in schema.entities if each.kind == "field" and each.path[0] == path[0]]
    field = next((each for each in fields if each.path == path), None)
    if field is None or field.contract != [field.holds] or not {"@default", "@updatedAt"}.isdisjoint(field.settings):
        return False
    is_model = any(each.path == (field.holds,) and each.kind == "struct" for each in schema.entities)
    relations = [each for each in fields if "@relation" in each.settings]
    return not (is_model or field in relations or any(field.name.text in each.settings for each in relations))
