"""Records which variants a `match` names, at each position of its patterns that has no catch-all.

`match kind { Some(Kind::Letter) => .., None => .. }` must name every `Option`, and under `Some` every `Kind`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.extract.matches import record_match
from gate.facts.exprs import UNKNOWN, VALUE, Expr
from gate.languages.rust.context import RustContext
from gate.languages.rust.patterns import positions
from gate.languages.rust.syntax import identifier
from gate.languages.rust.types import read_path
from gate.syntax.nodes import children, nth, text

_WRAPPERS = ("reference_pattern", "captured_pattern", "match_pattern")
"""`&Kind::Letter` and `kind @ Kind::Letter` match what their last part does."""


def record_arms(cx: RustContext, node: Node, subject: Expr) -> None:
    """An arm with an `if` covers nothing. `matches!(kind, Kind::Letter)` is parsed as a `match`, and needs no more."""
    if not cx.source.startswith(b"match", node.start_byte):
        return
    tests = [arm.child_by_field_name("pattern") for arm in children(node.child_by_field_name("body"))]
    unguarded = [each for each in tests if each and each.child_by_field_name("condition") is None]
    _record_position(cx, node, unguarded, subject)


def _record_position(cx: RustContext, node: Node, listed: Sequence[Node], subject: Expr = UNKNOWN) -> None:
    patterns = [each for pattern in listed for each in _alternatives(pattern)]
    paths = [_path_of(pattern) for pattern in patterns]
    if all(pattern.type == "tuple_pattern" for pattern in patterns):
        _record_parts(cx, node, patterns, skip=0)
    elif None not in paths:
        with cx.without_references():
            arms = [read_path(cx, path, VALUE) for path in paths]
        record_match(cx, node, subject, arms)
        by_variant = defaultdict(list)
        for path, pattern in zip(paths, patterns, strict=True):
            by_variant[text(path).rpartition(":")[2]].append(pattern)
        for group in by_variant.values():
            if all(pattern.type == "tuple_struct_pattern" for pattern in group):
                _record_parts(cx, node, group, skip=1)


def _record_parts(cx: RustContext, node: Node, tuples: Sequence[Node], skip: int) -> None:
    """A position that `..` stands for in one of the patterns is caught by that."""
    rows = [dict(positions(each, skip)) for each in tuples]
    for at in rows[0] if rows else ():
        if all(at in row for row in rows):
            _record_position(cx, node, [row[at] for row in rows])


def _alternatives(pattern: Node) -> Iterator[Node]:
    stack = [pattern]
    while stack:
        each = stack.pop()
        parts = [part for _, part in positions(each, 0)] if each.type in ("or_pattern", *_WRAPPERS) else []
        if parts:
            stack += parts[::-1] if each.type == "or_pattern" else parts[-1:]
        else:
            yield each


def _path_of(pattern: Node) -> Node | None:
    """The variant that a pattern names. None for a binding, `_`, a literal or a macro."""
    if pattern.type in ("tuple_struct_pattern", "struct_pattern"):
        return nth(pattern, 0)
    is_variant = pattern.type == "identifier" and identifier(pattern)[:1].isupper()
    return pattern if is_variant or pattern.type == "scoped_identifier" else None
