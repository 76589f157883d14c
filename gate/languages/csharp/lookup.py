"""What a name means in C#, where ordinary lookup does not say.

`[Obsolete]` means `ObsoleteAttribute`, and `services.AddShop()` may be an extension method for an outside type.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE
from gate.facts.file import Decl, extension_table
from gate.languages.csharp import framework_extensions, namespaces, projects
from gate.languages.csharp.builtin_types import ROOT_TYPE
from gate.languages.csharp.calls import ATTRIBUTE, OWN_TYPE
from gate.languages.csharp.inheritance import standard_methods
from gate.languages.csharp.intrinsics import is_interface_name
from gate.languages.csharp.members import BY_NAME
from gate.languages.csharp.razor import lookup as razor
from gate.languages.csharp.visibility import available_to, can_access
from gate.languages.nominal.semantics import NominalMembers
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import inheritance, members, scopes
from gate.resolve.resolver import Resolver, prelude_path
from gate.resolve.semantics import Modules
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    Class,
    External,
    Found,
    Instance,
    Namespace,
    Site,
    Target,
    Value,
    Variable,
    concrete,
    instances,
    without_null,
)


class CSharpModules(Modules):
    def find_module(self, resolver: Resolver, module: x.Module, site: Site) -> Value:
        if module.how == razor.IMPLIED:
            return razor.implied(resolver, site.path)
        return namespaces.find(resolver, module, site)

    def is_standard(self, name: str) -> bool:
        return namespaces.is_standard(name)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return decl.kind != "namespace"

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if aliases := namespaces.global_aliases(resolver, name, site):
            return resolver.reach([Target(decl, decl) for decl in aliases])
        project = projects.of(resolver, site.path)
        for using in project.usings if project is not None else ():
            if using.startswith(f"{name}="):
                return Found(namespaces.dotted(resolver, using.partition("=")[2], site))
        if found := razor.other_name(resolver, name, site):
            return found
        if name.endswith(ATTRIBUTE) and name != ATTRIBUTE:
            return _as_attribute_class(resolver, scopes.lookup(resolver, name.removesuffix(ATTRIBUTE), TYPE, site))
        return Found(External(name)) if namespaces.is_shared(name) else None

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        return available_to(resolver, decls, site)


class CSharpMembers(NominalMembers):
    extensions = True

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return can_access(resolver, target.decl, site)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if name == OWN_TYPE:
            return _own_type(value)
        if found := razor.other_member(resolver, value, name, site):
            return found
        if type(value) is Namespace:
            if name.endswith(ATTRIBUTE) and name != ATTRIBUTE:
                plain = members.member(resolver, value, name.removesuffix(ATTRIBUTE), TYPE, site)
                if (found := _as_attribute_class(resolver, plain)) is not None:
                    return found
            outside = namespaces.outside_member(resolver, value, name)
            return Found(outside) if outside is not None else None
        if not isinstance(value, External | Variable | Instance):
            return None
        own = None if name in standard_methods() else self._extension(resolver, value, name, site)
        return own if own and own.targets else framework_extensions.find(resolver, value, name, site) or own

    def _extension(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        listed = available_to(resolver, resolver.view.get(extension_table("csharp", BY_NAME), name), site)
        if not listed and type(value) is Instance and value.type.decls[0].path == prelude_path("csharp"):
            return Found(OPAQUE, state=ABSENT, within=value)  # The proofs allow for methods from packages.
        fitting = [decl for decl in listed if _may_extend(resolver, decl, value)]
        targets = [Target(decl, decl, {SELF: value}, bound=True, inferred=True) for decl in fitting]
        return resolver.reach(targets, complete=False) if targets else None

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """A lambda suits `Expression<Func<T>>` as it would `Func<T>`."""
        return base.args[0] if base.args and standard_name(base) == "Expression" else base


def _as_attribute_class(resolver: Resolver, found: Found) -> Found | None:
    """`[Name]` means `NameAttribute`, or else an attribute class that is called just `Name`."""
    held = instances(found.value.instance) if found.state == FOUND and type(found.value) is Class else []
    ancestors = [each for instance in held for each in inheritance.lineage(resolver, instance.type)[1:]]
    return found if any(standard_name(each).endswith(ATTRIBUTE) for each in ancestors) else None


def _may_extend(resolver: Resolver, extension: Decl, value: Value) -> bool:
    """Whether a call on a value whose ancestors are unknown can be taken to mean an extension method."""
    extended = without_null(resolver.declared(extension, extension.receiver or x.UNKNOWN).value)
    if (type(extended) is Variable and extended.bound is OPAQUE) or standard_name(extended) == ROOT_TYPE:
        return True
    if type(value) is Instance and inheritance.is_complete(resolver, value.type, extension.name):
        return False
    # In `services.AddShop()`, the outside `IServiceCollection` may have an `Add` of its own, but hardly an `AddShop`.
    short = inheritance.short_name(concrete(extended)) or _stub_name(concrete(extended))
    is_member = type(value) is External and "." in value.name
    may_apply = is_interface_name(short) or (bool(short) and is_member)
    return may_apply and not extension.name[1:].islower()


def _stub_name(value: Value) -> str:
    is_stub = type(value) is Instance and value.type.standard and value.type.decls[0].path != prelude_path("csharp")
    return standard_name(value).partition(x.ARITY)[0] if is_stub else ""


def _own_type(value: Value) -> Found:
    """The type that a `new(...)` without one makes, as if the source had named it."""
    if type(value) is not Instance:
        return Found(OPAQUE)
    return Found(Class(value), tuple([Target(decl, decl) for decl in value.type.decls]))
