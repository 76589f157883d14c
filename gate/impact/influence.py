"""Whom a symbol can affect when tests run: its users in the graph, and the code that runs it without naming it.

A change to `Cart.__eq__` affects every user of `Cart`, though none names the method.
A change to an autouse fixture in `conftest.py` affects every test in that folder.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from gate.facts.file import CALLS, EXTENDS, FUNCTION_KINDS, IMPLEMENTS, IMPORTS, SIGNATURE_UNKNOWN, TYPE_KINDS
from gate.impact.declarations import is_decorated, is_special, is_template
from gate.impact.reach import is_test
from gate.impact.runners import is_runnable
from gate.impact.settings import Settings
from gate.index.edges import first_uses, weak_references
from gate.index.graph import Graph, GraphNode
from gate.index.keys import Key, key, name_key
from gate.languages import dialect_of
from gate.languages.runner import Runner, runner_of
from gate.proofs.distinctive import is_standard_member
from gate.text import decode

_RESOLVED = 0.7
"""Every resolved reference counts, whatever the policy's floor. Guesses are joined by name as the walk meets them."""
_MEMBERS = ("method", "property", "constructor")


class Influence:
    """The whole graph in memory, with the implied uses. A test too many costs seconds; one too few hides a failure."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._graph, self._settings = graph, settings
        self.nodes = {key(node.id): node for node in graph.all_nodes()}
        self.in_file: dict[str, list[GraphNode]] = defaultdict(list)
        for node in self.nodes.values():
            self.in_file[node.path].append(node)
        self._users: dict[Key, list[tuple[Key, str, int]]] = defaultdict(list)
        """By symbol: each user, with the kind and the line of its first use."""
        for target, source, kind, line in first_uses(graph, _RESOLVED):
            self._users[target].append((source, kind, line))
        self._guesses: dict[Key, list[Key]] = defaultdict(list)
        for target, source in weak_references(graph, _RESOLVED):
            self._guesses[target].append(source)
        self._blobs: dict[str, str] = graph.blobs()
        self._texts: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}
        self.skipped: Container[tuple[Key, Key]] = ()
        """The pairs of a symbol and a user that it does not affect."""
        self.handlers: Container[Key] = ()
        """Those of routes. `client.get(...)` on an unknown value is no call of a handler that is named `get`."""

    def spread(self, start: Mapping[Key, int]) -> dict[GraphNode, int]:
        """The fewest steps to each symbol that `start` can affect, counting on from the depths that it gives."""
        return {self.nodes[symbol]: depth for symbol, depth in self.distances(start, self.affected).items()}

    def distances(
        self, start: Mapping[Key, int], step: Callable[[Key], Iterable[Key]], known: Container[Key] = ()
    ) -> dict[Key, int]:
        """Like `spread`, by any `step`, and without entering the `known` symbols."""
        found: dict[Key, int] = {}
        depth, last, frontier = min(start.values(), default=0), max(start.values(), default=-1), set[Key]()
        while frontier or depth <= last:
            frontier |= {symbol for symbol, at in start.items() if at == depth}
            frontier = {each for each in frontier if each in self.nodes and each not in found and each not in known}
            found |= dict.fromkeys(frontier, depth)
            frontier = {far for near in frontier for far in step(near)}
            depth += 1
        return found

    def users(self, symbol: Key) -> Sequence[tuple[Key, str, int]]:
        """Each with the kind and the line of its first use."""
        return self._users.get(symbol, ())

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = decode(self._graph.reader.content(self._blobs[path]))
        return self._texts[path]

    def decorators(self, node: GraphNode) -> str:
        """What stands before a declaration if that is a decorator, an annotation or an attribute. Else ""."""
        header = self.header(node).lstrip()
        return header if is_decorated(header) else ""

    def is_runnable(self, path: str) -> bool:
        dialect, symbols = dialect_of(path), self.in_file[path]
        if (dialect is not None and dialect.config) or self._settings.is_excluded(path):
            return False
        users = (self.nodes[user] for node in symbols for user, _, _ in self._users.get(key(node.id), ()))
        is_used = any(user.path != path for user in users)
        return is_runnable(self.nodes[key(path)], symbols, self._settings.is_test(path), is_used)

    def header(self, node: GraphNode) -> str:
        """The source of a function from its first decorator to the line that names it."""
        if node.path not in self._lines:
            self._lines[node.path] = self.text(node.path).split("\n")
        lines = self._lines[node.path][node.start_line - 1 : node.end_line]
        named = re.compile(rf"(?<![\w@.'\"]){re.escape(node.name)}\s*[(<\[:{{]")
        return "\n".join(lines[: next((at for at, line in enumerate(lines) if named.search(line)), 0) + 1])

    def holder(self, node: GraphNode) -> GraphNode:
        """The type that a symbol is a member of, else its file."""
        path, _, name = node.id.partition("::")
        outer = name.partition("(")[0].rpartition(".")[0]
        found = self.nodes.get(key(f"{path}::{outer}"))
        if found is None and outer:
            # `func (c *Cart) Total()` may be in another file than `type Cart`.
            types = self._named_types.get((node.family, outer), ())
            found = max(types, key=lambda each: _folder(each.path) == _folder(path), default=None)
        return found or self.nodes[key(path)]

    @cached_property
    def _named_types(self) -> dict[tuple[str, str], list[GraphNode]]:
        """By family and name."""
        found = defaultdict(list)
        for node in self.nodes.values():
            if node.kind in TYPE_KINDS:
                found[node.family, node.name].append(node)
        return found

    def affected(self, symbol: Key) -> Iterator[Key]:
        """One step from `symbol`: its users, and the class or file for which it runs without being named."""
        node, users = self.nodes[symbol], self._users.get(symbol, ())
        runner = runner_of(node.family)
        making = self._users.get(key(self.holder(node).id), ()) if node.name in runner.constructing else ()
        for user, kind, line in (*users, *making):
            if (symbol, user) in self.skipped:
                continue
            yield user
            if kind == CALLS and runner.imports_run and self._runs_on_import(node, self.nodes[user], line):
                yield key(self.nodes[user].path)
        if node.kind == "file":
            if re.search(runner.folder_wide, node.path):
                yield from self._files_beside(node, runner.nested_folders)
            return
        is_member = "." in node.id.partition("::")[2]
        yield from self._guessed_users(symbol, node, is_member)
        if node.kind in FUNCTION_KINDS and runner.imports_run and self._is_hook(node, runner):
            yield key(self.holder(node).id)
        elif is_test(node, self._settings):
            yield from self._among_tests(node, bool(users), is_member)
        elif (is_member or node.kind in _MEMBERS) and (is_special(node) or not self._is_called(symbol)):
            # What no code names is read by a framework, as `Meta` or `permission_classes` are.
            yield key(self.holder(node).id)

    def _guessed_users(self, symbol: Key, node: GraphNode, is_member: bool) -> Iterator[Key]:
        """Those that have `.name` on a value of unknown type.

        That runs a method only where its class is in use. So the class stands for them if the method is a test's
        double, a framework's hook, or has a name as common as `read`.
        """
        users = self._users.get(symbol, ())
        by_name = self._guesses.get(name_key(node.family, node.name), ()) if symbol not in self.handlers else ()
        if not is_member and (users or is_test(node, self._settings)):
            # A module may be handed around as a value, to a template above all.
            by_name = [user for user in by_name if is_template(self.nodes[user])]
        is_hook = any(self._is_hook_of(node, self.nodes[user], line) for user, _, line in users)
        through_class = is_hook or is_standard_member(node.name) or is_test(node, self._settings)
        for user in (*self._guesses.get(symbol, ()), *by_name):
            if through_class and is_member and not is_test(self.nodes[user], self._settings):
                yield key(self.holder(node).id)
            elif (symbol, user) not in self.skipped:
                yield user

    def _among_tests(self, node: GraphNode, is_used: bool, is_member: bool) -> Iterator[Key]:
        """A test is inherited by subclasses. Other test code that nothing names is run for its class or file."""
        holder, runner = key(self.holder(node).id), runner_of(node.family)
        if node.kind in FUNCTION_KINDS and node.name.startswith(runner.test_prefix):
            if is_member:
                yield from (user for user, kind, _ in self._users.get(holder, ()) if kind in (EXTENDS, IMPLEMENTS))
            if is_member and not self.is_runnable(node.path) and not is_used:
                yield holder
        elif node.name in runner.settings_variables or (is_member and (not is_used or is_special(node))):
            yield holder

    def _is_called(self, symbol: Key) -> bool:
        """Whether the repository's own code, tests aside, refers to a symbol."""
        users = self._users.get(symbol, ())
        return any(kind != IMPORTS and not is_test(self.nodes[user], self._settings) for user, kind, _ in users)

    def _is_hook(self, node: GraphNode, runner: Runner) -> bool:
        may_be = is_test(node, self._settings) or node.name in runner.hooks_outside_tests
        return may_be and re.search(runner.hooks, self.header(node)) is not None

    def _runs_on_import(self, called: GraphNode, caller: GraphNode, line: int) -> bool:
        """Whether a call is made by an initialiser, a class body or a decorator."""
        if called.kind in TYPE_KINDS or self._is_hook_of(called, caller, line):
            return False  # `FORM = Form()` runs the constructor, which has a link of its own, and no other method.
        if caller.kind in FUNCTION_KINDS or caller.kind == "property":
            return bool(caller.flags & SIGNATURE_UNKNOWN) and line < caller.start_line + self.header(caller).count("\n")
        return caller.kind != "field" or (runner_of(caller.family).class_bodies_run and self._is_in_class_body(caller))

    def _is_hook_of(self, member: GraphNode, user: GraphNode, line: int) -> bool:
        """A framework pack links a form to its `save` at the class's first line, though nothing calls it there."""
        is_linked = user.kind in TYPE_KINDS and line == user.start_line and member.kind in ("method", "property")
        return is_linked and member.name not in self.decorators(user)

    def _is_in_class_body(self, field: GraphNode) -> bool:
        methods = (each for each in self.in_file[field.path] if each.kind in FUNCTION_KINDS)
        return not any(each.start_line <= field.start_line <= each.end_line for each in methods)

    def _files_beside(self, file: GraphNode, nested: bool) -> Iterator[Key]:
        folder = _folder(file.path)
        for path, symbols in self.in_file.items():
            if (path.startswith(folder) if nested else _folder(path) == folder) and symbols[0].family == file.family:
                yield key(path)


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]
