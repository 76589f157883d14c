"""Which faults Go source proves."""

from __future__ import annotations

import re

from gate.facts.file import FOLDER, Ref, table_key
from gate.languages.go import names
from gate.proofs.faults import MISSING_METHOD, Fault
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import Found, Instance, Site

_PASSED_OVER = re.compile(r"(^|/)(testdata/|[_.][^/]*$)")


class GoProofs(Proofs):
    structural = True

    def is_compiled(self, path: str) -> bool:
        return _PASSED_OVER.search(path) is None

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        fault.sure = fault.sure and not (type(found.within) is Instance and found.within.type.standard)
        if fault.rule == MISSING_METHOD and fault.name == "String" and _has_stringer(resolver, fault.subject):
            fault.sure = False
        return fault


def _has_stringer(resolver: Resolver, type_id: str) -> bool:
    """Whether `//go:generate stringer -type=Kind` gives the type a `String` method, in a file that git may ignore."""
    path, _, name = type_id.rpartition("::")
    commands = resolver.view.get(table_key(FOLDER, path), names.GENERATES)
    return any("stringer" in each.data and name in each.data for each in commands)
