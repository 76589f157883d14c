"""Which faults Rust's source proves.

A call of a method whose trait is not imported is found, but hidden. It is reported as a missing name: the trait's.
"""

from __future__ import annotations

from gate.facts.file import Ref
from gate.languages.rust import modules, traits
from gate.proofs.faults import ARGUMENT_MISMATCH, MISSING_MEMBER, MISSING_NAME, NOT_VISIBLE, Fault
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import Found, Instance, Site


class RustProofs(Proofs):
    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        if not modules.is_compiled(resolver, site.path):
            return None
        if fault.rule == NOT_VISIBLE and (trait := traits.missing_import(resolver, found.targets[-1], site)):
            return Fault(fault.symbol, fault.line, MISSING_NAME, trait)
        if fault.rule == NOT_VISIBLE and modules.is_through_import(resolver, ref, found, site):
            return None
        if fault.rule == ARGUMENT_MISMATCH and any(traits.may_be_hidden(resolver, each) for each in found.targets):
            return None
        if type(found.within) is Instance and (found.within.type.kind == "trait" or found.within.type.standard):
            # The value may be of a type that is known to the compiler, and has more than the trait or the prelude.
            fault.sure = False
        if fault.rule == MISSING_MEMBER and traits.may_import_outside(resolver, site.path):
            # An outside trait may be implemented for every type, so only the base can show that the member was ours.
            fault.sure = False
        return fault
