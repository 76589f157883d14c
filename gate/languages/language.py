"""What every language provides, and the steps from a blob to published declarations that all share.

facts = language_of("go").read(blob, "go")
decls = language_of("go").publish("store/db.go", facts)
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from gate.facts.exprs import spelling
from gate.facts.file import (
    EXISTS,
    EXPORTED,
    FILE,
    OPEN,
    SHARED,
    STAR,
    Decl,
    Facts,
    Scope,
    Symbol,
    table_key,
)
from gate.languages import FAMILIES
from gate.languages.generated import Missing, Tree
from gate.languages.shipped import declarations
from gate.regex import lazy
from gate.resolve.resolver import prelude_path
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter
from gate.text import decode

MAX_FILE_BYTES = 2_000_000
MAX_MEAN_LINE = 2_000
"""A large file whose lines are longer than this on average may be a minified bundle."""
_MIN_BUNDLE_LENGTH = 100_000
"""Characters. A shorter file is read however long its lines are."""
_BUNDLED_FUNCTIONS = 50
"""Such a file is a bundle if it spells `function` or `=>` this often."""
RECURSION_LIMIT = 6_000
"""Python frames that reading or resolving one file may use."""
END_OF_FILE = 1 << 30
"""The last line of an unread range that has no end."""
PRELUDE = "prelude"
"""The dialect of a language's prelude: the part of its standard library that inference needs, in its own syntax."""


_CONFIGS = {dialect for family in FAMILIES for dialect in family.configs.values()}
_CONFLICT = lazy(r"^<{7} ", re.MULTILINE)
"""The marker of a merge conflict. A grammar rejects it by itself, but the readers of configuration are lenient."""


class Language:
    """One family: how its files become facts, and how those are resolved."""

    family: str
    semantics: Semantics
    export_table = FILE
    """The table of the names that a module gives to its importers."""

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        """The facts of one file, with fingerprints if a `fingerprinter` is given."""
        raise NotImplementedError

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        """Declarations that follow from a file's path, such as the package that it puts in an index."""
        return ()

    def shipped(self, table: str) -> Iterable[Decl]:
        """What a prelude that is read only on demand declares in a table."""
        return ()

    def is_dynamic(self, path: str) -> bool:
        """Whether what a file's references mean is settled at run time, by the actual class and by assignments."""
        return False

    def reexports(self, path: str, alias: Decl) -> bool:
        """Whether an alias is there for other files, so that dropping it changes its own."""
        return bool(alias.flags & EXPORTED)

    def wildcard_imports(self, facts: Facts) -> dict[str, Decl]:
        """A file's wildcard imports, by the dotted name of what each opens."""
        return {name: decl for decl in facts.decls if decl.name == STAR and (name := ".".join(spelling(decl.value)))}

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        """Whether files that the index does not read, such as a schema, show that a build supplies `missing`."""
        return False

    def read(self, data: bytes, dialect: str, fingerprinter: Fingerprinter | None = None) -> Facts:
        """Like `extract`, from bytes and within the limits."""
        if len(data) > MAX_FILE_BYTES:
            return unread(f"larger than {MAX_FILE_BYTES // 1_000_000} MB")
        source = decode(data)
        if is_minified(source):
            return unread("minified")
        if source.startswith("version https://git-lfs.github.com/spec/"):
            return unread("stored in Git LFS")
        if dialect in _CONFIGS and _CONFLICT.search(source):
            return unread("conflict markers")
        allow_recursion()
        try:
            return self.extract(source, dialect, fingerprinter)
        except RecursionError:
            return unread("nested too deeply")
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            # One odd file must not stop every push of its repository. As a gap, it is reported wherever it matters.
            if os.environ.get("BLAST_GATE_DEBUG"):
                raise
            return unread(f"a fault in blast-gate ({type(error).__name__}) that is worth reporting")

    def publish(self, path: str, facts: Facts) -> list[Decl]:
        """A file's declarations, placed at `path`."""
        decls = [Decl(FILE, EXISTS, "file", Scope(FILE)), *facts.decls, *self.entries(path, facts)]
        return [
            decl if decl.flags & SHARED else replace(decl, table=table_key(decl.table, path), path=path)
            for decl in decls
        ]

    @cached_property
    def prelude(self) -> list[Decl]:
        """The declarations of the file `prelude.*` in the language's folder."""
        folder = Path(__file__).parent / self.family
        source = b"\n".join([file.read_bytes() for file in sorted(folder.glob("prelude.*"))])
        path = prelude_path(self.family)
        return declarations(path, source, lambda: self.publish(path, self.read(source, PRELUDE))) if source else []


def is_minified(source: str) -> bool:
    """Long lines alone do not tell: a generated table or expression has them too, but it defines next to nothing."""
    if len(source) <= _MIN_BUNDLE_LENGTH or len(source) <= MAX_MEAN_LINE * (source.count("\n") + 1):
        return False
    return source.count("function") + source.count("=>") >= _BUNDLED_FUNCTIONS


def unread(reason: str) -> Facts:
    """The facts of a file that could not be read at all: it may declare anything."""
    scope = Scope(FILE)
    file = Symbol("", "", "file", 1, 1)
    return Facts([file], [Decl(FILE, OPEN, "marker", scope)], gap=reason, unread=[(1, END_OF_FILE)])


def allow_recursion() -> None:
    """Allow RECURSION_LIMIT frames below the caller, so a file is too deep in a worker exactly if it is here."""
    depth, frame = 0, sys._getframe().f_back
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    sys.setrecursionlimit(RECURSION_LIMIT + depth)
