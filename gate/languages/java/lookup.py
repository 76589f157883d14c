"""What a name means in Java, and who may use it.

`Thread` needs no import, `shop.model` is a package inside `shop`, and a member without a modifier stays in its package.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.file import INTERNAL, PRIVATE, PROTECTED, TYPE_KINDS, Decl
from gate.languages.java import packages, properties
from gate.languages.java.inheritance import ROOT_TYPE
from gate.languages.nominal.scopes import may_inherit
from gate.languages.nominal.semantics import NominalMembers
from gate.languages.nominal.standard_library import platform_types, standard_name
from gate.languages.templates import lookup as templates
from gate.packages.paths import closest
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import ABSENT, OPAQUE, External, Found, Instance, Namespace, Site, Target, Value

_LISTED_WHOLE = ("Optional", "String", "$Array", "Iterable", "Collection", "List", "Set", "Map", "ArrayList", "HashMap")
"""The prelude has every member of these, so a use of any other is a fault, as when a `Cart` becomes an `Optional`."""


class JavaModules(Modules):
    prelude_is_global = False

    def find_module(self, resolver: Resolver, module: x.Module, site: Site) -> Value:
        return packages.find(resolver, module, site)

    def is_standard(self, name: str) -> bool:
        return packages.is_standard(name)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        if len(decls) < 2:
            return decls
        if decls[0].kind in TYPE_KINDS and all(decl.table == decls[0].table for decl in decls):
            # Several modules or source sets may each have a class of one qualified name.
            return [decl for decl in decls if decl.path == site.path] or closest(decls, site.path)
        seen = [decl for decl in decls if can_access(resolver, decl, site)]
        return seen if 0 < len(seen) < len(decls) else decls

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return not decl.flags & INTERNAL

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if name[:1].islower():
            package = packages.named(resolver, name)
            return Found(package) if type(package) is Namespace or name in ("java", "javax", "org", "com") else None
        imported = packages.imported_from_platform(resolver, site)
        platform = platform_types("java")
        holder = next((package for package in imported if name in platform.get(package, ())), "")
        if holder and not resolver.view.get(resolver.prelude, name):
            return Found(External(f"{holder}.{name}"))
        if holder or any(package not in platform for package in imported):
            return resolver.builtin(name)
        return None


class JavaMembers(NominalMembers):
    methods_apart = True

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return can_access(resolver, target.decl, site)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is External and value.name == properties.BEAN:
            return properties.member(resolver, value, name, site)
        if (in_template := templates.other_member(resolver, value, name, site)) is not None:
            return in_template
        if type(value) is Namespace and value.name and name[:1].islower():
            return Found(packages.named(resolver, f"{value.name}.{name}"))
        if type(value) is Instance and standard_name(value) in _LISTED_WHOLE:
            return Found(OPAQUE, state=ABSENT, within=value)
        if type(value) is External and name in ("toString", "hashCode", "equals", "getClass"):
            return members.member(
                resolver, resolver.instance(resolver.builtin(ROOT_TYPE).value), name, x.CALLABLE, site
            )
        return None


def can_access(resolver: Resolver, decl: Decl, site: Site) -> bool:
    if not decl.flags & (PRIVATE | PROTECTED | INTERNAL) or decl.path == site.path:
        return True
    if decl.flags & PRIVATE:
        return False
    if packages.package_of(decl.scope) == packages.package_of(site.scope):
        return True
    # An anonymous class may call a protected constructor from anywhere.
    return bool(decl.flags & PROTECTED) and (decl.kind == "constructor" or may_inherit(resolver, site, decl))
