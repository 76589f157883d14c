"""Facts as bytes, for the cache and for the way between processes.

data = pack(facts)
unpack(data) == facts      # True
"""

from __future__ import annotations

import io
import pickle
import zlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from gate.facts import exprs, file
from gate.facts.file import Decl, Facts, Flow, Ref, Symbol
from gate.index.errors import DamagedCache
from gate.languages.language import allow_recursion, unread

T = TypeVar("T")
_PICKLE_PROTOCOL = 5
_FASTEST_COMPRESSION = 1
_FACT_TYPES: dict[tuple[str, str], type] = {
    (module.__name__, name): kind
    for module in (exprs, file)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct)
}
_REDUCERS: dict[type, Any] = {kind: kind.__reduce__ for kind in _FACT_TYPES.values()}
"""Given these, pickle need not ask each object how it is to be written."""


class _FactsOnly(pickle.Unpickler):
    """A cache can come from elsewhere, so it may build facts and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in _FACT_TYPES:
            raise pickle.UnpicklingError(f"{module}.{name} is not a fact")
        return _FACT_TYPES[module, name]


def pack(facts: Facts) -> bytes:
    """Pickle keeps the subexpressions that references share, which other formats would write out each time.

    It is slow for each object, so the long lists go by columns.
    """
    lists = (facts.symbols, facts.decls, facts.refs, facts.flows)
    columns = [tuple(zip(*map(astuple, each), strict=True)) for each in lists]
    pickler = pickle.Pickler(stream := io.BytesIO(), protocol=_PICKLE_PROTOCOL)
    pickler.dispatch_table = _REDUCERS
    pickler.dump((*columns, replace(facts, symbols=[], decls=[], refs=[], flows=[])))
    return zlib.compress(stream.getvalue(), _FASTEST_COMPRESSION)


def unpack(data: bytes) -> Facts:
    try:
        symbols, decls, refs, flows, rest = _FactsOnly(io.BytesIO(zlib.decompress(data))).load()
        facts: Facts = replace(
            rest,
            symbols=_from_columns(Symbol, symbols),
            decls=_from_columns(Decl, decls),
            refs=_from_columns(Ref, refs),
            flows=_from_columns(Flow, flows),
        )
    except (zlib.error, pickle.UnpicklingError, EOFError, TypeError, ValueError) as error:
        raise DamagedCache(f"unreadable facts: {error}") from error
    return facts


def _from_columns(kind: Callable[..., T], columns: Sequence[Sequence[object]]) -> list[T]:
    return list(map(kind, *columns)) if columns else []


def packed(facts: Facts) -> tuple[Facts, bytes]:
    """Facts and their stored form, which has no fingerprints. Facts too deep to store give way to a gap."""
    allow_recursion()
    try:
        return facts, pack(replace(facts, fingerprints=[]))
    except RecursionError:
        return packed(unread("nested too deeply"))
