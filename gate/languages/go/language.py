"""Go: how its files are read, and what the resolver is told about them.

`LANGUAGE.read(b"package a; func F() {}", "go")` gives facts with the symbol `F`.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.file import Decl, Facts
from gate.languages import may_be_template
from gate.languages.generated import Missing, Tree
from gate.languages.go import extractor, interfaces, manifests, packages
from gate.languages.go.assignability import GoTypes
from gate.languages.go.calls import GoCalls
from gate.languages.go.interfaces import GoInheritance
from gate.languages.go.intrinsics import INTRINSICS
from gate.languages.go.members import GoMembers
from gate.languages.go.packages import GoModules
from gate.languages.language import Language
from gate.languages.templates import keys
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter


class Go(Language):
    family = "go"
    semantics = Semantics(
        family,
        modules=GoModules(),
        members=GoMembers(),
        inheritance=GoInheritance(),
        calls=GoCalls(),
        types=GoTypes(),
        intrinsics=INTRINSICS,
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in manifests.DIALECTS:
            return manifests.extract(source)
        if dialect.startswith("template"):
            from gate.languages.go import templates

            return templates.extract(source, dialect == "template", fingerprinter is not None)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        if may_be_template(path):
            return keys.entries(path, facts, by_base_name=True)
        places = packages.entries(path, facts) if path.endswith(".go") else manifests.entries(facts)
        return [*places, *interfaces.listed_interfaces(facts)]

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.go import generated  # Few checks need it.

        return generated.is_generated(missing, tree)


LANGUAGE = Go()
