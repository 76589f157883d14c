"""What a declaration shows of the ways in which a framework may run it.

`class Stamp(Middleware)` has bases, `@app.before_request` is a decorator, and `__call__` is a special method.
"""

from __future__ import annotations

from functools import cache

from gate.index.graph import GraphNode
from gate.languages import FAMILIES, dialect_of, may_be_template
from gate.regex import lazy

_BASES = lazy(r"\(\s*\w|:\s*\w|\b(extends|implements)\b")
_SPECIAL_METHOD = lazy("|".join(family.special_methods for family in FAMILIES if family.special_methods))
"""Those of every language count in each: a Rust type that is exposed to Python has a `__repr__` too."""


def has_bases(type_: GraphNode) -> bool:
    return _BASES.search(type_.signature) is not None


def is_decorated(source: str) -> bool:
    """Whether a declaration starts with a decorator, an annotation or an attribute."""
    return source.lstrip().startswith(("@", "[", "#["))


def is_special(member: GraphNode) -> bool:
    return _SPECIAL_METHOD.fullmatch(member.name) is not None


def is_template(node: GraphNode) -> bool:
    return node.kind == "file" and _is_template_path(node.path)


@cache
def _is_template_path(path: str) -> bool:
    return dialect_of(path) is None and may_be_template(path)
