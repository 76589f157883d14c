"""Joins the page's JavaScript modules into one script, so that neither users nor the project need Node.

The modules are ordinary ES modules that keep to two forms: `import { a, b } from "./c.js";` and
`export function|const name`.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from gate.regex import lazy

_IMPORT = lazy(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = lazy(r"^export (?=(?:function|const) (\w+))", re.MULTILINE)


@cache
def bundle(entry: Path) -> str:
    """`entry` and all that it imports, each in a scope of its own."""
    names: dict[Path, str] = {}
    parts = ['"use strict";']

    def add(file: Path) -> str:
        if file not in names:
            names[file] = f"{file.stem}_{len(names)}"
            source = file.read_text("utf-8")
            body = _IMPORT.sub(lambda found: f"const {found[1]} = {add((file.parent / found[2]).resolve())};", source)
            exported = ", ".join(_EXPORT.findall(source))
            parts.append(f"const {names[file]} = (() => {{\n{_EXPORT.sub('', body)}return {{ {exported} }};\n}})();")
        return names[file]

    add(entry.resolve())
    return "\n".join(parts)
