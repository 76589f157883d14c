"""Names, types and declarators."""

from __future__ import annotations

import re
from bisect import bisect_right

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, TYPE, UNKNOWN, Expr, Space, builtin
from gate.facts.file import CONDITIONAL, FILE, OPTIONAL, REST, USES, Param, Scope
from gate.languages.cpp.keywords import PRIMITIVES
from gate.languages.cpp.syntax import Syntax
from gate.languages.cpp.tables import FAMILY, GLOBAL, OTHER_PLATFORM, POINTER
from gate.languages.extractor import Extractor
from gate.languages.language import PRELUDE
from gate.syntax.nodes import children, nth, text

TEMPLATES = ("template_type", "template_function", "template_method")
RECORD_SPECIFIERS = ("struct_specifier", "class_specifier", "union_specifier", "enum_specifier")
_PARAMETERS = ("parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration")
_SPELLING = re.compile(r"/\*.*?\*/|//[^\n]*|\s+", re.DOTALL)
_NOT_IN_KEY = re.compile(r"/\*.*?\*/|\b(struct|class|enum|union|typename|register|restrict)\b|(\w+\s*)?::|\bconst\s*$")
_ALIKE = {"size_t": "unsigned long", "uint64_t": "unsigned long", "int64_t": "long", "ssize_t": "long"}
_ALIKE |= {"uint32_t": "unsigned", "int32_t": "int", "uint8_t": "unsigned char", "uint16_t": "unsigned short"}


def pointer(value: Expr) -> Expr:
    return value if type(value) is x.Func else builtin(POINTER, value)


def is_builtin(value: Expr) -> bool:
    return type(value) is x.Of and type(value.type) is x.Builtin


def qualified(value: Expr, declaration: Node) -> Expr:
    """`value`, marked as constant if its declaration says so. An `Either` of one option is that mark."""
    constant = any(each.type == "type_qualifier" and each.text == b"const" for each in declaration.children)
    return x.Either((value,)) if constant and value is not UNKNOWN and not is_builtin(value) else value


def unqualified(value: Expr) -> Expr:
    return value.options[0] if type(value) is x.Either and len(value.options) == 1 else value


def squeezed(node: Node | None) -> str:
    """The text of a node without spaces and comments."""
    return _SPELLING.sub("", text(node))


def segments(name: Node) -> tuple[list[Node], Node]:
    """The qualifiers of a name, and what they lead to."""
    qualifiers = []
    while name.type == "qualified_identifier" and (inner := name.children_by_field_name("name")):
        if (scope := name.child_by_field_name("scope")) is not None:
            qualifiers.append(scope)
        name = inner[-1]
    return qualifiers, name


def bare(name: Node) -> Node:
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


class Types(Extractor):
    family = FAMILY

    def __init__(self, source: bytes, dialect: str) -> None:
        self.syntax = Syntax(source, dialect)
        super().__init__(source, self.syntax.grammar, dialect, self.syntax.root)
        self.is_cpp = self.syntax.is_cpp
        self.namespace = FILE if dialect == PRELUDE else GLOBAL
        self.scope = Scope(self.namespace)
        self.line_starts = [0, *[found.end() for found in re.finditer(b"\n", source)]]

    def position(self, offset: int) -> tuple[int, int]:
        """The line, from 1, and the column of a byte."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1]

    def is_conditional(self, node: Node) -> bool:
        return node.start_byte in self.syntax.file.conditional

    def build_flags(self, node: Node) -> int:
        """Which builds have a declaration."""
        other = node.start_byte in self.syntax.file.other_platform
        return CONDITIONAL * self.is_conditional(node) | OTHER_PLATFORM * other

    # Names

    def path(self, node: Node, space: Space = ANY, base: Expr | None = None) -> tuple[Expr, tuple[Expr, ...]]:
        """A name that may be qualified, and its template arguments."""
        qualifiers, last = segments(node)
        if node.type == "qualified_identifier" and node.child_by_field_name("scope") is None:
            base = x.Table(GLOBAL)
        for qualifier in qualifiers:
            if qualifier.type == "decltype":
                base = x.TypeOf(self.expr(qualifier))
                continue
            base, args = self.path(qualifier, TYPE, base)
            base = x.TypeOf(x.Of(base, args)) if args else base
        if last.type == "dependent_name":
            last = nth(last, 0) or last
        args = tuple([self.expr(arg) for arg in children(last.child_by_field_name("arguments"))])
        name = bare(last)
        if base is None and space == TYPE and not isinstance(self.local(text(name)), x.Var | x.TypeOf):
            return self.refer(x.Name(text(name), TYPE), name), args
        if name.child_count == 0:
            return (self.name(name, space) if base is None else self.attr(base, name, space)), args
        spelled = squeezed(name)
        with self.guard():
            return self.refer(x.Name(spelled) if base is None else x.Attr(base, spelled), name, USES), args

    # Types

    def on_type_identifier(self, node: Node) -> Expr:
        known = self.local(text(node))
        if text(node) in PRIMITIVES:
            return builtin(text(node))
        if known is None or not (isinstance(known, x.Var | x.TypeOf) or self._may_be_value(node)):
            return x.Of(self.refer(x.Name(text(node), TYPE), node))
        return known.value if type(known) is x.TypeOf else known

    def _may_be_value(self, node: Node) -> bool:
        """The grammar takes a lone name for a type in template arguments, in casts and after `sizeof`."""
        return node.parent is not None and node.parent.type == "type_descriptor"

    def on_template_type(self, node: Node) -> Expr:
        return x.Of(*self.path(node, TYPE))

    def type_of(self, node: Node | None) -> Expr:
        """A value of the type that `node` names."""
        if node is not None and node.type == "qualified_identifier":
            return x.Of(*self.path(node, TYPE))
        return self.expr(node)

    def on_dependent_type(self, node: Node) -> Expr:
        return self.type_of(nth(node, 0))

    def on_primitive_type(self, node: Node) -> Expr:
        return builtin(_ALIKE.get(text(node), text(node)))

    def on_sized_type_specifier(self, node: Node) -> Expr:
        spelled = [word for word in dict.fromkeys(text(node).split()) if word not in ("int", "signed", "const")]
        return builtin(" ".join(spelled) or "int")

    def on_decltype(self, node: Node) -> Expr:
        with self.guard():
            return self.expr(nth(node, 0))

    def on_type_descriptor(self, node: Node) -> Expr:
        base = qualified(self.type_of(node.child_by_field_name("type")), node)
        found = self.declarator(node.child_by_field_name("declarator"), base)
        return self.held(found)

    # Declarators

    def declarator(self, node: Node | None, value: Expr) -> Declarator:
        """Apply a declarator to the type `value`, from the outside in."""
        found = Declarator(value)
        while node is not None:
            kind = node.type.removeprefix("abstract_")
            inner = node.child_by_field_name("declarator")
            if kind == "init_declarator":
                found.initialiser = node.child_by_field_name("value")
            elif kind in ("pointer_declarator", "array_declarator", "pointer_type_declarator"):
                self.expr(node.child_by_field_name("size"))
                found.value, found.function, found.indirect = pointer(self.held(found)), None, True
            elif kind == "reference_declarator":
                found.value, found.function, found.indirect = self.held(found), None, True
                inner = nth(node, -1)
            elif kind == "function_declarator":
                found.value, found.function = self.held(found), node
            elif kind in ("parenthesized_declarator", "attributed_declarator", "variadic_declarator"):
                inner = nth(node, 0 if kind == "attributed_declarator" else -1)
            elif kind == "qualified_identifier" and segments(node)[1].type == "pointer_type_declarator":
                inner = segments(node)[1]
            else:
                found.name = node
                last = segments(node)[1]
                if last.type == "operator_cast":
                    cast = self.declarator(last.child_by_field_name("declarator"), self.type_of(nth(last, 0)))
                    found.value, found.function = cast.value, cast.function
                break
            node = inner
        return found

    def held(self, found: Declarator) -> Expr:
        """The value of a declarator that is not a function's own."""
        if found.function is None:
            return found.value
        with self.block():
            params = self.parameters(found.function).params
        return x.Func(tuple([param.type for param in params]), found.value)

    def parameters(self, function: Node | None) -> Signature:
        """Read the parameters of a declarator, and bind them in the current block."""
        signature = Signature()
        listed = function.child_by_field_name("parameters") if function is not None else None
        for node in listed.children if listed is not None else ():
            if node.type in ("...", "variadic_parameter"):
                signature.params.append(Param("", UNKNOWN, REST))
                signature.written.append("...")
                signature.plain.append("...")
            elif node.type == "identifier":
                self.bind(text(node))
                signature.params.append(Param(text(node)))
            elif node.type in _PARAMETERS and text(node) != "void":
                self._parameter(node, signature)
        return signature

    def _parameter(self, node: Node, signature: Signature) -> None:
        base = qualified(self.type_of(node.child_by_field_name("type")), node)
        found = self.declarator(node.child_by_field_name("declarator"), base)
        value, name = self.held(found), found.name
        default = node.child_by_field_name("default_value")
        spelled = node.text or b""
        if default is not None:
            self.expr(default)
            spelled = spelled[: default.start_byte - node.start_byte].rstrip().removesuffix(b"=")
        if name is not None:
            self.bind(text(name), value, declared=True)
            signature.name_offsets.append(name.start_byte)
            spelled = spelled[: name.start_byte - node.start_byte] + spelled[name.end_byte - node.start_byte :]
        written = spelled.decode(errors="replace")
        plain = _NOT_IN_KEY.sub("", re.sub(r"\[[^]]*\]\s*$", "*", written))
        constant = "const " * (found.indirect and re.search(r"\bconst\b", plain) is not None)
        signature.written.append(_SPELLING.sub("", written))
        signature.plain.append(constant + _SPELLING.sub("", re.sub(r"\bconst\b", "", plain)))
        flags = OPTIONAL * (default is not None) | REST * (node.type == "variadic_parameter_declaration")
        signature.params.append(Param(text(name), value, flags))

    def template_parameters(self, node: Node | None) -> list[str]:
        """Bind a template's parameters in the current block, and give their names."""
        names = []
        for each in children(node):
            if each.type == "template_template_parameter_declaration":
                each = nth(each, -1) or each
            if each.type in _PARAMETERS:
                base = self.type_of(each.child_by_field_name("type"))
                name = text(self.declarator(each.child_by_field_name("declarator"), base).name)
            else:
                first = each.child_by_field_name("name") or nth(each, 0)
                name = text(first) if first != each.child_by_field_name("default_type") else ""
            with self.guard():
                self.type_of(each.child_by_field_name("default_type") or each.child_by_field_name("default_value"))
            self.bind(name, x.Var(name), declared=True)
            names.append(name)
        return names
