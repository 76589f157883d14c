"""Reads `lombok.config`, for the settings that change which members Lombok adds.

Below a file with `lombok.accessors.fluent = true`, a type that Lombok works on proves nothing by lacking a member.
"""

from __future__ import annotations

import re

from gate.facts.file import Facts
from gate.packages.configs import config_facts, setting
from gate.packages.paths import folders_above, join
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.values import TypeDef

DIALECT = "lombok.config"
CONFIGURABLE = "<lombok>"
"""In the table of a type that Lombok works on or makes."""
_RESHAPES = "<reshapes>"
_RESHAPING = lazy(
    r"^[ \t]*(import\s.*|lombok\.(?:accessors\.(?:fluent|prefix|capitalization)|getter\.noIsPrefix|log\.fieldName"
    r"|fieldDefaults\.defaultFinal|builder\.className|fieldNameConstants\.(?:uppercase|innerTypeName|defaultAsEnum)"
    r"|noArgsConstructor\.extraPrivate)\s*\+?=(?!\s*false).*)",
    re.MULTILINE | re.IGNORECASE,
)


def extract(source: str) -> Facts:
    stated = [line for each in source.splitlines() if (line := "".join(each.split())) and not line.startswith("#")]
    return config_facts(source, {"lines": stated} | ({_RESHAPES: ["true"]} if _RESHAPING.search(source) else {}))


def is_reshaped(resolver: Resolver, type_: TypeDef) -> bool:
    if not resolver.view.get(type_.table, CONFIGURABLE):
        return False
    return any(setting(resolver, join(folder, DIALECT), _RESHAPES) for folder in folders_above(type_.decls[0].path))
