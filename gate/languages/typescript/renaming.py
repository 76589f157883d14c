"""What `rename` must know of TypeScript and JavaScript.

Renaming `Cart` changes both tags of `<Cart></Cart>`, and renaming the variable `a` to `b` makes `{a}` into `{a: b}`.
"""

import re
from collections.abc import Iterator, Sequence
from types import MappingProxyType

from tree_sitter import Node as Syntax

from gate.languages import markup_renaming
from gate.languages.renaming import FileRename, LocalClasses, ParsedFile, Part, Renaming, Spot, spot_of, words
from gate.languages.typescript import COMPONENT_DIALECTS
from gate.languages.typescript.names import COMPONENT_ENDINGS


class TypeScriptRenaming(Renaming):
    reserved_words = words(
        "await break case catch class const continue debugger default delete do else enum export extends false "
        "finally for function if implements import in instanceof interface let new null package private protected "
        "public return static super switch this throw true try typeof var void while with yield"
    )
    grammars = MappingProxyType({"javascript": "tsx"})
    unparsed = MappingProxyType({"angular": "typescript"})
    overrides_by_name = True
    is_duck_typed = True
    shorthands = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
    text_nodes = ("string", "jsx_text")
    local_classes = LocalClasses(
        classes=("class_declaration", "class"),
        literals=("object",),
        members={"method_definition": "name", "public_field_definition": "name"},
        wrappers=("class_body",),
    )

    def trees(self, source: bytes, dialect: str) -> Sequence[Syntax]:
        if dialect in COMPONENT_DIALECTS:
            from gate.languages.typescript.components import files

            return files.trees(source, dialect)
        return super().trees(source, dialect)

    def is_identifier(self, old: str, new: str) -> bool:
        letters = new.removeprefix("#") if old.startswith("#") else new
        return letters.replace("$", "_").isidentifier()

    def objection(self, old: str, new: str, is_member: bool) -> str | None:
        if old.startswith("#") and not new.startswith("#"):
            return f"{old} is a private name, so the new one must start with '#' too."
        # A member may have a reserved word for its name: `cart.delete()`.
        return None if is_member else super().objection(old, new, is_member)

    def is_stub(self, path: str) -> bool:
        return path.endswith((".d.ts", ".d.cts", ".d.mts"))

    def module_of(self, path: str) -> str:
        return re.sub(r"\.(d\.)?[cm]?[jt]s$", "", path)

    def companions(self, rename: FileRename, spot: Spot) -> Iterator[tuple[Spot, Part]]:
        if rename.document.path.endswith((*COMPONENT_ENDINGS, ".html")):
            yield from markup_renaming.companions(rename, spot)
        if closing := _in_closing_tag(rename.document, spot):
            yield closing, Part.WHOLE
        if spot in rename.definitions:
            yield from ((use, Part.VALUE) for use in _uses_as_parameter(rename, spot))

    def is_base_argument(self, node: Syntax, local_class: Syntax) -> bool:
        return node.type in ("type_arguments", "type_parameters", "decorator")


def _in_closing_tag(file: ParsedFile, spot: Spot) -> Spot | None:
    """For a word of the name in `<ui.Cart>`, the same word in `</ui.Cart>`."""
    line, column = spot
    opening = next((node for node in file.ancestors(spot) if node.type == "jsx_opening_element"), None)
    if opening is None or opening.parent is None:
        return None
    tag, closing = opening.child_by_field_name("name"), opening.parent.children[-1].child_by_field_name("name")
    if not (tag and closing and column < tag.end_point[1] and line == spot_of(tag)[0]):
        return None
    closing_line, closing_column = spot_of(closing)
    return closing_line, closing_column + column - tag.start_point[1]


def _uses_as_parameter(rename: FileRename, definition: Spot) -> Iterator[Spot]:
    """`constructor(private rate) { check(rate) }` defines a field that is also a variable of the constructor."""
    parameter = rename.document.token(definition).parent
    if parameter is None or parameter.type not in ("required_parameter", "optional_parameter"):
        return
    constructor = parameter.parent.parent if parameter.parent else None
    for spot in rename.occurrences:
        token = rename.document.token(spot)
        is_inside = constructor is not None and constructor.start_byte <= token.start_byte < constructor.end_byte
        if is_inside and token.type in ("identifier", "shorthand_property_identifier"):
            yield spot


RENAMING = TypeScriptRenaming()
