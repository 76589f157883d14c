"""Calls that the syntax implies, and the overloads that a call's arguments bring in or rule out."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from gate.facts import exprs as x
from gate.facts.exprs import ANY
from gate.facts.file import OPTIONAL, Decl
from gate.languages.cpp import lookup, qualifiers, standard
from gate.languages.cpp.conversions import expanded, is_number, is_pointer, is_primitive, score
from gate.languages.cpp.tables import DESTRUCTOR, GLOBAL, MEMBER, OPERATOR
from gate.resolve import arguments, inheritance, members, overloads
from gate.resolve.overloads import NO, UNDECIDED
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NOT_LISTED,
    OPAQUE,
    Class,
    External,
    Found,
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
)

_MEMBERS_ONLY = ("operator=", "operator[]", "operator->", DESTRUCTOR)
_WRAPPERS = ("ptr", "pointer", "optional")
_MAX_ARROWS = 4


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
    return union(found)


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
    values = [concrete(expanded(resolver, resolver.value(each, site))) for each in operands]
    left = values[0]
    ranked: list[tuple[int, Target]] = []
    if instances(left):
        own = members.member(resolver, left, name, ANY, site).value
        overloaded = own.targets if type(own) is Function else ()
        for target in qualifiers.choose(resolver, overloaded, operands[0], operands[1:], site):
            ranked += _ranked(resolver, target, values[1:], overloads.EXACT)
    if name not in _MEMBERS_ONLY and any(not each.type.standard for value in values for each in instances(value)):
        for target in _free(resolver, name, values, [scope.table for scope in lookup.chain(site)], site):
            ranked += [each for each in _ranked(resolver, target, values, 0) if each[0] >= overloads.EXACT - 10]
    if ranked:
        top = max(rank for rank, _ in ranked)
        best = [target for rank, target in ranked if rank == top]
        return Function(tuple(best)) if len({each.shape.key for each in best}) == 1 else OPAQUE
    if name == "operator[]" or (name == "operator*" and len(values) == 1):
        return Lambda((), pointee(resolver, left, site) if type(left) is not Instance else OPAQUE)
    if is_pointer(left) and is_pointer(values[-1]):
        return Lambda((), External("long"))
    if is_number(left) and values[-1] != External("int"):
        return Lambda((), values[-1] if left == External("int") or not is_number(values[-1]) else left)
    return Lambda((), left if is_primitive(left) or (type(left) is Instance and left.type.standard) else OPAQUE)


def _ranked(resolver: Resolver, target: Target, values: Sequence[Value], start: int) -> list[tuple[int, Target]]:
    shape = target.shape
    if len(shape.params) != len(values):
        return []
    wanted = [resolver.declared(shape, param.type).value for param in shape.params]
    scores = [score(resolver, value, each) for value, each in zip(values, wanted, strict=True)]
    return [] if NO in scores else [(start + sum(scores), target)]


def _free(resolver: Resolver, name: str, values: Sequence[Value], tables: list[str], site: Site) -> Sequence[Target]:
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
        for decl in lookup.narrow(resolver, resolver.view.get(table, name), site)
        if decl.kind == "function"
    ]
    found = resolver.reach([Target(decl, decl) for decl in decls]).value if decls else OPAQUE
    return found.targets if type(found) is Function else ()


def _namespace_around(decl: Decl) -> str:
    return next((each.table for each in lookup.chain(Site("", decl.scope)) if each.table.startswith(GLOBAL)), GLOBAL)


def by_arguments(resolver: Resolver, name: str, call: x.Call, site: Site) -> Found | None:
    """The functions that an unqualified call finds in the namespaces of its arguments' types."""
    values = [concrete(resolver.value(arg, site)) for arg in call.args]
    targets = tuple(_free(resolver, name, values, [], site))
    if targets:
        return Found(Function(targets, False), targets)
    unknown = any(not is_primitive(value) and type(value) is not Instance for value in values)
    if name in standard.IN_STD and (unknown or any(each.type.standard for v in values for each in instances(v))):
        return NOT_LISTED
    return None


def called(resolver: Resolver, value: Value, site: Site) -> Value:
    """What calling a local variable runs."""
    if instances(value):
        return members.member(resolver, value, "operator()", ANY, site).value
    return value if type(value) is Lambda else OPAQUE


def candidates(resolver: Resolver, function: Function, call: x.Call, site: Site) -> Function:
    """The overloads that a call chooses from."""
    targets = [_with_defaults(target) for target in function.targets]
    if not targets or (type(call.callee) is x.Module and call.callee.how == OPERATOR):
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
        scopes = [scope.table for scope in lookup.chain(site)]
        # What using-directives bring in counts as declared further out.
        around = scopes[scopes.index(first.table) :][:1] if first.table in scopes else scopes
        if first.name in standard.IN_STD and any(not is_primitive(value) for value in values):
            complete = False
        known = {id(target.decl) for target in targets}
        targets += [each for each in _free(resolver, first.name, values, around, site) if id(each.decl) not in known]
    return Function(tuple(targets), complete)


def _with_defaults(target: Target) -> Target:
    """Defaults may stand on the definition and not on the prototype before it."""
    optional = [sum(param.flags & OPTIONAL for param in decl.params) for decl in (target.decl, target.shape)]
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
        copies = [t for t in function.targets if _ranked(resolver, t, [argument], 0) and _is_copy(resolver, t, own)]
        return Function(tuple(copies), False)
    return function if rank == NO and type(concrete(argument)) is not Instance else Function(function.targets, False)


def _is_copy(resolver: Resolver, target: Target, own: Value) -> bool:
    taken = resolver.declared(target.shape, target.shape.params[0].type).value
    return score(resolver, own, taken, False) > UNDECIDED
