"""The values that only one or two keys of the policy hold. The keys themselves are declared in `model`.

GLOBS.read(node, at)  # ("src/**",) for `changes: src/**`
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gate.policy.document import Invalid, Node
from gate.policy.globs import MAX_LENGTH, alternatives
from gate.policy.values import (
    FLAG,
    OFF,
    TEXT,
    At,
    Key,
    Value,
    any_of,
    choice,
    entries,
    is_off,
    is_on,
    items,
    keys_of,
    list_of,
    mapping_of,
    or_off,
    record,
    whole,
    wrong,
)

PRESETS = ("default", "advisory", "strict")
MAX_GLOB_CHARACTERS = 100_000
RESERVED_NAMES = ("risk", "broken", "gap")
"""What a policy's own rule cannot be called. `suspect` is left out, since version 1 has always allowed it."""

_COUNT = whole()
_PRESET = choice(*PRESETS)
_TRAILER_NAME = "[A-Za-z0-9][A-Za-z0-9-]*"


def _glob(node: Node, key: At) -> str:
    if not isinstance(node.value, str) or not node.value.removeprefix("!"):
        raise wrong(node, key, "a glob or a list of globs")
    try:
        key.lines.glob_characters += sum(len(each) + 1 for each in alternatives(node.value))
    except ValueError as error:
        raise Invalid(node.line, f"a glob in {key} {error}.") from None
    if key.lines.glob_characters > MAX_GLOB_CHARACTERS:
        raise Invalid(node.line, f"the globs come to more than {MAX_GLOB_CHARACTERS:,} characters.")
    key.lines.globs.append((node.value, node.line))
    return node.value


def _path_glob(node: Node, key: At) -> str:
    if isinstance(node.value, str) and "::" in node.value:
        raise Invalid(node.line, f"{key} takes paths, not symbols. Remove '::' and what follows it.")
    return _glob(node, key)


def _version(node: Node, key: At) -> int:
    if _COUNT.read(node, key) != 1:
        raise Invalid(node.line, f"this blast-gate reads version 1, not {node.value}. Upgrade it, or write version: 1.")
    return 1


def _preset(node: Node, key: At) -> str:
    only = node.value[0] if isinstance(node.value, list) and len(node.value) == 1 else node
    return str(_PRESET.read(only, key))


def _trailer(node: Node, key: At) -> str:
    name = str(TEXT.read(node, key)).removesuffix(":")
    if is_on(node) or not re.fullmatch(_TRAILER_NAME, name):
        raise wrong(node, key, "off or a trailer's name (letters, digits and hyphens)")
    return name


def _label(node: Node, key: At) -> str:
    if is_on(node) and not node.quoted:
        raise wrong(node, key, "off or a label's name")
    return str(TEXT.read(node, key))


def _rule_name(node: Node, key: At) -> str:
    if (name := str(TEXT.read(node, key))) in RESERVED_NAMES:
        raise Invalid(node.line, f"'{name}' is a built-in check. Give the rule another name.")
    return name


def _url_path(node: Node, key: At) -> str:
    if not isinstance(node.value, str) or not node.value.startswith("/"):
        raise wrong(node, key, "a path that starts with /")
    return node.value


def _gateways(node: Node, key: At) -> object:
    for start, child in entries(node, key).items():
        if not re.match(_GATEWAY, start):
            raise Invalid(child.key_line, f"'{start}' in {key} must start with /, http:// or https://.")
    return _URL_PATHS.read(node, key)


_GATEWAY = "^(/|https?://)"
_URL_PATHS = mapping_of(Value(_url_path, {"type": "string", "pattern": "^/"}))
GATEWAYS = Value(_gateways, _URL_PATHS.schema | {"propertyNames": {"pattern": _GATEWAY}})
_GLOB_SCHEMA = {"type": "string", "minLength": 1, "maxLength": MAX_LENGTH}
GLOBS = list_of(Value(_glob, _GLOB_SCHEMA))
PATHS = list_of(Value(_path_glob, _GLOB_SCHEMA))
VERSION = Value(_version, {"const": 1})
PRESET = Value(_preset, _PRESET.schema)
TRAILER = or_off(Value(_trailer, {"type": "string", "pattern": f"^{_TRAILER_NAME}:?$"}))
LABEL = or_off(Value(_label, TEXT.schema))
RULE_NAME = Value(_rule_name, TEXT.schema | {"not": {"enum": list(RESERVED_NAMES)}})
AT_LEAST = or_off(
    Value(lambda node, key: 1 if is_on(node) else _COUNT.read(node, key), any_of(FLAG.schema, _COUNT.schema))
)


class Between(NamedTuple):
    """The two ends of `adds_dependency`, as globs."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]


def _between(node: Node, key: At) -> Between:
    ends = _ENDS.read(node, key)
    for name, globs in ends.items():
        if not globs:
            raise Invalid(node.line, f"{key}.{name} is empty. Fill it in.")
    return Between(ends["from"], ends["to"])


_ENDS = record(
    {
        "from": Key(PATHS, "The files that must not gain the dependency.", required=True),
        "to": Key(PATHS, "The files that they must not come to depend on.", required=True),
    },
    "adds_dependency",
)
BETWEEN = Value(_between, _ENDS.schema)


def least_risk(*levels: str) -> Value:
    """A level, which stands for itself and those above. A list may spell those out."""
    listed = list_of(choice(*levels))

    def read(node: Node, key: At) -> str:
        given = sorted(set(listed.read(node, key)), key=levels.index)
        if not given or (len(given) > 1 and tuple(given) != levels[-len(given) :]):
            raise wrong(node, key, "one level, which also covers those above it")
        return str(given[0])

    return Value(read, listed.schema)


def counts(described: Mapping[str, str], value: Value = _COUNT) -> Value:
    """`{direct: 30, total: 200}`."""
    return record({name: Key(value, description) for name, description in described.items()})


def thresholds(levels: Sequence[str], described: Mapping[str, str]) -> Value:
    """`{critical: {direct: 30, modules: off}, medium: off}`."""
    limits = _all_or_off(counts(described, or_off(_COUNT)), dict.fromkeys(described))
    return record({level: Key(limits, f"The counts from which risk is {level}.") for level in levels}, any_case=True)


def waivers(struct: type) -> Value:
    """Left as a dict, to be merged over the preset's."""
    return _all_or_off(record(keys_of(struct)), {"trailer": None, "label": None, "review": "off"})


def _all_or_off(mapping: Value, off: dict[str, Any]) -> Value:
    return Value(lambda node, key: dict(off) if is_off(node) else mapping.read(node, key), any_of(mapping.schema, OFF))


def conditions(struct: type) -> Value:
    """A rule's `when`."""
    keys = keys_of(struct)
    mapping = record(keys)

    def read(node: Node, key: At) -> object:
        fields = mapping.read(node, key)
        for name, child in entries(node, key).items():
            # Dropping an empty condition would widen the rule to changes that its author never meant.
            if not fields.get(name) and not (name in ("untested", "adds_cycle") and is_off(child)):
                raise Invalid(child.key_line, f"{key}.{name} is empty. Fill it in or remove it.")
        if not any(fields.values()):
            raise Invalid(node.line, f"{key} needs a condition: {', '.join(keys)}.")
        return struct(**fields)

    return Value(read, mapping.schema | {"minProperties": 1})


def rules(struct: type) -> Value:
    rule = record(keys_of(struct), "a rule")

    def read(node: Node, key: At) -> tuple[object, ...]:
        named: dict[str, object] = {}
        for item in items(node):
            fields = rule.read(item, key)
            if fields["name"] in named:
                raise Invalid(item.line, f"two rules are named '{fields['name']}'.")
            named[fields["name"]] = struct(**fields)
        return tuple(named.values())

    return Value(read, list_of(rule).schema)


def silencers(struct: type) -> Value:
    silencer = record(keys_of(struct), "a silencer")
    enough = (["symbol"], ["path", "name"], ["path", "rule"])

    def read(node: Node, key: At) -> object:
        fields = silencer.read(node, key)
        if not any(fields.keys() >= set(names) for names in enough):
            raise Invalid(node.line, "a silencer needs 'symbol', or 'path' with 'name' or 'rule'.")
        if "path" in fields:
            fields["path"] = fields["path"].replace("\\", "/").removeprefix("./")
        return struct(**fields, line=node.line)

    return list_of(Value(read, silencer.schema | {"anyOf": [{"required": names} for names in enough]}))
