"""Declares the members that a class has without defining them: assigned fields, slots, a dataclass's constructor.

`self.size = 0` in a method declares the field `size`. `@dataclass class Box: size: int` is called as `Box(size)`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr, either
from gate.facts.file import (
    CALLS,
    INHERITS_PARAMS,
    KEYWORD_ONLY,
    NEW,
    OPEN,
    OPTIONAL,
    REQUIRED,
    STATED,
    WEAK,
    Param,
    ParamFlags,
)
from gate.languages.python.context import ClassBody, PythonContext
from gate.languages.python.expressions import position_member
from gate.languages.python.syntax import items_of, last_word, string_content
from gate.syntax.nodes import children, nth, squeezed, text

_MAX_VALUES = 4
"""How many assignments to one field give it a value. If a later one differs, it may also hold something unknown."""


def declare_assigned_fields(cx: PythonContext, own: ClassBody) -> None:
    """The fields that `self.name = ...` makes. Their values stay part of the methods that assign them."""
    for name, writes in own.assigned.items():
        symbol = cx.symbol(name, "field", writes[0].name, flags=WEAK)
        stated = [write for write in writes if write.annotation is not None][:1]
        if symbol > 0:
            # Only a stated type is part of the field's fingerprint.
            cx.outline.parts[symbol].nodes[-1:] = [write.annotation for write in stated if write.annotation is not None]
        if name in own.annotated:
            continue
        for write in stated or writes[:_MAX_VALUES]:
            many = not stated and any(x.widened(each.value) != x.widened(write.value) for each in writes[_MAX_VALUES:])
            value = either(write.value, UNKNOWN) if many else write.value
            decl = cx.declare(name, "field", symbol, value, table=own.table, flags=STATED if stated else WEAK)
            decl.scope = write.scope


def declare_slots(cx: PythonContext, own: ClassBody, body: Node) -> None:
    """A name in `__slots__` is a field even if no method assigns it."""
    for statement in children(body) if "__slots__" in own.names else ():
        right = statement.child_by_field_name("right")
        for item in items_of(right) if right is not None and text(nth(statement, 0)) == "__slots__" else ():
            name = string_content(item) or OPEN
            if name not in own.assigned:
                cx.declare(name, "field", value=NEVER, table=own.table, flags=WEAK)


def declare_constructor(cx: PythonContext, own: ClassBody, symbol: int, body: Node, options: str) -> None:
    """The constructor that is made from the fields. `options` is the text of the class's decorators and arguments."""
    if "init=False" in options:
        return
    params, class_flags = [], KEYWORD_ONLY * ("kw_only=True" in options) | OPTIONAL * ("total=False" in options)
    for statement in children(body):
        stated = text(statement.child_by_field_name("type")) if statement.type == "assignment" else ""
        if "KW_ONLY" in stated:  # `_: KW_ONLY` stands for the `*` of a signature.
            class_flags = KEYWORD_ONLY
        elif stated and "ClassVar" not in stated and (param := _parameter(own, statement, class_flags)):
            params.append(param)
    cx.declare(NEW, "constructor", symbol, table=own.table, flags=INHERITS_PARAMS, params=params)
    for at, param in enumerate(params if "NamedTuple" in own.bases else ()):
        cx.declare(position_member(at), "field", value=x.Attr(x.Table(own.table), param.name), table=own.table)
    if "__post_init__" in own.names:
        with cx.guard():
            cx.refer(x.Attr(x.Table(own.table), "__post_init__"), body, CALLS)


def _parameter(own: ClassBody, field: Node, class_flags: ParamFlags) -> Param | None:
    """The constructor's parameter for `size: int = field(default=0)`. None if it says `init=False`."""
    right = field.child_by_field_name("right")
    value = items_of(right)[0] if right is not None and right.type == "parenthesized_expression" else right
    options = squeezed(value) if last_word(value) == "field" else ""
    if "init=False" in options:
        return None
    has_default = any(word in options for word in ("default", "factory", "**")) if options else right is not None
    flags = REQUIRED if "kw_only=False" in options else class_flags | KEYWORD_ONLY * ("kw_only=True" in options)
    name, qualifier = text(nth(field, 0)), last_word(field.child_by_field_name("type"))
    if qualifier == "Required":  # In a TypedDict with `total=False`.
        flags = REQUIRED
    stated, given = own.annotated.get(name, (UNKNOWN, UNKNOWN))
    held = literals.default(_keyword(given, "default") if options else given) if has_default else None
    return Param(name, stated, flags | OPTIONAL * (has_default or qualifier == "NotRequired"), held)


def _keyword(call: Expr, name: str) -> Expr:
    if type(call) is not x.Call or name not in call.keywords:
        return UNKNOWN
    return call.args[call.keywords.index(name) - len(call.keywords)]
