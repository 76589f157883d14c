"""Calls and instantiations: which function is meant, whether the arguments fit, and what comes back.

`Cart(items)` reaches the class `Cart` and its constructor, and its value is an instance of `Cart`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from gate.facts.exprs import ANY, Call, Expected
from gate.facts.file import (
    FUNCTION_KINDS,
    INHERITS_PARAMS,
    NEW,
    SIGNATURE_UNKNOWN,
    Decl,
    Param,
)
from gate.resolve import arguments, inheritance, members, overloads
from gate.resolve.generics import infer, result
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Lambda,
    MissingModule,
    Opaque,
    Site,
    Target,
    Value,
    bindings_of,
    concrete,
    identity,
    instances,
    may_be_null,
    options,
    substitute,
    union,
    without_null,
)

_NOTHING = Found(OPAQUE)
_CONSTRUCTOR_SPACE = -1
"""In the key of `Site.members`: no `Space` has this number, so constructors are kept apart from members."""
_MAX_RESULTS = 4
"""Of many overloads that fit alike, the first few say what comes back."""


def call(resolver: Resolver, expr: Call, site: Site, valued: bool = True) -> Found:
    """The result of a call. Its targets are the functions chosen, and any variable or type that led to them.

    Most results are never used, and inferring one is the costly part, so unless `valued` it is left unknown.
    """
    callee = _callee(resolver, expr, site)
    if not valued and type(callee.value) in (External, MissingModule) and callee.state == FOUND and not callee.targets:
        return callee
    if expr.type_args or resolver.semantics.calls.hooks_read_arguments:
        return _call(resolver, callee, expr, site, valued)
    # `log(a)` and `log(b)` have one result, unless finding it looked at an argument, which `arguments_read` shows.
    key = (id(callee), len(expr.args), expr.keywords, expr.spread, expr.new, valued, id(site.scope))
    known = site.calls.get(key)
    if known is not None:
        return known[1]
    read = site.arguments_read
    found = _call(resolver, callee, expr, site, valued)
    if site.arguments_read == read:
        site.calls[key] = (callee, found)
    return found


def _callee(resolver: Resolver, expr: Call, site: Site) -> Found:
    return resolver.semantics.calls.own_callee(resolver, expr, site) or resolver.find(expr.callee, site)


def _call(resolver: Resolver, callee: Found, expr: Call, site: Site, valued: bool) -> Found:
    if callee.state != FOUND:
        callee = resolver.semantics.calls.other_callee(resolver, expr, site) or callee
    if callee.state != FOUND and not expr.new:
        return Found(OPAQUE, state=callee.state, within=callee.within)
    if expr.spread:
        site.arguments_read += 1
        expr = resolver.semantics.calls.expand(resolver, expr, site)
    value = without_null(callee.value)
    if type(value) is Function and len(callee.targets) == 1 and callee.targets[0].decl.kind in FUNCTION_KINDS:
        return _apply(resolver, value, expr, site, valued)
    if not callee.targets and type(value) is Opaque and callee.state == FOUND:
        return _NOTHING
    results = [_apply(resolver, option, expr, site, valued) for option in options(value)]
    named = tuple([target for target in callee.targets if target.decl.kind not in FUNCTION_KINDS])
    # A variable may be rebound, so only a name that is itself the function proves a misfit.
    fixed = bool(results) and not any(target.decl.kind in ("field", "variable", "property") for target in named)
    return Found(
        results[0].value if len(results) == 1 else union([found.value for found in results]),
        named + tuple([target for found in results for target in found.targets]),
        callee.state,
        callee.within,
        results[0].misfit if fixed and all(found.misfit for found in results) else "",
        any(found.ambiguous for found in results),
    )


def _apply(resolver: Resolver, callee: Value, expr: Call, site: Site, valued: bool) -> Found:
    callee = concrete(callee)
    if type(callee) is Function:
        chosen, misfit, ambiguous = choose(resolver, callee, expr, site)
        value: Value = OPAQUE
        if valued:
            values = [result(resolver, each, infer(resolver, each, expr, site)) for each in chosen[:_MAX_RESULTS]]
            value = values[0] if len(values) == 1 else _one_of(values, chosen)
        return Found(value, tuple(chosen), FOUND, None, misfit, ambiguous)
    if type(callee) is Class:
        return _construct(resolver, callee, expr, site, valued)
    if type(callee) is Lambda:
        return Found(callee.returns)
    if type(callee) is Instance and resolver.semantics.calls.call_member:
        inner = members.member(resolver, callee, resolver.semantics.calls.call_member, ANY, site).value
        if isinstance(inner, Function | Lambda):
            found = _apply(resolver, inner, expr, site, valued)
            return Found(found.value, found.targets, ambiguous=found.ambiguous)
    # An outside name with a capital is taken for a class: `requests.Session()` is a `requests.Session`.
    if type(callee) is External and (expr.new or inheritance.short_name(callee)[:1].isupper()):
        return Found(External(callee.name, tuple([resolver.value(arg, site) for arg in expr.type_args])))
    return _NOTHING


def _one_of(results: Sequence[Value], chosen: Sequence[Target]) -> Value:
    """Overloads such as `get(key) -> str | None` and `get(key, default: str) -> str` exist to rule null out.

    So if the arguments do not decide between them, nothing shows that the result may be null.
    """
    is_undecided = len({each.decl.id for each in chosen}) == 1 and not all(map(may_be_null, results))
    return without_null(union(results)) if is_undecided else union(results)


def choose(resolver: Resolver, function: Function, expr: Call, site: Site) -> tuple[Sequence[Target], str, bool]:
    """The overloads that a call means, why none fits if that is proved, and whether the choice is a guess."""
    function = resolver.semantics.calls.candidates(resolver, function, expr, site)
    targets: Sequence[Target] = function.targets
    if len(targets) == 1 and arguments.admits(arguments.parameters(targets[0]), expr):
        return targets, "", False
    fitting = [target for target in targets if arguments.admits(arguments.parameters(target), expr)]
    if not fitting:
        semantics = resolver.semantics
        proved = function.complete and all(
            has_known_signature(resolver, target) and semantics.calls.checks_arguments(target.decl, site)
            for target in targets
        )
        if semantics.calls.overloads and not function.complete:
            return (), "", False
        misfit = arguments.misfit(arguments.parameters(targets[0]), expr) if proved else ""
        return targets, misfit, not proved and semantics.calls.overloads and len(targets) > 1
    if len(fitting) > 1 and resolver.semantics.calls.overloads:
        # Argument types are too uncertain to prove that a call means an overload that it may not use.
        fitting = [
            target for target in fitting if resolver.semantics.members.accessible(resolver, target, site)
        ] or fitting
    if len(fitting) > 1 and len({target.decl.key for target in fitting}) > 1:
        best = _best(resolver, function, fitting, expr, site)
        return best.targets, "", best.ambiguous
    return fitting, "", False


def has_known_signature(resolver: Resolver, target: Target) -> bool:
    """Whether a function is called as it is written, or a decorator or macro may change that."""
    if not (target.decl.flags | target.shape.flags) & SIGNATURE_UNKNOWN:
        return True
    return resolver.frameworks.keeps_signature(resolver, target.decl)


def _best(resolver: Resolver, function: Function, fitting: Sequence[Target], expr: Call, site: Site) -> Found:
    """The overloads that suit the arguments' types best. It is memoised, since a file repeats the same calls."""
    site.arguments_read += 1
    args = [overloads.as_ranked(resolver, resolver.value(arg, site)) for arg in (*expr.args, *expr.type_args)]
    key = (id(function), id(site.scope), expr.keywords, len(expr.args), expr.spread, *map(identity, args))
    known = site.calls.get(key)
    if known is None:
        best = tuple(overloads.best(resolver, fitting, expr, site))
        distinct = len({target.decl.id for target in best}) > 1 and len({target.decl.key for target in best}) > 1
        found = Found(OPAQUE, best, ambiguous=distinct and resolver.semantics.calls.overloads)
        known = site.calls[key] = ((function, args), found)
    return known[1]


def expected(resolver: Resolver, expr: Expected, site: Site) -> Value:
    """The type of the parameter that one argument of a call fills."""
    for option in options(_callee(resolver, expr.call, site).value):
        option = concrete(option)
        if type(option) is Class:
            held = instances(option.instance)
            option = constructors(resolver, held[0], site) if held else OPAQUE
        elif type(option) is Instance and resolver.semantics.calls.call_member:
            option = members.member(resolver, option, resolver.semantics.calls.call_member, ANY, site).value
        if type(option) is Lambda and expr.position < len(option.params):
            return option.params[expr.position]
        if type(option) is Function and option.targets:
            for target in choose(resolver, option, expr.call, site)[0]:
                param = arguments.assign(arguments.parameters(target), expr.call)[expr.position]
                wanted = resolver.declared(target.shape, param.type).value if param is not None else OPAQUE
                if type(wanted) is not Opaque:
                    return substitute(wanted, infer(resolver, target, expr.call, site, wanted))
    return OPAQUE


def constructors(resolver: Resolver, instance: Instance, site: Site) -> Function:
    """A type's constructors. If there are none and the result is `complete`, it has the default one."""
    key = (identity(instance), NEW, _CONSTRUCTOR_SPACE, id(site.scope))
    if key not in site.members:
        site.members[key] = (instance, Found(_constructors(resolver, instance, site)))
    return cast(Function, site.members[key][1].value)


def _constructors(resolver: Resolver, instance: Instance, site: Site) -> Function:
    found = inheritance.candidates(resolver, instance.type, NEW)
    lineage = inheritance.lineage(resolver, instance.type)
    level = found[0][1] if found and resolver.semantics.calls.inherits_constructors else 0
    searched = lineage[: level + 1] if found or not resolver.semantics.calls.inherits_constructors else lineage
    complete = inheritance.all_show(resolver, searched, NEW)
    decls = resolver.semantics.modules.available(resolver, [decl for decl, at in found if at == level], site)
    if not decls:
        return Function((), complete)
    ancestor = substitute(lineage[level], bindings_of(instance)) if level else None
    bindings = bindings_of(ancestor) if type(ancestor) is Instance else None
    if decls[0].flags & INHERITS_PARAMS:
        params: dict[str, Param] = {}
        for decl, _ in reversed(found):
            if decl.flags & INHERITS_PARAMS:
                params |= {param.name: param for param in decl.params}
        complete = inheritance.all_show(resolver, lineage, NEW)
        shape = resolver.view.memo(("fields", instance.type.key), decls[0], _with_params, decls[0], params)
        return Function((Target(decls[0], shape, bindings, bound=True),), complete)
    reached = resolver.reach([Target(decl, decl, bindings, bound=True) for decl in decls], ANY, complete).value
    return reached if type(reached) is Function else Function((), False)


def _with_params(decl: Decl, params: dict[str, Param]) -> Decl:
    return replace(decl, params=tuple(params.values()))


def _construct(resolver: Resolver, type_: Class, expr: Call, site: Site, valued: bool) -> Found:
    held = instances(type_.instance)
    given = tuple([resolver.value(arg, site) for arg in expr.type_args])
    if len(held) != 1:
        return Found(resolver.instance(type_, given, declared=False))
    function = constructors(resolver, held[0], site)
    exact = type(type_.instance) is Instance and not held[0].type.standard
    if not function.targets:
        empty = exact and function.complete and resolver.semantics.calls.default_constructor
        checked = empty and resolver.semantics.calls.checks_arguments(held[0].type.decls[0], site)
        misfit = arguments.misfit((), expr) if checked else ""
        return Found(resolver.instance(type_, given, declared=False), misfit=misfit)
    chosen, misfit, ambiguous = choose(resolver, function, expr, site)
    if valued and type_.params and not given and chosen:
        inferred = infer(resolver, chosen[0], expr, site, type_.instance) or {}
        given = tuple([inferred.get(name, OPAQUE) for name in type_.params])
    value = resolver.instance(type_, given, declared=False)
    return Found(value, tuple(chosen), misfit=misfit if exact else "", ambiguous=ambiguous)
