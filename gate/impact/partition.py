"""Groups files into communities with Leiden, keeping folders whole so that a community can be named after them.

The nodes that Leiden moves are units: a small folder with all that lies below it, or the files directly in a larger
one. Only a folder with too many files of its own is taken file by file, as a flat library's one folder is.

communities(files, links, packages=[])
# [[Unit("shop/cart", [...]), Unit("shop/tax", [...])], [Unit("admin", [...])]]
"""

from __future__ import annotations

import math
import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

SEED = 1
"""Leiden is randomised. A fixed seed gives the same modules on every run."""
_LEIDEN_ITERATIONS = 2
_TREE_SHARE = 8
"""A folder is one unit with its subfolders while it holds at most one file in this many."""
_FLAT_SHARE = 3
"""A folder's own files are one unit while they are at most one file in this many, and so is a whole package."""
_SMALL = 8
"""A folder with no more files of its own than this is never split."""
_COLLECTION = 12
"""A folder with this many subfolders, none of them large, is one unit while it holds at most half of the files."""
_ASIDES = ("examples", "example", "samples", "docs", "benchmarks")
"""Folders at the root that are one unit, however many little projects they hold."""
_ACROSS_PACKAGES = 0.25
"""What a link between two packages weighs, beside one within a package."""
_OVERSIZED_SHARE, _OVERSIZED_FILES = 5, 40
"""A community with more than one file in five, and more than forty, is too large to tell a reader where to look."""
_SLIVER_SHARE = 25
"""A community with less than one file in this many is too small to stand beside its siblings."""

Links = Sequence[tuple[str, str, float]]
"""Two paths, and how many edges join them."""


class Unit(NamedTuple):
    """Files that stay together: all under the folder `path`, those directly in it, or the one file `path`."""

    path: str
    files: list[str]
    extent: Literal["tree", "folder", "file"]


def communities(files: Sequence[str], links: Links, packages: Collection[str]) -> list[list[Unit]]:
    """Largest first. `packages` are the folders that have a manifest."""
    units = list(_units("", files, len(files), packages))
    weights = _weights(units, links, packages)
    group_of = _leiden(weights)
    _split_oversized(units, weights, group_of)
    _adopt_slivers(units, group_of, packages)
    groups: dict[int, list[Unit]] = defaultdict(list)
    for at, unit in enumerate(units):
        groups[group_of[at]].append(unit)
    return sorted(groups.values(), key=lambda group: (-sum(len(unit.files) for unit in group), group))


def folders_of(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first, without the root."""
    while path := posixpath.dirname(path):
        yield path


def _units(folder: str, files: Sequence[str], total: int, packages: Collection[str]) -> Iterator[Unit]:
    prefix = f"{folder}/" if folder else ""
    below: dict[str, list[str]] = defaultdict(list)
    for path in files:
        name, slash, _ = path.removeprefix(prefix).partition("/")
        below[prefix + name if slash else folder].append(path)
    own = below.pop(folder, [])
    if folder and _stays_whole(folder, len(files), [len(inside) for inside in below.values()], total, packages):
        yield Unit(folder, list(files), "tree")
        return
    if len(own) > _SMALL and len(own) * _FLAT_SHARE > total:
        yield from (Unit(path, [path], "file") for path in own)
    elif own:
        yield Unit(folder, own, "folder" if below else "tree")
    for child, inside in sorted(below.items()):
        yield from _units(child, inside, total, packages)


def _stays_whole(folder: str, size: int, subfolders: Sequence[int], total: int, packages: Collection[str]) -> bool:
    """Whether a folder of `size` files is one unit with its `subfolders`, which are given by their sizes."""
    if folder in _ASIDES:
        return True
    if any(package.startswith(f"{folder}/") for package in packages):
        return False
    # Thirty plug-ins use the same core and not each other, so their links would scatter them at random.
    is_collection = len(subfolders) >= _COLLECTION and max(subfolders) * _FLAT_SHARE <= size and size * 2 <= total
    return is_collection or size * (_FLAT_SHARE if folder in packages else _TREE_SHARE) <= total


def _weights(units: Sequence[Unit], links: Links, packages: Collection[str]) -> dict[tuple[int, int], float]:
    """How tightly two units are tied, by their indexes. A unit is tied to itself by its inner links."""
    unit_of = {path: at for at, unit in enumerate(units) for path in unit.files}
    package = [_package_of(unit, packages) for unit in units]
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for one, other, edges in links:
        first, second = sorted((unit_of[one], unit_of[other]))
        # Two hundred uses of one table of icons do not tie two files two hundred times as tightly as one call.
        weights[first, second] += math.sqrt(edges) * (1 if package[first] == package[second] else _ACROSS_PACKAGES)
    return weights


def _leiden(weights: Mapping[tuple[int, int], float]) -> dict[int, int]:
    """The community of each unit that is linked to anything."""
    if not weights:
        return {}
    import graspologic_native

    # A unit's inner links make it heavy, so that a cohesive folder stands alone. The library's modularity does not
    # weigh a loop from a node to itself that way, so they lead to a twin.
    edge_list = [
        (str(first), f"twin {first}" if first == second else str(second), weight)
        for (first, second), weight in sorted(weights.items())
    ]
    _quality, found = graspologic_native.leiden(
        edge_list,
        starting_communities=None,
        resolution=1.0,
        randomness=0.001,
        iterations=_LEIDEN_ITERATIONS,
        use_modularity=True,
        seed=SEED,
        trials=1,
    )
    return {int(node): group for node, group in sorted(found.items()) if node.isdigit()}


def _split_oversized(units: Sequence[Unit], weights: Mapping[tuple[int, int], float], group_of: dict[int, int]) -> None:
    """Partition each oversized community once more, on its own. A unit that is oversized by itself stands alone."""
    most = max(_OVERSIZED_FILES, sum(len(unit.files) for unit in units) / _OVERSIZED_SHARE)
    for at in group_of:
        if len(units[at].files) > most:
            group_of[at] = max(group_of.values()) + 1
    for group, size in sorted(_sizes(units, group_of).items()):
        if size > most:
            inner = {pair: weight for pair, weight in weights.items() if all(group_of[at] == group for at in pair)}
            unused = max(group_of.values()) + 1
            group_of |= {at: unused + part for at, part in _leiden(inner).items()}


def _sizes(units: Sequence[Unit], group_of: Mapping[int, int]) -> Counter[int]:
    """How many files each community has."""
    return Counter(group for at, group in group_of.items() for _ in units[at].files)


def _package_of(unit: Unit, packages: Collection[str]) -> str:
    return next((folder for folder in folders_of(unit.files[0]) if folder in packages), "")


def _adopt_slivers(units: Sequence[Unit], group_of: dict[int, int], packages: Collection[str]) -> None:
    """Join each unit that has no links, or too small a community, to the community of most of the units beside it.

    Nothing is joined across packages, nor for only lying in the root.
    """
    total = sum(len(unit.files) for unit in units)
    sizes = _sizes(units, group_of)
    slivers = {at for at in range(len(units)) if at not in group_of or sizes[group_of[at]] * _SLIVER_SHARE < total}
    places = [(_package_of(unit, packages), _around(unit)) for unit in units]
    votes: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for at, group in group_of.items():
        if at not in slivers:
            votes[places[at]][group] += 1
    for at in sorted(slivers):
        own = group_of.setdefault(at, -1 - at)
        package, around = places[at]
        folders = [around, *folders_of(around)] if around or units[at].extent == "file" else []
        if nearest := next(filter(None, (votes.get((package, folder)) for folder in folders)), None):
            group_of[at] = nearest.most_common(1)[0][0]
        else:
            votes[places[at]][own] += 1


def _around(unit: Unit) -> str:
    """The folder that a unit shares with its siblings."""
    return unit.path if unit.extent == "folder" else posixpath.dirname(unit.path)
