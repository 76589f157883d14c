"""The syntax of C and C++, as the proofs of a harmless edit see it.

`fprintf(stderr, "%d", n);` is a log statement, and the `n` of `int n = 0;` declares a local.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from tree_sitter import Node

from gate.languages.cpp import effect_helpers, effect_logs, effect_members
from gate.languages.cpp.effect_nodes import declared_name, is_c, parameter_list, spelled_type
from gate.languages.cpp.tokens import looks_like_macro, words
from gate.languages.effect_syntax import Conditional, EffectSyntax, Parameter, PlainCall, Role
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.parsing import parse
from gate.syntax.relatives import enclosing

_EXPORT_MACRO = lazy(rb"^(?:static |inline )*([A-Z][A-Z\d_]+) (?=(?:\w+[ *&\r\n]+)+[\w:]+\()", re.MULTILINE)
"""The `API` of `API int run(void)`, which the grammar cannot read."""
_READS_NAMES = lazy(rb"#\s*(define|undef|pragma|include)|\b(_Pragma|_*asm_*|nameof)\b")
_NOT_PLAIN = lazy(rb"\b(virtual|override|final|operator|__PRETTY_FUNCTION__|__FUNCSIG__)\b")
_DEFAULTS = {
    "int": r"-?\d{1,9}", "double": r"-?\d+\.\d+", "float": r"-?\d+\.\d+f", "bool": "true|false", "constchar*": '".*"'
}  # fmt: skip
"""By type: the literals that it holds unconverted. With `double by = 2`, `n / by` is not `n / 2`."""
_STRING_MAP = lazy(r"(std::)?(unordered_)?map<(std::)?string(_view)?,.*")
_FALSE = {"$": False, "!$": True}
_NULL = _FALSE | {f"$ {test} {null}": test == "==" for test in ("==", "!=") for null in ("nullptr", "NULL")}


class CppEffects(EffectSyntax):
    blocks = frozenset({"compound_statement"})
    literals = words("number_literal string_literal char_literal true false null")
    outcomes = {"nullptr": _NULL, "NULL": _NULL, "false": _FALSE, "true": {"$": True, "!$": False}}  # noqa: RUF012

    def parse(self, source: bytes, dialect: str) -> Node | None:
        """The plain grammar's tree, so that no directive or macro inside a function is hidden from a proof."""
        code = _EXPORT_MACRO.sub(lambda found: found[0].replace(found[1], b" " * len(found[1])), source)
        return parse("c" if dialect == "c" else "cpp", code)

    def definition(self, name: Node) -> Node | None:
        node = name.parent
        while node is not None and (node.type.endswith("declarator") or node.type == "qualified_identifier"):
            node = node.parent
        return node if node is not None and node.type in ("function_definition", "declaration") else None

    def body(self, definition: Node) -> Node | None:
        return definition.child_by_field_name("body")

    def conditional(self, node: Node) -> Conditional | None:
        """Not `a ? b : c`, which converts one branch to the other's type, nor a branch whose end destroys a local."""
        condition, then = node.child_by_field_name("condition"), node.child_by_field_name("consequence")
        if node.type != "if_statement" or condition is None or then is None or len(children(condition)) != 1:
            return None
        otherwise = nth(node.child_by_field_name("alternative"), 0)
        inside = [each for branch in (then, otherwise) if branch for each in self.statements(branch)]
        if not all(each.type.endswith("_statement") and each.type != "labeled_statement" for each in inside):
            return None
        return Conditional(children(condition)[0], then, otherwise)

    def first_conjunct(self, condition: Node) -> Node:
        while condition.type == "binary_expression" and child(condition, "&&"):
            condition = condition.children[0]
        return condition

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        return effect_logs.arguments(statement)

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        return () if node.type in self.literals else effect_logs.parts_read(node)

    def is_more_than_a_logger(self, source: str, is_macro: bool) -> bool:
        return effect_logs.is_more_than_a_logger(source, is_macro)

    def macro_sees(self, source: str, name: str) -> bool:
        """It spells the name without taking it as a parameter, or it makes a string or a name of an argument."""
        head = re.match(r"\s*#\s*define\s+\w+(\([^)]*\))?", source)
        if head is None or re.search(r"#(?!#\s*__VA_ARGS__)(?<!##)", source[head.end() :]):
            return True
        return name in re.findall(r"\w+", source[head.end() :]) and name not in re.findall(r"\w+", head[1] or "")

    def role(self, node: Node) -> Role | None:
        parent = node.parent
        # The grammar reads the `size` of `Buffer out(size);` as a type.
        if node.type == "type_identifier":
            return "exposes"
        if node.type != "identifier" or parent is None or parent.type == "qualified_identifier":
            return None
        if _is_passed_to_a_macro(node) or parent.type == "function_declarator":
            return "exposes"
        declaration = _declaration_of(node)
        if declaration is None:
            return "uses"
        is_outside = (
            re.search(r"\bextern\b", text(declaration)) or enclosing(declaration, "function_definition") is None
        )
        return "exposes" if is_outside else "declares"

    def reads_names(self, definition: Node) -> bool:
        return _READS_NAMES.search(definition.text or b"") is not None

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        """None where another list would no longer override, or would make a constructor convert other values."""
        listed, owner = parameter_list(definition), enclosing(definition, "class_specifier", "struct_specifier")
        if listed is None or definition.child_by_field_name("type") is None or child(owner, "base_class_clause"):
            return None
        if _NOT_PLAIN.search(definition.text or b"") or child(listed, "..."):
            return None
        nodes = [each for each in children(listed) if text(each) != "void"]
        found = [Parameter(text(declared_name(each)), each, each, _default(each)) for each in nodes]
        return found if all(each.name for each in found) else None

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        """`const char *name` for `char *name`, in C. In C++ the body may then call other overloads."""
        is_pointer = spelled_type(old_type).count("*") == 1
        is_const = is_pointer and squeezed(new_type) == f"const{squeezed(old_type)}"
        return is_const and is_c(new_type) and "_Generic" not in text(enclosing(new_type, "function_definition"))

    def plain_call(self, node: Node) -> PlainCall | None:
        return effect_helpers.plain_call(node)

    def result(self, definition: Node) -> Node | None:
        return effect_helpers.result(definition)

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        return effect_helpers.procedure(definition)

    def in_place_of(self, call: Node, expression: str) -> str:
        """Brackets count in a fingerprint, and a whole initialiser or result needs none."""
        return expression

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        declarators = definition.children_by_field_name("declarator")
        if len(declarators) != 1 or not _STRING_MAP.fullmatch(squeezed(definition.child_by_field_name("type"))):
            return None
        table = declarators[0].child_by_field_name("value")
        if table is None or table.type != "initializer_list":
            return None
        found = {_key(nth(each, 0)): each for each in children(table) if each.type == "initializer_list"}
        keyed = {key: entry for key, entry in found.items() if key is not None}
        return keyed if len(keyed) == len(children(table)) else None

    def changed_by_member(self, name: Node, uses: Callable[[], Sequence[Node]]) -> Sequence[str]:
        return effect_members.changed_by_member(name, uses)

    def key_read(self, name: Node) -> str | None:
        while name.parent is not None and name.parent.type == "qualified_identifier":
            name = name.parent
        use = name.parent
        if use is not None and use.type == "subscript_expression":
            return _key(nth(use.child_by_field_name("indices"), 0))
        if (
            use is None
            or use.parent is None
            or text(use.child_by_field_name("field")) not in ("at", "count", "contains")
        ):
            return None
        return _key(nth(use.parent.child_by_field_name("arguments"), 0))


def _declaration_of(name: Node) -> Node | None:
    """The declaration in which a name stands as the declarator: of `n` in `int *n = size`, and not of `size`."""
    node = name
    while (parent := node.parent) is not None:
        is_wrapped = parent.type in ("reference_declarator", "structured_binding_declarator")
        if not is_wrapped and node not in parent.children_by_field_name("declarator"):
            return None
        if not parent.type.endswith("declarator"):
            return parent
        node = parent
    return None


def _is_passed_to_a_macro(node: Node) -> bool:
    """A library's `FIELD(total)` may make the string "total"."""
    call = enclosing(node, "call_expression")
    while call is not None and not looks_like_macro(text(call.child_by_field_name("function"))):
        call = enclosing(call, "call_expression")
    return call is not None


def _default(parameter: Node) -> str | None:
    value, stated = text(parameter.child_by_field_name("default_value")), spelled_type(parameter)
    if value in ("nullptr", "NULL"):
        return value if stated.endswith("*") else None
    pattern = _DEFAULTS.get(stated) or _DEFAULTS.get(stated.removeprefix("const"))
    return value if pattern and re.fullmatch(pattern, value) else None


def _key(node: Node | None) -> str | None:
    """The content of a plain string. An escape could spell one key in two ways."""
    found = re.fullmatch(r'"([^"\\]*)"', text(node))
    return found[1] if found else None


EFFECTS = CppEffects()
