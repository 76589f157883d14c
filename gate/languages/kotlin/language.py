"""Java and Kotlin as one family: Java's `Language`, which also reads Kotlin and resolves its references.

`LANGUAGE.extract("class Cart", "kotlin", None)` gives a file's facts.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from gate.facts.file import FILE, STATIC, WHOLE_FILE, Decl, Facts, Scope
from gate.languages.java.conversions import JavaCalls
from gate.languages.java.inheritance import JavaInheritance
from gate.languages.java.language import Java
from gate.languages.java.lookup import JavaMembers, JavaModules
from gate.languages.kotlin import names
from gate.languages.kotlin.flags import FOR_JAVA, PRELUDE_PATH, is_kotlin
from gate.languages.kotlin.semantics import Intrinsics, JvmCalls, JvmInheritance, JvmMembers, JvmModules
from gate.syntax.fingerprints import Fingerprinter


class Jvm(Java):
    semantics = replace(
        Java.semantics,
        modules=JvmModules(JavaModules()),
        members=JvmMembers(JavaMembers()),
        inheritance=JvmInheritance(JavaInheritance()),
        calls=JvmCalls(JavaCalls()),
        intrinsics=Intrinsics(Java.semantics.intrinsics),
    )

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        if dialect != "kotlin":
            return super().extract(source, dialect, fingerprinter)
        from gate.languages.kotlin import extractor

        return extractor.extract(source, dialect, fingerprinter)

    def entries(self, path: str, facts: Facts) -> Iterable[Decl]:
        if not is_kotlin(path):
            return super().entries(path, facts)
        return [_file_class(path, *decl.data) for decl in facts.decls if decl.name == names.FILE_CLASS]

    def shipped(self, table: str) -> Iterable[Decl]:
        if not table.startswith(PRELUDE_PATH):
            return ()
        from gate.languages.kotlin import library

        return library.prelude(self).get(table, ())


def _file_class(path: str, package: str, members: str, name: str = "") -> Decl:
    """Java finds the functions of `price-list.kt` in the class `Price_listKt`."""
    stem = re.sub(r"\W|^(?=\d)", "_", PurePosixPath(path).stem)
    name = name or f"{stem[:1].upper()}{stem[1:]}Kt"
    return Decl(package, name, "class", Scope(FILE), flags=FOR_JAVA | STATIC, members=members, symbol=WHOLE_FILE)


LANGUAGE = Jvm()
