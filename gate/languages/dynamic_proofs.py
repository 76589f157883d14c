"""What the source proves where objects take new members at run time, as in Python and JavaScript.

`store.flush = print` is no fault if `Store` has no `flush`, and nor is `store.flush()` inside a `try`.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.languages.idioms import either, idioms
from gate.languages.proofs import CERTAIN, LIKELY, Certainty, Proofs, Use
from gate.resolve.values import Instance


class DynamicProofs(Proofs):
    assignment_declares = True
    guard_doubt = "the code may not run"

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """A mixin's `self.save()` may count on the class that it is mixed into."""
        return LIKELY if is_on_self(use.named) else CERTAIN

    def handles_absence(self, use: Use, text: str) -> bool:
        """Whether the file allows for a missing `flush`: by quoting it, `if (a.flush)`, or a `try` around it."""
        name = re.escape(use.name)
        quoted = rf"[\"']{name}[\"']"
        tested = rf"\b{name}\s*(\?|&&|\|\||[!=]=)|(\bif\s*\(|!|&&|\|\|)\s*[\w.?]*\b{name}\b(?!\()"
        expects_failure = re.compile(either(idioms().failure_handlers))
        return (
            any(map(expects_failure.search, _enclosing_lines(text, use.ref.line)))
            or bool(re.search(f"{quoted}|{tested}", text))
            or super().handles_absence(use, text)
        )


def is_on_self(named: x.Expr) -> bool:
    """As in `self.save`, `super().save` and `cls.save`."""
    return type(named) is x.Attr and isinstance(named.base, x.Var | x.Super | x.TypeOf)


def _enclosing_lines(text: str, line: int) -> list[str]:
    """A line with its neighbours, and the headers of the blocks around it by indentation."""
    lines = text.split("\n")
    found, depth = lines[max(line - 2, 0) : line + 1], _indentation(lines[line - 1])
    for each in reversed(lines[: line - 1]):
        if each.strip() and _indentation(each) < depth:
            found.append(each)
            depth = _indentation(each)
    return found


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
