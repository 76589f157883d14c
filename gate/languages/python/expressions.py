"""Reads Python's literals, comprehensions and operators.

`[u.name for u in users]` gives a list of the `name` of what iterating over `users` gives. `a + b` calls `a.__add__`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract import literals, narrowing
from gate.extract.extractor import handles
from gate.extract.shapes import require_operands, require_parts, require_support
from gate.extract.values import iterated, unwrapped
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either, invoke
from gate.facts.file import AWAITED, COMPUTED, INDEXED, UNPACKED
from gate.languages.python.conditions import read_condition
from gate.languages.python.context import PythonContext
from gate.languages.python.names import implicit_call
from gate.languages.python.syntax import SPLATS, operator_of
from gate.languages.python.values import ADD_TEXT, BOOL, BYTES, INT, STR, has_no_type
from gate.regex import lazy
from gate.syntax.nodes import children, nth, operator_chain

_QUOTES = b"\"'"
_SEQUENCES = frozenset({"tuple", "pattern_list", "tuple_pattern", "list_pattern", "list", "expression_list"})
_COMPREHENSIONS = {"list_comprehension": "list", "set_comprehension": "set", "generator_expression": "Iterator"}
_OPERATORS = {
    "+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "//": "__floordiv__", "%": "__mod__",
    "@": "__matmul__", "**": "__pow__", "|": "__or__", "&": "__and__", "^": "__xor__", "<<": "__lshift__",
    ">>": "__rshift__",
}  # fmt: skip
_MAX_ITEMS = 8
"""How many items of a literal are told apart. The rest count as unknown."""
_MAX_OPERANDS = 4
"""A longer chain such as `a + b + ...` has an unknown value, so that values stay small."""
_MAX_INDEX_DIGITS = 2
"""`row[12]` picks an item of a tuple. A longer index is taken as any other."""
_MAX_DATA_ITEMS = 40
"""How many items are read of a table that holds only numbers and strings. It is more than a literal keeps keys of."""
_ONLY_DATA = lazy(rb"""(?:[\s\d,:()\[\]{}-]++|(?!"{3})"(?:[^"\\\n]++|\\.)*+"|(?!'{3})'(?:[^'\\\n]++|\\.)*+')*+""")


def element(iterable: Expr) -> Expr:
    """What iterating over a value gives."""
    return iterated(iterable, "__iter__", "__next__")


def awaited(value: Expr) -> Expr:
    return unwrapped(value, "__await__")


def position_member(index: int) -> str:
    """The member that `a, b = value` reads: a named tuple's field, or else any element."""
    return f"<{index}>"


def bind(cx: PythonContext, name: str, value: Expr) -> None:
    """A new local. What tests have shown of `name.member` was about another one."""
    cx.locals.bind(name, value)
    if cx.locals.tested_paths:
        cx.locals.forget_path(name)


@handles("lambda")
def read_lambda(cx: PythonContext, node: Node) -> Expr:
    """The parameters have the types that the lambda's place expects, as in `sorted(users, key=lambda u: u.id)`."""
    expected = cx.take_expected()
    cx.functions_read += 1
    params = children(node.child_by_field_name("parameters"))
    for param in params:
        cx.field(param, "value")
    with cx.function():
        for at, param in enumerate(params):
            name = nth(param, 0) or param
            bind(cx, cx.text(name), x.Input(expected, at) if expected is not UNKNOWN else UNKNOWN)
        return x.Func((UNKNOWN,) * len(params), cx.field(node, "body"))


@handles("string")
def read_string(cx: PythonContext, node: Node) -> Expr:
    source, (start, end) = cx.source, node.byte_range
    if source[start] not in _QUOTES:
        return _read_prefixed_string(cx, node)
    if end - start > literals.MAX_TEXT:
        return STR
    quotes = 3 if end - start > 2 and source[start + 1] == source[start] else 1
    content = source[start + quotes : end - quotes].decode(errors="replace")
    return STR if "\\" in content or "\n" in content else cx.shared_text(STR, content)


def _read_prefixed_string(cx: PythonContext, node: Node) -> Expr:
    """`b"..."`, `r"..."`, or a template such as `f"{BASE}/boats"`."""
    opening, *pieces, _ = node.children
    prefix, parts = cx.text(opening).lower(), []
    for piece in pieces:
        if piece.type == "interpolation":
            inner, *formats = piece.named_children
            value = cx.use(cx.expr(inner), COMPUTED)
            for each in formats:
                cx.descend(each)
            parts.append(value if piece.child_count == 3 else UNKNOWN)  # `{name!r}` is not the text of `name`.
        else:
            # Its children are its escapes, such as `\n` and `{{`.
            parts.append(literals.string(cx, STR, None if piece.named_child_count else cx.text(piece)))
    if "b" in prefix:
        return BYTES
    return parts[0] if len(parts) == 1 and type(parts[0]) is x.Text else literals.joined(STR, parts)


@handles("concatenated_string")
def read_concatenated_string(cx: PythonContext, node: Node) -> Expr:
    parts = read_values(cx, node)
    return BYTES if parts[0] is BYTES else literals.joined(STR, parts)


@handles("integer")
def read_integer(cx: PythonContext, node: Node) -> Expr:
    return INT


@handles("float")
def read_float(cx: PythonContext, node: Node) -> Expr:
    return UNKNOWN if cx.text(node)[-1] in "jJ" else x.builtin("float")


@handles("true", "false")
def read_boolean(cx: PythonContext, node: Node) -> Expr:
    return BOOL


@handles("none")
def read_none(cx: PythonContext, node: Node) -> Expr:
    return NULL


def read_values(cx: PythonContext, node: Node) -> list[Expr]:
    return [cx.expr(child) for child in _items(cx, node) if not child.is_extra]


def _items(cx: PythonContext, node: Node) -> list[Node]:
    """The named children. The rest of a long table such as `[(0, 31), (127, 159), ...]` refers to nothing."""
    items = node.named_children
    is_table = len(items) > _MAX_DATA_ITEMS and node.type != "concatenated_string"
    return items[:_MAX_DATA_ITEMS] if is_table and _ONLY_DATA.fullmatch(cx.source, *node.byte_range) else items


@handles("parenthesized_expression")
def read_any_of(cx: PythonContext, node: Node) -> Expr:
    """Any one of the values inside `node`."""
    return _any_of(read_values(cx, node))


def _element_of(values: list[Expr]) -> Expr:
    """What a container of `values` holds. It will get other strings, and the None in `[None] * 3` is a placeholder."""
    return x.without_null(_any_of([x.widened(value) for value in values[: _MAX_ITEMS + 1]]))


def _any_of(values: list[Expr]) -> Expr:
    if len(values) > _MAX_ITEMS:
        values[_MAX_ITEMS:] = [UNKNOWN]
    return values[0] if len(values) == 1 else either(*values) if values else UNKNOWN


@handles("list", "set")
def read_list(cx: PythonContext, node: Node) -> Expr:
    return builtin(node.type, _element_of(read_values(cx, node)))


@handles("tuple", "expression_list")
def read_tuple(cx: PythonContext, node: Node) -> Expr:
    if node.named_child_count > _MAX_ITEMS or any(child.type in SPLATS for child in node.named_children):
        return builtin("tuple", read_any_of(cx, node))
    return x.TupleOf(tuple(read_values(cx, node)))


@handles("pair")
def read_pair(cx: PythonContext, node: Node) -> Expr:
    return read_values(cx, node)[-1]


@handles("dictionary")
def read_dictionary(cx: PythonContext, node: Node) -> Expr:
    entries = []
    for entry in _items(cx, node):
        if entry.type == "pair":
            pair = entry.named_children
            entries.append((cx.expr(pair[0]), cx.expr(pair[-1])))
        elif not entry.is_extra or entry.is_error:
            entries.append((UNKNOWN, cx.expr(entry)))  # `**rest` may have any key.
    plain = builtin("dict", UNKNOWN, _element_of([value for _, value in entries]))
    return literals.keyed(plain, entries, is_open=node.named_child_count > _MAX_DATA_ITEMS)


def open_keys(cx: PythonContext, holder: Node) -> None:
    """After `row[key] = 1` or `row.update(other)`, a local dictionary has more keys than its literal spells."""
    local = cx.locals.find(cx.text(holder)) if holder.type == "identifier" else None
    if local is not None and type(value := local.value) is x.Keyed:
        local.value = x.Keyed(value.plain, x.Shape(value.keys.names, value.keys.values))


@handles("list_splat", "dictionary_splat")
def read_splat(cx: PythonContext, node: Node) -> None:
    value = cx.use(cx.expr(nth(node, 0)), UNPACKED)
    require_support(cx, value, "iterated" if node.type == "list_splat" else "spread", node)


@handles("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")
def read_comprehension(cx: PythonContext, node: Node) -> Expr:
    body, *clauses = children(node)
    with cx.locals.block(), cx.locals.branch():
        for clause in clauses:
            if clause.type != "for_in_clause":
                narrowing.assume(cx, read_condition(cx, clause.named_children[-1]))
                continue
            item = read_iterable(cx, clause)
            require_unpacking(cx, nth(clause, 0), item)
            for name, part in unpack(nth(clause, 0), item):
                bind(cx, cx.text(name), part)
        value = cx.expr(body)
    kind = _COMPREHENSIONS.get(node.type)
    return builtin(kind, value) if kind else builtin("dict", UNKNOWN, value)


def read_iterable(cx: PythonContext, loop: Node) -> Expr:
    """What each turn of a `for` statement or clause gives."""
    iterable = loop.child_by_field_name("right") or loop
    start, step = ("__aiter__", "__anext__") if loop.children[0].type == "async" else ("__iter__", "__next__")
    items = require_support(cx, cx.use(cx.field(loop, "right"), UNPACKED), "iterated", iterable)
    item = invoke(implicit_call(cx, items, start, iterable), step)
    return awaited(item) if step == "__anext__" else item


@handles("await")
def read_await(cx: PythonContext, node: Node) -> Expr:
    return awaited(require_support(cx, cx.use(read_any_of(cx, node), AWAITED), "awaited", node))


@handles("unary_operator")
def read_unary_operator(cx: PythonContext, node: Node) -> Expr:
    value = cx.use(cx.field(node, "argument"), COMPUTED)
    return implicit_call(cx, value, "__invert__", node) if node.children[0].type == "~" else UNKNOWN


@handles("binary_operator")
def read_binary_operator(cx: PythonContext, node: Node) -> Expr:
    first, operations = operator_chain(node)
    value = cx.use(cx.expr(first), COMPUTED)
    if len(operations) > _MAX_OPERANDS:
        value = UNKNOWN
    for operation in operations:
        operator, right = operator_of(operation), cx.use(cx.field(operation, "right"), COMPUTED)
        require_operands(cx, operator, value, right, operation)
        if literals.is_string(value, STR):
            value = literals.joined(STR, [value, right]) if operator == "+" else STR
            continue
        result = implicit_call(cx, value, _OPERATORS[operator], operation, right)
        # `BASE + "/boats"` has the type that `BASE.__add__` gives, and is spelled out if that is a string.
        is_joined = operator == "+" and result is not UNKNOWN and type(right) is x.Text
        value = x.Intrinsic(ADD_TEXT, (result, x.Concat(STR, (value, right)))) if is_joined else result
    return value


@handles("subscript")
def read_subscript(cx: PythonContext, node: Node, method: str = "__getitem__", *stored: Expr) -> Expr:
    """`stored` is the right side of `table[key] = value`."""
    value, *indexes = children(node)
    base = require_support(cx, cx.use(cx.expr(value), INDEXED), "indexed", node)
    keys = [cx.expr(index) for index in indexes]
    item = implicit_call(cx, base, method, node, keys[0] if len(keys) == 1 else UNKNOWN, *stored)
    if method == "__setitem__":
        open_keys(cx, value)
    kind = indexes[0].type if len(indexes) == 1 and not has_no_type(base) else ""
    if kind == "slice":
        return base
    at = cx.text(indexes[0]) if kind == "integer" else ""
    return x.Item(base, int(at), item) if at.isdigit() and len(at) <= _MAX_INDEX_DIGITS else item


def is_unpacking(target: Node) -> bool:
    return target.type in _SEQUENCES and not (target.type == "tuple_pattern" and target.child_count == 3)


def require_unpacking(cx: PythonContext, target: Node | None, value: Expr) -> None:
    """Record how many parts `a, (b, c) = value` takes of the value, and of its second part."""
    if target is None or not is_unpacking(target) or has_no_type(value):
        return
    parts = children(target)
    is_starred = any(part.type in SPLATS for part in parts)
    require_parts(cx, value, target, len(parts) - is_starred, or_more=is_starred)
    for at, part in enumerate(() if is_starred else parts):
        require_unpacking(cx, part, x.Item(value, at))


def unpack(target: Node | None, value: Expr) -> list[tuple[Node, Expr]]:
    """The simple targets inside `target`, each with its part of `value`."""
    if target is None:
        return []
    kind = target.type
    if kind in ("as_pattern_target", "parenthesized_expression"):
        return unpack(nth(target, 0), value)
    if kind in SPLATS:
        return unpack(nth(target, 0), builtin("list"))
    if kind not in _SEQUENCES:
        return [(target, value)]
    parts = children(target)
    if kind == "tuple_pattern" and target.child_count == 3:
        return unpack(parts[0], value)  # `(a)` has no comma, so it is no tuple.
    known = not has_no_type(value) and not any(part.type in SPLATS for part in parts)
    return [
        pair
        for at, part in enumerate(parts)
        for pair in unpack(part, x.Item(value, at, x.Attr(value, position_member(at))) if known else UNKNOWN)
    ]
