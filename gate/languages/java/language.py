"""Java: how its files become facts, and how those are resolved.

`LANGUAGE.extract("class Cart {}", "java", None)` gives a file's facts, and `LANGUAGE.semantics` guides the resolver.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.file import Decl, Facts
from gate.languages.generated import Missing, Tree
from gate.languages.java import extractor
from gate.languages.java.assignability import JavaTypes
from gate.languages.java.conversions import JavaCalls
from gate.languages.java.inheritance import JavaInheritance
from gate.languages.java.intrinsics import INTRINSICS
from gate.languages.java.lombok import config
from gate.languages.java.lookup import JavaMembers, JavaModules
from gate.languages.language import Language
from gate.languages.templates import keys
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter


class Java(Language):
    family = "java"
    semantics = Semantics(
        family,
        modules=JavaModules(),
        members=JavaMembers(),
        inheritance=JavaInheritance(),
        calls=JavaCalls(),
        types=JavaTypes(),
        intrinsics=INTRINSICS,
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect == config.DIALECT:
            return config.extract(source)
        if dialect == "thymeleaf":
            from gate.languages.java import thymeleaf

            return thymeleaf.extract(source, fingerprinter is not None)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return keys.entries(path, facts) if path.endswith(".html") else ()

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.java import generated

        return generated.is_generated(missing, tree)


LANGUAGE = Java()
