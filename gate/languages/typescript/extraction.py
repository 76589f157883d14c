"""Imports, exports and namespaces, and what is settled once the whole file has been read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import (
    BINDS,
    CALLS,
    CONFORMS,
    EXPORTED,
    FILE,
    IMPORTS,
    TYPE_KINDS,
    EntryPoint,
    Scope,
    extension_table,
)
from gate.languages.language import PRELUDE
from gate.languages.typescript.assignments import Assignments
from gate.languages.typescript.names import (
    AS_DATA,
    EXPORTS,
    FAMILY,
    GLOBALS,
    REQUIRED,
    SCRIPT,
    WHOLE,
    members_table,
    standard_module,
)
from gate.languages.typescript.syntax import bound_names, key_of, literal, words
from gate.syntax.nodes import children, nth, text

_SUPPRESSED = re.compile(rb"@ts-(?:ignore|expect-error)[^\n]*\n(?:[ \t\r]*(?://[^\n]*)?\n)*")
_UNCHECKED = re.compile(rb"^\s*//\s*@ts-nocheck", re.MULTILINE)
_DATA_TYPE = re.compile(r"""\btype["']?\s*:\s*["'](text|bytes|file)["']""")
_MAIN = re.compile(r"require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main|!module\.parent")


class TypeScriptExtractor(Assignments):
    def read_file(self) -> None:
        self.is_module = any(child.type in ("import_statement", "export_statement") for child in self.root.children)
        with self.block():
            self.descend(self.root)
        self._settle_exports()
        self._settle_namesakes()
        self._settle_guards()
        self._settle_required()
        if not self.is_module and self.dialect != PRELUDE:
            self.declare(SCRIPT, "marker")
            self._publish_globals(FILE)

    def on_if_statement(self, node: Node) -> None:
        if not self.nested and _MAIN.search(text(node.child_by_field_name("condition"))):
            self.entry_points.append(EntryPoint("main", "", 0, self.scope))
        super().on_if_statement(node)

    # Imports and exports

    def _bring(self, name: Node | None, value: Expr) -> None:
        self.declared_here[self.scope.table, text(name)] = self.alias(text(name), value)

    def on_import_statement(self, node: Node) -> None:
        clause = nth(node, 0)
        source = node.child_by_field_name("source") or (clause and clause.child_by_field_name("source"))
        if clause is None or source is None:
            return
        attributes = next((each for each in node.named_children if each.type == "import_attribute"), None)
        is_data = _DATA_TYPE.search(text(attributes)) is not None
        module = self.module(source, AS_DATA if is_data else REQUIRED if clause.type == "import_require_clause" else "")
        # `import {} from "./a"` is there for its effects, as `import "./a"` is.
        binds_nothing = clause == source or "".join(text(clause).split()) == "{}"
        if attributes is None and (not binds_nothing or "type" in words(node)):
            self.ignore(node)
        if clause.type == "import_require_clause":
            self._bring(nth(clause, 0), x.Attr(module, WHOLE))
        for part in children(clause) if clause.type == "import_clause" else ():
            if part.type == "identifier":
                self._bring(part, self.imported(module, part, "default"))
            elif part.type == "namespace_import":
                self._bring(nth(part, 0), module)
            for item in children(part) if part.type == "named_imports" else ():
                if (name := item.child_by_field_name("name")) is not None:
                    self._bring(item.child_by_field_name("alias") or name, self.imported(module, name))

    def on_import_alias(self, node: Node) -> None:
        self.ignore(self.take_whole(node))
        self._bring(nth(node, 0), self.type_name(node.named_children[-1]))

    def on_export_statement(self, node: Node) -> None:
        declaration, marks = node.child_by_field_name("declaration"), words(node)
        if declaration is not None:
            self.whole = node
            self.expr(declaration)
            self.whole = None
            for name in _declared_names(declaration):
                self._export_own("default" if "default" in marks else name, name)
        elif marks & {"default", "="} and (value := node.child_by_field_name("value") or nth(node, -1)) is not None:
            self.export_value("default" if "default" in marks else WHOLE, node, value)
        else:
            self._export_list(node, marks)

    def _export_own(self, exported: str, name: str) -> None:
        if self.exports != self.scope.table and (self.exports, exported) not in self.declared_here:
            self.declared_here[self.exports, exported] = self.alias(exported, x.Name(name), table=self.exports)

    def _export_list(self, node: Node, marks: set[str]) -> None:
        source, clause = node.child_by_field_name("source"), nth(node, 0)
        # `export as namespace A` and `export {} from "./a"` publish no alias that would show an edit of them.
        if "namespace" not in marks and (source is None or "*" in marks or children(clause)):
            self.ignore(node)
        module = self.module(source) if source is not None else None
        if module is not None and "*" in marks:
            self.star(module, table=self.exports, flags=EXPORTED)
        elif module is not None and clause is not None and clause.type == "namespace_export":
            self.alias(key_of(clause.children[-1]), module, table=self.exports, flags=EXPORTED)
        for item in children(clause) if clause is not None and clause.type == "export_clause" else ():
            name = item.child_by_field_name("name") or item
            exported = key_of(item.child_by_field_name("alias") or name)
            if module is None:
                self.export_name(exported, name)
                if "type" in marks | words(item):
                    self.exported_as_types.add(text(name))
            else:
                self.alias(exported, self.imported(module, name), table=self.exports, flags=EXPORTED)

    # Namespaces

    def on_ambient_declaration(self, node: Node) -> None:
        inner, before = nth(node, 0), self.ambient
        self.whole, self.ambient = self.whole or node, True
        if inner is not None and inner.type == "statement_block":
            table, first = self.new_table(), len(self.symbols)
            with self._augmenting(x.Module("globalThis")):
                self._namespace(inner, table)
            self._note_container(first, "global")
            self._publish_globals(table)
        else:
            self.expr(inner)
        self.whole, self.ambient = None, before

    @contextmanager
    def _augmenting(self, module: Expr | None) -> Iterator[None]:
        before, self.augmented = self.augmented, module
        yield
        self.augmented = before

    def on_internal_module(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            return
        first, whole = len(self.symbols), self.whole or node
        self._read_namespace(name, body)
        if len(self.symbols) > first:
            self.ignore(name)
            marks = sorted(words(whole) & {"export", "declare"})
            self._note_container(first, " ".join([*marks, "".join(text(name).replace("'", '"').split())]))

    on_module = on_internal_module

    def _note_container(self, first: int, header: str) -> None:
        """A namespace is no symbol, so its name and form are part of the signature of what it holds."""
        for at in range(first, len(self.symbols)):
            if self.symbols[at].parent < first:
                self.note(at, f"in {header}")

    def _read_namespace(self, name: Node, body: Node | None) -> None:
        spec = literal(name)
        if spec is not None:
            table = standard_module(spec)
            self.leave_open(table)
            with self._augmenting(x.Module(spec) if self.dialect != PRELUDE else None):
                self._namespace(body, table)
            if not self.is_module and self.dialect != PRELUDE:
                self.star(x.Table(table), table=EXPORTS)
            elif spec.startswith("."):
                self._announce(body)
            return
        table = self.scope.table
        for part in "".join(text(name).split()).split("."):
            if (table, part) not in self.declared_here:
                self.define(part, "namespace", -1, table, members_table(table, part))
            table = members_table(table, part)
        if self.ambient:
            self.leave_open(table)
        self._namespace(body, table)

    def _announce(self, body: Node | None) -> None:
        """An augmentation may give another file new exports."""
        for statement in children(body):
            for name in _declared_names(statement.child_by_field_name("declaration") or statement):
                self.declare(name, "marker", table=extension_table(FAMILY, EXPORTS))

    def _namespace(self, body: Node | None, members: str) -> None:
        self.whole = None
        before, self.exports = self.exports, members
        own = members if self.ambient else f"{members} own"
        with self.inside(scope=Scope(own, self.scope if self.ambient else Scope(members, self.scope))):
            for statement in children(body):
                self.expr(statement)
        self.exports = before

    def _publish_globals(self, table: str) -> None:
        for (where, name), decl in list(self.declared_here.items()):
            if where == table and decl.kind != "alias":
                self.alias(name, x.Attr(x.Table(table), name), table=GLOBALS, flags=self.own_flags)
                if decl.kind == "interface":
                    self.leave_open(decl.members)  # Any other script may add to it.

    # The whole file

    def _settle_exports(self) -> None:
        """An exported import is a re-export. For a symbol, how it is exported is part of its signature."""
        symbols = {each.qualified: at for at, each in enumerate(self.symbols)}
        aliases = {(decl.table, decl.name): decl for decl in self.decls if decl.kind == "alias"}
        if (EXPORTS, WHOLE) in aliases:
            self.star(x.Attr(x.Table(EXPORTS), WHOLE), table=EXPORTS)
        for table, exported, name in self.exported:
            if (FILE, name) in aliases:
                decl = aliases[table, exported]
                decl.value, decl.flags = aliases[FILE, name].value, EXPORTED
            elif name in symbols:
                is_value = self.symbols[symbols[name]].kind not in ("interface", "type")
                form = "export type" if is_value and name in self.exported_as_types else "export"
                self.note(symbols[name], f"{form} {exported}")

    def _settle_namesakes(self) -> None:
        """An interface with the name of a class adds members to it, and so requires none."""
        kinds: dict[str, set[str]] = {}
        for decl in self.decls:
            if decl.kind in TYPE_KINDS and decl.members:
                kinds.setdefault(decl.name, set()).add(decl.kind)
        merged = {name for name, found in kinds.items() if found >= {"class", "interface"}}
        for ref in self.refs if merged else ():
            ref.guarded |= ref.kind == CONFORMS and self.symbols[ref.owner].name in merged

    def _settle_required(self) -> None:
        """A name that is taken from `require` may be absent, unless it is called."""
        called = {x.last_name(ref.expr) for ref in self.refs if ref.kind == CALLS} if not self.typed else set()
        for ref in self.refs if called else ():
            name = ref.expr
            if ref.kind == BINDS and type(name) is x.Attr and type(name.base) is x.Attr and name.name in called:
                ref.expr = x.Attr(name.base, name.name, x.CALLABLE)

    def _settle_guards(self) -> None:
        unchecked = _UNCHECKED.search(self.source) is not None
        lines = {self.source.count(b"\n", 0, found.end()) + 1 for found in _SUPPRESSED.finditer(self.source)}
        for ref in self.refs if unchecked or lines or self.optional else ():
            linked = ref.kind == BINDS and type(ref.expr) is x.Attr and type(ref.expr.base) is x.Module
            tested = ref.kind != IMPORTS and not linked and x.last_name(ref.expr) in self.optional
            ref.guarded |= tested or ref.line in lines or (unchecked and ref.kind not in (IMPORTS, BINDS))


def _declared_names(declaration: Node) -> list[str]:
    if declaration.type == "ambient_declaration":
        declaration = declaration.named_children[0]
    if declaration.type in ("lexical_declaration", "variable_declaration"):
        return [text(name) for each in children(declaration) for name in bound_names(nth(each, 0))]
    name = declaration.child_by_field_name("name") or nth(declaration, 0)
    return [text(name).partition(".")[0]] if name is not None else []
