"""The imports that lead to no file of the repository, whether they were taken for outside packages or for missing.

add_rows(found, "app.py", facts)   # after resolving `from shop.tax import rate`, which found no file
ending_in(database, ["tax"])       # [UnlinkedImport("app.py", "python", 1, "shop.tax", ...)]
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from gate.facts import exprs as x
from gate.facts.file import IMPORTS, STAR, Facts
from gate.index import rows, workers
from gate.index.keys import key
from gate.index.rows import Row, Rows, Source
from gate.languages import dialect_of
from gate.proofs.faults import MISSING_MODULE, Fault

if TYPE_CHECKING:
    from gate.index.database import Database

TABLE = "unlinked_import"
SCHEMA = f"CREATE TABLE IF NOT EXISTS {TABLE} (file BIGINT, tail BIGINT, data TEXT)"
"""`tail` is the key of the specifier's last word, and `data` an `UnlinkedImport`."""
_INSERT = f"""INSERT INTO {TABLE} SELECT unnest(string_split(a, ','))::BIGINT, unnest(string_split(b, ','))::BIGINT,
    unnest(string_split(c, chr(0))) FROM (SELECT ? AS a, ? AS b, ? AS c)"""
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
    if "/" in spec or spec.endswith((".h", ".hh", ".hpp", ".hxx")):
        words = (spec.rpartition(".")[0] if dialect_of(spec) else spec).split("/")
    else:
        words = re.split(r"\.|::", spec)
    return [word.replace("-", "_") for word in words if word.strip(".") and word not in FILLERS]


def of_resolved(found: Rows, files: Iterable[tuple[Source, Facts]]) -> list[Row]:
    """The rows for some files, given the rows that resolving them gave."""
    linked = {(edge[0], edge[7]) for edge in found["edge"] if edge[4] == IMPORTS}
    faults = [(file, msgspec.json.decode(data, type=Fault)) for file, data in found["fault"] if MISSING_MODULE in data]
    missing = {(file, fault.name): fault for file, fault in faults if fault.rule == MISSING_MODULE}
    made: list[Row] = []
    for source, facts in files:
        file, lines = key(source.path), dict[str, int]()
        for ref in facts.refs:
            if ref.kind == IMPORTS and (spec := x.last_name(ref.expr)) and (file, spec) not in linked:
                lines.setdefault(spec, ref.line)
        taken = _taken(facts) if lines else {}
        for spec, line in lines.items():
            names = tuple(sorted(taken.get(spec) or {STAR}))
            fault = missing.get((file, spec))
            expected = fault.candidates if fault is not None and fault.sure else ()
            each = UnlinkedImport(source.path, source.dialect.family, line, spec, names, fault is not None, expected)
            made.append((file, key("".join(words_of(spec)[-1:])), msgspec.json.encode(each).decode()))
    return made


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


def resolve_batch(entries_file: str, files: Sequence[tuple[Source, bytes]]) -> Rows:
    """A worker's job: it resolves the files, and adds the rows of this table."""
    found = workers.resolve_batch(entries_file, files)
    found[TABLE] = of_resolved(found, [(source, rows.unpack(data)) for source, data in files])
    return found


def insert(database: Database, made: Sequence[Row]) -> None:
    files, tails, data = zip(*made, strict=True)
    database.run(_INSERT, [",".join(map(str, files)), ",".join(map(str, tails)), "\0".join(data)])
