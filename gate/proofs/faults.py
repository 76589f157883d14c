"""What the rules find.

`cart.totl` is a `Fault` wherever it stands. It is a `Finding` in the change that removed `Cart.totl`.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from gate.model import path_of

TOO_DEEP = "too-deep"
"""No rule's name: the file's inheritance or routes are past the resolver's depth limit. It is reported as a gap."""


class Fault(Struct, array_like=True):
    """A site that looks invalid in one snapshot. A field that its rule has no use for stays empty."""

    symbol: str
    """The id of the symbol that holds the site."""
    line: int
    rule: str
    name: str
    certain: bool = False
    """The head alone proves it. Otherwise the name may come from outside, unless the base shows that it was ours."""
    owner: str = ""
    """The id of the type that lacks a member."""
    target: str = ""
    """The id of the symbol that the site reaches, and uses wrongly."""
    module: str = ""
    """The module that lacks a name."""
    required: str = ""
    """The id of the member that `owner` is required to have."""
    misfit: str = ""
    """What does not fit `target`, in words: "passes `to`, which it does not take"."""
    receiver: str = ""
    """The id of the receiver's type, whose subtypes may differ."""
    candidates: tuple[str, ...] = ()
    """The paths where a missing file would be."""
    sees_unlisted_names: bool = False
    """Outside code whose names are not listed is in scope at the site."""
    handed_through: tuple[str, ...] = ()
    """The ids of the symbols that hand a value on to the site, the site's own last."""

    @property
    def path(self) -> str:
        return path_of(self.symbol)

    @property
    def place(self) -> Place:
        return Place(self.path, self.line, self.name)

    @property
    def involved(self) -> tuple[str, ...]:
        """What the fault is about beside its site, the likeliest cause first."""
        return tuple(filter(None, (self.required, self.owner, self.target, self.module)))


class Place(NamedTuple):
    """Where a name is written."""

    path: str
    line: int
    name: str


class Finding(NamedTuple):
    """A fault that a change is to blame for: a broken site or, with a doubt, a suspect."""

    fault: Fault
    before: str | None
    """The id of the symbol that its reference reached at the base."""
    doubt: str | None = None
    """Why the source does not prove it."""
