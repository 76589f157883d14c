"""Finds the configuration files that cannot be read, and that decide how a change's imports resolve.

unreadable_configs(graph, [("src/tax.ts", "typescript")], [])   # [Gap("tsconfig.json", "...")]
unreadable_configs(graph, [("api/tax.py", "python")], [])       # []: no Python import looks at it
"""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterator, Sequence

from gate.index.file_graph import files_consulting
from gate.index.graph import Config, Graph
from gate.model import Gap
from gate.packages.paths import folders_above


def unreadable_configs(graph: Graph, changed: Collection[tuple[str, str]], importers: Collection[str]) -> Iterator[Gap]:
    """`changed` holds (path, family). `importers` have an unresolved import that could name a changed file."""
    configs = graph.configs()
    for config in configs:
        paths = [path for path, family in changed if family == config.family] if config.gap else []
        if paths and _steers(graph, config, configs, [*paths, *importers]):
            yield Gap(config.path, f"{config.gap}; imports that it steers may be missed")


def _steers(graph: Graph, config: Config, configs: Sequence[Config], paths: Sequence[str]) -> bool:
    """A configuration steers the files that consulted it, and their projects.

    A project is the files whose nearest configuration of this kind is in the same folder. It counts as a whole,
    since a file without imports consults nothing, and is still found through the configuration.
    """
    same_kind = [each for each in configs if (each.family, each.dialect) == (config.family, config.dialect)]
    folders = {posixpath.dirname(each.path) for each in same_kind}

    def project(path: str) -> str | None:
        return next((folder for folder in folders_above(path) if folder in folders), None)

    consulting = files_consulting(graph, config)
    projects = {project(path) for path in consulting}
    # Beside a readable tsconfig.json, a tsconfig.eslint.json that nothing consults is another tool's.
    if all(each.gap for each in same_kind if project(each.path) == project(config.path)):
        projects.add(project(config.path))
    projects.discard(None)
    return any(path in consulting or project(path) in projects for path in paths)
