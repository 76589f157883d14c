"""What the attributes before an item say about it.

For `#[cfg(unix)] #[derive(Clone)] struct A;`, `is_conditional` holds and `derives` is ["Clone"].
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from gate.languages.rust import standard
from gate.regex import lazy
from gate.syntax.nodes import children, text

_NAME = lazy(r"#\s*!?\s*\[\s*([\w:]+)")
_DERIVE = lazy(r"\bderive\s*\(([^()]*)\)")
_DERIVE_MACRO = lazy(r"\bproc_macro_derive\s*\(\s*(\w+)")
_COMMENT = lazy(r"//[^\n]*|/\*.*?\*/", re.S)
_PATH = lazy(r'\bpath\s*=\s*r?#*"([^"]*)"')
_ONLY_IN_TESTS = lazy(r"#!?\[cfg\((test|all\(([^()]*(\([^()]*\))?,)*test(,.*)?\))\)\]")
_FIRST_STRING = lazy(r'[^"]*\(\s*"([^"]*)"')
_APPLIED_BY_CFG_ATTR = lazy(r"cfg_attr\s*\((?:[^(),]|\((?:[^()]|\([^()]*\))*\))*,\s*([\w:]+)")


class Attribute(NamedTuple):
    path: list[str]
    """["tokio", "main"] for `#[tokio::main]`."""
    source: str


class Attributes:
    def __init__(self, nodes: Sequence[Node] = ()) -> None:
        self.nodes = nodes
        self.parsed: list[Attribute] = []
        self.derives: list[str] = []
        self.is_test = False
        self.is_conditional = False
        """Under a `#[cfg]` other than `#[cfg(test)]`."""
        self.is_macro = False
        """Under an attribute macro, which may rewrite the item."""
        for node in nodes:
            self._read(text(node))

    def _read(self, source: str) -> None:
        found = _NAME.match(source)
        path = found.group(1).split("::") if found else [""]
        self.parsed.append(Attribute(path, source))
        if path == ["cfg"]:
            compact = "".join(source.split())
            self.is_test |= _ONLY_IN_TESTS.fullmatch(compact) is not None
            self.is_conditional |= not compact.endswith("[cfg(test)]")
        elif path[-1] in standard.TEST_ATTRIBUTES:
            self.is_test = True
            self.is_macro |= path[-1] != "test"
        elif path[0] in ("derive", "cfg_attr"):
            listed = ",".join(_DERIVE.findall(_COMMENT.sub("", source))).split(",")
            self.derives += [name.rpartition(":")[2].strip() for name in listed if name.strip()]
            applied = _APPLIED_BY_CFG_ATTR.search(source)
            self.is_macro |= applied is not None and not _is_inert(applied.group(1).split("::"))
        else:
            self.is_macro |= not _is_inert(path)

    def has(self, name: str) -> bool:
        return any(each.path[-1] == name for each in self.parsed)

    def paths(self) -> list[str]:
        """The files that `#[path]` names, under any condition."""
        return [
            file for path, source in self.parsed if path[0] in ("path", "cfg_attr") for file in _PATH.findall(source)
        ]

    def defined_derive(self) -> str:
        """The name under which a `#[proc_macro_derive]` function is exported."""
        found = _DERIVE_MACRO.search(" ".join(each.source for each in self.parsed))
        return found.group(1) if found else ""

    def labelled(self) -> Iterator[tuple[str, str, str | None]]:
        """Each one's name, the name before that, and its first argument if that is a string."""
        for path, source in self.parsed:
            label = _FIRST_STRING.match(source)
            yield path[-1], "".join(path[-2:-1]), label.group(1) if label else None


_NO_ATTRIBUTES = Attributes()


def _is_inert(path: list[str]) -> bool:
    return path[0] in standard.INERT_ATTRIBUTES or path[-1] in standard.INERT_ATTRIBUTES


def attribute_name(node: Node) -> str:
    found = _NAME.match(text(node))
    return found.group(1) if found else ""


def attributed(container: Node | None) -> list[tuple[Node, Attributes]]:
    """The children of a node, each with the attributes that stand before it."""
    found, pending = [], []
    for child in children(container):
        if child.type == "attribute_item":
            pending.append(child)
        elif pending:
            found.append((child, Attributes(pending)))
            pending = []
        else:
            found.append((child, _NO_ATTRIBUTES))
    return found
