"""The kinds of value that a policy key can hold. Each reads what people type, and describes itself as JSON Schema.

level = choice("low", "high", off="never")
level.read(node, At("fail_on", Lines()))  # "high" for `fail_on: HIGH`, "never" for `fail_on: no`
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, get_type_hints

from gate.policy.document import Invalid, Node

Schema = dict[str, Any]

_ON = ("true", "yes", "on")
_OFF = ("false", "no", "off", "never", "none", "null", "~")
_NO_LIMIT = 10**9


class Lines:
    """Where things stood in one file, for the messages that come after it is read."""

    def __init__(self) -> None:
        self.keys: dict[str, int] = {}
        """By dotted name, such as `thresholds.high.direct`."""
        self.globs: list[tuple[str, int]] = []
        self.glob_characters = 0


class At(NamedTuple):
    """The key that a value stands under. Its name is empty at the top of the file."""

    name: str
    lines: Lines

    def __str__(self) -> str:
        return self.name or "the policy"

    def under(self, name: str) -> At:
        return At(f"{self.name}.{name}" if self.name else name, self.lines)


class Value(NamedTuple):
    read: Callable[[Node, At], Any]
    """Raises Invalid, with the line and what is wrong."""
    schema: Schema


class Key(NamedTuple):
    """Marks a field of a struct as a key of the policy file: `name: Annotated[str, Key(TEXT, "Its name.")]`."""

    value: Value
    description: str
    required: bool = False


def keys_of(struct: type) -> dict[str, Key]:
    hints = get_type_hints(struct, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest spelling, or else all of them."""
    from difflib import get_close_matches

    choices = list(known)
    if close := get_close_matches(word[:100].lower().replace("-", "_"), choices, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Use one of: {', '.join(choices)}."


def wrong(node: Node, key: At, wanted: str) -> Invalid:
    if isinstance(node.value, str):
        found = f"'{node.value[:60]}'" if node.value else "empty"
    else:
        found = "a list" if isinstance(node.value, list) else "a mapping"
    return Invalid(node.key_line or node.line, f"{key} must be {wanted}, not {found}.")


def is_off(node: Node) -> bool:
    return isinstance(node.value, str) and node.value.lower() in _OFF


def is_on(node: Node) -> bool:
    return isinstance(node.value, str) and node.value.lower() in _ON


def items(node: Node) -> list[Node]:
    """The members of a list. Anything else is a list of one, and `off` a list of none."""
    if isinstance(node.value, list):
        return [item for item in node.value if not item.is_blank]
    return [] if is_off(node) and not node.quoted else [node]


def entries(node: Node, key: At) -> dict[str, Node]:
    """The keys of a mapping. One with nothing after it is as good as absent."""
    if node.is_null:
        return {}
    if not isinstance(node.value, dict):
        raise wrong(node, key, "a mapping (key: value)")
    return node.value


def any_of(*schemas: Schema) -> Schema:
    """One flat `anyOf`, with each alternative once."""
    flat = [one for schema in schemas for one in (schema["anyOf"] if schema.keys() == {"anyOf"} else [schema])]
    return {"anyOf": [one for at, one in enumerate(flat) if one not in flat[:at]]}


def _in_any_case(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for letter case, so `no` becomes `[Nn][Oo]`."""
    spelled = ("".join(f"[{one.upper()}{one}]" if one.isalpha() else one for one in word) for word in words)
    return f"^({'|'.join(spelled)})$"


OFF: Schema = {"$ref": "#/definitions/off"}
DEFINITIONS = {"off": any_of({"enum": [False, None]}, {"type": "string", "pattern": _in_any_case(_OFF)})}


def _text(node: Node, key: At) -> str:
    if not isinstance(node.value, str) or not node.value:
        raise wrong(node, key, "text")
    return node.value


def _flag(node: Node, key: At) -> bool:
    if not is_on(node) and not is_off(node):
        raise wrong(node, key, "true or false")
    return is_on(node)


def _fraction(node: Node, key: At) -> float:
    found = isinstance(node.value, str) and re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", node.value)
    if not found or float(found[0]) > 1:
        raise wrong(node, key, "a number from 0 to 1, such as 0.7")
    return float(found[0])


TEXT = Value(_text, {"type": ["string", "number"], "minLength": 1})
FLAG = Value(_flag, any_of({"type": "boolean"}, {"type": "string", "pattern": _in_any_case(_ON)}, OFF))
FRACTION = Value(_fraction, {"type": "number", "minimum": 0, "maximum": 1})


def choice(*choices: str, off: str | None = None) -> Value:
    """One of `choices` in any letter case. `off` is the one that `no` and `off` stand for."""

    def read(node: Node, key: At) -> str:
        if not isinstance(node.value, str):
            raise wrong(node, key, f"one of {', '.join(choices)}")
        if off and is_off(node):
            return off
        if node.value.lower() not in choices:
            raise Invalid(node.line, f"{key} cannot be '{node.value[:60]}'. {nearest(node.value, choices)}")
        return node.value.lower()

    # An editor offers the `enum`, and accepts the pattern.
    spellings: list[Schema] = [{"enum": list(choices)}, {"type": "string", "pattern": _in_any_case(choices)}]
    return Value(read, any_of(*spellings, *([OFF] if off else [])))


def whole(most: int = _NO_LIMIT) -> Value:
    def read(node: Node, key: At) -> int:
        found = isinstance(node.value, str) and re.fullmatch(r"\+?([0-9][0-9_]{0,12})(\.0{1,2})?", node.value)
        if not found or not 1 <= (number := int(found[1].replace("_", ""))) <= most:
            raise wrong(node, key, "a whole number from 1" + (f" to {most}" if most < _NO_LIMIT else " up"))
        return number

    return Value(read, {"type": "integer", "minimum": 1} | ({"maximum": most} if most < _NO_LIMIT else {}))


def or_off(value: Value) -> Value:
    """`value`, or None for `off`."""
    return Value(
        lambda node, key: None if is_off(node) or node.value == "" else value.read(node, key), any_of(value.schema, OFF)
    )


def list_of(value: Value) -> Value:
    """A tuple of values. One value stands for a list of one."""
    return Value(
        lambda node, key: tuple(value.read(item, key) for item in items(node)),
        any_of(value.schema, {"type": "array", "items": value.schema}, OFF),
    )


def mapping_of(value: Value) -> Value:
    """A mapping whose keys the user chooses."""
    return Value(
        lambda node, key: {name: value.read(child, key.under(name)) for name, child in entries(node, key).items()},
        {"type": "object", "additionalProperties": value.schema},
    )


def record(keys: Mapping[str, Key], noun: str = "", *, any_case: bool = False) -> Value:
    """A mapping with known keys, read into a dict. A key with nothing after it is left out.

    `noun` is what lacks a required key: "a rule needs 'name'".
    """
    required = [name for name, key in keys.items() if key.required]

    def read(node: Node, at: At) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for written, child in entries(node, at).items():
            name = written.lower() if any_case else written
            if name not in keys:
                place = f" in {at}" if at.name else ""
                hint = "Put a space after the colon." if ":" in name else nearest(name, keys)
                raise Invalid(child.key_line, f"unknown key '{written[:60]}'{place}. {hint}")
            if name in fields:
                raise Invalid(child.key_line, f"duplicate key '{written}' in {at}.")
            if not child.is_blank:
                at.lines.keys[at.under(name).name] = child.line
                fields[name] = keys[name].value.read(child, at.under(name))
        if missing := [name for name in required if name not in fields]:
            raise Invalid(node.line, f"{noun} needs '{missing[0]}'.")
        return fields

    properties = {name: _described(key) for name, key in keys.items()}
    schema: Schema = {"type": "object", "additionalProperties": False, "properties": properties}
    if any_case:
        schema["patternProperties"] = {_in_any_case([name]): one for name, one in properties.items()}
    return Value(read, schema | ({"required": required} if required else {}))


def _described(key: Key) -> Schema:
    schema = key.value.schema
    if not key.required and OFF not in schema.get("anyOf", ()):
        schema = any_of(schema, {"type": "null"})
    return {"description": key.description, **schema}
