"""An entity whose users are sought, and the names that generators give it.

The field `Boat.berth_number` may be `GetBerthNumber`, `berthNumber` or `setBerthNumber` of a `Boat` or `BoatBuilder`.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from gate.facts.file import Kind
from gate.proofs.distinctive import words_of
from gate.regex import Regex

_ACCESSOR = (
    "(?:get|set|has|clear|addall|add|putall|put|with|mutable)?{}(?:list|count|map|case|bytes|builder|orbuilder)?"
)
_FORMS = {
    ("proto", "field"): _ACCESSOR,
    ("proto", "union"): _ACCESSOR,
    ("proto", "method"): "{}(?:async)?",
    ("proto", "struct"): "{}(?:schema|builder|orbuilder)?",
    ("proto", "enum"): "{}(?:schema)?",
    ("proto", "interface"): "(?:new|register|unimplemented|add)?{}(?:client|server|handler|grpc|base|implbase"
    "|(?:blocking|future)?stub|servicer(?:toserver)?)?",
    ("openapi", "field"): "(?:get|set|is|has)?{}",
    ("openapi", "function"): "(?:use)?{}(?:async|withresponse|withhttpinfo|query|mutation|options)?",
    ("graphql", "function"): "(?:use)?{}(?:lazy|suspense)?(?:query|mutation|subscription|document|fragment(?:doc)?)?",
}
"""By dialect and kind: what a generator makes of a name, in lower case and without underscores."""
_SUFFIXES = "List|Count|Map|Case|Bytes|Builder|Async|Schema|Client|Server|Handler|Grpc|Base|Stub|Servicer|_to_server"
_SUFFIXES += "|Query|Mutation|Subscription|Document|Fragment|Doc|Options|Response|Info"


def plain(name: str) -> str:
    """What `berth_number`, `BerthNumber` and `BERTH-NUMBER` share."""
    return re.sub(r"[\W_]", "", name).lower()


class Identity(NamedTuple):
    id: str
    path: str
    dialect: str
    names: tuple[str, ...]
    """Those of the entities around it, and its own."""
    kind: Kind
    signature: str


class Wanted:
    """`is_gone` says that no entity of its file has its name any more, so that each user is stale."""

    def __init__(self, identity: Identity, is_gone: bool = False, old_signature: str = "") -> None:
        self.id, self.path, self.dialect, self.names, self.kind, self.signature = identity
        self.is_gone, self.old_signature = is_gone, old_signature or self.signature
        self.name = self.names[-1]
        self.is_member = self.kind in ("field", "enum_member", "method") or (self.kind, self.dialect) == (
            "union",
            "proto",
        )
        self.owner = self.names[-2] if len(self.names) > 1 else ""

    @cached_property
    def _own_names(self) -> set[str]:
        own = {plain(self.name)}
        if self.kind == "enum_member":
            own.add(plain(self.name).removeprefix(plain(self.owner)) or plain(self.name))  # `Color.RED` for `COLOR_RED`
        return own

    @cached_property
    def _form(self) -> Regex[str]:
        names = self._own_names if self.is_member else {plain(self.name), plain("".join(self.names))}
        return re.compile(_FORMS.get((self.dialect, self.kind), "{}").format(f"(?:{'|'.join(sorted(names))})"))

    @cached_property
    def _owner_form(self) -> Regex[str]:
        if self.kind == "method":
            return re.compile(_FORMS["proto", "interface"].format(plain(self.owner)))
        names = f"(?:{plain(self.owner)}|{plain(''.join(self.names[:-1]))})"
        # Go wraps a field of a `oneof` in a type of its own: `Boat_Berth`.
        return re.compile(f"{names}(?:schema|builder|orbuilder|{plain(self.name)})?")

    def is_spelled(self, name: str) -> bool:
        if self.dialect == "prisma":
            return name == self.name
        return bool(self._form.fullmatch(plain(name))) or self.is_spelled_whole(name)

    def is_spelled_whole(self, name: str) -> bool:
        """An enum's value may have no owner in the code: `Color_RED` in Go, and `boat_pb2.RED` in Python."""
        if (self.dialect, self.kind) != ("proto", "enum_member"):
            return False
        wholes = (self.names, self.names[-2:], (*self.names[:-2], self.name))
        return name in {"_".join(each) for each in wholes}

    def is_owner(self, name: str) -> bool:
        return bool(self._owner_form.fullmatch(plain(name)))

    @property
    def patterns(self) -> list[str]:
        """For a search of text: they end the word wherever `is_spelled` holds, and elsewhere too."""
        words = [word for word in words_of(self.name) if word.isascii()]
        words = words[-1:] if self.kind == "enum_member" else words
        if self.dialect == "prisma" or not words:
            return [self.name] if self.name.isidentifier() else []
        joined = "[_0-9]*".join(f"({word}|{word.title()}|{word.upper()})" for word in words)
        return [f"{joined}[_0-9]*([A-Za-z]*({_SUFFIXES}))?"]
