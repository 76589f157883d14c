"""What the repository's `.proto` files declare, for the languages that generate code from them.

    for proto in proto_files(tree):
        print(proto.path, proto.options.get("go_package"), [found.path for found in proto.of("message")])

Names are as the file writes them. What a generator makes of them is each language's own affair.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from gate.facts.file import Kind
from gate.languages.generated import Tree
from gate.languages.schema import proto

DefinitionKind = Literal["message", "enum", "value", "field", "oneof", "service", "method"]

_KINDS: dict[Kind, DefinitionKind] = {
    "struct": "message",
    "enum": "enum",
    "enum_member": "value",
    "field": "field",
    "union": "oneof",
    "interface": "service",
    "method": "method",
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
    schema = proto.read(source.removeprefix("\ufeff"))
    options = dict(schema.options)
    definitions = [Definition(_KINDS[each.kind], each.path[-1], each.path[:-1]) for each in schema.entities]
    return ProtoFile(path, options.pop("package", ""), options, tuple(definitions))
