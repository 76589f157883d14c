"""Tells where a value comes from, and whether its symbol may have tested it.

In `def show(total: int | None): draw(total)`, the argument is the parameter `total`, and nothing tests it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.facts import exprs as x
from gate.facts.file import COMPARED, TESTED, Param
from gate.proofs.retyped import Body
from gate.resolve.values import OPAQUE, Value, options


def untested(expr: x.Expr) -> x.Expr:
    while isinstance(expr, x.Narrowed | x.Indirect):
        expr = expr.value
    return expr


def is_known(value: Value) -> bool:
    return bool(options(value)) and OPAQUE not in options(value)


def own_parameter(body: Body, expr: x.Expr) -> Param | None:
    """The parameter that `expr` is. A local is replaced by what it holds, which for a parameter is its very type."""
    expr = untested(expr)
    found = [param for decl in body.decls for param in decl.params if param.type is expr]
    return found[0] if len({param.name for param in found}) == 1 else None


def is_declared(body: Body, expr: x.Expr) -> bool:
    """Whether a value comes straight from a declaration. A local that several branches assign is followed loosely."""
    return own_parameter(body, expr) is not None or _source(expr) is not None


def is_tested(body: Body, expr: x.Expr) -> bool:
    """Whether the symbol tests a result or a member anywhere, perhaps in a way that narrowing does not follow."""
    spelled = x.spelling(untested(expr))
    tests = [ref.expr for ref in body.refs if ref.usage & (TESTED | COMPARED)] if any(spelled) else ()
    return any(x.spelling(each) == spelled for test in tests for each in _tested_parts(test))


def _tested_parts(test: x.Expr) -> Iterator[x.Expr]:
    """A test of `state.cart?.isOpen` is one of `state.cart` too."""
    yield test
    while isinstance(test, x.Attr | x.Call | x.Narrowed):
        if isinstance(test, x.Narrowed):
            yield (test := test.value)
        else:
            test = test.base if isinstance(test, x.Attr) else test.callee


def is_in_a_condition(body: Body, name: str) -> bool:
    """Like `is_tested`, for a parameter, whose uses are no references."""
    symbol = body.file.facts.symbols[body.owner]
    text = "\n".join(body.side.text(body.path).split("\n")[symbol.start_line - 1 : symbol.end_line])
    word = re.escape(name.lstrip("#$"))
    return bool(
        re.search(
            rf"\b(if|switch|match|while|assert|typeof)\b.*\b{word}\b|\b{word}(\.\w+)? *([!=]==?|&&|\? |\?\?=|\|\|=)",
            text,
        )
    )


def described(body: Body, expr: x.Expr) -> str:
    """For a message, such as: the result of `pick`."""
    if (param := own_parameter(body, expr)) is not None and param.name:
        return f"`{param.name}`"
    source = _source(expr)
    name = x.last_name(source) if source is not None else ""
    is_spelled = name and not name.startswith("__")  # C#'s `await` reads the prelude's own `__Result`.
    return "a value" if not is_spelled else f"the result of `{name}`" if type(source) is x.Call else f"`{name}`"


def _source(expr: x.Expr) -> x.Expr | None:
    """The call, member or name that gives a value, behind any `await` or local of a stated type."""
    expr = untested(expr)
    while isinstance(expr, x.Unwrap) or (type(expr) is x.Intrinsic and expr.name and expr.args):
        expr = untested(expr.base if isinstance(expr, x.Unwrap) else expr.args[-1])
    is_named = isinstance(expr, x.Attr | x.Name) or (type(expr) is x.Call and not expr.new)
    return expr if is_named and x.last_name(expr).lstrip("#$").isidentifier() else None
