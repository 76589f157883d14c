"""`class_attributes:` the classes whose fields give something else when they are read through the class.

`user.status` is a `Status`, but `User.status` is a column, so `User.status.in_(...)` needs no `Status.in_`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.frameworks import stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Class, Found, Site, Value, union, without_null

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    bases: tuple[str, ...]


class ClassAttributes(Primitive):
    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        if type(value) is not Class or not found.targets or name.isupper():
            return found
        decl = found.targets[0].decl
        if decl.kind not in ("field", "property") or stubs.is_stub(decl):
            return found
        if not any(stubs.matches(rule.bases, stubs.value_names(resolver, value)) for rule in pack.rules(Rule)):
            return found
        # It may still be a plain class attribute, whose members are then linked.
        return replace(found, value=union([without_null(found.value), OPAQUE]))


PRIMITIVE = ClassAttributes()
