"""C# statements, patterns, lambdas and queries: whatever declares a local."""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, VALUE, Expr
from gate.facts.file import OPTIONAL, REST, WRITES, Param
from gate.languages.csharp.expressions import (
    VOID,
    Expressions,
    awaited,
    element,
    generic,
    identifier,
    operand,
    position,
    present,
)
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

_NAMES = ("identifier", "member_access_expression", "qualified_name", "generic_name")


class Parameter(Struct):
    """One parameter, as the source has it."""

    node: Node
    name: Node | None
    stated: Node | None
    words: set[str]
    default: Node | None = None

    @property
    def written(self) -> str:
        return squeezed(self.stated)

    @property
    def passing(self) -> str:
        """How it is passed, if not by value."""
        return "".join(sorted(self.words & {"ref", "out", "in"}))


def modifiers(node: Node) -> set[str]:
    return {text(each) for each in node.children if each.type == "modifier" or not each.is_named}


def parameters_of(node: Node | None) -> list[Parameter]:
    """The entries of a parameter list. The grammar leaves the parts of a `params` entry loose in the list."""
    if node is None or not node.type.endswith("_list"):
        return [Parameter(node, node, None, set())] if node is not None else []
    found = []
    for each in all_of(node, "parameter"):
        default = operand(each) if child(each, "=") is not None else None
        found.append(
            Parameter(
                each, each.child_by_field_name("name"), each.child_by_field_name("type"), modifiers(each), default
            )
        )
    if (name := node.child_by_field_name("name")) is not None:
        found.append(Parameter(name, name, node.child_by_field_name("type"), {"params"}))
    return found


class Statements(Expressions):
    def parameter(self, each: Parameter) -> tuple[Param, Expr]:
        """A parameter as callers see it, and its value inside the function."""
        self.attributes(each.node)
        value = self.typed(each.stated)
        self.expecting(value, each.default)
        if "params" not in each.words:
            return Param(identifier(each.name), value, OPTIONAL * (each.default is not None)), value
        listed = present(value) if type(value) is x.Module else value
        return Param(
            identifier(each.name), listed.args[0] if type(listed) is x.Of and listed.args else UNKNOWN, REST
        ), value

    def attributes(self, node: Node) -> None:
        for listed in all_of(node, "attribute_list"):
            for attribute in all_of(listed, "attribute"):
                self.expr(attribute)

    def type_parameters(self, node: Node) -> list[x.Var]:
        listed = children(child(node, "type_parameter_list"))
        found = {
            name: self.bind_type_parameter(name) for name in [text(each.child_by_field_name("name")) for each in listed]
        }
        for clause in all_of(node, "type_parameter_constraints_clause"):
            bounds = [
                x.builtin("ValueType") if text(each) in ("struct", "unmanaged") else self.stated(each)
                for each in all_of(clause, "type_parameter_constraint")
            ]
            name = text(nth(clause, 0))
            if name in found and (known := [bound for bound in bounds if bound is not UNKNOWN]):
                found[name] = self.bind_type_parameter(name, x.either(*known))
        return list(found.values())

    def body(self, node: Node | None, result: Expr) -> None:
        """A block or an `=>` clause that gives `result`."""
        before, self.result = self.result, result
        if node is not None and node.type == "arrow_expression_clause":
            self.expecting(result, operand(node))
        else:
            self.expr(node)
        self.result = before

    # Functions inside functions

    def on_block(self, node: Node) -> None:
        with self.block():
            # A local function can be called before its declaration.
            for function in all_of(node, "local_function_statement"):
                plain = child(function, "type_parameter_list") is None
                result = self.stated(function) if plain else UNKNOWN
                self.bind(identifier(function.child_by_field_name("name")), x.Func((), result) if plain else UNKNOWN)
            self.descend(node)

    def on_local_function_statement(self, node: Node) -> None:
        with self.function():
            self.attributes(node)
            variables = self.type_parameters(node)
            result, types = self.stated(node), []
            for each in parameters_of(node.child_by_field_name("parameters")):
                param, value = self.parameter(each)
                types.append(value)
                self.bind(param.name, value)
            self.body(node.child_by_field_name("body"), awaited(result) if "async" in modifiers(node) else result)
        self.bind(identifier(node.child_by_field_name("name")), UNKNOWN if variables else x.Func(tuple(types), result))

    def placeholder(self, node: Node) -> Expr:
        listed = node.child_by_field_name("parameters")
        return UNKNOWN if listed is None else x.Func((UNKNOWN,) * len(parameters_of(listed)), UNKNOWN)

    def on_lambda_expression(self, node: Node) -> Expr:
        expected, stated, listed = self.take_expected(), [], node.child_by_field_name("parameters")
        with self.function():
            self.attributes(node)
            result = self.stated(node)
            if result is UNKNOWN and expected is not UNKNOWN:
                result = x.Call(expected, spread=True)
            for at, each in enumerate(parameters_of(listed)):
                param, value = self.parameter(each)
                stated.append(value)
                self.bind(
                    param.name, x.Input(expected, at) if each.stated is None and expected is not UNKNOWN else value
                )
            value = self.lambda_body(node.child_by_field_name("body") or child(node, "block"), result, VOID)
        if "async" in modifiers(node):
            value = x.builtin("Task") if value is VOID else generic("Task", value)
        return UNKNOWN if listed is None else x.Func(tuple(stated), value)

    on_anonymous_method_expression = on_lambda_expression

    # Variables

    on_using_statement = on_fixed_statement = on_while_statement = Expressions.scoped

    def on_return_statement(self, node: Node) -> None:
        if (value := operand(node)).type != "return":
            self.returns(self.expecting(self.result, value))

    def on_yield_statement(self, node: Node) -> None:
        self.expecting(element(self.result), operand(node))

    def on_variable_declaration(self, node: Node) -> None:
        stated = self.stated(node)
        is_inferred = text(node.child_by_field_name("type")) == "var"
        for declarator in all_of(node, "variable_declarator"):
            name = declarator.children[0]
            self.designate(name, stated)
            value = self.expecting(stated, operand(declarator)) if child(declarator, "=") else UNKNOWN
            if is_inferred:
                self.designate(name, value)

    def designate(self, node: Node | None, value: Expr) -> None:
        """Bind a name, or each name of `(a, b)` to its part of `value`."""
        if node is not None and node.type == "identifier":
            self.bind(identifier(node), value)
        for at, part in enumerate(children(node)):
            self.designate(part, _part(value, at))

    def on_declaration_expression(self, node: Node) -> Expr:
        expected, stated = self.take_expected(), self.stated(node)
        self.designate(node.children[-1], expected if text(node.children[0]) == "var" else stated)
        return stated

    def _store(self, target: Node | None, value: Expr) -> None:
        """The left side of a deconstruction."""
        if target is not None and target.type == "tuple_expression":
            for at, item in enumerate(children(target)):
                self._store(operand(item), _part(value, at))
        elif target is not None and target.type == "tuple_pattern":
            self.designate(target, value)
        else:
            self.expecting(value, target)

    def on_assignment_expression(self, node: Node) -> Expr:
        left, right = node.children[0], operand(node)
        if left.type in ("tuple_expression", "declaration_expression"):
            self._store(left, self.expr(right))
            return UNKNOWN
        target = self.named(left, VALUE, WRITES)[0] if left.type == "member_access_expression" else self.expr(left)
        self.expecting(target, right)
        return target

    def on_foreach_statement(self, node: Node) -> None:
        method = "GetAsyncEnumerator" if child(node, "await") is not None else "GetEnumerator"
        item, left = element(self.field(node, "right"), method), node.child_by_field_name("left")
        with self.block():
            stated = node.child_by_field_name("type")
            if stated is None:
                self._store(left, item)
            else:
                self.designate(left, item if text(stated) == "var" else self.typed(stated))
            self.field(node, "body")

    def on_catch_declaration(self, node: Node) -> None:
        self.designate(node.child_by_field_name("name"), self.stated(node))

    def on_labeled_statement(self, node: Node) -> None:
        self.expr(nth(node, -1))

    def on_goto_statement(self, node: Node) -> None:
        if child(node, "case") is not None:
            self.descend(node)

    # Patterns

    def on_is_expression(self, node: Node) -> Expr:
        self.expr(node.children[0])
        self.pattern(operand(node), UNKNOWN)
        return self.boolean

    def on_is_pattern_expression(self, node: Node) -> Expr:
        self.pattern(operand(node), self.expr(node.children[0]))
        return self.boolean

    def pattern(self, node: Node | None, value: Expr) -> None:
        if node is None:
            return
        if node.type in _NAMES:
            self.named(node, ANY)  # A type or a constant.
        elif node.type in ("declaration_pattern", "recursive_pattern", "type_pattern", "var_pattern"):
            self._typed_pattern(node, value)
        elif node.type.endswith("_pattern"):
            for part in children(node):
                self.pattern(part, element(value) if node.type == "list_pattern" else value)
        elif node.type.endswith("_type"):
            self.typed(node)
        else:
            self.expr(node)

    def _typed_pattern(self, node: Node, value: Expr) -> None:
        stated = node.child_by_field_name("type")
        if stated is not None and text(stated) != "var":
            value = self.typed(stated)
        elif node.type == "recursive_pattern":
            value = present(value)
        for part in children(node):
            if part.type == "property_pattern_clause":
                for each in children(part):
                    self.pattern(nth(each, -1), self._property(value, nth(each, 0)) if child(each, ":") else UNKNOWN)
            elif part.type == "positional_pattern_clause":
                for at, each in enumerate(children(part)):
                    self.pattern(nth(each, -1), _part(value, at))
            elif part != stated:
                self.designate(part, value)

    def _property(self, value: Expr, path: Node | None) -> Expr:
        if path is not None and path.type != "identifier":
            return self.attr(present(self._property(value, nth(path, 0))), nth(path, -1), VALUE)
        return self.attr(value, path, VALUE)

    def on_switch_expression(self, node: Node) -> Expr:
        expected, tested, results = self.take_expected(), self.expr(node.children[0]), []
        for arm in all_of(node, "switch_expression_arm"):
            with self.block():
                self.pattern(nth(arm, 0), tested)
                self.expr(child(arm, "when_clause"))
                results.append(self.expecting(expected, operand(arm)))
        return x.either(*results) if results else UNKNOWN

    def on_switch_statement(self, node: Node) -> None:
        tested = self.field(node, "value")
        with self.block():
            for section in children(node.child_by_field_name("body")):
                for part in children(section):
                    if part.prev_sibling is not None and part.prev_sibling.type == "case":
                        self.pattern(part, tested)
                    else:
                        self.expr(part)

    # Queries

    def on_query_expression(self, node: Node) -> Expr:
        item: Expr = UNKNOWN
        with self.block():
            for clause in children(node):
                if clause.type == "identifier":
                    self.designate(clause, item)
                elif clause.type in ("from_clause", "join_clause"):
                    self._range_variable(clause)
                elif clause.type == "let_clause":
                    self.designate(nth(clause, 0), self.expr(operand(clause)))
                elif clause.type == "group_clause":
                    item = generic("IGrouping", *[self.expr(each) for each in children(clause)][::-1])
                elif clause.type == "select_clause":
                    item = self.expr(operand(clause))
                else:
                    self.descend(clause)
        return generic("IEnumerable", item)

    def _range_variable(self, clause: Node) -> None:
        parts = children(clause)
        at = next((at for at, part in enumerate(parts) if part.next_sibling and part.next_sibling.type == "in"), 0)
        value = self.typed(parts[0]) if at else UNKNOWN
        source = element(self.expr(parts[at + 1])) if at + 1 < len(parts) else UNKNOWN
        value = value if at else source
        self.designate(parts[at], value)
        for part in parts[at + 2 :]:
            if part.type == "join_into_clause":
                self.designate(nth(part, 0), generic("IEnumerable", value))
            else:
                self.expr(part)


def _part(value: Expr, at: int) -> Expr:
    return UNKNOWN if value is UNKNOWN else x.Attr(value, position(at))
