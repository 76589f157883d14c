"""What stands in markup is at most a suspect: a framework or a plug-in may supply a name there, or do without it.

`<Card :km="3" />` still renders after `Card` lost the prop `km`, but it has probably stopped working.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.languages.proofs import Use, proofs_of
from gate.model import path_of
from gate.proofs import lost_targets
from gate.proofs.faults import Finding
from gate.proofs.file_kinds import kind_of
from gate.resolve.values import FOUND

if TYPE_CHECKING:
    from gate.proofs.change import Change
    from gate.proofs.files import File

DOUBT = "it is in markup, which is put together at run time"
_MAY_BE_MIXED_IN = "the framework or a plug-in may give every component a member of that name"


def judged(finding: Finding, change: Change) -> Finding | None:
    """`finding` as it is if it stands in code. In markup it is a suspect, or nothing."""
    fault = finding.fault
    if not _is_in_markup(change.head.file(fault.path), fault.line):
        is_on_file = bool(fault.receiver) and fault.receiver == path_of(fault.receiver)
        is_on_component = is_on_file and not proofs_of(change.family(fault.path)).has_file_classes
        return finding._replace(doubt=finding.doubt or _MAY_BE_MIXED_IN) if is_on_component else finding
    if kind_of(fault.path).role == "template":
        # A view may give an object any further attribute for its template to read.
        is_shown = fault.target in change.diff.edits or (finding.before is not None and _lost_it(finding, change))
        # A macro or a fragment is no symbol, so its link led to the template that has lost it.
        is_shown = is_shown or (fault.certain and finding.before == fault.owner == path_of(fault.owner))
    else:
        # A lost key is no symbol. Its `target` is the function whose literal had it.
        is_shown = fault.certain or fault.target in change.diff.edits or _lost_it(finding, change)
    return finding._replace(doubt=finding.doubt or DOUBT) if is_shown else None


def has_unknown_root(file: File, use: Use) -> bool:
    """Whether markup reads `cart.total`, and nothing says what `cart` is. It is then no name of a library's."""
    root = use.named
    while isinstance(root, x.Attr | x.Call):
        root = root.base if isinstance(root, x.Attr) else root.callee
    is_member = type(use.named) is x.Attr and type(root) is x.Name
    return is_member and _is_in_markup(file, use.ref.line) and use.resolver.find(root, use.site).state != FOUND


def _is_in_markup(file: File | None, line: int) -> bool:
    return file is not None and any(first <= line <= last for first, last in file.facts.markup)


def _lost_it(finding: Finding, change: Change) -> bool:
    """All markup is one symbol, so `title` on a new `<Icon>` must not be taken for the `title` of its `<Card>`."""
    fault, before = finding.fault, finding.before
    if before is None or before in lost_targets.reached_before(change, fault.symbol, fault.name):
        return True
    return before in change.diff.edits and change.diff.edits[before].kind != "body"
