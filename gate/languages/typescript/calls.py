"""Reads calls, `new`, decorators, `require` and `import()`.

`cart.add(item)` is a call of `cart.add` with one argument, and `require("./a")` an import of `./a`.
"""

from __future__ import annotations

import re
from functools import lru_cache

from tree_sitter import Node

from gate.extract import strings
from gate.extract.extractor import handles
from gate.extract.narrowing import assume
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin, either
from gate.facts.file import AS_PREDICATE, AWAITED, STORED, TESTED, WITH_OTHERS
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import open_type
from gate.languages.typescript.expressions import chain_value, start_optional_chain
from gate.languages.typescript.loads import LOADING_WORDS, read_computed_import, read_lazy_component, read_load
from gate.languages.typescript.names import BY_REQUIRE, EXPORTS, MAY_PROVE, PROVES, VUE_GLOBALS, WHOLE
from gate.languages.typescript.narrowing import GUARD_NAME, asserted_by, narrow_to, narrowable_path
from gate.languages.typescript.references import refer_to_module
from gate.languages.typescript.syntax import FUNCTIONS, camel_case, chain_end, key_of, last_word, literal
from gate.languages.typescript.values import NUMBER, STRING, awaited, part_of
from gate.regex import lazy
from gate.syntax.nodes import all_of, children, nth, text
from gate.syntax.parents import parent_type

_ASSERTS = lazy(r"assert|ensure|invariant|check|validate|verify|expect|require", re.IGNORECASE)
_ASSERTIONS = ("assert", "ensure", "invariant", "ok")
_MAY_BE_A_TEST = ("expression_statement", "variable_declarator")
"""Where any call may be a guard: `mustBeCat(pet);` or `const ok = looksFine(pet)`."""
_GIVES_A_VALUE = ("await_expression", "return_statement", "arrow_function")
_FILTERS = ("filter", "find", "findLast")
_TAKES_A_PREDICATE = (*_FILTERS, "some", "every", "findIndex", "findLastIndex")
_TESTS_ITS_ARGUMENT = ("assert", "invariant", "Boolean")
_MAY_NARROW = lazy(rb"\b(is|in|instanceof)\b|(?<![.\w])\w+\(|\.is")
"""In the callback of `filter`: what may make it a type guard, such as `(a) => a instanceof Cat`."""
_MIXES_IN = lazy(r"assign|mixin|extend|inherit|definePropert|setPrototypeOf|merge|delegate", re.IGNORECASE)
_TESTS_FOR_A_KEY = ("hasOwnProperty", "hasOwn", "has", "defineProperty")
_STRINGS = builtin("Array", STRING)
_LOADS_THE_REAL_MODULE = ("requireActual", "importActual")
_MAX_GUARDED_ARGUMENTS = 2
"""A guard tests its first or second argument: `isCat(pet)`, `is(Cat, pet)`."""


@handles("call_expression")
def read_call_expression(cx: TypeScriptContext, node: Node) -> Expr:
    function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
    if function is None or arguments is None:
        return UNKNOWN
    args: list[Node] = children(arguments) if arguments.type == "arguments" else [arguments]
    # The grammar reads `await f<T>()` as a call of `await f`, and `!f<T>()` likewise.
    kind = function.type
    if kind == "await_expression":
        cx.awaited_chains.add(chain_end(node).id)
    elif arguments.start_byte in cx.parsed.tag_arguments:
        cx.expr(cx.parsed.tag_arguments[arguments.start_byte])
    while kind in ("await_expression", "unary_expression"):
        function = function.named_children[-1]
        kind = function.type
    word = last_word(function)
    if args and (kind == "import" or (word == "require" and kind == "identifier")):
        # A bundle passes its modules a `require` of its own, whose paths are not this repository's.
        with cx.guard(word == "require" and cx.locals.get(word) is not None):
            return _read_module_load(cx, node, args, dynamic=kind == "import")
    if args and word in LOADING_WORDS:
        read_load(cx, function, word, args)
    elif word in _LOADS_THE_REAL_MODULE and args and literal(args[0]):
        module = refer_to_module(cx, args[0])
        return either(module if word == "requireActual" else builtin("Promise", module), UNKNOWN)
    if word == "all" and len(args) == 1 and args[0].type == "array" and text(function) == "Promise.all":
        return _read_promise_all(cx, node, args[0])
    if args:
        _note_reflection(cx, function, word, args)
    # Beside the callee and the arguments, a call can only have `?.`, type arguments and comments.
    has_more = node.child_count > 2
    is_optional = has_more and node.children[1].type == "?."
    callee = read_callee(cx, function, optional=is_optional)
    if is_optional:
        start_optional_chain(cx, node, callee)
    spread, entries = arguments.type != "arguments" or _has_spread(args), len(cx.entry_points)
    value = _read_invocation(cx, callee, function, node if has_more else None, args, spread)
    if len(cx.entry_points) > entries and parent_type(node) in _GIVES_A_VALUE:
        # `await api.post("/a", body())` sends a request, and registers nothing.
        cx.entry_points[entries:] = [e for e in cx.entry_points[entries:] if type(e.handler) is not x.Call]
    if args and word.startswith(_ASSERTIONS) and parent_type(node) == "expression_statement":
        assume(cx, asserted_by(cx, word, args[0]))
    if args and type(value) is x.Call and type(callee) is not x.Func:  # `((a) => run())(1)` gives the inner call.
        _note_tested_argument(cx, word, value.args[0])
        _note_lists(cx, value, args)
        if word in ("component", "directive") and kind == "member_expression":
            _register_globally(cx, word, args, value)
    if cx.is_typed:
        _narrow_by_call(cx, node, function, word, args, value)
    if type(value) is x.Call and word == "assign" and text(function) == "Object.assign":
        value = either(*value.args, UNKNOWN)
    elif word in _FILTERS and args and kind == "member_expression" and _may_be_type_guard(args[0], value):
        # `pets.filter(isCat)` may give items of a narrower type.
        value = either(value, UNKNOWN)
    return chain_value(cx, node, value)


def _note_tested_argument(cx: TypeScriptContext, word: str, first: Expr) -> None:
    """`assert(isOpen())` tests its argument, and `doors.filter((door) => isOpen(door))` what its callback returns."""
    if word in _TESTS_ITS_ARGUMENT:
        cx.use(first, TESTED)
    elif word in _TAKES_A_PREDICATE and type(first) is x.Func:
        cx.use(first.returns, TESTED | STORED | WITH_OTHERS)
    elif word in _TAKES_A_PREDICATE and (ref := cx.ref_to(first)) is not None:
        ref.usage |= AS_PREDICATE


def _note_lists(cx: TypeScriptContext, call: x.Call, args: list[Node]) -> None:
    """Keep the strings of `select(["id"])` and `find({ relations: ["owner"] })`, which a pack may read as names."""
    for at, (value, node) in enumerate(zip(call.args, args, strict=False)):
        if value == _STRINGS and node.type == "array":
            strings.note_list(cx, node, call, at)
        elif type(value) is x.Shape and _STRINGS in value.values and node.type == "object":
            for pair in all_of(node, "pair"):
                if (listed := pair.child_by_field_name("value")) is not None and listed.type == "array":
                    strings.note_list(cx, listed, call, at, key_of(nth(pair, 0)))


def _register_globally(cx: TypeScriptContext, word: str, args: list[Node], call: x.Call) -> None:
    """After `app.component("trail-card", Card)`, any Vue template can use `TrailCard`."""
    if len(args) == 2 and (name := literal(args[0])):
        name = camel_case(f"v-{name}" if word == "directive" else f"-{name}")
        is_named = isinstance(call.args[1], x.Name | x.Attr | x.Call)
        cx.alias(name, x.bounded(call.args[1]) if is_named else UNKNOWN, table=VUE_GLOBALS)


def _may_be_type_guard(argument: Node, call: Expr) -> bool:
    """Whether the first argument of `find` or `filter` may narrow. That of `users.find({ id })` cannot."""
    if argument.type in FUNCTIONS:
        return _MAY_NARROW.search(argument.text or b"") is not None
    return not (type(call) is x.Call and (type(call.args[0]) is x.Shape or x.widened(call.args[0]) in (STRING, NUMBER)))


def _read_promise_all(cx: TypeScriptContext, call: Node, array: Node) -> Expr:
    """`await Promise.all([a(), b()])` is a tuple of both results."""
    items = [awaited(cx.use(cx.expr(item), AWAITED)) for item in children(array)]
    together = builtin("Array") if b"..." in (array.text or b"") else x.TupleOf(tuple(items))
    return together if call.id in cx.awaited_chains else builtin("Promise", together)


def _narrow_by_call(
    cx: TypeScriptContext, call: Node, function: Node, word: str, args: list[Node], result: Expr
) -> None:
    """After `isCat(pet)` or `pet.isCat()`, `pet` may also be what the callee proves, if that is a type guard."""
    if cx.in_condition or _is_guard_name(word):
        for subject in args[:_MAX_GUARDED_ARGUMENTS] or function.children_by_field_name("object"):
            narrow_to(cx, subject, part_of(result, PROVES))
    elif args and function.type == "identifier" and narrowable_path(args[0]) and parent_type(call) in _MAY_BE_A_TEST:
        narrow_to(cx, args[0], part_of(result, MAY_PROVE))


def _read_module_load(cx: TypeScriptContext, call: Node, args: list[Node], dynamic: bool) -> Expr:
    """`import(...)` or `require(...)`."""
    cx.is_module = cx.is_module or not dynamic
    for arg in args:
        cx.expr(arg)
    if literal(args[0]) is None:
        read_computed_import(cx, args[0])
        return UNKNOWN
    module = refer_to_module(cx, args[0], "" if dynamic else BY_REQUIRE)
    if dynamic:
        cx.refs[-1].guarded |= cx.source.startswith(b").catch(", args[0].end_byte)
        read_lazy_component(cx, call, module, args[0])
        return builtin("Promise", module)
    return x.Attr(module, WHOLE)


@lru_cache(maxsize=4096)
def _is_mixin_name(word: str) -> bool:
    return _MIXES_IN.search(word) is not None


def _note_reflection(cx: TypeScriptContext, function: Node, word: str, args: list[Node]) -> None:
    """Note calls that test for members, as `hasOwn(a, "b")`, or add some, as `Object.assign(A.prototype, b)`."""
    subject = function.child_by_field_name("object")
    if word in _TESTS_FOR_A_KEY or (subject is not None and cx.source.endswith(b"hasOwnProperty", 0, subject.end_byte)):
        cx.tested_names.update(filter(None, map(literal, args)))
    for at, arg in enumerate(args) if word != "__decorate" else ():  # That is a decorator, compiled.
        kind = arg.type
        if kind == "member_expression" and last_word(arg) == "prototype":
            open_type(cx, last_word(nth(arg, 0)))
        elif kind == "identifier" and arg.text == b"module":
            cx.leave_open(EXPORTS)
        elif at == 0 and _is_mixin_name(word):
            if kind == "this" and cx.members_table and not cx.is_typed:
                cx.leave_open(cx.members_table)
            elif kind == "identifier" and cx.locals.get(text(arg)) is None:
                open_type(cx, text(arg))


def _has_spread(args: list[Node]) -> bool:
    return bool(args) and "spread_element" in [arg.type for arg in args]


def _read_invocation(
    cx: TypeScriptContext,
    callee: Expr,
    function: Node,
    node: Node | None,
    args: list[Node],
    spread: bool,
    new: bool = False,
) -> Expr:
    """`node` is the whole call, unless that is known to have no type arguments."""
    last, stated = len(cx.refs) - 1, node and node.child_by_field_name("type_arguments")
    type_args = [cx.expr(arg) for arg in children(stated)] if stated is not None else ()
    if type_args and last >= 0:
        cx.refs.append(cx.refs.pop(last))  # `call` looks for the callee among the latest references.
    if type(callee) is x.Func:
        for arg in args:
            cx.expr(arg)
        return callee.returns
    value = cx.call(callee, function, args, spread=spread, type_args=type_args, new=new)
    return UNKNOWN if callee is UNKNOWN else value


@lru_cache(maxsize=4096)
def _is_guard_name(word: str) -> bool:
    """Whether a function of this name may assert or test the type of its arguments."""
    return bool(_ASSERTS.search(word) or GUARD_NAME.match(word))


@handles("new_expression")
def read_new_expression(cx: TypeScriptContext, node: Node) -> Expr:
    function = node.child_by_field_name("constructor")
    if function is None:
        return UNKNOWN
    args = children(node.child_by_field_name("arguments"))
    if args and (word := last_word(function)) in LOADING_WORDS:
        read_load(cx, function, word, args)
    made = _read_invocation(cx, read_callee(cx, function), function, node, args, _has_spread(args), new=True)
    if type(made) is x.Call and made.args and text(function) == "Proxy":
        return either((made.type_args or made.args)[0], UNKNOWN)  # Its handler may supply any other member.
    return made


def read_callee(cx: TypeScriptContext, node: Node, optional: bool = False) -> Expr:
    """Read what is called. In JavaScript, an `optional` call such as `a.b?.()` allows for `b` to be absent."""
    kind = node.type
    if kind == "super":
        return cx.locals.get("super") or UNKNOWN
    count, callee = len(cx.refs), cx.expr(node)
    is_local = kind == "identifier" and callee is cx.locals.get(text(node))
    named = callee
    while type(named) is x.Narrowed:
        named = named.value
    is_wrapped_local = len(cx.refs) == count and type(named) in (x.Name, x.Attr)
    if callee is not UNKNOWN and (is_local or is_wrapped_local):
        # In `const run = start; run()`, wrapping the value keeps `cx.call` from turning the use of `start` into
        # the call.
        return named if type(named) is x.Attr and type(named.base) is x.Table else x.Indirect(callee)
    # In `if (this.close) this.close()`, the call must be of the member itself, to reach its declaration.
    callee = named
    if optional and not cx.is_typed and (ref := cx.ref_to(callee)) is not None:
        ref.guarded = True
    return callee


@handles("decorator")
def read_decorator(cx: TypeScriptContext, node: Node) -> Expr:
    inner = nth(node, 0)
    value = cx.expr(inner)
    if inner is not None and inner.type != "call_expression":
        cx.call(value, inner, spread=True)
    label = literal(nth(inner and inner.child_by_field_name("arguments"), 0))
    if not cx.nested:
        cx.entry_point("decorator", last_word(node), "", label)
    return value
