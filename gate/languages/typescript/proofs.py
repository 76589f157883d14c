"""How far the source proves a fault. One that is not sure is broken only if the base shows that the name was there."""

from __future__ import annotations

from gate.facts.exprs import (
    CALLABLE,
    SELF,
    TYPE,
    Attr,
    Call,
    Either,
    Expected,
    Expr,
    Input,
    Module,
    Name,
    Super,
    TypeOf,
    Var,
)
from gate.facts.file import BINDS, CALLS, STATIC, USES, WEAK, Ref
from gate.languages.typescript.lookups import OF_FUNCTIONS
from gate.languages.typescript.names import TYPED_ENDINGS
from gate.languages.typescript.values import is_key
from gate.proofs.faults import ARGUMENT_MISMATCH, MISSING_MEMBER, MISSING_NAME, Fault
from gate.resolve import calls, inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Proofs
from gate.resolve.values import Class, Found, Function, Instance, Lambda, Namespace, Site, Target, Value, instances


class TypeScriptProofs(Proofs):
    statics_apart = True
    assignment_declares = True

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        if fault.name.startswith("<") or (fault.rule == ARGUMENT_MISMATCH and _omits_void(resolver, ref, found)):
            return None
        if is_key(ref.expr) and _is_guessed(resolver, ref.expr, site):
            return None
        if fault.rule == MISSING_NAME and ref.expr == Name("React", TYPE):
            return None  # Its types are global.
        if fault.rule in (MISSING_MEMBER, MISSING_NAME) and found.within is not None:
            fault.sure = _must_exist(ref, found.within, dynamic=not site.path.endswith(TYPED_ENDINGS))
        return fault

    def is_on_wrong_side(self, resolver: Resolver, target: Target, ref: Ref, site: Site) -> bool:
        """Only a class keeps its static members apart, and one name may stand on both sides."""
        decl = target.decl
        if decl.flags & WEAK or ref.kind not in (CALLS, USES) or (not target.bound and decl.name in OF_FUNCTIONS):
            return False
        type_ = instances((target.bindings or {})[SELF])[0].type
        if resolver.view.get(f"{type_.table} own", decl.name):
            return False  # A namespace that is merged with the class declares it.
        sides = {each.flags & STATIC for each, _ in inheritance.candidates(resolver, type_, decl.name)}
        is_class = all(each.kind == "class" for each in type_.decls)
        return is_class and len(sides) == 1 and inheritance.is_complete(resolver, type_, decl.name)


def _must_exist(ref: Ref, within: Value, dynamic: bool) -> bool:
    """Whether it is an error in itself that `within` lacks what `ref` names."""
    expr = ref.expr.callee if type(ref.expr) is Call else ref.expr
    if is_key(expr) or (type(within) is Namespace and not within.paths):
        return False
    if type(within) is Instance and within.type.standard:
        return False  # A later version of the language, or a library, may add the member.
    if not dynamic or type(expr) is not Attr:
        return not dynamic
    if type(within) is Instance:
        return ref.kind == CALLS and within.type.kind == "class" and not isinstance(expr.base, Var | Super | TypeOf)
    return ref.kind == CALLS or (ref.kind == BINDS and (type(expr.base) is Module or expr.space == CALLABLE))


def _omits_void(resolver: Resolver, ref: Ref, found: Found) -> bool:
    """Whether the first argument that a call lacks may be left out, because its type is `void`."""
    given = len(ref.expr.args) if type(ref.expr) is Call else 0
    lacking = [(target.shape, param) for target in found.targets for param in target.shape.params[given : given + 1]]
    types = [each for decl, param in lacking for each in instances(resolver.declared(decl, param.type).value)]
    return any(each.type.standard and each.type.name == "Void" for each in types)


def _is_guessed(resolver: Resolver, key: Expr, site: Site) -> bool:
    """Whether the type that a literal is expected to have rests on a choice of overload or of type argument."""
    while isinstance(key, Attr) or (isinstance(key, Either) and key.options):
        key = key.base if isinstance(key, Attr) else key.options[0]
    if not isinstance(key, Expected | Input):
        return False
    callee = resolver.value(key.call.callee if isinstance(key, Expected) else key.function, site)
    if type(callee) is Class and type(callee.instance) is Instance and not callee.params:
        callee = calls.constructors(resolver, callee.instance, site)
    if type(callee) is Function:
        return len(callee.targets) != 1 or bool(callee.targets[0].shape.type_params)
    return type(callee) is not Lambda
