"""Records what is needed to hold a literal dictionary against a `TypedDict`.

`return {"system": "linux"}` in a function that returns `Facts` gives a `Facts` the key `system`.

Whether `Facts` is a `TypedDict` may depend on another file, so `shapes.py` decides that.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.shapes import require_keys
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.languages.python.values import OPTIONAL_KEYS
from gate.syntax.nodes import children, nth, squeezed, text

_LITERALS = ("dictionary", "call")
"""`{"id": 1}` or `dict(id=1)`. A local that holds one may have been given more keys since."""


def require_dictionary(cx: Context, value: Expr, wanted: Expr, node: Node | None) -> None:
    """Record that `value`, if `node` spells it as a literal, stands for a `wanted`. So do the literals inside it."""
    if type(value) is not x.Keyed or node is None or node.type not in _LITERALS or wanted is x.UNKNOWN:
        return
    if type(wanted) is x.Of and x.last_name(wanted) in ("dict", "Dict", "Mapping"):
        return
    keys = dict(zip(value.keys.names, value.keys.values, strict=True))
    require_keys(cx, wanted, node, keys, is_open=not value.keys.complete)
    for pair in children(node) if node.type == "dictionary" else ():
        key, inner = text(nth(pair, 0))[1:-1], nth(pair, -1)
        if pair.type == "pair" and key in keys:
            require_dictionary(cx, keys[key], x.Attr(wanted, key), inner)


def declare_optional_keys(cx: Context, table: str, args: list[Node], body: Node) -> None:
    """The fields that are `NotRequired`, or under `total=False` and not `Required`."""
    is_total = "total=False" not in map(squeezed, args)
    if is_total and cx.source.find(b"NotRequired", body.start_byte, body.end_byte) < 0:
        return
    stated = {text(nth(each, 0)): text(each.child_by_field_name("type")) for each in children(body)}
    optional = [
        name for name, type_ in stated.items() if "NotRequired[" in type_ or not (is_total or "Required[" in type_)
    ]
    cx.declare(OPTIONAL_KEYS, "marker", table=table, data=optional)
