"""Finds the free names that a change brings into use, and that nothing declares or imports. They are suspects.

`vat(total)` in new code whose file does not import `vat`, or `vta(total)`, which never existed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import symbol_id
from gate.languages.obligations import obligations_of
from gate.model import path_of
from gate.proofs import lines
from gate.proofs.distinctive import is_distinctive
from gate.proofs.faults import Fault
from gate.resolve.values import ABSENT

if TYPE_CHECKING:
    from gate.proofs.change import Change

DOUBT = "the build or the runtime may supply it"
_MAX_NAMES = 12
"""Each name costs a search of the tree. A change with more has brought in something that supplies them."""
_MAX_FILES = 50


def first_uses(change: Change, faults: Iterable[Fault]) -> Iterator[Fault]:
    """Of the new faults at free names that nothing proves: the first of each name and file that is likely real."""
    first: dict[tuple[str, str], Fault] = {}
    for fault in sorted(faults, key=lambda fault: fault.line):
        is_plain = not fault.module and not fault.sees_unlisted_names and fault.name.isidentifier()
        if is_plain and fault.symbol in change.diff.edits and _may_be_ours(change, fault):
            first.setdefault((fault.path, fault.name), fault)
    names = {name for _, name in first}
    for fault in first.values() if len(names) <= _MAX_NAMES else ():
        is_meant = change.is_sample(fault.path) or lines.is_silenced(change, fault.path, fault.line)
        if not is_meant and not _is_supplied(change, fault):
            yield fault


def _may_be_ours(change: Change, fault: Fault) -> bool:
    """Where libraries add globals, as a browser's `Image`, only a name that other files import from ours is."""
    family = change.family(fault.path)
    line = lines.lines_of(change, change.head, fault.path)[fault.line - 1]
    if not obligations_of(family).may_be_global(fault.name, line):
        return True
    paths = change.head.paths_declaring(family, fault.name) if is_distinctive(fault.name) else []
    links = change.base.links_to([symbol_id(path, fault.name) for path in paths]) if paths else ()
    return any(path_of(link.source) != path_of(link.target) for link in links)


def _is_supplied(change: Change, fault: Fault) -> bool:
    """Whether the base uses the name in the same way, or nothing declares it and a file that is not read spells it."""
    paths = change.head.paths_matching([re.escape(fault.name)], ())[:_MAX_FILES]
    uses = [use for file in change.base.files(paths) for use in file.uses(fault.name)]
    if any(use.found.state == ABSENT and type(use.named) is x.Name for use in uses):
        return True
    if change.head.paths_declaring(change.family(fault.path), fault.name):
        return False
    spelled = re.compile(rf"[\"']{re.escape(fault.name)}[\"']|\.{re.escape(fault.name)}\s*=(?!=)")
    return any(change.head.file(path) is None or spelled.search(change.head.text(path)) for path in paths)
