"""What the steps of `find_drift` have found so far. It lives only as long as that call.

changed = ledger.file_changed(pair)       # "shop/__init__.py", now among `ledger.edits`
ledger.first_hops[changed].append(link)   # and it reaches this user
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from gate.diff.changes import Edit
from gate.diff.outlines import Item, Pair
from gate.index.graph import Link


class Ledger:
    """`edits` starts as a copy of the edits of text. `Drift` describes the other two."""

    def __init__(self, edits: Mapping[str, Edit]) -> None:
        self.edits = dict(edits)
        self.first_hops: dict[str, list[Link]] = defaultdict(list)
        self.by_name_only: set[str] = set()

    def meaning_changed(self, old: Item, new: Item) -> None:
        """Count a symbol as edited, unless it already is."""
        self.edits.setdefault(new.id, Edit("body", old, new))

    def file_changed(self, pair: Pair) -> str:
        """Count a file as edited for the users of some of its names, and give its id."""
        assert pair.old is not None and pair.new is not None
        if pair.new.path not in self.edits:
            self.meaning_changed(pair.old.file, pair.new.file)
            self.by_name_only.add(pair.new.path)
        return pair.new.path
