"""`query_aliases:` a query builder that gives its classes aliases, and then names their fields in strings.

In `loans.query("loan").join("loan.card", "card").where("card.due < :now")`, `card.due` is a field of `Card`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.frameworks import places, stubs
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.frameworks.primitives.literal_keys import row_type, steps
from gate.regex import lazy
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_FIELD = lazy(r"(?<![\w.:])(\w+)\.(\w+)")


class Rule(Entry, frozen=True):
    calls: tuple[str, ...]
    """The builder's methods, whose strings are read."""
    starts: tuple[str, ...]
    """Last names of the calls that start a query. Their last string is the alias of the class that `of` selects."""
    of: Selectors
    joins: tuple[str, ...] = ()
    """Last names of the calls that take a relation, and then its alias."""


class QueryAliases(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        for rule in pack.rules(Rule):
            for ref, call in file.calls(rule.calls):
                site = file.site(ref)
                aliases = _aliases(rule, file.resolver, call, site)
                texts = [(text, ref.line) for arg in call.args for text in _texts(arg)]
                texts += [(each.text, each.line) for each in file.facts.strings if each.call is call]
                for text, line in texts:
                    for alias, field in _FIELD.findall(text):
                        for name, found in steps(file.resolver, aliases.get(alias), [field], site):
                            yield Implied(ref.owner, line, name, found)


PRIMITIVE = QueryAliases()


def _texts(arg: x.Expr) -> list[str]:
    return [text for part in (arg.parts if type(arg) is x.Concat else [arg]) if (text := places.text_of(part))]


def _aliases(rule: Rule, resolver: Resolver, last: x.Call, site: Site) -> dict[str, Instance | None]:
    """Those that the chain of calls which ends in `last` has given."""
    chain: list[x.Call] = []
    link: x.Expr = last
    while isinstance(link, x.Call | x.Attr | x.Unwrap):
        chain += [link] if type(link) is x.Call else []
        link = link.callee if isinstance(link, x.Call) else link.base
    aliases: dict[str, Instance | None] = {}
    for call in reversed(chain):
        name, texts = x.last_name(call), [text for arg in call.args if (text := places.text_of(arg))]
        if texts and stubs.matches(rule.starts, [name]):
            aliases[texts[-1]] = places.subject(resolver, Place(call, site.scope), rule.of, site)
        elif len(texts) > 1 and stubs.matches(rule.joins, [name]) and (relation := _FIELD.fullmatch(texts[0])):
            for _, found in steps(resolver, aliases.get(relation[1]), [relation[2]], site):
                aliases[texts[1]] = row_type(found.value)
    return aliases
