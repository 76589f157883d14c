"""Gives each edit of a change its effect, with the reasons in words.

    effects = classify(drift, edits)
    effects["reply.py::wrap"]      # Judged("neutral", ["only a log statement"])

Only a proof makes an edit `neutral` or `additive`. Any other is `behaviour` or `contract`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gate.diff.changes import Edit
from gate.diff.differences import difference
from gate.diff.drift import Drift
from gate.diff.outlines import Item
from gate.effects import compiler_settings
from gate.effects.comparison import Undone
from gate.effects.proofs import harmless_edits
from gate.effects.signatures import differences, null_difference
from gate.facts.file import FUNCTION_KINDS, PRIVATE, STATIC
from gate.model import Effect
from gate.resolve.inheritance import lineage
from gate.resolve.values import Instance, Site, instances
from gate.resolve.view import TooDeep


class Judged(NamedTuple):
    effect: Effect
    reasons: list[str]


def classify(drift: Drift, edits: Mapping[str, Edit]) -> dict[str, Judged]:
    in_place = defaultdict(list)
    for edit in edits.values():
        old, new = edit.old, edit.new
        if old and new and edit.kind != "moved" and not new.is_file and old.version.path == new.version.path:
            in_place[new.version.path].append(edit)
    proved: dict[str, Judged] = {}
    for path, listed in in_place.items():
        # Code that is nested too deeply for a proof stays unproved.
        with suppress(RecursionError):
            for id_, undone in harmless_edits(drift, drift.diff.new_files[path], listed):
                proved[id_] = _harmless(undone)
    return {id_: proved.get(id_) or _unproved(drift, id_, edit) for id_, edit in edits.items()}


def _harmless(undone: Sequence[Undone]) -> Judged:
    words = list(dict.fromkeys(each.words for each in undone if each.words)) or ["the place of a log statement"]
    effect: Effect = "additive" if any(each.is_addition for each in undone) else "neutral"
    return Judged(effect, [f"only {' and '.join(words)}"])


def _unproved(drift: Drift, id_: str, edit: Edit) -> Judged:
    old, new = edit.old, edit.new
    if old is None:
        if drift.first_hops.get(id_):
            return Judged("behaviour", ["existing code now means it"])
        if new is not None and _may_override_outside(drift, new):
            return Judged("behaviour", ["new, and it may override a method of an outside base"])
        return Judged("additive", ["new"])
    if new is None:
        return Judged("contract", ["removed" if edit.kind == "removed" else "this overload is gone"])
    if edit.kind == "moved":
        return Judged("contract", ["moved" if old.name == new.name else f"renamed to `{new.name}`"])
    if new.is_file:
        pair = drift.diff.new_files.get(new.version.path)
        if pair and difference(old, new) and compiler_settings.is_only_edit(drift, pair):
            return Judged("neutral", ["only the compiler's lints and limits"])
        return Judged(
            "behaviour", ["what it passes on changed" if id_ in drift.by_name_only else "its own code changed"]
        )
    if difference(old, new) is None:
        if _members(new) - _members(old):
            return Judged("behaviour", ["existing code can see its new member"])
        if new.symbol.kind == "enum_member" and _members(new.parent) - _members(old.parent):
            return Judged("behaviour", ["a new member before it gives it another value"])
        return Judged("behaviour", ["its text is the same, and a name in it or its place means something else"])
    found = differences(old, new) if edit.kind == "signature" else []
    if null := null_difference(drift, old, new):
        found = [each for each in found if "another type" not in each.words or each.words.startswith("`")] + [null]
    is_contract = any(each.alters_contract for each in found) or (edit.kind == "signature" and not found)
    reasons = [each.words for each in found] or (["its signature changed"] if edit.kind == "signature" else [])
    if old.fingerprint.body != new.fingerprint.body:
        reasons.append("its body changed" if new.symbol.kind in FUNCTION_KINDS else "its value changed")
    return Judged("contract" if is_contract else "behaviour", reasons)


def _may_override_outside(drift: Drift, method: Item) -> bool:
    """A `save` added to an existing `class Boat(Model)` runs wherever the framework saves a boat."""
    if method.symbol.kind != "method" or method.parent.id not in drift.predecessor:
        return False
    decl = next((each for each in method.version.facts.decls if each.symbol == method.symbol.qualified), None)
    if decl is None or decl.scope.this is None or decl.flags & (PRIVATE | STATIC):
        return False
    resolver = drift.head.resolver(method.version.source.dialect.family)
    try:
        held = instances(resolver.value(decl.scope.this, Site(method.version.path, decl.scope)))
        return any(type(base) is not Instance for each in held for base in lineage(resolver, each.type))
    except TooDeep:
        return True


def _members(item: Item) -> set[str]:
    """Also by qualified name, since the functions of an object literal are not its children."""
    prefix = f"{item.symbol.qualified}."
    named = {each.name for each in item.version.facts.symbols if each.qualified.startswith(prefix)}
    return named | {each.symbol.name for each in item.members}
