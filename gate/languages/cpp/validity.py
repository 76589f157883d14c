"""What C and C++ allow: access, overriding, and which faults the source really proves."""

from __future__ import annotations

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, CONDITIONAL, PRIVATE, PROTECTED, TYPE_KINDS, Decl, Ref, extension_table
from gate.languages.cpp import includes
from gate.languages.cpp.conversions import is_primitive
from gate.languages.cpp.lookup import chain, is_from_library, may_be_generated, narrow
from gate.languages.cpp.tables import FAMILY, FRIEND, GLOBAL, IN_ARGUMENTS, LIST, MEMBER, VIRTUAL
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Found, Instance, Site, Target, TypeDef, Value, instances


def accessible(resolver: Resolver, target: Target, site: Site) -> bool:
    """A function must be declared. A private member is for its class and friends, a protected one for heirs too."""
    shape = target.shape
    if target.inferred and shape.kind == "function" and site.path.endswith(".c"):
        return may_be_generated(resolver, shape.name)
    if not shape.flags & (PRIVATE | PROTECTED) or shape.kind in TYPE_KINDS or not shape.flags & MEMBER:
        return True
    if shape.flags & PROTECTED and not target.bound:
        return True
    around = [resolver.value(scope.this, site) for scope in chain(site) if scope.this is not None]
    types = [each.type for value in around for each in instances(value)]
    if len(types) < len(around) or any(each.table == shape.table for each in types):
        return True
    friends = resolver.view.get(shape.table, FRIEND)
    if any(not friend.data or friend.data[0] in [each.name for each in types] for friend in friends):
        return True
    if shape.flags & PROTECTED:
        inherited = [each for type_ in types for each in inheritance.lineage(resolver, type_)]
        derived = [each.type.table for each in (target.receiver,) if each is not None]
        befriended = any(resolver.view.get(table, FRIEND) for table in derived if table != shape.table)
        return befriended or any(type(each) is not Instance or each.type.table == shape.table for each in inherited)
    return False


def is_virtual(resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
    """A method is virtual if it says so, or if one that it overrides does or may."""
    if any(decl.flags & VIRTUAL for decl, _ in inheritance.candidates(resolver, type_, method.name)):
        return True
    return not all(type(each) is Instance and not each.type.standard for each in inheritance.lineage(resolver, type_))


def satisfies(resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
    """A pure virtual method's own body does not supply it, nor does a namesake that takes other types."""
    if member.table in (required.table, extension_table(FAMILY, contract.type.name)):
        return False
    for own, wanted in zip(member.params, required.params, strict=False):
        if _differ(resolver.declared(member, own.type).value, resolver.declared(required, wanted.type).value):
            return False
    return True


def _differ(one: Value, other: Value) -> bool:
    """Whether two types are surely not the same. Integer types are not told apart, since platforms alias them."""
    if type(one) is Instance and type(other) is Instance:
        return one.type != other.type
    if not all(type(each) is Instance or is_primitive(each) for each in (one, other)):
        return False
    return _sort(one) != _sort(other)


def _sort(value: Value) -> str:
    return (
        "class" if type(value) is not External else value.name if value.name in ("*", "bool", "float", "double") else ""
    )


def review(resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
    """Drop a fault that a macro may mend, and leave to the base one that may come from another build's headers."""
    called = [each.table.removeprefix(IN_ARGUMENTS) for each in chain(site) if each.table.startswith(IN_ARGUMENTS)]
    if any(decl.kind == "macro" for name in called for decl in narrow(resolver, resolver.view.get(GLOBAL, name), site)):
        return None
    closed = includes.sight(resolver, site.path).closed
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
        shared = shape.table == GLOBAL and not site.path.endswith(".c") and includes.sight(resolver, site.path).foreign
        return replace(fault, sure=_is_certain(resolver, shape, site) and not shared)
    return fault


def _is_certain(resolver: Resolver, decl: Decl, site: Site) -> bool:
    """Whether every build means this declaration. Which specialisation of a template applies is not known."""
    if decl.flags & CONDITIONAL or "<" in (decl.members or decl.table):
        return False
    return decl.path in includes.sight(resolver, site.path).certain


def _is_list(resolver: Resolver, arg: x.Expr, site: Site) -> bool:
    """Whether an argument is a macro that may stand for several."""
    name = x.last_name(arg) if isinstance(arg, x.Name | x.Call) else ""
    if not name:
        return False
    macros = [decl for decl in resolver.view.get(GLOBAL, name) if decl.kind == "macro"]
    if not macros and name.isupper():
        return not resolver.find(arg, site).targets and includes.sight(resolver, site.path).open
    return any(decl.flags & LIST for decl in macros)
