"""A match or a switch that must be exhaustive, and has no arm for one of its subject's variants.

`match kind { Kind::Letter => 1, Kind::Parcel => 5 }` after `Kind` gained `Pallet`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import MATCHES
from gate.languages.obligations import obligations_of
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.languages.variants import Match
from gate.proofs import causes, lines
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule
from gate.regex import lazy
from gate.resolve.values import NEVER

if TYPE_CHECKING:
    from gate.proofs.change import Change, Side

_TEST = lazy(r"\b(?:if|elif|while|switch|match|assert\w*)\b([^{;]*?)(?:[{;]|:\s*$|$)", re.MULTILINE)
_SUBJECT = lazy(r"\b(?:switch|match|if)\W+(?:isinstance\()?((?:(?:this|self)\.)?\w+)")


class UnmatchedVariantRule(Rule):
    name = "unmatched-variant"
    explanation = (
        "A match or a switch must name everything that its subject can be, and one variant has no arm. That is so for"
        " a Rust `match`, a Java switch expression or pattern switch, and a TypeScript `switch` that ends in a `never`"
        " check or a `Record` over an enum. Add the arm. Python's `assert_never` and a C# switch expression fail only"
        " when the value arrives, and are suspects."
    )
    inspects = (Inspects(kinds=[MATCHES]),)

    def inspect(self, use: Use) -> Iterable[Fault]:
        row = use.ref.expr
        assert type(row) is x.TupleOf and type(row.items[1]) is x.TupleOf
        subject, arms, rest = row.items[0], row.items[1].items, row.items[2]
        is_required = type(rest) is not x.Unknown
        if is_required and use.resolver.value(rest, use.site) != NEVER:
            return ()
        unmatched = obligations_of(use.family).unmatched(Match(use.resolver, use.site, subject, arms))
        certainty = CERTAIN if is_required else LIKELY
        return [fault for each in unmatched for fault in self.fault(use, certainty, each.name, required=each.id)]

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return None

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return fault.symbol not in change.diff.edits or not change.is_sample(fault.path)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        rules = obligations_of(change.family(fault.path))
        doubt = rules.unenforced if fault.certain else "it fails only when such a value arrives"
        if lines.is_silenced(change, fault.path, fault.line):
            return None
        if fault.certain and not rules.tests_narrow:
            return Finding(fault, None, doubt)
        # What the subject can be here is known only roughly. The base shows whether that is right.
        old_id = change.at_base(fault.symbol) or fault.symbol
        old = _matches(change.base, old_id)
        missed = [each for use in old for each in self.faults_at(use)]
        if _is_tested_earlier(change, change.head, fault) or not all(
            _is_tested_earlier(change, change.base, each) for each in missed
        ):
            return None
        if _may_be_narrowed(change, fault):
            return Finding(fault, None, "an earlier test may rule it out") if old else None
        if not old:
            return Finding(fault, None, doubt or "its type may be narrower here") if fault.certain else None
        return Finding(fault, None, doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        direct = causes.first_edited(change, finding.fault.required)
        return direct if direct.id else causes.upstream(change, finding.fault, files=False)

    def message(self, fault: Fault, cause: Cause) -> str:
        name = causes.quoted(fault.required) if fault.required else f'`"{fault.name}"`'
        is_new = cause.edit is not None and cause.edit.kind == "added"
        return f"Every variant must be named here, and {'the new ' * is_new}{name} is not; add a case for it."


RULE = UnmatchedVariantRule()


def _matches(side: Side, symbol: str) -> Sequence[Use]:
    file = side.file(symbol.partition("::")[0])
    if file is None:
        return ()
    refs = [ref for ref in file.facts.refs if ref.kind == MATCHES and file.id_of(ref.owner) == symbol]
    return [use for use in map(file.resolve, refs) if use is not None]


def _earlier_source(change: Change, side: Side, fault: Fault) -> str:
    """The code of the fault's symbol above the match."""
    symbol = lines.symbol_of(side, fault.symbol)
    first = symbol.start_line if symbol is not None else fault.line
    return "\n".join(lines.lines_of(change, side, fault.path)[first - 1 : fault.line - 1])


def _is_tested_earlier(change: Change, side: Side, fault: Fault) -> bool:
    """As `"box"` is in `if (kind === "box") return`."""
    spelled = re.compile(rf"[\"'.(, ]{re.escape(fault.name)}\b")
    tests = re.findall(r"\b(?:if|elif|case|while|assert\w*)\b[^{;]*", _earlier_source(change, side, fault))
    return any(map(spelled.search, tests))


def _may_be_narrowed(change: Change, fault: Fault) -> bool:
    """Whether an earlier test hands the subject to a function, which may be a type guard: `if (isBox(item)) return`."""
    subject = _SUBJECT.search(lines.lines_of(change, change.head, fault.path)[fault.line - 1])
    if subject is None:
        return False
    word = re.escape(subject[1])
    guard = re.compile(rf"\w\(\s*{word}\b|\b{word}\.\w+\(|\b{word} instanceof\b|\bin {word}\b")
    return any(guard.search(test[0]) for test in _TEST.finditer(_earlier_source(change, change.head, fault)))
