"""What keeps a fault from being broken: evidence that the name is supplied, or only a doubt, which leaves a suspect.

`store.flush()` is supplied if `store.proto` generates it, and in doubt if only a subclass of `Store` has `flush`.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from gate.diff.drift import Drift
from gate.diff.tree import HeadTree
from gate.facts import exprs as x
from gate.facts.file import CALLS, SIGNATURE_UNKNOWN, WRITES, Decl
from gate.findings.subtypes import subtypes
from gate.git import Repo, Span
from gate.languages import language_of, may_generate_source
from gate.languages.generated import Missing
from gate.model import path_of
from gate.proofs import faults
from gate.proofs.faults import Fault
from gate.resolve import inheritance
from gate.text import decode

_MANIFEST = re.compile(
    r"(^|/)(requirements[^/]*(/[^/]*)?\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile|package\.json|Cargo\.toml)$"
)
_NAME_RULES = (faults.MISSING_MEMBER, faults.MISSING_NAME)


class Excuses:
    def __init__(self, repo: Repo, span: Span, drift: Drift) -> None:
        self.repo, self.span, self.diff, self.head = repo, span, drift.diff, drift.head
        self.tree = HeadTree(self.head.reader, span)
        self.replaced: set[str] = set()
        """The symbols and files of the base for which `is_supplied` has found a stand-in."""

    def is_supplied(self, fault: Fault, before: str | None, family: str) -> bool:
        """Whether something shows that the site is valid. `before` is what it reached at the base."""
        supplied = self._is_supplied(fault, before, family)
        if supplied and before is not None:
            self.replaced.add(before)
        return supplied

    def _is_supplied(self, fault: Fault, before: str | None, family: str) -> bool:
        language = language_of(family)
        if fault.candidates and self._may_be_generated(fault.candidates):
            return True
        if fault.rule == faults.MISSING_MODULE and not fault.sure and self._became_a_dependency(fault.name):
            return True
        data = [posixpath.splitext(each)[0] + ending for each in fault.candidates for ending in language.data_endings]
        if any(self.repo.blob_at(self.span.head, each) for each in data if not each.startswith("..")):
            return True
        if fault.rule == faults.MISSING_METHOD and language.abstract_needs_instance:
            return not self.is_instantiated(fault.subject) or self._rewritten(before)
        return self._rewritten(before) or self._is_generated(fault, before, family)

    def doubt(self, fault: Fault, family: str) -> str | None:
        """What could make the site valid, though nothing shows that it does."""
        if fault.candidates and self.repo.ignored(_inside(fault.candidates), self.span.head):
            return "this change makes git ignore the file, so a build may write it"
        if not language_of(family).is_dynamic(path_of(fault.symbol)):
            return None
        if fault.rule == faults.ARGUMENT_MISMATCH and fault.receiver and self._override_may_accept(family, fault):
            return "an override takes other arguments"
        if fault.rule in _NAME_RULES and fault.subject and self.head.is_assigned(family, fault.name):
            return "an attribute of this name is assigned elsewhere"
        if fault.rule == faults.MISSING_MEMBER and self._subtype_may_have(family, fault):
            return "a subclass may have it"
        return None

    def is_probable(self, fault: Fault, before: str | None, family: str) -> bool:
        """Whether a fault that is in doubt is this change's doing, and the change did not make up for it."""
        if fault.candidates and self.repo.ignored(_inside(fault.candidates), self.span.head):
            return True
        if fault.rule == faults.ARGUMENT_MISMATCH:
            return fault.subject in self.diff.edits and self.diff.edits[fault.subject].kind == "signature"
        if before is None or self.is_assigned_nearby(fault):
            return False
        # `self.step()` in a base class is sound while every subclass has `step`.
        heirs = list(subtypes(self.head, family, fault.receiver)) if fault.receiver and not fault.sure else []
        resolver = self.head.resolver(family)
        return not (heirs and all(inheritance.candidates(resolver, heir, fault.name) for heir in heirs))

    def is_assigned_nearby(self, fault: Fault) -> bool:
        """Whether the site's own symbol assigns the member, or the change adds an assignment of it."""
        for pair in self.diff.pairs:
            old, new = (
                sum(ref.kind == WRITES and x.last_name(ref.expr) == fault.name for ref in side.facts.refs)
                if side
                else 0
                for side in (pair.old, pair.new)
            )
            if new > old:
                return True
        return any(
            ref.kind == WRITES
            and x.last_name(ref.expr) == fault.name
            and facts.symbols[ref.owner].qualified == fault.symbol.partition("::")[2]
            for facts in self.head.facts([path_of(fault.symbol)]).values()
            for ref in facts.refs
        )

    def is_instantiated(self, type_id: str) -> bool:
        return any(link.kind == CALLS for link in self.head.links(0.7, targets=[type_id]))

    def _is_generated(self, fault: Fault, before: str | None, family: str) -> bool:
        is_module = fault.rule == faults.MISSING_MODULE
        if not is_module and fault.rule not in (*_NAME_RULES, faults.MISSING_DEFINITION):
            return False
        missing = Missing(fault.name, path_of(fault.symbol), is_module, fault.subject, fault.candidates, before)
        return language_of(family).is_generated(missing, self.tree)

    def _override_may_accept(self, family: str, fault: Fault) -> bool:
        """Whether a call may run an override that takes other parameters than the method that it names."""
        resolver = self.head.resolver(family)
        for type_ in subtypes(self.head, family, fault.receiver):
            found = inheritance.candidates(resolver, type_, fault.name)
            named = {_call_shape(decl) for decl, _ in found if decl.id == fault.subject}
            if any(_call_shape(decl) not in named for decl, _ in inheritance.nearest(resolver, found)):
                return True
        return False

    def _subtype_may_have(self, family: str, fault: Fault) -> bool:
        resolver = self.head.resolver(family)
        return any(
            inheritance.candidates(resolver, type_, fault.name)
            or not inheritance.is_complete(resolver, type_, fault.name)
            for type_ in subtypes(self.head, family, fault.receiver)
        )

    def _became_a_dependency(self, module: str) -> bool:
        """Whether the change names the module's package in a list of dependencies that did not name it."""
        package = "/".join(module.split("/")[:2]) if module.startswith("@") else re.split(r"[./:]", module)[0]
        words = "[-_]".join(map(re.escape, re.split(r"[-_]", package)))
        named = re.compile(rf"(?im)(^|[\s\"']){words}(?![\w./-])")
        return bool(package) and any(named.search(new) and not named.search(old) for old, new in self.manifests)

    @cached_property
    def manifests(self) -> list[tuple[str, str]]:
        """The old and new text of each list of dependencies that the change edits."""
        changes = [
            each for each in self.repo.diff(self.span.base, self.span.head) if _MANIFEST.search(each.new_path or "")
        ]
        read = self.head.reader.content
        return [
            (decode(read(c.old_blob)) if c.old_blob else "", decode(read(c.new_blob))) for c in changes if c.new_blob
        ]

    def _may_be_generated(self, candidates: Sequence[str]) -> bool:
        """Whether git already ignored the missing file, or a file of another kind, such as a schema, has its name."""
        inside = _inside(candidates)
        if self.tree.ignored(inside):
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
        return [path for path in self.tree.paths if may_generate_source(path)]


def _inside(paths: Sequence[str]) -> list[str]:
    return [path for path in map(posixpath.normpath, paths) if not path.startswith(("..", "/"))]


def _call_shape(decl: Decl) -> object:
    return decl.kind, decl.flags & SIGNATURE_UNKNOWN, *[(param.name, param.flags) for param in decl.params]


def _stem(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, name.partition(".")[0].removesuffix("_grpc").removesuffix("_pb2"))
