"""Finds the places in a file that a pack's entry is about, and the parts of them that it selects.

`{calls: [django.db.models.ForeignKey]}` is about each such call, and `argument.0` selects its first argument.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Annotated

from msgspec import Meta, Struct

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, bounded
from gate.facts.file import RECEIVER, Decl, Facts, Kind, Ref, Scope, scopes_of
from gate.frameworks import stubs
from gate.frameworks.primitive import Entry
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Class, Instance, Site, Value, instances

Selector = Annotated[
    str, Meta(pattern=r"^(receiver|result|class|outer|itself|file|(argument|parameter|base)\.\w+)(\.[\w$]+)*$")
]
"""A part of a place, and then members of that: `receiver.model`. docs/packs.md has the table."""
Selectors = tuple[Selector, ...]
"""Alternatives. The first that the place has counts."""


def check_pattern(pattern: str) -> None:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"'{pattern}' is no regular expression: {error}") from error


class Where(Entry, frozen=True):
    """The places that an entry is about, by full names."""

    calls: tuple[str, ...] = ()
    decorated: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    """A type that names one of these as a base."""
    given: tuple[str, ...] = ()
    """Keywords that the call or decorator must have."""

    @property
    def full_names(self) -> tuple[str, ...]:
        return self.calls + self.decorated + self.bases


class Place(Struct):
    """A call, a decorator or a base, which is `expr`, in the symbol with the qualified name `symbol`."""

    expr: Expr
    scope: Scope
    symbol: str = ""
    kind: Kind = "file"
    decl: Decl | None = None
    """What has the decorator or the base."""
    path: str = ""

    def select(self, selectors: Sequence[str]) -> Expr:
        """UNKNOWN if the place has none of them."""
        return next(iter(self.alternatives(selectors)), UNKNOWN)

    def alternatives(self, selectors: Sequence[str]) -> Iterator[Expr]:
        for selector in selectors:
            root, *names = selector.split(".")
            expr = self._indexed(root, names.pop(0)) if root in _INDEXED else self._whole(root)
            if expr is not None and type(expr) is not x.Unknown:
                for name in names:
                    expr = x.Attr(expr, name)
                yield expr

    def _whole(self, root: str) -> Expr | None:
        if root == "receiver":
            callee = self.expr.callee if type(self.expr) is x.Call else self.expr
            return callee.base if type(callee) is x.Attr else None
        if root == "result":
            return self.expr
        if root == "file":
            return x.Text(x.builtin("str"), (PurePosixPath(self.path).stem,)) if self.path else None
        if root == "itself" and self.decl is None and self.kind == "field":
            return x.Attr(self._whole("class") or UNKNOWN, self.symbol.rpartition(".")[2])
        if root == "itself":
            return x.Attr(x.Table(self.decl.table), self.decl.name) if self.decl is not None else None
        around = list({id(each.this): each.this for each in scopes_of(self.scope) if each.this is not None}.values())
        level = 0 if root == "class" else 1
        return around[level] if level < len(around) else None

    def _indexed(self, root: str, index: str) -> Expr | None:
        items: Sequence[Expr] = ()
        if root == "argument" and type(call := self.expr) is x.Call:
            count = len(call.args) - len(call.keywords)
            if index in call.keywords:
                return call.args[count + call.keywords.index(index)]
            items = call.args[:count]
        elif root == "parameter" and self.decl is not None:
            items = [param.type for param in self.decl.params if not param.flags & RECEIVER]
        elif root == "base":
            items = self.expr.args if type(self.expr) is x.Of else ()
        return items[int(index)] if index.isdigit() and int(index) < len(items) else None


_INDEXED = ("argument", "parameter", "base")


def spelled(where: Where, facts: Facts) -> Iterator[Place]:
    """The places that may be those of `where`, by their last names. `TreeForeignKey` may be a `ForeignKey`."""
    file = _spellings(_Spellings(facts))

    def is_given(expr: Expr) -> bool:
        return not where.given or (type(expr) is x.Call and set(where.given) <= set(expr.keywords))

    calls, decorators, bases = file.among(where.calls), file.among(where.decorated), file.among(where.bases)
    for name, ref in file.calls if calls else ():
        if name in calls and is_given(ref.expr):
            owner = facts.symbols[ref.owner]
            yield Place(ref.expr, ref.scope, owner.qualified, owner.kind)
    for decl in file.marked if decorators or bases else ():
        for exprs, names in ((decl.decorators, decorators), (decl.bases, bases)):
            for expr in exprs:
                if x.last_name(expr) in names and is_given(expr):
                    yield Place(expr, decl.scope, decl.symbol, decl.kind, decl)


class _Spellings:
    """The last names of a file's calls, decorators and bases. Dozens of entries ask about one file in turn."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def __hash__(self) -> int:
        return id(self._facts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Spellings) and other._facts is self._facts

    @cached_property
    def calls(self) -> list[tuple[str, Ref]]:
        return [(x.last_name(ref.expr), ref) for ref in self._facts.refs if type(ref.expr) is x.Call]

    @cached_property
    def marked(self) -> list[Decl]:
        return [decl for decl in self._facts.decls if (decl.decorators or decl.bases) and decl.kind != "marker"]

    @cached_property
    def _meanings(self) -> list[tuple[str, str]]:
        """Each name with itself, and with what it was imported as another name for."""
        names = {name for name, _ in self.calls}
        names.update([x.last_name(expr) for decl in self.marked for expr in (*decl.decorators, *decl.bases)])
        imported = {decl.name: x.last_name(decl.value) for decl in self._facts.decls if decl.kind == "alias"}
        renamed = [(name, meant) for name, meant in imported.items() if name != meant and name in names]
        return [*[(name, name) for name in names], *renamed]

    def among(self, full_names: tuple[str, ...]) -> set[str]:
        """Those that may mean one of `full_names`."""
        endings = _endings(full_names)
        return {name for name, meant in self._meanings if meant.endswith(endings)} if endings else set()


@lru_cache(maxsize=1)
def _spellings(file: _Spellings) -> _Spellings:
    """The same object for as long as the same file is asked about."""
    return file


@cache
def _endings(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([re.split(r"[.*]", name)[-1] for name in names])


def key_table(family: str, channel: str) -> str:
    """Where the files of a repository publish one kind of key."""
    return f"framework|{family}|{channel}"


def record(
    table: str, key: str, path: str, place: Place, *, kind: Kind = "marker", about: Expr, value: Expr = UNKNOWN,
    symbol: str = "", data: tuple[str, ...] = (), also: tuple[Expr, ...] = (),
) -> Decl:  # fmt: skip
    """A published key. It keeps `about` as `receiver` and `also` as `bases`, and what `is_confirmed` needs."""
    return Decl(
        table, key, kind, place.scope, bounded(value), receiver=bounded(about), bases=tuple(map(bounded, also)),
        symbol=symbol, data=data, path=path, decorators=(bounded(stubs.applied(place.expr)),),
    )  # fmt: skip


def is_confirmed(resolver: Resolver, where: Where, key: Decl) -> bool:
    """Whether the place that published a key really is one of `where`, and no namesake's."""
    return stubs.matches(where.full_names, stubs.found_names(resolver, resolver.declared(key, key.decorators[0])))


def text_of(expr: Expr) -> str:
    """The content of a string literal, or ""."""
    return expr.texts[0] if type(expr) is x.Text and len(expr.texts) == 1 else ""


def type_meant(resolver: Resolver, value: Value) -> Instance | None:
    """The one named type that a value has or is."""
    held = instances(value.instance if type(value) is Class else value)
    return held[0] if len(held) == 1 else None


def subject(resolver: Resolver, place: Place, selectors: Sequence[str], site: Site) -> Instance | None:
    """The type that the first fitting selector leads to."""
    for expr in place.alternatives(selectors):
        found = type_meant(resolver, resolver.value(expr, site))
        if found is not None:
            return found
    return None


def stub_type(resolver: Resolver, full_name: str, site: Site) -> Value:
    """The class with this full name, from a stub."""
    module, _, name = full_name.rpartition(".")
    table = resolver.frameworks.module_table(module)
    return resolver.value(x.Attr(x.Table(table), name, x.TYPE), site) if table else OPAQUE
