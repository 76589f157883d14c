"""What a sketch's terms evaluate to. None stands for a value of which nothing is known.

`"/boats/" + key` is a `Text`, `APIRouter()` a `Held`, and `login_required(show)` an `Outcome`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from gate.contracts.http.packs import Pack, Places
from gate.contracts.http.pieces import Endpoint, Fields, Send
from gate.facts.sketch import RECEIVER, Member, Routine, Word


@dataclass(slots=True)
class Text:
    """One of these strings, which may have holes."""

    options: tuple[str, ...]
    is_string: bool = True


@dataclass(slots=True)
class Many:
    items: list[Value]


@dataclass(slots=True)
class Table:
    """A dictionary or an object. `spreads` may hold further keys."""

    entries: dict[str, Value]
    spreads: list[Value]


@dataclass(slots=True)
class Held:
    """A router or a client. `endpoints` are those that the call which gave it has just added."""

    node: str
    pack: Pack
    is_client: bool = False
    endpoints: list[Endpoint] = field(default_factory=list)


@dataclass(slots=True)
class Parameter:
    """An argument of the function `owner`."""

    owner: str
    position: int
    name: str
    key: str = ""
    """The member of it that a pattern takes: `url` in `function send({ url })`."""


@dataclass(slots=True)
class Mention:
    """A name or a member that only the resolver can say more about."""

    term: Word | Member
    base: Value = None


@dataclass(slots=True)
class Closure:
    routine: Routine
    scopes: list[dict[str, Value]]
    has_run: bool = False
    result: Value = None
    replies: Fields = field(default_factory=dict)


@dataclass(slots=True)
class Outcome:
    """A call, and the result of one that no rule explains."""

    callee: Value
    args: list[Value]
    keywords: dict[str, Value]
    node: str = ""

    @property
    def name(self) -> str:
        return self.callee.term.name if type(self.callee) is Mention else ""

    @property
    def receiver(self) -> Value:
        if isinstance(implicit := self.keywords.get(RECEIVER), Held | Parameter):
            return implicit
        return self.callee.base if type(self.callee) is Mention else None

    @property
    def line(self) -> int:
        return self.callee.term.line if type(self.callee) is Mention else 0

    def at(self, places: Places) -> Value:
        """The first of these arguments that is given."""
        place = self.place(places)
        return None if place is None else self._given(place)[0]

    def place(self, places: Places) -> int | str | None:
        return next((place for place in places if self._given(place)), None)

    def _given(self, place: int | str) -> list[Value]:
        if isinstance(place, int):
            return [self.args[place]] if -len(self.args) <= place < len(self.args) else []
        position, dot, key = place.partition(".")
        if not dot:
            return [self.keywords[place]] if place in self.keywords else []
        holder = self.at((int(position),))
        return [holder.entries[key]] if type(holder) is Table and key in holder.entries else []


@dataclass(slots=True)
class Reply:
    """The result of `sends`, after some steps such as `json()` and `berth`."""

    sends: list[Send]
    steps: tuple[str, ...] = ()


Value: TypeAlias = Text | Many | Table | Held | Parameter | Mention | Closure | Outcome | Reply | None


def flat(value: Value) -> list[Value]:
    """The items of a list and of the lists in it. Any other value is its own item."""
    return [each for item in value.items for each in flat(item)] if type(value) is Many else [value]
