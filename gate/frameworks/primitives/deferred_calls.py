"""`deferred_calls:` a call that has the framework call a function, with the arguments that it is given.

`send_digest.delay(user)` and `later.add_task(send_digest, user)` both come to `send_digest(user)`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS
from gate.frameworks import stubs
from gate.frameworks.places import Place, Selectors
from gate.frameworks.primitive import Entry, LinkedFile, Primitive
from gate.resolve.frameworks import Implied
from gate.resolve.values import Function, Site

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Rule(Entry, frozen=True):
    calls: tuple[str, ...]
    function: Selectors
    after: int = 0
    """How many of the first arguments are not passed on."""
    arguments: Selectors = ()
    """Or a tuple that holds the function's arguments."""
    keywords: Selectors = ()
    """With `arguments`: a dictionary that holds its keywords."""


class DeferredCalls(Primitive):
    def link(self, pack: Pack, file: LinkedFile) -> Iterator[Implied]:
        for rule in pack.rules(Rule):
            for ref, call in file.calls(rule.calls):
                function = Place(call, ref.scope).select(rule.function)
                found = file.resolver.find(function, file.site(ref))
                if type(found.value) is Function:
                    yield Implied(ref.owner, ref.line, x.last_name(function), found, CALLS)


PRIMITIVE = DeferredCalls()


def forwarded(pack: Pack, names: Sequence[str], call: x.Call, site: Site) -> x.Call | None:
    """The call that the framework makes for a `call` of one of `names`, if the source shows all of its arguments."""
    rule = next((each for each in pack.rules(Rule) if stubs.matches(each.calls, names)), None)
    if rule is None:
        return None
    place = Place(call, site.scope)
    function = place.select(rule.function)
    if not rule.arguments:
        return x.Call(function, call.args[rule.after :], call.keywords)
    # An argument of which nothing is known must not pass for one that is left out.
    known = Place(
        x.Call(call.callee, tuple([x.NEVER if type(a) is x.Unknown else a for a in call.args]), call.keywords),
        site.scope,
    )
    listed, keyed = known.select(rule.arguments), known.select(rule.keywords)
    args = listed.items if type(listed) is x.TupleOf else () if listed is x.UNKNOWN else None
    keys = keyed.keys if type(keyed) is x.Keyed else x.Shape((), (), keyed is x.UNKNOWN)
    return x.Call(function, args + keys.values, keys.names) if args is not None and keys.complete else None
