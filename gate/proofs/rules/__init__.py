"""The rules. Each module of this package is one, and has it as `RULE`. No list names them.

`all_rules()["missing-name"]` is the `RULE` of `missing_name.py`.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gate.proofs.rule import Rule


@cache
def all_rules() -> Mapping[str, Rule]:
    """By name."""
    modules = sorted(file.stem for folder in __path__ for file in Path(folder).glob("[a-z]*.py"))
    rules = [import_module(f"{__name__}.{module}").RULE for module in modules]
    return {rule.name: rule for rule in rules}
