"""Which faults Java source proves.

A generated class can supply the type in `new CartBuilder()`, but nothing can supply the method in a bare `total()`.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.languages.nominal.proofs import NominalProofs
from gate.languages.proofs import CERTAIN, Certainty, Use


class JavaProofs(NominalProofs):
    def name_absence(self, use: Use) -> Certainty:
        named = use.named
        is_bare_call = type(use.ref.expr) is x.Call and type(named) is x.Name and named.space == x.CALLABLE
        return CERTAIN if is_bare_call else super().name_absence(use)


PROOFS = JavaProofs()
