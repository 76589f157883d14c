"""The result of comparing symbols: which were edited, added, removed or moved. `symbol_diff` makes it.

diff.edits["tax.py::rate"]       # Edit("moved", old=<rate in tax.py>, new=<rate in vat.py>)
diff.at_head("tax.py::rate")     # "vat.py::rate"
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gate.diff.outlines import Item, Pair
from gate.model import ChangeKind, SymbolId, path_of


class Edit(Struct, frozen=True):
    """`old` is None for an added symbol, and `new` for one that is gone."""

    kind: ChangeKind
    old: Item | None
    new: Item | None

    @property
    def item(self) -> Item:
        """The side that it is listed under."""
        found = self.old if self.kind == "moved" or self.new is None else self.new
        assert found is not None
        return found


class Diff(Struct, frozen=True):
    pairs: Sequence[Pair]
    edits: Mapping[str, Edit]
    """By the id of `Edit.item`."""
    successor: Mapping[str, Item]
    """By id at the base: each symbol of a changed file that is still there, moved or not."""
    old_files: Mapping[str, Pair]
    """By path at the base."""
    new_files: Mapping[str, Pair]
    """By path at the head."""

    def is_cosmetic(self) -> bool:
        """Whether the graph cannot have changed, but for line numbers."""
        return not self.edits and all(p.old and p.new and p.old.interface() == p.new.interface() for p in self.pairs)

    def at_head(self, old_id: str) -> SymbolId | None:
        """What a symbol of the base is called at the head, if it is still there."""
        if old_id in self.successor:
            return self.successor[old_id].id
        return None if path_of(old_id) in self.old_files else SymbolId(old_id)
