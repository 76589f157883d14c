"""Classes, interfaces, enums and type aliases."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, either
from gate.facts.file import (
    ABSTRACT,
    CONFORMS,
    EXTENDS,
    IMPLEMENTS,
    NEW,
    NO_FLAGS,
    PRIVATE,
    PROTECTED,
    SIGNATURE_UNKNOWN,
    STATIC,
    WEAK,
    Decl,
    Flags,
    Param,
    Scope,
    extension_table,
)
from gate.languages.typescript.functions import Functions
from gate.languages.typescript.names import CALL, FAMILY, INDEX, members_table
from gate.languages.typescript.reader import THIS, Signature, type_key
from gate.languages.typescript.syntax import FUNCTIONS, key_of, last_word, words
from gate.syntax.nodes import children, nth, text

_ONLY_REGISTER = frozenset(
    {"Injectable", "Component", "Directive", "Pipe", "NgModule", "Controller", "Module", "Resolver", "Service"}
    | {"Get", "Post", "Put", "Patch", "Delete", "UseGuards", "HttpCode", "HostListener", "injectable", "singleton"}
)
"""Decorators that are known to leave what they decorate as it is."""
_RETURNS_ANOTHER = re.compile(r"\breturn\s+new\s+Proxy\b")
_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_FIELDS = ("public_field_definition", "field_definition", "property_signature")


class Classes(Functions):
    whole: Node | None = None
    """The `export` or `declare` statement around the declaration being read."""
    class_symbol = -1
    augmented: Expr | None = None
    """Inside `declare module` or `declare global`: the module whose interfaces are extended."""
    ambient = False

    def __init__(self, source: bytes, dialect: str) -> None:
        super().__init__(source, dialect)
        self.overloads: dict[tuple[str, str], int] = {}

    def take_whole(self, node: Node) -> Node:
        whole, self.whole = self.whole, None
        return whole or node

    def define(self, name: str, kind: str, symbol: int, table: str, members: str = "", flags: Flags = NO_FLAGS) -> Decl:
        decl = self.declare(name, kind, symbol, table=table, members=members, flags=flags | self.own_flags)
        self.declared_here.setdefault((table, name), decl)
        return decl

    def define_function(
        self, name: str, kind: str, symbol: int, table: str, found: Signature, flags: Flags = NO_FLAGS
    ) -> Decl:
        decl = self.define(name, kind, symbol, table, flags=flags)
        decl.value, decl.params, decl.type_params = found.returns, tuple(found.params), tuple(found.type_params)
        return decl

    def overload(self, node: Node, table: str, name: str) -> str | None:
        """The key of a signature; None for the implementation behind some, which callers cannot see."""
        count = self.overloads.get((table, name), 0)
        if node.child_by_field_name("body") is not None:
            return None if count else ""
        self.overloads[table, name] = count + 1
        # Ranking generic signatures is slow and seldom decides, so a call may mean any of them.
        return "" if node.child_by_field_name("type_parameters") else str(count)

    def _home(self, name: str) -> tuple[str, bool]:
        """The table of a type that is declared here, and whether that is inside a block."""
        known = self.local(type_key(name))
        if type(known) is x.Attr and type(known.base) is x.Table:
            return known.base.key, True
        return (self.new_table(), True) if self.nested else (self.scope.table, False)

    # Classes

    def on_class_declaration(self, node: Node) -> None:
        name = node.named_children[0] if (found := node.child_by_field_name("name")) is None else found
        whole, (table, local) = self.take_whole(node), self._home(text(name))
        with self.no_symbols(local):
            symbol = self.named(name, "class", whole, node.child_by_field_name("body"))
            self.read_class(node, text(name), table, symbol, whole)

    on_abstract_class_declaration = on_class_declaration

    def on_class(self, node: Node) -> Expr:
        table, name = self.new_table(), text(node.child_by_field_name("name"))
        with self.no_symbols():
            return self.read_class(node, name, table, -1, node)

    def read_class(self, node: Node, name: str, table: str, symbol: int, whole: Node) -> Expr:
        members, value = members_table(table, name), x.Attr(x.Table(table), name)
        abstract = node.type == "abstract_class_declaration"
        decl = self.define(name, "class", symbol, table, members, ABSTRACT * abstract)
        decorators = [child for each in {node, whole} for child in each.children_by_field_name("decorator")]
        if decorators and symbol > 0:
            self.symbols[symbol].signature = f"class {name}"
        with self.inside(symbol), self.generic():
            if node.type == "class" and (inner := text(node.child_by_field_name("name"))):
                self.bind(inner, value)
                self.bind(type_key(inner), value)
            if self._decorate(sorted(decorators, key=lambda each: each.start_byte)):
                self.leave_open(members)
            decl.type_params = tuple(self.type_parameters(node))
            parent, decl.bases = self._heritage(node)
            this = this_of(table, name, [x.Var(param) for param in decl.type_params])
            if decl.bases and self.typed and not abstract and not self.ambient:
                self.refer(x.Row((this, UNKNOWN)), node.child_by_field_name("name") or node, CONFORMS)
            outer, self.class_symbol = self.class_symbol, symbol
            with self.body_of(members, this):
                self.bind("super", parent or UNKNOWN)
                self.type_members(node.child_by_field_name("body"), members)
            self.class_symbol = outer
            if parent is None and (members, NEW) not in self.declared_here:
                self.define(NEW, "constructor", -1, members)
        return value

    def _decorate(self, decorators: Sequence[Node]) -> bool:
        """Read decorators, and say whether one may reshape its target."""
        for decorator in decorators:
            self.expr(decorator)
        return any(last_word(decorator) not in _ONLY_REGISTER for decorator in decorators)

    def _heritage(self, node: Node) -> tuple[Expr | None, tuple[Expr, ...]]:
        """The class that `super(...)` calls, and values of all the bases."""
        parent, bases = None, []
        for clause in children(next((each for each in node.named_children if each.type == "class_heritage"), None)):
            if clause.type == "implements_clause":
                bases += [self._base(each, IMPLEMENTS) for each in children(clause)]
                continue
            named = clause.child_by_field_name("value") if clause.type == "extends_clause" else clause
            parent = self.mark(self.expr(named), EXTENDS)
            args = [self.expr(arg) for arg in children(clause.child_by_field_name("type_arguments"))]
            # In JavaScript the base may be a constructor function.
            bases.append(x.bounded(x.Of(parent, tuple(args)) if self.typed else x.Call(parent, spread=True, new=True)))
            if type(parent) is x.Call:
                bases += [x.Of(arg) for arg in parent.args if type(arg) is x.Name] + [UNKNOWN]
            parent = x.Either((parent,))
        return parent, tuple(bases)

    def _base(self, node: Node, kind: str) -> Expr:
        before, self.inheritable = self.inheritable, True
        value = self.mark(self.expr(node), kind)
        self.inheritable = before
        return value

    # Members

    def type_members(self, body: Node | None, table: str, receiver: Expr | None = None) -> None:
        first, decorators = len(self.decls), []
        in_class = body is not None and body.type == "class_body"
        before, self.inheritable = self.inheritable, False
        for member in children(body):
            kind = member.type
            if kind == "decorator":
                decorators.append(member)
                continue
            if kind in _METHODS or kind in _FIELDS:
                self._member(member, table, decorators, in_class)
            elif kind in ("call_signature", "construct_signature"):
                key = self.overload(member, table, CALL) or ""
                self.define_function(CALL, "method", -1, table, self.signature(member), SIGNATURE_UNKNOWN).key = key
            elif kind == "index_signature":
                self.declare(INDEX, "field", value=self.expr(member), table=table)
                self.leave_open(table)
            else:
                with self.function():
                    self.bind(THIS, x.TypeOf(self.scope.this or UNKNOWN))
                    self.expr(member)
            decorators = []
        self.inheritable = before
        for decl in self.decls[first:] if receiver is not None else ():
            if decl.table == table:
                decl.receiver, decl.flags = receiver, decl.flags & ~ABSTRACT

    def _member(self, node: Node, table: str, before: list[Node], in_class: bool) -> None:
        key = node.child_by_field_name("name") or node.child_by_field_name("property")
        if key is None:
            return
        name, marks, given = key_of(key), words(node), node.child_by_field_name("value")
        stated = nth(node.child_by_field_name("type"), 0)
        function = node if node.type in _METHODS else given if given and given.type in FUNCTIONS else None
        kind = "field" if function is None else "property" if marks & {"get", "set"} else "method"
        kind = "constructor" if name == "constructor" and in_class else kind
        flags = PRIVATE * ("private" in marks) | PROTECTED * ("protected" in marks) | STATIC * ("static" in marks)
        callable_ = kind == "method" or (stated is not None and stated.type == "function_type")
        required = "abstract" in marks or (not in_class and callable_)
        flags |= ABSTRACT * (required and "?" not in marks and not name.startswith("["))
        body = function.child_by_field_name("body") if function is not None else given
        symbol = self.named(key, kind, node, body, flags=flags | PRIVATE * name.startswith("#"))
        for decorator in before:
            self.attach(symbol, decorator)
        this = self.scope.this or UNKNOWN
        with self.inside(symbol), self.block():
            self.bind(THIS, this := x.TypeOf(this) if flags & STATIC else this)
            flags |= SIGNATURE_UNKNOWN * self._decorate([*before, *node.children_by_field_name("decorator")])
            if key.type == "computed_property_name":
                self.descend(key)
                if not name.startswith("[Symbol.") and (name.startswith("[") or not name):
                    self.leave_open(table)
            if function is None and not (callable_ and given is None and stated is not None):
                value = self.expr(stated)
                with self.no_symbols():
                    held = self.expecting(value, given)
                value = value if stated is not None else held if self.typed else either(held, UNKNOWN)
                self.define(name, kind, symbol, table, flags=flags).value = UNKNOWN if value is NULL else value
            elif function is None and stated is not None:
                self.define_function(name, "method", symbol, table, self.signature(stated), flags)
            elif function is not None:
                found, reshaped = self.bound_function(function, stated, this)
                self._method(node, name, kind, symbol, table, found, flags | reshaped)

    def bound_function(self, function: Node, annotation: Node | None, this: Expr = UNKNOWN) -> tuple[Signature, int]:
        """A function that is given to a name. Callers see the name's stated type, if it has one."""
        if annotation is not None and annotation.type == "function_type":
            stated = self.signature(annotation)
            self.signature(function, stated.value(), this)
            return stated, 0
        expected = self.expr(annotation)
        with self.block():
            if function.type in FUNCTIONS and (inner := function.child_by_field_name("name")) is not None:
                self.bind(text(inner))
            found = self.signature(function, expected, this)
        if annotation is None:
            return found, 0
        found.returns = either(x.Call(expected, spread=True), UNKNOWN if found.returns is NULL else found.returns)
        found.params = [
            param if param.type is not UNKNOWN else Param(param.name, x.Input(expected, at), param.flags)
            for at, param in enumerate(found.params)
        ]
        return found, SIGNATURE_UNKNOWN

    def _method(
        self, node: Node, name: str, kind: str, symbol: int, table: str, found: Signature, flags: Flags
    ) -> None:
        if kind == "property":
            value = found.returns if not found.params else found.params[0].type if self.typed else NULL
            self.define(name, kind, symbol, table, flags=flags).value = (
                NULL if found.params and value is UNKNOWN else value
            )
            return
        if kind == "constructor":
            name = NEW
            if not self.typed and _RETURNS_ANOTHER.search(text(node)):
                self.leave_open(table)
            self._parameter_properties(node, table, found)
        key = self.overload(node, table, f"{flags & STATIC}{name}") if node.type in _METHODS else ""
        if key is not None:
            self.define_function(name, kind, symbol, table, found, flags).key = key

    def _parameter_properties(self, node: Node, table: str, found: Signature) -> None:
        for each, param in zip(children(node.child_by_field_name("parameters")), found.params, strict=False):
            marks, name = words(each), each.child_by_field_name("pattern")
            if name is not None and marks & {"public", "private", "protected", "readonly"}:
                flags = PRIVATE * ("private" in marks) | PROTECTED * ("protected" in marks)
                symbol = self.borrowed_symbol(name, self.class_symbol, flags)
                spelled = "".join(text(each.child_by_field_name("type")).replace("'", '"').split())
                self.note(symbol, f"{flags}{spelled.translate(dict.fromkeys(b',;|()'))}")
                self.define(param.name, "field", symbol, table, flags=flags).value = param.type

    def write(self, target: Node, value: Expr) -> Expr:
        """In JavaScript, `this.name = ...` declares a field."""
        name = target.child_by_field_name("property")
        if not self.typed and self.members and name is not None and target.named_children[0].type == "this":
            count = self.overloads[self.members, f"={text(name)}"] = (
                self.overloads.get((self.members, f"={text(name)}"), 0) + 1
            )
            if count <= 3:
                known = self.declared_here.get((self.members, text(name)))
                taken = known is not None and not known.flags & WEAK
                symbol = -1 if taken else self.borrowed_symbol(name, self.class_symbol, WEAK)
                self.define(text(name), "field", symbol, self.members, flags=WEAK).value = either(value, UNKNOWN)
        return super().write(target, value)

    # Other types

    def on_interface_declaration(self, node: Node) -> None:
        name, body = node.named_children[0], node.child_by_field_name("body")
        whole, (table, local) = self.take_whole(node), self._home(text(name))
        members = members_table(table, text(name))
        with self.no_symbols(local):
            symbol = self.named(name, "interface", whole, body)
            decl = self.define(text(name), "interface", symbol, table, members)
            with self.inside(symbol), self.generic():
                decl.type_params = tuple(self.type_parameters(node))
                clause = next((each for each in node.named_children if each.type == "extends_type_clause"), None)
                decl.bases = tuple([self._base(each, EXTENDS) for each in children(clause)])
                with self.body_of(members, this_of(table, text(name), [x.Var(each) for each in decl.type_params])):
                    if self.augmented is None:
                        self.type_members(body, members)
                        return
                    # It adds to a type that is declared elsewhere.
                    extended = x.Of(x.Attr(self.augmented, text(name), x.TYPE))
                    shared = extension_table(FAMILY, text(name))
                    self.type_members(body, shared, either(extended, x.Of(x.Attr(x.Table(table), text(name)))))
                    self.leave_open(shared if decl.bases else members)

    def on_type_alias_declaration(self, node: Node) -> None:
        name, value = node.named_children[0], node.child_by_field_name("value")
        whole, (table, local) = self.take_whole(node), self._home(text(name))
        has_members = value is not None and value.type == "object_type" and bool(children(value))
        with self.no_symbols(local):
            symbol = self.named(name, "type", whole, value if has_members else None)
            decl = self.define(text(name), "type", symbol, table, members_table(table, text(name)) * has_members)
            with self.inside(symbol), self.generic():
                decl.type_params = tuple(self.type_parameters(node))
                if has_members:
                    with self.body_of(decl.members, this_of(table, text(name), self.type_vars)):
                        self.type_members(value, decl.members)
                else:
                    self.alias_part, self.inheritable = value, True
                    decl.value = self.expr(value)
                    self.inheritable = False

    def on_enum_declaration(self, node: Node) -> None:
        name, body = node.named_children[0], node.child_by_field_name("body")
        whole, (table, local) = self.take_whole(node), self._home(text(name))
        members = members_table(table, text(name))
        with self.no_symbols(local):
            symbol = self.named(name, "enum", whole, body)
            self.define(text(name), "enum", symbol, table, members)
            with self.inside(symbol, Scope(members, self.scope)):
                for member in children(body):
                    key, value = member.child_by_field_name("name") or member, member.child_by_field_name("value")
                    own = self.named(key, "enum_member", member, value)
                    self.define(key_of(key), "enum_member", own, members, flags=STATIC)
                    with self.inside(own):
                        self.expr(value)
