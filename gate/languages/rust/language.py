"""Rust, put together: how its files become facts, and how those are resolved.

`LANGUAGE.extract` hands a `.rs` file to `extractor.py`, and a `Cargo.toml` to `cargo.py`.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.file import Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.rust import cargo, extractor, modules, tables
from gate.languages.rust.intrinsics import INTRINSICS
from gate.languages.rust.members import RustInheritance, RustMembers
from gate.languages.rust.name_lookup import RustModules
from gate.resolve.semantics import Calls, Semantics
from gate.syntax.fingerprints import Fingerprinter


class RustCalls(Calls):
    overloads = True
    """`impl From<A> for T` and `impl From<B> for T` each give `T` a `from`."""
    default_constructor = False


class Rust(Language):
    family = tables.FAMILY
    semantics = Semantics(
        family,
        modules=RustModules(),
        members=RustMembers(),
        inheritance=RustInheritance(),
        calls=RustCalls(),
        intrinsics=INTRINSICS,
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect == cargo.DIALECT:
            return cargo.extract(source)
        return extractor.extract(source, dialect, fingerprinter)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.rust import generated

        return generated.is_generated(missing, tree)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return modules.entries(path, facts)


LANGUAGE = Rust()
