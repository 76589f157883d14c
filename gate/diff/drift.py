"""What changed in meaning though not in text, and the edit that each such change is put down to.

drift = find_drift(diff, base, head, resolved, 0.7)    # after `rate` was deleted from tax.py
drift.first_hops["tax.py::rate"]                       # [Link("shop.py::total", "tax.py::rate", "CALLS", ...)]
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from gate.diff.blame import blame_overrides, blame_references
from gate.diff.changes import Diff
from gate.diff.grown_holders import add_grown_holders
from gate.diff.ledger import Ledger
from gate.diff.lost_routes import blame_lost_routes
from gate.diff.offers import add_changed_prototypes, add_changed_reexports, prototypes_at_head
from gate.diff.outside_imports import Imports
from gate.diff.rebinding import rebound_by_surroundings, rebound_inside, rebound_outside
from gate.diff.references import Lost, diff_references
from gate.index.graph import Graph, Link, StoredEdge
from gate.model import SymbolId
from gate.proofs.boundaries import BoundaryChange


class Drift(Struct, frozen=True, kw_only=True):
    diff: Diff
    """The edits of text, and with them the symbols and files that changed in meaning alone."""
    base: Graph
    head: Graph
    floor: float
    """The least confidence of an edge that counts."""
    predecessor: Mapping[str, SymbolId]
    """By id at the head: the id at the base of each symbol of a changed file that was there before."""
    old_edges: Sequence[StoredEdge]
    """At the base, those of the files that were resolved again."""
    lost: Sequence[Lost]
    first_hops: Mapping[str, Sequence[Link]]
    """By changed id: dependents that the head's graph does not link to it."""
    by_name_only: Set[str]
    """Changed files whose change reaches the users of some names, and not every importer."""
    boundaries: Sequence[BoundaryChange] = ()
    """The changed dependencies, columns and entities of schemas. Only the last are among the edits too."""
    unlisted: Set[str] = frozenset()
    """The edits that those changes stand for, such as those of regenerated code. The rules still see them."""


def find_drift(diff: Diff, base: Graph, head: Graph, resolved: Sequence[str], floor: float) -> Drift:
    """`resolved` are the files whose edges may differ. Blame comes last, since it needs every edit."""
    references = diff_references(diff, base, head, resolved, floor)
    ledger, prototypes = Ledger(diff.edits), prototypes_at_head(diff.pairs)
    for pair in diff.pairs:
        if pair.old is not None and pair.new is not None:
            was, now = Imports(pair.old, base), Imports(pair.new, head)
            for match in (*rebound_inside(references, pair), *rebound_outside(references, pair, was, now)):
                ledger.meaning_changed(*match)
            add_changed_reexports(references, ledger, pair, was, now)
            add_changed_prototypes(references, ledger, pair, prototypes)
    for match in rebound_by_surroundings(references):
        ledger.meaning_changed(*match)
    add_grown_holders(diff, ledger, base, floor)
    blame_references(references, ledger)
    blame_overrides(references, ledger)
    blame_lost_routes(references, ledger)
    return Drift(
        diff=replace(diff, edits=ledger.edits),
        base=base,
        head=head,
        floor=floor,
        predecessor=references.predecessor,
        old_edges=references.old_edges,
        lost=references.lost,
        first_hops=dict(ledger.first_hops),
        by_name_only=ledger.by_name_only,
    )
