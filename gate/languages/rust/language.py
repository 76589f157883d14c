"""Rust, put together: how its files become facts, and how those are resolved.

`LANGUAGE.extract` hands a `.rs` file to `extractor.py`, and a `Cargo.toml` to `cargo.py`.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.exprs import Call
from gate.facts.file import Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.rust import cargo, extractor, modules, tables
from gate.languages.rust.assignability import RustTypes
from gate.languages.rust.intrinsics import INTRINSICS
from gate.languages.rust.members import RustInheritance, RustMembers
from gate.languages.rust.name_lookup import RustModules
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls, Semantics
from gate.resolve.values import Function, Site
from gate.syntax.fingerprints import Fingerprinter

_STR_IMPLS = tables.impl_table("str")


class RustCalls(Calls):
    overloads = True
    """`impl From<A> for T` and `impl From<B> for T` each give `T` a `from`."""
    default_constructor = False

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        """The prelude lists no methods of `str`, so one from `impl Shout for str` may have a namesake there."""
        is_of_str = function.targets and function.targets[0].decl.table == _STR_IMPLS
        return Function(function.targets, complete=False) if is_of_str else function


class Rust(Language):
    family = tables.FAMILY
    semantics = Semantics(
        family,
        modules=RustModules(),
        members=RustMembers(),
        inheritance=RustInheritance(),
        calls=RustCalls(),
        types=RustTypes(),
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
        return [*modules.entries(path, facts), *(cargo.entries(path, facts) if path.endswith(".toml") else ())]


LANGUAGE = Rust()
