"""Puts a value's type into words, for a message.

A list of carts or null is "`list<Cart> | null`", and the string `"dot"` is itself.
"""

from __future__ import annotations

from gate.resolve.literals import texts_of
from gate.resolve.values import NULL, Class, External, Function, Instance, Lambda, Record, Tuple, Union, Value, Variable

_MAX_LISTED = 6
_MAX_DEPTH = 2


def type_name(value: Value, with_strings: bool = True) -> str:
    """Without `with_strings`, `"dot"` is just a string."""
    return f"`{_spelled(value, with_strings, 0)}`"


def _spelled(value: Value, with_strings: bool, depth: int) -> str:
    def each(values: tuple[Value, ...], separator: str = ", ") -> str:
        return _listed([_spelled(one, with_strings, depth + 1) for one in values], separator)

    if depth > _MAX_DEPTH:
        return "..."
    if with_strings and (texts := texts_of(value)):
        return _listed(['"' + text.replace("`", "'") + '"' for text in sorted(texts)], " | ")
    if isinstance(value, Instance | External):
        name = value.name if isinstance(value, External) else value.type.name if value.type.decls[0].name else "{...}"
        if name == "*" and value.args:
            return f"{each(value.args)}*"
        name = name.strip("_${}") or name if isinstance(value, External) or value.type.standard else name
        return f"{name}<{each(value.args)}>" if value.args and name != "{...}" else name
    if type(value) is Union:
        return _listed([_spelled(one, with_strings, depth) for one in value.options], " | ")
    if type(value) is Tuple:
        return f"({each(value.items)})"
    if type(value) is Record:
        return f"{{ {_listed(list(value.names), ', ')} }}"
    if type(value) is Lambda:
        return f"({each(value.params)}) => {each((value.returns,))}"
    if type(value) is Class:
        return f"type<{each((value.instance,))}>"
    if type(value) is Variable:
        return _spelled(value.bound, with_strings, depth) if value.name == "Self" else value.name
    return "null" if value is NULL else "function" if type(value) is Function else "?"


def _listed(words: list[str], separator: str) -> str:
    return separator.join(words if len(words) <= _MAX_LISTED else [*words[:_MAX_LISTED], "..."])
