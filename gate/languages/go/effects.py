"""Go's syntax, as the proofs of a harmless edit see it.

`slog.Info("sent", "to", mail.To)` is a log statement, and the `body` of `body := wrap()` declares a local.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.effect_syntax import ALWAYS, Conditional, EffectSyntax, Parameter, PlainCall, Role
from gate.languages.go import field_order, helper_calls, repairs
from gate.languages.go.helper_calls import FUNCTIONS, statements_of
from gate.regex import Regex, lazy
from gate.syntax.nodes import children, nth, squeezed, text
from gate.syntax.relatives import enclosing, inside, is_field, parent_type

_CALLED_BY_LIBRARIES = lazy(r"String|Format|Unwrap|(Unm|M)arshal(JSON|Text|XML|YAML|Binary)")
_PRINTS = lazy(r"fmt\.Fprint(f|ln)?\(os\.Stderr,")
_LOGGER = lazy(r"(\w+\.)*([sgk]?log|Log|logger|Logger|logrus|zap|sugar|\w+Logger)")
_WRITES = lazy(r"(Print|Trace|Debug|Info|Warn|Warning|Error)(f|ln|w|S|Context)?|Msgf?|Send")
_PREPARES = lazy(
    r"With(Fields?|Error|Context|Values|Name|Group)?|Named|Sugar|Default|Ctx|[LSV]|Trace|Debug|Info|Warn|Error"
    r"|Strs?|U?[iI]nt(32|64)?|Float64|Bool|Err|Dur|Time|Any|Interface"
)
"""The calls that a chain may have before it writes. zerolog's `log.Fatal().Msg("")` exits, so `Fatal` is none."""
_PURE_FUNCTION = lazy(
    r"len|cap|string|u?int(32|64)?|float64|fmt\.Sprint(f|ln)?|time\.(Now|Since)|strconv\.(Itoa|Quote)|strings\.Join"
    r"|(slog|zap)\.(Strings?|Int(64)?|Uint(64)?|Float64|Bool|Duration|Time|Any|Error|Group)"
)
_SERIALISES = lazy(r"\b(json|xml|yaml|toml|gob)\.(Marshal|NewEncoder)|\bbinary\.(Write|Read)\(|\.JSON\(|\.NumField\(")
_MAY_PANIC_OR_RECEIVE = {"unary_expression": ("<-", "*"), "binary_expression": ("/", "%", "<<", ">>")}
_DECLARES_ITS_NAME = ("var_spec", "parameter_declaration", "variadic_parameter_declaration")
_DECLARATIONS = ("short_var_declaration", "var_declaration", "const_declaration", "type_declaration")


class GoEffects(EffectSyntax):
    null_word = "nil"
    blocks = frozenset({"block", "statement_list"})
    literals = frozenset({
        "interpreted_string_literal", "raw_string_literal", "int_literal", "float_literal", "rune_literal", "true",
        "false", "nil",
    })  # fmt: skip
    reads = frozenset({
        "identifier", "field_identifier", "selector_expression", "parenthesized_expression", "unary_expression",
        "binary_expression", "variadic_argument", "literal_value", "literal_element", "keyed_element",
        "interpreted_string_literal_content", "raw_string_literal_content", "escape_sequence",
    })  # fmt: skip
    outcomes = {"nil": {"len($) > 0": False, "len($) != 0": False, "len($) == 0": True}}  # noqa: RUF012

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return repairs.parse_file(source.removesuffix(b"\n") + b"\n")[0] if dialect == "go" else None

    def definition(self, name: Node) -> Node | None:
        return name.parent if parent_type(name) in (*FUNCTIONS, "var_spec", "type_spec") else None

    def body(self, definition: Node) -> Node | None:
        return definition.child_by_field_name("body")

    def statements(self, block: Node) -> Sequence[Node]:
        return statements_of(block) if block.type == "block" else super().statements(block)

    def conditional(self, node: Node) -> Conditional | None:
        """Not one that declares a name, which means another variable outside the `if`."""
        if node.type != "if_statement" or node.child_by_field_name("initializer") is not None:
            return None
        condition, *branches = children(node)
        if any(each.type in _DECLARATIONS for branch in branches for each in self.statements(branch)):
            return None
        return Conditional(condition, *branches)

    def first_conjunct(self, condition: Node) -> Node:
        while text(condition.child_by_field_name("operator")) == "&&":
            condition = condition.children[0]
        return condition

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        node = nth(statement, 0) if statement.type == "expression_statement" else None
        if node is not None and _PRINTS.match(squeezed(node)) and node.children[0].type == "selector_expression":
            return children(node.child_by_field_name("arguments"))
        arguments: list[Node] = []
        expected = _WRITES
        while node is not None and node.type == "call_expression":
            method = node.children[0]
            if not expected.fullmatch(text(method.child_by_field_name("field"))):
                return None
            arguments += children(node.child_by_field_name("arguments"))
            node, expected = method.child_by_field_name("operand"), _PREPARES
        return arguments if expected is _PREPARES and _LOGGER.fullmatch(squeezed(node)) else None

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if node.type == "call_expression":
            function, arguments = node.children[0], children(node.child_by_field_name("arguments"))
            if text(function.child_by_field_name("field")) in ("Error", "String") and not arguments:
                return [function]
            return arguments if _PURE_FUNCTION.fullmatch(text(function)) else None
        if node.type == "composite_literal":
            return node.children_by_field_name("body")
        if text(node.child_by_field_name("operator")) in _MAY_PANIC_OR_RECEIVE.get(node.type, ()):
            return None
        return super().parts_read(node)

    def role(self, node: Node) -> Role | None:
        parent = node.parent
        if node.type != "identifier" or parent is None or parent.type == "function_declaration":
            return None
        if text(node) == "_":
            return "exposes"
        if parent.type == "literal_element" and is_field(parent, "key"):
            return _role_of_key(parent)
        if parent.type in _DECLARES_ITS_NAME and is_field(node, "name"):
            return "declares"
        is_defined = parent.type == "expression_list" and parent.next_sibling and parent.next_sibling.type == ":="
        return "declares" if is_defined else "uses"

    def reads_names(self, definition: Node) -> bool:
        return False

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        if definition.type not in FUNCTIONS:
            return None
        found = []
        for node in children(definition.child_by_field_name("parameters")):
            names = node.children_by_field_name("name")
            if not names:
                return None
            is_optional = node.type == "variadic_parameter_declaration" and _can_be_left_out(definition, text(names[0]))
            default = "nil" if is_optional else None
            type_ = node.child_by_field_name("type") if len(names) == 1 else None
            found += [Parameter(text(name), node, type_, default) for name in names]
        return found

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        """A method that takes another type leaves its interfaces, and a number in an `any` may get another type."""
        if enclosing(new_type, "method_declaration") or parent_type(new_type) != "parameter_declaration":
            return False
        old, new = squeezed(old_type), squeezed(new_type)
        return (old, new) in (("string", "any"), ("string", "interface{}"))

    def plain_call(self, node: Node) -> PlainCall | None:
        return helper_calls.plain_call(node)

    def result(self, definition: Node) -> Node | None:
        return helper_calls.result(definition)

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        return helper_calls.procedure(definition)

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        values = children(definition.child_by_field_name("value"))
        is_literal = len(values) == 1 and values[0].type == "composite_literal"
        if not is_literal or values[0].children[0].type != "map_type":
            return None
        listed = children(values[0].child_by_field_name("body"))
        keyed = {key: each for each in listed if (key := _key(each.child_by_field_name("key"))) is not None}
        return keyed if len(keyed) == len(listed) else None

    def key_read(self, name: Node) -> str | None:
        table = name.parent if name.parent is not None and is_field(name, "field") else name
        return _key(table.parent.child_by_field_name("index")) if table.parent and is_field(table, "operand") else None

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        if member.kind == "method":
            return ALWAYS if _CALLED_BY_LIBRARIES.fullmatch(member.name) else None
        is_written = member.kind == "field" and member.name[0].isupper() and 'json:"-"' not in member.signature
        return _SERIALISES if is_written else None

    def is_order_free(self, definition: Node, uses: Sequence[Node]) -> bool:
        return field_order.is_free(definition, uses)


def _key(node: Node | None) -> str | None:
    """A plain string or decimal number. An escape or `0x1` could spell one key in two ways."""
    return text(node) if re.fullmatch(r'"[^"\\]*"|0|[1-9]\d*', text(node)) else None


def _role_of_key(key: Node) -> Role | None:
    """The `to` of `span{to: 1}` is a field if `span` is a struct, and a variable if it is a map."""
    listed = enclosing(key, "literal_value")
    type_ = listed.prev_named_sibling if listed is not None and is_field(listed, "body") else None
    if type_ is not None and type_.type == "map_type":
        return "uses"
    return None if type_ is not None and helper_calls.is_struct(type_) else "exposes"


def _can_be_left_out(function: Node, name: str) -> bool:
    """Whether a variadic parameter without arguments acts as `nil`. Put into an interface, it is not nil."""
    uses = (each.parent for each in inside(function.child_by_field_name("body"), "identifier") if text(each) == name)
    return function.type == "function_declaration" and all(
        use is not None and (use.type in ("index_expression", "range_clause") or text(use.parent) == f"len({name})")
        for use in uses
    )


EFFECTS = GoEffects()
