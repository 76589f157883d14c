"""Which faults C and C++ source proves, given that macros and other builds may mend one.

`add(1)` against `int add(int, int);` is sure, but only a suspect if that prototype stands under `#ifdef`.
"""

from __future__ import annotations

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, CONDITIONAL, Decl, Ref
from gate.languages.cpp import includes
from gate.languages.cpp.lookup import is_from_library, may_be_generated, scopes_around, visible_among
from gate.languages.cpp.tables import GLOBAL, IN_ARGUMENTS, LIST, MEMBER
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import Found, Instance, Site


class CppProofs(Proofs):
    abstract_needs_instance = True

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        """Drop a fault that a macro may mend, and leave to the base one that may come from another build's headers."""
        called = [
            each.table.removeprefix(IN_ARGUMENTS) for each in scopes_around(site) if each.table.startswith(IN_ARGUMENTS)
        ]
        if any(
            decl.kind == "macro"
            for name in called
            for decl in visible_among(resolver, resolver.view.get(GLOBAL, name), site)
        ):
            return None
        closed = includes.visibility(resolver, site.path).closed
        if fault.rule == faults.MISSING_NAME:
            return replace(fault, exposed=not closed)
        if fault.rule == faults.MISSING_DEFINITION:
            # A macro may also define the members of a class that it is given.
            owners = [each.receiver.type.name for each in found.targets if each.receiver is not None]
            pure = any(each.decl.flags & ABSTRACT for each in found.targets)
            linked = not found.targets[-1].shape.flags & MEMBER and is_from_library(resolver, fault.name, site)
            generated = any(may_be_generated(resolver, name) for name in (fault.name, *owners))
            return None if pure or linked or generated else fault
        if fault.rule == faults.NOT_VISIBLE and not found.targets[-1].shape.flags & MEMBER:
            return replace(fault, rule=faults.MISSING_NAME, sure=False, subject="", exposed=not closed)
        if fault.rule == faults.NOT_VISIBLE:
            return replace(fault, sure=_is_certain(resolver, found.targets[-1].shape, site))
        if fault.rule == faults.MISSING_MEMBER and type(found.within) is Instance:
            decl = found.within.type.decls[0]
            if any(each.kind == "macro" for each in resolver.view.get(GLOBAL, fault.name)):
                return None
            return replace(fault, sure=_is_certain(resolver, decl, site) and not decl.type_params)
        if fault.rule == faults.ARGUMENT_MISMATCH:
            if type(ref.expr) is x.Call and any(_is_list(resolver, arg, site) for arg in ref.expr.args):
                return None
            shape = found.targets[-1].shape
            # In C++, a header from outside may add an overload to the global namespace.
            shared = (
                shape.table == GLOBAL
                and not site.path.endswith(".c")
                and includes.visibility(resolver, site.path).foreign
            )
            return replace(fault, sure=_is_certain(resolver, shape, site) and not shared)
        return fault


def _is_certain(resolver: Resolver, decl: Decl, site: Site) -> bool:
    """Whether every build means this declaration. Which specialisation of a template applies is not known."""
    if decl.flags & CONDITIONAL or "<" in (decl.members or decl.table):
        return False
    return decl.path in includes.visibility(resolver, site.path).certain


def _is_list(resolver: Resolver, arg: x.Expr, site: Site) -> bool:
    """Whether an argument is a macro that may stand for several."""
    name = x.last_name(arg) if isinstance(arg, x.Name | x.Call) else ""
    if not name:
        return False
    macros = [decl for decl in resolver.view.get(GLOBAL, name) if decl.kind == "macro"]
    if not macros and name.isupper():
        return not resolver.find(arg, site).targets and includes.visibility(resolver, site.path).open
    return any(decl.flags & LIST for decl in macros)
