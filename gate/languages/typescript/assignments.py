"""Reads assignments, which in JavaScript also export names and define methods.

`Cart.prototype.add = function () {}` gives the method `Cart.add`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.declarations import this_of
from gate.extract.extractor import handles
from gate.extract.narrowing import assume
from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, Expr
from gate.facts.file import COMPUTED, FILE, STATIC, Kind, extension_table
from gate.languages.typescript.commonjs import is_exports, mark_commonjs
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.declarations import define, define_function, inside_type_body, open_type, without_symbols
from gate.languages.typescript.exports import read_commonjs_export, read_module_exports
from gate.languages.typescript.functions import read_assigned_function
from gate.languages.typescript.names import EXPORTS, FAMILY, members_table
from gate.languages.typescript.narrowing import condition_of, note_assignment
from gate.languages.typescript.objects import is_function, read_object_member
from gate.languages.typescript.patterns import store, write_member
from gate.languages.typescript.references import refer_to_member
from gate.languages.typescript.syntax import last_word, unbracketed
from gate.languages.typescript.values import MAX_ASSIGNED_SIZE, non_null
from gate.languages.typescript.variables import prototype_of
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_type


@handles("assignment_expression")
def read_assignment_expression(cx: TypeScriptContext, node: Node) -> Expr:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None:
        return UNKNOWN
    statement = parent_type(node) == "expression_statement"
    if statement and not cx.nested and _read_definition(cx, node, left, right):
        return UNKNOWN
    subject = left.child_by_field_name("object")
    if is_exports(cx, left) or is_exports(cx, subject):
        mark_commonjs(cx)
        cx.leave_open(EXPORTS)
    elif left.type == "subscript_expression" or last_word(left) in ("prototype", "__proto__"):
        _leave_subject_open(cx, subject)
    with without_symbols(cx):
        if left.type == "member_expression" and cx.is_typed:
            member = write_member(cx, left, UNKNOWN)
            value = cx.flow("assigned", last_word(left), cx.expecting(member, right), member, left)
            note_assignment(cx, left, value)
            return value
        value = cx.expecting(cx.locals.get(text(left)) or UNKNOWN if cx.is_typed else UNKNOWN, right)
        if cx.is_typed and (local := cx.locals.find(text(left))) is not None and local.stated is not None:
            cx.flow("assigned", text(left), value, local.stated, left)
    store(cx, left, value, "inferred" if node.children[0].type == "using" else "assigned")  # `using a = b` declares.
    return value


def _read_definition(cx: TypeScriptContext, node: Node, left: Node, right: Node) -> bool:
    """Read a top-level assignment that defines something, if this is one."""
    targets = [left]
    while (right := unbracketed(right)).type == "assignment_expression":
        targets.append(right.named_children[0])
        right = right.named_children[-1]
    if any(is_exports(cx, target) for target in targets):
        mark_commonjs(cx)
        if all(text(target) != "module.exports" for target in targets):
            cx.outline.parts[0].notes.append("exports alone")  # `exports = a` exports nothing.
        return read_module_exports(cx, node, right, [text(each) for each in targets if not is_exports(cx, each)])
    if not all(target.type == "member_expression" for target in targets):
        return False
    subject, name = left.named_children[0], left.named_children[-1]
    if any(text(nth(target, 0)) != text(subject) for target in targets):
        return False
    others = [last_word(target) for target in targets[1:]]
    if is_exports(cx, subject):
        mark_commonjs(cx)
        if text(right) not in ("void 0", "undefined"):
            read_commonjs_export(cx, name, node, right)
            for other in others:
                cx.alias(other, x.Attr(x.Table(EXPORTS), text(name)), table=EXPORTS)
        return True
    if text(name) == "prototype" and subject.type == "identifier" and not cx.is_typed:
        return _read_prototype(cx, text(subject), right)
    return _read_assigned_method(cx, subject, name, node, right, others)


def _read_prototype(cx: TypeScriptContext, name: str, given: Node) -> bool:
    """`Name.prototype = {...}` or `Name.prototype = Object.create(Base.prototype)`."""
    open_type(cx, name)
    known = cx.declared_here.get((f"{FILE} prototypes", name))
    if known is None:
        return False
    if given.type == "object":
        this = prototype_of(cx, FILE, name)
        with inside_type_body(cx, known.members, this):
            for member in children(given):
                read_object_member(cx, member, known.members, UNKNOWN, name, this)
    else:
        value = cx.expr(given)
        known.bases += (x.bounded(value, MAX_ASSIGNED_SIZE),)
    return True


def _read_assigned_method(
    cx: TypeScriptContext, subject: Node, name: Node, node: Node, given: Node, others: list[str]
) -> bool:
    """`Type.prototype.name = function ...` or `object.name = function ...`."""
    on_prototype = subject.type == "member_expression" and last_word(subject) == "prototype"
    owner = subject.named_children[0] if on_prototype else subject
    known = cx.declared_here.get((cx.scope.table, text(owner))) if owner.type == "identifier" else None
    own = known is not None and known.kind != "alias"
    if owner.type != "identifier" or not (own or on_prototype) or cx.locals.get(text(owner)) is not None:
        return False
    extensible = known is not None and (known.kind == "function" or (bool(known.members) and not cx.is_typed))
    if known is not None and extensible and not is_function(given):
        table = known.members or members_table(known.table, known.name)
        with without_symbols(cx):
            value = cx.expr(given)
        cx.expr(owner)
        if (table, text(name)) in cx.declared_here:
            refer_to_member(cx, x.Table(table), name)
        elif type(value) is x.Name:
            cx.alias(text(name), value, table=table)
        else:
            define(cx, text(name), "field", -1, table).value = x.either(value, UNKNOWN)
        return True
    if not is_function(given) or (cx.is_typed and not (known is not None and known.kind == "function")):
        return False
    receiver = None
    this: Expr = x.Name(text(owner), x.VALUE)
    if known is None or not own:
        table = extension_table(FAMILY, text(owner))
        this = receiver = x.Of(this)
    elif known.kind in ("function", "class"):
        table = members_table(known.table, known.name)
        if on_prototype:
            in_class = known.kind == "class"
            this = this_of(known.table, known.name) if in_class else prototype_of(cx, known.table, known.name)
    else:
        if not known.members:
            known.members, known.bases = members_table(known.table, f"{known.name} value"), (known.value,)
            cx.leave_open(known.members)
        table = known.members
    kind: Kind = "method" if on_prototype else "function"
    symbol = cx.symbol(name, kind, node, given.child_by_field_name("body"), within=text(owner))
    outer, cx.class_symbol = cx.class_symbol, -1
    with inside_type_body(cx, table if receiver is None else "", this, symbol):
        found, _ = read_assigned_function(cx, given, None, this)
        for each in (text(name), *others):
            flags = STATIC * (not on_prototype)
            define_function(cx, each, "method", symbol, table, found, flags).receiver = receiver
    cx.class_symbol = outer
    return True


def _leave_subject_open(cx: TypeScriptContext, subject: Node | None) -> None:
    """After `subject[key] = value`, `subject` may have members that the source does not spell."""
    if subject is None or cx.is_typed:
        return
    if subject.type == "this" and cx.members_table:
        cx.leave_open(cx.members_table)
    elif last_word(subject) == "prototype":
        open_type(cx, last_word(nth(subject, 0)))
    elif subject.type == "identifier" and cx.locals.get(text(subject)) is None:
        open_type(cx, text(subject))


@handles("augmented_assignment_expression")
def read_augmented_assignment_expression(cx: TypeScriptContext, node: Node) -> Expr:
    left, operator = node.child_by_field_name("left"), text(node.child_by_field_name("operator"))
    if operator not in ("??=", "||=", "&&="):
        with cx.locals.branch():
            before = cx.use(cx.expr(left), COMPUTED)
            cx.use(cx.field(node, "right"), COMPUTED)
        if x.widened(before) is not before:
            cx.locals.assign(text(left), x.widened(before))  # After `url += "/a"` it is no longer the literal.
        return UNKNOWN
    before = cx.locals.get(text(left)) or UNKNOWN
    with cx.locals.branch():
        given = read_assignment_expression(cx, node)
    if operator == "&&=":
        return x.either(given, before)
    if given is not NULL:
        assume(cx, condition_of(cx, left))
    return x.either(given, non_null(before))
