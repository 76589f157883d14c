"""`use` trees and `extern crate`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, TYPE, UNKNOWN, Expr
from gate.facts.file import BINDS, EXPORTED, IMPORTS, INTERNAL, PRIVATE, Flags, Scope
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.macros import Macros
from gate.languages.rust.types import RELATIVE, word
from gate.syntax.nodes import children, text

_CAPITALISED = re.compile(rb"[A-Z](?<!\w.)\w*")


def visibility(item: Node) -> int:
    stated = next((child for child in item.children if child.type == "visibility_modifier"), None)
    return visibility_flags(stated)


def visibility_flags(modifier: Node | None) -> int:
    """`pub(in path)` is taken for `pub(crate)`, which it cannot exceed."""
    if modifier is None:
        return PRIVATE
    return {"pub": 0, "pub(self)": PRIVATE, "pub(super)": tables.TO_PARENT}.get(
        "".join(text(modifier).split()), INTERNAL
    )


def _segments(path: Node | None) -> list[Node]:
    """The names of a path. One that starts with `::` has that token first."""
    if path is None:
        return []
    if path.type != "scoped_identifier":
        return [path]
    prefix = path.child_by_field_name("path")
    return [*(_segments(prefix) or path.children[:1]), *path.children_by_field_name("name")]


class Imports(Macros):
    _mentions: Counter[bytes] | None = None

    def use_declaration(self, node: Node, attributes: Attributes) -> None:
        self._use_tree(node.child_by_field_name("argument"), [], visibility(node), {})

    def _use_tree(self, node: Node | None, prefix: list[Node], flags: Flags, known: dict[int, Expr]) -> None:
        if node is None:
            return
        kind = node.type
        if kind == "use_list":
            for each in children(node):
                self._use_tree(each, prefix, flags, known)
        elif kind == "scoped_use_list":
            longer = prefix + (_segments(node.child_by_field_name("path")) or node.children[:1])
            self._use_tree(node.child_by_field_name("list"), longer, flags, known)
        elif kind == "use_wildcard":
            source = self._use_path(prefix + [each for path in children(node) for each in _segments(path)], known)
            hidden = flags & PRIVATE and self.scope.table == tables.module_of(self.scope)
            table = tables.globs_table(self.scope.table) if hidden else None
            self.star(x.Module("", tables.GLOB, (source,)), table=table, flags=_exported(flags))
            self.star(source, table=tables.UNNAMED_IMPORTS)
        else:
            renamed = node.child_by_field_name("alias")
            self._use_name(
                prefix + _segments(node.child_by_field_name("path") if renamed else node), renamed, flags, known
            )

    def _use_name(self, path: list[Node], renamed: Node | None, flags: Flags, known: dict[int, Expr]) -> None:
        whole_module = len(path) > 1 and path[-1].type == "self"
        if whole_module:
            path = path[:-1]
        original, name = word(path[-1]), word(renamed or path[-1])
        if len(path) == 1 and name == original:
            # `use name;` would find itself. It brings in a crate, a macro, or with `{self}` something in scope.
            if self.declares_macro(name):
                self.alias(name, x.Name(f"{name}!"), flags=_exported(flags))
            elif not flags & PRIVATE or not whole_module:
                with self.guard():
                    self.alias(name, self.refer(x.Module(name, tables.CRATE), path[0], IMPORTS), flags=_exported(flags))
            return
        if len(path) == 1 and self.declares_macro(original):
            value: Expr = x.Name(f"{original}!")
        elif whole_module or len(path) == 1 or path[-1].type in RELATIVE or path[-2].type == "::":
            value = self._use_path(path, known)
        else:
            base = self._use_path(path[:-1], known)
            value = self.refer(x.Attr(base, original, ANY), path[-1], BINDS)
            with self.guard():
                self.refer(value, path[-1], IMPORTS)
        if name != "_":
            self.alias(name, value, flags=_exported(flags))
        if name != original and name != "_" and original[:1].isupper():
            self.other_name(original, name)
        if name == "_" or (name[:1].isupper() and self._is_unmentioned(name)):
            self.star(value, table=tables.UNNAMED_IMPORTS)

    def _use_path(self, path: Sequence[Node], known: dict[int, Expr]) -> Expr:
        """The module or type that a path leads to. `known` has the prefixes that this declaration has been through."""
        if not path:
            return UNKNOWN
        last = path[-1]
        if last.id not in known:
            known[last.id] = self._use_step(path, known)
        value = known[last.id]
        if type(value) is x.Attr or (type(value) is x.Module and value.how == tables.RELATIVE):
            with self.guard():
                self.refer(value, last, IMPORTS)
        return value

    def _use_step(self, path: Sequence[Node], known: dict[int, Expr]) -> Expr:
        last = path[-1]
        if last.type in RELATIVE or last.type == "::":
            spec = "crate" if last.type == "::" else "::".join(map(text, path))
            return x.Module(spec, tables.RELATIVE)
        if len(path) == 1:
            if word(last)[:1].isupper():
                return self.refer(x.Name(word(last), TYPE), last, BINDS)
            return self.refer(x.Module(word(last), tables.USE_HEAD), last, IMPORTS)
        if path[-2].type == "::":
            return self.refer(x.Module(word(last), tables.GLOBAL), last, IMPORTS)
        if path[-2].id not in known:
            known[path[-2].id] = self._use_step(path[:-1], known)
        return self.refer(x.Attr(known[path[-2].id], word(last), TYPE), last, BINDS)

    def _is_unmentioned(self, name: str) -> bool:
        if self._mentions is None:
            self._mentions = Counter(_CAPITALISED.findall(self.source))
        return self._mentions[name.encode()] < 2 or name.endswith("Ext")

    def declares_macro(self, name: str) -> bool:
        return any(decl.name == name and decl.table == tables.MACROS for decl in self.decls)

    def other_name(self, original: str, name: str) -> None:
        """Say that an `impl` may call the type `original` by `name`."""
        self.declare(original, "marker", table=tables.OTHER_NAMES, data=[name]).scope = Scope("")

    def extern_crate_declaration(self, node: Node, attributes: Attributes) -> None:
        crate = node.child_by_field_name("name")
        if crate is None:
            return
        value: Expr = x.Module("crate", tables.RELATIVE)
        if word(crate) != "self":
            value = self.refer(x.Module(word(crate), tables.CRATE), crate, IMPORTS)
        self.alias(
            word(node.child_by_field_name("alias") or crate), value, flags=_exported(visibility(node)) | tables.EXTERN
        )
        if attributes.has("macro_use"):
            self.declare(tables.MACRO_USE, "marker", value=value)


def _exported(flags: Flags) -> int:
    return flags if flags & PRIVATE else flags | EXPORTED
