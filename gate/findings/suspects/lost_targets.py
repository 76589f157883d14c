"""References whose target is gone, where something that the source does not show could stand in for it.

`ticket.close_out()` after the method's removal from `class Ticket(Record)`, where `Record` is from a library.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from gate.facts import exprs as x
from gate.facts.file import IMPORTS, WRITES
from gate.findings.breakage import Finding
from gate.findings.suspects import guards, openings
from gate.findings.suspects.context import Context, File, Use
from gate.findings.suspects.distinctive import is_distinctive
from gate.model import path_of
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import inheritance, members
from gate.resolve.values import ABSENT, OPAQUE, UNLISTED, Found, Instance, Namespace, Value, instances

_MAX_POINTERS = 3
_Lost = dict[tuple[str, str], set[str]]
"""By the id of a symbol and a name in it: what that name reached at the base and reaches no more."""


def find(context: Context) -> Iterator[Finding]:
    lost: _Lost = defaultdict(set)
    names: dict[str, set[str]] = defaultdict(set)
    for link, _ in context.drift.lost:
        lost[link.source, link.name].add(link.target)
        names[path_of(link.source)].add(link.name)
    for path in context.diff.new_files if context.gone else ():
        names[path].update(context.gone)
    for file in context.files(path for path in names if not context.settings.is_excluded(path)):
        for name in sorted(names[file.path] & file.refs.keys()) if file.language.is_compiled(file.path) else ():
            found = [*_imports(context, file, name, lost)]
            found += filter(None, (_judge(context, use, name, lost) for use in context.uses(file, name)))
            for each in found:
                if not context.excuses.is_supplied(each.fault, each.before, file.family):
                    yield each


def _imports(context: Context, file: File, name: str, lost: _Lost) -> Iterator[Finding]:
    """Guarded imports of a file that is gone."""
    deleted = [path for path in lost.get((file.path, name), ()) if context.diff.at_head(path) != path]
    for ref in file.refs[name] if deleted else ():
        use = context.resolve(file, ref) if ref.kind == IMPORTS and ref.guarded else None
        if use is not None and (doubt := guards.doubt(context, use)):
            for fault in faults.of_reference(use.resolver, use.symbol, ref, use.found, use.site):
                yield Finding(fault, min(deleted), doubt)


def _judge(context: Context, use: Use, name: str, lost: _Lost) -> Finding | None:
    if extension := _lost_extension(context, use, name, lost):
        return extension
    use = _behind_pointer(use, name) or use
    state, ref = use.found.state, use.ref
    if state != UNLISTED and not (state == ABSENT and ref.guarded):
        return None
    if ref.kind == WRITES and use.file.language.assignment_declares:
        return None
    before = _meant(context, use, name, lost)
    if before is None:
        return None
    doubt = guards.doubt(context, use) if ref.guarded else ""
    if doubt is not None and state == UNLISTED:
        opening = openings.doubt(context, use, name, before)
        doubt = opening and (doubt or opening)
    fault = _fault(use, name)
    if doubt is None or (use.file.language.assignment_declares and context.excuses.is_assigned_nearby(fault)):
        return None
    return Finding(fault, before, doubt)


def _lost_extension(context: Context, use: Use, name: str, lost: _Lost) -> Finding | None:
    """`builder.AddShipping()`, where the receiver is from a library and the method was our own extension of it."""
    within = use.found.within
    is_ours = type(within) is Instance and not within.type.standard
    if use.found.targets or use.found.state == ABSENT or is_ours or type(use.named) is not x.Attr:
        return None
    for item in context.gone.get(name, ()):
        decls = [decl for decl in item.version.facts.decls if decl.symbol == item.symbol.qualified]
        if item.id in lost.get((use.symbol, name), ()) and any(decl.receiver is not None for decl in decls):
            pair = context.diff.new_files.get(use.file.path)
            imports_more = pair and pair.old and pair.new and pair.new.surroundings - pair.old.surroundings
            if is_distinctive(name) and not imports_more and not openings.is_dependency_edited(context):
                fault = Fault(use.symbol, use.ref.line, faults.MISSING_MEMBER, name)
                return Finding(fault, item.id, "the receiver's type is from outside, and may have it")
    return None


def _behind_pointer(use: Use, name: str) -> Use | None:
    """A lookup that went on through `Deref` does not say which type lacked the member. This finds the first of ours."""
    deref = use.file.language.deref_member
    if not deref or use.found.targets or use.found.within is not None or type(use.named) is not x.Attr:
        return None
    value: Value | None = use.resolver.value(use.named.base, use.site)
    for _ in range(_MAX_POINTERS):
        held = instances(value) if value is not None else []
        if len(held) != 1:
            return None
        if not held[0].type.standard:
            return use._replace(found=Found(OPAQUE, state=UNLISTED, within=held[0]))
        value = members.content(use.resolver, held[0], deref, use.site)
    return None


def _meant(context: Context, use: Use, name: str, lost: _Lost) -> str | None:
    """What the reference reached at the base, or for new code what it would have reached."""
    within, gone = use.found.within, context.gone.get(name, ())
    reached = lost.get((use.symbol, name), set())
    if type(within) is Instance:
        lineage = inheritance.lineage(use.resolver, within.type)
        owners = {each.type.name for each in lineage if type(each) is Instance}
        ids = {each.type.decls[0].id for each in lineage if type(each) is Instance}
        for item in gone:
            # A method may stand outside its type, as in Go, Rust and C++.
            outside = not item.symbol.parent and item.name.rpartition(".")[0] in owners and item.id in reached
            if outside or context.diff.at_head(item.parent.id) in ids:
                return item.id
        if reached and not within.type.standard and is_distinctive(name) and _was_on_another_type(context, use):
            return min(reached)
        return None
    if type(within) is Namespace:
        own = [item.id for item in gone if item.version.path in within.paths and item.name == name]
        dropped = reached if any(_import_was_dropped(context, path, name) for path in within.paths) else ()
        return next((item.id for item in gone if item.id in reached), None) or min([*own, *dropped], default=None)
    if type(use.named) is x.Name:
        own = [item.id for item in gone if item.version.path == use.file.path and item.name == name]
        dropped = reached if _import_was_dropped(context, use.file.path, name) else ()
        return next((item.id for item in gone if item.id in reached), None) or min([*own, *dropped], default=None)
    return None


def _was_on_another_type(context: Context, use: Use) -> bool:
    """Whether code that the change left alone now gets a value of another type."""
    return use.symbol not in context.diff.edits


def _import_was_dropped(context: Context, path: str, name: str) -> bool:
    pair = context.diff.new_files.get(path)
    return pair is not None and name in pair.rebound_names()


def _fault(use: Use, name: str) -> Fault:
    within = use.found.within
    if type(within) is Instance:
        owner = within.type.decls[0].id
        return Fault(use.symbol, use.ref.line, faults.MISSING_MEMBER, name, subject=owner, receiver=owner)
    return Fault(
        use.symbol, use.ref.line, faults.MISSING_NAME, name, subject=within.name if type(within) is Namespace else ""
    )
