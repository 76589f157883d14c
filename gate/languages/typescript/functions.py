"""Functions, their parameters, and the statements and local variables inside them."""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr, builtin, either
from gate.facts.file import FILE, OPTIONAL, REST, USES, WRITES, Param
from gate.languages.typescript.annotations import VOID
from gate.languages.typescript.expressions import Expressions
from gate.languages.typescript.reader import THIS, Signature, any_of, awaited, part_of, type_key
from gate.languages.typescript.syntax import bound_names, required_module
from gate.syntax.nodes import children, nth, text

_VOID = re.compile(r"(^:|\|)\s*void\s*($|\|)")
_DECLARES_A_TYPE = frozenset(
    {"class_declaration", "abstract_class_declaration", "enum_declaration"}
    | {"interface_declaration", "type_alias_declaration"}
)
_HOLDS_STATEMENTS = ("_statement", "_block", "_clause", "switch_body", "switch_case", "switch_default")
_EXPECTS_AN_ERROR = re.compile(rb"\)\s*\.(rejects|toThrow|to\.throw)")


class Functions(Expressions):
    def signature(self, node: Node, expected: Expr = UNKNOWN, this: Expr = UNKNOWN) -> Signature:
        body = node.child_by_field_name("body")
        outer = self.testing, self.narrowed, self.guarded
        self.testing, self.narrowed = 0, dict(self.narrowed)
        with self.generic(), self.function() as frame:
            type_params = self.type_parameters(node)
            if node.type != "arrow_function" and body is not None:
                self.bind(THIS, this)
                self.bind("arguments")
            documented = self.documented(node)
            params = self._parameters(node, expected, type_params, documented)
            annotation = node.child_by_field_name("return_type") or node.child_by_field_name("type")
            value = self.expr(annotation)
            if body is not None:
                wanted = value if annotation is not None else _result_of(expected)
                self.results.append(awaited(wanted) if wanted is not UNKNOWN and _is_async(node) else wanted)
                self.guarded += _EXPECTS_AN_ERROR.match(self.source, node.end_byte) is not None
                self._body(body)
                self.results.pop()
                if annotation is None:
                    value = self._inferred(node, frame.returns)
                    value = either(value, documented["@returns"]) if "@returns" in documented else value
        self.testing, self.narrowed, self.guarded = outer
        return Signature(params, value, type_params)

    def _inferred(self, node: Node, returns: list[Expr]) -> Expr:
        marks = [child.type for child in node.children]
        if "*" in marks:
            return builtin("Iterable")
        value = any_of(returns, 6) if returns else VOID
        return builtin("Promise", awaited(value)) if "async" in marks else value

    def _body(self, body: Node) -> None:
        if body.type != "statement_block":
            self._give(body)
            return
        if self.source.find(b"var", body.start_byte, body.end_byte) >= 0:
            self._hoist_vars(body)
        self.hoist(body)
        self.descend(body)

    def _parameters(
        self, function: Node, expected: Expr, own_types: list[str], documented: dict[str, Expr]
    ) -> list[Param]:
        only = function.child_by_field_name("parameter")
        params: list[Param] = []
        for node in [only] if only is not None else children(function.child_by_field_name("parameters")):
            pattern, default = node.child_by_field_name("pattern") or node, node.child_by_field_name("value")
            annotation = node.child_by_field_name("type")
            value = self.expr(annotation)
            for decorator in node.children_by_field_name("decorator"):
                self.expr(decorator)
            if pattern.type == "this":
                self.bind(THIS, either(value, UNKNOWN))
                self.guarded += 1  # It may use protected members. `signature` restores the count.
                continue
            rest = pattern.type == "rest_pattern"
            if annotation is None and expected is not UNKNOWN and not rest:
                value = x.Input(expected, len(params))
            given = self.expecting(value, default)
            if annotation is None and value is UNKNOWN and default is not None:
                value = either(given, UNKNOWN)
            if documented and not rest:
                named = nth(pattern, 0) if pattern.type == "assignment_pattern" else pattern
                value = documented.get(text(named), value)
            self.store(nth(pattern, 0) if rest else pattern, value, "stated" if annotation else "inferred")
            optional = node.type == "optional_parameter" or default is not None
            # A parameter may be left out if its type is void, which a type's own parameter may turn out to be.
            optional |= _VOID.search(text(annotation)) is not None
            optional |= type(value) is x.Var and value.bound is UNKNOWN and value.name not in own_types
            name = text(pattern) if pattern.type == "identifier" else ""
            stated = part_of(value) if rest else value if annotation is not None else UNKNOWN
            params.append(Param(name, x.bounded(stated, 40), REST if rest else OPTIONAL * optional))
        return params

    def on_arrow_function(self, node: Node) -> Expr:
        expected, name = self.take_expected(), node.child_by_field_name("name")
        with self.block():
            if name is not None:
                self.bind(text(name))
            return self.signature(node, expected).value()

    on_function_expression = on_generator_function = on_arrow_function

    def on_return_statement(self, node: Node) -> None:
        self._give(nth(node, 0))

    def _give(self, node: Node | None) -> None:
        wanted = self.results[-1] if self.results else UNKNOWN
        self.returns(NULL if node is None else self.returned(wanted, node))

    def returned(self, wanted: Expr, node: Node) -> Expr:
        """Read what a function returns."""
        raise NotImplementedError

    # Scopes

    def hoist(self, block: Node) -> None:
        """A block's names hide outer ones from its first line on."""
        for statement in block.named_children:
            kind = statement.type
            if kind == "lexical_declaration":
                self._hide(statement)
            elif kind in _DECLARES_A_TYPE:
                name = text(statement.child_by_field_name("name"))
                value = x.Attr(x.Table(self.new_table()), name)
                self.bind(type_key(name), value)
                if kind not in ("interface_declaration", "type_alias_declaration"):
                    self.bind(name, value, declared=True)
            elif kind.endswith("function_declaration") and self.nested:
                self.bind(text(statement.child_by_field_name("name")))
            elif kind in ("switch_case", "switch_default"):
                self.hoist(statement)

    def _hide(self, declaration: Node) -> None:
        for declarator in children(declaration):
            for name in bound_names(declarator.child_by_field_name("name")):
                self.bind(text(name))

    def _hoist_vars(self, body: Node) -> None:
        stack = body.named_children[:]
        while stack:
            node = stack.pop()
            if node.type == "variable_declaration":
                for declarator in children(node):
                    for name in bound_names(declarator.child_by_field_name("name")):
                        if text(name) not in self.bound_here():
                            self.bind(text(name))
            elif node.type.endswith(_HOLDS_STATEMENTS) and node.type != "expression_statement":
                if node.type == "for_in_statement" and text(node.child_by_field_name("kind")) == "var":
                    self.store(node.child_by_field_name("left"), UNKNOWN, "inferred")
                stack += node.named_children

    def on_statement_block(self, node: Node) -> None:
        with self.block(), self.branch():
            self.hoist(node)
            self.descend(node)

    on_switch_body = on_for_statement = on_statement_block

    def on_if_statement(self, node: Node) -> None:
        self.condition(node.child_by_field_name("condition"))
        with self.branch():
            self.field(node, "consequence")
            self.field(node, "alternative")

    def on_while_statement(self, node: Node) -> None:
        self.condition(node.child_by_field_name("condition"))
        with self.branch():
            self.field(node, "body")

    def on_switch_case(self, node: Node) -> None:
        with self.branch():
            self.condition(node.child_by_field_name("value"))
            for statement in node.children_by_field_name("body"):
                self.expr(statement)

    def on_for_in_statement(self, node: Node) -> None:
        items = self.field(node, "right")
        item = awaited(part_of(items)) if text(node.child_by_field_name("operator")) == "of" else UNKNOWN
        with self.block(), self.branch():
            self.store(node.child_by_field_name("left"), item, "inferred" if node.child_by_field_name("kind") else "")
            self.field(node, "body")

    def on_try_statement(self, node: Node) -> None:
        """A module that is loaded inside `try` is allowed to be absent."""
        first = len(self.refs)
        self.field(node, "body")
        for ref in self.refs[first:] if node.child_by_field_name("handler") is not None else ():
            ref.guarded |= type(ref.expr) is x.Module
        self.field(node, "handler")
        self.field(node, "finalizer")

    def on_catch_clause(self, node: Node) -> None:
        with self.block():
            self.store(node.child_by_field_name("parameter"), self.field(node, "type"), "inferred")
            self.field(node, "body")

    # Variables

    def local_variable(self, declarator: Node, hoisted: bool) -> None:
        pattern, given = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
        annotation = declarator.child_by_field_name("type")
        stated = self.expr(annotation)
        value = self.expecting(stated, given)
        if annotation is not None:
            self.store(pattern, stated, "stated")
        elif required_module(given) is not None or _is_awaited_import(given):
            for name, part in self.import_pattern(pattern, value):
                self.bind(text(name), self.hidden_alias(text(name), part))
                self.bind(type_key(text(name)), self.local(text(name)) or UNKNOWN)
        elif given is not None or not hoisted:
            value = self.documented(declarator).get("@type", value)
            self.store(pattern, UNKNOWN if value is NULL else value, "" if hoisted else "inferred")

    def import_pattern(self, pattern: Node | None, module: Expr) -> list[tuple[Node, Expr]]:
        """The names that `const {a, b: c} = require(...)` declares, with what each stands for."""
        if pattern is None or pattern.type != "object_pattern":
            simple = pattern is not None and not pattern.named_child_count
            return [(name, module if simple else UNKNOWN) for name in bound_names(pattern)]
        found = []
        for part in children(pattern):
            key, target, default = _property(part)
            self.expr(default)
            with self.guard(default is not None):
                value = self.imported(module, key) if key is not None else UNKNOWN
            found += self.import_pattern(target, value) if key else [(name, value) for name in bound_names(part)]
        return found

    def unpack(self, target: Node | None, value: Expr) -> list[tuple[Node, Expr]]:
        """The simple targets inside a pattern, each with its part of `value`."""
        kind = target.type if target is not None else ""
        if target is None or kind == "rest_pattern":
            return self.unpack(nth(target, 0), UNKNOWN) if target is not None else []
        if kind == "assignment_pattern":
            self.expecting(value, target.child_by_field_name("right"))
            return self.unpack(nth(target, 0), value)
        found = []
        if kind == "object_pattern":
            for part in children(target):
                key, inner, default = _property(part)
                if key is None:
                    self.field(part, "key")
                with self.guard(default is not None and not self.typed):
                    held = self.member(value, key) if key is not None else UNKNOWN
                self.expecting(held, default)
                found += self.unpack(inner, either(value, UNKNOWN) if part.type == "rest_pattern" else held)
        elif kind == "array_pattern":
            position = 0
            for part in target.children:
                position += part.type == ","
                if part.is_named and not part.is_extra:
                    found += self.unpack(part, UNKNOWN if value is UNKNOWN else x.Item(value, position, part_of(value)))
        else:
            found.append((target, value))
        return found

    def store(self, target: Node | None, value: Expr, how: str = "") -> None:
        for node, part in self.unpack(target, value):
            if node.type == "member_expression":
                self.write(node, part)
            elif node.named_child_count:
                self.expr(node)
            elif how:
                self.bind(text(node), part, declared=how == "stated")
                self.narrowed.pop(text(node), None)
            elif not self.assign(text(node), part):
                self.refer(x.Name(text(node), x.VALUE), node)
                self.reassigned(text(node), part)

    def reassigned(self, name: str, value: Expr) -> None:
        """A variable of the module is given a value away from its declaration."""
        decl = self.declared_here.get((self.scope.table, name)) or self.declared_here.get((FILE, name))
        if decl is not None and decl.kind == "variable" and not decl.data:
            decl.value = either(decl.value, x.bounded(value, 20), UNKNOWN)

    def write(self, target: Node, value: Expr) -> Expr:
        """An assignment to a member. Only in JavaScript can that create it."""
        name = target.child_by_field_name("property")
        base = self.receiver(target.child_by_field_name("object"))
        return self.member(base, name, kind=USES if self.typed else WRITES) if name is not None else UNKNOWN


def _result_of(function: Expr) -> Expr:
    """What a callback should return. It is free to add keys."""
    return UNKNOWN if function is UNKNOWN else x.Either((x.Call(function, spread=True), UNKNOWN))


def _is_async(function: Node) -> bool:
    return "async" in [child.type for child in function.children]


def _is_awaited_import(node: Node | None) -> bool:
    inner = nth(node, 0) if node is not None and node.type == "await_expression" else None
    return inner is not None and inner.type == "call_expression" and inner.children[0].type == "import"


def _property(part: Node) -> tuple[Node | None, Node | None, Node | None]:
    """The key, the target and the default of one part of an object pattern."""
    if part.type == "rest_pattern":
        return None, nth(part, 0), None
    key = part.child_by_field_name("key")
    target = part.child_by_field_name("value") or part
    default = None
    if target.type.endswith("assignment_pattern"):
        target, default = target.named_children[0], target.child_by_field_name("right")
    return (None if key and key.type == "computed_property_name" else key or target), target, default
