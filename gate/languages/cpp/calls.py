"""Which overloads a call chooses from, once its arguments have added some and ruled some out.

`print(cart)` also finds `shop::print` if `cart` is a `shop::Cart`: argument-dependent lookup.
"""

from __future__ import annotations

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.file import OPTIONAL, scopes_of
from gate.languages.cpp import lookup, qualifiers, standard
from gate.languages.cpp.conversions import is_primitive, score
from gate.languages.cpp.operators import free_functions, rank_overload
from gate.languages.cpp.tables import MEMBER, OPERATOR
from gate.resolve import arguments
from gate.resolve.overloads import NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls
from gate.resolve.values import NOT_LISTED, Found, Function, Instance, Site, Target, Value, concrete, instances


class CppCalls(Calls):
    overloads = True
    default_constructor = False
    call_member = "operator()"
    hooks_read_arguments = True

    def other_callee(self, resolver: Resolver, call: x.Call, site: Site) -> Found | None:
        if type(call.callee) is not x.Name or call.new:
            return None
        if site.path.endswith(".c"):
            return lookup.undeclared(resolver, call.callee.name, site)
        return _by_arguments(resolver, call.callee.name, call, site)

    def candidates(self, resolver: Resolver, function: Function, call: x.Call, site: Site) -> Function:
        """The overloads that a call chooses from."""
        targets = [_with_defaults(target) for target in function.targets]
        if not targets or (type(call.callee) is x.Intrinsic and call.callee.operation == OPERATOR):
            return function
        receiver = call.callee.base if type(call.callee) is x.Attr else qualifiers.THIS
        targets = qualifiers.choose(resolver, targets, receiver, call.args, site)
        first = targets[0].decl
        if first.kind == "constructor":
            return _constructors(resolver, replace(function, targets=tuple(targets)), call, site)
        complete = function.complete
        if (
            type(call.callee) is x.Name
            and first.kind == "function"
            and not first.flags & MEMBER
            and not site.path.endswith(".c")
        ):
            values = [concrete(resolver.value(arg, site)) for arg in call.args]
            scopes = [scope.table for scope in scopes_of(site.scope)]
            # What using-directives bring in counts as declared further out.
            around = scopes[scopes.index(first.table) :][:1] if first.table in scopes else scopes
            if first.name in standard.IN_STD and any(not is_primitive(value) for value in values):
                complete = False
            known = {id(target.decl) for target in targets}
            targets += [
                each
                for each in free_functions(resolver, first.name, values, around, site)
                if id(each.decl) not in known
            ]
        return Function(tuple(targets), complete)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        return score(resolver, argument, parameter)


def _by_arguments(resolver: Resolver, name: str, call: x.Call, site: Site) -> Found | None:
    """The functions that an unqualified call finds in the namespaces of its arguments' types."""
    values = [concrete(resolver.value(arg, site)) for arg in call.args]
    targets = tuple(free_functions(resolver, name, values, [], site))
    if targets:
        return Found(Function(targets, False), targets)
    unknown = any(not is_primitive(value) and type(value) is not Instance for value in values)
    if name in standard.IN_STD and (unknown or any(each.type.standard for v in values for each in instances(v))):
        return NOT_LISTED
    return None


def _with_defaults(target: Target) -> Target:
    """Defaults may stand on the definition and not on the prototype before it."""
    optional = [sum(bool(param.flags & OPTIONAL) for param in decl.params) for decl in (target.decl, target.shape)]
    return replace(target, shape=target.decl) if optional[0] > optional[1] else target


def _constructors(resolver: Resolver, function: Function, call: x.Call, site: Site) -> Function:
    """Every class can be copied, and one that takes an initialiser list takes any number of items in braces."""
    lists = [each for each in function.targets if each.shape.key.removeprefix("const ").startswith("initializer_list")]
    if lists and call.args and all(arguments.misfit(each.shape.params, call) for each in function.targets):
        return Function((), False)
    this = function.targets[0].shape.scope.this
    if len(call.args) != 1 or this is None:
        return function
    own = concrete(resolver.declared(function.targets[0].shape, this).value)
    argument = resolver.value(call.args[0], site)
    rank = score(resolver, argument, own, False)
    if rank > UNDECIDED:
        copies = [
            t for t in function.targets if rank_overload(resolver, t, [argument], 0) and _is_copy(resolver, t, own)
        ]
        return Function(tuple(copies), False)
    return function if rank == NO and type(concrete(argument)) is not Instance else Function(function.targets, False)


def _is_copy(resolver: Resolver, target: Target, own: Value) -> bool:
    taken = resolver.declared(target.shape, target.shape.params[0].type).value
    return score(resolver, own, taken, False) > UNDECIDED
