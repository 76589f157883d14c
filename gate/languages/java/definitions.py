"""Java packages, imports and types."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import TYPE, UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    BINDS,
    CONFORMS,
    EXTENDS,
    FILE,
    IMPLEMENTS,
    IMPORTS,
    NEW,
    PRIVATE,
    REST,
    STATIC,
    Param,
    Scope,
)
from gate.languages.java import cosmetics, lombok, packages, repairs
from gate.languages.java.expressions import ANNOTATIONS, ARRAY
from gate.languages.java.members import (
    BESIDE_METHODS,
    FIELDS,
    Members,
    Type,
    annotations_of,
    erasure,
    parameters_of,
    words_of,
    written_types,
)
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

_KINDS = {"class": "class", "interface": "interface", "enum": "enum", "record": "record", "annotation": "annotation"}
_IMPLICIT_BASE = {"enum": "Enum", "record": "Record", "annotation": "Annotation"}
_MODULE_IMPORT = re.compile(rb"(?m)^\s*import\s+module\s+([\w.]+)\s*;")


def _members_of(body: Node | None) -> list[Node]:
    return [m for each in children(body) for m in (children(each) if each.type == "enum_body_declarations" else [each])]


class JavaExtractor(Members):
    def __init__(self, source: bytes, dialect: str) -> None:
        self.parsed = repairs.parsed(source)
        super().__init__(source, "java", dialect, self.parsed.root)

    # The file

    def read_file(self) -> None:
        header = child(self.root, "package_declaration")
        package = squeezed(child(header, "identifier", "scoped_identifier"))
        self.package = FILE if self.is_prelude else packages.table(package)
        if not self.is_prelude:
            self.scope = Scope(FILE, Scope(self.package, Scope(packages.ON_DEMAND)))
        while package:
            self.share(packages.INDEX, package)
            package = package.rpartition(".")[0]
        for module in _MODULE_IMPORT.findall(self.source):
            self.leave_open(packages.ON_DEMAND)
            self.star(x.Module(module.decode()), table=packages.OUTSIDE)
        self.on_demand: list[tuple[str, Node]] = []
        super().read_file()
        if self.root.has_error:
            self.stand_in(self.package, [name for _, name, _ in self.types_spelled()])
        used = self.type_names_used() if self.on_demand else ()
        for spec, node in self.on_demand:
            self.refer(x.Module(spec, packages.FILES, used), node, IMPORTS)

    def on_package_declaration(self, node: Node) -> None:
        for annotation in all_of(node, *ANNOTATIONS):
            self.expr(annotation)

    def on_import_declaration(self, node: Node) -> None:
        self.ignore(node)
        path = child(node, "identifier", "scoped_identifier")
        if path is None:
            return
        spec = squeezed(path)
        prefix, _, name = spec.rpartition(".")
        standard = packages.is_standard(spec)
        self.uses_lombok = self.uses_lombok or spec.partition(".")[0] == "lombok"
        if child(node, "asterisk") is None:
            value = x.Attr(x.Module(spec, packages.HOLDER_OF), name)
            self.alias(name, value)
            if not standard:
                self.refer(x.Module(spec, packages.FILE_OF), path, IMPORTS)
                self.refer(value, nth(path, -1) or path, BINDS)
        elif standard and child(node, "static") is None:
            self.declare(packages.PLATFORM, "marker", table=packages.ON_DEMAND, data=[spec])
            self.star(x.Module(spec), table=packages.OUTSIDE)
        else:
            self.star(x.Module(spec), table=packages.ON_DEMAND)
            if not standard:
                self.on_demand.append((spec, path))
                if name[:1].isupper():
                    self.refer(x.Attr(x.Module(prefix), name), nth(path, -1) or path, BINDS)

    def on_module_declaration(self, node: Node) -> None:
        for directive in children(node.child_by_field_name("body")):
            if directive.type in ("provides_module_directive", "uses_module_directive"):
                for name in children(directive):
                    self.type_name(name)

    # Types

    def _base(self, node: Node, kind: str) -> Expr:
        first = len(self.refs)
        return self.inherit(self.expr(node), first, kind)

    def on_class_declaration(self, node: Node) -> None:
        name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name_node is None:
            return
        name, kind = text(name_node), _KINDS[node.type.partition("_")[0]]
        is_local = node.parent is not None and not node.parent.type.endswith(("_body", "declarations", "program"))
        is_local = is_local or (node.parent is not None and node.parent.type == "constructor_body")
        if is_local:
            self.local_scope()
        table = self.scope.table if is_local else self.current.members if self.current is not None else self.package
        members = f"{table}.{name}" if table != self.package else f"{FILE}{name}"
        flags = (0 if is_local else self.flags(node) & ~ABSTRACT) | STATIC
        flags |= ABSTRACT * ("abstract" in words_of(node) or kind in ("interface", "annotation"))
        symbol = self.member(name_node, kind, node, body, flags)
        with self.inside(symbol), self.block():
            self.annotate(node)
            variables = self.publish_bounds(self.type_parameters(node), members)
            named = x.Attr(x.Table(table), name, TYPE)
            extended = children(child(node, "superclass"))[-1:]
            contracts = children(child(child(node, "super_interfaces", "extends_interfaces"), "type_list"))
            bases = [self._base(each, EXTENDS) for each in extended]
            bases += [self._base(each, EXTENDS if kind == "interface" else IMPLEMENTS) for each in contracts]
            base_names = [x.last_name(base) for base in bases]
            if kind in _IMPLICIT_BASE and not self.is_prelude:
                bases.insert(0, builtin(_IMPLICIT_BASE[kind], x.Of(named)))
            self.declare(
                name, kind, symbol, table=table, flags=flags, members=members, bases=bases,
                type_params=[each.name for each in variables],
            )  # fmt: skip
            self.expr(child(node, "permits"))
            superclass = bases[0].type if extended and type(bases[0]) is x.Of else None
            marks = lombok.marks(annotations_of(node), self.uses_lombok)
            type_ = Type(kind, members, named, base_names, set(), superclass, marks, self.current)
            self._body(type_, this_of(table, name, variables), node, name_node, concrete=not flags & ABSTRACT)

    on_interface_declaration = on_enum_declaration = on_record_declaration = on_class_declaration
    on_annotation_type_declaration = on_class_declaration

    def _body(self, type_: Type, this: Expr, node: Node, header: Node, *, concrete: bool) -> None:
        members = _members_of(node.child_by_field_name("body") or child(node, "class_body"))
        for member in members:
            for declarator in member.children_by_field_name("declarator") if member.type in FIELDS else ():
                name = text(declarator.child_by_field_name("name"))
                type_.fields.add(name)
                if self.nested:
                    self.bind(name, x.Attr(this, name, x.VALUE))  # It hides a captured local.
        if type_.marks:
            self.leave_open(type_.members)
        self.current = type_
        with self.inside(scope=Scope("", self.scope, this)):
            if type_.kind == "record":
                self._components(type_, node, members)
            for member in members:
                if member.type in ("block", "static_initializer"):
                    with self.inside(), self.function():
                        self.descend(member)
                else:
                    self.expr(member)
            if type_.kind == "record" and type_.key not in type_.constructors:
                self.declare(NEW, "constructor", table=type_.members, params=type_.components, key=type_.key)
            if type_.kind == "enum" and not self.is_prelude:
                self._enum_methods(type_)
            if not type_.constructors and not type_.marks:
                self.implicit_super(header)
            # The constants of an enum may each supply what it leaves abstract.
            if concrete and not any(
                child(member, "class_body") for member in members if member.type == "enum_constant"
            ):
                self.refer(x.Row((this, UNKNOWN)), header, CONFORMS)
        self.current = type_.outer

    def has_field(self, name: str) -> bool:
        type_ = self.current
        while type_ is not None and name not in type_.fields:
            type_ = type_.outer
        return type_ is not None

    def _components(self, type_: Type, node: Node, members: Sequence[Node]) -> None:
        """Each component of a record is a field, an accessor and a parameter of its constructor."""
        methods = [each for each in members if each.type == "method_declaration" and not parameters_of(each)]
        explicit = {text(method.child_by_field_name("name")) for method in methods}
        components = parameters_of(node)
        written = written_types(components)
        type_.key = erasure(written)
        if not self.nested:
            self.note(self.owner, ",".join(written))
        for component in components:
            name = component.child_by_field_name("name") or nth(child(component, "variable_declarator"), 0)
            symbol = self.symbol(name or "_", "field", component, distinct=BESIDE_METHODS)
            with self.inside(symbol):
                value = self.parameter(component)[1]
            variadic = component.type == "spread_parameter"
            type_.components.append(Param(text(name), value, REST * variadic))
            type_.fields.add(text(name))
            value = builtin(ARRAY, value) if variadic else value
            self.declare(text(name), "field", symbol, value, table=type_.members, flags=PRIVATE)
            if text(name) not in explicit:
                self.declare(text(name), "method", symbol, value, table=type_.members)

    def _enum_methods(self, type_: Type) -> None:
        value = x.Of(type_.named)
        self.declare("values", "method", value=builtin(ARRAY, value), table=type_.members, flags=STATIC)
        params = [Param("name", self.text_type)]
        self.declare("valueOf", "method", value=value, table=type_.members, flags=STATIC, params=params, key="String")

    def _anonymous(self, node: Node, base: Expr, header: Node) -> Expr:
        """The methods in an enum constant's body are symbols. Those of any other belong to what holds the class."""
        holder = self.owner if not self.nested else -1
        with self.inside(), self.block() if node.type == "enum_constant" else self.function():
            self.local_scope()
            table, name = self.scope.table, "<anonymous>"
            members = f"{table}.{name}"
            self.declare(name, "class", members=members, bases=[x.bounded(base)])
            named = x.Attr(x.Table(table), name, TYPE)
            type_ = Type("class", members, named, [], set(), outer=self.current, holder=holder)
            self._body(type_, this_of(table, name), node, header, concrete=True)
        return x.Of(named)

    def on_object_creation_expression(self, node: Node) -> Expr:
        stated, first = node.child_by_field_name("type"), node.children[0]
        for annotation in all_of(node, *ANNOTATIONS):
            self.expr(annotation)
        if first.type == "new":
            value = self.expr(stated)
        else:
            generic = stated is not None and stated.type == "generic_type"
            value = x.Of(self.attr(self.expr(first), nth(stated, 0) if generic else stated, TYPE))
        args = children(node.child_by_field_name("arguments"))
        if type(value) is not x.Of or stated is None:
            return self.call(UNKNOWN, node, args)
        made = self.call(value.type, stated, args, type_args=value.args, new=True)
        if child(node, "class_body") is None:
            return made
        own = self._anonymous(node, value, stated)
        # Only `var` and a call on the spot can see the members that the class adds.
        return own if self.nested and node.parent is not None and node.parent.type != "argument_list" else made

    def on_enum_constant(self, node: Node) -> None:
        name, type_ = node.child_by_field_name("name"), self.current
        if name is None or type_ is None:
            return
        symbol = self.symbol(name, "enum_member", node, flags=STATIC, distinct=BESIDE_METHODS)
        if symbol > 0:
            self.parts[symbol].bodies += all_of(node, "argument_list", "class_body")
            self.symbols[symbol].signature = text(name)
        self.declare(text(name), "enum_member", symbol, x.Of(type_.named), table=type_.members, flags=STATIC)
        with self.inside(symbol):
            self.annotate(node)
            # The call does not make each constant a dependent of its own enum.
            self.call(x.TypeOf(x.Of(type_.named)), name, children(node.child_by_field_name("arguments")), new=True)
            if child(node, "class_body") is not None:
                self._anonymous(node, x.Of(type_.named), name)

    # Fingerprints

    blocks_stand_alone = True

    def prepare_fingerprints(self) -> None:
        if self.parsed.blanked:
            # Blocks are remembered by dialect and text, and their text lacks what a repair blanked.
            self.dialect += repr(self.parsed.blanked)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        found = cosmetics.canonical(node, self.parsed.blanked)
        return super().canonical(node) if found is None else found
