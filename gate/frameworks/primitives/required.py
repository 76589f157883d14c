"""`required:` the classes that are built from keywords, and refuse to be built without a field that has no default.

With `{bases: [pydantic.BaseModel]}`, `Signup(email=email)` omits `city` once that class has `city: str`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import INHERITS_PARAMS, NEEDS_VALUE, NEW, WEAK, Decl
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, Instance, Target, TypeDef, may_be_null

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    bases: tuple[str, ...]
    except_bases: tuple[str, ...] = ()
    except_members: tuple[str, ...] = ()
    """A class with one of these members, or with a method under one of `except_decorated`, may fill its fields."""
    except_decorated: tuple[str, ...] = ()


class Required(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for rule in pack.rules(Rule):
            for ref, call in file.calls(rule.bases):
                if ref.guarded or call.spread or len(call.args) > len(call.keywords):
                    continue
                made = places.type_meant(resolver, resolver.value(call, file.site(ref)))
                if made is None:
                    continue
                none: dict[str, Decl] = {}
                fields = resolver.view.memo(("required", rule, made.type.key), none, _fields, resolver, rule, made.type)
                # A keyword that is no field may be an alias of one.
                for name, decl in fields.items() if fields.keys() >= set(call.keywords) else ():
                    if decl.flags & NEEDS_VALUE and name not in call.keywords and not _is_nullable(resolver, decl):
                        found = Found(OPAQUE, (Target(decl, decl),), within=made)
                        yield Implied(ref.owner, ref.line, name, found, omitted=True)


PRIMITIVE = Required()


def _fields(resolver: Resolver, rule: Rule, type_: TypeDef) -> dict[str, Decl]:
    """The nearest declaration of each field, or none if the class may get its values in another way."""
    lineage = inheritance.lineage(resolver, type_)
    if stubs.matches(rule.except_bases, stubs.type_names(resolver, type_)):
        return {}
    if not inheritance.all_show(resolver, lineage, "any_field"):
        return {}
    fields: dict[str, Decl] = {}
    own = [each.type for each in lineage if type(each) is Instance and not each.type.standard]
    for decl in [decl for each in own for decl in resolver.view.every(each.table)]:
        if _may_fill(resolver, rule, decl):
            return {}
        if decl.kind in ("field", "property") and not decl.flags & WEAK:
            fields.setdefault(decl.name, decl)
    return fields


def _may_fill(resolver: Resolver, rule: Rule, member: Decl) -> bool:
    if (member.name == NEW and not member.flags & INHERITS_PARAMS) or member.name in rule.except_members:
        return True
    found = [resolver.declared(member, stubs.applied(each)) for each in member.decorators]
    return any(stubs.matches(rule.except_decorated, stubs.found_names(resolver, each)) for each in found)


def _is_nullable(resolver: Resolver, field: Decl) -> bool:
    """Some versions of a framework leave such a field empty."""
    return type(field.value) is x.Unknown or may_be_null(resolver.declared(field, field.value).value)
