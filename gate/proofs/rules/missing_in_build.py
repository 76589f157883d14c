"""A name that only some builds have, used in a file that others compile too.

`Pound` in `price.go`, when only `lite.go`, under `//go:build lite`, declares it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gate.facts.file import symbol_id
from gate.languages.obligations import obligations_of
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.model import path_of
from gate.proofs import causes, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.edits import per_change
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule

if TYPE_CHECKING:
    from gate.proofs.change import Change

_MAX_LINKS = 50
"""How many older uses of a file are looked at, to learn whether its package needs a tag anyway."""


class MissingInBuildRule(Rule):
    name = "missing-in-build"
    explanation = (
        "A Go name is declared only under a build constraint, and is used in a file that is also compiled without it."
        " Declare it for the other builds too, or give the use the same constraint. It is broken if the default build"
        " (linux/amd64, no tags) fails, and a suspect if another does for which the package has files."
    )
    inspects = (Inspects(has_targets=True),)

    def is_for(self, family: str) -> bool:
        return obligations_of(family).has_builds

    def concerns(self, use: Use) -> bool:
        return obligations_of(use.family).build_lacking(use) is not None

    def inspect(self, use: Use) -> Iterable[Fault]:
        build = obligations_of(use.family).build_lacking(use)
        assert build is not None
        certainty = CERTAIN if build.is_default and build.has_own_files else LIKELY
        return self.fault(use, certainty, target=use.found.targets[0].decl.id, misfit=build.needed)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return not change.is_sample(fault.path)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.is_built(change, fault, before)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        file = change.head.file(fault.path)
        uses = (
            [use for use in file.uses(fault.name) if use.ref.line == fault.line and use.found.targets] if file else []
        )
        builds = filter(None, map(obligations_of(change.family(fault.path)).build_lacking, uses))
        is_default = any(build.is_default for build in builds)
        if fault.certain or (is_default and before is not None and not _was_needed(change, path_of(fault.target))):
            return Finding(fault, before)
        if _was_needed(change, path_of(fault.target)):
            return None
        return Finding(fault, before, "it may always be built so" if is_default else "the default build has it")

    def message(self, fault: Fault, cause: Cause) -> str:
        return (
            f"{causes.quoted(fault.target)} is declared only for `{fault.misfit}`, in {path_of(fault.target)}, and this"
            " file is also built without that; declare it for the other builds too, or constrain this use."
        )


RULE = MissingInBuildRule()


@per_change
def _was_needed(change: Change, path: str) -> bool:
    """Whether the base used a file's names in the same way, as in a package that is only ever built for Windows."""
    old = change.base.file(path)
    names = {symbol_id(path, each.qualified): each.name for each in old.facts.symbols[1:]} if old is not None else {}
    links = [link for link in change.base.links_to(names) if path_of(link.source) != path][:_MAX_LINKS]
    users = [(change.base.file(path_of(link.source)), names[link.target]) for link in links]
    uses = [use for file, name in users if file is not None for use in file.uses(name)]
    return any(use.found.targets and use.found.targets[0].decl.path == path and RULE.concerns(use) for use in uses)
