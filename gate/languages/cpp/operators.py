"""Resolves the calls and values that the syntax implies.

`a + b` calls the `operator+` that fits best, and `cart->add()` finds `add` in what `operator->` leads to.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gate.facts import exprs as x
from gate.facts.exprs import ANY
from gate.facts.file import Decl, scopes_of
from gate.languages.cpp import lookup, qualifiers
from gate.languages.cpp.conversions import expanded, is_number, is_pointer, is_primitive, score
from gate.languages.cpp.tables import (
    CALLED,
    CONSTANT,
    CONSTRUCTED,
    DESTRUCTOR,
    ELEMENT,
    EXPANDED,
    GLOBAL,
    OPERATOR,
    POINTEE,
    SLOT,
)
from gate.resolve import inheritance, members, overloads
from gate.resolve.overloads import NO
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    OPAQUE,
    Class,
    External,
    Function,
    Instance,
    Lambda,
    Namespace,
    Site,
    Target,
    Value,
    concrete,
    instances,
    options,
    union,
    widened,
)

_MEMBERS_ONLY = ("operator=", "operator[]", "operator->", DESTRUCTOR)
_WRAPPERS = ("ptr", "pointer", "optional")
_MAX_ARROWS = 4
_MIN_FREE_OPERATOR_RANK = overloads.EXACT - 10
"""An operator that is no member counts only if its operands' ranks add up to a match with a template parameter."""


class RankedOverload(NamedTuple):
    rank: int
    target: Target


def pointee(resolver: Resolver, value: Value, site: Site, depth: int = 0) -> Value:
    """What `->` leads to."""
    found: list[Value] = []
    for option in options(concrete(expanded(resolver, value))):
        if type(option) is External and option.args and (is_pointer(option) or option.name.lower().endswith(_WRAPPERS)):
            found.append(option.args[0])
        elif depth < _MAX_ARROWS and (inner := members.content(resolver, option, "operator->", site)) is not None:
            found.append(pointee(resolver, inner, site, depth + 1))
        else:
            found.append(option if type(option) is Lambda else OPAQUE)
    return union(found) if found else OPAQUE


def element(resolver: Resolver, value: Value, site: Site) -> Value:
    """What a range-based loop gives."""
    iterator = members.content(resolver, value, "begin", site) or value
    return members.content(resolver, iterator, "operator*", site) or pointee(resolver, iterator, site)


def slot(resolver: Resolver, value: Value, index: int) -> Value:
    """What one position of an array, a pair or a tuple holds."""
    if type(value) is External and is_pointer(value):
        return value.args[0]
    if type(value) is Instance and value.type.standard and value.args:
        index = index if value.type.name in ("pair", "tuple") else 0 if len(value.args) == 1 else len(value.args)
        return value.args[index] if index < len(value.args) else OPAQUE
    return OPAQUE


def constructed(value: Value) -> Value:
    """The class that a constructor's initialiser constructs: a base, or the type of a field."""
    return value if type(value) is Class else Class(value) if type(value) is Instance else OPAQUE


def operator(resolver: Resolver, name: str, operands: Sequence[x.Expr], site: Site) -> Value:
    """The function that an operator calls, or one that gives what the built-in operator does."""
    # `path + 1` is no longer the literal that `path` is.
    values = [widened(concrete(expanded(resolver, resolver.value(each, site)))) for each in operands]
    left = values[0]
    ranked: list[RankedOverload] = []
    if instances(left):
        own = members.member(resolver, left, name, ANY, site).value
        overloaded = own.targets if type(own) is Function else ()
        for target in qualifiers.choose(resolver, overloaded, operands[0], operands[1:], site):
            ranked += rank_overload(resolver, target, values[1:], overloads.EXACT)
    if name not in _MEMBERS_ONLY and any(not each.type.standard for value in values for each in instances(value)):
        for target in free_functions(resolver, name, values, [scope.table for scope in scopes_of(site.scope)], site):
            ranked += [
                each for each in rank_overload(resolver, target, values, 0) if each.rank >= _MIN_FREE_OPERATOR_RANK
            ]
    if ranked:
        top = max(rank for rank, _ in ranked)
        best = [target for rank, target in ranked if rank == top]
        return Function(tuple(best)) if len({each.shape.key for each in best}) == 1 else OPAQUE
    if name == "operator[]" or (name == "operator*" and len(values) == 1):
        return Lambda((), pointee(resolver, left, site) if type(left) is not Instance else OPAQUE)
    if is_primitive(left) and type(values[-1]) is not External and name in ("operator+", "operator-"):
        return Lambda((), OPAQUE)  # `"(" + name` may be a string, and `end - start` a number.
    if is_pointer(left) and is_pointer(values[-1]):
        return Lambda((), External("long"))
    if is_number(left) and values[-1] != External("int"):
        return Lambda((), values[-1] if left == External("int") or not is_number(values[-1]) else left)
    return Lambda((), left if is_primitive(left) or (type(left) is Instance and left.type.standard) else OPAQUE)


def rank_overload(resolver: Resolver, target: Target, values: Sequence[Value], start: int) -> list[RankedOverload]:
    """The overload with its rank for these operands, counted from `start`, or nothing if they do not fit."""
    shape = target.shape
    if len(shape.params) != len(values):
        return []
    wanted = [resolver.declared(shape, param.type).value for param in shape.params]
    scores = [score(resolver, value, each) for value, each in zip(values, wanted, strict=True)]
    return [] if NO in scores else [RankedOverload(start + sum(scores), target)]


def free_functions(
    resolver: Resolver, name: str, values: Sequence[Value], tables: list[str], site: Site
) -> Sequence[Target]:
    """The functions in `tables`, in the namespaces that are used there, and in those of the arguments' types."""
    used = lookup.through_directives(resolver, tables, site) if tables else ()
    tables = tables + [table for each in used if type(each) is Namespace for table in each.tables]
    for value in values:
        held = value.args if isinstance(value, Instance | External) else ()
        for instance in [each for option in (value, *held) for each in instances(option)]:
            for ancestor in inheritance.lineage(resolver, instance.type):
                if type(ancestor) is Instance and not ancestor.type.standard:
                    tables.append(_namespace_around(ancestor.type.decls[0]))
    decls = [
        decl
        for table in dict.fromkeys(tables)
        if table.startswith(GLOBAL)
        for decl in lookup.visible_among(resolver, resolver.view.get(table, name), site)
        if decl.kind == "function"
    ]
    found = resolver.reach([Target(decl, decl) for decl in decls]).value if decls else OPAQUE
    return found.targets if type(found) is Function else ()


def _namespace_around(decl: Decl) -> str:
    return next((each.table for each in scopes_of(decl.scope) if each.table.startswith(GLOBAL)), GLOBAL)


def called(resolver: Resolver, value: Value, site: Site) -> Value:
    """What calling a local variable runs."""
    if instances(value):
        return members.member(resolver, value, "operator()", ANY, site).value
    return value if type(value) is Lambda else OPAQUE


def _operand(resolver: Resolver, expr: x.Intrinsic, site: Site) -> Value:
    return resolver.value(expr.args[0], site)


INTRINSICS: dict[str, Callable[[Resolver, x.Intrinsic, Site], Value]] = {
    OPERATOR: lambda r, e, site: operator(r, e.name, e.args, site),
    POINTEE: lambda r, e, site: pointee(r, _operand(r, e, site), site),
    ELEMENT: lambda r, e, site: element(r, _operand(r, e, site), site),
    CONSTRUCTED: lambda r, e, site: constructed(_operand(r, e, site)),
    CALLED: lambda r, e, site: called(r, _operand(r, e, site), site),
    SLOT: lambda r, e, site: slot(r, _operand(r, e, site), int(e.name)),
    CONSTANT: _operand,
    EXPANDED: lambda r, e, site: expanded(r, _operand(r, e, site)),
}
