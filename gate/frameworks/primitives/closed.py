"""`closed:` the types whose stubs list every member, so that a class which inherits from them still proves absence.

With `{types: [pydantic.BaseModel]}`, `form.nickname` is broken once `class Signup(BaseModel)` has lost that field.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gate.facts.file import NEW
from gate.frameworks.primitive import Entry, Primitive
from gate.frameworks.stubs import matches

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    types: tuple[str, ...]
    extras: bool = False
    """Other code may add attributes at run time, as a plug-in's relation does. Only a lost member is then a fault."""
    constructors: bool = False
    """The stubs' constructors take exactly the arguments that the real ones do."""
    unlisted: tuple[str, ...] = ()
    """Members that the stubs leave out, such as `_*`."""


def shows_all(pack: Pack, type_name: str, member: str) -> bool:
    rules = [rule for rule in pack.rules(Rule) if matches(rule.types, [type_name])]
    return any(rule.constructors if member == NEW else not matches(rule.unlisted, [member]) for rule in rules)


def takes_extras(pack: Pack, ancestors: Sequence[str]) -> bool:
    return any(rule.extras and matches(rule.types, ancestors) for rule in pack.rules(Rule))


PRIMITIVE = Primitive()
