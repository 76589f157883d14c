"""How a language puts its extractor together: from plain functions, one for each construct.

    @handles("parenthesized_expression")
    def read_parentheses(cx: Context, node: Node) -> Expr:
        return cx.expr(nth(node, 0))

    EXTRACTOR = Extractor(family="go", handlers=handlers_in(types, expressions, statements))

A handler records the references in its node and returns the node's value. A node without one is passed through.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any, Generic, TypeAlias, TypeVar

from tree_sitter import Node

from gate.extract.sketching import Readers
from gate.facts.exprs import Expr
from gate.facts.file import Fingerprint
from gate.syntax.errors import LineRange
from gate.syntax.fingerprints import Canonical, without_parentheses
from gate.syntax.nodes import text
from gate.syntax.parsing import grammar

C = TypeVar("C")
"""A language's context."""
F = TypeVar("F", bound=Callable[..., object])

Handler: TypeAlias = Callable[[C, Node], Expr | None]


def string_literal(node: Node) -> str | None:
    """The content of `node` if it is a string literal, in most grammars."""
    return text(node).lstrip("rRbBuUfF@$#").strip("\"'`#") if "string" in node.type else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Extractor(Generic[C]):
    """All that the kit needs of one language. Only `family` and `handlers` must be given."""

    family: str
    handlers: Mapping[str, Handler[C]]
    """By node type."""
    read_file: Callable[[C], None] | None = None
    """Reads the root, where more is needed than to run the handlers on it."""
    contextual: frozenset[str] = frozenset()
    """Types of the nodes whose type comes from where they stand, such as lambdas. They call `take_expected`."""
    placeholder: Callable[[C, Node], Expr] | None = None
    """What is known of a contextual argument before it is read, such as a lambda's number of parameters."""
    string: Callable[[Node], str | None] = string_literal
    sketch: Readers = field(default_factory=dict)
    """How a file is sketched for its routes and requests, by node type. Without it there are none."""

    unread: Callable[[C], list[LineRange]] | None = None
    """The lines that could not be read, where those are not simply the tree's errors."""
    allow_for_errors: Callable[[C, list[LineRange]], None] | None = None
    """What a syntax error leaves unknown, where that is not every table that the file fills."""
    is_shared_table: Callable[[str], bool] = lambda table: False
    """Whether many files fill a table, as with a Java package. One file's syntax error does not leave that open."""

    canonical: Callable[[C], Canonical] = lambda cx: without_parentheses
    """Gives the function that says what is cosmetic. It is called once the file is read, and only for a diff."""
    fingerprints: Callable[[C], list[Fingerprint]] | None = None
    """In place of `canonical`, where the tree does not hold all of the source, as with C's preprocessor."""
    blocks_stand_alone: bool = False
    """The fingerprint of a function's block follows from its text alone, so it can be reused."""
    runs_in_order: bool = False
    """A file's variables get their values from top to bottom, among its other statements."""


def handles(*node_types: str) -> Callable[[F], F]:
    """Mark a function as the handler of these types of node. A keyword's type is quoted, as in '"this"'."""

    def mark(handler: F) -> F:
        handler.__dict__["node_types"] = node_types
        return handler

    return mark


def handlers_in(*modules: ModuleType) -> dict[str, Handler[Any]]:
    """The handlers that these modules define, by node type."""
    found: dict[str, Handler[Any]] = {}
    for module in modules:
        for function in vars(module).values():
            if getattr(function, "__module__", "") == module.__name__:
                for node_type in getattr(function, "node_types", ()):
                    if found.setdefault(node_type, function) is not function:
                        raise ValueError(f"{module.__name__} has a second handler of {node_type}")
    return found


@cache
def handlers_by_id(extractor: Extractor[Any], grammar_name: str) -> Mapping[int, Handler[Any]]:
    """The same by a grammar's number for each type, which is quicker to get from a node than its name."""
    language = grammar(grammar_name)
    found = {}
    for number in range(language.node_kind_count):
        name = language.node_kind_for_id(number) or ""
        if handler := extractor.handlers.get(name if language.node_kind_is_named(number) else f'"{name}"'):
            found[number] = handler
    return found
