"""The shapes of Rust's values: futures, the fields of a struct, and tuples.

`Boat { name }` must name every field of `Boat`, as an expression and as a pattern, unless it ends in `..`.
"""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType

from gate.facts import exprs as x
from gate.facts.exprs import Expr, Operation
from gate.languages.proofs import Use
from gate.languages.shapes import Layout, Shapes
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Function, Instance, TypeDef, Value, options

_WRAPPERS = ("Option", "Result")
_PLAIN_TYPES = frozenset({"bool", "String", "usize", "u8", "u16", "u32", "u64", "i16", "i32", "i64", "f32", "f64"})


class RustShapes(Shapes):
    promise_types = lazy_types = frozenset({"Future"})
    # Those of `FutureExt`, `TryFutureExt` and `Instrument`.
    promise_members = frozenset({
        "and_then", "boxed", "boxed_local", "catch_unwind", "err_into", "flatten", "fuse", "in_current_span", "inspect",
        "inspect_err", "inspect_ok", "instrument", "into", "into_future", "into_stream", "map", "map_err", "map_ok",
        "now_or_never", "or_else", "poll", "shared", "then", "timeout", "unwrap_or_else",
    })  # fmt: skip
    promise_word = "future"
    how_to_wait = "add `.await`"

    refusing_types = MappingProxyType(
        {
            "unpacked": _PLAIN_TYPES | {"Vec"},
            "awaited": _PLAIN_TYPES | {"Vec", *_WRAPPERS},
            "tried": _PLAIN_TYPES | {"Vec"},
            "optional": _PLAIN_TYPES | {"Vec", "Result"},
            "fallible": _PLAIN_TYPES | {"Vec", "Option"},
        }
    )

    def layouts(self, use: Use, wanted: Expr) -> Sequence[Layout]:
        resolver, held = use.resolver, options(use.resolver.value(wanted, use.site))
        types = [each.type for each in held if type(each) is Instance and _is_plain_struct(each.type)]
        if len(types) < len(held):
            return ()
        return [resolver.view.memo(("fields of", each.key), Layout("", {}), _layout, resolver, each) for each in types]

    def part_count(self, use: Use, value: Value) -> int | None:
        """The pattern `Shape::Circle(r)` takes as many parts as that constructor has fields."""
        if type(value) is Function and len(value.targets) == 1 and value.targets[0].decl.kind == "constructor":
            return len(value.targets[0].decl.params)
        return super().part_count(use, value)

    def gives_nothing(self, definition: str) -> bool:
        return "->" not in definition.partition("{")[0]

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        """A tuple pattern matches only a tuple. Any standard type but these two may stand for a pointer to one."""
        if type(value) is not Instance or operation not in ("unpacked", "tried", "optional", "fallible"):
            return False
        if not value.type.standard and inheritance.candidates(use.resolver, value.type, "deref"):
            return False  # `*guard` is read as `guard`.
        if operation != "unpacked":
            return not value.type.standard and value.type.kind == "struct"
        return value.type.name in _WRAPPERS if value.type.standard else value.type.kind in ("struct", "enum")


SHAPES = RustShapes()


def _is_plain_struct(type_: TypeDef) -> bool:
    """Twins under `#[cfg]` share one table of members."""
    return type_.kind == "struct" and not type_.standard and len(type_.decls) == 1


def _layout(resolver: Resolver, type_: TypeDef) -> Layout:
    fields = [decl for decl in resolver.view.every(type_.table) if decl.kind == "field"]
    always = [decl for decl in fields if not any(x.last_name(each) == "cfg" for each in decl.decorators)]
    return Layout(type_.decls[0].id, {decl.name: decl for decl in always}, frozenset(decl.name for decl in fields))
