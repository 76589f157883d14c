"""Finds Lombok's annotations on a declaration, and reads their options.

Under `import lombok.*;`, `marks_of(cx, node)` for `@Getter(AccessLevel.NONE) int size;` has `Getter`, with no access.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tree_sitter import Node

from gate.facts.file import INTERNAL, NO_FLAGS, PRIVATE, PROTECTED, Flags
from gate.languages.java.context import JavaContext
from gate.languages.java.members import annotations_of
from gate.syntax.nodes import children, nth, squeezed, text

FOREIGN = "<foreign>"
"""Among the marks: an annotation with one of Lombok's names that is another library's, and may add anything."""
LOGGERS = {
    "Slf4j": "lombok.extern.slf4j", "XSlf4j": "lombok.extern.slf4j", "Log4j": "lombok.extern.log4j",
    "Log4j2": "lombok.extern.log4j", "Log": "lombok.extern.java", "CommonsLog": "lombok.extern.apachecommons",
    "JBossLog": "lombok.extern.jbosslog", "Flogger": "lombok.extern.flogger", "CustomLog": "lombok",
}  # fmt: skip
CONSTRUCTORS = ("NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor")
_STABLE = (
    "Getter", "Setter", "Data", "Value", "Builder", "Singular", "With", "NonNull", "EqualsAndHashCode", "Delegate",
    *CONSTRUCTORS,
)  # fmt: skip
_EXPERIMENTAL = (
    "Accessors", "SuperBuilder", "Wither", "WithBy", "Delegate", "UtilityClass", "StandardException", "FieldDefaults",
    "FieldNameConstants", "ExtensionMethod", "NonFinal", "PackagePrivate", "Tolerate", "Helper",
)  # fmt: skip
_FULL_NAMES = frozenset(
    {f"lombok.{name}" for name in _STABLE}
    | {f"lombok.experimental.{name}" for name in _EXPERIMENTAL}
    | {f"{package}.{name}" for name, package in LOGGERS.items()}
    | {"lombok.Builder.Default", "lombok.experimental.FieldNameConstants.Exclude"}
    | {"lombok.experimental.FieldNameConstants.Include"}
)
_OTHERS_GENERATE = frozenset({"Getter", "Setter", "Data", "Builder", "With", "Delegate", "Accessors", *CONSTRUCTORS})
_ACCESS = {"PUBLIC": NO_FLAGS, "PROTECTED": PROTECTED, "PACKAGE": INTERNAL, "MODULE": INTERNAL, "PRIVATE": PRIVATE}


class Mark(NamedTuple):
    """One annotation's arguments, by the names of their elements."""

    options: Mapping[str, Node] = {}

    def is_on(self, option: str) -> bool:
        return text(self.options.get(option)) == "true"

    def texts(self, option: str) -> list[str]:
        """Of a string, or of an array of them."""
        node = self.options.get(option)
        listed = [] if node is None else children(node) if "array" in node.type else [node]
        return [text(each)[1:-1] for each in listed if each.type == "string_literal"]

    def text(self, option: str, default: str = "") -> str:
        return next(iter(self.texts(option)), default)

    def access(self, option: str) -> Flags | None:
        """None for `AccessLevel.NONE`, which asks for no member."""
        return _ACCESS.get(text(self.options.get(option)).rpartition(".")[2] or "PUBLIC")


Marks = dict[str, Mark]
"""By last name, which is `Default` for `@Builder.Default`."""


def marks_of(cx: JavaContext, node: Node) -> Marks:
    found: Marks = {}
    for annotation in annotations_of(node):
        spelled = squeezed(annotation.child_by_field_name("name"))
        name = spelled.rpartition(".")[2]
        if not _FULL_NAMES.isdisjoint(_meanings(cx, spelled)):
            found[name] = Mark(dict(map(_option, children(annotation.child_by_field_name("arguments")))))
        elif name in _OTHERS_GENERATE:
            found[FOREIGN] = Mark()
    return found


def _option(argument: Node) -> tuple[str, Node]:
    value = argument.child_by_field_name("value") if argument.type == "element_value_pair" else None
    return (text(nth(argument, 0)), value) if value is not None else ("value", argument)


def _meanings(cx: JavaContext, spelled: str) -> list[str]:
    """A single import comes first, as that of Spring's `Value` does beside `import lombok.*;`."""
    first, dot, rest = spelled.partition(".")
    if first in cx.imported:
        return [cx.imported[first] + dot + rest]
    return [spelled, *[f"{package}.{spelled}" for package, _ in cx.on_demand]]
