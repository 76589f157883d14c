"""Which faults Python source proves.

`class Store(ABC)` may lack a required method: it is the call `Store()` that fails, and is reported.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, CALLS, Ref
from gate.languages.dynamic_proofs import DynamicProofs
from gate.languages.proofs import LIKELY, Certainty, Use
from gate.languages.python import modules
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.values import Class, Instance, Namespace

_OF_MOCKS = lazy(r"assert_|(call|await)_(args|count)|(called|return_value|side_effect|mock_calls|reset_mock)$")


class PythonProofs(DynamicProofs):
    def name_absence(self, use: Use) -> Certainty:
        """Other distributions add to a package that extends its `__path__`."""
        within = use.found.within
        is_shared = type(within) is Namespace and modules.extends_path(use.resolver, within)
        return LIKELY if is_shared else super().name_absence(use)

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """A subclass may stand in for a standard type, and a mock for anything."""
        return LIKELY if receiver.type.standard or _OF_MOCKS.match(use.name) else super().member_absence(use, receiver)

    def promises_methods(self, ref: Ref) -> bool:
        return ref.kind == CALLS

    def must_be_concrete(self, use: Use) -> Instance | None:
        call = use.ref.expr
        if type(call) is not x.Call or not use.found.targets[0].decl.members:
            return None
        named = use.resolver.find(call.callee, use.site)
        # A variable that holds a class may hold a subclass of it.
        by_name = named.targets and all(target.decl.members for target in named.targets)
        made = named.value.instance if by_name and type(named.value) is Class else None
        if type(made) is not Instance:
            return None
        lineage = inheritance.lineage(use.resolver, made.type)
        is_enforced = any(type(each) is Instance and each.type.decls[0].flags & ABSTRACT for each in lineage)
        return made if is_enforced else None


PROOFS = PythonProofs()
