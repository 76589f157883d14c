"""Rust code that a build script writes or `include!` brings in, and which the index therefore does not see.

    mod table;                                          // build.rs writes src/table.rs
    include!(concat!(env!("OUT_DIR"), "/impls.rs"));    // may add methods to a type of the crate

A module that invokes `include!` may have any name already. This is about what such code adds elsewhere.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.languages.generated import Missing, Tree
from gate.model import path_of
from gate.packages.paths import folder_of, folders_above, join
from gate.regex import lazy

_INCLUDE = lazy(r'(?:^|[{};])\s*(?:\w+::)*include(?:_proto)?!\s*[({\[]\s*(?:"([^"]*)")?', re.M)
_MODULE = lazy(r"^\s*(?:#\[.*\]\s*)?(?:pub\S*\s+)?mod\s+(\w+)\s*;", re.M)
_SCRIPT = lazy(r'^\s*build\s*=\s*"([^"]+)"', re.M)
_WRITES = lazy(r"\b(?:write|create|out_dir|write_to_file|copy)\s*\(")


def is_generated(missing: Missing, tree: Tree) -> bool:
    is_member = "::" in missing.container and path_of(missing.container) in tree.paths
    home = path_of(missing.container) if is_member else missing.used_in
    package = next((each for each in folders_above(home) if join(each, "Cargo.toml") in tree.paths), None)
    if package is None:
        return False
    named = _SCRIPT.findall(tree.text(join(package, "Cargo.toml")))
    script = tree.text(join(package, named[0] if named else "build.rs"))
    if missing.is_module:
        return any(_is_written(path, package, script, missing) for path in missing.candidates if path.endswith(".rs"))
    if not is_member:
        return False
    owner = re.split(r"::|\.", missing.container.partition("(")[0])[-1]
    for host, included in _unseen_code(package, tree):
        source = tree.text(included) or script
        if _spells(source, owner) and _spells(source, missing.name):
            return True
        # A script may compute the names that it writes. What was written by hand until now is not among them.
        if included not in tree.paths and missing.was is None and (host == home or _spells(script, owner)):
            return True
    return False


def _spells(source: str, name: str) -> bool:
    return re.search(rf"\b{re.escape(name)}\b", source) is not None


def _is_written(path: str, package: str, script: str, missing: Missing) -> bool:
    """Whether a build script names the file as `"src/table.rs"`, or its folder as `.out_dir("src/pb")`."""
    inner = path[len(package) :].lstrip("/")
    if not _WRITES.search(script) or re.search(rf"rerun-if-changed=(\./)?{re.escape(inner)}", script):
        return False
    folders = [join("", each) for each in re.findall(r'\bout_dir\s*\(\s*"([^"]*)"', script)]
    by_name = f'{inner}"' in script or (f'"{inner.rpartition("/")[2]}"' in script and "OUT_DIR" not in script)
    return by_name or (missing.was is None and folder_of(inner) in folders)


def _unseen_code(package: str, tree: Tree) -> Iterator[tuple[str, str]]:
    """Each file that includes code or declares an ignored module, with the path of that code if it is known."""
    absent: dict[str, str] = {}
    for path in sorted(tree.paths):
        if path.endswith(".rs") and path.startswith(f"{package}/" if package else ""):
            source, folder = tree.text(path), folder_of(path)
            yield from ((path, included and join(folder, included)) for included in _INCLUDE.findall(source))
            for name in _MODULE.findall(source):
                stems = (join(folder, name), join(path.removesuffix(".rs"), name))
                files = [stem + ending for stem in stems for ending in (".rs", "/mod.rs")]
                if not any(file in tree.paths for file in files):
                    absent |= dict.fromkeys(files, path)
    yield from ((absent[file], file) for file in sorted(tree.ignored(absent)))
