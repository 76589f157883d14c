"""Turns a policy into what the analysis asks of it."""

from __future__ import annotations

import hashlib
from functools import cache

from gate.git import Repo, Snapshot
from gate.impact.settings import Settings
from gate.languages import is_test_path
from gate.policy.attributes import Attributes
from gate.policy.globs import compile_glob, decide
from gate.policy.model import Policy
from gate.policy.survey import survey


def settings_for(policy: Policy, repo: Repo, snapshot: Snapshot) -> Settings:
    """The settings of `policy`, with the .gitattributes files of `snapshot`."""
    attribute_files = survey(repo, snapshot, (glob for glob, _ in policy.glob_lines)).attributes
    attributes = Attributes(attribute_files, repo.read)

    @cache
    def declared_test(path: str) -> bool | None:
        return decide(policy.tests, path)

    @cache
    def has_test_path(path: str) -> bool:
        said = declared_test(path)
        return is_test_path(path) if said is None else said

    def declared_excluded(path: str) -> bool | None:
        said = decide(policy.exclude, path)
        return attributes.is_foreign(path) if said is None else said

    @cache
    def is_excluded(path: str) -> bool:
        said = declared_excluded(path)
        return bool(decide(policy.preset_exclude, path)) if said is None else said

    @cache
    def declared_module(path: str) -> str | None:
        return next((name for name, globs in policy.modules.items() if decide(globs, path)), None)

    def is_entry_point(symbol_id: str) -> bool:
        # A glob without a name stands for the file's top-level code, not for every symbol in it.
        fitting = (g for g in policy.entry_points if "::" in g or "::" not in symbol_id or compile_glob(g).negated)
        return bool(decide(fitting, symbol_id))

    inputs = (policy.tests, policy.exclude, policy.preset_exclude, policy.modules, sorted(attribute_files.items()))
    return Settings(
        max_depth=policy.max_depth,
        min_confidence=policy.min_confidence,
        declared_test=declared_test,
        has_test_path=has_test_path,
        is_excluded=is_excluded,
        is_excluded_by_name=lambda path: is_excluded(path) and declared_excluded(path) is None,
        declared_module=declared_module,
        gateways=policy.gateways,
        entry_points=policy.entry_points,
        is_entry_point=is_entry_point,
        digest=hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32],
        watches_dependencies=any(rule.when.is_about_links for rule in policy.rules),
        watches_cycles=any(rule.when.adds_cycle for rule in policy.rules),
    )
