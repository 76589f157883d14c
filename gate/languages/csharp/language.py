"""C#: how its source and project files become facts, and how those are resolved.

`LANGUAGE.extract("class Cart {}", "csharp", None)` gives a file's facts, and `LANGUAGE.semantics` guides the resolver.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.file import (
    OPEN,
    Decl,
    Facts,
)
from gate.languages.csharp import extractor, framework_extensions, projects
from gate.languages.csharp.assignability import CSharpTypes
from gate.languages.csharp.conversions import CSharpCalls
from gate.languages.csharp.flags import PARTIAL
from gate.languages.csharp.inheritance import CSharpInheritance
from gate.languages.csharp.intrinsics import INTRINSICS
from gate.languages.csharp.lookup import CSharpMembers, CSharpModules
from gate.languages.csharp.razor import lookup as razor
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter


class CSharp(Language):
    family = "csharp"
    semantics = Semantics(
        family,
        modules=CSharpModules(),
        members=CSharpMembers(),
        inheritance=CSharpInheritance(),
        calls=CSharpCalls(),
        types=CSharpTypes(),
        intrinsics=INTRINSICS,
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in projects.DIALECTS:
            return projects.extract(source, dialect)
        if dialect in ("razor", "cshtml"):
            from gate.languages.csharp.razor.extractor import extract

            return extract(source, dialect, fingerprinter)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        if path.lower().endswith(projects.ENDINGS):
            return projects.entries(path)
        if path.startswith("<"):
            return framework_extensions.entries(path, facts)
        # The rest of a code-behind class is in its markup.
        if not path.endswith((".xaml.cs", ".axaml.cs", ".razor.cs", ".cshtml.cs", ".aspx.cs", ".ascx.cs")):
            return razor.entries(path, facts)
        partial = [decl for decl in facts.decls if decl.flags & PARTIAL]
        return [*razor.entries(path, facts), *[Decl(decl.members, OPEN, "marker", decl.scope) for decl in partial]]

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.csharp import generated

        return generated.is_generated(missing, tree)


LANGUAGE = CSharp()
