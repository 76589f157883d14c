"""The members of C# types."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import (
    ABSTRACT,
    FILE,
    INTERNAL,
    NEW,
    PRIVATE,
    PROTECTED,
    RECEIVER,
    SIGNATURE_UNKNOWN,
    STATIC,
    Decl,
    Flags,
    Param,
    extension_table,
    own_flag,
)
from gate.languages.csharp.directives import Prepared
from gate.languages.csharp.expressions import ATTRIBUTE, INDEXER, awaited, identifier, operand, position
from gate.languages.csharp.statements import Parameter, Statements, modifiers, parameters_of
from gate.languages.nominal import ANY_ARGUMENTS, UNTYPED_METHODS
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

EXPLICIT = own_flag(0)
"""A member that implements an interface's by naming it, and is reached only through that."""
PARTIAL = own_flag(1)
VALUE_TYPE = own_flag(2)
VIRTUAL = own_flag(3)
NEEDS_TYPE_ARGUMENTS = own_flag(4)
"""A generic method whose type arguments cannot be inferred."""
BASE_OF = "base"
"""The `how` of a Module expression for the base class of its argument."""
BY_NAME = "<outside>"
"""Stands for a type name in the extension table that lists every extension method."""

_QUALIFIER = re.compile(r"\w+(\.|::)")


class Type(Struct):
    """The type whose body is being read."""

    kind: str
    members: str
    named: Expr
    """The type itself."""
    base_names: list[str]
    first_base: Expr | None = None
    has_constructor: bool = False


def attribute_names(node: Node) -> list[tuple[str, Node]]:
    """The attributes on a declaration, by their short names."""
    found = [each for listed in all_of(node, "attribute_list") for each in all_of(listed, "attribute")]
    names = [text(each.child_by_field_name("name")).partition("<")[0].rpartition(".")[2] for each in found]
    return [(name.removesuffix(ATTRIBUTE), each) for name, each in zip(names, found, strict=True)]


class Members(Statements):
    prepared: Prepared
    keys: dict[tuple[str, str, str], str]
    current: Type | None = None
    extended: Param | None = None
    """The receiver of the enclosing `extension` block."""

    def flags(self, node: Node, default: int = PRIVATE) -> int:
        words = modifiers(node)
        flags = STATIC * bool(words & {"static", "const"}) | ABSTRACT * ("abstract" in words)
        flags |= PROTECTED * ("protected" in words) | INTERNAL * ("internal" in words)
        flags |= VIRTUAL * bool(words & {"virtual", "abstract", "override"})
        if child(node, "explicit_interface_specifier") is not None:
            flags |= EXPLICIT
        elif "private" in words and "protected" not in words:
            flags |= PRIVATE
        elif not words & {"public", "protected", "internal", "partial"} and not self.is_prelude:
            flags |= default if self.current is None or self.current.kind != "interface" else 0
        return flags

    def conditions(self, node: Node) -> list[str]:
        """The conditions under which a declaration is compiled."""
        return [
            each.condition
            for each in self.prepared.branches
            if each.start <= node.start_byte and node.end_byte <= each.end
        ]

    def member(
        self,
        name: Node | str,
        kind: str,
        node: Node,
        body: Node | None,
        flags: Flags,
        key: str = "",
        distinct: str = "",
    ) -> int:
        """The symbol of a declaration. Its conditions are part of its signature."""
        distinct += squeezed(child(node, "explicit_interface_specifier")).rstrip(".")
        symbol = self.symbol(name, kind, node, body, flags=flags, key=key, distinct=distinct)
        for condition in self.conditions(node):
            self.note(symbol, condition)
        if node.type != "local_function_statement":
            # Passing the edge of a namespace or an `extension` block, or a `#nullable` line, gives it another meaning.
            self.pin(symbol)
        if symbol > 0 and (listed := all_of(node, "attribute_list")):
            self.show(symbol, listed[-1].end_byte, body.start_byte if body is not None else node.end_byte)
        return symbol

    def _required(self, node: Node, flags: Flags, has_body: bool) -> int:
        """The flags of a member, given whether others must supply it and whether conditions may alter it."""
        if self.current is not None and self.current.kind == "interface" and not has_body and not flags & STATIC:
            flags |= ABSTRACT
        end = body.start_byte if (body := node.child_by_field_name("body")) is not None else node.end_byte
        if any(each.start <= end and node.start_byte <= each.end for each in self.prepared.branches):
            return flags & ~ABSTRACT | SIGNATURE_UNKNOWN
        return flags

    @property
    def table(self) -> str:
        return self.current.members if self.current is not None else FILE

    # Fields and properties

    def on_field_declaration(self, node: Node) -> None:
        declaration = child(node, "variable_declaration") or node
        stated, declarators = declaration.child_by_field_name("type"), all_of(declaration, "variable_declarator")
        flags = self._required(node, self.flags(node), has_body=False)
        kind = "constant" if "const" in modifiers(node) else "event" if "event" in node.type else "field"
        for declarator in declarators:
            name, initial = declarator.children[0], operand(declarator) if child(declarator, "=") else None
            if self.is_prelude and text(stated) == UNTYPED_METHODS:
                self.declare(text(name), "method", table=self.table, params=ANY_ARGUMENTS, key="...")
                continue
            whole = node if len(declarators) == 1 else declarator
            symbol = self.member(name, kind, whole, initial, flags)
            for shared in (*all_of(node, "modifier", "attribute_list"), stated) if whole is not node else ():
                if shared is not None:
                    self.attach(symbol, shared)
            if initial is not None and kind != "constant":
                self.in_sequence(symbol, _initialisers(flags))
            with self.inside(symbol), self.function():
                self.attributes(node)
                value = self.typed(stated)
                self.expecting(value, initial)
            self.declare(
                identifier(name), "property" if kind == "event" else kind, symbol, value, table=self.table, flags=flags
            )

    on_event_field_declaration = on_field_declaration

    def on_enum_member_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name") or node
        symbol = self.member(name, "enum_member", node, node.child_by_field_name("value"), STATIC)
        with self.inside(symbol):
            self.attributes(node)
            self.field(node, "value")
        value = x.Of(self.current.named) if self.current is not None else UNKNOWN
        self.declare(identifier(name), "enum_member", symbol, value, table=self.table, flags=STATIC)

    def on_property_declaration(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        accessors, initial = children(node.child_by_field_name("accessors")), node.child_by_field_name("value")
        bodies = [body for each in accessors if (body := each.child_by_field_name("body")) is not None]
        listed = parameters_of(node.child_by_field_name("parameters"))
        flags = self._required(node, self.flags(node), bool(bodies) or initial is not None)
        kind = "event" if "event" in node.type else "property"
        first = bodies[0] if bodies else initial
        symbol = self.member(name or INDEXER, kind, node, first, flags, ",".join(each.written for each in listed))
        is_stored = accessors and not bodies and not flags & STATIC
        if is_stored and self.current is not None and self.current.kind == "struct":
            self.in_sequence(symbol, _initialisers(flags))  # Its hidden field has a place in the struct's layout.
        elif initial is not None and initial.type != "arrow_expression_clause":
            self.in_sequence(symbol, _initialisers(flags))
        if symbol > 0:
            self.parts[symbol].bodies += [each for each in (*bodies, initial) if each is not None and each != first]
            shown = self.symbols[symbol]
            shown.signature = shown.signature.partition(" {")[0]
        with self.inside(symbol), self.function():
            self.attributes(node)
            self.typed(nth(child(node, "explicit_interface_specifier"), 0))
            value, params = self.stated(node), self._bind_parameters(listed)
            if initial is not None and initial.type != "arrow_expression_clause":
                self.expecting(value, initial)
            else:
                self.body(initial, value)
            for accessor in accessors:
                with self.block():
                    self.attributes(accessor)
                    if text(accessor.child_by_field_name("name")) != "get":
                        self.bind("value", value)
                    self.body(accessor.child_by_field_name("body"), value)
        if name is None:
            self.declare(
                INDEXER,
                "method",
                symbol,
                value,
                table=self.table,
                flags=flags,
                params=params,
                key=self._key(INDEXER, listed),
            )
        else:
            decl = self.declare(identifier(name), "property", symbol, value, table=self.table, flags=flags)
            if self.extended is not None:
                self._extend(decl, symbol, self.extended, ())

    on_event_declaration = on_indexer_declaration = on_property_declaration

    # Methods and constructors

    def _bind_parameters(self, listed: Sequence[Parameter]) -> list[Param]:
        for each in listed:
            self.bind(identifier(each.name))  # An attribute may name any of them.
        read = [self.parameter(each) for each in listed]
        for param, value in read:
            self.bind(param.name, value)
        return [param for param, _ in read]

    def _key(self, name: str, listed: Sequence[Parameter], variables: Sequence[x.Var] = ()) -> str:
        """What an override shares with the method that it overrides, and an overload does not."""
        exact = ",".join(_QUALIFIER.sub("", each.written) + "&" * bool(each.passing) for each in listed)
        exact = f"<{len(variables)}>{exact}" if variables else exact
        # Mostly `?` only annotates a type. It makes another one where it alone tells two overloads apart.
        plain = exact.replace("?", "")
        return plain if self.keys.setdefault((self.table, name, plain), exact) == exact else f"{exact}!"

    def _title(self, node: Node, flags: Flags) -> tuple[Node | str, str, str]:
        """A function's name, its kind, and the name that it is published under."""
        name = node.child_by_field_name("name")
        if node.type == "constructor_declaration":
            return name or "", "constructor", "<static>" if flags & STATIC else NEW
        if name is not None and node.type != "destructor_declaration":
            return name, "method" if self.current is not None else "function", identifier(name)
        spelled = squeezed(node.child_by_field_name("operator") or node.child_by_field_name("type"))
        title = f"~{text(name)}" if name is not None else "operator" + " " * ("conversion" in node.type) + spelled
        return title.replace(".", "_").replace("(", "[").replace(")", "]"), "method", title

    def on_method_declaration(self, node: Node) -> None:
        body, words = node.child_by_field_name("body"), modifiers(node)
        flags = self._required(node, self.flags(node), body is not None)
        title, kind, name = self._title(node, flags)
        parameter_list = node.child_by_field_name("parameters")
        listed = parameters_of(parameter_list)
        distinct = "static" if name == "<static>" else squeezed(child(node, "type_parameter_list"))
        distinct += "".join(f"{each.passing}{at + 1}" for at, each in enumerate(listed) if each.passing)
        symbol = self.member(title, kind, node, body, flags, ",".join(each.written for each in listed), distinct)
        initializer = child(node, "constructor_initializer")
        if symbol > 0 and initializer is not None:
            self.parts[symbol].bodies.append(initializer)
        with self.inside(symbol), self.function():
            variables = self.type_parameters(node)
            params = self._bind_parameters(listed)
            self.attributes(node)
            self.attributes(parameter_list or node)
            self._entry(node, name, words)
            self.typed(nth(child(node, "explicit_interface_specifier"), 0))
            result = self.typed(node.child_by_field_name("returns") or node.child_by_field_name("type"))
            if name == NEW:
                self.chain(initializer, title if isinstance(title, Node) else node)
            self.body(body, awaited(result) if "async" in words else result)
        names, key = [each.name for each in variables], self._key(name, listed, variables)
        spelled = {word for each in listed for word in re.findall(r"\w+", each.written)} if names else set()
        flags |= NEEDS_TYPE_ARGUMENTS * (not spelled.issuperset(names))
        decl = self.declare(
            name, kind, symbol, result, table=self.table, flags=flags, params=params, type_params=names, key=key
        )
        if listed and "this" in listed[0].words:
            self._extend(decl, symbol, params[0], params[1:])
        elif self.extended is not None:
            self._extend(decl, symbol, self.extended, params)

    on_constructor_declaration = on_destructor_declaration = on_method_declaration
    on_operator_declaration = on_conversion_operator_declaration = on_method_declaration

    def on_extension_declaration(self, node: Node) -> None:
        """A block of members for another type."""
        receiver = child(node, "receiver_parameter") or node
        with self.block():
            self.type_parameters(node)
            self.extended = Param(identifier(receiver.child_by_field_name("name")), self.stated(receiver))
            self.bind(self.extended.name, self.extended.type)
            self.descend(child(node, "extension_body") or receiver)
            self.extended = None

    def _extend(self, decl: Decl, symbol: int, receiver: Param, params: Sequence[Param]) -> None:
        """Publish a member again, for the type that it extends."""
        if self.extended is None or not decl.flags & STATIC:
            params = [Param(receiver.name, receiver.type, RECEIVER), *params]
        for extended in (*_extended_names(receiver.type), BY_NAME):
            self.declare(
                decl.name, decl.kind, symbol, decl.value, table=extension_table(self.family, extended), params=params,
                flags=decl.flags, type_params=decl.type_params, key=f"this {decl.key}", receiver=receiver.type,
                data=[self.table],
            )  # fmt: skip

    def chain(self, initializer: Node | None, at: Node) -> None:
        """The constructor that another calls first: the one that it names, or else the base's without arguments."""
        current = self.current
        if current is None:
            return
        current.has_constructor = True
        callee: Expr = x.Module("", BASE_OF, (self.this,))
        if child(initializer, "this") is not None:
            callee = x.TypeOf(x.Of(current.named))
        elif initializer is not None and current.first_base is not None:
            callee = current.first_base
        elif initializer is None and current.first_base is None:
            return
        arguments = (
            initializer if initializer is None or initializer.type == "argument_list" else initializer.children[-1]
        )
        self.invoke(callee, child(initializer, "this", "base") or at, children(arguments), new=True)

    def primary_constructor(self, node: Node, listed: Node, symbol: int) -> None:
        """Its parameters are in scope throughout the type. Those of a record are also its properties."""
        entries, params = parameters_of(listed), []
        is_record = node.type == "record_declaration"
        if is_record:
            self.note(symbol, ",".join(each.written + "=" * (each.default is not None) for each in entries))
        for at, each in enumerate(entries):
            own = self.symbol(each.name, "property", each.node) if is_record and each.name is not None else -1
            with self.inside(own):
                param, value = self.parameter(each)
            params.append(param)
            self.declare(param.name, "property", own, value, table=self.table, flags=0 if is_record else PRIVATE)
            if is_record:
                self.declare(position(at), "property", value=value, table=self.table)
        flags = SIGNATURE_UNKNOWN * any(
            listed.start_byte < each.start < listed.end_byte for each in self.prepared.branches
        )
        self.declare(
            NEW, "constructor", symbol, table=self.table, flags=flags, params=params, key=self._key(NEW, entries)
        )
        bases = child(node, "base_list")
        arguments = child(bases, "argument_list") or child(
            child(bases, "primary_constructor_base_type"), "argument_list"
        )
        self.chain(arguments, node.child_by_field_name("name") or node)

    def _entry(self, node: Node, name: str, words: set[str]) -> None:
        if node.type != "method_declaration" or self.current is None:
            return
        if "static" in words:
            self.entry_point("function", name)
        before = len(self.entry_points)
        for attribute, each in attribute_names(node):
            first = nth(child(each, "attribute_argument_list"), 0)
            label = self.string(operand(first)) if first is not None else None
            self.entry_point("decorator", attribute, label=label or name)
        del self.entry_points[before + 1 :]
        for base in self.current.base_names if len(self.entry_points) == before else ():
            self.entry_point("method", name, base)
            if "public" in words and not words & {"static", "override"}:
                self.entry_point("method", "*", base, name)


def _initialisers(flags: Flags) -> str:
    """Fields, events and properties get their first values from top to bottom, the static ones on their own."""
    return "static" if flags & STATIC else "instance"


def _extended_names(receiver: Expr) -> list[str]:
    """The names of the types whose values an extension method may be called on."""
    if type(receiver) is x.Module:
        return [*_extended_names(receiver.args[0]), "Nullable"]
    if type(receiver) is x.Of and receiver.args and x.last_name(receiver) == "Expression":
        return _extended_names(receiver.args[0])
    if type(receiver) is x.Var:
        return ["*"] if receiver.bound is UNKNOWN else _extended_names(receiver.bound)
    return _extended_names(receiver.options[0]) if type(receiver) is x.Either else [x.last_name(receiver)]
