"""TypeScript and JavaScript, with JSX."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from gate.facts.exprs import Module, Name
from gate.facts.file import FILE, PRIVATE, PROTECTED, WILD, Decl, Facts, Scope
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.typescript import extractor, generated, lookups, manifests, modules
from gate.languages.typescript.builtins import GLOBAL_NAMES
from gate.languages.typescript.names import CALL, COMMONJS, EXPORTS, FAMILY, TYPED, TYPED_ENDINGS, WHOLE
from gate.languages.typescript.proofs import TypeScriptProofs
from gate.languages.typescript.workspaces import package_entry
from gate.packages.paths import exists
from gate.resolve import inheritance
from gate.resolve.overloads import NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Semantics
from gate.resolve.values import (
    OPAQUE,
    Found,
    Function,
    Instance,
    Lambda,
    Namespace,
    Record,
    Site,
    Target,
    TypeDef,
    Value,
    instances,
)
from gate.syntax.fingerprints import Fingerprinter

_DECLARATION_FILES = (".d.ts", ".d.mts", ".d.cts")
_PRIMITIVES = ("String", "Number", "Boolean")


class TypeScript(Language):
    family = FAMILY
    extensions = True
    inherits_constructors = True
    assignment_declares = True
    root_type = "Object"
    call_member = CALL
    complete_types = frozenset(
        {"Object", "Error", "TypeError", "RangeError", "SyntaxError", "Map", "Set", "Array", "EventEmitter"}
        | {"Iterable", "AsyncIterable", "Disposable", "AsyncDisposable"}
    )
    globals = GLOBAL_NAMES
    data_endings = (".json",)

    @cached_property
    def semantics(self) -> Semantics:
        return Semantics(self.family, self, self, self, self, TypeScriptProofs())

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        return generated.is_generated(missing, tree)

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in manifests.DIALECTS:
            return manifests.extract(source, dialect)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterator[Decl]:
        if facts.gap:
            yield Decl(EXPORTS, WILD, "marker", Scope(FILE))
        if path.endswith(_DECLARATION_FILES):
            # A declaration file may export all that it declares, and may describe a CommonJS module.
            taken = {decl.name for decl in facts.decls if decl.table == EXPORTS}
            names = {decl.name for decl in facts.decls if decl.table == FILE and decl.kind not in ("alias", "marker")}
            yield Decl(EXPORTS, COMMONJS, "marker", Scope(FILE))
            yield from (Decl(EXPORTS, name, "alias", Scope(FILE), Name(name)) for name in sorted(names - taken))
        for decl in facts.decls if path.endswith("package.json") else ():
            if decl.name == "name":
                yield package_entry(decl.data[0], path)

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        return modules.find(resolver, module.spec, module.how, site.path)

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        return name not in ("default", WHOLE, COMMONJS)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        return lookups.member(resolver, value, name, site)

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        return lookups.global_name(resolver, name, site)

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """A value of an enum is a string or a number, and has none of the enum's members."""
        return OPAQUE if base.type.kind == "enum" else base

    def checks_arguments(self, decl: Decl, site: Site) -> bool:
        return bool(decl.flags & TYPED) and site.path.endswith(TYPED_ENDINGS)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        """Types are structural and literals are widened, so little but a primitive of the wrong kind rules one out."""
        given, wanted = _primitive(argument), _primitive(parameter)
        if type(argument) is Instance and not given and inheritance.as_ancestor(resolver, argument, parameter):
            return None
        plain = all(isinstance(each, Instance | Lambda | Function | Record) for each in (argument, parameter))
        return NO if plain and given != wanted else UNDECIDED

    def is_dynamic(self, path: str) -> bool:
        return not path.endswith(TYPED_ENDINGS)

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """A declaration file may say more of a JavaScript class than its source does."""
        decl = type_.decls[0]
        return not decl.flags & TYPED and exists(resolver, decl.path.rpartition(".")[0] + ".d.ts")

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        decl = target.decl
        if not decl.flags & (PRIVATE | PROTECTED) or not site.path.endswith(TYPED_ENDINGS):
            return True
        scope: Scope | None = site.scope
        while scope is not None:
            for this in instances(resolver.value(scope.this, site)) if scope.this is not None else ():
                lineage = inheritance.lineage(resolver, this.type)[: 1 if decl.flags & PRIVATE else None]
                if any(type(each) is not Instance or each.type.table == decl.table for each in lineage):
                    return True
            scope = scope.parent
        return False


def _primitive(value: Value) -> str:
    return value.type.name if type(value) is Instance and value.type.standard and value.type.name in _PRIMITIVES else ""


LANGUAGE = TypeScript()
