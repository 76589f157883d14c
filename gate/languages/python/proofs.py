"""Which faults Python source proves."""

from __future__ import annotations

import re

from gate.facts.file import Ref
from gate.languages.python import modules
from gate.proofs.faults import MISSING_MEMBER, Fault
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import Found, Instance, Namespace, Site

_OF_MOCKS = re.compile(r"assert_|(call|await)_(args|count)|(called|return_value|side_effect|mock_calls|reset_mock)$")


class PythonProofs(Proofs):
    abstract_fails_at_call = True
    assignment_declares = True

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        """A subclass may stand in for a standard type, and a mock for anything. Others add to a shared package."""
        standard = type(found.within) is Instance and found.within.type.standard
        shared = type(found.within) is Namespace and modules.extends_path(resolver, found.within)
        if standard or shared or (fault.rule == MISSING_MEMBER and _OF_MOCKS.match(fault.name)):
            fault.sure = False
        return fault
