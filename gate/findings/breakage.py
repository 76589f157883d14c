"""Which faults of the head are broken references: new, provably ours, and not explained by anything elsewhere."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gate.diff.drift import Drift
from gate.facts.exprs import spelling
from gate.facts.file import CONDITIONAL, IMPORTS
from gate.findings.excuses import Excuses
from gate.impact.settings import Settings
from gate.index.file_graph import files_using
from gate.index.keys import key
from gate.languages import language_of
from gate.model import path_of
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.text import decode

_NOT_BUILT = re.compile(
    r"(^|/)(_*(test)?fixtures?_*|testdata|test[-_]data|_*snapshots_*|templates?|compile[-_]fail|docs?)/"
)
"""Code in such folders is often partial or wrong on purpose, unless production code uses it."""


class Finding(NamedTuple):
    fault: Fault
    before: str | None
    """The symbol that its reference reached at the base."""
    doubt: str | None = None
    """Why the source does not prove it, if it does not."""


class Breakage:
    def __init__(self, drift: Drift, resolved: Sequence[str], excuses: Excuses, settings: Settings) -> None:
        self.drift, self.resolved, self.excuses, self.settings = drift, resolved, excuses, settings
        self.diff, self.base, self.head = drift.diff, drift.base, drift.head

    def findings(self) -> list[Finding]:
        """Each broken site, and with a doubt each that only an excuse keeps from being broken."""
        found = []
        new = list(self._new_faults())
        importers = {path_of(fault.symbol) for fault in new if fault.rule == faults.MISSING_MODULE}
        for fault in new:
            before = self._meant_before(fault)
            if fault.exposed and self._may_now_be_outside(fault, before, importers):
                continue
            if self._was_unread(fault, before) or not self._is_ours(fault, before):
                continue
            family = self._family(path_of(fault.symbol))
            if self.excuses.is_supplied(fault, before, family):
                continue
            doubt = self.excuses.doubt(fault, family)
            if doubt is None or self.excuses.is_probable(fault, before, family):
                found.append(Finding(self._at_its_place(fault), before, doubt))
        return found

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
        if self._is_sample(path_of(fault.symbol)):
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

    def _is_sample(self, path: str) -> bool:
        """Whether a file need not compile where it stands. Only what worked at the base can break there."""
        if not _NOT_BUILT.search(path):
            return False
        samples = [path]
        for sample in samples:
            for user in files_using(self.head, sample, self.drift.floor):
                if _NOT_BUILT.search(user):
                    samples += [] if user in samples else [user]
                elif not self.settings.is_test(user):
                    return False
        return True

    def _import_was_dropped(self, fault: Fault) -> bool:
        pair = self.diff.new_files.get(path_of(fault.symbol))
        if fault.rule != faults.MISSING_NAME or fault.subject or pair is None or pair.old is None:
            return False
        return any(name == fault.name for _, name in pair.old.aliases) and fault.name in pair.rebound_names()
