"""Says what a formatter may change without changing the program.

`f('a', (b))` has the fingerprint of `f("a", b)`. `(a?.b).c` differs from `a?.b.c`, which does not throw for null.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from tree_sitter import Node

from gate.languages.typescript.repairs import Parsed
from gate.languages.typescript.syntax import LINKS
from gate.regex import lazy
from gate.syntax.nodes import children, nth
from gate.syntax.parents import parent_of, parent_type

_Form = Sequence[Node | bytes] | None

_DIRECTIVE = lazy(
    rb"""^///\s*<(?:reference|amd-)\b.*"""
    rb"""|(?:^//|^/\*+|\n[ \t]*\*?|(?<=\w)[ \t](?=@jsx))\s*("""
    rb"""@(?:ts|deno|ts-self)-types\s*=\s*\S+|@ts-(?:ignore|expect-error|nocheck|check)\b|@jsx\w*\s+[\w@./-]+"""
    rb"""|@(?:jest|vitest)-environment(?:-options\s+\{.*\}|\s+[\w@./-]+)|[@#]__(?:PURE|NO_SIDE_EFFECTS|KEY|INLINE)__"""
    rb"""|@vite-ignore\b|@(?:no)?flow\b|@ng(?:No)?Inject\b|@refresh\s+\w+|(?:webpack|turbopack)[A-Z]\w+\s*:.*?(?=\*/|$))""",
    re.MULTILINE,
)
"""Comments that a compiler, a bundler or a test runner obeys."""
_PLAIN_KEY = lazy(rb"(?!\d)[\w$\x80-\xff]+|0|[1-9]\d{0,14}|(?:0|[1-9]\d{0,6})\.\d{0,6}[1-9]")
"""A key that means the same without quotes, as `"1e3"` and `"#a"` do not."""
_CASTS = ("as_expression", "satisfies_expression")
_LOOSELY_BOUND = (*_CASTS, "await_expression", "unary_expression", "binary_expression", "type_assertion")
_LOOSER_THAN_A_CAST = (b"??", b"&&", b"||", b"==", b"===", b"!=", b"!==", b"|", b"&", b"^")
_END = b"<end>"
_ESCAPE = lazy(rb"\\(\r?\n|.)", re.DOTALL)
_LINE_BREAK = lazy(rb"[ \t]*\r?\n\s*")
_LAYOUT = lazy(rb"""[\s,;()'"{}|]""")
_ASSOCIATIVE = (b"&&", b"||", b"??")


def canonical(node: Node) -> _Form:
    """What stands for `node` in a fingerprint, or None for the node as it is."""
    form_of = _CANONICAL_FORMS.get(node.type)
    return form_of(node) if form_of is not None else None


def _content(string: Node) -> bytes:
    def plain(found: re.Match[bytes]) -> bytes:
        return b"" if found[1].endswith(b"\n") else found[1] if found[1] in b"'\"" else found[0]

    content = (string.text or b"")[1:-1]
    if parent_type(string) == "jsx_attribute":
        return content.replace(b"&quot;", b'"').replace(b"&apos;", b"'")  # A backslash is no escape here.
    return _ESCAPE.sub(plain, content)


def _string(node: Node) -> _Form:
    """The kind of quote does not count, and `{ "a": 1 }` is `{ a: 1 }`."""
    parent, content = parent_of(node), _content(node)
    key = parent and (parent.child_by_field_name("key") or parent.child_by_field_name("name"))
    is_key = key == node and parent_type(node) != "module" and _PLAIN_KEY.fullmatch(content)
    return [content if is_key else b'"' + content]


def _parentheses(node: Node) -> _Form:
    """The tree's shape shows what parentheses group. They count only where they do more than that."""
    inner, parent = nth(node, 0), parent_of(node)
    if inner is None or parent is None or inner.type == "parenthesized_expression":
        return node.named_children
    outer = node
    while parent.type == "parenthesized_expression" and (above := parent_of(parent)) is not None:
        outer, parent = parent, above
    if parent.type == "expression_statement":
        counts = inner.type == "string" and _is_in_prologue(parent)
    elif parent.type in LINKS and parent.child(0) == outer:
        counts = _ends_a_chain(inner, parent)
    elif parent.type in _CASTS:
        # The grammar reads `a ?? b as T` as `(a ?? b) as T`, and `await a as T` as `await (a as T)`.
        counts = _operator(inner) in _LOOSER_THAN_A_CAST
    else:
        counts = inner.type in _CASTS and (parent.type == "await_expression" or _operator(parent) == b"**")
    return [b"(", *node.named_children, b")"] if counts else node.named_children


def _is_in_prologue(statement: Node) -> bool:
    """Whether a string here is a directive, as `"use strict"` is and `("use strict")` is not."""
    before = statement.prev_named_sibling
    while before is not None and (before.is_extra or before.type == "hash_bang_line" or _is_a_string(before)):
        before = before.prev_named_sibling
    return before is None


def _is_a_string(statement: Node) -> bool:
    return statement.type == "expression_statement" and statement.named_children[0].type == "string"


def _ends_a_chain(inner: Node, step: Node) -> bool:
    """Whether `(inner).b` differs from `inner.b`, although the grammar may give both one shape.

    It does after `?.`, and in `(await f<T>()).b` and `(a + b)!.c`, which the grammar reads alike without parentheses.
    """
    # `(a?.b)?.c` is `a?.b?.c`, and `(a?.b)!` is `a?.b!` unless another step follows.
    while step.type == "non_null_expression" and (after := parent_of(step)) is not None and after.child(0) == step:
        step = after
    goes_on = step.type in LINKS and step.type != "non_null_expression" and not _is_optional(step)
    link: Node | None = inner
    while link is not None and link.type in LINKS:
        if goes_on and _is_optional(link):
            return True
        link = link.child(0)
    return link is not None and link.type in _LOOSELY_BOUND


def _is_optional(step: Node) -> bool:
    return any(child.type in ("optional_chain", "?.") for child in step.children)


def _number(node: Node) -> _Form:
    """`1_000.50` is `1000.5`, and `0XFF` is `0xff`."""
    digits = (node.text or b"").lower().replace(b"_", b"")
    if digits.startswith(b"0x") or not (b"." in digits or b"e" in digits):
        return [digits]
    mantissa, e, exponent = digits.partition(b"e")
    whole, _, fraction = mantissa.partition(b".")
    power = exponent.lstrip(b"+-0")
    scale = e + b"-" * exponent.startswith(b"-") + power if power else b""
    return [((whole or b"0") + b"." + fraction.rstrip(b"0")).rstrip(b".") + scale]


def _comment(node: Node) -> _Form:
    return [_without_layout(found[1] or found[0]) for found in _DIRECTIVE.finditer(node.text or b"")]


def _without_layout(words: bytes) -> bytes:
    return b"".join(words.replace(b"'", b'"').split())


def restored(root: Node, parsed: Parsed) -> dict[int, list[Node | bytes]]:
    """What grammar repairs took out, by the id of the node whose fingerprint takes it back."""
    found: dict[int, list[Node | bytes]] = {}
    for at, arguments in parsed.tag_arguments.items():
        template = root.named_descendant_for_byte_range(at, at + 1) or root
        found.setdefault((parent_of(template) or root).id, []).append(arguments)
    for at, words in sorted(parsed.hidden):
        node = root.named_descendant_for_byte_range(at, at + 1) or root
        # A canonical form may use a child's text without visiting it, so go up to a node that is visited.
        while node != root and (node.type in _CANONICAL_FORMS or not node.child_count):
            node = parent_of(node) or root
        # Its place among the marks of its node tells `<in A, B>` from `<A, in B>`, whatever the layout.
        place = len(_LAYOUT.sub(b"", (node.text or b"")[: max(at - node.start_byte, 0)])) if node != root else 0
        found.setdefault(node.id, []).append(b"%d %s" % (place, _without_layout(words).replace(b",}", b"}")))
    return found


def _parameters(node: Node) -> _Form:
    """`x => ...` is `(x) => ...`."""
    listed = children(node)
    if len(listed) == 1 and parent_type(node) == "arrow_function":
        only = listed[0].children[0] if listed[0].child_count == 1 else listed[0]
        return [only] if only.type == "identifier" else None
    return None


def _operands(node: Node, same: Callable[[Node], bool]) -> list[Node | bytes]:
    found: list[Node | bytes] = []
    stack = [node]
    while stack:
        part = stack.pop()
        if same(part) or (
            part.type in ("parenthesized_type", "parenthesized_expression") and not _is_constructor_type(part)
        ):
            stack += part.named_children[::-1]
        elif not part.is_extra or _comment(part):
            found.append(part)
    return found


def _is_constructor_type(node: Node) -> bool:
    """`(new () => A) | B`, which the grammar does not tell from `new () => A | B`."""
    return node.type == "parenthesized_type" and node.named_children[0].type == "constructor_type"


def _parenthesized_type(node: Node) -> _Form:
    is_operand = parent_type(node) in ("union_type", "intersection_type", "conditional_type")
    return [b"(", *node.named_children, b")"] if is_operand and _is_constructor_type(node) else node.named_children


def _combined_type(node: Node) -> _Form:
    parts = _operands(node, lambda part: part.type == node.type)
    return parts if len(parts) == 1 else [b"<" + node.type.encode(), *parts, _END]


def _operator(node: Node) -> bytes | None:
    operator = node.child_by_field_name("operator") if node.type == "binary_expression" else None
    return operator.text if operator is not None else None


def _binary(node: Node) -> _Form:
    """`a && (b && c)` is `a && b && c`."""
    operator = _operator(node)
    if operator is None or operator not in _ASSOCIATIVE:
        return None
    return [operator, *_operands(node, lambda part: _operator(part) == operator), _END]


def _array(node: Node) -> _Form:
    """Commas do not count, except one that makes a hole: `[, a]` is not `[a]`."""
    parts: list[Node | bytes] = [b"["]
    before = "["
    for child in node.children:
        if child.is_named or (child.type == "," and before in "[,"):
            parts.append(child if child.is_named else b"<hole>")
        before = before if child.is_extra else child.type
    return [*parts, b"]"]


def _new(node: Node) -> _Form:
    """`new A` is `new A()`."""
    return [b"<new", *[part for part in node.named_children if part.type != "arguments" or children(part)], _END]


def _empty(node: Node) -> _Form:
    """A stray `;` counts only as a body, as in `if (a);`."""
    listed = parent_type(node) in ("program", "statement_block", "switch_case")
    return [] if listed else [b";"]


def _element(node: Node) -> _Form:
    """Text is compared as it is rendered: `{" "}` is a space, and a line break between words is one too."""
    source, start = node.text or b"", node.start_byte
    parts: list[Node | bytes] = []
    run, at = b"", start
    for child in node.named_children:
        if child.type in ("jsx_text", "html_character_reference"):
            continue
        run += b" ".join(filter(None, _LINE_BREAK.split(source[at - start : child.start_byte - start])))
        at = child.end_byte
        inner = nth(child, 0)
        if child.type == "jsx_expression" and (inner is None or inner.text in (b"' '", b'" "')):
            run += b" " * (inner is not None)
            parts += [each for each in child.named_children if each.is_extra]
            continue
        parts += [b"text " + run, child] if run else [child]
        run = b""
    return parts


_CANONICAL_FORMS: dict[str, Callable[[Node], _Form]] = {
    "parenthesized_expression": _parentheses,
    "parenthesized_type": _parenthesized_type,
    "string": _string,
    "number": _number,
    "comment": _comment,
    "formal_parameters": _parameters,
    "union_type": _combined_type,
    "intersection_type": _combined_type,
    "binary_expression": _binary,
    "array": _array,
    "array_pattern": _array,
    "new_expression": _new,
    "empty_statement": _empty,
    "jsx_element": _element,
}
