"""Records where the source counts on a value's shape: the keys of a literal, or the parts of what is taken apart.

`save({ id: 1 })` requires that the parameter's type has `id` and requires no other key. `a, b = pair()` requires two.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, Operation
from gate.facts.file import CONFORMS

_SAY_NOTHING = (x.Unknown, x.Null, x.Text, x.Concat, x.Func)
"""Values whose shape is unknown, or stands written where they are used."""
_OPERATORS = frozenset({"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "===", "!=="})


def require_keys(
    cx: Context,
    wanted: Expr,
    node: Node,
    keys: Mapping[str, Expr] | Iterable[str],
    *,
    is_open: bool = False,
    implied: Sequence[str] = (),
) -> None:
    """Record that the literal or tag at `node` stands for a `wanted`.

    `keys` may map to their values, since `kind: "circle"` picks one type of a union. With `is_open` the literal may
    have further keys, as through a spread. `implied` are keys that it has and `wanted` need not, such as `children`.
    """
    if wanted is UNKNOWN:
        return
    given = keys if isinstance(keys, Mapping) else dict.fromkeys(keys, UNKNOWN)
    values = tuple([value if type(value) is x.Text else UNKNOWN for value in given.values()])
    cx.refer(x.Fills(wanted, x.Shape(tuple(given), values, not is_open), tuple(implied)), node, CONFORMS)


def require_positions(cx: Context, wanted: Expr, node: Node, count: int) -> None:
    """Record that the literal at `node` gives a `wanted` its first `count` fields by position, as `{1, 2}` does."""
    if wanted is not UNKNOWN and count:
        cx.refer(x.Lists(wanted, count), node, CONFORMS)


def require_support(cx: Context, value: Expr, operation: Operation, node: Node | None) -> Expr:
    """Record that `value` is indexed, iterated over or spread at `node`, and give it back."""
    if node is not None and type(value) not in _SAY_NOTHING and not x.is_builtin(value):
        cx.refer(x.Taken(value, operation), node, CONFORMS)
    return value


def require_parts(cx: Context, value: Expr, node: Node, count: int, *, or_more: bool = False) -> None:
    """Record that the pattern at `node` takes `count` parts of `value`. `or_more` is for one such as `a, *rest`."""
    if type(value) not in _SAY_NOTHING and not (type(value) is x.TupleOf and len(value.items) == count):
        cx.refer(x.Taken(value, "unpacked", count, or_more), node, CONFORMS)


def require_operands(cx: Context, operator: str, left: Expr, right: Expr, node: Node | None) -> None:
    """Record that two values meet at an operator, if a declaration elsewhere can give one of them another type."""
    is_judged = operator in _OPERATORS and left is not x.NULL and right is not x.NULL
    if is_judged and not (x.is_builtin(left) and x.is_builtin(right)):
        cx.flow("operand", operator, left, right, node)
