"""Recognises the macros of `log` and `tracing`, and reads their arguments, which are tokens and not expressions.

`info!(user = %user.id, "{} left", queue.len())` only reads. `info!("{:?}", queue.pop())` does more.
"""

from __future__ import annotations

import re
from functools import lru_cache

from tree_sitter import Node

from gate.regex import lazy
from gate.syntax.nodes import nth, squeezed, text
from gate.syntax.relatives import enclosing, inside

GETTERS = frozenset({
    "len", "is_empty", "is_some", "is_none", "is_ok", "is_err", "display", "to_string", "as_str", "as_ref", "clone",
    "elapsed", "as_secs", "as_millis",
})  # fmt: skip
_MACRO = lazy(r"(?:::)?((?:log|tracing)::)?(trace|debug|info|warn|error|log|event)")
_FROM_A_LOGGER = lazy(r"(pub(\(\w+\))?)?use(::)?(log|tracing)::")
_JUMPS = frozenset({"return", "break", "continue", "await", "yield", "mut"})
_LITERALS = ("string_literal", "raw_string_literal", "char_literal", "integer_literal", "float_literal")

# An argument, with `n` for each name, `0` for each literal, and `g` for each call of a getter.
_OPERAND = r"[&*!-]*[n0](::n|\.[n0g])*"
_VALUE = rf"{_OPERAND}(( as |[+*<>]|[=!<>]=|&&|\|\|){_OPERAND})*"
_ARGUMENT = lazy(rf"([n0](\.n)*(:[?%n])?[=:])?[?%]?{_VALUE}(:[?%])?|")


@lru_cache(maxsize=2)
def _sources_of_macros(file: Node | None) -> list[Node]:
    """Each log statement on the two sides of a file asks."""
    return list(inside(file, "macro_definition", "use_declaration"))


def is_log(call: Node) -> bool:
    """A bare `error!` is one if it has a message, and the file neither defines it nor imports it from elsewhere."""
    if call.type == "macro_invocation" and squeezed(nth(call, 0)) in ("eprintln", "eprint"):
        return True
    found = _MACRO.fullmatch(squeezed(nth(call, 0))) if call.type == "macro_invocation" else None
    if found is None or found[1]:
        return found is not None
    name, is_imported = found[2], False
    for each in _sources_of_macros(enclosing(call, "source_file")):
        if each.type == "macro_definition":
            if text(each.child_by_field_name("name")) == name:
                return False
        elif re.search(rf"\b{name}\s*[,;}}]", text(each)):
            if not _FROM_A_LOGGER.match(squeezed(each)):
                return False
            is_imported = True
    return is_imported or any(inside(call, "string_literal"))


def only_reads(arguments: Node) -> bool:
    """No call but of a getter, no `?`, and nothing that may panic, as an index or a division does."""
    shape = "".join(_shape(token) for token in arguments.children[1:-1] if not token.is_extra)
    return all(_ARGUMENT.fullmatch(each) for each in re.split("[,;]", shape))


def _shape(token: Node) -> str:
    word = text(token)
    if token.type in _LITERALS:
        return "0"
    if token.type == "token_tree":
        return "" if word == "()" and text(token.prev_sibling) in GETTERS else "()"
    if word == "as":
        return " as "
    if word in _JUMPS or not word.removeprefix("r#").isidentifier():
        return word
    return "g" if word in GETTERS and text(token.next_sibling) == "()" else "n"
