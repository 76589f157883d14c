"""Python: how its files are read, and what the resolver is told about them.

`LANGUAGE.read(b"def f(): ...", "python")` gives facts with the symbol `f`.
"""

from __future__ import annotations

from collections.abc import Iterable

from gate.facts.exprs import Attr, Module
from gate.facts.file import FILE, Decl, Facts
from gate.languages import may_be_template
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.python import extractor, modules, projects, roots
from gate.languages.python.assignability import PythonTypes
from gate.languages.python.modules import PythonModules
from gate.languages.python.object_model import PythonCalls, PythonInheritance, PythonMembers, add_text
from gate.languages.python.values import ADD_TEXT
from gate.languages.templates import keys, lookup
from gate.resolve.semantics import Semantics
from gate.syntax.fingerprints import Fingerprinter


class Python(Language):
    family = "python"
    semantics = Semantics(
        family,
        modules=PythonModules(),
        members=PythonMembers(),
        inheritance=PythonInheritance(),
        calls=PythonCalls(),
        types=PythonTypes(),
        intrinsics={lookup.CALLED: lookup.called, ADD_TEXT: add_text},
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect in projects.DIALECTS:
            return projects.extract(source, dialect)
        if dialect.startswith("jinja"):
            from gate.languages.python import templates

            return templates.extract(source, dialect == "jinja", fingerprinter is not None)
        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        return keys.entries(path, facts) if may_be_template(path) else roots.entries(path, facts)

    def is_dynamic(self, path: str) -> bool:
        return True

    def reexports(self, path: str, alias: Decl) -> bool:
        """What an `__init__.py` imports from outside the standard library is there for the package's users."""
        in_package = modules.is_package(path) and alias.table == FILE
        own = isinstance(alias.value, Attr | Module) and not modules.is_standard_import(alias.value)
        return super().reexports(path, alias) or (in_package and own)

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        from gate.languages.python.generated import is_generated

        return is_generated(missing, tree)


LANGUAGE = Python()
