"""C and C++."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gate.facts.exprs import ANY, Call, Module, Name
from gate.facts.file import Decl, Facts
from gate.languages.cpp import builds, conversions, includes, lookup, operators, tables, validity
from gate.languages.cpp.files import CppExtractor
from gate.languages.cpp.proofs import CppProofs
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.resolve import members
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import Class, Found, Function, Instance, Namespace, Site, Target, TypeDef, Value
from gate.syntax.fingerprints import Fingerprinter


class Cpp(Language):
    family = tables.FAMILY
    hooks_read_arguments = True
    implicit_self = True
    overloads = True
    extensions = True
    default_constructor = False
    call_member = "operator()"
    complete_types = frozenset({"Test", "TestWithParam", "exception", "runtime_error", "enable_shared_from_this"})

    def __init__(self) -> None:
        self.semantics = Semantics(self.family, self, self, self, self, CppProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        return CppExtractor(source.encode(), dialect).facts(fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return includes.entries(path, facts)

    def reexports(self, path: str, alias: Decl) -> bool:
        return alias.table.startswith(tables.GLOBAL) and not includes.is_source(path)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.cpp.generated import is_generated

        return is_generated(missing, tree)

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
        return lookup.narrow(resolver, decls, site)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return builds.is_alternate(decl)

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return validity.accessible(resolver, target, site)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is Namespace:
            return lookup.namespace_member(resolver, value, name, site)
        if base := lookup.base_named(resolver, value.instance if type(value) is Class else value, name):
            return base
        meant = conversions.expanded(resolver, value)
        return (
            members.member(resolver, meant, name, ANY, site)
            if type(meant) is not Function and meant is not value
            else None
        )

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return lookup.free_name(resolver, name, site)

    def other_callee(self, resolver: Resolver, call: Call, site: Site) -> Found | None:
        if type(call.callee) is not Name or call.new:
            return None
        if site.path.endswith(".c"):
            return lookup.undeclared(resolver, call.callee.name, site)
        return operators.by_arguments(resolver, call.callee.name, call, site)

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        return validity.is_virtual(resolver, type_, method)

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        return validity.satisfies(resolver, member, required, contract)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        return conversions.score(resolver, argument, parameter)

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        return operators.candidates(resolver, function, call, site)


LANGUAGE = Cpp()
