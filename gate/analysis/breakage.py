"""Which faults of the head are broken references: new, provably ours, and not explained by anything elsewhere."""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from gate.analysis.drift import Drift, spelling
from gate.analysis.tree import HeadTree
from gate.facts.file import CALLS, CONDITIONAL, EXTENDS, IMPLEMENTS, IMPORTS, RESHAPED, Decl
from gate.git import Repo, Span
from gate.index.rows import key
from gate.languages import language_of, may_generate_source
from gate.languages.generated import Missing
from gate.model import path_of
from gate.resolve import dispatch, faults, heritage, members
from gate.resolve.faults import Fault
from gate.resolve.values import Instance, TypeDef
from gate.text import decode

_MANIFEST = re.compile(
    r"(^|/)(requirements[^/]*(/[^/]*)?\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile|package\.json|Cargo\.toml)$"
)
_NOT_BUILT = re.compile(r"(^|/)(_*fixtures?_*|testdata|test[-_]data|_*snapshots_*|templates?|compile[-_]fail|docs?)/")
"""Code in such folders is often partial or wrong on purpose. Only what worked at the base can break there."""
_MEMBER_RULES = (faults.MISSING_MEMBER, faults.MISSING_NAME)


class Breakage:
    def __init__(self, repo: Repo, span: Span, drift: Drift, resolved: Sequence[str]) -> None:
        self.repo, self.span, self.drift, self.resolved = repo, span, drift, resolved
        self.diff, self.base, self.head = drift.diff, drift.base, drift.head
        self.tree = HeadTree(self.head.reader, span)

    def proved(self) -> list[tuple[Fault, str | None]]:
        """Each broken site, with the symbol that its reference reached at the base."""
        found = []
        new = list(self._new_faults())
        importers = {path_of(fault.symbol) for fault in new if fault.rule == faults.MISSING_MODULE}
        for fault in new:
            before = self._meant_before(fault)
            if fault.exposed and self._may_now_be_outside(fault, before, importers):
                continue
            if self._was_unread(fault, before):
                continue
            if not self._is_ours(fault, before) or self._may_be_supplied(fault) or self._rewritten(before):
                continue
            if not self._is_generated(fault, before):
                found.append((self._at_its_place(fault), before))
        return found

    def _is_generated(self, fault: Fault, before: str | None) -> bool:
        is_module, path = fault.rule == faults.MISSING_MODULE, path_of(fault.symbol)
        if not is_module and fault.rule not in (*_MEMBER_RULES, faults.MISSING_DEFINITION):
            return False
        missing = Missing(fault.name, path, is_module, fault.subject, fault.candidates, before)
        return language_of(self._family(path)).is_generated(missing, self.tree)

    def _was_unread(self, fault: Fault, before: str | None) -> bool:
        """A file that could not be read at the base showed no faults, so only an edit can show that one is new."""
        pair = self.diff.new_files.get(path_of(fault.symbol))
        involved = (fault.symbol, fault.subject, fault.detail, before)
        return bool(pair and pair.old and pair.old.facts.gap) and not any(each in self.diff.edits for each in involved)

    def _may_now_be_outside(self, fault: Fault, before: str | None, importers: set[str]) -> bool:
        """Outside code that was already there would have clashed with the name, unless ours was only a fallback.

        `importers` are the files in which this change leaves an import that leads outside.
        """
        edit = self.diff.edits.get(before or "")
        if edit is not None and edit.old is not None and edit.old.symbol.flags & CONDITIONAL:
            return True
        passed_on = any(link.kind == IMPORTS for link in self.head.links(0.7, targets=sorted(importers)))
        return passed_on or path_of(fault.symbol) in importers

    def _at_its_place(self, fault: Fault) -> Fault:
        """Where interfaces are implicit, a use proves that a method is missing; it is reported at the type."""
        if fault.rule != faults.MISSING_METHOD or not language_of(self._family(path_of(fault.symbol))).structural:
            return fault
        return replace(fault, symbol=fault.subject, line=self.head.by_id([fault.subject])[fault.subject].start_line)

    def _new_faults(self) -> Iterator[Fault]:
        now = [fault for fault in self.head.faults(self.resolved) if fault.rule != faults.TOO_DEEP]
        standing = {(fault.symbol, fault.name, fault.rule) for fault in now}
        before = (
            {(self.diff.at_head(f.symbol), f.name, f.rule, f.symbol) for f in self.base.faults(self.resolved)}
            if now
            else set()
        )
        known = {each[:3] for each in before}
        # A fault that left one symbol and turned up in another went along with its code.
        carried = Counter(each[1:3] for each in before if each[:3] not in standing)
        for fault in now:
            identity = (fault.symbol, fault.name, fault.rule)
            if identity not in known and carried[identity[1:]] and fault.symbol in self.diff.edits:
                carried[identity[1:]] -= 1
                known.add(identity)
            if identity not in known:
                yield fault

    @cached_property
    def _old_targets(self) -> dict[str, list[tuple[int, int, str]]]:
        found = defaultdict(list)
        for source, target, kind, _, _, name in sorted(self.drift.old_edges):
            found[name].append((source, target, kind))
        return found

    def _meant_before(self, fault: Fault) -> str | None:
        """What the same symbol, or for a free name the same file, meant by this name at the base."""
        old_id = self.drift.predecessor.get(fault.symbol, fault.symbol)
        old_path = self.drift.predecessor.get(path_of(fault.symbol), path_of(fault.symbol))
        is_module = fault.rule == faults.MISSING_MODULE
        edges = [edge for edge in self._old_targets.get(fault.name, ()) if (edge[2] == IMPORTS) == is_module]
        nodes = self.base.nodes({end for edge in edges for end in edge[:2]})
        own = [nodes[target].id for source, target, _ in edges if source == key(old_id)]
        if not own and fault.rule != faults.MISSING_MEMBER:
            own = [nodes[target].id for source, target, _ in edges if nodes[source].path == old_path]
            if not is_module and not self._imports_changed(path_of(fault.symbol)):
                # That a neighbour reaches something of this name proves nothing, unless the change took it away.
                own = [id_ for id_ in own if id_ in self.diff.edits and self.diff.edits[id_].kind != "body"]
        changed = [id_ for id_ in own if id_ in self.diff.edits]
        return min(changed or own, default=None) or self._gone_namesake(fault) or self._qualified_by(fault)

    def _imports_changed(self, path: str) -> bool:
        pair = self.diff.new_files.get(path)
        return pair is not None and bool(pair.rebound_names())

    def _qualified_by(self, fault: Fault) -> str | None:
        """A namespace is no symbol. It was ours if what a name behind it reached now stands elsewhere."""
        if fault.rule != faults.MISSING_NAME or fault.sure:
            return None
        lost = {link.name: link.target for link, now in self.drift.lost if now and link.source == fault.symbol}
        for facts in self.head.facts([path_of(fault.symbol)] if lost else []).values():
            for ref in facts.refs:
                *qualifiers, name = spelling(ref.expr)
                if ref.line == fault.line and fault.name in qualifiers and lost.get(name) in self.diff.edits:
                    return lost[name]
        return None

    def _gone_namesake(self, fault: Fault) -> str | None:
        """For new code: what this change removes that the name would have meant."""
        for id_, container in self._gone.get(fault.name, ()):
            if fault.rule == faults.MISSING_MEMBER and self.diff.at_head(container) == fault.subject:
                return id_
            is_free = container == path_of(id_) and fault.rule in (faults.MISSING_NAME, faults.MISSING_DEFINITION)
            path = path_of(fault.symbol)
            # In a script, a bare name that nothing imports is a global from elsewhere, and no other file's.
            in_reach = fault.subject or container == path or not language_of(self._family(path)).is_dynamic(path)
            if is_free and in_reach and self._family(container) == self._family(path):
                return id_
        return next(
            (path for path in fault.candidates if path in self.diff.old_files and path not in self.diff.new_files), None
        )

    @cached_property
    def _gone(self) -> dict[str, list[tuple[str, str]]]:
        """By bare name: (id, id of its container) of what was removed or moved."""
        found = defaultdict(list)
        for id_, edit in sorted(self.diff.edits.items()):
            if edit.kind in ("removed", "moved") and edit.item.at:
                found[edit.item.symbol.name].append((id_, edit.item.parent.id))
        return found

    def _family(self, path: str) -> str:
        pair = self.diff.old_files.get(path) or self.diff.new_files.get(path)
        return next(pair.sides()).source.dialect.family if pair else self.head.by_id([path])[path].family

    def _is_ours(self, fault: Fault, before: str | None) -> bool:
        if fault.rule == faults.MISSING_MEMBER and fault.subject.startswith("<") and fault.symbol in self.diff.edits:
            # A standard type is not known for certain, and new code may use a namesake of a member that it still uses.
            return any((each.link.source, each.link.target) == (fault.symbol, before) for each in self.drift.lost)
        if before is not None or self._import_was_dropped(fault):
            return True
        if _NOT_BUILT.search(path_of(fault.symbol)):
            return False
        if fault.sure and fault.rule == faults.MISSING_MEMBER:
            # A type test or a cast that was not followed could make the receiver any type that has the member.
            return not self.head.named(self._family(path_of(fault.symbol)), fault.name)
        if fault.sure and fault.rule == faults.MISSING_NAME and path_of(fault.symbol) not in self.diff.new_files:
            # Something hid the fault at the base, such as a `__getattr__`. It is new only if that supplied the name.
            olds = [pair.old for pair in self.diff.pairs if pair.old is not None]
            quoted = re.compile(rf"[\"']{re.escape(fault.name)}[\"']")
            return any(decl.name == fault.name for old in olds for decl in old.facts.decls) or any(
                quoted.search(decode(self.base.reader.content(old.source.blob))) for old in olds
            )
        return fault.sure

    def _import_was_dropped(self, fault: Fault) -> bool:
        pair = self.diff.new_files.get(path_of(fault.symbol))
        if fault.rule != faults.MISSING_NAME or fault.subject or pair is None or pair.old is None:
            return False
        return any(name == fault.name for _, name in pair.old.aliases) and fault.name in pair.rebound_names()

    def _may_be_supplied(self, fault: Fault) -> bool:
        if fault.candidates and self._may_be_generated(fault.candidates):
            return True
        if fault.rule == faults.MISSING_MODULE and not fault.sure and self._became_a_dependency(fault.name):
            return True
        path = path_of(fault.symbol)
        family = self._family(path)
        semantics = language_of(family)
        data = [posixpath.splitext(each)[0] + ending for each in fault.candidates for ending in semantics.data_endings]
        if any(self.repo.blob_at(self.span.head, each) for each in data if not each.startswith("..")):
            return True
        if fault.rule == faults.MISSING_METHOD:
            return semantics.abstract_needs_instance and not self._is_instantiated(fault.subject)
        if not semantics.is_dynamic(path):
            return False
        if fault.rule == faults.ARGUMENT_MISMATCH:
            return bool(fault.receiver) and self._override_may_accept(family, fault)
        if fault.rule in _MEMBER_RULES and fault.subject and self.head.is_assigned(family, fault.name):
            return True
        return fault.rule == faults.MISSING_MEMBER and self._subtype_may_have(family, fault.receiver, fault.name)

    def _override_may_accept(self, family: str, fault: Fault) -> bool:
        """Whether a call may run an override that takes other parameters than the method that it names."""
        resolver = self.head.resolver(family)
        for type_ in self._subtypes(family, fault.receiver):
            found = members.candidates(resolver, type_, fault.name)
            named = {_call_shape(decl) for decl, _ in found if decl.id == fault.subject}
            if any(_call_shape(decl) not in named for decl, _ in members.nearest(resolver, found)):
                return True
        return False

    def _became_a_dependency(self, module: str) -> bool:
        """Whether the change names the module's package in a list of dependencies that did not name it."""
        package = "/".join(module.split("/")[:2]) if module.startswith("@") else re.split(r"[./:]", module)[0]
        words = "[-_]".join(map(re.escape, re.split(r"[-_]", package)))
        named = re.compile(rf"(?im)(^|[\s\"']){words}(?![\w./-])")
        return bool(package) and any(named.search(new) and not named.search(old) for old, new in self._manifests)

    @cached_property
    def _manifests(self) -> list[tuple[str, str]]:
        changes = [
            each for each in self.repo.diff(self.span.base, self.span.head) if _MANIFEST.search(each.new_path or "")
        ]
        read = self.head.reader.content
        return [
            (decode(read(c.old_blob)) if c.old_blob else "", decode(read(c.new_blob))) for c in changes if c.new_blob
        ]

    def _is_instantiated(self, type_id: str) -> bool:
        return any(link.kind == CALLS for link in self.head.links(0.7, targets=[type_id]))

    def _may_be_generated(self, candidates: Sequence[str]) -> bool:
        """Whether git ignores the missing file, or a file of another kind, such as a schema, has its name."""
        inside = [path for path in map(posixpath.normpath, candidates) if not path.startswith(("..", "/"))]
        if self.repo.ignored(inside, self.span.head):
            return True
        stems = {_stem(path) for path in inside}
        return any(_stem(path) in stems for path in self._other_files)

    def _rewritten(self, symbol: str | None) -> bool:
        """Whether a symbol's file gave way to a new one of its name that cannot be read, such as a Kotlin class."""
        pair = self.diff.old_files.get(path_of(symbol or ""))
        if symbol is None or pair is None or pair.new is not None:
            return False
        name = posixpath.basename(_stem(path_of(symbol)))
        namesakes = [path for path in self._other_files if posixpath.basename(_stem(path)) == name]
        return any(self.repo.blob_at(self.span.base, path) is None for path in namesakes)

    @cached_property
    def _other_files(self) -> list[str]:
        return [path for path in self.repo.files(self.span.head) if may_generate_source(path)]

    def _subtype_may_have(self, family: str, type_id: str, name: str) -> bool:
        resolver = self.head.resolver(family)
        return any(
            members.candidates(resolver, type_, name) or not heritage.is_complete(resolver, type_, name)
            for type_ in self._subtypes(family, type_id)
        )

    def _subtypes(self, family: str, type_id: str) -> Iterator[TypeDef]:
        paths: set[str] = set()
        seen, frontier = {type_id}, [type_id]
        while frontier:
            links = [link for link in self.head.links(0.7, targets=frontier) if link.kind in (EXTENDS, IMPLEMENTS)]
            frontier = sorted({link.source for link in links} - seen)
            seen.update(frontier)
            paths.update(map(path_of, frontier))
        resolver = self.head.resolver(family)
        for source, facts in self.head.facts(paths).items():
            for _, type_ in dispatch.declared_types(resolver, source.path, facts):
                ancestors = [each for each in heritage.lineage(resolver, type_)[1:] if type(each) is Instance]
                if any(each.type.decls[0].id == type_id for each in ancestors):
                    yield type_


def _call_shape(decl: Decl) -> object:
    return decl.kind, decl.flags & RESHAPED, *[(param.name, param.flags) for param in decl.params]


def _stem(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, name.partition(".")[0].removesuffix("_grpc").removesuffix("_pb2"))
