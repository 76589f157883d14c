"""Tells the resolver where Rust's paths lead, and which declarations a place can see.

`use dock::*` brings in only what the importing module may name, and `log!` is looked up among the macros.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import Module
from gate.facts.file import Decl
from gate.languages.rust import macro_lookup, modules, standard, traits
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules
from gate.resolve.values import Found, Namespace, Site, Value


class RustModules(Modules):
    globals = standard.GLOBALS

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return modules.find(resolver, module, site)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        """The visible ones. Failing those, a private item is kept so that a message can name it; an import is not."""
        decls = traits.in_force(resolver, decls, site)
        if len(decls) == 1 and decls[0].kind != "alias":
            return decls
        here = modules.module_at(site)
        visible = [decl for decl in decls if modules.is_visible(resolver, decl, here)]
        if len(visible) == len(decls):
            return decls
        if decls[0].scope.this is not None:
            # A private field may share its name with a public method.
            kinds = {decl.kind for decl in visible}
            return [decl for decl in decls if decl.kind not in kinds or any(decl is each for each in visible)]
        return visible or [decl for decl in decls if decl.kind != "alias"]

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return modules.is_visible(resolver, decl, namespace.name)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if name.endswith("!"):
            return macro_lookup.find_invoked(resolver, name[:-1], site)
        return macro_lookup.in_file(resolver, name, site)
