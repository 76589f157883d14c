"""`hooks:` members that the framework calls or reads by their names. They are reached through their class.

A form's `clean_email` has the form as a dependent, and so has each `form.is_valid()` if `called_by` lists that.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, FUNCTION_KINDS, USES, WEAK, Decl, RefKind, table_key
from gate.frameworks import places, stubs
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, Instance, Target, TypeDef

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    bases: tuple[str, ...] = ()
    """The class inherits from one of these."""
    classes: tuple[str, ...] = ()
    """Or it has one of these decorators."""
    members: tuple[str, ...] = ()
    """Names such as `save` and `clean_*`. `Meta.*` are the members of a nested class."""
    overrides: bool = False
    """Also each member that takes the place of one in the pack's stubs."""
    decorated: tuple[str, ...] = ()
    """Also each member under one of these decorators, in any class."""
    called_by: tuple[str, ...] = ()
    """Calls of these run the hooks of the class that `of` selects, and so depend on them directly."""
    of: Selectors = ("receiver",)

    def __post_init__(self) -> None:
        if not self.decorated and not ((self.bases or self.classes) and (self.members or self.overrides)):
            raise ValueError("an entry needs `decorated`, or `bases` or `classes` with `members` or `overrides`")


class Hooks(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for rule in pack.rules(Rule):
            for decl, type_ in file.types if rule.bases else ():
                at = file.index_of.get(decl.symbol, 0)
                if at and stubs.matches(rule.bases, stubs.type_names(resolver, type_)):
                    line = file.facts.symbols[at].start_line
                    yield from (_implied(at, line, hook) for hook in _hooks(resolver, rule, type_))
            yield from _of_decorated_classes(rule, file) if rule.classes else ()
            yield from _decorated(rule, file) if rule.decorated else ()
            for ref, call in file.calls(rule.called_by):
                holder = places.subject(resolver, Place(call, ref.scope), rule.of, file.site(ref))
                if holder is not None and stubs.matches(rule.bases, stubs.type_names(resolver, holder.type)):
                    yield from (_implied(ref.owner, ref.line, hook) for hook in _hooks(resolver, rule, holder.type))


PRIMITIVE = Hooks()


def _implied(owner: int, line: int, hook: Decl) -> Implied:
    kind: RefKind = CALLS if hook.kind in FUNCTION_KINDS else USES
    return Implied(owner, line, "", Found(OPAQUE, (Target(hook, hook),)), kind, dispatch=True)


def _hooks(resolver: Resolver, rule: Rule, type_: TypeDef) -> list[Decl]:
    return resolver.view.memo(("hooks", rule, type_.key), [], _find_hooks, resolver, rule, type_)


def _find_hooks(resolver: Resolver, rule: Rule, type_: TypeDef) -> list[Decl]:
    """A class's own hooks and those that it inherits, as from a mixin that has no base."""
    ancestors = [each.type for each in inheritance.lineage(resolver, type_) if type(each) is Instance]
    described = [each.table for each in ancestors if stubs.is_stub(each.decls[0])] if rule.overrides else []
    hooks: dict[str, Decl] = {}
    for decl in (decl for each in ancestors if not each.standard for decl in resolver.view.every(each.table)):
        if not decl.symbol or decl.flags & WEAK or decl.kind == "constructor":
            continue
        if stubs.matches(rule.members, [decl.name]) or any(resolver.view.get(each, decl.name) for each in described):
            hooks.setdefault(decl.name, decl)
        for inner in resolver.view.every(table_key(decl.members, decl.path)) if decl.members else ():
            if inner.symbol and stubs.matches(rule.members, [name := f"{decl.name}.{inner.name}"]):
                hooks.setdefault(name, inner)
    return list(hooks.values())


def _of_decorated_classes(rule: Rule, file: LinkedFile) -> Iterator[Implied]:
    resolver = file.resolver
    for place in places.spelled(places.Where(decorated=rule.classes), file.facts):
        if place.decl is None or not place.decl.members or not (at := file.index_of.get(place.symbol, 0)):
            continue
        site = file.site(place.decl)
        names = stubs.found_names(resolver, resolver.find(stubs.applied(place.expr), site))
        if stubs.matches(rule.classes, names) and (own := places.subject(resolver, place, ["itself"], site)):
            yield from (_implied(at, file.facts.symbols[at].start_line, e) for e in _hooks(resolver, rule, own.type))


def _decorated(rule: Rule, file: LinkedFile) -> Iterator[Implied]:
    resolver = file.resolver
    for place in places.spelled(places.Where(decorated=rule.decorated), file.facts):
        assert place.decl is not None
        site, at = file.site(place.decl), file.index_of.get(place.symbol, 0)
        names = stubs.found_names(resolver, resolver.find(stubs.applied(place.expr), site))
        if (parent := file.facts.symbols[at].parent) and stubs.matches(rule.decorated, names):
            for target in resolver.find(x.Attr(x.Table(place.decl.table), place.decl.name), site).targets:
                yield _implied(parent, file.facts.symbols[parent].start_line, target.decl)
