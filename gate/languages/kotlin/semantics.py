"""What the resolver is told of Java and Kotlin together. Each hook is Java's, unless the site is in a Kotlin file.

Kotlin's lookups are imported when the first such site is met, so a repository without Kotlin does not load them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from gate.facts.exprs import CALLABLE, Call, Intrinsic, Space
from gate.facts.file import OPTIONAL, Decl, Param
from gate.languages.java.conversions import PRIMITIVES, JavaCalls
from gate.languages.java.inheritance import JavaInheritance
from gate.languages.java.lookup import JavaMembers, JavaModules
from gate.languages.kotlin import names
from gate.languages.kotlin.flags import ACTUAL, EXPECT, FOR_JAVA, FOR_KOTLIN, JVM_OVERLOADS, SUSPENDS, is_kotlin
from gate.languages.kotlin.wrapping import Wrapper
from gate.languages.nominal.semantics import NOWHERE
from gate.resolve import generics, overloads
from gate.resolve.resolver import Resolver
from gate.resolve.values import NEVER, OPAQUE, Found, Function, Instance, Lambda, Site, Target, Value

ANY_ARITY: tuple[Value, ...] = (NEVER, OPAQUE)
"""The parameters of a reference such as `Cart::total`, whose receiver may count as one or not."""


@cache
def _part(name: str) -> Any:
    return import_module(f"gate.languages.kotlin.{name}")


class JvmModules(Wrapper[JavaModules]):
    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        if is_kotlin(site.path):
            found: Sequence[Decl] = _part("visibility").available(resolver, decls, site)
            return found
        if any(decl.flags & (FOR_KOTLIN | EXPECT) for decl in decls):
            decls = [decl for decl in decls if not decl.flags & (FOR_KOTLIN | EXPECT)]
        return self.java.available(resolver, decls, site)

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        return bool(decl.flags & ACTUAL)

    def own_name(self, resolver: Resolver, name: str, space: Space, site: Site) -> Found | None:
        return _part("lookup").lookup(resolver, name, space, site) if is_kotlin(site.path) else None


class JvmMembers(Wrapper[JavaMembers]):
    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        if is_kotlin(site.path):
            return bool(_part("visibility").can_access(resolver, target.decl, site))
        return self.java.accessible(resolver, target, site)

    def own_member(self, resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found | None:
        return _part("members").member(resolver, value, name, space, site) if is_kotlin(site.path) else None

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        """Java knows an `internal` member by its name and its module's: `getTotal$shop`."""
        if "$" in name[1:] and type(value) is Instance and is_kotlin(value.type.decls[0].path):
            return resolver.member(value, name.partition("$")[0], CALLABLE, site)
        return self.java.other_member(resolver, value, name, site)


class JvmInheritance(Wrapper[JavaInheritance]):
    def can_supply(self, resolver: Resolver, member: Decl, required: Decl) -> bool:
        return not member.flags & FOR_JAVA and self.java.can_supply(resolver, member, required)

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        """Kotlin's `Int` overrides Java's `Integer` too."""
        keys = {
            ",".join(PRIMITIVES.unboxed.get(one, one) for one in each.key.split(",")) for each in (member, required)
        }
        is_boxed = len(keys) == 1 and member.kind == required.kind and is_kotlin(member.path)
        return is_boxed or self.java.satisfies(resolver, member, required, contract)


class JvmCalls(Wrapper[JavaCalls]):
    def own_callee(self, resolver: Resolver, call: Call, site: Site) -> Found | None:
        return _part("callees").callee(resolver, call, site) if is_kotlin(site.path) else None

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        if is_kotlin(site.path):
            found: Function = _part("callees").candidates(resolver, function, call, site)
            return found
        if not any(is_kotlin(each.decl.path) for each in function.targets):
            return function
        targets = [replace(each, shape=_seen_from_java(resolver, each.shape)) for each in function.targets]
        return Function(tuple(targets), function.complete)

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        if type(argument) is not Lambda or argument.params[:1] != (NEVER,):
            return self.java.conversion(resolver, argument, parameter)
        wanted = generics.signature(resolver, parameter, NOWHERE)
        if wanted is None:
            return overloads.GENERIC if type(parameter) is Instance and parameter.type.name == "Object" else None
        # A lambda that lists no parameter has one or none.
        fits = argument.params == ANY_ARITY or len(argument.params) == max(len(split_receiver(wanted)[1]), 1)
        return overloads.NO if not fits else overloads.EXACT if type(parameter) is Lambda else overloads.CONVERTS


def split_receiver(function: Lambda) -> tuple[Value, tuple[Value, ...]]:
    """A function's receiver, NEVER if it has none, and its other parameters."""
    first = function.params[0] if function.params else None
    if type(first) is Instance and first.type.name == names.RECEIVER_TYPE:
        return first.args[0] if first.args else OPAQUE, function.params[1:]
    return NEVER, function.params


def _seen_from_java(resolver: Resolver, decl: Decl) -> Decl:
    return resolver.view.memo(("for Java", id(decl)), decl, _without_defaults, decl) if is_kotlin(decl.path) else decl


def _without_defaults(decl: Decl) -> Decl:
    """Java must pass every argument, and a continuation to a function that suspends."""
    params = list(decl.params)
    if not decl.flags & JVM_OVERLOADS:
        params = [replace(each, flags=each.flags & ~OPTIONAL) for each in params]
    elif any(each.flags & OPTIONAL for each in params):
        # Each overload drops a default from the end, so a required parameter may come earlier than it is written.
        required = sum(not each.flags & OPTIONAL for each in params)
        is_in_order = not any(each.flags & OPTIONAL for each in params[:required])
        params = (
            params
            if is_in_order
            else [Param(each.name, flags=OPTIONAL * (at >= required)) for at, each in enumerate(params)]
        )
    return replace(decl, params=(*params, *[Param("continuation")] * bool(decl.flags & SUSPENDS)))


class Intrinsics(dict[str, Callable[[Resolver, Intrinsic, Site], Value]]):
    """Java's, and Kotlin's once one of those is asked for."""

    def __missing__(self, operation: str) -> Callable[[Resolver, Intrinsic, Site], Value]:
        self.update(_part("intrinsics").INTRINSICS)
        return dict(self)[operation]
