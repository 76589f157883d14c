"""Kotlin's syntax, as the proofs of a harmless edit see it.

`logger.debug { "sent ${mail.to}" }` is a log statement, and only the compiler reads `@Suppress`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.effect_syntax import ALWAYS, Conditional, EffectSyntax, Parameter, PlainCall, Role, Span
from gate.languages.kotlin import repairs
from gate.languages.kotlin.expressions import string_parts
from gate.languages.kotlin.syntax import (
    TYPES,
    after,
    annotation_name,
    annotations_of,
    arguments_of,
    bare,
    modifiers_of,
    parameters_of,
    receiver_of,
)
from gate.languages.nominal.effects import CALLED_BY_THE_JVM, file_of, plain_key
from gate.regex import Regex, lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.relatives import ancestors, enclosing, nodes_in

_LOG = lazy(
    r"(?i:(?:this\.)?(?:[ms]?_?(?:log|logger)|\w+logger|timber))\??\.(?:trace|debug|info|warn|warning|error|log|[vdiwe])|System\.err\.print(?:ln)?"
)
_LOGGER_SOURCE = lazy(r"(?i)log(ger|ging|factory|manager)|\bLog\b")
_PURE_METHODS = ("toString", "isEmpty", "isNotEmpty", "orEmpty")
_FOR_THE_COMPILER = ("Suppress", "SuppressWarnings", "SuppressLint", "OptIn")
_IGNORE_RESULTS = ("forEach", "onEach", "also", "apply", "onSuccess", "onFailure", "launch")
_PASS_ON_A_VALUE = ("block", "if_expression", "when_entry", "when_expression", "try_expression", "catch_block")
_FUNCTIONS = ("function_declaration", "secondary_constructor")
_DECLARES = ("variable_declaration", "parameter", "catch_block", "setter")
_MAKES_A_MAP = ("mapOf", "hashMapOf", "linkedMapOf")
_LEAVES_A_FUNCTION = lazy(rb"\b(return|break|continue|this|it)\b|\$")
_LITERAL_TYPES = {r"\d{1,9}": "Int", r"\d+L": "Long", r"\d+\.\d+": "Double", "true|false": "Boolean", r'".*"': "String"}
_COLLECTION = ("Collection", "Iterable")
_WIDER = {"MutableList": ("List", *_COLLECTION), "List": _COLLECTION, "Set": _COLLECTION, "Collection": ("Iterable",)}


class KotlinEffects(EffectSyntax):
    blocks = frozenset({"block", "lambda_literal"})
    literals = frozenset({"string_literal", "number_literal", "float_literal", "character_literal"})
    reads = frozenset({
        "identifier", "this_expression", "navigation_expression", "parenthesized_expression", "string_content",
        "escape_sequence", "interpolation", "multiline_string_literal",
    })  # fmt: skip
    outcomes = {  # noqa: RUF012
        "null": {"$ == null": True, "$ != null": False},
        "false": {"$": False, "!$": True},
        "true": {"$": True, "!$": False},
    }

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return repairs.parsed(source)

    def definition(self, name: Node) -> Node | None:
        parent = name.parent
        parent = parent.parent if parent is not None and parent.type == "variable_declaration" else parent
        kinds = (*_FUNCTIONS, "class_declaration", "object_declaration", "property_declaration")
        return parent if parent is not None and parent.type in kinds else None

    def body(self, definition: Node) -> Node | None:
        if definition.type == "property_declaration":
            return nth(child(child(definition, "getter"), "function_body"), 0)
        return nth(child(definition, "function_body"), 0) if definition.type in _FUNCTIONS else None

    def conditional(self, node: Node) -> Conditional | None:
        condition, then = node.child_by_field_name("condition"), after(node, ")")
        is_whole = node.type == "if_expression" and condition is not None and then is not None
        return Conditional(condition, then, after(node, "else")) if is_whole and condition and then else None

    def first_conjunct(self, condition: Node) -> Node:
        while condition.type == "binary_expression" and child(condition, "&&"):
            condition = condition.children[0]
        return condition

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        """The last statement of a lambda, or of a branch that gives a value, is its result."""
        if statement.type != "call_expression" or _is_a_result(statement):
            return None
        call, deferred = statement, bare(child(statement, "annotated_lambda"))
        if deferred is not None and (inner := nth(statement, 0)) is not None and inner.type == "call_expression":
            call = inner
        callee = nth(call, 0)
        if callee is None or not _LOG.fullmatch(squeezed(callee)) or not _is_logger(callee):
            return None
        return [*[each.value for each in arguments_of(child(call, "value_arguments"))], *children(deferred)]

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        """A property may have a getter that does more, which `is_more_than_a_logger` is asked about."""
        if node.type == "binary_expression":
            return None if child(node, "/", "%") else children(node)
        if node.type == "unary_expression":
            return children(node) if child(node, "!", "-") else None
        callee = nth(node, 0) if node.type == "call_expression" else None
        if callee is not None and text(nth(callee, -1)) in _PURE_METHODS and squeezed(nth(node, -1)) == "()":
            return [callee]
        return super().parts_read(node)

    def role(self, node: Node) -> Role | None:
        """A caller may pass any parameter of a function by its name. A name in `"$total"` has no node to rename."""
        parent = node.parent
        if node.type == "string_content" and node.prev_sibling is not None and text(node.prev_sibling) == "$":
            return "uses" if text(node).isidentifier() else None
        if node.type != "identifier" or parent is None or parent.type in ("user_type", "this_expression"):
            return None
        is_first = nth(parent, 0) == node
        if parent.type == "navigation_expression" and not is_first:
            return None
        if (parent.type == "value_argument" and nth(parent, -1) != node) or node in _names_in(parent):
            return None
        if parent.type not in _DECLARES:
            return "exposes" if _is_in_a_template(node) else "uses"
        owner = enclosing(node, *_FUNCTIONS, "anonymous_function", "class_body", "lambda_literal", "block")
        is_member = owner is not None and owner.type == "class_body"
        is_passed_by_name = parent.type == "parameter" and owner is not None and owner.type in _FUNCTIONS
        return "exposes" if is_member or is_passed_by_name or _is_in_a_template(node) else "declares"

    def reads_names(self, definition: Node) -> bool:
        """A delegate is told the name of its variable."""
        return any(each.type == "property_delegate" for each in nodes_in(definition))

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        """Java must pass every argument, which is a broken call there. A lambda at the end must stay at the end."""
        listed = parameters_of(definition)
        if definition.type != "function_declaration" or not _stands_alone(definition):
            return None
        if any(each.is_variadic or each.modifiers or "->" in text(each.type) for each in listed):
            return None
        return [Parameter(text(p.name), p.node, p.type, text(p.default) if p.default else None) for p in listed]

    def separators_of(self, parameters: Sequence[Node]) -> Sequence[Node]:
        """The grammar puts a default beside its parameter."""
        marks = [each.next_sibling for each in parameters if each.next_sibling and each.next_sibling.type == "="]
        return [part for each in marks if each is not None and each.next_sibling for part in (each, each.next_sibling)]

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        (was, _, old_items), (now, _, new_items) = (squeezed(each).partition("<") for each in (old_type, new_type))
        function, name = enclosing(new_type, *_FUNCTIONS), text(nth(new_type.parent, 0))
        body = self.body(function) if function is not None else None
        if body is None or old_items != new_items or now not in _WIDER.get(was, ()) or f"${name}" in text(body):
            return False
        uses = [each for each in nodes_in(body) if text(each) == name and self.role(each) is not None]
        return all(each.parent is not None and each.parent.type == "for_statement" for each in uses)

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        marks = [each for each in nodes_in(definition) if each.type == "annotation"]
        found = [each.byte_range for each in marks if annotation_name(each) in _FOR_THE_COMPILER]
        for local in (
            each for each in nodes_in(definition) if each.type == "property_declaration" and each != definition
        ):
            variable = child(local, "variable_declaration")
            stated, colon = child(variable, *TYPES), child(variable, ":")
            if stated is not None and colon is not None and _type_of(after(local, "=")) == squeezed(stated):
                found.append((colon.start_byte, stated.end_byte))
        return sorted(found)

    def plain_call(self, node: Node) -> PlainCall | None:
        """Only of a private function without overloads, whose arguments keep their types and names their meaning."""
        name, listed = nth(node, 0), arguments_of(child(node, "value_arguments"))
        if node.type != "call_expression" or name is None or node.named_child_count != 2 or any(a.name for a in listed):
            return None
        caller = enclosing(node, *_FUNCTIONS, "lambda_literal")
        siblings = children(caller.parent) if caller is not None and caller.type in _FUNCTIONS else []
        helper = next((each for each in siblings if text(each.child_by_field_name("name")) == text(name)), None)
        parameters = self.parameters(helper) if helper is not None else None
        if caller is None or helper is None or parameters is None or receiver_of(helper) or receiver_of(caller):
            return None
        stated = {text(each.name): squeezed(each.type) for each in parameters_of(caller)}
        own = {
            text(each) for each in nodes_in(caller) if each.parent and each.parent.type in _DECLARES and self.role(each)
        }
        given = [stated.get(text(each.value)) or _type_of(each.value) for each in listed]
        free = {text(each) for each in nodes_in(helper) if self.role(each) == "uses"} - {p.name for p in parameters}
        result = after(helper, ":")
        keeps_type = result is None or squeezed(result) == squeezed(after(caller, ":"))
        is_same = given == [squeezed(each.type) for each in parameters] and own.isdisjoint(free) and keeps_type
        return PlainCall(name, [each.value for each in listed]) if is_same else None

    def result(self, definition: Node) -> Node | None:
        body = self.body(definition) if modifiers_of(definition) <= {"private", "internal"} else None
        if body is not None and body.type == "block":
            only = nth(body, 0) if len(children(body)) == 1 else None
            body = nth(only, 0) if only is not None and only.type == "return_expression" else None
        return body if body is not None and not _LEAVES_A_FUNCTION.search(body.text or b"") else None

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        body = self.body(definition) if modifiers_of(definition) <= {"private", "internal"} else None
        is_plain = body is not None and body.type == "block" and not _LEAVES_A_FUNCTION.search(body.text or b"")
        return children(body) if is_plain else None

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        table = after(definition, "=") if definition.type == "property_declaration" else None
        if table is None or table.type != "call_expression" or text(nth(table, 0)) not in _MAKES_A_MAP:
            return None
        listed = [each.value for each in arguments_of(child(table, "value_arguments"))]
        pairs = [each for each in listed if each.type == "infix_expression" and text(nth(each, 1)) == "to"]
        found = {key: each.parent or each for each in pairs if (key := _key(nth(each, 0))) is not None}
        return found if len(found) == len(listed) else None

    def key_read(self, name: Node) -> str | None:
        table = name.parent if name.parent is not None and nth(name.parent, 0) != name else name
        index = table.parent if table is not None and nth(table.parent, 0) == table else None
        is_read = index is not None and index.type == "index_expression" and index.named_child_count == 2
        is_written = (
            index is not None
            and index.parent is not None
            and index.parent.type == "assignment"
            and nth(index.parent, 0) == index
        )
        return _key(nth(index, 1)) if is_read and not is_written else None

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        return ALWAYS if member.name in CALLED_BY_THE_JVM else None

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        name = re.escape(enum)
        walks = rf"\b{name}\s*(\.|::)\s*(entries|getEntries|values|valueOf|class)\b"
        walks += rf"|(?<![.\w])(values\(\)|entries\b)|<{name}>\("
        return re.compile(walks + (r"|\bordinal\b" if shifts_others else ""))


def _names_in(parent: Node) -> list[Node | None]:
    """The identifiers of a node that name no variable."""
    infix = nth(parent, 1) if parent.type == "infix_expression" else None
    return [infix, parent.child_by_field_name("name"), parent.child_by_field_name("label")]


def _is_in_a_template(name: Node) -> bool:
    """Whether the function has `"$name and more"`, where the name is only a part of its node."""
    function = next((each for each in reversed([*ancestors(name)]) if each.type in _FUNCTIONS), None)
    strings = (
        [each for each in nodes_in(function) if each.type == "string_literal"]
        if function and "$" in text(function)
        else []
    )
    parts = [part for each in strings for part in string_parts(each) if isinstance(part, tuple)]
    return any(word == text(name) and text(node) != word for word, node in parts)


def _is_a_result(node: Node) -> bool:
    """Whether a statement gives its value to a lambda, or to an `if`, `when` or `try` whose own value is used."""
    for holder in ancestors(node):
        if holder.type in ("block", "lambda_literal") and nth(holder, -1) != node:
            return False
        if holder.type == "lambda_literal":
            call = (
                enclosing(holder, "call_expression")
                if holder.parent and holder.parent.type == "annotated_lambda"
                else None
            )
            return text(nth(call, 0)).rpartition(".")[2] not in _IGNORE_RESULTS
        if holder.type not in _PASS_ON_A_VALUE:
            return node.type != "block"
        node = holder
    return False


def _is_logger(callee: Node) -> bool:
    """It is named like one, and the file does not declare it as something else, such as `val log: Ledger`."""
    name = re.escape(squeezed(nth(callee, 0)).removeprefix("this."))
    declared = re.findall(rf"\b{name}\s*(?::|=(?!=)|by\b)(.*)", text(file_of(callee)))
    return all(map(_LOGGER_SOURCE.search, declared))


def _stands_alone(function: Node) -> bool:
    """Whether a function has no overload, overrides nothing and cannot be overridden, and no framework calls it."""
    name, holder = text(function.child_by_field_name("name")), function.parent
    same = [each for each in children(holder) if text(each.child_by_field_name("name")) == name]
    is_plain = all(annotation_name(each) in (*_FOR_THE_COMPILER, "JvmOverloads") for each in annotations_of(function))
    is_in_interface = holder is not None and child(holder.parent, "interface") is not None
    return (
        same == [function]
        and is_plain
        and not is_in_interface
        and modifiers_of(function) <= {"private", "internal", "public", "suspend"}
    )


def _type_of(value: Node | None) -> str | None:
    """The type of a literal. `Cart()` may be a function that gives another."""
    is_literal = value is not None and ("literal" in value.type or value.type == "identifier")
    return next(
        (type_ for form, type_ in _LITERAL_TYPES.items() if is_literal and re.fullmatch(form, text(value))), None
    )


def _key(node: Node | None) -> str | None:
    return plain_key(node) if "$" not in text(node) else None


EFFECTS = KotlinEffects()
