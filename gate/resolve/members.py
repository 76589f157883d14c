"""Finds a member on a value: its own, inherited, or added by an extension.

`cart.total` is FOUND, ABSENT if all of `Cart` is known, UNLISTED if a base is not, or UNTYPED if `cart` is not.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts.exprs import ANY, CALLABLE, SELF, TYPE, Space
from gate.facts.file import CONTRACT_KINDS, FUNCTION_KINDS, STATIC, WEAK, Decl
from gate.resolve import arguments, generics, inheritance, spaces, tables
from gate.resolve.inheritance import Candidate, candidates, nearest
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    NOT_LISTED,
    NOT_TYPED,
    NULL,
    OPAQUE,
    UNLISTED,
    UNTYPED,
    Class,
    External,
    Found,
    Function,
    Inherited,
    Instance,
    MissingModule,
    Namespace,
    Opaque,
    Record,
    Site,
    Target,
    Union,
    Value,
    Variable,
    bindings_of,
    concrete,
    identity,
    instances,
    options,
    substitute,
    union,
    widened,
    without_null,
)


def member(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    """The member `name` of `value`. A file asks the same of the same few values again and again."""
    if type(value) is not Instance or value.literal is not None:
        value = widened(without_null(value))
    key = (identity(value), name, space, id(site.scope))
    known = site.members.get(key)
    if known is None:
        known = site.members[key] = (value, _of_any(resolver, value, name, space, site))
    return known[1]


def _of_any(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    if (own := resolver.semantics.members.own_member(resolver, value, name, space, site)) is not None:
        return own
    if type(value) is Union:
        return merged([member(resolver, option, name, space, site) for option in value.options])
    found = ordinary(resolver, value, name, space, site)
    if found.state == FOUND and (found.targets or type(found.value) is not External):
        return found
    return resolver.semantics.members.other_member(resolver, value, name, site) or found


def ordinary(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    """What a value's type or a framework gives it, before the language adds anything."""
    found = _member(resolver, value, name, space, site)
    if found.state != UNTYPED and (found.state != FOUND or resolver.frameworks.has_stubs):
        return resolver.frameworks.member(resolver, value, name, found, site)
    return found


def _member(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    if type(value) is Instance:
        found = of_instance(resolver, value, value, value, name, space, site)
        if found.state == FOUND:
            return found
        return resolver.semantics.members.delegated(resolver, value, name, space, site) or found
    if type(value) is Opaque or value is NULL:
        return NOT_TYPED
    if type(value) is Namespace:
        return tables.in_namespace(resolver, value, name, space, site)
    if type(value) is Record:
        return Found(value.items[value.names.index(name)]) if name in value.names else NOT_LISTED
    if type(value) is External or type(value) is MissingModule:
        return _of_external(resolver, value, name, space, site)
    this = value.instance if type(value) is Class else value.value if type(value) is Inherited else value
    results = []
    for option in options(concrete(this)):
        option = concrete(option)
        if type(option) is Instance:
            found = of_instance(resolver, value, this, option, name, space, site)
            if found.state != FOUND and value is this:
                found = resolver.semantics.members.delegated(resolver, option, name, space, site) or found
        elif option is not value:
            found = _member(resolver, option, name, space, site)
        else:
            found = NOT_LISTED
        results.append(found)
    found = results[0] if len(results) == 1 else merged(results)
    if found.state == ABSENT and type(this) is Variable and this.name != SELF:
        return NOT_LISTED
    return found


def merged(results: list[Found]) -> Found:
    """One result for a member of `Cat | Dog`: FOUND if either has it, and ABSENT only if both surely lack it."""
    hits = [found for found in results if found.state == FOUND]
    if hits:
        rest: list[Value] = [OPAQUE for found in results if found.state in (UNLISTED, UNTYPED)]
        return Found(union([found.value for found in hits] + rest), tuple([t for found in hits for t in found.targets]))
    if results and all(found.state == ABSENT for found in results):
        return results[0]
    return NOT_TYPED if not results or any(found.state == UNTYPED for found in results) else NOT_LISTED


def _of_external(resolver: Resolver, value: External | MissingModule, name: str, space: Space, site: Site) -> Found:
    semantics = resolver.semantics
    if semantics.modules.is_standard(value.name) and resolver.view.get(resolver.prelude, name):
        return resolver.builtin(name, space)
    if table := resolver.frameworks.module_table(value.name):
        described = tables.in_table(resolver, table, name, space, site)
        if described.state == FOUND:
            return described
    if semantics.members.extensions and type(value) is External:
        decls = semantics.modules.available(resolver, inheritance.extensions_of(resolver, value, name), site)
        if decls:
            return resolver.reach([_extension(resolver, decl, value, value, site) for decl in decls], space, False)
    return Found(External(f"{value.name}.{name}" if value.name else ""))


def _extension(resolver: Resolver, decl: Decl, extended: Value, this: Value, site: Site) -> Target:
    bindings: dict[str, Value] = {SELF: this}
    if decl.receiver is not None:
        generics.unify(resolver, resolver.declared(decl, decl.receiver).value, extended, bindings, site)
    return Target(decl, decl, bindings, bound=True)


def of_instance(
    resolver: Resolver, through: Value, this: Value, instance: Instance, name: str, space: Space, site: Site
) -> Found:
    """`through` is what the source wrote before the dot: `this` itself, its class, or `super`."""
    found: Sequence[Candidate] = candidates(resolver, instance.type, name)
    if type(through) is Inherited:
        found = [(decl, at) for decl, at in found if at > 0]
    if found and space == TYPE and resolver.semantics.members.types_apart:
        found = [(decl, at) for decl, at in found if spaces.in_space(decl, TYPE)]
    elif found and space != ANY and resolver.semantics.members.methods_apart:
        found = [
            (d, at) for d, at in found if d.kind == "constructor" or (d.kind in FUNCTION_KINDS) == (space == CALLABLE)
        ]
    if found:
        decls = [decl for decl, _ in found]
        kept = resolver.semantics.modules.available(resolver, decls, site)
        if kept is not decls:
            found = [(decl, at) for decl, at in found if any(decl is each for each in kept)]
    if not found:
        complete = inheritance.is_complete(resolver, instance.type, name)
        return Found(OPAQUE, state=ABSENT if complete else UNLISTED, within=instance)
    lineage = inheritance.lineage(resolver, instance.type)
    own = bindings_of(instance) if instance.type.params else None
    abstract = type(this) is Variable or instance.type.kind in CONTRACT_KINDS
    dispatched = through is this or (type(through) is Class and abstract)
    inferred = through is this and not instance.declared
    targets = []
    chosen = nearest(resolver, found, space)
    for decl, at in chosen:
        ancestor = instance if at in (0, len(lineage)) else substitute(lineage[at], own)
        if decl.receiver is not None:
            bindings = _extension(resolver, decl, ancestor, this, site).bindings
        else:
            bindings = bindings_of(ancestor) if type(ancestor) is Instance else {}
            bindings[SELF] = this
        receiver = instance if dispatched and not decl.flags & STATIC else None
        targets.append(Target(decl, decl, bindings, receiver, type(through) is not Class, inferred))
    # An outside base that comes first, or one that may add overloads, could be what a call means.
    ahead = lineage if resolver.semantics.calls.overloads_inherited else lineage[: chosen[0][1]]
    complete = inheritance.all_show(resolver, ahead, name)
    result = resolver.reach(targets, space, complete)
    if len(targets) > 1 and chosen[-1][0].flags & WEAK:
        return Found(result.value, result.targets[:1])
    return result


def content(resolver: Resolver, value: Value, name: str, site: Site) -> Value | None:
    """What the member `name` of a value holds or returns, or None if it has no such member."""
    for instance in instances(value):
        found = of_instance(resolver, value, value, instance, name, ANY, site)
        if found.state == FOUND:
            held = found.value
            return (
                generics.result(resolver, held.targets[0], held.targets[0].bindings) if type(held) is Function else held
            )
    return None


def implicit(resolver: Resolver, this: Value, name: str, space: Space, site: Site) -> Found:
    """The member that a bare `size()` means inside a type. An extension method is not one: it needs `this.size()`."""
    results = []
    for instance in instances(this):
        found = of_instance(resolver, this, this, instance, name, space, site)
        if found.state == FOUND and found.targets and all(_needs_receiver(target) for target in found.targets):
            found = NOT_LISTED
        results.append(found)
    return merged(results) if len(results) > 1 else results[0] if results else NOT_LISTED


def _needs_receiver(target: Target) -> bool:
    return target.decl.receiver is not None and arguments.takes_receiver(target.shape)
