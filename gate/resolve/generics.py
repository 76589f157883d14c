"""Infers type arguments, and gives what a function takes and returns under them.

For `first<T>(items: List<T>): T`, passing a `List<Boat>` binds `T`, so the result is a `Boat`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY, SELF, Call
from gate.facts.file import (
    ABSTRACT,
    CONTRACT_KINDS,
    REST,
)
from gate.resolve import inheritance, requirements
from gate.resolve.arguments import assign, parameters, takes_receiver
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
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
    Tuple,
    Union,
    Value,
    Variable,
    concrete,
    is_generic,
    may_be_null,
    options,
    parts,
    substitute,
    widened,
    without_null,
)

_MAX_UNIFY_DEPTH = 5


def result(resolver: Resolver, target: Target, bindings: dict[str, Value] | None) -> Value:
    """What a function returns."""
    value = resolver.declared(target.shape, target.shape.value).value
    return substitute(value, bindings)


def infer(
    resolver: Resolver, target: Target, expr: Call, site: Site, wanted: Value | None = None
) -> dict[str, Value] | None:
    """The target's bindings, with its own type parameters taken from the call where `wanted` needs them."""
    shape = target.shape
    if not is_generic(resolver.declared(shape, shape.value).value if wanted is None else wanted):
        return target.bindings
    site.arguments_read += 1
    known = {name: value for name, value in (target.bindings or {}).items() if name not in shape.type_params}
    found = {name: resolver.value(arg, site) for name, arg in zip(shape.type_params, expr.type_args, strict=False)}
    if target.bound and takes_receiver(shape) and SELF in known:
        unify(resolver, resolver.declared(shape, shape.params[0].type).value, known[SELF], found, site)
    for param, arg in zip(assign(parameters(target), expr), expr.args, strict=True):
        pattern = resolver.declared(shape, param.type).value if param is not None else OPAQUE
        if is_generic(pattern):
            given = resolver.value(arg, site)
            if param is not None and param.flags & REST and len(expr.args) == len(shape.params):
                given = resolver.semantics.calls.rest_item(given)
            if resolver.frameworks.has_stubs:
                given = resolver.frameworks.argument(resolver, target, pattern, given, site)
            unify(resolver, pattern, given, found, site)
    return found | {name: value for name, value in known.items() if name not in found or type(value) is not Opaque}


def unify(
    resolver: Resolver, pattern: Value, actual: Value, bindings: dict[str, Value], site: Site, depth: int = 0
) -> None:
    """Bind the type parameters in `pattern` so that it matches `actual`. The first binding of each stands."""
    # This runs more often than anything else in generic code, so the types are tested before any helper is called.
    if type(actual) is Opaque or actual is NULL or depth > _MAX_UNIFY_DEPTH:
        return
    if type(actual) is Union and not options(actual):
        return
    if type(pattern) is Union and may_be_null(pattern):
        # For `T | None`, passing an optional `A` binds `T` to `A`.
        pattern, actual = without_null(pattern), without_null(actual)
    pairs: Sequence[tuple[Value, Value]] = ()
    if type(pattern) is Variable:
        if pattern.name not in bindings:
            # `listOf("a")` is a list of any strings.
            bindings[pattern.name] = widened(actual)
            pairs = [(pattern.bound, actual)]
    elif type(actual) is Union and may_be_null(actual):
        pairs = [(pattern, without_null(actual))]
    elif type(pattern) is Union:
        pairs = [(option, actual) for option in sorted(pattern.options, key=lambda each: type(each) is Variable)]
        if resolver.semantics.members.structural and any(_has_form_of(actual, each) for each in pattern.options):
            # For `Promise<T> | T`, a promise of something unknown does not make `T` a promise.
            pairs = [pair for pair in pairs if type(pair[0]) is not Variable]
    elif type(pattern) is Class:
        pairs = [(pattern.instance, resolver.instance(actual))] if type(actual) is Class else ()
    elif type(pattern) is Tuple and type(actual) is Tuple:
        pairs = list(zip(pattern.items, actual.items, strict=False))
    elif type(pattern) is Lambda or type(actual) is Lambda or type(actual) is Function:
        wanted, given = signature(resolver, pattern, site), signature(resolver, actual, site)
        if wanted is not None and given is not None:
            pairs = [(wanted.returns, given.returns), *zip(wanted.params, given.params, strict=False)]
    elif (type(pattern) is Instance or type(pattern) is External) and pattern.args:
        for option in options(concrete(actual)):
            seen = inheritance.as_ancestor(resolver, option, pattern) if type(option) is Instance else None
            matched = seen[0] if seen else option if inheritance.same_type(option, pattern) else None
            if type(matched) is Instance or type(matched) is External:
                pairs = list(zip(pattern.args, matched.args, strict=False))
                break
        else:
            if resolver.semantics.members.structural and type(pattern) is Instance:
                _unify_members(resolver, pattern, actual, bindings, site, depth)
    for one, other in pairs:
        if type(other) is not Opaque and type(one) is not Opaque:
            unify(resolver, one, other, bindings, site, depth + 1)


def _has_form_of(actual: Value, pattern: Value) -> bool:
    if type(pattern) is Lambda:
        return any(isinstance(each, Lambda | Function) for each in options(actual))
    return type(pattern) is Instance and any(inheritance.same_type(each, pattern) for each in options(actual))


def _unify_members(
    resolver: Resolver, pattern: Instance, actual: Value, bindings: dict[str, Value], site: Site, depth: int
) -> None:
    """A member that `actual` has, or may get from a spread, settles the type parameters in it, if only as unknown."""
    if not pattern.type.standard or pattern.type.kind != "type":
        return
    for decl in resolver.view.every(pattern.type.table):
        given = resolver.member(actual, decl.name, ANY, site)
        if given.state == FOUND or type(actual) is Union:
            wanted = resolver.member(pattern, decl.name, ANY, site).value
            inside = [(signature(resolver, wanted, site) if type(wanted) is Function else None) or wanted]
            unify(resolver, inside[0], given.value, bindings, site, depth)
            for part in inside:
                inside += parts(part)
                if type(part) is Variable:
                    bindings.setdefault(part.name, OPAQUE)


def signature(resolver: Resolver, value: Value, site: Site) -> Lambda | None:
    """A callable value's parameters and result. Where no member makes a call, an interface with one method counts."""
    for option in options(concrete(value)):
        option = concrete(option)
        if type(option) is Class:
            return Lambda((), resolver.instance(option, declared=False))
        if type(option) is Instance:
            option = _sole_method(resolver, option, site)
        if type(option) is Lambda:
            return option
        if type(option) is Function:
            target = option.targets[0]
            types = [resolver.declared(target.shape, param.type).value for param in parameters(target)]
            params = tuple([substitute(each, target.bindings) for each in types])
            return Lambda(params, result(resolver, target, target.bindings))
    return None


def _sole_method(resolver: Resolver, instance: Instance, site: Site) -> Value:
    """The method that calling an instance runs: its `__call__`, or the one abstract method of Java's `Runnable`."""
    name = resolver.semantics.calls.call_member
    if not name:
        if instance.type.kind not in CONTRACT_KINDS:
            return OPAQUE
        lineage = [each for each in inheritance.lineage(resolver, instance.type) if type(each) is Instance]
        names = {need.name for each in lineage for need in requirements.required(resolver, each.type)}
        if len(names) > 1:
            # What a nearer interface gives a default, or every object has, is not left to supply.
            found = {each: inheritance.candidates(resolver, instance.type, each) for each in names}
            names = {each for each in names if all(decl.flags & ABSTRACT for decl, _ in found[each])}
        if len(names) != 1:
            return OPAQUE
        name = names.pop()
    return resolver.member(instance, name, ANY, site).value


def parameter(resolver: Resolver, function: Value, index: int, site: Site) -> Value:
    known = signature(resolver, function, site)
    return known.params[index] if known is not None and index < len(known.params) else OPAQUE
