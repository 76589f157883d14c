"""Rust."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gate.facts.exprs import Module, Space
from gate.facts.file import Decl, Facts, Ref
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.rust import cargo, deref, macro_lookup, members, modules, standard, tables, traits
from gate.languages.rust.items import RustExtractor
from gate.languages.rust.operations import OPERATIONS
from gate.proofs.faults import ARGUMENT_MISMATCH, MISSING_MEMBER, MISSING_NAME, NOT_VISIBLE, Fault
from gate.resolve.resolver import Resolver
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

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        if not modules.is_compiled(resolver, site.path):
            return None
        if fault.rule == NOT_VISIBLE and (trait := traits.missing_import(resolver, found.targets[-1], site)):
            return Fault(fault.symbol, fault.line, MISSING_NAME, trait)
        if fault.rule == NOT_VISIBLE and modules.is_through_import(resolver, ref, found, site):
            return None
        if fault.rule == ARGUMENT_MISMATCH and any(traits.may_be_hidden(resolver, each) for each in found.targets):
            return None
        if type(found.within) is Instance and (found.within.type.kind == "trait" or found.within.type.standard):
            # The value may be of a type that is known to the compiler, and has more than the trait or the prelude.
            fault.sure = False
        if fault.rule == MISSING_MEMBER and traits.may_import_outside(resolver, site.path):
            # An outside trait may be implemented for every type, so only the base can show that the member was ours.
            fault.sure = False
        return fault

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
