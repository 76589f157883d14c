"""The cache's version covers all that decides what the index holds."""

import tomllib
from importlib import metadata

from gate.index.store import version
from tests.support import ROOT


def test_every_pinned_library_is_in_it():
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pinned = [each.partition("==")[0] for each in requirements if "==" in each]
    assert {"graspologic-native", "tree-sitter-c-sharp"} < set(pinned)
    assert {f"{name.replace('-', '_')}-{metadata.version(name)}" for name in pinned} <= set(version().split())
