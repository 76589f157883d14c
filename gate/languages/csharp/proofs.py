"""Which faults C# source proves.

`cart.Flush()` is only likely to be a fault in a project with packages, since one of them may extend `Cart`.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import (
    ABSTRACT,
)
from gate.languages.csharp import namespaces, projects
from gate.languages.csharp.conversions import is_value_type
from gate.languages.csharp.flags import PARTIAL
from gate.languages.nominal.proofs import NominalProofs, conforming_types
from gate.languages.nominal.scopes import enclosing_types
from gate.languages.nominal.standard_library import platform_types
from gate.languages.nominal.variables import declared_type
from gate.languages.proofs import CERTAIN, LIKELY, VALID, Certainty, Use
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Instance,
    Site,
    Target,
)

_EXTENDS_ANYTHING = lazy(r"Should|Received|DidNotReceive|Returns|(When|Throws|ThrowsAsync|Adapt|Dump|As)$")
"""Assertion, mocking and mapping libraries give these methods to every type."""
_ALL_PROPERTIES = ("Task", "String", "List", "IList", "IReadOnlyList", "IEnumerable", "Dictionary", "__Array")
_OF_NULLABLE = ("Value", "HasValue", "GetValueOrDefault")


class CSharpProofs(NominalProofs):
    def is_exempt(self, use: Use, name: str) -> bool:
        """The file's project does not compile it."""
        return projects.is_left_out(use.resolver, use.site.path)

    def name_absence(self, use: Use) -> Certainty:
        named = use.named
        if _may_be_library_extension(use):
            return VALID
        if type(named) is x.Name and named.space == x.CALLABLE:
            return LIKELY if _may_call_a_package(use) or _in_partial(use.resolver, use.site) else CERTAIN
        may_be_type = type(named) is x.Name and named.space != x.VALUE and use.name[:1].isupper()
        return VALID if may_be_type and _may_be_imported(use) else super().name_absence(use)

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        if _may_be_library_extension(use):
            return VALID
        if receiver.type.standard:
            # Any library may add methods to a standard type, and the prelude has the properties of only a few.
            is_call = type(use.ref.expr) is x.Call
            is_unlisted = bool(_libraries(use)) if is_call else receiver.type.name not in _ALL_PROPERTIES
            return VALID if is_unlisted else LIKELY
        may_be_nullable = use.name in _OF_NULLABLE and is_value_type(receiver)
        may_have_it = may_be_nullable or _may_call_a_package(use) or _has_partial(use.resolver, receiver)
        return LIKELY if may_have_it else CERTAIN

    def is_on_wrong_side(self, use: Use, target: Target) -> bool:
        """A value has no static members. But a property that is named like its type stands for both."""
        named = use.named
        if type(named) is not x.Attr or _may_be_library_extension(use):
            return False
        base = declared_type(named.base)
        if not isinstance(base, x.Name | x.Attr) or not base.name[:1].isupper():
            return target.bound and type(use.ref.expr) is x.Call
        return super().is_on_wrong_side(use, target)

    def method_absence(self, use: Use, type_id: str, method: str) -> Certainty:
        """Another part of a partial class may say `abstract`."""
        is_abstract = any(decl.flags & ABSTRACT for each in conforming_types(use) for decl in each.type.decls)
        return VALID if is_abstract else super().method_absence(use, type_id, method)


PROOFS = CSharpProofs()


def _libraries(use: Use) -> list[str]:
    """The outside namespaces in sight whose contents are unknown."""
    return [name for name in namespaces.sight(use.resolver, use.site).outside if name not in platform_types("csharp")]


def _may_call_a_package(use: Use) -> bool:
    if type(use.ref.expr) is not x.Call:
        return False
    project = projects.of(use.resolver, use.site.path)
    in_reach = projects.reachable(use.resolver, project) if project is not None else ()
    return any(each.packages for each in in_reach) or bool(_libraries(use))


def _may_be_library_extension(use: Use) -> bool:
    """As in `cart.Should()`."""
    return type(use.named) is x.Attr and bool(_EXTENDS_ANYTHING.match(use.name)) and _may_call_a_package(use)


def _may_be_imported(use: Use) -> bool:
    listed = [platform_types("csharp").get(each, ()) for each in namespaces.sight(use.resolver, use.site).outside]
    return bool(_libraries(use)) or any(use.name in names for names in listed)


def _has_partial(resolver: Resolver, value: Instance) -> bool:
    """Whether a part that the build generates could add to a type."""
    lineage = inheritance.lineage(resolver, value.type)
    return any(type(each) is Instance and each.type.decls[0].flags & PARTIAL for each in lineage)


def _in_partial(resolver: Resolver, site: Site) -> bool:
    return any(_has_partial(resolver, each) for each in enclosing_types(resolver, site))
