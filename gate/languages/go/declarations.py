"""Go files: the package clause, imports, and the functions, types and values that a package declares."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import ABSTRACT, EXTENDS, FILE, FOLDER, IMPORTS, INTERNAL, RECEIVER, Param, Scope
from gate.languages.go import constraints, cosmetics, names, order
from gate.languages.go.expressions import may_be_named
from gate.languages.go.statements import Statements, spread_over
from gate.languages.go.types import NAMED, names_of, returned, type_name
from gate.languages.language import PRELUDE
from gate.syntax.nodes import children, nth, text

_GENERATE = re.compile(rb"^//go:generate[ \t]+(.*)", re.MULTILINE)
_GENERATED = re.compile(rb"^// Code generated .* DO NOT EDIT\.", re.MULTILINE)
_ENDS_IN_A_BRACKET = ("const_declaration", "var_spec_list", "type_declaration", "import_spec_list")


def _visibility(name: str) -> int:
    return 0 if names.is_exported(name) else INTERNAL


def _bound_name(index: int) -> str:
    """The member that holds the constraint of a type's parameter, for its methods in any file to read."""
    return f"<bound {index}>"


class GoExtractor(Statements):
    package = ""
    table = FILE
    """Where the package's names are published."""
    generic_methods: dict[int, Node]
    """See `syntax.parse_file`."""

    def read_file(self) -> None:
        self.initialisers: list[tuple[int, Node]] = []
        self.qualifiers = set()
        self.embedded: dict[str, list[str]] = {}
        self.cosmetics = cosmetics.Cosmetics(self.source)
        clause = next((node for node in self.root.named_children if node.type == "package_clause"), None)
        self.package = text(nth(clause, 0))
        if self.dialect != PRELUDE:
            self.table = FOLDER + self.package
            self.scope = Scope(FILE, Scope(self.table, Scope(FOLDER)))
            self._settings(self.source[: clause.start_byte if clause is not None else 0])
        self.descend(self.root)
        self._mark_misnamed_imports()

    def _mark_misnamed_imports(self) -> None:
        """`influxdb2.New()` comes from `influxdb-client-go`, whose path suggests a name that the file never spells."""
        imports = [decl for decl in self.decls if decl.table == names.UNNAMED_IMPORTS]
        for decl in imports:
            if decl.name not in self.qualifiers and type(decl.value) is x.Module:
                decl.data = (names.UNUSED,)
                path = re.sub(r"\W", "", decl.value.spec.lower())
                for name in sorted(self.qualifiers - {each.name for each in self.decls if each.kind == "alias"}):
                    if name.lower().rstrip("0123456789") in path:
                        self.alias(name, decl.value, table=names.LIKELY_IMPORTS)

    def _settings(self, preamble: bytes) -> None:
        self.declare(names.PACKAGE, "setting", data=[self.package])
        if constraint := constraints.stated(preamble.decode()):
            self.declare(names.BUILD, "setting", data=[constraint])
            self.guarded += not constraints.is_built(constraint)
        if _GENERATED.search(preamble):
            self.declare(names.GENERATED, "marker", table=FOLDER)
        for command in _GENERATE.findall(self.source):
            self.declare(names.GENERATES, "marker", table=FOLDER, data=re.findall(r"\w+", command.decode()))

    def prepare_fingerprints(self) -> None:
        order.order_variables(self, self.initialisers)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        return self.cosmetics.canonical(node)

    def is_valid(self, error: Node) -> bool:
        """The grammar wants a line break before the bracket that closes a group."""
        return error.type in _ENDS_IN_A_BRACKET

    def on_import_spec(self, node: Node) -> None:
        path = children(node)[-1]
        spec, name = text(path)[1:-1], text(node.child_by_field_name("name"))
        self.refer(x.Module(spec, IMPORTS), path, IMPORTS)
        if not name:
            self.alias(names.suggested_name(spec), x.Module(spec), table=names.UNNAMED_IMPORTS)
        elif name == ".":
            self.star(x.Module(spec))
        elif name != "_":
            self.alias(name, x.Module(spec))

    def _directives(self, symbol: int, node: Node) -> None:
        """Directives such as `//go:embed` are part of the declaration below them."""
        for comment in cosmetics.directives_above(node) if symbol > 0 else ():
            self.attach(symbol, comment)
            self.parts[symbol].bodies.append(comment)

    # Functions

    def on_function_declaration(self, node: Node) -> None:
        name_node, body = children(node)[0], node.child_by_field_name("body")
        name = text(name_node)
        symbol = self.symbol(name_node, "function", node, body, flags=_visibility(name))
        self._directives(symbol, node)
        if body is None:
            self.note(symbol, "defined elsewhere")
        with self.inside(symbol), self.block():
            type_params = [param.name for param in self.type_parameters(node)]
            params, results = self.signature(node)
            if name not in ("init", "_"):
                self.declare(
                    name, "function", symbol, returned(results),
                    table=self.table, flags=_visibility(name), params=params, type_params=type_params,
                )  # fmt: skip
            if name != "main" or self.package == "main":
                self.entry_point("function", name)
            self.function_body(body, params, results)

    def on_method_declaration(self, node: Node) -> None:
        receiver, name_node = nth(node.child_by_field_name("receiver"), 0), node.child_by_field_name("name")
        stated = receiver.child_by_field_name("type") if receiver is not None else None
        owner = type_name(stated)
        if receiver is None or name_node is None or owner is None:
            return
        name, body, members = text(name_node), node.child_by_field_name("body"), f"{self.table}.{text(owner)}"
        symbol = self.symbol(name_node, "method", node, body, flags=_visibility(name), within=text(owner))
        self._directives(symbol, node)
        own_name = receiver.child_by_field_name("name")
        if own_name is not None:
            self._receiver_name(symbol, own_name, body)
        with self.inside(symbol), self.block():
            listed = children(owner.parent.child_by_field_name("type_arguments")) if owner.parent is not None else []
            for at, param in enumerate(map(text, listed)):
                self.bind(param, x.Var(param, x.Attr(x.Table(members), _bound_name(at))))
            type_params = []
            if (generic := self.generic_methods.get(name_node.end_byte)) is not None:
                type_params = [param.name for param in self.type_parameters(generic)]
                self.attach(symbol, generic)
            this = Param(text(own_name), self.expr(stated), RECEIVER)
            params, results = self.signature(node)
            decl = self.declare(
                name, "method", symbol, returned(results), table=members, flags=_visibility(name),
                params=[Param("", UNKNOWN, RECEIVER), *params], receiver=this.type if listed else None,
                type_params=type_params,
            )  # fmt: skip
            decl.scope = Scope("", self.scope, this.type)
            for base in self.embedded.get(text(owner), ()) if names.is_exported(name) else ():
                if base.startswith("Unimplemented"):
                    self.entry_point("method", "*", base, name)
            self.entry_point("method", name)
            self.function_body(body, [this, *params], results)

    def _receiver_name(self, symbol: int, name: Node, body: Node | None) -> None:
        """Callers do not see a receiver's name. It belongs to the body, if that spells it."""
        if symbol > 0 and re.search(rf"\b{re.escape(text(name))}\b", text(body)):
            self.parts[symbol].bodies.append(name)
        else:
            self.ignore(name)

    # Types

    def on_type_spec(self, node: Node) -> None:
        name_node, stated = children(node)[0], children(node)[-1]
        name, is_alias = text(name_node), node.type == "type_alias"
        kind = "type" if is_alias else {"struct_type": "struct", "interface_type": "interface"}.get(stated.type, "type")
        symbol = self.symbol(name_node, kind, node, flags=_visibility(name))
        if symbol > 0:
            self.symbols[symbol].signature = "type " + self.header(node, None if kind == "type" else stated.children[1])
        else:
            self.local_scope()
            self.unbind(name)
        table = self.scope.table if self.nested else self.table
        members = "" if is_alias else f"{table}.{name}"
        with self.inside(symbol), self.block():
            params = self.type_parameters(node)
            decl = self.declare(
                name, kind, symbol, table=table, flags=_visibility(name), members=members,
                type_params=[param.name for param in params],
            )  # fmt: skip
            if is_alias:
                decl.value = self.expr(stated)
                if stated.type == "type_identifier":
                    self.declare(names.ALIASES, "marker", table=f"{table}.{text(stated)}", data=[name])
                return
            for at, param in enumerate(params):
                self.declare(_bound_name(at), "variable", value=param.bound, table=members)
            if kind == "struct":
                decl.bases = self._fields(stated, name, members)
            elif kind == "interface":
                decl.bases = self._methods(stated, name, table)
            else:
                decl.bases = self._underlying(stated, members)

    on_type_alias = on_type_spec

    def _underlying(self, node: Node, members: str) -> tuple[Expr, ...]:
        value = self.expr(node)
        if type(value) is x.Func:
            self.declare(names.CALL, "variable", value=value, table=members)
            return ()
        is_basic = value is UNKNOWN or x.last_name(value) in names.BASIC_TYPES
        return () if is_basic else (value,)

    def _embed(self, node: Node) -> Expr:
        """An embedded type is a base: it lends its members, and it is part of the outer type's signature."""
        first, value = len(self.refs), self.expr(node)
        for ref in self.refs[first:]:
            if type(value) is x.Of and ref.expr is value.type:
                ref.kind = EXTENDS
        return value

    def _fields(self, struct: Node, owner: str, members: str) -> tuple[Expr, ...]:
        bases, first = [], len(self.symbols)
        is_padded = False
        for field in children(nth(struct, 0)):
            stated, tag = field.child_by_field_name("type"), field.child_by_field_name("tag")
            for own in names_of(field):
                symbol = self._value_symbol(own, "field", field, [stated, tag])
                is_padded = is_padded or symbol < 0
                with self.inside(symbol):
                    value = self.expr(stated)
                self.declare(text(own), "field", symbol, value, table=members, flags=_visibility(text(own)))
            if stated is not None and not names_of(field) and (name := text(type_name(stated))):
                bases.append(self._embed(stated))
                self.embedded.setdefault(owner, []).append(name)
                if not self.nested:
                    self.note(self.owner, "".join(text(stated).split()))
                symbol = self.symbol(name, "field", field, flags=_visibility(name))
                self.declare(name, "field", symbol, bases[-1], table=members, flags=_visibility(name))
        for symbol in range(first, len(self.symbols)) if is_padded else ():
            self.pin(symbol)  # Where `_ [4]byte` stands decides the layout.
        return tuple([base for base in bases if x.last_name(base) not in names.BASIC_TYPES])

    def _methods(self, interface: Node, owner: str, table: str) -> tuple[Expr, ...]:
        bases = []
        scope = Scope("", self.scope, x.Of(x.Attr(x.Table(table), owner)))
        for member in children(interface):
            parts = children(member)
            if member.type == "method_elem":
                flags = ABSTRACT | _visibility(text(parts[0]))
                symbol = self.symbol(parts[0], "method", member, flags=flags)
                with self.inside(symbol, scope):
                    params, results = self.signature(member)
                    self.declare(
                        text(parts[0]), "method", symbol, returned(results), table=f"{table}.{owner}", flags=flags,
                        params=[Param("", UNKNOWN, RECEIVER), *params],
                    )  # fmt: skip
            else:
                bases.append(self._embed(parts[0]) if len(parts) == 1 and parts[0].type in NAMED else self.expr(member))
        return tuple([base for base in bases if may_be_named(base)])

    # Variables and constants

    def _value_symbol(
        self, name: Node, kind: str, spec: Node, signature: list[Node | None], body: Node | None = None
    ) -> int:
        """One of the names in `a, b T = 1, 2`, whose fingerprint must not hold the others."""
        if text(name) == "_":
            return -1
        symbol = self.symbol(name, kind, name, body, flags=_visibility(text(name)))
        if symbol > 0:
            self.symbols[symbol].signature = self.header(spec, spec.child_by_field_name("value"))
            self.symbols[symbol].end_line = spec.end_point[0] + 1
            for node in (*signature, body):
                if node is not None:
                    self.attach(symbol, node)
        return symbol

    def on_var_spec(self, node: Node) -> None:
        if self.nested:
            self.local_variables(node)
        else:
            self._package_values(node, node, "variable")

    def on_const_declaration(self, node: Node) -> None:
        """A constant without a value repeats the one before it, with the next `iota`."""
        model = None
        for at, spec in enumerate(children(node)):
            model = spec if model is None or spec.child_by_field_name("value") is not None else model
            if self.nested:
                self.local_variables(spec)
            else:
                self.cosmetics.constants[spec.id] = at, model
                self._package_values(spec, model, "constant")

    def _package_values(self, spec: Node, model: Node, kind: str) -> None:
        declared, stated = names_of(spec), model.child_by_field_name("type")
        given = children(model.child_by_field_name("value"))
        for at, name in enumerate(declared):
            node = given[at] if at < len(given) and len(given) > 1 else given[0] if given else None
            if model is not spec:
                symbol = self._value_symbol(name, kind, spec, [], spec)
            elif node is not None and node.type == "func_literal" and stated is None:
                symbol = self._value_symbol(name, "function", spec, [node], node.child_by_field_name("body"))
            else:
                symbol = self._value_symbol(name, kind, spec, [stated], node)
            self._directives(symbol, spec)
            if kind == "constant":
                self.note(symbol, "const")
            elif node is not None:
                self.initialisers.append((symbol, node))
            if len(declared) > 1 and (model is not spec or len(given) == 1):
                self.note(symbol, f"value {at}")  # `a, b = f()` is not `b, a = f()`.
            with self.inside(symbol):
                wanted, value = self.expr(stated), self.expr(node)
                if node is not None and len(given) < len(declared):
                    value = spread_over(len(declared), [value], [node])[at]
                self.conforms(value, wanted, name)
            if symbol > 0:
                held = value if stated is None else wanted
                self.declare(text(name), kind, symbol, held, table=self.table, flags=_visibility(text(name)))
