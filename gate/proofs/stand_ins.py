"""Looks for what supplies a missing name from outside the index: a generator, another language, a new dependency.

`import store_pb2` leads to no file, and is no fault while `store.proto` stands where the file would be.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, USES, WRITES, Facts
from gate.languages import language_of, may_generate_source
from gate.languages.dynamic_proofs import is_on_self
from gate.languages.generated import Missing
from gate.languages.idioms import either, idioms
from gate.languages.proofs import proofs_of
from gate.model import path_of
from gate.proofs.edits import per_change
from gate.proofs.faults import Fault

if TYPE_CHECKING:
    from gate.proofs.change import Change

IGNORED_NOW = "this change makes git ignore the file, so a build may write it"
ASSIGNED_ELSEWHERE = "an attribute of this name is assigned elsewhere"


def is_built(change: Change, fault: Fault, before: str | None, is_module: bool = False) -> bool:
    """Whether the build supplies a missing name: from a file in another language, or by a generator."""
    missing = Missing(fault.name, fault.path, is_module, fault.owner or fault.module, fault.candidates, before)
    return was_rewritten(change, before) or language_of(change.family(fault.path)).is_generated(missing, change.tree)


def was_rewritten(change: Change, symbol: str | None) -> bool:
    """Whether a symbol's file gave way to a new one of its name that cannot be read, such as a Kotlin class."""
    pair = change.diff.old_files.get(path_of(symbol or ""))
    if symbol is None or pair is None or pair.new is not None:
        return False
    name = posixpath.basename(_generator_stem(path_of(symbol)))
    namesakes = [path for path in _unread_sources(change) if posixpath.basename(_generator_stem(path)) == name]
    return not all(map(change.base.has, namesakes))


def has_other_file(change: Change, fault: Fault) -> bool:
    """Whether git already ignored the missing file, or a file of another kind, such as a schema, has its name."""
    if not fault.candidates:
        return False
    inside = _inside_repository(fault.candidates)
    if change.tree.ignored(inside) or not set(map(_generator_stem, inside)).isdisjoint(
        map(_generator_stem, _unread_sources(change))
    ):
        return True
    data = proofs_of(change.family(fault.path)).data_files(fault.candidates)
    return any(change.head.has(path) for path in data if not path.startswith(".."))


def is_ignored_now(change: Change, fault: Fault) -> bool:
    """Whether git ignores the missing file at the head."""
    return bool(fault.candidates and change.head.ignored(_inside_repository(fault.candidates)))


def is_assigned_elsewhere(change: Change, fault: Fault) -> bool:
    """Whether `anything.name = value` stands somewhere, in a language where that can give the site its name."""
    return is_dynamic(change, fault) and change.head.is_assigned(change.family(fault.path), fault.name)


def is_dynamic(change: Change, fault: Fault) -> bool:
    """Whether what the site means is settled at run time, by the actual class and by assignments."""
    return language_of(change.family(fault.path)).is_dynamic(fault.path)


def is_assigned_nearby(change: Change, fault: Fault) -> bool:
    """Whether the change adds an assignment of the member, or the site's own symbol has one."""
    for pair in change.diff.pairs:
        old, new = (len(_assigners(side.facts, fault.name)) if side else 0 for side in (pair.old, pair.new))
        if new > old:
            return True
    file = change.head.file(fault.path)
    refs = [ref for ref in file.refs.get(fault.name, ()) if file.id_of(ref.owner) == fault.symbol] if file else []
    # `self.title = page.title` gives `page` no title, nor does `self.title = page.title()`.
    used = [ref.expr for ref in refs if ref.line == fault.line and ref.kind in (USES, CALLS)]
    reads = [each.callee if type(each) is x.Call else each for each in used]
    is_on_other = bool(reads) and not any(map(is_on_self, reads))
    return any(ref.kind == WRITES and not (is_on_other and is_on_self(ref.expr)) for ref in refs)


def _assigners(facts: Facts, name: str) -> list[int]:
    """For each assignment to a member of this name, the index of the symbol that holds it."""
    return [ref.owner for ref in facts.refs if ref.kind == WRITES and x.last_name(ref.expr) == name]


def became_a_dependency(change: Change, module: str) -> bool:
    """Whether the change names the module's package in a list of dependencies that did not name it."""
    package = "/".join(module.split("/")[:2]) if module.startswith("@") else re.split(r"[./:]", module)[0]
    words = "[-_]".join(map(re.escape, re.split(r"[-_]", package)))
    named = re.compile(rf"(?im)(^|[\s\"']){words}(?![\w./-])")
    return bool(package) and any(named.search(new) and not named.search(old) for old, new in _manifests(change))


def is_dependency_edited(change: Change) -> bool:
    """Whether the change edits a manifest or a project file, and so may bring in a library."""
    return bool(_manifests(change)) or any(
        pair.new is not None and pair.new.source.dialect.config for pair in change.diff.pairs
    )


@per_change
def _manifests(change: Change) -> list[tuple[str, str]]:
    return change.edited_files(rf"(^|/){either(idioms().manifests)}$")


@per_change
def _unread_sources(change: Change) -> list[str]:
    return [path for path in change.tree.paths if may_generate_source(path)]


def _inside_repository(paths: Sequence[str]) -> list[str]:
    return [path for path in map(posixpath.normpath, paths) if not path.startswith(("..", "/"))]


def _generator_stem(path: str) -> str:
    """`api/store.proto` and `api/store_pb2_grpc.py` both give `api/store`."""
    folder, name = posixpath.split(path)
    stem = name.partition(".")[0]
    for suffix in idioms().generated_suffixes:
        stem = stem.removesuffix(suffix)
    return posixpath.join(folder, stem)
