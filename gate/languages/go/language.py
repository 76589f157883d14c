"""Go."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from gate.facts.exprs import Call, Module
from gate.facts.file import CONTRACT_KINDS, IMPORTS, Decl, Facts, has_arity_of
from gate.languages.generated import Missing, Tree
from gate.languages.go import constraints, interfaces, modules, names, packages, signatures, syntax
from gate.languages.go.declarations import GoExtractor
from gate.languages.go.proofs import GoProofs
from gate.languages.language import Language
from gate.resolve import generics, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import (
    ABSENT,
    NOT_LISTED,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Namespace,
    Site,
    Target,
    TypeDef,
    Value,
    instances,
)
from gate.syntax.fingerprints import Fingerprinter

_KEYS = "<keys>"
_WITHOUT_MEMBERS = ("_slice", "_map", "_chan")


class Go(Language):
    family = "go"
    structural = True
    default_constructor = False
    call_member = names.CALL
    globals = names.BASIC_TYPES | names.BUILTINS
    complete_types = frozenset({
        "_slice", "_map", "_chan", "error", "fmt_Stringer", "context_Context", "sort_Interface", "sync_Mutex",
        "sync_RWMutex", "sync_WaitGroup", "sync_Once", "sync_Locker", "io_Reader", "io_Writer", "io_Closer",
        "io_Seeker", "io_ReadWriter", "io_ReadCloser", "io_WriteCloser", "io_ReadWriteCloser", "io_ReadSeeker",
        "io_StringWriter", "http_Handler", "http_ResponseWriter", "http_Flusher", "http_Hijacker", "http_CloseNotifier",
        "http_RoundTripper",
    })  # fmt: skip

    @cached_property
    def semantics(self) -> Semantics:
        return Semantics(self.family, self, self, self, self, GoProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in modules.DIALECTS:
            return modules.extract(source)
        # The grammar wants the last line ended.
        data = source.encode().removesuffix(b"\n") + b"\n"
        root, generic_methods = syntax.parse_file(data)
        extractor = GoExtractor(data, "go", dialect, root)
        extractor.generic_methods = generic_methods
        return extractor.facts(fingerprinter)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.go import generated

        return generated.is_generated(missing, tree)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return [*self._places(path, facts), *interfaces.listed_interfaces(facts)]

    def _places(self, path: str, facts: Facts) -> Iterable[Decl]:
        return packages.entries(path, facts) if path.endswith(".go") else modules.entries(facts)

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        if module.how != names.KEYS:
            return packages.find(resolver, module.spec, site.path, with_files=module.how == IMPORTS)
        literal = resolver.value(module.args[0], site)
        if any(inheritance.candidates(resolver, each.type, names.ITEM) for each in instances(literal)):
            return Namespace(_KEYS, packages.own_package(resolver, site.path).tables)
        return literal

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        return packages.built_with(resolver, decls, site.path)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return not constraints.is_usual(packages.constraint_of(resolver, decl.path))

    def is_compiled(self, path: str) -> bool:
        return self.semantics.proofs.is_compiled(path)

    def expand(self, resolver: Resolver, call: Call, site: Site) -> Call:
        return signatures.with_results(resolver, call, site)

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return packages.is_visible(target.decl, site.path)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return names.is_exported(name)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is External:
            known = f"{value.name.rpartition('/')[2]}_{name}"
            return (
                resolver.builtin(known)
                if "." not in value.name and resolver.view.get(resolver.prelude, known)
                else None
            )
        if type(value) is Namespace:
            return NOT_LISTED if value.name == _KEYS else None
        if found := packages.method_of_alias(resolver, value, name, site):
            return found
        if name == names.ITEM and isinstance(value, Function | Class):
            return Found(value)
        if name in (names.FIRST, names.SECOND):
            # Ranging over a function gives what it passes to its `yield`.
            return Found(
                generics.parameter(resolver, generics.parameter(resolver, value, 0, site), name == names.SECOND, site)
            )
        if type(value) is Instance and value.type.standard and value.type.name in _WITHOUT_MEMBERS and name[0] != "_":
            return Found(OPAQUE, state=ABSENT, within=value)
        return None

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return packages.free_name(resolver, name, site.path)

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        aliased = packages.declared_on_aliases(resolver, type_, name)
        return bool(aliased) or packages.may_gain_methods(resolver, type_.decls[0])

    def lookup_order(self, resolver: Resolver, type_: TypeDef, inherited: list[Value]) -> Sequence[Value]:
        return interfaces.shallowest_first(resolver, type_, inherited)

    def implied_contracts(self, resolver: Resolver, type_: TypeDef) -> Sequence[Instance]:
        return interfaces.implied_contracts(resolver, type_)

    def dispatches_from(self, ancestor: TypeDef) -> bool:
        """Embedding a struct lends its methods, but a call on it never comes back to the outer type."""
        return ancestor.kind in CONTRACT_KINDS

    def can_supply(self, resolver: Resolver, member: Decl, required: Decl) -> bool:
        """A struct that embeds an interface has its methods, though they have no body."""
        return has_arity_of(member, required)

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        return member.kind == "method" and signatures.may_match(resolver, member, required)


LANGUAGE = Go()
