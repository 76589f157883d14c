"""The references that lead into a folder from outside it.

files_used_in(graph, "lib", 0.7)     # [Crossing("lib/tax.py", is_request=False)]
"""

from __future__ import annotations

from typing import NamedTuple

from gate.index.graph import Graph

_QUERY = """WITH inside AS (SELECT file, path FROM file WHERE starts_with(path, $prefix))
    SELECT DISTINCT inside.path, e.kind = 'REQUESTS' FROM edge e JOIN inside ON inside.file = e.dst_file
    WHERE e.confidence >= $floor AND e.file NOT IN (SELECT file FROM inside) ORDER BY ALL"""


class Crossing(NamedTuple):
    path: str
    is_request: bool


def files_used_in(graph: Graph, folder: str, floor: float) -> list[Crossing]:
    return list(map(Crossing._make, graph.database.rows(_QUERY, {"prefix": f"{folder}/", "floor": floor})))
