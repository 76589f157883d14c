"""Reads `lombok.config`, for the settings that change which members Lombok adds.

Below a file with `lombok.accessors.fluent = true`, a type that Lombok works on proves nothing by lacking a member.
"""

from __future__ import annotations

import re

from gate.facts.file import FILE, FOLDER, Decl, Facts, Scope, Symbol, table_key
from gate.packages.paths import folders_above, join
from gate.resolve.resolver import Resolver
from gate.resolve.values import TypeDef

DIALECT = "lombok.config"
CONFIGURABLE = "<lombok>"
"""In the table of a type that Lombok works on or makes."""
_SETTINGS = f"{FOLDER}lombok"
_RESHAPES = "<reshapes>"
_RESHAPING = re.compile(
    r"^[ \t]*(import\s.*|lombok\.(?:accessors\.(?:fluent|prefix|capitalization)|getter\.noIsPrefix|log\.fieldName"
    r"|fieldDefaults\.defaultFinal|builder\.className|fieldNameConstants\.(?:uppercase|innerTypeName|defaultAsEnum)"
    r"|noArgsConstructor\.extraPrivate)\s*\+?=(?!\s*false).*)",
    re.MULTILINE | re.IGNORECASE,
)


def extract(source: str) -> Facts:
    lines = sorted({"".join(each.split()) for each in _RESHAPING.findall(source)})
    decls = [Decl(_SETTINGS, _RESHAPES, "setting", Scope(FILE), data=tuple(lines))] if lines else []
    return Facts([Symbol("", "", "file", 1, source.count("\n") + 1)], decls)


def is_reshaped(resolver: Resolver, type_: TypeDef) -> bool:
    if not resolver.view.get(type_.table, CONFIGURABLE):
        return False
    files = [join(folder, DIALECT) for folder in folders_above(type_.decls[0].path)]
    return any(resolver.view.get(table_key(_SETTINGS, file), _RESHAPES) for file in files)
