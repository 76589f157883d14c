"""Lists the places where a symbol hands a value to something with a type: arguments, assignments, keys and results.

`return draw(total)` has two: `total` to the first parameter of `draw`, and the call's value to the symbol's result.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from gate.facts import exprs as x
from gate.facts.file import CALLS, OPTIONAL, REST, SIGNATURE_UNKNOWN, STATED, USES, Flow, Ref
from gate.languages.proofs import Use
from gate.languages.type_checks import Written
from gate.proofs import retyped
from gate.proofs.causes import quoted
from gate.proofs.edits import per_change
from gate.proofs.retyped import Affected, Body, affected, attempt
from gate.resolve import arguments, calls
from gate.resolve.assignability import NO, assignable
from gate.resolve.values import (
    NULL,
    OPAQUE,
    Class,
    Function,
    Instance,
    Lambda,
    Site,
    Target,
    Value,
    is_standard,
    may_be_null,
    options,
    substitute,
    union,
    widened,
    without_null,
)

if TYPE_CHECKING:
    from gate.proofs.change import Change

Key = tuple[str, str, int | str]
"""What finds a place again on the other side: its role, its name, and an argument's position or keyword."""


class Passing(Struct):
    key: Key
    line: int
    given: Written
    value: Value
    place: Written | None
    """How the wanted type is spelled, where that is known."""
    wanted: Value
    action: str
    """For a message: "passes {} as `total` of `draw`"."""
    target: str = ""
    """The id of the function or field that wants the type."""
    is_loose: bool = False
    """`wanted` is one overload's, or a local's inferred type, so null or a part of a union may be taken after all."""

    def blamed(self, change: Change, body: Body) -> str:
        """The id of the symbol whose new type is likely to have made the value a misfit, or ""."""
        is_target = self.target in retyped.retyped(change)
        return self.target if is_target else retyped.blamed(change, body, self.given, self.place)

    @property
    def name(self) -> str:
        return self.key[1] or "return"


class Compared:
    """The places of one affected symbol. Those of the base are worked out only when a rule asks."""

    def __init__(self, symbol: Affected) -> None:
        self.symbol, self.body = symbol, symbol.head
        self.passings = passings(symbol.head)
        self._earlier: dict[int, Mapping[Key, Sequence[Passing]]] = {}

    def at_base(self, passing: Passing) -> Sequence[Passing]:
        """The places with the same key in the symbol as the base had it."""
        return self._of(self.symbol.base).get(passing.key, ())

    def before_retyping(self, passing: Passing) -> Sequence[Passing]:
        """The same place among the declarations of the base. One local may be given to two functions of one name."""
        found = self._of(self.symbol.unchanged).get(passing.key, ())
        return [each for each in found if each.given.expr is passing.given.expr and each.line == passing.line]

    def _of(self, body: Body | None) -> Mapping[Key, Sequence[Passing]]:
        if id(body) not in self._earlier:
            found = self._earlier[id(body)] = defaultdict[Key, list[Passing]](list)
            for each in passings(body) if body is not None else ():
                found[each.key].append(each)
        return self._earlier[id(body)]


@per_change
def compared(change: Change) -> list[Compared]:
    return [Compared(each) for each in affected(change) if each.head.checks.is_checked(each.head.path)]


def passings(body: Body) -> list[Passing]:
    found: list[Passing] = []
    for ref in body.refs:
        if ref.kind == CALLS and type(ref.expr) is x.Call and ref.expr.args and not ref.guarded:
            found += attempt(_of_call, body, ref, ref.expr) or ()
    flows = [flow for flow in body.flows if flow.role != "operand"]
    return found + [each for flow in flows if (each := attempt(_of_flow, body, flow)) is not None]


def signatures(body: Body, call: x.Call, site: Site) -> Sequence[Target]:
    """The functions of the repository that a call may mean by its number of arguments. None, unless they are all."""
    resolver = body.resolver
    callee = without_null(resolver.value(call.callee, site))
    if type(callee) is Class and type(callee.instance) is Instance:
        callee = calls.constructors(resolver, callee.instance, site)
    if type(callee) is not Function or not callee.complete:
        return ()
    targets = resolver.semantics.calls.candidates(resolver, callee, call, site).targets
    for each in targets:
        # Beside `impl From<A> for B`, a macro or another crate may give `B` any other `from`.
        is_one_of_many = each.decl.scope.contract is not None and each.decl.receiver is not None and not each.bound
        is_unknown = (each.decl.flags | each.shape.flags) & SIGNATURE_UNKNOWN or each.decl.kind == "macro"
        if is_unknown or is_one_of_many or is_standard(each.decl):
            return ()
    return [each for each in targets if arguments.admits(arguments.parameters(each), call)]


def _of_call(body: Body, ref: Ref, call: x.Call) -> list[Passing]:
    resolver, site = body.resolver, body.site(ref.scope)
    if call.spread:
        call = resolver.semantics.calls.expand(resolver, call, site)
    if call.spread or is_exempt(body, ref, site):
        return []
    targets = signatures(body, call, site)
    if not all(resolver.semantics.calls.checks_arguments(each.decl, site) for each in targets):
        return []
    if not targets:
        return list(_of_function_value(body, ref, call, site))
    overloads = [list(_of_signature(body, ref, call, each, len(targets) > 1)) for each in targets]
    if len(overloads) == 1:
        return overloads[0]
    return min(overloads, key=lambda found: sum(assignable(resolver, one.value, one.wanted) is NO for one in found))


def _of_signature(body: Body, ref: Ref, call: x.Call, target: Target, is_loose: bool) -> Iterator[Passing]:
    resolver, site, shape = body.resolver, body.site(ref.scope), target.shape
    known = {} if target.inferred else target.bindings or {}
    bindings = {name: value for name, value in known.items() if name not in shape.type_params}
    home, name = Site(shape.path, shape.scope), x.last_name(call)
    labels: list[int | str] = [*range(len(call.args) - len(call.keywords)), *call.keywords]
    for label, arg, param in zip(labels, call.args, arguments.assign(arguments.parameters(target), call), strict=True):
        # Where there are overloads, an array may stand for all the arguments of a variadic parameter.
        if param is None or (param.flags & REST and resolver.semantics.calls.overloads):
            continue
        stated = resolver.declared(shape, param.type).value
        if stated is not OPAQUE and param.flags & OPTIONAL and body.checks.defaults_replace_null:
            stated = union([stated, NULL])
        value = OPAQUE if stated is OPAQUE else body.checks.value_of(resolver, arg, site)
        what = f"`{param.name}`" if param.name else _ordinal(label)
        action = f"passes {{}} as {what} of {quoted(target.decl.id) if target.decl.symbol else f'`{name}`'}"
        yield Passing(
            ("argument", name, label), ref.line, Written(arg, site), value, Written(param.type, home),
            substitute(stated, bindings), action, target.decl.id if target.decl.symbol else "", is_loose,
        )  # fmt: skip


def _of_function_value(body: Body, ref: Ref, call: x.Call, site: Site) -> Iterator[Passing]:
    """A call of a field or a variable whose stated type is a function's, as `props.onPick(id)`."""
    found, name = body.resolver.find(call.callee, site), x.last_name(call)
    callee = without_null(found.value)
    if type(callee) is not Lambda or call.keywords or len(found.targets) != 1 or not _is_stated(body, found.targets):
        return
    for at, (arg, wanted) in enumerate(zip(call.args, callee.params, strict=False)):
        value, action = body.checks.value_of(body.resolver, arg, site), f"passes {{}} as {_ordinal(at)} of `{name}`"
        yield Passing(
            ("argument", name, at), ref.line, Written(arg, site), value, None, wanted, action, found.targets[0].decl.id
        )


def _of_flow(body: Body, flow: Flow) -> Passing | None:
    resolver, site = body.resolver, body.site(flow.scope)
    found = resolver.find(flow.wanted, site)
    wanted = body.checks.value_of(resolver, flow.wanted, site)
    wanted = wanted if body.checks.has_unions else widened(wanted)
    is_member = type(flow.wanted) is x.Attr
    if wanted is OPAQUE or is_exempt(body, Ref(flow.owner, USES, flow.wanted, flow.scope, flow.line, 0), site):
        return None
    if is_member and body.checks.infers_fields and not _is_stated(body, found.targets):
        if body.checks.doubt(body.path, OPAQUE, wanted) is not None or not found.targets:
            return None
        # `const options = { mode: "a" }` takes any string for `mode` later.
        wanted = union([*map(widened, options(wanted)), *[NULL] * may_be_null(wanted)])
    target = next((each.decl.id for each in found.targets if each.decl.symbol and not is_standard(each.decl)), "")
    what = quoted(target) if is_member and target.endswith(f".{flow.name.rpartition('.')[2]}") else f"`{flow.name}`"
    action = {"returned": "returns {}", "assigned": f"assigns {{}} to {what}", "key": f"gives {{}} for {what}"}
    return Passing(
        (flow.role, flow.name, 0), flow.line, Written(flow.value, site),
        body.checks.value_of(resolver, flow.value, site), Written(flow.wanted, site), wanted,
        action[flow.role] if flow.name or flow.role == "returned" else "stores {}", target if is_member else "",
        is_loose=flow.role == "assigned" and _is_inferred(flow),
    )  # fmt: skip


def _is_inferred(flow: Flow) -> bool:
    """After `var tag = type.Name`, assigning to `tag` is held against `type.Name`."""
    is_value = isinstance(flow.wanted, x.Call | x.Attr | x.Name)
    return is_value and x.last_name(flow.wanted) != flow.name.rpartition(".")[2]


def _is_stated(body: Body, targets: Sequence[Target]) -> bool:
    """Whether the source writes the type of these fields. A method's is always written, and a prelude's is loose."""
    if not targets or any(is_standard(each.decl) for each in targets):
        return False
    return not body.checks.infers_fields or all(each.decl.flags & STATED for each in targets)


def is_exempt(body: Body, ref: Ref, site: Site) -> bool:
    resolver, proofs = body.resolver, body.file.proofs
    found = calls.call(resolver, ref.expr, site, False) if type(ref.expr) is x.Call else resolver.find(ref.expr, site)
    use = Use(body.id, ref, found, site, resolver, proofs)
    return proofs.is_exempt(use, use.name)


def _ordinal(label: int | str) -> str:
    return f"argument {label + 1}" if isinstance(label, int) else f"`{label}`"
