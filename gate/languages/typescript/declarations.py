"""Makes the symbols, declarations and tables that all handlers need.

For `class Cart {}`, `named_symbol` makes the symbol `Cart`, and `define` publishes it in the file's table.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from gate.extract.undo import Undo
from gate.facts import exprs as x
from gate.facts.exprs import Expr
from gate.facts.file import FILE, NO_FLAGS, UNNAMED, Decl, Flags, Kind, Scope, extension_table
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import EXPORTS, FAMILY
from gate.languages.typescript.syntax import key_of
from gate.languages.typescript.values import THIS, Signature
from gate.syntax.nodes import text


def take_statement(cx: TypeScriptContext, node: Node) -> Node:
    """The `export` or `declare` statement around `node`, else `node`. Nested declarations then do not get it."""
    whole, cx.statement = cx.statement, None
    return whole or node


def named_symbol(
    cx: TypeScriptContext,
    name: Node,
    kind: Kind,
    node: Node,
    body: Node | None = None,
    *,
    flags: Flags = NO_FLAGS,
    within: str | None = None,
) -> int:
    """The symbol of a definition whose name may be quoted or computed."""
    spelled = name.type in ("string", "computed_property_name")
    if spelled and not key_of(name):
        return -1
    space = cx.scope.table if cx.exports_table != EXPORTS and not cx.owner else ""
    distinct = space.removeprefix(FILE).replace(" own", "")
    symbol = cx.symbol(
        key_of(name) if spelled else name, kind, node, body, flags=flags, distinct=distinct, within=within
    )
    if kind == "property" and symbol > 0:
        cx.symbols[symbol].end_line = node.end_point[0] + 1  # A getter and its setter are one symbol.
    if spelled and symbol > 0:
        cx.outline.parts[symbol].names.append(name)
    return symbol


def constructor_field_symbol(cx: TypeScriptContext, name: Node, owner: int, flags: Flags = NO_FLAGS) -> int:
    """The symbol of a field such as `constructor(private db: Db)`. Its text stays part of the constructor."""
    if owner <= 0:
        return -1
    nested, cx.nested = cx.nested, 0
    with cx.inside(owner):
        symbol = cx.symbol(text(name), "field", name, flags=flags)
    cx.nested = nested
    cx.outline.parts[symbol].nodes.pop()
    return symbol


def without_symbols(cx: TypeScriptContext, active: bool = True) -> Undo[None]:
    """A block whose definitions are no symbols, as if it were a function's body."""
    undo = Undo(None, setattr, (cx, "nested", cx.nested))
    cx.nested += active
    return undo


def define(
    cx: TypeScriptContext, name: str, kind: Kind, symbol: int, table: str, members: str = "", flags: Flags = NO_FLAGS
) -> Decl:
    """Declare `name` in `table`, and remember it for later statements of this file."""
    decl = cx.declare(name, kind, symbol, table=table, members=members, flags=flags | cx.dialect_flags)
    cx.declared_here.setdefault((table, name), decl)
    return decl


def define_function(
    cx: TypeScriptContext, name: str, kind: Kind, symbol: int, table: str, found: Signature, flags: Flags = NO_FLAGS
) -> Decl:
    decl = define(cx, name, kind, symbol, table, flags=flags)
    decl.value, decl.params, decl.type_params = found.returns, tuple(found.params), tuple(found.type_params)
    return decl


def overload_key(cx: TypeScriptContext, node: Node, table: str, name: str) -> str | None:
    """The key of an overload's signature. None for the implementation after such signatures: callers cannot see it."""
    count = cx.overload_counts.get((table, name), 0)
    if node.child_by_field_name("body") is not None:
        return None if count else ""
    cx.overload_counts[table, name] = count + 1
    # Ranking generic signatures is slow and seldom decides, so a call may mean any of them.
    return "" if node.child_by_field_name("type_parameters") else str(count)


def new_table(cx: TypeScriptContext) -> str:
    """A table for something without a name. Its key stays the same when other symbols are edited."""
    owner = cx.symbols[cx.owner].qualified
    cx.unnamed_tables[owner] += 1
    return f"{FILE}{owner} {cx.unnamed_tables[owner]}"


def unnamed_type(cx: TypeScriptContext, members: str, bases: Sequence[Expr] = ()) -> Expr:
    """A value of a type such as `{ a: string }`, with the table `members`. Its symbol is the owner."""
    names = [var.name for var in cx.type_vars]
    table = f"{members} type"
    cx.declare("", "type", cx.owner, table=table, members=members, type_params=names, bases=bases)
    return x.Of(x.Attr(x.Table(table), "", x.TYPE), cx.type_vars)


def assign_members_to_owner(cx: TypeScriptContext, first: int, members: str) -> None:
    """Give the owner's symbol to the members that were declared from index `first` on and have none.

    `b` in `function f(a: { b: string })` is no symbol, so its removal must show as a change of `f`.
    """
    for at in range(first, len(cx.decls)) if cx.owner else ():
        decl = cx.decls[at]
        if decl.table == members and cx.declared_symbols[at] < 0 and decl.kind != "alias" and decl.name[:1] != "<":
            cx.declared_symbols[at] = cx.owner
            decl.flags |= UNNAMED
            decl.scope = Scope("", decl.scope)


def open_type(cx: TypeScriptContext, name: str) -> None:
    """Say that a class or object of this name, in any file, may gain members at run time."""
    cx.leave_open(extension_table(FAMILY, name))


def type_parameter_scope(cx: TypeScriptContext) -> Undo[None]:
    """A block for type parameters."""
    return Undo(None, _leave_type_parameter_scope, (cx, cx.locals.block(), cx.type_vars))


def _leave_type_parameter_scope(cx: TypeScriptContext, block: Undo[None], type_vars: tuple[x.Var, ...]) -> None:
    block.__exit__()
    cx.type_vars = type_vars


@contextmanager
def inside_type_body(cx: TypeScriptContext, members: str, this: Expr, symbol: int = -1) -> Iterator[None]:
    """The members of a class, interface or object."""
    before, cx.members_table = cx.members_table, members
    with cx.inside(symbol, Scope("", cx.scope, this)), cx.locals.block():
        cx.locals.bind(THIS, this, declared=True)
        yield
    cx.members_table = before


def jsdoc_types(cx: TypeScriptContext, node: Node) -> dict[str, Expr]:
    """The types that JSDoc gives a definition. TypeScript ignores them."""
    return cx.jsdoc.tags(node) if cx.jsdoc is not None else {}
