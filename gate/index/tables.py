"""A type for the rows of each table. The fields are the columns of schema.sql, which explains them, in order.

rows = Rows()
rows.fault.append(FaultRow(key("shop.py"), data))     # `database.insert("fault", rows.fault)` stores it
"""

from __future__ import annotations

from collections.abc import Callable

import msgspec
from msgspec import Struct

from gate.facts.file import Flags
from gate.index.keys import Key


class TableRow(Struct, array_like=True, frozen=True, gc=False):
    pass


class FactsRow(TableRow, frozen=True):
    key: Key
    used: int
    data: str
    """Packed facts in base64, since rows are loaded as text."""


class ShippedRow(TableRow, frozen=True):
    name: str
    data: str
    """In base64, like facts."""


class FileRow(TableRow, frozen=True):
    file: Key
    path: str
    blob: str
    family: str
    dialect: str
    facts: Key
    gap: str
    unread: str


class EntryRow(TableRow, frozen=True):
    file: Key
    tbl: Key
    name: str
    ask: int
    """The `key_hash` of its table and name, as a file records it that looks this name up."""
    every: int
    """The same for a file that lists the whole table."""
    is_shared: bool
    data: str


class SymbolRow(TableRow, frozen=True):
    file: Key
    key: Key
    id: str
    name: str
    kind: str
    start_line: int
    end_line: int
    flags: Flags
    signature: str
    family: str
    name_key: Key


class AskedRow(TableRow, frozen=True):
    file: Key
    hashes: str
    """Numbers joined by commas."""


class EdgeRow(TableRow, frozen=True):
    file: Key
    src: Key
    dst: Key
    dst_file: Key
    kind: str
    confidence: float
    line: int
    name: str
    receiver: Key
    dispatch: bool
    is_link: bool = False


class OverrideRow(TableRow, frozen=True):
    file: Key
    method: Key
    receiver: Key
    base: Key


class UnresolvedRow(TableRow, frozen=True):
    file: Key
    src: Key
    name_key: Key
    kind: str
    line: int


class OutsideRow(TableRow, frozen=True):
    file: Key
    src: Key
    name: str
    kind: str
    line: int


class EntryPointRow(TableRow, frozen=True):
    file: Key
    symbol: Key
    kind: str
    label: str


class WiringRow(TableRow, frozen=True):
    file: Key
    declared: str
    sends: str


class RouteRow(TableRow, frozen=True):
    file: Key
    key: Key
    handler: Key
    view: Key
    verb: str
    url: str
    name: str
    data: str


class RequestRow(TableRow, frozen=True):
    file: Key
    src: Key
    line: int
    verb: str
    url: str
    name: str
    host: str
    route: Key
    confidence: float
    data: str


class FaultRow(TableRow, frozen=True):
    file: Key
    data: str


class UnlinkedImportRow(TableRow, frozen=True):
    file: Key
    tail: Key
    """The key of the specifier's last word: `tax` for `shop.tax`."""
    data: str


class Rows(Struct):
    """Rows that are yet to be stored. Each field is named after its table."""

    facts: list[FactsRow] = []
    file: list[FileRow] = []
    entry: list[EntryRow] = []
    symbol: list[SymbolRow] = []
    asked: list[AskedRow] = []
    edge: list[EdgeRow] = []
    override: list[OverrideRow] = []
    unresolved: list[UnresolvedRow] = []
    outside: list[OutsideRow] = []
    entry_point: list[EntryPointRow] = []
    wiring: list[WiringRow] = []
    fault: list[FaultRow] = []
    unlinked_import: list[UnlinkedImportRow] = []

    def by_table(self) -> dict[str, list[TableRow]]:
        """The lists themselves, not copies."""
        return msgspec.structs.asdict(self)

    def __reduce__(self) -> tuple[Callable[[bytes], Rows], tuple[bytes]]:
        """A worker's result is pickled. As one MessagePack text, it is spared a call of pickle for each row."""
        return _decode_rows, (msgspec.msgpack.encode(self),)


def _decode_rows(data: bytes) -> Rows:
    return msgspec.msgpack.decode(data, type=Rows)


RESOLVED_TABLES = (
    "asked",
    "edge",
    "override",
    "unresolved",
    "outside",
    "entry_point",
    "wiring",
    "request",
    "fault",
    "unlinked_import",
)
"""Those that resolving a file fills. The others follow from its facts alone."""
