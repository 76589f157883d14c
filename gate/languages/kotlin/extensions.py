"""Finds the extensions that a value has at one place: those of the receivers around it, its imports and its package.

After `import post.postage`, `parcel.postage()` is `fun Parcel.postage()`, and not `fun Letter.postage()`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gate.facts.exprs import ANY, CALLABLE, SELF, Space
from gate.facts.file import FUNCTION_KINDS, Decl, scopes_of, table_key
from gate.languages.kotlin import library, receivers, visibility
from gate.languages.kotlin.receivers import UNKNOWN, YES
from gate.resolve import generics, inheritance, overloads, tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    UNLISTED,
    Found,
    Instance,
    Site,
    Target,
    Value,
    bindings_of,
    instances,
    is_standard,
    substitute,
)


class InScope(NamedTuple):
    """What one place has under one name."""

    groups: list[Sequence[Target]]
    """The extensions of each scope that has any, innermost first."""
    outside: Found | None
    """What the file imports under that name from outside the repository."""
    is_complete: bool
    """False if a wildcard import, or a receiver of which too little is known, may bring more."""


class Applying(NamedTuple):
    sure: list[Found]
    possible: list[Found]
    """Those whose receiver's type may be the value's, which is not known well enough."""


def in_scope(resolver: Resolver, name: str, site: Site) -> InScope:
    key = ("extensions", id(site.scope), name)
    if key not in site.own:
        site.own[key] = (site.scope, _in_scope(resolver, name, site))
    found: InScope = site.own[key][1]
    return found


def _in_scope(resolver: Resolver, name: str, site: Site) -> InScope:
    groups: list[Sequence[Target]] = []
    outside, is_complete = None, True
    for scope in list(scopes_of(site.scope)):
        for value in receivers.of_scope(resolver, scope, site):
            held = instances(value)
            groups += [_of_dispatcher(resolver, value, each, name, site) for each in held]
            lineage = [one for each in held for one in inheritance.lineage(resolver, each.type)]
            is_complete = is_complete and bool(held) and all(type(each) is Instance for each in lineage)
        if scope.table:
            found = tables.in_table(resolver, table_key(scope.table, site.path), name, ANY, site)
            groups.append([each for each in found.targets if each.decl.receiver is not None])
            outside = outside or (found if found.state == FOUND and not found.targets else None)
            is_complete = is_complete and found.state != UNLISTED
    groups.append([Target(decl, decl) for decl in resolver.view.get(library.TABLE, name) if decl.receiver is not None])
    return InScope([each for each in groups if each], outside, is_complete)


def _of_dispatcher(resolver: Resolver, this: Value, instance: Instance, name: str, site: Site) -> list[Target]:
    """The extensions that are members of an implicit receiver."""
    found = [each for each in inheritance.candidates(resolver, instance.type, name) if each[0].receiver is not None]
    lineage, targets = inheritance.lineage(resolver, instance.type), []
    for decl, at in inheritance.nearest(resolver, found):
        ancestor = substitute(lineage[at], bindings_of(instance)) if at else instance
        targets.append(Target(decl, decl, bindings_of(ancestor) if type(ancestor) is Instance else None, instance))
    return targets


def applying(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Applying:
    """The extensions that `value.name` may mean, one Found for each scope."""
    found = Applying([], [])
    for group in in_scope(resolver, name, site).groups:
        wanted = [each for each in group if space == ANY or (each.decl.kind in FUNCTION_KINDS) == (space == CALLABLE)]
        answers = [receivers.extends(resolver, each.decl, value) for each in wanted]
        if sure := [each for each, answer in zip(wanted, answers, strict=True) if answer is YES]:
            found.sure.append(_reached(resolver, sure, value, space, site, True))
        possible = [each for each, answer in zip(wanted, answers, strict=True) if answer is UNKNOWN]
        possible = [each for each in possible if visibility.can_access(resolver, each.decl, site)]
        # Nothing would tell which of several receivers it is.
        if (
            possible
            and not is_standard(possible[0].decl)
            and len({each.decl.key.split(",")[0] for each in possible}) == 1
        ):
            found.possible.append(_reached(resolver, possible, value, space, site, False))
    return found


def _reached(resolver: Resolver, targets: list[Target], value: Value, space: Space, site: Site, sure: bool) -> Found:
    if targets[0].decl.kind not in FUNCTION_KINDS and len(targets) > 1:
        scores = [overloads.fit(resolver, value, _receiver(resolver, each.decl), site) for each in targets]
        targets = [each for each, score in zip(targets, scores, strict=True) if score == max(scores)]
    bound = []
    for each in targets:
        own: dict[str, Value] = {}
        generics.unify(resolver, _receiver(resolver, each.decl), value, own, site)
        bindings = (each.bindings or {}) | own | {SELF: value}
        is_inferred = not sure or (type(value) is Instance and not value.declared)
        bound.append(Target(each.decl, each.shape, bindings, each.receiver, True, is_inferred))
    # A member of an outside type comes first, and may take the arguments that the extension does not.
    held = instances(value)
    lineage = [each for own in held for each in inheritance.lineage(resolver, own.type)]
    is_listed = all(type(each) is Instance for each in lineage) if held else receivers.is_primitive(value)
    return resolver.reach(bound, space, sure and is_listed)


def _receiver(resolver: Resolver, decl: Decl) -> Value:
    return resolver.declared(decl, decl.params[0].type).value
