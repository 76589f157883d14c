"""Reads calls and closures.

`boats.iter().map(|b| b.name())` is three calls, and `b` gets its type from the parameter of `map`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles, string_literal
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, UNKNOWN, Expr, builtin
from gate.facts.file import DROPPED, RETURNED
from gate.languages.rust.attributes import attributed
from gate.languages.rust.context import RustContext
from gate.languages.rust.patterns import element, read_pattern
from gate.languages.rust.syntax import identifier
from gate.languages.rust.types import read_type, read_type_arguments
from gate.languages.rust.values import of_same_type

_INSERTING_METHODS = {"push": 1, "push_back": 1, "insert": 2}
"""Methods whose arguments show what an empty collection holds, with how many they take."""


@handles("generic_function")
def read_generic_function(cx: RustContext, node: Node) -> Expr:
    read_type_arguments(cx, node)
    return cx.field(node, "function")


@handles("call_expression")
def read_call_expression(cx: RustContext, node: Node) -> Expr:
    function = node.child_by_field_name("function")
    type_args: tuple[Expr, ...] = ()
    kind, receiver, method = function and function.type, None, ""
    if function is not None and kind == "generic_function":
        type_args, function = read_type_arguments(cx, function), function.child_by_field_name("function")
        kind = function and function.type
    if function is None:
        return UNKNOWN
    if kind == "field_expression" and (name := function.child_by_field_name("field")) is not None:
        receiver, method = function.child_by_field_name("value"), identifier(name)
        callee = cx.refer(cx.shared_attr(cx.expr(receiver), method, CALLABLE), name)
    else:
        count, callee = len(cx.refs), cx.expr(function)
        if len(cx.refs) == count:
            # After `let f = parse;`, `f()` must not turn that use of `parse` into a call.
            callee = x.Indirect(callee) if callee is not UNKNOWN else callee
    args, spread = [], False
    for arg, attributes in attributed(node.child_by_field_name("arguments")):
        args.append(arg)
        spread |= attributes.is_conditional
    # With `f(#[cfg(unix)] a, b)`, the number of arguments depends on the build.
    with cx.guard(spread):
        made = cx.call(callee, function, args, spread=spread, type_args=type_args)
    if type(made) is x.Call and len(made.args) == 2 and x.last_name(made) in ("route", "at"):
        _register_earlier_handlers(cx, made, args[0])
    if type(made) is x.Call and _INSERTING_METHODS.get(method) == len(args):
        _infer_contents(cx, identifier(receiver), tuple(map(of_same_type, made.args)))
    return collected_as(cx, made, type_args[0]) if type_args else made


@handles("expression_statement")
def read_expression_statement(cx: RustContext, node: Node) -> None:
    """`save();` drops the result. `let _ = save();` does so on purpose, and `save()?;` looks at it."""
    inner = node.children[0]
    if inner.type == "call_expression":
        cx.use(read_call_expression(cx, inner), DROPPED)
    else:
        cx.descend(node)


def _register_earlier_handlers(cx: RustContext, route: x.Call, path: Node) -> None:
    """In `route("/", get(a).post(b))`, the call itself registers only the last handler."""
    verb = route.args[1]
    while type(verb) is x.Call and type(verb.callee) is x.Attr:
        verb = verb.callee.base
        if type(verb) is x.Call and len(verb.args) == 1:
            call = x.Call(route.callee, (route.args[0], verb))
            cx.register_handler(call, string_literal(path))


def _infer_contents(cx: RustContext, name: str, contents: tuple[Expr, ...]) -> None:
    """After `let mut all = Vec::new(); all.push(boat);`, `all` is a `Vec<Boat>`."""
    empty = cx.locals.get(name)
    if type(empty) is x.Call and type(empty.callee) is x.Attr and empty.callee.name in ("new", "with_capacity"):
        collection = empty.callee.base
        if x.last_name(collection) in ("Vec", "VecDeque"):
            cx.locals.assign(name, x.Of(collection, contents[-1:]))
        elif x.last_name(collection) in ("HashMap", "BTreeMap"):
            cx.locals.assign(name, x.Of(collection, contents))
    elif empty == builtin("Vec", UNKNOWN):
        cx.locals.assign(name, builtin("Vec", contents[-1]))


def collected_as(cx: RustContext, value: Expr, stated: Expr) -> Expr:
    """The value of `boats.collect::<Vec<_>>()`: the `stated` collection, with the elements of `boats` for `_`."""
    if type(value) is x.Call and type(value.callee) is x.Attr and value.callee.name == "collect":
        if type(stated) is x.Of and stated.args == (UNKNOWN,):
            return x.Of(stated.type, (element(value.callee.base),))
        return stated
    return value


@handles("closure_expression")
def read_closure_expression(cx: RustContext, node: Node) -> Expr:
    expected = cx.take_expected()
    listed = node.child_by_field_name("parameters")
    params = [p for p in (listed.children if listed else ()) if p.type == "_" or (p.is_named and not p.is_extra)]
    types = []
    with cx.function():
        for at, param in enumerate(params):
            given = x.Input(expected, at) if expected is not UNKNOWN else UNKNOWN
            types.append(read_type(cx, param.child_by_field_name("type")) if param.type == "parameter" else UNKNOWN)
            inner = param.child_by_field_name("pattern") if param.type == "parameter" else param
            read_pattern(cx, inner, given if types[-1] is UNKNOWN else types[-1])
        stated = read_type(cx, node.child_by_field_name("return_type"))
        value = cx.use(cx.field(node, "body"), RETURNED)
    return x.Func(tuple(types), of_same_type(value) if stated is UNKNOWN else stated)
