"""How the files of TypeScript and JavaScript are read, JSX and configuration included.

`cart.ts` goes to the extractor, and `package.json` to `manifests.py`. Both give facts.
"""

from __future__ import annotations

from collections.abc import Iterator

from gate.facts.exprs import Name
from gate.facts.file import FILE, OPEN, Decl, Facts, Scope
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.typescript import COMPONENT_DIALECTS, extractor, folders, generated, manifests, template_files
from gate.languages.typescript.assignability import TypeScriptTypes
from gate.languages.typescript.intrinsics import INTRINSICS
from gate.languages.typescript.names import COMMONJS, EXPORTS, FAMILY, TYPED_ENDINGS
from gate.languages.typescript.semantics import (
    TypeScriptCalls,
    TypeScriptInheritance,
    TypeScriptMembers,
    TypeScriptModules,
)
from gate.languages.typescript.workspaces import package_entry
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter

_DECLARATION_FILES = (".d.ts", ".d.mts", ".d.cts")


class TypeScript(Language):
    family = FAMILY
    export_table = EXPORTS
    semantics = Semantics(
        FAMILY,
        modules=TypeScriptModules(),
        members=TypeScriptMembers(),
        inheritance=TypeScriptInheritance(),
        calls=TypeScriptCalls(),
        types=TypeScriptTypes(),
        intrinsics=INTRINSICS,
    )

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        return generated.is_generated(missing, tree)

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in manifests.DIALECTS:
            return manifests.extract(source, dialect)
        if dialect in COMPONENT_DIALECTS:
            from gate.languages.typescript.components import files

            return files.extract(source, dialect, fingerprinter)
        if dialect == "angular" or (dialect == "typescript" and "@angular/core" in source):
            from gate.languages.typescript.components import angular

            if dialect == "angular":
                return angular.extract_template(source, fingerprinter)
            return angular.extract_module(source, dialect, fingerprinter)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterator[Decl]:
        yield from template_files.entries(path, facts)
        if not path.startswith("<"):  # A prelude or a stub stands in no folder.
            yield from folders.entries(path)
        if facts.gap:
            yield Decl(EXPORTS, OPEN, "marker", Scope(FILE))
        if path.endswith(_DECLARATION_FILES):
            # A declaration file may export all that it declares, and may describe a CommonJS module.
            taken = {decl.name for decl in facts.decls if decl.table == EXPORTS}
            names = {decl.name for decl in facts.decls if decl.table == FILE and decl.kind not in ("alias", "marker")}
            yield Decl(EXPORTS, COMMONJS, "marker", Scope(FILE))
            yield from (Decl(EXPORTS, name, "alias", Scope(FILE), Name(name)) for name in sorted(names - taken))
        for decl in facts.decls if path.endswith("package.json") else ():
            if decl.name == "name":
                yield package_entry(decl.data[0], path)

    def is_dynamic(self, path: str) -> bool:
        return not path.endswith(TYPED_ENDINGS)


LANGUAGE = TypeScript()
