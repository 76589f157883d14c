"""Tells registering a handler from running it, so that one route counts as one process.

With `def main(): app.add_url_rule("/boats", view_func=boats)`, a change to `boats` affects the route and not `main`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping

from gate.extract.entry_points import registered, rules_for
from gate.facts import exprs as x
from gate.facts.file import CALLS, USES, EntryPoint, Facts, symbol_id
from gate.index.graph import Graph, GraphNode, StoredEntryPoint
from gate.index.keys import Key, key
from gate.model import Process, name_of

_HANDLERS = ("route", "command", "task")
_PROGRAMS = ("main", "script")


class Registrations:
    """How the `stated` handlers are handed to their frameworks. Only the files of the `linked` ones are read."""

    def __init__(self, graph: Graph, stated: Collection[StoredEntryPoint], linked: Collection[Key]) -> None:
        handlers = [each for each in stated if each.kind in _HANDLERS]
        self._kinds = {each.symbol: each.kind for each in handlers}
        self._nodes = graph.nodes(self._kinds)
        self.routers: set[Key] = set()
        """Symbols that stand for the handlers written inside them: `function mount(app) { app.get("/", () => 1) }`."""
        self._handed: set[tuple[Key, str, str]] = set()
        """Who hands over which name, and by what kind of link: CALLS for the factory in `get("/", makeHandler())`."""
        paths = {each.stated_in for each in handlers if each.symbol in linked}
        for source, facts in graph.facts(paths).items() if paths else ():
            for entry in facts.entry_points:
                owner = key(symbol_id(source.path, facts.symbols[entry.owner].qualified))
                if entry.handler is not None:
                    link = CALLS if type(entry.handler) is x.Call else USES
                    self._handed.add((owner, x.last_name(entry.handler), link))
                elif owner in self._kinds and _is_inline(entry, facts, source.dialect.family):
                    self.routers.add(owner)

    def registers(self, source: Key, target: Key, link: str) -> bool:
        """Whether a link does no more than register the handler `target`."""
        kind = self._kinds.get(target)
        if kind is None or target not in self._nodes:
            return False
        if (link == CALLS and target in self.routers) or (source, self._nodes[target].name, link) in self._handed:
            return True
        # `send_mail.delay()` sets a task going, and `@group.command()` makes a command run its group first.
        is_subcommand = kind == self._kinds.get(source) == "command" and source not in self.routers
        return link == USES and kind != "task" and not is_subcommand

    def may_register(self, symbol: Key, process: Process) -> bool:
        """Whether a process is of a kind that sets others up. A route that names another depends on it in earnest."""
        return process.kind not in ("route", "task") or symbol in self.routers


def _is_inline(entry: EntryPoint, facts: Facts, family: str) -> bool:
    """Whether an entry point is a function literal inside its owner, and not the owner itself."""
    if entry.kind not in _HANDLERS:
        return False
    rules = rules_for(family)
    if all(rule.at == "call" for listed in rules.values() for rule in listed if rule.kind == entry.kind):
        return True
    label = entry.label.rpartition(" ")[2] or None
    return any(
        found.handler is None and found.kind == entry.kind
        for ref in facts.refs
        if ref.owner == entry.owner and type(ref.expr) is x.Call and ref.scope == entry.scope
        for found in registered(rules, ref.expr, label, ref.owner, ref.scope)
    )


def wrapped(
    found: Mapping[Key, Process], nodes: Mapping[Key, GraphNode], callers: Callable[[Key], Collection[Key]]
) -> Iterator[tuple[Key, Key]]:
    """The pairs of an outer and an inner entry point that start the same flow.

    They are a view class and its method, a `__main__` block and the `main` or command that it calls, and a handler
    that is given a URL and the view without one that it calls.
    """
    for inner, process in found.items():
        if process.kind in ("inferred", "declared"):
            continue
        holder = key(process.entry.rpartition(".")[0])
        if nodes[inner].kind == "method" and holder in found and nodes[holder].kind == "class":
            yield holder, inner
        lacks_url = process.kind == "route" and nodes[inner].kind == "function" and not _is_labelled(process)
        for outer in callers(inner):
            if outer == inner or outer not in found or inner in callers(outer):
                continue
            if found[outer].kind in _PROGRAMS and process.kind in (*_PROGRAMS, "command"):
                # Two programs stay two if one calls the `main` of the other.
                if process.kind == "command" or nodes[outer].kind == "file" or nodes[outer].path == nodes[inner].path:
                    yield outer, inner
            elif lacks_url and found[outer].kind == "route" and _is_labelled(found[outer]):
                yield outer, inner


def _is_labelled(process: Process) -> bool:
    return process.name != name_of(process.entry)
