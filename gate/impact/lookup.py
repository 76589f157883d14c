"""Finds the symbol that a user names: by id, bare or qualified name, path, path:line, or route.

find_symbols(graph, "rate")         # [GraphNode("tax.py::rate", ...)]
find_symbols(graph, "tax.py:3")     # the same, if line 3 is inside it
"""

from __future__ import annotations

import posixpath
import re
from pathlib import Path

from gate.errors import AmbiguousName, UsageError
from gate.index.graph import Graph, GraphNode
from gate.index.names import similar_ids, with_name_or_ending
from gate.model import name_of
from gate.regex import lazy

_ROUTE = lazy(r"(?:([A-Za-z]+) +)?(/\S*)")


def find_symbols(graph: Graph, text: str) -> list[GraphNode]:
    """The one symbol that `text` names, or all the overloads of one. Anything else is a UsageError."""
    text = text.encode(errors="backslashreplace").decode().strip()
    if _ROUTE.fullmatch(text) and (handlers := _by_route(graph, text)):
        return handlers
    found = _by_place(graph, text) or _by_name(graph, text)
    if not found:
        raise UsageError(f"no symbol or indexed file '{text}'.{_suggestion(graph, text)}")
    if len({node.id.partition("(")[0] if "::" in node.id else node.id for node in found}) > 1:
        raise AmbiguousName(text, [(node.id, f"{node.kind}, line {node.start_line}") for node in found])
    return found


def _by_route(graph: Graph, text: str) -> list[GraphNode]:
    """The handler of `GET /boats/{key}`, in any framework's spelling, or of a URL such as `/boats/7`."""
    from gate.contracts.http.lookup import nearest_routes, routes_named
    from gate.index.routes import routes

    verb, _, url = text.rpartition(" ")
    known = [route for route in routes(graph) if route.handler and not route.in_test]
    found = routes_named(known, verb.strip().upper(), url)
    if len({route.handler for route in found}) > 1:
        raise AmbiguousName(text, [(route.handler, route.label) for route in found])
    if verb and not found:
        near = " or ".join(nearest_routes(known, text))
        raise UsageError(f"no route '{text}'. " + (f"Did you mean {near}?" if near else "`processes` lists them."))
    return list(graph.by_id(route.handler for route in found).values())


def _paths(graph: Graph, path: str) -> list[str]:
    """What a typed path can mean: from the current folder, from the root, or an absolute one."""
    repo = graph.reader.repo
    if repo.root is not None and Path(path).is_absolute() and Path(path).resolve().is_relative_to(repo.root.resolve()):
        return [Path(path).resolve().relative_to(repo.root.resolve()).as_posix()]
    return [posixpath.normpath(each) for each in (repo.prefix + path, path, path.replace("\\", "/"))]


def _by_place(graph: Graph, text: str) -> list[GraphNode]:
    located = re.fullmatch(r"(.+?):(\d{1,9})(:\d+)?", text)
    typed, _, name = (located[1], "", "") if located else text.partition("::")
    for path in dict.fromkeys(_paths(graph, typed)):
        nodes = graph.in_files([path])
        if nodes and located:
            line = int(located[2])
            holding = [node for node in nodes if node.start_line <= line <= node.end_line]
            if not holding:
                raise UsageError(f"{path} has no line {line}.")
            return [min(holding, key=lambda node: (node.kind == "file", node.end_line - node.start_line, len(node.id)))]
        if nodes:
            return [node for node in nodes if node.id == path] if not name else _spelled(nodes, name)
    return []


def _spelled(nodes: list[GraphNode], name: str) -> list[GraphNode]:
    """The symbols with this qualified name, else those whose qualified name ends in it."""
    name = name.replace("::", ".").replace(" ", "")
    names = [
        (node, name_of(node.id) if "(" in name else name_of(node.id).partition("(")[0])
        for node in nodes
        if node.kind != "file"
    ]
    return [node for node, own in names if own == name] or [node for node, own in names if own.endswith(f".{name}")]


def _by_name(graph: Graph, text: str) -> list[GraphNode]:
    bare = re.split(r"\.|::", text.partition("(")[0])[-1]
    nodes = with_name_or_ending(graph, bare, f"/{text}")
    files = [node for node in nodes if node.kind == "file" and node.id.endswith(f"/{text}")]
    if bare == text:
        symbols = [node for node in nodes if node.kind != "file"]
        # A class and its own constructor are not two candidates.
        return [node for node in symbols if node.kind != "constructor"] or symbols or files
    return _spelled(nodes, text) or files


def _suggestion(graph: Graph, text: str) -> str:
    bare = (
        re.split(r"\.|::", text.partition("(")[0])[-1] if "/" not in text or "::" in text else text.rpartition("/")[2]
    )
    near = similar_ids(graph, bare, text)
    return f" Did you mean {' or '.join(near)}?" if near else ""
