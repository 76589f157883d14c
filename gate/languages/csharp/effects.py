"""C#'s syntax, as the proofs of a harmless edit see it.

`_logger.LogDebug("sent {To}", mail.To)` is a log statement, and `new { total }` shows the name of a local.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.csharp import syntax
from gate.languages.effect_syntax import ALWAYS, Parameter, PlainCall, Span
from gate.languages.nominal.effects import FUNCTIONS, NominalEffects, file_of, is_field, namesakes, plain_key
from gate.regex import Regex, lazy
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text
from gate.syntax.parsing import parse
from gate.syntax.relatives import ancestors, enclosing, nodes_in

_LOG = lazy(r"(Log)?(Trace|Verbose|Debug|Info|Information|Warn|Warning|Error|Critical)(Format)?|Log")
_DIAGNOSTICS = lazy(
    r"(System\.Diagnostics\.)?(Debug|Trace)\.(Write(Line)?(If)?|Print|Trace(Information|Warning|Error))"
    r"|(UnityEngine\.)?Debug\.Log(Warning|Error)?|(System\.)?Console\.Error\.Write(Line)?"
)
_PURE_METHODS = ("ToString", "GetType")
_PURE_FUNCTIONS = ("nameof", "string.Format", "String.Format")
_SHOWS_ITS_ARGUMENT = lazy(r"nameof|.*\b(ThrowIf\w*|Assert|Guard|Ensure)\b.*")
"""`ThrowIfNull(cart)` puts the text of its argument into its message."""
_FOR_THE_COMPILER = lazy(r"([\w.]+\.)?(SuppressMessage|Pure|UsedImplicitly|PublicAPI|MustUseReturnValue)")
_DECLARES = (
    "variable_declarator", "parameter", "catch_declaration", "declaration_expression", "declaration_pattern",
    "parenthesized_variable_designation", "tuple_pattern",
)  # fmt: skip
_NAMES_NO_VARIABLE = ("generic_name", "type_argument_list", "qualified_name", "labeled_statement", "goto_statement")
_NO_STRUCT = lazy(r"string\??|int|long|double|decimal|bool|StringBuilder|.*\[]|(List|Dictionary|HashSet)<.*")
_SEQUENCE = ("IEnumerable", "IReadOnlyCollection", "ICollection")
_NULL = {"$ == null": True, "$ != null": False, "$ is null": True, "$ is not null": False, "$.HasValue": False}
_EMPTY = {"string.IsNullOrEmpty($)": True, "!string.IsNullOrEmpty($)": False}


class CSharpEffects(NominalEffects):
    string_type, boolean_type, result_field = "string", "bool", "returns"
    blocks = frozenset({"block", "switch_section"})
    scopes = frozenset({
        *FUNCTIONS, "block", "switch_body", "for_statement", "foreach_statement", "using_statement", "catch_clause",
        "lambda_expression", "anonymous_method_expression", "local_function_statement",
    })  # fmt: skip
    literals = frozenset({
        "string_literal", "verbatim_string_literal", "character_literal", "integer_literal", "real_literal",
        "boolean_literal", "null_literal",
    })  # fmt: skip
    reads = frozenset({
        "identifier", "argument", "member_access_expression", "conditional_access_expression",
        "member_binding_expression", "parenthesized_expression", "binary_expression", "prefix_unary_expression",
        "postfix_unary_expression", "conditional_expression", "interpolated_string_expression", "interpolation",
        "interpolation_start", "interpolation_brace", "interpolation_format_clause", "interpolation_alignment_clause",
        "string_content", "string_literal_content", "character_literal_content", "escape_sequence", "predefined_type",
        "typeof_expression", "is_pattern_expression", "constant_pattern", "negated_pattern",
    })  # fmt: skip
    outcomes = {  # noqa: RUF012
        "null": _NULL | _EMPTY,
        "false": {"$": False, "!$": True},
        "true": {"$": True, "!$": False},
    }
    wider_types = {  # noqa: RUF012
        "List": (*_SEQUENCE, "IList", "IReadOnlyList"),
        "HashSet": (*_SEQUENCE, "ISet"),
        "IList": ("IEnumerable", "ICollection"),
        "IReadOnlyList": ("IEnumerable", "IReadOnlyCollection"),
        "ICollection": ("IEnumerable",),
        "IReadOnlyCollection": ("IEnumerable",),
    }

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return parse("csharp", source) if dialect == "csharp" else None

    def modifiers(self, declaration: Node) -> set[str]:
        words = {text(each) for each in all_of(declaration, "modifier")}
        return words if all(map(_is_for_the_compiler, all_of(declaration, "attribute_list"))) else words | {"@"}

    def has_bases(self, type_: Node) -> bool:
        is_open = type_.type == "interface_declaration" or "partial" in self.modifiers(type_)
        return is_open or child(type_, "base_list") is not None

    def is_sealed(self, method: Node, owner: Node) -> bool:
        words = self.modifiers(method)
        if words & {"virtual", "override", "abstract", "extern"} or "partial" in self.modifiers(owner):
            return False
        is_plain = not self.has_bases(owner) and "@" not in self.modifiers(owner)
        return is_plain or "static" in words or self._is_private(method)

    def _is_private(self, method: Node) -> bool:
        is_in_a_class = method.parent and method.parent.parent and method.parent.parent.type != "interface_declaration"
        is_open = self.modifiers(method) & {"public", "protected", "internal"}
        return bool(is_in_a_class) and not is_open and not child(method, "explicit_interface_specifier")

    def value(self, declarator: Node) -> Node | None:
        return nth(declarator, -1) if declarator.type == "variable_declarator" and child(declarator, "=") else None

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        call = nth(statement, 0) if statement.type == "expression_statement" else None
        receiver, name, arguments = _call(call)
        if _DIAGNOSTICS.fullmatch(f"{squeezed(receiver)}.{name}"):
            return arguments
        while (inner := _call(receiver))[1] == "ForContext":
            receiver, arguments = inner[0], arguments + inner[2]
        return arguments if _LOG.fullmatch(name) and self.is_logger(receiver) else None

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if node.type == "invocation_expression":
            receiver, name, arguments = _call(node)
            is_pure = squeezed(node.child_by_field_name("function")) in _PURE_FUNCTIONS
            if is_pure or (name == "IsEnabled" and self.is_logger(receiver)):
                return arguments
            return [receiver, *arguments] if receiver is not None and name in _PURE_METHODS else None
        if node.parent is not None and node.parent.type == "initializer_expression":
            # An entry of a table: `["a"] = 1` or `{ "a", 1 }`.
            if node.type == "assignment_expression":
                return [*children(nth(node, 0)), *children(node)[1:]]
            if node.type == "initializer_expression":
                return children(node)
        if node.type == "identifier":
            # A property runs code, as `Next => ++_count` does, and so does the `Result` of a task.
            declared = [each for each in namesakes(text(node), file_of(node)) if each.type == "property_declaration"]
            return () if text(node) != "Result" and all(map(_is_a_plain_property, declared)) else None
        return super().parts_read(node)

    def is_variable(self, node: Node) -> bool:
        parent = node.parent
        if node.type not in ("identifier", "implicit_parameter") or parent is None:
            return False
        if parent.type in _NAMES_NO_VARIABLE or is_field(node, "type", "returns"):
            return False
        if parent.type == "anonymous_object_creation_expression":
            return node.next_sibling is None or node.next_sibling.type != "="
        is_set = parent.type == "assignment_expression" and is_field(node, "left")
        if is_set and parent.parent is not None and parent.parent.type == "initializer_expression":
            return False
        return parent.type in _DECLARES or not is_field(node, "name")

    def is_declared(self, name: Node) -> bool:
        kind = name.parent.type if name.parent is not None else ""
        is_loop = kind == "foreach_statement" and is_field(name, "left")
        return name.type == "implicit_parameter" or is_loop or (kind in _DECLARES and is_field(name, "name"))

    def is_exposed(self, name: Node) -> bool:
        """`new { total }` and `(total, rate)` name their members after the variables."""
        parent = name.parent
        if parent is None or parent.parent is None:
            return True
        if parent.type == "parameter" and is_field(name, "name"):
            return self._can_be_named(parent)
        if parent.type == "anonymous_object_creation_expression":
            return name.prev_sibling is None or name.prev_sibling.type != "="
        if parent.type == "with_initializer" or (parent.parent.type == "tuple_expression" and not child(parent, ":")):
            return True
        calls = (each.parent for each in ancestors(name) if each.type == "argument_list" and each.parent is not None)
        return any(_SHOWS_ITS_ARGUMENT.fullmatch(squeezed(each.child_by_field_name("function"))) for each in calls)

    def _can_be_named(self, parameter: Node) -> bool:
        """A caller can write `rate: 2`, and a router binds `(int id) => ...` or a method that it is handed by name."""
        function = parameter.parent.parent if parameter.parent is not None else None
        if function is not None and function.type == "lambda_expression":
            return parameter.child_by_field_name("type") is not None
        if function is None or function.type != "method_declaration":
            return True
        if not self._is_private(function) or not self.stands_alone(function):
            return True
        method, name = (re.escape(text(each.child_by_field_name("name"))) for each in (function, parameter))
        return re.search(rf"\b{method}\b(?!\s*\()|[(,]\s*{name}\s*:", text(file_of(function))) is not None

    def reads_names(self, definition: Node) -> bool:
        return b"CallerArgumentExpression" in (file_of(definition).text or b"")

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        if definition.type not in FUNCTIONS or not self.stands_alone(definition):
            return None
        listed = syntax.parameters_of(definition.child_by_field_name("parameters"))
        if any(each.passing or "params" in each.words or child(each.node, "attribute_list") for each in listed):
            return None
        return [Parameter(text(each.name), each.node, each.stated, self._default(each)) for each in listed]

    def _default(self, parameter: syntax.Parameter) -> str | None:
        """None if the parameter converts it: with `double rate = 2`, `total / rate` is not `total / 2`."""
        default = text(parameter.default)
        is_null = default == "null" and parameter.written.rstrip("?") not in ("object", "dynamic")
        return default if is_null or self.type_of(parameter.default) == parameter.written else None

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        return (text(old_type), text(new_type)) == ("string", "string?") or super().is_wider(old_type, new_type)

    def is_read_as_a_sequence(self, use: Node) -> bool:
        parent = use.parent
        return parent is not None and (parent.type == "foreach_statement" or text(nth(parent, 1)) == "Count")

    def may_change_a_copy(self, use: Node, type_: str) -> bool:
        """A helper gets a copy of a struct, so its `point.X = 1` or `point.Move()` is lost."""
        is_class = any(each.type == "class_declaration" for each in namesakes(type_, file_of(use)))
        if is_class or _NO_STRUCT.fullmatch(type_):
            return False
        while use.parent is not None and is_field(use, "expression"):
            use = use.parent
        is_set = use.parent is not None and use.parent.type == "assignment_expression" and is_field(use, "left")
        return is_set or is_field(use, "function") or child(use.parent, "++", "--") is not None

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        found = []
        for node in nodes_in(definition):
            if node.type == "attribute_list" and _is_for_the_compiler(node):
                found.append(node.byte_range)
            elif node.type == "local_declaration_statement":
                stated = nth(child(node, "variable_declaration"), 0)
                if stated is not None and text(stated) == "string?":
                    found.append((stated.end_byte - 1, stated.end_byte))
        return found

    def own_call(self, node: Node) -> PlainCall | None:
        function = node.child_by_field_name("function") if node.type == "invocation_expression" else None
        if function is not None and squeezed(function).startswith("this.") and len(children(function)) == 1:
            function = function.child_by_field_name("name")
        listed = children(node.child_by_field_name("arguments"))
        if function is None or function.type != "identifier" or any(each.child_count != 1 for each in listed):
            return None
        # Arithmetic in a `checked` block throws on overflow, and that in a helper which it calls does not.
        if enclosing(node, "checked_statement", "checked_expression", "lambda_expression", "query_expression"):
            return None
        return PlainCall(function, [each.children[0] for each in listed])

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        """Those of a `Dictionary` without a comparer, which could make "A" and "a" one key."""
        declaration = child(definition, "variable_declaration")
        declarators = all_of(declaration, "variable_declarator")
        table = self.value(declarators[0]) if len(declarators) == 1 else None
        if table is None or children(child(table, "argument_list")):
            return None
        if not squeezed(table.child_by_field_name("type") or nth(declaration, 0)).startswith("Dictionary<"):
            return None
        listed = children(child(table, "initializer_expression"))
        keys = [nth(nth(each, 0), 0) if each.type == "assignment_expression" else nth(each, 0) for each in listed]
        found = {key: each for key, each in zip(map(plain_key, keys), listed, strict=True) if key is not None}
        return found if len(found) == len(listed) else None

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        is_static_constructor = member.kind == "constructor" and "static" in member.signature.split()
        is_implicit = is_static_constructor or member.name in ("Equals", "GetHashCode", "ToString", f"~{holder.name}")
        return ALWAYS if is_implicit else None

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        """Members without a value are numbered by their position, so any use can see a shift."""
        name = rf"([\w.]+\.)?{re.escape(enum)}"
        walks = rf"\bEnum\.\w+(<{name}>|\([^;]*\bout {name}\b)|\btypeof\({name}\)"
        is_numbered_by_position = rf"|\benum\s+{name}\b[^}}]*?[\n{{,\]]\s*\w+\s*[,}}]"
        return re.compile(walks + (is_numbered_by_position if shifts_others else ""))

    def key_read(self, name: Node) -> str | None:
        use = (name.parent if name.parent is not None and is_field(name, "name") else name).parent
        if use is not None and use.type == "element_access_expression":
            return plain_key(nth(use.child_by_field_name("subscript"), 0))
        _, method, arguments = _call(use.parent if use is not None else None)
        is_read = method in ("TryGetValue", "GetValueOrDefault", "ContainsKey") and is_field(use or name, "function")
        return plain_key(arguments[0]) if is_read and arguments else None


def _call(node: Node | None) -> tuple[Node | None, str, list[Node]]:
    """The receiver, name and arguments of `a.F(b)` or `a?.F(b)`."""
    receiver = None
    if node is not None and node.type == "conditional_access_expression":
        receiver, node = nth(node, 0), nth(node, -1)
    function = node.child_by_field_name("function") if node is not None else None
    if node is None or function is None or (receiver is not None and function.type != "member_binding_expression"):
        return None, "", []
    name = text(function.child_by_field_name("name")).partition("<")[0]
    return receiver or function.child_by_field_name("expression"), name, children(child(node, "argument_list"))


def _is_a_plain_property(declaration: Node) -> bool:
    """Its getter neither calls, assigns nor throws."""
    getters = [each for each in children(child(declaration, "accessor_list")) if child(each, "get")]
    code = "".join(map(text, [*getters, child(declaration, "arrow_expression_clause")]))
    return re.search(r"\(|\+\+|--|=(?!>)|\bthrow\b", code) is None


def _is_for_the_compiler(attributes: Node) -> bool:
    names = (text(each.child_by_field_name("name")) for each in all_of(attributes, "attribute"))
    return all(map(_FOR_THE_COMPILER.fullmatch, names))


EFFECTS = CSharpEffects()
