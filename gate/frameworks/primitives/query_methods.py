"""`query_methods:` methods without a body, from whose names the framework derives a query.

In a `Repository<Pet, Long>`, `findByOwnerCityAndNameLike` names `Pet.owner`, `Owner.city` and `Pet.name`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import ABSTRACT, Decl
from gate.frameworks import places, property_paths, stubs
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import ABSENT, Found, Instance

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_Steps = list[tuple[str, Found]]


class Rule(Entry, frozen=True):
    bases: tuple[str, ...]
    """Generic stubs, whose first type argument is the class that is queried."""
    subject: str
    """A pattern for the start of the name, up to the first property."""
    between: str
    """A pattern for what joins two conditions."""
    ending: str
    """A pattern for what may follow a property, such as `Like`."""
    unless: tuple[str, ...] = ()
    """Last names of decorators that give the query instead, on the method or with its name on the queried class."""
    getters: tuple[str, ...] = ()
    """Prefixes of the methods that also make a property, such as `get`."""

    def __post_init__(self) -> None:
        for pattern in (self.subject, self.between, self.ending):
            places.check_pattern(pattern)


class QueryMethods(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for rule in pack.rules(Rule):
            for declared, type_ in file.types:
                entity = property_paths.type_argument(resolver, type_.generic, rule.bases)
                for decl in [each for each in file.facts.decls if each.table == declared.members] if entity else ():
                    inherited = inheritance.candidates(resolver, type_, decl.name)
                    if entity and _is_derived(rule, decl, entity) and not any(stubs.is_stub(d) for d, _ in inherited):
                        at = file.index_of[decl.symbol]
                        line = file.facts.symbols[at].places[0][0]
                        for name, found in _conditions(rule, resolver, entity, decl.name):
                            yield Implied(at, line, name, found, proves=found.state == ABSENT)


PRIMITIVE = QueryMethods()


def _is_derived(rule: Rule, method: Decl, entity: Instance) -> bool:
    if method.kind != "method" or not method.symbol or not method.flags & ABSTRACT:
        return False
    parts = [each for decl in entity.type.decls for each in decl.decorators]
    for part in parts:
        parts += part.args if type(part) is x.Call else part.items if type(part) is x.TupleOf else ()
    is_named = any(places.text_of(each) == f"{entity.type.name}.{method.name}" for each in parts)
    return not is_named and not any(x.last_name(each) in rule.unless for each in method.decorators)


def _conditions(rule: Rule, resolver: Resolver, entity: Instance, method: str) -> Iterator[tuple[str, Found]]:
    subject = re.match(rule.subject, method)
    for part in filter(None, re.split(rule.between, method[subject.end() :]) if subject else ()):
        bare = re.sub(f"(?<=.)(?:{rule.ending})$", "", part)
        steps = _path(rule, resolver, entity, bare)
        # `findByCheckIn` may end in a property's own name.
        whole = _path(rule, resolver, entity, part) if bare != part and not _is_whole(steps) else []
        yield from whole if _is_whole(whole) else steps + whole


def _is_whole(steps: _Steps) -> bool:
    return bool(steps) and all(found.targets for _, found in steps)


def _path(rule: Rule, resolver: Resolver, holder: Instance, words: str) -> _Steps:
    """The longest first words that are a property count. If nothing fits, each is a name that may have been lost."""
    first = words.partition("_")[0]
    failed: _Steps = []
    for end in [len(first), *[at for at in reversed(range(1, len(first))) if first[at].isupper()]]:
        name, rest = property_paths.lower_first(first[:end]), words[end:].lstrip("_")
        found = property_paths.find(resolver, holder, name, rule.getters)
        following = property_paths.held_type(found.value) if rest else None
        steps = [(name, found), *(_path(rule, resolver, following, rest) if following is not None else [])]
        if _is_whole(steps):
            return steps
        failed += steps
    return failed
