"""Follows the names of properties from a class, as queries and mappings spell them.

From `Owner`, `pets.name` reaches the field `Owner.pets`, which is a `List<Pet>`, and then `Pet.name`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.facts import exprs as x
from gate.facts.file import STATIC, Decl
from gate.frameworks import places, stubs
from gate.frameworks.places import Place
from gate.frameworks.primitive import LinkedFile
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    UNLISTED,
    Class,
    External,
    Found,
    Instance,
    Site,
    Target,
    Value,
    bindings_of,
    concrete,
    substitute,
    without_null,
)

_STORED_KINDS = ("field", "property")


def held_type(value: Value, item: int = -1) -> Instance | None:
    """The repository's own type that a value has, or that a library's container holds: `Pet` for `List<Pet>`."""
    value = concrete(without_null(value.instance if type(value) is Class else value))
    if type(value) is Instance and not value.type.standard:
        return value
    return held_type(value.args[item]) if isinstance(value, Instance | External) and value.args else None


def type_argument(resolver: Resolver, value: Value, generic: tuple[str, ...]) -> Instance | None:
    """The first type argument that `value` gives one of these stubs: `Pet` for a `Repository<Pet, Long>`."""
    held = places.type_meant(resolver, value)
    for ancestor in inheritance.lineage(resolver, held.type) if held is not None else ():
        if held and type(ancestor) is Instance and stubs.matches(generic, [stubs.full_name(ancestor.type.decls[0])]):
            return held_type(substitute(ancestor.args[0], bindings_of(held))) if ancestor.args else None
    return None


def find(resolver: Resolver, holder: Instance, name: str, getters: Sequence[str] = ()) -> Found:
    """The field or property `name`, however private. Else a method such as `getName`, if `getters` has `get`."""
    for spelled in (name, *[prefix + name[:1].upper() + name[1:] for prefix in getters]):
        for decl, at in inheritance.candidates(resolver, holder.type, spelled):
            is_wanted = decl.kind in _STORED_KINDS if spelled is name else decl.kind == "method" and not decl.params
            if is_wanted and not decl.flags & STATIC:
                ancestor = substitute(inheritance.lineage(resolver, holder.type)[at], bindings_of(holder))
                bindings = bindings_of(ancestor) if type(ancestor) is Instance else None
                return Found(substitute(resolver.declared(decl, decl.value).value, bindings), (Target(decl, decl),))
    is_complete = inheritance.is_complete(resolver, holder.type, name)
    return Found(OPAQUE, state=ABSENT if is_complete else UNLISTED, within=holder)


def follow(
    resolver: Resolver, holder: Instance | None, names: Sequence[str], getters: Sequence[str] = ()
) -> Iterator[tuple[str, Found]]:
    """Each step, as long as the one before it leads to one of the repository's types."""
    for name in names:
        if holder is None or not name.isidentifier():
            return
        found = find(resolver, holder, name, getters)
        yield name, found
        holder = held_type(found.value)


def decorated(file: LinkedFile, names: tuple[str, ...]) -> Iterator[tuple[Place, Decl]]:
    """Each decorator in the file with one of these full names, and what it stands on."""
    for place in places.spelled(places.Where(decorated=names), file.facts) if names else ():
        if place.decl is not None and is_one_of(file.resolver, place.expr, names, file.site(place.decl)):
            yield place, place.decl


def is_one_of(resolver: Resolver, decorator: x.Expr, names: tuple[str, ...], site: Site) -> bool:
    return stubs.matches(names, stubs.found_names(resolver, resolver.find(stubs.applied(decorator), site)))


def lower_first(name: str) -> str:
    """`Owner` gives `owner`, and `URL` stays as it is."""
    return name if name[:2].isupper() and len(name) > 1 and name[1].isalpha() else name[:1].lower() + name[1:]
