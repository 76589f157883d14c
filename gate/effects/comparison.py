"""What one step of a proof is given, and what it answers.

A step rewrites away one kind of harmless edit, on either side, and says what it took: `Undone("a log statement")`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gate.diff.outlines import Item, Pair
from gate.effects.drafts import Side
from gate.effects.uses import Uses
from gate.languages.effect_syntax import EffectSyntax


class Comparison(NamedTuple):
    syntax: EffectSyntax
    old: Side
    new: Side
    uses: Uses
    added: Sequence[Item]
    """The symbols that the change adds to this file."""
    removed: Sequence[Item]
    changed_paths: Mapping[str, Pair]


class Undone(NamedTuple):
    words: str
    is_addition: bool = False
    """It makes the edit `additive`, and not `neutral`."""
    brings: frozenset[str] = frozenset()
    """The free names of code that it copied into the symbol. They must stay free there."""
    delegates: frozenset[str] = frozenset()
    """The names, members too, that a helper now refers to in the symbol's place."""
