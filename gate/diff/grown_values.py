"""Counts an object or a class as edited when existing code can see a member that it gained.

A new function in `const handlers = {...}` changes what `Object.keys(handlers)` gives, and a new `toJSON` what is sent.
"""

from __future__ import annotations

from gate.diff.changes import Diff
from gate.diff.ledger import Ledger
from gate.index.graph import Graph
from gate.languages.effect_syntax import effect_syntax_of
from gate.model import path_of
from gate.text import decode


def add_grown_values(diff: Diff, ledger: Ledger, base: Graph, floor: float) -> None:
    for member in (edit.new for edit in diff.edits.values() if edit.old is None and edit.new is not None):
        pair, name = diff.new_files.get(member.version.path), member.symbol.qualified.rpartition(".")[0]
        if not name or pair is None or pair.old is None:
            continue
        old, new = (
            next((each for each in side.items() if each.symbol.qualified == name), None)
            for side in (pair.old, member.version)
        )
        if old is None or new is None or new.id in ledger.edits:
            continue
        syntax = effect_syntax_of(member.version.source.dialect.family)
        if (pattern := syntax.sees_gained_member(new.symbol, member.symbol)) is not None:
            users = {path_of(link.source) for link in base.links(floor, targets=[old.id])} - {old.version.path}
            sources = [member.version.source, *base.facts(users)]
            if any(pattern.search(decode(base.reader.content(source.blob))) for source in sources):
                ledger.meaning_changed(old, new)
