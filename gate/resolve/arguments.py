"""Matches a call's arguments with parameters, by position and keyword.

`send(text, to=me)` does not fit `def send(text)`: it "passes `to`, which it does not take".
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import LAST_PARAMETER, Call
from gate.facts.file import (
    KEYWORD_ONLY,
    KEYWORD_REST,
    OPTIONAL,
    POSITIONAL_ONLY,
    RECEIVER,
    REST,
    Decl,
    Param,
)
from gate.resolve.values import (
    Target,
)
from gate.text import plural


def takes_receiver(decl: Decl) -> bool:
    return bool(decl.params and decl.params[0].flags & RECEIVER)


def parameters(target: Target) -> Sequence[Param]:
    """The parameters that a call's arguments fill."""
    params = target.shape.params
    return params[1:] if target.bound and params and params[0].flags & RECEIVER else params


def assign(params: Sequence[Param], call: Call) -> list[Param | None]:
    """The parameter that each argument fills."""
    count = len(call.args)
    if not call.keywords and _fills_in_order(params, count):
        return [*params[:count]]
    positional = [param for param in params if not param.flags & (KEYWORD_ONLY | KEYWORD_REST)]
    rest = next((at for at, param in enumerate(positional) if param.flags & REST), None)
    filled: list[Param | None] = []
    for at in range(len(call.args) - len(call.keywords)):
        index = at if rest is None else min(at, rest)
        filled.append(positional[index] if index < len(positional) else None)
    if call.keywords:
        named = {param.name: param for param in params if not param.flags & (POSITIONAL_ONLY | KEYWORD_REST)}
        if params and call.keywords[-1] == LAST_PARAMETER:
            named[LAST_PARAMETER] = params[-1]
        others = next((param for param in params if param.flags & KEYWORD_REST), None)
        filled += [named.get(keyword, others) for keyword in call.keywords]
    return filled


def _fills_in_order(params: Sequence[Param], count: int) -> bool:
    """Whether `count` arguments fill the first parameters one each, and no other is needed. Most calls are so."""
    for param in params:
        if count:
            if param.flags & (REST | KEYWORD_ONLY | KEYWORD_REST):
                return False
            count -= 1
        elif not param.flags & (OPTIONAL | REST | KEYWORD_REST):
            return False
    return not count


def misfit(params: Sequence[Param], call: Call) -> str:
    """Why the arguments do not fit by count and keyword, or "" if they may."""
    if call.spread:
        return ""
    filled = assign(params, call)
    count = len(call.args) - len(call.keywords)
    by_position = set(map(id, filled[:count]))
    if id(None) in by_position:
        taken = sum(param is not None for param in filled[:count])
        return f"passes {plural(count, 'argument')} where it takes {taken}" + " by position" * _has_keywords(params)
    for keyword, param in zip(call.keywords, filled[count:], strict=True):
        is_taken = param is None or (id(param) in by_position and not param.flags & REST)
        if keyword == LAST_PARAMETER and is_taken:
            return "passes a lambda, for which it has no parameter"
        if param is None:
            return f"passes `{keyword}`, which it does not take"
        if not param.flags & (REST | KEYWORD_REST) and id(param) in by_position:
            return f"passes `{keyword}` twice"
    given = set(map(id, filled))
    needed = [p for p in params if not p.flags & (OPTIONAL | REST | KEYWORD_REST) and id(p) not in given]
    if not needed:
        return ""
    if all(param.name for param in needed):
        return "does not pass " + ", ".join(f"`{param.name}`" for param in needed)
    return f"passes {plural(len(needed), 'argument')} too few"


def _has_keywords(params: Sequence[Param]) -> bool:
    return any(param.flags & KEYWORD_ONLY for param in params)


def admits(params: Sequence[Param], call: Call) -> bool:
    """Whether there is no `misfit`. It spares wording why each of many overloads is not the one."""
    if call.spread or call.keywords:
        return not misfit(params, call)
    left = len(call.args)
    for param in params:
        if left and not param.flags & (KEYWORD_ONLY | KEYWORD_REST):
            left = 0 if param.flags & REST else left - 1
        elif not param.flags & (OPTIONAL | REST | KEYWORD_REST):
            return False
    return not left
