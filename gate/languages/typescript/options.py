"""Reads the keys of a destructured parameter, and the keys that a call or a JSX element passes for it.

`function Row({ id, compact = false })` has the option `compact`, and `<Row id={1} />` passes only `id`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.effect_syntax import Option, Parameter
from gate.languages.typescript.bindings import parameter_nodes
from gate.languages.typescript.log_statements import arguments_of
from gate.languages.typescript.syntax import bare, key_of
from gate.regex import lazy
from gate.syntax.nodes import child, children, nth, squeezed, text

_PASSED_UNSEEN = lazy(
    r"on[A-Z].*|children|ref|key|className|style|id|role|type|name|value|checked|disabled|href|tabIndex|title"
    r"|params|searchParams|constructor|toString|valueOf"
)
"""What a parent adds with `cloneElement` or `asChild`, what a router passes, and what every object inherits."""
_JOINS_CLASSES = ("clsx", "cn", "classNames", "classnames", "twMerge", "twJoin")


def new_options(old_function: Node, new_function: Node) -> Iterator[Option]:
    old = parameter_nodes(old_function)
    for position, parameter in enumerate(parameter_nodes(new_function)):
        pattern, is_new = _pattern(parameter), position >= len(old)
        default = parameter.child_by_field_name("value") or parameter.child_by_field_name("right")
        if pattern.type != "object_pattern" or (is_new and squeezed(default) != "{}"):
            continue
        if squeezed(default) not in ("", "{}"):
            continue  # A default such as `{ compact: true }` passes keys itself.
        known = () if is_new else [_key(each) for each in children(_pattern(old[position]))]
        entries = [each for each in children(pattern) if _key(each) not in known]
        if not all(_is_plain(each) and not _PASSED_UNSEEN.fullmatch(_key(each)) for each in entries):
            continue
        for entry in entries:
            key = _key(entry)
            stated = children(child(parameter.child_by_field_name("type"), "object_type"))
            optional = [each for each in stated if text(each.child_by_field_name("name")) == key and child(each, "?")]
            fallback = text(entry.child_by_field_name("right")) or "undefined"
            yield Option(position, key, Parameter(key, entry, None, fallback), [parameter] if is_new else optional)


def _pattern(parameter: Node) -> Node:
    return parameter.child_by_field_name("pattern") or parameter.child_by_field_name("left") or parameter


def _key(entry: Node) -> str:
    return key_of(entry.child_by_field_name("key") or entry.child_by_field_name("left") or entry)


def _is_plain(entry: Node) -> bool:
    return (entry.child_by_field_name("left") or entry).type == "shorthand_property_identifier_pattern"


def keys_passed(name: Node, position: int) -> set[str] | None:
    callee = name.parent if name.parent and name.parent.child_by_field_name("property") == name else name
    use = callee.parent
    if use is not None and use.type in ("jsx_opening_element", "jsx_self_closing_element"):
        attributes = use.children_by_field_name("attribute")
        is_spelled = position == 0 and all(each.type == "jsx_attribute" for each in attributes)
        return {text(nth(each, 0)) for each in attributes} if is_spelled else None
    arguments = arguments_of(use) if use is not None and use.children[0] == callee else None
    if arguments is None or any(each.type == "spread_element" for each in arguments):
        return None
    if position >= len(arguments):
        return set()
    given = bare(arguments[position])
    if given is None or given.type != "object":
        return None
    keys = [each.child_by_field_name("key") or each.child_by_field_name("name") or each for each in children(given)]
    is_spelled = all(each.type in ("property_identifier", "shorthand_property_identifier") for each in keys)
    return set(map(text, keys)) if is_spelled and "__proto__" not in map(text, keys) else None


def vanishes_if_false(node: Node) -> bool:
    """The `wide && <Hint />` in a `<div>` or a fragment, and the `wide && "w-full"` in `clsx(...)`.

    A component can count its children, so a `false` among those is seen.
    """
    parent = node.parent
    holder = parent.parent if parent is not None else None
    if parent is None or holder is None or node.type != "binary_expression" or not child(node, "&&"):
        return False
    if parent.type == "arguments":
        return text(holder.child_by_field_name("function")) in _JOINS_CLASSES
    tag = text(holder.children[0].child_by_field_name("name"))
    is_child = parent.type == "jsx_expression" and holder.type == "jsx_element"
    return is_child and re.fullmatch(r"([a-z][a-z\d]*)?", tag) is not None
