"""What `rename` must know of Java.

Renaming `class Cart` to `Basket` also moves `Cart.java` to `Basket.java`.
"""

from collections.abc import Collection
from pathlib import PurePosixPath

from tree_sitter import Node as Syntax

from gate.languages.renaming import LocalClasses, Renaming, words


class JavaRenaming(Renaming):
    reserved_words = words(
        "abstract assert boolean break byte case catch char class const continue default do double else enum "
        "extends false final finally float for goto if implements import instanceof int interface long native new "
        "null package private protected public return short static strictfp super switch synchronized this throw "
        "throws transient true try void volatile while"
    )
    local_classes = LocalClasses(
        classes=("class_declaration", "object_creation_expression"),
        members={"method_declaration": "name"},
        wrappers=("class_body",),
    )

    def is_identifier(self, old: str, new: str) -> bool:
        return new.replace("$", "_").isidentifier()

    def other_spellings(self, old: str) -> Collection[str]:
        """Kotlin reads `getTotal()` as `total`, and writes `setOpen` as `isOpen`."""
        stem = old[3:] if old.startswith(("get", "set")) else ""
        return (stem[:1].lower() + stem[1:], stem.lower(), f"is{stem}") if stem else ()

    def moved_to(self, path: str, old: str, new: str) -> str | None:
        return path.removesuffix(f"{old}.java") + f"{new}.java" if PurePosixPath(path).stem == old else None

    def is_base_argument(self, node: Syntax, local_class: Syntax) -> bool:
        """`T` and `other` in `new Base<T>(other) { ... }`."""
        if node.type == "argument_list":
            return local_class.type == "object_creation_expression"
        return node.type in ("type_arguments", "type_parameters")

    def is_overloaded(self, group: Collection[str]) -> bool:
        """The id of an overload has its parameters: `Cart.add(int)`."""
        return any("(" in id_ for id_ in group)


RENAMING = JavaRenaming()
