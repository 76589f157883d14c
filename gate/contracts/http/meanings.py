"""What the names in a sketch mean, asked of the ordinary resolver by their place in the file.

For `router.get` in a file that imports a FastAPI router, `meanings.of(member).outside` is `fastapi.APIRouter.get`.
"""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, FUNCTION_KINDS, IMPORTS, Decl, Facts, Ref, Symbol, symbol_id, table_key
from gate.facts.sketch import Member, Word
from gate.frameworks.stubs import found_names, is_stub, value_names
from gate.languages import language_of
from gate.resolve import inheritance
from gate.resolve.link import targets_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    OPAQUE,
    Class,
    External,
    Found,
    Instance,
    MissingModule,
    Namespace,
    Site,
    Target,
    Value,
    instances,
    is_standard,
    options,
)
from gate.resolve.view import TooDeep


class Meaning(Struct, frozen=True):
    decls: tuple[Decl, ...] = ()
    """The repository's declarations that the name reaches."""
    outside: tuple[str, ...] = ()
    """The dotted names of the outside code that it is, or may be inherited from."""
    value: Value = OPAQUE
    ref: Ref | None = None
    is_standard: bool = False
    """It is a member of a standard type, such as a map's `get`."""

    @property
    def symbol(self) -> str:
        return self.decls[0].id if self.decls else ""

    @property
    def function(self) -> str:
        return next((decl.id for decl in self.decls if decl.kind in FUNCTION_KINDS), "")


NO_MEANING = Meaning()


class Meanings:
    def __init__(self, resolver: Resolver, path: str, facts: Facts) -> None:
        self.resolver, self.path, self.facts = resolver, path, facts
        # The first at each place: the call that `url() + "/"` implies starts where `url` does, and is recorded later.
        written = (ref for ref in reversed(facts.refs) if ref.kind not in (IMPORTS, CONFORMS))
        self._refs = {(ref.line, ref.column): ref for ref in written}
        self._known: dict[tuple[int, int], Meaning] = {}
        self._sites: dict[int, Site] = {}

    def of(self, term: Word | Member) -> Meaning:
        place = (term.line, term.column)
        if place not in self._known:
            ref = self._refs.get(place)
            try:
                self._known[place] = NO_MEANING if ref is None else self._resolved(ref)
            except (TooDeep, RecursionError):
                self._known[place] = NO_MEANING
        return self._known[place]

    def of_module(self, module: Word | Member, name: str) -> Member | None:
        """A term for a module's member, which the source does not spell in that place."""
        ref = self.of(module).ref
        if ref is None or type(self.of(module).value) is not Namespace:
            return None
        # A column that no reference has.
        term = Member(module, name, module.line, -2 - len(self._known))
        self._known[term.line, term.column] = self._resolved(replace(ref, expr=x.Attr(ref.expr, name)))
        return term

    def find(self, expr: x.Expr, ref: Ref) -> Found:
        """What an expression means where `ref` stands."""
        return self.resolver.find(expr, self._sites.setdefault(id(ref.scope), Site(self.path, ref.scope)))

    def _resolved(self, ref: Ref) -> Meaning:
        expr = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        found = self.find(expr, ref)
        decls = tuple([target.decl for target in targets_of(found)])
        outside = self._names(found) if not decls or type(found.value) is Class else []
        if not decls and not outside and type(expr) is x.Attr:
            base = self.find(expr.base, ref)
            outside = [f"{name}.{expr.name}" for name in self.outside_bases(base.value) or self._makers(base)]
        is_builtin = any(is_standard(target.decl) and not is_stub(target.decl) for target in found.targets)
        return Meaning(decls, tuple(outside), found.value, ref, is_builtin)

    def _names(self, found: Found) -> list[str]:
        modules = [each.name for each in options(found.value) if isinstance(each, External | MissingModule)]
        return [name for name in dict.fromkeys((*found_names(self.resolver, found), *modules)) if name]

    def _makers(self, variable: Found) -> list[str]:
        """The resolver does not know what `const app = express()` holds, but the call says whose it is."""
        for target in variable.targets[:1]:
            expr = target.decl.value
            while isinstance(expr, x.Call | x.Attr):
                expr = expr.callee if type(expr) is x.Call else expr.base if type(expr) is x.Attr else expr
                if names := self._names(self.resolver.declared(target.decl, expr)):
                    return names
        return []

    def lineage(self, value: Value) -> list[Value]:
        """Of a class or of its instance."""
        held = instances(value.instance if type(value) is Class else value)
        return [each for instance in held for each in inheritance.lineage(self.resolver, instance.type)]

    def outside_bases(self, value: Value) -> list[str]:
        return [name for name in value_names(self.resolver, value) if name]

    def member(self, value: Value, name: str) -> Decl | None:
        """What a class of the repository declares or inherits from another such class."""
        for ancestor in self.lineage(value):
            if type(ancestor) is Instance and not ancestor.type.standard:
                for decl in self.resolver.view.get(ancestor.type.table, name):
                    return decl
        return None

    def declaration(self, symbol: str) -> Found | None:
        """A symbol of this file."""
        for decl in self.facts.decls:
            if decl.symbol and symbol_id(self.path, decl.symbol) == symbol:
                published = self.resolver.view.get(table_key(decl.table, self.path), decl.name)
                own = [Target(each, each) for each in published if each.id == symbol]
                return self.resolver.reach(own[:1]) if own else None
        return None

    def symbol_named(self, name: str, line: int) -> str:
        """The id of the symbol of this name that is defined on a line. A nameless function takes any name."""
        named = self._symbols.get(name, ()) if name else self.facts.symbols[1:]
        for each in reversed(named):
            is_here = each.start_line <= line <= each.end_line or any(line == at for at, _ in each.places)
            if is_here and (name or each.kind in FUNCTION_KINDS):
                return symbol_id(self.path, each.qualified)
        return ""

    @cached_property
    def _symbols(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for symbol in self.facts.symbols[1:]:
            found.setdefault(symbol.name, []).append(symbol)
        return found

    @cached_property
    def wildcards(self) -> list[str]:
        """The packages whose names the file imports wholesale."""
        return list(language_of(self.resolver.semantics.family).wildcard_imports(self.facts))
