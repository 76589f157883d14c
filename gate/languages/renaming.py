"""What `rename` must know of a language: which names it allows, and which words change though no reference shows it.

A language says so in its own `renaming.py`, as `RENAMING`. Without one it gets the defaults of `Renaming`.

renaming_of("go").objection("old", "func", is_member=False)  # "'func' is a reserved word."
renaming_of("java").moved_to("a/Old.java", "Old", "New")     # "a/New.java"
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, Protocol

from tree_sitter import Node as Syntax

from gate.facts.exprs import Expr
from gate.facts.file import Facts, Scope
from gate.languages import part_in
from gate.syntax.parsing import parse

Spot = tuple[int, int]
"""A line, from 1, and a byte column in the text as UTF-8."""


def spot_of(node: Syntax) -> Spot:
    return node.start_point[0] + 1, node.start_point[1]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Part(Flag):
    """A shorthand such as `{name}` is both a key and a value, and either may change without the other."""

    KEY = auto()
    VALUE = auto()
    WHOLE = KEY | VALUE

    def spelled(self, old: str, new: str) -> str:
        return {Part.KEY: f"{new}: {old}", Part.VALUE: f"{old}: {new}"}.get(self, new)


class ParsedFile(Protocol):
    path: str
    facts: Facts
    lines: list[bytes]

    def token(self, spot: Spot) -> Syntax: ...

    def ancestors(self, spot: Spot) -> Iterator[Syntax]:
        """The token at `spot`, then each node around it."""


class FileRename(Protocol):
    """A rename under way in one file."""

    old: str
    group: Collection[str]
    """The ids of the symbols that are renamed together."""
    occurrences: set[Spot]
    """Where the old name stands as a whole word."""
    definitions: set[Spot]
    """Those of them that define a symbol of `group`."""
    edits: dict[Spot, Part]
    """Those of them that are known to change, so far."""

    @property
    def document(self) -> ParsedFile: ...

    def is_reference(self, spot: Spot) -> bool: ...

    def symbols_meant(self, expr: Expr, scope: Scope | None = None) -> set[str]:
        """The ids that `expr` reaches in `scope`, or else at the top of the file."""


class LocalClasses(NamedTuple):
    """The types of syntax node that a class inside a function is made of."""

    classes: tuple[str, ...] = ()
    literals: tuple[str, ...] = ()
    """These have members too, but no bases."""
    members: Mapping[str, str] = MappingProxyType({})
    """With the field that holds the member's name."""
    wrappers: tuple[str, ...] = ()
    """What may stand between a member and its class."""


class Renaming:
    reserved_words: frozenset[str] = frozenset()
    letters = r"\w$"
    """What a name is made of, as the inside of a character class."""
    grammars: Mapping[str, str] = MappingProxyType({})
    """By dialect, where the grammar has another name."""
    unparsed: Mapping[str, str] = MappingProxyType({})
    """The dialects that no grammar reads, each with its family's. A reference there is renamed by its place alone."""
    overrides_by_name = False
    """A member overrides any inherited one of its name, whatever their kinds and parameters."""
    is_duck_typed = False
    """Outside code can call a method by its name, though the type names no base or interface that has it."""
    override_marks = r"@Override\b|\boverride\b"
    """Found in the signature of a method that says that it overrides another."""

    # Types of syntax node

    shorthands: tuple[str, ...] = ()
    """Tokens that are both a key and a value: `name` in `{name}`."""
    shorthand_holders: tuple[str, ...] = ()
    """Nodes whose one token is that."""
    destructors: tuple[str, ...] = ()
    """Nodes that hold the class's name in `~Name()`."""
    text_nodes: tuple[str, ...] = ("string",)
    """Found in the types of nodes that hold text and no code."""
    macro_nodes: tuple[str, ...] = ()
    """Found in the types of nodes that hold tokens which are not parsed as code."""
    local_classes = LocalClasses()

    def trees(self, source: bytes, dialect: str) -> Sequence[Syntax]:
        """The tree of a file, and then one for each piece of code in its markup."""
        if dialect in self.unparsed:
            return [parse(self.unparsed[dialect], b"")]
        return [parse(self.grammars.get(dialect, dialect), source)]

    # Names

    def why_fixed(self, old: str) -> str | None:
        """Why a symbol of this name cannot be renamed at all."""
        return None

    def is_identifier(self, old: str, new: str) -> bool:
        return new.isidentifier()

    def objection(self, old: str, new: str, is_member: bool) -> str | None:
        """Why the identifier `new` cannot replace `old`."""
        return f"'{new}' is a reserved word." if new in self.reserved_words else None

    def other_spellings(self, old: str) -> Collection[str]:
        """The names by which another language of the family may use a symbol of this name."""
        return ()

    # Files

    def is_stub(self, path: str) -> bool:
        """Whether a file only declares the types of another's symbols."""
        return False

    def module_of(self, path: str) -> str:
        """What the path of a stub and that of the file which it describes have in common."""
        return path

    def moved_to(self, path: str, old: str, new: str) -> str | None:
        """The path that a file must take when its top-level symbol `old` is renamed, if that is another."""
        return None

    # Words

    def other_spots(self, rename: FileRename) -> Iterable[Spot]:
        """The words that mean a renamed symbol, though they are neither its definition nor a reference."""
        return ()

    def companions(self, rename: FileRename, spot: Spot) -> Iterable[tuple[Spot, Part]]:
        """The words that have to change with the one at `spot`."""
        return ()

    def is_docstring(self, file: ParsedFile, spot: Spot) -> bool:
        return False

    def is_base_argument(self, node: Syntax, local_class: Syntax) -> bool:
        """Whether a node in a class's header is passed to a base, and so names no base itself: `T` in `Base<T>`."""
        return False

    def is_overloaded(self, group: Collection[str]) -> bool:
        """Whether a local class's method may have the name of these methods and override none of them."""
        return False


@cache
def renaming_of(folder: str) -> Renaming:
    return part_in(folder, "renaming", Renaming())
