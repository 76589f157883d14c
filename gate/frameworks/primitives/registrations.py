"""`registrations:` calls tell a container which types it can fill a constructor with.

`MailController(IMailer mailer)` needs the code that says `services.AddScoped<IMailer, Mailer>()`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import BINDS, NEW, OPTIONAL, WHOLE_FILE, Decl, Facts, Ref
from gate.frameworks import places, stubs
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve.frameworks import Implied
from gate.resolve.values import NOT_LISTED, OPAQUE, Found, Instance, Target, TypeDef, without_null

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_ANY = "*"
"""The key of a call that may register any type."""


class Rule(Entry, frozen=True):
    methods: tuple[str, ...]
    """They register each type that they spell. These are last names, since a builder's type is seldom known."""
    scans: tuple[str, ...] = ()
    """Methods that register types without spelling them. Nothing is missed in a repository that calls one."""
    bases: tuple[str, ...] = ()
    """The container creates the classes that inherit from these."""
    creates: tuple[str, ...] = ()
    """Methods that have it create their last type argument, unless they are given an object or a factory."""


class Registrations(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            for ref, call in _calls(facts, rule.methods + rule.scans):
                is_scan = stubs.matches(rule.scans, [x.last_name(call)])
                names = {_ANY} if is_scan else set(_registered(facts, ref, call))
                symbol = facts.symbols[ref.owner].qualified or WHOLE_FILE
                for name in sorted(names - {""}):
                    yield Decl(_table(pack), name, "constant", ref.scope, symbol=symbol, path=path)

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        view = file.resolver.view
        for rule in pack.rules(Rule):
            for owner, line, constructor in _constructors(rule, file):
                for name in _needed(file, constructor):
                    if keys := view.get(_table(pack), name):
                        found = Found(OPAQUE, tuple([Target(key, key) for key in keys]))
                        yield Implied(owner, line, name, found, BINDS, dispatch=True)
                    elif not view.get(_table(pack), _ANY):
                        yield Implied(owner, line, name, NOT_LISTED, dispatch=True)


PRIMITIVE = Registrations()


def _table(pack: Pack) -> str:
    return places.key_table(pack.family, f"{pack.key} registrations")


def _calls(facts: Facts, names: tuple[str, ...]) -> Iterator[tuple[Ref, x.Call]]:
    for ref in facts.refs:
        if (
            type(ref.expr) is x.Call
            and type(ref.expr.callee) is x.Attr
            and stubs.matches(names, [ref.expr.callee.name])
        ):
            yield ref, ref.expr


def _registered(facts: Facts, ref: Ref, call: x.Call) -> Iterator[str]:
    """Its type arguments, or else each name near its arguments: `typeof(Mailer)`, `_ => new Mailer()`."""
    yield from map(x.last_name, call.type_args)
    if not call.type_args:
        # A local stands for what it holds, as in `AddSingleton(mail)` after `mail = settings.Get<Mail>()`.
        given = [each for arg in call.args for each in (arg, *(arg.type_args if type(arg) is x.Call else ()))]
        # `typeof(Mailer)` keeps no name. Its reference follows the call's, with at most one argument a line.
        last = ref.line + len(call.args)
        given += [each.expr for each in facts.refs if ref.line <= each.line <= last and each.owner == ref.owner]
        yield from map(x.last_name, given)


def _constructors(rule: Rule, file: LinkedFile) -> Iterator[tuple[int, int, Decl]]:
    """Each constructor that the container fills, with the symbol and line of it or else of its class's registration."""
    resolver = file.resolver
    for decl, type_ in file.types:
        if stubs.matches(rule.bases, stubs.type_names(resolver, type_)):
            for constructor in _only_constructor(file, type_):
                owner = file.index_of.get(constructor.symbol or decl.symbol)
                if owner is not None and constructor.path == file.path:
                    symbol = file.facts.symbols[owner]
                    yield owner, symbol.places[0][0] if symbol.places else symbol.start_line, constructor
    for ref, call in _calls(file.facts, rule.creates):
        if call.type_args and not call.args:
            made = places.type_meant(resolver, resolver.value(call.type_args[-1], file.site(ref)))
            yield from ((ref.owner, ref.line, each) for each in (_only_constructor(file, made.type) if made else ()))


def _only_constructor(file: LinkedFile, type_: TypeDef) -> list[Decl]:
    """Of several, the container takes one that it can fill."""
    found = list(file.resolver.view.get(type_.table, NEW))
    return found if len(found) == 1 else []


def _needed(file: LinkedFile, constructor: Decl) -> Iterator[str]:
    """The repository's own types among the parameters that have no default."""
    for param in constructor.params:
        value = without_null(file.resolver.declared(constructor, param.type).value)
        if type(value) is Instance and not value.type.standard and not param.flags & OPTIONAL:
            yield value.type.name.partition(x.ARITY)[0]
