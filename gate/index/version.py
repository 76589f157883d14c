"""The version of the cache: a digest of all that decides what it holds, so no release can forget to raise a number.

version()      # "5f1c09ab python 3.11 charset_normalizer-3.5.3 ..."
"""

from __future__ import annotations

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from itertools import chain
from pathlib import Path

from gate.resources import resource

_DECIDING_FOLDERS = (
    "facts", "syntax", "extract", "resolve", "packages", "languages", "contracts", "proofs", "index", "frameworks",
)  # fmt: skip
_DECIDING_FILES = (
    "text.py",
    "regex.py",
    "model.py",
    # The modules and the list of production files are kept with the graph.
    "impact/modules.py",
    "impact/module_names.py",
    "impact/partition.py",
    "impact/production.py",
    "impact/settings.py",
    "boundaries/migrations/paths.py",
)
_DECIDING_LIBRARIES = ("tree_sitter", "graspologic_native", "charset_normalizer", "sqlglot")


def version(record: Path | None = None) -> str:
    """`record` is a file in which the digest is kept, which spares reading the code while its timestamps stay."""
    digest = _digest() if record is None else _recorded_digest(record)
    return " ".join([f"{digest} python {sys.version_info.major}.{sys.version_info.minor}", *_library_versions()])


@cache
def _digest() -> str:
    digest = 0
    for file in deciding_files():
        with open(file, "rb", buffering=0) as stream:
            digest = zlib.crc32(stream.read(), digest)
    return f"{digest:08x}"


def _recorded_digest(record: Path) -> str:
    with suppress(OSError, ValueError):
        stamp, digest = record.read_text("ascii").split()
        if stamp == _stamp():
            return digest
    with suppress(OSError):
        record.write_text(f"{_stamp()} {_digest()}", "ascii")
    return _digest()


@cache
def _stamp() -> str:
    """Differs whenever one of the files is written or replaced. Some installers fix mtime, so ctime counts too."""
    found = [(file, (stat := os.stat(file)).st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file in deciding_files()]
    return blake2b(ascii(found).encode(), digest_size=16).hexdigest()


def deciding_files() -> list[str]:
    """The code and the data that fill the index."""
    package = Path(__file__).parent.parent
    folders = [package / name for name in _DECIDING_FOLDERS]
    folders += [resource("rules", "entry_points"), resource("rules", "frameworks")]
    return [*(str(package / name) for name in _DECIDING_FILES), *chain(*map(_files_in, folders))]


@cache
def _library_versions() -> list[str]:
    """From folder names such as `tree_sitter-0.27.0.dist-info`: importing `importlib.metadata` would slow every run."""
    names = [name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder)]
    installed = {name.removesuffix(".dist-info") for name in names if name.endswith(".dist-info")}
    return sorted(name for name in installed if name.startswith(_DECIDING_LIBRARIES))


def _files_in(folder: Path) -> list[str]:
    """Without `__pycache__`. Every command lists these hundreds of files, for which `Path.glob` is too slow."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith("_")]
        found += [f"{parent}{os.sep}{name}" for name in names]
    return sorted(found)
