"""Parses a file, working round the valid code that the grammars reject or misread.

A repair keeps every position: `export type * from "a"` is parsed as `export      * from "a"`. What it takes out is
handed back as `Parsed.hidden`, so that fingerprints still cover it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.parsing import parse
from gate.syntax.repair import Repair, applied, blank, type_at

_GENERIC_SIGNATURE = lazy(
    rb"""[\w>\])}'"](?:[ \t]*//[^\n]*)?\r?\n(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*?([ \t])"""
    rb"<(?=\s*(?:const\s|//|/\*|[\w$]+\s*(?:extends\s|,|=|>\s*\()))"
)
"""A call signature `<T>(a: T): T` on a new line, which the grammar joins to the member before it."""
_IMPORTED_TYPE = lazy(rb"""\bimport\(['"]([^'"\n]+)['"]\)(?=\s*>|(?:\.(?!then\b|catch\b)[\w$]+)+\s*[<\[>])""")
"""`import("./a").B<C>` in a type. The call is replaced by an identifier of its length."""
_BLANKED = tuple(
    lazy(pattern, re.MULTILINE)
    for pattern in (
        rb"\bexport\s+(type)\s*\*",
        rb"\babstract\s+(override)\s",
        rb"\bimport\s+(defer)\s*\*",
        rb"""\bimport\s+(source)\s+[\w$]+\s+from\s*['"]""",
        rb"\bimport(\.(?:defer|source))\(",
        rb"\bimport\s+(type)\s+[\w$]+\s*=\s*(?!require\b)[\w$]",
        rb"\b(export)\s+import\s+(?:type\s+)?[\w$]+\s*=\s*require\b",
        rb"(?:[<,]\s*|^[ \t]*)((?:in\s+out|in|out) )[A-Z_$][\w$]*\s*(?=[,>=]|extends\b)",
        rb"\w<(<\w+(?: extends [^<>]*)?>)\(",
        rb"""^(?:export|import|})[^\n]*['"][ \t]*((?:with|assert)[ \t]*\{[^{}]*\})""",
        rb"\b(?:static|override|abstract)\s+(accessor)\s+[#\w]",
        rb"\bfor\s*(?:await\s*)?\(\s*(await)\s+using\s",
    )
)
"""Words that the grammar does not know there. The first group of each is replaced by spaces."""
_REPLACED = tuple(
    (lazy(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (rb"\bfor\s*(?:await\s*)?\(\s*(?:await\s+)?(using)(?=\s+\w+\s+of\b)", b"const"),
        (rb"^[ \t]+(global)(?= \{)", b"      "),
        (rb"^export (default function)(?= ?[(<].*\)(?::[^{\n]*)?;$)", b"function default"),
    )
)
_MEMBER_NAMED_IN = lazy(rb"""[\w>\]'"]\r?\n[ \t]*([ \t])(?=(?:in|instanceof)(?:[_\d$]\w*)?\??:)""")
"""A member `in: string` on a new line, which the grammar takes for the operator."""
_KEYWORD_AS_NAME = lazy(rb"(?<![\w$.#])(?:abstract|accessor)(?=[ \t]*(?:[?!]?[ \t]*[:;,(<}\r\n]|=(?!=)))")
_BARE_AMPERSAND = lazy(rb"&(?!#?\w+;)")
_BEFORE_A_TEMPLATE = lazy(rb">(?=[ \t]*`)")
_ANGLE = lazy(rb"=>|[<>`]")
_MAX_TYPE_ARGUMENTS = 4_000
"""Bytes before a template that are searched for the `<` of its type arguments."""
_TEXT = ("comment", "string_fragment", "regex_pattern", "jsx_text")


class Parsed(Struct):
    grammar: str
    root: Node
    modules: dict[int, str] = {}
    """By first byte: the module behind an identifier that stands for `import("./a")` in a type."""
    hidden: list[tuple[int, bytes]] = []
    """What repairs took out, each with its first byte."""
    tag_arguments: dict[int, Node] = {}
    """The `<Props>` of ``styled.div<Props>`…` `` from a tree of its own, by the first byte of the template."""


def read_tree(source: bytes, dialect: str) -> Parsed:
    grammar = "tsx" if dialect in ("tsx", "javascript") else "typescript"
    root = parse(grammar, source)
    # The grammar may take ``tag<T>`a` `` for two comparisons, and see no error.
    tags = list(_tag_arguments(source, root)) if dialect != "javascript" else []
    if not root.has_error and not tags:
        return Parsed(grammar, root)
    if dialect == "javascript" and not (plain := parse("javascript", source)).has_error:
        return Parsed("javascript", plain)
    repairs = [*tags, *(_repairs(source) if root.has_error else ())]
    root, repairs = _parse_with(grammar, source, repairs) if repairs else (root, [])
    spelling = [each for each in repairs if _KEYWORD_AS_NAME.match(source, each.start)]
    if root.has_error and grammar == "tsx":
        spelling += _ampersands(applied(source, repairs))
    if spelling:
        root = _parse_keeping_spelling(grammar, source, repairs, spelling)
    starts = {each.start for each in repairs}
    modules = {at: found[1].decode() for at in starts if (found := _IMPORTED_TYPE.match(source, at))}
    hidden = [(each.start, source[each.start : each.end]) for each in repairs if each.hides]
    return Parsed(grammar, root, modules, hidden, _tag_trees(source, [each for each in tags if each.start in starts]))


def _parse_with(grammar: str, source: bytes, repairs: list[Repair]) -> tuple[Node, list[Repair]]:
    """The tree, and the repairs that were needed. Patterns also match in strings and comments, which must stay."""
    root = parse(grammar, applied(source, repairs))
    kept = [each for each in repairs if type_at(root, each.start) not in _TEXT]
    return (root if kept == repairs else parse(grammar, applied(source, kept))), kept


def _blank(start: int, text: bytes, hides: bool = True) -> Repair:
    return Repair(start, blank(text), hides)


def _repairs(source: bytes) -> Iterator[Repair]:
    for found in _GENERIC_SIGNATURE.finditer(source):
        line = source[source.rfind(b"\n", 0, found.start()) + 1 : found.start() + 1]
        if not line.lstrip().startswith((b"//", b"*", b"/*")) and b" // " not in line:
            yield Repair(found.start(1), b";", hides=False)
    yield from (Repair(found.start(1), b";", hides=False) for found in _MEMBER_NAMED_IN.finditer(source))
    yield from (_blank(found.start(1), found[1]) for pattern in _BLANKED for found in pattern.finditer(source))
    yield from (Repair(found.start(), re.sub(rb"\W", b"_", found[0])) for found in _IMPORTED_TYPE.finditer(source))
    yield from (Repair(found.start(1), text) for pattern, text in _REPLACED for found in pattern.finditer(source))
    yield from (Repair(found.start(), b"_", hides=False) for found in _KEYWORD_AS_NAME.finditer(source))


def _parse_keeping_spelling(grammar: str, source: bytes, repairs: list[Repair], spelling: list[Repair]) -> Node:
    """The tree of `_bstract: string`, whose nodes spell `abstract` again.

    A tree takes its text from the buffer that was parsed, whenever it is asked.
    """
    buffer = bytearray(applied(source, [*repairs, *spelling]))
    root = parse(grammar, buffer)
    for each in spelling:
        buffer[each.start : each.end] = source[each.start : each.end]
    return root


def _tag_arguments(source: bytes, root: Node) -> Iterator[Repair]:
    """Blanks for the type arguments between a tag and its template."""
    for found in _BEFORE_A_TEMPLATE.finditer(source):
        end = found.end()
        if not root.has_error and type_at(root, found.start()) in _TEXT:
            continue
        depth = 0
        for mark in reversed(list(_ANGLE.finditer(source, max(end - _MAX_TYPE_ARGUMENTS, 0), end))):
            depth += (mark[0] == b">") - (mark[0] == b"<")
            start = mark.start()
            if depth == 0:
                if mark[0] == b"<" and re.match(rb"[\w$)\]]<[^/]", source[start - 1 : start + 2]):
                    yield _blank(start, source[start:end], hides=False)
                break


def _tag_trees(source: bytes, tags: list[Repair]) -> dict[int, Node]:
    """Each list of type arguments is parsed where it stands in an otherwise blank file, as `f<Props>()`."""
    found = {}
    for tag in tags:
        row, column = source.count(b"\n", 0, tag.start), tag.start - source.rfind(b"\n", 0, tag.start) - 1
        before = (b"\n" * row).rjust(tag.start - column) + b"f".rjust(column)
        root = parse("typescript", before + source[tag.start : tag.end] + b"()")
        node = root.named_descendant_for_byte_range(tag.start, tag.end)
        if node is not None:
            found[source.index(b"`", tag.end)] = node
    return found


def _ampersands(source: bytes) -> list[Repair]:
    """The grammar takes every `&` in JSX text for the start of an entity.

    `|` is valid wherever `&` is, so a tree with all of them replaced shows which stand in text.
    """
    found = [Repair(each.start(), b"|") for each in _BARE_AMPERSAND.finditer(source)]
    root = parse("tsx", applied(source, found)) if found else None
    return [each for each in found if root is not None and type_at(root, each.start) in _TEXT]
