"""Reads Python's annotations, quoted ones and type parameters too. An annotation gives a value of its type.

`Optional["User"]` refers to `Optional` and `User`, and gives a `User` or None.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, UNKNOWN, Expr, either
from gate.languages.python.context import PythonContext
from gate.languages.python.names import read_name
from gate.languages.python.syntax import last_word, unparenthesized
from gate.languages.python.values import STR, before_tests, optional
from gate.syntax.nodes import children, nth
from gate.syntax.parsing import parse

_QUALIFIERS = {"ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped"}
"""`ClassVar[int]` holds an `int`."""
_UNINFORMATIVE = {"Any", "object", "Final", "ClassVar", "TypeAlias", "Callable"}
"""Alone, these say nothing of a value's members."""
_BUILTIN_TYPES = {"list", "dict", "set", "frozenset", "tuple", "type", "str", "bytes", "int", "float", "bool"}
_MAX_QUOTED_BYTES = 400


def is_type_name(word: str) -> bool:
    """Whether a name is spelled as a class is: `User` or `list`, but not `user` or `LIMIT`."""
    return (word.lstrip("_")[:1].isupper() and not word.isupper()) or word in _BUILTIN_TYPES


def reads_as_type(node: Node | None) -> bool:
    """Whether a value reads as a type: `Optional[A]`, `list[A]`, `A | B`."""
    node = unparenthesized(node)
    if node is None or node.type != "binary_operator":
        return node is not None and node.type == "subscript" and is_type_name(last_word(node))
    operands = children(node)
    named = [each.type == "none" or (each.type != "call" and is_type_name(last_word(each))) for each in operands]
    return any(child.type == "|" for child in node.children) and named[-1] and (named[0] or reads_as_type(operands[0]))


@handles("type")
def read_annotation(cx: PythonContext, node: Node | None) -> Expr:
    """A value of the type that `node` spells."""
    if node is None:
        return UNKNOWN
    kind = node.type
    if kind == "type":
        node = node.named_children[0]
        kind = node.type
    if kind in ("identifier", "attribute"):
        named = before_tests(cx.expr(node))
        word = named.name if type(named) is x.Name or type(named) is x.Attr else ""
        if word == "Self":
            return cx.scope.this or UNKNOWN
        if word in ("NoReturn", "Never"):
            return NEVER
        return UNKNOWN if word in _UNINFORMATIVE else x.Of(named)
    if kind in ("parenthesized_expression", "union_type", "binary_operator"):
        return _any_of([read_annotation(cx, child) for child in children(node)])
    if kind in ("subscript", "generic_type"):
        head, *rest = children(node)
        return _read_generic(cx, head, children(rest[0]) if kind == "generic_type" and rest else rest)
    if kind == "member_type":
        base, *_, name = children(node)
        return x.Of(cx.attr(x.TypeOf(read_annotation(cx, base)), name))
    if kind == "string":
        return _read_quoted(cx, node)
    if kind == "none":
        return NULL
    cx.expr(node)
    return UNKNOWN


def _read_generic(cx: PythonContext, head: Node, args: list[Node]) -> Expr:
    """`head[args]`. The arguments of `Literal`, and those of `Annotated` after the first, are values, not types."""
    word, base = last_word(head), cx.expr(head)
    if word == "Literal":
        return _any_of([_read_literal(cx, nth(arg, 0) or arg if arg.type == "type" else arg) for arg in args])
    if word == "Annotated" and args:
        for arg in args[1:]:
            cx.expr(nth(arg, 0) if arg.type == "type" else arg)
        return read_annotation(cx, args[0])
    if word == "Callable" and len(args) == 2:
        listed = nth(args[0], 0) if args[0].type == "type" else args[0]
        params = children(listed) if listed is not None and listed.type == "list" else []
        return x.Func(tuple([read_annotation(cx, param) for param in params]), read_annotation(cx, args[1]))
    values = [read_annotation(cx, arg) for arg in args]
    if word == "Optional":
        return optional(either(*values))
    if word == "Union" or word in _QUALIFIERS:
        return _any_of(values)
    if word in ("type", "Type") and values:
        return x.TypeOf(values[0])
    if word in ("tuple", "Tuple") and args and cx.text(args[-1]) != "...":
        return x.TupleOf(tuple(values))
    cx.count_type_arguments(base, len(values))
    return x.Of(base, tuple(values))


def _any_of(values: list[Expr]) -> Expr:
    value = either(*values)
    return optional(UNKNOWN) if value is not UNKNOWN and x.without_null(value) is UNKNOWN else value


def _read_literal(cx: PythonContext, node: Node) -> Expr:
    """One argument of `Literal[...]`. Only strings and None are kept."""
    value = cx.expr(node)
    return value if value is NULL or x.widened(value) is STR else UNKNOWN


def _read_quoted(cx: PythonContext, node: Node) -> Expr:
    """A forward reference. Its references are placed where they stand inside the string."""
    if node.child_count != 3 or node.end_byte - node.start_byte > _MAX_QUOTED_BYTES:
        return UNKNOWN
    content = node.children[1]
    if cx.text(content).isidentifier() and cx.text(content) not in ("Self", "None", *_UNINFORMATIVE):
        return x.Of(read_name(cx, content))
    outer, first = cx.source, len(cx.refs)
    root = parse("python", inner := outer[content.start_byte : content.end_byte])
    if root.named_child_count != 1 or root.has_error:
        return UNKNOWN
    cx.source = inner  # The new tree's positions are within the string.
    try:
        value = read_annotation(cx, nth(root, 0))
    finally:
        cx.source = outer
    for ref in cx.refs[first:]:
        ref.column += content.start_point[1] if ref.line == 1 else 0
        ref.line += content.start_point[0]
    return value


def bind_type_parameters(cx: PythonContext, node: Node | None) -> list[str]:
    """Bind the parameters in `def f[T: Bound]`."""
    names = []
    for param in children(node):
        if param.is_error:
            continue
        inner = nth(param, 0) or param
        parts = children(inner) if inner.type == "constrained_type" else [inner]
        names.append(cx.text(parts[0]).lstrip("*"))
        cx.locals.bind(names[-1], x.Var(names[-1], read_annotation(cx, parts[1]) if len(parts) > 1 else UNKNOWN))
    return names
