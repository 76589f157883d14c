"""C and C++, put together.

`extractor.py` turns `cart.add(item);` into a reference, and the parts of `semantics` lead it to `Cart::add`.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.file import Decl, Facts
from gate.languages.cpp import extractor, includes, tables
from gate.languages.cpp.assignability import CppTypes
from gate.languages.cpp.calls import CppCalls
from gate.languages.cpp.members import CppMembers
from gate.languages.cpp.names import CppModules
from gate.languages.cpp.operators import INTRINSICS
from gate.languages.cpp.overriding import CppInheritance
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter


class Cpp(Language):
    family = tables.FAMILY
    semantics = Semantics(
        family,
        modules=CppModules(),
        members=CppMembers(),
        inheritance=CppInheritance(),
        calls=CppCalls(),
        types=CppTypes(),
        intrinsics=INTRINSICS,
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return includes.entries(path, facts)

    def reexports(self, path: str, alias: Decl) -> bool:
        return alias.table.startswith(tables.GLOBAL) and not includes.is_source(path)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.cpp.generated import is_generated

        return is_generated(missing, tree)


LANGUAGE = Cpp()
