"""What stands for Java syntax in a fingerprint: the spellings that mean the same, and the comments that are code.

`static public` gives the tokens of `public static`, and a text block gives its text without the margin.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tree_sitter import Node

from gate.languages.java.members import FIELDS
from gate.languages.java.types import ANNOTATIONS
from gate.languages.nominal.cosmetics import shared_canonical
from gate.regex import lazy
from gate.syntax.nodes import all_of, children

_LINE_THAT_IS_CODE = lazy(
    rb"^//(?:DEPS|REPOS|JAVA|JAVA_OPTIONS|JAVAC_OPTIONS|COMPILE_OPTIONS|RUNTIME_OPTIONS|SOURCES|FILES|MAIN) "
    rb"|(?<!\\)(?:\\\\)*\\u+000[aAdD]"
)
"""A JBang directive, or an escaped line break: escapes are decoded first, so what follows it is compiled."""
_ESCAPED_END = lazy(rb"(?:\*|\\u+002[aA])\\u+002[fF]|\\u+002[aA]/")
_SPACE = b" \t\f"


def canonical(node: Node, blanked: Mapping[int, bytes]) -> Sequence[Node | bytes] | None:
    """`blanked` is what repairs took out of the source. It counts with the token after it."""
    kind = node.type
    if blanked and node.start_byte in blanked and not node.child_count:
        return [blanked[node.start_byte], b"" if node.is_extra else node.text or b""]
    if kind == "modifiers":
        return [*all_of(node, *ANNOTATIONS), *sorted(each.type.encode() for each in node.children if not each.is_named)]
    if kind == "variable_declarator":
        return [*children(node), b""] if node.parent is None or node.parent.type not in FIELDS else children(node)
    if kind == "enum_body_declarations":
        return children(node)
    if kind == "string_literal" and (literal := node.text or b"").startswith(b'"""'):
        return [_without_margin(literal)]
    if kind in ("line_comment", "block_comment"):
        comment = node.text or b""
        is_code = (_LINE_THAT_IS_CODE if kind == "line_comment" else _ESCAPED_END).search(comment)
        return comment.split() if is_code else ()
    return shared_canonical(node)


def _without_margin(block: bytes) -> bytes:
    """The compiler strips a text block's margin and the ends of its lines. A tab is one character, like a space."""
    opening, *lines = [line.rstrip(_SPACE) for line in block.splitlines()]
    margin = min((len(line) - len(line.lstrip(_SPACE)) for line in lines if line), default=0)
    return b"\n".join([opening, *[line[margin:] for line in lines]])
