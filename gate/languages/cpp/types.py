"""Names, types and declarators.

In `const Cart *find(int id)`, the declarator names `find`, takes an `int` and gives a pointer to a constant `Cart`.
"""

from __future__ import annotations

import re

from msgspec import Struct
from tree_sitter import Node

from gate.extract import literals
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import ANY, TYPE, UNKNOWN, Expr, Space, builtin
from gate.facts.file import CONDITIONAL, OPTIONAL, REST, USES, Flags, Kind, Param
from gate.languages.cpp.context import CppContext
from gate.languages.cpp.keywords import PRIMITIVES
from gate.languages.cpp.tables import CONSTANT, GLOBAL, OTHER_PLATFORM, POINTER
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

TEMPLATES = ("template_type", "template_function", "template_method")
RECORD_SPECIFIERS: dict[str, Kind] = {
    "struct_specifier": "struct",
    "class_specifier": "class",
    "union_specifier": "union",
    "enum_specifier": "enum",
}
_PARAMETERS = ("parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration")
_SPACE_AND_COMMENTS = lazy(r"/\*.*?\*/|//[^\n]*|\s+", re.DOTALL)
_NOT_IN_KEY = lazy(r"/\*.*?\*/|\b(struct|class|enum|union|typename|register|restrict)\b|(\w+\s*)?::|\bconst\s*$")
_INTEGER_ALIASES = {"size_t": "unsigned long", "uint64_t": "unsigned long", "int64_t": "long", "ssize_t": "long"}
_INTEGER_ALIASES |= {"uint32_t": "unsigned", "int32_t": "int", "uint8_t": "unsigned char", "uint16_t": "unsigned short"}
"""What the usual aliases stand for on 64-bit Linux, for choosing among overloads."""


def pointer(value: Expr) -> Expr:
    """A pointer to `value`. A pointer to a function is called as the function is, so it stays that."""
    return value if type(value) is x.Func else builtin(POINTER, value)


def is_builtin(value: Expr) -> bool:
    """Whether the syntax alone shows a number, a pointer or null, on which no operator is overloaded."""
    if type(value) is x.Of:
        return type(value.type) is x.Builtin
    return value is x.NULL or (isinstance(value, x.Text | x.Concat) and is_builtin(value.plain))


def with_const(value: Expr, declaration: Node) -> Expr:
    """`value`, marked as constant if its declaration says so."""
    constant = any(each.type == "type_qualifier" and each.text == b"const" for each in declaration.children)
    return x.Intrinsic(CONSTANT, (value,)) if constant and value is not UNKNOWN and not is_builtin(value) else value


def without_const(value: Expr) -> Expr:
    """Undo `with_const`."""
    return value.args[0] if type(value) is x.Intrinsic and value.operation == CONSTANT else value


def compact_text(node: Node | None) -> str:
    """The text of a node without spaces and comments."""
    return _SPACE_AND_COMMENTS.sub("", text(node))


def split_qualifiers(name: Node) -> tuple[list[Node], Node]:
    """The qualifiers of a name, and what they lead to: `a` and `b`, and `c`, for `a::b::c`."""
    qualifiers = []
    while name.type == "qualified_identifier" and (inner := name.children_by_field_name("name")):
        if (scope := name.child_by_field_name("scope")) is not None:
            qualifiers.append(scope)
        name = inner[-1]
    return qualifiers, name


def without_template_args(name: Node) -> Node:
    """A name without its template arguments."""
    if name.type == "dependent_name":
        name = nth(name, 0) or name
    return name.child_by_field_name("name") or name if name.type in TEMPLATES else name


class Declarator(Struct):
    """What one declarator declares. `function` holds the parameters if that is a function, and `value` its result."""

    value: Expr
    name: Node | None = None
    function: Node | None = None
    initialiser: Node | None = None
    indirect: bool = False
    """It is a pointer, a reference or an array, so nothing is constructed."""


class Signature(Struct):
    params: list[Param] = []
    written: list[str] = []
    """The parameters' types as they are written."""
    plain: list[str] = []
    """The same, without what a prototype and its definition may spell differently."""
    name_offsets: list[int] = []


def build_flags(cx: CppContext, node: Node) -> Flags:
    """Which builds have a declaration."""
    other = node.start_byte in cx.parsed.file.other_platform
    return CONDITIONAL * cx.is_conditional(node) | OTHER_PLATFORM * other


# Names


def read_name(
    cx: CppContext, node: Node, space: Space = ANY, base: Expr | None = None
) -> tuple[Expr, tuple[Expr, ...]]:
    """A name that may be qualified, and its template arguments."""
    qualifiers, last = split_qualifiers(node)
    if node.type == "qualified_identifier" and node.child_by_field_name("scope") is None:
        base = x.Table(GLOBAL)
    for qualifier in qualifiers:
        if qualifier.type == "decltype":
            base = x.TypeOf(cx.expr(qualifier))
            continue
        base, args = read_name(cx, qualifier, TYPE, base)
        base = x.TypeOf(x.Of(base, args)) if args else base
    if last.type == "dependent_name":
        last = nth(last, 0) or last
    args = tuple([cx.expr(arg) for arg in children(last.child_by_field_name("arguments"))])
    name = without_template_args(last)
    if base is None and space == TYPE and not isinstance(cx.locals.get(text(name)), x.Var | x.TypeOf):
        return cx.refer(x.Name(text(name), TYPE), name), args
    if name.child_count == 0:
        return (cx.name(name, space) if base is None else cx.attr(base, name, space)), args
    spelled = compact_text(name)
    with cx.guard():
        return cx.refer(x.Name(spelled) if base is None else x.Attr(base, spelled), name, USES), args


# Types


@handles("type_identifier")
def read_type_identifier(cx: CppContext, node: Node) -> Expr:
    known = cx.locals.get(text(node))
    if text(node) in PRIMITIVES:
        return builtin(text(node))
    if known is None or not (isinstance(known, x.Var | x.TypeOf) or _may_be_value(cx, node)):
        return x.Of(cx.refer(x.Name(text(node), TYPE), node))
    return known.value if type(known) is x.TypeOf else known


def _may_be_value(cx: CppContext, node: Node) -> bool:
    """The grammar takes a lone name for a type in template arguments, in casts and after `sizeof`."""
    return node.parent is not None and node.parent.type == "type_descriptor"


@handles("template_type")
def read_template_type(cx: CppContext, node: Node) -> Expr:
    named, args = read_name(cx, node, TYPE)
    given = children(node.child_by_field_name("arguments"))
    if not any(each.type == "parameter_pack_expansion" for each in given):
        cx.count_type_arguments(named, len(given))
    return x.Of(named, args)


def read_type(cx: CppContext, node: Node | None) -> Expr:
    """A value of the type that `node` names."""
    if node is not None and node.type == "qualified_identifier":
        return x.Of(*read_name(cx, node, TYPE))
    return cx.expr(node)


@handles("dependent_type")
def read_dependent_type(cx: CppContext, node: Node) -> Expr:
    return read_type(cx, nth(node, 0))


@handles("primitive_type")
def read_primitive_type(cx: CppContext, node: Node) -> Expr:
    return builtin(_INTEGER_ALIASES.get(text(node), text(node)))


@handles("sized_type_specifier")
def read_sized_type_specifier(cx: CppContext, node: Node) -> Expr:
    """`unsigned long int` and `unsigned long` are one type."""
    spelled = [word for word in dict.fromkeys(text(node).split()) if word not in ("int", "signed", "const")]
    return builtin(" ".join(spelled) or "int")


@handles("decltype")
def read_decltype(cx: CppContext, node: Node) -> Expr:
    with cx.guard():
        return cx.expr(nth(node, 0))


@handles("type_descriptor")
def read_type_descriptor(cx: CppContext, node: Node) -> Expr:
    base = with_const(read_type(cx, node.child_by_field_name("type")), node)
    found = read_declarator(cx, node.child_by_field_name("declarator"), base)
    return declared_value(cx, found)


# Declarators


def read_declarator(cx: CppContext, node: Node | None, value: Expr) -> Declarator:
    """Apply a declarator to the type `value`, from the outside in."""
    found = Declarator(value)
    while node is not None:
        kind = node.type.removeprefix("abstract_")
        inner = node.child_by_field_name("declarator")
        if kind == "init_declarator":
            found.initialiser = node.child_by_field_name("value")
        elif kind in ("pointer_declarator", "array_declarator", "pointer_type_declarator"):
            cx.expr(node.child_by_field_name("size"))
            found.value, found.function, found.indirect = pointer(declared_value(cx, found)), None, True
        elif kind == "reference_declarator":
            found.value, found.function, found.indirect = declared_value(cx, found), None, True
            inner = nth(node, -1)
        elif kind == "function_declarator":
            found.value, found.function = declared_value(cx, found), node
        elif kind in ("parenthesized_declarator", "attributed_declarator", "variadic_declarator"):
            inner = nth(node, 0 if kind == "attributed_declarator" else -1)
        elif kind == "qualified_identifier" and split_qualifiers(node)[1].type == "pointer_type_declarator":
            inner = split_qualifiers(node)[1]
        else:
            found.name = node
            last = split_qualifiers(node)[1]
            if last.type == "operator_cast":
                cast = read_declarator(cx, last.child_by_field_name("declarator"), read_type(cx, nth(last, 0)))
                found.value, found.function = cast.value, cast.function
            break
        node = inner
    return found


def declared_value(cx: CppContext, found: Declarator) -> Expr:
    """The type of what is declared, where that is no function itself: `int (*hook)(int)` holds a function."""
    if found.function is None:
        return found.value
    with cx.locals.block():
        params = read_parameters(cx, found.function).params
    return x.Func(tuple([param.type for param in params]), found.value)


def read_parameters(cx: CppContext, function: Node | None) -> Signature:
    """Read the parameters of a declarator, and bind them in the current block."""
    signature = Signature()
    listed = function.child_by_field_name("parameters") if function is not None else None
    for node in listed.children if listed is not None else ():
        if node.type in ("...", "variadic_parameter"):
            signature.params.append(Param("", UNKNOWN, REST))
            signature.written.append("...")
            signature.plain.append("...")
        elif node.type == "identifier":
            cx.locals.bind(text(node))
            signature.params.append(Param(text(node)))
        elif node.type in _PARAMETERS and text(node) != "void":
            _read_parameter(cx, node, signature)
    return signature


def _read_parameter(cx: CppContext, node: Node, signature: Signature) -> None:
    base = with_const(read_type(cx, node.child_by_field_name("type")), node)
    found = read_declarator(cx, node.child_by_field_name("declarator"), base)
    value, name = declared_value(cx, found), found.name
    default = node.child_by_field_name("default_value")
    spelled = node.text or b""
    default_value = None
    if default is not None:
        # The tree has `= 0` in the place of `= {}`.
        is_braced = not cx.in_snippet and cx.source.startswith(b"{", default.start_byte)
        default_value = UNKNOWN if is_braced else literals.default(cx.expr(default))
        spelled = spelled[: default.start_byte - node.start_byte].rstrip().removesuffix(b"=")
    if name is not None:
        cx.locals.bind(text(name), value, declared=True)
        signature.name_offsets.append(name.start_byte)
        spelled = spelled[: name.start_byte - node.start_byte] + spelled[name.end_byte - node.start_byte :]
    written = spelled.decode(errors="replace")
    plain = _NOT_IN_KEY.sub("", re.sub(r"\[[^]]*\]\s*$", "*", written))
    constant = "const " * (found.indirect and re.search(r"\bconst\b", plain) is not None)
    signature.written.append(_SPACE_AND_COMMENTS.sub("", written))
    signature.plain.append(constant + _SPACE_AND_COMMENTS.sub("", re.sub(r"\bconst\b", "", plain)))
    flags = OPTIONAL * (default is not None) | REST * (node.type == "variadic_parameter_declaration")
    signature.params.append(Param(text(name), value, flags, default_value))


def read_template_parameters(cx: CppContext, node: Node | None) -> list[str]:
    """Bind a template's parameters in the current block, and give their names."""
    names = []
    for each in children(node):
        if each.type == "template_template_parameter_declaration":
            each = nth(each, -1) or each
        if each.type in _PARAMETERS:
            base = read_type(cx, each.child_by_field_name("type"))
            name = text(read_declarator(cx, each.child_by_field_name("declarator"), base).name)
        else:
            first = each.child_by_field_name("name") or nth(each, 0)
            name = text(first) if first != each.child_by_field_name("default_type") else ""
        with cx.guard():
            read_type(cx, each.child_by_field_name("default_type") or each.child_by_field_name("default_value"))
        cx.locals.bind(name, x.Var(name), declared=True)
        names.append(name)
    return names


def is_deduced(stated: Node | None) -> bool:
    """Whether a stated type is `auto`."""
    return stated is not None and stated.type == "placeholder_type_specifier"
