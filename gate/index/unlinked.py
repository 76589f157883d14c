"""The imports that lead to no file of the repository, whether they were taken for outside packages or for missing.

unlinked_imports("app.py", "python", facts, linked, faults)    # after `from shop.tax import rate` found no file
# [UnlinkedImport("app.py", "python", 1, "shop.tax", ("rate",), ...)]
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from gate.facts import exprs as x
from gate.facts.file import IMPORTS, STAR, Facts
from gate.languages import dialect_of
from gate.proofs.faults import Fault

_HEADER_ENDINGS = (".h", ".hh", ".hpp", ".hxx")
"""`tax.h` is a file name, though it has no slash, and not the module `h` of a package `tax`."""
FILLERS = frozenset({"src", "lib", "source", "dist", "index", "__init__", "mod"})
"""Words that a specifier and the path that it names need not share."""


class UnlinkedImport(NamedTuple):
    path: str
    family: str
    line: int
    spec: str
    names: tuple[str, ...]
    """What the file takes from the module. `*` if it may take anything, as an `#include` does."""
    is_missing: bool
    """False if the import is guarded, or was taken for an outside package."""
    expected_at: tuple[str, ...]
    """Where the file would be, if the import can only mean one of the repository's."""


def words_of(spec: str) -> list[str]:
    """`shop.tax`, `shop::tax` and `../shop/src/tax.js` all give ["shop", "tax"]."""
    if "/" in spec or spec.endswith(_HEADER_ENDINGS):
        words = (spec.rpartition(".")[0] if dialect_of(spec) else spec).split("/")
    else:
        words = re.split(r"\.|::", spec)
    return [word.replace("-", "_") for word in words if word.strip(".") and word not in FILLERS]


def last_word(spec: str) -> str:
    return "".join(words_of(spec)[-1:])


def unlinked_imports(
    path: str, family: str, facts: Facts, linked: Collection[str], faults: Iterable[Fault]
) -> Iterator[UnlinkedImport]:
    """One for each specifier of a resolved file, except those that led to a file: the `linked` ones."""
    first_lines: dict[str, int] = {}
    for ref in facts.refs:
        if ref.kind == IMPORTS and (spec := x.last_name(ref.expr)) and spec not in linked:
            first_lines.setdefault(spec, ref.line)
    if not first_lines:
        return
    taken = _taken(facts)
    from gate.proofs.rules.missing_module import RULE  # A command that resolves nothing loads no rule.

    missing = {fault.name: fault for fault in faults if fault.rule == RULE.name}
    for spec, line in first_lines.items():
        names = tuple(sorted(taken.get(spec) or {STAR}))
        fault = missing.get(spec)
        expected = fault.candidates if fault is not None and fault.certain else ()
        yield UnlinkedImport(path, family, line, spec, names, fault is not None, expected)


def _taken(facts: Facts) -> dict[str, set[str]]:
    """By specifier: the names that are imported from it, or read from a name that stands for the module."""
    taken: dict[str, set[str]] = defaultdict(set)
    modules: dict[str, str] = {}
    for decl in facts.decls:
        value = decl.value
        if decl.kind == "alias" and type(value) is x.Module:
            modules[decl.name] = value.spec
        elif decl.kind == "alias" and type(value) is x.Attr and type(value.base) is x.Module:
            taken[value.base.spec].add(decl.name if value.name == "default" else value.name)
    for ref in facts.refs:
        expr = ref.expr.callee if type(ref.expr) is x.Call else ref.expr
        if type(expr) is x.Attr:
            base = expr.base
            spec = base.spec if type(base) is x.Module else modules.get(base.name) if type(base) is x.Name else None
            if spec and expr.name != "default":
                taken[spec].add(expr.name)
    return taken
