"""The users of some entities, by every way in which code can name one.

users_of([<schema.prisma::Boat.berth>], catalogue)
# {"schema.prisma::Boat.berth": [User("boats.ts::moored", 6, ...)]}
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from gate.boundaries.schemas import generated, graphql_operations, prisma_queries
from gate.boundaries.schemas.catalogue import Catalogue
from gate.boundaries.schemas.named_uses import NamedUses
from gate.boundaries.schemas.openapi_requests import OperationUses
from gate.boundaries.schemas.wanted import Identity, Wanted
from gate.boundaries.sides import Code
from gate.facts.file import IMPORTS
from gate.index.graph import Graph, GraphNode
from gate.model import name_of
from gate.proofs.boundaries import User
from gate.proofs.files import File
from gate.resolve.link import IMPORTED

_DOUBTS = {"prisma": "Prisma's generated client is not read", "graphql": "the operation may be for another server"}


def users_in(graph: Graph, node: GraphNode) -> list[User]:
    """Of one entity of a snapshot."""
    code = Code(graph)
    dialect = next(source.dialect.name for source in graph.facts([node.path]))
    around = name_of(node.id).removesuffix(node.name).split(".")[:-1]
    wanted = Wanted(Identity(node.id, node.path, dialect, (*around, node.name), node.kind, node.signature))
    return users_of([wanted], Catalogue(code))[node.id]


def users_of(entities: Sequence[Wanted], catalogue: Catalogue) -> dict[str, list[User]]:
    code, search, operations = catalogue.head, _Search(catalogue), OperationUses(catalogue)
    patterns = {each.id: _patterns(each) for each in entities}
    paths = code.spelling(sorted({pattern for listed in patterns.values() for pattern in listed}))
    files = code.files(path for path in paths if not generated.is_generated(code, path))
    words = {file.path: " ".join(set(re.findall(r"\w+", code.text(file.path)))) for file in files}
    found = {}
    for each in entities:
        spelled, named = re.compile(rf"(?:{'|'.join(patterns[each.id]) or '(?!)'})\b"), NamedUses(each, catalogue)
        users = [
            user
            for file in files
            if spelled.search(words[file.path])
            for user in (*search.in_queries(each, file), *(named.in_file(file) if file.family != "schema" else ()))
        ]
        users += operations.of(each) if each.dialect == "openapi" else ()
        found[each.id] = _without_repeats(users, each)
    return found


def _patterns(wanted: Wanted) -> list[str]:
    is_model = wanted.dialect == "prisma" and not wanted.is_member
    return [*wanted.patterns, *[wanted.name[:1].lower() + wanted.name[1:]] * is_model]


def _without_repeats(users: Sequence[User], wanted: Wanted) -> list[User]:
    """One a line. Where a file imports a type that is gone, the import stands for its uses."""
    importing = {user.symbol for user in users if user.kind == IMPORTS and user.doubt}
    first: dict[tuple[str, int], User] = {}
    for user in sorted(users, key=lambda each: -each.confidence):
        is_told = user.kind != IMPORTS and user.symbol.partition("::")[0] in importing and user.name == wanted.name
        first.setdefault((user.symbol, user.line), user._replace(doubt=None) if is_told else user)
    return list(first.values())


def creations_without(field: Wanted, catalogue: Catalogue) -> Iterator[User]:
    """The calls of Prisma Client that make a record from a literal which lacks a field."""
    code, models = catalogue.head, catalogue.members("prisma")
    paths = code.spelling([field.owner[:1].lower() + field.owner[1:]]) if field.owner.isidentifier() else []
    for file in code.files(path for path in paths if not generated.is_generated(code, path)):
        source = code.text(file.path)
        made = prisma_queries.creations(source, file.path.endswith("x"), models) if file.family == "typescript" else ()
        for model, keys, line in made:
            if model == field.owner and field.name not in keys:
                yield User(file.symbol_at(line), line, field.name, IMPORTED, doubt=_DOUBTS["prisma"])


class _Search:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._named = cache(self._named_in)

    def in_queries(self, wanted: Wanted, file: File) -> Iterator[User]:
        """The uses that only the schema's own types lead to: Prisma's arguments, and GraphQL's selections."""
        if wanted.dialect not in _DOUBTS:
            return
        has_twin = any(each.path == wanted.names for each in self._catalogue.namesakes(wanted))
        lost_arguments = _arguments(wanted.old_signature) - _arguments(wanted.signature)
        for path, line in self._named(wanted.dialect, file):
            is_lost_argument = path[:-1] == wanted.names and len(path) == 3 and path[-1] in lost_arguments
            if path == wanted.names or is_lost_argument:
                doubt = _DOUBTS[wanted.dialect] if (wanted.is_gone or is_lost_argument) and not has_twin else None
                yield User(file.symbol_at(line), line, path[-1], IMPORTED, doubt=doubt)

    def _named_in(self, dialect: str, file: File) -> list[tuple[tuple[str, ...], int]]:
        """An argument comes before its field, so that of the two on one line it is the one that is kept."""
        source, types = self._catalogue.head.text(file.path), self._catalogue.members(dialect)
        if dialect == "graphql":
            roots = {key: name for schema in self._catalogue.schemas(dialect) for key, name in schema.options.items()}
            is_document = file.path in self._catalogue.paths(dialect)
            found = set(graphql_operations.named_in(source, is_document, types, roots))
        elif file.family == "typescript" and re.search(rf"Prisma\.|\.\s*({prisma_queries.OPERATION})\b", source):
            found = prisma_queries.named_in(source, file.path.endswith("x"), types)
        else:
            found = set()
        return sorted(found, key=lambda each: (each[1], -len(each[0]), each[0]))


def _arguments(signature: str) -> set[str]:
    return set(re.findall(r"(\w+):", signature.partition("(")[2]))
