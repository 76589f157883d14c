"""The shapes of C#'s values: tasks, `required` members, tuples, indexers and enumerables.

`new Boat { Name = "Ada" }` must set each `required` member of `Boat`.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from types import MappingProxyType

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import NEW
from gate.languages.csharp.builtin_types import positional_member
from gate.languages.csharp.flags import REQUIRED_MEMBERS
from gate.languages.proofs import Use
from gate.languages.shapes import KeyRead, Layout, Shapes, read_by_method
from gate.resolve import inheritance
from gate.resolve.values import FOUND, Instance, Record, Value, concrete

_NO_COLLECTIONS = frozenset({"Int32", "Int64", "Boolean", "Double", "Decimal"})


class CSharpShapes(Shapes):
    promise_types = frozenset({"Task", "ValueTask"})
    promise_members = frozenset({
        "AsTask", "ConfigureAwait", "ContinueWith", "Dispose", "Equals", "GetAwaiter", "GetHashCode", "GetType",
        "IsCanceled", "IsCompleted", "IsCompletedSuccessfully", "IsFaulted", "Preserve", "RunSynchronously", "Should",
        "Start", "ToString", "Unwrap", "Wait", "WaitAsync",
    })  # fmt: skip
    promise_word = "task"
    how_to_drop = "assign it to `_`"

    key_word = "member"

    needed_members = MappingProxyType(
        {"awaited": ("GetAwaiter",), "indexed": ("this[]",), "iterated": ("GetEnumerator", "GetAsyncEnumerator")}
    )
    refusing_types = MappingProxyType(
        {
            "indexed": _NO_COLLECTIONS | {"IEnumerable", "ICollection", "IReadOnlyCollection", "HashSet", "IQueryable"},
            "iterated": _NO_COLLECTIONS,
            "awaited": _NO_COLLECTIONS | {"Void", "String", "List"},
            "unpacked": _NO_COLLECTIONS | {"String"},
        }
    )

    def layouts(self, use: Use, wanted: Expr) -> Sequence[Layout]:
        resolver, made = use.resolver, concrete(use.resolver.value(wanted, use.site))
        if type(made) is not Instance or made.type.standard:
            return ()
        marked = [
            name for marker, _ in inheritance.candidates(resolver, made.type, REQUIRED_MEMBERS) for name in marker.data
        ]
        attributes = (
            [each for decl in resolver.view.get(made.type.table, NEW) for each in decl.decorators] if marked else []
        )
        if not marked or any(x.last_name(each).startswith("SetsRequiredMembers") for each in attributes):
            return ()
        required = {name: decl for name in marked for decl, _ in inheritance.candidates(resolver, made.type, name)}
        return [Layout(made.type.decls[0].id, required)]

    def key_read(self, expr: Expr) -> KeyRead | None:
        return read_by_method(expr, "this[]", "GetValueOrDefault", "TryGetValue")

    def part_count(self, use: Use, value: Value) -> int | None:
        """Of a tuple, or of a positional record that has no `Deconstruct` of its own."""

        def has(name: str) -> bool:
            return use.resolver.member(value, name, x.ANY, use.site).state == FOUND

        is_record = type(value) is Instance and value.type.kind == "record" and not value.type.decls[0].bases
        if not (type(value) is Record or (is_record and not has("Deconstruct"))):
            return None
        return next(at for at in count() if not has(positional_member(at))) or None


SHAPES = CSharpShapes()
