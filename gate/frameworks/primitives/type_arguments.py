"""`type_arguments:` a type argument that a class leaves out, because the framework takes it from somewhere else.

`class LoanForm(ModelForm)` saves a `Loan` if its `Meta.model` says so. `objects = LoanManager()` in `Loan` holds loans.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import Decl, Facts
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, Primitive
from gate.resolve import generics, inheritance, members
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    OPAQUE,
    Class,
    Found,
    Function,
    Inherited,
    Instance,
    Site,
    Target,
    Union,
    Value,
    instances,
    union,
)

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_MAX_LENDERS = 4


class Rule(Entry, frozen=True):
    types: tuple[str, ...]
    """Generic types of the stubs, each with one type parameter."""
    members: tuple[str, ...] = ()
    """Paths of members that give the argument, such as `Meta.model`. A method on the way is called."""
    holders: tuple[str, ...] = ()
    """A value that is a member of a class with one of these bases has that class as its argument."""
    lenders: tuple[str, ...] = ()
    """Paths to values whose members it has too, as a manager has those of `get_queryset`."""


class TypeArguments(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        """`objects = Tickets.as_manager()` tells the methods of `Tickets` whose rows `self` holds."""
        for decl in facts.decls if any(rule.holders for rule in pack.rules(Rule)) else ():
            if decl.kind == "field" and decl.scope.this is not None and type(decl.value) is x.Unwrap:
                for made in _classes_in(decl.value.base):
                    key = Decl(_table(pack), made.name, "marker", decl.scope, made, path=path)
                    yield replace(key, receiver=decl.scope.this)

    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        this = places.type_meant(resolver, value.value if type(value) is Inherited else value)
        if this is None:
            return found
        names = stubs.type_names(resolver, this.type)
        for rule in pack.rules(Rule):
            if stubs.matches(rule.types, names):
                if found.state != FOUND:
                    found = _lent(resolver, rule, this, name, site) or found
                elif type(value) is not Class and any(map(_lacks_argument, found.targets)):
                    found = _completed(resolver, found, _argument(pack, resolver, rule, this))
            elif found.state == FOUND and stubs.matches(rule.holders, names):
                held = _held_by(resolver, rule, found.value, this)
                found = found if held is found.value else replace(found, value=held)
        return found


PRIMITIVE = TypeArguments()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, f"{pack.key} holders")


def _classes_in(expr: x.Expr, is_callee: bool = False) -> Iterator[x.Name | x.Attr]:
    """What may be the classes that make a value: `Books` and `Shelf` in `Books.from_queryset(Shelf)()`."""
    if type(expr) is x.Call:
        yield from _classes_in(expr.callee, True)
        for arg in expr.args if is_callee else ():
            yield from _classes_in(arg)
    elif type(expr) is x.Indirect:
        yield from _classes_in(expr.value, is_callee)
    elif isinstance(expr, x.Name | x.Attr) and expr.name[:1].isupper():
        yield expr
    elif type(expr) is x.Attr:
        yield from _classes_in(expr.base)


def _lacks_argument(target: Target) -> bool:
    return stubs.is_stub(target.decl) and any(each is OPAQUE for each in (target.bindings or {}).values())


def _completed(resolver: Resolver, found: Found, argument: Value) -> Found:
    if argument is OPAQUE:
        return found
    targets = [
        replace(target, bindings={k: argument if v is OPAQUE else v for k, v in (target.bindings or {}).items()})
        for target in found.targets
    ]
    return resolver.reach(targets, complete=False)


def _argument(pack: Pack, resolver: Resolver, rule: Rule, this: Instance) -> Value:
    if this.args and not this.type.params:
        return this.args[0]  # `_held_by` put it there.
    # Under `self.queryset = self.queryset.filter(...)`, following `queryset.model` leads back here.
    key, unknown = ("type argument", id(rule), this.type.key), cast(Value, OPAQUE)
    return resolver.view.memo(key, unknown, _stated_argument, pack, resolver, rule, Instance(this.type))


def _stated_argument(pack: Pack, resolver: Resolver, rule: Rule, this: Instance) -> Value:
    site = Site(this.type.decls[0].path, this.type.decls[0].scope)
    for path in rule.members:
        # The stub's own `model` is no answer: it is what is being worked out.
        first = inheritance.candidates(resolver, this.type, path.partition(".")[0])[:1]
        if not first or not stubs.is_stub(first[0][0]):
            meant = places.type_meant(resolver, _follow(resolver, this, path, site))
            if meant is not None:
                return resolver.instance(Class(meant))
    holders = [
        holder
        for key in (resolver.view.get(_table(pack), this.type.name) if rule.holders else ())
        if (made := places.type_meant(resolver, resolver.declared(key, key.value).value)) and made.type == this.type
        for holder in instances(resolver.declared(key, key.receiver or x.UNKNOWN).value)
    ]
    return holders[0] if len({holder.type for holder in holders}) == 1 else OPAQUE


def _follow(resolver: Resolver, value: Value, path: str, site: Site) -> Value:
    for name in path.split("."):
        value = resolver.member(value, name, x.ANY, site).value
        if type(value) is Function:
            value = generics.result(resolver, value.targets[0], value.targets[0].bindings)
    return value


def _held_by(resolver: Resolver, rule: Rule, value: Value, holder: Instance) -> Value:
    """A subclass without type parameters carries the argument all the same, through each method that gives `Self`."""
    if type(value) is Union:
        return union([_held_by(resolver, rule, option, holder) for option in value.options])
    if type(value) is not Instance or len(value.type.params) > 1 or any(arg is not OPAQUE for arg in value.args):
        return value
    is_one = stubs.matches(rule.types, stubs.type_names(resolver, value.type))
    return Instance(value.type, (Instance(holder.type, holder.args, True),), value.declared) if is_one else value


def _lent(resolver: Resolver, rule: Rule, this: Instance, name: str, site: Site) -> Found | None:
    lenders = [this]
    for lender in lenders:
        found = members.of_instance(resolver, lender, lender, lender, name, x.ANY, site)
        if found.state == FOUND:
            return found
        for each in _lenders_of(resolver, rule, lender, site):
            if len(lenders) < _MAX_LENDERS and all(each.type != seen.type for seen in lenders):
                is_bare = not each.args and not each.type.params
                lenders.append(Instance(each.type, this.args, each.declared) if is_bare else each)
    return None


def _lenders_of(resolver: Resolver, rule: Rule, value: Instance, site: Site) -> Sequence[Instance]:
    # Following a path whose first member is missing would ask for its lenders again.
    paths = [path for path in rule.lenders if inheritance.candidates(resolver, value.type, path.partition(".")[0])]
    return [each for path in paths for each in instances(_follow(resolver, value, path, site))]
