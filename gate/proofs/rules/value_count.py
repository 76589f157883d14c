"""A value with more or fewer parts than the site takes.

`ok, grams = weigh(n)` after `weigh` came to return three values, or Go's `if InStock(id)` after it gained an error.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import ALL_RESULTS, CALLS, CONFORMS, DROPPED, FUNCTION_KINDS, Ref
from gate.languages.proofs import Use
from gate.languages.shapes import shapes_of
from gate.proofs.rule import Inspects
from gate.proofs.takings import TakingRule
from gate.resolve.values import Found, Value, is_standard


class ValueCountRule(TakingRule):
    name = "value-count"
    explanation = (
        "A tuple is unpacked into more or fewer names than it has parts, or a Go function has another number of results"
        " than its call takes. Take as many as there are, or restore the old number. Where the value is not directly"
        " a function's result, the site is reported only if it fitted at the base. It is a suspect if only some of the"
        " function's paths give the wrong number."
    )
    inspects = (Inspects(kinds=[CONFORMS], guarded=True), Inspects(kinds=[CALLS], has_targets=True))

    def concerns(self, use: Use) -> bool:
        if use.ref.kind == CONFORMS:
            return type(use.ref.expr) is x.Taken and use.ref.expr.operation == "unpacked"
        return shapes_of(use.family).counts_results and _result_count(use.found) not in (None, 1)

    def taken(self, ref: Ref) -> x.Taken | None:
        """Where results are counted, a call that stands for one value takes one."""
        if ref.kind == CALLS:
            return None if ref.usage & (ALL_RESULTS | DROPPED) else x.Taken(ref.expr, "unpacked", 1)
        return ref.expr if type(ref.expr) is x.Taken and ref.expr.operation == "unpacked" else None

    def misfits(self, use: Use, taken: x.Taken) -> list[str]:
        if not shapes_of(use.family).counts_results:
            return super().misfits(use, taken) if use.ref.kind == CONFORMS else []
        count = _result_count(use.resolver.find(taken.value, use.site))
        if count is None or count == taken.count:
            return []
        has = {0: "no result", 1: "one result"}.get(count, f"{count} results")
        takes = "is used here as one value" if taken.count == 1 else f"this takes {taken.count}"
        return [f"has {has}, and {takes}; update this use"]

    def misfit(self, use: Use, taken: x.Taken, value: Value) -> str:
        shapes = shapes_of(use.family)
        count = shapes.part_count(use, value)
        if (
            count is None
            or count == taken.count
            or (count > taken.count and (taken.or_more or shapes.takes_first_parts))
        ):
            return ""
        at_least = "at least " if taken.or_more else ""
        return f"gives {count} value{'s' * (count != 1)}, and this takes {at_least}{taken.count}; update this use"


RULE = ValueCountRule()


def _result_count(found: Found) -> int | None:
    """None unless the call is of functions of the repository, or of variables that hold them, and they agree."""
    counts = set()
    for decl in [target.decl for target in found.targets]:
        result = (
            decl.value if decl.kind in FUNCTION_KINDS else decl.value.returns if type(decl.value) is x.Func else None
        )
        if result is None or is_standard(decl):
            return None
        counts.add(len(result.items) if type(result) is x.TupleOf else 1)
    return counts.pop() if len(counts) == 1 else None
