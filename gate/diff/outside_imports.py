"""Finds the symbols whose text stayed, while an edited import gives one of their names another meaning outside.

The graph has no edges to outside code, so nothing else shows that `from gzip import open` changes who calls `open`.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from gate.diff.outlines import Version
from gate.facts import exprs as x
from gate.facts.exprs import spelling
from gate.facts.file import BINDS, FILE, IMPORTS, Decl, Ref
from gate.index.graph import Graph
from gate.languages import language_of
from gate.resolve.values import ABSENT, FOUND, External, Found, Namespace, Site, Value, is_standard, options


class Imports:
    """What the imports of one side of a changed file bring in."""

    def __init__(self, version: Version, graph: Graph) -> None:
        self.version, self._graph = version, graph
        self.language = language_of(version.source.dialect.family)

    @cached_property
    def named(self) -> dict[str, list[Decl]]:
        """The imports and re-exports of single names."""
        found: dict[str, list[Decl]] = {}
        for decl in self.version.facts.decls:
            if decl.kind == "alias":
                found.setdefault(decl.name, []).append(decl)
        return found

    @cached_property
    def wildcards(self) -> dict[str, Decl]:
        """By the dotted name of what each opens."""
        return self.language.wildcard_imports(self.version.facts)

    @cached_property
    def uses(self) -> dict[str, list[Ref]]:
        """The references to each free name."""
        found: dict[str, list[Ref]] = {}
        for ref in self.version.facts.refs:
            root = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
            if type(root) is x.Name and ref.kind not in (IMPORTS, BINDS):
                found.setdefault(root.name, []).append(ref)
        return found

    def origins(self, name: str) -> set[str]:
        """Where the imports of `name` lead: {"gzip.open"}. `node:fs` is `fs`."""
        return {".".join(spelling(decl.value)).removeprefix("node:") for decl in self.named.get(name, ())}

    def destinations(self, name: str) -> set[str]:
        """The dotted names of what the imports of `name` reach, through any re-exports."""
        values = [self._find(decl.value, decl).value for decl in self.named[name]]
        return {value.name if type(value) is External else "" for value in values}

    def is_outside(self, decl: Decl) -> bool:
        """Whether an import leads to nothing of this repository."""
        return not self._is_ours(self._find(decl.value, decl))

    def names_only_a_type(self, decl: Decl) -> bool:
        """Whether an import is known to lead to something that has no value, such as an interface."""
        kinds = {target.decl.kind for target in self._find(decl.value, decl).targets}
        return bool(kinds) and kinds <= {"interface", "type"}

    def imports_outside(self, name: str) -> bool:
        return name in self.named and all(map(self.is_outside, self.named[name]))

    def meaning(self, name: str) -> Found:
        """What a name that is in use means where it is first used."""
        ref = self.uses[name][0]
        return self._find(ref.expr.callee if type(ref.expr) is x.Call else ref.expr, ref)

    def means_ours(self, name: str) -> bool:
        return self._is_ours(self.meaning(name))

    def _find(self, expr: x.Expr, at: Decl | Ref) -> Found:
        return self._graph.resolver(self.language.family).find(expr, Site(self.version.path, at.scope))

    def _is_ours(self, found: Found) -> bool:
        declared = any(not is_standard(target.decl) for target in found.targets)
        return declared or any(map(self._is_our_module, options(found.value)))

    def _is_our_module(self, value: Value) -> bool:
        if type(value) is not Namespace:
            return False
        view = self._graph.resolver(self.language.family).view
        decls = (decl for table in value.tables for decl in view.every(table))
        return bool(value.paths or value.folder) or any(not is_standard(decl) for decl in decls)


def is_retargeted(old: Imports, new: Imports, name: str) -> bool:
    """Whether `name` is imported from outside on both sides, and from another place now."""
    if old.origins(name) == new.origins(name) or not (old.imports_outside(name) and new.imports_outside(name)):
        return False
    # `from .compat import loads` may be a detour to `from json import loads`.
    return old.destinations(name) != new.origins(name) and new.destinations(name) != old.origins(name)


def changed_users(old: Imports, new: Imports, rebound: set[str]) -> Iterator[int]:
    """The symbols of the head that use one of the `rebound` names, where that now means other outside code."""
    for name in sorted(rebound & old.uses.keys() & new.uses.keys()):
        if is_retargeted(old, new, name) or _shadows(new, old, name) or _uncovers(old, new, name):
            yield from (ref.owner for ref in new.uses[name])


def _shadows(importing: Imports, other: Imports, name: str) -> bool:
    """Whether only one side imports `name`, and on the other it is a builtin or comes from another wildcard."""
    if name in other.named or not importing.imports_outside(name) or other.means_ours(name):
        return False
    # `import java.util.*` and `import java.util.List` give `List` the same meaning.
    return not all(
        origin.startswith(tuple(f"{each}." for each in other.wildcards)) for origin in importing.origins(name)
    )


def _uncovers(old: Imports, new: Imports, name: str) -> bool:
    """Whether dropping `from gzip import open` leaves the builtin `open`. With nothing left, a use is broken."""
    return _shadows(old, new, name) and new.meaning(name).state != ABSENT


def has_changed_wildcard(old: Imports, new: Imports) -> bool:
    """Whether names in use may come from another outside wildcard now, without the source showing which.

    To add one is enough only where it overrides what was there, as in Python. Elsewhere a clash does not compile.
    """
    added = [new.wildcards[each] for each in new.wildcards.keys() - old.wildcards.keys()]
    added = [decl for decl in added if new.is_outside(decl)]
    if not added:
        return False
    names = sorted(old.uses.keys() & new.uses.keys())
    if new.language.is_dynamic(new.version.path):
        return any(not new.means_ours(name) for name in names) or any(
            new.language.reexports(new.version.path, decl) for decl in added
        )
    if not any(old.is_outside(old.wildcards[each]) for each in old.wildcards.keys() - new.wildcards.keys()):
        return False
    serves_other_files = any(not decl.table.startswith(FILE) for decl in added)
    return serves_other_files or any(_may_come_from_a_wildcard(old, name) for name in names if name not in new.named)


def _may_come_from_a_wildcard(imports: Imports, name: str) -> bool:
    found = imports.meaning(name)
    is_known = found.targets or name in imports.named or name in imports.language.semantics.modules.globals
    return found.state != FOUND or not (is_known or type(found.value) is Namespace)
