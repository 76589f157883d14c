"""The state of reading one Rust file.

Inside `impl Boat { .. }`, `cx.member_block` is that block, and `cx.local_type("Self")` is a value of `Boat`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from msgspec import Struct
from tree_sitter import Node, Point

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.facts.exprs import Expr, Intrinsic
from gate.facts.file import FILE, NO_FLAGS, USES, Flags, FlowRole, Ref, RefKind, Usage
from gate.languages.rust import tables
from gate.languages.rust.attributes import Attributes
from gate.languages.rust.grammar_repair import parse_file

FILE_START = Point(0, 0)


class MemberBlock(Struct):
    """The trait or `impl` whose members are being read."""

    table: str
    is_trait: bool = False
    within: str | None = None
    """The qualified name of the type."""
    node: Node | None = None
    receiver: Expr | None = None
    type_params: Sequence[str] = ()
    distinct: str = ""
    """The trait, and the type where that is not generic: what tells this block from others for the same type."""
    notes: Sequence[str] = ()
    flags: Flags = NO_FLAGS


class ImportItem(Struct):
    """A `use`, `extern crate` or `mod name;`."""

    owner: int
    node: Node
    attributes: Attributes
    conditions: tuple[str, ...]


ItemReader: TypeAlias = Callable[["RustContext", Node, Attributes], None]
"""Like a handler, but an item also needs the attributes before it, which the grammar makes its siblings."""


class RustContext(Context):
    def __init__(
        self, extractor: Extractor[RustContext], item_readers: Mapping[str, ItemReader], source: bytes, dialect: str
    ) -> None:
        root, repairs = parse_file(source)
        super().__init__(extractor, source, "rust", dialect, root)
        self.scope = tables.module_scope(FILE)
        self.item_readers = item_readers
        """By node type."""

        self.origin = FILE_START
        """Where the tree that is being read starts in the file. A macro's arguments have a tree of their own."""
        self.member_block: MemberBlock | None = None
        self.in_tests = False
        self.wrapping_macro = ""
        """The macro whose tokens are being read as items, such as `lazy_static`."""
        self.conditions: tuple[str, ...] = ()
        """What stands around the items being read and is no symbol: a macro, a branch of `cfg_if!`, `extern "C"`."""

        self.capitalised_words: Counter[bytes] | None = None
        """How often the file spells each. They are counted when an import first asks."""
        self.type_symbols: dict[str, int] = {}
        """By qualified name: the first type of that name among the first `symbols_searched` symbols."""
        self.symbols_searched = 0

        self.decorators: dict[str, Expr] = {}
        """By the source of an attribute, which a file repeats many times."""

        # Only fingerprints need these.
        self.repairs = repairs
        self.imports: list[ImportItem] = []
        self.stand_ins: dict[int, Sequence[Node | bytes]] = {}
        """By node id: what a fingerprint has in its place, such as the items of an `impl` or of a macro's tokens."""

    def refer(self, expr: Expr, node: Node, kind: RefKind = USES) -> Expr:
        """Record a reference at its place in the file, even if `node` is in the tree of a macro's arguments."""
        (row, column), (origin_row, origin_column) = node.start_point, self.origin
        column += 0 if row else origin_column
        self.refs.append(Ref(self.owner, kind, expr, self.scope, row + origin_row + 1, column, self.guarded > 0))
        return expr

    def flow(self, role: FlowRole, name: str, value: Expr, wanted: Expr, node: Node | None) -> Expr:
        """A macro may do anything with its arguments."""
        return Context.flow(self, role, name, value, wanted, node) if self.origin == FILE_START else value

    def use(self, value: Expr, usage: Usage) -> Expr:
        """What is done with the value of an `if` or a `match` is done with that of each branch."""
        if type(value) is Intrinsic and value.operation == tables.CLEAREST:
            for branch in value.args:
                Context.use(self, branch, usage)
            return value
        return Context.use(self, value, usage)

    @contextmanager
    def without_references(self) -> Iterator[None]:
        """Read syntax for its value alone, where it is read a second time."""
        count = len(self.refs)
        yield
        del self.refs[count:]

    def bind_type(self, name: str, value: Expr) -> None:
        """Declare `Self` or a type parameter. The prefix keeps it apart from a variable of the same name."""
        self.locals.bind(f"type {name}", value)

    def local_type(self, name: str) -> Expr | None:
        return self.locals.get(f"type {name}")
