"""Ranks the overloads that fit a call by count, by the types of the arguments that are known.

Of `put(Object)` and `put(String)`, `put("a")` means the second. With an argument of unknown type they tie.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from gate.facts.exprs import SELF, Call
from gate.facts.file import (
    REST,
)
from gate.resolve import arguments, generics, inheritance
from gate.resolve.arguments import assign, parameters
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NULL,
    OPAQUE,
    Class,
    External,
    Function,
    Instance,
    Lambda,
    Opaque,
    Site,
    Target,
    Union,
    Value,
    Variable,
    concrete,
    may_be_null,
    parts,
    substitute,
    widened,
    without_null,
)

# How well an argument fits a parameter. A subtype scores between CONVERTS and EXACT, by its distance.
NO, UNDECIDED, GENERIC, CONVERTS, EXACT = -1, 0, 20, 40, 100
_BARELY = 1
"""The lowest score that is still a fit: `List<Cat>` for a `List<Dog>`."""
_BASE_COST = 3
"""Taken off for each step from an argument's type up to the parameter's."""
_BOUND_COST = 5
"""Taken off for fitting `T extends Shape`, so that a plain `Shape` parameter wins."""
_TYPE_ARGUMENT_COST = 2
"""The most that is taken off for each type argument that is not exact."""


def best(resolver: Resolver, targets: Sequence[Target], call: Call, site: Site) -> Sequence[Target]:
    """Those of `targets`, which all fit by count, that the known argument types do not rank below another."""
    args = [as_ranked(resolver, resolver.value(arg, site)) for arg in call.args]
    ranked = [_rank(resolver, target, call, args, site) for target in targets]
    if call.type_args:
        ranked = [each for each in ranked if len(each.target.shape.type_params) == len(call.type_args)] or ranked
    ranked = [each for each in ranked if NO not in each.scores] or ranked
    # An extension method is tried only when no member applies.
    if any(not _is_extension(each.target) and min(each.scores, default=EXACT) > _BARELY for each in ranked):
        ranked = [each for each in ranked if not _is_extension(each.target)]
    if all(each.receiver for each in ranked):
        ranked = [each for each in ranked if NO not in each.receiver] or ranked
        totals = [sum(each.scores) + each.receiver[0] for each in ranked]
    else:
        totals = [sum(each.scores) for each in ranked]
    top = max(totals)
    tied = [each for each, total in zip(ranked, totals, strict=True) if total == top]
    if len(tied) > 1 and not call.spread:
        least = min(_tie_breaker(each.target, call) for each in tied)
        tied = [each for each in tied if _tie_breaker(each.target, call) == least]
    if len(tied) > 1 and resolver.semantics.calls.overloads_inherited and not call.spread:
        # An override hides its base, also where a type parameter makes them look different.
        tied = [each for at, each in enumerate(tied) if not any(_hides(other, each) for other in tied[:at])]
    if len(tied) > 1 and resolver.semantics.calls.overloads and not call.spread:
        tied = [each for each in tied if not each.target.shape.type_params] or tied
    if len(tied) > 1 and UNDECIDED not in tied[0].scores and not call.spread:
        first = _most_specific(resolver, tied, site) if resolver.semantics.calls.overloads else tied[0]
        return [each.target for each in tied if each.target.decl.key == first.target.decl.key]
    return [each.target for each in tied]


def as_ranked(resolver: Resolver, value: Value) -> Value:
    """Where a compiler chooses between overloads, `"a"` counts as any string, and `@Nullable Cart` as a `Cart`."""
    return widened(without_null(value)) if resolver.semantics.calls.overloads else value


class _Ranked(NamedTuple):
    """An overload, the type that it wants for each argument, and how well each fits."""

    target: Target
    types: list[Value]
    scores: list[int]
    receiver: list[int]
    """How well the receiver fits, if it is an extension method."""


def _is_extension(target: Target) -> bool:
    return (
        target.decl.receiver is not None
        and target.decl.scope.contract is None
        and arguments.takes_receiver(target.shape)
    )


def _tie_breaker(target: Target, call: Call) -> tuple[bool, bool, bool]:
    """Among equals, a member beats an extension, a fixed list a variadic one, and a full one a defaulted one."""
    params = parameters(target)
    extension = target.decl.receiver is not None and arguments.takes_receiver(target.shape)
    return extension, any(param.flags & REST for param in params), len(params) != len(call.args)


def _hides(nearer: _Ranked, further: _Ranked) -> bool:
    one, other = nearer.target.decl, further.target.decl
    if one.key == other.key or (one.table == other.table and one.path == other.path):
        return False
    return all(a == b or inheritance.same_type(a, b) for a, b in zip(nearer.types, further.types, strict=True))


def _most_specific(resolver: Resolver, tied: Sequence[_Ranked], site: Site) -> _Ranked:
    """The first overload whose parameters could all be passed on to each of the others; else just the first."""

    def passes(one: _Ranked, other: _Ranked) -> bool:
        return all(fit(resolver, a, b, site) > UNDECIDED for a, b in zip(one.types, other.types, strict=True))

    return next((each for each in tied if all(each is other or passes(each, other) for other in tied)), tied[0])


def _rank(resolver: Resolver, target: Target, call: Call, args: list[Value], site: Site) -> _Ranked:
    ranked, params, bindings = _Ranked(target, [], [], []), parameters(target), target.bindings
    if bindings and target.shape.type_params and target.decl.receiver is None:
        bindings = {name: value for name, value in bindings.items() if name not in target.shape.type_params}
    if call.type_args and len(call.type_args) == len(target.shape.type_params):
        stated = [resolver.value(arg, site) for arg in call.type_args]
        bindings = (bindings or {}) | dict(zip(target.shape.type_params, stated, strict=True))
    if target.bound and _is_extension(target) and bindings and SELF in bindings:
        wanted = resolver.declared(target.shape, target.shape.params[0].type).value
        ranked.receiver.append(fit(resolver, bindings[SELF], wanted, site))
    for param, arg in zip(assign(params, call), args, strict=True):
        wanted = resolver.declared(target.shape, param.type).value if param is not None else OPAQUE
        wanted = as_ranked(resolver, wanted)
        given = as_ranked(resolver, substitute(wanted, bindings))
        # The receiver fixed this type parameter to one of the caller's, so it does not take just anything.
        is_fixed = type(given) is Variable and given is not wanted and given.name != SELF and type(arg) is Instance
        wanted = wanted if type(given) is Opaque else given
        score = UNDECIDED if param is None else _BARELY if is_fixed else fit(resolver, arg, wanted, site)
        if param is not None and param.flags & REST and score != UNDECIDED:
            score = max(score - 1, _BARELY) if score != NO else NO
            if len(args) == len(params):
                score = max(score, _as_whole_list(resolver, arg, wanted, site))
        ranked.types.append(wanted)
        ranked.scores.append(score)
    return ranked


def _as_whole_list(resolver: Resolver, argument: Value, item: Value, site: Site) -> int:
    """An array may stand for all the arguments of a variadic parameter."""
    if not isinstance(argument, Instance | External) or not argument.args:
        return NO
    if type(argument) is Instance and argument.type.standard and argument.type.name.endswith("Array"):
        score = fit(resolver, argument.args[0], item, site)
        return min(score + 1, EXACT) if type(item) is Variable and score > UNDECIDED else score
    return _BARELY


def fit(resolver: Resolver, argument: Value, parameter: Value, site: Site) -> int:
    """How well an argument's type suits a parameter's."""
    if argument is NULL and may_be_null(parameter):
        return EXACT
    argument, parameter = without_null(argument), without_null(parameter)
    said = resolver.semantics.calls.conversion(resolver, argument, parameter)
    if said is not None:
        return said
    if type(parameter) is Variable:
        if type(argument) is Variable and argument.name == parameter.name:
            return EXACT
        within = fit(resolver, argument, parameter.bound, site)
        return NO if within == NO else UNDECIDED if type(argument) is Opaque else max(GENERIC, within - _BOUND_COST)
    if type(parameter) is Union:
        return max([fit(resolver, argument, option, site) for option in parameter.options], default=UNDECIDED)
    argument = concrete(argument)
    if type(argument) is Union:
        return max([fit(resolver, option, parameter, site) for option in argument.options], default=UNDECIDED)
    if type(argument) is Opaque or type(parameter) is Opaque or argument is NULL or parameter is NULL:
        return UNDECIDED
    if type(argument) is Lambda or type(argument) is Function:
        wanted = generics.signature(resolver, parameter, site)
        if wanted is None:
            return UNDECIDED if type(parameter) is External else NO
        return CONVERTS if isinstance(argument, Function) or len(argument.params) == len(wanted.params) else NO
    if type(argument) is Instance:
        seen = inheritance.as_ancestor(resolver, argument, parameter)
        if seen is not None:
            return _of_ancestor(resolver, seen, parameter, site)
        lineage = inheritance.lineage(resolver, argument.type)
        ours = type(parameter) is Instance and not parameter.type.standard
        return NO if ours or all(type(each) is Instance for each in lineage) else UNDECIDED
    if type(argument) is External:
        if inheritance.same_type(argument, parameter):
            return EXACT
        if type(parameter) is Instance and argument.name:
            return GENERIC if _is_root(resolver, parameter) else UNDECIDED if parameter.type.standard else NO
    return EXACT if type(argument) is Class and type(parameter) is Class else UNDECIDED


def _is_root(resolver: Resolver, value: Value) -> bool:
    return (
        type(value) is Instance and value.type.standard and value.type.name == resolver.semantics.inheritance.root_type
    )


def _of_ancestor(resolver: Resolver, seen: tuple[Value, int], parameter: Value, site: Site) -> int:
    ancestor, distance = seen
    if _is_root(resolver, parameter) and distance:
        return GENERIC - 1
    score = max(EXACT - _BASE_COST * distance, CONVERTS + 1)
    if wanted := parts(parameter):
        inner = [fit(resolver, one, other, site) for one, other in zip(parts(ancestor), wanted, strict=False)]
        return _BARELY if NO in inner else score - sum(min(EXACT - each, _TYPE_ARGUMENT_COST) for each in inner)
    return score
