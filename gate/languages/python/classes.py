"""Declares Python's classes.

`class Cart(Base, Generic[T])` declares `Cart` with its bases and the type parameter `T`, and a table for its members.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract.declarations import read_base, this_of
from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import (
    ABSTRACT,
    EXTENDS,
    FILE,
    OPEN,
    Kind,
    Scope,
)
from gate.languages.python.context import ClassBody, PythonContext
from gate.languages.python.fields import declare_assigned_fields, declare_constructor, declare_slots
from gate.languages.python.functions import define_function, read_decorators, shadow_import
from gate.languages.python.names import current_table
from gate.languages.python.syntax import last_word
from gate.languages.python.type_hints import bind_type_parameters, read_annotation
from gate.languages.python.typed_dicts import declare_optional_keys
from gate.regex import lazy
from gate.syntax.nodes import children, nth, squeezed, text

_OWN_DICT = lazy(rb"(?:\b(?:self|cls|__class__)|\))\.__dict__(?!\.(?:pop|get|copy|items|keys)\()")
_KEEP_THE_MEMBERS = {"dataclass", "final", "total_ordering", "runtime_checkable", "unique", "deprecated"}
"""Decorators that add no member which the prelude lacks. Any other may add some."""
_MADE_FROM_FIELDS = {"dataclass", "define", "frozen", "NamedTuple", "BaseModel", "Struct", "TypedDict"}
"""Decorators and bases that make a constructor from a class's fields."""


@handles("decorated_definition")
def read_decorated_definition(cx: PythonContext, node: Node) -> None:
    *decorators, definition = children(node)
    define = _define_class if definition.type == "class_definition" else define_function
    define(cx, definition, node, [inner for each in decorators if (inner := nth(each, 0)) is not None])


@handles("class_definition")
def read_class_definition(cx: PythonContext, node: Node) -> None:
    _define_class(cx, node, node, [])


def _define_class(cx: PythonContext, node: Node, whole: Node, decorators: Sequence[Node]) -> None:
    """`whole` is `node` with its decorators."""
    name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name_node is None or body is None:
        return
    name, table = text(name_node), current_table(cx)
    args = children(node.child_by_field_name("superclasses"))
    base_names = [last_word(arg) for arg in args if arg.type != "keyword_argument"]
    metaclass = next((last_word(a.named_children[-1]) for a in args if text(nth(a, 0)) == "metaclass"), "")
    decorator_names = {last_word(each) for each in decorators}
    members = FILE + name if table == FILE else f"{table}.{name}"
    own = ClassBody(members, any(word.endswith(("Enum", "Flag")) for word in base_names), base_names)
    kind: Kind = "enum" if own.is_enum else "interface" if "Protocol" in base_names else "class"
    flags = ABSTRACT * ("ABC" in base_names or metaclass == "ABCMeta" or kind == "interface")
    symbol = cx.symbol(name_node, kind, whole, body, flags=flags)
    if symbol > 0 and decorators:
        cx.symbols[symbol].signature = cx.outline.header(node, body)
    shadow_import(cx, name, whole)
    with cx.inside(symbol), cx.locals.block():
        applied = read_decorators(cx, decorators)
        type_params = bind_type_parameters(cx, node.child_by_field_name("type_parameters")) or _generic_names(args)
        bases = [base for arg in args if (base := _read_supertype(cx, arg)) is not None]
        keywords = {text(nth(arg, 0)): cx.field(arg, "value") for arg in args if arg.type == "keyword_argument"}
        if cx.nested and cx.class_body is None:
            cx.locals.unbind(name)
        cx.declare(
            name,
            kind,
            symbol,
            table=table,
            flags=flags,
            type_params=type_params,
            members=members,
            bases=bases,
            decorators=applied,
        )
        if decorator_names - _KEEP_THE_MEMBERS:
            # A framework pack may know that these add nothing.
            cx.declare(OPEN, "marker", table=members, decorators=applied)
        if metaclass not in ("", "ABCMeta") or _changes_its_dict(body):
            cx.leave_open(members)
        outer = cx.enclosing_class, cx.class_body
        cx.enclosing_class = cx.class_body = own
        with cx.inside(scope=Scope("", cx.scope, this_of(table, name, [x.Var(each) for each in type_params]))):
            cx.descend(body)
            for keyword, value in keywords.items():  # A base may read them: `class Signup(Model, extra="allow")`.
                cx.declare(f"{keyword}=", "marker", value=value, table=members)
            declare_assigned_fields(cx, own)
            declare_slots(cx, own, body)
            declare_optional_keys(cx, members, args, body)
            if _MADE_FROM_FIELDS & {*decorator_names, *base_names} and "__init__" not in own.names:
                options = "".join(squeezed(each) for each in (*decorators, *args))
                declare_constructor(cx, own, symbol, body, options)
        cx.enclosing_class, cx.class_body = outer
    cx.shadowed_imports.pop(name, None)
    if cx.class_body is not None:
        cx.class_body.names.add(name)


def _read_supertype(cx: PythonContext, arg: Node) -> Expr | None:
    """The value of a base. `object` and `metaclass=M` are none."""
    if arg.type == "keyword_argument":
        return None
    if arg.type == "call":
        # `Manager.from_queryset(Tickets)` makes a class, which may have more than its result's type shows.
        return x.either(x.Of(cx.expr(arg)), x.UNKNOWN)
    return read_base(cx, EXTENDS, lambda: read_annotation(cx, arg)) if text(arg) != "object" else None


def _changes_its_dict(body: Node) -> bool:
    """Whether a class may set attributes through `__dict__`. Reading, popping or copying it does not."""
    source = body.text or b""
    # The pattern has no fixed start, so it is far slower than the plain search that rules most classes out.
    return b"__dict__" in source and _OWN_DICT.search(source) is not None


def _generic_names(args: list[Node]) -> list[str]:
    """The type variables of a class: those under Generic or Protocol, else those that its bases are given."""
    subscripts = [arg for arg in args if arg.type == "subscript"]
    listed = [arg for arg in subscripts if last_word(arg) in ("Generic", "Protocol")]
    names = [text(each) for arg in listed or subscripts for each in children(arg)[1:]]
    return list(dict.fromkeys(name for name in names if listed or _reads_as_type_variable(name)))


def _reads_as_type_variable(name: str) -> bool:
    """`T`, `_T_co` and `KeyT` do. `User` does not."""
    core = name.strip("_").removesuffix("_co").removesuffix("_contra")
    return name.isidentifier() and (len(core) == 1 or core.endswith("T"))
