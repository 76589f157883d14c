"""Resolves one file: its edges, overrides, unresolved names, entry points and faults."""

from __future__ import annotations

from msgspec import Struct

from gate.facts import exprs as x
from gate.facts.file import (
    BINDS,
    CALLS,
    CONFORMS,
    CONTRACT_KINDS,
    EXTENDS,
    FILE,
    IMPLEMENTS,
    IMPORTS,
    INHERITS_PARAMS,
    UNNAMED,
    USES,
    WRITES,
    Facts,
    Ref,
    Scope,
    symbol_id,
)
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import calls, dispatch, members
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    UNTYPED,
    Class,
    Found,
    Function,
    Namespace,
    Site,
    Target,
    is_standard,
    options,
)
from gate.resolve.view import TooDeep

STATED, IMPORTED, SAME_FILE, INFERRED, ONLY_NAMESAKE, ONE_OF_SEVERAL = 1.0, 0.9, 0.85, 0.8, 0.5, 0.3


class Edge(Struct, array_like=True, gc=False):
    """`name` is how the source spells the target, and `receiver` the table of the type that it dispatches on."""

    source: str
    target: str
    kind: str
    confidence: float
    line: int
    name: str
    receiver: str = ""
    dispatch: bool = False
    """The target takes the place of another in some builds."""


class Links(Struct, array_like=True):
    """All that the index keeps of a resolved file."""

    edges: list[Edge]
    overrides: list[tuple[str, str, str]]
    """(method, receiver, base method): a call to the base method on that receiver may run the method."""
    unresolved: list[tuple[str, str, str, int]]
    """(source, name, kind, line) of members of values whose type is unknown, and of writes that declare a member."""
    entry_points: list[tuple[str, str, str]]
    """(symbol, kind, label)"""
    faults: list[Fault]
    asked: list[int]


def link(resolver: Resolver, path: str, facts: Facts) -> Links:
    """The result depends on nothing but the file and the keys in `asked`."""
    return _Linker(resolver, path, facts).run()


def targets_of(found: Found) -> list[Target]:
    """The symbols that a reference reaches. A variable that holds a function or a type is seen through as well."""
    targets = list(found.targets)
    if len(targets) == 1 and targets[0].decl.kind in ("variable", "constant", "type"):
        value = found.value
        if type(value) is Function:
            targets += value.targets
    return [target for target in targets if target.decl.symbol and not is_standard(target.decl)]


class _Meaning(Struct, gc=False):
    """What holds for every reference of one kind, name and scope that has the result `found`."""

    found: Found
    links: list[tuple[str, str, float, str, bool]]
    """(target, kind, confidence, receiver, dispatch)"""
    is_sound: bool | None = None
    owner: int = -1
    line: int = 0
    """With `owner`: where it was last linked. Further down in the same symbol it adds nothing."""


class _Linker:
    def __init__(self, resolver: Resolver, path: str, facts: Facts) -> None:
        self.resolver, self.path, self.facts = resolver, path, facts
        self.ids = [symbol_id(path, symbol.qualified) for symbol in facts.symbols]
        self.compiled = resolver.semantics.proofs.is_compiled(path)
        self.site = Site(path, Scope(FILE))
        self.edges: dict[tuple[str, str, str, str, str], Edge] = {}
        self.unresolved: dict[tuple[str, str, str], int] = {}
        self.meanings: dict[tuple[int, str, str, int], _Meaning] = {}
        self.faults: list[Fault] = []

    def run(self) -> Links:
        resolver = self.resolver
        resolver.view.start_file()
        for ref in self.facts.refs:
            self.site.scope = ref.scope
            try:
                self._reference(ref)
            except (TooDeep, RecursionError):
                self._keep_by_name(ref)
        overrides: set[tuple[str, str, str]] = set()
        entry_points: set[tuple[str, str, str]] = set()
        try:
            entry_points.update(self._entry_points())
            overrides.update(dispatch.overrides(resolver, self.path, self.facts))
            for source, contract in dispatch.implied(resolver, self.path, self.facts):
                line = self.facts.symbols[self.ids.index(source)].start_line
                self._add(Edge(source, contract, IMPLEMENTS, INFERRED, line, ""))
        except (TooDeep, RecursionError):
            self.faults.append(Fault(self.path, 1, faults.TOO_DEEP, ""))
        unresolved = [(*key, line) for key, line in self.unresolved.items()]
        asked = resolver.view.asked()
        return Links(list(self.edges.values()), sorted(overrides), unresolved, sorted(entry_points), self.faults, asked)

    def _reference(self, ref: Ref) -> None:
        expr, kind = ref.expr, ref.kind
        if type(expr) is x.Call:
            found = calls.call(self.resolver, expr, self.site, False)
        else:
            found = self.resolver.find(expr, self.site)
        if found.targets and found.state == FOUND and kind != IMPORTS and kind != CONFORMS:
            self._link(ref, found)
        elif found.state == UNTYPED and kind != CONFORMS:
            self._keep_by_name(ref)
        elif found.state != FOUND or kind in (IMPORTS, CONFORMS):
            self._check(ref, found)
            if kind == WRITES:
                self._keep_by_name(ref)
            for module in options(found.value) if kind == IMPORTS else ():
                for path in module.paths if type(module) is Namespace else ():
                    self._add(Edge(self.path, path, IMPORTS, STATED, ref.line, x.last_name(expr)))

    def _check(self, ref: Ref, found: Found) -> None:
        if not ref.guarded and self.compiled:
            self.faults += faults.of_reference(self.resolver, self.ids[ref.owner], ref, found, self.site)

    def _link(self, ref: Ref, found: Found) -> None:
        name = x.last_name(ref.expr)
        key = (id(found), ref.kind, name, id(ref.scope))
        meaning = self.meanings.get(key)
        if meaning is None or ref.kind in (EXTENDS, IMPLEMENTS):
            meaning = self.meanings[key] = _Meaning(found, self._links(ref, found))
        if not meaning.is_sound and not ref.guarded and self.compiled:
            meaning.is_sound = meaning.is_sound is None and faults.is_sound(self.resolver, ref, found, self.site)
            if not meaning.is_sound:
                self._check(ref, found)
        if meaning.owner == ref.owner and meaning.line <= ref.line:
            return
        meaning.owner, meaning.line, source = ref.owner, ref.line, self.ids[ref.owner]
        for target, kind, confidence, receiver, stands_in in meaning.links:
            self._add(Edge(source, target, kind, confidence, ref.line, name, receiver, stands_in))
        if type(ref.expr) is x.Call and ref.expr.keywords:
            self._keys(source, ref, ref.expr, found)

    def _links(self, ref: Ref, found: Found) -> list[tuple[str, str, float, str, bool]]:
        alternates = self.resolver.alternates(found.targets)
        links = []
        for target in targets_of(found):
            kind, confidence = self._rate(ref, found, target)
            stands_in = id(target.decl) in alternates
            receiver = target.receiver.type.table if target.receiver is not None else ""
            links.append(
                (target.decl.id, kind, min(confidence, INFERRED) if stands_in else confidence, receiver, stands_in)
            )
        return links

    def _rate(self, ref: Ref, found: Found, target: Target) -> tuple[str, float]:
        if target.decl.flags & UNNAMED:
            return BINDS, INFERRED
        if ref.kind in (EXTENDS, IMPLEMENTS):
            contract = target.decl.kind in CONTRACT_KINDS and self.facts.symbols[ref.owner].kind not in CONTRACT_KINDS
            return IMPLEMENTS if contract else ref.kind, STATED
        kind = ref.kind if ref.kind in (CALLS, BINDS) else USES
        if found.ambiguous and not target.decl.members:
            return kind, ONLY_NAMESAKE
        return kind, INFERRED if target.inferred else SAME_FILE if target.decl.path == self.path else IMPORTED

    def _keys(self, source: str, ref: Ref, call: x.Call, found: Found) -> None:
        """The keywords of a constructor that is made from fields name those fields."""
        if any(target.decl.flags & INHERITS_PARAMS for target in found.targets):
            for keyword in call.keywords:
                for field in targets_of(members.member(self.resolver, Class(found.value), keyword, x.ANY, self.site)):
                    confidence = SAME_FILE if field.decl.path == self.path else IMPORTED
                    self._add(Edge(source, field.decl.id, USES, confidence, ref.line, keyword))

    def _add(self, edge: Edge) -> None:
        if edge.source != edge.target or edge.kind == CALLS:
            key = (edge.source, edge.target, edge.kind, edge.name, edge.receiver)
            known = self.edges.get(key)
            if known is None or (edge.confidence, -edge.line) > (known.confidence, -known.line):
                self.edges[key] = edge

    def _keep_by_name(self, ref: Ref) -> None:
        name = x.last_name(ref.expr)
        if name and ref.kind in (CALLS, USES, WRITES):
            self.unresolved.setdefault((self.ids[ref.owner], name, ref.kind), ref.line)

    def _entry_points(self) -> list[tuple[str, str, str]]:
        found = []
        for entry in self.facts.entry_points:
            self.site.scope = entry.scope
            if entry.handler is None:
                symbols = [self.ids[entry.owner]]
            else:
                meant = self.resolver.find(entry.handler, self.site)
                handlers = targets_of(meant)
                symbols = [each.decl.id for each in handlers if each.decl.kind not in ("field", "variable", "constant")]
                if type(entry.handler) is x.Module and type(meant.value) is Namespace:
                    symbols += meant.value.paths
            found += [(symbol, entry.kind, entry.label) for symbol in symbols]
        return found
