"""Puts a broken site into words: the place, the cause and the fix, in one sentence."""

from __future__ import annotations

from collections.abc import Mapping

from gate.diff.changes import Diff, Edit
from gate.findings.rules import LEFTOVER_NAME
from gate.impact.radius import Radius
from gate.index.graph import Graph
from gate.model import Broken, name_of, path_of
from gate.proofs import faults
from gate.proofs.faults import Fault


def describe(
    fault: Fault, before: str | None, doubt: str | None, diff: Diff, radii: Mapping[str, Radius], head: Graph
) -> Broken:
    """`before` is what the reference reached at the base, and `radii` are by changed id."""
    by_name = fault.rule in (faults.MISSING_MEMBER, LEFTOVER_NAME)
    candidates = (before,) if by_name else (fault.detail, fault.subject, before)
    cause = next((id_ for id_ in candidates if id_ in diff.edits and not _is_bystander(fault, diff.edits[id_])), None)
    chain: list[str] = []
    if cause is None and fault.rule in (faults.MISSING_MEMBER, faults.MISSING_NAME, faults.MISSING_MODULE):
        chain = _chain(fault, diff, radii)
        cause = chain[0] if chain else None
    edit = diff.edits.get(cause or "")
    old, new = (
        (item.symbol.signature or None if item else None for item in (edit.old, edit.new)) if edit else (None, None)
    )
    if fault.rule == faults.ARGUMENT_MISMATCH and new is None:
        new = next((node.signature for node in head.by_id([fault.subject]).values()), None)
    message = _sentence(fault, edit, chain, old, new)
    path = path_of(fault.symbol)
    return Broken(
        path,
        fault.line,
        fault.symbol,
        fault.rule,
        message,
        fault.name,
        cause,
        chain if len(chain) > 2 else [],
        old,
        new,
        doubt,
    )


def _is_bystander(fault: Fault, edit: Edit) -> bool:
    """A symbol that was only edited inside did not make its own name go missing."""
    return edit.kind == "body" and fault.rule != faults.ARGUMENT_MISMATCH


def _chain(fault: Fault, diff: Diff, radii: Mapping[str, Radius]) -> list[str]:
    """The shortest path from a changed symbol to the site, changed signatures first."""
    best: tuple[bool, int, list[str]] | None = None
    for id_, radius in radii.items():
        if (fault.rule == faults.MISSING_MEMBER) == (id_ == path_of(id_)) or diff.edits[id_].kind == "added":
            continue
        via = {each.id: each.via for each in (*radius.dependents, *radius.tests)}
        chain = [fault.symbol]
        while chain[0] in via:
            chain.insert(0, via[chain[0]])
        rank = (diff.edits[id_].kind != "signature", len(chain), chain)
        if len(chain) > 1 and (best is None or rank < best):
            best = rank
    return best[2] if best else []


def _sentence(fault: Fault, edit: Edit | None, chain: list[str], old: str | None, new: str | None) -> str:
    name, subject = f"`{fault.name}`", f"`{name_of(fault.subject)}`"
    if fault.subject.startswith("<"):
        subject = f"`{name_of(fault.subject).lstrip('_')}`"  # A prelude's name for a built-in type, such as `_slice`.
    change = f" (was `{old}`, now `{new}`)" if old and new and old != new else ""
    if fault.rule == faults.ARGUMENT_MISMATCH:
        return f"This call to {subject} {fault.detail}{change or (f' (`{new}`)' if new else '')}; update the call."
    if fault.rule == faults.MISSING_METHOD:
        required = f"`{name_of(fault.detail)}`" + (
            f" (`{new}`)" if new and edit and edit.item.id == fault.detail else ""
        )
        return f"{subject} lacks the required {required}; implement it there, or give it a default."
    if fault.rule == faults.NOT_VISIBLE:
        return f"{subject} is not visible from here{change}; widen its visibility again, or stop using it here."
    if fault.rule == faults.MISSING_DEFINITION:
        return f"{name} is declared but has lost its definition; restore the definition, or remove this use."
    if edit is not None and not chain and edit.old is not None:
        return _gone(edit, change)
    if fault.rule == faults.MISSING_MEMBER:
        if not chain or chain[0] == fault.subject:
            return f"{subject} has no member {name}{change}; use one that it has, or add it."
        through = "".join(f" through `{name_of(each)}`" for each in chain[1:-1][-1:])
        return (
            f"{name} is used on the type {subject}, which has no such member: the value comes{through} from"
            f" `{name_of(chain[0])}`{change}; use a member that {subject} has, or restore the old type."
        )
    if fault.rule == LEFTOVER_NAME:
        return f"{fault.subject} no longer imports {name}; name the module that has it now, or restore the import."
    if fault.rule == faults.MISSING_MODULE:
        return f"The module {name} is not found in this repository; correct the import, or add the module."
    if fault.subject:
        return f"{name} is not found in `{fault.subject}`; import it from where it is defined, or provide it there."
    return f"{name} is neither defined nor imported here; import it, or remove this use."


def _gone(edit: Edit, change: str) -> str:
    assert edit.old is not None
    old, path = edit.old, edit.old.version.path
    what = f"`{old.name}`" if old.at else path
    if edit.new is None:
        was = f" (was `{old.symbol.signature}`)" if old.symbol.signature else ""
        return f"{what} was {f'removed from {path}{was}' if old.at else 'deleted'}; restore it, or stop using it here."
    new = edit.new
    if edit.kind != "moved":
        return f"{what} in {path} is not available in this form any more{change}; restore that, or update this use."
    if new.name == old.name:
        return f"{what} moved to {new.version.path}; point this reference there."
    place = "" if new.version.path == path else f" in {new.version.path}"
    return f"{what} was renamed to `{new.name}`{place}; use the new name here."
