"""Finds the symbols whose text stayed, while a name in it now means something else.

`from tax import rate` becomes `from vat import rate`:
`def total(): return rate()` counts as edited.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.diff.matching import Match
from gate.diff.outlines import Item, Pair
from gate.diff.outside_imports import Imports, changed_users, has_changed_wildcard
from gate.diff.references import ReferenceDiff
from gate.facts import exprs as x
from gate.facts.file import BINDS, EXPORTED, IMPORTS, REQUESTS, STAR

_NOT_USES = (IMPORTS, BINDS, REQUESTS)


def rebound_inside(references: ReferenceDiff, pair: Pair) -> Iterator[Match]:
    """The users of an edited import that now reach other code of the repository."""
    names = pair.rebound_names()
    if not names or pair.new is None:
        return
    rerouted = {link.source for link, target_now in references.lost if target_now and link.kind not in _NOT_USES}
    rerouted |= {
        link.source for link in references.gained if link.kind not in _NOT_USES and not references.is_new(link.target)
    }
    for ref in pair.new.facts.refs:
        root = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        is_rebound = type(root) is x.Name and ref.kind not in _NOT_USES and (root.name in names or STAR in names)
        if is_rebound and pair.new.ids[ref.owner] in rerouted:
            yield from _if_from_this_file(references, pair, Item(pair.new, ref.owner))


def rebound_outside(references: ReferenceDiff, pair: Pair, old: Imports, new: Imports) -> Iterator[Match]:
    """The users of an edited import of outside code. After a changed wildcard they are unknown, so the file counts."""
    owners = set(changed_users(old, new, pair.rebound_names()))
    for decl in pair.made_type_only():
        # After `import type { Cart }`, `new Cart()` has nothing to call, wherever `Cart` comes from.
        uses = new.uses.get(decl.name, ()) if not decl.flags & EXPORTED else ()
        owners.update(ref.owner for ref in uses if type(ref.expr) is not x.Name or ref.expr.space != x.TYPE)
        # Dependency injection reads the types of a decorated class's constructor at run time.
        injected = [ref.owner for ref in uses if _is_injected(Item(new.version, ref.owner))]
        if injected and not new.names_only_a_type(decl):
            owners.update(injected)
    if has_changed_wildcard(old, new):
        owners.add(new.version.file.at)
    for at in sorted(owners):
        yield from _if_from_this_file(references, pair, Item(new.version, at))


def _is_injected(item: Item) -> bool:
    decls = item.version.facts.decls if item.symbol.kind == "constructor" else ()
    return any(decl.decorators for decl in decls if decl.symbol == item.parent.symbol.qualified)


def rebound_by_surroundings(references: ReferenceDiff) -> Iterator[Match]:
    """A move, an include or a using-directive can give a name another meaning, while its old one is still there."""
    lost = {(link.source, link.name) for link, target_now in references.lost if target_now}
    for link in references.gained:
        if link.kind in _NOT_USES or (link.source, link.name) not in lost or references.is_new(link.target):
            continue
        if (old := references.at_base(link.source)) is not None:
            new = references.diff.successor[old.id]
            if old.id != new.id or old.version.surroundings != new.version.surroundings:
                yield Match(old, new)


def _if_from_this_file(references: ReferenceDiff, pair: Pair, new: Item) -> Iterator[Match]:
    """A symbol that is new, or came from another file, never saw this file's old imports."""
    old = references.at_base(new.id)
    if old is not None and old.version is pair.old:
        yield Match(old, new)
