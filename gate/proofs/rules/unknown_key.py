"""A literal with a key that its type does not have.

`guard({ secret, scope })` where the options have no `scope`, as when the file that declares them was not committed.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import CONFORMS
from gate.languages.proofs import CERTAIN, Use
from gate.languages.shapes import is_allowed, shapes_of
from gate.proofs import causes
from gate.proofs.faults import Fault, Finding
from gate.proofs.rule import Inspects, Rule

if TYPE_CHECKING:
    from gate.proofs.causes import Cause
    from gate.proofs.change import Change


class UnknownKeyRule(Rule):
    name = "unknown-key"
    explanation = (
        "An object or struct literal, a component's tag or a `TypedDict`'s literal has a key that its type"
        " does not have. Remove or rename the key, or declare it in the type. A type with an index signature or an"
        " outside part takes any key. In Python it is a suspect, because nothing enforces the type."
    )
    inspects = (Inspects(kinds=[CONFORMS]),)

    def concerns(self, use: Use) -> bool:
        return type(use.ref.expr) is x.Fills and bool(use.ref.expr.keys.names)

    def inspect(self, use: Use) -> Iterator[Fault]:
        literal = use.ref.expr
        assert type(literal) is x.Fills
        shapes = shapes_of(use.family)
        layouts = shapes.layouts(use, literal.wanted)
        for name in literal.keys.names if layouts else ():
            if not is_allowed(name, layouts):
                yield from self.fault(use, CERTAIN, name, owner=layouts[0].owner, misfit=shapes.key_word)

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        """A key that the change removed is a `missing-member`. So the faults wait until those are known."""
        return False

    def suspects(self, change: Change) -> Iterator[Finding]:
        for stored in change.new_faults:
            fault = _at_its_key(change, stored) if stored.rule == self.name else None
            if fault is not None and fault.place not in change.reported and not change.is_sample(fault.path):
                yield Finding(fault, None, shapes_of(change.family(fault.path)).key_doubt)

    def cause(self, finding: Finding, change: Change) -> Cause:
        fault = finding.fault
        return causes.first_edited(change, f"{fault.owner}.{fault.name}", fault.owner)

    def message(self, fault: Fault, cause: Cause) -> str:
        owner = causes.quoted(fault.owner)
        return f"{owner} takes no {fault.misfit} `{fault.name}`; remove or rename it here, or declare it there."


RULE = UnknownKeyRule()


def _at_its_key(change: Change, fault: Fault) -> Fault | None:
    """The fault on the key's own line, where the language records one. None if a directive excuses that line."""
    file = change.head.file(fault.path)
    later = [ref for ref in (file.refs.get(fault.name, ()) if file else ()) if ref.line >= fault.line]
    keys = [ref for ref in later if type(ref.expr) is x.Attr and type(ref.expr.base) is x.Intrinsic]
    key = min(keys, key=lambda ref: ref.line, default=None)
    if key is None:
        return fault
    return None if key.guarded else replace(fault, line=key.line)
