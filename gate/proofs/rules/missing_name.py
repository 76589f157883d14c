"""A free name, or a name in a module, that nothing declares.

`from tax import vat` after `vat` left `tax.py`, or `vat(total)` after that import was dropped.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CONDITIONAL, IMPORTS
from gate.languages.proofs import Use
from gate.model import path_of
from gate.proofs import causes, former_targets, lost_targets, openings, stand_ins, unknown_names
from gate.proofs.causes import Cause
from gate.proofs.distinctive import is_standard_member
from gate.proofs.edits import MIN_PROOF_CONFIDENCE, gone, is_rebound, per_change
from gate.proofs.faults import Fault, Finding
from gate.proofs.file_kinds import kind_of
from gate.proofs.rule import Inspects, Rule
from gate.proofs.rules import missing_module
from gate.resolve.values import ABSENT, Instance, Namespace

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MissingNameRule(Rule):
    name = "missing-name"
    explanation = (
        "An import, a re-export or a use names something that its module does not have, or a name is used after"
        " its import was dropped. Use the new name or place, restore the symbol, or leave an alias under the old"
        " name. An import is reported once, and the uses that depend on it are not."
    )
    inspects = (Inspects(states=[ABSENT]),)

    def concerns(self, use: Use) -> bool:
        return type(use.found.within) is not Instance and not lost_targets.is_declaring(use)

    def inspect(self, use: Use) -> Iterable[Fault]:
        within = use.found.within
        # In a package, the name may be that of a missing file.
        folder = within.folder if type(within) is Namespace else ""
        return self.fault(
            use,
            use.proofs.name_absence(use),
            module=_module_of(use),
            candidates=(f"{folder}/{use.name}{PurePosixPath(use.site.path).suffix}",) if folder else (),
            sees_unlisted_names=use.proofs.sees_unlisted_names(use),
        )

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return (
            former_targets.of_name(change, fault)
            or former_targets.removed_top_level(change, fault)
            or former_targets.deleted_file(change, fault)
            or _moved_out_of_namespace(change, fault)
        )

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        if fault.sees_unlisted_names and _may_now_be_outside(change, fault, before):
            return False
        if before is not None or _import_was_dropped(change, fault):
            return True
        if not super().is_proved(fault, before, change):
            return False
        # In an untouched file, something hid the fault at the base, such as a `__getattr__`.
        # It is new only if that supplied the name.
        return fault.path in change.diff.new_files or _was_in_changed_files(change, fault.name)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.has_other_file(change, fault) or stand_ins.is_built(change, fault, before)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        if stand_ins.is_ignored_now(change, fault):
            return Finding(fault, before, stand_ins.IGNORED_NOW)
        if not fault.module or not stand_ins.is_assigned_elsewhere(change, fault):
            return Finding(fault, before)
        if before is None or stand_ins.is_assigned_nearby(change, fault):
            return None
        return Finding(fault, before, stand_ins.ASSIGNED_ELSEWHERE)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Names that are gone, behind a guard or where a wildcard could supply them; and new ones that nothing has."""
        for use in lost_targets.lost_uses(change):
            finding = self._suspect(change, use)
            if finding is not None and not self.is_excused(finding.fault, finding.before, change):
                yield finding
        unproved = [each for each in change.new_faults if each.rule == self.name and not each.certain]
        for fault in unknown_names.first_uses(change, [f for f in unproved if f.place not in change.reported]):
            if self.meant_before(fault, change) is None and not self.is_excused(fault, None, change):
                yield Finding(fault, None, unknown_names.DOUBT)

    def _suspect(self, change: Change, use: Use) -> Finding | None:
        before = _lost_target(change, use) if lost_targets.may_be_missing(use) else None
        if before is None or lost_targets.lost_extension(change, use):
            return None
        if use.proofs.sees_unlisted_names(use) and _sees_new_outside_import(change, use.site.path):
            return None  # Our own `TEST` macro gave way to that of a test framework, say.
        fault = Fault(use.symbol, use.ref.line, self.name, use.name, module=_module_of(use))
        return lost_targets.suspect(change, use, fault, before, lambda: _opening(change, use, before))

    def cause(self, finding: Finding, change: Change) -> Cause:
        direct = super().cause(finding, change)
        return direct if direct.id else causes.upstream(change, finding.fault, files=True)

    def message(self, fault: Fault, cause: Cause) -> str:
        if became := causes.what_became_of(cause):
            return became
        name = f"`{fault.name}`"
        if fault.module:
            return f"{name} is not found in `{fault.module}`; import it from where it is defined, or provide it there."
        if kind_of(fault.path).role == "template":
            return f"Nothing gives this template {name} any more; register or pass it again, or use the new name."
        return f"{name} is neither defined nor imported here; import it, or remove this use."


RULE = MissingNameRule()


def _module_of(use: Use) -> str:
    return use.found.within.name if type(use.found.within) is Namespace else ""


# Stored faults


def _moved_out_of_namespace(change: Change, fault: Fault) -> str | None:
    """For a missing `billing` in `billing::charge()`: the id of `charge`, if the change moved it.

    A namespace is no symbol and has no links, so only its members can show that it was ours.
    """
    if fault.certain:
        return None
    moved = {e.link.name: e.link.target for e in change.lost if e.target_now and e.link.source == fault.symbol}
    for file in change.head.files([fault.path] if moved else []):
        for ref in file.facts.refs:
            *qualifiers, name = x.spelling(ref.expr)
            if ref.line == fault.line and fault.name in qualifiers and moved.get(name) in change.diff.edits:
                return moved[name]
    return None


def _may_now_be_outside(change: Change, fault: Fault, before: str | None) -> bool:
    """Whether a library may have the name now: ours was a fallback under `#ifndef`, or the site sees a new import.

    An older import cannot have the name, because it would have clashed with ours.
    """
    edit = change.diff.edits.get(before or "")
    if edit is not None and edit.old is not None and edit.old.symbol.flags & CONDITIONAL:
        return True
    return _sees_new_outside_import(change, fault.path)


def _sees_new_outside_import(change: Change, path: str) -> bool:
    importers = _new_outside_importers(change)
    is_passed_on = any(link.kind == IMPORTS for link in change.head.links_to(importers, MIN_PROOF_CONFIDENCE))
    return is_passed_on or path in importers


@per_change
def _new_outside_importers(change: Change) -> list[str]:
    """The files in which the change leaves an import that leads to no file of the repository."""
    return sorted({fault.path for fault in change.new_faults if fault.rule == missing_module.RULE.name})


def _import_was_dropped(change: Change, fault: Fault) -> bool:
    pair = change.diff.new_files.get(fault.path)
    if fault.module or pair is None or pair.old is None:
        return False
    return any(name == fault.name for _, name in pair.old.aliases) and fault.name in pair.rebound_names()


def _was_in_changed_files(change: Change, name: str) -> bool:
    """Whether a changed file declared the name at the base, or had it as a string."""
    olds = [pair.old for pair in change.diff.pairs if pair.old is not None]
    quoted = re.compile(rf"[\"']{re.escape(name)}[\"']")
    return any(decl.name == name for old in olds for decl in old.facts.decls) or any(
        quoted.search(change.content(old.source.blob)) for old in olds
    )


# Suspects


def _searched_paths(use: Use) -> Iterable[str]:
    """The files in which the name was looked up."""
    return use.found.within.paths if type(use.found.within) is Namespace else [use.site.path]


def _lost_target(change: Change, use: Use) -> str | None:
    """What the reference reached at the base, or for new code what it would have reached."""
    within, name = use.found.within, use.name
    if type(within) is Instance or not (type(within) is Namespace or type(use.named) is x.Name):
        return None
    namesakes, paths = gone(change).get(name, ()), _searched_paths(use)
    reached = lost_targets.reached_before(change, use.symbol, name)
    own = [item.id for item in namesakes if item.version.path in paths and item.name == name]
    dropped = reached if any(is_rebound(change, path, name) for path in paths) else ()
    return next((item.id for item in namesakes if item.id in reached), None) or min([*own, *dropped], default=None)


def _opening(change: Change, use: Use, before: str) -> str | None:
    """What could supply the name in place of the symbol `before`, or None if something shows that it does."""
    if openings.is_spelled_anew(change, use.name, before):
        return None
    old = openings.gone_item(change, use.name, before)
    if (
        old is not None
        and old.symbol.parent
        and (openings.is_likely_inherited(change, old) or is_standard_member(use.name))
    ):
        return None
    was_member = old is not None and "." in old.name
    if not was_member and use.proofs.is_in_standard_library(use):
        return None
    paths = {path_of(before), *_searched_paths(use)}
    if any(openings.gains_an_opening(change, path) for path in paths):
        return None
    if any(file.facts.gap for file in change.head.files(paths)):
        return openings.UNREADABLE
    may_be_inherited = was_member and use.found.within is None
    return f"{'an outside base' if may_be_inherited else 'generated code'} or a wildcard import may supply it"
