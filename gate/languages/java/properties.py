"""The properties of JavaBeans, as the expressions in templates read them.

`owner.city` is Attr(Intrinsic(BEAN, (owner,)), "city"). It means `getCity()`, `isCity()`, `city()` or a public field.
"""

from __future__ import annotations

from gate.facts.exprs import CALLABLE, VALUE, Intrinsic
from gate.facts.file import INTERNAL, PRIVATE, PROTECTED
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    NOT_TYPED,
    OPAQUE,
    UNLISTED,
    External,
    Found,
    Instance,
    Opaque,
    Site,
    Value,
    instances,
    union,
)

BEAN = "<bean>"
"""The intrinsic for a value whose members are its properties, and the name of the External that wraps it."""
ELEMENT = "element"
"""The intrinsic for an item of a collection or an array."""


def bean(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    value = resolver.value(expr.args[0], site)
    return OPAQUE if type(value) is Opaque else External(BEAN, (value,))


def element(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    items: list[Value] = []
    for held in instances(resolver.value(expr.args[0], site)):
        iterable = inheritance.as_ancestor(resolver, held, resolver.instance(resolver.builtin("Iterable").value))
        listed = held if held.type.name == "$Array" else iterable[0] if iterable else None
        items += listed.args[:1] if type(listed) is Instance else ()
    return union(items) if items else OPAQUE


def member(resolver: Resolver, wrapped: External, name: str, site: Site) -> Found:
    held = instances(wrapped.args[0])
    if not held:
        return Found(OPAQUE) if type(wrapped.args[0]) is External else NOT_TYPED
    word = name[:1].upper() + name[1:]
    wanted = ((f"get{word}", CALLABLE), (f"is{word}", CALLABLE), (name, CALLABLE), (name, VALUE))
    for each in held:
        for accessor, space in wanted:
            found = resolver.member(each, accessor, space, site)
            readable = [t for t in found.targets if not t.decl.flags & (PRIVATE | PROTECTED | INTERNAL)]
            if readable := [t for t in readable if not t.shape.params]:
                return resolver.reach(readable)
    if any(each.type.standard for each in held):
        return Found(OPAQUE)  # The key of a map, or a getter that the prelude leaves out.
    is_known = all(inheritance.is_complete(resolver, each.type, f"get{word}") for each in held)
    return Found(OPAQUE, state=ABSENT if is_known else UNLISTED, within=held[0])
