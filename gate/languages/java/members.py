"""The fields, methods and constructors of Java types."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    CALLS,
    FILE,
    INTERNAL,
    NEW,
    PRIVATE,
    PROTECTED,
    REST,
    STATIC,
    Flags,
    Param,
)
from gate.languages.java import lombok
from gate.languages.java.expressions import ANNOTATIONS, ARRAY, Expressions, array_of
from gate.languages.java.repairs import LATE_CALLS
from gate.languages.nominal import ANY_ARGUMENTS, UNTYPED_METHODS
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text

FIELDS = ("field_declaration", "constant_declaration")
BESIDE_METHODS = " "
"""Keeps a field apart from the method of its name, and adds nothing to its id."""
_ANNOTATION = re.compile(r"@[\w.]+(\s*\([^)]*\))?")
_ERASED = re.compile(r"<.*>|[\w$]+\.(?!\.)")


class Type(Struct):
    """The type whose body is being read."""

    kind: str
    members: str
    named: Expr
    """The type itself."""
    base_names: list[str]
    fields: set[str]
    superclass: Expr | None = None
    marks: frozenset[str] = frozenset()
    """Its Lombok annotations."""
    outer: Type | None = None
    holder: int = -1
    """The field that an anonymous class's methods are dispatched to."""
    components: list[Param] = []
    key: str = ""
    """The key of a record's canonical constructor."""
    constructors: list[str] = []


def words_of(node: Node) -> set[str]:
    modifiers = child(node, "modifiers")
    return {each.type for each in modifiers.children} if modifiers is not None else set()


def annotations_of(node: Node) -> list[Node]:
    return all_of(child(node, "modifiers"), *ANNOTATIONS)


def parameters_of(node: Node) -> list[Node]:
    return all_of(node.child_by_field_name("parameters"), "formal_parameter", "spread_parameter")


def written_types(params: Sequence[Node]) -> list[str]:
    """The types of parameters, as the source writes them."""
    types = []
    for param in params:
        stated = next((each for each in children(param) if each.type not in ("modifiers", *ANNOTATIONS)), None)
        words = "".join(_ANNOTATION.sub("", text(stated)).split()) + squeezed(param.child_by_field_name("dimensions"))
        types.append(words + "..." * (param.type == "spread_parameter"))
    return types


def erasure(written: Sequence[str]) -> str:
    return ",".join(_ERASED.sub("", each).replace("...", "[]") for each in written)


class Members(Expressions):
    current: Type | None = None
    uses_lombok = False

    def flags(self, node: Node) -> int:
        words, kind = words_of(node), self.current.kind if self.current is not None else ""
        flags = STATIC * ("static" in words) | ABSTRACT * ("abstract" in words)
        if "private" in words or "protected" in words:
            return flags | (PRIVATE if "private" in words else PROTECTED)
        if "public" in words or kind in ("interface", "annotation") or self.is_prelude:
            return flags
        return flags if self.current is not None and self.current.marks & lombok.RESHAPING else flags | INTERNAL

    def member(self, name: Node, kind: str, node: Node, body: Node | None, flags: Flags, key: str = "") -> int:
        symbol = self.symbol(name, kind, node, body, flags=flags, key=key)
        if symbol > 0 and (marks := annotations_of(node)):
            self.show(symbol, marks[-1].end_byte, body.start_byte if body is not None else node.end_byte)
        return symbol

    def annotate(self, node: Node) -> None:
        for annotation in annotations_of(node):
            self.expr(annotation)
            if not self.nested and node.type == "method_declaration":
                name = text(annotation.child_by_field_name("name")).rpartition(".")[2]
                self.entry_point("decorator", name, label=self._label(annotation, node))

    def _label(self, annotation: Node, method: Node) -> str:
        """The path or name that an annotation gives a handler, or else the method's own name."""
        paths = [each for each in annotations_of(method) if text(each.child_by_field_name("name")) == "Path"]
        for arg in children((paths or [annotation])[0].child_by_field_name("arguments")):
            if arg.type != "element_value_pair" or text(nth(arg, 0)) in ("value", "path", "name", "topics", "queues"):
                value = arg.child_by_field_name("value") or arg
                label = self.string((nth(value, 0) or value) if "array" in value.type else value)
                if label:
                    return label
        return text(method.child_by_field_name("name"))

    def type_parameters(self, node: Node) -> list[x.Var]:
        params = children(node.child_by_field_name("type_parameters"))
        names = [text(child(param, "type_identifier")) for param in params]
        for name in names:
            self.bind_type_parameter(name)
        found = []
        for name, param in zip(names, params, strict=True):
            bounds = [self.expr(bound) for bound in children(child(param, "type_bound"))]
            found.append(self.bind_type_parameter(name, x.either(*bounds) if bounds else UNKNOWN))
        return found

    def on_field_declaration(self, node: Node) -> None:
        type_, stated = self.current, node.child_by_field_name("type")
        if type_ is None:
            return
        flags = self.flags(node) | STATIC * (node.type == "constant_declaration")
        kind = "constant" if node.type == "constant_declaration" or {"static", "final"} <= words_of(node) else "field"
        declarators = node.children_by_field_name("declarator")
        marks = lombok.marks(annotations_of(node), self.uses_lombok)
        if marks:
            self.leave_open(type_.members)
        for declarator in declarators:
            name, initial = (
                declarator.child_by_field_name("name") or declarator,
                declarator.child_by_field_name("value"),
            )
            if self.is_prelude and text(stated) == UNTYPED_METHODS:
                self.declare(text(name), "method", table=type_.members, params=ANY_ARGUMENTS, key="...")
                continue
            whole = node if len(declarators) == 1 else declarator
            symbol = self.symbol(name, kind, whole, initial, flags=flags, distinct=BESIDE_METHODS)
            for shared in (child(node, "modifiers"), stated) if whole is not node else ():
                if shared is not None:
                    self.attach(symbol, shared)
            if initial is not None and not (kind == "constant" and _is_inlined(stated, initial)):
                # Initialisers and initialiser blocks run from top to bottom.
                self.pin(symbol)
                self.in_sequence(symbol, "static" if flags & STATIC else "instance")
            with self.inside(symbol):
                self.annotate(node)
                value = array_of(self.expr(stated), declarator.child_by_field_name("dimensions"))
                self.expecting(value, initial)
            self.declare(text(name), kind, symbol, value, table=type_.members, flags=flags)
            for accessor, params in lombok.accessors(text(name), value, text(stated), marks | type_.marks):
                result = UNKNOWN if params else value
                self.declare(
                    accessor, "method", symbol, result, table=type_.members, params=params, key="?" * len(params)
                )

    on_constant_declaration = on_field_declaration

    def on_method_declaration(self, node: Node) -> None:
        name, body, type_ = node.child_by_field_name("name"), node.child_by_field_name("body"), self.current
        if name is None:
            return
        is_constructor, is_compact = "constructor" in node.type, node.type.startswith("compact")
        kind = "constructor" if is_constructor else "method" if type_ is not None else "function"
        flags = self.flags(node)
        flags |= ABSTRACT * (body is None and type_ is not None and type_.kind == "interface")
        listed = parameters_of(node.parent.parent if is_compact and node.parent and node.parent.parent else node)
        written = written_types(listed)
        symbol = self.member(name, kind, node, body or node.child_by_field_name("value"), flags, ",".join(written))
        with self.inside(symbol), self.block():
            self.annotate(node)
            if not self.nested and not is_constructor:
                self._entry(text(name), flags)
            variables = self.type_parameters(node)
            before, self.result = (
                self.result,
                array_of(self.field(node, "type"), node.child_by_field_name("dimensions")),
            )
            result, params = self.result, []
            with self.function():
                for each in listed:
                    own, value, _ = self.parameter(each)
                    variadic = each.type == "spread_parameter"
                    params.append(Param(text(own), value, REST * variadic))
                    self.bind(text(own), builtin(ARRAY, value) if variadic else value)
                self.expr(child(node, "throws"))
                self.field(node, "value")
                if is_constructor and not _calls_a_constructor(body):
                    self.implicit_super(name)
                self.expr(body)
            self.result = before
        if type_ is not None and is_constructor:
            type_.constructors.append(erasure(written))
        if type_ is not None and symbol < 0:
            symbol = type_.holder
        self.declare(
            NEW if is_constructor else text(name), kind, symbol, result, flags=flags, params=params,
            table=type_.members if type_ is not None else FILE, type_params=[each.name for each in variables],
            key=erasure(written),
        )  # fmt: skip

    on_constructor_declaration = on_compact_constructor_declaration = on_method_declaration
    on_annotation_type_element_declaration = on_method_declaration

    def _entry(self, name: str, flags: Flags) -> None:
        if flags & STATIC or self.current is None:
            self.entry_point("function", name)
        for base in self.current.base_names if self.current is not None else ():
            self.entry_point("method", name, base)

    def implicit_super(self, at: Node) -> None:
        if self.current is not None and self.current.superclass is not None:
            self.refer(x.Call(x.TypeOf(x.Of(self.current.superclass)), new=True), at, CALLS)

    def on_explicit_constructor_invocation(self, node: Node) -> None:
        keyword = node.child_by_field_name("constructor") or node
        self.field(node, "object")
        self.chain(keyword.type, keyword, node)

    def chain(self, keyword: str, at: Node, call: Node) -> Expr:
        type_ = self.current
        callee = None if type_ is None else x.TypeOf(x.Of(type_.named)) if keyword == "this" else type_.superclass
        return self.call(callee or UNKNOWN, at, children(call.child_by_field_name("arguments")), new=True)


def _is_inlined(stated: Node | None, initial: Node) -> bool:
    """Whether the compiler writes a constant's value wherever it is used: `static final int LIMIT = 3`."""
    is_plain = text(stated) == "String" or text(stated).islower()
    return is_plain and not any(
        each.type == "identifier" or each.type.endswith(("creation_expression", "initializer", "null_literal"))
        for each in _descendants(initial)
    )


def _descendants(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (each := stack.pop())
        stack += each.named_children


def _calls_a_constructor(body: Node | None) -> bool:
    late = (text(each).partition("(")[0].strip() in LATE_CALLS for each in all_of(body, "expression_statement"))
    return child(body, "explicit_constructor_invocation") is not None or any(late)
