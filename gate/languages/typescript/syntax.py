"""Parses a file, working around the valid code that the grammars reject, and reads small things off nodes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.builder import text
from gate.languages.extractor import children, nth, parse

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_SHORTHANDS = ("identifier", "shorthand_property_identifier_pattern")

_GENERIC_SIGNATURE = re.compile(
    rb"""[\w>\])}'"](?:[ \t]*//[^\n]*)?\r?\n(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*?([ \t])"""
    rb"<(?=\s*(?:const\s|//|/\*|[\w$]+\s*(?:extends\s|,|=|>\s*\()))"
)
_IMPORTED_TYPE = re.compile(rb"""\bimport\(['"]([^'"\n]+)['"]\)(?=\s*>|(?:\.(?!then\b|catch\b)[\w$]+)+\s*[<\[>])""")
_BLANKED = tuple(
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rb"\bexport\s+(type)\s*\*",
        rb"\w(<[\w$\[\]., |<>]*>)`",
        rb"\babstract\s+(override)\s",
        rb"\bimport\s+(defer)\s*\*",
        rb"(?:[<,]\s*|^[ \t]*)((?:in\s+out|in|out) )[A-Z_$][\w$]*\s*(?=[,>=]|extends\b)",
        rb"\w<(<\w+(?: extends [^<>]*)?>)\(",
        rb"""^(?:export|import|})[^\n]*['"][ \t]*((?:with|assert)[ \t]*\{[^{}\n]*\})""",
        rb"\b(?:static|override|abstract)\s+(accessor)\s+[#\w]",
        rb"\bfor\s*(?:await\s*)?\(\s*(await)\s+using\s",
    )
)
_REPLACED = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (rb"(\bfor\s*(?:await\s*)?\(\s*)using(?=\s+\w+\s+of\b)", rb"\1const"),
        (rb"""([\w>\]'"]\r?\n[ \t]*)[ \t](?=(?:in|instanceof)(?:[_\d$]\w*)?\??:)""", rb"\1;"),
        (rb"^([ \t]*)[ \t]{2}(abstract|accessor)(?=\??:| =)", rb"\1'\2'"),
        (rb"^([ \t]+)global(?= \{)", rb"\1      "),
        (rb"^export default function(?= ?[(<].*\)(?::[^{\n]*)?;$)", rb"export function default"),
    )
)
_BARE_AMPERSAND = re.compile(rb"&(?=[#\w]*[^#\w;&])(?<!&&)")


def read_tree(source: bytes, dialect: str) -> tuple[str, Node, dict[int, str]]:
    """The grammar, the tree, and the modules that stand behind identifiers made by a repair, by their first byte."""
    grammar = "tsx" if dialect in ("tsx", "javascript") else "typescript"
    root = parse(grammar, source)
    if not root.has_error:
        return grammar, root, {}
    if dialect == "javascript" and not (plain := parse("javascript", source)).has_error:
        return "javascript", plain, {}
    repaired, modules = _repair(source)
    root = parse(grammar, repaired) if repaired != source else root
    if root.has_error and grammar == "tsx":
        root = parse(grammar, _without_ampersands(repaired, root))
    return grammar, root, modules


def _repair(source: bytes) -> tuple[bytes, dict[int, str]]:
    """`source` with the same length and lines, in a form that the grammar accepts."""
    out = bytearray(source)
    for found in _GENERIC_SIGNATURE.finditer(source):
        line = source[source.rfind(b"\n", 0, found.start()) + 1 : found.start() + 1]
        if not line.lstrip().startswith((b"//", b"*", b"/*")) and b" // " not in line:
            out[found.start(1)] = ord(";")
    for pattern in _BLANKED:
        for found in pattern.finditer(source):
            out[found.start(1) : found.end(1)] = re.sub(rb"\S", b" ", found[1])
    modules = {}
    for found in _IMPORTED_TYPE.finditer(source):
        out[found.start() : found.end()] = re.sub(rb"\W", b"_", found[0])
        modules[found.start()] = found[1].decode()
    repaired = bytes(out)
    for pattern, replacement in _REPLACED:
        repaired = pattern.sub(replacement, repaired)
    return repaired, modules


def _without_ampersands(source: bytes, root: Node) -> bytes:
    """The grammar takes every `&` in JSX text for the start of an entity."""
    lines, stack = source.split(b"\n"), [root]
    while stack:
        node = stack.pop()
        if node.is_error and (node.text or b"").startswith(b"&"):
            row = node.start_point[0]
            lines[row] = _BARE_AMPERSAND.sub(b"+", lines[row])
        stack += [child for child in node.children if child.has_error]
    return b"\n".join(lines)


def words(node: Node) -> set[str]:
    """The keywords, modifiers and marks that stand directly in `node`."""
    return {
        text(child) if child.is_named else child.type
        for child in node.children
        if not child.is_named or child.type == "accessibility_modifier"
    }


def unbracketed(node: Node) -> Node:
    while node.type == "parenthesized_expression" and (inner := nth(node, 0)) is not None:
        node = inner
    return node


def bare(node: Node | None) -> Node | None:
    """An expression without the parentheses and assertions around it."""
    while node is not None and node.type in _WRAPPERS:
        node = nth(node, 0)
    return node


def literal(node: Node | None) -> str | None:
    """The content of a string, or of a template with nothing substituted."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    return None if any(part.type == "template_substitution" for part in node.named_children) else text(node)[1:-1]


def key_of(node: Node | None) -> str:
    """The name of a member, or "" if it is computed at run time."""
    if node is None:
        return ""
    kind = node.type
    if kind == "computed_property_name":
        inner = nth(node, 0)
        known = inner is not None and inner.type in ("identifier", "member_expression")
        return f"[{text(inner)}]" if known else literal(inner) or ""
    return text(node)[1:-1] if kind == "string" else text(node)


def last_word(node: Node | None) -> str:
    """The last name of `a`, `a.b`, `a.b(...)`, `a.B<...>` or `@a(...)`."""
    while node is not None and node.named_child_count:
        kind = node.type
        if kind in ("member_expression", "nested_type_identifier", "nested_identifier"):
            last = node.named_child(node.named_child_count - 1)
            node = nth(node, -1) if last is None or last.is_extra else last
        elif kind in ("call_expression", "generic_type", "decorator"):
            node = nth(node, 0)
        else:
            return ""
    return text(node)


def bound_names(pattern: Node | None) -> Iterator[Node]:
    """The names that a pattern declares."""
    if pattern is None:
        return
    if pattern.type in _SHORTHANDS:
        yield pattern
    elif pattern.type in ("object_pattern", "array_pattern", "rest_pattern"):
        for part in children(pattern):
            yield from bound_names(part)
    elif pattern.type in ("pair_pattern", "assignment_pattern", "object_assignment_pattern"):
        yield from bound_names(nth(pattern, -1 if pattern.type == "pair_pattern" else 0))


def required_module(node: Node | None) -> Node | None:
    """The specifier, if `node` is `require("...")` or a member of that."""
    node = bare(node)
    while node is not None and node.type == "member_expression":
        node = bare(nth(node, 0))
    if node is None or node.type != "call_expression" or text(nth(node, 0)) != "require":
        return None
    spec = nth(node.child_by_field_name("arguments"), 0)
    return spec if literal(spec) is not None else None
