"""C# files, namespaces, using directives and types."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import ARITY, TYPE, UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    BINDS,
    CONFORMS,
    EXTENDS,
    FILE,
    IMPORTS,
    INTERNAL,
    NEW,
    PRIVATE,
    STATIC,
    Flags,
    Scope,
)
from gate.languages.csharp import cosmetics, namespaces, projects
from gate.languages.csharp.directives import prepare
from gate.languages.csharp.expressions import identifier
from gate.languages.csharp.members import PARTIAL, VALUE_TYPE, Members, Type, attribute_names
from gate.languages.csharp.statements import modifiers, parameters_of
from gate.languages.nominal import ANY_ARGUMENTS
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

_PARTS = "csharp type|"
"""Starts the table of members that the parts of a partial type share."""
_NAMESPACE = re.compile(r"^\s*namespace\s+([\w.]+)", re.MULTILINE)
_INERT_ATTRIBUTES = frozenset(
    {"Obsolete", "Serializable", "NonSerialized", "Flags", "Pure", "MethodImpl", "SuppressMessage", "EditorBrowsable"}
    | {"DebuggerDisplay", "DebuggerStepThrough", "DebuggerBrowsable", "ExcludeFromCodeCoverage", "StructLayout"}
    | {"Fact", "Theory", "InlineData", "MemberData", "Test", "TestCase", "TestFixture", "TestClass", "TestMethod"}
    | {"Conditional", "ThreadStatic", "CLSCompliant", "Description", "MemberNotNull", "NotNullIfNotNull"}
)
"""Any other attribute in a partial type may make a source generator add members."""


class CSharpExtractor(Members):
    def __init__(self, source: bytes, dialect: str) -> None:
        self.original, self.prepared = source, prepare(source)
        super().__init__(self.prepared.source, "csharp", dialect, self.prepared.root)
        self.namespace = ""
        self.keys = {}
        self.first_namespace: dict[str, str] = {}
        self.usings: list[tuple[str, Node, Scope]] = []

    # The file

    def read_file(self) -> None:
        if not self.is_prelude:
            self.scope = Scope(namespaces.ROOT, Scope(FILE))
            self.star(x.Module("", namespaces.GLOBAL), table=FILE)
        statements = [each for listed in all_of(self.root, "global_statement") for each in children(listed)]
        # A file that names its own SDK or packages may be given any name.
        with self.block(), self.guard(any(tokens[1:2] == [b":"] for tokens in self.prepared.lines.values())):
            for statement in statements:
                if statement.type == "local_function_statement":
                    self.on_method_declaration(statement)
                else:
                    self.expr(statement)
        if statements:
            self.entry_point("function", "Main")
        with self.block():
            self._declarations([each for each in children(self.root) if each.type != "global_statement"])
        if self.root.has_error:
            self._recover()
        used = self.type_names_used() if self.usings else ()
        for spec, node, scope in self.usings:
            with self.inside(scope=scope):
                self.refer(x.Module(spec, namespaces.FILES, used), node, IMPORTS)
        branches = self.prepared.branches
        conditional = {line for each in branches for line in range(each.first_line, each.last_line)}
        for ref in self.refs if conditional else ():
            ref.guarded = ref.guarded or ref.line in conditional

    def _recover(self) -> None:
        """A syntax error can swallow a whole namespace or type, which other files must still find."""
        spelled = [(partial, name + f"{ARITY}{count}" * bool(count)) for partial, name, count in self.types_spelled()]
        for namespace in dict.fromkeys(_NAMESPACE.findall(self.source.decode(errors="ignore")) or [""]):
            parts = namespace.split(".") if namespace else []
            for at, part in enumerate(parts):
                self.share(namespaces.table(".".join(parts[:at])), part, namespaces.table(".".join(parts[: at + 1])))
            self.stand_in(namespaces.table(namespace), [name for partial, name in spelled if not partial])
            for name in [name for partial, name in spelled if partial]:
                self.leave_open(f"{_PARTS}{namespace}.{name}")

    def _declarations(self, nodes: Sequence[Node]) -> None:
        for at, node in enumerate(nodes):
            if node.type == "file_scoped_namespace_declaration":
                self._namespace(node, [*children(node)[1:], *nodes[at + 1 :]])
                return
            self.expr(node)

    def on_namespace_declaration(self, node: Node) -> None:
        self._namespace(node, children(node.child_by_field_name("body")))

    def _namespace(self, node: Node, inside: Sequence[Node]) -> None:
        before, scope = self.namespace, self.scope
        parts = squeezed(node.child_by_field_name("name")).replace("@", "").split(".")
        for at, part in enumerate(parts):
            outer, self.namespace = self.namespace, f"{self.namespace}.{part}".lstrip(".")
            self.share(namespaces.table(outer), part, namespaces.table(self.namespace))
            if at == len(parts) - 1 and any(each.type == "using_directive" for each in inside):
                scope = Scope(f"{FILE}using {self.namespace}", scope)
            scope = Scope(namespaces.table(self.namespace), scope)
        with self.inside(scope=scope):
            self._declarations(inside)
        self.namespace = before

    def on_extern_alias_directive(self, node: Node) -> None:
        self.alias(text(nth(node, 0)), x.Table(namespaces.ROOT), table=FILE)

    def on_using_directive(self, node: Node) -> None:
        target, usings = children(node)[-1], self.scope.parent or self.scope
        is_global, alias = child(node, "global") is not None, nth(node, 0) if child(node, "=") else None
        if not is_global:
            self.ignore(node)
        spec = squeezed(target).replace("@", "")
        # One directive does not see another beside it.
        with self.inside(scope=Scope(self.scope.table, usings.parent)):
            value: Expr = x.Module(spec, namespaces.USING)
            if alias is not None or child(node, "static") is not None:
                first = len(self.refs)
                value = self.typed(target)
                for ref in self.refs[first:]:
                    ref.kind = BINDS
                if type(value) is x.Of:
                    self.refer(x.Module(spec, namespaces.FILE_OF, (value.type,)), target, IMPORTS)
                value = value.type if type(value) is x.Of and not value.args else x.TypeOf(value)
            elif not namespaces.is_standard(spec):
                self.usings.append((spec, target, self.scope))
            if alias is not None:
                self.alias(identifier(alias), value, table=projects.ASSEMBLY if is_global else usings.table)
            elif is_global:
                self.alias(namespaces.GLOBAL_USING, value, table=projects.ASSEMBLY)
            else:
                self.star(value, table=usings.table)

    def on_global_attribute(self, node: Node) -> None:
        if "InternalsVisibleTo" in text(node):
            self.declare(projects.SHARES_INTERNALS, "marker", table=projects.ASSEMBLY)
        self.descend(node)

    # Types

    def _place(self, node: Node, kind: str, flags: Flags) -> tuple[int, str, str, str]:
        """A type's symbol, the table that it is in, its name there, and the table of its members."""
        name_node, listed = node.child_by_field_name("name") or node, child(node, "type_parameter_list")
        name = identifier(name_node) + (f"{ARITY}{len(children(listed))}" if listed is not None else "")
        table = self.current.members if self.current is not None else self.scope.table
        outer = self.current.members.removeprefix(FILE).removeprefix(_PARTS) if self.current else self.namespace
        members = (_PARTS if flags & PARTIAL else FILE) + f"{outer}.{name}"
        distinct = ",".join(filter(None, (squeezed(listed), self._namesake_namespace(name_node))))
        return (
            self.member(name_node, kind, node, node.child_by_field_name("body"), flags, "", distinct),
            table,
            name,
            members,
        )

    def _namesake_namespace(self, name: Node) -> str:
        """The namespace of a top-level type, if another namespace of this file has had a type of its name."""
        if self.current is not None:
            return ""
        return self.namespace if self.first_namespace.setdefault(text(name), self.namespace) != self.namespace else ""

    def on_class_declaration(self, node: Node) -> None:
        kind, words, body = node.type.partition("_")[0], modifiers(node), node.child_by_field_name("body")
        is_value = kind in ("struct", "enum") or "struct" in words
        flags = (
            self.flags(node, INTERNAL if self.current is None else PRIVATE) | STATIC | PARTIAL * ("partial" in words)
        )
        flags |= ABSTRACT * (kind == "interface") | VALUE_TYPE * is_value
        symbol, table, name, members = self._place(node, kind, flags)
        header = node.child_by_field_name("name") or node
        with self.inside(symbol), self.block():
            variables = self.publish_bounds(self.type_parameters(node), members)
            stated = [each for each in children(child(node, "base_list")) if each.type != "argument_list"]
            bases = [self._base(each) for each in stated] if kind != "enum" else []
            first = bases[0].type if bases and type(bases[0]) is x.Of and not is_value else None
            current = Type(
                kind, members, x.Attr(x.Table(table), name, TYPE), [x.last_name(each) for each in bases], first
            )
            self.declare(
                name, kind, symbol, table=table, flags=flags, members=members,
                bases=[builtin("Enum")] if kind == "enum" else bases, type_params=[each.name for each in variables],
            )  # fmt: skip
            if self._may_gain_members(node, flags):
                self.leave_open(members)
            outer, self.current = self.current, current
            with self.inside(scope=Scope("", self.scope, this_of(table, name, variables))):
                self.attributes(node)
                if (listed := child(node, "parameter_list")) is not None:
                    self.primary_constructor(node, listed, symbol)
                for member in children(body):
                    self.expr(member)
                self._implicit_members(kind, is_value)
                if not current.has_constructor and kind != "interface" and not flags & PARTIAL:
                    self.chain(None, header)
                if bases and not flags & ABSTRACT:
                    with self.guard(
                        any(header.end_byte < each.start < (body or node).start_byte for each in self.prepared.branches)
                    ):
                        self.refer(x.Row((self.this, UNKNOWN)), header, CONFORMS)
            self.current = outer

    on_struct_declaration = on_interface_declaration = on_record_declaration = on_enum_declaration = (
        on_class_declaration
    )

    def _base(self, node: Node) -> Expr:
        first = len(self.refs)
        value = self.stated(node) if node.type == "primary_constructor_base_type" else self.typed(node)
        return self.inherit(value, first, EXTENDS)

    def _may_gain_members(self, node: Node, flags: Flags) -> bool:
        members = children(node.child_by_field_name("body"))
        for start, _ in self.prepared.hidden:
            inner = [body for each in members if (body := each.child_by_field_name("body")) is not None]
            if node.start_byte < start < node.end_byte and not any(b.start_byte < start < b.end_byte for b in inner):
                return True
        used = {name for each in (node, *members) for name, _ in attribute_names(each)} if flags & PARTIAL else set()
        return not used <= _INERT_ATTRIBUTES

    def _implicit_members(self, kind: str, is_value: bool) -> None:
        if is_value:
            self.declare(NEW, "constructor", table=self.table)
        if kind == "record":
            for name in ("Deconstruct", "PrintMembers"):
                self.declare(name, "method", table=self.table, params=ANY_ARGUMENTS, key="...")
            self.declare("EqualityContract", "property", table=self.table)

    def on_delegate_declaration(self, node: Node) -> None:
        flags = self.flags(node, INTERNAL if self.current is None else PRIVATE) | STATIC
        symbol, table, name, members = self._place(node, "type", flags)
        with self.inside(symbol), self.block():
            self.attributes(node)
            names = [each.name for each in self.type_parameters(node)]
            bases = [builtin("Delegate")]
            self.declare(
                name, "type", symbol, table=table, flags=flags, members=members, bases=bases, type_params=names
            )
            result = self.stated(node)
            params = [self.parameter(each)[0] for each in parameters_of(node.child_by_field_name("parameters"))]
            self.declare("Invoke", "method", symbol, result, table=members, params=params)

    # Fingerprints

    def prepare_fingerprints(self) -> None:
        for note in cosmetics.conditional_code(self.root, self.prepared):
            self.note(0, note)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        found = cosmetics.canonical(node, self.prepared, self.original)
        return super().canonical(node) if found is None else found
