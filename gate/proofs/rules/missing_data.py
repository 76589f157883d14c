"""An import of a JSON file that the change deleted, or a read of a key that it took out.

`import limits from "./limits.json"` and `limits.retries`, once the file has no `"retries"`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.file import IMPORTS
from gate.proofs import stand_ins
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.stale_uses import stale_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change


class MissingDataRule(Rule):
    name = "missing-data"
    explanation = (
        "Code imports a JSON file that this change deletes or moves, or reads a key that it takes out of one. Use the"
        " new path or key, or restore the old one."
    )
    standard_of_proof = (
        "An import of a file that is gone is broken, unless it is guarded or git now ignores the file. A read of a key"
        " that is gone is a suspect."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        yield from stale_uses(change, self.name, "data")
        for data in change.boundaries:
            for user in data.users if data.subject == "data" and data.kind == "removed" else ():
                fault = Fault(user.symbol, user.line, self.name, user.name, target=data.id, candidates=(data.id,))
                if user.kind == IMPORTS and not change.is_sample(fault.path) and not _is_guarded(change, fault):
                    is_ignored = stand_ins.is_ignored_now(change, fault)
                    yield Finding(fault, data.id, stand_ins.IGNORED_NOW if is_ignored else None)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return Cause(finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        if fault.name == fault.target:
            return f"{fault.target} is gone; import it from its new place, or restore it."
        return f"{fault.target} no longer has the key `{fault.name}`; read the new key, or restore this one."


RULE = MissingDataRule()


def _is_guarded(change: Change, fault: Fault) -> bool:
    file = change.head.file(fault.path)
    return file is not None and any(ref.guarded for ref in file.facts.refs if ref.line == fault.line)
