"""Reads the calls that Python or its type system gives a meaning of their own.

`cast(User, row)` gives a `User`. After `setattr(self, key, value)` the class may have any attribute.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import FILE, OPEN, WRITES
from gate.languages.python.context import PythonContext
from gate.languages.python.names import THIS
from gate.languages.python.syntax import items_of, string_content
from gate.languages.python.type_hints import read_annotation
from gate.languages.python.values import BOOL, not_null
from gate.syntax.nodes import children, nth

ALL = "<all>"
"""The declaration that holds a module's `__all__`."""
_CASTS = ("cast", "typing.cast", "t.cast")
_TYPE_VARIABLES = ("TypeVar", "typing.TypeVar", "t.TypeVar", "typing_extensions.TypeVar")
SPECIAL_CALLEES = frozenset({
    "super", "isinstance", "type", "globals", "exec", "locals", "vars", "setattr", "object.__setattr__", "hasattr",
    "getattr", "__all__.append", "__all__.extend", *_CASTS, *_TYPE_VARIABLES,
})  # fmt: skip


def read_special_call(cx: PythonContext, name: str, args: list[Node], node: Node) -> Expr | None:
    """The value of the call, or None if it is to be read as any other."""
    if name == "super":
        cx.descend(node.named_children[-1])
        return x.Super(cx.locals.get(THIS) or UNKNOWN)
    if name == "isinstance" and len(args) == 2:
        cx.expr(args[0])
        cx.locals.may_also_be(cx.text(args[0]), read_tested_types(cx, args[1]))
        return BOOL
    if name == "type" and len(args) == 1:
        return x.TypeOf(value if (value := cx.expr(args[0])) is cx.scope.this else not_null(value))
    if name in _CASTS and len(args) == 2 and cx.locals.get(name) is None:
        cx.expr(nth(node, 0))
        cx.expr(args[1])
        return read_annotation(cx, args[0])
    if name in _TYPE_VARIABLES and args:
        bounds = [read_annotation(cx, nth(arg, -1)) for arg in args[1:] if cx.text(arg).startswith("bound")]
        bounds += [read_annotation(cx, arg) for arg in args[1:] if arg.type != "keyword_argument"]
        return x.Var(string_content(args[0]) or "", either(*bounds or [UNKNOWN]))
    if name.startswith("__all__") and args:
        add_to_all(cx, node, args if name.endswith("append") else items_of(args[0]))
        return UNKNOWN
    _note_reflection(cx, name, args)
    return None


def read_tested_types(cx: PythonContext, node: Node) -> Expr:
    """A value of any of the classes in the second argument of `isinstance`."""
    return either(*[read_annotation(cx, each) for each in (children(node) if node.type == "tuple" else [node])])


def _note_reflection(cx: PythonContext, name: str, args: list[Node]) -> None:
    """Note the names that `globals()`, `exec`, `vars` or `setattr` may add, and those that `hasattr` doubts."""
    writes_to_scope = name == "globals" or (name == "exec" and len(args) == 1)
    if writes_to_scope or (name in ("locals", "vars") and not args and not cx.nested):
        cx.leave_open(cx.class_body.table if cx.class_body is not None and name != "globals" else FILE)
    elif name == "vars" and args:
        note_dynamic_attributes(cx, args[0])
    elif name.endswith(("setattr", "__setattr__")) and len(args) == 3:
        member = string_content(args[1])
        if member and member.isidentifier():
            cx.refer(x.Attr(UNKNOWN, member), args[1], WRITES)
        else:
            note_dynamic_attributes(cx, args[0])
    elif name in ("hasattr", "getattr") and len(args) > 1 and (member := string_content(args[1])):
        cx.probed_members.add(member)


def note_dynamic_attributes(cx: PythonContext, target: Node) -> None:
    """`target` gains attributes that the source does not spell. Its class is open, if this file shows which."""
    if cx.symbols[cx.owner].name == "__init_subclass__":
        return  # It runs only for subclasses, so the class's own users cannot count on what it adds.
    name = cx.text(target)
    value = cx.locals.get(name)
    if cx.enclosing_class is not None and name in ("self", "cls", "type(self)", "self.__class__"):
        cx.leave_open(cx.enclosing_class.table)
    elif "modules" in name:  # `sys.modules[__name__]`
        cx.leave_open(FILE)
    elif value is not None:
        cx.locals.may_also_be(name, UNKNOWN)
        if x.last_name(value):
            cx.leave_open(FILE + x.last_name(value))
    elif target.type == "identifier":
        cx.leave_open(FILE + name)


def add_to_all(cx: PythonContext, statement: Node, items: list[Node]) -> None:
    """Add to `__all__`. An item that is no string may be any name."""
    names = [string_content(item) or OPEN for item in items]
    if OPEN not in names and not cx.nested:
        cx.outline.ignore(statement)
    cx.declare(ALL, "marker", table=FILE, data=names)
