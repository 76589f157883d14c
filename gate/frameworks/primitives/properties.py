"""`properties:` strings in a decorator or a call that name the stored properties of a class, or paths through them.

In `@OneToMany(mappedBy = "owner") List<Pet> pets`, the string names `Pet.owner`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from gate.facts import exprs as x
from gate.facts.file import Ref
from gate.frameworks import property_paths
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.regex import lazy
from gate.resolve.frameworks import Implied
from gate.resolve.literals import texts_of
from gate.resolve.values import ABSENT, Instance, Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_PATH = lazy(r"(?:^|,)\s*([\w.]+)")
"""`name` and `born` in `"name ASC, born DESC"`."""
_MAX_WRAPPERS = 4


class Rule(Entry, frozen=True):
    at: Selectors
    """Each of these holds strings. A string lists paths with commas between them."""
    of: Selectors
    """The classes that may have the first property. A collection stands for the class of its items.

    For a call, `parameter.0` is that of the function in which it stands.
    """
    calls: tuple[str, ...] = ()
    decorated: tuple[str, ...] = ()
    item: Literal[0, -1] = -1
    """Whether a collection's items are its first type argument or its last."""
    argument_of: tuple[str, ...] = ()
    """The class is the first type argument that the selected one gives to one of these stubs."""
    passed: bool = False
    """`of` is about the call that is given this call's result, as `findAll` is in `pets.findAll(Sort.by("name"))`."""
    getters: tuple[str, ...] = ()
    """Prefixes of the methods that also make a property, such as `get`."""
    proves: bool = False
    """A name that lost its target is broken, and not a suspect."""

    def __post_init__(self) -> None:
        if not self.calls and not self.decorated:
            raise ValueError("an entry needs `calls` or `decorated`")


class Properties(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        for rule in pack.rules(Rule):
            for ref, call in file.calls(rule.calls):
                symbol = file.facts.symbols[ref.owner].qualified
                around = next((decl for decl in file.facts.decls if symbol and decl.symbol == symbol), None)
                place = Place(call, ref.scope, decl=around)
                takers = [Place(each, ref.scope) for each in _takers(file, ref)] if rule.passed else [place]
                for taker in takers:
                    yield from _named(rule, file, place, taker, file.site(ref), ref.owner, ref.line)
            for place, decl in property_paths.decorated(file, rule.decorated):
                owner, named = file.index_of.get(decl.symbol, 0), x.last_name(place.expr)
                lines = (ref.line for ref in file.facts.refs if ref.owner == owner and x.last_name(ref.expr) == named)
                line = next(lines, file.facts.symbols[owner].start_line)
                yield from _named(rule, file, place, place, file.site(decl), owner, line)


PRIMITIVE = Properties()


def _takers(file: LinkedFile, made: Ref) -> list[x.Call]:
    """The calls in the same symbol that are given what a call makes. A local stands for what it holds."""
    calls = (ref.expr for ref in file.facts.refs if ref.owner == made.owner and type(ref.expr) is x.Call)
    return [call for call in calls if any(_holds(arg, made.expr, _MAX_WRAPPERS) for arg in call.args)]


def _holds(expr: x.Expr, part: x.Expr, depth: int) -> bool:
    """As `PageRequest.of(0, 9, Sort.by("name").descending())` holds `Sort.by("name")`."""
    if expr == part:
        return True
    if type(expr) is not x.Call or not depth:
        return False
    receiver = (expr.callee.base,) if type(expr.callee) is x.Attr else ()
    return any(_holds(each, part, depth - 1) for each in (*receiver, *expr.args))


def _named(
    rule: Rule, file: LinkedFile, place: Place, about: Place, site: Site, owner: int, line: int
) -> Iterator[Implied]:
    resolver = file.resolver
    given = [each for arg in place.alternatives(rule.at) for each in (arg.items if type(arg) is x.TupleOf else (arg,))]
    simple = [each for each in given if isinstance(each, x.Text | x.Name | x.Attr)]
    texts = sorted({text for each in simple for text in texts_of(resolver.value(each, site))})
    holders = [*_holders(rule, file, about, site)] if texts else []
    for path in [path for text in texts for path in _PATH.findall(text)] if holders else ():
        # `nameof(Pet.Owner)` is a string, and a reference of its own.
        if path in {x.last_name(ref.expr) for ref in file.facts.refs if ref.line == line and _is_any_name(ref.expr)}:
            continue
        tried = [[*property_paths.follow(resolver, each, path.split("."), rule.getters)] for each in holders]
        for name, found in next((steps for steps in tried if steps and steps[0][1].targets), tried[0]):
            yield Implied(owner, line, name, found, proves=rule.proves and found.state == ABSENT)


def _is_any_name(expr: x.Expr) -> bool:
    return isinstance(expr, x.Name | x.Attr) and expr.space == x.ANY


def _holders(rule: Rule, file: LinkedFile, place: Place, site: Site) -> Iterator[Instance]:
    for selector in rule.of:
        # A getter that carries the decorator stands for what it returns.
        expr = place.decl.value if selector == "itself" and place.decl is not None else place.select([selector])
        value = file.resolver.value(expr, site)
        if rule.argument_of:
            holder = property_paths.type_argument(file.resolver, value, rule.argument_of)
        else:
            holder = property_paths.held_type(value, rule.item)
        if holder is not None:
            yield holder
