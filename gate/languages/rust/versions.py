"""Cargo's version requirements.

fits("1.4.0", "1.2"), fits("2.0.0", ">=1.2, <2")   # True, False
"""

from __future__ import annotations

import re

from gate.regex import lazy

_COMPARATOR = lazy(
    r"\s*(?P<operator>>=|<=|[=<>~^]?)\s*(?P<numbers>\d+(?:\.\d+){0,2})?(?P<wildcard>\.?[*xX][.*xX]*)?"
    r"(?:-(?P<prerelease>[\w.-]+))?(?:\+\S*)?\s*"
)


def fits(version: str, requirement: str) -> bool:
    """Whether Cargo accepts `version` for `requirement`. An empty requirement accepts any."""
    given, wanted = _COMPARATOR.fullmatch(version), [_COMPARATOR.fullmatch(each) for each in requirement.split(",")]
    if not requirement.strip() or given is None:
        return not requirement.strip()
    # A pre-release fits only a requirement that names a pre-release of the same version.
    if given["prerelease"] and not any(
        each and each["prerelease"] and each["numbers"] == given["numbers"] for each in wanted
    ):
        return False
    return all(each is not None and _meets(given, each) for each in wanted)


def _numbers(found: re.Match[str]) -> list[int]:
    return [int(part) for part in found["numbers"].split(".")] if found["numbers"] else []


def _stage(found: re.Match[str]) -> list[tuple[int, int, str]]:
    """What orders `1.0.0-rc.2` before `1.0.0-rc.10`, and both before `1.0.0`."""
    parts = found["prerelease"].split(".") if found["prerelease"] else []
    return [(0, int(part), "") if part.isdigit() else (1, 0, part) for part in parts] or [(2, 0, "")]


def _meets(given: re.Match[str], comparator: re.Match[str]) -> bool:
    bound, operator = _numbers(comparator), comparator["operator"] or ("=" if comparator["wildcard"] else "^")
    numbers = _numbers(given)[: len(bound)]
    mine, theirs = (numbers, _stage(given)), (bound, _stage(comparator))
    if operator in ("^", "~"):
        # `^0.2.3` keeps every number up to the first that is not zero, and `~1.2.3` keeps two.
        kept = 2 if operator == "~" else next((at + 1 for at, number in enumerate(bound) if number), len(bound))
        return mine >= theirs and numbers[:kept] == bound[:kept]
    return ("=" in operator) if mine == theirs else ("<" if mine < theirs else ">") in operator
