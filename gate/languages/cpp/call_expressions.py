"""Calls, construction and lambdas.

`new Cart(1)`, `Cart{1}` and `make_unique<Cart>(1)` each refer to a constructor of `Cart` with one argument.
"""

from __future__ import annotations

from bisect import bisect_left

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.extract.shapes import require_positions
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr
from gate.facts.file import CALLS, Ref, Scope
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.expressions import apply_operator, pointee, read_member
from gate.languages.cpp.strings import STRING
from gate.languages.cpp.tables import CALLED, CONSTRUCTED, DESTRUCTOR, IN_ARGUMENTS, SLOT
from gate.languages.cpp.token_editor import MaskRole
from gate.languages.cpp.tokens import looks_like_macro
from gate.languages.cpp.types import (
    TEMPLATES,
    is_builtin,
    pointer,
    read_name,
    read_parameters,
    read_template_parameters,
    read_type,
    without_const,
)
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, text

_CASTS = ("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast")
_FACTORIES = ("make_unique", "make_shared", "make_optional")
_STARS = lazy(rb"\s*\*").match
_ASSERTION = lazy(r"(\w+_)?(ASSERT|EXPECT|REQUIRE|CHECK)(_|$)").match
"""Macros that compile their arguments. Any other may drop them, or make strings of them."""


@handles("call_expression")
def read_call_expression(cx: CppContext, node: Node) -> Expr:
    function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    args = children(listed)
    if function is None:
        return UNKNOWN
    while function.type == "parenthesized_expression" and function.named_child_count == 1:
        function = function.named_children[0]
    spelled = text(function.child_by_field_name("name") if function.type in TEMPLATES else function)
    if spelled in _CASTS or function.type == "primitive_type":
        cx.descend(listed or function)
        return cx.expr(nth(function.child_by_field_name("arguments"), 0) or function)
    type_args: tuple[Expr, ...] = ()
    if function.type == "field_expression":
        callee, type_args = read_member(cx, function)
    elif function.type in ("qualified_identifier", *TEMPLATES):
        callee, type_args = read_name(cx, function)
    else:
        callee = cx.expr(function)
    first = len(cx.refs)
    if function.type == "identifier" and type(callee) is not x.TypeOf and cx.locals.get(spelled) is not None:
        with cx.guard():
            return cx.call(x.Intrinsic(CALLED, (callee,), "operator()"), function, args)
    made = cx.call(callee, function, args, spread=has_unknown_arity(cx, listed), type_args=type_args)
    if function.type == "identifier":
        _excuse_macro_arguments(cx, node, spelled, cx.refs[first:])
    held = without_const(type_args[0]) if type_args and x.last_name(callee) in _FACTORIES else UNKNOWN
    # `make_unique<Cart>(1)` also calls a constructor of `Cart`.
    if type(made) is x.Call and type(held) is x.Of:
        cx.refer(x.Call(held.type, made.args, (), made.spread, held.args, True), function, CALLS)
    return made


def _excuse_macro_arguments(cx: CppContext, call: Node, callee: str, refs: list[Ref]) -> None:
    """`TRACE(cart.total)` may never compile its argument, so the references in it, `refs`, are not broken."""
    if callee in cx.function_macros or looks_like_macro(callee):
        if not _ASSERTION(callee):
            for ref in refs:
                ref.guarded = True
    elif call.parent is not None and call.parent.type == "expression_statement":
        # `debug(x);` may yet be a macro from a header, which only the resolver can tell.
        inside = Scope(IN_ARGUMENTS + callee, cx.scope)
        for ref in refs:
            ref.scope = inside if ref.scope is cx.scope else ref.scope


def has_unknown_arity(cx: CppContext, listed: Node | None) -> bool:
    """Whether the number of arguments is not known: one is a pack, or some are conditional or were masked."""
    if listed is None:
        return False
    if cx.in_snippet:
        return b"__VA_ARGS__" in (listed.text or b"") or b"..." in (listed.text or b"")
    masked = cx.parsed.masked
    nearby = masked[bisect_left(masked, listed.start_byte, key=lambda each: each.start) :][:1]
    if any(each.start < listed.end_byte and each.role == MaskRole.ARGUMENTS for each in nearby):
        return True
    conditional = b"#" in cx.source[listed.start_byte : listed.end_byte] and b"#" not in (listed.text or b"")
    return conditional or any(each.type == "parameter_pack_expansion" for each in listed.named_children)


def construct(cx: CppContext, value: Expr, node: Node, listed: Node | None) -> Expr:
    """Make a value of a type that has just been read, from a list in brackets or braces."""
    stated, value = value, without_const(value)
    braced = listed is not None and listed.type == "initializer_list"
    keyed = braced and any(each.type == "initializer_pair" for each in children(listed))
    if keyed or not cx.is_cpp or type(value) is not x.Of or is_builtin(value):
        made = read_initialiser(cx, value, listed) if listed is not None else value
        return x.Keyed(stated, made.keys) if type(made) is x.Keyed else stated
    if cx.ref_to(value.type) is None:
        cx.refer(value.type, node)
    args = children(listed)
    cx.call(value.type, node, args, spread=has_unknown_arity(cx, listed), type_args=value.args, new=True)
    require_positions(cx, value, listed or node, len(args) if braced else 0)
    return stated


def read_initialiser(cx: CppContext, value: Expr, node: Node) -> Expr:
    """Read an initialiser. The keys of a list name the fields of `value`."""
    if node.type != "initializer_list":
        return cx.expr(node)
    items, entries = children(node), list[tuple[Expr, Expr]]()
    for at, item in enumerate(items):
        if item.type != "initializer_pair":
            read_initialiser(cx, x.Intrinsic(SLOT, (value,), str(at)), item)
            continue
        held, designators = value, item.children_by_field_name("designator")
        for key in designators:
            if key.type in ("field_designator", "field_identifier"):
                held = cx.attr(held, nth(key, 0) or key)
            else:
                cx.descend(key)
                held = pointee(held)
        given = read_initialiser(cx, held, item.child_by_field_name("value") or item.children[-1])
        # `.size.width = 1` and `[0] = 1` say too little of any one field.
        if len(designators) == 1 and type(held) is x.Attr:
            entries.append((literals.string(cx, STRING, held.name), given))
    if not entries:
        is_positional = not any(item.type == "initializer_pair" for item in items)
        require_positions(cx, value, node, len(items) if is_positional and not is_builtin(value) else 0)
        return value
    is_open = len(entries) < len(items) or _has_hidden_items(cx, node)
    return literals.keys(entries, is_open) if value is UNKNOWN else literals.keyed(value, entries, is_open)


def _has_hidden_items(cx: CppContext, listed: Node) -> bool:
    """Whether a directive, a masked macro or a rewritten `.size{1}` makes a list differ from what the tree shows."""
    if cx.in_snippet:
        return False
    code = cx.parsed.file.code
    return any(code[token.start] == ord(" ") for token in cx.parsed.surroundings.tokens(*listed.byte_range))


@handles("initializer_list")
def read_initializer_list(cx: CppContext, node: Node) -> Expr:
    return read_initialiser(cx, UNKNOWN, node)


@handles("compound_literal_expression")
def read_compound_literal_expression(cx: CppContext, node: Node) -> Expr:
    stated = node.child_by_field_name("type") or node
    value = read_type(cx, stated) if stated is not node else UNKNOWN
    return construct(cx, value, stated, node.child_by_field_name("value"))


@handles("new_expression")
def read_new_expression(cx: CppContext, node: Node) -> Expr:
    cx.field(node, "placement")
    cx.field(node, "declarator")
    stated = node.child_by_field_name("type")
    value = read_type(cx, stated)
    # The stars of `new T*[n]` are not in the tree.
    starred = stated is not None and not cx.in_snippet and _STARS(cx.source, stated.end_byte)
    value = pointer(value) if starred else value
    construct(cx, value, stated or node, node.child_by_field_name("arguments"))
    return pointer(value)


@handles("delete_expression")
def read_delete_expression(cx: CppContext, node: Node) -> None:
    apply_operator(cx, DESTRUCTOR, node, pointee(cx.expr(nth(node, -1))))


@handles("field_initializer")
def read_field_initializer(cx: CppContext, node: Node) -> None:
    """`items_(n)` or `Base(n)` in a constructor's list of initialisers."""
    name, listed = nth(node, 0), nth(node, -1)
    if name is None or listed is None:
        return
    if name.type == "field_identifier" and type(cx.locals.get(text(name))) is not x.Var:
        meant = cx.refer(x.Name(text(name)), name)
    else:
        meant = read_name(cx, name, TYPE)[0]
    callee = x.Intrinsic(CONSTRUCTED, (meant,), x.last_name(meant))
    with cx.guard(listed.type == "initializer_list"):
        cx.call(callee, name, children(listed), spread=has_unknown_arity(cx, listed))


@handles("lambda_expression")
def read_lambda_expression(cx: CppContext, node: Node) -> Expr:
    cx.take_expected()
    with cx.function() as frame:
        for capture in children(node.child_by_field_name("captures")):
            if capture.type == "lambda_capture_initializer":
                cx.locals.bind(text(capture.child_by_field_name("left")), cx.field(capture, "right"))
        read_template_parameters(cx, node.child_by_field_name("template_parameters"))
        declarator = node.child_by_field_name("declarator")
        params = read_parameters(cx, declarator).params
        stated = read_trailing_type(cx, declarator)
        cx.field(node, "body")
    return x.Func(tuple([param.type for param in params]), stated or without_const(deduced_result(frame.returns)))


def deduced_result(returns: list[Expr]) -> Expr:
    """Every `return` of a function has the same type, so the first gives it. The others may give other literals."""
    return returns[0] if len(returns) == 1 else x.widened(returns[0]) if returns else UNKNOWN


def read_trailing_type(cx: CppContext, declarator: Node | None) -> Expr | None:
    stated = child(declarator, "trailing_return_type")
    return cx.expr(nth(stated, 0)) if stated is not None else None
