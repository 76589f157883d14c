"""Java types, expressions and statements."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import CALLABLE, TYPE, UNKNOWN, VALUE, Expr, builtin, invoke
from gate.facts.file import CALLS, WRITES
from gate.languages.java.packages import CONSTANTS_OF
from gate.languages.java.repairs import JOINER, LATE_CALLS
from gate.languages.nominal import NominalExtractor, scopes_of
from gate.syntax.nodes import all_of, child, children, nth, text

ARRAY = "$Array"
ANNOTATIONS = ("annotation", "marker_annotation")
_PRIMITIVE = {name: builtin(name) for name in ("boolean", "byte", "short", "char", "int", "long", "float", "double")}
_VOID = builtin("void")


def array_of(element: Expr, dimensions: Node | None) -> Expr:
    for _ in all_of(dimensions, "["):
        element = builtin(ARRAY, element)
    return element


class Expressions(NominalExtractor):
    family = "java"
    contextual = frozenset({"lambda_expression"})
    boolean = _PRIMITIVE["boolean"]
    text_type = builtin("String")
    selector: Expr = UNKNOWN
    """What the enclosing `switch` tests."""

    # Types

    def on_integral_type(self, node: Node) -> Expr:
        return _PRIMITIVE.get(text(node), _VOID)

    on_floating_point_type = on_boolean_type = on_void_type = on_integral_type

    def on_type_identifier(self, node: Node) -> Expr:
        name = text(node)
        if name == "var":
            return UNKNOWN
        if JOINER in name:
            return x.Of(self.type_name(node))
        return self.type_parameter(name) or self.shared_of(self.refer(self.shared_name(name, TYPE), node))

    def on_scoped_type_identifier(self, node: Node) -> Expr:
        outer, *annotations, name = children(node)
        base = self.expr(outer)
        for annotation in annotations:
            self.expr(annotation)
        return x.Of(self.attr(base.type if type(base) is x.Of else UNKNOWN, name, TYPE))

    def on_generic_type(self, node: Node) -> Expr:
        raw = self.expr(nth(node, 0))
        args = self.type_arguments(nth(node, 1))
        return x.Of(raw.type, args) if type(raw) is x.Of else raw

    def type_arguments(self, node: Node | None) -> tuple[Expr, ...]:
        return tuple([self.expr(arg) for arg in children(node)])

    def on_array_type(self, node: Node) -> Expr:
        self.field(node, "dimensions")
        return array_of(self.field(node, "element"), node.child_by_field_name("dimensions"))

    def on_wildcard(self, node: Node) -> Expr:
        values = [self.expr(each) for each in children(node) if each.type != "super"]
        return values[-1] if values else UNKNOWN

    on_annotated_type = on_wildcard

    def type_name(self, node: Node | None) -> Expr:
        """A type whose name the grammar reads as plain identifiers."""
        if node is not None and node.type == "scoped_identifier":
            return self.attr(self.type_name(nth(node, 0)), nth(node, -1), TYPE)
        if node is None:
            return UNKNOWN
        first, *rest = self.source[node.start_byte : node.end_byte].decode().split(".")
        value = self.refer(x.Name(first, TYPE), node)
        for name in rest:
            value = self.refer(x.Attr(value, name, TYPE), node)
        return value

    def on_annotation(self, node: Node) -> None:
        value = x.Of(self.type_name(node.child_by_field_name("name")))
        for arg in children(node.child_by_field_name("arguments")):
            if arg.type == "element_value_pair":
                self.attr(value, arg.child_by_field_name("key"), CALLABLE)
                self.field(arg, "value")
            else:
                self.refer(x.Attr(value, "value", CALLABLE), arg)
                self.expr(arg)

    on_marker_annotation = on_annotation

    # Literals and operators

    def on_decimal_integer_literal(self, node: Node) -> Expr:
        return _PRIMITIVE["long" if text(node)[-1:] in "lL" else "int"]

    on_hex_integer_literal = on_octal_integer_literal = on_binary_integer_literal = on_decimal_integer_literal

    def on_decimal_floating_point_literal(self, node: Node) -> Expr:
        return _PRIMITIVE["float" if text(node)[-1:] in "fF" else "double"]

    on_hex_floating_point_literal = on_decimal_floating_point_literal

    def on_true(self, node: Node) -> Expr:
        return self.boolean

    on_false = on_true

    def on_character_literal(self, node: Node) -> Expr:
        return _PRIMITIVE["char"]

    def on_string_literal(self, node: Node) -> Expr:
        return self.text_type

    def on_null_literal(self, node: Node) -> Expr:
        return x.NULL

    def on_class_literal(self, node: Node) -> Expr:
        return builtin("Class", self.expr(nth(node, 0)))

    def on_unary_expression(self, node: Node) -> Expr:
        return self.expr(nth(node, 0))

    on_update_expression = on_unary_expression

    def on_ternary_expression(self, node: Node) -> Expr:
        self.field(node, "condition")
        return x.either(self.field(node, "consequence"), self.field(node, "alternative"))

    def on_cast_expression(self, node: Node) -> Expr:
        value = x.either(*[self.expr(each) for each in node.children_by_field_name("type")])
        self.expecting(value, node.child_by_field_name("value"))
        return value

    def on_assignment_expression(self, node: Node) -> Expr:
        left = node.child_by_field_name("left")
        target = self.expr(left)
        if left is not None and left.type == "field_access":
            self.mark(target, WRITES)
        self.expecting(target, node.child_by_field_name("right"))
        return target

    def on_array_access(self, node: Node) -> Expr:
        array = self.field(node, "array")
        self.field(node, "index")
        return x.Item(array, 0, generic=True)

    def on_array_creation_expression(self, node: Node) -> Expr:
        value = self.field(node, "type")
        for dimensions in node.children_by_field_name("dimensions"):
            self.expr(dimensions)
            value = array_of(value, dimensions)
        self.field(node, "value")
        return value

    # Names and calls

    def on_identifier(self, node: Node) -> Expr:
        return self.name(node, VALUE)

    def on_this(self, node: Node) -> Expr:
        return self.this

    def on_super(self, node: Node) -> Expr:
        return x.Super(self.this)

    @cached_property
    def _says_super(self) -> bool:
        return b"super" in self.source

    def _receiver(self, node: Node) -> Expr:
        """What stands before the last dot of an access or a call."""
        first = node.child_by_field_name("object")
        value = self.expr(first)
        if first is None or not self._says_super or first.type == "super" or child(node, "super") is None:
            return value
        # `Outer.super` is that class's base, and `Contract.super` is the interface itself.
        selves = [scope.this for scope in scopes_of(self.scope) if type(scope.this) is x.Var]
        return next((x.Super(this) for this in selves if x.last_name(this.bound) == text(first)), value)

    def on_field_access(self, node: Node) -> Expr:
        base, name = self._receiver(node), node.child_by_field_name("field")
        return x.Of(base) if name is not None and name.type == "this" else self.attr(base, name, VALUE)

    def on_method_invocation(self, node: Node) -> Expr:
        name = node.child_by_field_name("name") or node
        word, count = text(name), node.child_count
        if word in LATE_CALLS:
            return self.chain(LATE_CALLS[word], name, node)
        if count == 2 or node.child_by_field_name("object") is None:
            callee = self.refer(self.shared_name(word, CALLABLE), name)
        else:
            callee = self.refer(self.shared_attr(self._receiver(node), word, CALLABLE), name)
        type_args = self.type_arguments(node.child_by_field_name("type_arguments")) if count > 4 else ()
        return self.call(callee, name, children(node.child_by_field_name("arguments")), type_args=type_args)

    def chain(self, keyword: str, at: Node, call: Node) -> Expr:
        """A constructor's call to `this` or `super`."""
        raise NotImplementedError

    def on_method_reference(self, node: Node) -> Expr:
        first, last = node.children[0], node.children[-1]
        base = self.expr(first)
        if type(base) is x.Of and ("type" in first.type or last.type == "new"):
            base = base.type
        self.type_arguments(child(node, "type_arguments"))
        if last.type != "new":
            return self.attr(base, last, CALLABLE)
        made = x.Call(base, spread=True, new=True)
        if (ref := self.ref_to(base)) is not None:
            ref.kind, ref.expr = CALLS, made
        return x.Func((), x.Of(base)) if first.type != "array_type" else UNKNOWN

    def placeholder(self, node: Node) -> Expr:
        return x.Func((UNKNOWN,) * len(_lambda_parameters(node)), UNKNOWN)

    def on_lambda_expression(self, node: Node) -> Expr:
        expected, stated = self.take_expected(), []
        with self.function():
            for at, param in enumerate(_lambda_parameters(node)):
                name, value, _ = self.parameter(param) if "parameter" in param.type else (param, UNKNOWN, None)
                stated.append(value)
                self.bind(text(name), x.Input(expected, at) if value is UNKNOWN and expected is not UNKNOWN else value)
            return x.Func(tuple(stated), self.lambda_body(node.child_by_field_name("body"), UNKNOWN, _VOID))

    def parameter(self, node: Node) -> tuple[Node | None, Expr, Node | None]:
        """A parameter's name, its type (of one argument, if it is variadic), and the node of that type."""
        for marks in all_of(node, "modifiers", *ANNOTATIONS):
            self.expr(marks)
        if node.type == "spread_parameter":
            stated = next((each for each in children(node) if each.type not in ("modifiers", *ANNOTATIONS)), None)
            return nth(child(node, "variable_declarator"), 0), self.expr(stated), stated
        stated = node.child_by_field_name("type")
        value = array_of(self.expr(stated), node.child_by_field_name("dimensions"))
        return node.child_by_field_name("name") or child(node, "underscore_pattern"), value, stated

    # Statements and patterns

    on_try_with_resources_statement = on_switch_rule = on_constructor_body = NominalExtractor.scoped

    def on_local_variable_declaration(self, node: Node) -> None:
        self.expr(child(node, "modifiers"))
        stated = self.field(node, "type")
        for declarator in node.children_by_field_name("declarator"):
            self._variable(declarator, stated)

    def _variable(self, node: Node, stated: Expr) -> None:
        name = text(node.child_by_field_name("name"))
        stated = array_of(stated, node.child_by_field_name("dimensions"))
        self.bind(name, stated)
        value = self.expecting(stated, node.child_by_field_name("value"))
        if stated is UNKNOWN:
            self.bind(name, value)

    def on_resource(self, node: Node) -> None:
        if node.child_by_field_name("name") is None:
            self.descend(node)
        else:
            self.expr(child(node, "modifiers"))
            self._variable(node, self.field(node, "type"))

    def on_enhanced_for_statement(self, node: Node) -> None:
        items = self.field(node, "value")
        with self.block():
            name, stated, _ = self.parameter(node)
            self.bind(text(name), invoke(invoke(items, "iterator"), "next") if stated is UNKNOWN else stated)
            self.field(node, "body")

    def on_catch_formal_parameter(self, node: Node) -> None:
        self.expr(child(node, "modifiers"))
        caught = [self.expr(each) for each in children(child(node, "catch_type"))]
        self.bind(text(node.child_by_field_name("name")), x.either(*caught))

    def on_labeled_statement(self, node: Node) -> None:
        self.expr(nth(node, -1))

    def on_break_statement(self, node: Node) -> None:
        """A label is no reference."""

    on_continue_statement = on_break_statement

    def on_instanceof_expression(self, node: Node) -> Expr:
        self.field(node, "left")
        tested = self.field(node, "right")
        if (name := node.child_by_field_name("name")) is not None:
            self._pattern_variable(name, tested)
        self.field(node, "pattern")
        return self.boolean

    def _pattern_variable(self, name: Node | None, value: Expr) -> None:
        # Its scope follows the flow of control, so a later use of the name may mean a field again.
        self.bind(text(name), x.either(value, x.Name(text(name), VALUE)) if self.has_field(text(name)) else value)

    def has_field(self, name: str) -> bool:
        """Whether a type around this point declares a field called `name`."""
        raise NotImplementedError

    def on_type_pattern(self, node: Node) -> None:
        parts = children(node)
        if len(parts) > 1:
            self._pattern_variable(parts[-1], self.expr(parts[-2]))

    on_record_pattern_component = on_type_pattern

    def on_record_pattern(self, node: Node) -> None:
        head = node.named_children[0]
        record = self.expr(head) if head.type == "generic_type" else x.Of(self.type_name(head))
        parts = children(child(node, "record_pattern_body"))
        if type(record) is x.Of:
            self.call(record.type, head, [UNKNOWN] * len(parts), new=True)
        for part in parts:
            self.expr(part)

    def on_switch_expression(self, node: Node) -> Expr:
        before, self.selector = self.selector, self.field(node, "condition")
        results: list[Expr] = []
        with self.block():
            for arm in children(node.child_by_field_name("body")):
                results += self._arm(arm)
        self.selector = before
        return x.either(*results[:3]) if results else UNKNOWN

    def _arm(self, arm: Node) -> Sequence[Expr]:
        last = nth(arm, -1)
        if arm.type != "switch_rule" or last is None or last.type != "expression_statement":
            self.expr(arm)
            return ()
        with self.block():
            self.expr(nth(arm, 0))
            return [self.expr(nth(last, 0))]

    def on_switch_label(self, node: Node) -> None:
        for label in children(node):
            if label.type != "identifier":
                self.expr(label)
            elif text(label) != "default" and self.local(text(label)) is None:
                # A bare label is a constant of the tested enum, or else any constant in scope.
                self.attr(x.Module("", CONSTANTS_OF, (self.selector,)), label, VALUE)
                with self.guard():
                    self.name(label, VALUE)


def _lambda_parameters(node: Node) -> list[Node]:
    params = node.child_by_field_name("parameters")
    return [params] if params is not None and not params.child_count else children(params)
