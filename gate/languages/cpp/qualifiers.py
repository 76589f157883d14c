"""Chooses among overloads that differ only in `const`, `&` and `&&`.

On a `const Cart& cart`, `cart.items()` means `items() const`. Values do not carry qualifiers, so these are read from
expressions: a constant type is wrapped in the intrinsic `CONSTANT`.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.exprs import SELF, Expr
from gate.facts.file import scopes_of
from gate.languages.cpp.tables import CONST, CONSTANT, ELEMENT, IN_CONST, MEMBER, OPERATOR, POINTEE, POINTER
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import Site, Target

THIS = x.Var(SELF)
_QUALIFIER = lazy(r"const |&| const$")


def choose(
    resolver: Resolver, targets: Sequence[Target], receiver: Expr, args: Sequence[Expr], site: Site
) -> list[Target]:
    """Of each group of overloads that are equal but for their qualifiers, the one that suits the call best."""
    groups: dict[str, set[str]] = {}
    for target in targets:
        groups.setdefault(_QUALIFIER.sub("", target.shape.key), set()).add(target.shape.key)
    if all(len(keys) == 1 for keys in groups.values()):
        return list(targets)
    costs = {target.shape.key: _cost(resolver, target, receiver, args, site) for target in targets}
    kept = {min(sorted(keys), key=costs.__getitem__) for keys in groups.values()}
    return [target for target in targets if target.shape.key in kept]


def operand_of(expr: Expr) -> Expr:
    """`it` for `++it` or `it + 1`, which have its type and its qualifiers."""
    return expr.value if type(expr) is x.Indirect else expr


def _cost(resolver: Resolver, target: Target, receiver: Expr, args: Sequence[Expr], site: Site) -> int:
    """How badly the qualifiers suit: a temporary prefers `T&&`, and a constant `const T&`."""
    cost = int(bool(target.shape.flags & CONST) != _is_const(resolver, receiver, site, False))
    for spelled, arg in zip(target.shape.key.split(","), args, strict=False):
        arg = operand_of(arg)
        temporary = type(arg) is x.Call and type(arg.callee) is not x.Intrinsic
        if "&&" in spelled:
            cost += 0 if temporary else 2
        elif temporary and "&" in spelled:
            cost += 1 if spelled.startswith("const ") else 2
        else:
            cost += spelled.startswith("const ") != _is_const(resolver, arg, site, "*" in spelled)
    return cost


def _is_const(resolver: Resolver, expr: Expr, site: Site, through: bool) -> bool:
    """Whether a value is constant, or with `through`, what it points to or holds."""
    expr = operand_of(expr)
    if type(expr) is x.Var:
        return expr.name == SELF and any(scope.table == IN_CONST for scope in scopes_of(site.scope))
    if type(expr) is x.Of and expr.type == x.Builtin(POINTER):
        return through and _is_const(resolver, expr.args[0], site, False)
    if type(expr) is x.Intrinsic and expr.operation in (POINTEE, ELEMENT):
        return _is_const(resolver, expr.args[0], site, True)
    if not isinstance(expr, x.Name | x.Attr | x.Call):
        return _says_const(expr, through)
    targets = resolver.find(expr, site).targets
    callee = expr.callee if type(expr) is x.Call else None
    if type(callee) is x.Intrinsic and callee.operation == OPERATOR and not (targets and targets[-1].decl.symbol):
        return _is_const(resolver, callee.args[0], site, True)
    if not targets:
        return False
    shape = targets[-1].shape
    if shape.kind == "field" and shape.flags & MEMBER and not through:
        owner = expr.base if type(expr) is x.Attr else THIS
        return _says_const(shape.value, through) or _is_const(resolver, owner, site, False)
    return _says_const(shape.value, through)


def _says_const(expr: Expr, through: bool) -> bool:
    expr = x.widened(expr)
    if type(expr) is x.Intrinsic and expr.operation == CONSTANT:
        return not through or _says_const(expr.args[0], through)
    return through and type(expr) is x.Of and bool(expr.args) and _says_const(expr.args[0], False)
