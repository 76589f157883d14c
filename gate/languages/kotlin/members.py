"""What `value.name` may mean in Kotlin, in the order in which the compiler tries it.

`cart.total` is a property, else Java's `getTotal()`, else an extension. `Cart.empty()` may be in the companion object.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gate.facts.exprs import ANY, CALLABLE, TYPE, VALUE, Space
from gate.facts.file import FILE, FUNCTION_KINDS, OVERRIDE, STATIC, TYPE_KINDS, scopes_of
from gate.languages.java import packages
from gate.languages.kotlin import extensions, library, receivers, visibility
from gate.languages.kotlin.flags import ACTUAL, EXPECT, WRITTEN, is_kotlin
from gate.languages.kotlin.names import DEFERRED
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import generics, inheritance, members, tables
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    FOUND,
    OPAQUE,
    UNLISTED,
    Class,
    External,
    Found,
    Function,
    Inherited,
    Instance,
    Lambda,
    Namespace,
    Site,
    Target,
    Union,
    Value,
    concrete,
    identity,
    instances,
    is_standard,
)

_LISTED_WHOLE = ("String", "$Array", "Iterable", "Collection", "List", "Set", "Map", "Optional")
"""Java's prelude and the list of extensions have every member of these."""


def member(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    """The first meaning that the site may use, else the first, else how sure it is that there is none."""
    if type(value) is Union:
        return _of_union(resolver, value, name, space, site)
    if type(value) is Namespace:
        return _of_package(resolver, value, name, space, site)
    if space == TYPE:
        is_entry = type(value) is Class and standard_name(value.instance) == "Map" and name.endswith("Entry")
        return resolver.builtin("Entry") if is_entry else members.ordinary(resolver, value, name, space, site)
    if space == ANY and site.scope.table == FILE:
        return _imported(resolver, value, name, site)
    hidden = None
    for found in meanings(resolver, value, name, space, site):
        if is_accessible(resolver, found, site):
            return found
        hidden = hidden or found
    return hidden or absence(resolver, value, name, space, site)


def _imported(resolver: Resolver, holder: Value, name: str, site: Site) -> Found:
    """All that a type declares under a name, as `import shop.Cart.empty` brings it. No other import has a say."""
    found = _declared(resolver, receivers.as_value(resolver, holder), name, ANY, site)
    if len(found) > 1:
        return resolver.reach([target for each in found for target in each.targets])
    return found[0] if found else absence(resolver, holder, name, ANY, site)


def is_accessible(resolver: Resolver, found: Found, site: Site) -> bool:
    return not found.targets or any(visibility.can_access(resolver, each.decl, site) for each in found.targets)


def _of_union(resolver: Resolver, value: Union, name: str, space: Space, site: Site) -> Found:
    """After `shape is Circle`, it is a `Circle` or a `Shape`, and the members of the first stand for the other's."""
    results = [members.member(resolver, each, name, space, site) for each in value.options]
    first = concrete(value.options[0]) if value.options else None
    if type(first) is not Instance or results[0].state != FOUND:
        return members.merged(results)
    is_narrowest = all(inheritance.as_ancestor(resolver, first, concrete(each)) for each in value.options[1:])
    return results[0] if is_narrowest else members.merged(results)


def _of_package(resolver: Resolver, package: Namespace, name: str, space: Space, site: Site) -> Found:
    found = tables.in_namespace(resolver, package, name, ANY, site)
    inner = packages.named(resolver, f"{package.name}.{name}") if package.name and name[:1].islower() else None
    if space == ANY and found.state == FOUND:
        return (
            regrouped(resolver, found.targets, space)[0]
            if len({each.decl.kind for each in found.targets}) == 1
            else found
        )
    # In `shop.size.Size`, `size` is a package, though `shop` may have an extension of that name.
    parts = regrouped(resolver, [each for each in found.targets if each.decl.receiver is None], space)
    if parts or inner is None or space in (ANY, CALLABLE):
        return parts[0] if parts else found
    return Found(inner)


def regrouped(resolver: Resolver, targets: Sequence[Target], space: Space, complete: bool = True) -> list[Found]:
    """Namesakes as functions, types and values, in the order in which `space` wants them."""
    functions = [each for each in targets if each.decl.kind in FUNCTION_KINDS]
    types = [each for each in targets if each.decl.kind in TYPE_KINDS]
    values = [each for each in targets if each.decl.kind not in FUNCTION_KINDS and each.decl.kind not in TYPE_KINDS]
    groups = {TYPE: [types], VALUE: [values, types], WRITTEN: [values]}.get(space, [functions, types, values])
    return [_reached(resolver, group, space, complete) for group in groups if group]


def _reached(resolver: Resolver, targets: Sequence[Target], space: Space, complete: bool) -> Found:
    """An `expect` class gives the value, and its `actual`s are reached beside it."""
    expected = [each for each in targets if each.decl.flags & EXPECT and each.decl.kind in TYPE_KINDS]
    found = resolver.reach(expected or targets, space, complete)
    value = found.value if space == TYPE else receivers.as_value(resolver, found.value)
    return found if value is found.value and not expected else Found(value, tuple(targets))


def meanings(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Iterator[Found]:
    """All that `value.name` may be. A call takes the first that its arguments fit."""
    if type(value) is Namespace:
        found = tables.in_namespace(resolver, value, name, ANY, site)
        yield from regrouped(resolver, found.targets, space)
        return
    possible: list[Found] = []
    yield from sure_meanings(resolver, value, name, space, site, possible)
    yield from possible
    outside = extensions.in_scope(resolver, name, site).outside
    if outside is not None and not (type(value) is External and name[:1].isupper()):
        yield outside


def sure_meanings(
    resolver: Resolver, value: Value, name: str, space: Space, site: Site, possible: list[Found]
) -> Iterator[Found]:
    """Extensions that may apply, for all that is known of the value, are added to `possible`."""
    value = receivers.as_value(resolver, value)
    if type(value) is Class:
        own = _declared(resolver, value, name, space, site)
        yield from (each for each in own if _is_static(each))
        if (companion := receivers.companion_of(resolver, concrete(value.instance))) is not None:
            yield from sure_meanings(resolver, companion, name, space, site, possible)
        yield from (each for each in own if not _is_static(each))
        return
    own = _declared(resolver, value, name, space, site)
    yield from (each for each in own if not _is_standard(each))
    if type(value) is Inherited or not extensions.in_scope(resolver, name, site).groups:
        yield from filter(_is_standard, own)
        return
    extended = extensions.applying(resolver, value, name, space, site)
    # Java's prelude lists many methods by name alone, and has `forEach` where Kotlin means its own.
    are_standard = all(map(_is_standard, extended.sure))
    yield from extended.sure if are_standard else ()
    yield from filter(_is_standard, own)
    yield from () if are_standard else extended.sure
    if space == CALLABLE:
        yield from extensions.applying(resolver, value, name, VALUE, site).sure
    possible += extended.possible


def _is_static(found: Found) -> bool:
    return all(each.decl.flags & STATIC for each in found.targets)


def _is_standard(found: Found) -> bool:
    return bool(found.targets) and all(is_standard(each.decl) for each in found.targets)


def _declared(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> list[Found]:
    """Each lambda is a scope of its own, and asks the same again. Only the class around it can alter the answer."""
    this = next((scope.this for scope in scopes_of(site.scope) if scope.this is not None), None)
    key = ("members", identity(value), name, space, id(this))
    if key not in site.own:
        site.own[key] = ((value, this), [*_of_type(resolver, value, name, space, site)])
    found: list[Found] = site.own[key][1]
    return found


def _of_type(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Iterator[Found]:
    """The members of a value's type. An extension among them is only there for other values, unless it is imported."""
    if type(value) is Lambda and name == "invoke":
        yield Found(value)
    for wanted in {VALUE: (VALUE,), WRITTEN: (VALUE,)}.get(space, (CALLABLE, VALUE)):
        found = members.ordinary(resolver, value, name, wanted, site)
        targets = [each for each in found.targets if each.decl.receiver is None or space == ANY]
        actual = _of_actual_classes(resolver, value, name, wanted, site)
        is_whole = len(targets) == len(found.targets) and not actual
        if found.state == FOUND and is_whole and (targets or type(found.value) is not External):
            is_object = bool(targets) and targets[0].decl.kind in TYPE_KINDS
            yield Found(receivers.as_value(resolver, found.value), found.targets) if is_object else found
        elif targets or actual:
            yield resolver.reach([*targets, *actual], wanted, type(found.value) is Function and found.value.complete)
        if wanted == VALUE and space != CALLABLE and (accessor := _java_property(resolver, value, name, space, site)):
            yield accessor


def _of_actual_classes(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> list[Target]:
    held = instances(value.instance if type(value) is Class else value)
    found: list[Target] = []
    for decl in [each.type.decls[0] for each in held if each.type.decls[0].flags & EXPECT]:
        for actual in resolver.view.get(decl.table, decl.name):
            if actual.flags & ACTUAL and actual.kind in TYPE_KINDS:
                twin = resolver.instance(resolver.reach([Target(actual, actual)]).value, held[0].args)
                listed = members.ordinary(resolver, twin, name, space, site).targets
                found += [each for each in listed if each.decl.path == actual.path]
    return found


def _java_property(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found | None:
    """`getTotal()` is `total`, `isOpen()` is `isOpen`, and `getURLPath()` is `urlPath`. It must be declared in Java."""
    if name[:1].isupper() or not instances(value.value if type(value) is Inherited else value):
        return None
    is_flag = name.startswith("is") and name[2:3].isupper()
    first = len(name) - len(name.lstrip("abcdefghijklmnopqrstuvwxyz"))
    stems = dict.fromkeys([name[:1].upper() + name[1:], name[:first].upper() + name[first:]])
    for getter, stem in [(name, name[2:])] if is_flag else [(f"get{stem}", stem) for stem in stems]:
        reads = _accessors(resolver, value, getter, 0, site)
        if reads:
            writes = _accessors(resolver, value, f"set{stem}", 1, site) if space == WRITTEN else reads
            result = generics.result(resolver, reads[0], reads[0].bindings)
            return Found(result, tuple(writes)) if writes else None
    return None


def _accessors(resolver: Resolver, value: Value, name: str, count: int, site: Site) -> list[Target]:
    """A Kotlin override of a Java getter is read as a property too."""
    targets = members.ordinary(resolver, value, name, CALLABLE, site).targets
    fitting = [each for each in targets if len(each.decl.params) == count or is_standard(each.decl)]
    if all(is_kotlin(each.decl.path) for each in fitting):
        return [each for each in fitting if each.decl.flags & OVERRIDE]
    return [each for each in fitting if not each.decl.flags & STATIC]


def absence(resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found:
    """How a lookup ends that has found nothing."""
    value = receivers.as_value(resolver, value)
    if type(value) is External and value.name == DEFERRED:
        return Found(OPAQUE, state=UNLISTED, within=value)  # So that a missing `await()` can be told.
    found = members.ordinary(resolver, value, name, CALLABLE if space == CALLABLE else VALUE, site)
    if found.state == FOUND and not found.targets:
        return found
    held = instances(value.instance if type(value) is Class else value)
    if found.state == FOUND or (found.state == UNLISTED and standard_name(value) in _LISTED_WHOLE):
        is_listed = bool(held) and (held[0].type.standard or inheritance.is_complete(resolver, held[0].type, name))
        found = Found(OPAQUE, state=ABSENT if is_listed else UNLISTED, within=held[0] if held else None)
    if found.state == ABSENT and _may_be_extended(resolver, held, name):
        return Found(OPAQUE, state=UNLISTED, within=found.within)
    companion = receivers.companion_of(resolver, held[0]) if type(value) is Class and held else None
    if found.state == ABSENT and companion is not None:
        return absence(resolver, companion, name, space, site)
    return found


def _may_be_extended(resolver: Resolver, held: Sequence[Instance], name: str) -> bool:
    """By the standard library, or by what a platform's `actual` inherits."""
    ancestors = [each for own in held for each in inheritance.lineage(resolver, own.type) if type(each) is Instance]
    if any(each.type.decls[0].flags & EXPECT and _has_open_actual(resolver, each) for each in ancestors):
        return True
    return library.is_extension(name) and any(each.type.standard and each.type.name != "Object" for each in ancestors)


def _has_open_actual(resolver: Resolver, expected: Instance) -> bool:
    decl = expected.type.decls[0]
    actuals = [each for each in resolver.view.get(decl.table, decl.name) if each.flags & ACTUAL]
    return any(each.kind == "type" or len(each.bases) > len(decl.bases) for each in actuals)
