"""Types, each read as a value of that type."""

from __future__ import annotations

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, TYPE, UNKNOWN, Expr, builtin, either
from gate.facts.file import BINDS, IMPORTS
from gate.languages.typescript.names import INDEX
from gate.languages.typescript.reader import Reader, awaited, part_of, type_key
from gate.languages.typescript.syntax import key_of, literal
from gate.syntax.nodes import children, nth, text

STRING, NUMBER, BOOLEAN = builtin("String"), builtin("Number"), builtin("Boolean")
VOID = builtin("Void")
_PREDEFINED = {"string": STRING, "number": NUMBER, "boolean": BOOLEAN, "void": VOID, "never": NULL}
_SUBSETS = ("Partial", "Pick", "Omit")
_SAME_MEMBERS = ("Readonly", "Required", "NonNullable", "NoInfer", "Exclude", *_SUBSETS)


class Annotations(Reader):
    alias_part: Node | None = None
    """The part of a type alias being read whose members, if it is an object type, are symbols of the alias."""
    inheritable = False
    """The type being read may become a base, which must not require what `Partial` or `Omit` took away."""

    def on_type_annotation(self, node: Node) -> Expr:
        return self.expr(nth(node, -1))

    on_opting_type_annotation = on_omitting_type_annotation = on_adding_type_annotation = on_type_annotation
    on_type_predicate_annotation = on_asserts_annotation = on_readonly_type = on_optional_type = on_type_annotation
    on_constraint = on_default_type = on_flow_maybe_type = on_type_annotation

    def on_predefined_type(self, node: Node) -> Expr:
        return _PREDEFINED.get(text(node), UNKNOWN)

    def on_literal_type(self, node: Node) -> Expr:
        return self.expr(nth(node, 0))

    def on_this_type(self, node: Node) -> Expr:
        return self.scope.this or UNKNOWN

    def on_type_identifier(self, node: Node) -> Expr:
        return self._applied(node, ())

    on_nested_type_identifier = on_type_identifier

    def on_generic_type(self, node: Node) -> Expr:
        name, listed = node.named_children[0], children(node.child_by_field_name("type_arguments"))
        args = tuple([self.expr(arg) for arg in listed])
        word = text(name)
        if not args or self.local(type_key(word)) is not None:
            return self._applied(name, args)
        value = self._applied(name, args)
        if word == "Pick" and len(args) == 2 and (picked := self._picked(args[0], listed[1])) is not None:
            return picked
        if word in _SAME_MEMBERS:
            return either(args[0], UNKNOWN) if word in _SUBSETS and self.inheritable else args[0]
        if word in ("ReturnType", "InstanceType"):
            return self._at_least(x.Call(args[0], spread=True))
        if word == "Extract":
            return either(*args)
        return awaited(args[0]) if word == "Awaited" else value

    def _picked(self, source: Expr, keys: Node) -> Expr | None:
        """`Pick<T, "a" | "b">` has just those members of `T`."""
        names = [nth(part, 0) if part.type == "literal_type" else None for part in _flat(keys, "union_type")]
        if self.type_vars or any(literal(name) is None for name in names):
            return None
        members = self.new_table()
        for name in filter(None, names):
            self.alias(key_of(name), self.member(source, name), table=members)
        return self.unnamed_type(members)

    def _applied(self, name: Node, args: tuple[Expr, ...]) -> Expr:
        known = self.type_name(name)
        return known if isinstance(known, x.Var | x.Unknown) else x.Of(known, args)

    def type_name(self, node: Node) -> Expr:
        """A reference to the type or namespace that `a` or `a.b.c` names."""
        if node.named_child_count:
            return self.attr(self.type_name(node.named_children[0]), nth(node, -1), TYPE)
        if node.start_byte in self.repaired_imports:
            return self.refer(x.Module(self.repaired_imports[node.start_byte]), node, IMPORTS)
        return self.local(type_key(text(node))) or self.refer(x.Name(text(node), TYPE), node)

    def type_parameters(self, node: Node) -> list[str]:
        """Bind the type parameters of a declaration, inside `generic()`."""
        listed = children(node.child_by_field_name("type_parameters"))
        if not listed:
            return []
        names = [text(param.child_by_field_name("name")) for param in listed]
        for name in names:
            self.bind(type_key(name), x.Var(name))
        for name, param in zip(names, listed, strict=True):
            var = x.Var(name, x.bounded(self.field(param, "constraint"), 12))
            self.bind(type_key(name), var)
            self.type_vars = (*[each for each in self.type_vars if each.name != name], var)
            self.field(param, "value")
        return names

    def on_union_type(self, node: Node) -> Expr:
        in_alias = node == self.alias_part
        values = []
        for part in _flat(node, node.type):
            self.alias_part = part if in_alias else None
            values.append(self.expr(part))
        return either(*values)

    on_intersection_type = on_parenthesized_type = on_union_type

    def on_array_type(self, node: Node) -> Expr:
        return builtin("Array", self.expr(nth(node, 0)))

    def on_tuple_type(self, node: Node) -> Expr:
        parts = children(node)
        items = [self.expr(nth(part, -1) if part.type.endswith("_parameter") else part) for part in parts]
        fixed = len(parts) <= 8 and not any(text(part).startswith("...") for part in parts)
        return x.Row(tuple(items)) if fixed else builtin("Array")

    def on_function_type(self, node: Node) -> Expr:
        return self.signature(node).value()

    on_constructor_type = on_function_type

    def on_type_predicate(self, node: Node) -> Expr:
        return builtin("TypeGuard", self.field(node, "type"))

    def on_asserts(self, node: Node) -> Expr:
        inner = nth(node, 0)
        return self.expr(inner) if inner is not None and inner.type == "type_predicate" else NULL

    def on_type_query(self, node: Node) -> Expr:
        inner = nth(node, 0)
        imported = inner is not None and inner.type == "call_expression"
        return awaited(self.expr(inner)) if imported else self.expr(inner)

    def on_lookup_type(self, node: Node) -> Expr:
        base, index = self.expr(nth(node, 0)), nth(node, 1)
        name = nth(index, 0) if index is not None and index.type == "literal_type" else None
        if name is not None and name.type == "string":
            with self.guard():
                return self._at_least(self.member(base, name))
        self.expr(index)
        item = part_of(base, INDEX)
        return self._at_least(x.Item(base, int(text(name)), item) if text(name).isdecimal() else item)

    def _at_least(self, value: Expr) -> Expr:
        """A type that is worked out from a type parameter's bound, so the actual one may have more members."""
        return either(value, UNKNOWN) if self.type_vars or self.scope.this is not None else value

    def on_conditional_type(self, node: Node) -> Expr:
        with self.block():
            self.field(node, "left")
            self.field(node, "right")
            # The condition may say that the type has more members than its bound.
            with self.guard():
                chosen = self.field(node, "consequence")
        return either(chosen, self.field(node, "alternative"), UNKNOWN)

    def on_infer_type(self, node: Node) -> None:
        self.bind(type_key(text(nth(node, 0))))
        self.expr(nth(node, 1))

    def on_index_signature(self, node: Node) -> Expr:
        with self.block():
            clause = nth(node, 0)
            if clause is not None and clause.type == "mapped_type_clause":
                self.field(clause, "type")
                self.bind(type_key(text(nth(clause, 0))))
                self.field(clause, "alias")
            self.field(node, "index_type")
            return self.field(node, "type")

    def on_object_type(self, node: Node) -> Expr:
        if not children(node):
            return UNKNOWN
        members = self.new_table()
        value = self.unnamed_type(members)
        first = len(self.decls)
        with self.no_symbols(node != self.alias_part):
            self.type_members(node, members)
        self.adopt(first, members)
        return value

    def hidden_alias(self, name: str, value: Expr) -> Expr:
        """An import inside a function. Its uses see through it, so a missing name is reported once."""
        table = self.new_table()
        self.alias(name, value, table=table)
        return x.Attr(x.Table(table), name)

    def imported(self, module: Expr, name: Node, spelled: str = "") -> Expr:
        """A name in an import or a re-export."""
        return self.refer(x.Attr(module, spelled or key_of(name)), name, BINDS)


def _flat(node: Node, kind: str) -> list[Node]:
    """The operands of a chain such as `A | B | C`."""
    found, stack = [], [node]
    while stack:
        part = stack.pop()
        if part.type == kind:
            stack += children(part)[::-1]
        else:
            found.append(part)
    return found
