"""Recognises where processes start, by the rules in rules/entry_points/<family>.yaml.

`app.get("/boats", listBoats)` matches a rule for calls of `get`, and makes `listBoats` the route `GET /boats`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal

import msgspec
import yaml

from gate.facts import exprs as x
from gate.facts.file import EntryKind, EntryPoint, Scope
from gate.resources import resource

Place = Literal["function", "decorator", "call", "method"]

_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`names` are last names: of a top-level function, a decorator, a called function, or a method."""

    at: Place
    kind: EntryKind
    names: list[str]
    receivers: list[str] = []
    """If given: the name before the dot, or a method's base type, ends in one of these, in any letter case."""
    label: Literal["any", "text", "path"] = "any"
    """What the first string argument must be: anything or absent, present, or a URL path."""
    named_by: list[str] = []
    """Calls earlier in the chain whose first argument names a command: `program.command("sync").action(run)`."""
    typed_as: Literal["name", "dashes", "file"] = "name"
    """What is typed for a command without a label: its function's name, that with dashes, or its file's name."""

    def matches(self, receiver: str, label: str | None) -> bool:
        if self.receivers and not receiver.lower().endswith(tuple(each.lower() for each in self.receivers)):
            return False
        if self.label == "path":
            return label is not None and (not label or label.rpartition(" ")[2].startswith(("/", "*")))
        return self.label == "any" or label is not None

    def title(self, name: str, label: str | None) -> str:
        """What the process is called: `GET /boats` for `MapGet("/boats")`."""
        verb = next((verb for verb in _VERBS if verb in name.lower()), "") if self.kind == "route" else ""
        if label and self.kind == "command":
            return re.split(r" +[<[]", label)[0]  # `sync <source> [flags]`
        return f"{verb.upper()} {label}".strip() if label else ""


Rules = Mapping[tuple[Place, str], Sequence[Rule]]
"""By place and name."""


@cache
def rules_for(family: str) -> Rules:
    file = resource("rules", "entry_points", f"{family}.yaml")
    if file.parent.is_dir() and not file.exists():
        return {}  # A language need have no entry points. A missing folder is a broken installation, and raises below.
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    table: dict[tuple[Place, str], list[Rule]] = {}
    for rule in msgspec.convert(yaml.load(file.read_text("utf-8"), loader), list[Rule]):
        for name in rule.names:
            table.setdefault((rule.at, name), []).append(rule)
    return table


def rule_for(rules: Rules, place: Place, name: str, receiver: str, label: str | None) -> Rule | None:
    return next((rule for rule in rules.get((place, name), ()) if rule.matches(receiver, label)), None)


def typed_name(family: str, path: str, qualified: str) -> str:
    """What runs a command that has no label: `backup` for `Command.handle` in backup.py."""
    holder, _, name = qualified.rpartition(".")
    rules = rules_for(family)
    if holder and any(rule.typed_as == "file" for rule in rules.get(("method", name), ())):
        return path.rpartition("/")[2].partition(".")[0]
    has_dashes = any(rule.typed_as == "dashes" for listed in rules.values() for rule in listed)
    return name.lower().replace("_", "-") if has_dashes and not holder else qualified


def _name_in_chain(call: x.Call, names: Sequence[str]) -> str:
    link: x.Expr = call.callee
    while names and isinstance(link, x.Attr | x.Call):
        if type(link) is x.Call and x.last_name(link) in names and link.args and type(link.args[0]) is x.Text:
            return link.args[0].texts[0]
        link = link.base if isinstance(link, x.Attr) else link.callee
    return ""


def registered(rules: Rules, call: x.Call, label: str | None, owner: int, scope: Scope) -> list[EntryPoint]:
    """The entry point, if any, that a call hands to a framework: its last argument that can be a function."""
    name = x.last_name(call.callee)
    receiver = x.last_name(call.callee.base) if type(call.callee) is x.Attr else ""
    rule = rule_for(rules, "call", name, receiver, label)
    if rule is None:
        return []
    label = _name_in_chain(call, rule.named_by) or label
    for handler in reversed(call.args[: len(call.args) - len(call.keywords)] or call.args):
        # In `requireLogin(showBoat)` the handler is the one inside.
        while type(handler) is x.Call and handler.args and not isinstance(handler.args[-1], x.Of | x.Unknown):
            handler = handler.args[-1]
        if isinstance(handler, x.Func | x.Name | x.Attr | x.Call):
            is_inline = type(handler) is x.Func
            return [EntryPoint(rule.kind, rule.title(name, label), owner, scope, None if is_inline else handler)]
    return []
