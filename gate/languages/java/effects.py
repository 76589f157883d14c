"""Java's syntax, as the proofs of a harmless edit see it.

`log.atInfo().log("sent {}", mail.to)` is a log statement, and only the compiler reads `@Override`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.effect_syntax import ALWAYS, Parameter, PlainCall, Span
from gate.languages.java.types import ANNOTATIONS
from gate.languages.nominal.effects import (
    CALLED_BY_THE_JVM,
    FUNCTIONS,
    NominalEffects,
    file_of,
    is_field,
    namesakes,
    plain_key,
)
from gate.regex import Regex, lazy
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text
from gate.syntax.parsing import parse
from gate.syntax.relatives import enclosing, nodes_in

_LOG = lazy(
    r"(trace|debug|info|warn|error)[fv]?|warning|severe|config|fine|finer|finest|log|[vdiwe]"
    r"|at[A-Z]\w+(\.(addKeyValue|addArgument|addMarker|setMessage|setCause|withCause|withThrowable))*\.log"
)
"""The names of the calls that follow a logger, joined by dots."""
_ASKS_FOR_A_LEVEL = lazy(r"is\w*(Enabled|Loggable)")
_PURE_METHODS = frozenset(
    {"size", "length", "isEmpty", "toString", "name", "getClass", "getSimpleName", "getMessage", "getCause"}
)
_PURE_FUNCTIONS = frozenset(
    {"String.valueOf", "String.format", "Arrays.toString", "Objects.toString", "Map.entry", "List.of", "Set.of"}
)
_FOR_THE_COMPILER = ("Override", "SuppressWarnings", "SafeVarargs", "SuppressFBWarnings", "CanIgnoreReturnValue")
_PARAMETERS = ("formal_parameter", "spread_parameter")
_DECLARES = (
    "variable_declarator", "formal_parameter", "catch_formal_parameter", "enhanced_for_statement", "resource",
    "instanceof_expression",
)  # fmt: skip
_LABELS = ("labeled_statement", "break_statement", "continue_statement", "scoped_identifier")
_COLLECTION = ("Collection", "Iterable")


class JavaEffects(NominalEffects):
    string_type, boolean_type, result_field = "String", "boolean", "type"
    blocks = frozenset({"block", "constructor_body", "switch_block_statement_group"})
    scopes = frozenset({
        *FUNCTIONS, "block", "switch_block", "for_statement", "enhanced_for_statement", "catch_clause",
        "lambda_expression", "class_body",
    })  # fmt: skip
    literals = frozenset({
        "string_literal", "character_literal", "decimal_integer_literal", "hex_integer_literal",
        "decimal_floating_point_literal", "true", "false", "null_literal",
    })  # fmt: skip
    reads = frozenset({
        "identifier", "this", "field_access", "parenthesized_expression", "binary_expression", "unary_expression",
        "ternary_expression", "string_fragment", "multiline_string_fragment", "escape_sequence", "class_literal",
        "type_identifier",
    })  # fmt: skip
    wider_types = {  # noqa: RUF012
        "ArrayList": ("List", *_COLLECTION),
        "LinkedList": ("List", *_COLLECTION),
        "HashSet": ("Set", *_COLLECTION),
        "List": _COLLECTION,
        "Set": _COLLECTION,
        "Collection": ("Iterable",),
    }

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return parse("java", source)

    def modifiers(self, declaration: Node) -> set[str]:
        listed = children(child(declaration, "modifiers"))
        words = {each.type for each in getattr(child(declaration, "modifiers"), "children", ()) if not each.is_named}
        return words if all(map(_is_for_the_compiler, listed)) else words | {"@"}

    def has_bases(self, type_: Node) -> bool:
        return type_.type != "class_declaration" or child(type_, "superclass", "super_interfaces") is not None

    def is_sealed(self, method: Node, owner: Node) -> bool:
        words = self.modifiers(method)
        is_final = "final" in words | self.modifiers(owner) and not self.has_bases(owner)
        return is_final or "private" in words or ("static" in words and not child(owner, "superclass"))

    def value(self, declarator: Node) -> Node | None:
        return declarator.child_by_field_name("value") if declarator.type == "variable_declarator" else None

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        node = nth(statement, 0) if statement.type == "expression_statement" else None
        names: list[str] = []
        arguments: list[Node] = []
        while node is not None and node.type == "method_invocation":
            names.insert(0, _name(node))
            arguments += map(_supplied, _arguments(node))
            node = node.child_by_field_name("object")
        if squeezed(node) == "System.err" and names in (["print"], ["println"], ["printf"]):
            return arguments
        return arguments if _LOG.fullmatch(".".join(names)) and self.is_logger(node) else None

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if node.type != "method_invocation":
            return super().parts_read(node)
        name, receiver, arguments = _name(node), node.child_by_field_name("object"), _arguments(node)
        is_pure = _callee(node) in _PURE_FUNCTIONS
        if name == "entry" and receiver is None:
            is_pure = b"import static java.util.Map.entry;" in (file_of(node).text or b"")
        if is_pure or (_ASKS_FOR_A_LEVEL.fullmatch(name) and self.is_logger(receiver)):
            return arguments
        declared = [each for each in namesakes(name, file_of(node)) if each.type in FUNCTIONS]
        if arguments or not all(map(self._is_a_getter, declared)):
            return None
        # `getId()` may count up as well as read, unless this file shows its body.
        owner = self._type_of_receiver(node, receiver)
        is_shown = any(_name(enclosing(each, "class_declaration")) == owner for each in declared)
        return ([receiver] if receiver is not None else []) if is_shown or name in _PURE_METHODS else None

    def _type_of_receiver(self, call: Node, receiver: Node | None) -> str | None:
        is_own = receiver is None or receiver.type == "this"
        return _name(enclosing(call, "class_declaration")) if is_own else self.type_of(receiver)

    def _is_a_getter(self, method: Node) -> bool:
        return re.fullmatch(r"(this\.)?\w+", text(self.result(method))) is not None

    def is_variable(self, node: Node) -> bool:
        parent = node.parent
        if node.type != "identifier" or parent is None or parent.type in _LABELS or is_field(node, "field", "key"):
            return False
        if parent.type == "method_reference":
            return parent.children[0] == node
        return parent.type in _DECLARES or not is_field(node, "name")

    def is_declared(self, name: Node) -> bool:
        kind = name.parent.type if name.parent is not None else ""
        is_bare = kind in ("inferred_parameters", "type_pattern", "record_pattern_component")
        return is_bare or is_field(name, "parameters") or (kind in _DECLARES and is_field(name, "name"))

    def is_exposed(self, name: Node) -> bool:
        """A framework binds by name the parameters of a constructor, and of a method that is annotated anywhere."""
        body = enclosing(name, "class_body")
        if body is not None and enclosing(body, *FUNCTIONS):
            return True  # In an anonymous class, a name may be a field's.
        parameter = enclosing(name, *_PARAMETERS)
        method = enclosing(name, *FUNCTIONS, "lambda_expression")
        if parameter is None or method is None or method.type == "lambda_expression":
            return False
        owner = body.parent if body is not None else None
        if method.type != "method_declaration" or owner is None or "@" in self.modifiers(method):
            return True
        is_inherited = self.has_bases(owner) and self.modifiers(method).isdisjoint({"private", "static"})
        is_managed = "@" in self.modifiers(owner) and "public" in self.modifiers(method)
        return is_inherited or is_managed or "@" in self.modifiers(parameter)

    def reads_names(self, definition: Node) -> bool:
        return b"\\u" in (definition.text or b"")  # An escape can spell a name.

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        listed = children(definition.child_by_field_name("parameters"))
        if definition.type != "method_declaration" or not self.stands_alone(definition):
            return None
        if any(each.type != "formal_parameter" or child(each, "dimensions") for each in listed):
            return None
        return [Parameter(_name(each), each, each.child_by_field_name("type")) for each in listed]

    def is_read_as_a_sequence(self, use: Node) -> bool:
        parent = use.parent
        if parent is not None and parent.type == "enhanced_for_statement":
            return True
        return is_field(use, "object") and _name(parent) in ("size", "isEmpty", "contains", "stream", "forEach")

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        found = []
        for node in nodes_in(definition):
            if node.type in ANNOTATIONS and _is_for_the_compiler(node):
                found.append(node.byte_range)
            elif node.type == "modifiers" and node.parent is not None and _may_be_final(node.parent, definition):
                found += [each.byte_range for each in all_of(node, "final")]
        return found

    def own_call(self, node: Node) -> PlainCall | None:
        name = node.child_by_field_name("name") if node.type == "method_invocation" else None
        is_own = name is not None and text(node.child_by_field_name("object")) in ("", "this")
        return PlainCall(name, _arguments(node)) if name is not None and is_own else None

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        """Those of `Map.of("a", 1)` are given by their keys."""
        declarators = all_of(definition, "variable_declarator")
        table = self.value(declarators[0]) if len(declarators) == 1 else None
        listed = _arguments(table)
        if _callee(table) == "Map.of":
            keys: Sequence[Node | None] = listed[::2]
            listed = listed[::2]
        elif _callee(table) == "Map.ofEntries" and all(_callee(each) in ("Map.entry", ".entry") for each in listed):
            keys = [nth(each.child_by_field_name("arguments"), 0) for each in listed]
        else:
            return None
        found = {key: each for key, each in zip(map(plain_key, keys), listed, strict=True) if key is not None}
        return found if len(found) == len(listed) else None

    def entry_items(self, entry: Node) -> Sequence[Node]:
        listed = children(entry.parent)
        return [entry] if entry.type == "method_invocation" else listed[listed.index(entry) :][:2]

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        return ALWAYS if member.name in CALLED_BY_THE_JVM else None

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        name = re.escape(enum)
        walks = rf"\b{name}\s*(\.|::)\s*(values|valueOf|class)\b|(?<![.\w])values\(\)"
        return re.compile(walks + (r"|\bordinal\b" if shifts_others else ""))

    def key_read(self, name: Node) -> str | None:
        table = name.parent if name.parent is not None and is_field(name, "field") else name
        is_get = is_field(table, "object") and _name(table.parent) in ("get", "getOrDefault", "containsKey")
        return plain_key(next(iter(_arguments(table.parent)), None)) if is_get else None


def _name(node: Node | None) -> str:
    return text(node.child_by_field_name("name")) if node is not None else ""


def _callee(call: Node | None) -> str:
    """`Map.of`, also for `java.util.Map.of(...)`."""
    receiver = squeezed(call.child_by_field_name("object")) if call is not None else ""
    return f"{receiver.removeprefix('java.util.')}.{_name(call)}"


def _arguments(call: Node | None) -> list[Node]:
    return children(call.child_by_field_name("arguments")) if call is not None else []


def _supplied(argument: Node) -> Node:
    """The message of `() -> "sent " + id`."""
    body = argument.child_by_field_name("body") if argument.type == "lambda_expression" else None
    return body or argument


def _is_for_the_compiler(annotation: Node) -> bool:
    return annotation.is_extra or _name(annotation).removeprefix("java.lang.") in _FOR_THE_COMPILER


def _may_be_final(declaration: Node, definition: Node) -> bool:
    """`final` can make a local a constant, which `==` on strings and the type of `a ? 'x' : n` can tell."""
    if declaration.type != "local_variable_declaration":
        return declaration.type in (*_PARAMETERS, "catch_formal_parameter", "enhanced_for_statement", "resource")
    parts = [each for declarator in all_of(declaration, "variable_declarator") for each in nodes_in(declarator)]
    if any(each.type == "argument_list" for each in parts):
        return True
    stated, source = text(declaration.child_by_field_name("type")), text(definition)
    compares = stated in ("String", "var") and re.search(r"[=!]=(?!\s*(null|\d))", source)
    return not compares and not (stated in ("int", "var") and "?" in source)


EFFECTS = JavaEffects()
