"""References that only some builds compile, to a symbol that this change hid or left without a definition.

`#ifdef TRACE` around `dump_state()`, after the function's body was deleted and its prototype stayed.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.diff.changes import Edit
from gate.facts.file import BINDS, INTERNAL, PRIVATE, PROTECTED
from gate.findings.breakage import Finding
from gate.findings.suspects import guards
from gate.findings.suspects.context import Context
from gate.model import path_of
from gate.proofs import faults

_VISIBILITY = PRIVATE | PROTECTED | INTERNAL


def find(context: Context) -> Iterator[Finding]:
    edits = context.diff.edits
    hidden = {id_ for id_, edit in edits.items() if _changes_visibility(edit)}
    users = (
        {(link.source, link.target) for link in context.base.links(context.drift.floor, targets=hidden)}
        if hidden
        else set()
    )
    users |= {(link.source, link.target) for link, now in context.drift.lost if now is None and link.target in edits}
    context.files(path_of(source) for source, _ in users)
    for source, target in sorted(users):
        for file in context.files([path_of(source)]):
            for use in context.uses(file, edits[target].item.symbol.name):
                if use.symbol != source or not use.ref.guarded or not file.language.is_compiled(file.path):
                    continue
                for fault in faults.of_reference(use.resolver, source, use.ref, use.found, use.site):
                    is_hidden = fault.rule == faults.NOT_VISIBLE and fault.sure and fault.subject == target
                    is_undefined = fault.rule == faults.MISSING_DEFINITION and use.ref.kind != BINDS
                    doubt = guards.doubt(context, use) if is_hidden or is_undefined else None
                    if doubt and not context.excuses.is_supplied(fault, target, file.family):
                        yield Finding(fault, target, doubt)


def _changes_visibility(edit: Edit) -> bool:
    if edit.kind != "signature" or edit.old is None or edit.new is None:
        return False
    old, new = (
        {decl.flags & _VISIBILITY for decl in item.version.facts.decls if decl.symbol == item.symbol.qualified}
        for item in (edit.old, edit.new)
    )
    return old != new
