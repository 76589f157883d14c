"""Reads the calls that Python or its type system gives a meaning of their own.

`cast(User, row)` gives a `User`. After `setattr(self, key, value)` the class may have any attribute.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, either
from gate.facts.file import FILE, OPEN, WEAK, WRITES
from gate.languages.python.context import EVERYWHERE, PythonContext
from gate.languages.python.names import THIS
from gate.languages.python.syntax import items_of, operator_of, string_content
from gate.languages.python.type_hints import read_annotation
from gate.languages.python.values import BOOL, not_null
from gate.syntax.nodes import children, nth

ALL = "<all>"
"""The declaration that holds a module's `__all__`."""
COMPUTED_NAMES = "<computed names>"
"""In a class's table: its `data` is a pattern for the names of attributes that `setattr` gives it."""
_ANY_NAME = ".*"
_SEQUENCES = ("tuple", "list", "set", "expression_list")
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
            note_dynamic_attributes(cx, args[0], _possible_names(cx, args[1]))
    elif (name, len(args)) in (("hasattr", 2), ("getattr", 3)) and (member := string_content(args[1])):
        # `assert hasattr(user, "pin")` allows for no absence. It vouches for the rest of its own function.
        call = args[0].parent and args[0].parent.parent
        is_asserted = call is not None and call.parent is not None and call.parent.type == "assert_statement"
        # `getattr(settings, "LIMIT", 20)` is a read with a fallback, and no test on which other functions rely.
        has_fallback = len(args) == 3 and args[2].type in ("integer", "float", "string", "list", "dictionary", "true")
        cx.probed_members.add((member, cx.owner if is_asserted or has_fallback else EVERYWHERE))


def _possible_names(cx: PythonContext, node: Node) -> str:
    """A pattern for a computed name: `on_.*` for `f"on_{event}"`, or the strings that a loop lists for it."""
    if node.type == "string" and not node.has_error:
        parts = [each for each in children(node) if each.type in ("string_content", "interpolation")]
        return "".join(_ANY_NAME if each.type == "interpolation" else re.escape(cx.text(each)) for each in parts)
    if node.type == "binary_operator" and (left := nth(node, 0)) is not None and (right := nth(node, -1)) is not None:
        if operator_of(node) == "+":
            return f"(?:{_possible_names(cx, left)})(?:{_possible_names(cx, right)})"
        return re.escape(re.split("[%{]", string_content(left) or "")[0]) + _ANY_NAME
    loop = node.parent if node.type == "identifier" else None
    while loop is not None and (loop.type != "for_statement" or cx.text(children(loop)[0]) != cx.text(node)):
        loop = loop.parent
    listed = loop.child_by_field_name("right") if loop is not None else None
    names = [string_content(each) for each in children(listed)] if listed and listed.type in _SEQUENCES else []
    is_rebound = loop is not None and re.search(rf"\b{cx.text(node)} *[:+]?=(?!=)", cx.text(loop))
    return "|".join(re.escape(each or "") for each in names) if names and all(names) and not is_rebound else _ANY_NAME


def note_dynamic_attributes(cx: PythonContext, target: Node, pattern: str = _ANY_NAME) -> None:
    """`target` gains attributes whose names match `pattern`. Its class is open to them, if this file shows which."""
    if cx.symbols[cx.owner].name == "__init_subclass__":
        return  # It runs only for subclasses, so the class's own users cannot count on what it adds.
    name = cx.text(target)
    value = cx.locals.get(name)
    if cx.enclosing_class is not None and name in ("self", "cls", "type(self)", "self.__class__"):
        _leave_open_to(cx, cx.enclosing_class.table, pattern)
    elif "modules" in name:  # `sys.modules[__name__]`
        cx.leave_open(FILE)
    elif value is not None:
        cx.locals.may_also_be(name, UNKNOWN)
        if x.last_name(value):
            _leave_open_to(cx, FILE + x.last_name(value), pattern)
    elif target.type == "identifier":
        _leave_open_to(cx, FILE + name, pattern)


def _leave_open_to(cx: PythonContext, table: str, pattern: str) -> None:
    """The marker is WEAK, as is any member that only an assignment declares."""
    is_any = re.fullmatch(pattern, "a") and re.fullmatch(pattern, "Z")
    cx.declare(OPEN if is_any else COMPUTED_NAMES, "marker", table=table, flags=WEAK, data=[] if is_any else [pattern])


def add_to_all(cx: PythonContext, statement: Node, items: list[Node]) -> None:
    """Add to `__all__`. An item that is no string may be any name."""
    names = [string_content(item) or OPEN for item in items]
    if OPEN not in names and not cx.nested:
        cx.outline.ignore(statement)
    cx.declare(ALL, "marker", table=FILE, data=names)
