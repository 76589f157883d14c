"""Resolves one file: its edges, overrides, unresolved names and entry points.

`def total(): return rate()` gives the edge `shop.py::total` CALLS `tax.py::rate`.

It gives no verdicts. Whoever wants references judged passes an `Inspector`, which is shown every one of them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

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
    EntryKind,
    Facts,
    Ref,
    RefKind,
    Scope,
    symbol_id,
)
from gate.resolve import barrels, calls, dispatch, members
from gate.resolve.frameworks import FrameworkUse, Implied
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    UNTYPED,
    Class,
    External,
    Found,
    Function,
    MissingModule,
    Namespace,
    Site,
    Target,
    instances,
    is_standard,
    options,
    without_null,
)
from gate.resolve.view import TooDeep

STATED, IMPORTED, SAME_FILE, INFERRED, ONLY_NAMESAKE, ONE_OF_SEVERAL = 1.0, 0.9, 0.85, 0.8, 0.5, 0.3
"""The confidence of an edge, by how its target was found."""


class Edge(Struct, array_like=True, gc=False):
    """`name` is how the source spells the target, and `receiver` the table of the type that it dispatches on."""

    source: str
    target: str
    kind: RefKind
    confidence: float
    line: int
    name: str
    receiver: str = ""
    dispatch: bool = False
    """The target takes the place of another in some builds."""


class Override(NamedTuple):
    """A call to the method `base` on a value whose type has the table `receiver` may run `method`."""

    method: str
    receiver: str
    base: str


class Unresolved(NamedTuple):
    """A member of a value whose type is unknown, or a write that declares a member."""

    source: str
    name: str
    kind: RefKind
    line: int


class OutsideReference(NamedTuple):
    """A use of code outside the repository, by its dotted name, such as `requests.Session.get`."""

    source: str
    name: str
    kind: RefKind
    line: int


class Entry(NamedTuple):
    """A symbol at which a process starts."""

    symbol: str
    kind: EntryKind
    label: str


class Links(Struct, array_like=True):
    """All that the index keeps of a resolved file."""

    edges: list[Edge]
    overrides: list[Override]
    unresolved: list[Unresolved]
    outside: list[OutsideReference]
    entry_points: list[Entry]
    asked: list[int]
    """The `key_hash` of each name that resolving looked up. If one of them changes, the file is resolved again."""
    too_deep: bool
    """The file's inheritance is past the depth limit, so some overrides are missing."""


Check = Callable[[str, Ref, Found, Site], None]
"""Looks at one reference. It is given the id of the symbol that holds it, and what was found for it."""


class Inspector(Protocol):
    """What it reads through the resolver counts among the keys that the file asked for."""

    def check_for(self, symbol: str, ref: Ref, found: Found, site: Site) -> Check | None:
        """The check for this reference, if any. It is reused for others of the same kind, name, scope and `found`."""

    def declarations(self, path: str, facts: Facts) -> None:
        """Look at the file as a whole."""

    def implied(self, path: str, facts: Facts, implied: Sequence[Implied]) -> None:
        """Look at the references that only a framework makes."""


def link(resolver: Resolver, path: str, facts: Facts, inspector: Inspector | None = None) -> Links:
    """The result depends on nothing but the file and the keys in `asked`."""
    return _Linker(resolver, path, facts, inspector).run()


def targets_of(found: Found) -> list[Target]:
    """The symbols that a reference reaches. A variable that holds a function or a type is seen through as well."""
    targets = list(found.targets)
    if len(targets) == 1 and targets[0].decl.kind in ("variable", "constant", "type"):
        value = without_null(found.value)
        if type(value) is Function:
            targets += value.targets
    return [target for target in targets if target.decl.symbol and not is_standard(target.decl)]


class _Reached(Struct, gc=False):
    """An `Edge` without its source."""

    target: str
    kind: RefKind
    confidence: float
    receiver: str
    dispatch: bool


class _Meaning(Struct, gc=False):
    """What holds for every reference of one kind, name and scope that has the result `found`."""

    found: Found
    """Stored so that Python cannot reuse `id(found)`, which is part of the key in `_Linker.meanings`."""
    reached: list[_Reached]
    check: Check | None
    framework_names: tuple[str, ...]
    owner: int = -1
    line: int = 0
    """With `owner`: where it was last linked. An edge keeps its first line, so a later use there is skipped."""


class _Linker:
    def __init__(self, resolver: Resolver, path: str, facts: Facts, inspector: Inspector | None) -> None:
        self.resolver, self.path, self.facts, self.inspector = resolver, path, facts, inspector
        self.ids = [symbol_id(path, symbol.qualified) for symbol in facts.symbols]
        self.site = Site(path, Scope(FILE))
        self.edges: dict[tuple[str, str, str, str, str], Edge] = {}
        self.unresolved: dict[tuple[str, str, RefKind], int] = {}
        self.outside: list[tuple[str, str, RefKind, int]] = []
        """Plain tuples, which are quicker to make: most are repeats, and never become an `OutsideReference`."""
        self.framework_uses: list[FrameworkUse] = []
        self.meanings: dict[tuple[int, RefKind, str, int, bool], _Meaning] = {}

    def run(self) -> Links:
        resolver = self.resolver
        resolver.view.start_file()
        for ref in self.facts.refs:
            self.site.scope = ref.scope
            try:
                self._reference(ref)
            except (TooDeep, RecursionError):
                self._keep_by_name(ref)
        overrides: set[Override] = set()
        entry_points: set[Entry] = set()
        too_deep = False
        try:
            barrels.lend_contents(resolver, self.path, self.facts)
            entry_points.update(self._entry_points())
            overrides.update(map(Override._make, dispatch.overrides(resolver, self.path, self.facts)))
            for source, contract in dispatch.implied(resolver, self.path, self.facts):
                line = self.facts.symbols[self.ids.index(source)].start_line
                self._add(Edge(source, contract, IMPLEMENTS, INFERRED, line, ""))
            entry_points.update(self._link_frameworks())
            if self.inspector is not None:
                self.inspector.declarations(self.path, self.facts)
        except (TooDeep, RecursionError):
            too_deep = True
        unresolved = [Unresolved(*key, line) for key, line in self.unresolved.items()]
        # The first of each symbol's uses of a name.
        outside = [*map(OutsideReference._make, {each[:3]: each for each in reversed(self.outside)}.values())]
        edges, asked = list(self.edges.values()), resolver.view.asked()
        return Links(edges, sorted(overrides), unresolved, outside, sorted(entry_points), asked, too_deep)

    def _reference(self, ref: Ref) -> None:
        expr, kind = ref.expr, ref.kind
        if type(expr) is x.Call:
            found = calls.call(self.resolver, expr, self.site, False)
        elif kind == CONFORMS and self._requires_nothing(expr):
            return
        else:
            found = self.resolver.find(expr, self.site)
        if found.targets and found.state == FOUND and kind != IMPORTS and kind != CONFORMS:
            self._link(ref, found)
            return
        if self.inspector is not None:
            source = self.ids[ref.owner]
            check = self.inspector.check_for(source, ref, found, self.site)
            if check is not None:
                check(source, ref, found, self.site)
        if found.state == FOUND and (type(found.value) is External or type(found.value) is MissingModule):
            if not (type(found.value) is MissingModule and found.value.sure):
                self._keep_outside(ref, found.value.name)
            if kind != IMPORTS and (names := self.resolver.frameworks.names_of(self.resolver, found, False)):
                self.framework_uses.append(FrameworkUse(names, ref, found))
        if found.state == UNTYPED or (kind == WRITES and found.state != FOUND):
            self._keep_by_name(ref)
        elif kind == IMPORTS:
            for module in options(found.value):
                for path in module.paths if type(module) is Namespace else ():
                    self._add(Edge(self.path, path, IMPORTS, STATED, ref.line, x.last_name(expr)))

    def _requires_nothing(self, row: x.Expr) -> bool:
        """Whether a CONFORMS row is about a value that has none of the repository's types, such as an outside one.

        A language may record a row for every argument. Most are like this, and finding the contract is the costly part.
        """
        if type(row) is not x.TupleOf or len(row.items) > 2:
            return False
        held = instances(self.resolver.find(row.items[0], self.site).value)
        return not held or all(each.type.standard for each in held)

    def _link(self, ref: Ref, found: Found) -> None:
        name, source = x.last_name(ref.expr), self.ids[ref.owner]
        key = (id(found), ref.kind, name, id(ref.scope), ref.guarded)
        meaning = self.meanings.get(key)
        # The kind of a base's edge depends on the type that names it, too.
        if meaning is None or ref.kind in (EXTENDS, IMPLEMENTS):
            check = self.inspector.check_for(source, ref, found, self.site) if self.inspector is not None else None
            names = self.resolver.frameworks.names_of(self.resolver, found, type(ref.expr) is x.Call)
            meaning = self.meanings[key] = _Meaning(found, self._reached(ref, found), check, names)
        if meaning.framework_names:
            self.framework_uses.append(FrameworkUse(meaning.framework_names, ref, found))
            if not meaning.reached:
                self._keep_outside(ref, meaning.framework_names[0])
        if meaning.check is not None:
            meaning.check(source, ref, found, self.site)
        if meaning.owner == ref.owner and meaning.line <= ref.line:
            return
        meaning.owner, meaning.line = ref.owner, ref.line
        for to in meaning.reached:
            self._add(Edge(source, to.target, to.kind, to.confidence, ref.line, name, to.receiver, to.dispatch))
        if type(ref.expr) is x.Call and ref.expr.keywords:
            self._link_keywords(source, ref, ref.expr, found)

    def _reached(self, ref: Ref, found: Found) -> list[_Reached]:
        alternates = self.resolver.alternates(found.targets)
        reached = []
        for target in targets_of(found):
            kind, confidence = self._kind_and_confidence(ref, found, target)
            stands_in = id(target.decl) in alternates
            confidence = min(confidence, INFERRED) if stands_in else confidence
            receiver = target.receiver.type.table if target.receiver is not None else ""
            reached.append(_Reached(target.decl.id, kind, confidence, receiver, stands_in))
        return reached

    def _kind_and_confidence(self, ref: Ref, found: Found, target: Target) -> tuple[RefKind, float]:
        if target.decl.flags & UNNAMED:
            return BINDS, INFERRED
        if ref.kind in (EXTENDS, IMPLEMENTS):
            contract = target.decl.kind in CONTRACT_KINDS and self.facts.symbols[ref.owner].kind not in CONTRACT_KINDS
            return IMPLEMENTS if contract else ref.kind, STATED
        kind: RefKind = ref.kind if ref.kind in (CALLS, BINDS) else USES
        if found.ambiguous and not target.decl.members:
            return kind, ONLY_NAMESAKE
        return kind, INFERRED if target.inferred else SAME_FILE if target.decl.path == self.path else IMPORTED

    def _link_keywords(self, source: str, ref: Ref, call: x.Call, found: Found) -> None:
        """For a dataclass, `Boat(name="Ada")` uses the field `Boat.name`."""
        if any(target.decl.flags & INHERITS_PARAMS for target in found.targets):
            for keyword in call.keywords:
                for field in targets_of(members.member(self.resolver, Class(found.value), keyword, x.ANY, self.site)):
                    confidence = SAME_FILE if field.decl.path == self.path else IMPORTED
                    self._add(Edge(source, field.decl.id, USES, confidence, ref.line, keyword))

    def _link_frameworks(self) -> list[Entry]:
        """Add the references that frameworks imply, and give the entry points that they add."""
        added = self.resolver.frameworks.implied(self.resolver, self.path, self.facts, self.framework_uses)
        implied = [each for each in added if isinstance(each, Implied)]
        for each in implied:
            source, found = self.ids[each.owner], each.found
            for target in targets_of(found):
                is_inferred = each.dispatch or target.inferred
                confidence = INFERRED if is_inferred else SAME_FILE if target.decl.path == self.path else IMPORTED
                confidence = ONLY_NAMESAKE if each.guessed else confidence
                self._add(Edge(source, target.decl.id, each.kind, confidence, each.line, each.name, "", each.dispatch))
            for path in found.value.paths if each.kind == IMPORTS and type(found.value) is Namespace else ():
                self._add(Edge(self.path, path, IMPORTS, IMPORTED, each.line, each.name))
            if found.state == UNTYPED:
                self.unresolved.setdefault((source, each.name, USES), each.line)
        if implied and self.inspector is not None:
            self.inspector.implied(self.path, self.facts, implied)
        return [Entry(self.ids[each.owner], each.kind, each.label) for each in added if not isinstance(each, Implied)]

    def _add(self, edge: Edge) -> None:
        if edge.source != edge.target or edge.kind == CALLS:
            key = (edge.source, edge.target, edge.kind, edge.name, edge.receiver)
            known = self.edges.get(key)
            if known is None or (edge.confidence, -edge.line) > (known.confidence, -known.line):
                self.edges[key] = edge

    def _keep_outside(self, ref: Ref, name: str) -> None:
        """`os.path.join` is three references, of which only the whole is kept. A builtin such as `len` is not kept."""
        source = self.ids[ref.owner]
        if not name or name.partition(".")[0] in self.resolver.semantics.modules.globals:
            return
        if self.outside and self.outside[-1] == (source, name.rpartition(".")[0], USES, ref.line):
            self.outside.pop()
        kind = USES if ref.kind in (WRITES, BINDS) else ref.kind
        self.outside.append((source, name, kind, ref.line))

    def _keep_by_name(self, ref: Ref) -> None:
        name = x.last_name(ref.expr)
        if name and ref.kind in (CALLS, USES, WRITES):
            self.unresolved.setdefault((self.ids[ref.owner], name, ref.kind), ref.line)

    def _entry_points(self) -> list[Entry]:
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
            found += [Entry(symbol, entry.kind, entry.label) for symbol in symbols]
        return found
