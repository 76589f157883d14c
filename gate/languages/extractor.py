"""Walks a syntax tree into facts. A language subclasses `Extractor` with one `on_<node type>` method a construct.

A handler records the references in its node and returns the node's value as an expression. A node without a handler
is passed through. Local variables are resolved here: a use of one yields whatever it was bound to.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from sys import intern
from typing import Any, ClassVar

from tree_sitter import Node

from gate.extract.entry_points import Place, rules_for
from gate.extract.undo import NOTHING, Undo
from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, Expr, Space
from gate.facts.file import CALLS, USES, EntryPoint, Facts, Ref, Scope
from gate.languages.locals import Locals
from gate.syntax.fingerprints import Fingerprinter
from gate.syntax.nodes import children, text
from gate.syntax.parents import remembered
from gate.syntax.parsing import grammar, parse

Handler = Callable[[Any, Node], "Expr | None"]

_LARGE = 1_000
"""Syntax nodes in an expression from which it may be a chain that is read in pieces."""
_PIECE = 40


@cache
def _handlers(extractor: type, grammar_name: str) -> dict[int, Handler]:
    language = grammar(grammar_name)
    kinds = {
        at: language.node_kind_for_id(at) for at in range(language.node_kind_count) if language.node_kind_is_named(at)
    }
    return {at: getattr(extractor, f"on_{kind}") for at, kind in kinds.items() if hasattr(extractor, f"on_{kind}")}


class Extractor(Locals):
    __slots__ = (
        "_chained", "_entry_rules", "_grammar_name", "_handlers", "_shared", "dialect", "entry_points", "expected",
        "guarded", "refs", "root",
    )  # fmt: skip

    family: ClassVar[str]
    contextual: ClassVar[frozenset[str]] = frozenset()
    """Types of the nodes whose type comes from where they stand, such as lambdas. They read `self.expected`."""
    blocks_stand_alone: ClassVar[bool] = False
    """The fingerprint of a function's block follows from its text alone, so it can be reused."""
    runs_in_order: ClassVar[bool] = False
    """A file's variables get their values from top to bottom, among its other statements."""

    def __init__(self, source: bytes, grammar_name: str, dialect: str, root: Node | None = None) -> None:
        self.root = parse(grammar_name, source) if root is None else root
        self._chained: dict[int, bool] = {}
        super().__init__(source, self.root)
        self.dialect, self._grammar_name = dialect, grammar_name
        self.refs: list[Ref] = []
        self.entry_points: list[EntryPoint] = []
        self.expected: Expr = UNKNOWN
        self.guarded = 0
        """While above zero, references are never broken."""
        self._handlers = _handlers(self.__class__, grammar_name)  # type: ignore[arg-type]
        self._entry_rules: Any = rules_for(self.family)
        self._shared: dict[tuple[object, ...], tuple[Expr, Scope]] = {}

    def facts(self, fingerprinter: Fingerprinter | None) -> Facts:
        with remembered(self.root):
            return self._facts(fingerprinter)

    def _facts(self, fingerprinter: Fingerprinter | None) -> Facts:
        try:
            self.read_file()
            unread = self.unread()
        except (IndexError, ValueError):
            # Error recovery builds nodes without the parts that the grammar promises.
            if not self.root.has_error:
                raise
            unread = [*self.unread()[:1], (1, self.symbols[0].end_line)]
        if unread:
            self._allow_for(unread)
        self.seal()
        gap = f"syntax error at line {unread[0][0]}" if unread else ""
        facts = Facts(self.symbols, self.decls, self.refs, self.entry_points, gap, unread)
        if fingerprinter is not None:
            self.prepare_fingerprints()
            dialect = f"{self.family} {self.dialect} {self._grammar_name}" if self.blocks_stand_alone else ""
            facts.fingerprints = fingerprinter.of_file(
                self.source, self.parts, self.symbols, self.ignored, self.canonical, dialect, self.runs_in_order
            )
        return facts

    def read_file(self) -> None:
        self.descend(self.root)

    def prepare_fingerprints(self) -> None:
        """Note what only fingerprints need. Most files are read without them."""

    def canonical(self, node: Node) -> Sequence[Node | bytes] | None:
        """What stands for `node` in a fingerprint, if not the node as it is. This is where cosmetics are defined."""
        return children(node) if node.type == "parenthesized_expression" else None

    # Syntax errors

    def unread(self) -> list[tuple[int, int]]:
        """The line ranges that the grammar could not read."""
        found, stack = [], [self.root] if self.root.has_error else []
        while stack:
            node = stack.pop()
            if node.is_error or node.is_missing:
                if not self.is_valid(node):
                    found.append((node.start_point[0] + 1, node.end_point[0] + 1))
                continue
            faulty = [child for child in node.children if child.has_error]
            stack += faulty
            if not faulty and not self.is_valid(node):
                found.append((node.start_point[0] + 1, node.start_point[0] + 1))
        return sorted(set(found))

    def is_valid(self, error: Node) -> bool:
        """Whether an error node is valid code that the grammar is known to reject, and that hides nothing."""
        return False

    def _allow_for(self, unread: list[tuple[int, int]]) -> None:
        """A file with errors may declare anything, and nothing in it is proved wrong."""
        scopes = {decl.scope.table for decl in self.decls} | {self.scope.table}
        tables = scopes | {decl.table for decl in self.decls if decl.symbol or decl.kind != "alias"}
        for table in sorted((tables | {decl.members for decl in self.decls}) - {""}):
            self.leave_open(table)
        for ref in self.refs:
            ref.guarded = True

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

    def is_read_ahead(self, node: Node) -> bool:
        """Read a long chain such as `a.b().c()...` in pieces from its start, so that neither the stack nor a value
        grows with it. What one piece gives the next is unknown. True if `node` is in a piece that has been read."""
        if node.descendant_count <= _LARGE:
            return False
        if node.id not in self._chained:
            links = [node]
            while (first := links[-1].child(0)) and first.descendant_count > _LARGE and first.id not in self._chained:
                if links[-1].child_by_field_name("right") is not None:
                    break  # Operators are read without recursion.
                links.append(first)
            self._chained |= {link.id: False for link in links}
            for at in range(len(links) - 1, _PIECE - 1, -_PIECE):
                self.expr(links[at])
                self._chained |= {link.id: True for link in links[at : at + _PIECE]}
        return self._chained[node.id]

    def field(self, node: Node, name: str) -> Expr:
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

    def expecting(self, expected: Expr, node: Node | None) -> Expr:
        """Read a node whose place gives it the type `expected`."""
        if node is None or node.type not in self.contextual:
            return self.expr(node)
        self.expected = expected
        value = self.expr(node)
        self.expected = UNKNOWN
        return value

    def take_expected(self) -> Expr:
        """The expected type of this node, which is then not mistaken for that of a node inside it."""
        expected, self.expected = self.expected, UNKNOWN
        return expected

    # References

    def guard(self, active: bool = True) -> Undo[None]:
        """Code whose references are never broken."""
        if not active:
            return NOTHING
        self.guarded += 1
        return Undo(None, self._leave_guard)

    def _leave_guard(self) -> None:
        self.guarded -= 1

    def refer(self, expr: Expr, node: Node, kind: str = USES) -> Expr:
        """Record a reference whose last name is `node`."""
        row, column = node.start_point
        self.refs.append(Ref(self.owner, kind, expr, self.scope, row + 1, column, self.guarded > 0))
        return expr

    def shared_name(self, name: str, space: Space = ANY) -> Expr:
        """The one object for a free name in this scope, so that it is stored and looked up once.

        It is not for a language that moves a reference to another scope after reading it.
        """
        key = (id(self.scope), name, space)
        known = self._shared.get(key)
        if known is None:
            known = self._shared[key] = (x.Name(intern(name), space), self.scope)
        return known[0]

    def shared_attr(self, base: Expr, name: str, space: Space = ANY) -> Expr:
        """Likewise for a member."""
        key = (id(self.scope), name, space, id(base))
        known = self._shared.get(key)
        if known is None:
            known = self._shared[key] = (x.Attr(base, intern(name), space), self.scope)
        return known[0]

    def shared_of(self, type_: Expr) -> Expr:
        """Likewise for a value of a type without arguments."""
        return self._shared.setdefault((id(type_),), (x.Of(type_), self.scope))[0]

    def shared_module(self, spec: str, how: str) -> Expr:
        return self._shared.setdefault((id(self.scope), spec, how), (x.Module(spec, how), self.scope))[0]

    def name(self, node: Node, space: Space = ANY) -> Expr:
        """An identifier: a local's value, or a reference to a free name."""
        name = text(node)
        for block in reversed(self._locals):
            if name in block:
                return block[name].value
        return self.refer(x.Name(intern(name), space), node)

    def attr(self, base: Expr, name: Node | None, space: Space = ANY, kind: str = USES) -> Expr:
        """A reference to the member `name` of `base`."""
        return UNKNOWN if name is None else self.refer(x.Attr(base, intern(text(name)), space), name, kind)

    def ref_to(self, expr: Expr) -> Ref | None:
        """The reference that was just recorded for `expr`, or for the type that `expr` is a value of."""
        while type(expr) is x.Of:
            expr = expr.type
        if self.refs and (ref := self.refs[-1]).expr is expr and ref.owner == self.owner:
            return ref if ref.kind == USES else None
        for at in range(len(self.refs) - 1, max(len(self.refs) - 40, 0) - 1, -1):
            ref = self.refs[at]
            if ref.expr is expr and ref.owner == self.owner:
                return ref if ref.kind == USES else None
        return None

    def mark(self, expr: Expr, kind: str) -> Expr:
        """Turn the reference just recorded for `expr` into one of `kind`, such as EXTENDS."""
        if (ref := self.ref_to(expr)) is not None:
            ref.kind = kind
        return expr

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
        """A call of `callee`, which has just been read. The arguments are read here, contextual ones last."""
        ref = self.ref_to(callee)
        contextual = self.contextual
        later: list[int] = []
        values: list[Expr] = []
        for arg in args:
            if not isinstance(arg, Node):
                values.append(arg)
            elif arg.type in contextual:
                later.append(len(values))
                values.append(self.placeholder(arg))
            else:
                values.append(self.expr(arg))
        made = x.Call(callee, tuple(values), tuple(keywords), spread, tuple(type_args), new)
        for at in later:
            arg = args[at]
            values[at] = self.expecting(x.Expected(made, at), arg if isinstance(arg, Node) else None)
            made = x.Call(callee, tuple(values), made.keywords, spread, made.type_args, new)
        if ref is not None:
            ref.kind, ref.expr = CALLS, made
        elif callee is not UNKNOWN:
            self.refer(made, node, CALLS)
        if args and ("call", x.last_name(callee)) in self._entry_rules:
            self._registration(made, args)
        return made

    def placeholder(self, node: Node) -> Expr:
        """What is known of a contextual argument before it is read, such as a lambda's number of parameters."""
        return UNKNOWN

    # Entry points

    def string(self, node: Node) -> str | None:
        """The content of `node` if it is a string literal."""
        return text(node).lstrip("rRbBuUfF@$#").strip("\"'`#") if "string" in node.type else None

    def entry_point(
        self, place: Place, name: str, receiver: str = "", label: str | None = None, symbol: int = -1
    ) -> None:
        """Make `symbol`, or the owner, an entry point if a rule says so."""
        kind = self._entry_kind(place, name, receiver, label)
        if kind:
            shown = _label(kind, name, label)
            self.entry_points.append(EntryPoint(kind, shown, symbol if symbol >= 0 else self.owner, self.scope))

    def _entry_kind(self, place: Place, name: str, receiver: str, label: str | None) -> str:
        return next(
            (rule.kind for rule in self._entry_rules.get((place, name), ()) if rule.matches(receiver, label)), ""
        )

    def _registration(self, call: x.Call, args: Sequence[Node | Expr]) -> None:
        """A call that hands a handler to a framework. The last argument that can be one is the entry point."""
        name = x.last_name(call.callee)
        label = self.string(args[0]) if isinstance(args[0], Node) else None
        receiver = x.last_name(call.callee.base) if type(call.callee) is x.Attr else ""
        kind = self._entry_kind("call", name, receiver, label)
        for handler in reversed(call.args[: len(call.args) - len(call.keywords)] or call.args) if kind else ():
            while type(handler) is x.Call and handler.args and not isinstance(handler.args[-1], x.Of | x.Unknown):
                handler = handler.args[-1]
            if isinstance(handler, x.Func | x.Name | x.Attr | x.Call):
                inline = type(handler) is x.Func
                entry = EntryPoint(kind, _label(kind, name, label), self.owner, self.scope, None if inline else handler)
                self.entry_points.append(entry)
                return


_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")


def _label(kind: str, name: str, label: str | None) -> str:
    verb = next((verb for verb in _VERBS if verb in name.lower()), "") if kind == "route" else ""
    return f"{verb.upper()} {label}".strip() if label else ""
