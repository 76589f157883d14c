"""Declares the members of classes, interfaces and object types.

`private total = 0` is a private field that holds a `Number`, and `get size() {}` is a property.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, UNKNOWN, Expr, either
from gate.facts.file import (
    ABSTRACT,
    NEW,
    OVERRIDE,
    PRIVATE,
    PROTECTED,
    READ_ONLY,
    SIGNATURE_UNKNOWN,
    STATED,
    STATIC,
    Flags,
    Kind,
)
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import (
    assign_members_to_owner,
    constructor_field_symbol,
    define,
    define_function,
    named_symbol,
    new_table,
    overload_key,
    unnamed_type,
    without_symbols,
)
from gate.languages.typescript.functions import read_assigned_function, read_signature
from gate.languages.typescript.names import CALL, INDEX, OPTIONAL_MEMBER
from gate.languages.typescript.syntax import FUNCTIONS, key_of, words
from gate.languages.typescript.values import THIS, Signature, initial, optional
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text

_RETURNS_A_PROXY = lazy(r"\breturn\s+new\s+Proxy\b")
_METHODS = ("method_definition", "method_signature", "abstract_method_signature")
_FIELDS = ("public_field_definition", "field_definition", "property_signature")


def read_members(cx: TypeScriptContext, body: Node | None, table: str, receiver: Expr | None = None) -> None:
    """Declare the members of a class, interface or object type. With `receiver`, they extend that type."""
    first, decorators = len(cx.decls), []
    in_class = body is not None and body.type == "class_body"
    before, cx.may_be_base = cx.may_be_base, False
    for member in children(body):
        kind = member.type
        if kind == "decorator":
            decorators.append(member)
            continue
        if kind in _METHODS or kind in _FIELDS:
            _read_member(cx, member, table, decorators, in_class)
        elif kind in ("call_signature", "construct_signature"):
            key = overload_key(cx, member, table, CALL) or ""
            define_function(cx, CALL, "method", -1, table, read_signature(cx, member), SIGNATURE_UNKNOWN).key = key
        elif kind == "index_signature":
            cx.declare(INDEX, "field", value=cx.expr(member), table=table)
            cx.leave_open(table)
        else:
            with cx.function():
                cx.locals.bind(THIS, x.TypeOf(cx.scope.this or UNKNOWN))
                cx.expr(member)
        decorators = []
    cx.may_be_base = before
    for decl in cx.decls[first:] if receiver is not None else ():
        if decl.table == table:
            decl.receiver, decl.flags = receiver, decl.flags & ~ABSTRACT


def _read_member(cx: TypeScriptContext, node: Node, table: str, before: list[Node], in_class: bool) -> None:
    key = node.child_by_field_name("name") or node.child_by_field_name("property")
    if key is None:
        return
    name, marks, given = key_of(key), words(node), node.child_by_field_name("value")
    stated = nth(node.child_by_field_name("type"), 0)
    function = node if node.type in _METHODS else given if given and given.type in FUNCTIONS else None
    kind: Kind = "field" if function is None else "property" if marks & {"get", "set"} else "method"
    kind = "constructor" if name == "constructor" and in_class else kind
    flags = PRIVATE * ("private" in marks) | PROTECTED * ("protected" in marks) | STATIC * ("static" in marks)
    flags |= READ_ONLY * bool(marks & {"readonly", "get"})
    flags |= OVERRIDE * (in_class and ("override" in marks or child(node, "override_modifier") is not None))
    is_callable = kind == "method" or (stated is not None and stated.type == "function_type")
    required = "abstract" in marks or (not in_class and is_callable)
    flags |= ABSTRACT * (required and "?" not in marks and not name.startswith("["))
    flags |= OPTIONAL_MEMBER * ("?" in marks)
    body = function.child_by_field_name("body") if function is not None else given
    symbol = named_symbol(cx, key, kind, node, body, flags=flags | PRIVATE * name.startswith("#"))
    for decorator in before:
        cx.outline.attach(symbol, decorator)
    this = cx.scope.this or UNKNOWN
    with cx.inside(symbol), cx.locals.block():
        cx.locals.bind(THIS, this := x.TypeOf(this) if flags & STATIC else this)
        written = [*before, *node.children_by_field_name("decorator")]
        decorators, first = tuple([cx.expr(each) for each in written]), len(cx.decls)
        flags |= SIGNATURE_UNKNOWN * (bool(written) and not cx.is_typed)  # The compiler goes by what is written.
        if key.type == "computed_property_name":
            cx.descend(key)
            if not name.startswith("[Symbol.") and (name.startswith("[") or not name):
                cx.leave_open(table)
        if function is None and not (is_callable and given is None and stated is not None):
            value = cx.expr(stated)
            with without_symbols(cx):
                held = cx.flow("assigned", name, cx.expecting(value, given), value, given)
            flags |= STATED * (stated is not None)
            if stated is None:
                held = held if "readonly" in marks else x.widened(held)
                value = held if cx.is_typed else either(held, UNKNOWN)
            value = value if name[:1] == "<" else initial(value)  # The prelude's `'<is>': never` stays so.
            define(cx, name, kind, symbol, table, flags=flags).value = optional(value) if "?" in marks else value
        elif function is None and stated is not None:
            define_function(cx, name, "method", symbol, table, read_signature(cx, stated), flags)
        elif function is not None:
            found, signature_flags = read_assigned_function(cx, function, stated, this)
            _define_method(cx, node, name, kind, symbol, table, found, flags | signature_flags)
    for decl in cx.decls[first:] if decorators else ():
        if decl.table == table and decl.name == name:
            decl.decorators = decorators


def _define_method(
    cx: TypeScriptContext, node: Node, name: str, kind: Kind, symbol: int, table: str, found: Signature, flags: Flags
) -> None:
    if kind == "property":
        value = found.returns if not found.params else found.params[0].type if cx.is_typed else NEVER
        define(cx, name, kind, symbol, table, flags=flags).value = NEVER if found.params and value is UNKNOWN else value
        return
    if kind == "constructor":
        name = NEW
        if not cx.is_typed and _RETURNS_A_PROXY.search(text(node)):
            cx.leave_open(table)
        _define_parameter_properties(cx, node, table, found)
    key = overload_key(cx, node, table, f"{flags & STATIC}{name}") if node.type in _METHODS else ""
    if key is not None:
        define_function(cx, name, kind, symbol, table, found, flags).key = key


def _define_parameter_properties(cx: TypeScriptContext, node: Node, table: str, found: Signature) -> None:
    for each, param in zip(children(node.child_by_field_name("parameters")), found.params, strict=False):
        marks, name = words(each), each.child_by_field_name("pattern")
        if name is not None and marks & {"public", "private", "protected", "readonly"}:
            flags = PRIVATE * ("private" in marks) | PROTECTED * ("protected" in marks)
            symbol = constructor_field_symbol(cx, name, cx.class_symbol, flags)
            spelled = squeezed(each.child_by_field_name("type")).replace("'", '"')
            cx.outline.note(symbol, f"{flags}{spelled.translate(dict.fromkeys(b',;|()'))}")
            define(cx, param.name, "field", symbol, table, flags=flags | STATED).value = param.type


@handles("object_type")
def read_object_type(cx: TypeScriptContext, node: Node) -> Expr:
    if not children(node):
        return UNKNOWN
    members = new_table(cx)
    value = unnamed_type(cx, members)
    first = len(cx.decls)
    with without_symbols(cx, node != cx.alias_part):
        read_members(cx, node, members)
    assign_members_to_owner(cx, first, members)
    return value
