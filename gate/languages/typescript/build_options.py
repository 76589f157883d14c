"""Publishes the options with which a build tool's configuration says where files are. A pack says whose they are.

`alias: { "@": path.resolve(__dirname, "src") }` gives the patterns `@` and `@/*`, as tsconfig.json would spell them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import BUNDLED_FROM
from gate.languages.typescript.objects import split_member
from gate.languages.typescript.syntax import bare, key_of, last_word, literal
from gate.languages.typescript.written_paths import constant, written_path
from gate.packages.conventions import setting_name
from gate.regex import lazy
from gate.syntax.nodes import children, nth, text

_MAPPINGS = ("alias", "resolveAlias", "moduleNameMapper")
_FOLDERS = ("srcDir", "dirs")
_SWITCHES = ("pathPrefix",)
_OPTIONS = [lazy(rb"%b\b" % key.encode()) for key in (*_MAPPINGS, *_FOLDERS, *_SWITCHES)]
"""One pattern for each, since a search for a fixed word is many times faster than one for a choice."""
_ENTRY = lazy(rb"%b\b" % BUNDLED_FROM.encode())
"""Too common a word to look at in every file."""
_ANY_TEXT = lazy(r"\(\.[*+]\??\)")


def publish_options(cx: TypeScriptContext) -> None:
    options: dict[str, list[str]] = {}
    wanted = [*_OPTIONS, _ENTRY] if b"defineConfig" in cx.source else _OPTIONS
    for found in (found for option in wanted for found in option.finditer(cx.source)):
        key, word = found[0].decode(), cx.root.named_descendant_for_byte_range(*found.span())
        if word is None or word.parent is None or text(word) != key:
            continue
        values: list[str]
        if key in _SWITCHES:
            values = [each for each in ("true", "false") if text(_value_of(cx.root, word)) == each]
        elif key in (*_FOLDERS, BUNDLED_FROM):
            given = _value_of(cx.root, word)
            listed = children(given) if given is not None and given.type == "array" else [given]
            values = [path for each in listed if (path := written_path(cx.root, each))]
        else:
            values = [entry for pair in _pairs_at(cx.root, word, key) for entry in _entries(cx.root, *pair, key)]
        options.setdefault(key, []).extend(values)
    for key, values in options.items():
        if values:
            cx.declare(setting_name(key), "setting", data=list(dict.fromkeys(values)))


def _value_of(root: Node, word: Node) -> Node | None:
    """`value` in `{ word: value }`, `config.word = value`, or `const word = value` before `{ word }`."""
    holder = word.parent.parent if word.parent is not None and word.type == "string_fragment" else word.parent
    if word.type == "shorthand_property_identifier":
        return _followed(root, word)
    if holder is not None and holder.type == "pair" and key_of(nth(holder, 0)) == text(word):
        return _followed(root, holder.child_by_field_name("value"))
    outer = holder.parent if holder is not None and holder.type == "member_expression" else None
    if outer is not None and outer.type == "assignment_expression" and nth(outer, 0) == holder:
        return _followed(root, outer.child_by_field_name("right"))
    return None


def _followed(root: Node, node: Node | None) -> Node | None:
    node = bare(node)
    return bare(constant(root, text(node))) if node is not None and node.type.endswith("identifier") else node


def _pairs_at(root: Node, word: Node, key: str) -> Iterator[tuple[Node, Node | None]]:
    """What is to be replaced and what replaces it, for each alias that is given where `word` stands."""
    given = _value_of(root, word)
    for member in children(given) if given is not None and given.type == "object" else ():
        name, target = split_member(member)
        if name is not None:
            yield name, target
    for item in children(given) if given is not None and given.type == "array" else ():
        parts = {key_of(name): value for name, value in map(split_member, children(item)) if item.type == "object"}
        if (name := parts.get("find")) is not None:
            yield name, parts.get("replacement")
    # `alias["@"] = target`, and `alias.set("@", target).set(...)`.
    step = word.parent if word.type == "property_identifier" else None
    while step is not None and (outer := step.parent) is not None and nth(outer, 0) == step:
        if outer.type == "assignment_expression" and last_word(step) != key and (name := nth(step, -1)) is not None:
            yield name, outer.child_by_field_name("right")
        elif outer.type == "call_expression" and last_word(step) == "set":
            args = children(outer.child_by_field_name("arguments"))
            yield from [(args[0], args[1])] if len(args) == 2 else []
        step = outer


def _entries(root: Node, name: Node, given: Node | None, key: str) -> Iterator[str]:
    """Each a pattern, with its targets on the following lines."""
    listed = children(given) if given is not None and given.type == "array" else [given]
    targets = [path.removeprefix("<rootDir>") for each in listed if (path := written_path(root, each)) is not None]
    if name.type == "regex":
        patterns = _of_expression(text(name.child_by_field_name("pattern")))
    elif key == "moduleNameMapper":
        patterns = _of_expression(key_of(name).replace("\\\\", "\\"))
    else:
        patterns = _of_name(literal(name) or key_of(name))
    for pattern, rest in patterns if targets else ():
        yield "\n".join([pattern, *[re.sub(r"\$1", "*", target) + rest for target in targets]])


def _of_name(name: str) -> list[tuple[str, str]]:
    """The patterns for one alias, each with what it adds to the target. To webpack, `vue$` is only `vue` itself."""
    if name.endswith("/"):
        return [(f"{name}*", "/*")]
    if "*" in name or (name.endswith("$") and len(name) > 1):
        return [(name.removesuffix("$"), "")]
    return [(name, ""), (f"{name}/*", "/*")] if name else []


def _of_expression(expression: str) -> list[tuple[str, str]]:
    """The same for a regular expression, if a pattern with one `*` can say it: `^@/(.*)$` is `@/*`."""
    pattern = _ANY_TEXT.sub("\0", expression.removeprefix("^").removesuffix("$"))
    if re.search(r"[*+?|()\[\]{}]|\\\w", pattern) or pattern.count("\0") > 1:
        return []
    pattern = pattern.replace("\\", "").replace("\0", "*")
    return [(pattern, "")] if "*" in pattern or expression.endswith("$") else [(f"{pattern}*", "/*")]
