"""The state that the parts of the extractor share, and the steps that each needs from the others."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from tree_sitter import Node

from gate.extract.undo import Undo
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import FILE, IMPORTS, NO_FLAGS, UNNAMED, USES, Decl, Flags, Param, Scope
from gate.languages.extractor import Extractor
from gate.languages.typescript import cosmetics, order
from gate.languages.typescript.jsdoc import Comments
from gate.languages.typescript.names import AWAITED, ELEMENT, EXPORTS, FAMILY, TYPED
from gate.languages.typescript.repairs import read_tree
from gate.languages.typescript.syntax import FUNCTIONS, key_of, literal
from gate.syntax.nodes import text

THIS = "this"
"""The local that holds `this`."""
_RESHAPES = re.compile(rb"hasOwnProperty|prototype|module")


class Signature(Struct):
    params: list[Param]
    returns: Expr
    type_params: list[str]

    def value(self) -> Expr:
        return x.Func(tuple([param.type for param in self.params]), self.returns)


def type_key(name: str) -> str:
    """The local that holds a type: types and values have separate names."""
    return f"type {name}"


def is_key(expr: Expr) -> bool:
    """Whether `Reader.key` made this reference."""
    return type(expr) is x.Attr and type(expr.base) is x.Either and len(expr.base.options) == 1


def awaited(value: Expr) -> Expr:
    return UNKNOWN if value is UNKNOWN else x.Unwrap(value, AWAITED)


def part_of(value: Expr, name: str = ELEMENT) -> Expr:
    """A member that the syntax implies, so that nothing refers to it."""
    return UNKNOWN if value is UNKNOWN else x.Attr(value, name)


def any_of(values: Sequence[Expr], most: int = 4) -> Expr:
    """One of `values`, of which only the first few are kept."""
    return x.either(*values[:most], *[UNKNOWN] * (len(values) > most)) if values else UNKNOWN


class Reader(Extractor):
    family = FAMILY
    blocks_stand_alone = runs_in_order = True
    contextual = FUNCTIONS | {"object", "array", "parenthesized_expression", "ternary_expression"}

    def __init__(self, source: bytes, dialect: str) -> None:
        self.parsed = parsed = read_tree(source, dialect)
        super().__init__(source, parsed.grammar, dialect, parsed.root)
        self.repaired_imports = parsed.modules
        self.awaited_chains: set[int] = set()
        """The ids of the chains that an `await` applies to, although the grammar binds it to their first name."""
        self._restored: dict[int, list[Node | bytes]] = {}
        self.typed = dialect != "javascript"
        self.says_exports = b"exports" in source
        self.may_reshape = _RESHAPES.search(source) is not None
        """Few files have these words, and the others are spared looking for them in each call."""
        self.own_flags = TYPED * self.typed
        self.exports = EXPORTS
        """Where `export` publishes: the file's exports, or a namespace's members."""
        self.members = ""
        """The table of the type that `this` is a value of."""
        self.type_vars: tuple[x.Var, ...] = ()
        self.optional: set[str] = set()
        """Members whose presence this file tests for."""
        self.narrowed: dict[str, Expr] = {}
        """What type tests say of `a.b`, by its text."""
        self.results: list[Expr] = []
        """What each enclosing function is expected to return."""
        self.declared_here: dict[tuple[str, str], Decl] = {}
        self._unnamed: Counter[str] = Counter()
        self._comments = Comments(source) if not self.typed and b"/**" in source else None

    def documented(self, node: Node) -> dict[str, Expr]:
        """The types that JSDoc gives a definition. TypeScript ignores them."""
        return self._comments.tags(node) if self._comments is not None else {}

    def prepare_fingerprints(self) -> None:
        self._restored = cosmetics.restored(self.root, self.parsed)
        if self._restored:
            # The text of a repaired block no longer says all that is in it.
            self.blocks_stand_alone = False  # type: ignore[misc]
            self.ignored = [node for node in self.ignored if node.id not in self._restored]
        order.note_order(self, self.root)
        order.pin_imports(self, self.root)

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        if self._restored and node.id in self._restored:
            return [*node.children, *self._restored[node.id]]
        return cosmetics.canonical(node)

    def string(self, node: Node) -> str | None:
        return literal(node)

    def new_table(self) -> str:
        """A table for something without a name. Its key stays the same when other symbols are edited."""
        owner = self.symbols[self.owner].qualified
        self._unnamed[owner] += 1
        return f"{FILE}{owner} {self._unnamed[owner]}"

    def unnamed_type(self, members: str, bases: Sequence[Expr] = ()) -> Expr:
        """A value of a type that has the table `members` and no name. Its symbol is the one that spells it."""
        names = [var.name for var in self.type_vars]
        table = f"{members} type"
        self.declare("", "type", self.owner, table=table, members=members, type_params=names, bases=bases)
        return x.Of(x.Attr(x.Table(table), "", x.TYPE), self.type_vars)

    def adopt(self, first: int, members: str) -> None:
        """Let the owner stand for those new members of a table that are no symbols, so that their loss is seen."""
        for at in range(first, len(self.decls)) if self.owner else ():
            decl = self.decls[at]
            if decl.table == members and self._declared[at] < 0 and decl.kind != "alias" and decl.name[:1] != "<":
                self._declared[at] = self.owner
                decl.flags |= UNNAMED
                decl.scope = Scope("", decl.scope)

    def generic(self) -> Undo[None]:
        """A block for type parameters."""
        return Undo(None, self._leave_generic, (self.block(), self.type_vars))

    def _leave_generic(self, block: Undo[None], type_vars: tuple[x.Var, ...]) -> None:
        block.__exit__()
        self.type_vars = type_vars

    @contextmanager
    def body_of(self, members: str, this: Expr, symbol: int = -1) -> Iterator[None]:
        """The members of a class, interface or object."""
        before, self.members = self.members, members
        with self.inside(symbol, Scope("", self.scope, this)), self.block():
            self.bind(THIS, this, declared=True)
            yield
        self.members = before

    def no_symbols(self, active: bool = True) -> Undo[None]:
        undo = Undo(None, setattr, (self, "nested", self.nested))
        self.nested += active
        return undo

    def named(
        self,
        name: Node,
        kind: str,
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
        space = self.scope.table if self.exports != EXPORTS and not self.owner else ""
        distinct = space.removeprefix(FILE).replace(" own", "")
        symbol = self.symbol(
            key_of(name) if spelled else name, kind, node, body, flags=flags, distinct=distinct, within=within
        )
        if kind == "property" and symbol > 0:
            self.symbols[symbol].end_line = node.end_point[0] + 1  # A getter and its setter are one symbol.
        if spelled and symbol > 0:
            self.parts[symbol].names.append(name)
        return symbol

    def borrowed_symbol(self, name: Node, owner: int, flags: Flags = NO_FLAGS) -> int:
        """A field that a constructor declares. Its text stays part of the constructor."""
        if owner <= 0:
            return -1
        nested, self.nested = self.nested, 0
        with self.inside(owner):
            symbol = self.symbol(text(name), "field", name, flags=flags)
        self.nested = nested
        self.parts[symbol].nodes.pop()
        return symbol

    def module(self, spec: Node, how: str = "") -> Expr:
        return self.refer(x.Module(literal(spec) or "", how), spec, IMPORTS)

    def member(self, base: Expr, name: Node, *, kind: str = USES) -> Expr:
        """A reference to a member, whose name may be quoted."""
        return self.refer(self.shared_attr(base, key_of(name), x.VALUE), name, kind)

    def key(self, expected: Expr, name: Node | None) -> Expr:
        """A literal's key names a field of the type that is expected there."""
        if expected is UNKNOWN or name is None or name.type == "computed_property_name":
            return UNKNOWN
        with self.guard(not self.typed):
            return self.member(x.Either((expected,)), name)

    def signature(self, node: Node, expected: Expr = UNKNOWN, this: Expr = UNKNOWN) -> Signature:
        """Read anything that has parameters, and its body if it has one."""
        raise NotImplementedError

    def type_members(self, body: Node | None, table: str, receiver: Expr | None = None) -> None:
        """Declare the members of an interface or object type."""
        raise NotImplementedError

    def store(self, target: Node | None, value: Expr, how: str = "") -> None:
        """Give `value` to a pattern. `how` is "" to assign, or "inferred" or "stated" to declare locals."""
        raise NotImplementedError
