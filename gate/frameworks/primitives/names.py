"""`names:` strings and keywords that name a member of a class, a symbol, a class by its label, or a file.

In `Loan.objects.filter(card__due__lt=today)`, the keyword names `Loan.card` and then `Card.due`.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import Meta

from gate.facts import exprs as x
from gate.facts.file import IMPORTS, INHERITS_PARAMS, WEAK, Ref, Scope
from gate.frameworks import places, stubs
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.frameworks.primitives import fields, labels, supplies
from gate.packages.paths import exists, folder_of, join
from gate.regex import lazy
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.literals import texts_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    NOT_TYPED,
    OPAQUE,
    UNLISTED,
    Found,
    Instance,
    Namespace,
    Site,
    Value,
    instances,
)

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

_Source = Annotated[str, Meta(pattern=r"^(keywords|arguments|values|member|(argument|keys)\.\w+)$")]
_DOTTED = lazy(r"\w+([.:]\w+)*")
_MAX_NESTED = 200
"""How many parts of one call's arguments are searched for calls such as `Q(...)`."""


class Rule(Entry, frozen=True):
    means: Literal["member", "symbol", "label", "file"] = "member"
    calls: tuple[str, ...] = ()
    at: tuple[_Source, ...] = ()
    """Where in a call: its `keywords`, positional `arguments`, keywords' `values`, `argument.N`, or `keys.N`.

    `member` is the name of the field that the call declares.
    """
    unless: Selectors = ()
    """A call with one of these arguments names nothing."""
    methods: str = ""
    """Or the names of the methods that start with this, in a class with one of `bases`: `clean_` for `clean_email`."""
    add_prefix: str = ""
    """What the framework puts before the name, as `get_` for the method that gives a field its value."""
    variables: tuple[str, ...] = ()
    """Or every string in these variables: `MIDDLEWARE`, and with `bases` members such as `Meta.fields`."""
    bases: tuple[str, ...] = ()
    files: str = ""
    """A pattern that the file's path must have."""
    of: Selectors = ()
    """The class whose member is named. Without it, that of the call in whose arguments this call stands."""
    also_of: Selectors = ()
    """A class that is tried before that one, as a form's own fields are before its model's."""
    items: bool = False
    """Where `of` selects a list, it means the class of the items."""
    any_attribute: bool = False
    """It names whatever could stand after a dot: also an attribute that is only assigned, or a module's function."""
    path: str = ""
    """What joins the steps of a path through members, such as `__`. A label may be the first step."""
    through: str = ""
    """The member of a collection that leads to the class of its items, for the next step."""
    prefixes: str = ""
    """Characters that may stand before the name, as `-` does in `order_by("-due")`."""
    ignore: tuple[str, ...] = ()
    fields_only: bool = False
    """A method or a property does not count. An attribute that is only assigned never does."""
    guess: bool = False
    """Where the class is not known, take the only one that has one of the pack's `fields` of that name."""
    bare: bool = False
    """A symbol's name may be one word, which is then a top-level module."""
    in_guards: bool = False
    """It counts in a guarded call too. Every call that the syntax implies is one, such as that behind `row["due"]`."""
    proves: bool = False
    """A name that lost its target is broken, and not a suspect."""

    def __post_init__(self) -> None:
        places.check_pattern(self.files)
        if not (self.calls and self.at) and not self.variables and not (self.methods and self.bases):
            raise ValueError("an entry needs `calls` with `at`, `variables`, or `methods` with `bases`")


class _Spelled(NamedTuple):
    text: str
    owner: int
    line: int


class Names(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        rules = [rule for rule in pack.rules(Rule) if not rule.files or re.search(rule.files, file.path)]
        enclosing: dict[int, Instance] = {}
        outer = {id(call) for rule in rules if rule.of for _, call in file.calls(rule.calls)}
        # A call inside another takes that one's class, so the outer calls come first.
        for rule in sorted(rules, key=lambda rule: not rule.of):
            for ref, call in file.calls(rule.calls):
                owner, site = file.facts.symbols[ref.owner], file.site(ref)
                place = Place(call, ref.scope, owner.qualified, owner.kind)
                if place.select(rule.unless) is not x.UNKNOWN:
                    continue
                if rule.any_attribute:
                    yield from _attributes(file.resolver, place.select(rule.of), _in_call(rule, file, ref, call), site)
                    continue
                holder = _holder(rule, file.resolver, place, site) if rule.of else enclosing.get(id(call))
                if holder is not None and rule.of:
                    enclosing |= dict.fromkeys(map(id, _nested_calls(call, outer)), holder)
                holders = (
                    [places.subject(file.resolver, place, rule.also_of, site), holder] if rule.also_of else [holder]
                )
                for spelled in _in_call(rule, file, ref, call):
                    for implied in _named(pack, rule, file.resolver, spelled, holders, site):
                        implied.proves = implied.proves and id(call) not in file.overridden
                        if implied.found.state == FOUND or rule.in_guards or not ref.guarded:
                            yield implied
            yield from (
                _in_declarations(pack, rule, file) if rule.methods or (rule.variables and file.facts.strings) else ()
            )


PRIMITIVE = Names()


# Where names are spelled


def _in_call(rule: Rule, file: LinkedFile, ref: Ref, call: x.Call) -> Iterator[_Spelled]:
    count = len(call.args) - len(call.keywords)
    for source in rule.at:
        kind, _, index = source.partition(".")
        if kind == "keywords":
            keywords = [keyword for keyword in call.keywords if keyword not in _own_parameters(file, ref, call)]
            yield from (_Spelled(keyword, ref.owner, ref.line) for keyword in keywords)
            continue
        if kind == "member":
            owner = file.facts.symbols[ref.owner]
            if owner.kind == "field":
                yield _Spelled(owner.name, ref.owner, ref.line)
            continue
        chosen = range(count) if kind == "arguments" else range(count, len(call.args))
        for at in [at for at in range(len(call.args)) if _is_at(call, at, index)] if index else chosen:
            arg = call.args[at]
            if kind == "keys":
                texts = list(arg.keys.names) if type(arg) is x.Keyed else []
            else:
                items = arg.items if type(arg) is x.TupleOf else (arg,)
                texts = sorted(text for item in items for text in _texts(file, ref, item))
                listed = [each for each in file.facts.strings if each.call is call and each.argument == at]
                yield from (_Spelled(each.text, each.owner, each.line) for each in listed)
            yield from (_Spelled(text, ref.owner, ref.line) for text in texts)


def _own_parameters(file: LinkedFile, ref: Ref, call: x.Call) -> list[str]:
    """Those of the repository's override, as `password` in `def __init__(self, password, **fields)`."""
    targets = file.resolver.find(call, file.site(ref)).targets if id(call) in file.overridden else ()
    return [param.name for each in targets if not each.decl.flags & INHERITS_PARAMS for param in each.decl.params]


def _is_at(call: x.Call, at: int, index: str) -> bool:
    count = len(call.args) - len(call.keywords)
    return index == (str(at) if at < count else call.keywords[at - count])


def _texts(file: LinkedFile, ref: Ref, arg: x.Expr) -> frozenset[str]:
    """Of a literal, or of a constant that holds one. Other expressions are not worth evaluating."""
    if type(arg) is x.Text:
        return frozenset(arg.texts)
    is_simple = isinstance(arg, x.Name | x.Attr | x.Either | x.Concat)
    return texts_of(file.resolver.value(arg, file.site(ref))) if is_simple else frozenset()


def _nested_calls(call: x.Call, outer: Container[int]) -> Iterator[x.Call]:
    """The calls inside the arguments, as both in `filter(Q(a=1) | Q(b=2))`, but not inside another `outer` call."""
    parts: list[x.Expr] = list(call.args)
    for at, part in enumerate(parts):
        if at > _MAX_NESTED:
            return
        if type(part) is x.Call and id(part) not in outer:
            yield part
            parts += [part.callee, *part.args]
        elif type(part) is x.Attr:
            parts.append(part.base)
        elif type(part) is x.Narrowed:
            parts.append(part.value)
        elif type(part) is x.Either:
            parts += part.options


def _in_declarations(pack: Pack, rule: Rule, file: LinkedFile) -> Iterator[Implied]:
    resolver = file.resolver
    prefixes = [""]
    if rule.bases:
        derived = [decl for decl, type_ in file.types if stubs.matches(rule.bases, stubs.type_names(resolver, type_))]
        prefixes = [f"{decl.symbol}." for decl in derived if decl.symbol]
    for decl in file.facts.decls if prefixes else ():
        names = [decl.symbol.removeprefix(prefix) for prefix in prefixes if decl.symbol.startswith(prefix)]
        is_method = bool(rule.methods) and decl.kind == "method" and decl.name in names
        is_method = is_method and decl.name.startswith(rule.methods)
        if decl.symbol and decl.order == 0 and (is_method or stubs.matches(rule.variables, names)):
            place, site, owner = Place(x.UNKNOWN, decl.scope), file.site(decl), file.index_of[decl.symbol]
            holders = [places.subject(resolver, place, each, site) for each in (rule.also_of, rule.of) if each]
            texts = [(each.text, each.line) for each in file.facts.strings if each.owner == owner and not each.call]
            if is_method:
                texts = [(decl.name.removeprefix(rule.methods), file.facts.symbols[owner].places[0][0])]
            for text, line in texts:
                yield from _named(pack, rule, resolver, _Spelled(text, owner, line), holders, site)


# What they mean


def _holder(rule: Rule, resolver: Resolver, place: Place, site: Site) -> Instance | None:
    holder = places.subject(resolver, place, rule.of, site)
    if rule.items and holder is not None and holder.type.standard:
        return places.type_meant(resolver, holder.args[0]) if holder.args else None
    return holder


def _attributes(resolver: Resolver, of: x.Expr, names: Iterator[_Spelled], site: Site) -> Iterator[Implied]:
    for name, owner, line in names:
        if name.isidentifier():
            yield Implied(owner, line, name, resolver.find(x.Attr(of, name), site))


def _named(
    pack: Pack, rule: Rule, resolver: Resolver, spelled: _Spelled, holders: list[Instance | None], site: Site
) -> Iterator[Implied]:
    text = rule.add_prefix + spelled.text.lstrip(rule.prefixes)
    if not text or text in rule.ignore:
        return
    steps: list[tuple[str, Found]]
    is_guess = rule.means == "member" and rule.guess and not any(holders)
    if is_guess:
        steps = list(_guessed(pack, rule, resolver, text, site))
    elif rule.means == "member":
        steps = list(_members(pack, rule, resolver, text, holders, site))
    elif rule.means == "label" and rule.path:
        steps = list(_from_label(pack, rule, resolver, text, site))
    elif rule.means == "label":
        steps = [(text.rpartition(".")[2], labels.find(pack, resolver, text, site))]
    elif rule.means == "symbol":
        steps = list(_symbol(resolver, text, site)) if "." in text or rule.bare else []
    else:
        steps = [(text, _file(resolver, text, site))]
    for name, found in steps:
        proves = rule.proves and found.state == ABSENT and not is_guess
        implied = Implied(spelled.owner, spelled.line, name, found, guessed=is_guess, proves=proves)
        if type(found.value) is Namespace and not found.targets:
            implied.kind = IMPORTS
        yield implied


def _members(
    pack: Pack, rule: Rule, resolver: Resolver, text: str, holders: list[Instance | None], site: Site
) -> Iterator[tuple[str, Found]]:
    """Each step of a path, as long as it leads to a class. What follows, such as `lt`, is the framework's own."""
    for name in text.split(rule.path) if rule.path else [text]:
        if not name.isidentifier():
            return
        tried = [_member(pack, rule, resolver, each, name, site) if each else NOT_TYPED for each in holders]
        found = next((each for each in tried if each.targets), tried[-1] if tried else NOT_TYPED)
        if found.state == ABSENT and any(each.state == UNLISTED for each in tried):
            found = Found(OPAQUE, state=UNLISTED, within=found.within)
        yield name, found
        following = _next_holder(rule, resolver, found.value, site)
        if following is None:
            return
        holders = [following]


def _from_label(pack: Pack, rule: Rule, resolver: Resolver, text: str, site: Site) -> Iterator[tuple[str, Found]]:
    """`Stay` and then its `room_id`, for "Stay.room_id"."""
    label, _, rest = text.partition(rule.path)
    if label.isidentifier() and rest:
        found = labels.find(pack, resolver, label, site)
        yield label, found
        if (holder := places.type_meant(resolver, found.value)) is not None:
            yield from _members(pack, rule, resolver, rest, [holder], site)


def _guessed(pack: Pack, rule: Rule, resolver: Resolver, text: str, site: Site) -> Iterator[tuple[str, Found]]:
    """The steps of a path from the one class that has its first. If none has, that may be this change's doing."""
    first = text.partition(rule.path)[0] if rule.path else text
    holders = fields.holders_of(pack, resolver, first)
    if len(holders) == 1:
        yield from _members(pack, rule, resolver, text, [holders[0]], site)
    elif first.isidentifier():
        yield first, NOT_TYPED if holders or supplies.is_published(pack, resolver, first) else NOT_LISTED


def _member(pack: Pack, rule: Rule, resolver: Resolver, holder: Instance, name: str, site: Site) -> Found:
    declared = [decl for decl, _ in inheritance.candidates(resolver, holder.type, name)]
    counted = [decl for decl in declared if not decl.flags & WEAK and (decl.kind == "field" or not rule.fields_only)]
    if counted:
        # The framework's own members, such as `pk`, are valid and lead nowhere.
        return Found(OPAQUE) if stubs.is_stub(counted[0]) else resolver.member(holder, name, x.ANY, site)
    supplied = supplies.supplied(pack, resolver, holder, name, site, in_names=True)
    if not declared and supplied is None:
        return resolver.member(holder, name, x.ANY, site)  # A pack may lend it, or leave the class open.
    is_complete = inheritance.is_complete(resolver, holder.type, name)
    return supplied or Found(OPAQUE, state=ABSENT if is_complete else UNLISTED, within=holder)


def _next_holder(rule: Rule, resolver: Resolver, value: Value, site: Site) -> Instance | None:
    held = instances(value)
    if held and rule.through and (inner := resolver.member(held[0], rule.through, x.ANY, site)).targets:
        is_collection = stubs.is_stub(inner.targets[0].decl)
        return places.type_meant(resolver, inner.value) if is_collection else held[0]
    return held[0] if held else None


def _symbol(resolver: Resolver, text: str, site: Site) -> Iterator[tuple[str, Found]]:
    """What a dotted path such as `shop.layers.Stamp` names, if it starts in the repository."""
    if not _DOTTED.fullmatch(text):
        return
    first, *rest = re.split("[.:]", text)
    site = Site(site.path, Scope(site.scope.table))
    name, found = first, resolver.find(x.Module(first), site)
    if type(found.value) is not Namespace:
        return
    for name in rest:
        found = resolver.member(found.value, name, x.ANY, site)
        if found.state != FOUND:
            break
    yield name, found
    if found.state != FOUND and name != rest[-1]:
        yield rest[-1], Found(OPAQUE, state=found.state)  # Its module is gone, and so is what the path reached.


def _file(resolver: Resolver, text: str, site: Site) -> Found:
    """A source file, by its path from the folder of the file that names it."""
    path = join(folder_of(site.path), text)
    return Found(Namespace(text, (), (path,))) if exists(resolver, path) else Found(OPAQUE, state=ABSENT)
