"""Rust."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gate.facts.exprs import Module, Space
from gate.facts.file import Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.rust import cargo, deref, macro_lookup, members, modules, standard, tables, traits
from gate.languages.rust.items import RustExtractor
from gate.languages.rust.operations import OPERATIONS
from gate.languages.rust.proofs import RustProofs
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import Found, Instance, Namespace, Site, Target, TypeDef, Value
from gate.syntax.fingerprints import Fingerprinter


class Rust(Language):
    family = tables.FAMILY
    overloads = True
    extensions = True
    methods_apart = True
    default_constructor = False
    complete_types = frozenset({"Iterator", "IntoIterator"})
    globals = standard.GLOBALS

    def __init__(self) -> None:
        self.semantics = Semantics(self.family, self, self, self, self, RustProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect == cargo.DIALECT:
            return cargo.extract(source)
        return RustExtractor(source.encode(), dialect).facts(fingerprinter)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.rust import generated

        return generated.is_generated(missing, tree)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return modules.entries(path, facts)

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return OPERATIONS.get(module.how, modules.find)(resolver, module, site)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        """What is visible comes first. A hidden item is kept for the sake of the message, a hidden import is not."""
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

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        if traits.missing_import(resolver, target, site):
            return False
        return modules.is_visible(resolver, target.decl, modules.module_at(site)) or members.may_be_passed_over(
            resolver, target, site
        )

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return modules.is_visible(resolver, decl, namespace.name)

    def delegated(self, resolver: Resolver, instance: Instance, name: str, space: Space, site: Site) -> Found | None:
        return deref.behind_pointer(resolver, instance, name, space, site)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        return members.other_member(resolver, value, name, site)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if name.endswith("!"):
            return macro_lookup.invoked(resolver, name[:-1], site)
        return macro_lookup.named(resolver, name, site)

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        return members.is_open(resolver, type_, name)


LANGUAGE = Rust()
