"""One file while it is being read: where the reading stands, and the facts so far. Every handler gets it as `cx`.

For `cart.total()`, `cx.name` refers to `cart`, `cx.attr` to its member `total`, and `cx.call` makes that a call.
A local variable is resolved here: a use of one gives whatever it was bound to.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from sys import intern
from typing import Any

from msgspec import Struct
from tree_sitter import Node

from gate.extract import entry_points
from gate.extract.extractor import Extractor, handlers_by_id
from gate.extract.locals import Locals
from gate.extract.outline import Outline
from gate.extract.undo import NOTHING, Undo
from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, Expr, Space
from gate.facts.file import (
    CALLS,
    COMPARED,
    FILE,
    NO_FLAGS,
    OPEN,
    RETURNED,
    STAR,
    STORED,
    TESTED,
    USES,
    WITH_OTHERS,
    Decl,
    EntryPoint,
    Flags,
    Flow,
    FlowRole,
    Kind,
    Param,
    Quoted,
    Ref,
    RefKind,
    Scope,
    Usage,
)
from gate.syntax.nodes import text
from gate.syntax.parsing import parse

_LARGE = 1_000
"""An expression with more syntax nodes than this may be a long chain, `a.b().c()...`. See `is_read_ahead`."""
_LINKS_A_PIECE = 40
"""How many links of such a chain are read in one recursion."""
_RECENT_REFERENCES = 40
"""How far `ref_to` looks back. The references of a callee's type arguments come after its own."""


class Frame(Struct):
    """A function or lambda that is being read."""

    returns: list[Expr] = []
    result: Expr = UNKNOWN
    """The type that its results must have, if the source states one."""


class Context:
    """A language that needs more state subclasses this once, with attributes and no handlers."""

    # From 30 attributes in an object's dict on, Python gives up its fast paths for them and for calls of methods.
    __slots__ = (
        "_calls", "_chain_links", "_entry_rules", "_handlers", "_local_scopes", "_shared", "declared_symbols", "decls",
        "dialect", "entry_points", "expected", "extractor", "flows", "frames", "grammar", "guarded", "locals",
        "nested", "outline", "owner", "refs", "root", "scope", "source", "strings", "symbols",
    )  # fmt: skip

    def __init__(
        self, extractor: Extractor[Any], source: bytes, grammar: str, dialect: str, root: Node | None = None
    ) -> None:
        """Give `root` if the source had to be repaired before it was parsed."""
        self.extractor, self.source, self.grammar, self.dialect = extractor, source, grammar, dialect
        self.root = parse(grammar, source) if root is None else root

        self.outline = Outline(source, self.root)
        self.symbols = self.outline.symbols
        self.decls: list[Decl] = []
        self.declared_symbols: list[int] = []
        """For each of `decls`, the symbol that it declares, or -1."""
        self.refs: list[Ref] = []
        self.flows: list[Flow] = []
        self.entry_points: list[EntryPoint] = []
        self.strings: list[Quoted] = []

        self.owner = 0
        """The symbol that references now belong to."""
        self.scope = Scope(FILE)
        """Where names are now declared and looked up."""
        self.locals = Locals()
        self.frames: list[Frame] = []
        self.nested = 0
        """How many function bodies enclose this point. Nothing inside one is a symbol."""
        self.guarded = 0
        """While above zero, references are never broken."""
        self.expected: Expr = UNKNOWN
        """The type that `expecting` hands to the node being read. Its handler gets it from `take_expected`."""

        self._handlers = handlers_by_id(extractor, grammar)
        self._entry_rules = entry_points.rules_for(extractor.family)
        self._calls: dict[int, Ref] = {}
        """The reference of each call, by the `id` of its expression."""
        self._local_scopes: Counter[str] = Counter()
        self._chain_links: dict[int, bool] = {}
        """By node id: whether a link of a long chain has been read."""
        self._shared: dict[tuple[object, ...], tuple[Expr, Scope]] = {}
        """The results of the `shared_` methods. A key holds `id(scope)`, so the scope is stored to stop reuse of it."""

    # Walking

    def expr(self, node: Node | None) -> Expr:
        """Record the references in `node`, and give its value."""
        if node is None:
            return UNKNOWN
        handler = self._handlers.get(node.kind_id)
        if handler is None:
            self.descend(node)
            return UNKNOWN
        if node.descendant_count > _LARGE and self.is_read_ahead(node):
            return UNKNOWN
        return handler(self, node) or UNKNOWN

    def field(self, node: Node, name: str) -> Expr:
        """Read the child that the grammar calls `name`."""
        return self.expr(node.child_by_field_name(name))

    def descend(self, node: Node) -> None:
        """Read what is inside `node`. It does not recurse, so a long chain of operators is safe."""
        handlers = self._handlers
        stack = node.named_children[::-1]
        while stack:
            child = stack.pop()
            handler = handlers.get(child.kind_id)
            if handler is not None:
                handler(self, child)
            elif child.named_child_count:
                stack += child.named_children[::-1]

    def is_read_ahead(self, node: Node) -> bool:
        """Whether `node` is in a piece of a long chain that has been read already.

        A chain such as `a.b().c()...` is read in pieces from its start, so that neither the stack nor a value grows
        with it. What one piece gives the next is unknown.
        """
        if node.descendant_count <= _LARGE:
            return False
        known = self._chain_links
        if node.id not in known:
            links = [node]
            while (first := links[-1].child(0)) and first.descendant_count > _LARGE and first.id not in known:
                if links[-1].child_by_field_name("right") is not None:
                    break  # Operators are read without recursion.
                links.append(first)
            known |= {link.id: False for link in links}
            for at in range(len(links) - 1, _LINKS_A_PIECE - 1, -_LINKS_A_PIECE):
                self.expr(links[at])
                known |= {link.id: True for link in links[at : at + _LINKS_A_PIECE]}
        return known[node.id]

    def expecting(self, expected: Expr, node: Node | None) -> Expr:
        """Read a node whose place gives it the type `expected`, such as the lambda in `items.map(x => x.id)`."""
        if node is None or node.type not in self.extractor.contextual:
            return self.expr(node)
        self.expected = expected
        value = self.expr(node)
        self.expected = UNKNOWN
        return value

    def take_expected(self) -> Expr:
        """The expected type of this node, which is then not mistaken for that of a node inside it."""
        expected, self.expected = self.expected, UNKNOWN
        return expected

    # Where the reading stands

    def inside(self, symbol: int = -1, scope: Scope | None = None) -> Undo[None]:
        """Make `symbol` the owner, unless it is -1, and `scope` the scope."""
        undo = Undo(None, self._move, (self.owner, self.scope))
        self.owner, self.scope = symbol if symbol >= 0 else self.owner, scope or self.scope
        return undo

    def _move(self, owner: int, scope: Scope) -> None:
        self.owner, self.scope = owner, scope

    def local_scope(self) -> None:
        """Open a scope for the imports and types of the function being read. It ends with the enclosing `inside`."""
        owner = self.symbols[self.owner]
        name = f"{owner.qualified}({owner.key})"
        self._local_scopes[name] += 1
        self.scope = Scope(f"{FILE}{name} {self._local_scopes[name]}", self.scope)

    def function(self) -> Undo[Frame]:
        """The parameters and body of a function or lambda: a block of locals that may never run."""
        undo = Undo(Frame(), self._leave_function, (self.locals.branch(),))
        self.frames.append(undo.value)
        self.locals.blocks.append({})
        self.nested += 1
        return undo

    def _leave_function(self, branch: Undo[None]) -> None:
        self.nested -= 1
        self.locals.blocks.pop()
        self.frames.pop()
        branch.__exit__()

    def returns(self, value: Expr, node: Node | None = None) -> None:
        """Note a result of the function being read. With its `node`, it must fit the function's stated result."""
        if self.frames:
            self.frames[-1].returns.append(self.use(value, RETURNED))
            self.flow("returned", "", value, self.frames[-1].result, node)

    def flow(self, role: FlowRole, name: str, value: Expr, wanted: Expr, node: Node | None) -> Expr:
        """Record that `value`, which stands at `node`, must fit the type of `wanted`. It gives `value` back."""
        if value is not UNKNOWN and wanted is not UNKNOWN and value is not wanted and node and not self.guarded:
            self.flows.append(Flow(self.owner, role, name, value, wanted, self.scope, node.start_point[0] + 1))
        return value

    def count_type_arguments(self, type_: Expr, count: int) -> None:
        """Note on the reference just recorded for `type_` how many type arguments follow it."""
        if (ref := self.ref_to(type_)) is not None:
            ref.type_arguments = count

    def guard(self, active: bool = True) -> Undo[None]:
        """Code whose references are never broken, such as a `try` that catches ImportError."""
        if not active:
            return NOTHING
        self.guarded += 1
        return Undo(None, self._leave_guard)

    def _leave_guard(self) -> None:
        self.guarded -= 1

    # Symbols and declarations

    def symbol(
        self,
        name: Node | str,
        kind: Kind,
        node: Node,
        body: Node | None = None,
        *,
        flags: Flags = NO_FLAGS,
        key: str = "",
        distinct: str = "",
        within: str | None = None,
    ) -> int:
        """Make a symbol of `node` and give its index; inside a function, give -1 instead.

        Definitions with the same qualified name, `key` and `distinct` are one symbol. `key` is an overload's parameter
        types, and `distinct` whatever else tells namesakes apart; they enter the id only if it needs them. `within`
        is the qualified name of its container, where that is not the owner.
        """
        return -1 if self.nested else self.outline.add(self.owner, name, kind, node, body, flags, key, distinct, within)

    def declare(
        self,
        name: str,
        kind: Kind,
        symbol: int = -1,
        value: Expr = UNKNOWN,
        *,
        table: str | None = None,
        flags: Flags = NO_FLAGS,
        params: Sequence[Param] = (),
        type_params: Sequence[str] = (),
        members: str = "",
        bases: Sequence[Expr] = (),
        receiver: Expr | None = None,
        key: str = "",
        data: Sequence[str] = (),
        decorators: Sequence[Expr] = (),
    ) -> Decl:
        """Publish `name` in `table`, by default the scope's. The result can be filled in until the file is done."""
        where = self.scope.table if table is None else table
        decl = Decl(
            where, name, kind, self.scope, value, flags, tuple(params), tuple(type_params), members, tuple(bases),
            receiver, key, tuple(data), decorators=tuple(decorators),
        )  # fmt: skip
        self.decls.append(decl)
        self.declared_symbols.append(symbol)
        return decl

    def alias(self, name: str, value: Expr, *, table: str | None = None, flags: Flags = NO_FLAGS) -> Decl:
        """Publish a name that stands for `value`: an import, or with the flag EXPORTED a re-export."""
        return self.declare(name, "alias", value=value, table=table, flags=flags)

    def star(self, value: Expr, *, table: str | None = None, flags: Flags = NO_FLAGS) -> Decl:
        """Publish a wildcard import of the namespace or type `value`."""
        return self.alias(STAR, value, table=table, flags=flags)

    def leave_open(self, table: str | None = None) -> None:
        """Say that a table may have names that the source does not spell, as under `__getattr__`."""
        if table is None or not self.extractor.is_shared_table(table):
            self.declare(OPEN, "marker", table=table)

    # References

    def refer(self, expr: Expr, node: Node, kind: RefKind = USES) -> Expr:
        """Record a reference whose last name is `node`."""
        row, column = node.start_point
        self.refs.append(Ref(self.owner, kind, expr, self.scope, row + 1, column, self.guarded > 0))
        return expr

    def name(self, node: Node, space: Space = ANY) -> Expr:
        """An identifier: a local's value, or a reference to a free name."""
        name = text(node)
        local = self.locals.get(name)
        return self.refer(x.Name(intern(name), space), node) if local is None else local

    def attr(self, base: Expr, name: Node | None, space: Space = ANY, kind: RefKind = USES) -> Expr:
        """A reference to the member `name` of `base`."""
        return UNKNOWN if name is None else self.refer(x.Attr(base, intern(text(name)), space), name, kind)

    def ref_to(self, expr: Expr) -> Ref | None:
        """The plain use that was just recorded for `expr`, or for the type that `expr` is a value of."""
        while type(expr) is x.Of:
            expr = expr.type
        if self.refs and (ref := self.refs[-1]).expr is expr and ref.owner == self.owner:
            return ref if ref.kind == USES else None
        for ref in reversed(self.refs[-_RECENT_REFERENCES:]):
            if ref.expr is expr and ref.owner == self.owner:
                return ref if ref.kind == USES else None
        return None

    def mark(self, expr: Expr, kind: RefKind) -> Expr:
        """Turn the reference just recorded for `expr` into one of `kind`, such as EXTENDS."""
        if (ref := self.ref_to(expr)) is not None:
            ref.kind = kind
        return expr

    def use(self, value: Expr, usage: Usage) -> Expr:
        """Note what is done with a value, on the call that gave it or else on the reference that was just read.

        It reaches through locals: after `ok = check()`, `if ok:` marks that call as TESTED.
        """
        self._use(value, usage, False)
        return value

    def _use(self, value: Expr, usage: Usage, among_others: bool) -> None:
        made = value
        while type(made) is x.Narrowed:
            made = made.value
        if type(made) is x.Call:
            ref = self._calls.get(id(made))
        else:
            ref = self.refs[-1] if self.refs and self.refs[-1].expr is made else None
        if ref is not None:
            is_one_of_several = among_others and ref.usage & STORED and usage & (TESTED | COMPARED)
            ref.usage |= usage | WITH_OTHERS if is_one_of_several else usage
        elif type(made) is x.Either:
            self._use_options(made, usage)

    def _use_options(self, value: x.Either, usage: Usage) -> None:
        """Each option once: after many `if pet: pet = pet or find()`, exponentially many paths lead to the first."""
        pending, seen = list(value.options), set()
        for option in pending:
            while type(option) is x.Narrowed:
                option = option.value
            if type(option) is not x.Either:
                if type(option) is x.Call and id(option) in self._calls:
                    self._use(option, usage, True)
                else:
                    self.use(option, usage)
            elif id(option) not in seen:
                seen.add(id(option))
                pending += option.options

    def call(
        self,
        callee: Expr,
        node: Node,
        args: Sequence[Node | Expr] = (),
        keywords: Sequence[str] = (),
        *,
        spread: bool = False,
        type_args: Sequence[Expr] = (),
        new: bool = False,
    ) -> Expr:
        """A call of `callee`, which has just been read.

        The arguments are read here, contextual ones last: in `fold(0, (sum, x) => ...)` the `0` gives `sum` its type.
        """
        ref = self.ref_to(callee)
        contextual, placeholder = self.extractor.contextual, self.extractor.placeholder
        later: list[tuple[int, Node]] = []
        values: list[Expr] = []
        for arg in args:
            if not isinstance(arg, Node):
                values.append(arg)
            elif arg.type in contextual:
                later.append((len(values), arg))
                values.append(UNKNOWN if placeholder is None else placeholder(self, arg))
            else:
                values.append(self.expr(arg))
        made = x.Call(callee, tuple(values), tuple(keywords), spread, tuple(type_args), new)
        for at, arg in later:
            values[at] = self.expecting(x.Expected(made, at), arg)
            made = x.Call(callee, tuple(values), made.keywords, spread, made.type_args, new)
        if ref is not None:
            ref.kind, ref.expr = CALLS, made
            self._calls[id(made)] = ref
        elif callee is not UNKNOWN:
            self.refer(made, node, CALLS)
            self._calls[id(made)] = self.refs[-1]
        if args and ("call", x.last_name(callee)) in self._entry_rules:
            self.register_handler(made, self.extractor.string(args[0]) if isinstance(args[0], Node) else None)
        return made

    def register_handler(self, call: x.Call, label: str | None) -> None:
        """Make an entry point of the function that a call hands to a framework, if a rule says so."""
        self.entry_points += entry_points.registered(self._entry_rules, call, label, self.owner, self.scope)

    def entry_point(
        self, place: entry_points.Place, name: str, receiver: str = "", label: str | None = None, symbol: int = -1
    ) -> None:
        """Make `symbol`, or the owner, an entry point if a rule says so."""
        if rule := entry_points.rule_for(self._entry_rules, place, name, receiver, label):
            owner = symbol if symbol >= 0 else self.owner
            self.entry_points.append(EntryPoint(rule.kind, rule.title(name, label), owner, self.scope))

    # One object for equal expressions, so that each is stored and resolved once. These record no reference, and are
    # not for a language that moves a reference to another scope after reading it.

    def shared_name(self, name: str, space: Space = ANY) -> Expr:
        key = (id(self.scope), name, space)
        known = self._shared.get(key)
        if known is None:
            known = self._shared[key] = (x.Name(intern(name), space), self.scope)
        return known[0]

    def shared_attr(self, base: Expr, name: str, space: Space = ANY) -> Expr:
        key = (id(self.scope), name, space, id(base))
        known = self._shared.get(key)
        if known is None:
            known = self._shared[key] = (x.Attr(base, intern(name), space), self.scope)
        return known[0]

    def shared_of(self, type_: Expr) -> Expr:
        return self._shared.setdefault((id(type_),), (x.Of(type_), self.scope))[0]

    def shared_text(self, plain: Expr, content: str) -> Expr:
        key = (id(plain), content)
        known = self._shared.get(key)
        if known is None:
            known = self._shared[key] = (x.Text(plain, (content,)), self.scope)
        return known[0]

    def shared_module(self, spec: str, how: str) -> Expr:
        return self._shared.setdefault((id(self.scope), spec, how), (x.Module(spec, how), self.scope))[0]
