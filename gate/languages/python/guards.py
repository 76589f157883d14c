"""Finds the uses of members that a file itself excuses, once it has been read. They are never broken.

`hasattr(a, "close")` excuses each `.close` of the file, and `# type: ignore[attr-defined]` those of its line.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import CALLS, USES, WRITES
from gate.languages.python.context import EVERYWHERE, PythonContext
from gate.regex import lazy
from gate.syntax.errors import suppressed_lines

_SUPPRESSION = lazy(rb"# *(type: *ignore\[[^]\n]*(attr-defined|call-arg|abstract)|pylint: *disable=[^\n]*no-member)")


def guard_excused_members(cx: PythonContext) -> None:
    # After `client.send = Mock()`, a call of `send` may take any arguments.
    assigned = {x.last_name(ref.expr) for ref in cx.refs if ref.kind == WRITES}
    doubted = {name for name, _ in cx.probed_members} | assigned
    for ref in cx.refs if doubted else ():
        named = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        if type(named) is x.Attr and named.name in doubted and type(named.base) is not x.Module:
            is_probed = not cx.probed_members.isdisjoint([(named.name, EVERYWHERE), (named.name, ref.owner)])
            ref.guarded |= is_probed or ref.kind == CALLS


def guard_suppressed_lines(cx: PythonContext) -> None:
    lines = suppressed_lines(cx.source, _SUPPRESSION)
    for ref in cx.refs if lines else ():
        ref.guarded |= ref.line in lines and ref.kind in (CALLS, USES)
