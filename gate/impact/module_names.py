"""Names a module by what it holds, largest part first, in the notation of a shell.

shop/billing                  all of that folder
shop/*                        the files directly in it, and not its subfolders
shop/{cart,tax} + 2 more      two folders, and two smaller parts
lib/{app.py,cli.py}           some files of a large flat folder

No part belongs to two modules, so no two names are equal.
"""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence

from gate.impact.partition import Unit, folders_of

ROOT = "."
_NAMED_PARTS = 4
_LONGEST = 48
"""Characters, after which no further part is spelled out. The folder that all the parts share is not counted."""


def names_of(communities: Sequence[Sequence[Unit]], degree: Mapping[str, float]) -> list[str]:
    """A name for each community. A part's size is its share of the files plus its share of their `degree`."""
    everywhere = _files_under([unit for units in communities for unit in units])
    return [_spelled(_parts(units, everywhere, degree)) for units in communities]


def _files_under(units: Sequence[Unit]) -> Counter[str]:
    return Counter(folder for unit in units for path in unit.files for folder in folders_of(path))


def _parts(units: Sequence[Unit], everywhere: Counter[str], degree: Mapping[str, float]) -> list[str]:
    """The units, with those that make up a whole folder replaced by that folder."""
    own = _files_under(units)
    sizes: dict[str, tuple[int, float]] = {}
    for unit in units:
        whole = [folder for folder in folders_of(unit.files[0]) if own[folder] == everywhere[folder]]
        part = whole[-1] if whole else (unit.path + "/*" * (unit.extent == "folder")) if unit.path else ROOT
        files, links = sizes.get(part, (0, 0.0))
        sizes[part] = files + len(unit.files), links + sum(degree.get(path, 0) for path in unit.files)
    paths = [path for unit in units for path in unit.files]
    all_links = sum(links for _, links in sizes.values()) or 1
    ranked = sorted(sizes, key=lambda part: (-sizes[part][0] / len(paths) - sizes[part][1] / all_links, part))
    # A script or two at the root would lengthen the name, and not help anyone to find the module.
    named = [part for at, part in enumerate(ranked) if not (at and part == ROOT and sizes[part][0] * 3 < len(paths))]
    return [_deepest(part, paths) for part in named]


def _deepest(part: str, paths: Sequence[str]) -> str:
    """`src/main/java/shop` for `src`, if that holds nothing else."""
    inside = [posixpath.dirname(path) for path in paths if path.startswith(f"{part}/")]
    return posixpath.commonpath(inside) if inside else part


def _spelled(parts: Sequence[str]) -> str:
    for count in range(min(len(parts), _NAMED_PARTS), 1, -1):
        shared = posixpath.commonpath([posixpath.dirname(part) for part in parts[:count]])
        rests = ["./*" if part == ROOT else part.removeprefix(f"{shared}/") for part in parts[:count]]
        if len(",".join(rests)) <= _LONGEST:
            listed = f"{shared}/{{{','.join(rests)}}}" if shared else " + ".join(rests)
            return _with_more(listed, len(parts) - count)
    return _with_more(parts[0], len(parts) - 1)


def _with_more(name: str, more: int) -> str:
    return f"{name} + {more} more" if more else name
