"""Chooses which of a name's meanings a Kotlin call means, and which defaults its function has.

`Size(1, 2)` is the function `Size(Int, Int)` if the class's constructor takes two `Dimension`s. `store.get(key)` may
leave out an argument to which only the interface gives a default.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, Call, Expr
from gate.facts.file import FUNCTION_KINDS, OPTIONAL, OVERRIDE, Decl, Scope, table_key
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.kotlin import lookup, members, names, receivers, visibility
from gate.languages.kotlin.flags import ACTUAL, EXPECT, is_kotlin
from gate.languages.kotlin.semantics import split_receiver
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import arguments, calls, inheritance, overloads, scopes
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    FOUND,
    NEVER,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Instance,
    Lambda,
    Site,
    Target,
    Union,
    Value,
    concrete,
    instances,
    may_be_null,
    substitute,
    widened,
    without_null,
)


def callee(resolver: Resolver, call: Call, site: Site) -> Found:
    """A lambda's body asks about the call around it from another scope, so the first scope is remembered."""
    key = ("callee", id(call))
    if key not in site.own:
        scope: Scope = site.own.get(("scope", id(call.callee)), (None, site.scope))[1]
        with receivers.in_scope(site, scope):
            site.own.setdefault(key, (call, _chosen(resolver, call, site)))
        site.own.setdefault(("scope", id(call.callee)), (call.callee, scope))
    found: Found = site.own[key][1]
    return found


def _chosen(resolver: Resolver, call: Call, site: Site) -> Found:
    named = call.callee
    if type(named) is x.Intrinsic and named.operation == names.LOCAL_OR_FUNCTION:
        local = _called(resolver, Found(resolver.value(named.args[0], site)), call, site)
        found = _first_fitting(resolver, named.args[1], call, site) if not local or _is_unknown(local[0]) else None
        return found if found is not None and (found.targets or not local) else next(iter(local), Found(OPAQUE))
    first = resolver.find(named, site)
    if first.state != FOUND:
        return _invoked_on(resolver, named, site) or first
    return _first_fitting(resolver, named, call, site) or next(iter(_called(resolver, first, call, site)), first)


def _is_unknown(found: Found) -> bool:
    return not isinstance(without_null(found.value), Function | Lambda)


def _first_fitting(resolver: Resolver, named: Expr, call: Call, site: Site) -> Found | None:
    """The first that takes such arguments, else the first that takes so many."""
    listed = (each for found in _meanings(resolver, named, site) for each in _called(resolver, found, call, site))
    counted = (each for each in listed if _admitted(resolver, each, call, site) != [])
    first, second = next(counted, None), next(counted, None)
    if first is None or second is None:
        return first
    return next((each for each in chain((first, second), counted) if _takes(resolver, each, call, site)), first)


def _meanings(resolver: Resolver, named: Expr, site: Site) -> Iterator[Found]:
    if type(named) is x.Name:
        return lookup.meanings(resolver, named.name, CALLABLE, site)
    base = widened(without_null(resolver.value(named.base, site))) if type(named) is x.Attr else None
    if type(named) is not x.Attr or base is None or type(base) is Union:
        return iter([resolver.find(named, site)])
    return members.meanings(resolver, base, named.name, CALLABLE, site)


def _invoked_on(resolver: Resolver, named: Expr, site: Site) -> Found | None:
    """`builder.block()`, for a property `block` of the type `Builder.() -> Unit`."""
    if type(named) is not x.Attr:
        return None
    found = scopes.lookup(resolver, named.name, x.VALUE, site)
    value = without_null(found.value)
    return found if type(value) is Lambda and split_receiver(value)[0] != NEVER else None


def _called(resolver: Resolver, found: Found, call: Call, site: Site) -> list[Found]:
    """What runs when a meaning is called: itself, an `invoke`, or the conversion of a lambda to an interface."""
    value = concrete(found.value)
    if type(value) is Class:
        held = instances(value.instance)
        invoked = _invoke(resolver, found, receivers.companion_of(resolver, held[0]) if held else None, site)
        if not held or held[0].type.kind not in ("interface", "annotation"):
            return [found, *invoked]
        made = resolver.instance(value, tuple([resolver.value(each, site) for each in call.type_args]))
        converted = Found(Lambda((made,), made), found.targets)
        return [*invoked, converted] if held[0].type.kind == "interface" else [Found(Lambda((), made), found.targets)]
    if type(value) is Instance:
        is_open = not all(type(each) is Instance for each in inheritance.lineage(resolver, value.type))
        return _invoke(resolver, found, value, site) or ([Found(OPAQUE, found.targets)] if is_open else [])
    return [] if type(value) is External and found.targets and value.name.islower() else [found]


def _invoke(resolver: Resolver, found: Found, value: Value | None, site: Site) -> list[Found]:
    operator = members.member(resolver, value, "invoke", CALLABLE, site) if value is not None else None
    return [Found(operator.value, found.targets)] if operator is not None and operator.targets else []


def _admitted(resolver: Resolver, found: Found, call: Call, site: Site) -> Sequence[Target] | None:
    """The functions or constructors that the site may use and that take so many arguments; None if it is neither."""
    value = concrete(found.value)
    if not members.is_accessible(resolver, found, site):
        return []
    if type(value) is Class and (held := instances(value.instance)):
        value = calls.constructors(resolver, held[0], site)
        if not value.targets:
            return None if not value.complete or not call.args else []
    if type(value) is not Function:
        return None
    targets = with_defaults(resolver, value).targets
    fitting = [each for each in targets if arguments.admits(arguments.parameters(each), call)]
    if call.type_args:
        fitting = [each for each in fitting if each.decl.type_params or each.decl.kind == "constructor"]
    return [each for each in fitting if visibility.can_access(resolver, each.decl, site)]


def _takes(resolver: Resolver, found: Found, call: Call, site: Site) -> bool:
    targets = _admitted(resolver, found, call, site)
    return targets is None or any(_suits(resolver, each, call, site) for each in targets)


def _suits(resolver: Resolver, target: Target, call: Call, site: Site) -> bool:
    for param, arg in zip(arguments.assign(arguments.parameters(target), call), call.args, strict=True):
        if param is not None and not call.spread:
            wanted = substitute(resolver.declared(target.shape, param.type).value, target.bindings)
            if overloads.fit(resolver, widened(resolver.value(arg, site)), wanted, site) == overloads.NO:
                return False
    return True


def candidates(resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
    """The overloads without those that only Java's rules would allow, unless that leaves none."""
    function = with_defaults(resolver, function)
    if len({each.decl.id for each in function.targets}) < 2 or call.spread:
        return function
    site.arguments_read += 1
    fitting = [each for each in function.targets if arguments.admits(arguments.parameters(each), call)]
    kept = [each for each in fitting if _needs_no_conversion(resolver, each, call, site)]
    return Function(tuple(kept), function.complete) if kept else function


def _needs_no_conversion(resolver: Resolver, target: Target, call: Call, site: Site) -> bool:
    """A `Float` is no `Double`, and a `Cart?` no `Cart`. An `Int` may be a literal, which any integer type takes."""
    for param, arg in zip(arguments.assign(arguments.parameters(target), call), call.args, strict=True):
        wanted = resolver.declared(target.shape, param.type).value if param is not None else OPAQUE
        if not isinstance(without_null(wanted), Instance | External):
            continue
        value = resolver.value(arg, site)
        given, needed = standard_name(value), standard_name(wanted)
        is_widened = given != needed and given in PRIMITIVES.widenings and needed in PRIMITIVES.widenings
        if is_widened and (given != "int" or needed in ("float", "double", "char")):
            return False
        if may_be_null(value) and not may_be_null(wanted) and is_kotlin(target.decl.path):
            return False
    return True


def with_defaults(resolver: Resolver, function: Function) -> Function:
    """An override has the defaults of what it overrides, and an `actual` those of its `expect`."""
    if not any(each.decl.flags & (OVERRIDE | ACTUAL) and each.decl.params for each in function.targets):
        return function
    targets = [replace(each, shape=_shape(resolver, each.decl)) for each in function.targets]
    return Function(tuple(targets), function.complete)


def _shape(resolver: Resolver, decl: Decl) -> Decl:
    if not decl.flags & (OVERRIDE | ACTUAL) or decl.kind not in FUNCTION_KINDS:
        return decl
    return resolver.view.memo(("defaults", id(decl)), decl, _inherit_defaults, resolver, decl)


def _inherit_defaults(resolver: Resolver, decl: Decl) -> Decl:
    owners = instances(resolver.declared(decl, decl.scope.this).value) if decl.scope.this is not None else []
    sources = list(resolver.view.get(decl.table, decl.name)) if not owners else []
    is_open = False
    for owner in owners:
        sources += [each for each, _ in inheritance.candidates(resolver, owner.type, decl.name)]
        is_open = any(type(each) is not Instance for each in inheritance.lineage(resolver, owner.type))
        own = owner.type.decls[0]
        for expected in [
            each for each in resolver.view.get(own.table, own.name) if each.flags & EXPECT and each.members
        ]:
            sources += resolver.view.get(table_key(expected.members, expected.path), decl.name)
    alike = [each for each in sources if len(each.params) == len(decl.params) and each is not decl]
    alike = [each for each in alike if each.key == decl.key] or alike
    # An outside base may have given any of them a default.
    params = [
        replace(param, flags=param.flags | OPTIONAL)
        if (is_open and not alike) or any(each.params[at].flags & OPTIONAL for each in alike)
        else param
        for at, param in enumerate(decl.params)
    ]
    return replace(decl, params=tuple(params))
