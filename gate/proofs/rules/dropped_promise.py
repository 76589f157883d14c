"""A promise that nothing waits for, where the call used to finish first.

`deliver(mail)` after `deliver` became `async`. A Python coroutine then never runs, and a JavaScript promise runs late.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import methodcaller
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gate.facts.file import AWAITED, CALLS, DROPPED, RETURNED
from gate.languages.proofs import CERTAIN, LIKELY, Use
from gate.languages.shapes import shapes_of
from gate.model import path_of
from gate.proofs import counterparts, promises
from gate.proofs.causes import Cause
from gate.proofs.faults import Fault, Finding
from gate.proofs.promises import History
from gate.proofs.rule import Inspects, Rule
from gate.regex import lazy
from gate.resolve.values import FOUND

if TYPE_CHECKING:
    from gate.proofs.change import Change

_WAITING = lazy(r"\b(async|await)\b|\s")


class DroppedPromiseRule(Rule):
    name = "dropped-promise"
    explanation = (
        "A call gives a promise, coroutine, task or future, and nothing waits for it. A Python coroutine or a Rust"
        " future then never runs, so the site is broken. Elsewhere the work goes on while the caller does, and its"
        " errors are lost: that is a suspect, and only if the function became asynchronous or the call lost its"
        " `await`. Await it, or show that it is dropped on purpose: `void save()` in JavaScript, `_ = Save()` in C#."
    )
    inspects = (Inspects(kinds=[CALLS], states=[FOUND], guarded=True),)

    def is_for(self, family: str) -> bool:
        return bool(shapes_of(family).promise_types)

    def concerns(self, use: Use) -> bool:
        return bool(use.found.targets or use.ref.usage & DROPPED) and promises.may_give_promise(use)

    def inspect(self, use: Use) -> Iterable[Fault]:
        promise = promises.promise_of(use, use.ref.expr) if _is_dropped(use) else None
        if promise is None:
            return ()
        certainty = CERTAIN if promise.is_lazy and promise.is_only_option else LIKELY
        target = promises.callee_id(use, use.ref.expr)
        return self.fault(use, certainty, target=target, misfit=_sentence(use, promise.is_lazy))

    def meant_before(self, fault: Fault, change: Change) -> str | None:
        return None

    def is_proved(self, fault: Fault, before: str | None, change: Change) -> bool:
        return True  # It depends on what the base did with the call, which `judge` looks at.

    def judge(self, fault: Fault, before: str | None, change: Change) -> Finding | None:
        for use in counterparts.at_head(change, fault, lambda ref: ref.line == fault.line and ref.kind == CALLS):
            promise = promises.promise_of(use, use.ref.expr) if use.name == fault.name and _is_dropped(use) else None
            if promise is None:
                continue
            name = promises.spelled_name(change.head, use)
            history = promises.history(change, fault, name)
            if history is History.NEW and (not fault.certain or change.is_sample(fault.path)):
                return None
            starts_at_once = not promise.is_lazy and shapes_of(use.family).tests_any_value
            if history is History.BECAME_ASYNC and starts_at_once and _runs_as_before(change, fault, name):
                return None
            doubt = promises.doubt(change, use, promise)
            doubt = doubt or (None if promise.is_lazy else "it still runs, and nothing may depend on its end")
            return Finding(replace(fault, name=name), None, doubt)
        return None

    def suspects(self, change: Change) -> Iterator[Finding]:
        """Where promises start by themselves, a needless `await` of a library's function is too often tidied away."""
        for use in promises.unawaited_outside_calls(change):
            if _is_dropped(use) and shapes_of(use.family).lazy_types:
                fault = Fault(use.symbol, use.ref.line, self.name, use.name, misfit=_sentence(use, is_lazy=True))
                yield Finding(fault, None, promises.AWAITED_AT_BASE)

    def cause(self, finding: Finding, change: Change) -> Cause:
        return counterparts.origin_of_value(change, finding.fault) if finding.fault.target else Cause()

    def message(self, fault: Fault, cause: Cause) -> str:
        return counterparts.about_value(fault, cause)


RULE = DroppedPromiseRule()


def _is_dropped(use: Use) -> bool:
    return bool(use.ref.usage & DROPPED) and not use.ref.usage & (AWAITED | RETURNED)


def _runs_as_before(change: Change, fault: Fault, name: str) -> bool:
    """Whether a JavaScript function that now gives a promise does all its work when it used to."""
    path = path_of(fault.target or fault.symbol)
    declared = change.diff.edits.get(fault.target)
    if declared is not None and declared.item.parent.symbol.kind in ("interface", "type"):
        # A `() => void` may have hidden a promise all along.
        family = change.family(path)
        paths = {path, *change.base.paths_declaring(family, name), *change.diff.old_files}
        headers = [each.partition("\n")[0] for at in paths for each in _definitions(change.base.text(at), name)]
        return bool(headers) and all("async" in header for header in headers)
    old, new = (_definitions(side.text(path), name) for side in (change.base, change.head))
    if len(old) != 1 or len(new) != 1 or "await" not in new[0]:
        return False
    # `hide();` became `await hide();`, and no statement follows it.
    is_last = re.fullmatch(r"[^;\n]*;?[\s};]*", new[0].partition("await")[2]) is not None
    return is_last and _WAITING.sub("", old[0].partition("{")[2]) == _WAITING.sub("", new[0].partition("{")[2])


def _definitions(text: str, name: str) -> list[str]:
    """The source of each function of this name: its first line, and those up to the next that is indented no deeper."""
    word, lines = re.escape(name), text.split("\n") if name and name in text else []
    header = re.compile("|".join([
        rf"\b{word} *[:=] *(\w+\()?(async\b|\(.*=> *{{)",  # save: async () => {
        rf"(async|function) {word}\b",
        rf"^\s*{word}\([^()]*\)[^=]*{{$",  # save(): void {
    ]))  # fmt: skip
    found = []
    for at in [at for at, line in enumerate(lines) if header.search(line)]:
        indent = lines[at].removesuffix(lines[at].lstrip())
        is_inside = methodcaller("startswith", (f"{indent} ", f"{indent}\t"))
        body = takewhile(is_inside, filter(str.strip, lines[at + 1 :]))
        found.append("\n".join([lines[at], *body]))
    return found


def _sentence(use: Use, is_lazy: bool) -> str:
    shapes = shapes_of(use.family)
    outcome = "never runs" if is_lazy else "may end after the code that follows, with its errors unseen"
    on_purpose = f", or {shapes.how_to_drop} if that is meant" if shapes.how_to_drop and not is_lazy else ""
    advice = shapes.advice_to_wait(use.site.path)
    return f"gives a {shapes.promise_word}, which is dropped here and {outcome}; {advice}{on_purpose}"
