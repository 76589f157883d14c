"""The users of the dependencies that a change upgrades or removes.

After `tabulator==1.0.0` becomes `tabulator==2.0.0`, `sheet.py::draw` is one, since it calls `tabulator.table`.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from gate.boundaries.sides import Code
from gate.facts import exprs as x
from gate.facts.file import CALLS, IMPORTS, USES
from gate.index.outside import outside_references, outside_references_in
from gate.model import Upgrade, path_of
from gate.packages.ecosystems import role_of
from gate.packages.manifests import Manifests
from gate.packages.upgrades import Comparison, DependencyChange, line_of
from gate.proofs.boundaries import BoundaryChange, User
from gate.resolve.link import IMPORTED, INFERRED, OutsideReference
from gate.resolve.values import Namespace

_DOUBT = "another package may bring it in"


def dependency_changes(comparison: Comparison, code: Code) -> Iterator[BoundaryChange]:
    """A package that only other packages ask for is left out, unless its step may break code that imports it."""
    changes = [each for each in comparison.changes if comparison.needs_users(each)]
    search = _Search(comparison, changes, code)
    for each in changes:
        users = search.users(each)
        if users or not each.is_indirect:
            side = comparison.base if each.new is None else comparison.head
            yield BoundaryChange(
                f"{each.path}::{each.name}",
                "removed" if each.new is None else "body",
                "dependency",
                line_of(side.files.text(each.path), each.new_name or each.name),
                users,
                reason=_reason(each),
                upgrade=Upgrade(each.old, each.new, each.is_compatible),
            )


def _reason(change: DependencyChange) -> str:
    if change.new is None:
        return "no longer a dependency"
    return "a compatible version" if change.is_compatible else "a version that may break its users"


class _Search:
    def __init__(self, comparison: Comparison, changes: Sequence[DependencyChange], code: Code) -> None:
        self._base, self._head, self._edited = comparison.base, comparison.head, comparison.edited
        self._code, self._ecosystem = code, comparison.base.ecosystem
        prefixes = [prefix for each in changes for name in _names(each) for prefix in self._prefixes(name)]
        self._references: dict[str, list[OutsideReference]] = defaultdict(list)
        """By the first word of their names."""
        for reference in outside_references(code.graph, self._ecosystem.families, prefixes) if prefixes else ():
            self._references[_first_word(reference.name)].append(reference)

    def users(self, change: DependencyChange) -> list[User]:
        found = [each for name in _names(change) for each in self._references_to(name)]
        served = {path for path in {path_of(each.source) for each in found} if self._is_served(change, path)}
        found = [each for each in found if path_of(each.source) in served]
        imports = [each for each in found if each.kind == IMPORTS]
        # A name in an import is no use of it.
        uses = {each: IMPORTED for each in found if each.kind != IMPORTS}
        import_lines = {(each.source, each.line) for each in imports if each.source in served}
        uses = {each: sure for each, sure in uses.items() if (each.source, each.line) not in import_lines}
        if self._ecosystem.opens_namespaces and imports:
            uses |= dict.fromkeys(self._through_opened_namespaces(imports), INFERRED)
        users = [User(e.source, e.line, e.name, sure, CALLS if e.kind == CALLS else USES) for e, sure in uses.items()]
        stale = self._stale(change, imports) if change.new is None or change.new_name else {}
        with_users = {path_of(each.symbol) for each in users}
        return users + [
            User(each.source, each.line, each.name, IMPORTED, IMPORTS, _DOUBT if each in stale else None)
            for each in imports
            if each in stale or path_of(each.source) not in with_users
        ]

    def _prefixes(self, name: str) -> tuple[str, ...]:
        names = self._ecosystem.import_names(name)
        return (*names.sure, *names.guessed)

    @cached_property
    def _claimed(self) -> dict[str, set[str]]:
        """By first word: the modules that the packages of the base surely have."""
        found = defaultdict(set)
        for name in {*_listed(self._base, self._base.scopes), *_locked(self._base, self._base.lock_scopes)}:
            for prefix in self._ecosystem.import_names(name).sure:
                found[_first_word(prefix)].add(prefix)
        return found

    def _references_to(self, name: str) -> list[OutsideReference]:
        names = self._ecosystem.import_names(name)
        found = [each for prefix in names.sure for each in self._within(prefix)]
        for prefix in names.guessed:
            # `django-redis` is not what `import redis` means, if `redis` is there too.
            if not found and (found := self._within(prefix)) and prefix in self._claimed[_first_word(prefix)]:
                return []
        return found

    def _within(self, prefix: str) -> list[OutsideReference]:
        """Without those in a package of a longer name: `example.org/cloud/storage` beside `example.org/cloud`."""
        is_within, word = self._ecosystem.is_within, _first_word(prefix)
        found = [each for each in self._references.get(word, ()) if is_within(each.name, prefix, each.kind == IMPORTS)]
        longer = [each for each in self._claimed[word] if len(each) > len(prefix)] if found else []
        return [each for each in found if not any(is_within(each.name, other, False) for other in longer)]

    def _is_served(self, change: DependencyChange, path: str) -> bool:
        """Whether a file gets the package by one of the change's files, and not by a nearer one."""
        base, key = self._base, self._ecosystem.key(change.name)
        if change.sources[0] in base.lock_scopes:
            return not set(change.sources).isdisjoint(base.locks_of(path))
        for manifest in base.serving(path):
            scope = base.scopes[manifest]
            if any(base.scopes.get(source) == scope for source in change.sources):
                return True
            if any(each.version for each in base.declared(manifest).get(key, ())):
                return False
        return False

    def _through_opened_namespaces(self, imports: Collection[OutsideReference]) -> Iterator[OutsideReference]:
        """`JsonConvert.Serialize` does not say whose it is. It is this package's if the file opens no other's."""
        by_path = defaultdict(list)
        for each in outside_references_in(self._code.graph, {path_of(each.source) for each in imports}):
            by_path[path_of(each.source)].append(each)
        for references in by_path.values():
            others = [each.name for each in references if each.kind == IMPORTS and each not in imports]
            if all(self._ecosystem.is_built_in(f"{name}.") for name in others):
                yield from (e for e in references if e.kind != IMPORTS and not self._ecosystem.is_built_in(e.name))

    def _stale(self, change: DependencyChange, imports: Sequence[OutsideReference]) -> Collection[OutsideReference]:
        """The imports that nothing supplies any more, one a line."""
        if self._ecosystem.is_built_in(change.name):
            return ()
        own = self._prefixes(change.alias or change.name)
        self._code.files(path_of(each.source) for each in imports)
        first: dict[tuple[str, int], OutsideReference] = {}
        for each in imports:
            is_old = any(self._ecosystem.is_within(each.name, prefix, True) for prefix in own)
            if is_old and not self._is_supplied(each) and not self._is_guarded(each) and not self._is_passed_on(each):
                first.setdefault((each.source, each.line), each)
        return set(first.values())

    def _is_supplied(self, reference: OutsideReference) -> bool:
        head, ecosystem, path = self._head, self._ecosystem, path_of(reference.source)
        if role_of(path):
            return True  # A manifest that is a program, such as setup.py, runs in the build tool's own environment.
        # Where projects pass their packages on to those that refer to them, any project may be the supplier.
        names = _listed(head, head.scopes if ecosystem.shares_variables else head.serving(path), supplied=True)
        # A lock file that the change forgot to update shows nothing. pnpm hides what is not listed.
        locks = [lock for lock in head.locks_of(path) if lock in self._edited and "pnpm" not in lock]
        if ecosystem.hidden_suppliers and not locks and self._has_other_suppliers(path):
            return True
        if ecosystem.imports_indirect_packages:
            names |= _locked(head, locks)
        return any(ecosystem.is_within(reference.name, each, True) for name in names for each in self._prefixes(name))

    def _has_other_suppliers(self, path: str) -> bool:
        """Whether a file's project still depends on anything that may bring packages along."""
        head, ecosystem = self._head, self._ecosystem
        manifests = list(head.serving(path))
        is_listed = not all(map(ecosystem.is_built_in, _listed(head, manifests, supplied=True)))
        return is_listed or any(re.search(ecosystem.hidden_suppliers, head.files.text(each)) for each in manifests)

    def _is_passed_on(self, reference: OutsideReference) -> bool:
        """As in `use common::rmp::Bytes`, where a module of this repository imports the package for the file."""
        file = self._code.file(path_of(reference.source))
        if file is None:
            return False
        refs = [ref for ref in file.facts.refs if ref.line == reference.line and ref.kind == IMPORTS]
        starts = [file.resolve(replace(ref, expr=_start_of(ref.expr))) for ref in refs]
        return bool(starts) and all(
            use and type(use.found.value) is Namespace and use.found.value.paths for use in starts
        )

    def _is_guarded(self, reference: OutsideReference) -> bool:
        """As under `try:`, where the code is prepared to do without the package."""
        file = self._code.file(path_of(reference.source))
        refs = [ref for ref in file.facts.refs if ref.line == reference.line and ref.kind == IMPORTS] if file else []
        return bool(refs) and all(ref.guarded for ref in refs)


def _start_of(expr: x.Expr) -> x.Expr:
    return _start_of(expr.base) if type(expr) is x.Attr else expr


def _names(change: DependencyChange) -> list[str]:
    return [name for name in (change.alias or change.name, change.new_name) if name]


def _first_word(name: str) -> str:
    return name.partition(".")[0].partition("/")[0].lower()


def _listed(side: Manifests, manifests: Collection[str], supplied: bool = False) -> set[str]:
    listed = [each for path in manifests for requirements in side.declared(path).values() for each in requirements]
    return {each.alias or each.name for each in listed if each.supplies or not supplied}


def _locked(side: Manifests, locks: Collection[str]) -> set[str]:
    return {name for lock in locks for name in side.locked(lock)}
