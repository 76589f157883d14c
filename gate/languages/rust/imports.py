"""Reads `use` trees and `extern crate`.

`use fleet::{Boat, dock::*};` declares the alias `Boat` and a wildcard import of `fleet::dock`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, TYPE, UNKNOWN, Expr
from gate.facts.file import BINDS, EXPORTED, IMPORTS, PRIVATE, Flags, Scope
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.context import RustContext
from gate.languages.rust.syntax import RELATIVE_KEYWORDS, identifier, visibility
from gate.regex import lazy
from gate.syntax.nodes import children, text

_CAPITALISED = lazy(rb"[A-Z](?<!\w.)\w*")


def _segments(path: Node | None) -> list[Node]:
    """The names of a path. One that starts with `::` has that token first."""
    if path is None:
        return []
    if path.type != "scoped_identifier":
        return [path]
    prefix = path.child_by_field_name("path")
    return [*(_segments(prefix) or path.children[:1]), *path.children_by_field_name("name")]


def read_use(cx: RustContext, node: Node, attributes: Attributes) -> None:
    _read_use_tree(cx, node.child_by_field_name("argument"), [], visibility(node), {})


def _read_use_tree(
    cx: RustContext, node: Node | None, prefix: list[Node], flags: Flags, known: dict[int, Expr]
) -> None:
    if node is None:
        return
    kind = node.type
    if kind == "use_list":
        for each in children(node):
            _read_use_tree(cx, each, prefix, flags, known)
    elif kind == "scoped_use_list":
        longer = prefix + (_segments(node.child_by_field_name("path")) or node.children[:1])
        _read_use_tree(cx, node.child_by_field_name("list"), longer, flags, known)
    elif kind == "use_wildcard":
        source = _read_use_path(cx, prefix + [each for path in children(node) for each in _segments(path)], known)
        hidden = flags & PRIVATE and cx.scope.table == tables.module_of(cx.scope)
        table = tables.globs_table(cx.scope.table) if hidden else None
        cx.star(x.Intrinsic(tables.GLOB, (source,)), table=table, flags=_exported(flags))
        cx.star(source, table=tables.UNNAMED_IMPORTS)
    else:
        renamed = node.child_by_field_name("alias")
        _import_name(
            cx, prefix + _segments(node.child_by_field_name("path") if renamed else node), renamed, flags, known
        )


def _import_name(cx: RustContext, path: list[Node], renamed: Node | None, flags: Flags, known: dict[int, Expr]) -> None:
    whole_module = len(path) > 1 and path[-1].type == "self"
    if whole_module:
        path = path[:-1]
    original, name = identifier(path[-1]), identifier(renamed or path[-1])
    if len(path) == 1 and name == original:
        # `use name;` would find itself. It brings in a crate, a macro, or with `{self}` something in scope.
        if _declares_macro(cx, name):
            cx.alias(name, x.Name(f"{name}!"), flags=_exported(flags))
        elif not flags & PRIVATE or not whole_module:
            with cx.guard():
                cx.alias(name, cx.refer(x.Module(name, tables.CRATE), path[0], IMPORTS), flags=_exported(flags))
        return
    if len(path) == 1 and _declares_macro(cx, original):
        value: Expr = x.Name(f"{original}!")
    elif whole_module or len(path) == 1 or path[-1].type in RELATIVE_KEYWORDS or path[-2].type == "::":
        value = _read_use_path(cx, path, known)
    else:
        base = _read_use_path(cx, path[:-1], known)
        value = cx.refer(x.Attr(base, original, ANY), path[-1], BINDS)
        with cx.guard():
            cx.refer(value, path[-1], IMPORTS)
    if name != "_":
        cx.alias(name, value, flags=_exported(flags))
    if name != original and name != "_" and original[:1].isupper():
        declare_other_name(cx, original, name)
    if name == "_" or (name[:1].isupper() and _is_unmentioned(cx, name)):
        cx.star(value, table=tables.UNNAMED_IMPORTS)


def _read_use_path(cx: RustContext, path: Sequence[Node], known: dict[int, Expr]) -> Expr:
    """The module or type that a path leads to. `known` has the prefixes that this declaration has been through."""
    if not path:
        return UNKNOWN
    last = path[-1]
    if last.id not in known:
        known[last.id] = _read_use_segment(cx, path, known)
    value = known[last.id]
    if type(value) is x.Attr or (type(value) is x.Module and value.how == tables.RELATIVE):
        with cx.guard():
            cx.refer(value, last, IMPORTS)
    return value


def _read_use_segment(cx: RustContext, path: Sequence[Node], known: dict[int, Expr]) -> Expr:
    last = path[-1]
    if last.type in RELATIVE_KEYWORDS or last.type == "::":
        spec = "crate" if last.type == "::" else "::".join(map(text, path))
        return x.Module(spec, tables.RELATIVE)
    if len(path) == 1:
        if identifier(last)[:1].isupper():
            return cx.refer(x.Name(identifier(last), TYPE), last, BINDS)
        return cx.refer(x.Module(identifier(last), tables.USE_HEAD), last, IMPORTS)
    if path[-2].type == "::":
        return cx.refer(x.Module(identifier(last), tables.GLOBAL), last, IMPORTS)
    if path[-2].id not in known:
        known[path[-2].id] = _read_use_segment(cx, path[:-1], known)
    return cx.refer(x.Attr(known[path[-2].id], identifier(last), TYPE), last, BINDS)


def _is_unmentioned(cx: RustContext, name: str) -> bool:
    """Whether an import may be there for a trait's methods: the file names it only once, or it is like `ReadExt`."""
    if cx.capitalised_words is None:
        cx.capitalised_words = Counter(_CAPITALISED.findall(cx.source))
    return cx.capitalised_words[name.encode()] <= 1 or name.endswith("Ext")


def _declares_macro(cx: RustContext, name: str) -> bool:
    return any(decl.name == name and decl.table == tables.MACROS for decl in cx.decls)


def declare_other_name(cx: RustContext, original: str, name: str) -> None:
    """Say that an `impl` may call the type `original` by `name`."""
    cx.declare(original, "marker", table=tables.OTHER_NAMES, data=[name]).scope = Scope("")


def read_extern_crate(cx: RustContext, node: Node, attributes: Attributes) -> None:
    crate = node.child_by_field_name("name")
    if crate is None:
        return
    value: Expr = x.Module("crate", tables.RELATIVE)
    if identifier(crate) != "self":
        value = cx.refer(x.Module(identifier(crate), tables.CRATE), crate, IMPORTS)
    cx.alias(
        identifier(node.child_by_field_name("alias") or crate), value, flags=_exported(visibility(node)) | tables.EXTERN
    )
    if attributes.has("macro_use"):
        cx.declare(tables.MACRO_USE, "marker", value=value)


def _exported(flags: Flags) -> Flags:
    """An import that is not private is a re-export."""
    return flags if flags & PRIVATE else flags | EXPORTED
