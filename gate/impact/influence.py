"""Whom a symbol can affect when tests run: its users in the graph, and the code that runs it without naming it.

A change to `Cart.__eq__` affects every user of `Cart`, though none names the method.
A change to an autouse fixture in `conftest.py` affects every test in that folder.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from gate.facts.file import CALLS, EXTENDS, FUNCTION_KINDS, IMPLEMENTS, IMPORTS, SIGNATURE_UNKNOWN, TYPE_KINDS
from gate.impact.reach import is_test
from gate.impact.runners import is_runnable
from gate.impact.settings import Settings
from gate.index.edges import first_uses, weak_references
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key, name_key
from gate.languages import FAMILIES, dialect_of
from gate.languages.runner import Runner, runner_of
from gate.text import decode

_RESOLVED = 0.7
"""Every resolved reference counts, whatever the policy's floor. Guesses are joined by name as the walk meets them."""
_SPECIAL_METHOD = re.compile("|".join(family.special_methods for family in FAMILIES if family.special_methods))
"""Those of every language count in each: a Rust type that is exposed to Python has a `__repr__` too."""
_MEMBERS = ("method", "property", "constructor")


class Influence:
    """The whole graph in memory, with the implied uses. A test too many costs seconds; one too few hides a failure."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings = graph, settings
        self.nodes = {key(node.id): node for node in graph.all_nodes()}
        self._in_file: dict[str, list[GraphNode]] = defaultdict(list)
        for node in self.nodes.values():
            self._in_file[node.path].append(node)
        self._users: dict[Key, list[tuple[Key, str, int]]] = defaultdict(list)
        """By symbol: each user, with the kind and the line of its first use."""
        for target, source, kind, line in first_uses(graph, _RESOLVED):
            self._users[target].append((source, kind, line))
        self._guesses: dict[Key, list[Key]] = defaultdict(list)
        for target, source in weak_references(graph, _RESOLVED):
            self._guesses[target].append(source)
        self._blobs: dict[str, str] = graph.blobs()
        self._lines: dict[str, list[str]] = {}

    def spread(self, start: Mapping[Key, int]) -> dict[GraphNode, int]:
        """The fewest steps to each symbol that `start` can affect, counting on from the depths that it gives."""
        found: dict[Key, int] = {}
        depth, frontier = 0, set[Key]()
        while frontier or depth <= max(start.values(), default=-1):
            frontier |= {symbol for symbol, at in start.items() if at == depth}
            frontier = {symbol for symbol in frontier if symbol in self.nodes and symbol not in found}
            found |= dict.fromkeys(frontier, depth)
            frontier = {far for near in frontier for far in self._affected(near)}
            depth += 1
        return {self.nodes[symbol]: depth for symbol, depth in found.items()}

    def is_runnable(self, path: str) -> bool:
        dialect, symbols = dialect_of(path), self._in_file[path]
        if (dialect is not None and dialect.config) or self._settings.is_excluded(path):
            return False
        users = (self.nodes[user] for node in symbols for user, _, _ in self._users.get(key(node.id), ()))
        is_used = any(user.path != path for user in users)
        return is_runnable(self.nodes[key(path)], symbols, self._settings.is_test(path), is_used)

    def header(self, node: GraphNode) -> str:
        """The source of a function from its first decorator to the line that names it."""
        if node.path not in self._lines:
            self._lines[node.path] = decode(self._graph.reader.content(self._blobs[node.path])).split("\n")
        lines = self._lines[node.path][node.start_line - 1 : node.end_line]
        named = re.compile(rf"(?<![\w@.'\"]){re.escape(node.name)}\s*[(<\[]")
        return "\n".join(lines[: next((at for at, line in enumerate(lines) if named.search(line)), 0) + 1])

    def holder(self, node: GraphNode) -> GraphNode:
        """The type that a symbol is a member of, else its file."""
        path, _, name = node.id.partition("::")
        outer = name.partition("(")[0].rpartition(".")[0]
        found = self.nodes.get(key(f"{path}::{outer}"))
        if found is None and outer:
            # `func (c *Cart) Total()` may be in another file than `type Cart`.
            types = (each for each in self._graph.named(node.family, outer) if each.kind in TYPE_KINDS)
            found = max(types, key=lambda each: _folder(each.path) == _folder(path), default=None)
        return found or self.nodes[key(path)]

    def _affected(self, symbol: Key) -> Iterator[Key]:
        """One step from `symbol`: its users, and the class or file for which it runs without being named."""
        node, users = self.nodes[symbol], self._users.get(symbol, ())
        runner = runner_of(node.family)
        for user, kind, line in users:
            yield user
            if kind == CALLS and runner.imports_run and self._runs_on_import(self.nodes[user], line):
                yield key(self.nodes[user].path)
        if node.kind == "file":
            if re.search(runner.folder_wide, node.path):
                yield from self._files_beside(node, runner.nested_folders)
            return
        yield from self._guesses.get(symbol, ())
        is_member = "." in node.id.partition("::")[2]
        if is_member:
            yield from self._guesses.get(name_key(node.family, node.name), ())
        if node.kind in FUNCTION_KINDS and runner.imports_run and self._is_hook(node, runner):
            yield key(self.holder(node).id)
        elif is_test(node, self._settings):
            yield from self._among_tests(node, bool(users), is_member)
        elif node.kind in _MEMBERS and (_SPECIAL_METHOD.fullmatch(node.name) or not self._is_called(symbol)):
            yield key(self.holder(node).id)

    def _among_tests(self, node: GraphNode, is_used: bool, is_member: bool) -> Iterator[Key]:
        """A test is inherited by subclasses. Other test code that nothing names is run for its class or file."""
        holder, runner = key(self.holder(node).id), runner_of(node.family)
        if node.kind in FUNCTION_KINDS and node.name.startswith(runner.test_prefix):
            if is_member:
                yield from (user for user, kind, _ in self._users.get(holder, ()) if kind in (EXTENDS, IMPLEMENTS))
            if is_member and not self.is_runnable(node.path) and not is_used:
                yield holder
        elif node.name in runner.settings_variables or (
            is_member and (not is_used or _SPECIAL_METHOD.fullmatch(node.name))
        ):
            yield holder

    def _is_called(self, symbol: Key) -> bool:
        """Whether the repository's own code, tests aside, refers to a symbol."""
        users = self._users.get(symbol, ())
        return any(kind != IMPORTS and not is_test(self.nodes[user], self._settings) for user, kind, _ in users)

    def _is_hook(self, node: GraphNode, runner: Runner) -> bool:
        may_be = is_test(node, self._settings) or node.name in runner.hooks_outside_tests
        return may_be and re.search(runner.hooks, self.header(node)) is not None

    def _runs_on_import(self, caller: GraphNode, line: int) -> bool:
        """Whether a call is made by an initialiser, a class body or a decorator."""
        if caller.kind in FUNCTION_KINDS or caller.kind == "property":
            return bool(caller.flags & SIGNATURE_UNKNOWN) and line < caller.start_line + self.header(caller).count("\n")
        return caller.kind != "field" or (runner_of(caller.family).class_bodies_run and self._is_in_class_body(caller))

    def _is_in_class_body(self, field: GraphNode) -> bool:
        methods = (each for each in self._in_file[field.path] if each.kind in FUNCTION_KINDS)
        return not any(each.start_line <= field.start_line <= each.end_line for each in methods)

    def _files_beside(self, file: GraphNode, nested: bool) -> Iterator[Key]:
        folder = _folder(file.path)
        for path, symbols in self._in_file.items():
            if (path.startswith(folder) if nested else _folder(path) == folder) and symbols[0].family == file.family:
                yield key(path)


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]
