"""What stands for C# syntax in a fingerprint: the spellings that mean the same, and the text that must count.

`static public` gives the tokens of `public static`, and `namespace A;` those of `namespace A { }`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.languages.csharp.directives import Prepared
from gate.languages.nominal.cosmetics import shared_canonical
from gate.syntax.nodes import all_of, children, nth, squeezed, text

_LISTS = ("compilation_unit", "declaration_list", "enum_member_declaration_list", "file_scoped_namespace_declaration")
_STRING_TEXT = ("string_literal_content", "verbatim_string_literal", "interpolation_format_clause")
_POSTFIX = (
    "member_access_expression",
    "invocation_expression",
    "element_access_expression",
    "postfix_unary_expression",
)


def canonical(node: Node, prepared: Prepared, original: bytes) -> Sequence[Node | bytes] | None:
    kind = node.type
    if kind == "comment":
        # A condition around whole declarations is part of their signatures instead.
        parent = node.parent
        between = parent is not None and parent.type in _LISTS and node.start_byte in prepared.conditions
        return () if between else prepared.lines.get(node.start_byte, ())
    if kind in _STRING_TEXT:
        return [_as_written(node, original)]
    if kind == "string_content":
        return [_without_margin(_margin(node.parent or node, original), _as_written(node, original))]
    if kind == "raw_string_literal":
        return [_without_margin(_margin(node, original), _as_written(node, original))]
    if kind == "namespace_declaration":
        return [squeezed(node.child_by_field_name("name")).encode(), *node.children[-1].children, *_end_of(node)]
    if kind == "file_scoped_namespace_declaration":
        return [squeezed(node.child_by_field_name("name")).encode(), *node.children[2:]]
    if kind == "accessor_list" and len(only := children(node)) == 1 and only[0].children[0].type == "get":
        return None if only[0].child_by_field_name("body") is None else ()  # The same as `=> value`.
    if kind == "parenthesized_expression":
        return [b"(", *node.children, b")"] if _ends_a_null_check(node) else node.children
    if kind in ("array_rank_specifier", "type_argument_list"):
        return [b"," if each.type == "," else each for each in node.children]
    if kind.endswith(("_declaration", "local_function_statement")) and len(words := all_of(node, "modifier")) > 1:
        ordered = iter(sorted(words, key=text))
        return [next(ordered) if each.type == "modifier" else each for each in node.children]
    return shared_canonical(node)


def _as_written(node: Node, original: bytes) -> bytes:
    """The text of a string, where a line may only look like a directive."""
    return original[node.start_byte : node.end_byte].replace(b"\r\n", b"\n")


def _margin(string: Node, original: bytes) -> bytes:
    """The indent of a raw string's closing quotes. The compiler strips it from each line, and formatters move it."""
    written = _as_written(string, original)
    if not written.lstrip(b"$").startswith(b'"""') or b"\n" not in written:
        return b""
    last = written.rpartition(b"\n")[2]
    return last[: len(last) - len(last.lstrip())] if last.lstrip().startswith(b'"""') else b""


def _without_margin(margin: bytes, written: bytes) -> bytes:
    """Strip `margin` from each line. A line that lacks it does not compile unless it is blank, so it is marked."""
    head, *lines = written.split(b"\n")
    stripped = [
        line.removeprefix(margin) if line.startswith(margin) else b"" if margin.startswith(line) else b"\0" + line
        for line in lines
    ]
    return b"\n".join([head, *stripped])


def _end_of(namespace: Node) -> list[bytes]:
    """A mark for the closing brace, where a declaration could move past it."""
    after = namespace.next_named_sibling
    while after is not None and after.is_extra:
        after = after.next_named_sibling
    return [] if after is None else [b"}"]


def _ends_a_null_check(parentheses: Node) -> bool:
    """`a?.b.c` skips `.c` if `a` is null, and `(a?.b).c` throws. The grammar gives both one shape."""
    parent, inner = parentheses.parent, nth(parentheses, 0)
    if parent is None or parent.type not in _POSTFIX:
        return False
    while inner is not None and (inner.type in _POSTFIX or inner.type == parentheses.type):
        inner = nth(inner, 0)
    return inner is not None and inner.type == "conditional_access_expression"


def conditional_code(root: Node, prepared: Prepared) -> Iterator[str]:
    """The `#if` conditions around what is no symbol: usings, assembly attributes, top-level statements, namespaces."""
    stack = children(root)[::-1] if prepared.branches else []
    statements = 0
    while stack:
        node = stack.pop()
        statements += node.type in ("global_statement", "global_attribute")
        if node.type.endswith("namespace_declaration"):
            what = squeezed(node.child_by_field_name("name"))
            stack += children(node.child_by_field_name("body"))[::-1]
        elif node.type.endswith("_declaration"):
            continue
        else:
            what = squeezed(node) if node.type.endswith("_directive") else str(statements)
        yield from (
            f"{each.condition} {what}" for each in prepared.branches if each.start <= node.start_byte < each.end
        )
