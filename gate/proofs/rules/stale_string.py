"""A string or a keyword that a framework reads as a name, after what it named is gone.

`Parcel.objects.filter(due__lt=today)` after the field `due` was renamed, or `"shop.layers.Stamp"` in a settings file.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts.file import IMPORTS, Facts, symbol_id
from gate.proofs import causes, former_targets, openings, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.edits import gone
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.subtypes import has_member, subtypes
from gate.resolve.frameworks import Implied
from gate.resolve.values import ABSENT, UNLISTED, Instance, Namespace

if TYPE_CHECKING:
    from gate.proofs.change import Change


class StaleStringRule(Rule):
    name = "stale-string"
    explanation = (
        "A string or a keyword that a framework reads as the name of a field, a class or a module names one that is"
        " gone: a lookup such as `filter(due__lt=...)`, a form's list of fields, a dotted path in the settings. Use the"
        " new name, or restore the old one."
    )
    standard_of_proof = (
        "It is reported only if the name meant something of this repository that the change removed, renamed or"
        " redeclared. It is broken where the framework is known to fail and every base of the class is known, and"
        " otherwise a suspect."
    )

    def inspect_implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> Iterable[Fault]:
        for each in implied:
            if each.name and not each.dispatch and each.found.state in (ABSENT, UNLISTED):
                within = each.found.within
                owner = within.type.decls[0].id if type(within) is Instance else ""
                symbol = symbol_id(path, facts.symbols[each.owner].qualified)
                module = within.paths[0] if type(within) is Namespace and within.paths else ""
                module = module if each.found.state == ABSENT else ""
                yield Fault(symbol, each.line, self.name, each.name, each.proves, owner=owner, module=module)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """New code had no link at the base. It is taken to mean the member that the class lost."""
        edits = change.diff.edits
        reached = [id_ for id_ in former_targets.in_symbol(change, fault) if id_ in edits]
        modules = [link.target for link in change.base_links(fault.name) if link.kind == IMPORTS]
        deleted = [path for path in modules if not fault.owner and change.diff.at_head(path) is None]
        namesakes = gone(change).get(fault.name, ())
        lost = [item.id for item in namesakes if fault.owner and change.diff.at_head(item.parent.id) == fault.owner]
        return next(iter(lost or sorted(reached or deleted)), None)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return before is not None or _is_import_dropped(change, fault)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        if not fault.certain and fault.owner and openings.is_redeclared(change, fault.owner):
            return None  # The class gained a base, which is likely to have the field now.
        if not fault.certain and stand_ins.is_built(change, fault, before):
            return None
        if not fault.owner and any(name.endswith(f".{fault.name}") for name in openings.stated_names(change)):
            return None
        if fault.certain and _a_subclass_has(change, fault):
            return Finding(replace(fault, line=_line_of_name(change, fault)), before, "a subclass has it")
        doubt = None if fault.certain else "only the framework reads this name, and something else may supply it"
        return Finding(replace(fault, line=_line_of_name(change, fault)), before, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        edit = cause.edit
        if cause.id and edit and edit.kind == "body" and edit.item.at and edit.item.symbol.name != fault.name:
            giver = causes.quoted(cause.id)  # As a relation does with its `related_name`.
            return f"{giver} no longer gives the name `{fault.name}`; use the one that it gives now, or restore it."
        holder = f"{causes.quoted(fault.owner)} has no field" if fault.owner else "Nothing is called"
        holder = f"`{fault.module}` has no" if fault.module else holder
        return causes.what_became_of(cause) or f"{holder} `{fault.name}` any more; use the new name, or restore it."


RULE = StaleStringRule()


def _a_subclass_has(change: Change, fault: Fault) -> bool:
    """`select(self.model).filter_by(name=name)` is about whichever subclass `model` holds."""
    family = change.family(fault.path)
    below = subtypes(change, family, fault.owner) if fault.owner else ()
    return any(has_member(change.head.resolver(family), each, fault.name) for each in below)


def _is_import_dropped(change: Change, fault: Fault) -> bool:
    """`patch("shop.bill.vat")` needs bill.py to import `vat`, wherever that is defined."""
    pair = change.diff.new_files.get(fault.module)
    return pair is not None and pair.old is not None and any(name == fault.name for _, name in pair.old.aliases)


def _line_of_name(change: Change, fault: Fault) -> int:
    """Arguments have no positions, so a fault starts at its call's line. The name may stand on a later one."""
    file = change.head.file(fault.path)
    spelled = re.compile(
        rf"(?:[\"'][\w.:^=@$-]*?|(?:^|[\s(,])(?:\w+__)?)(?<![^\W_]){re.escape(fault.name)}(?:__|[\"'=.])"
    )
    for number, line in enumerate(change.head.text(fault.path).split("\n")[fault.line - 1 :], fault.line):
        if file is None or file.symbol_at(number) != file.symbol_at(fault.line):
            break
        if spelled.search(line):
            return number
    return fault.line
