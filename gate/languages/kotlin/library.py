"""What is known of Kotlin's standard library: the prelude, and the names that need no import.

`listOf` is in the prelude with its types. `measureTime` is not listed, so it needs an import, and `Regex` is listed.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from gate.facts.exprs import TYPE
from gate.facts.file import FILE, Decl, Facts, table_key
from gate.languages.kotlin.flags import PRELUDE_PATH
from gate.languages.language import PRELUDE, Language
from gate.languages.nominal.standard_library import platform_types
from gate.languages.shipped import declarations
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Target

TABLE = table_key(FILE, PRELUDE_PATH)


@cache
def prelude(language: Language) -> dict[str, list[Decl]]:
    """By table."""
    source = (Path(__file__).parent / "prelude.stub").read_bytes()
    tables: dict[str, list[Decl]] = {}
    for decl in declarations(PRELUDE_PATH, source, lambda: language.publish(PRELUDE_PATH, _read(source))):
        tables.setdefault(decl.table, []).append(decl)
    return tables


def _read(source: bytes) -> Facts:
    from gate.languages.kotlin.extractor import extract

    lines = source.decode().splitlines()
    spelled = [each for line in lines for each in {line.replace("`$Items`", kind): 0 for kind in ("Iterable", "Array")}]
    facts = extract("\n".join(spelled), PRELUDE, None)
    assert not facts.gap, facts.gap
    return facts


def standard_type(resolver: Resolver, name: str) -> Found:
    return resolver.reach([Target(decl, decl) for decl in resolver.view.get(TABLE, name)[:1]], TYPE)


def is_global(name: str) -> bool:
    """Whether the standard library has a type or a function of this name that needs no import and no receiver."""
    return name in platform_types("kotlin")["global"]


def is_extension(name: str) -> bool:
    return name in platform_types("kotlin")["extensions"]
