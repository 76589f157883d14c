"""What a rule may ask about the change that is being checked. `gate.findings` answers, from the index and the diff.

`change.head.file("desk.py").uses("close_out")` resolves that name at the head, and `change.base` does so at the base.

`Diff`, `Edit`, `Item`, `Pair`, `Version` and `Link` are the parts of their namesakes in higher layers that rules read.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any, Protocol

from gate.facts.exprs import Expr
from gate.facts.file import Decl, Facts, Ref, RefKind, Symbol
from gate.languages import Dialect
from gate.languages.generated import Tree
from gate.model import ChangeKind
from gate.proofs.boundaries import BoundaryChange
from gate.proofs.faults import Fault, Place
from gate.proofs.files import File
from gate.proofs.http import Routes
from gate.resolve.resolver import Resolver


class Change(Protocol):
    memo: dict[object, Any]
    """The cache of the functions that `edits.per_change` decorates."""
    max_depth: int
    """How many hops the policy follows."""
    reported: set[Place]
    """The sites that are found so far."""
    replaced: set[str]
    """The symbols and files of the base for which a rule has found a stand-in."""

    @property
    def base(self) -> Side: ...

    @property
    def head(self) -> Side: ...

    @property
    def diff(self) -> Diff: ...

    @property
    def boundaries(self) -> Sequence[BoundaryChange]:
        """The changed dependencies, columns and entities of schemas, with their users."""

    @property
    def tree(self) -> Tree:
        """Every file of the head, analysed or not."""

    @property
    def new_faults(self) -> Sequence[Fault]:
        """The stored faults of the head that the base did not have."""

    @property
    def lost(self) -> Sequence[Lost]:
        """The links of the base that the head lacks."""

    @property
    def routes(self) -> Routes | None: ...

    def base_links(self, name: str) -> Sequence[Link]:
        """The links of the base that spell `name`, in the files that the change can have affected."""

    def at_base(self, id_: str) -> str | None:
        """What a symbol of a changed file was called at the base, if it was there."""

    def chain(self, changed: str, symbol: str) -> list[str]:
        """The ids on a shortest path from a changed symbol to one that depends on it; else an empty list."""

    def edited_files(self, pattern: str) -> list[tuple[str, str]]:
        """The old and new text of each added or edited file, of any kind, in whose path `pattern` is found."""

    def content(self, blob: str) -> str:
        """The text of a git blob."""

    def family(self, path: str) -> str:
        """The language of an analysed file of either side."""

    def is_test(self, path: str) -> bool: ...

    def is_excluded(self, path: str) -> bool: ...

    def is_sample(self, path: str) -> bool:
        """Whether a file need not compile where it stands, as a fixture. Only what worked can break there."""


class Side(Protocol):
    """The base or the head."""

    def resolver(self, family: str) -> Resolver: ...

    def files(self, paths: Iterable[str]) -> list[File]:
        """Those of `paths` that are analysed, in order. Asking for many at once is much cheaper than one by one."""

    def file(self, path: str) -> File | None: ...

    def links_to(self, ids: Iterable[str], floor: float | None = None) -> Sequence[Link]:
        """The links to these symbols and files with a confidence of `floor` or more; by default, the policy's."""

    def links_from(self, ids: Iterable[str]) -> Sequence[Link]: ...

    def header(self, id_: str) -> Header | None: ...

    def paths_declaring(self, family: str, name: str) -> list[str]: ...

    def declared(self, names: Collection[str]) -> set[str]:
        """Those of `names` that a symbol of any language has."""

    def is_assigned(self, family: str, name: str) -> bool:
        """Whether something assigns a member of this name without declaring it."""

    def has(self, path: str) -> bool: ...

    def text(self, path: str) -> str:
        """The text of any file, or "" if there is none."""

    def ignored(self, paths: Iterable[str]) -> set[str]:
        """Those of `paths` that git ignores, whether or not they exist."""

    def paths_matching(self, patterns: Sequence[str], skipped_endings: Iterable[str]) -> list[str]:
        """The text files in which one of `patterns` ends a word."""


class Diff(Protocol):
    @property
    def edits(self) -> Mapping[str, Edit]: ...

    @property
    def pairs(self) -> Sequence[Pair]: ...

    @property
    def old_files(self) -> Mapping[str, Pair]: ...

    @property
    def new_files(self) -> Mapping[str, Pair]: ...

    def at_head(self, old_id: str) -> str | None:
        """The id that a symbol or a file of the base has now, or None if it was removed."""


class Edit(Protocol):
    @property
    def kind(self) -> ChangeKind: ...

    @property
    def old(self) -> Item | None: ...

    @property
    def new(self) -> Item | None: ...

    @property
    def item(self) -> Item:
        """`old` for a removal or a move, and otherwise `new`."""


class Item(Protocol):
    """A symbol on one side of the change. At index 0 it is the file."""

    @property
    def version(self) -> Version: ...

    @property
    def at(self) -> int:
        """Its index in `version.facts.symbols`, so `if item.at` asks whether it is a symbol and not the file."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str:
        """Its qualified name."""

    @property
    def symbol(self) -> Symbol: ...

    @property
    def parent(self) -> Item: ...

    def digests(self, nameless: bool) -> tuple[bytes, bytes]:
        """Of its signature and its body."""


class Pair(Protocol):
    """A changed file."""

    @property
    def old(self) -> Version | None: ...

    @property
    def new(self) -> Version | None: ...

    def rebound_names(self) -> Set[str]:
        """The imported names that do not stand for what they did."""


class Version(Protocol):
    """One side of a changed file."""

    @property
    def path(self) -> str: ...

    @property
    def source(self) -> Source: ...

    @property
    def facts(self) -> Facts: ...

    @property
    def aliases(self) -> Mapping[tuple[str, str], Set[Expr]]:
        """What each imported name stands for, by (table, name)."""

    @property
    def declarations(self) -> Mapping[str, list[Decl]]:
        """By a symbol's qualified name."""

    @property
    def surroundings(self) -> Set[object]:
        """What the file says outside its symbols that decides what their names mean."""

    def references(self, owner: str, name: str) -> Sequence[Ref]: ...


class Source(Protocol):
    @property
    def blob(self) -> str: ...

    @property
    def dialect(self) -> Dialect: ...


class Header(Protocol):
    """Where and how a symbol is declared."""

    @property
    def start_line(self) -> int: ...

    @property
    def signature(self) -> str: ...


class Link(Protocol):
    @property
    def source(self) -> str: ...

    @property
    def target(self) -> str: ...

    @property
    def kind(self) -> RefKind: ...

    @property
    def name(self) -> str: ...


class Lost(Protocol):
    """A link of the base that the head lacks."""

    @property
    def link(self) -> Link:
        """Its source has its id at the head."""

    @property
    def target_now(self) -> str | None:
        """The id of the link's target at the head, or None if it was removed."""
