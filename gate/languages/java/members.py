"""Declares the fields, methods and constructors of Java types.

`void put(List<T> all)` becomes the symbol `put`, published with the key `List` that tells it from its overloads.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin
from gate.facts.file import (
    ABSTRACT,
    CALLS,
    FILE,
    FINAL,
    INTERNAL,
    NEW,
    PRIVATE,
    PROTECTED,
    READ_ONLY,
    REST,
    STATIC,
    Flags,
    Kind,
    Param,
)
from gate.languages.java.builtin_types import ARRAY, array_of
from gate.languages.java.context import JavaContext
from gate.languages.java.expressions import call_constructor
from gate.languages.java.repairs import LATE_CALLS
from gate.languages.java.types import ANNOTATIONS, read_parameter, with_nullability
from gate.languages.nominal.declarations import (
    ANY_ARGUMENTS,
    UNTYPED_METHODS,
    bind_type_parameter,
    constant_value,
    show_as,
)
from gate.regex import lazy
from gate.syntax.nodes import all_of, child, children, nth, squeezed, text
from gate.syntax.relatives import nodes_in

FIELDS = ("field_declaration", "constant_declaration")
BESIDE_METHODS = " "
"""The `distinct` of a field: `size` and `size()` are two symbols, and a blank adds nothing to the field's id."""
_ANNOTATION = lazy(r"@[\w.]+(\s*\([^)]*\))?")
_ERASED = lazy(r"<.*>|[\w$]+\.(?!\.)")


def modifiers_of(node: Node) -> set[str]:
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
    """The key of a parameter list, without type arguments or packages: `java.util.List<T>, int...` is `List,int[]`."""
    return ",".join(_ERASED.sub("", each).replace("...", "[]") for each in written)


def flags_of(cx: JavaContext, node: Node) -> Flags:
    """A declaration's flags. Without a word for its visibility, it is INTERNAL to its package."""
    words, kind = modifiers_of(node), cx.enclosing.kind if cx.enclosing is not None else ""
    flags = STATIC * ("static" in words) | ABSTRACT * ("abstract" in words)
    if "final" in words:
        flags |= READ_ONLY if node.type in FIELDS else FINAL * (node.type == "method_declaration")
    if "private" in words or "protected" in words:
        return flags | (PRIVATE if "private" in words else PROTECTED)
    if "public" in words or kind in ("interface", "annotation") or cx.is_prelude:
        return flags
    return flags | INTERNAL


def member_symbol(
    cx: JavaContext, name: Node, kind: Kind, node: Node, body: Node | None, flags: Flags, key: str = ""
) -> int:
    """The symbol of a declaration, shown without its annotations."""
    symbol = cx.symbol(name, kind, node, body, flags=flags, key=key)
    if symbol > 0 and (marks := annotations_of(node)):
        show_as(cx, symbol, marks[-1].end_byte, body.start_byte if body is not None else node.end_byte)
    return symbol


def read_annotations(cx: JavaContext, node: Node) -> list[Expr]:
    found = []
    for annotation in annotations_of(node):
        found.append(cx.expr(annotation))
        if not cx.nested and node.type == "method_declaration":
            name = text(annotation.child_by_field_name("name")).rpartition(".")[2]
            cx.entry_point("decorator", name, label=_entry_label(cx, annotation, node))
    return found


def _entry_label(cx: JavaContext, annotation: Node, method: Node) -> str:
    """The path or name that an annotation gives a handler, or else the method's own name."""
    paths = [each for each in annotations_of(method) if text(each.child_by_field_name("name")) == "Path"]
    for arg in children((paths or [annotation])[0].child_by_field_name("arguments")):
        if arg.type != "element_value_pair" or text(nth(arg, 0)) in ("value", "path", "name", "topics", "queues"):
            value = arg.child_by_field_name("value") or arg
            label = cx.extractor.string((nth(value, 0) or value) if "array" in value.type else value)
            if label:
                return label
    return text(method.child_by_field_name("name"))


def read_type_parameters(cx: JavaContext, node: Node) -> list[x.Var]:
    params = children(node.child_by_field_name("type_parameters"))
    names = [text(child(param, "type_identifier")) for param in params]
    for name in names:
        bind_type_parameter(cx, name)
    found = []
    for name, param in zip(names, params, strict=True):
        bounds = [cx.expr(bound) for bound in children(child(param, "type_bound"))]
        found.append(bind_type_parameter(cx, name, x.either(*bounds) if bounds else UNKNOWN))
    return found


@handles("field_declaration", "constant_declaration")
def read_field_declaration(cx: JavaContext, node: Node) -> None:
    type_, stated = cx.enclosing, node.child_by_field_name("type")
    if type_ is None:
        return
    flags = flags_of(cx, node) | STATIC * (node.type == "constant_declaration")
    kind: Kind = (
        "constant" if node.type == "constant_declaration" or {"static", "final"} <= modifiers_of(node) else "field"
    )
    declarators = node.children_by_field_name("declarator")
    for declarator in declarators:
        name, initial = (
            declarator.child_by_field_name("name") or declarator,
            declarator.child_by_field_name("value"),
        )
        if cx.is_prelude and text(stated) == UNTYPED_METHODS:
            cx.declare(text(name), "method", table=type_.members, params=ANY_ARGUMENTS, key="...")
            continue
        whole = node if len(declarators) == 1 else declarator
        symbol = cx.symbol(name, kind, whole, initial, flags=flags, distinct=BESIDE_METHODS)
        for shared in (child(node, "modifiers"), stated) if whole is not node else ():
            if shared is not None:
                cx.outline.attach(symbol, shared)
        if initial is not None and not (kind == "constant" and _is_inlined(stated, initial)):
            # Initialisers and initialiser blocks run from top to bottom.
            cx.outline.pin(symbol)
            cx.outline.in_sequence(symbol, "static" if flags & STATIC else "instance")
        with cx.inside(symbol):
            annotations = read_annotations(cx, node)
            value = array_of(cx.expr(stated), declarator.child_by_field_name("dimensions"))
            first = cx.expecting(value, initial)
        value = with_nullability(constant_value(value, first) if kind == "constant" else value, annotations)
        cx.declare(text(name), kind, symbol, value, table=type_.members, flags=flags, decorators=annotations)


@handles(
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "annotation_type_element_declaration",
)
def read_method_declaration(cx: JavaContext, node: Node) -> None:
    name, body, type_ = node.child_by_field_name("name"), node.child_by_field_name("body"), cx.enclosing
    if name is None:
        return
    is_constructor, is_compact = "constructor" in node.type, node.type.startswith("compact")
    kind: Kind = "constructor" if is_constructor else "method" if type_ is not None else "function"
    flags = flags_of(cx, node)
    flags |= ABSTRACT * (body is None and type_ is not None and type_.kind == "interface")
    listed = parameters_of(node.parent.parent if is_compact and node.parent and node.parent.parent else node)
    written = written_types(listed)
    symbol = member_symbol(cx, name, kind, node, body or node.child_by_field_name("value"), flags, ",".join(written))
    with cx.inside(symbol), cx.locals.block():
        annotations = read_annotations(cx, node)
        if not cx.nested and not is_constructor:
            _note_entry_points(cx, text(name), flags)
        variables = read_type_parameters(cx, node)
        before, cx.result = (
            cx.result,
            array_of(cx.field(node, "type"), node.child_by_field_name("dimensions")),
        )
        result, params = with_nullability(cx.result, annotations), list[Param]()
        with cx.function():
            for each in listed:
                own, value = read_parameter(cx, each, len(params))
                variadic = each.type == "spread_parameter"
                params.append(Param(text(own), value, REST * variadic))
                cx.locals.bind(text(own), builtin(ARRAY, value) if variadic else value)
            cx.expr(child(node, "throws"))
            cx.field(node, "value")
            if is_constructor and not _calls_a_constructor(body):
                call_implicit_super(cx, name)
            cx.expr(body)
        cx.result = before
    if type_ is not None and is_constructor:
        type_.constructors.append(erasure(written))
    if type_ is not None and symbol < 0:
        symbol = type_.holder
    cx.declare(
        NEW if is_constructor else text(name), kind, symbol, result, flags=flags, params=params,
        table=type_.members if type_ is not None else FILE, type_params=[each.name for each in variables],
        key=erasure(written), decorators=annotations,
    )  # fmt: skip


def _note_entry_points(cx: JavaContext, name: str, flags: Flags) -> None:
    if flags & STATIC or cx.enclosing is None:
        cx.entry_point("function", name)
    for base in cx.enclosing.base_names if cx.enclosing is not None else ():
        cx.entry_point("method", name, base)


def call_implicit_super(cx: JavaContext, at: Node) -> None:
    """A constructor that names no other calls `super()`."""
    if cx.enclosing is not None and cx.enclosing.superclass is not None:
        cx.refer(x.Call(x.TypeOf(x.Of(cx.enclosing.superclass)), new=True), at, CALLS)


@handles("explicit_constructor_invocation")
def read_explicit_constructor_invocation(cx: JavaContext, node: Node) -> None:
    keyword = node.child_by_field_name("constructor") or node
    cx.field(node, "object")
    call_constructor(cx, keyword.type, keyword, node)


def _is_inlined(stated: Node | None, initial: Node) -> bool:
    """Whether the compiler writes a constant's value wherever it is used: `static final int LIMIT = 3`."""
    is_plain = text(stated) == "String" or text(stated).islower()
    return is_plain and not any(
        each.type == "identifier" or each.type.endswith(("creation_expression", "initializer", "null_literal"))
        for each in nodes_in(initial)
    )


def _calls_a_constructor(body: Node | None) -> bool:
    """Whether a body has `this(...)` or `super(...)`. One that is not its first statement is among `LATE_CALLS`."""
    late = (text(each).partition("(")[0].strip() in LATE_CALLS for each in all_of(body, "expression_statement"))
    return child(body, "explicit_constructor_invocation") is not None or any(late)
