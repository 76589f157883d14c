"""Works out which keys a literal of some type must have, and which it may have.

For `Omit<User, "id"> & { token?: string }`, it must have the required members of `User` but `id`, and may have `token`.

The resolver's values are made for finding members, so they read `A & B` as `A | B`, and `Partial<A>` as `A`. This
follows the types as they are written instead. Whatever it does not know requires nothing and allows every key.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import SIGNATURE_UNKNOWN, STATIC, TYPE_KINDS, Decl, extension_table
from gate.languages.shapes import Layout
from gate.languages.typescript import names
from gate.resolve import arguments, calls, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Class, Function, Instance, Site, Target, TypeDef, is_standard, without_null

_MAX_DEPTH = 16
_MAX_ALTERNATIVES = 48
_NO_OBJECTS = frozenset({"String", "Number", "Boolean", "Void", "TypeGuard"})
_HELD_AS = {"Array": names.ELEMENT, "ReadonlyArray": names.ELEMENT, "Promise": names.AWAIT_RESULT}
_COMPONENT_TYPES = ("FC", "FunctionComponent")
_COMPONENT_CLASSES = ("Component", "PureComponent")
_OF_EVERY_OBJECT = frozenset({"constructor", "hasOwnProperty", "toLocaleString", "toString", "valueOf", "__proto__"})


class _Written(NamedTuple):
    """A type where it is written, with what the type parameters around it stand for."""

    expr: Expr
    site: Site
    given: Mapping[str, _Written]

    def at(self, expr: Expr) -> _Written:
        return _Written(expr, self.site, self.given)


class _Member(NamedTuple):
    type: _Written | None
    required_by: Decl | None = None


class _Type(NamedTuple):
    """One alternative of a union. An array's element and a function's parameters are members too, in angle brackets."""

    members: Mapping[str, _Member]
    owner: str = ""
    is_open: bool = False
    is_literal: bool = True
    """An object literal can be one."""


_ANY = (_Type({}, is_open=True),)
_Types = Sequence[_Type]


def layouts_of(resolver: Resolver, wanted: Expr, site: Site) -> list[Layout]:
    found = [each for each in _types(resolver, _Written(wanted, site, {}), 0) if each.is_literal]
    return [_layout(each, with_tags=len(found) > 1) for each in found] if all(each.owner for each in found) else []


def _layout(type_: _Type, with_tags: bool) -> Layout:
    members = type_.members.items()
    required = {name: member.required_by for name, member in members if member.required_by is not None}
    tags = {
        name: frozenset(member.type.expr.texts)
        for name, member in (members if with_tags else ())
        if member.type is not None and type(member.type.expr) is x.Text
    }
    # TypeScript lets any literal stand for a type without members.
    is_closed = bool(members) and not type_.is_open
    return Layout(type_.owner, required, _OF_EVERY_OBJECT.union(type_.members) if is_closed else None, tags)


def _types(resolver: Resolver, written: _Written | None, depth: int) -> _Types:
    """The alternatives of a type, without its primitives and null."""
    if written is None or depth > _MAX_DEPTH:
        return _ANY
    expr, depth = written.expr, depth + 1
    if type(expr) is x.Of:
        return _named(resolver, expr, written, depth)
    if type(expr) is x.Either:
        if any(type(option) is x.Unknown for option in expr.options):
            return _ANY
        found = [each for option in expr.options for each in _types(resolver, written.at(option), depth)]
        return found if len(found) <= _MAX_ALTERNATIVES else _ANY
    if type(expr) is x.Intrinsic:
        return _combined(resolver, expr, written, depth)
    if type(expr) is x.Attr:
        is_key = type(expr.base) is x.Intrinsic and expr.base.operation == names.EXPECTED_KEYS
        return _member_of(resolver, _types(resolver, written.at(expr.base), depth), expr.name, is_key, depth)
    if type(expr) is x.Unwrap:
        held = _types(resolver, written.at(expr.base), depth)
        return [inner for each in held for inner in _unwrapped(resolver, each, expr.member, depth)]
    if type(expr) is x.Expected:
        return _parameter(resolver, written.at(expr.call.callee), expr.position, expr.call, depth)
    if type(expr) is x.Input:
        return _parameter(resolver, written.at(expr.function), expr.index, None, depth)
    if type(expr) is x.Var:
        given = written.given.get(expr.name)
        return _types(resolver, given, depth) if given else _opened(_types(resolver, written.at(expr.bound), depth))
    if type(expr) is x.Func:
        return [_function([written.at(param) for param in expr.params])]
    if type(expr) is x.Indirect or (type(expr) is x.Narrowed and type(expr.tested) is x.Null):
        return _types(resolver, written.at(expr.value), depth)
    return () if isinstance(expr, x.Null | x.Text) else _ANY


def _opened(types: _Types) -> _Types:
    """What is known of a type that extends one of these."""
    return [each._replace(is_open=True) for each in types]


def _function(params: Sequence[_Written | None]) -> _Type:
    return _Type({f"<{at}>": _Member(param) for at, param in enumerate(params)}, is_literal=False)


def _unwrapped(resolver: Resolver, holder: _Type, name: str, depth: int) -> _Types:
    return _types(resolver, holder.members[name].type, depth) if name in holder.members else [holder]


def _member_of(resolver: Resolver, holders: _Types, name: str, is_key: bool, depth: int) -> _Types:
    """With `is_key`, a literal has the key `name`, which rules out the alternatives that lack it."""
    found: list[_Type] = []
    for holder in holders:
        member = holder.members.get(name) or (holder.members.get(names.INDEX) if is_key else None)
        if member is not None:
            found += _types(resolver, member.type, depth)
        elif holder.is_open or not (is_key or name == names.ELEMENT):
            return _ANY
    return found if len(found) <= _MAX_ALTERNATIVES else _ANY


# Named types


def _named(resolver: Resolver, expr: x.Of, written: _Written, depth: int) -> _Types:
    found = resolver.find(expr.type, written.site)
    decls = [target.decl for target in found.targets if target.decl.kind in TYPE_KINDS]
    if not decls or len({decl.path for decl in decls}) > 1:
        return _ANY
    decl, args = decls[0], [written.at(arg) for arg in expr.args]
    if is_standard(decl):
        return _standard(resolver, decl.name, args, depth)
    if decl.kind == "enum":
        return ()
    type_ = found.value.instance if type(found.value) is Class else None
    if decl.members and type(type_) is not Instance:
        return _ANY
    own = type_.type if decl.members and type(type_) is Instance else None
    if args:
        return _declared(resolver, decl, own, args, depth)
    return resolver.view.memo(("object type", id(decl)), _ANY, _declared, resolver, decl, own, (), 0)


def _declared(resolver: Resolver, decl: Decl, type_: TypeDef | None, args: Sequence[_Written], depth: int) -> _Types:
    given = dict(zip(decl.type_params, args, strict=False))
    if type_ is None:
        found = _types(resolver, _inside(decl, decl.value, given), depth)
        return [found[0]._replace(owner=decl.id)] if len(found) == 1 and found[0].owner else found
    own = _own_members(resolver, type_, given)
    for part in type_.decls:
        for base in part.bases:
            inherited = _types(resolver, _inside(part, base, given), depth)
            parent = inherited[0] if len(inherited) == 1 else _ANY[0]
            members, is_open = {**parent.members, **own.members}, own.is_open or parent.is_open
            own = _Type(members, own.owner, is_open, own.is_literal and parent.is_literal)
    if type_.kind == "class":  # Which of its members a literal needs depends on more than is recorded.
        return [_Type({name: _Member(member.type) for name, member in own.members.items()}, is_open=True)]
    return [own]


def _inside(decl: Decl, expr: Expr, given: Mapping[str, _Written]) -> _Written:
    return _Written(expr, Site(decl.path, decl.scope), given)


def _own_members(resolver: Resolver, type_: TypeDef, given: Mapping[str, _Written]) -> _Type:
    members: dict[str, _Member] = {}
    for decl in resolver.view.every(type_.table):
        if decl.kind in ("field", "property", "method") and not decl.flags & STATIC:
            is_required = not decl.flags & names.OPTIONAL_MEMBER and decl.name[:1] not in "<["
            stated = _inside(decl, decl.value, given) if decl.kind == "field" and decl.name not in members else None
            members[decl.name] = _Member(stated, decl if is_required and decl.name not in _OF_EVERY_OBJECT else None)
    is_open = not inheritance.shows_all(resolver, type_.generic, "") or _is_augmented(resolver, type_)
    return _Type(members, type_.decls[0].id, is_open, is_literal=names.CALL not in members)


def _is_augmented(resolver: Resolver, type_: TypeDef) -> bool:
    """Whether a `declare module` block may add members to it."""
    return type_.kind == "interface" and bool(resolver.view.every(extension_table(names.FAMILY, type_.name)))


def _standard(resolver: Resolver, name: str, args: Sequence[_Written], depth: int) -> _Types:
    first = args[0] if args else None
    if name in _NO_OBJECTS:
        return ()
    if name in _HELD_AS:
        return [_Type({_HELD_AS[name]: _Member(first)}, is_literal=False)]
    if name in _COMPONENT_TYPES:
        return [_function([first])]
    if name in _COMPONENT_CLASSES:
        return [_Type({"props": _Member(first)}, is_open=True)]
    if name == "PropsWithChildren":
        return _both(_types(resolver, first, depth), [_Type({"children": _Member(None)})])
    return _record(resolver, args[0], args[1]) if name == "Record" and len(args) == 2 else _ANY


def _record(resolver: Resolver, keys: _Written, values: _Written) -> _Types:
    """`Record<Kind, string>` requires each string of `Kind`. Inline keys have no symbol that could own them."""
    listed = _strings(resolver, keys, 0)
    aliases = resolver.find(keys.expr.type, keys.site).targets if listed and type(keys.expr) is x.Of else ()
    if not listed or not aliases:
        return [_Type({names.INDEX: _Member(values)}, is_open=True)]
    return [_Type(dict.fromkeys(sorted(listed), _Member(values, aliases[0].decl)), aliases[0].decl.id)]


def _strings(resolver: Resolver, written: _Written, depth: int) -> frozenset[str] | None:
    """The strings of a type such as `"a" | "b"`, if it has nothing else."""
    expr = written.expr
    if type(expr) is x.Text:
        return frozenset(expr.texts)
    if type(expr) is x.Either:
        parts = [written.at(option) for option in expr.options]
    elif type(expr) is x.Of and not expr.args:
        decls = [target.decl for target in resolver.find(expr.type, written.site).targets]
        parts = [_inside(decl, decl.value, {}) for decl in decls if decl.kind == "type" and len(decls) == 1]
    else:
        parts = [written.given[expr.name]] if type(expr) is x.Var and expr.name in written.given else []
    found = [_strings(resolver, part, depth + 1) for part in parts if depth < _MAX_DEPTH]
    return frozenset[str]().union(*filter(None, found)) if found and None not in found else None


# Intersections and utility types


def _combined(resolver: Resolver, expr: x.Intrinsic, written: _Written, depth: int) -> _Types:
    if expr.operation in (names.EXPECTED_KEYS, names.ALL_REQUIRED, names.READ_ONLY_ARRAY):
        return _types(resolver, written.at(expr.args[0]), depth)
    if expr.operation == names.INTERSECTION:
        return reduce(_both, [_types(resolver, written.at(part), depth) for part in expr.args])
    if expr.operation != names.UTILITY_TYPE or expr.name not in ("Partial", "Pick", "Omit", "Exclude", "Extract"):
        return _ANY
    source = _types(resolver, written.at(expr.args[1]), depth)
    if expr.name == "Partial":
        return [each._replace(members={n: _Member(m.type) for n, m in each.members.items()}) for each in source]
    if expr.name in ("Exclude", "Extract"):
        return source if expr.name == "Exclude" else _opened(source)
    # Of a union they keep only the common keys, and of a type with an index signature, `Omit` keeps only that.
    keys = _strings(resolver, written.at(expr.args[-1]), 0)
    if keys is None or len(source) != 1 or source[0].is_open:
        return _ANY
    kept = {name: member for name, member in source[0].members.items() if (name in keys) == (expr.name == "Pick")}
    return [source[0]._replace(members=kept)]


def _both(first: _Types, second: _Types) -> _Types:
    if len(first) * len(second) > _MAX_ALTERNATIVES:
        return _ANY
    return [_intersection(one, other) for one in first for other in second]


def _intersection(one: _Type, other: _Type) -> _Type:
    members = {**one.members, **other.members}
    for name in one.members.keys() & other.members.keys():
        members[name] = _Member(None, one.members[name].required_by or other.members[name].required_by)
    is_open = one.is_open or other.is_open
    if is_open:  # The part that is not known may add to the type of any member.
        members = {name: _Member(None, member.required_by) for name, member in members.items()}
    return _Type(members, one.owner or other.owner, is_open, one.is_literal and other.is_literal)


# Parameters


def _parameter(resolver: Resolver, callee: _Written, position: int, call: x.Call | None, depth: int) -> _Types:
    """The type of a parameter, in any overload. Without a `call`, the callee may be a component."""
    value = without_null(resolver.value(callee.expr, callee.site))
    if type(value) is Class and type(value.instance) is Instance:
        if call is None:
            made = _types(resolver, callee.at(x.Of(callee.expr)), depth)
            return _member_of(resolver, made, "props", False, depth)
        value = calls.constructors(resolver, value.instance, callee.site)
    if type(value) is not Function:
        return _member_of(resolver, _callable(resolver, callee, depth), f"<{position}>", False, depth)
    targets = [each for each in value.targets if call is None or arguments.admits(arguments.parameters(each), call)]
    if not targets or not value.complete:
        return _ANY
    return [each for target in targets for each in _parameter_of(resolver, target, callee, position, call, depth)]


def _parameter_of(
    resolver: Resolver, target: Target, callee: _Written, position: int, call: x.Call | None, depth: int
) -> _Types:
    decl, params = target.shape, arguments.parameters(target)
    if decl.flags & SIGNATURE_UNKNOWN:
        # Callers of `const Badge: FC<Props> = ...` see the stated type, which the declared result is a call of.
        result = decl.value.options[0] if type(decl.value) is x.Either and decl.value.options else decl.value
        stated = result.callee if type(result) is x.Call and result.spread else None
        if type(stated) is not x.Of:
            return _ANY
        return _member_of(resolver, _types(resolver, _inside(decl, stated, {}), depth), f"<{position}>", False, depth)
    if call is not None and call.spread:
        return _ANY
    param = arguments.assign(params, call)[position] if call else next(iter(params[position:]), None)
    given = dict(zip(decl.type_params, map(callee.at, call.type_args if call else ()), strict=False))
    return _ANY if param is None else _types(resolver, _inside(decl, param.type, given), depth)


def _callable(resolver: Resolver, callee: _Written, depth: int) -> _Types:
    """The type of a local function, or of a constant such as `memo((props: Props) => ...)`."""
    expr = callee.expr
    if depth > _MAX_DEPTH:
        return _ANY
    if type(expr) is x.Call and expr.args and x.last_name(expr) in ("memo", "forwardRef", "useCallback"):
        if any(not is_standard(target.decl) for target in resolver.find(expr.callee, callee.site).targets):
            return _ANY
        if expr.type_args:
            has_props = x.last_name(expr) == "forwardRef" and len(expr.type_args) == 2
            return [_function([callee.at(expr.type_args[1])])] if has_props else _ANY
        return _callable(resolver, callee.at(expr.args[0]), depth + 1)
    if type(expr) is x.Item and expr.index == 1 and type(expr.base) is x.Call and x.last_name(expr.base) == "useState":
        stated = expr.base.type_args  # The setter of `const [user, setUser] = useState<User>()`.
        is_reacts = all(is_standard(target.decl) for target in resolver.find(expr.base.callee, callee.site).targets)
        return [_function([callee.at(stated[0])])] if stated and is_reacts else _ANY
    if type(expr) is x.Indirect:
        return _callable(resolver, callee.at(expr.value), depth + 1)
    if type(expr) is x.Name:
        decls = [target.decl for target in resolver.find(expr, callee.site).targets]
        if len(decls) == 1 and decls[0].kind == "constant":
            return _callable(resolver, _inside(decls[0], decls[0].value, {}), depth + 1)
    return _types(resolver, callee, depth)
