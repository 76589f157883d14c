"""C# types and expressions."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, ARITY, CALLABLE, TYPE, UNKNOWN, VALUE, Expr, Space, builtin, invoke
from gate.facts.file import CALLS, WRITES
from gate.languages.csharp import namespaces, repairs
from gate.languages.nominal import NominalExtractor
from gate.syntax.nodes import child, children, nth, text

NULLABLE = "nullable"
"""The `how` of a Module expression for `T?`, which is another type only if `T` is a value type."""
COLLECTION = "__Collection"
"""The type of `[a, b]`, which becomes whatever collection is wanted."""
INDEXER = "this[]"
ATTRIBUTE = "Attribute"
OWN_TYPE = ""
"""The nameless member of a value that is its type. `new(2)` calls it on the value that is wanted there."""

KEYWORD_TYPES = {
    "bool": "Boolean", "byte": "Byte", "sbyte": "SByte", "char": "Char", "short": "Int16", "ushort": "UInt16",
    "int": "Int32", "uint": "UInt32", "long": "Int64", "ulong": "UInt64", "float": "Single", "double": "Double",
    "decimal": "Decimal", "string": "String", "object": "Object", "void": "Void", "nint": "IntPtr", "nuint": "UIntPtr",
}  # fmt: skip
_KEYWORD = {keyword: builtin(name) for keyword, name in KEYWORD_TYPES.items()}
VOID = _KEYWORD["void"]
_INTEGER_SUFFIXES = {"": "int", "u": "uint", "l": "long", "ul": "ulong", "lu": "ulong"}


def generic(name: str, *args: Expr) -> Expr:
    """A value of a generic prelude type."""
    return builtin(f"{name}{ARITY}{len(args)}", *args)


def nullable(value: Expr) -> Expr:
    return value if value is UNKNOWN else x.Module("", NULLABLE, (value,))


def present(value: Expr) -> Expr:
    """`value`, known not to be null."""
    if type(value) is x.Module and value.how == NULLABLE:
        return value.args[0]
    return value if value is UNKNOWN else x.Unwrap(value, "__Value")


def awaited(value: Expr) -> Expr:
    return value if value is UNKNOWN else x.Attr(present(value), "__Result")


def element(items: Expr, method: str = "GetEnumerator") -> Expr:
    return UNKNOWN if items is UNKNOWN else x.Attr(invoke(items, method), "Current")


def position(at: int) -> str:
    """The hidden member that deconstruction takes from a tuple or record."""
    return f"__Item{at + 1}"


def tuple_of(names: Sequence[str], values: Sequence[Expr]) -> Expr:
    items = [(position(at), value) for at, value in enumerate(values)]
    items += [(name or f"Item{at + 1}", value) for at, (name, value) in enumerate(zip(names, values, strict=True))]
    return x.Shape(tuple([name for name, _ in items]), tuple([value for _, value in items]))


def identifier(node: Node | None) -> str:
    name = text(node).lstrip("@")
    return repairs.ORIGINAL.get(name, name)


class Expressions(NominalExtractor):
    family = "csharp"
    contextual = frozenset(
        {"lambda_expression", "anonymous_method_expression", "implicit_object_creation_expression"}
        | {"collection_expression", "initializer_expression", "declaration_expression", "switch_expression"}
        | {"conditional_expression", "parenthesized_expression", "tuple_expression"}
    )
    boolean = _KEYWORD["bool"]
    text_type = _KEYWORD["string"]
    tested: Expr = UNKNOWN
    """What stands before the enclosing `?.`."""

    # Names and types

    def named(self, node: Node | None, space: Space, kind: str = "", suffix: str = "") -> tuple[Expr, tuple[Expr, ...]]:
        """A name that may be qualified or generic, and its type arguments. `kind` is for a reference to a member."""
        if node is None:
            return UNKNOWN, ()
        last: Node | None = node.child_by_field_name("name")
        base: Expr | None = None
        if node.type == "qualified_name":
            base = self._qualifier(node.child_by_field_name("qualifier"))
        elif node.type == "alias_qualified_name":
            alias = node.child_by_field_name("alias") or node.children[0]
            base = x.Table(namespaces.ROOT) if text(alias) == "global" else x.Name(text(alias), TYPE)
        elif node.type == "member_access_expression":
            base = self._receiver(node.child_by_field_name("expression") or node.children[0])
        elif node.type == "member_binding_expression":
            base = self.tested
        elif node.type in ("identifier", "generic_name"):
            last = node
        else:
            return self.expr(node), ()
        arguments = child(last, "type_argument_list")
        last = nth(last, 0) if arguments is not None else last
        name = identifier(last) + suffix
        if arguments is not None and space != CALLABLE:
            name += f"{ARITY}{1 + sum(each.type == ',' for each in arguments.children)}"
        if base is None and space != TYPE and (known := self.local(identifier(last))) is not None:
            value = known
        elif base is None and space != CALLABLE and (known := self.type_parameter(name)) is not None:
            value = x.TypeOf(known)
        else:
            value = x.Name(name, space) if base is None else x.Attr(base, name, space)
            self.refer(value, last or node, *([kind] if kind and base is not None else []))
        return value, tuple([self.typed(each) for each in children(arguments)])

    def _qualifier(self, node: Node | None, space: Space = TYPE) -> Expr:
        value, args = self.named(node, space)
        return x.TypeOf(x.Of(value, args)) if args else value

    def _receiver(self, node: Node) -> Expr:
        if node.type == "predefined_type":
            return x.TypeOf(self.typed(node))
        if self.is_read_ahead(node):
            return UNKNOWN
        return self._qualifier(node, ANY)

    def typed(self, node: Node | None) -> Expr:
        """A value of the type that `node` names."""
        if node is None or node.type == "implicit_type":
            return UNKNOWN
        if node.type == "predefined_type":
            return _KEYWORD.get(text(node), UNKNOWN)
        if node.type in (
            "identifier",
            "generic_name",
            "qualified_name",
            "alias_qualified_name",
            "member_access_expression",
        ):
            if text(node) in ("var", "dynamic", "nint", "nuint", "notnull", "unmanaged"):
                return _KEYWORD.get(text(node), UNKNOWN)
            named, args = self.named(node, TYPE)
            return named.value if type(named) is x.TypeOf else x.Of(named, args)
        if node.type == "tuple_type":
            items = children(node)
            values = [self.typed(item.child_by_field_name("type")) for item in items]
            return tuple_of([text(item.child_by_field_name("name")) for item in items], values)
        inner = node.child_by_field_name("type")
        if inner is None:
            self.expr(node)
            return UNKNOWN
        value = self.typed(inner)
        if node.type == "array_type":
            self.field(node, "rank")
            return generic("__Array", value)
        return nullable(value) if node.type == "nullable_type" else UNKNOWN if "function" in node.type else value

    def stated(self, node: Node) -> Expr:
        return self.typed(node.child_by_field_name("type"))

    def on_identifier(self, node: Node) -> Expr:
        return UNKNOWN if text(node) == "_" and self.local("_") is None else self.named(node, VALUE)[0]

    def on_generic_name(self, node: Node) -> Expr:
        return self.named(node, CALLABLE)[0]  # As a value, it is a method that becomes a delegate.

    def on_member_access_expression(self, node: Node) -> Expr:
        return self.named(node, CALLABLE if child(node.children[-1], "type_argument_list") else VALUE)[0]

    on_member_binding_expression = on_qualified_name = on_alias_qualified_name = on_member_access_expression

    def expr(self, node: Node | None) -> Expr:
        if node is not None and not node.is_named:
            return self.this if node.type == "this" else x.Super(self.this) if node.type == "base" else UNKNOWN
        return super().expr(node)

    def on_attribute(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        spelled = text(name).partition("<")[0]
        callee, type_args = self.named(name, TYPE, suffix="" if spelled.endswith(ATTRIBUTE) else ATTRIBUTE)
        args = children(child(node, "attribute_argument_list"))
        assigned = [arg for arg in args if child(arg, "=") is not None]
        self.invoke(callee, name or node, [arg for arg in args if arg not in assigned], type_args, new=True)
        for arg in assigned:
            self.attr(x.Of(callee), nth(arg, 0), VALUE, WRITES)
            self.expr(nth(arg, -1))

    # Literals and operators

    def on_integer_literal(self, node: Node) -> Expr:
        digits = text(node).lower()
        return _KEYWORD[_INTEGER_SUFFIXES.get(digits[len(digits.rstrip("ul")) :], "int")]

    def on_real_literal(self, node: Node) -> Expr:
        return _KEYWORD[{"f": "float", "m": "decimal"}.get(text(node)[-1:].lower(), "double")]

    def on_boolean_literal(self, node: Node) -> Expr:
        return self.boolean

    def on_character_literal(self, node: Node) -> Expr:
        return _KEYWORD["char"]

    def on_null_literal(self, node: Node) -> Expr:
        return x.NULL

    def on_string_literal(self, node: Node) -> Expr:
        self.descend(node)
        return UNKNOWN if child(node, "string_literal_encoding") else self.text_type

    on_verbatim_string_literal = on_raw_string_literal = on_interpolated_string_expression = on_string_literal

    def on_typeof_expression(self, node: Node) -> Expr:
        self.stated(node)
        return builtin("Type")

    def on_sizeof_expression(self, node: Node) -> Expr:
        self.stated(node)
        return _KEYWORD["int"]

    def on_default_expression(self, node: Node) -> Expr:
        return self.stated(node)

    def on_cast_expression(self, node: Node) -> Expr:
        value = self.stated(node)
        self.expecting(value, node.child_by_field_name("value"))
        return value

    def on_as_expression(self, node: Node) -> Expr:
        self.field(node, "left")
        return self.typed(node.child_by_field_name("right"))

    def on_prefix_unary_expression(self, node: Node) -> Expr:
        value = self.expr(node.children[-1])
        return UNKNOWN if node.children[0].type in ("^", "&") else value

    on_ref_expression = on_prefix_unary_expression

    def on_postfix_unary_expression(self, node: Node) -> Expr:
        return self.expr(node.children[0])

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expecting(self.take_expected(), operand(node))

    on_checked_expression = on_parenthesized_expression

    def on_await_expression(self, node: Node) -> Expr:
        return awaited(self.expr(node.children[-1]))

    def on_throw_expression(self, node: Node) -> Expr:
        self.expecting(builtin("Exception"), operand(node))
        return x.NULL

    def on_conditional_expression(self, node: Node) -> Expr:
        wanted = self.take_expected()
        self.field(node, "condition")
        # In `a ? new() : b`, the branch that has a type gives it to the other.
        branches = [node.child_by_field_name("consequence"), node.child_by_field_name("alternative")]
        if wanted is UNKNOWN and branches[0] is not None and branches[0].type.startswith("implicit_object"):
            branches.reverse()
        first = self.expecting(wanted, branches[0])
        return x.either(first, self.expecting(first if wanted is UNKNOWN else wanted, branches[1]))

    def operate(self, operator: str, left: Expr, right: Node | None) -> Expr:
        if operator == "??":
            return x.either(present(left), self.expecting(left, right))
        if (
            right is None
            or operator in ("&&", "||")
            or left is UNKNOWN
            or (type(left) is x.Of and type(left.type) is x.Builtin)
        ):
            return super().operate(operator, left, right)
        other = self.expr(right)
        if other is not x.NULL and other is not self.text_type:
            with self.guard():
                self.refer(x.Call(x.Attr(x.TypeOf(left), f"operator{operator}", CALLABLE), (left, other)), right, CALLS)
        return self.combine(operator, left, other)

    def on_conditional_access_expression(self, node: Node) -> Expr:
        tested = present(self.expr(node.children[0]))
        before, self.tested = self.tested, tested
        value = self.expr(node.children[-1])
        self.tested = before
        return nullable(value)

    # Calls

    def invoke(
        self, callee: Expr, at: Node, arguments: Sequence[Node], type_args: Sequence[Expr] = (), *, new: bool = False
    ) -> Expr:
        """A call with `argument` nodes. A named one that is followed by a plain one stands in its own position."""
        keywords: list[str] = []
        for argument in arguments:
            name = argument.child_by_field_name("name")
            keywords = [*keywords, identifier(name)] if name is not None else []
        values = [value if (value := operand(each)).is_named else self.expr(value) for each in arguments]
        return self.call(callee, at, values, keywords, type_args=type_args, new=new)

    def on_invocation_expression(self, node: Node) -> Expr:
        function, arguments = node.children[0], children(node.child_by_field_name("arguments"))
        if text(function) == "nameof" and len(arguments) == 1:
            self.named(operand(arguments[0]), ANY)
            return self.text_type
        callee, type_args = self.named(function, CALLABLE)
        return self.invoke(callee, function, arguments, type_args)

    def on_argument(self, node: Node) -> Expr:
        return self.expr(operand(node))

    def on_element_access_expression(self, node: Node) -> Expr:
        return self._index(self.expr(node.children[0]), node.children[-1])

    def on_element_binding_expression(self, node: Node) -> Expr:
        return self._index(self.tested, node)

    def _index(self, base: Expr, brackets: Node) -> Expr:
        arguments = children(brackets)
        if any(operand(each).type == "range_expression" for each in arguments):
            self.descend(brackets)
            return UNKNOWN
        # A type with a length takes `^1` without an indexer for it.
        with self.guard():
            callee = UNKNOWN if base is UNKNOWN else self.refer(x.Attr(base, INDEXER, CALLABLE), brackets)
        return self.invoke(callee, brackets, arguments)

    def on_object_creation_expression(self, node: Node) -> Expr:
        return self._create(self.stated(node), node)

    def on_implicit_object_creation_expression(self, node: Node) -> Expr:
        wanted = present(expected) if type(expected := self.take_expected()) is not x.Of else expected
        return self._create(wanted, node)

    def _create(self, wanted: Expr, node: Node) -> Expr:
        arguments = children(child(node, "argument_list"))
        if type(wanted) is x.Of:
            made = self.invoke(wanted.type, node, arguments, wanted.args, new=True)
        else:
            self.invoke(UNKNOWN if wanted is UNKNOWN else x.Attr(wanted, OWN_TYPE), node, arguments, new=True)
            made = wanted
        self.expecting(made, child(node, "initializer_expression"))
        return made

    def on_initializer_expression(self, node: Node) -> Expr:
        target = self.take_expected()
        first: Expr = UNKNOWN
        for at, item in enumerate(children(node)):
            left = item.child_by_field_name("left") if item.type == "assignment_expression" else None
            if left is not None and left.type in ("identifier", "element_binding_expression", "collection_expression"):
                held = (
                    self.attr(target, left, VALUE, WRITES) if left.type == "identifier" else self._index(target, left)
                )
                self.expecting(held, item.child_by_field_name("right"))
            elif item.type == "initializer_expression":
                self._add(target, item, children(item))
            elif _is_collection(target) and item.type in self.contextual:
                self._add(target, item, [item])
            else:
                value = self.expecting(element(target), item)
                first = first if at else value
                self._add(target, item, [value])
        return first

    def _add(self, target: Expr, at: Node, args: Sequence[Node | Expr]) -> None:
        """A collection initializer calls `Add`."""
        with self.guard():
            callee = self.refer(x.Attr(target, "Add", CALLABLE), at) if _is_collection(target) else UNKNOWN
        self.call(callee, at, args)

    def on_array_creation_expression(self, node: Node) -> Expr:
        value = self.stated(node)
        self.expecting(value, child(node, "initializer_expression"))
        return value

    on_stackalloc_expression = on_array_creation_expression

    def on_implicit_array_creation_expression(self, node: Node) -> Expr:
        return generic("__Array", self.expr(child(node, "initializer_expression")))

    def on_collection_expression(self, node: Node) -> Expr:
        wanted, values = element(self.take_expected()), []
        for item in children(node):
            inner = nth(item, 0) if item.type == "collection_element" else item
            plain = inner is not None and inner.type == "expression_element"
            values.append(self.expecting(wanted, operand(inner) if inner is not None and plain else inner))
        return generic(COLLECTION, values[0] if values else UNKNOWN)

    def on_with_expression(self, node: Node) -> Expr:
        value = self.expr(node.children[0])
        for item in children(node):
            if item.type == "with_initializer":
                self.expecting(self.attr(value, nth(item, 0), VALUE, WRITES), item.children[-1])
        return value

    def on_anonymous_object_creation_expression(self, node: Node) -> Expr:
        items: dict[str, Expr] = {}
        name = ""
        for item in children(node):
            if item.next_sibling is not None and item.next_sibling.type == "=":
                name = identifier(item)
            else:
                value = self.expr(item)
                items[name or text(item).rpartition(".")[2]], name = value, ""
        return x.Shape(tuple(items), tuple(items.values()))

    def on_tuple_expression(self, node: Node) -> Expr:
        wanted, items = self.take_expected(), children(node)
        names = [
            text(item.child_by_field_name("name") or (last if (last := operand(item)).type == "identifier" else None))
            for item in items
        ]
        parts = [UNKNOWN if wanted is UNKNOWN else x.Attr(wanted, position(at)) for at in range(len(items))]
        return tuple_of(names, [self.expecting(part, operand(item)) for part, item in zip(parts, items, strict=True)])


def _is_collection(initialised: Expr) -> bool:
    """`new List<A> { a }` and `Items = { a }` call `Add`. `A[] items = { a }` does not."""
    return isinstance(initialised, x.Call | x.Attr | x.Name | x.Unwrap)


def operand(node: Node) -> Node:
    """The expression that ends `node`. It may be `this`, which is not a named node."""
    return next((each for each in reversed(node.children) if not each.is_extra and each.type not in (")", ";")), node)
