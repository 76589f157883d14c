"""Reads a `.proto` file.

`message Boat { int32 berth = 1; }` gives the entities `Boat` and `Boat.berth`. A `oneof`'s fields are its message's.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.file import Kind
from gate.languages.schema.blocks import Statement, is_name, spelled, statements, unread
from gate.languages.schema.entities import Entity, Schema, Word
from gate.regex import lazy

_BLOCKS: dict[str, Kind] = {"message": "struct", "enum": "enum", "service": "interface"}
_OF_THE_FILE = ("syntax", "edition", "package", "import", "reserved", "extensions")
"""Reserving a number changes nothing for the users of its message."""
_FIELD = lazy(r"(?:(?:optional|repeated|required) )?(?:[\w.]+|map < \w+ , [\w.]+ >) \w+ = \w+")
_VALUE = lazy(r"\w+ = (?:- )?\w+")
_RPC = lazy(r"rpc \w+ \( (?:stream )?[\w.]+ \) returns \( (?:stream )?[\w.]+ \)")
_KEYWORD = lazy(
    r"double|float|bool|string|bytes|[su]?int(32|64)|s?fixed(32|64)|optional|repeated|required|map|stream|returns|\W"
)


def read(source: str) -> Schema:
    schema = Schema()
    _read(schema, statements(source, ";"), None)
    return schema


def _read(schema: Schema, body: Sequence[Statement], owner: Entity | None, oneof: str = "") -> None:
    around = owner.path if owner else ()
    for statement in body:
        words = statement.words[1:] if statement.texts[:1] in (["export"], ["local"]) else statement.words
        texts = [word.text for word in words]
        first = texts[0] if texts else ""
        if not statement.is_whole:
            schema.unread.append(unread(statement))
        if statement.body is not None and len(texts) == 2 and first in (*_BLOCKS, "oneof") and is_name(texts[1]):
            kind = _BLOCKS.get(first, "union")
            entity = Entity((*around, texts[1]), kind, words[1], statement.end_line, spelled(words))
            schema.entities.append(entity)
            _read(schema, statement.body, *((owner, texts[1]) if first == "oneof" else (entity, "")))
        elif first == "option":
            (owner or schema).settings += texts
            if owner is None and len(texts) == 4:
                schema.options[texts[1]] = texts[3].strip("\"'")
        elif first in _OF_THE_FILE or first == "extend" or (statement.body is not None and "group" in texts):
            schema.settings += [*around, *_all_texts(statement)]
            if first == "package" and len(texts) == 2:
                schema.options["package"] = texts[1]
        elif owner is not None and (member := _member(statement, owner, oneof)):
            schema.entities.append(member)
        else:
            schema.unread.append(unread(statement))


def _member(statement: Statement, owner: Entity, oneof: str) -> Entity | None:
    texts = statement.texts
    head = statement.words[: texts.index("[")] if "[" in texts else statement.words
    kind: Kind = "method" if owner.kind == "interface" else "enum_member" if owner.kind == "enum" else "field"
    if not {"method": _RPC, "enum_member": _VALUE, "field": _FIELD}[kind].fullmatch(" ".join(texts[: len(head)])):
        return None
    at = 1 if kind == "method" else texts.index("=") - 1
    types: list[Word] = [
        each for each in (head[2:] if kind == "method" else head[:at]) if not _KEYWORD.fullmatch(each.text)
    ]
    return Entity(
        (*owner.path, texts[at]),
        kind,
        head[at],
        statement.end_line,
        spelled(head),
        contract=[*texts[:at], *texts[at + 1 : len(head)], oneof],
        settings=_all_texts(statement)[len(head) :],
        mentions=types,
        holds=types[-1].text.rpartition(".")[2] if types else "",
        is_recognisable=True,
    )


def _all_texts(statement: Statement) -> list[str]:
    return [*statement.texts, *[text for each in statement.body or () for text in _all_texts(each)]]
