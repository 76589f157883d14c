"""Which faults the source proves, where Java and C# agree.

`Cart.total()` is a fault if `total` is not static, and the method reference `Cart::total` is none.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.file import BINDS, FILE, table_key
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Proofs, Use
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Instance,
    Target,
    instances,
)


class NominalProofs(Proofs):
    statics_apart = True

    def reported_name(self, use: Use) -> str:
        """`super(a)` calls a constructor without spelling its name."""
        if use.name or not use.found.targets:
            return use.name
        return use.found.targets[-1].decl.symbol.partition("(")[0].rpartition(".")[2]

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """A later version of the standard library may have it."""
        return LIKELY if receiver.type.standard else CERTAIN

    def inaccessibility(self, use: Use) -> Certainty:
        """If the name came by an import, the import is what is reported."""
        if type(use.named) is not x.Name or use.ref.kind == BINDS or use.found.targets[-1].decl.kind == "constructor":
            return CERTAIN
        imports = use.resolver.view.get(table_key(FILE, use.site.path), use.named.name)
        return VALID if any(decl.kind == "alias" for decl in imports) else CERTAIN

    def is_on_wrong_side(self, use: Use, target: Target) -> bool:
        """A method reference or `nameof` may name any member on its type. A call or a read needs a value."""
        named = use.named
        if type(named) is not x.Attr or target.bound or use.ref.kind == BINDS:
            return False
        return type(use.ref.expr) is x.Call if target.decl.kind == "method" else named.space == x.VALUE

    def method_absence(self, use: Use, type_id: str, method: str) -> Certainty:
        is_inherited = any(_inherits_from_library(use.resolver, each, method) for each in conforming_types(use))
        return VALID if is_inherited else CERTAIN


def conforming_types(use: Use) -> Sequence[Instance]:
    """The type whose header a CONFORMS reference stands for."""
    row = use.ref.expr
    return instances(use.resolver.value(row.items[0], use.site)) if type(row) is x.TupleOf else []


def _inherits_from_library(resolver: Resolver, value: Instance, name: str) -> bool:
    """The prelude does not repeat in a class the methods of the interfaces that it implements."""
    bases = [base.type for base in inheritance.lineage(resolver, value.type) if type(base) is Instance]
    return any(
        base.standard and base.kind == "class" and inheritance.candidates(resolver, base, name) for base in bases
    )
