"""Which faults the source proves, where Java and C# agree."""

from __future__ import annotations

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import BINDS, FILE, Ref, table_key
from gate.proofs.faults import MISSING_METHOD, NOT_VISIBLE, Fault
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import (
    Found,
    Instance,
    Site,
    Target,
    instances,
)


class NominalProofs(Proofs):
    statics_apart = True

    def is_on_wrong_side(self, resolver: Resolver, target: Target, ref: Ref, site: Site) -> bool:
        """A method reference or `nameof` may name any member on its type. Only a call needs a value."""
        return (
            not target.bound
            and type(ref.expr) is x.Call
            and type(ref.expr.callee) is x.Attr
            and target.decl.kind == "method"
        )

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        callee = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        if fault.rule == NOT_VISIBLE and type(callee) is x.Name and found.targets[-1].decl.kind != "constructor":
            imports = resolver.view.get(table_key(FILE, site.path), callee.name)
            if ref.kind != BINDS and any(decl.kind == "alias" for decl in imports):
                return None  # Its import is reported.
        if type(found.within) is Instance and found.within.type.standard:
            return replace(fault, sure=False)  # A later version of the library may have it.
        if fault.rule == MISSING_METHOD and type(ref.expr) is x.Row:
            held = instances(resolver.value(ref.expr.items[0], site))
            if any(self._inherits_from_library(resolver, each, fault.name) for each in held):
                return None
        if fault.name or not found.targets:
            return fault
        # The source calls a constructor without spelling its name.
        return replace(fault, name=found.targets[-1].decl.symbol.partition("(")[0].rpartition(".")[2])

    def _inherits_from_library(self, resolver: Resolver, value: Instance, name: str) -> bool:
        """The prelude does not repeat in a class the methods of the interfaces that it implements."""
        bases = [base.type for base in inheritance.lineage(resolver, value.type) if type(base) is Instance]
        return any(
            base.standard and base.kind == "class" and inheritance.candidates(resolver, base, name) for base in bases
        )
