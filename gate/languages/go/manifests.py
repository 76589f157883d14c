"""Reads go.mod and go.work into the settings that decide where an import leads.

`replace x.org/lib => ../lib` gives the setting "replace x.org/lib " with the data ("../lib",).
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.facts.file import FILE, Decl, Facts, Scope
from gate.packages.configs import config_facts

DIALECTS = ("go.mod", "go.work")
MODULES = "go modules"
"""The table that lists each go.mod under its module's path."""
EVERY_VERSION = ""
"""The version of a `replace` that names none."""
_VERBS = frozenset({
    "module", "go", "toolchain", "godebug", "require", "exclude", "replace", "retract", "tool", "ignore", "use",
})  # fmt: skip


class _Directive(NamedTuple):
    line: int
    verb: str
    words: list[str]


NEEDS, PINS = "needs", "pins"
"""With a module's path, the settings that say that it is required, and that one of its versions is replaced."""


def extract(source: str) -> Facts:
    """A line that cannot be read is a gap, and the other lines still count."""
    settings: dict[str, list[str]] = {}
    gap, unread = "", []
    for line, verb, words in _directives(source):
        if problem := _problem(verb, words):
            gap = gap or f"syntax error at line {line}: {problem}"
            unread.append((line, line))
        elif verb in ("module", "use"):
            settings.setdefault(verb, []).append(words[0].replace("\\", "/"))
        elif verb == "go":
            settings[verb] = [_language_version(words[0])]
        elif verb == "godebug":
            name, _, value = words[0].partition("=")
            settings[f"godebug {name}"] = [value]
        elif verb == "require":
            settings.setdefault(f"require {words[0]}", []).append(words[1])
        elif verb == "replace":
            arrow = words.index("=>")
            version = words[1] if arrow == 2 else EVERY_VERSION
            settings[f"replace {words[0]} {version}"] = [words[arrow + 1].replace("\\", "/")]
    settings = {name: sorted(data) for name, data in settings.items()}
    # An upgrade is no change to this repository's code, unless it turns a replacement on or off.
    replaced = {name.split()[1] for name in settings if name.startswith("replace ") and not name.endswith(" ")}
    required = [name.split()[1] for name in settings if name.startswith("require ")]
    # These hold no version, so an upgrade does not make every file that imports the module be resolved again.
    marks = {
        f"{mark} {name}": [name] for mark, names in ((NEEDS, required), (PINS, sorted(replaced))) for name in names
    }
    facts = config_facts(source, settings | marks)
    relevant = {n: data for n, data in settings.items() if not n.startswith("require ") or n.split()[1] in replaced}
    facts.fingerprints, facts.gap, facts.unread = config_facts(source, relevant).fingerprints, gap, sorted(unread)
    return facts


def _language_version(version: str) -> str:
    """`1.22` for `1.22.3` or `1.22rc1`. It decides what code means: from 1.22 on, each iteration has its own `i`."""
    return ".".join(re.findall(r"\d+", version)[:2])


def declared_module(source: str) -> str:
    return next((words[0] for _, verb, words in _directives(source) if verb == "module" and words), "")


def _problem(verb: str, words: list[str]) -> str:
    """What is wrong with a directive, or ""."""
    if verb not in _VERBS:
        return "a bracket is not closed" if verb == "(" else f"unknown directive '{verb}'"
    if verb == "replace":
        return "" if "=>" in words[1:3] and words[-1] != "=>" else "expected 'replace module => target'"
    wanted = {"module": 1, "use": 1, "go": 1, "godebug": 1, "require": 2}.get(verb, len(words))
    return "" if len(words) == wanted else f"wrong number of arguments to '{verb}'"


def _directives(source: str) -> Iterator[_Directive]:
    """Each directive, with those in `require (...)` written out. A group that is never closed gives the verb `(`."""
    group, opened = "", 0
    for number, line in enumerate(source.splitlines(), 1):
        words = [word.strip('"`') for word in re.findall(r'"[^"]*"|[()]|[^\s()]+', line.partition("//")[0])]
        if words[1:] == ["("]:
            if group:
                yield _Directive(opened, "(", [])
            group, opened = words[0], number
        elif group and words == [")"]:
            group = ""
        elif words and words[1:] != ["(", ")"]:
            yield _Directive(number, group, words) if group else _Directive(number, words[0], words[1:])
    if group:
        yield _Directive(opened, "(", [])


def entries(facts: Facts) -> list[Decl]:
    """List a go.mod under its module's path."""
    return [Decl(MODULES, decl.data[0], "setting", Scope(FILE)) for decl in facts.decls if decl.name == "module"]
