"""Finds a template by its name, and what a name inside a template means.

In `sheet.html`, `parcel` is whatever its renderers pass as `parcel`, or those of the templates that include it.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.exprs import Attr, Call, Expr, Intrinsic, Table
from gate.facts.file import Decl
from gate.languages import may_be_template
from gate.languages.templates import keys
from gate.languages.templates.keys import TEMPLATES, USER, WHOLE, Role
from gate.resolve.members import merged
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    NOT_LISTED,
    OPAQUE,
    Found,
    Function,
    Instance,
    Namespace,
    Record,
    Site,
    Target,
    Value,
    options,
    union,
    without_null,
)

_BY_NAME = "<template>"
"""Starts the key of a table without declarations, whose names `other_member` finds."""
_TEMPLATE, _VALUE = "template", "value"
CALLED = "called by a template"
"""The intrinsic for `parcel.label`, which a template calls if it is a method."""


def template(name: str) -> Expr:
    return Attr(Table(_BY_NAME + _TEMPLATE), name)


def function(role: Role, name: str) -> Expr:
    return Attr(Table(_BY_NAME + role), name)


def value(name: str, defined: str = "") -> Expr:
    """A name that the template is given. `defined` is that of the template within the file, if it is in one."""
    return Attr(Table(f"{_BY_NAME}{_VALUE} {defined}"), name)


def called(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """A dot also reads the key of a dictionary."""
    if type(read := expr.args[0]) is Attr and (keyed := _under_key(resolver.value(read.base, site), read.name)):
        return union(keyed)
    held = resolver.value(expr.args[0], site)
    return resolver.value(Call(expr.args[0], spread=True), site) if type(held) is Function else held


def other_member(resolver: Resolver, holder: Value, name: str, site: Site) -> Found | None:
    """What the expressions of this module mean."""
    if type(holder) is not Namespace or not holder.tables or not holder.tables[0].startswith(_BY_NAME):
        return None
    kind, _, defined = holder.tables[0].removeprefix(_BY_NAME).partition(" ")
    if kind == _TEMPLATE:
        return find(resolver, name, site.path)
    if kind != _VALUE:
        return _registered(resolver, "tag" if kind == "tag" else "filter", name) or Found(OPAQUE, state=ABSENT)
    given = _given_under(resolver, defined, name) if defined else []
    given = given or _given(resolver, site.path, name)
    return Found(union(given)) if given else _registered(resolver, "global", name) or Found(OPAQUE, state=ABSENT)


def find(resolver: Resolver, name: str, path: str) -> Found:
    """The templates that `name` may mean in the file at `path`. Several themes or applications may each have one."""
    # An override extends the template that it stands in for, by its own name. Only Go calls a file's own templates.
    listed = [decl for decl in resolver.view.get(TEMPLATES, keys.normal(name)) if decl.path != path or "." not in name]
    best = [decl for decl in listed if decl.key == min(each.key for each in listed)]
    beside = [decl for decl in best if keys.root_of(decl.path) == keys.root_of(path)]
    return resolver.reach([Target(decl, decl) for decl in beside or best]) if best else NOT_LISTED


def _registered(resolver: Resolver, role: Role, name: str) -> Found | None:
    listed = resolver.view.get(keys.functions_table(resolver.semantics.family, role), name)
    found = [resolver.declared(decl, decl.value) for decl in listed if _is_confirmed(resolver, decl)]
    return merged([Found(each.value, each.targets) for each in found]) if found else None


def _is_confirmed(resolver: Resolver, key: Decl) -> bool:
    """Whether the call that published a key has one of the full names in its `data`, or a receiver of unknown type."""
    found = resolver.declared(key, key.decorators[0]) if key.data else Found(OPAQUE)
    names = resolver.frameworks.names_of(resolver, found, is_call=False)
    return not set(key.data).isdisjoint(names) or not found.targets


def _given(resolver: Resolver, path: str, name: str) -> list[Value]:
    """What the renderers of a file pass as `name`, or else those of the nearest templates that use it."""
    level, seen = [path], {path}
    unknown: list[Value] = []
    while level:
        published = [decl for each in level for decl in _published(resolver, each, (name, WHOLE, USER))]
        givers = [decl for decl in published if decl.name != USER and _value_of(resolver, decl, name)]
        values = [value for decl in givers for value in _value_of(resolver, decl, name)]
        # A fragment's own view may pass a value of unknown type, and that of the page around it a typed one.
        if any(value is not OPAQUE for value in values) or any(may_be_template(decl.path) for decl in givers):
            return values
        unknown = unknown or values
        level = sorted({decl.path for decl in published if decl.name == USER} - seen)
        seen.update(level)
    return unknown


def _given_under(resolver: Resolver, template_name: str, name: str) -> list[Value]:
    listed = resolver.view.get(keys.values_table(resolver.semantics.family, template_name), name)
    return [value for decl in listed if _is_confirmed(resolver, decl) for value in _value_of(resolver, decl, name)]


def _published(resolver: Resolver, path: str, names: tuple[str, ...]) -> Iterator[Decl]:
    for own in keys.names_of(path, by_base_name=True):
        table = keys.values_table(resolver.semantics.family, own)
        for decl in [decl for name in dict.fromkeys(names) for decl in resolver.view.get(table, name)]:
            meant = find(resolver, own, decl.path).targets
            if any(each.decl.path == path for each in meant) and _is_confirmed(resolver, decl):
                yield decl


def _value_of(resolver: Resolver, decl: Decl, name: str) -> list[Value]:
    """`name` of a published value: the value itself, or its key of that name if it is a whole dictionary."""
    held = resolver.declared(decl, decl.value).value
    return [held] if decl.name == name else _under_key(held, name)


def _under_key(held: Value, name: str) -> list[Value]:
    literals = [each.literal if type(each) is Instance else each for each in options(without_null(held))]
    return [each.items[each.names.index(name)] for each in literals if type(each) is Record and name in each.names]
