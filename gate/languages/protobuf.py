"""What the repository's `.proto` files declare, for the languages that generate code from them.

    for proto in proto_files(tree):
        print(proto.path, proto.options.get("go_package"), [found.path for found in proto.of("message")])

Names are as the file writes them. What a generator makes of them is each language's own affair.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from tree_sitter import Node

from gate.languages.generated import Tree
from gate.syntax.nodes import text
from gate.syntax.parsing import parse

DefinitionKind = Literal["message", "enum", "value", "field", "oneof", "service", "method"]

KINDS: dict[str, DefinitionKind] = {
    "message": "message",
    "enum": "enum",
    "enum_field": "value",
    "field": "field",
    "map_field": "field",
    "oneof_field": "field",
    "oneof": "oneof",
    "service": "service",
    "rpc": "method",
}


class Definition(Struct, frozen=True):
    kind: DefinitionKind
    name: str
    parents: tuple[str, ...]
    """The messages, enum or service around it, outermost first. The fields of a `oneof` belong to its message."""

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.parents, self.name)


class ProtoFile(Struct, frozen=True):
    path: str
    package: str
    """`shop.v1`, or ""."""
    options: dict[str, str]
    """The file's own options, without quotes: `{"java_multiple_files": "true"}`."""
    definitions: tuple[Definition, ...]

    def of(self, *kinds: DefinitionKind) -> list[Definition]:
        return [found for found in self.definitions if found.kind in kinds]


def proto_files(tree: Tree) -> list[ProtoFile]:
    return [read_proto(path, tree.text(path)) for path in sorted(tree.paths) if path.lower().endswith(".proto")]


@lru_cache(maxsize=1024)
def read_proto(path: str, source: str) -> ProtoFile:
    root = parse("proto", source.removeprefix("\ufeff").encode(errors="replace"))
    package, options = "", {}
    for node in root.named_children:
        parts = [text(child) for child in node.named_children if child.type != "comment"]
        if node.type == "package" and parts:
            package = parts[0]
        elif node.type == "option" and len(parts) == 2:
            options[parts[0]] = parts[1].strip("\"'")
    return ProtoFile(path, package, options, tuple(_definitions(root, ())))


def _definitions(node: Node, parents: tuple[str, ...]) -> Iterator[Definition]:
    for child in node.named_children:
        kind = KINDS.get(child.type)
        names = [part for part in child.named_children if part.type in ("identifier", f"{child.type}_name")]
        name = text(names[0]) if kind and names else ""
        if kind and name:
            yield Definition(kind, name, parents)
        yield from _definitions(child, (*parents, name) if name and kind != "oneof" else parents)
