"""Reads an OpenAPI or Swagger document, in YAML or JSON.

`components.schemas.Boat` is the entity `Boat`, and its properties are `Boat.berth` and so on. An operation is named
by its `operationId`, or else as `GET /boats/{key}`.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from gate.facts.file import Kind
from gate.languages.schema.entities import Entity, Schema, Word
from gate.regex import lazy

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_DOCUMENTATION = ("description", "summary", "title", "example", "examples", "externalDocs")
_NAMED_BY_USERS = ("properties", "headers", "default", "const", "enum")
"""In these, `description` is the name of a field, and no documentation."""
_SHARED_PARTS = ("parameters", "responses", "requestBodies", "headers")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ESCAPED_SURROGATE = lazy(r"\\u[dD][89a-fA-F]")
"""JSON writes an emoji as two of these, which YAML refuses."""
_TOO_DEEP = lazy(r"(?:[\[{]\s*|- ){200}")
"""libyaml's composer recurses in C, where an overflow ends the process."""


def read(source: str) -> Schema:
    if _TOO_DEEP.search(source):
        raise RecursionError
    is_json = source.lstrip().startswith("{")
    try:
        root = yaml.compose(_ESCAPED_SURROGATE.sub("%ud8", source.replace("\t", " ")) if is_json else source, _LOADER)
    except yaml.YAMLError:
        return Schema(unread=[(1, source.count("\n") + 1)])
    return _Reader().read(root) if _get(root, "openapi") or _get(root, "swagger") else Schema()


def _items(node: Node | None) -> list[tuple[ScalarNode, Node]]:
    pairs = node.value if isinstance(node, MappingNode) else []
    return [(key, value) for key, value in pairs if isinstance(key, ScalarNode)]


def _get(node: Node | None, name: str) -> Node | None:
    return next((value for key, value in _items(node) if key.value == name), None)


def _list(node: Node | None) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else []


def _text(node: Node | None) -> str:
    return str(node.value) if isinstance(node, ScalarNode) else ""


def _word(node: Node, text: str) -> Word:
    return Word(text.replace("::", ":"), node.start_mark.line + 1, node.start_mark.column)


def _last_line(node: Node) -> int:
    """A block ends where the next one starts, so its last line is that of its last value."""
    while not isinstance(node, ScalarNode) and node.value and not getattr(node, "flow_style", False):
        last = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
        if last.start_mark.index <= node.start_mark.index:  # An alias.
            break
        node = last
    return int(node.end_mark.line + bool(node.end_mark.column))


class _Reader:
    def __init__(self) -> None:
        self._schema = Schema()
        self._digests: dict[tuple[int, bool], str] = {}
        """By node, since aliases can make a small document a huge tree."""

    def read(self, root: Node | None) -> Schema:
        components = _get(root, "components")
        for key, node in [*_items(_get(components, "schemas")), *_items(_get(root, "definitions"))]:
            self._type(key, node)
        for part in _SHARED_PARTS:
            for key, node in [*_items(_get(components, part)), *_items(_get(root, part))]:
                self._add((), key, node, f"{part}: {key.value}", "type").contract = [self._digest(node)]
        for url, item in _items(_get(root, "paths")):
            for method, node in _items(item):
                if method.value in _METHODS:
                    self._operation(url.value, method, node, _get(item, "parameters"))
        server = next(
            (_text(_get(each, "url")) for each in _list(_get(root, "servers"))), _text(_get(root, "basePath"))
        )
        self._schema.options["base"] = re.sub(r"^[^/]*//[^/]*", "", server).rstrip("/")
        self._schema.settings = [
            self._digest(root, skipped=("paths", "components", "definitions", "info", "tags", *_SHARED_PARTS)),
            self._digest(components, skipped=("schemas", *_SHARED_PARTS)),
        ]
        return self._schema

    def _add(
        self, around: tuple[str, ...], key: Node, node: Node, signature: str, kind: Kind, name: str = ""
    ) -> Entity:
        word = _word(key, name or _text(key) or '""')
        entity = Entity((*around, word.text), kind, word, max(word.line, _last_line(node)), signature)
        entity.mentions = [] if kind == "struct" else list(_references(node, set()))
        self._schema.entities.append(entity)
        return entity

    def _type(self, key: ScalarNode, node: Node) -> None:
        parts = [node, *_list(_get(node, "allOf"))]
        properties = [pair for part in parts for pair in _items(_get(part, "properties"))]
        owner = self._add((), key, node, key.value, "struct" if properties else "type")
        if properties:
            owner.mentions = [each for part in parts[1:] if _get(part, "$ref") for each in _references(part, set())]
        owner.contract = [self._digest(part, skipped=("properties", "required", "allOf")) for part in parts]
        required = {_text(each) for part in parts for each in _list(_get(part, "required"))}
        for name, value in properties:
            field = self._add(owner.path, name, value, "", "field")
            field.holds = field.mentions[0].text if field.mentions else ""
            shown = _text(_get(value, "type")) or field.holds or "any"
            field.signature = f"{name.value}{'' if name.value in required else '?'}: {shown}"
            field.contract = [self._digest(value), str(name.value in required)]

    def _operation(self, url: str, method: ScalarNode, node: Node, shared: Node | None) -> None:
        request = f"{method.value.upper()} {url}"
        entity = self._add((), method, node, request, "function", _text(_get(node, "operationId")) or request)
        entity.contract = [request, self._digest(node, skipped=("operationId",)), self._digest(shared)]
        entity.mentions += _references(shared, set())
        answers = [value for code, value in _items(_get(node, "responses")) if code.value.startswith("2")]
        entity.holds = next((word.text for each in answers for word in _references(each, set())), "")
        entity.is_recognisable = True

    def _digest(self, node: Node | None, is_users: bool = False, skipped: tuple[str, ...] = ()) -> str:
        """Equal for nodes that differ only in documentation, layout and the order of keys."""
        if node is None or isinstance(node, ScalarNode):
            return _text(node)
        known = None if skipped else self._digests.get((id(node), is_users))
        if known is None:
            kept = [(key.value, value) for key, value in _items(node) if key.value not in skipped]
            parts = sorted(
                (key, self._digest(value, not is_users and key in _NAMED_BY_USERS))
                for key, value in kept
                if is_users or key not in _DOCUMENTATION
            )
            listed = [self._digest(each) for each in _list(node)]
            known = hashlib.blake2b(ascii((parts, listed)).encode(), digest_size=12).hexdigest()
            if not skipped:
                self._digests[id(node), is_users] = known
        return known


def _references(node: Node | None, seen: set[int]) -> Iterator[Word]:
    """The entities of this document that a node names by `$ref`."""
    if node is None or id(node) in seen:
        return
    seen.add(id(node))
    for key, value in _items(node):
        if key.value == "$ref" and (found := re.match(r"#/(?:components/)?\w+/([^/]+)", _text(value))):
            yield _word(value, found[1])
        elif key.value not in ("example", "examples"):
            yield from _references(value, seen)
    for each in _list(node):
        yield from _references(each, seen)
