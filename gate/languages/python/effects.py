"""Python's syntax, as the proofs of a harmless edit see it.

`log.debug("sent %s", mail.to)` is a log statement, and the `body` of `body = {}` declares a local.
"""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Mapping, Sequence

from tree_sitter import Node

from gate.languages.effect_syntax import Conditional, EffectSyntax, Parameter, PlainCall, Role, Span
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, text
from gate.syntax.parsing import parse
from gate.syntax.relatives import enclosing, inside

_LOG = lazy(
    r"(((self|cls|app|current_app)\.)?(_*(log|logger|LOG|LOGGER|logging)|\w+_logger)"
    r"""|logging\.getLogger\((__name__|"[\w.]*"|'[\w.]*')?\))"""
    r"\.(debug|info|warning|warn|error|exception|critical|log)"
)
_PURE_FUNCTIONS = frozenset({"len", "str", "repr", "type", "id", "isinstance", "round", "bool"})
_READS_NAMES = lazy(
    rb"\b(locals|vars|eval|exec|dir|_getframe|currentframe)\s*\(|\b(global|nonlocal|f_locals)\b"
    rb"|=\s*[!:}]|\.query\([^)]*@"
)
"""The last two are the `f"{total=}"` that prints a name, and pandas' `rows.query("a > @limit")`."""
_PATTERNS = ("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "as_pattern_target")
_BINDS_ITS_LEFT = ("assignment", "augmented_assignment", "for_statement", "for_in_clause")
_PARAMETERS = ("parameters", "lambda_parameters", "typed_parameter", "dictionary_splat_pattern")
_HARMLESS_DECORATORS = ("@staticmethod", "@classmethod", "@property")
_LEAVES_A_FUNCTION = lazy(rb"\b(return|yield|await|super|global|nonlocal|locals|eval|del|lambda|def|__\w+)\b")
"""What depends on the function that it stands in. A closure sees later assignments, and `a.__b` names its class."""
_READS_ALL_MEMBERS = ("argument_list", "for_statement", "for_in_clause", "list_splat", "call", "subscript")
_BUILDS_FROM_DATA = lazy(r"\([^()]*\*\*|\.(model_validate\w*|parse_obj|parse_raw|from_orm)\b")
_FALSE = {"$": False, "not $": True}


class PythonEffects(EffectSyntax):
    null_word = "None"
    blocks = frozenset({"block"})
    empty_statement = "pass"
    literals = frozenset({"string", "integer", "float", "true", "false", "none"})
    reads = frozenset({
        "identifier", "attribute", "subscript", "tuple", "list", "dictionary", "pair", "keyword_argument",
        "parenthesized_expression", "comparison_operator", "boolean_operator", "not_operator", "binary_operator",
        "unary_operator", "conditional_expression", "concatenated_string", "interpolation", "format_specifier",
        "type_conversion", "string_start", "string_content", "string_end", "escape_sequence", "slice",
    })  # fmt: skip
    outcomes = {  # noqa: RUF012
        "None": _FALSE | {"$ is None": True, "$ is not None": False},
        "False": _FALSE,
        "True": {"$": True, "not $": False},
    }

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return parse("python", source) if dialect == "python" else None

    def definition(self, name: Node) -> Node | None:
        parent = name.parent
        return parent if parent is not None and parent.type in ("function_definition", "assignment") else None

    def body(self, definition: Node) -> Node | None:
        return definition.child_by_field_name("body")

    def conditional(self, node: Node) -> Conditional | None:
        if node.type == "conditional_expression":
            then, condition, otherwise = children(node)
            return Conditional(condition, then, otherwise)
        if node.type != "if_statement" or child(node, "elif_clause"):
            return None
        condition, then, *rest = children(node)
        return Conditional(condition, then, rest[0].child_by_field_name("body") if rest else None)

    def first_conjunct(self, condition: Node) -> Node:
        while condition.type == "boolean_operator" and child(condition, "and"):
            condition = condition.children[0]
        return condition

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        call = _expression_of(statement)
        is_log = call.type == "call" and _LOG.fullmatch(text(call.child_by_field_name("function")))
        is_safe = is_log and all(map(self._is_bound, inside(call.child_by_field_name("arguments"), "identifier")))
        return _arguments(call) if is_safe else None

    def _is_bound(self, name: Node) -> bool:
        """Reading a name raises if its function assigns it only further down, or if nothing in the file gives it."""
        function, module = enclosing(name, "function_definition"), enclosing(name, "module")
        if function is None or module is None or self.role(name) != "uses":
            return True
        word = text(name)
        namesakes = (each for each in inside(function, "identifier") if each.text == name.text)
        if bindings := [each.start_byte for each in namesakes if self.role(each) in ("declares", "exposes")]:
            return min(bindings) < name.start_byte
        if hasattr(builtins, word) or word.startswith("__") or re.search(r"\b(global|nonlocal|case)\b", text(function)):
            return True
        given = re.compile(rf"\b{re.escape(word)}\b|import \*")
        return len(given.findall(text(module))) > len(given.findall(text(function)))

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if node.type == "call":
            return _arguments(node) if text(node.child_by_field_name("function")) in _PURE_FUNCTIONS else None
        # `counts[key]` may insert the key or raise, and so may a division.
        operand = nth(node, -1)
        is_fixed = operand is not None and (operand.type in self.literals or operand.type == "slice")
        if not is_fixed and (node.type == "subscript" or (node.type == "binary_operator" and child(node, "/", "//"))):
            return None
        return super().parts_read(node)

    def role(self, node: Node) -> Role | None:
        parent = node.parent
        if node.type != "identifier" or parent is None:
            return None
        is_name = parent.child_by_field_name("name") == node
        if parent.child_by_field_name("attribute") == node or (parent.type == "keyword_argument" and is_name):
            return None
        if parent.type == "named_expression" and is_name:
            return "declares"
        # A parameter can be passed by keyword, and a function, a class or an imported module knows its own name.
        is_starred = parent.type == "list_splat_pattern" and parent.parent is not None and "param" in parent.parent.type
        if is_name or is_starred or parent.type in (*_PARAMETERS, "dotted_name", "aliased_import", "keyword_pattern"):
            return "exposes"
        is_left = parent.type in _BINDS_ITS_LEFT and parent.child_by_field_name("left") == node
        if is_left or parent.type in _PATTERNS:
            return "exposes" if _is_in_a_class_body(parent) else "declares"
        return "uses"

    def reads_names(self, definition: Node) -> bool:
        return _READS_NAMES.search(definition.text or b"") is not None

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        if definition.type != "function_definition":
            return None
        found, is_keyword_only = [], False
        for node in children(definition.child_by_field_name("parameters")):
            if node.type == "keyword_separator":
                is_keyword_only = True
            elif text(node).startswith(("*", "/")):
                return None  # A new keyword would be taken away from `**options`.
            elif text(node) not in ("self", "cls"):
                name = node if node.type == "identifier" else children(node)[0]
                default = text(node.child_by_field_name("value")) or None
                found.append(Parameter(text(name), node, node.child_by_field_name("type"), default, is_keyword_only))
        return found

    def separators_of(self, parameters: Sequence[Node]) -> Sequence[Node]:
        listed = children(parameters[0].parent) if parameters else []
        kept = [each for each in listed if each not in parameters]
        return kept[-1:] if kept and kept[-1].type == "keyword_separator" else ()

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        """A decorator, a framework that is handed the function, or one that builds its class may read the hints."""
        if definition.type != "function_definition":
            is_global = enclosing(definition, "class_definition") is None and definition.child_by_field_name("right")
            hint = _hint(definition) if is_global else None
            return [hint] if hint is not None and "__annotations__" not in text(enclosing(definition, "module")) else ()
        spans = [_hint(each) for each in _assignments(definition) if each.child_by_field_name("right") is not None]
        is_special = text(definition.child_by_field_name("name")) in ("__init__", "__new__", "__call__")
        if is_only_called and not is_special and all(each in _HARMLESS_DECORATORS for each in _decorators(definition)):
            spans += map(_hint, children(definition.child_by_field_name("parameters")))
            if (arrow := child(definition, "->")) and (result := definition.child_by_field_name("return_type")):
                spans.append((arrow.start_byte, result.end_byte))
        return [span for span in spans if span is not None]

    def plain_call(self, node: Node) -> PlainCall | None:
        function = node.child_by_field_name("function") if node.type == "call" else None
        if function is not None and text(function.child_by_field_name("object")) == "self":
            function = function.child_by_field_name("attribute")
        arguments = _arguments(node) if function is not None and function.type == "identifier" else None
        return None if function is None or arguments is None else PlainCall(function, arguments)

    def result(self, definition: Node) -> Node | None:
        statements = _plain_statements(definition)
        value = nth(statements[0], 0) if len(statements) == 1 and statements[0].type == "return_statement" else None
        return value if value is not None and _can_move(value) else None

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        statements = _plain_statements(definition)
        return statements if all(map(_can_move, statements)) else None

    def steps(self, definition: Node) -> Sequence[Node] | None:
        statements = _plain_statements(definition)
        if len(statements) < 2 or statements[-1].type != "return_statement":
            return None
        return statements if all(map(_can_move, [*statements[:-1], *children(statements[-1])])) else None

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        table = definition.child_by_field_name("right")
        if table is None or table.type != "dictionary":
            return None
        found = {_key(each.child_by_field_name("key")): each for each in children(table)}
        keyed = {key: entry for key, entry in found.items() if key is not None}
        return keyed if len(keyed) == len(children(table)) else None

    def changed_by_member(self, name: Node, uses: Callable[[], Sequence[Node]]) -> Sequence[str]:
        owner = name.parent
        while owner is not None and owner.type != "class_definition":
            owner = owner.parent
        is_seen = owner is not None and _is_seen(name, owner, uses)
        return [text(owner.child_by_field_name("name"))] if owner is not None and is_seen else []

    def key_read(self, name: Node) -> str | None:
        table = _with_its_module(name)
        use = table.parent
        if use is not None and use.type == "subscript" and use.children[0] == table and len(children(use)) == 2:
            return _key(nth(use, 1))
        is_get = use is not None and text(use.child_by_field_name("attribute")) == "get"
        call = use.parent if use is not None and is_get else None
        return _key(nth(call.child_by_field_name("arguments"), 0)) if call is not None and call.type == "call" else None


def _is_seen(member: Node, owner: Node, uses: Callable[[], Sequence[Node]]) -> bool:
    """A special method, a member of a searched enum, or a field that is required or takes another's position."""
    if re.fullmatch(r"__\w+__", text(member)):
        return text(member) not in ("__repr__", "__doc__")
    if member.parent is None or member.parent.type != "assignment":
        return False
    head = " ".join([*_decorators(owner), text(owner.child_by_field_name("superclasses"))])
    if re.search(r"(Enum|Flag|Choices)\b", head):
        return any(map(_reads_all_members, uses()))
    is_required = member.parent.child_by_field_name("right") is None
    if is_required and re.search(r"dataclass|BaseModel|NamedTuple", head) and any(map(_builds_from_data, uses())):
        return True
    statements = map(_expression_of, children(owner.child_by_field_name("body")))
    is_before_a_field = any(each.type == "assignment" and each.start_byte > member.end_byte for each in statements)
    if not is_before_a_field or not re.search(r"dataclass|NamedTuple|Struct\b|@(attrs?\.|define|frozen)", head):
        return False
    calls = [use.parent for use in map(_with_its_module, uses()) if use.parent and use.parent.type == "call"]
    return any(each.type != "keyword_argument" for call in calls for each in _arguments(call) or ())


def _builds_from_data(name: Node) -> bool:
    """`Boat(**row)` and `Boat.model_validate(row)` do, and the row lacks a new field that has no default."""
    use = _with_its_module(name)
    return _BUILDS_FROM_DATA.match(text(use.parent).removeprefix(text(use))) is not None


def _with_its_module(name: Node) -> Node:
    return name.parent if name.parent and name.parent.child_by_field_name("attribute") == name else name


def _reads_all_members(name: Node) -> bool:
    """`list(Colour)`, `Colour(text)` and `a in Colour` do, and `Colour.RED` does not."""
    use = _with_its_module(name).parent
    if use is None or text(use.parent).startswith("isinstance("):
        return False
    return use.type in _READS_ALL_MEMBERS or bool(child(use, "in", "not in")) or text(use).endswith(".__members__")


def _can_move(code: Node) -> bool:
    """Whether code does the same in another function. A generator expression, like a closure, runs later."""
    stack = [code]
    while stack:
        node = stack.pop()
        if node.type == "generator_expression" and (node.parent is None or node.parent.type != "call"):
            return False
        stack += node.named_children
    return not _LEAVES_A_FUNCTION.search(code.text or b"")


def _expression_of(statement: Node) -> Node:
    return (
        statement.children[0] if statement.type == "expression_statement" and statement.child_count == 1 else statement
    )


def _arguments(call: Node) -> list[Node] | None:
    listed = call.child_by_field_name("arguments")
    return children(listed) if listed is not None and listed.type == "argument_list" else None


def _key(node: Node | None) -> str | None:
    """The content of a plain string. An escape could spell one key in two ways."""
    found = re.fullmatch(r"""(["'])([^"'\\]*)\1""", text(node))
    return found[2] if found else None


def _is_in_a_class_body(node: Node | None) -> bool:
    """In a class inside a function, `size = 1` makes an attribute."""
    while node is not None and node.type not in ("function_definition", "class_definition"):
        node = node.parent
    return node is not None and node.type == "class_definition"


def _decorators(definition: Node) -> list[str]:
    around = definition.parent
    return [text(each) for each in children(around)[:-1]] if around and around.type == "decorated_definition" else []


def _plain_statements(definition: Node) -> list[Node]:
    """The statements of a function that runs them when it is called, without its docstring."""
    if definition.type != "function_definition" or child(definition, "async") or _decorators(definition):
        return []
    return [each for each in children(definition.child_by_field_name("body")) if _expression_of(each).type != "string"]


def _assignments(definition: Node) -> list[Node]:
    """Those in a function, but for the ones in a class inside it, whose hints a dataclass reads."""
    found, stack = [], children(definition.child_by_field_name("body"))
    while stack:
        node = stack.pop()
        if node.type == "assignment":
            found.append(node)
        elif node.type != "class_definition":
            stack += node.named_children
    return sorted(found, key=lambda each: each.start_byte)


def _hint(node: Node) -> Span | None:
    """The `: int` of a parameter or an assignment."""
    colon, hint = child(node, ":"), node.child_by_field_name("type")
    return (colon.start_byte, hint.end_byte) if colon is not None and hint is not None else None


EFFECTS = PythonEffects()
