"""Parses the tokens of a macro again, as the code that they mostly are.

The arguments of `assert_eq!(a.len(), 1)` are parsed as the array `[a.len(), 1]`.
"""

from __future__ import annotations

from tree_sitter import Node, Parser, Range

from gate.regex import lazy
from gate.syntax.nodes import nth
from gate.syntax.parsing import grammar, parse
from gate.syntax.repair import blank

_ITEM_WORDS = lazy(rb"\b(fn|struct|enum|impl|mod|use|static|const|type|trait|macro_rules)\b")
_STATIC_REF = lazy(rb"(?<=\bstatic)\s+ref\b")
_CONDITION = lazy(rb"\s*\bif\s*#")
_IF_WITHIN = 4
"""How many tokens are searched for the `if` of a `cfg_if!`, which a comment may precede."""


def _inner(tree: Node) -> bytes:
    return (tree.text or b"")[1:-1]


def _expression(source: bytes) -> Node | None:
    root = parse("rust", source + b";")
    return None if root.has_error else nth(nth(root, 0), 0)


def as_expressions(tree: Node) -> Node | None:
    """An array expression or a block with the tokens of `tree`. It starts where `tree` does."""
    inner = _inner(tree)
    return _expression(b"[" + inner + b"]") or (as_block(tree) if b";" in inner or b"}" in inner else None)


def as_block(tree: Node) -> Node | None:
    """The tokens of `tree` as a block, if they are one as they stand."""
    return _expression(b"{" + _inner(tree) + b"}")


def as_template(body: Node) -> Node | None:
    """The right side of a macro's rule as a block, each repetition taken once, unless it declares items."""
    if _ITEM_WORDS.search(_inner(body)):
        return None
    inner = bytearray(_inner(body))
    start, stack = body.start_byte + 1, [body]
    while stack:
        group = stack.pop()
        stack += [child for child in group.named_children if child.type.startswith("token_")]
        brackets = [child for child in group.children if child.type in ("(", ")")]
        if group.type == "token_repetition" and brackets:
            for first, last in (group.start_byte, brackets[0].end_byte), (brackets[-1].start_byte, group.end_byte):
                inner[first - start : last - start] = blank(bytes(inner[first - start : last - start]))
    return _expression(b"{" + inner + b"}")


MATCH_PREFIX = b"match"
"""`matches!(a, B)` is parsed as `match a{ B=>0}`."""


def as_match(tree: Node) -> Node | None:
    """The arguments of `matches!` as a `match`, which starts the length of MATCH_PREFIX before `tree`."""
    comma = next((child.start_byte - tree.start_byte - 1 for child in tree.children if child.type == ","), None)
    if comma is None:
        return None
    inner = _inner(tree)
    return _expression(
        MATCH_PREFIX + b" " + inner[:comma] + b"{" + inner[comma + 1 :].rstrip().rstrip(b",") + b"\n=>0}"
    )


def as_items(source: bytes, tree: Node) -> Node | None:
    """The tokens of `tree` as a file of items, at their own positions in `source`."""
    inner = _STATIC_REF.sub(lambda found: blank(found.group()), _inner(tree))
    if not _ITEM_WORDS.search(inner):
        return None
    start, (row, column) = tree.start_byte + 1, tree.start_point
    # The last item may lack its semicolon, which takes the place of the closing bracket.
    window = Range((row, column + 1), tree.end_point, start, tree.end_byte)
    root = Parser(grammar("rust"), included_ranges=[window]).parse(source[:start] + inner + b";").root_node
    return None if root.has_error else root


def capitalised(tree: Node) -> set[str]:
    """The identifiers among the tokens that may name types. Words in comments and strings do not."""
    found, stack = set(), [tree]
    while stack:
        node = stack.pop()
        kind = node.type
        if kind == "identifier" and (name := node.text or b"")[:1].isupper():
            found.add(name.decode())
        elif kind.startswith("token_"):
            stack += node.named_children
    return found


def branches(tree: Node) -> list[Node]:
    """The blocks of a `cfg_if!`, or nothing if the tokens are not of that form."""
    if not _CONDITION.match(_inner(tree)) and not any(child.type == "if" for child in tree.children[:_IF_WITHIN]):
        return []
    return [child for child in tree.children if child.type == "token_tree" and child.children[0].type == "{"]
