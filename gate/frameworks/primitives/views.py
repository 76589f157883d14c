"""`views:` a controller names the template to render, and gives it values that are gathered all over its class.

With `model.addAttribute("owner", found); return "owners/sheet";`, the method depends on `owners/sheet.html`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import TYPE_KINDS, Decl, Facts, Flow, Ref, Scope
from gate.frameworks import places, property_paths
from gate.frameworks.places import Where
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.languages.templates import keys, lookup
from gate.packages.paths import closest
from gate.regex import lazy
from gate.resolve.frameworks import Implied
from gate.resolve.literals import texts_of
from gate.resolve.values import NOT_LISTED, OPAQUE, Found, Site, Target, options

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_NAME = lazy(r"([\w./~-]+)\s*(?:::.*)?")
"""A view, or a fragment of one, and not `redirect:/owners`."""
_Values = dict[str, list[tuple[Expr, Scope]]]


class Rule(Entry, frozen=True):
    paths: tuple[str, ...]
    """Where the template is, in order: `Views/{class}/{name}.cshtml`."""
    controllers: tuple[str, ...] = ()
    """Decorators of the classes whose methods return the name."""
    calls: tuple[str, ...] = ()
    """Calls whose first argument is the name."""
    by_method: bool = False
    """A call without a name means that of the method in which it stands."""
    endings: tuple[str, ...] = ()
    """What is dropped from the names of classes and methods, such as `Controller`."""
    adders: tuple[str, ...] = ()
    """Methods that take a name and a value, or a value that goes by its type's name. So does a method's parameter."""
    attributes: tuple[str, ...] = ()
    """Decorators that name a value: a method's result, or a parameter."""


class Views(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in [each for each in pack.rules(Rule) if each.adders]:
            is_controller = any(places.spelled(Where(decorated=rule.controllers), facts))
            named = [(each.owner, each.value) for each in facts.flows if each.role == "returned" and is_controller]
            methods = {name.rpartition(".")[2] for name in rule.calls}
            named += [(ref.owner, call.args[0]) for ref, call in _calls(facts) if x.last_name(call) in methods]
            by_owner = _values(rule, facts) if named else {}
            anywhere: _Values = defaultdict(list)
            for name, given in [each for values in by_owner.values() for each in values.items()]:
                anywhere[name] += given
            for owner, expr in named:
                values = {**anywhere, **by_owner.get(owner, {}), **_parameters(rule, facts, owner)}
                for view in [found[1] for text in _spelled(expr, facts) if (found := _NAME.fullmatch(text))]:
                    table = keys.values_table(pack.family, rule.paths[0].format(name=view))
                    for name, given in values.items():
                        yield from (Decl(table, name, "marker", at, x.bounded(one), path=path) for one, at in given)

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        symbols = file.facts.symbols
        for rule in pack.rules(Rule):
            controllers = {decl.symbol for _, decl in property_paths.decorated(file, rule.controllers)}
            for flow in file.facts.flows if controllers else ():
                if flow.role == "returned" and symbols[symbols[flow.owner].parent].qualified in controllers:
                    yield from _rendered(rule, file, flow, flow.value)
            for ref, call in file.calls(rule.calls):
                yield from _rendered(rule, file, ref, call.args[0] if call.args else x.UNKNOWN)


PRIMITIVE = Views()


def _rendered(rule: Rule, file: LinkedFile, at: Flow | Ref, named: Expr) -> Iterator[Implied]:
    def bare(name: str) -> str:
        return next((name.removesuffix(each) for each in rule.endings if name.endswith(each)), name)

    method = file.facts.symbols[at.owner]
    value = file.resolver.value(named, Site(file.path, at.scope))
    texts = sorted({text for each in options(value) for text in texts_of(each)})
    for text in texts or [bare(method.name)] * rule.by_method:
        if view := _NAME.fullmatch(text):
            words = {"name": view[1].lstrip("~"), "class": bare(file.facts.symbols[method.parent].name)}
            tried = (lookup.find(file.resolver, each.format_map(words), file.path).targets for each in rule.paths)
            decls = [target.decl for target in next(filter(None, tried), ())]
            found = Found(OPAQUE, tuple([Target(d, d) for d in closest(decls, file.path)])) if decls else NOT_LISTED
            yield Implied(at.owner, at.line, view[1], found)


def _calls(facts: Facts) -> Iterator[tuple[Ref, x.Call]]:
    return ((ref, ref.expr) for ref in facts.refs if type(ref.expr) is x.Call and ref.expr.args)


def _spelled(expr: Expr, facts: Facts) -> list[str]:
    """The strings of a literal, or of a constant of this file."""
    if type(expr) is x.Either:
        return [text for each in expr.options for text in _spelled(each, facts)]
    is_named = isinstance(expr, x.Name | x.Attr)
    held = [decl.value for decl in facts.decls if decl.name == x.last_name(expr)] if is_named else [expr]
    return [text for each in held if type(each) is x.Text for text in each.texts]


def _name_by_type(value: Expr) -> str:
    """`owner` for a value that is declared or made as an `Owner`."""
    while isinstance(value, x.Narrowed | x.Intrinsic | x.Either):
        inner = (value.value,) if type(value) is x.Narrowed else value.args if type(value) is x.Intrinsic else ()
        value = next(iter(value.options if type(value) is x.Either else inner), x.UNKNOWN)
    is_stated = (type(value) is x.Of and type(value.type) is not x.Builtin) or (type(value) is x.Call and value.new)
    return property_paths.lower_first(x.last_name(value)) if is_stated else ""


def _values(rule: Rule, facts: Facts) -> dict[int, _Values]:
    """What each symbol adds. The results of decorated methods are the file's, since every view gets them."""
    found: dict[int, _Values] = defaultdict(lambda: defaultdict(list))
    for ref, call in _calls(facts):
        if x.last_name(call) in rule.adders:
            name = places.text_of(call.args[-2]) if call.args[1:] else _name_by_type(call.args[0])
            found[ref.owner][name].append((call.args[-1], ref.scope))
    for place in places.spelled(Where(decorated=rule.attributes), facts):
        if place.decl is not None and place.kind not in TYPE_KINDS:
            given = place.expr.args[0] if type(place.expr) is x.Call and place.expr.args else x.UNKNOWN
            found[0][places.text_of(given) or _name_by_type(place.decl.value)].append((place.decl.value, place.scope))
    return {owner: {name: given for name, given in values.items() if name} for owner, values in found.items()}


def _parameters(rule: Rule, facts: Facts, owner: int) -> _Values:
    """A parameter that a decorator names is listed among the file's strings, with its position."""
    words = {name.rpartition(".")[2] for name in rule.attributes}
    listed = [each for each in facts.strings if each.owner == owner and each.call and x.last_name(each.call) in words]
    names = {each.argument: each.text for each in listed}
    decls = [decl for decl in facts.decls if decl.symbol == facts.symbols[owner].qualified]
    params = [(names.get(at) or _name_by_type(p.type), p, decl) for decl in decls for at, p in enumerate(decl.params)]
    return {name: [(param.type, decl.scope)] for name, param, decl in params if name}
