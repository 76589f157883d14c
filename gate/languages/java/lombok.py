"""Knows the members that Lombok adds, which the source does not spell.

`@Getter int size;` gains `getSize()`. A type that Lombok touches proves nothing by lacking a member.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.facts.exprs import Expr
from gate.facts.file import Param
from gate.syntax.nodes import text

CHANGES_VISIBILITY = frozenset({"Value", "FieldDefaults", "UtilityClass"})
"""These also change the visibility of what the source does spell."""
_GETTERS = frozenset({"Getter", "Data", "Value"})
_SETTERS = frozenset({"Setter", "Data"})
_DISTINCTIVE = frozenset(
    {"Getter", "Setter", "Data", "Builder", "SuperBuilder", "With", "Wither", "Delegate", "Accessors", "UtilityClass"}
    | {"NoArgsConstructor", "AllArgsConstructor", "RequiredArgsConstructor", "StandardException", "FieldDefaults"}
    | {"FieldNameConstants", "EqualsAndHashCode", "ExtensionMethod", "Slf4j", "XSlf4j", "Log4j", "Log4j2"}
    | {"CommonsLog", "JBossLog", "Flogger", "CustomLog"}
)
_COMMON_WORDS = frozenset({"Value", "Log"})


def generating(annotations: Sequence[Node], imported: bool) -> frozenset[str]:
    """Those of `annotations` that generate code. A name that other libraries use too needs Lombok to be `imported`."""
    found = set()
    for annotation in annotations:
        package, _, name = text(annotation.child_by_field_name("name")).rpartition(".")
        keyword = annotation.parent.next_sibling if annotation.parent is not None else None
        on_type = keyword is not None and keyword.type == "class"
        if name in _DISTINCTIVE or (name in _COMMON_WORDS and on_type and (imported or package.startswith("lombok"))):
            found.add(name)
    return frozenset(found)


def accessors(field: str, value: Expr, written: str, marked: frozenset[str]) -> Iterator[tuple[str, list[Param]]]:
    """The getter and setter that a field gains, by name and parameters."""
    is_flag = written == "boolean"
    stem = field[2:] if is_flag and field.startswith("is") and field[2:3].isupper() else field[:1].upper() + field[1:]
    if marked & _GETTERS:
        yield ("is" if is_flag else "get") + stem, []
    if marked & _SETTERS:
        yield f"set{stem}", [Param(field, value)]
