"""What `rename` must know of Kotlin.

Renaming `class Cart` to `Basket` also changes `this@Cart`, and moves `Cart.kt` to `Basket.kt`.
"""

from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

from tree_sitter import Node as Syntax

from gate.languages.kotlin import repairs
from gate.languages.renaming import FileRename, LocalClasses, Renaming, Spot, spot_of, words


class KotlinRenaming(Renaming):
    reserved_words = words(
        "as break class continue do else false for fun if in interface is null object package return super this throw "
        "true try typealias typeof val var when while"
    )
    letters = r"\w"
    """In `"$total"`, the dollar is no part of the name."""
    local_classes = LocalClasses(
        classes=("class_declaration", "object_literal"),
        members={"function_declaration": "name"},
        wrappers=("class_body",),
    )

    def trees(self, source: bytes, dialect: str) -> Sequence[Syntax]:
        return [repairs.parsed(source)]

    def other_spellings(self, old: str) -> Collection[str]:
        stem = old[:1].upper() + old[1:]
        return (f"get{stem}", f"set{stem}", f"set{old.removeprefix('is')}")

    def moved_to(self, path: str, old: str, new: str) -> str | None:
        is_class = PurePosixPath(path).stem == old and old[:1].isupper()
        return path.removesuffix(f"{old}.kt") + f"{new}.kt" if is_class else None

    def other_spots(self, rename: FileRename) -> Iterable[Spot]:
        """The labels in `this@Cart` and `return@each`, which repeat the name of what stands around them."""
        document = rename.document
        for spot in rename.occurrences:
            line, column = spot
            if document.lines[line - 1][:column].endswith((b"this@", b"return@", b"super@")):
                names = (_label_of(each) for each in document.ancestors(spot))
                named = next((each for each in names if each is not None and each.text == rename.old.encode()), None)
                yield from [spot] if named is not None and spot_of(named) in rename.edits else ()

    def is_base_argument(self, node: Syntax, local_class: Syntax) -> bool:
        return node.type in ("value_arguments", "type_arguments", "type_parameters", "primary_constructor")

    def is_overloaded(self, group: Collection[str]) -> bool:
        return any("(" in id_ for id_ in group)


def _label_of(node: Syntax) -> Syntax | None:
    """The name of a declaration, or of the function that a call hands a lambda to."""
    if node.type != "call_expression":
        return node.child_by_field_name("name")
    while node.type in ("call_expression", "index_expression"):
        node = node.named_children[0]
    return node.named_children[-1] if node.type == "navigation_expression" else node


RENAMING = KotlinRenaming()
