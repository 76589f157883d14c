"""What a change does to things that code uses and no compiler sees: a dependency, a schema's entity, a column.

`gate.boundaries` finds them and their users, and the rules judge those:
BoundaryChange("migrations/002.sql::boat.berth", "removed", "column", users=[User("boats.ts::berths", 2, ...)])
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from msgspec import Struct

from gate.facts.file import USES, RefKind
from gate.model import ChangeKind, Upgrade, name_of, path_of

Subject = Literal["dependency", "entity", "table", "column", "migration", "data"]


class User(NamedTuple):
    """A place at the head that names the changed thing."""

    symbol: str
    line: int
    name: str
    """How it is spelled there."""
    confidence: float
    kind: RefKind = USES
    doubt: str | None = None
    """Set if the change has probably broken it: why that is not proved."""
    is_written: bool = False
    """The change wrote its line."""


class BoundaryChange(Struct):
    id: str
    kind: ChangeKind
    subject: Subject
    line: int = 1
    users: list[User] = []
    new_name: str = ""
    reason: str = ""
    """What changed, in words."""
    upgrade: Upgrade | None = None
    keeps_names: bool = False
    """Every use still finds what it names, as when only the values of a JSON file change."""

    @property
    def name(self) -> str:
        return name_of(self.id)

    @property
    def path(self) -> str:
        return path_of(self.id)
