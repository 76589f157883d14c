"""Declares the builders of `@Builder` and `@SuperBuilder`.

In `Cart.builder().size(3).build()`, `size` leads to the field, and `build()` gives a `Cart`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import SELF, TYPE, UNKNOWN, Expr
from gate.facts.file import NEW, PROTECTED, STATIC, Param
from gate.languages.java.lombok.annotations import Mark, marks_of
from gate.languages.java.lombok.model import Target, capitalised
from gate.languages.java.members import erasure, parameters_of, written_types
from gate.syntax.nodes import text

_SINGULAR_ENDINGS = (
    ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ices", "ex"), ("ices", "ix"), ("es", "is"), ("es", ""), ("zes", ""),
    ("s", ""),
)  # fmt: skip


class _Input(NamedTuple):
    """A field or a parameter that a builder sets."""

    name: str
    value: Expr
    symbol: int
    singular: Mark | None


class _Product(NamedTuple):
    """What a builder makes. `symbol` is the constructor or method that makes it, if the source has one."""

    name: str
    value: Expr
    type_params: Sequence[str]
    symbol: int = -1
    is_static: bool = True


def add(target: Target) -> Iterator[str]:
    """Declare a type's builders, and give their tables."""
    own = _Product(target.name, target.value, target.type_params)
    for name in ("Builder", "SuperBuilder"):
        if name in target.marks:
            fields = [each for each in target.fields if each.is_settable]
            inputs = [_Input(f.stem or f.decl.name, f.decl.value, f.symbol, f.marks.get("Singular")) for f in fields]
            yield _add_builder(target, target.marks[name], own, inputs, is_inherited=name == "SuperBuilder")
    for function in target.annotated_functions():
        if (mark := marks_of(target.cx, function).get("Builder")) is not None:
            yield from _add_for_function(target, function, mark, own)


def _add_for_function(target: Target, node: Node, mark: Mark, own: _Product) -> Iterator[str]:
    is_method = node.type == "method_declaration"
    listed = parameters_of(target.node if node.type.startswith("compact") else node)
    wanted = (target.type.members, text(node.child_by_field_name("name")) if is_method else NEW)
    for decl, symbol in target.written:
        if (decl.table, decl.name, decl.key) == (*wanted, erasure(written_types(listed))) and decl.kind != "field":
            singulars = [marks_of(target.cx, each).get("Singular") for each in listed]
            inputs = [_Input(p.name, p.type, symbol, one) for p, one in zip(decl.params, singulars, strict=True)]
            product = own._replace(symbol=symbol)
            if is_method:
                name = capitalised(text(node.child_by_field_name("type")).partition("<")[0].rpartition(".")[2])
                product = _Product(name, decl.value, decl.type_params, symbol, bool(decl.flags & STATIC))
            yield _add_builder(target, mark, product, inputs)


def _add_builder(
    target: Target, mark: Mark, product: _Product, inputs: Sequence[_Input], is_inherited: bool = False
) -> str:
    name = mark.text("builderClassName") or f"{product.name}Builder"
    parent = target.type.superclass if is_inherited else None
    bases = [x.Of(x.Attr(parent, f"{x.last_name(parent)}Builder", TYPE))] if parent is not None else []
    table = target.add_type(name, [*product.type_params, *("<built>", "<builder>") * is_inherited], bases)
    builder = x.Of(x.Attr(x.Table(target.type.members), name, TYPE), tuple(map(x.Var, product.type_params)))
    target.add_method(
        mark.text("builderMethodName", "builder"), value=builder, flags=STATIC * product.is_static,
        type_params=product.type_params,
    )  # fmt: skip
    if mark.is_on("toBuilder"):
        target.add_method("toBuilder", value=builder)
    target.add_method(mark.text("buildMethodName", "build"), product.symbol, product.value, table=table)
    this, prefix = x.Var(SELF, builder), mark.text("setterPrefix")
    if is_inherited:
        target.add_method("self", value=this, table=table, flags=PROTECTED)
    for each in inputs:
        setters = [(each.name, [Param(each.name, UNKNOWN if each.singular else each.value)])]
        if each.singular is not None:
            count = 1 + x.last_name(each.value).endswith("Map") + 2 * x.last_name(each.value).endswith("Table")
            setters += [(one, [Param(one)] * count) for one in each.singular.texts("value") or _singulars(each.name)]
            target.add_method(f"clear{capitalised(each.name)}", each.symbol, this, table=table)
            if not each.singular.texts("value") and not each.name.endswith("s"):
                target.cx.leave_open(table)  # Lombok knows the singular of `children`.
        for setter, params in setters:
            spelled = prefix + capitalised(setter) if prefix else setter
            target.add_method(spelled, each.symbol, this, params, table=table)
    return table


def _singulars(plural: str) -> list[str]:
    """Each word that it may be the plural of: `boxes` of `box` or `boxe`."""
    return sorted({plural.removesuffix(old) + new for old, new in _SINGULAR_ENDINGS if plural.endswith(old)})
