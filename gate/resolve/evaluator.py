"""Evaluates expressions, by handing each kind to the part that knows it.

For `Attr(Name("cart"), "total")`, `scopes` finds `cart`, and `members` finds `total` on its value.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from typing import Any

from gate.facts import exprs as x
from gate.facts.exprs import Expr, Space
from gate.facts.file import FILE, FUNCTION_KINDS, PROTOTYPE, TYPE_KINDS, Decl, table_key
from gate.resolve import calls, generics, literals, members, narrowing, scopes, spaces
from gate.resolve.frameworks import NO_FRAMEWORKS, Frameworks
from gate.resolve.resolver import prelude_path
from gate.resolve.semantics import Semantics
from gate.resolve.values import (
    FOUND,
    NOT_LISTED,
    NULL,
    OPAQUE,
    Class,
    External,
    Found,
    Function,
    Inherited,
    Instance,
    Lambda,
    MissingModule,
    Namespace,
    Record,
    Site,
    Target,
    Tuple,
    TypeDef,
    Union,
    Value,
    Variable,
    bound,
    concrete,
    may_be_null,
    options,
    substitute,
    union,
)
from gate.resolve.view import View

_NOTHING = Found(OPAQUE)


class Evaluator:
    """The `Resolver` of one language family, over one view of the repository."""

    def __init__(self, view: View, semantics: Semantics, frameworks: Frameworks = NO_FRAMEWORKS) -> None:
        self.view, self.semantics, self.frameworks = view, semantics, frameworks
        self.prelude = table_key(FILE, prelude_path(semantics.family))
        self._types: dict[int, Value] = {}
        """By `id(decl)`. One object for each type lets `values.identity` compare types by `id` too."""

    def find(self, expr: Expr, site: Site) -> Found:
        known = site.results.get(id(expr))
        if known is not None:
            return known[1]
        if type(expr) is x.Attr:
            found = members.member(self, self.find(expr.base, site).value, expr.name, expr.space, site)
        elif type(expr) is x.Name:
            found = scopes.lookup(self, expr.name, expr.space, site)
        elif type(expr) is x.Unknown:
            found = _NOTHING
        elif type(expr) is x.Call:
            found = calls.call(self, expr, site)
        elif type(expr) is x.Builtin:
            found = self.builtin(expr.name)
        else:
            found = Found(_EVALUATE[type(expr)](self, expr, site))
        site.results[id(expr)] = (expr, found)
        return found

    def value(self, expr: Expr, site: Site) -> Value:
        return self.find(expr, site).value

    def member(self, value: Value, name: str, space: Space, site: Site) -> Found:
        return members.member(self, value, name, space, site)

    def builtin(self, name: str, space: Space = x.TYPE) -> Found:
        return self.view.memo(("builtin", name, space), NOT_LISTED, self._builtin, name, space)

    def _builtin(self, name: str, space: Space) -> Found:
        decls = spaces.preferred(self.view.get(self.prelude, name), space)
        return self.reach([Target(decl, decl) for decl in decls], space) if decls else Found(External(name))

    def declared(self, decl: Decl, expr: Expr) -> Found:
        if type(expr) is x.Unknown:
            return _NOTHING
        return self.view.memo((id(decl), id(expr)), _NOTHING, self._declared, decl, expr)

    def _declared(self, decl: Decl, expr: Expr) -> Found:
        return self.find(expr, Site(decl.path, decl.scope))

    def reach(self, targets: Sequence[Target], space: Space = x.ANY, complete: bool = True) -> Found:
        if len(targets) == 1:
            decl = targets[0].decl
            if decl.kind in FUNCTION_KINDS:
                return Found(Function((targets[0],), complete), (targets[0],))
            if decl.kind == "alias" and complete:
                meant = self._aliased(decl, space)
                return Found(meant.value, meant.targets)
            if decl.members and decl.kind != "alias":
                return Found(self._type(decl), (targets[0],))
        reached: list[Target] = []
        values: list[Value] = []
        functions: list[Target] = []
        types: dict[str, list[Decl]] = {}
        alternates = self.alternates(targets)
        for target in _join_prototypes(targets) if len(targets) > 1 else targets:
            decl = target.decl
            if decl.kind == "alias":
                meant = self._aliased(decl, space)
                reached += meant.targets
                if type(meant.value) is Function:
                    functions += meant.value.targets
                    complete = complete and meant.value.complete
                else:
                    values.append(meant.value)
                continue
            reached.append(target)
            if decl.kind in FUNCTION_KINDS:
                functions.append(target)
            elif decl.members:
                types.setdefault(table_key(decl.members, decl.path), []).append(decl)
            elif id(decl) not in alternates:
                held = substitute(self.declared(target.shape, target.shape.value).value, target.bindings)
                values.append(Class(held, decl.type_params) if decl.kind in TYPE_KINDS else held)
        if functions:
            values.append(Function(tuple(functions), complete))
        for table, decls in types.items():
            values.append(self._type(decls[0]) if len(decls) == 1 else _type_value(table, decls))
        return Found(values[0] if len(values) == 1 else union(values), tuple(reached))

    def _type(self, decl: Decl) -> Value:
        value = self._types.get(id(decl))
        if value is None:
            value = self._types[id(decl)] = _type_value(table_key(decl.members, decl.path), [decl])
        return value

    def alternates(self, targets: Sequence[Target]) -> Container[int]:
        if len(targets) < 2:
            return ()
        unusual = {id(target.decl) for target in targets if self.semantics.modules.is_alternate(self, target.decl)}
        usual = {target.decl.name for target in targets if id(target.decl) not in unusual} if unusual else ()
        return {id(target.decl) for target in targets if target.decl.name in usual} & unusual

    def _aliased(self, decl: Decl, space: Space) -> Found:
        meant = self.view.memo((id(decl), space), _NOTHING, self._follow, decl, space)
        return meant if meant.state == FOUND else Found(meant.value)

    def _follow(self, decl: Decl, space: Space) -> Found:
        """What an alias means in `space`: `import { Box }` can bring in both an interface and a constant."""
        expr = decl.value
        if type(expr) is x.Attr and expr.space == x.ANY:
            expr = x.Attr(expr.base, expr.name, space)
        elif type(expr) is x.Name and expr.space == x.ANY:
            expr = x.Name(expr.name, space)
        return self._declared(decl, expr)

    def instance(self, type_: Value, args: tuple[Value, ...] = (), declared: bool = True) -> Value:
        if type(type_) is Class:
            value = substitute(type_.instance, bound(type_.params, args)) if type_.params else type_.instance
            if type(value) is not Instance:
                return value
            return self.semantics.members.adapt(self, Instance(value.type, value.args, declared, value.literal))
        if type(type_) is Union:
            return union([self.instance(option, args, declared) for option in type_.options])
        if type(type_) is External or type(type_) is MissingModule:
            return External(type_.name, args)
        return type_ if type(type_) is Variable or type_ is NULL else OPAQUE

    def _of(self, expr: x.Of, site: Site) -> Value:
        """`Box<A>` as a value. Type arguments that are left out take their defaults, as in `class Box<T = string>`."""
        found, args = self.find(expr.type, site), self._values(expr.args, site) if expr.args else ()
        decl = found.targets[0].decl if found.targets else None
        if decl is not None and decl.kind in TYPE_KINDS and len(args) < len(decl.params) == len(decl.type_params):
            for param in decl.params[len(args) :]:
                given = dict(zip(decl.type_params, args, strict=False))
                args += (substitute(self.declared(decl, param.type).value, given),)
        return self.instance(found.value, args)

    def _values(self, items: tuple[Expr, ...], site: Site) -> tuple[Value, ...]:
        return tuple([self.find(item, site).value for item in items])

    def _item(self, expr: x.Item, site: Site) -> Value:
        picked: list[Value] = []
        for option in options(concrete(self.value(expr.base, site))):
            if type(option) is Tuple:
                items = option.items
            elif expr.generic and isinstance(option, Instance | External):
                items = option.args
            else:
                picked.append(self.value(expr.otherwise, site))
                continue
            picked.append(items[expr.index] if -len(items) <= expr.index < len(items) else OPAQUE)
        return union(picked)

    def _unwrap(self, expr: x.Unwrap, site: Site) -> Value:
        value = self.value(expr.base, site)
        held = [members.content(self, base, expr.member, site) or base for base in options(value)]
        return union([*held, NULL] if may_be_null(value) else held)


def _type_value(table: str, decls: list[Decl]) -> Value:
    first = decls[0]
    if first.kind in ("module", "namespace"):
        return Namespace(first.name, (table,))
    type_ = TypeDef(table, tuple(decls))
    return Class(type_.generic, type_.params) if first.kind in TYPE_KINDS else type_.generic


def _join_prototypes(targets: Sequence[Target]) -> Sequence[Target]:
    """Lead each prototype to its definition, which takes on the prototype's defaults."""
    prototypes = [target for target in targets if target.decl.flags & PROTOTYPE]
    if not prototypes:
        return targets
    joined: list[Target] = []
    used: set[str] = set()
    keys = {target.decl.key for target in targets if not target.decl.flags & PROTOTYPE}
    for target in targets:
        decl = target.decl
        if decl.flags & PROTOTYPE:
            continue
        matches = [each for each in prototypes if each.decl.key == decl.key]
        if not matches and (decl.receiver is not None or decl.scope.this is None):
            # The two may spell one type differently. A member that is defined inside its type has no prototype.
            alike = [p for p in prototypes if p.decl.key not in keys and len(p.decl.params) == len(decl.params)]
            matches = alike if len({each.decl.key for each in alike}) == 1 else []
        if matches:
            first = matches[0]
            used.add(first.decl.key)
            shape = decl if decl.members else first.decl
            target = Target(decl, shape, first.bindings, first.receiver, first.bound, first.inferred)
        joined.append(target)
    return joined + [target for target in prototypes if target.decl.key not in used]


def _table(resolver: Evaluator, expr: x.Table, site: Site) -> Value:
    return Namespace("", (table_key(expr.key, site.path),))


_EVALUATE: dict[type, Callable[[Evaluator, Any, Site], Value]] = {
    x.Of: Evaluator._of,
    x.Item: Evaluator._item,
    x.Unwrap: Evaluator._unwrap,
    x.Table: _table,
    x.Expected: calls.expected,
    x.Module: lambda r, e, site: r.semantics.modules.find_module(r, e, site),
    x.TypeOf: lambda r, e, site: Class(r.value(e.value, site)),
    x.Super: lambda r, e, site: Inherited(r.value(e.value, site)),
    x.Either: lambda r, e, site: union(r._values(e.options, site)),
    x.TupleOf: lambda r, e, site: Tuple(r._values(e.items, site)),
    x.Shape: lambda r, e, site: Record(e.names, r._values(e.values, site), e.complete),
    x.Func: lambda r, e, site: Lambda(r._values(e.params, site), r.value(e.returns, site)),
    x.Input: lambda r, e, site: generics.parameter(r, r.value(e.function, site), e.index, site),
    **dict.fromkeys((x.Fills, x.Lists, x.Taken), lambda r, e, site: OPAQUE),
    x.Null: lambda r, e, site: NULL,
    x.Text: literals.text,
    x.Concat: literals.joined,
    x.Keyed: literals.keyed,
    x.Narrowed: narrowing.narrowed,
    x.Indirect: lambda r, e, site: r.value(e.value, site),
    x.Intrinsic: lambda r, e, site: r.semantics.intrinsics[e.operation](r, e, site),
    x.Var: lambda r, e, site: Variable(e.name, r.value(e.bound, site)),
}
