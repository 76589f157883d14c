"""What Kotlin's classes, functions and properties have in common: flags, symbols and parameters.

`internal fun Cart.add(item: Item, count: Int = 1)` is the symbol `Cart.add`, with the key `Cart,Item,int`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import literals
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import (
    ABSTRACT,
    FINAL,
    NO_FLAGS,
    OPTIONAL,
    OVERRIDE,
    PRIVATE,
    PROTECTED,
    REST,
    Flags,
    Kind,
    Param,
    Quoted,
)
from gate.languages.java.builtin_types import ARRAY
from gate.languages.kotlin import names
from gate.languages.kotlin.context import KotlinContext
from gate.languages.kotlin.flags import ACTUAL, EXPECT, HIDDEN, MODULE_ONLY, SEALED, SUSPENDS
from gate.languages.kotlin.syntax import (
    TYPES,
    Parameter,
    annotation_name,
    annotations_of,
    context_parameters,
    modifiers_of,
    name_of,
    type_name,
)
from gate.languages.kotlin.types import read_annotations, read_type_in_index
from gate.languages.nominal.declarations import show_as
from gate.syntax.nodes import child, children, squeezed, text

_FLAGS = {
    "private": PRIVATE, "protected": PROTECTED, "internal": MODULE_ONLY, "abstract": ABSTRACT, "override": OVERRIDE,
    "expect": EXPECT, "actual": ACTUAL, "sealed": SEALED | ABSTRACT, "suspend": SUSPENDS,
}  # fmt: skip
_OF_SYMBOLS = PRIVATE | PROTECTED | ABSTRACT | OVERRIDE
_PRIMITIVES = {"Int": "Integer", "Char": "Character"} | {
    name: name for name in ("Boolean", "Byte", "Short", "Long", "Float", "Double")
}
"""Each with Java's class for it, which is what it becomes when it may be null."""


def flags_of(cx: KotlinContext, node: Node | None) -> Flags:
    flags = NO_FLAGS
    for word in modifiers_of(node):
        flags |= _FLAGS.get(word, NO_FLAGS)
    if not flags & (OVERRIDE | ABSTRACT) and any(map(_hides, annotations_of(node))):
        flags |= HIDDEN
    return flags | EXPECT if cx.enclosing is not None and "expect" in cx.enclosing.modifiers else flags


def _hides(annotation: Node) -> bool:
    """`@Deprecated(level = HIDDEN)` keeps a declaration only for code that was compiled earlier."""
    return annotation_name(annotation) == "Deprecated" and re.search(r"HIDDEN\s*[,)]", text(annotation)) is not None


def member_flags(cx: KotlinContext, node: Node, has_body: bool) -> Flags:
    """A member is final unless it says otherwise. A compiler plugin may open those of an annotated class."""
    flags, words, type_ = flags_of(cx, node), modifiers_of(node), cx.enclosing
    if type_ is None or not is_member(node):
        return flags
    if type_.kind == "interface":
        return flags | ABSTRACT * (not has_body and not flags & EXPECT)
    is_open = words & {"open", "abstract", "override"} or "@" in type_.modifiers or flags & (EXPECT | ACTUAL)
    return flags | FINAL * ("final" in words or not is_open)


def is_member(node: Node) -> bool:
    return node.parent is not None and node.parent.type in ("class_body", "enum_class_body", "class_parameters")


def is_local(node: Node) -> bool:
    return node.parent is not None and not is_member(node) and node.parent.type not in ("source_file", "ERROR")


def table_for(cx: KotlinContext, node: Node) -> str:
    """Where a declaration is published. A local one opens a scope, which lasts to the end of its function."""
    if is_local(node):
        cx.local_scope()
        return cx.scope.table
    return cx.enclosing.members if cx.enclosing is not None else cx.package


def symbol_for(
    cx: KotlinContext,
    name: Node,
    kind: Kind,
    node: Node,
    body: Node | None,
    flags: Flags,
    *,
    key: str = "",
    distinct: str = "",
    receiver: Node | None = None,
) -> int:
    """The symbol of a declaration, shown without its annotations. An extension is named after its receiver."""
    holder = [cx.symbols[cx.owner].qualified, type_name(receiver)]
    within, spelled = ".".join(filter(None, holder)), name_of(name)
    plain = name if spelled.encode() == name.text else re.sub(r"[().:]", " ", spelled)
    symbol = cx.symbol(
        plain, kind, node, body, flags=flags & _OF_SYMBOLS, key=key, distinct=squeezed(receiver) or distinct,
        within=within,
    )  # fmt: skip
    if symbol > 0 and (marks := annotations_of(node)):
        show_as(cx, symbol, marks[-1].end_byte, body.start_byte if body is not None else node.end_byte)
    return symbol


def require_expected(cx: KotlinContext, name: Node, flags: Flags) -> None:
    """A top-level `actual` needs its `expect`, and depends on it."""
    table = names.expected_table(cx.package)
    if flags & ACTUAL and cx.enclosing is None:
        cx.refer(x.Attr(x.Table(table), name_of(name)), name)


def read_parameters(cx: KotlinContext, listed: Sequence[Parameter]) -> list[Param]:
    """Read parameters and bind them as locals. A default may use those before it."""
    params = []
    for position, each in enumerate(listed):
        note_names(cx, each, position, read_annotations(cx, each.modifiers))
        params.append(read_parameter(cx, each, cx.expr(each.type)))
    return params


def note_names(cx: KotlinContext, each: Parameter, position: int, annotations: Sequence[Expr]) -> None:
    """A `Param` keeps no annotations, so the name in `@Named("main") clock: Clock` goes among the file's strings."""
    for named in annotations:
        if type(named) is x.Call and type(first := named.args[0]) is x.Text:
            cx.strings.append(Quoted(cx.owner, first.texts[0], each.node.start_point[0] + 1, named, position))


def read_parameter(cx: KotlinContext, each: Parameter, value: Expr) -> Param:
    name = name_of(each.name)
    default = cx.flow("assigned", name, cx.expecting(value, each.default), value, each.default)
    cx.locals.bind(name, x.builtin(ARRAY, value) if each.is_variadic else value, declared=True)
    if each.default is None:
        return Param(name, value, REST * each.is_variadic)
    return Param(name, value, OPTIONAL | REST * each.is_variadic, literals.default(default))


def bind_context_parameters(cx: KotlinContext, node: Node) -> None:
    for each in context_parameters(node):
        is_name = each.value.type in ("identifier", "navigation_expression")
        cx.locals.bind(name_of(each.name), read_type_in_index(cx, each.value) if is_name else UNKNOWN)


def written_key(listed: Sequence[Parameter]) -> str:
    """The parameter types as the source writes them, for the id of an overload."""
    return ",".join(squeezed(each.type) + "..." * each.is_variadic for each in listed)


def erasure(listed: Sequence[Parameter], receiver: Node | None = None) -> str:
    """The key that Java gives the same parameters, by which an override in either language finds its base."""
    erased = [_erased(each.type) + "[]" * each.is_variadic for each in listed]
    return ",".join([_erased(receiver), *erased] if receiver is not None else erased)


def _erased(node: Node | None, is_boxed: bool = False) -> str:
    if node is not None and node.type in ("nullable_type", "parenthesized_type"):
        return _erased(child(node, *TYPES), is_boxed or node.type == "nullable_type")
    if node is not None and node.type == "function_type":
        return f"Function{len(children(child(node, 'function_type_parameters'))) + (child(node, '.') is not None)}"
    name = type_name(node)
    if name in _PRIMITIVES:
        return _PRIMITIVES[name] if is_boxed else name.lower()
    if name == "Array":
        element = child(child(child(node, "type_arguments"), "type_projection"), *TYPES)
        return f"{_erased(element, True) or 'Object'}[]"
    if name.removesuffix("Array") in _PRIMITIVES:
        return f"{name.removesuffix('Array').lower()}[]"
    return "Object" if name == "Any" else re.sub(r"^Mutable(?=(List|Set|Map|Collection|Itera\w+)$)", "", name)
