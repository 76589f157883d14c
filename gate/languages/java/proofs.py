"""Which faults Java source proves."""

from __future__ import annotations

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import Ref
from gate.languages.nominal.proofs import NominalProofs
from gate.proofs.faults import MISSING_NAME, Fault
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Found,
    Site,
)


class JavaProofs(NominalProofs):
    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        callee = ref.expr.callee if type(ref.expr) is x.Call else None
        if fault.rule == MISSING_NAME and type(callee) is x.Name and callee.space == x.CALLABLE:
            return replace(fault, sure=True)  # A generated class can supply a type, but not a bare method.
        return super().review(resolver, fault, ref, found, site)
