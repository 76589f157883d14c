"""Which faults Go source proves.

No type says which interfaces it implements. `var _ Closer = File{}` proves that `File` lacks `Close`.
"""

from __future__ import annotations

from gate.facts.file import FOLDER, Ref, table_key
from gate.languages.go import names
from gate.languages.proofs import CERTAIN, LIKELY, Certainty, Proofs, Use
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance

_PASSED_OVER = lazy(r"(^|/)(testdata/|[_.][^/]*$)")
"""The go command skips `testdata/`, and files such as `_old.go` and `.draft.go`."""


class GoProofs(Proofs):
    def is_compiled(self, path: str) -> bool:
        return _PASSED_OVER.search(path) is None

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """A later version of the standard library may have it."""
        return LIKELY if receiver.type.standard else CERTAIN

    def promises_methods(self, ref: Ref) -> bool:
        return False

    def method_absence(self, use: Use, type_id: str, method: str) -> Certainty:
        return LIKELY if method == "String" and _has_stringer(use.resolver, type_id) else CERTAIN

    def blamed_for_method(self, type_id: str) -> str | None:
        """Many uses may prove the same thing, and the type is where to mend it."""
        return type_id


PROOFS = GoProofs()


def _has_stringer(resolver: Resolver, type_id: str) -> bool:
    """Whether `//go:generate stringer -type=Kind` gives the type a `String` method, in a file that git may ignore."""
    path, _, name = type_id.rpartition("::")
    commands = resolver.view.get(table_key(FOLDER, path), names.GENERATES)
    return any("stringer" in each.data and name in each.data for each in commands)
