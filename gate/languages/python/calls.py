"""Reads Python's calls.

`send(to, *rest, retry=True)` is a call of `send` with one positional argument, the keyword `retry` and a spread.
"""

from __future__ import annotations

from functools import lru_cache
from sys import intern

from tree_sitter import Node

from gate.extract import literals, strings
from gate.extract.extractor import handles
from gate.extract.shapes import require_support
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import AS_PREDICATE, TESTED, UNPACKED
from gate.languages.python.context import PythonContext
from gate.languages.python.expressions import open_keys
from gate.languages.python.special_calls import SPECIAL_CALLEES, read_special_call
from gate.languages.python.syntax import SPLATS, string_content
from gate.languages.python.type_hints import read_annotation, reads_as_type
from gate.languages.python.typed_dicts import require_dictionary
from gate.languages.python.values import STR, before_tests, has_no_type
from gate.regex import lazy
from gate.syntax.nodes import children

EXPECTS_AN_ERROR = ("raises", "assertRaises")
"""How the names of the test helpers start that want their code to fail: `pytest.raises(TypeError, f)`."""

_HANDLER_KEYWORDS = frozenset({"view_func", "view", "endpoint", "handler", "func"})
"""Keywords that pass a handler to a framework: `app.add_url_rule("/", view_func=home)`."""
_TESTS_ITS_ARGUMENT = frozenset({"bool", "assertTrue", "assertFalse"})
_TESTS_EACH_ITEM = frozenset({"any", "all"})
_ITERATES = _TESTS_EACH_ITEM | {"enumerate", "sorted", "sum", "list", "set", "tuple"}
_USE_THEIR_ARGUMENT = _TESTS_ITS_ARGUMENT | _ITERATES | {"len", "filter"}
_COMPREHENSIONS = ("generator_expression", "list_comprehension")
_REDEFINITION = lazy(rb"\n(?:def |from .*[ ,])(any|all|enumerate|sorted|sum|list|set|tuple|len)\b")
_SPECIAL_BYTES = frozenset(name.encode() for name in SPECIAL_CALLEES)
_LONGEST_SPECIAL = max(map(len, _SPECIAL_BYTES))
"""A longer callee is not even sliced from the source: in `a.b().c().d()` each callee holds all that is before it."""


@handles("call")
def read_call(cx: PythonContext, node: Node) -> Expr:
    parts = node.named_children
    function, arguments = parts[0], parts[-1]
    given = children(arguments) if arguments.type == "argument_list" else [arguments]
    start, end = function.byte_range
    if end - start <= _LONGEST_SPECIAL and cx.source[start:end] in _SPECIAL_BYTES:
        special = read_special_call(cx, cx.text(function), given, node)
        if special is not None:
            return special
    args, named, keywords, spread, has_list = [], [], [], False, False
    for arg in given:
        kind = arg.type
        if kind == "keyword_argument":
            pair = arg.named_children
            keywords.append(intern(cx.text(pair[0])))
            named.append(pair[-1])
            has_list = has_list or pair[-1].type in strings.LISTS
        elif kind in SPLATS:
            spread = True
            cx.expr(arg)
        else:
            args.append(arg)
            has_list = has_list or kind in strings.LISTS
    type_args: tuple[Expr, ...] = ()
    if function.type == "subscript" and reads_as_type(function):
        stated = read_annotation(cx, function)
        callee, type_args = (stated.type, stated.args) if type(stated) is x.Of else (UNKNOWN, ())
    else:
        # If reading the callee recorded no reference to it, it is a local or a result: `handler()`, `make()()`.
        count, callee = len(cx.refs), cx.expr(function)
        if type(callee) is x.Narrowed and len(cx.refs) > count and cx.refs[-1].expr is before_tests(callee):
            callee = cx.refs[-1].expr  # `if self.hook: self.hook()` is still a call of that member.
        if len(cx.refs) == count or cx.refs[-1].expr is not callee or type(callee) is x.Call:
            return _call_value(cx, callee, function, args + named, keywords)
    expects_error = cx.may_expect_errors and x.last_name(callee).startswith(EXPECTS_AN_ERROR)
    cx.guarded += expects_error
    made = cx.call(callee, function, args + named, keywords, spread=spread, type_args=type_args)
    for at, value in enumerate(made.args if type(made) is x.Call else ()):
        if type(value) is x.Keyed and type(made) is x.Call and not spread:
            require_dictionary(cx, value, x.Expected(made, at), (args + named)[at])
    cx.guarded -= expects_error
    if type(made) is x.Call and type(callee) is x.Name and callee.name == "getattr" and len(args) > 1:
        _refer_by_name(cx, made.args[0], args[1])
    if has_list and type(made) is x.Call:
        strings.note_arguments(cx, made, args + named)
    if type(callee) is x.Attr and function.child_count and (cx.locals.tested_paths or type(callee.base) is x.Keyed):
        _note_mutation(cx, callee.name, function.children[0])
    if args and type(made) is x.Call and x.last_name(callee) in _USE_THEIR_ARGUMENT:
        _note_first_argument(cx, callee, made.args[0], args)
    if keywords and type(made) is x.Call:
        if not _HANDLER_KEYWORDS.isdisjoint(keywords):
            _note_keyword_handlers(cx, made, (args or named)[0])
        if type(callee) is x.Name and callee.name == "dict":
            keys = [literals.string(cx, STR, keyword) for keyword in keywords]
            return literals.keyed(made, list(zip(keys, made.args[len(args) :], strict=True)), spread or bool(args))
    return made


def _note_first_argument(cx: PythonContext, callee: Expr, first: Expr, args: list[Node]) -> None:
    """`len(rows())` needs a collection, and `any(is_open(door) for door in doors)` tests each result."""
    name = x.last_name(callee)
    if name in _TESTS_ITS_ARGUMENT:
        cx.use(first, TESTED)
    elif name == "filter":
        if type(callee) is x.Name and (ref := cx.ref_to(first)) is not None:
            ref.usage |= AS_PREDICATE
    elif type(callee) is x.Name and name.encode() not in _redefined(cx.source):
        require_support(cx, cx.use(first, UNPACKED), "measured" if name == "len" else "iterated", args[0])
        if name in _TESTS_EACH_ITEM and type(first) is x.Of and first.args and args[0].type in _COMPREHENSIONS:
            cx.use(first.args[0], TESTED)


@lru_cache(maxsize=1)
def _redefined(source: bytes) -> frozenset[bytes]:
    """The built-ins that a file may give a meaning of its own, as a command `def list(prefix)` does."""
    return frozenset(_REDEFINITION.findall(source))


def _refer_by_name(cx: PythonContext, holder: Expr, name: Node) -> None:
    """`getattr(user, "pin")` uses that member. It proves nothing, since that is how code reads what no class lists."""
    member = string_content(name) or ""
    if member.isidentifier() and not has_no_type(holder):
        with cx.guard():
            cx.refer(x.Attr(holder, member), name)


def _note_mutation(cx: PythonContext, method: str, holder: Node) -> None:
    """A method may change its receiver: after `self.advance()`, an earlier test of `self.state`'s class is void."""
    if method in ("update", "setdefault"):
        open_keys(cx, holder)
    for path, outcomes in cx.locals.tested_paths.items():
        if any(tested is not x.NULL for tested, _ in outcomes) and path.startswith(f"{cx.text(holder)}."):
            cx.locals.forget_path(path)
            if any(passed or tested is x.NULL for tested, passed in outcomes):
                cx.locals.refine_path(path, (x.NULL, False))


def _call_value(cx: PythonContext, callee: Expr, node: Node, args: list[Node], keywords: list[str]) -> Expr:
    """A call of a local or of a result. That may be a subclass or a wrapper, so the call proves nothing."""
    made = cx.call(UNKNOWN if has_no_type(callee) else x.Indirect(callee), node, args, keywords)
    if cx.refs and cx.refs[-1].expr is made:
        cx.refs[-1].guarded = True
    return made


@handles("keyword_argument")
def read_keyword_argument(cx: PythonContext, node: Node) -> None:
    cx.field(node, "value")


def _note_keyword_handlers(cx: PythonContext, call: x.Call, first_argument: Node) -> None:
    values = call.args[-len(call.keywords) :]
    handlers = [value for name, value in zip(call.keywords, values, strict=True) if name in _HANDLER_KEYWORDS]
    cx.register_handler(x.Call(call.callee, tuple(handlers)), string_content(first_argument))
