"""A literal that lacks something that its type requires.

`sign(text, { key })` after the options gained `digest`, or `<Badge text="new" />` after the props gained `count`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, Decl
from gate.languages.proofs import CERTAIN, Use
from gate.languages.shapes import Layout, is_allowed, shapes_of
from gate.model import path_of
from gate.proofs import causes, retyped
from gate.proofs.faults import Fault, Finding
from gate.proofs.origins import is_known
from gate.proofs.passing import Compared, Passing, compared
from gate.proofs.retyped import Body
from gate.proofs.rule import Inspects, Rule
from gate.resolve.values import without_null

if TYPE_CHECKING:
    from gate.proofs.causes import Cause
    from gate.proofs.change import Change

_MAX_NAMED = 4


class MissingKeyRule(Rule):
    name = "missing-key"
    explanation = (
        "A literal lacks something that its type requires: a property of a TypeScript object, a prop of a component,"
        " a field of a Rust struct or pattern, a `required` member in C#, or a key of a `TypedDict`. Add it, or make it"
        " optional where it is declared. A literal with a spread is not judged. In Python it is a suspect, because"
        " nothing enforces the type. So is a TypeScript value that is made elsewhere, and that fitted at the base."
    )
    inspects = (Inspects(kinds=[CONFORMS]),)

    def concerns(self, use: Use) -> bool:
        return type(use.ref.expr) is x.Fills and use.ref.expr.keys.complete

    def inspect(self, use: Use) -> Iterable[Fault]:
        literal = use.ref.expr
        assert type(literal) is x.Fills
        shapes, given = shapes_of(use.family), {*literal.keys.names, *literal.implied}
        layouts = shapes.layouts(use, literal.wanted)
        possible = [each for each in layouts if _has_tags(literal.keys, each)]
        lacking = [([name for name in layout.required if name not in given], layout) for layout in possible]
        if not lacking or not all(names for names, _ in lacking):
            return ()
        if not all(is_allowed(name, layouts) for name in literal.keys.names):
            return ()  # As after a rename. The key that has the old name is reported, and mending it mends this.
        names, layout = min(lacking, key=lambda each: len(each[0]))
        listed = ", ".join(f"`{name}`" for name in names[:_MAX_NAMED])
        more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
        misfit = f"the {shapes.key_word} {listed}" if len(names) == 1 else f"{listed}{more}"
        required = layout.required[names[0]].id
        return self.fault(use, CERTAIN, ", ".join(names), owner=layout.owner, required=required, misfit=misfit)

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        """An edit of the type is proof enough in a sample too."""
        return next((id_ for id_ in (fault.required, fault.owner) if id_ in change.diff.edits), None)

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        shapes = shapes_of(change.family(fault.path))
        paths = {path_of(fault.owner), path_of(fault.required)}
        if any(shapes.fills_keys_elsewhere(change.head.text(path)) for path in paths):
            return None
        return Finding(fault, before, shapes.key_doubt)

    def suspects(self, change: Change) -> Iterator[Finding]:
        """`const options = { key }; sign(text, options)`, where no literal stands at the call."""
        taken = {(place.path, place.line) for place in change.reported}
        for symbol in compared(change):
            for passing in symbol.passings:
                is_open = (symbol.body.path, passing.line) not in taken
                if is_open and (finding := retyped.attempt(self._handed, change, symbol, passing)):
                    yield finding

    def _handed(self, change: Change, symbol: Compared, passing: Passing) -> Finding | None:
        body, old = symbol.body, symbol.symbol.unchanged
        lacked = _lacked(body, passing)
        if lacked is None or body.is_excused(passing.line) or self._is_told(change, body.id):
            return None
        before = symbol.before_retyping(passing)
        if not before or any(_lacked(old, each) or not is_known(each.value) for each in before):
            return None
        owner = lacked.id.removesuffix(f".{lacked.name}")
        fault = Fault(
            body.id, passing.line, self.name, lacked.name, owner=owner, required=lacked.id,
            target=passing.blamed(change, body), misfit=f"the property `{lacked.name}`",
        )  # fmt: skip
        return Finding(fault, None, "a test that is not followed may show that the value has it")

    def _is_told(self, change: Change, symbol: str) -> bool:
        """A literal on the spot is a stored fault, perhaps on another line than its call."""
        return any(each.symbol == symbol and each.rule in (self.name, "unknown-key") for each in change.new_faults)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_edited(change, *finding.fault.involved)

    def message(self, fault: Fault, cause: Cause) -> str:
        now, it = "now " if cause.id else "", "them" if ", " in fault.name else "it"
        owner = causes.quoted(fault.owner)
        return f"This lacks {fault.misfit}, which {owner} {now}requires; add {it} here, or stop requiring {it}."


RULE = MissingKeyRule()


def _lacked(body: Body, passing: Passing) -> Decl | None:
    if passing.place is None or passing.is_loose:
        return None
    lacked = body.checks.lacked_member(body.resolver, without_null(passing.value), passing.place)
    if lacked is None or not lacked.symbol:
        return None
    return None if shapes_of(body.file.family).fills_keys_elsewhere(body.side.text(lacked.path)) else lacked


def _has_tags(keys: x.Shape, layout: Layout) -> bool:
    """`{ kind: "circle" }` is no `Square`, whatever else it has."""
    return all(
        not layout.tags[name].isdisjoint(value.texts)
        for name, value in zip(keys.names, keys.values, strict=True)
        if type(value) is x.Text and name in layout.tags
    )
