"""Which faults C# source proves."""

from __future__ import annotations

import re

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import (
    ABSTRACT,
    Ref,
)
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.conversions import is_value_type
from gate.languages.csharp.flags import PARTIAL
from gate.languages.nominal.proofs import NominalProofs
from gate.languages.nominal.scopes import scopes_of
from gate.languages.nominal.standard_library import platform_types
from gate.proofs.faults import MISSING_MEMBER, MISSING_METHOD, MISSING_NAME, Fault
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Found,
    Instance,
    Site,
    Target,
    instances,
)

_EXTENDS_ANYTHING = re.compile(r"Should|Received|DidNotReceive|Returns|(When|Throws|ThrowsAsync|Adapt|Dump|As)$")
"""Assertion, mocking and mapping libraries give these methods to every type."""
_ALL_PROPERTIES = ("Task", "String", "List", "IList", "IReadOnlyList", "IEnumerable", "Dictionary", "__Array")
_OF_NULLABLE = ("Value", "HasValue", "GetValueOrDefault")


class CSharpProofs(NominalProofs):
    def is_on_wrong_side(self, resolver: Resolver, target: Target, ref: Ref, site: Site) -> bool:
        """A value has no static members. But a property that is named like its type stands for both."""
        named = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        if type(named) is not x.Attr:
            return False
        if not isinstance(named.base, x.Name | x.Attr) or not named.base.name[:1].isupper():
            return target.bound and type(ref.expr) is x.Call
        return super().is_on_wrong_side(resolver, target, ref, site)

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        if projects.is_left_out(resolver, site.path):
            return None
        callee = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        is_absent_call = fault.rule in (MISSING_NAME, MISSING_MEMBER) and type(ref.expr) is x.Call
        has_packages = is_absent_call and self._has_packages(resolver, site)
        if has_packages and type(callee) is x.Attr and _EXTENDS_ANYTHING.match(fault.name):
            return None
        if fault.rule == MISSING_NAME and type(callee) is x.Name:
            if callee.space == x.CALLABLE:
                return replace(fault, sure=not has_packages and not _in_partial(resolver, site))
            if (
                callee.space != x.VALUE
                and fault.name[:1].isupper()
                and self._may_be_imported(resolver, fault.name, site)
            ):
                return None
        elif type(found.within) is Instance and found.within.type.standard:
            # Any library may add methods to a standard type, and the prelude has the properties of only a few.
            is_call = type(ref.expr) is x.Call
            if self._libraries(resolver, site) if is_call else found.within.type.name not in _ALL_PROPERTIES:
                return None
        elif fault.rule == MISSING_MEMBER and type(found.within) is Instance:
            if fault.name in _OF_NULLABLE and is_value_type(found.within):
                return replace(fault, sure=False)
            if has_packages or _has_partial(resolver, found.within):
                return replace(fault, sure=False)
        elif fault.rule == MISSING_METHOD and type(ref.expr) is x.Row:
            held = instances(resolver.value(ref.expr.items[0], site))
            if any(decl.flags & ABSTRACT for each in held for decl in each.type.decls):
                return None
        return super().review(resolver, fault, ref, found, site)

    def _libraries(self, resolver: Resolver, site: Site) -> list[str]:
        """The outside namespaces in sight whose contents are unknown."""
        outside = namespaces.sight(resolver, site).outside
        return [name for name in outside if name not in platform_types("csharp")]

    def _has_packages(self, resolver: Resolver, site: Site) -> bool:
        project = projects.of(resolver, site.path)
        in_reach = projects.reachable(resolver, project) if project is not None else ()
        return any(each.packages for each in in_reach) or bool(self._libraries(resolver, site))

    def _may_be_imported(self, resolver: Resolver, name: str, site: Site) -> bool:
        listed = [platform_types("csharp").get(each, ()) for each in namespaces.sight(resolver, site).outside]
        return bool(self._libraries(resolver, site)) or any(name in names for names in listed)


def _has_partial(resolver: Resolver, value: Instance) -> bool:
    """Whether a part that the build generates could add to a type."""
    lineage = inheritance.lineage(resolver, value.type)
    return any(type(each) is Instance and each.type.decls[0].flags & PARTIAL for each in lineage)


def _in_partial(resolver: Resolver, site: Site) -> bool:
    selves = [scope.this for scope in scopes_of(site.scope) if scope.this is not None]
    return any(_has_partial(resolver, each) for this in selves for each in instances(resolver.value(this, site)))
