"""`decorators:` those that leave a function's parameters, or a class's members, as the source has them.

With `{names: [django.db.transaction.atomic], keep: [signature]}`, a call that lacks a new parameter is broken.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from gate.frameworks.primitive import Entry, Primitive
from gate.frameworks.stubs import matches

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack

Kept = Literal["signature", "members"]


class Rule(Entry, frozen=True):
    names: tuple[str, ...]
    keep: tuple[Kept, ...]


def keeps(pack: Pack, names: Sequence[str], what: Kept) -> bool:
    return any(what in rule.keep and matches(rule.names, names) for rule in pack.rules(Rule))


PRIMITIVE = Primitive()
