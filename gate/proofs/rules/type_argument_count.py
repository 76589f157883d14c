"""A generic type or function with more or fewer type arguments than it takes.

`Page<string>` after `Page<T>` became `Page<T, Cursor>`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gate.facts import exprs as x
from gate.facts.file import CALLS, OPTIONAL, TYPE_KINDS, Ref
from gate.model import path_of
from gate.proofs import causes, retyped
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.passing import signatures
from gate.proofs.retyped import Affected, Body, attempt
from gate.proofs.rule import Rule
from gate.resolve.values import is_standard
from gate.text import plural

if TYPE_CHECKING:
    from gate.proofs.change import Change


class TypeArgumentCountRule(Rule):
    name = "type-argument-count"
    explanation = (
        "A generic type or function is given more or fewer type arguments than it takes. Update the use, or give the"
        " new type parameter a default."
    )
    standard_of_proof = (
        "It is reported only if the same symbol did not have the same fault at the base. In Python and C++ it is a"
        " suspect, and only if the type changed."
    )

    def suspects(self, change: Change) -> Iterator[Finding]:
        for symbol in retyped.affected(change):
            faults = self._faults(symbol.head) if symbol.head.checks.is_checked(symbol.head.path) else []
            old = {fault.name for fault in self._faults(symbol.base)} if faults and symbol.base is not None else ()
            for fault in faults:
                if fault.name not in old and not symbol.head.is_excused(fault.line):
                    is_proved = fault.target in change.diff.edits or not change.is_sample(fault.path)
                    doubt = symbol.head.checks.type_count_doubt
                    if is_proved and (doubt is None or self._has_other_count(change, symbol, fault)):
                        yield Finding(fault, None, doubt)

    def _has_other_count(self, change: Change, symbol: Affected, fault: Fault) -> bool:
        """Where defaults are not recorded: whether the use fitted at the base, and the source shows no default."""
        if fault.target not in change.diff.edits or any(e.name == fault.name for e in self._faults(symbol.unchanged)):
            return False
        is_old = change.at_base(fault.target) is not None
        return is_old and not symbol.head.checks.may_omit_type_arguments(change.head.text(path_of(fault.target)))

    def _faults(self, body: Body) -> list[Fault]:
        counted = [ref for ref in body.refs if not ref.guarded and _given(ref) >= 0]
        return [
            Fault(body.id, ref.line, self.name, x.last_name(ref.expr), target=found[0], misfit=found[1])
            for ref in counted
            if (found := attempt(_miscount, body, ref))
        ]

    def cause(self, finding: Finding, change: Change) -> Cause:
        return causes.first_redeclared(change, finding.fault.target)

    def message(self, fault: Fault, cause: Cause) -> str:
        return f"This gives {causes.quoted(fault.target)} {fault.misfit}{cause.was_and_now}; update them here."


RULE = TypeArgumentCountRule()


def _given(ref: Ref) -> int:
    """Below zero if the reference states no number that could be wrong."""
    if ref.kind == CALLS and type(ref.expr) is x.Call:
        return len(ref.expr.type_args) or -1
    return ref.type_arguments


def _miscount(body: Body, ref: Ref) -> tuple[str, str] | None:
    """The id of what a reference names, and how the numbers differ."""
    site, given = body.site(ref.scope), _given(ref)
    if type(ref.expr) is x.Call:
        decls = [each.shape for each in signatures(body, ref.expr, site) if each.decl.kind in ("function", "method")]
        counts = [body.checks.type_arguments_of(decl) for decl in decls]
    else:
        decls = [each.decl for each in body.resolver.find(ref.expr, site).targets]
        if any(decl.kind not in TYPE_KINDS for decl in decls):
            return None
        defaults = [sum(bool(param.flags & OPTIONAL) for param in decl.params) for decl in decls]
        counts = [range(len(d.type_params) - n, len(d.type_params) + 1) for d, n in zip(decls, defaults, strict=True)]
    known = [each for each in counts if each is not None]
    if not known or len(known) < len(decls) or any(is_standard(decl) or not decl.symbol for decl in decls):
        return None
    if any(given in each for each in known):
        return None
    least, most = known[0][0], known[0][-1]
    takes = f"{most or 'none'}" if least == most else f"at most {most}" if given > most else f"at least {least}"
    return decls[0].id, f"{plural(given, 'type argument')} where it takes {takes}"
