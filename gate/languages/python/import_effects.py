"""Which imports count in a fingerprint. A plain one does not: what it binds shows in the code that uses the name.

`from os import sep` at the top of a file is plain. `import shop.signals`, which nothing uses, is there for its effect.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.nodes import children, text

IMPORT_STATEMENTS = ("import_statement", "import_from_statement", "future_import_statement")
DEFINITIONS = ("function_definition", "class_definition", "decorated_definition")

_TYPE_CHECKING = lazy(r"\(*\s*(\w+\.)?TYPE_CHECKING\s*\)*")
_STANDARD_WITH_EFFECTS = frozenset({"antigravity", "encodings", "readline", "rlcompleter", "site", "this"})
_REGISTER_THEMSELVES = frozenset({
    "admin", "checks", "events", "handlers", "hooks", "listeners", "models", "patches", "plugins", "receivers",
    "routes", "signals", "tasks", "views",
})  # fmt: skip
"""Modules that are usually imported for what loading them registers: `from . import signals`."""
_UNUSED_ON_PURPOSE = lazy(rb"(?i)#.*(noqa(?!:)|F401|unused-?import|W0611)")
_Place = Literal["always", "branch", "never"]
_FUTURES_THAT_MATTER = ("annotations", "barry_as_FLUFL")
"""The only `from __future__` imports that change anything in Python 3."""


class Imported(NamedTuple):
    """`from a import b as c` has the module `a`, the member `b` and the name `c`. `import a.b` has the name `a.b`."""

    module: str
    member: str
    name: str

    @property
    def binds(self) -> str:
        return self.name.partition(".")[0]


def imported(statement: Node) -> Iterator[Imported]:
    source = _dotted_name(statement.child_by_field_name("module_name"))
    if statement.type == "future_import_statement":
        source = "__future__"
    for item in statement.children_by_field_name("name"):
        original = _dotted_name(item.child_by_field_name("name") or item)
        alias = _dotted_name(item.child_by_field_name("alias"))
        yield Imported(source, original, alias or original) if source else Imported(original, "", alias or original)
    if any(child.type == "wildcard_import" for child in statement.named_children):
        yield Imported(source, "*", "*")


def is_type_checking(node: Node) -> bool:
    """Whether a node is `if TYPE_CHECKING:`, whose first block never runs."""
    return node.type == "if_statement" and bool(_TYPE_CHECKING.fullmatch(text(node.child_by_field_name("condition"))))


def is_unused_on_purpose(statement: Node, source: bytes) -> bool:
    """Whether a comment such as `# noqa: F401` keeps a linter from removing the import."""
    end = source.find(b"\n", statement.end_byte)
    return _UNUSED_ON_PURPOSE.search(source, statement.start_byte, end if end >= 0 else len(source)) is not None


def import_tokens(
    root: Node, source: bytes, statements: Sequence[Node], used: Collection[str]
) -> dict[int, set[bytes]]:
    """By node id, what stands for each of the import `statements`. `used` has the names that the file reads."""
    first_effect = _first_statement_with_effects(root)
    definition = next(
        (node.start_byte for node in children(root) if node.type in (*DEFINITIONS, "assignment")), first_effect
    )
    found: dict[int, set[bytes]] = {}
    for statement in statements:
        place, function = _place(statement)
        tokens = found[statement.id] = set()
        for item in imported(statement) if place != "never" else ():
            if item.module == "__future__":
                counts_in_full = item.member in _FUTURES_THAT_MATTER
            elif item.name == "*":
                # It overrides what comes before it, as `from .local_settings import *` is meant to.
                counts_in_full = place == "branch" or statement.start_byte > min(first_effect, definition)
            else:
                is_used = _is_spelled(item, function or root) if function or "." in item.name else item.name in used
                counts_in_full = place == "branch" or (
                    not is_used and _has_effects(item, statement, source, bool(function))
                )
                if not counts_in_full and (is_used if function else statement.start_byte > first_effect):
                    # When it runs matters, as after `sys.path.insert(...)`. Its module may follow a move.
                    tokens.add(f"<import {item.name}".encode())
            if counts_in_full:
                tokens.add(f"<import {item.module} {item.member} {item.name}".encode())
    return found


def _dotted_name(node: Node | None) -> str:
    return "".join(text(node).replace("\\", "").split())


def _place(statement: Node) -> tuple[_Place, Node | None]:
    """Whether a statement runs "always", in a "branch" or "never", and the function or class that it is in."""
    place: _Place = "always"
    inner, around = statement, statement.parent
    while around is not None and around.type not in DEFINITIONS:
        if is_type_checking(around) and inner.type == "block":
            return "never", None
        if around.type not in ("block", "module"):
            place = "branch"
        inner, around = around, around.parent
    return place, around


def _is_spelled(item: Imported, scope: Node) -> bool:
    """Whether the code of `scope`, outside its imports, has the name `a` or `a.b` that an import makes available."""
    source, last = scope.text or b"", item.name.rpartition(".")[2].encode()
    for found in re.finditer(rb"\b%s\b" % re.escape(last), source):
        node = scope.descendant_for_byte_range(scope.start_byte + found.start(), scope.start_byte + found.end())
        parent = node.parent if node is not None and node.type == "identifier" else None
        if parent is None or parent.type in ("dotted_name", "aliased_import"):
            continue
        is_member = parent.type == "attribute" and parent.end_byte == scope.start_byte + found.end()
        if _dotted_name(parent if is_member else node) == item.name:
            return True
    return False


def _has_effects(item: Imported, statement: Node, source: bytes, is_local: bool) -> bool:
    """Whether an import that nothing uses may be there for what the module does when it is loaded."""
    top = item.module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return top in _STANDARD_WITH_EFFECTS
    if is_local or item.name == item.module or item.member in _REGISTER_THEMSELVES or item.name == "_":
        return True
    # With a comment that silences the linter, `from .a import b` is a re-export, but `from . import a` loads a module.
    return (not item.member or not item.module.strip(".")) and is_unused_on_purpose(statement, source)


def _first_statement_with_effects(root: Node) -> int:
    """Where the module first does something that a later import may depend on: `monkey.patch_all()`."""
    return next((node.start_byte for node in children(root) if _has_effect_on_imports(node)), root.end_byte)


def _has_effect_on_imports(node: Node) -> bool:
    """Whether a statement calls something or changes an object, as `os.environ["MODE"] = "test"` does."""
    kind = node.type
    if kind in ("assignment", "augmented_assignment"):
        return node.children[0].type in ("attribute", "subscript")
    if kind in ("call", "await"):
        return True
    if kind == "parenthesized_expression" or kind == "block":
        return any(map(_has_effect_on_imports, children(node)))
    if kind.endswith(("_statement", "_clause")):
        return any(
            _has_effect_on_imports(child)
            for child in children(node)
            if child.type == "block" or child.type.endswith("_clause")
        )
    return False
