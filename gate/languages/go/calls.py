"""How Go's calls pass their arguments.

If `Open` has two results, `Must(Open())` passes two arguments.
"""

from __future__ import annotations

from gate.facts.exprs import Call, Item, TupleOf
from gate.languages.go import names
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls
from gate.resolve.values import Site


class GoCalls(Calls):
    default_constructor = False  # `Celsius(20)` is a conversion, so a type's call may have an argument.
    call_member = names.CALL

    def expand(self, resolver: Resolver, call: Call, site: Site) -> Call:
        """`f(g())` with one argument for each result of `g`, if `g` is known."""
        inner = call.args[0] if len(call.args) == 1 else None
        if type(inner) is not Call:
            return call
        callees = [target.decl for target in resolver.find(inner, site).targets]
        if not callees or any(decl.kind not in ("function", "method") and not decl.members for decl in callees):
            return call
        counts = {len(decl.value.items) if type(decl.value) is TupleOf else 1 for decl in callees}
        if len(counts) > 1:
            return call
        count = counts.pop()
        args = call.args if count == 1 else tuple([Item(inner, at) for at in range(count)])
        return Call(call.callee, args, type_args=call.type_args)
