"""Proves edits harmless: it rewrites away what is known to be, and asks whether anything of the edit is left.

With its new log statement taken out and its local's old name put back, a function has its old fingerprint again.
The ordinary extractor makes that fingerprint, so whatever no step accounts for still counts.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gate.diff.changes import Edit
from gate.diff.differences import difference
from gate.diff.drift import Drift
from gate.diff.outlines import Item, Pair, Version
from gate.effects import helpers, local_names, logs, options, parameters, tables, type_annotations
from gate.effects.callees import Callees
from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Draft, Side, free_names
from gate.effects.uses import Uses
from gate.facts.exprs import last_name
from gate.facts.file import STAR, TYPE_KINDS
from gate.languages import language_of
from gate.languages.effect_syntax import effect_syntax_of
from gate.regex import lazy
from gate.syntax.fingerprints import Fingerprinter
from gate.text import decode

_STEPS: tuple[Callable[[Comparison], Undone | None], ...] = (
    helpers.undo_extraction,
    helpers.undo_inlining,
    logs.undo,
    options.undo,
    parameters.undo,
    type_annotations.undo_widening,
    type_annotations.undo,
    type_annotations.undo_inference,
    tables.undo,
    local_names.spell_out,
    # Last, since it pairs the names that are left.
    local_names.undo,
)
_OPERAND = lazy(rb"\b\d+\b|(?<= )[-+*/%<>=!&|]+(?= )")
_MAY_LOG = lazy(rb"log|console|err|warn|info|debug|trace|print", re.IGNORECASE)


class _Proof(NamedTuple):
    old: Item
    new: Item
    uses: Uses
    undone: list[Undone]


def harmless_edits(drift: Drift, pair: Pair, edits: Sequence[Edit]) -> Iterator[tuple[str, Sequence[Undone]]]:
    """Those of one file's edits in place that are proved harmless, by id, each with all that it consists of."""
    if pair.old is None or pair.new is None or pair.old.facts.gap or pair.new.facts.gap:
        return
    syntax = effect_syntax_of(pair.new.source.dialect.folder)
    old, new = (
        Draft(side, decode(drift.head.reader.content(side.source.blob)).encode(), syntax) for side in pair.sides()
    )
    proofs = [
        _Proof(edit.old, edit.new, Uses(edit.new, drift.head, drift.floor), [])
        for edit in edits
        if edit.old is not None and edit.new is not None
    ]
    proofs = [each for each in proofs if not _differs_in_an_operator(old, new, each)]
    for proof in proofs:
        if _is_only_reordered(proof) and _is_order_free(new, proof):
            yield proof.new.id, [Undone("the order of fields, on which nothing depends")]
    proofs = [each for each in proofs if each.new.symbol.kind not in TYPE_KINDS and difference(each.old, each.new)]
    added = [item for item in pair.new.items() if item.id not in drift.predecessor]
    removed = [item for item in pair.old.items() if item.id not in drift.diff.successor]
    callees = {each.old: Callees(each.old, drift.base, drift.floor) for each in proofs}
    callees |= {each.new: Callees(each.new, drift.head, drift.floor) for each in proofs}
    for step in _STEPS if proofs else ():
        for proof in proofs:
            was, now = old.definition(proof.old.at), new.definition(proof.new.at)
            if was is not None and now is not None:
                sides = Side(old, proof.old, was, callees[proof.old]), Side(new, proof.new, now, callees[proof.new])
                if undone := step(Comparison(syntax, *sides, proof.uses, added, removed, drift.diff.new_files)):
                    proof.undone.append(undone)
        old.apply()
        new.apply()
    if proofs := [each for each in proofs if each.undone]:
        fingerprinter = Fingerprinter()
        left = _read_again(old, fingerprinter), _read_again(new, fingerprinter)
        for proof in proofs:
            was_at, now_at = old.symbol_in(left[0].facts, proof.old.at), new.symbol_in(left[1].facts, proof.new.at)
            if was_at is not None and now_at is not None:
                rest = Item(left[0], was_at), Item(left[1], now_at)
                if _is_same(proof, *rest) and _names_mean_the_same(drift, pair, rest[1], proof):
                    yield proof.new.id, proof.undone


def _differs_in_an_operator(old: Draft, new: Draft, proof: _Proof) -> bool:
    """Whether only operators and numbers differ, and in no log. That usual small edit is told without a tree."""
    was, now = old.lines_of(proof.old.symbol), new.lines_of(proof.new.symbol)
    return was != now and _OPERAND.sub(b"0", was) == _OPERAND.sub(b"0", now) and not _MAY_LOG.search(was)


def _is_only_reordered(proof: _Proof) -> bool:
    is_same_text = proof.old.digests(False) == proof.new.digests(False)
    return proof.new.symbol.kind in TYPE_KINDS and is_same_text and difference(proof.old, proof.new) is not None


def _is_order_free(draft: Draft, proof: _Proof) -> bool:
    definition = draft.definition(proof.new.at)
    if definition is None or proof.uses.names is None:
        return False
    return draft.syntax.is_order_free(definition, proof.uses.names)


def _read_again(draft: Draft, fingerprinter: Fingerprinter) -> Version:
    source = draft.version.source
    if not draft.is_rewritten:
        return draft.version
    return Version(source, language_of(source.dialect.family).read(draft.source, source.dialect.name, fingerprinter))


def _is_same(proof: _Proof, old: Item, new: Item) -> bool:
    """Whether nothing is left of the edit, and no rewrite turned a local into a free name or the reverse."""
    if old.version.facts.gap or new.version.facts.gap or difference(old, new) is not None:
        return False
    brought = {name for each in proof.undone for name in each.brings}
    for before, after in ((proof.old, old), (proof.new, new)):
        free = free_names(after.version.facts, after.at)
        if not brought <= free <= brought | free_names(before.version.facts, before.at):
            return False
    return True


def _names_mean_the_same(drift: Drift, pair: Pair, rest: Item, proof: _Proof) -> bool:
    """The same change may also have pointed an import elsewhere, or removed what a name meant."""
    names = {last_name(ref.expr) for ref in rest.version.facts.refs if ref.owner == rest.at}
    rebound = pair.rebound_names()
    if not names.isdisjoint(rebound) or STAR in rebound:
        return False
    names -= {name for each in proof.undone for name in each.delegates}
    return not any(each.link.source == proof.new.id and each.link.name in names for each in drift.lost)
