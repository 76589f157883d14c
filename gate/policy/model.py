"""A policy, once read and laid over its preset. Each field with a `Key` is a key of the file, declared here alone.

A new key is a field here and a default in rules/default.yaml. Then write the schema anew:

    python -m gate.policy.schema > rules/policy.schema.json
"""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from gate.model import RISKS, ChangeKind, Effect, Risk
from gate.policy import keys
from gate.policy.keys import GLOBS, PATHS
from gate.policy.values import FLAG, FRACTION, TEXT, Key, choice, list_of, mapping_of, whole

Level = Literal["low", "medium", "high", "critical", "never"]
Action = Literal["fail", "warn", "ignore"]
Globs = tuple[str, ...]

COUNTS = {
    "direct": "Dependents at depth 1.",
    "processes": "Execution flows affected.",
    "modules": "Modules that hold a dependent.",
    "total": "Dependents at any depth.",
}
THRESHOLD_LEVELS = ("medium", "high", "critical")
MAX_DEPTH = 20

_LEVEL = choice(*get_args(Level), off="never")
_ACTION = choice(*get_args(Action), off="ignore")
_KINDS = list_of(choice(*get_args(ChangeKind)))
_EFFECTS = list_of(choice(*get_args(Effect)))
_LEAST_RISK = keys.least_risk("low", *THRESHOLD_LEVELS)


def at_least(risk: Risk, level: str) -> bool:
    """Whether `risk` is at or above a level, in either letter case. Nothing reaches `never`."""
    return level != "never" and RISKS.index(risk) >= RISKS.index(level.upper())


class When(Struct, frozen=True, kw_only=True):
    """The conditions of a rule. One changed symbol must meet all that are given."""

    changes: Annotated[Globs, Key(GLOBS, "The changed symbol matches one of these globs.")] = ()
    reaches: Annotated[Globs, Key(GLOBS, "A dependent matches one of these globs.")] = ()
    kind: Annotated[tuple[ChangeKind, ...], Key(_KINDS, "The change is of one of these kinds.")] = ()
    effect: Annotated[tuple[Effect, ...], Key(_EFFECTS, "The edit has one of these effects.")] = ()
    risk: Annotated[Level | None, Key(_LEAST_RISK, "The symbol's risk is this level or above.")] = None
    untested: Annotated[int | None, Key(keys.AT_LEAST, "No test reaches one dependent (true), or this many.")] = None
    counts: Annotated[dict[str, int], Key(keys.counts(COUNTS), "Each of these counts is reached.")] = {}
    adds_dependency: Annotated[
        keys.Between | None, Key(keys.BETWEEN, "A file that matches `from` comes to use one that matches `to`.")
    ] = None
    adds_cycle: Annotated[bool, Key(FLAG, "The change closes a cycle between packages, or declared modules.")] = False

    @property
    def is_about_links(self) -> bool:
        return self.adds_dependency is not None or self.adds_cycle


class Rule(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Key(keys.RULE_NAME, "Shown in reports, and taken by `blast-gate explain`.", required=True)]
    when: Annotated[When, Key(keys.conditions(When), "What one changed symbol must all meet.", required=True)]
    then: Annotated[Literal["warn", "fail"], Key(choice("warn", "fail"), "What a match does. Default: fail.")] = "fail"
    message: Annotated[str, Key(TEXT, "What the author should do.")] = ""
    waivable: Annotated[bool, Key(FLAG, "Whether a waiver can accept a failure. Default: true.")] = True


class Silencer(Struct, frozen=True, kw_only=True):
    """Sets aside the broken sites and suspects that equal every field given. `line` is its line in the policy file."""

    path: Annotated[str | None, Key(TEXT, "The site's file.")] = None
    symbol: Annotated[str | None, Key(TEXT, "The id of the symbol that encloses the site.")] = None
    name: Annotated[str | None, Key(TEXT, "The name that the site refers to.")] = None
    rule: Annotated[str | None, Key(TEXT, "The rule that reports the site.")] = None
    reason: Annotated[str, Key(TEXT, "Why the reference is valid.", required=True)]
    line: int = 0


class Waivers(Struct, frozen=True, kw_only=True):
    """The ways to accept a failure. A trailer or label of None is switched off."""

    trailer: Annotated[str | None, Key(keys.TRAILER, "The commit trailer, or off.")]
    trailer_in_ci: Annotated[bool, Key(FLAG, "Whether the trailer also counts in CI.")]
    label: Annotated[str | None, Key(keys.LABEL, "The pull request label, or off.")]
    review: Annotated[
        Literal["owners", "write", "off"],
        Key(choice("owners", "write", "off", off="off"), "Whose approval counts: code owners, any writer, or off."),
    ]


class Policy(Struct, frozen=True, kw_only=True):
    version: Annotated[int, Key(keys.VERSION, "The version of this format.")]
    extends: Annotated[str, Key(keys.PRESET, "The preset that this file is laid over.")] = "default"
    warn_on: Annotated[Level, Key(_LEVEL, "Warn from this risk level.")]
    fail_on: Annotated[Level, Key(_LEVEL, "Fail from this risk level.")]
    on_broken: Annotated[Action, Key(_ACTION, "What a broken reference does.")]
    on_suspect: Annotated[Action, Key(_ACTION, "What a reference that is probably broken does.")]
    on_consumer: Annotated[Action, Key(_ACTION, "What a broken reference or a suspect in a consumer does.")]
    on_gap: Annotated[Action, Key(_ACTION, "What changed source that could not be analysed does.")]
    on_rule: Annotated[Action, Key(_ACTION, "The most that one of the rules can do.")]
    rate_by: Annotated[
        Literal["effect", "reach"],
        Key(choice("effect", "reach"), "Whether risk follows what an edit does, or only how far its symbol reaches."),
    ]
    max_depth: Annotated[int, Key(whole(MAX_DEPTH), "How many hops of dependents are followed.")]
    min_confidence: Annotated[float, Key(FRACTION, "References below this confidence are not followed.")]
    thresholds: Annotated[
        dict[str, dict[str, int]],
        Key(keys.thresholds(THRESHOLD_LEVELS, COUNTS), "The limits of each level. They merge over the preset's."),
    ]
    """Level -> count -> limit. A count that is switched off is absent."""
    exclude: Annotated[Globs, Key(PATHS, "More paths that are not judged. A leading ! includes a path again.")] = ()
    tests: Annotated[Globs, Key(PATHS, "More paths that hold tests. A leading ! marks a path as not tests.")] = ()
    modules: Annotated[dict[str, Globs], Key(mapping_of(PATHS), "Module name to globs. The first match wins.")] = {}
    entry_points: Annotated[Globs, Key(GLOBS, "More entry points, as `path glob::name glob`.")] = ()
    gateways: Annotated[
        dict[str, str], Key(keys.GATEWAYS, "What a request's URL starts with, to what stands for that in the routes.")
    ] = {}
    rules: Annotated[tuple[Rule, ...], Key(keys.rules(Rule), "The team's own rules.")] = ()
    silence: Annotated[
        tuple[Silencer, ...], Key(keys.silencers(Silencer), "Valid sites that are reported as broken or as suspects.")
    ] = ()
    waivers: Annotated[Waivers, Key(keys.waivers(Waivers), "The ways to accept a failure.")]

    source: str | None = None
    """The file that it was read from; None where the default applies."""
    preset_exclude: Globs = ()
    own_critical_limits: frozenset[str] = frozenset()
    """The counts whose `critical` limit the file itself sets. Those hold however narrow a radius is."""
    glob_lines: tuple[tuple[str, int], ...] = ()
    """Each glob that the file holds, with its line."""
