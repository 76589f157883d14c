"""A policy, once read and laid over its preset."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from gate.model import RISKS, ChangeKind, Risk

Level = Literal["low", "medium", "high", "critical", "never"]
Action = Literal["fail", "warn", "ignore"]

COUNTS = ("direct", "processes", "modules", "total")
THRESHOLD_LEVELS = ("medium", "high", "critical")
RESERVED_NAMES = ("risk", "broken", "gap")
"""What a policy's own rule cannot be called. `suspect` is left out, since version 1 has always allowed it."""


def at_least(risk: Risk, level: str) -> bool:
    """Whether `risk` is at or above a level, in either letter case. Nothing reaches `never`."""
    return level != "never" and RISKS.index(risk) >= RISKS.index(level.upper())


class When(Struct, frozen=True, kw_only=True):
    """The conditions of a rule. One changed symbol must meet all that are given."""

    changes: tuple[str, ...] = ()
    reaches: tuple[str, ...] = ()
    kind: tuple[ChangeKind, ...] = ()
    risk: Level | None = None
    untested: int | None = None
    counts: dict[str, int] = {}


class Rule(Struct, frozen=True, kw_only=True):
    name: str
    when: When
    then: Literal["warn", "fail"] = "fail"
    message: str = ""
    waivable: bool = True


class Silencer(Struct, frozen=True, kw_only=True):
    """Sets aside the broken sites and suspects that equal every field given. `line` is its line in the policy file."""

    reason: str
    path: str | None = None
    symbol: str | None = None
    name: str | None = None
    rule: str | None = None
    line: int = 0


class Waivers(Struct, frozen=True, kw_only=True):
    """The ways to accept a failure. A trailer or label of None is switched off."""

    trailer: str | None
    trailer_in_ci: bool
    label: str | None
    review: Literal["owners", "write", "off"]


class Policy(Struct, frozen=True, kw_only=True):
    source: str | None = None
    """The file that it was read from; None where the default applies."""
    extends: str = "default"
    warn_on: Level
    fail_on: Level
    on_broken: Action
    on_suspect: Action
    on_gap: Action
    on_rule: Action
    max_depth: int
    min_confidence: float
    thresholds: dict[str, dict[str, int]]
    """Level -> count -> limit. A count that is switched off is absent."""
    waivers: Waivers
    exclude: tuple[str, ...] = ()
    preset_exclude: tuple[str, ...] = ()
    tests: tuple[str, ...] = ()
    modules: dict[str, tuple[str, ...]] = {}
    entry_points: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    silence: tuple[Silencer, ...] = ()
    glob_lines: tuple[tuple[str, int], ...] = ()
    """Each glob that the file holds, with its line."""
