"""`supplies:` members that a field, a decorator or a call gives to a class, though its source does not spell them.

`room = ForeignKey(Room, related_name="stays")` in `Stay` gives `Stay.room_id` and `Room.stays`. Both use that field.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import Decl, Facts
from gate.frameworks import places
from gate.frameworks.places import Place, Selectors, Where
from gate.frameworks.primitive import Primitive
from gate.frameworks.primitives import labels
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    OPAQUE,
    UNLISTED,
    Class,
    Found,
    Inherited,
    Instance,
    Lambda,
    Site,
    Target,
    Value,
    union,
)

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_BLANK = lazy(r"\{([\w.]+)(?::(\w+))?\}")
_CASES: dict[str, Callable[[str], str]] = {
    "": str,
    "lower": str.lower,
    "capital": lambda name: name[:1].upper() + name[1:],
}
_MEMBER_KINDS = ("field", "property", "method")


class Rule(Where, frozen=True):
    name: tuple[str, ...] = ()
    """Templates, of which the first that can be filled counts: `{member}_id`, `{class:lower}_set`, `{keyword}`."""
    to: Selectors = ("class",)
    """The class that gains the member. It may be a label."""
    value: Selectors = ()
    """What the member holds a value of."""
    holder: str = ""
    """A stub's generic type that holds such values, where the member is a collection of them."""
    or_one: bool = False
    """With `holder`: it may as well hold a single value, and the source does not show which."""
    method: bool = False
    """The member is a method, which returns that."""
    only_in_names: bool = False
    """It is no attribute, and counts only where a string or a keyword names a member."""

    def __post_init__(self) -> None:
        if not self.name or not self.full_names:
            raise ValueError("an entry needs `name`, and `calls`, `decorated` or `bases`")
        for word, case in (blank for template in self.name for blank in _BLANK.findall(template)):
            if case not in _CASES or not re.fullmatch(r"member|class|keyword|argument\.\w+", word):
                raise ValueError(f"`name` cannot fill {{{word}{':' * bool(case)}{case}}}")


class Supplies(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for at, rule in enumerate(pack.rules(Rule)):
            for place in places.spelled(rule, facts):
                symbol = place.symbol if place.kind in _MEMBER_KINDS and "{keyword}" not in rule.name else ""
                about, value = place.select(rule.to), place.select(rule.value)
                for name in _names(rule, place) if about is not x.UNKNOWN else ():
                    yield places.record(
                        _table(pack), name, path, place, kind="field", about=about, value=value, symbol=symbol,
                        data=(str(at),),
                    )  # fmt: skip

    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if found.state == FOUND:
            return found
        holder = places.type_meant(resolver, value.value if type(value) is Inherited else value)
        return (supplied(pack, resolver, holder, name, site) if holder is not None else None) or found


PRIMITIVE = Supplies()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, f"{pack.key} supplies")


def _names(rule: Rule, place: Place) -> list[str]:
    if "{keyword}" in rule.name:
        return list(place.expr.keywords) if type(place.expr) is x.Call else []
    *outer, own = place.symbol.partition("(")[0].split(".")
    is_member = place.kind in _MEMBER_KINDS and bool(outer)
    words = {"member": own if is_member else "", "class": outer[-1] if is_member else own * (place.decl is not None)}
    for template in rule.name:
        blanks = {word: words.get(word) or _argument(place, word) for word, _ in _BLANK.findall(template)}
        if all(blanks.values()):
            name = _BLANK.sub(lambda blank: _CASES[blank[2] or ""](blanks[blank[1]]), template)  # noqa: B023
            # `related_name="+"` asks for no member at all.
            return [name] if name.isidentifier() else []
    return []


def _argument(place: Place, word: str) -> str:
    """A string, also one that comes first in a call with options: `backref=backref("stays", lazy=True)`."""
    given = place.select([word]) if word.startswith("argument") else x.UNKNOWN
    return places.text_of(given.args[0] if type(given) is x.Call and len(given.args) > len(given.keywords) else given)


def supplied(
    pack: Pack, resolver: Resolver, holder: Instance, name: str, site: Site, in_names: bool = False
) -> Found | None:
    """What supplies `holder.name`, if anything does."""
    targets, values, doubt = [], [], None
    for key in resolver.view.get(_table(pack), name):
        rule = pack.rules(Rule)[int(key.data[0])]
        if (rule.only_in_names and not in_names) or not places.is_confirmed(resolver, rule, key):
            continue
        gainer = _type_at(pack, resolver, key, key.receiver or x.UNKNOWN)
        if gainer is None:
            # `annotate(visits=...)` on rows of an unknown class may be what gives this one its `visits`.
            doubt = Found(OPAQUE, state=UNLISTED, within=holder)
        elif inheritance.as_ancestor(resolver, holder, gainer):
            targets += [Target(key, key)] if key.symbol else []
            values.append(_value(pack, resolver, rule, key, site))
    return Found(union(values), tuple(targets)) if values else doubt


def is_published(pack: Pack, resolver: Resolver, name: str) -> bool:
    """Whether anything may supply a member of this name to any class."""
    for key in resolver.view.get(_table(pack), name):
        rule = pack.rules(Rule)[int(key.data[0])]
        # `rows.annotate(due=...)` counts whatever `rows` is, but not every `table["due"] = ...` fills a form.
        if not rule.only_in_names or places.is_confirmed(resolver, rule, key):
            return True
    return False


def _type_at(pack: Pack, resolver: Resolver, key: Decl, expr: x.Expr) -> Instance | None:
    value = labels.seen_through(pack, resolver, resolver.declared(key, expr).value, Site(key.path, key.scope))
    return places.type_meant(resolver, value)


def _value(pack: Pack, resolver: Resolver, rule: Rule, key: Decl, site: Site) -> Value:
    held = _type_at(pack, resolver, key, key.value)
    value = resolver.instance(Class(held)) if held is not None else OPAQUE
    if rule.holder:
        many = resolver.instance(places.stub_type(resolver, rule.holder, site), (value,))
        value = union([value, many]) if rule.or_one else many
    return Lambda((), value) if rule.method else value
