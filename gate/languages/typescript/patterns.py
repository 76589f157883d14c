"""Gives values to names, members and destructuring patterns.

`const { id, tags: [first] } = user` binds `id` to `user.id`, and `first` to an element of `user.tags`.
"""

from __future__ import annotations

from typing import Literal

from tree_sitter import Node

from gate.extract.shapes import require_parts
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import ASSIGNED, FILE, STORED, UNPACKED, USES, WEAK, WRITES
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import constructor_field_symbol, define, jsdoc_types, new_table
from gate.languages.typescript.expressions import read_receiver
from gate.languages.typescript.narrowing import note_assignment
from gate.languages.typescript.references import refer_to_import, refer_to_member
from gate.languages.typescript.syntax import bound_names, required_module
from gate.languages.typescript.values import MAX_ASSIGNED_SIZE, initial, non_null, part_of, type_local
from gate.syntax.nodes import children, nth, text

_MAX_FIELD_ASSIGNMENTS = 3
"""So many assignments to one field say what it holds. Later ones are only references."""
_NEVER_NULL = ("new_expression", "object", "array", "string", "template_string", "number")
Storing = Literal["assigned", "inferred", "stated"]
"""`a = 1` assigns, `let a = 1` declares a local with an inferred type, and `let a: T` one with a stated type."""


def read_local_variable(cx: TypeScriptContext, declarator: Node, hoisted: bool) -> None:
    """`hoisted` is for `var`, whose names are bound already."""
    pattern, given = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
    annotation = declarator.child_by_field_name("type")
    stated = cx.expr(annotation)
    value = cx.expecting(stated, given)
    if annotation is not None:
        cx.flow("assigned", text(pattern), value, stated, pattern)
        store(cx, pattern, stated, "stated")
        if given is not None and given.type in _NEVER_NULL:
            cx.locals.assign(text(pattern), value)
    elif required_module(given) is not None or _is_awaited_import(given):
        for name, part in import_pattern(cx, pattern, value):
            cx.locals.bind(text(name), _local_import(cx, text(name), part))
            cx.locals.bind(type_local(text(name)), cx.locals.get(text(name)) or UNKNOWN)
    elif given is not None or not hoisted:
        value = jsdoc_types(cx, declarator).get("@type", value)
        store(cx, pattern, initial(value), "assigned" if hoisted else "inferred")


def _is_awaited_import(node: Node | None) -> bool:
    inner = nth(node, 0) if node is not None and node.type == "await_expression" else None
    return inner is not None and inner.type == "call_expression" and inner.children[0].type == "import"


def _local_import(cx: TypeScriptContext, name: str, value: Expr) -> Expr:
    """An alias for `const { a } = require("b")` in a function. A missing `a` is reported there, not at each use."""
    table = new_table(cx)
    cx.alias(name, value, table=table)
    return x.Attr(x.Table(table), name)


def import_pattern(cx: TypeScriptContext, pattern: Node | None, module: Expr) -> list[tuple[Node, Expr]]:
    """The names that `const {a, b: c} = require(...)` declares, with what each stands for."""
    if pattern is None or pattern.type != "object_pattern":
        simple = pattern is not None and not pattern.named_child_count
        return [(name, module if simple else UNKNOWN) for name in bound_names(pattern)]
    found = []
    for part in children(pattern):
        key, target, default = _split_property(part)
        cx.expr(default)
        with cx.guard(default is not None):
            value = refer_to_import(cx, module, key) if key is not None else UNKNOWN
        found += import_pattern(cx, target, value) if key else [(name, value) for name in bound_names(part)]
    return found


def _split_property(part: Node) -> tuple[Node | None, Node | None, Node | None]:
    """The key, the target and the default of one part of an object pattern."""
    if part.type == "rest_pattern":
        return None, nth(part, 0), None
    key = part.child_by_field_name("key")
    target = part.child_by_field_name("value") or part
    default = None
    if target.type.endswith("assignment_pattern"):
        target, default = target.named_children[0], target.child_by_field_name("right")
    return (None if key and key.type == "computed_property_name" else key or target), target, default


def unpack(cx: TypeScriptContext, target: Node | None, value: Expr) -> list[tuple[Node, Expr]]:
    """The simple targets inside a pattern, each with its part of `value`."""
    kind = target.type if target is not None else ""
    if target is None or kind == "rest_pattern":
        return unpack(cx, nth(target, 0), UNKNOWN) if target is not None else []
    if kind == "assignment_pattern":
        cx.expecting(value, target.child_by_field_name("right"))
        return unpack(cx, nth(target, 0), non_null(value))
    found = []
    if kind in ("object_pattern", "array_pattern"):
        cx.use(value, UNPACKED)
    if kind == "object_pattern":
        for part in children(target):
            key, inner, default = _split_property(part)
            if key is None:
                cx.field(part, "key")
            with cx.guard(default is not None and not cx.is_typed):
                held = refer_to_member(cx, value, key) if key is not None else UNKNOWN
            if default is not None and cx.expecting(held, default) is not NULL:
                held = non_null(held)
            found += unpack(cx, inner, either(value, UNKNOWN) if part.type == "rest_pattern" else held)
    elif kind == "array_pattern":
        position = needed = 0
        for part in target.children:
            position += part.type == ","
            if part.is_named and not part.is_extra:
                needed = needed if part.type in ("rest_pattern", "assignment_pattern") else position + 1
                found += unpack(cx, part, UNKNOWN if value is UNKNOWN else x.Item(value, position, part_of(value)))
        require_parts(cx, value, target, needed, or_more=True)
    else:
        found.append((target, value))
    return found


def store(cx: TypeScriptContext, target: Node | None, value: Expr, how: Storing = "assigned") -> None:
    """Give `value` to a name, a member or a pattern."""
    for node, part in unpack(cx, target, value):
        if type(part) is not x.Attr and not node.named_child_count:
            cx.use(part, STORED)
        if node.type == "member_expression":
            write_member(cx, node, part)
            note_assignment(cx, node, part)
        elif node.named_child_count:
            cx.expr(node)
        elif how != "assigned":
            cx.locals.bind(text(node), part, declared=how == "stated")
            cx.narrowed.pop(text(node), None)
            if cx.locals.tested_paths:
                cx.locals.forget_path(text(node))
        elif not cx.locals.assign(text(node), part):
            cx.refer(x.Name(text(node), x.VALUE), node)
            _widen_variable(cx, text(node), part)
            note_assignment(cx, node, part)
        elif cx.locals.tested_paths:
            cx.locals.forget_path(text(node))


def _widen_variable(cx: TypeScriptContext, name: str, value: Expr) -> None:
    """After `let db` at the top of a module, `db = open()` anywhere adds to what `db` may hold."""
    decl = cx.declared_here.get((cx.scope.table, name)) or cx.declared_here.get((FILE, name))
    if decl is not None and decl.kind == "variable" and not decl.data:
        decl.value = either(decl.value, x.bounded(x.widened(value), MAX_ASSIGNED_SIZE), UNKNOWN)


def write_member(cx: TypeScriptContext, target: Node, value: Expr) -> Expr:
    """An assignment to a member. Only in JavaScript can that create it."""
    name = target.child_by_field_name("property")
    if not cx.is_typed and cx.members_table and name is not None and target.named_children[0].type == "this":
        _declare_assigned_field(cx, name, value)
    base = read_receiver(cx, target.child_by_field_name("object"))
    if name is None:
        return UNKNOWN
    return cx.use(refer_to_member(cx, base, name, kind=USES if cx.is_typed else WRITES), ASSIGNED)


def _declare_assigned_field(cx: TypeScriptContext, name: Node, value: Expr) -> None:
    """In JavaScript, `this.total = 0` declares a field."""
    field = cx.members_table, text(name)
    cx.field_assignments[field] += 1
    if cx.field_assignments[field] <= _MAX_FIELD_ASSIGNMENTS:
        known = cx.declared_here.get(field)
        is_declared = known is not None and not known.flags & WEAK
        symbol = -1 if is_declared else constructor_field_symbol(cx, name, cx.class_symbol, WEAK)
        define(cx, text(name), "field", symbol, cx.members_table, flags=WEAK).value = either(x.widened(value), UNKNOWN)
