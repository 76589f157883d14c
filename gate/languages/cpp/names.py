"""Where includes lead, and which names a file has.

`#include "cart.h"` evaluates to that file, and makes what it declares available to the one that includes it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from gate.facts.exprs import Module
from gate.facts.file import Decl
from gate.languages.cpp import builds, includes, lookup
from gate.languages.cpp.keywords import PRIMITIVES
from gate.languages.cpp.tables import POINTER
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import Found, Site, Value

_BUILT_IN_TYPES = PRIMITIVES | {" ".join(pair) for pair in product(PRIMITIVES, repeat=2)} | {POINTER}
"""Such as `int` and `unsigned long`. They are the language's own, so a use of one is no use of outside code."""


class CppModules(Modules):
    globals = _BUILT_IN_TYPES

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return includes.find(resolver, module.spec, module.how, site.path)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        return lookup.visible_among(resolver, decls, site)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return builds.is_alternate(decl)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return lookup.free_name(resolver, name, site)
