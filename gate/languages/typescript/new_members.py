"""Says what the source looks like where it can see a new member of an enum, an object or a class.

`Object.values(Role)` sees a new `Role.Guest`, and `Role.Owner` does not.
"""

from __future__ import annotations

import re

from gate.facts.file import Symbol
from gate.regex import Regex, lazy

_ALWAYS = lazy("")
_CALLED_UNSEEN = lazy(
    r"toJSON|toString|valueOf|then|constructor|\[Symbol\..*|component(Did|Will)\w+|shouldComponentUpdate"
    r"|getDerivedState\w+|ng(On|After|Do)\w+|on(Module|Application)\w+|\w+edCallback"
)
"""Members that the language or a framework calls."""
_LISTS_FIELDS = r"JSON\.stringify\(|\.json\(|Object\.(keys|values|entries|assign)\(|\.\.\.(this|new)\b(?!\.)"


def sees_enum_member(enum: str, shifts_others: bool) -> Regex[str]:
    """Members without a value of their own are numbered by position."""
    numbered = rf"|\benum\s+{re.escape(enum)}\s*\{{([^}}]*,)?(\s|//.*|/\*[\s\S]*?\*/)*\w+\s*[,}}]"
    return re.compile(_whole(enum) + (numbered if shifts_others else ""))


def sees_member(holder: Symbol, member: Symbol) -> Regex[str] | None:
    if holder.kind in ("interface", "enum"):
        return None
    if _CALLED_UNSEEN.fullmatch(member.name):
        return _ALWAYS
    if holder.kind != "class":
        return re.compile(_whole(holder.name)) if holder.kind in ("variable", "constant") else None
    if member.kind != "field":
        return None
    # `timer = start()` runs for every instance.
    runs = rf"(?<![\w.]){re.escape(member.name)}\s*(:[^=;\n]*)?=\s*(?!async\b|function\b|new (Weak)?(Map|Set)\b)[\w$]"
    runs += r"[\w$. <>]*\("
    return re.compile(runs if member.name.startswith("#") else f"{runs}|{_LISTS_FIELDS}")


def _whole(name: str) -> str:
    """A use of all of a value: `f(T)`, `f(a, T)`, `{...T}`, `key in T`, `a={T}` or `T[key]`."""
    value = rf"(\w+\.)?{re.escape(name)}"
    passed = rf"\(\s*{value}\s*(as\b|[,)])|,\s*{value}\s*\)|=\{{{value}\}}"
    return rf"{passed}|(\.\.\.|\bin\s+|\breturn\s+){value}\b(?!\.)|\b{value}\[[^\]\"']"
