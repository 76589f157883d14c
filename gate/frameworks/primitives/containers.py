"""`containers:` a container fills constructors and fields with what its providers make, by type or by name.

A component that takes a `Clock` depends on the method `@Bean Clock clock()`, and so does `@Named("clock")`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import BINDS, CALLS, FUNCTION_KINDS, NEW, TYPE_KINDS, USES, Decl, Facts, Param
from gate.frameworks import places, property_paths, stubs
from gate.frameworks.places import Place, Selectors, Where
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.languages.templates import keys
from gate.packages.paths import closest
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.values import NOT_LISTED, OPAQUE, Found, Instance, Site, Target, Value, without_null

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    components: tuple[str, ...]
    """Decorators of the classes that the container creates. One goes by its own name, in lower camel case."""
    providers: tuple[str, ...]
    """Decorators of the methods that make a value of their result type, which goes by the method's name."""
    injected: tuple[str, ...] = ()
    """Decorators of further fields and methods that it fills."""
    qualifiers: tuple[str, ...] = ()
    """Decorators that ask for something by its name."""
    named: Selectors = ()
    """Where all of these give a name."""
    inert: tuple[str, ...] = ()
    """Decorators that do not register a class. Under any other, it is not missed if no provider is known."""
    in_templates: str = ""
    """What a template writes before such a name, as `@` in `@prices.format(total)`."""


class Containers(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            for place in places.spelled(Where(decorated=rule.components + rule.providers), facts):
                decl = place.decl
                if decl is None or not decl.symbol:
                    continue
                is_class = decl.kind in TYPE_KINDS
                made = x.Of(place.select(["itself"])) if is_class else decl.value
                names = _names(rule, place) or [property_paths.lower_first(decl.name) if is_class else decl.name]
                listed = [(_table(pack, "name"), name) for name in names]
                listed += [(_table(pack, "type"), x.last_name(x.without_null(each))) for each in (made, *decl.bases)]
                for table, key in listed:
                    yield places.record(
                        table, key, path, place, kind=decl.kind if not is_class else "constant", about=made,
                        symbol=decl.symbol, data=tuple(names),
                    )  # fmt: skip
                for name in names if rule.in_templates else ():
                    table = keys.functions_table(pack.family, "global")
                    yield Decl(table, rule.in_templates + name, "marker", decl.scope, made, path=path)

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        for rule in pack.rules(Rule):
            asked = [*_qualified(rule, file)]
            for owner, line, name in asked:
                targets = tuple([Target(key, key) for key in _providers(pack, rule, file, "name", name)])
                yield Implied(owner, line, name, Found(OPAQUE, targets) if targets else NOT_LISTED, USES)
            for owner, line, wanted, site in _filled(rule, file):
                hints = {wanted.name, *[name for at, _, name in asked if owner in (at, file.facts.symbols[at].parent)]}
                value = without_null(file.resolver.value(wanted.type, site))
                found = _by_type(pack, rule, file, value)
                chosen = [key for key in found if not hints.isdisjoint(key.data)] or found
                name = value.type.name if type(value) is Instance and _needs_a_provider(rule, file, value) else ""
                for key in chosen:
                    # A component's users already depend on the methods that they call.
                    reached = Found(OPAQUE, (Target(key, key),))
                    yield Implied(owner, line, name, reached, CALLS if key.kind == "method" else BINDS, dispatch=True)
                if name and not chosen:
                    yield Implied(owner, line, name, NOT_LISTED, dispatch=True)


PRIMITIVE = Containers()


def _table(pack: Pack, by: str) -> str:
    return places.key_table(pack.family, f"{pack.key} providers by {by}")


def _names(rule: Rule, place: Place) -> list[str]:
    given = place.select(rule.named)
    return [name for each in (given.items if type(given) is x.TupleOf else (given,)) if (name := places.text_of(each))]


def _qualified(rule: Rule, file: LinkedFile) -> Iterator[tuple[int, int, str]]:
    """The symbol and line of each name that is asked for. Beside a provider's decorator, a qualifier gives one."""
    providing = {decl.symbol for _, decl in property_paths.decorated(file, rule.components + rule.providers)}
    for place, decl in property_paths.decorated(file, rule.qualifiers):
        owner = file.index_of.get(decl.symbol, 0)
        names = _names(rule, place) if decl.symbol not in providing else ()
        yield from ((owner, file.facts.symbols[owner].start_line, name) for name in names)
    sites = {ref.owner: ref for ref in file.facts.refs} if file.facts.strings else {}
    for each in file.facts.strings:  # Those of parameters.
        if each.call and property_paths.is_one_of(
            file.resolver, each.call, rule.qualifiers, file.site(sites[each.owner])
        ):
            yield each.owner, each.line, each.text


def _filled(rule: Rule, file: LinkedFile) -> Iterator[tuple[int, int, Param, Site]]:
    """Each field and parameter that the container fills. A generated constructor is its class's."""
    for _, decl in property_paths.decorated(file, rule.components + rule.providers + rule.injected):
        constructors = [each for each in file.facts.decls if each.table == decl.members and each.name == NEW]
        for each in constructors if decl.kind in TYPE_KINDS else [decl]:
            owner = file.index_of.get(each.symbol or decl.symbol, 0)
            wanted = each.params if each.kind in FUNCTION_KINDS else [Param(each.name, each.value)]
            for one in wanted:
                field = file.index_of.get(f"{decl.symbol}.{one.name}") if not each.symbol else None
                symbol = file.facts.symbols[field or owner]
                yield owner, symbol.places[0][0] if symbol.places else symbol.start_line, one, file.site(each)


def _needs_a_provider(rule: Rule, file: LinkedFile, value: Instance) -> bool:
    """Whether it is a type of the repository's own, of which no library could make a value."""
    resolver, decl = file.resolver, value.type.decls[0]
    if value.type.standard or stubs.type_names(resolver, value.type):
        return False
    known = rule.inert + rule.components
    names = [stubs.found_names(resolver, resolver.declared(decl, stubs.applied(each))) for each in decl.decorators]
    return all(stubs.matches(known, each) for each in names)


def _by_type(pack: Pack, rule: Rule, file: LinkedFile, wanted: Value) -> list[Decl]:
    """A `List<Rule>` is filled with each `Rule`. A provider is listed under its type and that type's direct bases."""
    resolver = file.resolver
    if type(wanted) is Instance and wanted.type.standard and wanted.args:
        wanted = wanted.args[-1]

    def fits(key: Decl) -> bool:
        made = without_null(resolver.declared(key, key.receiver or x.UNKNOWN).value)
        is_subtype = type(made) is Instance and inheritance.as_ancestor(resolver, made, wanted) is not None
        return is_subtype or inheritance.same_type(made, wanted)

    name = wanted.type.name if type(wanted) is Instance else inheritance.short_name(wanted)
    found = [*filter(fits, _providers(pack, rule, file, "type", name))] if name else []
    if not found and type(wanted) is Instance and _needs_a_provider(rule, file, wanted):
        return [*filter(fits, resolver.view.every(_table(pack, "name")))]
    return found


def _providers(pack: Pack, rule: Rule, file: LinkedFile, by: str, name: str) -> list[Decl]:
    """Several applications in one repository may each use a name, and then the nearest counts."""
    where = Where(decorated=rule.components + rule.providers)
    listed = file.resolver.view.get(_table(pack, by), name)
    confirmed = [key for key in listed if places.is_confirmed(file.resolver, where, key)]
    return list(closest(confirmed, file.path)) if by == "name" else confirmed
