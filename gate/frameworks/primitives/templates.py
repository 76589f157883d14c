"""`templates:` a call or a class renders a template with some values, or gives templates a function.

`render(request, "sheet.html", {"parcel": parcel})` depends on that template, and tells it what `parcel` is.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FILE, FUNCTION_KINDS, Decl, Facts, Ref, Scope
from gate.frameworks import places, stubs
from gate.frameworks.places import Place, Selectors, Where
from gate.frameworks.primitive import LinkedFile, Primitive
from gate.languages.templates import keys, lookup
from gate.resolve.frameworks import Implied
from gate.resolve.literals import texts_of
from gate.resolve.values import FOUND, UNTYPED, External, Site, is_standard, options

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_PAGE_ENDINGS = (".html", ".j2", ".jinja", ".jinja2")
_MAX_STEPS = 8
"""How many variables and calls are followed to the strings that name a template."""


class Rule(Where, frozen=True):
    gives: Literal["filter", "tag", "global", ""] = ""
    """It gives every template a function or a value, and renders none."""
    name: Selectors = ()
    """What holds the name of the template or function. A function without one goes by its own name."""
    function: Selectors = ("itself",)
    values: Selectors = ()
    """What holds the values, such as a dictionary. With `gives`, each of its keys is a function."""
    keywords: bool = False
    """Each keyword of the call is a value, or with `gives` a function."""
    members: tuple[str, ...] = ()
    """With `bases`: the members of the class that name a template."""
    instances: dict[str, str] = {}  # noqa: RUF012
    """With `members`: by the name of a value, the member that holds its class. `*` is that class in lower case."""
    every_argument: bool = False
    """In place of `name`: each argument names a template."""
    untyped: bool = False
    """A method of one of these names counts on a receiver of unknown type, too."""
    receiver: str = ""
    """The last name before the method's, such as `globals` in `env.globals.update(...)`."""
    wrapped: bool = False
    """The repository's own functions may stand in for it: `show(request, "a.html", {...})`."""
    only_values: bool = False
    """Another place names the template and depends on it, as `load("a.html")` does before `.render(values)`."""

    def __post_init__(self) -> None:
        if not self.full_names or not (self.gives or self.name or self.members or self.every_argument):
            raise ValueError("an entry needs `calls`, `decorated` or `bases`, and `gives`, `name` or `members`")


class Templates(Primitive):
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterator[Decl]:
        for rule in pack.rules(Rule):
            if rule.members:
                yield from _class_values(pack, rule, path, facts)
                continue
            if rule.wrapped:
                yield from _wrapped_values(pack, rule, path, facts)
            for place in places.spelled(rule, facts):
                if rule.receiver and x.last_name(place.select(["receiver"])) != rule.receiver:
                    continue
                if rule.gives:
                    tables, given = [keys.functions_table(pack.family, rule.gives)], _functions(rule, place)
                else:
                    names = _spelled_names(place.select(rule.name), facts)
                    tables, given = [keys.values_table(pack.family, name) for name in names], _values(rule, place)
                yield from (
                    places.record(table, key, path, place, about=UNKNOWN, value=value, data=rule.full_names)
                    for table in tables
                    for key, value in given.items()
                )

    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for rule in [each for each in pack.rules(Rule) if not each.gives and not each.only_values]:
            for ref, call in [*file.calls(rule.calls + rule.decorated), *_untyped_calls(rule, file)]:
                for each in call.args if rule.every_argument else [Place(call, ref.scope).select(rule.name)]:
                    yield from _uses(file, ref.owner, ref.line, each, file.site(ref))
            for ref, named in _naming_a_page(file.facts) if rule.wrapped else ():
                targets = resolver.find(stubs.applied(ref.expr), file.site(ref)).targets
                if any(each.decl.kind in FUNCTION_KINDS and not is_standard(each.decl) for each in targets):
                    yield from _uses(file, ref.owner, ref.line, named, file.site(ref))
            for class_, type_ in file.types if rule.members else ():
                if stubs.matches(rule.bases, stubs.type_names(resolver, type_)):
                    for decl in _members(file.facts, class_, rule.members):
                        line = file.facts.symbols[file.index_of.get(decl.symbol, 0)].start_line
                        yield from _uses(file, file.index_of.get(class_.symbol, 0), line, decl.value, file.site(decl))


PRIMITIVE = Templates()


def _untyped_calls(rule: Rule, file: LinkedFile) -> Iterator[tuple[Ref, x.Call]]:
    methods = {name.rpartition(".")[2] for name in rule.calls}
    for ref in file.facts.refs if rule.untyped else ():
        if type(call := ref.expr) is x.Call and type(call.callee) is x.Attr and call.callee.name in methods:
            found = file.resolver.find(call.callee, file.site(ref))
            if found.state == UNTYPED or (type(found.value) is External and not found.targets):
                yield ref, call


def _naming_a_page(facts: Facts) -> Iterator[tuple[Ref, Expr]]:
    """Each call with an argument such as `"cart/row.html"`."""
    calls = [(ref, ref.expr.args) for ref in facts.refs if type(ref.expr) is x.Call]
    return ((ref, arg) for ref, args in calls for arg in args if places.text_of(arg).endswith(_PAGE_ENDINGS))


def _wrapped_values(pack: Pack, rule: Rule, path: str, facts: Facts) -> Iterator[Decl]:
    """The dictionaries of a call that names a page, or that calls a function of this file which renders one."""
    rendered: dict[str, list[str]] = {}
    for place in places.spelled(rule, facts):
        if place.kind in FUNCTION_KINDS and not _keys(place.select(rule.values)):
            rendered.setdefault(place.symbol, []).extend(_spelled_names(place.select(rule.name), facts))
    calls = [(ref, places.text_of(named)) for ref, named in _naming_a_page(facts)]
    calls += [(ref, name) for ref in facts.refs if rendered for name in rendered.get(x.last_name(ref.expr), ())]
    for ref, name in calls:
        for given in map(_keys, ref.expr.args if type(ref.expr) is x.Call else ()):
            table = keys.values_table(pack.family, name)
            yield from (Decl(table, key, "marker", ref.scope, x.bounded(given[key]), path=path) for key in given)


def _uses(file: LinkedFile, owner: int, line: int, named: Expr, site: Site) -> Iterator[Implied]:
    value = file.resolver.value(named, site)
    for name in sorted({text for each in options(value) for text in texts_of(each)}):
        found = lookup.find(file.resolver, name, file.path)
        if found.state == FOUND or "*" not in name:
            yield Implied(owner, line, name, found)


def _spelled_names(expr: Expr, facts: Facts, steps: int = _MAX_STEPS) -> list[str]:
    """The strings in `"a.html"`, in a constant of this file, or in `Must(ParseFiles("a.html", "b.html"))`."""
    inner: list[Expr] = []
    if type(expr) is x.Text:
        return list(expr.texts)
    if type(expr) is x.Name:
        inner = [decl.value for decl in facts.decls if decl.name == expr.name and decl.kind in ("variable", "constant")]
    elif type(expr) is x.Call:
        inner = [*expr.args, expr.callee]
    elif type(expr) is x.Either:
        inner = list(expr.options)
    elif isinstance(expr, x.Attr | x.Item):
        inner = [expr.base]
    elif isinstance(expr, x.Narrowed | x.Indirect):
        inner = [expr.value]
    return list(dict.fromkeys([name for each in inner if steps for name in _spelled_names(each, facts, steps - 1)]))


def _keys(expr: Expr) -> dict[str, Expr]:
    """What the literals among the values of `expr` hold."""
    literals = [each.keys if type(each) is x.Keyed else each for each in getattr(expr, "options", [expr])]
    shapes = [each for each in literals if type(each) is x.Shape]
    return {name: value for each in shapes for name, value in zip(each.names, each.values, strict=True)}


def _keywords(place: Place) -> dict[str, Expr]:
    call = place.expr
    return dict(zip(call.keywords[::-1], call.args[::-1], strict=False)) if type(call) is x.Call else {}


def _values(rule: Rule, place: Place) -> dict[str, Expr]:
    """Each key is published by itself, since the whole may be too large to keep."""
    whole = place.select(rule.values)
    if place.decl is not None and whole is not UNKNOWN:
        whole = place.decl.value  # What the decorated function returns.
    found = _keys(whole) | (_keywords(place) if rule.keywords else {})
    return found if whole is UNKNOWN else found | {keys.WHOLE: whole}


def _functions(rule: Rule, place: Place) -> dict[str, Expr]:
    if rule.values or rule.keywords:
        return {name: value for name, value in _values(rule, place).items() if name != keys.WHOLE}
    function = place.select(rule.function)
    name = next(filter(None, map(places.text_of, place.alternatives(rule.name))), x.last_name(function))
    return {name: function} if name and type(function) not in (x.Unknown, x.Text) else {}


def _members(facts: Facts, class_: Decl, names: tuple[str, ...]) -> list[Decl]:
    return [decl for decl in facts.decls if decl.table == class_.members and stubs.matches(names, [decl.name])]


def _class_values(pack: Pack, rule: Rule, path: str, facts: Facts) -> Iterator[Decl]:
    """Its base may be one of the repository's, so any class with such a member counts."""
    for class_ in [
        decl for decl in facts.decls if decl.bases and decl.members and decl.table == FILE and rule.instances
    ]:
        names = [name for each in _members(facts, class_, rule.members) for name in _spelled_names(each.value, facts)]
        for key, member in rule.instances.items() if names else ():
            own = [decl.value for decl in _members(facts, class_, (member,))]
            made = x.Of(x.Attr(x.Name(class_.name), member) if member else x.Name(class_.name))
            for name in names if own or key != "*" else ():
                shown = x.last_name(own[0]).lower() if key == "*" else key
                yield Decl(keys.values_table(pack.family, name), shown, "marker", Scope(FILE), made, path=path)
