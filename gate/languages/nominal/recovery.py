"""Keeps a type findable when a syntax error has swallowed its declaration.

If the grammar loses `class Cart {`, other files still find a `Cart`, with nothing known of its members.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gate.languages.nominal.context import NominalContext
from gate.regex import lazy

_TYPE_HEADER = lazy(r"(partial\s+)?\b(?:(?:class|struct|interface|enum|record)\s+)+(\w+)(<[^<>]*>)?")


class TypeHeader(NamedTuple):
    name: str
    arity: int
    """Its number of type parameters."""
    is_partial: bool


def type_headers(source: bytes) -> list[TypeHeader]:
    """Whatever reads like the start of a type's declaration, such as `partial class Box<T>`."""
    found = _TYPE_HEADER.findall(source.decode(errors="ignore"))
    return [TypeHeader(name, params.count(",") + bool(params), bool(partial)) for partial, name, params in found]


def declare_unread_types(cx: NominalContext, table: str, names: Iterable[str]) -> None:
    """After a syntax error, publish those of these types that were not read, with nothing known of them."""
    for name in sorted(set(names) - {decl.name for decl in cx.decls if decl.table == table}):
        cx.declare(name, "type", table=table)
