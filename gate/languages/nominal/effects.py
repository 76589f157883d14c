"""What Java and C# share, as the proofs of a harmless edit see them.

Types convert values in both: with `long twice(long n)`, `twice(count)` is not `count * 2` if `count` is an `int`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.languages.effect_syntax import Conditional, EffectSyntax, PlainCall, Role
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.relatives import ancestors, enclosing, nodes_in

FUNCTIONS = ("method_declaration", "constructor_declaration")
CALLED_BY_THE_JVM = ("equals", "hashCode", "toString", "readObject", "writeObject", "readResolve")
"""Collections, string building and serialisation call these, though no source does."""
_LOGGER_NAME = lazy(r"(?:this\.)?((?:[ms]?_)?(?:log|logger)|\w+logger|timber)", re.IGNORECASE)
_LOGGER_TYPE = lazy(r"([\w.]+\.)?(I?Log|I?Logger|FluentLogger|XLogger|var)(<.*>)?\??")
_SERIALISES = lazy(rb"(?i)json|xml|yaml|csv|seriali[sz]|marshal|mapper|reflect|fields\(|controller|mapping")
_LEAVES_A_FUNCTION = lazy(rb"\b(return|yield|await|goto|using|stackalloc|ref|nameof|ThrowIf\w*)\b")
_TESTS = ("==", "!=", "<", "<=", ">", ">=")
_ARITHMETIC = ("+", "-", "*", "/", "%")
_NUMBERS = ("int", "long", "float", "double")
"""Each converts to those after it."""
_LITERAL_TYPES = {
    r"\d{1,9}": "int",
    r"\d+[lL]": "long",
    r"\d+\.\d+[dD]?": "double",
    r"[\d.]+[fF]": "float",
    r"[\d.]+[mM]": "decimal",
}


def file_of(node: Node) -> Node:
    return [node, *ancestors(node)][-1]


def is_field(node: Node, *fields: str) -> bool:
    """Whether `node` is one of these parts of its parent."""
    parent = node.parent
    return parent is not None and any(node in parent.children_by_field_name(each) for each in fields)


def namesakes(name: str, root: Node) -> list[Node]:
    """The declarations under `root` that have this name."""
    source, found = root.text or b"", []
    for match in re.finditer(rb"\b%s\b" % re.escape(name.encode()), source):
        node = root.descendant_for_byte_range(root.start_byte + match.start(), root.start_byte + match.end())
        parent = node.parent if node is not None and is_field(node, "name") else None
        if parent is not None and parent.type.endswith(("_declaration", "_declarator", "parameter", "_statement")):
            found.append(parent)
    return found


def plain_key(node: Node | None) -> str | None:
    """A plain string or a decimal number. An escape could spell one key in two ways."""
    return text(node) if re.fullmatch(r'"[^"\\]*"|0|[1-9]\d*', text(node)) else None


class NominalEffects(EffectSyntax):
    string_type = ""
    boolean_type = ""
    result_field = ""
    """The field of a method that holds its return type."""
    scopes: frozenset[str] = frozenset()
    """The types of the nodes at whose end a local goes out of scope."""
    wider_types: Mapping[str, Sequence[str]] = {}
    """By a standard collection: the interfaces that it implements."""

    def is_variable(self, node: Node) -> bool:
        """Whether a node is a name that may be a variable's."""
        raise NotImplementedError

    def is_declared(self, name: Node) -> bool:
        raise NotImplementedError

    def is_exposed(self, name: Node) -> bool:
        raise NotImplementedError

    def modifiers(self, declaration: Node) -> set[str]:
        """Its keywords, and "@" if it has an annotation or attribute that a framework may read."""
        raise NotImplementedError

    def has_bases(self, type_: Node) -> bool:
        """Whether a type may have members that its declaration does not show."""
        raise NotImplementedError

    def own_call(self, node: Node) -> PlainCall | None:
        """A call of `f(a)` or `this.f(a)`, whatever `f` is."""
        raise NotImplementedError

    def value(self, declarator: Node) -> Node | None:
        raise NotImplementedError

    def is_read_as_a_sequence(self, use: Node) -> bool:
        """Whether a use of a collection means the same through any of its interfaces."""
        raise NotImplementedError

    def may_change_a_copy(self, use: Node, type_: str) -> bool:
        return False

    def definition(self, name: Node) -> Node | None:
        parent = name.parent
        if parent is not None and parent.type == "variable_declarator":
            return enclosing(parent, "field_declaration")
        kinds = (*FUNCTIONS, "class_declaration", "property_declaration")
        return parent if parent is not None and parent.type in kinds else None

    def body(self, definition: Node) -> Node | None:
        if definition.type == "property_declaration":
            return child(definition, "arrow_expression_clause", "accessor_list")
        return definition.child_by_field_name("body") if definition.type in FUNCTIONS else None

    def conditional(self, node: Node) -> Conditional | None:
        if node.type not in ("if_statement", "ternary_expression", "conditional_expression"):
            return None
        condition, then, otherwise = map(node.child_by_field_name, ("condition", "consequence", "alternative"))
        if condition is None or then is None:
            return None
        # `using var file = ...` ends with its block, and `a ? 1 : 2.0` converts the branch that it takes.
        if any(child(each, "using") for branch in (then, otherwise) for each in children(branch)):
            return None
        if node.type != "if_statement" and not self._are_of_one_type(then, otherwise):
            return None
        return Conditional(condition, then, otherwise)

    def _are_of_one_type(self, one: Node, other: Node | None) -> bool:
        return self.type_of(one) is not None and self.type_of(one) == self.type_of(other)

    def first_conjunct(self, condition: Node) -> Node:
        while condition.type == "binary_expression" and child(condition, "&&"):
            condition = condition.children[0]
        return condition

    def is_logger(self, receiver: Node | None) -> bool:
        """It is named like one, and the file does not declare it as something else, such as `Ledger log`."""
        named = _LOGGER_NAME.fullmatch(squeezed(receiver))
        if receiver is None or named is None:
            return False
        return all(_LOGGER_TYPE.fullmatch(_stated(each)) for each in namesakes(named[1], file_of(receiver)))

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if child(node, "++", "--"):
            return None
        # A division by zero throws.
        if child(node, "/", "%") and not re.fullmatch(r"[1-9][\d._]*\w?", text(node.child_by_field_name("right"))):
            return None
        return super().parts_read(node)

    def role(self, node: Node) -> Role | None:
        if not self.is_variable(node):
            return None
        if self.is_exposed(node):
            return "exposes"
        return "declares" if self.is_declared(node) or (_is_assigned(node) and self._local(node)) else "uses"

    def _local(self, use: Node) -> Node | None:
        """The name in the declaration of the local or parameter that `use` means."""
        function = enclosing(use, *FUNCTIONS, "property_declaration")
        found = None
        for each in namesakes(text(use), function) if function is not None else ():
            name = each.child_by_field_name("name")
            scope = each if each.type in self.scopes else enclosing(each, *self.scopes)
            is_in_scope = scope is not None and each.start_byte <= use.start_byte < scope.end_byte
            if name is not None and is_in_scope and self.is_declared(name):
                found = name
        return found

    def type_of(self, node: Node | None, depth: int = 0) -> str | None:
        """The type of an expression as the source would spell it, where the function's own text shows it."""
        if node is None or depth > 20:
            return None
        if node.type == "parenthesized_expression":
            return self.type_of(nth(node, 0), depth + 1)
        if node.type in ("string_literal", "verbatim_string_literal"):
            return self.string_type if text(node).endswith('"') else None
        if text(node) in ("true", "false"):
            return self.boolean_type
        if node.type in self.literals:
            return next((type_ for form, type_ in _LITERAL_TYPES.items() if re.fullmatch(form, text(node))), None)
        if node.type in ("object_creation_expression", "cast_expression"):
            stated = squeezed(node.child_by_field_name("type"))
            return None if "<>" in stated or "&" in stated or child(node, "class_body") else stated
        if node.type == "binary_expression":
            left, right = (self.type_of(node.child_by_field_name(each), depth + 1) for each in ("left", "right"))
            return self._operation_type(text(node.child_by_field_name("operator")), left, right)
        declarator = name.parent if node.type == "identifier" and (name := self._local(node)) else None
        if declarator is None or child(declarator, "dimensions"):
            return None
        stated = _stated(declarator)
        return self.type_of(self.value(declarator), depth + 1) if stated == "var" else stated or None

    def _operation_type(self, operator: str, left: str | None, right: str | None) -> str | None:
        if operator == "+" and self.string_type in (left, right):
            return self.string_type
        if left in _NUMBERS and right in _NUMBERS:
            widest = max(left, right, key=_NUMBERS.index)
            return self.boolean_type if operator in _TESTS else widest if operator in _ARITHMETIC else None
        is_logical = operator in ("&&", "||") and left == self.boolean_type
        return left if left == right and (is_logical or (left == "decimal" and operator in _ARITHMETIC)) else None

    def inferable_types(self, definition: Node) -> Sequence[Node]:
        body, found = self.body(definition), []
        for node in nodes_in(body) if body is not None else ():
            stated = node.child_by_field_name("type")
            if stated is not None and node.type in ("local_variable_declaration", "variable_declaration"):
                declarators = [each for each in node.children if each.type == "variable_declarator"]
                if len(declarators) == 1 and self.type_of(self.value(declarators[0])) == squeezed(stated):
                    found.append(stated)
        return found

    def stands_alone(self, method: Node) -> bool:
        """Whether a method has no overload, overrides nothing and cannot be overridden, and no framework calls it."""
        owner = method.parent.parent if method.parent is not None else None
        if owner is None or "@" in self.modifiers(method):
            return False
        same = namesakes(text(method.child_by_field_name("name")), owner)
        return [each for each in same if each.type in FUNCTIONS] == [method] and self.is_sealed(method, owner)

    def is_sealed(self, method: Node, owner: Node) -> bool:
        raise NotImplementedError

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        """`List<A>` to `Iterable<A>`. Not `int` to `long`, which overflows elsewhere and picks other overloads."""
        (was, _, old_items), (now, _, new_items) = (squeezed(each).partition("<") for each in (old_type, new_type))
        method, parameter = enclosing(new_type, *FUNCTIONS), new_type.parent
        body = self.body(method) if method is not None else None
        if body is None or parameter is None or old_items != new_items or now not in self.wider_types.get(was, ()):
            return False
        name = text(parameter.child_by_field_name("name"))
        uses = (each for each in nodes_in(body) if self.is_variable(each) and text(each) == name)
        return all(map(self.is_read_as_a_sequence, uses))

    def plain_call(self, node: Node) -> PlainCall | None:
        """Only a call whose arguments and result keep their types, of a helper whose names the caller does not hide."""
        call, caller = self.own_call(node), enclosing(node, *FUNCTIONS)
        if call is None or caller is None or caller.parent is None:
            return None
        helper = next((each for each in namesakes(text(call.name), caller.parent) if each.type in FUNCTIONS), None)
        parameters, body = (self.parameters(helper), self.body(helper)) if helper is not None else (None, None)
        if helper is None or parameters is None or body is None or helper.child_by_field_name("type_parameters"):
            return None
        types = {each.name: squeezed(each.type) for each in parameters}
        if list(types.values()) != [self.type_of(each) for each in call.arguments]:
            return None
        hidden = {text(each) for each in nodes_in(caller) if self.is_variable(each) and self.is_declared(each)}
        for use in filter(self.is_variable, nodes_in(body)):
            if text(use) in types:
                if self.may_change_a_copy(use, types[text(use)]):
                    return None
            elif text(use) in hidden:
                return None
        result, stated = self.result(helper), squeezed(helper.child_by_field_name(self.result_field))
        return call if result is None or stated in (self.type_of(result), self._expected(node)) else None

    def _expected(self, value: Node) -> str | None:
        """The type that a declaration or a `return` converts a value to."""
        parent = value.parent
        if parent is not None and parent.type == "variable_declarator":
            return _stated(parent)
        function = enclosing(value, *FUNCTIONS, "lambda_expression", "local_function_statement")
        if parent is None or function is None or parent.type not in ("return_statement", "arrow_expression_clause"):
            return None
        return squeezed(function.child_by_field_name(self.result_field))

    def _runs_at_once(self, definition: Node) -> bool:
        return self.modifiers(definition) <= {"private", "internal", "protected", "public", "static", "final"}

    def result(self, definition: Node) -> Node | None:
        body = self.body(definition) if self._runs_at_once(definition) else None
        only = body if body is None or body.type == "arrow_expression_clause" else nth(body, 0)
        if only is None or len(children(body)) != 1 or only.type not in ("return_statement", "arrow_expression_clause"):
            return None
        value = nth(only, 0)
        return value if value is not None and not _LEAVES_A_FUNCTION.search(value.text or b"") else None

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        body = self.body(definition) if self._runs_at_once(definition) else None
        is_plain = body is not None and body.type == "block" and not _LEAVES_A_FUNCTION.search(body.text or b"")
        return children(body) if is_plain else None

    def is_order_free(self, definition: Node, uses: Sequence[Node]) -> bool:
        """A plain class whose fields are private, start as constants, and are shown to no serialiser."""
        if definition.type != "class_declaration" or self.has_bases(definition) or "@" in self.modifiers(definition):
            return False
        for member in children(definition.child_by_field_name("body")):
            words = self.modifiers(member)
            is_getter = re.match(r"(get|is)[A-Z]", text(member.child_by_field_name("name")))
            if "@" in words or is_getter or member.type == "property_declaration":
                return False
            if member.type == "field_declaration":
                values = [self.value(each) for each in nodes_in(member) if each.type == "variable_declarator"]
                if "public" in words or any(each is not None and each.type not in self.literals for each in values):
                    return False
        return not any(_SERIALISES.search(root.text or b"") for root in {*map(file_of, [definition, *uses])})


def _stated(declarator: Node) -> str:
    """The type that a parameter, a variable or a property is declared with."""
    typed = declarator.parent if declarator.type == "variable_declarator" else declarator
    if typed is None or typed.type == "spread_parameter":
        return ""
    return squeezed(typed.child_by_field_name("type"))


def _is_assigned(name: Node) -> bool:
    parent = name.parent
    if parent is not None and parent.type in ("parenthesized_expression", "tuple_expression", "argument"):
        return child(parent, "ref", "out") is not None or _is_assigned(parent)
    is_left = parent is not None and parent.type == "assignment_expression" and is_field(name, "left")
    return is_left or child(parent, "++", "--") is not None
