"""Reads the parameters, body and result of a function.

`(id: string) => new User(id)` has one required parameter, a `String`, and returns a `User`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either
from gate.facts.file import NO_FLAGS, OPTIONAL, REST, SIGNATURE_UNKNOWN, Flags, Param
from gate.languages.typescript.annotations import bind_type_parameters
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import jsdoc_types, type_parameter_scope
from gate.languages.typescript.patterns import store
from gate.languages.typescript.statements import hoist
from gate.languages.typescript.syntax import FUNCTIONS, bound_names, unbracketed, words
from gate.languages.typescript.values import THIS, VOID, Signature, any_of, awaited, initial, non_null, part_of
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

_VOID_ANNOTATION = lazy(r"(^:|\|)\s*void\s*($|\|)")
_HOLDS_STATEMENTS = ("_statement", "_block", "_clause", "switch_body", "switch_case", "switch_default")
_EXPECTS_AN_ERROR = lazy(rb"\)\s*\.(rejects|toThrow|to\.throw)")
"""What follows the callback in `expect(() => a.gone()).toThrow()`."""
_MAX_RETURNS = 6
_MAX_PARAMETER_SIZE = 40
"""Parts of an expression that are kept for a parameter's type."""


def read_signature(cx: TypeScriptContext, node: Node, expected: Expr = UNKNOWN, this: Expr = UNKNOWN) -> Signature:
    """Read anything that has parameters, and its body if it has one. `expected` types a callback's parameters."""
    body = node.child_by_field_name("body")
    outer = cx.in_condition, cx.narrowed, cx.guarded
    cx.in_condition, cx.narrowed = 0, dict(cx.narrowed)
    with type_parameter_scope(cx), cx.function() as frame:
        type_params = bind_type_parameters(cx, node)
        if node.type != "arrow_function" and body is not None:
            cx.locals.bind(THIS, this)
            cx.locals.bind("arguments")
            if cx.locals.tested_paths:
                cx.locals.forget_path(THIS)
        documented = jsdoc_types(cx, node)
        params = _read_parameters(cx, node, expected, type_params, documented)
        annotation = node.child_by_field_name("return_type") or node.child_by_field_name("type")
        value = cx.expr(annotation)
        if body is not None:
            wanted = value if annotation is not None else _expected_result(expected)
            cx.expected_results.append(awaited(wanted) if wanted is not UNKNOWN and _is_async(node) else wanted)
            if annotation is not None and cx.is_typed and "*" not in words(node):
                frame.result = cx.expected_results[-1]
            cx.guarded += _EXPECTS_AN_ERROR.match(cx.source, node.end_byte) is not None
            _read_body(cx, body)
            cx.expected_results.pop()
            if annotation is None:
                value = _inferred_result(cx, node, frame.returns)
                if "@returns" in documented:
                    value = either(value, documented["@returns"])
                    # `@returns {boolean}` on an async function is what the promise gives.
                    value = builtin("Promise", awaited(value)) if _is_async(node) and "*" not in words(node) else value
    cx.in_condition, cx.narrowed, cx.guarded = outer
    return Signature(params, value, type_params)


def _read_parameters(
    cx: TypeScriptContext, function: Node, expected: Expr, own_types: list[str], documented: dict[str, Expr]
) -> list[Param]:
    """Bind the parameters as locals. `own_types` are the function's type parameters, and `documented` its JSDoc."""
    only = function.child_by_field_name("parameter")
    params: list[Param] = []
    for node in [only] if only is not None else children(function.child_by_field_name("parameters")):
        pattern, default = node.child_by_field_name("pattern") or node, node.child_by_field_name("value")
        annotation = node.child_by_field_name("type")
        value = cx.expr(annotation)
        for decorator in node.children_by_field_name("decorator"):
            cx.expr(decorator)
        if pattern.type == "this":
            cx.locals.bind(THIS, either(value, UNKNOWN))
            cx.guarded += 1  # It may use protected members. `read_signature` restores the count.
            continue
        rest = pattern.type == "rest_pattern"
        if annotation is None and expected is not UNKNOWN and not rest:
            value = x.Input(expected, len(params))
        given = cx.expecting(value, default)
        if annotation is None and value is UNKNOWN and default is not None:
            value = either(x.widened(given), UNKNOWN)
        if documented and not rest:
            named = nth(pattern, 0) if pattern.type == "assignment_pattern" else pattern
            value = documented.get(text(named), value)
        plain = x.without_null(value)
        if node.type == "optional_parameter":
            value = either(value, NULL)
        held = non_null(plain) if default is not None and given is not NULL else value
        store(cx, nth(pattern, 0) if rest else pattern, held, "stated" if annotation else "inferred")
        optional = node.type == "optional_parameter" or default is not None
        # A parameter may be left out if its type is void, which a type's own parameter may turn out to be.
        optional |= _VOID_ANNOTATION.search(text(annotation)) is not None
        optional |= type(plain) is x.Var and plain.bound is UNKNOWN and plain.name not in own_types
        name = text(pattern) if pattern.type == "identifier" else ""
        stated = part_of(value) if rest else value if annotation is not None else UNKNOWN
        flags, kept = REST if rest else OPTIONAL * optional, None if default is None else literals.default(given)
        params.append(Param(name, x.bounded(stated, _MAX_PARAMETER_SIZE), flags, kept))
    return params


def _expected_result(function: Expr) -> Expr:
    """What a callback should return. UNKNOWN is added because a returned literal may have further keys."""
    return UNKNOWN if function is UNKNOWN else x.Either((x.Call(function, spread=True), UNKNOWN))


def _is_async(function: Node) -> bool:
    return "async" in [each.type for each in function.children]


def _read_body(cx: TypeScriptContext, body: Node) -> None:
    if body.type != "statement_block":
        _read_result(cx, body)
        return
    _hoist_vars(cx, body)
    hoist(cx, body)
    cx.descend(body)


def _read_result(cx: TypeScriptContext, node: Node | None) -> None:
    """Read what a function returns. A literal that gives a function its type is marked for `read_object`."""
    wanted = cx.expected_results[-1] if cx.expected_results else UNKNOWN
    if node is None:
        cx.returns(NULL)
        return
    if wanted is UNKNOWN and cx.is_typed and len(cx.frames) <= 1 and (inner := unbracketed(node)).type == "object":
        cx.returned_literal = node = inner
    value = cx.expecting(wanted, node)
    cx.returns(value)
    if cx.frames and (stated := cx.frames[-1].result) is not UNKNOWN:
        # An async function may return a promise of its result.
        cx.flow("returned", "", awaited(value) if type(stated) is x.Unwrap else value, stated, node)


def _hoist_vars(cx: TypeScriptContext, body: Node) -> None:
    """Bind each `var` of a function at its start, whatever block it stands in."""
    if cx.source.find(b"var", body.start_byte, body.end_byte) < 0:
        return  # Most functions have none, and searching the text is much quicker than walking the tree.
    stack = body.named_children[:]
    while stack:
        node = stack.pop()
        if node.type == "variable_declaration":
            for declarator in children(node):
                for name in bound_names(declarator.child_by_field_name("name")):
                    if text(name) not in cx.locals.bound_here():
                        cx.locals.bind(text(name))
        elif node.type.endswith(_HOLDS_STATEMENTS) and node.type != "expression_statement":
            if node.type == "for_in_statement" and text(node.child_by_field_name("kind")) == "var":
                store(cx, node.child_by_field_name("left"), UNKNOWN, "inferred")
            stack += node.named_children


def _inferred_result(cx: TypeScriptContext, node: Node, returns: list[Expr]) -> Expr:
    marks = [each.type for each in node.children]
    if "*" in marks:
        return builtin("Iterable")
    value = any_of(returns, _MAX_RETURNS) if returns else VOID
    return builtin("Promise", awaited(value)) if "async" in marks else value


def read_assigned_function(
    cx: TypeScriptContext, function: Node, annotation: Node | None, this: Expr = UNKNOWN
) -> tuple[Signature, Flags]:
    """Read the function in `const f: Handler = (a) => ...`. Callers see the stated type, if there is one."""
    if annotation is not None and annotation.type == "function_type":
        stated = read_signature(cx, annotation)
        read_signature(cx, function, stated.value(), this)
        return stated, NO_FLAGS
    expected = cx.expr(annotation)
    with cx.locals.block():
        if function.type in FUNCTIONS and (inner := function.child_by_field_name("name")) is not None:
            cx.locals.bind(text(inner))
        found = read_signature(cx, function, expected, this)
    if annotation is None:
        return found, NO_FLAGS
    found.returns = either(x.Call(expected, spread=True), initial(found.returns))
    found.params = [
        param if param.type is not UNKNOWN else Param(param.name, x.Input(expected, at), param.flags, param.default)
        for at, param in enumerate(found.params)
    ]
    return found, SIGNATURE_UNKNOWN


@handles("arrow_function", "function_expression", "generator_function")
def read_arrow_function(cx: TypeScriptContext, node: Node) -> Expr:
    expected, name = cx.take_expected(), node.child_by_field_name("name")
    with cx.locals.block():
        if name is not None:
            cx.locals.bind(text(name))
        return read_signature(cx, node, expected).value()


@handles("function_type", "constructor_type")
def read_function_type(cx: TypeScriptContext, node: Node) -> Expr:
    return read_signature(cx, node).value()


@handles("return_statement")
def read_return_statement(cx: TypeScriptContext, node: Node) -> None:
    _read_result(cx, nth(node, 0))
