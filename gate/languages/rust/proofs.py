"""Which faults Rust source proves.

`text.shout()` finds its method even if the trait `Shout` is not imported. The name that is missing is the trait's.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Proofs, Use
from gate.languages.rust import modules, tables, traits
from gate.resolve import members
from gate.resolve.values import Instance, MissingModule, Value, instances

_DEREF = "deref"
_MAX_POINTERS = 3


class RustProofs(Proofs):
    def is_exempt(self, use: Use, name: str) -> bool:
        """No `mod` declaration leads to the file, or the site only repeats the fault of one."""
        return not modules.is_compiled(use.resolver, use.site.path) or _is_through_missing_file(use)

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        if receiver.type.kind == "trait" or receiver.type.standard:
            return LIKELY  # The compiler may know the value's type, which has more than the trait or the prelude.
        # An outside trait may be implemented for every type.
        return LIKELY if traits.may_import_outside(use.resolver, use.site.path) else CERTAIN

    def own_receiver(self, use: Use) -> Instance | None:
        """`Parser`, for a member that a `Box<Arc<Parser>>` does not have."""
        if use.found.targets or use.found.within is not None or type(use.named) is not x.Attr:
            return None
        value: Value | None = use.resolver.value(use.named.base, use.site)
        for _ in range(_MAX_POINTERS):
            held = instances(value) if value is not None else []
            if len(held) != 1:
                return None
            if not held[0].type.standard:
                return held[0]
            value = members.content(use.resolver, held[0], _DEREF, use.site)
        return None

    def forwards_members(self, method: str) -> bool:
        return method == _DEREF

    def inaccessibility(self, use: Use) -> Certainty:
        """If the name came by an import, the import is what is reported."""
        return VALID if modules.is_through_import(use.resolver, use.ref, use.found, use.site) else CERTAIN

    def name_out_of_scope(self, use: Use) -> str | None:
        return traits.missing_import(use.resolver, use.found.targets[-1], use.site) or None

    def argument_misfit(self, use: Use) -> Certainty:
        """The call may mean a namesake that takes other arguments."""
        return VALID if any(traits.may_be_hidden(use.resolver, each) for each in use.found.targets) else CERTAIN


PROOFS = RustProofs()


def _is_through_missing_file(use: Use) -> bool:
    """As in `use crate::tax::vat` without a `tax.rs`. It is `mod tax;` that names the file, and is reported."""
    is_declaration = type(use.named) is x.Module and use.named.how in (tables.CHILD, tables.AT_PATH)
    return type(use.found.value) is MissingModule and use.found.value.sure and not is_declaration
