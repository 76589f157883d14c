"""An import of a package that the change took out of the manifest.

`import pad from "padder"`, once package.json no longer lists `padder`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.model import name_of, path_of
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Rule
from gate.proofs.stale_uses import stale_uses

if TYPE_CHECKING:
    from gate.proofs.change import Change


class RemovedDependencyRule(Rule):
    name = "removed-dependency"
    explanation = (
        "This change takes a package out of a manifest or lock file, and code still imports it. That works where the"
        " package is already installed, and fails after a clean install. List the package again, or stop importing it."
    )
    standard_of_proof = (
        "It is always a suspect, and never broken: installed packages are not read. An import is not reported if it is"
        " guarded, if another manifest or package supplies the same module, or if the updated lock file keeps it."
        " In NuGet, Maven and Gradle, a lock file must show it gone, or the project must depend on nothing else."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        return stale_uses(change, self.name, "dependency")

    def cause(self, finding: Finding, change: Change) -> Cause:
        return Cause(finding.before)

    def message(self, fault: Fault, cause: Cause) -> str:
        manifest, package = path_of(fault.target), name_of(fault.target)
        return f"{manifest} no longer lists `{package}`; list it again, or stop importing it here."


RULE = RemovedDependencyRule()
