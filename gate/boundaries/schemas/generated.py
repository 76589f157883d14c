"""Tells which schema a file or a module was generated from.

`gen/boat_pb.ts` comes from `api/boat.proto` if its header says so or, failing that, because of its name.
"""

from __future__ import annotations

import re

from gate.boundaries.schemas.wanted import plain
from gate.boundaries.sides import Texts
from gate.languages.schema.entities import Schema
from gate.regex import lazy

_HEADER_LENGTH = 3_000
"""Characters. A licence may stand before the generator's note."""
_COMMENT = lazy(r"^[ \t]*(?://|#|/?\*).*", re.MULTILINE)
_SAYS_GENERATED = lazy(r"(?i)@generated|do not (?:edit|modify)|auto-?generated|generated (?:by|using|with)")
_SOURCE = lazy(r"(?i)(?:source:|from file|from protobuf file)\s+\"?([\w./-]+\.proto)\b")
_PROTO_OUTPUT = lazy(r"(.+?)(?:_grpc|_grpc_web)?(?:[._]pb2?|[._]connect(?:web)?)(?:_grpc|_service|\.gw|\.d)?\.\w+")
_GENERATORS = {
    "prisma": r"(?i)prisma",
    "openapi": r"(?i)openapi|swagger|orval|oapi-codegen|kubb|kiota",
    "graphql": r"(?i)graphql|gqlgen|genqlient|apollo|relay",
}
_GRAPHQL_TYPES = lazy(r"^export type Scalars = ", re.MULTILINE)
"""GraphQL Code Generator writes no header."""
_MODULE_WORDS = {
    "proto": {"pb", "pb2", "proto", "protos"},
    "prisma": {"prisma"},
    "openapi": {"openapi", "swagger"},
    "graphql": {"gql"},
}
_OUTPUT_FOLDERS = {"gen", "generated"}


def is_generated_from(texts: Texts, path: str, schema_path: str, dialect: str) -> bool:
    start = texts.text(path)[:_HEADER_LENGTH]
    header = "\n".join(_COMMENT.findall(start))
    if dialect != "proto":
        says_so = _SAYS_GENERATED.search(header) and re.search(_GENERATORS[dialect], header)
        return bool(says_so or (dialect == "graphql" and _GRAPHQL_TYPES.search(start)))
    if _SAYS_GENERATED.search(header) and (source := _SOURCE.search(header)):
        return f"/{schema_path}".endswith(f"/{source[1]}")
    named = _PROTO_OUTPUT.fullmatch(path.rpartition("/")[2])
    return named is not None and named[1] == _stem(schema_path)


def is_generated(texts: Texts, path: str) -> bool:
    """From anything. Such a file passes an entity on, and is no user of it."""
    start = texts.text(path)[:_HEADER_LENGTH]
    says_so = _SAYS_GENERATED.search("\n".join(_COMMENT.findall(start))) or _GRAPHQL_TYPES.search(start)
    return bool(says_so or _PROTO_OUTPUT.fullmatch(path.rpartition("/")[2]))


def may_be_output(module: str, schema: Schema, schema_path: str, dialect: str) -> bool:
    """Whether a module that is not in the repository may be what a build makes of a schema.

    `example.org/dock/api` is, under that `go_package`. `django.contrib.auth` is not, though it has a `User` too.
    """
    words = set(re.split(r"[\W_]+", module.lower()))
    if not words.isdisjoint({*_MODULE_WORDS[dialect], *_OUTPUT_FOLDERS}):
        return True
    if dialect != "proto":
        return module.startswith((".", "@/", "~/"))
    keys = ("package", "go_package", "java_package", "csharp_namespace")
    stated = [plain(schema.options.get(key, "").partition(";")[0]) for key in keys]
    return any(each and each in plain(module) for each in stated)


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]
