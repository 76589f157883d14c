"""Schemas: how their entities become symbols, and how one entity finds another.

`LANGUAGE.read(b"model Boat {\\n  berth Int\\n}", "prisma")` gives facts with the symbols `Boat` and `Boat.berth`.

The code that uses an entity is no reference of the index: `gate.boundaries.schemas` finds it when it is asked for.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from importlib import import_module

from gate.facts import exprs as x
from gate.facts.file import FILE, TYPE_KINDS, USES, WEAK, Decl, Facts, Fingerprint, Ref, Scope, Symbol
from gate.languages.generated import Missing, Tree
from gate.languages.language import Language
from gate.languages.schema.entities import Entity, Schema
from gate.packages.paths import closest
from gate.regex import lazy
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Modules, Semantics
from gate.resolve.values import Site
from gate.syntax.fingerprints import Fingerprinter

_IMPORT = lazy(r"""^\s*import\s+(?:\w+\s+)?["']([^"']+)""", re.MULTILINE)


class _SchemaModules(Modules):
    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        """Two services may each have a copy of one schema."""
        return closest(decls, site.path)


class Schemas(Language):
    family = "schema"
    semantics = Semantics(family, modules=_SchemaModules())

    def extract(self, source: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
        schema = read_schema(source, dialect)
        facts = Facts([Symbol("", "", "file", 1, source.count("\n") + 1)], unread=sorted(set(schema.unread)))
        facts.gap = f"syntax error on line {facts.unread[0][0]}" if facts.unread else ""
        top = Scope(FILE if dialect == "openapi" else _table(dialect, schema.options.get("package", "")))
        places: dict[str, int] = {"": 0}
        parts: list[list[Entity]] = [[]]
        for entity in schema.entities:
            qualified, scope = ".".join(entity.path), _scope(top, entity.path[:-1])
            # `extend type Query` may stand twice in a file, and is one symbol.
            at = places.setdefault(qualified, len(facts.symbols))
            if at == len(facts.symbols):
                facts.symbols.append(_symbol(entity, places[".".join(entity.path[:-1])]))
                members = f"{FILE}{qualified}" if entity.kind in TYPE_KINDS else ""
                facts.decls.append(
                    Decl(scope.table, entity.path[-1], entity.kind, scope, members=members, symbol=qualified)
                )
                parts.append([])
            parts[at].append(entity)
            for word in entity.mentions:
                named = _proto_type(word.text) if dialect == "proto" else x.Name(word.text, x.TYPE)
                # A GraphQL type may also be declared in a string of the code, so a missing one is only a suspect.
                facts.refs.append(Ref(at, USES, named, scope, word.line, word.column, guarded=dialect == "graphql"))
        if fingerprinter is not None:
            facts.fingerprints = [Fingerprint(b"", _digest(schema.settings), 0), *map(_fingerprint, parts[1:])]
        return facts

    def is_generated(self, missing: Missing, tree: Tree) -> bool:
        """A protobuf file may import its types from another repository."""
        imports = [each for each in _IMPORT.findall(tree.text(missing.used_in)) if not each.startswith("google/")]
        return any(not any(f"/{path}".endswith(f"/{each}") for path in tree.paths) for each in imports)


LANGUAGE = Schemas()


def read_schema(source: str, dialect: str) -> Schema:
    schema: Schema = import_module(f"gate.languages.schema.{dialect}").read(source)
    return schema


def _table(dialect: str, package: str) -> str:
    return f"schema|{dialect}|{package}"


def _scope(top: Scope, around: tuple[str, ...]) -> Scope:
    return Scope(f"{FILE}{'.'.join(around)}", _scope(top, around[:-1])) if around else top


def _symbol(entity: Entity, parent: int) -> Symbol:
    name = entity.name
    # No use of a schema depends on the order of its fields, and a WEAK field has no place in a layout.
    symbol = Symbol(".".join(entity.path), name.text, entity.kind, name.line, entity.end_line, parent, WEAK)
    symbol.signature, symbol.places = entity.signature, ((name.line, name.column),)
    return symbol


def _proto_type(name: str) -> x.Expr:
    """By convention a package is in lower case: `dock.v1.Boat.Kind` is `Boat.Kind` of `dock.v1`."""
    words = name.strip(".").split(".")
    start = next((at for at, word in enumerate(words) if not word[:1].islower()), len(words) - 1)
    package = ".".join(words[:start])
    found: x.Expr = x.Name(words[0], x.TYPE)
    if package:
        found = x.Attr(x.Table(_table("proto", package)), words[start], x.TYPE)
    for word in words[start + 1 :]:
        found = x.Attr(found, word, x.TYPE)
    return found


def _fingerprint(parts: Sequence[Entity]) -> Fingerprint:
    signature = _digest([text for each in parts for text in each.contract])
    body = _digest([text for each in parts for text in each.settings])
    return Fingerprint(signature, body, int(parts[0].is_recognisable), (signature, body))


def _digest(texts: Sequence[str]) -> bytes:
    return hashlib.blake2b(ascii(texts).encode(), digest_size=12).digest()
