"""References that look invalid. Whether one is *broken* is decided later, against the base and the whole graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from msgspec import Struct

from gate.facts import exprs as x
from gate.facts.file import (
    ABSTRACT,
    CALLS,
    CONFORMS,
    CONTRACT_KINDS,
    IMPORTS,
    OPTIONAL,
    PROTOTYPE,
    SIGNATURE_UNKNOWN,
    STATIC,
    TYPE_KINDS,
    WRITES,
    Ref,
    symbol_id,
)
from gate.resolve import inheritance, requirements
from gate.resolve.resolver import Resolver
from gate.resolve.values import (
    ABSENT,
    OPAQUE,
    Class,
    Found,
    Instance,
    MissingModule,
    Namespace,
    Site,
    Target,
    instances,
    is_standard,
)

MISSING_MODULE = "missing-module"
MISSING_NAME = "missing-name"
MISSING_MEMBER = "missing-member"
MISSING_DEFINITION = "missing-definition"
NOT_VISIBLE = "not-visible"
ARGUMENT_MISMATCH = "argument-mismatch"
MISSING_METHOD = "missing-method"
TOO_DEEP = "too-deep"
"""Not a fault of the source: the file's inheritance is past the resolver's depth limit. It is reported as a gap."""
_SIDED_KINDS = ("method", "field", "property")


class Fault(Struct, array_like=True):
    symbol: str
    line: int
    rule: str
    name: str
    sure: bool = False
    """The head alone proves it. Otherwise the name may come from outside, unless the base shows that it was ours."""
    subject: str = ""
    """The id of the type that lacks a member, or of the symbol that is called or hidden; or a module's name."""
    detail: str = ""
    """Why arguments do not fit; the id of a required method."""
    receiver: str = ""
    """The id of the receiver's type, whose subtypes may differ."""
    candidates: tuple[str, ...] = ()
    exposed: bool = False
    """The site sees outside code whose names are not listed."""


class _Use(Struct):
    resolver: Resolver
    source: str
    ref: Ref
    found: Found
    site: Site


def of_reference(resolver: Resolver, source: str, ref: Ref, found: Found, site: Site) -> list[Fault]:
    if ref.kind == IMPORTS:
        module = found.value
        if type(module) is not MissingModule:
            return []
        name = x.last_name(ref.expr)
        return [Fault(source, ref.line, MISSING_MODULE, name, module.sure, candidates=module.candidates)]
    if is_sound(resolver, ref, found, site):
        return []
    use = _Use(resolver, source, ref, found, site)
    reviewed = [
        resolver.semantics.proofs.review(resolver, fault, ref, found, site) for rule in _RULES for fault in rule(use)
    ]
    return [fault for fault in reviewed if fault is not None]


def is_sound(resolver: Resolver, ref: Ref, found: Found, site: Site) -> bool:
    """Whether no rule can object to any reference of this kind, scope and meaning. Nearly every one is like that."""
    if ref.kind in (IMPORTS, CONFORMS) or found.state == ABSENT or (found.misfit and found.targets):
        return False
    semantics = resolver.semantics
    for target in found.targets:
        decl = target.decl
        if decl.flags & PROTOTYPE or (semantics.proofs.statics_apart and _crosses_sides(target)):
            return False
        instantiates = decl.members and ref.kind == CALLS and semantics.proofs.abstract_fails_at_call
        if instantiates and (type(found.value) is not Instance or _may_be_abstract(resolver, found.value)):
            return False
        if not semantics.members.accessible(resolver, target, site):
            return False
    return True


def _may_be_abstract(resolver: Resolver, value: Instance) -> bool:
    lineage = inheritance.lineage(resolver, value.type)
    return any(type(each) is Instance and each.type.decls[0].flags & ABSTRACT for each in lineage)


def _absent(use: _Use) -> Iterator[Fault]:
    found, ref = use.found, use.ref
    if found.state != ABSENT or (ref.kind == WRITES and use.resolver.semantics.proofs.assignment_declares):
        return
    name, within = x.last_name(ref.expr), found.within
    if type(within) is Instance:
        if within.type.decls[0].symbol:
            owner = within.type.decls[0].id
            # Where classes are mixed at run time, one may count on members that its users supply.
            sure = not (use.resolver.semantics.proofs.assignment_declares and _is_on_self(ref.expr))
            yield Fault(use.source, ref.line, MISSING_MEMBER, name, sure, owner, receiver=owner)
    elif type(within) is Namespace:
        # Only a module that is made of files is known whole. Outside code can add to a namespace.
        candidates = (f"{within.folder}/{name}{PurePosixPath(use.site.path).suffix}",) if within.folder else ()
        yield Fault(use.source, ref.line, MISSING_NAME, name, bool(within.paths), within.name, candidates=candidates)
    else:
        yield Fault(use.source, ref.line, MISSING_NAME, name)


def _is_on_self(expr: x.Expr) -> bool:
    expr = expr.callee if type(expr) is x.Call else expr
    return type(expr) is x.Attr and isinstance(expr.base, x.Var | x.Super | x.TypeOf)


def _hidden(use: _Use) -> Iterator[Fault]:
    accessible = use.resolver.semantics.members.accessible
    targets = use.found.targets
    # Of a class and its constructor, or a function's overloads, the last kind reached is what the site uses.
    last = [target for target in targets if target.decl.kind == targets[-1].decl.kind]
    if last and not any(is_standard(t.decl) or accessible(use.resolver, t, use.site) for t in last):
        yield Fault(use.source, use.ref.line, NOT_VISIBLE, x.last_name(use.ref.expr), True, last[0].decl.id)


def _crosses_sides(target: Target) -> bool:
    decl = target.decl
    return bool(decl.flags & STATIC) == target.bound and decl.kind in _SIDED_KINDS and decl.receiver is None


def _wrong_side(use: _Use) -> Iterator[Fault]:
    semantics, targets = use.resolver.semantics, use.found.targets
    if (
        semantics.proofs.statics_apart
        and targets
        and all(map(_crosses_sides, targets))
        and not is_standard(targets[0].decl)
    ):
        held = instances((targets[0].bindings or {}).get(x.SELF, OPAQUE))
        if len(held) == 1 and semantics.proofs.is_on_wrong_side(use.resolver, targets[0], use.ref, use.site):
            owner = held[0].type.decls[0].id
            yield Fault(use.source, use.ref.line, MISSING_MEMBER, targets[0].decl.name, False, owner, receiver=owner)


def _undefined(use: _Use) -> Iterator[Fault]:
    # A type needs no definition to be named, but its constructor needs one to be called.
    targets = [target.decl for target in use.found.targets if target.decl.kind not in TYPE_KINDS]
    if targets and all(decl.flags & PROTOTYPE and not is_standard(decl) for decl in targets):
        yield Fault(use.source, use.ref.line, MISSING_DEFINITION, x.last_name(use.ref.expr))


def _arguments(use: _Use) -> Iterator[Fault]:
    found = use.found
    if not found.misfit or use.ref.kind != CALLS or any(is_standard(target.decl) for target in found.targets):
        return
    named = [target for target in found.targets if target.decl.symbol]
    # A library's function may have only a prototype here, which is no symbol.
    named = named or [target for target in found.targets if target.decl.flags & PROTOTYPE]
    if named:
        callee = named[-1]
        subject = symbol_id(callee.decl.path, callee.decl.symbol or callee.decl.name)
        receiver = callee.receiver.type.decls[0].id if callee.receiver is not None else ""
        name = x.last_name(use.ref.expr)
        yield Fault(use.source, use.ref.line, ARGUMENT_MISMATCH, name, True, subject, found.misfit, receiver)


def _incomplete(use: _Use) -> Iterator[Fault]:
    resolver, expr = use.resolver, use.ref.expr
    if use.ref.kind == CONFORMS and type(expr) is x.Row:
        if type(block := expr.items[-1]) is x.Shape:
            yield from _incomplete_block(use, expr, dict(zip(block.names, block.values, strict=True)))
            return
        value, contract = (resolver.value(item, use.site) for item in expr.items)
        against = None if type(expr.items[1]) is x.Unknown else contract
    elif type(expr) is x.Call and resolver.semantics.proofs.abstract_fails_at_call:
        named = resolver.find(expr.callee, use.site)
        callee = named.value
        # A variable that holds a class may hold a subclass of it.
        by_name = named.targets and all(target.decl.members for target in named.targets)
        if not by_name or type(callee) is not Class or type(callee.instance) is not Instance:
            return
        value, against = callee.instance, None
        if not _may_be_abstract(resolver, callee.instance):
            return
    else:
        return
    held = instances(value)
    if len(held) == 1 and not held[0].type.standard:
        # A local or anonymous type goes by the symbol that holds it.
        subject = held[0].type.decls[0].id if held[0].type.decls[0].symbol else use.source
        for need in requirements.unmet(resolver, held[0].type, against):
            yield Fault(use.source, use.ref.line, MISSING_METHOD, need.name, True, subject, need.id)


def _incomplete_block(use: _Use, row: x.Row, supplied: dict[str, x.Expr]) -> Iterator[Fault]:
    held, contracts = (instances(use.resolver.value(item, use.site)) for item in row.items[:2])
    ours = [each.type.decls[0] for each in held if not each.type.standard and each.type.kind not in CONTRACT_KINDS]
    subject = ours[0].id if ours and ours[0].symbol else use.source
    if len(contracts) == 1 and not contracts[0].type.standard:
        for need in requirements.required(use.resolver, contracts[0].type):
            given = supplied.get(need.name)
            fixed = not need.flags & SIGNATURE_UNKNOWN and not any(param.flags & OPTIONAL for param in need.params)
            if given is None or (type(given) is x.Func and fixed and len(given.params) != len(need.params)):
                yield Fault(use.source, use.ref.line, MISSING_METHOD, need.name, True, subject, need.id)


_RULES: tuple[Callable[[_Use], Iterator[Fault]], ...] = (
    _absent,
    _hidden,
    _wrong_side,
    _undefined,
    _arguments,
    _incomplete,
)
