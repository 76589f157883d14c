"""Expressions and statements."""

from __future__ import annotations

import re
from bisect import bisect_left

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, TYPE, UNKNOWN, VALUE, Expr, builtin, either
from gate.facts.file import CALLS, WRITES, Scope
from gate.languages.cpp.keywords import KEYWORDS
from gate.languages.cpp.respelling import ARGUMENTS
from gate.languages.cpp.snippets import Snippets
from gate.languages.cpp.tables import (
    CALLED,
    CONSTRUCTED,
    DESTRUCTOR,
    ELEMENT,
    IN_ARGUMENTS,
    OPERATOR,
    POINTEE,
    POINTER,
    SLOT,
)
from gate.languages.cpp.tokens import reads_as_macro
from gate.languages.cpp.types import TEMPLATES, is_builtin, pointer, qualified, unqualified
from gate.syntax.nodes import children, nth, text

BOOL, INT, STRING = builtin("bool"), builtin("int"), pointer(builtin("char"))
_CASTS = ("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast")
_FACTORIES = ("make_unique", "make_shared", "make_optional")
_MAX_OPERANDS = 100
"""Further along a chain, the type of its left side is no longer followed."""
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_STARS = re.compile(rb"\s*\*").match
_ASSERTION = re.compile(r"(\w+_)?(ASSERT|EXPECT|REQUIRE|CHECK)(_|$)").match
"""Macros that compile their arguments. Any other may drop them, or make strings of them."""


def pointee(value: Expr) -> Expr:
    if type(value) is x.Of and value.type == x.Builtin(POINTER):
        return value.args[0]
    return UNKNOWN if value is UNKNOWN else x.Module("", POINTEE, (value,))


class Expressions(Snippets):
    contextual = frozenset({"lambda_expression"})
    macros: frozenset[str] = frozenset()
    """The function-like macros that this file defines."""

    # Statements

    def on_compound_statement(self, node: Node) -> None:
        with self.block(), self.inside():
            for statement in node.named_children:
                self.expr(statement)
                self.catch_up(statement.end_byte)
            self.catch_up(node.end_byte)

    def on_expression_statement(self, node: Node) -> Expr:
        return self.expr(nth(node, 0))

    def on_for_statement(self, node: Node) -> None:
        with self.block(), self.guard(node.children[1].type == "constexpr"):
            self.descend(node)

    on_if_statement = on_while_statement = on_switch_statement = on_for_statement

    def on_for_range_loop(self, node: Node) -> None:
        with self.block():
            self.field(node, "initializer")
            element = x.Module("", ELEMENT, (self.field(node, "right"),))
            stated = node.child_by_field_name("type")
            found = self.declarator(node.child_by_field_name("declarator"), qualified(self.type_of(stated), node))
            self.bind_declared(found.name, qualified(element, node) if is_deduced(stated) else found.value)
            self.field(node, "body")

    def bind_declared(self, name: Node | None, value: Expr) -> None:
        if name is not None and name.type == "structured_binding_declarator":
            for at, each in enumerate(children(name)):
                self.bind(text(each), x.Module(str(at), SLOT, (value,)), declared=True)
        elif name is not None:
            self.bind(text(name), value, declared=True)

    def on_catch_clause(self, node: Node) -> None:
        with self.block():
            self.parameters(node)
            self.field(node, "body")

    def on_return_statement(self, node: Node) -> None:
        self.returns(self.expr(nth(node, 0)))

    def on_requires_expression(self, node: Node) -> None:
        with self.guard(), self.block():
            self.parameters(node)
            self.field(node, "requirements")

    # Names and literals

    def on_identifier(self, node: Node) -> Expr:
        if text(node) in KEYWORDS and self.is_cpp:
            return UNKNOWN
        return self.name(node, ANY if self.is_cpp else VALUE)

    def on_qualified_identifier(self, node: Node) -> Expr:
        return self.path(node)[0]

    on_template_function = on_qualified_identifier

    def on_this(self, node: Node) -> Expr:
        return pointer(self.this())

    def this(self) -> Expr:
        scope = self.scope
        while scope.this is None and scope.parent is not None:
            scope = scope.parent
        return scope.this or UNKNOWN

    def on_number_literal(self, node: Node) -> Expr:
        spelled = text(node).lower()
        if "x" not in spelled and ("." in spelled or "e" in spelled):
            return builtin("float" if spelled.endswith("f") else "double")
        suffix = spelled[len(spelled.rstrip("ul")) :]
        return builtin(" ".join(["unsigned"] * ("u" in suffix) + ["long"] * ("l" in suffix))) if suffix else INT

    def on_string_literal(self, node: Node) -> Expr:
        return STRING if (node.text or b"")[:1] in b'"R' else UNKNOWN

    on_raw_string_literal = on_string_literal

    def on_concatenated_string(self, node: Node) -> Expr:
        self.descend(node)
        return STRING

    def on_char_literal(self, node: Node) -> Expr:
        return builtin("char")

    def on_true(self, node: Node) -> Expr:
        return BOOL

    on_false = on_true

    def on_null(self, node: Node) -> Expr:
        return builtin("nullptr")

    # Operators

    def operator(self, name: str, node: Node, *operands: Expr) -> Expr:
        """The result of an operator, which is a call if a class overloads it."""
        if all(each is UNKNOWN for each in operands):
            return UNKNOWN
        made = x.Call(x.Module(name, OPERATOR, operands), spread=True)
        if self.is_cpp and not all(each is UNKNOWN or is_builtin(each) for each in operands):
            with self.guard():
                self.refer(made, node, CALLS)
        return made

    def on_binary_expression(self, node: Node) -> Expr:
        """Read a chain of operators from the left, without recursion."""
        chain = [node]
        while (left := chain[-1].child_by_field_name("left")) is not None and left.type == node.type:
            chain.append(left)
        value = self.expr(left)
        for count, link in enumerate(reversed(chain)):
            value = self._binary(link, value if count < _MAX_OPERANDS or is_builtin(value) else UNKNOWN)
        return value

    def _binary(self, node: Node, left: Expr) -> Expr:
        right, sign = self.field(node, "right"), node.child_by_field_name("operator")
        if sign is None or sign.type in ("&&", "||"):
            return BOOL
        if self.is_cpp and not (is_builtin(left) and is_builtin(right)):
            left = self.operator(f"operator{sign.type}", sign, left, right)
        return BOOL if sign.type in _COMPARISONS else left

    def on_assignment_expression(self, node: Node) -> Expr:
        right, left = self.field(node, "right"), self.field(node, "left")
        if type(left) is x.Attr:
            self.mark(left, WRITES)
        sign = node.child_by_field_name("operator")
        if self.is_cpp and sign is not None and not is_builtin(left):
            self.operator(f"operator{sign.type}", sign, left, right)
        return left

    def on_unary_expression(self, node: Node) -> Expr:
        value, sign = self.field(node, "argument"), node.child_by_field_name("operator") or node
        if self.is_cpp and not is_builtin(value):
            self.operator(f"operator{sign.type}", sign, value)
        return BOOL if sign.type == "!" else value

    on_update_expression = on_unary_expression

    def on_pointer_expression(self, node: Node) -> Expr:
        value = self.field(node, "argument")
        if node.children[0].type == "&":
            return pointer(value)
        return self.operator("operator*", node, value) if self.is_cpp and not is_builtin(value) else pointee(value)

    def on_subscript_expression(self, node: Node) -> Expr:
        value = self.field(node, "argument")
        index = self.expr(node.child_by_field_name("index") or nth(node.child_by_field_name("indices"), 0))
        if self.is_cpp and not is_builtin(value):
            return self.operator("operator[]", node, value, index)
        return pointee(value)

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return [UNKNOWN, *[self.expr(each) for each in children(node)]][-1]

    on_comma_expression = on_parenthesized_expression

    def on_conditional_expression(self, node: Node) -> Expr:
        self.field(node, "condition")
        options = [self.field(node, "consequence"), self.field(node, "alternative")]
        return next((each for each in options if each is not UNKNOWN and each != builtin("nullptr")), UNKNOWN)

    def on_cast_expression(self, node: Node) -> Expr:
        self.field(node, "value")
        return self.field(node, "type")

    def on_sizeof_expression(self, node: Node) -> Expr:
        self.descend(node)
        return builtin("unsigned long")

    def on_offsetof_expression(self, node: Node) -> Expr:
        self.attr(self.field(node, "type"), node.child_by_field_name("member"))
        return builtin("unsigned long")

    def on_field_expression(self, node: Node) -> Expr:
        return self._member(node)[0]

    def _member(self, node: Node) -> tuple[Expr, tuple[Expr, ...]]:
        value, name = self.field(node, "argument"), node.child_by_field_name("field")
        sign = node.child_by_field_name("operator")
        if name is None or sign is None or sign.type not in (".", "->"):
            return UNKNOWN, ()
        if sign.type == "->":
            if self.is_cpp and not is_builtin(value):
                self.operator("operator->", sign, value)
            value = pointee(value)
        if name.type == "destructor_name":
            self.operator(DESTRUCTOR, name, value)
            return UNKNOWN, ()
        if name.type == "qualified_identifier":
            with self.guard():
                return self.path(name)
        return self.path(name, ANY, value)

    # Calls and construction

    def on_call_expression(self, node: Node) -> Expr:
        function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        args = children(listed)
        if function is None:
            return UNKNOWN
        while function.type == "parenthesized_expression" and function.named_child_count == 1:
            function = function.named_children[0]
        spelled = text(function.child_by_field_name("name") if function.type in TEMPLATES else function)
        if spelled in _CASTS or function.type == "primitive_type":
            self.descend(listed or function)
            return self.expr(nth(function.child_by_field_name("arguments"), 0) or function)
        type_args: tuple[Expr, ...] = ()
        if function.type == "field_expression":
            callee, type_args = self._member(function)
        elif function.type in ("qualified_identifier", *TEMPLATES):
            callee, type_args = self.path(function)
        else:
            callee = self.expr(function)
        first = len(self.refs)
        if function.type == "identifier" and type(callee) is not x.TypeOf and self.local(spelled) is not None:
            with self.guard():
                return self.call(x.Module("operator()", CALLED, (callee,)), function, args)
        made = self.call(callee, function, args, spread=self._is_open(listed), type_args=type_args)
        if function.type == "identifier" and (spelled in self.macros or reads_as_macro(spelled)):
            for ref in self.refs[first:] if not _ASSERTION(spelled) else ():
                ref.guarded = True
        elif function.type == "identifier" and node.parent is not None and node.parent.type == "expression_statement":
            inside = Scope(IN_ARGUMENTS + spelled, self.scope)
            for ref in self.refs[first:]:
                ref.scope = inside if ref.scope is self.scope else ref.scope
        held = unqualified(type_args[0]) if type_args and x.last_name(callee) in _FACTORIES else UNKNOWN
        if type(made) is x.Call and type(held) is x.Of:
            self.refer(x.Call(held.type, made.args, (), made.spread, held.args, True), function, CALLS)
        return made

    def _is_open(self, listed: Node | None) -> bool:
        """Whether the number of arguments is not known: one is a pack, or some are conditional or were hidden."""
        if listed is None:
            return False
        if self.in_snippet:
            return b"__VA_ARGS__" in (listed.text or b"") or b"..." in (listed.text or b"")
        hidden = self.syntax.hidden
        nearby = hidden[bisect_left(hidden, listed.start_byte, key=lambda each: each.start) :][:1]
        if any(each.start < listed.end_byte and each.role == ARGUMENTS for each in nearby):
            return True
        conditional = b"#" in self.source[listed.start_byte : listed.end_byte] and b"#" not in (listed.text or b"")
        return conditional or any(each.type == "parameter_pack_expansion" for each in listed.named_children)

    def construct(self, value: Expr, node: Node, listed: Node | None) -> None:
        """Make a value of a type that has just been read, from a list in brackets or braces."""
        value = unqualified(value)
        braced = listed is not None and listed.type == "initializer_list"
        keyed = braced and any(each.type == "initializer_pair" for each in children(listed))
        if keyed or not self.is_cpp or type(value) is not x.Of or is_builtin(value):
            if listed is not None:
                self.initialise(value, listed)
            return
        if self.ref_to(value.type) is None:
            self.refer(value.type, node)
        args = children(listed)
        self.call(value.type, node, args, spread=self._is_open(listed), type_args=value.args, new=True)

    def initialise(self, value: Expr, node: Node) -> Expr:
        """Read an initialiser. The keys of a list name the fields of `value`."""
        if node.type != "initializer_list":
            return self.expr(node)
        for at, item in enumerate(children(node)):
            if item.type != "initializer_pair":
                self.initialise(x.Module(str(at), SLOT, (value,)), item)
                continue
            held = value
            for key in item.children_by_field_name("designator"):
                if key.type in ("field_designator", "field_identifier"):
                    held = self.attr(held, nth(key, 0) or key)
                else:
                    self.descend(key)
                    held = pointee(held)
            self.initialise(held, item.child_by_field_name("value") or item.children[-1])
        return value

    def on_initializer_list(self, node: Node) -> None:
        self.initialise(UNKNOWN, node)

    def on_compound_literal_expression(self, node: Node) -> Expr:
        stated = node.child_by_field_name("type") or node
        value = self.type_of(stated) if stated is not node else UNKNOWN
        self.construct(value, stated, node.child_by_field_name("value"))
        return value

    def on_new_expression(self, node: Node) -> Expr:
        self.field(node, "placement")
        self.field(node, "declarator")
        stated = node.child_by_field_name("type")
        value = self.type_of(stated)
        # The stars of `new T*[n]` are not in the tree.
        starred = stated is not None and not self.in_snippet and _STARS(self.source, stated.end_byte)
        value = pointer(value) if starred else value
        self.construct(value, stated or node, node.child_by_field_name("arguments"))
        return pointer(value)

    def on_delete_expression(self, node: Node) -> None:
        self.operator(DESTRUCTOR, node, pointee(self.expr(nth(node, -1))))

    def on_field_initializer(self, node: Node) -> None:
        name, listed = nth(node, 0), nth(node, -1)
        if name is None or listed is None:
            return
        if name.type == "field_identifier" and type(self.local(text(name))) is not x.Var:
            meant = self.refer(x.Name(text(name)), name)
        else:
            meant = self.path(name, TYPE)[0]
        callee = x.Module(x.last_name(meant), CONSTRUCTED, (meant,))
        with self.guard(listed.type == "initializer_list"):
            self.call(callee, name, children(listed), spread=self._is_open(listed))

    def on_lambda_expression(self, node: Node) -> Expr:
        self.take_expected()
        with self.function() as frame:
            for capture in children(node.child_by_field_name("captures")):
                if capture.type == "lambda_capture_initializer":
                    self.bind(text(capture.child_by_field_name("left")), self.field(capture, "right"))
            self.template_parameters(node.child_by_field_name("template_parameters"))
            declarator = node.child_by_field_name("declarator")
            params = self.parameters(declarator).params
            stated = self.trailing_type(declarator)
            self.field(node, "body")
        return x.Func(tuple([param.type for param in params]), stated or either(*frame.returns[:1] or [UNKNOWN]))

    def trailing_type(self, declarator: Node | None) -> Expr | None:
        stated = next((each for each in children(declarator) if each.type == "trailing_return_type"), None)
        return self.expr(nth(stated, 0)) if stated is not None else None


def is_deduced(stated: Node | None) -> bool:
    return stated is not None and stated.type == "placeholder_type_specifier"
