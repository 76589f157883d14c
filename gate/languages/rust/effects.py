"""Rust's syntax, as the proofs of a harmless edit see it.

`tracing::info!(to = %mail.to, "sent");` is a log statement, and the `body` of `let body = wrap();` declares a local.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.effect_syntax import Conditional, EffectSyntax, Parameter, PlainCall, Role, Span
from gate.languages.rust import log_macros
from gate.regex import Regex, lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.parsing import parse
from gate.syntax.relatives import enclosing, inside, is_field, parent_type

_PRIMITIVE = r"[iu](8|16|32|64|128|size)|f32|f64|bool|char"
_DROPS_UNSEEN = lazy(rf"{_PRIMITIVE}|str|String|Vec|Option|Box|HashMap|HashSet|BTreeMap|PathBuf|Duration")
_ORDER_FREE_DERIVES = frozenset({"derive", "Clone", "Copy", "Default", "PartialEq", "Eq", "Debug"})
_INERT_ATTRIBUTE = lazy(r"#\[(inline|cold|must_use|allow|expect|warn|deny|doc)\b")
_COMPILER_SETTING = lazy(r"#!\[(allow|expect|warn|recursion_limit|type_length_limit)\b")
_TAKES_EXPRESSIONS = lazy(r"format|e?print(ln)?|write(ln)?|vec|panic|(debug_)?assert_(eq|ne)|anyhow|bail")
"""Any other macro may make something of a name, as `stringify!` does."""
_PATTERNS = (
    "tuple_pattern", "tuple_struct_pattern", "slice_pattern", "ref_pattern", "mut_pattern", "reference_pattern",
    "captured_pattern", "or_pattern", "match_pattern", "closure_parameters",
)  # fmt: skip
_NO_VARIABLE = ("scoped_identifier", "scoped_type_identifier", "macro_invocation", "label", "lifetime")
_NEEDS_ITS_OWN_FRAME = lazy(r"\b(return|await|break|continue|move|mut|line|caller)\b|\?(?!\})")
_BORROWED_AS = {"&String": "&str", "&PathBuf": "&Path"}


class RustEffects(EffectSyntax):
    null_word = "None"
    blocks = frozenset({"block"})
    literals = frozenset({"string_literal", "integer_literal", "float_literal", "boolean_literal", "char_literal"})
    reads = frozenset({
        "identifier", "self", "field_identifier", "field_expression", "scoped_identifier", "unary_expression",
        "parenthesized_expression", "binary_expression", "string_content", "escape_sequence",
    })  # fmt: skip

    def parse(self, source: bytes, dialect: str) -> Node | None:
        return parse("rust", source) if dialect == "rust" else None

    def compiler_settings(self, source: bytes, dialect: str) -> list[Span]:
        root = self.parse(source, dialect) if b"#![" in source else None
        attributes = [each for each in children(root) if each.type == "inner_attribute_item"] if root else []
        return [each.byte_range for each in attributes if _COMPILER_SETTING.match(text(each))]

    def definition(self, name: Node) -> Node | None:
        return name.parent if parent_type(name) in ("function_item", "struct_item") else None

    def body(self, definition: Node) -> Node | None:
        return definition.child_by_field_name("body") if definition.type == "function_item" else None

    def conditional(self, node: Node) -> Conditional | None:
        found = _expression_of(node)
        if found.type != "if_expression" or any(_attributes(node)):
            return None
        condition, then, *rest = children(found)
        return Conditional(condition, then, nth(rest[0], 0) if rest else None)

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        """Without the statement, a `#[cfg]` above it would apply to the next one."""
        call = _expression_of(statement)
        return children(call)[1:] if log_macros.is_log(call) and not any(_attributes(statement)) else None

    def is_more_than_a_logger(self, source: str, is_macro: bool) -> bool:
        """The project's own `error!` may return from its caller, and its own `len()` may take `&mut self`."""
        return is_macro or "&mut self" in source or super().is_more_than_a_logger(source, is_macro)

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        if node.type == "token_tree":
            return () if log_macros.only_reads(node) else None
        if node.type == "macro_invocation":
            return () if re.fullmatch(r"(log::)?log_enabled|(tracing::)?enabled", text(nth(node, 0))) else None
        if node.type == "call_expression":
            is_getter = text(node.children[0].child_by_field_name("field")) in log_macros.GETTERS
            return node.children[:1] if is_getter and not children(node.child_by_field_name("arguments")) else None
        if text(node.child_by_field_name("operator")) in ("/", "%", "-", "<<", ">>"):
            return None  # They may panic.
        return super().parts_read(node)

    def role(self, node: Node) -> Role | None:
        around = parent_type(node)
        if node.type == "shorthand_field_identifier":
            return "exposes"
        if node.type != "identifier" or around in _NO_VARIABLE or is_field(node, "name"):
            return None
        if around == "token_tree":
            return _role_in_macro(node)
        if around == "shorthand_field_initializer":
            return "exposes"
        is_pattern = is_field(node, "pattern") or (around in _PATTERNS and not is_field(node, "condition"))
        if not is_pattern or text(node)[0].isupper():
            return "uses"
        # `#[get("/<id>")]` and its like read the names of parameters.
        listed = enclosing(node, "parameters")
        return "exposes" if listed and listed.parent and _has_active_attribute(listed.parent) else "declares"

    def reads_names(self, definition: Node) -> bool:
        return any(inside(definition, "macro_definition", "use_declaration", "attribute_item"))

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        if definition.type != "function_item":
            return None
        listed = [
            each for each in children(definition.child_by_field_name("parameters")) if each.type != "self_parameter"
        ]
        names = [each.child_by_field_name("pattern") for each in listed]
        if any(name is None or name.type != "identifier" for name in names):
            return None
        return [Parameter(text(a), b, b.child_by_field_name("type")) for a, b in zip(names, listed, strict=True)]

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        """A `&String` is taken for a `&str`. A trait fixes the types of its methods, and an attribute may read them."""
        function, owner = enclosing(new_type, "function_item"), enclosing(new_type, "impl_item", "trait_item")
        if function is None or _has_active_attribute(function):
            return False
        if owner is not None and (owner.type == "trait_item" or owner.child_by_field_name("trait")):
            return False
        old, new = squeezed(old_type), squeezed(new_type)
        return new in (_BORROWED_AS.get(old), re.sub(r"^&Vec<(.*)>$", r"&[\1]", old))

    def plain_call(self, node: Node) -> PlainCall | None:
        caller = enclosing(node, "function_item") if node.type == "call_expression" else None
        if caller is None:
            return None
        name, arguments = node.children[0], children(node.child_by_field_name("arguments"))
        is_method = name.type == "field_expression" and text(name.children[0]) == "self"
        name = name.children[-1] if is_method else name
        beside = children(caller.parent if is_method else enclosing(caller, "source_file"))
        helper = next((each for each in beside if text(each.child_by_field_name("name")) == text(name)), None)
        parameters = self.parameters(helper) if helper is not None else None
        if helper is None or parameters is None or len(parameters) != len(arguments):
            return None
        if not is_method and enclosing(caller, "mod_item"):
            return None
        given = list(zip(parameters, arguments, strict=True))
        # A format string names a variable where no argument can be put in: `format!("{total}")`.
        if any(inside(helper, "macro_invocation")) and any(a.name != text(b) for a, b in given):
            return None
        is_plain = all(_is_passed_as_it_is(argument, squeezed(each.type), caller) for each, argument in given)
        return PlainCall(name, arguments) if is_plain and _is_returned_as_it_is(helper) else None

    def result(self, definition: Node) -> Node | None:
        statements = _plain_statements(definition)
        has_result = len(statements) == 1 and definition.child_by_field_name("return_type") is not None
        return _expression_of(statements[0]) if has_result and not text(statements[0]).endswith(";") else None

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        """A local of the helper, such as a lock's guard, is dropped at its end, and would live longer in the caller."""
        statements = _plain_statements(definition)
        is_plain = all(each.type == "expression_statement" for each in statements)
        return statements if is_plain and definition.child_by_field_name("return_type") is None else None

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        """A derive may list the variants. One that stands before others changes their numbers."""
        listed = "EnumIter|EnumCount|EnumString|VariantNames|VariantArray|ValueEnum|Sequence"
        if not shifts_others:
            return re.compile(_under_attribute(listed, f"enum {enum}"))
        numbered = _under_attribute(f"{listed}|repr|FromPrimitive", f"enum {enum}")
        return re.compile(rf"{numbered}|\b({re.escape(enum)}::\w+|[a-z_]\w*) as [iu](8|16|32|64|size)\b")

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        if member.kind == "method" and member.name == "drop":
            return re.compile(rf"\bDrop\s+for\s+{re.escape(holder.name)}\b")
        return (
            re.compile(_under_attribute("Serialize|repr", f"struct {holder.name}")) if member.kind == "field" else None
        )

    def is_order_free(self, definition: Node, uses: Sequence[Node]) -> bool:
        """Fields are compared, hashed, serialised, printed and dropped in their order, and `repr` lays them out so."""
        fields = definition.child_by_field_name("body")
        if definition.type != "struct_item" or fields is None or fields.type != "field_declaration_list":
            return False
        words = {word for each in _attributes(definition) for word in re.findall(r"\w+", text(each))}
        if not words <= _ORDER_FREE_DERIVES or child(fields, "attribute_item"):
            return False
        files = (text(enclosing(each, "source_file")) for each in (definition, *uses))
        if any(
            re.search(r"\bunsafe\b", each) or ("Debug" in words and re.search(r"\?\}|\bdbg!", each)) for each in files
        ):
            return False
        types = (each.child_by_field_name("type") for each in children(fields))
        # One field with a destructor has no other to be dropped before or after.
        return sum(not _drops_unseen(each) for each in types) <= 1


def _expression_of(statement: Node) -> Node:
    return statement.children[0] if statement.type == "expression_statement" else statement


def _attributes(node: Node) -> Iterator[Node]:
    before = node.prev_named_sibling
    while before is not None and (before.is_extra or before.type == "attribute_item"):
        if before.type == "attribute_item":
            yield before
        before = before.prev_named_sibling


def _under_attribute(words: str, header: str) -> str:
    """A pattern for an item with one of these words in an attribute: `#[derive(Serialize)] pub struct User`."""
    return rf"#\[[^\]]*\b({words})\b[^\]]*\](\s|//.*\n|#\[[^\]]*\])*(pub(\([^)]*\))? )?{re.escape(header)}\b"


def _has_active_attribute(function: Node) -> bool:
    """One on the `impl` around it counts too, like `#[pymethods]`."""
    owners = (function, enclosing(function, "impl_item", "trait_item"))
    return any(not _INERT_ATTRIBUTE.match(text(each)) for owner in owners if owner for each in _attributes(owner))


def _role_in_macro(name: Node) -> Role | None:
    before, after = text(name.prev_sibling), text(name.next_sibling)
    if before in (".", "::") or after in ("::", "!"):
        return None
    call = enclosing(name, "macro_invocation")
    if call is None or not (_TAKES_EXPRESSIONS.fullmatch(text(nth(call, 0))) or log_macros.is_log(call)):
        return "exposes"
    tree = name.parent
    while tree is not None and tree.parent != call:
        if text(tree).startswith("{") or text(tree.prev_sibling) == "!":
            return "exposes"  # `Span { from }`, or a macro inside this one.
        tree = tree.parent
    return "exposes" if after in ("=", ":") else "uses"


def _drops_unseen(type_: Node | None) -> bool:
    names = inside(type_, "type_identifier", "primitive_type")
    return text(type_).startswith("&") or all(_DROPS_UNSEEN.fullmatch(text(each)) for each in names)


def _plain_statements(helper: Node) -> list[Node]:
    """The statements of a function that runs them when it is called, and borrows its `self`."""
    body, receiver = (
        helper.child_by_field_name("body"),
        child(helper.child_by_field_name("parameters"), "self_parameter"),
    )
    if child(helper, "function_modifiers", "type_parameters") or _has_active_attribute(helper):
        return []
    if _NEEDS_ITS_OWN_FRAME.search(text(body)) or (receiver is not None and not text(receiver).startswith("&")):
        return []
    # `bail!` returns, and any macro of the project may.
    macros = inside(body, "macro_invocation")
    if not all(re.fullmatch(r"format|e?println|vec", text(nth(each, 0))) or log_macros.is_log(each) for each in macros):
        return []
    assigned = (each.children[0] for each in inside(body, "assignment_expression", "compound_assignment_expr"))
    return [] if any(each.type == "identifier" for each in assigned) else children(body)


def _is_passed_as_it_is(argument: Node, type_: str, caller: Node) -> bool:
    """A value that is moved is dropped in the helper, a reference may be coerced, and a number takes the type."""
    if argument.type != "identifier":
        return (argument.type, type_) in (("string_literal", "&str"), ("boolean_literal", "bool"))
    bindings = [
        each.parent
        for each in inside(caller, "identifier")
        if text(each) == text(argument) and is_field(each, "pattern")
    ]
    stated = [squeezed(each.child_by_field_name("type")) for each in bindings if each is not None]
    if not re.fullmatch(_PRIMITIVE, type_):
        return type_.startswith("&") and stated == [type_]
    untyped = (each.child_by_field_name("value") for each in bindings if each and not each.child_by_field_name("type"))
    return all(any(inside(value, "identifier", "self")) for value in untyped)


def _is_returned_as_it_is(helper: Node) -> bool:
    """The result's type decides what `text.parse()`, `a.into()` or a bare `200` is, and coerces a reference."""
    type_, body = squeezed(helper.child_by_field_name("return_type")), helper.child_by_field_name("body")
    if not type_ or squeezed(body).startswith("{" + type_ + "{"):
        return True
    if re.search(r"\b(parse|into|try_into|collect|sum|product|default)\(", text(body)):
        return False
    if any(each.children[0].type != "field_expression" for each in inside(body, "call_expression")):
        return False
    if type_ in ("String", "bool"):
        return True
    if "<<" in text(body) or any(inside(body, "if_expression", "match_expression")):
        return False
    return bool(re.fullmatch(_PRIMITIVE, type_)) and any(inside(body, "identifier", "self"))


EFFECTS = RustEffects()
