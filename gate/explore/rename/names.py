"""Which names a symbol can be given. Each language's `renaming.py` has its rules.

For a Python function, `total2` is accepted, while `2total` and `class` raise UsageError.
"""

from __future__ import annotations

from gate.errors import UsageError
from gate.index.graph import GraphNode
from gate.languages import dialect_of
from gate.languages.renaming import renaming_of
from gate.model import name_of, path_of


def check_name(node: GraphNode, new: str) -> None:
    """Raise UsageError unless `node` has a name of its own, and `new` can take its place."""
    dialect = dialect_of(path_of(node.id))
    old, renaming = node.name, renaming_of(dialect.folder if dialect else node.family)
    is_member = "." in name_of(node.id).partition("(")[0]
    if node.kind == "file":
        raise UsageError(f"{node.id} is a file. Name a symbol in it.")
    if node.kind == "constructor":
        raise UsageError(f"{node.id} is a constructor. Rename its class.")
    if reason := renaming.why_fixed(old):
        raise UsageError(reason)
    if new == old:
        raise UsageError(f"{node.id} already has that name.")
    if not renaming.is_identifier(old, new):
        raise UsageError(f"'{new}' is not an identifier. Give the bare name, such as '{old}2'.")
    if reason := renaming.objection(old, new, is_member):
        raise UsageError(reason)
