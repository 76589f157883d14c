"""Walks from changed symbols to all that they can affect, and keeps the way to each.

trail = Walk(graph, settings, marks).trail({key("ui/price.ts::round"): "ui/price.ts::round"})
walk.why(key("shop/pay.ts::pay"), trail).reason      # "shop/pay.ts::pay depends on round, through price"
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from gate.diff.outlines import Item
from gate.facts.file import TYPE_KINDS
from gate.impact.affected.marks import Marks, Why, closure
from gate.impact.affected.whole_modules import holders_of_modules
from gate.impact.influence import Influence
from gate.impact.reach import is_test
from gate.impact.settings import Settings
from gate.index import crossings
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key, name_key
from gate.languages.runner import runner_of
from gate.model import name_of, path_of
from gate.proofs.distinctive import is_distinctive

Trail = dict[Key, Key | str]
"""By reached symbol: the one before it or, where the walk started, the id of the change."""


class Walk(Influence):
    """Whom a symbol can affect, as for tests. It also keeps the way, and knows which packages can see each other."""

    def __init__(self, graph: Graph, settings: Settings, marks: Marks) -> None:
        super().__init__(graph, settings)
        self._changed: set[Key] = set()
        self._holders, self._builder = marks.catalogue.holders, cache(marks.catalogue.builder)
        self._is_strict = marks.catalogue.is_strict
        users = {package: marks.users_of(package) for package in marks.catalogue.packages}
        self._seen_from = cache(lambda package: closure([package], users))
        near = closure(marks.changed, users)
        files = [each for each in self.nodes.values() if each.kind == "file" and runner_of(each.family).imports_run]
        self._held_by = holders_of_modules(graph, [e.id for e in files if near.issuperset(self._holders(e.id))])
        self.importers: dict[Key, list[str]] = defaultdict(list)
        """By symbol: the files that import or re-export it by name."""
        for target, file in sorted(crossings.bindings(graph)):
            self.importers[target].append(self.nodes[file].path)

    def trail(self, starts: dict[Key, str]) -> Trail:
        """Nearest first, and the same on every run."""
        self._changed = {symbol for symbol, id_ in starts.items() if symbol == key(id_)}
        found: Trail = {}
        frontier: Trail = {symbol: id_ for symbol, id_ in starts.items() if symbol in self.nodes}
        while frontier:
            ordered = sorted(frontier, key=lambda symbol: self.nodes[symbol].id)
            found |= {symbol: frontier[symbol] for symbol in ordered}
            frontier = {}
            for near in ordered:
                for far in self.affected(near):
                    if far in self.nodes and far not in found:
                        frontier.setdefault(far, near)
        return found

    def why(self, symbol: Key, trail: Trail) -> Why:
        chain: list[str] = []
        step: Key | str = symbol
        while not isinstance(step, str):
            chain.insert(0, self.nodes[step].id)
            step = trail[step]
        chain = list(dict.fromkeys([step, *chain]))
        between = f", through {name_of(chain[-2])}" if chain[2:] else ""
        return Why(step, f"{chain[-1]} depends on {name_of(step)}{between}", tuple(chain))

    def _spelling(self, family: str, name: str) -> list[Key]:
        """The symbols that use a member of this name on a value of unknown type."""
        return self._guesses.get(name_key(family, name), [])

    def holder_of(self, id_: str, family: str) -> list[str]:
        """The type of a member, which need not be there any more. Each part of a partial type counts."""
        outer = name_of(id_).partition("(")[0].rpartition(".")[0]
        folder = path_of(id_).rpartition("/")[0]
        types = self._types.get((family, outer.rpartition(".")[2]), ())
        return [f"{path_of(id_)}::{outer}", *[each for each in types if path_of(each).rpartition("/")[0] == folder]]

    @cached_property
    def _types(self) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = defaultdict(list)
        for node in self.nodes.values():
            if node.kind in TYPE_KINDS:
                found[node.family, node.name].append(node.id)
        return found

    def affected(self, symbol: Key) -> Iterator[Key]:
        yield from super().affected(symbol)
        node = self.nodes[symbol]
        if node.kind != "file" and "." not in name_of(node.id):
            modules = [node.path, *self.importers.get(symbol, ())]
            yield from (key(user) for module in modules for user in self._held_by.get(module, ()))
        if node.kind in TYPE_KINDS:
            # A type is made of its fields' types, and can be passed on without any of them being named.
            users = (self.nodes[user] for user, _, _ in self.users(symbol))
            yield from (key(self.holder(each).id) for each in users if each.kind in ("field", "property"))

    def possible_callers_of(self, gone: Item) -> Iterator[Key]:
        """Those that still use the name of a symbol that was removed or moved."""
        name = gone.symbol.name
        return self._plausible(self._spelling(gone.version.source.dialect.family, name), gone.version.path, name)

    def _guessed_users(self, symbol: Key, node: GraphNode, is_member: bool) -> Iterator[Key]:
        # A value of unknown type may be a module too.
        may_be_in_module = not is_member and runner_of(node.family).imports_run
        in_module = self._spelling(node.family, node.name) if may_be_in_module else ()
        guessed = [*super()._guessed_users(symbol, node, is_member), *in_module]
        if is_test(node, self._settings):
            return (far for far in guessed if self._holders(self.nodes[far].path) == self._holders(node.path))
        return self._plausible(guessed, node.path, node.name if symbol in self._changed else "")

    def _plausible(self, guessed: Iterable[Key], path: str, changed_name: str) -> Iterator[Key]:
        """`x.save()` can mean the `save` of `path` where that package is installed.

        An object can also be handed to a package that knows nothing of its class. That is believed of a changed
        symbol with a name such as `flush_ledger`, and not of every `id` and `name`.
        """
        home = self._builder(path)
        if home is None or (is_distinctive(changed_name) and not self._is_strict(home)):
            return iter(guessed)
        visible = self._seen_from(home)
        return (far for far in guessed if (user := self._builder(self.nodes[far].path)) is None or user in visible)
