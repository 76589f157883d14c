"""`activates:` a call hands the framework a class, as its last type argument, for it to create and run.

`app.UseMiddleware<Stamp>()` depends on the constructor of `Stamp`, and on its `InvokeAsync`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts.file import CALLS, NEW
from gate.frameworks import places
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve import inheritance
from gate.resolve.frameworks import Implied
from gate.resolve.values import OPAQUE, Found, Target

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    calls: tuple[str, ...]
    members: tuple[str, ...] = ()
    """The methods that the framework then calls."""
    factory: bool = False
    """With a single type argument, an argument is the object or makes it, so that the framework creates nothing."""


class Activates(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        resolver = file.resolver
        for rule in pack.rules(Rule):
            for ref, call in [each for each in file.calls(rule.calls) if each[1].type_args]:
                made = places.type_meant(resolver, resolver.value(call.type_args[-1], file.site(ref)))
                is_given = rule.factory and len(call.type_args) == 1 and bool(call.args)
                for name in [*[NEW] * (not is_given), *rule.members] if made is not None else ():
                    found = (
                        inheritance.nearest(resolver, inheritance.candidates(resolver, made.type, name)) if made else ()
                    )
                    targets = tuple([Target(decl, decl) for decl, at in found if name != NEW or not at])
                    yield Implied(ref.owner, ref.line, "", Found(OPAQUE, targets), CALLS, dispatch=True)


PRIMITIVE = Activates()
