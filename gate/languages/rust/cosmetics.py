"""What a fingerprint leaves out: all that rustfmt may change, and documentation.

`|a| { a + 1 }` has the fingerprint of `|a| a + 1`, but `(a,)` does not have that of `(a)`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from gate.languages.rust import standard, tokens
from gate.languages.rust.attributes import Attributes, attribute_name
from gate.languages.rust.syntax import macro_arguments, macro_name
from gate.regex import lazy
from gate.syntax.nodes import children, nth

_Replacement = Sequence[Node | bytes]
_JUMPS = ("return_expression", "break_expression", "continue_expression")
_LOOPS = ("for_expression", "while_expression")
_ARMS_AND_CLOSURES = ("match_arm", "closure_expression")
_STRINGS = ("string_literal", "raw_string_literal")
_REPETITIONS = ("token_repetition", "token_repetition_pattern")
_ESCAPE = lazy(rb"\\(?:(\n[ \t\n\r]*)|.)")
_LIST_MACROS = standard.EVALUATING_MACROS | {"json"}
"""They are known to read a trailing comma and parentheses as the language does. Any other may match on them."""


def canonical(node: Node) -> _Replacement | None:
    kind = node.type
    if kind in ("attribute_item", "inner_attribute_item"):
        return [] if attribute_name(node) == "doc" and b"hidden" not in (node.text or b"") else None
    if kind in ("where_clause", "type_arguments") and not children(node):
        return []
    if kind == "empty_statement":
        return [b";"] if _drops_a_value(node) else []
    if kind in _STRINGS:
        return [_string(node)]
    if kind == "parenthesized_expression":
        return None if _calls_a_field(node) else children(node)
    if kind in ("tuple_pattern", "tuple_type") and _is_tuple_of_one(node):
        return [b"tuple of one", *children(node), b"end"]
    if kind in _REPETITIONS:
        return _repetition(node)
    if kind == "expression_statement":
        return children(node) if _semicolon_is_optional(node) else None
    if kind == "block":
        inner = children(node)
        sole = len(inner) == 1 and (inner[0].type != "expression_statement" or _semicolon_is_optional(inner[0]))
        return inner if sole and _is_layout_block(node) else None
    if kind == "array_expression" and node.child_by_field_name("length") is not None:
        return [b"repeat", *children(node), b"end"]
    if kind == "or_pattern" and node.children[0].type == "|":
        return children(node)
    if kind == "or_pattern":
        return [part for each in children(node) for part in (each, b"|")][:-1]
    if kind == "extern_modifier" and not children(node):
        return [b"extern", b'"C"']
    if kind == "extern_modifier":
        return [b"extern", children(node)[0].text or b""]
    if kind == "macro_invocation":
        return _invocation(node)
    if kind == "token_tree" and node.parent is not None and node.parent.type == "macro_rule":
        code = tokens.as_block(node)
        return _tokens(node) if code is None else [code]
    if kind in ("token_tree", "token_tree_pattern"):
        return _tokens(node)
    return None


def _string(node: Node) -> bytes:
    """`r"a\b"` is `"a\\b"`, and a line that ends in a backslash goes on after the next one's indentation."""
    prefix, _, rest = (node.text or b"").replace(b"\r\n", b"\n").partition(b'"')
    content = rest.rpartition(b'"')[0]
    if node.type == "raw_string_literal":
        prefix, content = prefix.rstrip(b"r#"), content.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    return prefix + b'"' + _ESCAPE.sub(lambda found: b"" if found[1] else found[0], content)


def _calls_a_field(node: Node) -> bool:
    """`(job.run)()` calls the field, and `job.run()` the method."""
    inner, parent = nth(node, 0), node.parent
    if inner is None or inner.type not in ("field_expression", "generic_function"):
        return False
    while parent is not None and parent.type == "parenthesized_expression":
        parent = parent.parent
    return parent is not None and parent.type == "call_expression"


def _drops_a_value(semicolon: Node) -> bool:
    """A block that ends in `match a { .. };` gives `()`."""
    block = semicolon.parent
    if block is None or block.type != "block":
        return False
    statements = children(block)
    if len(statements) < 2 or statements[-1] != semicolon:
        return False
    last = statements[-2]
    if last.type == "expression_statement":
        return last.children[-1].type != ";" and last.children[0].type not in _LOOPS
    return last.type == "macro_invocation"


def _is_tuple_of_one(node: Node) -> bool:
    """Whether the comma in `(a,)` is all that makes it a tuple."""
    parts = [child.type for child in node.children if not child.is_extra]
    return parts[0] == "(" and parts.count(",") == 1 and parts[-2] == ","


def _repetition(node: Node) -> _Replacement:
    """The grammar has no node for the separator in `$($x)&&*`."""
    parts = _significant(node)
    end = max((at for at, part in enumerate(parts) if part.type == ")"), default=0)
    after = (node.text or b"")[parts[end].end_byte - node.start_byte :]
    return [*map(_token, parts[: end + 1]), b"".join(after.split())]


def _semicolon_is_optional(statement: Node) -> bool:
    """Whether a statement means the same with or without its semicolon."""
    inner = nth(statement, 0)
    return statement.children[-1].type != ";" or (inner is not None and inner.type in _JUMPS + _LOOPS)


def _is_layout_block(block: Node) -> bool:
    """Whether the braces around an arm or a closure's body are there for layout."""
    parent = block.parent
    while parent is not None and parent.type in ("block", "expression_statement") and len(children(parent)) == 1:
        parent = parent.parent
    return parent is not None and parent.type in _ARMS_AND_CLOSURES


def _invocation(node: Node) -> _Replacement | None:
    tree, path = macro_arguments(node), node.child_by_field_name("macro")
    if tree is None or path is None:
        return None
    name = macro_name(node)
    code = tokens.as_match(tree) if name.endswith("matches") else None
    code = code or (None if name in ("stringify", "quote", "quote_spanned") else tokens.as_expressions(tree))
    if code is None:
        return None
    return [path, b"!", code] if _takes_a_list(name) else [path, b"!", code, b"".join(_punctuation(tree))]


def _takes_a_list(macro: str) -> bool:
    return macro.endswith("matches") or (macro in _LIST_MACROS and macro != "stringify")


def _punctuation(tree: Node) -> Iterator[bytes]:
    """What parsing a macro's arguments loses, and its rules can see: `m!((a))` and `m!(a,)` are not `m!(a)`."""
    parts = _significant(tree)[1:-1]
    yield b"," if parts and parts[-1].type == "," else b""
    stack = parts[::-1]
    while stack:
        part = stack.pop()
        if part.type == "token_tree":
            inner = _significant(part)
            if inner[0].type == "(" and not (len(inner) == 3 and (inner[1].text or b"").startswith(b"(")):
                yield b"("
            stack += inner[-2:0:-1]
        elif part.is_named:
            yield b"."


def _significant(tree: Node) -> list[Node]:
    """A token that the grammar does not know, such as `~`, is an error node, which it takes for an extra."""
    return [child for child in tree.children if not child.is_extra or child.is_error]


def _token(part: Node) -> Node | bytes:
    return part if part.is_named and not part.is_error else b"".join((part.text or b"").split())


def _tokens(tree: Node) -> _Replacement:
    """Here commas and semicolons have no tree to speak for them."""
    parts = _significant(tree)
    if len(parts) > 2 and parts[-2].type == "," and _trailing_comma_is_optional(tree):
        del parts[-2]
    return [_token(part) for part in parts]


def _trailing_comma_is_optional(tree: Node) -> bool:
    """Whether the trailing comma among these tokens ends a list of the language's, and not a pattern or a 1-tuple."""
    before = tree.prev_sibling
    follows_a_name = before is not None and (before.type in ("identifier", "metavariable", "!", ">", "token_tree"))
    if tree.type == "token_tree_pattern" or (_is_tuple_of_one(tree) and not follows_a_name and not _is_attribute(tree)):
        return False
    group: Node | None = tree
    while group is not None and group.type.startswith("token_"):
        bang = group.prev_sibling
        if bang is not None and bang.type == "!" and (name := bang.prev_sibling) is not None and name.is_named:
            return _takes_a_list((name.text or b"").decode().rpartition(":")[2])
        group = group.parent
    return True


def _is_attribute(tree: Node) -> bool:
    return tree.parent is not None and tree.parent.type == "attribute"


def derives(attributes: Attributes) -> Iterator[str]:
    """Derives mean the same in any order, and in one list or several, but see only what macros above them leave."""
    macros = 0
    for node in attributes.nodes:
        if attribute_name(node) != "derive":
            macros += Attributes([node]).is_macro
            continue
        listed = token_text(nth(nth(node, 0), -1))[1:-1].replace(" ", "").split(",")
        yield from (f"derive {path} {macros}" for path in listed if path)


def token_text(node: Node | None) -> str:
    """The tokens of a node on one line, without comments and trailing commas."""
    found: list[str] = []
    stack = [node] if node is not None else []
    while stack:
        each = stack.pop()
        if each.type in _STRINGS:
            found.append(_string(each).decode())
        elif each.child_count:
            parts = _significant(each)
            last = -1 if each.type == "where_clause" else -2
            if (
                len(parts) > 2
                and parts[last].type == ","
                and not (each.type == "tuple_type" and _is_tuple_of_one(each))
            ):
                del parts[last]
            stack += reversed(parts)
        else:
            found.append((each.text or b"").decode())
    return " ".join(found)
