"""Which files a test runner can be given. Each language's `runner.py` has the conventions.

`tests/test_cart.py` is runnable.
`tests/helpers.py` and `tests/testdata/test_input.py` are not.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from gate.facts.file import TEST
from gate.index.graph import GraphNode
from gate.languages.runner import runner_of
from gate.regex import lazy

_DATA_FOLDER = lazy(r"(^|/)(testdata|__fixtures__|__mocks__|__snapshots__)/")
_HELPER_NAME = lazy(r"(^|[/._-])(fixtures?|helpers?|support|utils?|common|setup|config|mocks?)([/._-]|$)", re.I)


def is_runnable(file: GraphNode, symbols: Sequence[GraphNode], is_test_path: bool, is_used: bool) -> bool:
    """Whether a runner can be given this file. `is_used`: another file imports it or refers to it."""
    runner = runner_of(file.family)
    if re.search(runner.never_run, file.path) or _DATA_FOLDER.search(file.path):
        return False
    if any(symbol.flags & TEST and symbol.kind in ("function", "method") for symbol in symbols):
        return True
    if not is_test_path:
        return False
    if re.search(runner.test_files, file.path):
        return True
    if is_used or _HELPER_NAME.search(file.path):
        return False
    return not runner.test_functions or any(re.fullmatch(runner.test_functions, symbol.name) for symbol in symbols)
