"""`queries:` strings in a query language that names classes and their properties, where SQL has tables and columns.

`select p from Owner o join o.pets p where p.name = :name` names `Owner`, `Owner.pets` and `Pet.name`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, TYPE_KINDS, Decl, Facts, Quoted
from gate.frameworks import places, property_paths
from gate.frameworks.places import Selectors, Where
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.packages.paths import closest
from gate.regex import lazy
from gate.resolve.frameworks import Implied
from gate.resolve.values import ABSENT, NOT_LISTED, Found, Instance

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_NOT_CODE = lazy(r"'(?:[^']|'')*'|[:?]?#\{[^}]*\}|:\w+|/\*.*?\*/", re.DOTALL)
_CLAUSE = r"(?:where|join|left|right|inner|outer|full|cross|on|with|set|group|order|having|union|select|limit)\b"
_SOURCE = rf"([\w.]+)(?:\s+(?:as\s+)?(?!{_CLAUSE})(\w+))?"
_SOURCES = lazy(rf"\b(?:from|update|join(?:\s+fetch)?)\s+{_SOURCE}(?:\s*,\s*{_SOURCE})*", re.IGNORECASE)
_ONE_SOURCE = lazy(rf"(?:^\w+\s+(?:fetch\s+)?|,\s*){_SOURCE}", re.IGNORECASE)
_PATH = lazy(r"(?<![\w.])(\w+)((?:\.\w+)+)")
_BARE_PATH = lazy(r"(?<![\w.])(?<![aA][sS] )[a-z_]\w*+(?:\.\w+)*+(?!\s*\()")
_KEYWORD = lazy(rf"{_CLAUSE}|(?:from|by|asc|desc|end|member|first|last|empty|offset|like|escape)\b")
"""Those that a property may be called, too."""
_CONSTRUCTED = lazy(r"\bnew\s+([\w.]+)\.(\w+)\s*\(", re.IGNORECASE)


class Rule(Entry, frozen=True):
    entities: tuple[str, ...]
    """The decorators of the classes that a query can name."""
    named: Selectors = ()
    """Where such a decorator gives its class another name."""
    decorated: tuple[str, ...] = ()
    """The queries in a declaration under one of these are checked when the application starts."""
    calls: tuple[str, ...] = ()
    """The queries in a function that calls one of these are only likely to be run."""
    unless: tuple[str, ...] = ()
    """Keywords of the decorator that may make it another language."""
    getters: tuple[str, ...] = ()
    """Prefixes of the methods that also make a property, such as `get`."""


class Queries(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            for place in places.spelled(Where(decorated=rule.entities), facts):
                if place.decl is not None and place.kind in TYPE_KINDS:
                    name = places.text_of(place.select(rule.named)) or place.decl.name
                    yield places.record(_table(pack), name, path, place, about=place.select(["itself"]))

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        queries = [each for each in file.facts.strings if each.call is None]
        for rule in pack.rules(Rule) if queries else ():
            is_checked = dict.fromkeys([ref.owner for ref, _ in file.calls(rule.calls)], False)
            for place, decl in property_paths.decorated(file, rule.decorated):
                if type(place.expr) is x.Call and set(rule.unless).isdisjoint(place.expr.keywords):
                    is_checked[file.index_of.get(decl.symbol, 0)] = True
                    held = [file.resolver.find(arg, file.site(decl)) for arg in place.expr.args if type(arg) is x.Name]
                    constants = [each.decl for found in held for each in found.targets if each.decl.path == file.path]
                    is_checked |= {file.index_of[each.symbol]: True for each in constants if each.symbol}
            for query in queries:
                if query.owner in is_checked:
                    yield from _Query(pack, rule, file, query, is_checked[query.owner]).references()


PRIMITIVE = Queries()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, "entities")


class _Query:
    def __init__(self, pack: Pack, rule: Rule, file: LinkedFile, query: Quoted, is_checked: bool) -> None:
        self.pack, self.rule, self.file, self.query, self.is_checked = pack, rule, file, query, is_checked
        self.code = _NOT_CODE.sub(lambda found: re.sub(r"[^\n]", "?", found[0]), query.text)
        self.aliases: dict[str, Instance | None] = {}
        """In lower case. None for one of unknown type, or that two subqueries give different types."""

    def references(self) -> Iterator[Implied]:
        for sources in _SOURCES.finditer(self.code):
            for source in _ONE_SOURCE.finditer(sources[0]):
                root, *names = source[1].split(".")
                if names and root.lower() in self.aliases:
                    steps = self._follow(root, names)
                    found = steps[-1][1] if len(steps) == len(names) else NOT_LISTED
                else:
                    found = self._entity([root, *names][-1])
                    yield self._implied(sources.start() + source.start(1), [root, *names][-1], found)
                held, alias = property_paths.held_type(found.value), (source[2] or "").lower()
                self.aliases[alias] = held if self.aliases.get(alias, held) == held else None
        for path in _PATH.finditer(self.code):
            yield from (self._implied(path.start(), *step) for step in self._follow(path[1], path[2].split(".")[1:]))
        # With one source and no alias, as in `from Boat where berth = ?1`, a bare word may be a property.
        for path in _BARE_PATH.finditer(self.code) if list(self.aliases) == [""] else ():
            steps = self._follow("", path[0].split(".")) if not _KEYWORD.match(path[0]) else []
            yield from (self._implied(path.start(), *step) for step in steps)
        for made in _CONSTRUCTED.finditer(self.code):
            named = x.Attr(x.Module(made[1]), made[2], x.TYPE)
            site = self.file.site(self.file.facts.refs[0])
            yield self._implied(made.start(2), made[2], self.file.resolver.find(named, site))

    def _follow(self, alias: str, names: list[str]) -> list[tuple[str, Found]]:
        return [*property_paths.follow(self.file.resolver, self.aliases.get(alias.lower()), names, self.rule.getters)]

    def _entity(self, name: str) -> Found:
        resolver, where = self.file.resolver, Where(decorated=self.rule.entities)
        keys = [key for key in resolver.view.get(_table(self.pack), name) if places.is_confirmed(resolver, where, key)]
        key = closest(keys, self.file.path)[0] if keys else None
        return resolver.declared(key, key.receiver or x.UNKNOWN) if key is not None else NOT_LISTED

    def _implied(self, offset: int, name: str, found: Found) -> Implied:
        """`id` is any entity's key, and a query of an abstract class may name what only its subclasses have."""
        is_concrete = type(found.within) is Instance and not found.within.type.decls[0].flags & ABSTRACT
        proves = self.is_checked and found.state == ABSENT and is_concrete and name != "id"
        return Implied(self.query.owner, self.query.line + self.code.count("\n", 0, offset), name, found, proves=proves)
