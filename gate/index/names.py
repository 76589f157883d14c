"""Finds symbols by name, whatever their language.

declared_names(graph, {"close_out", "reopen"})   # {"reopen"}, if no file declares `close_out`
similar_ids(graph, "reopn", "reopn")             # ["desk.py::reopen"]
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from gate.index.graph import Graph, GraphNode, nodes_where
from gate.model import SymbolId

_DECLARED = """SELECT DISTINCT name FROM symbol
    WHERE kind <> 'file' AND name IN (SELECT unnest(string_split($names, ' ')))"""
_MIN_SIMILARITY = 0.85
"""Jaro-Winkler, from 0 to 1: `reopn` is like `reopen`, and not like `report`."""
_SUGGESTIONS = 3
_MAX_NAME, _MAX_TYPED = 200, 400
"""Characters. Comparing texts takes time in the product of their lengths."""


def declared_names(graph: Graph, names: Collection[str]) -> set[str]:
    """Those of `names` that some symbol has."""
    return {name for (name,) in graph.database.rows(_DECLARED, {"names": " ".join(names)})} if names else set()


def families_declaring(graph: Graph, name: str) -> set[str]:
    return {family for (family,) in graph.database.rows("SELECT DISTINCT family FROM symbol WHERE name = ?", [name])}


def with_any_name(graph: Graph, names: Sequence[str]) -> list[GraphNode]:
    """The symbols that have one of these names, without files and constructors."""
    condition = f"name IN ({', '.join('?' * len(names))}) AND kind NOT IN ('file', 'constructor')"
    return nodes_where(graph, condition, names)


def with_name_or_ending(graph: Graph, name: str, path_ending: str) -> list[GraphNode]:
    """The symbols and files that are called `name`, and the files whose path ends in `path_ending`."""
    return nodes_where(graph, "name = ? OR (kind = 'file' AND ends_with(id, ?))", [name, path_ending])


def similar_ids(graph: Graph, name: str, typed: str) -> list[SymbolId]:
    """The few symbols whose names are most like `name`. Of equals, those come first whose ids are most like `typed`."""
    similarity = "jaro_winkler_similarity(lower(name), lower($name))"
    query = f"""SELECT id FROM symbol WHERE {similarity} > {_MIN_SIMILARITY}
        ORDER BY {similarity} DESC, levenshtein(id, $typed), id LIMIT {_SUGGESTIONS}"""
    return [id_ for (id_,) in graph.database.rows(query, {"name": name[:_MAX_NAME], "typed": typed[:_MAX_TYPED]})]
