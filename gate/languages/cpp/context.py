"""One C or C++ file while it is being read: what the handlers share beyond the kit's context.

At `add` in `namespace shop { class Cart { void add(); }; }`, `namespace` is the table of `shop` and `record` is `Cart`.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from tree_sitter import Node

from gate.extract.context import Context
from gate.extract.extractor import Extractor
from gate.facts.file import FILE, Scope
from gate.languages.cpp.fingerprints import Region
from gate.languages.cpp.parsing import ParsedFile
from gate.languages.cpp.tables import GLOBAL
from gate.languages.language import PRELUDE


class Record(Struct):
    """The class, struct or union whose body is being read."""

    name: str
    table: str
    access: str
    within: str | None = None
    """The types in its members' ids, if it has no name of its own."""


class NamespaceBody(NamedTuple):
    start: int
    end: int
    scope: Scope


class CppContext(Context):
    def __init__(self, extractor: Extractor[CppContext], source: bytes, dialect: str, parsed: ParsedFile) -> None:
        super().__init__(extractor, source, parsed.grammar, dialect, parsed.root)
        self.parsed, self.is_cpp = parsed, parsed.is_cpp
        self.line_starts = [0, *[found.end() for found in re.finditer(b"\n", source)]]
        self.function_macros: frozenset[str] = frozenset()
        """The function-like macros that this file defines."""

        # Where the reading stands
        self.namespace = FILE if dialect == PRELUDE else GLOBAL
        """The table of the current namespace."""
        self.scope = Scope(self.namespace)
        self.in_unnamed_namespace = False
        self.record: Record | None = None
        self.in_snippet = False
        """The nodes are of code that was parsed apart, such as a macro's body, so their offsets are not the file's."""
        self.next_masked = 0
        """The first of `parsed.masked` that has not been read."""

        # What is known of the next declaration before its handler runs
        self.is_friend = False
        """It is a function that is declared as a friend, so it belongs to the namespace."""
        self.pending_template_params: Sequence[str] = ()
        self.pending_declaration: Node | None = None
        """Its outermost node, which includes a `template <...>`, `friend` or `extern "C"` before it."""

        # What has been read
        self.regions: list[Region] = []
        self.virtual_methods: dict[int, list[str]] = {}
        """By class: the methods that take a new slot in its virtual table, in order."""
        self.namespaces: list[NamespaceBody] = []
        self.owner_aliases: set[str] = set()
        """The aliases that have been published in `OWNERS`."""
        self.numbered_types = 0
        """How many local or unnamed types there have been. The number keeps their tables apart."""

    def position(self, offset: int) -> tuple[int, int]:
        """The line, from 1, and the column of a byte."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1]

    def is_conditional(self, node: Node) -> bool:
        """Whether `node` stands under an `#if` that is no include guard."""
        return node.start_byte in self.parsed.file.conditional

    @cached_property
    def known_namespaces(self) -> set[str]:
        """The names that this file opens or uses as a namespace."""
        listed = re.findall(rb"\bnamespace\s+([\w:]+)\s*[{;]", self.parsed.file.code)
        return {word for each in listed for word in each.decode().split("::")} - self.known_classes | {"std"}

    @cached_property
    def known_classes(self) -> set[str]:
        """The names that this file defines as a class, or gives a constructor or a const method."""
        pattern = rb"\b(?:class|struct)\s+(\w+)|\b(\w+)::(?:~|\2\s*\(|\w+\([^(){};]*\)\s*const\b)"
        return {(one or other).decode() for one, other in re.findall(pattern, self.parsed.file.code)}

    @cached_property
    def called_names(self) -> set[str]:
        """The names that stand before a bracket, as `stat` does in `stat(path)` but not in `stat (*hook)()`."""
        texts = self.parsed.editor.texts
        triples = zip(texts, texts[1:], texts[2:], strict=False)
        return {name for name, after, inner in triples if after == "(" and inner != "*"}

    @cached_property
    def symbol_by_line(self) -> dict[int, int]:
        """For each line inside a function or a type, the innermost one. Ask only once the tree has been read."""
        spans = [(at, each) for at, each in enumerate(self.symbols) if each.kind not in ("file", "macro")]
        return {line: at for at, each in spans for line in range(each.start_line + 1, each.end_line)}
