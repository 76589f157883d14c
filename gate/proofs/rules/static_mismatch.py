"""A member that needs an instance and is used without one, or a static one that is used on an instance.

`Cart.total()`, or a bare `total()` in a static method, after `total` ceased to be static.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, STATIC, scopes_of
from gate.languages.proofs import LIKELY, Use, proofs_of
from gate.proofs import causes, former_targets, stand_ins
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.resolve import inheritance
from gate.resolve.values import OPAQUE, Target, instances, is_standard

if TYPE_CHECKING:
    from gate.proofs.change import Change, Version
    from gate.proofs.files import File

_SIDED_KINDS = ("method", "field", "property")
_NEEDS_AN_INSTANCE = "is not static, and is used without an instance"
_NEEDS_ITS_TYPE = "is static, and is used on an instance"


class StaticMismatchRule(Rule):
    name = "static-mismatch"
    explanation = (
        "A member that is not static is used on its type or from a static method, or a static one is used on an"
        " instance where the language forbids that. Update the use, or restore the modifier."
    )
    inspects = (Inspects(has_targets=True),)

    def is_for(self, family: str) -> bool:
        return proofs_of(family).statics_apart

    def concerns(self, use: Use) -> bool:
        return all(map(_crosses_sides, use.found.targets))

    def inspect(self, use: Use) -> Iterable[Fault]:
        target = use.found.targets[0]
        held = instances((target.bindings or {}).get(x.SELF, OPAQUE))
        if is_standard(target.decl) or len(held) != 1 or not use.proofs.is_on_wrong_side(use, target):
            return ()
        owner, misfit = held[0].type.decls[0].id, _NEEDS_ITS_TYPE if target.bound else _NEEDS_AN_INSTANCE
        return self.fault(use, LIKELY, target.decl.name, owner=owner, target=target.decl.id, misfit=misfit)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """New code had no link at the base. It is at fault if the member is what changed."""
        edit = change.diff.edits.get(fault.target)
        reached = former_targets.likeliest(change, former_targets.in_symbol(change, fault))
        return reached or (fault.target if edit is not None and edit.kind == "signature" else None)

    def is_supplied(self, fault: Fault, before: str | None, change: Change) -> bool:
        return stand_ins.is_built(change, fault, before)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Bare names in static methods. They are too common to inspect, unless one of the two changed sides."""
        for pair in change.diff.new_files.values():
            if pair.old is None or pair.new is None or not (names := _changed_sides(pair.old, pair.new)):
                continue
            family = pair.new.source.dialect.family
            if change.head.resolver(family).semantics.members.implicit_self:
                paths = [path for name in names for path in change.head.paths_declaring(family, name)]
                for file in change.head.files([pair.new.path, *paths]):
                    yield from self._in_static_methods(file, names)

    def _in_static_methods(self, file: File, names: Set[str]) -> Iterator[Finding]:
        for ref in file.facts.refs if file.is_compiled else ():
            named, holder = ref.expr.callee if type(ref.expr) is x.Call else ref.expr, file.facts.symbols[ref.owner]
            if type(named) is not x.Name or ref.guarded or names.isdisjoint((named.name, holder.name)):
                continue
            # `nameof(total)` and `sizeof(total)` need no instance, and are neither of these.
            use = file.resolve(ref) if ref.kind == CALLS or named.space == x.VALUE else None
            if use is not None and _lacks_this(use, holder.name):
                target = use.found.targets[0].decl.id
                faults = self.fault(use, LIKELY, target=target, misfit=_NEEDS_AN_INSTANCE)
                yield from (Finding(fault, target) for fault in faults)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, finding.fault.target, finding.before, finding.fault.symbol)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"{causes.quoted(fault.target)} {fault.misfit}{cause.was_and_now}; update this use, or restore that."


RULE = StaticMismatchRule()


def _crosses_sides(target: Target) -> bool:
    """Whether a static member is named on a value, or another member on its type."""
    shape = target.shape
    return bool(shape.flags & STATIC) == target.bound and shape.kind in _SIDED_KINDS and shape.receiver is None


def _changed_sides(old: Version, new: Version) -> set[str]:
    """The names of the members that became static, or ceased to be."""
    before, after = (
        {(decl.table, decl.name, bool(decl.flags & STATIC)) for decl in side.facts.decls if decl.kind in _SIDED_KINDS}
        for side in (old, new)
    )
    return {name for table, name, is_static in after - before if (table, name, not is_static) in before}


def _lacks_this(use: Use, holder: str) -> bool:
    """Whether a bare name means an instance member of the type whose static method `holder` uses it."""
    resolver, targets = use.resolver, use.found.targets
    this = next((scope.this for scope in scopes_of(use.site.scope) if scope.this is not None), None)
    owners = instances(resolver.value(this, use.site)) if this is not None else []
    if len(owners) != 1 or not targets or any(target.shape.kind not in _SIDED_KINDS for target in targets):
        return False
    namesakes = [decl for decl, _ in inheritance.candidates(resolver, owners[0].type, use.name)]
    holders = resolver.reach([Target(d, d) for d, _ in inheritance.candidates(resolver, owners[0].type, holder)])
    is_static = [target.shape.flags & STATIC for target in holders.targets if target.decl.id == use.symbol]
    is_complete = inheritance.is_complete(resolver, owners[0].type, use.name)
    needs_this = any(decl is targets[0].decl for decl in namesakes) and not any(d.flags & STATIC for d in namesakes)
    return bool(is_static) and all(is_static) and needs_this and is_complete
