"""Reads the types that JavaScript states in JSDoc comments. Nothing checks them, so they prove no fault.

Under `/** @param {Cart} cart */`, `cart.total()` is an edge to `Cart.total`.
"""

from __future__ import annotations

import re
from functools import cached_property

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr, builtin, either
from gate.regex import lazy

_TAG = lazy(r"@(param|arg|returns?|type)\s+\{([^{}]*)\}(?:[ \t]+\[?([\w$]+)(?![\w$.\[]))?")
_TYPEDEF = lazy(r"@typedef\s+\{\s*(import\([^{}]*)\}\s+([\w$]+)")
_IMPORT = lazy(r"""@import\s+\{([^{}]*)\}\s+from\s+(['"][^'"]+['"])""")
_NAMED = lazy(r"""(?:import\(['"]([^'"]+)['"]\)\.)?([\w$]+(?:\.[\w$]+)*)(?:\.?<(.*)>)?""")
_CONTAINERS = ("Array", "Promise", "Set")
_MAX_LENGTH = 200
"""Characters of a type that is still read."""
_MAX_PREFIX = 200
"""Bytes between a comment and its definition, such as `export const name =`."""


class Comments:
    def __init__(self, source: bytes) -> None:
        self.source = source

    def tags(self, node: Node) -> dict[str, Expr]:
        """By `@returns`, `@type` or the name of a parameter: what the comment above a definition states."""
        at = node.start_byte
        end = self.source.rfind(b"*/", max(at - _MAX_PREFIX, 0), at)
        if end < 0 or not _is_header(self.source[end + 2 : at]):
            return {}
        comment = self.source[self.source.rfind(b"/*", 0, end) : end].decode()
        return {
            name if tag in ("param", "arg") else "@type" if tag == "type" else "@returns": either(value, UNKNOWN)
            for tag, spelled, name in (_TAG.findall(comment) if comment.startswith("/**") else ())
            if len(spelled) <= _MAX_LENGTH and (value := self._type(spelled)) is not UNKNOWN
        }

    @cached_property
    def _imported(self) -> dict[str, str]:
        """The types that only comments import, each spelled as `import("module").Name`."""
        source = self.source.decode()
        found = {name: spelled.strip() for spelled, name in _TYPEDEF.findall(source)}
        for names, module in _IMPORT.findall(source):
            for words in filter(None, map(str.split, names.split(","))):
                found[words[-1]] = f"import({module}).{words[0]}"
        return found

    def _type(self, spelled: str) -> Expr:
        spelled = re.sub(r"\s|\|\s*(null|undefined)\b", "", spelled).strip("?!=")
        if spelled.endswith("[]"):
            return builtin("Array", self._type(spelled[:-2]))
        found = _NAMED.fullmatch(self._imported.get(spelled, spelled))
        if found is None:
            return UNKNOWN
        module, path, argument = found.groups()
        if path in _CONTAINERS and argument:
            return builtin(path, self._type(argument))
        first, *rest = path.split(".")
        if module is None and not rest and (first in ("Object", "Function") or not first[0].isupper()):
            return UNKNOWN
        named: Expr = x.Attr(x.Module(module), first) if module else x.Name(first)
        for name in rest:
            named = x.Attr(named, name)
        return x.Of(named)


def _is_header(between: bytes) -> bool:
    """Whether this text only leads up to a definition, as `export const name =` does."""
    return re.fullmatch(rb"[\w$.#=: \t]*", between.strip()) is not None
