"""Reads Python's assignments, and the other statements that bind a variable.

`LIMIT = 3` is a symbol in a module or a class, and a local in a function. `self.size = 0` is noted for `fields.py`.
"""

from __future__ import annotations

import re

from tree_sitter import Node

from gate.extract.extractor import handles
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import COMPUTED, FILE, NEEDS_VALUE, NO_FLAGS, STATED, STORED, UNPACKED, WRITES, Flags, Kind
from gate.languages.python import fixtures
from gate.languages.python.context import FieldAssignment, PythonContext
from gate.languages.python.expressions import is_unpacking, read_subscript, require_unpacking, unpack
from gate.languages.python.functions import define_function
from gate.languages.python.names import THIS, current_table
from gate.languages.python.special_calls import add_to_all, note_dynamic_attributes
from gate.languages.python.syntax import items_of, last_word, unparenthesized
from gate.languages.python.type_hints import bind_type_parameters, read_annotation, reads_as_type
from gate.languages.python.typed_dicts import require_dictionary
from gate.languages.python.values import has_no_type
from gate.syntax.nodes import children, nth, text


@handles("global_statement")
def read_global_statement(cx: PythonContext, node: Node) -> None:
    if cx.nested:
        cx.global_names |= {text(name) for name in children(node)}


@handles("nonlocal_statement")
def read_nonlocal_statement(cx: PythonContext, node: Node) -> None:
    """The enclosing function can no longer be sure what the variable holds."""
    for name in map(text, children(node) if cx.nested else ()):
        cx.locals.may_also_be(name, UNKNOWN)
        if (value := cx.locals.get(name)) is not None:
            cx.locals.bind(name, value)


@handles("assignment")
def read_assignment(cx: PythonContext, node: Node) -> None:
    targets, right = [node.children[0]], node.child_by_field_name("right")
    while right is not None and right.type == "assignment":
        targets.append(right.children[0])
        right = right.child_by_field_name("right")
    annotation = node.child_by_field_name("type")
    if not cx.nested or cx.class_body is not None:
        _define(cx, node, targets, annotation, right)
    elif annotation is None:
        value = cx.expr(right)
        for target in targets:
            store(cx, target, cx.use(value, UNPACKED) if is_unpacking(target) else value)
    else:
        stated = read_annotation(cx, annotation)
        given, is_typed = cx.expecting(stated, right), not has_no_type(stated)
        value = stated if is_typed else given
        require_dictionary(cx, given, stated, right)
        cx.flow("assigned", last_word(targets[0]), given, stated, right)
        if targets[0].type == "identifier":
            cx.locals.bind(cx.text(targets[0]), value, declared=is_typed)
            if is_typed and right is not None:
                cx.locals.assign(cx.text(targets[0]), given)
        else:
            store(cx, targets[0], value, annotation)


@handles("named_expression")
def read_named_expression(cx: PythonContext, node: Node) -> Expr:
    value = cx.field(node, "value")
    store(cx, node.child_by_field_name("name"), value)
    return value


@handles("augmented_assignment")
def read_augmented_assignment(cx: PythonContext, node: Node) -> None:
    left, *_, right = children(node)
    if not cx.nested and cx.text(left) == "__all__" and node.children[1].type == "+=":
        add_to_all(cx, node, items_of(right))
    else:
        held = cx.use(cx.expr(left), COMPUTED)
        cx.use(cx.expr(right), COMPUTED)
        if left.type == "identifier" and x.widened(held) is not held:
            cx.locals.assign(cx.text(left), x.widened(held))  # After `url += path`, it is any string.


@handles("delete_statement")
def read_delete_statement(cx: PythonContext, node: Node) -> None:
    for target, _ in unpack(nth(node, 0), UNKNOWN):
        if target.type == "subscript":
            read_subscript(cx, target, "__delitem__")
        else:
            cx.expr(target)


def store(cx: PythonContext, target: Node | None, value: Expr, annotation: Node | None = None) -> None:
    """Assign to a target that makes no symbol."""
    require_unpacking(cx, target, value)
    for node, part in unpack(target, value):
        kind = node.type
        if kind == "identifier":
            _store_name(cx, node, part)
        elif kind == "attribute":
            _store_attribute(cx, node, part, annotation)
        elif kind == "subscript":
            if cx.text(node).startswith("sys.modules[__name__"):
                cx.leave_open(FILE)
            read_subscript(cx, node, "__setitem__", part)
        else:
            cx.expr(node)


def _store_name(cx: PythonContext, node: Node, value: Expr) -> None:
    name = cx.text(node)
    cx.use(value, STORED)
    if cx.locals.tested_paths:
        cx.locals.forget_path(name)
    if not cx.nested or cx.class_body is not None:
        _declare(cx, name, "variable" if cx.class_body is None else "field", -1, value)
    elif name in cx.global_names:
        cx.refer(x.Name(name), node)
        cx.declare(name, "variable", value=value, table=FILE)
    elif name in cx.locals.bound_here() and (local := cx.locals.find(name)) is not None:
        cx.flow("assigned", name, value, local.stated or UNKNOWN, node)
        # To the end of this branch the new value replaces the old one: `user = None; if known: user = find(); user.id`.
        cx.locals.refine(local, local.value, local.value)
        cx.locals.assign(name, value)
    else:
        cx.locals.bind(name, value)


def _store_attribute(cx: PythonContext, node: Node, value: Expr, annotation: Node | None) -> None:
    holder, *_, name = node.named_children
    base, word = cx.expr(holder), cx.text(name)
    if word in ("__class__", "__dict__"):
        note_dynamic_attributes(cx, holder)
    elif cx.enclosing_class is not None and base is cx.locals.get(THIS):
        cx.enclosing_class.assigned.setdefault(word, []).append(FieldAssignment(name, value, annotation, cx.scope))
    member = cx.attr(base, name, kind=WRITES)
    if annotation is None and base is not UNKNOWN:
        cx.flow("assigned", word, value, member, name)
    path = cx.text(node)
    # A constructor sets many fields and reads few of them, so only those that it has tested are followed there.
    is_followed = path in cx.locals.tested_paths or cx.symbols[cx.owner].kind != "constructor"
    if cx.locals.tested_paths:
        cx.locals.forget_path(path)
    if is_followed and value is not NULL:
        cx.locals.refine_path(path, (NULL, False))


# A module's variables and a class's fields


def _define(cx: PythonContext, node: Node, targets: list[Node], annotation: Node | None, right: Node | None) -> None:
    """Declare the names in `a = b = value` or `a: T = value`, outside any function."""
    if cx.class_body is None and right is not None and cx.text(targets[0]) == "__all__":
        add_to_all(cx, node, items_of(right))
        return
    if cx.class_body is None and right is not None and cx.text(targets[0]) == "pytest_plugins":
        fixtures.load_plugins(cx, right)
    if len(targets) == 1 and targets[0].type == "identifier" and annotation is None:
        function = unparenthesized(right)
        if function is not None and function.type == "lambda":
            define_function(cx, function, node, (), targets[0])  # `double = lambda n: n * 2` is a function.
            return
    names = [name for target in targets for name, _ in unpack(target, UNKNOWN) if name.type == "identifier"]
    symbols = {name.id: cx.symbol(name, _kind_of(cx, cx.text(name)), node, right) for name in names}
    value: Expr = UNKNOWN
    given: Expr = UNKNOWN
    # Each name that the statement defines depends on all of its value.
    for symbol in list(symbols.values()) or [-1]:
        with cx.inside(symbol):
            value, given = _defined_value(cx, annotation, right)
            if is_unpacking(targets[0]):
                require_unpacking(cx, targets[0], cx.use(given, UNPACKED))
    for name, part in [pair for target in targets for pair in unpack(target, value)]:
        if name.id not in symbols:
            store(cx, name, part)
            continue
        flags = STATED * (value is not given)
        if cx.class_body is not None and annotation is not None and _lacks_default(cx, name, annotation, given, right):
            flags |= NEEDS_VALUE
        _declare(cx, cx.text(name), _kind_of(cx, cx.text(name)), symbols[name.id], part, flags)
        if cx.class_body is not None and annotation is not None:
            cx.class_body.annotated[cx.text(name)] = value if value is not given else UNKNOWN, given


def _lacks_default(cx: PythonContext, name: Node, annotation: Node, given: Expr, right: Node | None) -> bool:
    """As in `size: int`, and in `size: int = Field(gt=0)`, where a specifier gives only options."""
    if cx.text(name).startswith("_") or re.search(r"ClassVar|default", cx.text(annotation)):
        return False
    if right is None:
        return True
    if type(given) is not x.Call or given.spread or x.last_name(given).lower() != "field":
        return False
    has_value = len(given.args) > len(given.keywords) and not re.search(r"\(\s*\.\.\.", cx.text(right))
    return not has_value and not any(keyword.startswith("default") for keyword in given.keywords)


def _defined_value(cx: PythonContext, annotation: Node | None, right: Node | None) -> tuple[Expr, Expr]:
    """What the name holds, and what it is given. A stated type wins, and `Users = list[User]` is a type alias."""
    stated = read_annotation(cx, annotation)
    if cx.class_body is None and (last_word(annotation) == "TypeAlias" if annotation else reads_as_type(right)):
        return x.TypeOf(read_annotation(cx, right)), UNKNOWN
    value = cx.expecting(stated, right)
    require_dictionary(cx, value, stated, right)
    return value if has_no_type(stated) or stated is NULL else stated, value


def _kind_of(cx: PythonContext, name: str) -> Kind:
    if cx.class_body is not None:
        return "enum_member" if cx.class_body.is_enum and not name.startswith("_") else "field"
    return "constant" if name.isupper() else "variable"


def _declare(cx: PythonContext, name: str, kind: Kind, symbol: int, value: Expr, flags: Flags = NO_FLAGS) -> None:
    if cx.class_body is None:
        cx.declare(name, kind, symbol, value, table=FILE, flags=flags)
        return
    if kind == "enum_member" and type(cx.scope.this) is x.Var:
        value = cx.scope.this.bound
    elif type(held := x.without_null(value)) is x.Call or (type(held) is x.Of and type(held.type) is not x.Builtin):
        value = x.Unwrap(value, "__get__")  # It may be a descriptor: `name = Column(String)`.
    cx.class_body.names.add(name)
    cx.declare(name, kind, symbol, value, table=cx.class_body.table, flags=flags)


@handles("type_alias_statement")
def read_type_alias_statement(cx: PythonContext, node: Node) -> None:
    left, right = node.named_children[0].named_children[0], node.child_by_field_name("right")
    if left.type not in ("identifier", "generic_type"):
        # The grammar takes `type(a).b = c` for an alias.
        cx.descend(node)
        return
    name, params = nth(left, 0) or left, nth(left, 1)
    symbol, table = cx.symbol(name, "type", node, right), current_table(cx)
    with cx.inside(symbol), cx.locals.block():
        type_params = bind_type_parameters(cx, params)
        cx.declare(text(name), "type", symbol, read_annotation(cx, right), table=table, type_params=type_params)
