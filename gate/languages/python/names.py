"""Python's names and attributes, and the state that every part of its extractor shares."""

from __future__ import annotations

from msgspec import Struct
from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import ANY, UNKNOWN, Expr, Space, either
from gate.facts.file import CALLS, FILE, USES, Decl, Ref, Scope
from gate.languages.extractor import Extractor
from gate.syntax.nodes import nth, text

THIS = "<self>"
"""The local that holds the receiver of the enclosing method, whatever the source calls it."""

_LAST_PART = {"attribute": "attribute", "call": "function", "subscript": "value"}


def last_word(node: Node | None) -> str:
    """The last name of `a`, `a.b`, `a.b(...)` or `a.b[...]`."""
    while node is not None and (kind := node.type) != "identifier":
        if kind in ("generic_type", "type"):
            node = nth(node, 0)
        else:
            node = node.child_by_field_name(_LAST_PART[kind]) if kind in _LAST_PART else None
    return text(node)


def perhaps(value: Expr) -> Expr:
    """`value` or something unknown: enough to link a member, and too little to prove that one is missing."""
    return value if value is UNKNOWN else either(value, UNKNOWN)


class Assigned(Struct):
    """One `self.name = value`."""

    name: Node
    value: Expr
    annotation: Node | None
    scope: Scope


class ClassBody(Struct):
    """A class that is being read."""

    table: str
    is_enum: bool
    bases: list[str]
    """The last name of each."""
    names: set[str] = set()
    """What its body has defined so far."""
    annotated: set[str] = set()
    assigned: dict[str, list[Assigned]] = {}


class Names(Extractor):
    family = "python"
    blocks_stand_alone = runs_in_order = True
    contextual = frozenset({"lambda"})

    def __init__(self, source: bytes, dialect: str, root: Node | None = None) -> None:
        super().__init__(source, "python", dialect, root)
        self.enclosing: ClassBody | None = None
        self.class_body: ClassBody | None = None
        """The enclosing class, if no function is in between."""
        self.global_names: frozenset[str] = frozenset()
        self.imported: dict[str, list[Decl]] = {}
        """The module's own imports, by name."""
        self.replaced: dict[str, str] = {}
        """While a definition takes the name of an import: the name under which that import is kept."""
        self.optional: set[str] = set()
        """Attributes that the file tests for with hasattr or getattr."""
        self.says_raises = b"aises" in source
        self.closures = 0
        """How many functions and lambdas have been read."""
        self.local_depth = 0
        """How deeply nested the function is that the current table belongs to."""

    def word(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode()

    def name(self, node: Node, space: Space = ANY) -> Expr:
        name = self.source[node.start_byte : node.end_byte].decode()
        for block in reversed(self._locals):
            if name in block:
                return block[name].value
        if self.class_body is not None and name in self.class_body.names:
            return self.refer(x.Attr(x.Table(self.class_body.table), name), node)
        if self.replaced and not self.nested:
            name = self.replaced.get(name, name)
        found, (row, column) = self.shared_name(name), node.start_point
        self.refs.append(Ref(self.owner, USES, found, self.scope, row + 1, column, self.guarded > 0))
        return found

    on_identifier = name

    def on_attribute(self, node: Node) -> Expr:
        parts = node.named_children
        base, name = self.expr(parts[0]), parts[-1]
        found = self.shared_attr(base, self.source[name.start_byte : name.end_byte].decode())
        row, column = name.start_point
        self.refs.append(Ref(self.owner, USES, found, self.scope, row + 1, column, self.guarded > 0))
        return found

    def implied(self, base: Expr, method: str, node: Node, *args: Expr) -> Expr:
        """A call that the syntax makes, such as `__enter__` for `with`. It has dependents, and is never broken."""
        if base is UNKNOWN:
            return UNKNOWN
        made = x.Call(x.Attr(base, method), args)
        if not (type(base) is x.Row or (type(base) is x.Of and type(base.type) is x.Builtin)):
            row, column = node.start_point
            self.refs.append(Ref(self.owner, CALLS, made, self.scope, row + 1, column, True))
        return made

    def table(self) -> str:
        """Where a class, a type or an import that stands here is declared."""
        if self.class_body is not None:
            return self.class_body.table
        if not self.nested:
            return FILE
        if self.local_depth != self.nested:
            outer = self.scope
            self.local_scope()
            self.scope = Scope(self.scope.table, outer, outer.this)
            self.local_depth = self.nested
        return self.scope.table
