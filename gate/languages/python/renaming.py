"""What `rename` must know of Python.

Renaming `def total` also changes `__all__ = ["total"]`, `global total` and the `def total` of a `.pyi` stub.
"""

import keyword
import re
from collections.abc import Iterator
from types import MappingProxyType

from tree_sitter import Node as Syntax

from gate.facts import exprs as x
from gate.facts.file import symbol_id
from gate.languages.renaming import FileRename, LocalClasses, ParsedFile, Renaming, Spot


class PythonRenaming(Renaming):
    unparsed = MappingProxyType({"jinja": "python", "jinja text": "python"})
    reserved_words = frozenset(keyword.kwlist)
    grammars = MappingProxyType({"stub": "python"})
    overrides_by_name = True
    is_duck_typed = True
    local_classes = LocalClasses(
        classes=("class_definition",),
        members={"function_definition": "name", "assignment": "left"},
        wrappers=("block", "decorated_definition", "expression_statement"),
    )

    def why_fixed(self, old: str) -> str | None:
        if old.startswith("__") and old.endswith("__"):
            return f"Python itself looks for the name {old}, so it cannot be changed."
        return None

    def is_stub(self, path: str) -> bool:
        return path.endswith(".pyi")

    def module_of(self, path: str) -> str:
        return re.sub(r"\.pyi?$", "", path)

    def other_spots(self, rename: FileRename) -> Iterator[Spot]:
        """The name in `global`, `__all__`, `__slots__` and `__match_args__`."""
        file = rename.document
        is_global = not rename.symbols_meant(x.Name(rename.old)).isdisjoint(rename.group)
        for spot in rename.occurrences - rename.edits.keys():
            token = file.token(spot)
            statement = next((node for node in file.ancestors(spot) if _is_statement(node)), token)
            source, is_string = statement.text or b"", token.type == "string_content"
            if statement.type == "global_statement" or (is_string and source.startswith(b"__all__")):
                if is_global:
                    yield spot
            elif is_string and source.startswith((b"__slots__", b"__match_args__")) and _is_in_owner(rename, spot):
                yield spot

    def is_docstring(self, file: ParsedFile, spot: Spot) -> bool:
        kinds = [node.type for node in file.ancestors(spot)][:3]
        return kinds[:2] == ["string_content", "string"] and kinds[-1] in ("expression_statement", "block", "module")

    def is_base_argument(self, node: Syntax, local_class: Syntax) -> bool:
        """`T` in `class A(Base[T])`, and `M` in `class A(metaclass=M)`."""
        is_index = node.parent is not None and node.parent.type == "subscript" and node != node.parent.children[0]
        return is_index or node.type in ("keyword_argument", "decorator")


def _is_statement(node: Syntax) -> bool:
    return node.parent is not None and node.parent.type in ("module", "block")


def _is_in_owner(rename: FileRename, spot: Spot) -> bool:
    """Whether the innermost class around `spot` has a member that is being renamed."""
    file, (line, _) = rename.document, spot
    classes = [each for each in file.facts.symbols if each.kind == "class" and each.start_line <= line <= each.end_line]
    return bool(classes) and symbol_id(file.path, f"{classes[-1].qualified}.{rename.old}") in rename.group


RENAMING = PythonRenaming()
