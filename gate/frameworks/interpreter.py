"""Answers the resolver's questions about frameworks, by passing each to the packs that it concerns.

`room.stays` finds no member, and `Room` inherits from `django.db.models.Model`, so the Django pack is asked.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, TYPE_KINDS, Decl, Facts
from gate.frameworks import stubs
from gate.frameworks.catalog import Catalog
from gate.frameworks.primitives import closed, decorators
from gate.resolve import inheritance
from gate.resolve.frameworks import Frameworks, FrameworkUse, Implied, Start
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    Class,
    External,
    Found,
    Function,
    Inherited,
    Instance,
    Site,
    Target,
    TypeDef,
    Value,
    instances,
)

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Interpreter(Frameworks):
    """One for each resolver. Whether a pack has been loaded yet never alters an answer."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.has_stubs = catalog, False
        self._shared_tables = f"{catalog.family}|"
        self._module_tables: dict[str, str] = {}

    # Stubs

    def shipped(self, table: str) -> Sequence[Decl]:
        """What stubs declare in a table: in one of their own, or in that of their package or namespace."""
        is_shared = table.startswith(self._shared_tables)
        module = table[len(self._shared_tables) :] if is_shared else stubs.module_of(table)
        pack = self.catalog.of_name(module) if module else None
        stub = pack.stub(module) if pack is not None else None
        if stub is None:
            return ()
        self.has_stubs = True
        return stub.tables.get(table, ())

    def module_table(self, module: str) -> str:
        table = self._module_tables.get(module)
        if table is None:
            pack = self.catalog.of_name(module)
            stub = pack.stub(module) if pack is not None else None
            table = self._module_tables[module] = stub.exports if stub is not None else ""
        return table

    def packs_of(self, names: Iterable[str]) -> list[Pack]:
        return [self.catalog.pack(key) for key in sorted(set(map(self.catalog.key_of, names)) - {""})]

    # Members and arguments

    def member(self, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if not self.catalog.listings:
            return found
        this = value.instance if type(value) is Class else value.value if type(value) is Inherited else value
        held, is_missing = instances(this), found.state != FOUND
        packs: Sequence[Pack] = ()
        if len(held) == 1:
            type_ = held[0].type
            ask = self._packs_around if is_missing else self._packs_above
            packs = resolver.view.memo(("packs", is_missing, type_.key), (), ask, resolver, type_)
        elif is_missing and type(value) is Function:
            packs = self._packs_decorating(resolver, [target.decl for target in value.targets])
        for pack in packs:
            for primitive in pack.primitives("member"):
                found = primitive.member(pack, resolver, value, name, found, site)
        if found.state != FOUND and len(held) == 1 and (own := stubs.full_name(held[0].type.decls[0])):
            # A stub lists only what inference needs. The rest is outside code, as it would be without the stub.
            return found if found.within is not None and found.within != held[0] else Found(External(f"{own}.{name}"))
        return found

    def _packs_above(self, resolver: Resolver, type_: TypeDef) -> list[Pack]:
        """Of the stubs among a type's ancestors."""
        ancestors = [each for each in inheritance.lineage(resolver, type_) if type(each) is Instance]
        return self.packs_of(stubs.full_name(each.type.decls[0]) for each in ancestors)

    def _packs_around(self, resolver: Resolver, type_: TypeDef) -> list[Pack]:
        """Of all its ancestors, and of their decorators."""
        ancestors = [each for each in inheritance.lineage(resolver, type_) if type(each) is Instance]
        decorating = self._packs_decorating(resolver, [decl for each in ancestors for decl in each.type.decls])
        return list(dict.fromkeys([*self.packs_of(stubs.type_names(resolver, type_)), *decorating]))

    def _packs_decorating(self, resolver: Resolver, decls: Sequence[Decl]) -> list[Pack]:
        found = [resolver.declared(decl, stubs.applied(each)) for decl in decls for each in decl.decorators]
        return self.packs_of(name for each in found for name in stubs.found_names(resolver, each))

    def argument(self, resolver: Resolver, target: Target, wanted: Value, given: Value, site: Site) -> Value:
        pack = self.catalog.of_name(stubs.module_of(target.shape.path))
        for primitive in pack.primitives("argument") if pack is not None else ():
            given = primitive.argument(pack, resolver, wanted, given, site)
        return given

    # What keeps proof on

    def shows_all(self, type_: TypeDef, name: str) -> bool:
        full_name = stubs.full_name(type_.decls[0])
        pack = self.catalog.of_name(full_name)
        return pack is not None and closed.shows_all(pack, full_name, name)

    def takes_extras(self, resolver: Resolver, type_: TypeDef) -> bool:
        names = stubs.type_names(resolver, type_)
        return any(closed.takes_extras(pack, names) for pack in self.packs_of(names))

    def keeps_members(self, resolver: Resolver, opening: Decl) -> bool:
        return self._all_keep(resolver, opening, "members")

    def keeps_signature(self, resolver: Resolver, function: Decl) -> bool:
        return self._all_keep(resolver, function, "signature")

    def _all_keep(self, resolver: Resolver, decl: Decl, what: decorators.Kept) -> bool:
        plain = resolver.semantics.calls.plain_decorators
        others = [stubs.applied(each) for each in decl.decorators if x.last_name(each) not in plain]
        for decorator in others:
            names = stubs.found_names(resolver, resolver.declared(decl, decorator))
            if not any(decorators.keeps(pack, names, what) for pack in self.packs_of(names)):
                return False
        return bool(others)

    # Calls that a framework makes

    def filled_parameters(self, resolver: Resolver, function: Decl) -> int:
        count = 0
        for decorator in function.decorators:
            names = stubs.found_names(resolver, resolver.declared(function, stubs.applied(decorator)))
            count += sum(decorators.filled(pack, names, decorator) for pack in self.packs_of(names))
        return count

    def forwarded(self, resolver: Resolver, call: x.Call, site: Site) -> x.Call:
        names = stubs.found_names(resolver, resolver.find(call.callee, site))
        for pack in self.packs_of(names):
            from gate.frameworks.primitives import deferred_calls

            call = deferred_calls.forwarded(pack, names, call, site) or call
        return call

    # Linking

    def names_of(self, resolver: Resolver, found: Found, is_call: bool) -> tuple[str, ...]:
        """It reads only the ancestors that the call has read, or `has_stubs` would alter what a file asks for."""
        if not found.targets:
            value = found.value
            return (value.name,) if type(value) is External and self.catalog.key_of(value.name) else ()
        if not self.has_stubs:
            return ()
        names: list[str] = []
        for target in found.targets:
            decl = target.decl
            if is_call and decl.kind in TYPE_KINDS and decl.members:
                made = resolver.reach([target]).value
                ancestors = [each for one in instances(resolver.instance(made)) for each in _lineage(resolver, one)]
                names += [stubs.full_name(each.type.decls[0]) for each in ancestors]
            elif is_call and target.receiver is not None and decl.kind in FUNCTION_KINDS:
                overridden = inheritance.candidates(resolver, target.receiver.type, decl.name)
                names += [stubs.full_name(each) for each, _ in overridden]
            else:
                names.append(stubs.full_name(decl))
        return tuple(dict.fromkeys(filter(None, names)))

    def implied(
        self, resolver: Resolver, path: str, facts: Facts, uses: Sequence[FrameworkUse]
    ) -> Sequence[Implied | Start]:
        if not self.catalog.listings:
            return ()
        types = _derived_types(resolver, path, facts)
        names = {name for use in uses for name in use.names}
        names.update(*[stubs.type_names(resolver, type_) for _, type_ in types])
        packs = dict.fromkeys([*self.packs_of(names), *self.catalog.for_path(path), *self.catalog.for_calls(facts)])
        if not packs:
            return ()
        from gate.frameworks.primitive import LinkedFile

        file = LinkedFile(resolver, path, facts, uses, types)
        steps = [(pack, each) for pack in packs if not pack.skips(path) for each in pack.primitives("link")]
        return [found for pack, primitive in steps for found in primitive.link(pack, file)]


def _lineage(resolver: Resolver, value: Instance) -> list[Instance]:
    return [each for each in inheritance.lineage(resolver, value.type) if type(each) is Instance]


def _derived_types(resolver: Resolver, path: str, facts: Facts) -> list[tuple[Decl, TypeDef]]:
    """The types of a file that have a base."""
    found = []
    for decl in facts.decls:
        if decl.bases and decl.members and decl.kind in TYPE_KINDS:
            value = resolver.value(x.Of(x.Attr(x.Table(decl.table), decl.name, x.TYPE)), Site(path, decl.scope))
            found += [(decl, each.type) for each in instances(value)]
    return found
