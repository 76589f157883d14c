"""`forwards:` a stub's type that has the members of its type arguments, as a store has those of its state.

With `{type: kit.Store, to: [value, result]}`, a `Store<State, Getters>` has `State.items`, and a `total` that holds
what `Getters.total` returns.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from gate.facts.exprs import VALUE
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.resolve import generics, members
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    UNTYPED,
    Found,
    Instance,
    Site,
    Value,
    Variable,
    options,
    union,
)

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

Way = Literal["value", "content", "result", "unknown"]
_HELD = "<held>"


class Rule(Entry, frozen=True):
    type: str
    to: tuple[Way, ...]
    """For each type argument, what its members then hold. `content` is the `<held>` of a value that has one."""
    holder: str = ""
    """A stub's generic type that each such member is wrapped in."""
    unlisted: tuple[str, ...] = ()
    """Members that something else may supply."""


class Forwards(Primitive):
    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if found.state == FOUND or type(value) is not Instance or name.startswith("<"):
            return found
        for rule in pack.rules(Rule):
            if rule.type == stubs.full_name(value.type.decls[0]) and not stubs.matches(rule.unlisted, [name]):
                return _forwarded(rule, resolver, value, name, site)
        return found


PRIMITIVE = Forwards()


def _forwarded(rule: Rule, resolver: Resolver, value: Instance, name: str, site: Site) -> Found:
    """A type argument that is still a variable was given nothing: the store has no getters, say."""
    misses = []
    for way, source in zip(rule.to, value.args, strict=False):
        if type(source) is not Variable:
            found = resolver.member(source, name, VALUE, site)
            if found.state == FOUND:
                held = _held(way, resolver, found.value, site)
                wrapper = places.stub_type(resolver, rule.holder, site) if rule.holder else None
                return Found(held if wrapper is None else resolver.instance(wrapper, (held,)), found.targets)
            misses.append(found)
    if misses and all(each.state == ABSENT for each in misses):
        return misses[-1]  # The state may have a type of its own, and the last part is the store's.
    return Found(OPAQUE, state=UNTYPED, within=OPAQUE)


def _held(way: Way, resolver: Resolver, value: Value, site: Site) -> Value:
    if way == "result":
        called = generics.signature(resolver, value, site)
        return called.returns if called is not None else OPAQUE
    if way == "content" and (held := [members.content(resolver, each, _HELD, site) for each in options(value)]):
        return union([each or OPAQUE for each in held]) if any(held) else value
    return OPAQUE if way == "unknown" else value
