"""Members that ordinary lookup does not find, and the reasons why a missing one may still be there.

`boat.clone()` gives a `Boat` though no source declares `clone`, and `impl Display for Boat` supplies `to_string`.
"""

from __future__ import annotations

from gate.facts.exprs import ANY, SELF, Space
from gate.facts.file import BASES, OPEN
from gate.languages.rust import deref, macro_lookup, modules, standard, tables, traits
from gate.resolve import generics, inheritance, members
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Inheritance, Members
from gate.resolve.tables import in_table
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Lambda,
    MissingModule,
    Namespace,
    Site,
    Target,
    TypeDef,
    Value,
    Variable,
    instances,
    union,
)

_LIBRARY = "::__library"
"""The prelude's module of the standard names that must be imported."""
_ELEMENT_ITERATORS = frozenset({"slice", "vec", "vec_deque", "hash_set", "btree_set"})

_OWNED_AS = {"str": "String", "slice": "Vec"}
"""What `to_owned` gives, where that is another type."""


class RustMembers(Members):
    extensions = True
    methods_apart = True

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        if traits.missing_import(resolver, target, site):
            return False
        is_visible = modules.is_visible(resolver, target.decl, modules.module_at(site))
        return is_visible or _may_be_passed_over(resolver, target, site)

    def delegated(self, resolver: Resolver, instance: Instance, name: str, space: Space, site: Site) -> Found | None:
        return deref.behind_pointer(resolver, instance, name, space, site)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        return _other_member(resolver, value, name, site)


class RustInheritance(Inheritance):
    complete_types = frozenset({"Iterator", "IntoIterator"})

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        return _is_open(resolver, type_, name)


def _other_member(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    """In turn: a module's extras, the prelude's likeness of an outside type, traits, and what `Option` surely lacks."""
    if type(value) is Namespace:
        return _of_module(resolver, value, name, site)
    if isinstance(value, External | MissingModule):
        found = _of_external(resolver, value, name, site)
        if found is not None or (not value.name.rpartition(".")[2][:1].isupper() and not _is_primitive(value)):
            return found
    this = value.instance if type(value) is Class else value
    if name == "to_owned" and type(this) is Instance and this.type.standard and this.type.name in _OWNED_AS:
        return Found(Lambda((), resolver.instance(resolver.builtin(_OWNED_AS[this.type.name]).value, this.args)))
    if name in standard.IDENTITY_METHODS or (name in standard.CONSTRUCTORS and isinstance(this, External | Variable)):
        return Found(Lambda((), this)) if this is not OPAQUE else None
    found = _under_other_name(resolver, value, this, name, site) or traits.member(resolver, value, this, name, site)
    if found is None and name in standard.PROJECTIONS and type(this) is Instance and this.type.name == "Pin":
        return Found(Lambda((), union([*this.args[:1], OPAQUE])))
    if found is not None or type(this) is not Instance:
        return found
    if name == "default" and resolver.view.get(tables.standard_traits_table(this.type.name), "Default"):
        return Found(Lambda((), this))
    wraps = this is value and this.type.standard and this.type.name in ("Option", "Result")
    if wraps and name not in standard.OPTION_AND_RESULT_METHODS and not _is_open(resolver, this.type, name):
        supplied = any(name in names for names in standard.TRAITS.values())
        return None if supplied else Found(OPAQUE, state=ABSENT, within=this)
    return None


def _is_primitive(value: External | MissingModule) -> bool:
    return value.name in standard.PRIMITIVES


def _of_module(resolver: Resolver, module: Namespace, name: str, site: Site) -> Found | None:
    """What a module has beside its items: its private globs, seen from inside, and its crate's macros."""
    if not module.paths:
        return None
    table = module.tables[0]
    found = None
    if modules.is_inside(resolver, modules.module_at(site), table):
        found = in_table(resolver, tables.globs_table(table), name, ANY, site)
        if found.state == FOUND:
            return found
    macros = macro_lookup.in_crate(resolver, module.paths[0], name)
    if macros:
        return resolver.reach([Target(decl, decl) for decl in macros])
    return found if found is not None and found.state != ABSENT else None


def _of_external(resolver: Resolver, value: External | MissingModule, name: str, site: Site) -> Found | None:
    """A member of an outside type or module that the prelude describes, such as `FxHashMap` or `std::vec::IntoIter`."""
    last = value.name.rpartition(".")[2]
    like = "Result" if last.endswith("Result") else standard.LOOK_ALIKES.get(last)
    if like and type(value) is External and value.args:
        type_ = _from_library(resolver, like) or resolver.builtin(like)
        found = members.member(resolver, resolver.instance(type_.value, value.args, False), name, ANY, site)
        # An `IndexMap` is only like a `HashMap`, so a call that does not fit the prelude's method proves nothing.
        if type(function := found.value) is Function:
            return Found(Function(function.targets, False), found.targets)
        return found if found.state == FOUND else None
    if not traits.is_from_standard(value) or not last.islower():
        return None
    if name in ("Iter", "IterMut", "IntoIter", "Drain"):
        if last in _ELEMENT_ITERATORS:
            return resolver.builtin("Iterator")
        name = "MapIter" if last.endswith("_map") else name
    if name[:1].isupper() and resolver.view.get(resolver.prelude, name):
        return resolver.builtin(name)
    return _from_library(resolver, name)


def _from_library(resolver: Resolver, name: str) -> Found | None:
    decls = resolver.view.get(resolver.prelude + _LIBRARY, name)
    return resolver.reach([Target(decl, decl) for decl in decls]) if decls else None


def _other_names(resolver: Resolver, type_: TypeDef) -> list[str]:
    return [decl.data[0] for decl in resolver.view.get(tables.OTHER_NAMES, type_.name)]


def _under_other_name(resolver: Resolver, through: Value, this: Value, name: str, site: Site) -> Found | None:
    """A member from an `impl` that names its type by an alias."""
    targets = []
    for instance in instances(this):
        for alias in _other_names(resolver, instance.type):
            for decl in resolver.view.get(tables.impl_table(alias), name):
                extended = resolver.declared(decl, decl.receiver).value if decl.receiver is not None else OPAQUE
                if inheritance.same_type(instance, extended):
                    bindings = {SELF: this}
                    generics.unify(resolver, extended, instance, bindings, site)
                    targets.append(Target(decl, decl, bindings, bound=type(through) is not Class))
    return resolver.reach(targets, complete=False) if targets else None


def _is_open(resolver: Resolver, type_: TypeDef, name: str) -> bool:
    """Whether a derive, a blanket impl or an `impl` under an alias may give the type this member."""
    view = resolver.view
    if name in standard.ON_EVERY_TYPE or traits.blankets(resolver, name):
        return True
    table = tables.standard_traits_table(type_.name)
    if any(name in supplied and view.get(table, trait) for trait, supplied in standard.TRAITS.items()):
        return True
    if name in standard.ITERATOR_METHODS and view.get(table, "Iterator"):
        return True
    for alias in _other_names(resolver, type_):
        if view.get(tables.impl_table(alias), BASES) or view.get(tables.impl_table(alias), OPEN):
            return True
    return False


def _may_be_passed_over(resolver: Resolver, target: Target, site: Site) -> bool:
    """The compiler skips a member that is not visible, for one that a trait or `Deref` supplies."""
    this = (target.bindings or {}).get(SELF)
    for instance in instances(this) if this is not None else ():
        if members.content(resolver, instance, "deref", site) is not None:
            return True
        if target.decl.kind == "method" and not inheritance.is_complete(resolver, instance.type, target.decl.name):
            return True
    return False
