"""What a Rust file's `use`, `mod` and `macro_rules!` say beyond the names that they bind.

#[cfg(unix)] use imp::unix::open;   // The condition counts, wherever the line stands.
macro_rules! log { ... }            // Only what stands below it can use it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.facts.exprs import UNKNOWN, Name
from gate.facts.file import EXPORTED
from gate.languages.builder import Builder
from gate.languages.extractor import Extractor
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes, attribute_name
from gate.languages.rust.cosmetics import words
from gate.syntax.nodes import children, nth, text

_HARMLESS = frozenset({"allow", "expect", "warn", "doc", "rustfmt::skip"})


def _leaves(tree: Node | None, prefix: str = "") -> Iterator[str]:
    """`a::{b, c as _}` is `a :: b` and `a :: c as _`."""
    if tree is not None and tree.type == "use_list":
        for each in children(tree):
            yield from _leaves(each, prefix)
    elif tree is not None and tree.type == "scoped_use_list":
        yield from _leaves(nth(tree, -1), f"{prefix}{words(tree.child_by_field_name('path'))} :: ")
    else:
        yield f"{prefix}{words(tree)}".replace(" :: self", "")


def effects(node: Node, attributes: Attributes, conditions: Sequence[str]) -> list[str]:
    """What of a `use`, `extern crate` or `mod name;` is code of its module. A plain one has nothing."""
    stated = [words(each) for each in attributes.nodes if attribute_name(each) not in _HARMLESS]
    stated += conditions
    if node.type == "use_declaration":
        leaves = _leaves(node.child_by_field_name("argument"))
        return [" ".join([*stated, "use", leaf]) for leaf in leaves if stated or leaf.endswith(" as _")]
    if node.type == "mod_item" and stated in ([], ["# [ cfg ( test ) ]"]):
        return []
    return [" ".join([*stated, words(node)])]


def offer(builder: Builder, promise: str) -> None:
    """Publish something that a module may start to offer freely, but whose loss changes it, as a re-export's does."""
    builder.alias(promise, UNKNOWN, table=f"{builder.scope.table}{tables.PROMISES}", flags=EXPORTED)


def offer_declarations(builder: Builder, items: Sequence[tuple[Node, Attributes]]) -> None:
    """Which of a module's `mod name;` and re-exports are public, and which macros each `mod` stands below."""
    macros: list[str] = []
    for node, attributes in items:
        kind = node.type
        if kind == "use_declaration" and text(node.children[0]) == "pub":
            for leaf in _leaves(node.child_by_field_name("argument")):
                if not leaf.endswith("*"):
                    offer(builder, f"pub use {leaf.rpartition(' ')[2]}")
        elif kind in ("mod_item", "macro_definition"):
            name = text(node.child_by_field_name("name"))
            if kind == "mod_item" and node.child_by_field_name("body") is None:
                offer(builder, f"mod {name}{' in tests' * attributes.is_test}")
                if text(node.children[0]) == "pub":
                    offer(builder, f"pub mod {name}")
                for at, source in enumerate(macros):
                    offer(builder, f"mod {name} below {source} {macros[:at].count(source)}")
            if kind == "macro_definition" or attributes.has("macro_use"):
                macros.append(name)


def macros_in_force(extractor: Extractor) -> Iterator[tuple[int, str]]:
    """For each use of one of the file's macros: its symbol, and how many definitions stand above, unless just one."""
    symbols = extractor.symbols
    places: dict[str, list[tuple[int, int]]] = {}
    for symbol in symbols:
        if symbol.kind == "macro":
            places.setdefault(f"{symbol.name}!", []).extend(symbol.places)
    for ref in extractor.refs if places else ():
        if type(ref.expr) is Name and ref.expr.name in places and symbols[ref.owner].kind != "macro":
            above = sum(place < (ref.line, ref.column) for place in places[ref.expr.name])
            if above != 1:
                yield ref.owner, f"{ref.expr.name} {above}"
