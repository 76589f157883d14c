"""Finds the members that a Rust value has through `Deref`.

On a `Box<Arc<Parser>>`, `next` is found two pointers in, on `Parser`.
"""

from __future__ import annotations

from gate.facts.exprs import Space
from gate.resolve.members import content, member, merged, of_instance
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    NOT_LISTED,
    Found,
    Site,
    Value,
    instances,
)

_MAX_DEREFS = 4
"""Types can point to each other, so the search must end."""


def behind_pointer(resolver: Resolver, pointer: Value, name: str, space: Space, site: Site) -> Found | None:
    outermost = pointer
    for _ in range(_MAX_DEREFS):
        inner = content(resolver, pointer, "deref", site)
        if inner is None:
            return None if pointer is outermost else NOT_LISTED
        held = instances(inner)
        if not held:
            return member(resolver, inner, name, space, site)
        found = merged([of_instance(resolver, inner, inner, each, name, space, site) for each in held])
        if found.state == FOUND:
            return found
        pointer = inner
    return NOT_LISTED
