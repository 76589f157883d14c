"""What a schema can prove of its own references.

`Berth berth = 1;` is broken once `message Berth` is removed. A type that never was in the repository may be imported.
"""

from __future__ import annotations

from gate.languages.proofs import LIKELY, Certainty, Proofs, Use
from gate.resolve.values import Instance


class SchemaProofs(Proofs):
    guard_doubt = "a GraphQL type may be declared in code"

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        return LIKELY


PROOFS = SchemaProofs()
