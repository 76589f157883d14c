"""lefthook's configuration, and the gate's entry in it.

lefthook replaces any other hook whenever it syncs, so the gate has to be one of its jobs. The entry is a script and
not a command, because lefthook skips commands on a push that only deletes files:

    pre-push:
      scripts:
        blast-gate.sh: {runner: sh, use_stdin: true}
"""

from __future__ import annotations

import json
import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from gate.errors import UsageError
from gate.hooks import Hook
from gate.regex import lazy
from gate.text import decode

SCRIPT = "blast-gate.sh"

# In lefthook's own order. A local file is merged into the main one, and may also stand alone.
_CONFIGS = [
    f"{stem}{local}.{ending}"
    for local in ("", "-local")
    for ending in ("yml", "yaml", "json", "jsonc", "toml")
    for stem in ("lefthook", ".lefthook", ".config/lefthook")
]
_BEGIN, _END = "# blast-gate begin, format 1: {}", "# blast-gate end"
_JSON_COMMENT = lazy(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)


class Config(Struct, frozen=True):
    file: Path
    data: bytes

    @classmethod
    def find(cls, root: Path | None) -> Config | None:
        file = next((root / name for name in _CONFIGS if (root / name).is_file()), None) if root else None
        return cls(file, file.read_bytes()) if file else None

    def settings(self) -> dict[str, Any]:
        text, ending = decode(self.data), self.file.suffix
        try:
            if ending == ".toml":
                return tomllib.loads(text)
            plain_json = _JSON_COMMENT.sub(lambda found: found[1] or "", text)
            return _table(json.loads(plain_json) if ending.startswith(".json") else yaml.safe_load(text))
        except (ValueError, yaml.YAMLError) as error:
            raise UsageError(f"lefthook's {self.file.name} cannot be read: {error}") from error

    def script(self, hook: Hook) -> str:
        """Where lefthook looks for the gate's script, from the repository's root."""
        return f"{self.settings().get('source_dir') or '.lefthook'}/{hook}/{SCRIPT}"

    def entry(self, hook: Hook) -> dict[str, Any]:
        return _table(_table(_table(self.settings().get(hook)).get("scripts")).get(SCRIPT))

    def runs_gate(self, hook: Hook) -> bool:
        """Whether the entry is there, and gets git's list of refs."""
        return _wanted(hook).items() <= self.entry(hook).items()

    def skips(self, hook: Hook) -> bool:
        return True in (_table(self.settings().get(hook)).get("skip"), self.entry(hook).get("skip"))

    def has_own_call(self, hook: Hook) -> bool:
        """Whether a job that the team wrote calls the gate, as in `run: blast-gate hook pre-push`."""
        return f"blast-gate hook {hook}" in str(self.settings().get(hook))

    def with_entry(self, hook: Hook) -> bytes:
        """The file with the entry between two markers, and every other byte as it was."""
        if self.runs_gate(hook):
            return self.data
        bare = Config(self.file, self.without_entry(hook))
        expected = bare.settings()
        section = _table(expected.get(hook))
        expected[hook] = section | {"scripts": _table(section.get("scripts")) | {SCRIPT: _wanted(hook)}}
        try:
            edited = _inserted(bare.data.decode(), self.file.suffix, hook).encode()
            if Config(self.file, edited).settings() == expected:
                return edited
        except (UnicodeDecodeError, UsageError, yaml.YAMLError):
            pass  # JSON, a mapping on one line and UTF-16 have no place for the marked lines
        entry = json.dumps({hook: {"scripts": {SCRIPT: _wanted(hook)}}})
        raise UsageError(f"{self.file.name} cannot be edited safely. Merge this into it, and install again: {entry}")

    def without_entry(self, hook: Hook) -> bytes:
        block = rf"(?ms)^ *{_BEGIN.format(hook)}\r?\n.*?^ *{_END}\r?(?:\n|\Z)"
        data = re.sub(block.encode(), b"", self.data)
        return data if self._only_lost_entry(data, hook) else self.data

    def _only_lost_entry(self, data: bytes, hook: Hook) -> bool:
        """False if the team has since added jobs under a `pre-push:` line that lies between the markers."""
        before = self.settings()
        section = _table(before.pop(hook, None))
        scripts = {name: job for name, job in _table(section.pop("scripts", None)).items() if name != SCRIPT}
        try:
            after = Config(self.file, data).settings()
        except UsageError:
            return False
        rest = _table(after.pop(hook, None))
        return (_table(rest.pop("scripts", None)), rest, after) == (scripts, section, before)


def _wanted(hook: Hook) -> dict[str, Any]:
    return {"runner": "sh", "use_stdin": True} if hook == "pre-push" else {"runner": "sh"}


def _table(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {}


def _inserted(text: str, ending: str, hook: Hook) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = text.splitlines(keepends=True)
    if ending == ".toml":
        at, indent = len(lines), 0
        entry = f'[{hook}.scripts."{SCRIPT}"]\n'
        entry += "".join(f"{key} = {json.dumps(value)}\n" for key, value in _wanted(hook).items())
    else:
        at, indent, missing = _place(yaml.compose(text), [hook, "scripts"], len(lines))
        value = {SCRIPT: _wanted(hook)}
        for key in reversed(missing):
            value = {key: value}
        entry = yaml.safe_dump(value)
    block = textwrap.indent(f"{_BEGIN.format(hook)}\n{entry}{_END}\n", " " * indent).replace("\n", newline)
    before = "".join(lines[:at])
    return before + newline * bool(before and not before.endswith("\n")) + block + "".join(lines[at:])


def _place(node: yaml.Node | None, keys: list[str], end: int) -> tuple[int, int, list[str]]:
    """The line and column below the last of these nested keys that the file has, and the keys that it lacks."""
    line, column = end, 0
    while keys and isinstance(node, yaml.MappingNode):
        found = next((pair for pair in node.value if pair[0].value == keys[0]), None)
        if found is None:
            break
        key, node = found
        has_keys = isinstance(node, yaml.MappingNode) and node.value
        line = key.start_mark.line + 1
        column = found[1].value[0][0].start_mark.column if has_keys else key.start_mark.column + 2
        keys = keys[1:]
    return line, column, keys
