"""Follows links over many hops, inside the database.

rate = key("tax.py::rate")
shortest_paths(graph, [Seed(rate, rate)], "upstream", 3, 0.7)   # [Hop(rate, key("shop.py::total"), depth=1, ...)]
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import starmap
from typing import NamedTuple

from msgspec import Struct

from gate.errors import AnalysisError
from gate.facts.file import RefKind
from gate.index.database import listed, sql_file, unnested
from gate.index.graph import Graph, Link, among_files
from gate.index.keys import Key, key
from gate.model import Direction
from gate.resolve.link import ONLY_NAMESAKE

MAX_HOPS = 2_000_000
"""The most that one walk may give. They take about a gigabyte."""
_MAX_DEPTH = 1_000_000
"""No path is this long. A larger `max_depth` is cut to it, so that it fits the query's integer."""
_ABOVE_GUESSES = math.nextafter(ONLY_NAMESAKE, 1)
"""The least confidence that leaves out every link that was made by name alone."""
_UPSTREAM_LINKS = "FROM around WHERE confidence >= $floor"
"""`around` is the temporary table that `upstream` fills."""
_FIRST_HOP_TYPES = ("BIGINT", "BIGINT", "TEXT", "DOUBLE", "BOOLEAN", "INTEGER")
"""Of the origin, source, kind, confidence, dispatch and line of a `FirstHop`."""


class Seed(NamedTuple):
    """A symbol to start from. All that is reached from it is put down to `origin`."""

    origin: Key
    symbol: Key


class FirstHop(NamedTuple):
    """A dependent of `origin` that the graph does not have, such as a caller of a function that is gone."""

    origin: Key
    link: Link


class Hop(Struct, gc=False):
    """A link on a shortest path: from `origin`, `symbol` is reached at `depth` through `via`."""

    origin: Key
    symbol: Key
    depth: int
    via: Key
    kind: RefKind
    confidence: float
    dispatch: bool
    line: int
    is_link: bool
    """One end only names the other's route. That counts for one hop from the origin, and leads no further."""


class Dependency(Struct, gc=False):
    target: Key
    source: Key
    kind: RefKind


def upstream(graph: Graph, symbols: Collection[Key], floor: float) -> list[Dependency]:
    """Every link upstream of these symbols, at any distance, except imports and guesses.

    Until the next call, `shortest_paths` can stay `within` these links, and need not pass over all edges again.
    """
    query = sql_file("around").format(seeds=listed(symbols), links=sql_file("links"))
    graph.database.run(query, {"floor": max(floor, _ABOVE_GUESSES)})
    found = graph.database.rows("SELECT DISTINCT dst, src, kind FROM around WHERE kind <> 'IMPORTS'")
    return list(starmap(Dependency, found))


def shortest_paths(
    graph: Graph,
    seeds: Sequence[Seed],
    direction: Direction,
    max_depth: int,
    floor: float,
    first_hops: Sequence[FirstHop] = (),
    blocked: Collection[str] = (),
    within: bool = False,
    start_depth: int = 0,
) -> list[Hop]:
    """Every link on a shortest path from each origin. Links that are written in `blocked` files are not followed.

    The seeds count as `start_depth` hops from their origin.
    """
    near, far = ("dst", "src") if direction == "upstream" else ("src", "dst")
    # The first hops travel as one text, `a,b,c;a,b,c`: the driver is slow to convert a list.
    extra = ";".join(
        f"{origin},{key(link.source)},{link.kind},{link.confidence},{link.dispatch},{link.line}"
        for origin, link in first_hops
    )
    columns = ", ".join(f"hop[{at}]::{kind}" for at, kind in enumerate(_FIRST_HOP_TYPES, 1))
    split = "SELECT string_split(unnest(string_split($extra, ';')), ',') AS hop"
    is_one_hop = (start_depth, max_depth) == (0, 1)
    query = sql_file("first_hop" if is_one_hop else "walk").format(
        near=near,
        far=far,
        links=_UPSTREAM_LINKS if within else sql_file("links"),
        seeds=f"SELECT {unnested(seed.origin for seed in seeds)}, {unnested(seed.symbol for seed in seeds)}",
        blocked=among_files("file", blocked) if blocked else "false",
        extra=f"SELECT {columns} FROM ({split}) WHERE $extra <> ''",
    )
    depths = {} if is_one_hop else {"start_depth": start_depth, "max_depth": min(max_depth, _MAX_DEPTH)}
    found = graph.database.rows(f"{query} LIMIT {MAX_HOPS + 1}", {"floor": floor, "extra": extra, **depths})
    if len(found) > MAX_HOPS:
        raise AnalysisError(
            f"the changed symbols reach their dependents by more than {MAX_HOPS:,} links, which is the limit. "
            "Split the change, exclude generated code, or lower 'max_depth' in the policy."
        )
    return list(starmap(Hop, found))
