"""What the handlers of TypeScript and JavaScript know about the file being read.

Inside `namespace Shop { ... }`, `cx.exports_table` is the table of `Shop`. Inside `if (...)`, `cx.in_condition` is 1.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.extract.narrowing import Condition
from gate.facts.exprs import Expr, Var
from gate.facts.file import Decl
from gate.languages.typescript.jsdoc import Comments
from gate.languages.typescript.names import EXPORTS, TYPED
from gate.languages.typescript.repairs import Parsed


class NamedExport(NamedTuple):
    """A name that is exported away from its definition: `export { own as exported }`."""

    table: str
    exported: str
    own: str


class TypeScriptContext(Context):
    __slots__ = (
        "alias_part", "assigned_exports", "augmented_module", "awaited_chains", "class_symbol", "conditions",
        "declared_here",
        "dialect_flags", "expected_results", "exported_as_types", "exports_table", "field_assignments", "in_condition",
        "is_ambient", "is_module", "is_typed", "jsdoc", "may_be_base", "members_table",
        "named_exports", "narrowed", "optional_chains", "overload_counts", "parsed", "repaired_imports",
        "returned_literal", "statement", "store_literals", "tested_names", "type_vars", "unnamed_tables",
    )  # fmt: skip

    def __init__(self, extractor: Extractor[TypeScriptContext], source: bytes, dialect: str, parsed: Parsed) -> None:
        super().__init__(extractor, source, parsed.grammar, dialect, parsed.root)

        # The file
        self.parsed = parsed
        self.repaired_imports = parsed.modules
        self.is_typed = dialect != "javascript"
        self.dialect_flags = TYPED * self.is_typed
        self.jsdoc = Comments(source) if not self.is_typed and b"/**" in source else None
        self.is_module = False
        """It imports, exports or requires something."""

        # Where the reading stands
        self.statement: Node | None = None
        """The `export` or `declare` statement around the declaration being read."""
        self.exports_table = EXPORTS
        """Where `export` publishes: the file's exports, or a namespace's members."""
        self.members_table = ""
        """The table of the type that `this` is a value of."""
        self.class_symbol = -1
        self.is_ambient = False
        """Inside `declare`."""
        self.augmented_module: Expr | None = None
        """Inside `declare module` or `declare global`: the module whose interfaces are extended."""
        self.type_vars: tuple[Var, ...] = ()
        self.alias_part: Node | None = None
        """The operand being read in `type A = { b: B } | { c: C }`. Its members are symbols of the alias."""
        self.may_be_base = False
        """The type being read may become a base, which must not require what `Partial` or `Omit` took away."""
        self.in_condition = 0
        """Above zero inside a condition, where a call may be a type guard."""
        self.narrowed: dict[str, Expr] = {}
        """What else `a.b` may be after type tests, by its text."""
        self.conditions: dict[int, Condition] = {}
        """By node id: what the operators that have been read say, such as `a !== null` and `!a`."""
        self.optional_chains: set[int] = set()
        """The ids of chains such as `a?.b.c`, which are null as a whole."""
        self.expected_results: list[Expr] = []
        """What each enclosing function is expected to return."""
        self.returned_literal: Node | None = None
        """The literal of `return { ... }` that is about to be read, if the function's type is inferred from it."""
        self.store_literals: dict[int, tuple[Expr, Expr]] = {}
        """By node id: those that say what a store has, each with its `this` and what its functions should be."""
        self.awaited_chains: set[int] = set()
        """The ids of chains such as `await f<T>().a`, in which the grammar binds `await` to `f` alone."""

        # What has been seen so far. A pair of strings is a table and a name in it.
        self.declared_here: dict[tuple[str, str], Decl] = {}
        self.overload_counts: dict[tuple[str, str], int] = {}
        self.field_assignments: Counter[tuple[str, str]] = Counter()
        self.unnamed_tables: Counter[str] = Counter()
        """How many each symbol has, by its qualified name."""
        self.tested_names: set[str] = set()
        """Names whose presence the file tests for, as in `"close" in api`."""
        self.named_exports: list[NamedExport] = []
        self.exported_as_types: set[str] = set()
        self.assigned_exports: dict[str, Node] = {}
        """By exported name: the first statement that gives it a value."""
