"""Works out the paths that code spells, without running it.

`path.resolve(__dirname, "src")` and `new URL("./src", import.meta.url)` both start with `^`, the file's own folder.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.facts.file import FOLDER
from gate.languages.typescript.syntax import bare, last_word, literal
from gate.syntax.nodes import all_of, children, nth, text

_THIS_FILE = f"{FOLDER}/file"
_ANCHORS = {
    "__dirname": FOLDER, "import.meta.dirname": FOLDER, "process.cwd()": ".",
    "__filename": _THIS_FILE, "import.meta.filename": _THIS_FILE, "import.meta.url": _THIS_FILE,
}  # fmt: skip
_MAX_DEPTH = 8


def written_path(root: Node, node: Node | None, depth: int = 0) -> str | None:
    """None if a part of it is not known. `root` is the file, whose constants are followed."""
    node = bare(node)
    if node is None or depth > _MAX_DEPTH:
        return None
    if (known := _ANCHORS.get(text(node)) or literal(node)) is not None:
        return known

    def each(nodes: list[Node]) -> list[str] | None:
        found = [written_path(root, part, depth + 1) for part in nodes]
        return [part for part in found if part is not None] if found and None not in found else None

    kind = node.type
    if kind in ("identifier", "shorthand_property_identifier"):
        return written_path(root, constant(root, text(node)), depth + 1)
    if kind == "string_fragment":
        return text(node)
    if kind == "template_substitution" or (kind == "member_expression" and last_word(node) in ("pathname", "href")):
        return written_path(root, nth(node, 0), depth + 1)
    if kind == "template_string" or (kind == "binary_expression" and text(node.child(1)) == "+"):
        return "".join(parts) if (parts := each(children(node))) else None
    if kind in ("call_expression", "new_expression"):
        parts = each(children(node.child_by_field_name("arguments")))
        return _result(nth(node, 0), parts) if parts else None
    return None


def _result(function: Node | None, args: list[str]) -> str | None:
    word = last_word(function)
    if word == "URL":
        return f"{args[1]}/../{args[0]}" if len(args) == 2 else None
    if word == "dirname":
        return f"{args[0]}/.."
    if text(function) in ("require.resolve", "import.meta.resolve"):
        return f"{FOLDER}/{args[0]}" if args[0].startswith(".") else None
    if word in ("resolve", "join"):
        return "/".join(args[max((at for at, arg in enumerate(args) if arg.startswith(FOLDER)), default=0) :])
    # `fileURLToPath(url)`, or a helper of the file's own such as `fromRoot("src")`.
    return args[0] if len(args) == 1 else None


def constant(root: Node, name: str) -> Node | None:
    """The value of a top-level variable."""
    for statement in children(root):
        for declarator in all_of(statement.child_by_field_name("declaration") or statement, "variable_declarator"):
            if text(nth(declarator, 0)) == name:
                return declarator.child_by_field_name("value")
    return None
