"""Reads macro invocations in expressions, and the bodies of `macro_rules!`.

`assert!(boat.floats())` calls `assert!` and `floats`. Under an unknown macro, such a call is never broken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node, Point

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin
from gate.facts.file import CALLS, TESTED, USES
from gate.languages.rust import standard, tables, tokens
from gate.languages.rust.context import RustContext
from gate.languages.rust.expressions import read_elements
from gate.languages.rust.patterns import first_argument
from gate.languages.rust.strings import STR, STRING_LITERALS, formatted, read_string_literal
from gate.languages.rust.syntax import RELATIVE_KEYWORDS, identifier, macro_arguments, macro_name
from gate.languages.rust.types import read_path, read_prefix
from gate.languages.rust.values import of_same_type
from gate.regex import lazy
from gate.syntax.nodes import text

_CAPTURED_CONSTANT = lazy(r"(?<!\{)(?:\{\{)*\{([A-Z][A-Z0-9_]*)[:}]")
_FORMAT_STRING_WITHIN = 3
"""How many of the first named tokens may be the format string: it is the third in `assert_eq!(a, b, "..")`."""
_LET = lazy(r"\blet\s+(?:mut\s+)?([a-z_]\w*)")
_GROUPS = ("token_tree", "token_repetition")
_DECLARING = ("fn", "let", "mut", "struct", "enum", "mod", "type", "trait", "const", "static", "'")


def invoke_macro(cx: RustContext, node: Node) -> Expr:
    """Record the call of the macro itself."""
    path = node.child_by_field_name("macro")
    if path is not None and path.type == "identifier":
        return cx.refer(x.Name(f"{identifier(path)}!"), path, CALLS)
    return cx.mark(read_path(cx, path, CALLABLE), CALLS)


@handles("macro_invocation")
def read_macro_invocation(cx: RustContext, node: Node) -> Expr:
    macro = invoke_macro(cx, node)
    name, tree = macro_name(node), macro_arguments(node)
    if tree is None or name in standard.QUOTING_MACROS:
        return UNKNOWN
    with cx.guard(name not in standard.EVALUATING_MACROS):
        if name in ("format", "concat"):
            value = _read_joining_macro(cx, name, tree)
        else:
            value = read_tokens(cx, tree, matching=name.endswith("matches"))
        for literal in tree.named_children[:_FORMAT_STRING_WITHIN] if b"{" in (tree.text or b"") else ():
            if literal.type in STRING_LITERALS:
                _read_format_string(cx, literal)
    if name not in standard.EVALUATING_MACROS:
        for declared in _LET.findall(text(tree)):
            # `setup!(let port = 1)` may leave `port` in the enclosing block.
            cx.locals.bind(declared, cx.locals.get(declared) or UNKNOWN)
    if name in ("format", "concat"):
        return value
    first = value.args[0] if type(value) is x.Of and value.args else UNKNOWN
    if name in ("assert", "debug_assert", "ensure"):
        cx.use(first, TESTED)
    if name == "vec":
        return builtin("Vec", first)
    if name in standard.UNWRAPPING_MACROS:
        return x.either(first_argument(first), UNKNOWN)
    if name in standard.MACROS:
        return first if name == "dbg" else UNKNOWN
    return x.Call(macro)


def _read_joining_macro(cx: RustContext, name: str, tree: Node) -> Expr:
    """`format!` and `concat!` give a string, of which the source shows parts."""
    args: list[Expr] = []
    if all(each.type in STRING_LITERALS for each in tree.named_children):
        args = [read_string_literal(cx, each) for each in tree.named_children]
    elif (code := tokens.as_expressions(tree)) is not None and code.type == "array_expression":
        cx.nested += 1
        with _reparsed(cx, tree):
            args = read_elements(cx, code)
        cx.nested -= 1
    else:
        read_tokens(cx, tree)
    if name == "concat":
        return literals.joined(STR, args)
    return formatted(cx, args, captures=not any(each.type == "=" for each in tree.children))


def read_expansion(cx: RustContext, body: Node) -> Expr:
    """Read the right side of a macro's rule, and give what it evaluates to."""
    code = tokens.as_template(body)
    if code is not None:
        with _reparsed(cx, body):
            return of_same_type(cx.expr(code))
    _scan_tokens(cx, body)
    return UNKNOWN


@contextmanager
def _reparsed(cx: RustContext, tree: Node, shift: int = 0) -> Iterator[None]:
    """For reading code that was parsed from the tokens of `tree` and starts `shift` columns before them."""
    outer, (row, column) = cx.origin, tree.start_point
    cx.origin = Point(outer.row + row, column - shift + (0 if row else outer.column))
    yield
    cx.origin = outer


def _read_format_string(cx: RustContext, literal: Node) -> None:
    """`"{LIMIT}"` refers to the constant `LIMIT`."""
    source = text(literal)
    for found in _CAPTURED_CONSTANT.finditer(source):
        with cx.guard():
            cx.refer(x.Name(found.group(1), VALUE), literal)
        ref, before = cx.refs[-1], source[: found.start(1)].encode()
        ref.line += before.count(b"\n")
        ref.column = len(before.rpartition(b"\n")[2]) + (0 if b"\n" in before else ref.column)


def read_tokens(cx: RustContext, tree: Node, matching: bool = False) -> Expr:
    """Read a macro's arguments as code if they parse, else pick the paths and calls out of them."""
    if not tree.named_child_count or all(each.type.endswith("_literal") for each in tree.named_children):
        return UNKNOWN
    code = tokens.as_match(tree) if matching else None
    shift = len(tokens.MATCH_PREFIX) if code is not None else 0
    code = code or tokens.as_expressions(tree)
    cx.nested += 1
    if code is None:
        with cx.guard():
            _scan_tokens(cx, tree)
        value: Expr = UNKNOWN
    else:
        with _reparsed(cx, tree, shift):
            value = cx.expr(code)
    cx.nested -= 1
    return value


def _scan_tokens(cx: RustContext, tree: Node) -> None:
    """Follow each chain of names, `::`, `.` and calls among tokens that are not code as they stand."""
    parts = [each for each in tree.children if not each.is_extra]
    value: Expr = UNKNOWN
    for at, part in enumerate(parts):
        kind = part.type
        before = parts[at - 1].type if at else ""
        if kind in _GROUPS:
            if before != "#":
                _scan_tokens(cx, part)
            called = before == "identifier" and part.children[0].type == "(" and value is not UNKNOWN
            value = cx.call(value, parts[at - 1], spread=True) if called else UNKNOWN
        elif kind == "identifier":
            value = _scan_name(cx, part, before, parts[at + 1 : at + 3], value)
        elif kind in RELATIVE_KEYWORDS or text(part) == "$crate":
            is_path = at + 1 < len(parts) and parts[at + 1].type == "::"
            value = x.Module(text(part).lstrip("$"), tables.RELATIVE) if is_path else cx.locals.get("self") or UNKNOWN
        elif kind == "?":
            value = first_argument(value)
        elif kind not in (".", "::"):
            value = UNKNOWN


def _scan_name(cx: RustContext, name: Node, before: str, following: Sequence[Node], base: Expr) -> Expr:
    """One name among tokens. `before` is the type of the token before it, and `base` the value of the chain so far."""
    after = following[0].type if following else ""
    if before == ".":
        called = after == "::" or (after == "token_tree" and following[0].children[0].type == "(")
        return cx.refer(x.Attr(base, identifier(name), CALLABLE if called else VALUE), name)
    is_macro = after == "!" and following[-1].type == "token_tree"
    if before == "::":
        space = TYPE if after == "::" else x.ANY
        return (
            UNKNOWN
            if base is UNKNOWN
            else cx.refer(x.Attr(base, identifier(name), space), name, CALLS if is_macro else USES)
        )
    if is_macro:
        cx.refer(x.Name(f"{identifier(name)}!"), name, CALLS)
        return UNKNOWN
    if before in _DECLARING or before in ("#", "$", "@") or after in (":", "="):
        return UNKNOWN
    if after == "::":
        return read_prefix(cx, name)
    # A bare lower-case word is more likely a variable of the macro's own than a function.
    if after == "token_tree" or identifier(name)[:1].isupper():
        return read_path(cx, name, x.ANY)
    return cx.locals.get(identifier(name)) or UNKNOWN
