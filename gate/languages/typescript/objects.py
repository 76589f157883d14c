"""Object literals, and the variables and functions of a module."""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import BINDS, SIGNATURE_UNKNOWN, Decl
from gate.languages.typescript.classes import Classes
from gate.languages.typescript.names import INDEX, members_table
from gate.languages.typescript.reader import any_of
from gate.languages.typescript.syntax import (
    FUNCTIONS,
    bare,
    bound_names,
    is_top_level,
    key_of,
    required_module,
    unbracketed,
    words,
)
from gate.syntax.nodes import children, nth, text

_MAX_SHAPE = 24
_MAX_KEYS = 400
_STATED = ("stated",)


def split_member(member: Node) -> tuple[Node | None, Node | None]:
    """The key and the value of one member of an object literal. A method is its own value."""
    if member.type == "pair":
        return member.child_by_field_name("key"), member.child_by_field_name("value")
    if member.type == "method_definition":
        return member.child_by_field_name("name"), member
    return (None, nth(member, 0)) if member.type == "spread_element" else (member, member)


def is_function(node: Node | None) -> bool:
    return node is not None and (node.type in FUNCTIONS or node.type == "method_definition")


class Objects(Classes):
    def on_object(self, node: Node) -> Expr:
        names, values, others = self._literal(node, self.take_expected())
        shape = x.Shape(tuple(names[:_MAX_SHAPE]), tuple(values[:_MAX_SHAPE]))
        return either(shape, *others) if others else shape

    def _literal(self, node: Node, expected: Expr) -> tuple[list[str], list[Expr], list[Expr]]:
        """A literal's keys, their values, and whatever else gives it members."""
        names, values, others = [], [], []
        for member in children(node):
            key, given = split_member(member)
            if key is None:
                others.append(self.expr(given))
                continue
            wanted = self.key(expected, key)
            if member.type == "method_definition":
                found = self.signature(member, wanted, either(expected, UNKNOWN))
                value = found.returns if words(member) & {"get", "set"} else found.value()
            else:
                value = self.expecting(wanted, given)
            if key.type == "computed_property_name":
                self.descend(key)
                others.append(UNKNOWN)
            else:
                names.append(key_of(key))
                values.append(value)
        return names, values, others

    def returned(self, wanted: Expr, node: Node) -> Expr:
        """TypeScript infers a type from a returned literal, and callers can read nothing else from it."""
        literal = unbracketed(node)
        if literal.type != "object" or wanted is not UNKNOWN or not self.typed or len(self.frames) > 1:
            return self.expecting(wanted, node)
        names, values, others = self._literal(literal, UNKNOWN)
        members, first = self.new_table(), len(self.decls)
        for name, value in zip(names, values, strict=True):
            self.declare(name, "field", value=UNKNOWN if value is NULL else value, table=members)
        self.adopt(first, members)
        return self.unnamed_type(members, [x.bounded(each, 30) for each in others])

    def named_object(self, node: Node, decl: Decl, expected: Expr, within: str) -> None:
        """Fill in a variable that holds a literal. Its functions are symbols, under the qualified name `within`."""
        table = decl.members = decl.members or members_table(decl.table, f"{decl.name} value")
        listed = children(node)
        bases, values, first = [], [], len(self.decls)
        outer, self.class_symbol = self.class_symbol, -1
        with self.body_of(table, x.Attr(x.Table(decl.table), decl.name, x.VALUE)):
            this = self.scope.this or UNKNOWN
            self.bind("this", UNKNOWN)
            for at, member in enumerate(listed):
                key, given = split_member(member)
                if key is None:
                    bases.append(self.expr(given))
                elif at < _MAX_KEYS or is_function(given):
                    values.append(self.object_member(member, table, self.key(expected, key), within, this))
                else:
                    self.expr(given)
        self.class_symbol = outer
        self.adopt(first, table)
        computed = any(member.named_children and member.named_children[0].type.startswith("comp") for member in listed)
        if not listed or computed or len(listed) > _MAX_KEYS:
            self.leave_open(table)
        self.declare(INDEX, "marker", value=x.bounded(any_of(values), 30), table=table, data=("values",))
        decl.bases += tuple([x.bounded(each, 30) for each in bases])

    def object_member(self, member: Node, table: str, expected: Expr, within: str, this: Expr) -> Expr:
        key, given = split_member(member)
        if key is None or given is None:
            return UNKNOWN
        name, inner = key_of(key), bare(given)
        if key.type == "computed_property_name":
            self.descend(key)
        if inner is not None and is_function(given) and name:
            accessor = given is member and bool(words(member) & {"get", "set"})
            kind = "property" if accessor else "function"
            symbol = self.named(key, kind, member, given.child_by_field_name("body"), within=within)
            with self.inside(symbol), self.block():
                if given is not member and (own := given.child_by_field_name("name")) is not None:
                    self.bind(text(own))
                found = self.signature(given, expected, this if self.typed else either(this, UNKNOWN))
            kind = "property" if accessor else "method" if self.scope.this is not None else "function"
            self.define_function(name, kind, symbol, table, found, SIGNATURE_UNKNOWN * (expected is not UNKNOWN))
        elif given.type == "object" and name and _holds_functions(given):
            decl = self.define(name, "field", -1, table)
            self.named_object(given, decl, expected, f"{within}.{name}" if within else name)
            decl.bases += (expected,) * (expected is not UNKNOWN)
        else:
            with self.no_symbols():
                value = self.signature(given).value() if given is member and member.child_count else None
                value = value or self.expecting(expected, given)
            if type(value) is x.Name and expected is UNKNOWN:
                self.alias(name, value, table=table)
            else:
                loose = expected is not UNKNOWN or not self.typed or value is NULL
                self.define(name, "field", -1, table).value = either(value, expected) if loose else value
            return value
        return x.Attr(x.Table(table), name)

    # Functions and variables of the module

    def on_function_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        if name is None:
            return
        if self.nested:
            value = self.signature(node).value()
            self.bind(text(name), UNKNOWN if self.local(f"overloaded {text(name)}") else value)
            if node.type == "function_signature":
                self.bind(f"overloaded {text(name)}", NULL)
            return
        symbol = self.named(name, "function", self.take_whole(node), node.child_by_field_name("body"))
        key = self.overload(node, self.scope.table, text(name))
        self.read_function(node, text(name), symbol, self.scope.table, key=key)

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def read_function(
        self, node: Node, name: str, symbol: int, table: str, annotation: Node | None = None, key: str | None = ""
    ) -> None:
        with self.inside(symbol):
            self.entry_point("function", name)
            if not self.typed and node.type != "arrow_function" and self._constructs(node, name):
                outer, self.class_symbol = self.class_symbol, symbol
                this = self.prototype_of(table, name)
                with self.body_of(members_table(table, name), this):
                    found, flags = self.bound_function(node, None, this)
                found.returns, self.class_symbol = this.bound if type(this) is x.Var else this, outer
            else:
                found, flags = self.bound_function(node, annotation)
        if key is not None:
            self.define_function(name, "function", symbol, table, found, flags).key = key

    def _constructs(self, function: Node, name: str) -> bool:
        """Whether a function is a class in the old style."""
        return name[:1].isupper() and (
            b"this." in (function.text or b"") or f"{name}.prototype".encode() in self.source
        )

    def prototype_of(self, table: str, name: str) -> Expr:
        """An instance of the constructor function `name`. It may have any further member."""
        hidden, members = f"{table} prototypes", members_table(table, name)
        if (hidden, name) not in self.declared_here:
            self.define(name, "class", -1, hidden, members)
            self.leave_open(members)
        return this_of(hidden, name)

    def on_lexical_declaration(self, node: Node) -> None:
        whole, keyword = self.take_whole(node), text(node.children[0])
        is_local = self.nested or (keyword != "var" and node.parent is not None and self.is_block(node.parent))
        for declarator in children(node):
            if is_local:
                with self.no_symbols():
                    self.local_variable(declarator, hoisted=keyword == "var")
            else:
                form = self.source[whole.start_byte : node.start_byte].split()
                self._variable(declarator, keyword, " ".join([*[word.decode() for word in form], keyword]))

    on_variable_declaration = on_lexical_declaration

    def is_block(self, node: Node) -> bool:
        """Whether what `node` declares with `let` or `const` is hidden from the rest of the module."""
        if node.type == "statement_block" and node.parent is not None:
            return node.parent.type not in ("internal_module", "module", "ambient_declaration")
        return node.type not in ("program", "export_statement", "ambient_declaration", "ERROR")

    def _variable(self, node: Node, keyword: str, form: str) -> None:
        pattern, given = node.child_by_field_name("name"), node.child_by_field_name("value")
        annotation = nth(node.child_by_field_name("type"), 0)
        kind = "constant" if keyword == "const" else "variable"
        if pattern is None:
            return
        if required_module(given) is not None and annotation is None:
            if is_top_level(node) and _only_names(pattern):
                self.ignore(node)
            required = self.expr(given)
            if (ref := self.ref_to(required)) is not None:
                ref.kind = BINDS
            for name, value in self.import_pattern(pattern, required):
                self.declared_here[self.scope.table, text(name)] = self.alias(text(name), value)
        elif pattern.type == "identifier":
            given = self.through_exports(given, text(pattern))
            self.note(self.binding(pattern, kind, node, given, self.scope.table, annotation), form)
        else:
            symbols = {name.id: self.named(name, kind, node, given) for name in bound_names(pattern)}
            parts: list[tuple[Node, Expr]] = []
            for symbol in symbols.values() or [-1]:
                self.note(symbol, form)
                with self.inside(symbol), self.no_symbols():
                    value = self.expr(given)
                    parts = self.unpack(pattern, value if annotation is None else self.expr(annotation))
            for name, part in parts:
                self.define(text(name), kind, symbols.get(name.id, -1), self.scope.table).value = part

    def through_exports(self, given: Node | None, name: str) -> Node | None:
        """The value at the end of `name = module.exports = value`, which exports the variable."""
        raise NotImplementedError

    def binding(
        self, name: Node | str, kind: str, node: Node, given: Node | None, table: str, annotation: Node | None = None
    ) -> int:
        """Make the symbol for a name that is given a value, and declare it in `table`."""
        spelled = name if isinstance(name, str) else key_of(name)
        inner = bare(given)
        outer = inner.parent if inner is not None and inner != given else None
        while outer is not None and outer.type == "parenthesized_expression" and outer != given:
            outer = outer.parent
        asserted = nth(outer, 1) if outer is not None and outer.type.startswith(("as_", "satisfies")) else None
        is_class = inner is not None and inner.type == "class"
        body = inner.child_by_field_name("body") if inner is not None and (is_class or is_function(inner)) else given
        kind = "class" if is_class else "function" if is_function(inner) else kind
        symbol = self.symbol(name, kind, node, body) if isinstance(name, str) else self.named(name, kind, node, body)
        if inner is not None and is_class:
            self.read_class(inner, spelled, table, symbol, node)
        elif inner is not None and kind == "function":
            self.read_function(inner, spelled, symbol, table, annotation or asserted)
        else:
            decl = self.define(spelled, kind, symbol, table)
            with self.inside(symbol):
                self._initialise(decl, given, annotation, asserted, self.symbols[max(symbol, 0)].qualified)
        return symbol

    def _initialise(
        self, decl: Decl, given: Node | None, annotation: Node | None, asserted: Node | None, within: str
    ) -> None:
        inner = bare(given)
        if inner is not None and inner.type == "call_expression" and text(nth(inner, 0)) == "Object.freeze":
            inner = bare(nth(inner.child_by_field_name("arguments"), 0))
        cast_twice = given is not None and asserted is not None and asserted.parent != given
        stated = self.expr(annotation)
        is_literal = inner is not None and inner.type == "object" and not cast_twice
        if inner is not None and is_literal and (annotation is None or _holds_functions(inner)):
            if asserted is not None:
                stated = either(self.expr(asserted), UNKNOWN)
            if annotation is not None or asserted is not None:
                decl.bases = (stated,)
            self.named_object(inner, decl, stated, within)
            return
        with self.no_symbols():
            value = self.expecting(stated, given)
        decl.data = _STATED * (annotation is not None)
        decl.value = stated if annotation is not None else UNKNOWN if value is NULL else value


def _holds_functions(literal: Node) -> bool:
    values = [split_member(member)[1] for member in children(literal)]
    return any(is_function(each) or (each and each.type == "object" and _holds_functions(each)) for each in values)


def _only_names(pattern: Node | None) -> bool:
    """Whether the aliases of a pattern say all about it, as for `{ a, b: c }` and not for `{ a = 1, ...rest }`."""
    if pattern is None or pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        return True
    if pattern.type == "pair_pattern":
        return pattern.children[0].type != "computed_property_name" and _only_names(nth(pattern, -1))
    return pattern.type == "object_pattern" and bool(children(pattern)) and all(map(_only_names, children(pattern)))
