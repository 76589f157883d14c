"""An import of a module of this repository that is not there.

`import "./tax"` after `tax.ts` was deleted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gate.facts.file import IMPORTS
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.proofs import causes, former_targets, guards, lost_targets, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import MissingModule

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MissingModuleRule(Rule):
    name = "missing-module"
    explanation = (
        "An import names a module of this repository that is not there: its file was deleted or renamed, or the"
        " configuration that led to it changed. Point the import at the new place, or restore the file. A module"
        " that git ignores, or that a schema beside it may generate, is not reported."
    )
    inspects = (Inspects(kinds=[IMPORTS]),)

    def concerns(self, use: Use) -> bool:
        return type(use.found.value) is MissingModule

    def inspect(self, use: Use) -> Iterable[Fault]:
        module = use.found.value
        assert type(module) is MissingModule
        return self.fault(use, CERTAIN if module.sure else LIKELY, use.name, candidates=module.candidates)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        reached = former_targets.in_symbol(change, fault, imports=True)
        reached = reached or former_targets.in_file(change, fault, imports=True)
        return former_targets.likeliest(change, reached) or former_targets.deleted_file(change, fault)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return (
            stand_ins.has_other_file(change, fault)
            or (not fault.certain and stand_ins.became_a_dependency(change, fault.name))
            or stand_ins.is_built(change, fault, before, is_module=True)
        )

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        return Finding(fault, before, stand_ins.IGNORED_NOW if stand_ins.is_ignored_now(change, fault) else None)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Guarded imports of a file that is gone."""
        for file, name in lost_targets.lost_names(change):
            reached = lost_targets.reached_before(change, file.path, name)
            deleted = min((path for path in reached if change.diff.at_head(path) != path), default=None)
            for ref in file.refs[name] if deleted else ():
                use = file.resolve(ref) if ref.kind == IMPORTS and ref.guarded else None
                if use is not None and (doubt := guards.doubt(change, use)):
                    for fault in self.faults_at(use):
                        if not self.is_excused(fault, deleted, change):
                            yield Finding(fault, deleted, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        direct = super().cause(finding, change)
        return direct if direct.id else causes.upstream(change, finding.fault, files=True)

    def message(self, fault: Fault, cause: Cause) -> str:
        return causes.what_became_of(cause) or (
            f"The module `{fault.name}` is not found in this repository; correct the import, or add the module."
        )


RULE = MissingModuleRule()
