"""Java."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from gate.facts import exprs as x
from gate.facts.file import INTERNAL, PRIVATE, PROTECTED, STATIC, TYPE_KINDS, Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.java import packages
from gate.languages.java.definitions import JavaExtractor
from gate.languages.java.proofs import JavaProofs
from gate.languages.nominal import ARITHMETIC, NominalLanguage, may_inherit
from gate.packages.paths import closest
from gate.resolve import members, overloads
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    External,
    Found,
    Instance,
    Namespace,
    Site,
    Target,
    TypeDef,
    Value,
    concrete,
)
from gate.syntax.fingerprints import Fingerprinter

_BOXES = {
    "boolean": "Boolean", "byte": "Byte", "short": "Short", "char": "Character", "int": "Integer", "long": "Long",
    "float": "Float", "double": "Double",
}  # fmt: skip
_UNBOXED = {box: name for name, box in _BOXES.items()}
_NUMBERS = ("byte", "short", "int", "long", "float", "double")
_LISTED_WHOLE = ("Optional", "String", "$Array", "Iterable", "Collection", "List", "Set", "Map", "ArrayList", "HashMap")
"""What a changed result most often becomes. The prelude has every member of these."""
_WIDENINGS = {name: _NUMBERS[at + 1 :] for at, name in enumerate(_NUMBERS)} | {"char": _NUMBERS[2:], "boolean": ()}


class Java(NominalLanguage):
    family = "java"
    methods_apart = True
    prelude_is_global = False
    root_type = "Object"
    complete_types = frozenset(
        {"Object", "Enum", "Record", "Annotation", "Serializable", "Cloneable", "Comparable", "Comparator", "Runnable"}
        | {"AutoCloseable", "Closeable", "Flushable", "Callable", "Iterable", "Iterator", "Supplier", "Consumer"}
        | {"BiConsumer", "Function", "BiFunction", "UnaryOperator", "BinaryOperator", "Predicate", "BiPredicate"}
        | {"Throwable", "Exception", "Error", "RuntimeException", "IllegalArgumentException", "IllegalStateException"}
        | {"IOException", "Number", "CharSequence", "Collection", "List", "Set", "Map", "Entry"}
        | {"AbstractCollection", "AbstractList", "AbstractSet", "AbstractMap", "ArrayList", "HashSet", "HashMap"}
        | {"Appendable", "Reader", "Writer", "InputStream", "OutputStream", "Thread", "EventListener", "AssertionError"}
        | {"UncheckedIOException", "UnsupportedOperationException", "NoSuchElementException"}
    )
    binding_types = frozenset(
        {"AutoCloseable", "Flushable", "Runnable", "Callable", "Comparable", "Comparator", "Iterable", "Iterator"}
        | {"Supplier", "Consumer", "BiConsumer", "Function", "BiFunction", "Predicate", "BiPredicate"}
    )
    widenings = _WIDENINGS
    promotions = ("String", "boolean", "double", "float", "long", "int")

    @cached_property
    def semantics(self) -> Semantics:
        return Semantics(self.family, self, self, self, self, JavaProofs())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        return JavaExtractor(source.encode(), dialect).facts(fingerprinter)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.java import generated

        return generated.is_generated(missing, tree)

    def find_module(self, resolver: Resolver, module: x.Module, site: Site) -> Value:
        if module.how == ARITHMETIC:
            return self.arithmetic(resolver, module, site)
        return packages.find(resolver, module, site)

    def is_standard(self, name: str) -> bool:
        return packages.is_standard(name)

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        if len(decls) < 2:
            return decls
        if decls[0].kind in TYPE_KINDS and all(decl.table == decls[0].table for decl in decls):
            # Several modules or source sets may each have a class of one qualified name.
            return [decl for decl in decls if decl.path == site.path] or closest(decls, site.path)
        seen = [decl for decl in decls if self._sees(resolver, decl, site)]
        return seen if 0 < len(seen) < len(decls) else decls

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return self._sees(resolver, target.decl, site)

    def _sees(self, resolver: Resolver, decl: Decl, site: Site) -> bool:
        if not decl.flags & (PRIVATE | PROTECTED | INTERNAL) or decl.path == site.path:
            return True
        if decl.flags & PRIVATE:
            return False
        if packages.package_of(decl.scope) == packages.package_of(site.scope):
            return True
        # An anonymous class may call a protected constructor from anywhere.
        return bool(decl.flags & PROTECTED) and (decl.kind == "constructor" or may_inherit(resolver, site, decl))

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        return not method.flags & (PRIVATE | STATIC)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return not decl.flags & INTERNAL

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if type(value) is Namespace and value.name and name[:1].islower():
            return Found(packages.named(resolver, f"{value.name}.{name}"))
        if type(value) is Instance and self.standard_name(value) in _LISTED_WHOLE:
            return Found(OPAQUE, state=ABSENT, within=value)
        if type(value) is External and name in ("toString", "hashCode", "equals", "getClass"):
            return members.member(
                resolver, resolver.instance(resolver.builtin(self.root_type).value), name, x.CALLABLE, site
            )
        if type(value) is External and (name.isupper() or not name[:1].isupper()) and not value.name.islower():
            return Found(External(""))  # A field or method of an outside type, which is not itself a type.
        return None

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        if name[:1].islower():
            package = packages.named(resolver, name)
            return Found(package) if type(package) is Namespace or name in ("java", "javax", "org", "com") else None
        imported = packages.imported_from_platform(resolver, site)
        if any(package not in self.platform or name in self.platform[package] for package in imported):
            return resolver.builtin(name)
        return None

    def primitive(self, value: Value) -> str:
        name = self.standard_name(value)
        return _UNBOXED.get(name, name)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        said = super().conversion(resolver, argument, parameter)
        given, wanted = self.standard_name(concrete(argument)), self.standard_name(parameter)
        if said is None and given in _BOXES and parameter is not OPAQUE:
            box = resolver.instance(resolver.builtin(_BOXES[given]).value)
            boxed = self.fit(resolver, box, parameter)
            return boxed // 6 if boxed > 0 else boxed
        if said is None and wanted in _BOXES and type(concrete(argument)) is Instance:
            unboxed = _UNBOXED.get(given, "")
            return 16 if unboxed == wanted else 15 if wanted in _WIDENINGS.get(unboxed, ()) else overloads.NO
        return said


LANGUAGE = Java()
