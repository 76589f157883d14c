"""The cache's version covers all that decides what the index holds."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

import gate
from gate.index.version import deciding_files, version
from tests.support import ROOT


def test_every_pinned_library_is_in_it():
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pinned = [each.partition("==")[0] for each in requirements if "==" in each]
    assert {"graspologic-native", "tree-sitter-c-sharp", "tree-sitter-kotlin"} < set(pinned)
    assert {f"{name.replace('-', '_')}-{metadata.version(name)}" for name in pinned} <= set(version().split())


def test_it_covers_what_the_deciding_files_import():
    top = Path(gate.__file__).parent.parent
    sources = [Path(file) for file in deciding_files() if file.endswith(".py")]
    covered = {".".join(file.relative_to(top).with_suffix("").parts).removesuffix(".__init__") for file in sources}
    imports = re.compile(r"^\s*(?:from|import) (gate\.[\w.]+)", re.MULTILINE)
    imported = {name for file in sources for name in imports.findall(file.read_text("utf-8"))}
    # These only raise errors, and find the files and blobs that are read.
    assert imported - covered == {"gate.errors", "gate.git", "gate.resources"}


def test_the_recorded_digest_counts_only_while_the_files_are_the_same(tmp_path):
    record = tmp_path / "version"
    assert version(record) == version()
    stamp, digest = record.read_text().split()
    record.write_text(f"{stamp} recorded")
    assert version(record).split()[0] == "recorded"
    for stale in ("0123 recorded", "", "\u00e9"):
        record.write_text(stale, "utf-8")
        assert version(record) == version()
        assert record.read_text().split() == [stamp, digest]
