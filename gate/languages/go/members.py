"""What `value.name` finds in Go, beyond a type's own fields and methods.

`io.Reader` is the prelude's `io_Reader`. After `type Old = New`, `func (Old) Close()` is a method of `New`.
"""

from __future__ import annotations

from gate.facts.file import Decl
from gate.languages.go import names, packages
from gate.languages.templates import lookup
from gate.resolve import generics
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Members
from gate.resolve.values import (
    ABSENT,
    NOT_LISTED,
    NOT_TYPED,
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

_CONTAINERS = (names.SLICE, names.MAP, names.CHANNEL)


class GoMembers(Members):
    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        return packages.is_visible(target.decl, site.path)

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if found := lookup.other_member(resolver, value, name, site):
            return found
        if type(value) is External:
            return _standard_member(resolver, value, name)
        if type(value) is Namespace:
            return NOT_LISTED if value.name == packages.KEYS_NAMESPACE else None
        if type(value) is Instance and value.type.standard and value.type.name == names.TEXT:
            return NOT_TYPED  # `"x" + kind` has the type of `kind`, and so its methods.
        if found := _method_of_alias(resolver, value, name, site):
            return found
        if name == names.ITEM and isinstance(value, Function | Class):
            return Found(value)  # `Max[int]` looks like indexing, and is `Max` with a type argument.
        if name in (names.FIRST, names.SECOND):
            # Ranging over `func(yield func(K, V) bool)` gives the parameters of `yield`.
            yield_ = generics.parameter(resolver, value, 0, site)
            return Found(generics.parameter(resolver, yield_, 0 if name == names.FIRST else 1, site))
        if type(value) is Instance and value.type.standard and value.type.name in _CONTAINERS and name[0] != "_":
            return Found(OPAQUE, state=ABSENT, within=value)  # A slice has no fields or methods.
        return None


def _standard_member(resolver: Resolver, package: External, name: str) -> Found | None:
    """The prelude has `Handler` of "net/http" as `http_Handler`. A path with a dot is not the standard library's."""
    known = f"{package.name.rpartition('/')[2]}_{name}"
    return resolver.builtin(known) if "." not in package.name and resolver.view.get(resolver.prelude, known) else None


def declared_on_aliases(resolver: Resolver, type_: TypeDef, name: str) -> list[Decl]:
    """The methods called `name` whose receiver is an alias of the type."""
    package = type_.table.rpartition(".")[0]
    aliases = resolver.view.get(type_.table, names.ALIASES)
    return [decl for alias in aliases for decl in resolver.view.get(f"{package}.{alias.data[0]}", name)]


def _method_of_alias(resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
    decls = [decl for each in instances(value) for decl in declared_on_aliases(resolver, each.type, name)]
    targets = [
        Target(decl, decl, bound=type(value) is not Class) for decl in packages.built_with(resolver, decls, site.path)
    ]
    return resolver.reach(targets) if targets else None
