"""Where includes lead, which names a file has, and the `Module` expressions that stand for C++'s implied calls.

`#include "cart.h"` evaluates to that file, and makes what it declares available to the one that includes it.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import Module
from gate.facts.file import Decl
from gate.languages.cpp import builds, includes, lookup, operators, tables
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import Found, Site, Value


class CppModules(Modules):
    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        if module.how in (tables.QUOTED, tables.ANGLED, tables.NAMED):
            return includes.find(resolver, module.spec, module.how, site.path)
        if module.how == tables.OPERATOR:
            return operators.operator(resolver, module.spec, module.args, site)
        value = resolver.value(module.args[0], site)
        if module.how == tables.POINTEE:
            return operators.pointee(resolver, value, site)
        if module.how == tables.ELEMENT:
            return operators.element(resolver, value, site)
        if module.how == tables.CALLED:
            return operators.called(resolver, value, site)
        if module.how == tables.SLOT:
            return operators.slot(resolver, value, int(module.spec))
        return operators.constructed(value)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        return lookup.visible_among(resolver, decls, site)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return builds.is_alternate(decl)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return lookup.free_name(resolver, name, site)
