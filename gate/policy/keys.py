"""The keys of the policy file, and what each may hold."""

from __future__ import annotations

import re
from typing import Any, get_args

from gate.model import ChangeKind
from gate.policy import values
from gate.policy.document import Invalid, Node
from gate.policy.globs import alternatives
from gate.policy.model import COUNTS, RESERVED_NAMES, THRESHOLD_LEVELS, Level, Rule, Silencer, When
from gate.policy.values import Reader, choice, entries, flag, items, or_off, record, text, whole

PRESETS = ("default", "advisory", "strict")
MAX_DEPTH = 20
MAX_GLOB_CHARACTERS = 100_000

_LEVELS = get_args(Level)
_level = choice(*_LEVELS, off="never")
_action = choice("fail", "warn", "ignore", off="ignore")
_kind = choice(*get_args(ChangeKind))


class PolicyReader:
    """Reads one file into the keys that it sets, and keeps the lines that later messages need."""

    def __init__(self) -> None:
        self.glob_lines: list[tuple[str, int]] = []
        self.threshold_lines: dict[tuple[str, str], int] = {}
        self._glob_characters = 0

    def read(self, document: Node) -> dict[str, Any]:
        return record(document, "", self.readers())

    def readers(self) -> dict[str, Reader]:
        return {
            "version": _version,
            "extends": _preset,
            "warn_on": _level,
            "fail_on": _level,
            "on_broken": _action,
            "on_suspect": _action,
            "on_gap": _action,
            "on_rule": _action,
            "max_depth": lambda node, key: whole(node, key, MAX_DEPTH),
            "min_confidence": values.fraction,
            "thresholds": self._thresholds,
            "exclude": self._paths,
            "tests": self._paths,
            "modules": lambda node, key: {
                name: self._paths(globs, f"{key}.{name}") for name, globs in entries(node, key).items()
            },
            "entry_points": self._globs,
            "rules": self._rules,
            "silence": lambda node, _: tuple(map(_silencer, items(node))),
            "waivers": _waivers,
        }

    def _globs(self, node: Node, key: str) -> tuple[str, ...]:
        globs = []
        for item in items(node):
            if not isinstance(item.value, str) or not item.value.removeprefix("!"):
                raise values.wrong(item, key, "a glob or a list of globs")
            try:
                self._glob_characters += sum(len(each) + 1 for each in alternatives(item.value))
            except ValueError as error:
                raise Invalid(item.line, f"a glob in {key} {error}.") from None
            if self._glob_characters > MAX_GLOB_CHARACTERS:
                raise Invalid(item.line, f"the globs come to more than {MAX_GLOB_CHARACTERS:,} characters.")
            self.glob_lines.append((item.value, item.line))
            globs.append(item.value)
        return tuple(globs)

    def _paths(self, node: Node, key: str) -> tuple[str, ...]:
        for item in items(node):
            if isinstance(item.value, str) and "::" in item.value:
                raise Invalid(item.line, f"{key} takes paths, not symbols. Remove '::' and what follows it.")
        return self._globs(node, key)

    def _thresholds(self, node: Node, key: str) -> dict[str, dict[str, int | None]]:
        return record(node, key, dict.fromkeys(THRESHOLD_LEVELS, self._limits), any_case=True)

    def _limits(self, node: Node, key: str) -> dict[str, int | None]:
        if values.is_off(node):
            return dict.fromkeys(COUNTS)
        for count, limit in entries(node, key).items():
            self.threshold_lines[key.rpartition(".")[2], count] = limit.line
        return record(node, key, dict.fromkeys(COUNTS, or_off(whole)))

    def _rules(self, node: Node, key: str) -> tuple[Rule, ...]:
        readers = {"name": text, "when": self._when, "then": choice("warn", "fail"), "message": text, "waivable": flag}
        rules: dict[str, Rule] = {}
        for item in items(node):
            fields = record(item, key, readers)
            _require(item, "a rule", fields, "name", "when")
            name = fields["name"]
            if name in RESERVED_NAMES:
                raise Invalid(item.line, f"'{name}' is a built-in check. Give the rule another name.")
            if name in rules:
                raise Invalid(item.line, f"two rules are named '{name}'.")
            rules[name] = Rule(**fields)
        return tuple(rules.values())

    def _when(self, node: Node, key: str) -> When:
        readers: dict[str, Reader] = {
            "changes": self._globs,
            "reaches": self._globs,
            "kind": lambda kinds, key: tuple(_kind(kind, key) for kind in items(kinds)),
            "risk": _least_risk,
            "untested": or_off(lambda count, key: 1 if values.is_on(count) else whole(count, key)),
            "counts": lambda counts, key: record(counts, key, dict.fromkeys(COUNTS, whole)),
        }
        fields = record(node, key, readers)
        for name, child in entries(node, key).items():
            # Dropping an empty condition would widen the rule to changes that its author never meant.
            if not fields.get(name) and not (name == "untested" and values.is_off(child)):
                raise Invalid(child.key_line, f"{key}.{name} is empty. Fill it in or remove it.")
        if not any(fields.values()):
            raise Invalid(node.line, f"{key} needs a condition: {', '.join(readers)}.")
        return When(**fields)


def _require(node: Node, what: str, fields: dict[str, Any], *names: str) -> None:
    for name in names:
        if name not in fields:
            raise Invalid(node.line, f"{what} needs '{name}'.")


def _version(node: Node, key: str) -> int:
    if whole(node, key) != 1:
        raise Invalid(node.line, f"this blast-gate reads version 1, not {node.value}. Upgrade it, or write version: 1.")
    return 1


def _preset(node: Node, key: str) -> str:
    only = node.value[0] if isinstance(node.value, list) and len(node.value) == 1 else node
    return str(choice(*PRESETS)(only, key))


def _least_risk(node: Node, key: str) -> str:
    """A level, which stands for itself and those above. A list may spell those out."""
    levels = _LEVELS[:-1]
    given = sorted({choice(*levels)(item, key) for item in items(node)}, key=levels.index)
    if not given or (len(given) > 1 and tuple(given) != levels[-len(given) :]):
        raise values.wrong(node, key, "one level, which also covers those above it")
    return str(given[0])


def _silencer(node: Node) -> Silencer:
    fields = record(node, "silence", dict.fromkeys(("path", "symbol", "name", "rule", "reason"), text))
    _require(node, "a silencer", fields, "reason")
    if "symbol" not in fields and not ("path" in fields and fields.keys() & {"name", "rule"}):
        raise Invalid(node.line, "a silencer needs 'symbol', or 'path' with 'name' or 'rule'.")
    if "path" in fields:
        fields["path"] = fields["path"].replace("\\", "/").removeprefix("./")
    return Silencer(**fields, line=node.line)


def _trailer(node: Node, key: str) -> str:
    name = text(node, key).removesuffix(":")
    if values.is_on(node) or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9-]*", name):
        raise values.wrong(node, key, "off or a trailer's name (letters, digits and hyphens)")
    return name


def _label(node: Node, key: str) -> str:
    if values.is_on(node) and not node.quoted:
        raise values.wrong(node, key, "off or a label's name")
    return text(node, key)


def _waivers(node: Node, key: str) -> dict[str, Any]:
    if values.is_off(node):
        return {"trailer": None, "label": None, "review": "off"}
    readers = {
        "trailer": or_off(_trailer),
        "trailer_in_ci": flag,
        "label": or_off(_label),
        "review": choice("owners", "write", "off", off="off"),
    }
    return record(node, key, readers)
