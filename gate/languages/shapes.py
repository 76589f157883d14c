"""What a language is asked about the shapes of its values: promises, the keys of literals, and what can be taken apart.

To Python's answers, `async def load()` gives a promise that never runs unless awaited, and an `int` cannot be indexed.

A language answers with `SHAPES`, in its folder's `shapes.py`. Every default says that nothing is known.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, Protocol

from gate.facts import exprs as x
from gate.facts.exprs import Expr, Operation
from gate.facts.file import Decl
from gate.languages import optional_part
from gate.languages.proofs import Use
from gate.resolve.resolver import Resolver
from gate.resolve.values import Tuple, Value


class Layout(NamedTuple):
    """The keys of one type that a literal may be."""

    owner: str
    """The id of the type, or of the symbol that spells it."""
    required: Mapping[str, Decl]
    allowed: frozenset[str] | None = None
    """None if it may take others, or if another rule reports those that it lacks."""
    tags: Mapping[str, frozenset[str]] = MappingProxyType({})
    """The keys that must hold one of a few strings, as `kind: "circle"` does."""


def is_allowed(key: str, layouts: Sequence[Layout]) -> bool:
    return any(layout.allowed is None or key in layout.allowed for layout in layouts)


class KeyRead(NamedTuple):
    """`holder["key"]`."""

    holder: Expr
    key: str


def read_by_method(expr: Expr, *methods: str) -> KeyRead | None:
    """`holder.get("key")`, for one of these methods."""
    if type(expr) is not x.Call or type(expr.callee) is not x.Attr or expr.callee.name not in methods:
        return None
    key = expr.args[0] if expr.args else None
    return KeyRead(expr.callee.base, key.texts[0]) if type(key) is x.Text and len(key.texts) == 1 else None


class Shapes(Protocol):
    # Promises. Standard types go by their names in the prelude, and outside ones by their dotted names.

    promise_types: frozenset[str] = frozenset()
    lazy_types: frozenset[str] = frozenset()
    """Those of `promise_types` whose work does not start until they are awaited."""
    promise_members: frozenset[str] = frozenset()
    """The members that a promise has itself, beside those in the prelude."""
    tests_any_value: bool = False
    """Any value can be taken as true or false, so a promise in a condition is no compiler's error."""
    promise_word: str = "promise"
    how_to_wait: str = "await it"
    how_to_drop: str = ""
    """How the source says that a promise is dropped on purpose."""

    def advice_to_wait(self, path: str) -> str:
        return self.how_to_wait

    # Literals

    key_word: str = "field"
    key_doubt: str | None = None
    """Why a literal with the wrong keys may still run."""
    lists_fields: bool = False
    """A literal may give a struct's fields by position."""
    lists_every_field: bool = False
    """Such a literal must have a value for each field."""

    def layouts(self, use: Use, wanted: Expr) -> Sequence[Layout]:
        """The types of which a literal that stands for a `wanted` must be one. Empty if they are not all known."""
        return ()

    def fills_keys_elsewhere(self, text: str) -> bool:
        """Whether a file with this source may give values to required keys, as React's `defaultProps` does."""
        return False

    def key_read(self, expr: Expr) -> KeyRead | None:
        """An expression as a read of a dictionary or a plain object under a literal key, if it is one."""
        return None

    def declared_keys(self, resolver: Resolver, value: Value) -> Layout | None:
        """The keys of a type whose values are read as dictionaries, such as a `TypedDict`."""
        return None

    # Taking values apart

    needed_members: Mapping[Operation, Sequence[str]] = MappingProxyType({})
    """A type of the repository allows the operation only if it has one of these."""
    refusing_types: Mapping[Operation, frozenset[str]] = MappingProxyType({})
    """The standard and outside types that do not allow it."""
    takes_first_parts: bool = False
    """A pattern may have fewer parts than the value, as in JavaScript's `const [first] = pair`."""
    counts_results: bool = False
    """A call with several results, or with none, is no value."""

    def part_count(self, use: Use, value: Value) -> int | None:
        """Into how many parts a value unpacks, if its type says so."""
        return len(value.items) if type(value) is Tuple else None

    def gives_nothing(self, definition: str) -> bool:
        """Whether a function with this source, whose result has no known type, has no result to await at all."""
        return False

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        """Whether a value rules an operation out by more than `needed_members` and `refusing_types` say."""
        return False


class _Unknown(Shapes):
    """Every default, for a language without a `shapes.py`."""


@cache
def shapes_of(family: str) -> Shapes:
    unknown: Shapes = _Unknown()
    return optional_part(family, "shapes", unknown)
