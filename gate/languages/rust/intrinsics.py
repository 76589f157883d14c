"""Evaluates the steps of inference that only Rust has: patterns, literals of variants, and branches of one type.

For `Some(boat)` matched against an `Option<Boat>`, the operation PAYLOAD gives `Boat`. `tables.py` lists them all.
"""

from __future__ import annotations

from collections.abc import Callable

from gate.facts.exprs import ANY, VALUE, Intrinsic, Shape
from gate.languages.rust import modules, tables
from gate.languages.rust.traits import is_ours
from gate.resolve import generics, inheritance, members
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    NEVER,
    OPAQUE,
    Class,
    External,
    Function,
    Instance,
    Opaque,
    Site,
    Value,
    Variable,
    concrete,
    instances,
    options,
    parts,
    substitute,
    union,
    widened,
)

_MAX_POINTERS = 2
"""How many pointers a matched value may be behind, as in `Arc<Box<Shape>>`."""
_UNKNOWN_TYPE, _OUTSIDE_TYPE, _KNOWN_TYPE = range(3)


def _detail(value: Value) -> int:
    """How much a value says: `Option<Boat>` says more than the `Option<_>` of `None`."""
    value = concrete(value)
    if type(value) is Opaque:
        return _UNKNOWN_TYPE
    return (_OUTSIDE_TYPE if type(value) is External else _KNOWN_TYPE) + sum(_detail(part) for part in parts(value))


def _clearest(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    return widened(max([resolver.value(each, site) for each in expr.args], key=_detail))


def _bindings(resolver: Resolver, pattern: Value, matched: Value, site: Site) -> dict[str, Value]:
    """The type arguments that the value `matched` gives to the type of a pattern."""
    if type(pattern) is not Instance or not pattern.args:
        return {}
    if type(matched) is External and matched.name.endswith("Result") and pattern.type.name == "Result":
        matched = Instance(pattern.type, matched.args)
    for _ in range(_MAX_POINTERS):
        # `*` is read as nothing, so a pointer may still be around the value.
        if type(matched) is Instance and matched.type != pattern.type:
            matched = members.content(resolver, matched, "deref", site) or matched
    found: dict[str, Value] = {}
    generics.unify(resolver, pattern, matched, found, site)
    return {arg.name: found.get(arg.name, arg.bound) for arg in pattern.args if type(arg) is Variable}


def _payload(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    pattern, matched = (resolver.value(each, site) for each in expr.args)
    pattern, index = options(pattern)[0] if options(pattern) else OPAQUE, int(expr.name)
    if type(pattern) is Function and pattern.targets:
        decl = pattern.targets[0].decl
        if index < len(decl.params):
            given = _bindings(resolver, resolver.declared(decl, decl.value).value, matched, site)
            return substitute(resolver.declared(decl, decl.params[index].type).value, given)
    if type(matched) is External and len(matched.args) == 1 and type(pattern) is External:
        # An outside wrapper that is matched by its own name, as in `State(app): State<App>`, or `Poll::Ready`.
        unwraps = matched.name == pattern.name or pattern.name.endswith("Poll.Ready")
        return matched.args[0] if unwraps else OPAQUE
    if type(pattern) is Class:
        return members.member(resolver, _matched_type(resolver, pattern, matched, site), expr.name, VALUE, site).value
    return OPAQUE


def _enum_of(resolver: Resolver, shape: Value) -> Value:
    """The enum that a variant belongs to. Any other type is itself."""
    if type(shape) is Instance and (decl := shape.type.decls[0]).flags & tables.VARIANT:
        return resolver.declared(decl, decl.value).value
    return shape


def _matched_type(resolver: Resolver, pattern: Value, matched: Value, site: Site) -> Value:
    """A value of the struct or variant that a pattern names, with the type arguments of the value `matched`."""
    if type(pattern) is not Class:
        return resolver.instance(pattern)
    if not pattern.params:
        return pattern.instance
    given = _bindings(resolver, _enum_of(resolver, pattern.instance), matched, site)
    return resolver.instance(pattern, tuple([given.get(name, OPAQUE) for name in pattern.params]))


def _fields(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    pattern, matched = (resolver.value(each, site) for each in expr.args)
    return union([_matched_type(resolver, each, matched, site) for each in options(pattern)])


def _built(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """args[1] has the literal's fields. They give the type its arguments."""
    made = []
    for type_ in options(resolver.value(expr.args[0], site)):
        if type(type_) is not Class or type(type_.instance) is not Instance:
            made.append(resolver.instance(type_))
            continue
        found: dict[str, Value] = {}
        fields = expr.args[1]
        if type_.params and type(fields) is Shape:
            for name, given in zip(fields.names, fields.values, strict=True):
                for decl in resolver.view.get(type_.instance.type.table, name)[:1]:
                    stated = resolver.declared(decl, decl.value).value
                    generics.unify(resolver, stated, resolver.value(given, site), found, site)
        made.append(substitute(_enum_of(resolver, type_.instance), {n: found.get(n, OPAQUE) for n in type_.params}))
    return union(made)


def _indexed(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    base, item, index = (resolver.value(each, site) for each in expr.args)
    if any(inheritance.candidates(resolver, each.type, "index") for each in instances(base) if not each.type.standard):
        return item if is_ours(index) else union([item, OPAQUE])
    if is_ours(index):
        # A type of ours may index a vector, with a result of its own choosing.
        return union([item, OPAQUE])
    is_range = type(index) is Instance and index.type.name == "Range"
    return widened(base) if is_range or (type(index) is External and "Range" in index.name) else item


def _as_base(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    trait, type_ = (resolver.value(each, site) for each in expr.args)
    if not is_ours(type_) or (expr.operation == tables.AS_KNOWN_BASE and not is_ours(trait)):
        return NEVER
    return trait


def _qualified(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    type_, trait = (resolver.value(each, site) for each in expr.args)
    decls = [target.decl for target in members.member(resolver, Class(type_), expr.name, ANY, site).targets]
    stated = [resolver.declared(d, d.scope.contract).value if d.scope.contract else OPAQUE for d in decls]
    if stated and all(inheritance.same_type(each, trait) for each in stated):
        return Class(type_)
    return Class(Variable("as", trait))


def _glob(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    here = modules.module_at(site)
    return union([modules.seen_by_glob(resolver, each, here) for each in options(resolver.value(expr.args[0], site))])


def _operand(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    value = resolver.value(expr.args[0], site)
    return value if is_ours(value) else External()


INTRINSICS: dict[str, Callable[[Resolver, Intrinsic, Site], Value]] = {
    tables.CLEAREST: _clearest,
    tables.PAYLOAD: _payload,
    tables.FIELDS: _fields,
    tables.INDEXED: _indexed,
    tables.AS_BASE: _as_base,
    tables.AS_KNOWN_BASE: _as_base,
    tables.GLOB: _glob,
    tables.QUALIFIED: _qualified,
    tables.OPERAND: _operand,
    tables.BUILT: _built,
}
