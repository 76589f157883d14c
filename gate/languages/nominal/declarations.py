"""Publishes what nominal languages declare alike: namespaces, bases and type parameters.

For `class Box<T extends Item> extends Base`, `T` becomes a variable bound by `Item`, and the use of `Base` an EXTENDS.
"""

from __future__ import annotations

from collections.abc import Sequence

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import REST, SHARED, Param, Scope
from gate.languages.nominal.context import NominalContext

UNTYPED_METHODS = "Methods"
"""In a prelude, fields of this type list methods whose signatures do not matter."""
ANY_ARGUMENTS = (Param("", UNKNOWN, REST),)

_MAX_SIGNATURE = 240
"""Characters of a signature that are shown."""
_MAX_HEADER_BYTES = 1000
"""How much source is read to fill them."""


def publish_namespace(cx: NominalContext, table: str, name: str, members: str = "") -> None:
    """Publish a namespace, which any number of files may do."""
    cx.declare(name, "namespace", table=table, flags=SHARED, members=members).scope = Scope("")


def show_as(cx: NominalContext, symbol: int, start: int, end: int) -> None:
    """Show a symbol by this part of the source, such as its header without the annotations."""
    words = cx.outline.words(start, min(end, start + _MAX_HEADER_BYTES))
    cx.symbols[symbol].signature = (
        words.replace("( ", "(").replace(" )", ")").removesuffix("=>").rstrip(" ;=")[:_MAX_SIGNATURE]
    )


def type_names_used(cx: NominalContext) -> tuple[Expr, ...]:
    """The free names of the file that a wildcard import may have supplied as types."""
    roots = [ref.expr.callee if type(ref.expr) is x.Call else ref.expr for ref in cx.refs]
    names = {root.name for root in roots if type(root) is x.Name and root.space != x.CALLABLE}
    return tuple([x.Name(name) for name in sorted(names) if name[:1].isupper()])


def bind_type_parameter(cx: NominalContext, name: str, bound: Expr = UNKNOWN) -> x.Var:
    """Bring a type parameter into scope. It is the local `<T>`, so that it hides no variable called `T`."""
    # A type parameter may be called `Self`, which is the resolver's name for the receiver.
    value = x.Var(name if name != x.SELF else f"{name}'", bound)
    cx.locals.bind(f"<{name}>", value)
    return value


def publish_bounds(cx: NominalContext, variables: Sequence[x.Var], members: str) -> list[x.Var]:
    """Publish the bounds of a type's parameters in its table `members`, and bind the parameters to those.

    The `Item` of `class Box<T extends Item>` is then looked up outside `Box`. A lookup inside would search the bases
    of `Box`, which may in turn need `T`.
    """
    for each in variables:
        if each.bound is not UNKNOWN:
            cx.declare(f"<{each.name}>", "variable", value=each.bound, table=members)
    return [
        each
        if each.bound is UNKNOWN
        else bind_type_parameter(cx, each.name.rstrip("'"), x.Attr(x.Table(members), f"<{each.name}>"))
        for each in variables
    ]


def find_type_parameter(cx: NominalContext, name: str) -> Expr | None:
    return cx.locals.get(f"<{name}>")


def constant_value(stated: Expr, initial: Expr) -> Expr:
    """`String BASE = "/api"` keeps its text. Any other constant is just of its type."""
    return initial if type(initial) in (x.Text, x.Concat) and x.last_name(stated) == "String" else stated
