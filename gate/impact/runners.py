"""What test runners do that no reference shows: which files they collect, and which code they run unasked."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from gate.facts.file import TEST
from gate.index.graph import GraphNode
from gate.model import name_of

_NEVER = "(?!)"
_DATA = re.compile(r"(^|/)(testdata|__fixtures__|__mocks__|__snapshots__)/")
_SUPPORT = re.compile(r"(^|[/._-])(fixtures?|helpers?|support|utils?|common|setup|config|mocks?)([/._-]|$)", re.I)


class Runner(Struct, frozen=True):
    """The conventions of one family of languages, as patterns."""

    files: str = _NEVER
    """Found in the path of a test file that is collected by its name."""
    cases: str = _NEVER
    """The name of a function that makes a test file runnable whatever the file is called. "" takes any file."""
    never: str = _NEVER
    """Found in the path of a file that is never run by itself."""
    folder_wide: str = _NEVER
    """Found in the path of a file whose top-level code runs before anything else in its folder."""
    hooks: str = _NEVER
    """Found in the header of a function that runs unasked, whether or not something also refers to it."""
    imports_run: bool = False
    """Importing a file runs its top-level code and initialisers."""
    nested_folders: bool = True
    """What holds for a folder also holds for those inside it."""


_RUNNERS = {
    "python": Runner(
        files=r"(^|/)(test_[^/]*|[^/]*_test|tests)\.py$",
        cases=r"test_\w*",
        never=r"(^|/)(conftest|__init__)\.py$|\.pyi$",
        folder_wide=r"(^|/)(conftest|__init__)\.py$",
        hooks=r"autouse\s*=\s*True|def (pytest_\w+|set_?[uU]p\w*|tear_?[dD]own\w*)\(",
        imports_run=True,
    ),
    "typescript": Runner(
        files=r"(^|[/._-])(test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$", cases="", never=r"\.d\.ts$", imports_run=True
    ),
    "go": Runner(
        files=r"_test\.go$", folder_wide="", hooks=r"func (init|TestMain)\(", imports_run=True, nested_folders=False
    ),
    "java": Runner(files=r"(^|/)Test\w*\.java$|(Tests?|TestCase|IT|Spec)\.java$", cases=r"(test|should).*"),
    "csharp": Runner(files=r"(Tests?|Specs?|Facts|Fixture)\.cs$", cases=""),
    "rust": Runner(files=r"(^|/)tests/([^/]+|[^/]+/main)\.rs$"),
    "cpp": Runner(files=r"(^|[/_-])(unit)?tests?([_-][^/]*)?\.(c|cc|cpp|cxx)$", cases="main", never=r"\.h\w*$"),
}


def runner_for(family: str) -> Runner:
    return _RUNNERS.get(family) or Runner(cases="")


def is_runnable(file: GraphNode, symbols: Sequence[GraphNode], is_test_path: bool, is_used: bool) -> bool:
    """Whether a runner can be given this file. `is_used`: another file imports it or refers to it."""
    runner = runner_for(file.family)
    if re.search(runner.never, file.path) or _DATA.search(file.path):
        return False
    if any(symbol.flags & TEST and symbol.kind in ("function", "method") for symbol in symbols):
        return True
    if not is_test_path:
        return False
    if re.search(runner.files, file.path):
        return True
    if is_used or _SUPPORT.search(file.path):
        return False
    return not runner.cases or any(re.fullmatch(runner.cases, symbol.name) for symbol in symbols)


def pytest_id(node: GraphNode, header: str) -> str | None:
    """The node id under which pytest is sure to collect a symbol. It refuses a whole run for one id that it lacks."""
    *classes, last = name_of(node.id).split(".")
    is_case = node.kind in ("function", "method") and last.startswith("test") and "fixture" not in header
    if (is_case or (node.kind == "class" and last.startswith("Test"))) and all(c.startswith("Test") for c in classes):
        return "::".join([node.path, *classes, last])
    return None
