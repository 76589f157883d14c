"""Declares Python's functions, methods and properties.

`async def load(id) -> User` declares `load` with one parameter, and with a `Coroutine` of a `User` as its result.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.extract.values import perhaps
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, UNKNOWN, Expr, builtin, either
from gate.facts.file import (
    ABSTRACT,
    FILE,
    KEYWORD_REST,
    NEW,
    PRIVATE,
    RECEIVER,
    REST,
    SIGNATURE_UNKNOWN,
    STATIC,
    Flags,
    Kind,
    Param,
)
from gate.languages.python import fixtures
from gate.languages.python.context import PythonContext
from gate.languages.python.expressions import element
from gate.languages.python.flow import falls_off, read_statements
from gate.languages.python.names import THIS, current_table
from gate.languages.python.parameters import read_parameters
from gate.languages.python.syntax import last_word, string_content
from gate.languages.python.type_hints import bind_type_parameters, read_annotation
from gate.languages.python.values import before_tests
from gate.syntax.nodes import children, text

_ACCESSORS = frozenset({"setter", "getter", "deleter"})
_CONTEXT_MANAGERS = frozenset({"contextmanager", "asynccontextmanager"})
_KEEP_THE_SIGNATURE = _CONTEXT_MANAGERS | _ACCESSORS | {
    "staticmethod", "classmethod", "abstractmethod", "overload", "override", "final", "deprecated", "cache",
    "lru_cache", "no_type_check", "property", "cached_property",
}  # fmt: skip
"""Decorators after which a function is called as it is written. Any other may change its parameters."""
_ASYNC_GENERATORS = ("AsyncIterator", "AsyncGenerator")
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")
"""These get the class as their first argument without `@classmethod`."""


def read_decorators(cx: PythonContext, decorators: Sequence[Node]) -> list[Expr]:
    """Applying a decorator calls it, and may make the function an entry point."""
    values: list[Expr] = []
    for decorator in decorators:
        is_call = decorator.type == "call"
        callee = decorator.children[0] if is_call else decorator
        word, holder = last_word(callee), callee.child_by_field_name("object")
        if word in _ACCESSORS and not is_call:
            values.append(x.Attr(cx.expr(holder), word))
            continue
        value = before_tests(cx.expr(decorator))
        values.append(value)
        if not is_call:
            cx.call(value, decorator, spread=True)
        args = children(decorator.child_by_field_name("arguments"))
        label = args[0] if args else None
        if label is not None and label.type == "keyword_argument" and text(label.children[0]) == "name":
            label = label.child_by_field_name("value")
        cx.entry_point("decorator", word, last_word(holder), None if label is None else string_content(label))
        for arg in args if word == "usefixtures" else ():
            fixtures.refer_to(cx, string_content(arg) or "", arg)
    return values


def shadow_import(cx: PythonContext, name: str, definition: Node) -> None:
    """`class Model(Model)` takes its name from an import, which its own header still means. Rename that import."""
    if name in cx.imported and definition.parent is not None and definition.parent.type == "module":
        cx.shadowed_imports[name] = f"{name} as imported"
        for decl in cx.imported.pop(name):
            decl.name = cx.shadowed_imports[name]


@handles("function_definition")
def read_function_definition(cx: PythonContext, node: Node) -> None:
    define_function(cx, node, node, ())


def define_function(
    cx: PythonContext, node: Node, whole: Node, decorators: Sequence[Node], named: Node | None = None
) -> None:
    """`whole` is `node` with its decorators, or the statement that gives a lambda the name `named`."""
    name_node, body = named or node.child_by_field_name("name"), node.child_by_field_name("body")
    if name_node is None or body is None:
        return
    name, decorator_names, owner = text(name_node), {last_word(each) for each in decorators}, cx.class_body
    kind, flags = _kind_and_flags(cx, name, decorator_names)
    is_local = owner is None and cx.nested > 0
    symbol = cx.symbol(name_node, kind, whole, body, flags=flags)
    if symbol > 0 and decorators:
        cx.symbols[symbol].signature = cx.outline.header(node, body)
        cx.symbols[symbol].end_line = whole.end_point[0] + 1
    if is_local:
        cx.locals.bind(name)
    shadow_import(cx, name, whole)
    with cx.inside(symbol), cx.locals.block():
        applied = read_decorators(cx, decorators)
        for base in () if cx.nested else [""] if owner is None else owner.bases:
            cx.entry_point("function" if owner is None else "method", name, base)
        bind_type_parameters(cx, node.child_by_field_name("type_parameters"))
        params, value = _read_callable(
            cx, node, body, name, decorator_names, fixtures.other_parameters(cx, name, decorator_names, decorators)
        )
        scope = cx.scope
    cx.shadowed_imports.pop(name, None)
    if is_local:
        cx.locals.bind(
            name, UNKNOWN if flags & SIGNATURE_UNKNOWN else x.Func(tuple([param.type for param in params]), value)
        )
        return
    table = current_table(cx)
    if owner is None and fixtures.runs_unasked(cx, name, decorators):
        cx.refer(x.Name(name), name_node)  # So a change of it reaches the conftest.py that loads this plug-in.
    if "fixture" in decorator_names:
        key = fixtures.key(fixtures.stated_name(decorators) or name)
        cx.declare(key, "variable", symbol, fixtures.supplied_by(value), table=table).scope = scope
        if owner is not None:
            owner.names.add(key)
    if name == "__get__" and "overload" in decorator_names and params[1:2] and params[1].type is NULL:
        return  # A descriptor that is read through the class gives itself; what counts is what an instance gets.
    if decorator_names & _ACCESSORS - {"getter"}:
        value = NEVER
    elif decorator_names - _KEEP_THE_SIGNATURE and kind != "property":
        value = perhaps(value)  # An unknown decorator may change the result.
    overload = str(len(cx.outline.parts[symbol].nodes)) if "overload" in decorator_names and symbol > 0 else ""
    for alias in (name, NEW) if owner is not None and name in ("__init__", "__new__") else (name,):
        decl = cx.declare(alias, kind, symbol, value, table=table, flags=flags, params=params, key=overload)
        decl.scope, decl.decorators = scope, tuple(applied)
    if name in ("__getattr__", "__getattribute__"):
        cx.leave_open(table)
    if owner is not None:
        owner.names.add(name)


def _kind_and_flags(cx: PythonContext, name: str, decorator_names: set[str]) -> tuple[Kind, Flags]:
    owner = cx.class_body
    kind: Kind = "function" if owner is None else "constructor" if name == "__init__" else "method"
    flags = PRIVATE * name.startswith("_")
    # Calling an enum looks a member up, and `__new__` may return anything.
    flags |= SIGNATURE_UNKNOWN * (name == "__new__" or (kind == "constructor" and owner is not None and owner.is_enum))
    if decorator_names:
        if owner is not None and any(word.endswith("property") or word in _ACCESSORS for word in decorator_names):
            kind = "property"
        flags |= ABSTRACT * any(word.startswith("abstract") for word in decorator_names)
        flags |= STATIC * ("staticmethod" in decorator_names)
        flags |= SIGNATURE_UNKNOWN * bool(decorator_names - _KEEP_THE_SIGNATURE)
    return kind, flags


def _read_callable(
    cx: PythonContext, node: Node, body: Node, name: str, decorator_names: set[str], not_fixtures: set[str] | None
) -> tuple[list[Param], Expr]:
    """Read a function's parameters and body, and give the parameters and the result."""
    params, values = read_parameters(cx, node.child_by_field_name("parameters"), not_fixtures)
    annotation = node.child_by_field_name("return_type")
    stated = read_annotation(cx, annotation)
    outer = cx.class_body, cx.global_names, cx.local_scope_depth, cx.is_generator
    has_receiver = cx.class_body is not None and "staticmethod" not in decorator_names
    cx.class_body, cx.is_generator = None, False
    first_ref, functions_before, tested_paths = len(cx.refs), cx.functions_read, cx.locals.tested_paths
    with cx.function() as frame:
        frame.result = UNKNOWN if b"yield" in (body.text or b"") else stated
        cx.locals.tested_paths = {}  # The function runs later, when those tests may no longer hold.
        for param, value in zip(params, values, strict=True):
            cx.locals.bind(param.name, value)
        if has_receiver and params and not params[0].flags & (REST | KEYWORD_REST):
            this, on_class = cx.scope.this or UNKNOWN, "classmethod" in decorator_names or name in _CLASS_METHODS
            cx.locals.bind(THIS, this)
            cx.locals.bind(params[0].name, x.TypeOf(this) if on_class else this, declared=True)
            params[:1] = [] if on_class and name != "__new__" else [Param(params[0].name, params[0].type, RECEIVER)]
        if body.type == "block":
            read_statements(cx, body)
        else:
            cx.returns(cx.expr(body))
        if cx.functions_read != functions_before:
            _drop_shadowed(cx, first_ref)
    cx.functions_read += 1
    yields, cx.locals.tested_paths = cx.is_generator, tested_paths
    cx.class_body, cx.global_names, cx.local_scope_depth, cx.is_generator = outer
    value = stated if annotation is not None else _inferred_result(frame.returns, body, yields)
    if decorator_names & _CONTEXT_MANAGERS:
        return params, builtin("ContextManager", element(value))
    is_coroutine = (
        node.children[0].type == "async" and not yields and x.last_name(x.without_null(value)) not in _ASYNC_GENERATORS
    )
    return params, builtin("Coroutine", UNKNOWN, UNKNOWN, value) if is_coroutine else value


def _inferred_result(returns: list[Expr], body: Node, is_generator: bool) -> Expr:
    """A function without any `return` may be a stub for subclasses to fill, so its result is unknown, not None."""
    if not returns:
        return UNKNOWN
    if is_generator:
        return x.without_null(either(*returns))
    return either(*returns, NULL) if falls_off(body) else either(*returns)


def _drop_shadowed(cx: PythonContext, first_ref: int) -> None:
    """Drop the references to free names that turn out to be the function's own.

    In `def f(): g = lambda: n; n = 1`, the lambda is read before `n` is known to be a local.
    """
    names, kept = cx.locals.bound_here(), []
    for ref in cx.refs[first_ref:]:
        root = ref.expr
        while True:
            if type(root) is x.Call:
                root = root.callee
            elif type(root) is x.Attr:
                root = root.base
            elif type(root) is x.Narrowed:
                root = root.value
            else:
                break
        # After `from a import b; b = b()`, a reference to `b` is one to the import.
        if type(root) is not x.Name or root.name not in names or _is_imported_here(cx, root.name, ref.scope.table):
            kept.append(ref)
    cx.refs[first_ref:] = kept


def _is_imported_here(cx: PythonContext, name: str, table: str) -> bool:
    return table not in ("", FILE) and any(decl.name == name and decl.table == table for decl in cx.decls)
