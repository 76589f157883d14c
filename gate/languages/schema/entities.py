"""What every schema's reader gives: its entities, as plain data.

`message Boat { Berth berth = 1; }` has the struct ("Boat",) and the field ("Boat", "berth"), which holds a `Berth`.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from gate.facts.file import Kind


class Word(NamedTuple):
    """A token, with its line from 1 and its column from 0."""

    text: str
    line: int
    column: int


class Entity(Struct):
    path: tuple[str, ...]
    """The names of the entities around it, and its own."""
    kind: Kind
    name: Word
    end_line: int
    signature: str
    """How a report shows it."""
    contract: list[str] = []
    """What its users rely on, without its name: a field's type and number, an operation's parameters."""
    settings: list[str] = []
    """All else that it says, but for documentation."""
    mentions: list[Word] = []
    """The types that it names."""
    holds: str = ""
    """The type of a field, or of an operation's result, without list or null."""
    is_recognisable: bool = False
    """Its `contract` is its alone, as a protobuf field's number is, so another name for the same is a rename."""


class Schema(Struct):
    entities: list[Entity] = []
    """Each comes after the one that holds it."""
    settings: list[str] = []
    """What belongs to no entity, or bears on none of its users: imports, a data source, an index."""
    options: dict[str, str] = {}
    """The file's own, such as `package` and `go_package`."""
    unread: list[tuple[int, int]] = []
    """The first and last line of each part that is not valid."""

    def members(self) -> dict[str, dict[str, str]]:
        """By the name of a type, and then of a member: what that `holds`."""
        found: dict[str, dict[str, str]] = {each.path[-1]: {} for each in self.entities if len(each.path) == 1}
        for each in self.entities:
            if len(each.path) > 1:
                found.setdefault(each.path[-2], {})[each.path[-1]] = each.holds
        return found
