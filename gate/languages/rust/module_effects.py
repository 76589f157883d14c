"""What a Rust file's `use`, `mod` and `macro_rules!` say beyond the names that they bind.

#[cfg(unix)] use imp::unix::open;   // The condition counts, wherever the line stands.
macro_rules! log { ... }            // Only what stands below it can use it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.extract.context import Context
from gate.facts.exprs import UNKNOWN, Name
from gate.facts.file import EXPORTED
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes, attribute_name
from gate.languages.rust.cosmetics import token_text
from gate.syntax.nodes import children, nth, text

_LINT_AND_DOC_ATTRIBUTES = frozenset({"allow", "expect", "warn", "doc", "rustfmt::skip"})


def _leaves(tree: Node | None, prefix: str = "") -> Iterator[str]:
    """`a::{b, c as _}` is `a :: b` and `a :: c as _`."""
    if tree is not None and tree.type == "use_list":
        for each in children(tree):
            yield from _leaves(each, prefix)
    elif tree is not None and tree.type == "scoped_use_list":
        yield from _leaves(nth(tree, -1), f"{prefix}{token_text(tree.child_by_field_name('path'))} :: ")
    else:
        yield f"{prefix}{token_text(tree)}".replace(" :: self", "")


def import_effects(node: Node, attributes: Attributes, conditions: Sequence[str]) -> list[str]:
    """What of a `use`, `extern crate` or `mod name;` is code of its module. A plain one has nothing."""
    stated = [token_text(each) for each in attributes.nodes if attribute_name(each) not in _LINT_AND_DOC_ATTRIBUTES]
    stated += conditions
    if node.type == "use_declaration":
        leaves = _leaves(node.child_by_field_name("argument"))
        return [" ".join([*stated, "use", leaf]) for leaf in leaves if stated or leaf.endswith(" as _")]
    if node.type == "mod_item" and stated in ([], ["# [ cfg ( test ) ]"]):
        return []
    return [" ".join([*stated, token_text(node)])]


def _promise(cx: Context, promise: str) -> None:
    """Publish a fact such as `pub mod dock` like a re-export: gaining it is no change to a module, and losing it is."""
    cx.alias(promise, UNKNOWN, table=f"{cx.scope.table}{tables.PROMISES}", flags=EXPORTED)


def promise_declarations(cx: Context, items: Sequence[tuple[Node, Attributes]]) -> None:
    """Which of a module's `mod name;` and re-exports are public, and which macros each `mod` stands below."""
    macros: list[str] = []
    for node, attributes in items:
        kind = node.type
        if kind == "use_declaration" and text(node.children[0]) == "pub":
            for leaf in _leaves(node.child_by_field_name("argument")):
                if not leaf.endswith("*"):
                    _promise(cx, f"pub use {leaf.rpartition(' ')[2]}")
        elif kind in ("mod_item", "macro_definition"):
            name = text(node.child_by_field_name("name"))
            if kind == "mod_item" and node.child_by_field_name("body") is None:
                _promise(cx, f"mod {name}{' in tests' * attributes.is_test}")
                if text(node.children[0]) == "pub":
                    _promise(cx, f"pub mod {name}")
                for at, source in enumerate(macros):
                    _promise(cx, f"mod {name} below {source} {macros[:at].count(source)}")
            if kind == "macro_definition" or attributes.has("macro_use"):
                macros.append(name)


def macros_in_force(cx: Context) -> Iterator[tuple[int, str]]:
    """For each use of one of the file's macros: its symbol, and how many definitions stand above, unless just one."""
    symbols = cx.symbols
    places: dict[str, list[tuple[int, int]]] = {}
    for symbol in symbols:
        if symbol.kind == "macro":
            places.setdefault(f"{symbol.name}!", []).extend(symbol.places)
    for ref in cx.refs if places else ():
        if type(ref.expr) is Name and ref.expr.name in places and symbols[ref.owner].kind != "macro":
            above = sum(place < (ref.line, ref.column) for place in places[ref.expr.name])
            if above != 1:
                yield ref.owner, f"{ref.expr.name} {above}"
