"""Methods that depend on a trait being in scope: those of blanket impls, and of impls for outside types.

After `impl Shout for str`, `"a".shout()` means that method only in a file that imports `Shout`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY, SELF, TYPE
from gate.facts.file import BASES, STAR, Decl, Scope, table_key
from gate.languages.rust import standard, tables
from gate.resolve import arguments, inheritance, scopes
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    Class,
    External,
    Found,
    Instance,
    MissingModule,
    Namespace,
    Opaque,
    Site,
    Target,
    Value,
    instances,
    options,
)


def is_ours(value: Value) -> bool:
    """Whether a value's type is declared in this repository."""
    return any(not each.type.standard for each in instances(value))


def is_from_standard(value: External | MissingModule) -> bool:
    return value.name.partition(".")[0] in standard.CRATES


def unnamed_imports(resolver: Resolver, path: str) -> list[Value]:
    decls = resolver.view.get(table_key(tables.UNNAMED_IMPORTS, path), STAR)
    return [each for decl in decls for each in options(resolver.declared(decl, decl.value).value)]


def may_import_outside(resolver: Resolver, path: str) -> bool:
    """Whether a file may have a trait from another project in scope. A glob can pass one on."""
    paths, seen = [path], {path}
    while paths:
        for each in unnamed_imports(resolver, paths.pop()):
            if isinstance(each, External | MissingModule) and not is_from_standard(each):
                return True
            further = [file for file in each.paths if file not in seen] if type(each) is Namespace else []
            seen.update(further)
            paths += further
    return False


def _in_scope(resolver: Resolver, trait: Instance, site: Site) -> bool:
    named = scopes.lookup(resolver, trait.type.name, TYPE, site).value
    if any(type(each) is Class and inheritance.same_type(trait, each.instance) for each in options(named)):
        return True
    scope: Scope | None = site.scope
    while scope is not None:
        if scope.contract is not None and inheritance.same_type(trait, resolver.value(scope.contract, site)):
            return True
        scope = scope.parent
    imported = unnamed_imports(resolver, site.path)
    # A prelude module may pass a trait on without its name.
    globbed = [path for each in imported if type(each) is Namespace for path in each.paths]
    imported += [each for path in globbed for each in unnamed_imports(resolver, path)]
    return any(type(each) is Class and inheritance.same_type(trait, each.instance) for each in imported)


def _is_for_outside_type(resolver: Resolver, decl: Decl) -> bool:
    return decl.receiver is not None and not is_ours(resolver.declared(decl, decl.receiver).value)


def in_force(resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
    """Leave out the members of impls whose trait is not in scope, where something else could be meant."""
    kept, doubtful = [], False
    for decl in decls:
        contract = decl.scope.contract if decl.receiver is not None and decl.kind == "method" else None
        if contract is None or not (len(decls) > 1 or _is_for_outside_type(resolver, decl)):
            kept.append(decl)
            continue
        trait = resolver.declared(decl, contract).value
        if type(trait) is not Instance or trait.type.standard or _in_scope(resolver, trait, site):
            kept.append(decl)
        else:
            doubtful = doubtful or not _is_for_outside_type(resolver, decl)
    # The trait's own declaration is among them, and must not take the place of its implementation.
    return decls if len(kept) == len(decls) or (doubtful and all(d.receiver is None for d in kept)) else kept


def missing_import(resolver: Resolver, target: Target, site: Site) -> str:
    """The name of the trait that a method call on a concrete type needs in scope, if it is not."""
    decl, this = target.decl, (target.bindings or {}).get(SELF)
    contract = decl.scope.contract
    if contract is None or decl.receiver is None or decl.kind != "method" or decl.path == site.path:
        return ""
    if not target.bound or type(this) is not Instance or this.type.standard or this.type.kind == "trait":
        return ""
    trait = resolver.declared(decl, contract).value
    if type(trait) is not Instance or trait.type.standard or _in_scope(resolver, trait, site):
        return ""
    return trait.type.name


def may_be_hidden(resolver: Resolver, target: Target) -> bool:
    """Whether a call may mean a method that the source does not show, instead of this one."""
    decl = target.decl
    is_method_call = target.bound and decl.kind == "method"
    return (is_method_call and not arguments.takes_receiver(decl)) or _is_for_outside_type(resolver, decl)


def blankets(resolver: Resolver, name: str) -> list[Decl]:
    """The blanket impls of the traits that have a method called `name`."""
    names = dict.fromkeys(decl.data[0] for decl in resolver.view.get(tables.TRAIT_METHODS, name))
    return [impl for trait in names for impl in resolver.view.get(tables.BLANKETS, trait)]


def member(resolver: Resolver, through: Value, this: Value, name: str, site: Site) -> Found | None:
    """A method of a trait in scope that `this` has by a blanket impl, or by an impl for an outside type."""
    if type(this) is Opaque or not resolver.view.get(tables.TRAIT_METHODS, name):
        return None
    bound = type(through) is not Class
    for impl in [*inheritance.extensions_of(resolver, this, BASES), *blankets(resolver, name)]:
        trait = resolver.declared(impl, impl.value).value
        decls = resolver.view.get(trait.type.table, name) if type(trait) is Instance else ()
        if type(trait) is not Instance or not decls or not _in_scope(resolver, trait, site):
            continue
        if impl.data:
            if not all(_may_have(resolver, this, resolver.declared(impl, each).value) for each in impl.bases):
                continue
            table, parameter = impl.data
            own = [Target(d, d, {parameter: this}, bound=bound) for d in resolver.view.get(table, name)]
            if own := [target for target in own if target.decl.path == impl.path]:
                return resolver.reach(own, ANY, complete=False)
        return resolver.reach([Target(d, d, {SELF: this}, bound=bound) for d in decls], ANY, complete=False)
    return None


def _may_have(resolver: Resolver, value: Value, bound: Value) -> bool:
    """Whether `value`, or what it points to, may implement the trait `bound`."""
    if type(bound) is not Instance:
        return True
    pointed = [value, *[arg for each in instances(value) if each.type.standard for arg in each.args[:1]]]
    held = [each for one in pointed for each in instances(one)]
    if any(inheritance.as_ancestor(resolver, each, bound) for each in held):
        return True
    stated = [resolver.declared(impl, impl.value).value for impl in inheritance.extensions_of(resolver, value, BASES)]
    if any(inheritance.same_type(bound, each) for each in stated):
        return True
    return bool(resolver.view.get(tables.BLANKETS, bound.type.name)) or (bound.type.standard and not held)
