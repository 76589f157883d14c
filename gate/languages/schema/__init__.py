"""Schemas: protobuf, Prisma, GraphQL and OpenAPI. `language.py` says how they are read.

`boat.proto` is one by its name. `api.yaml` is one if it says `openapi: 3.1.0`, and is not parsed otherwise.
"""

from gate.languages.family import Family, TemplateRule

_LARGE_DOCUMENTS = r"(?i)api|swagger|spec"
_IN_YAML = rb"""(?:\A(?:\xef\xbb\xbf)?|\n)["']?(?:openapi["']?: *["']?3|swagger["']?: *["']?2)\."""
_FROM_PROTOBUF = rb"# Generated with protoc"
"""Such a document only repeats its `.proto` files."""
_IN_JSON = rb'"(?:openapi"\s*:\s*"3\.\d|swagger"\s*:\s*"2\.0")'

FAMILY = Family(
    name="schema",
    sources={".proto": "proto", ".prisma": "prisma", **dict.fromkeys((".graphql", ".graphqls", ".gql"), "graphql")},
    configs={},
    templates=(
        TemplateRule(
            (".yaml", ".yml"), "openapi", rb"\A(?!%s)(?s:.*?)%s" % (_FROM_PROTOBUF, _IN_YAML), large=_LARGE_DOCUMENTS
        ),
        TemplateRule((".json",), "openapi", _IN_JSON, large=_LARGE_DOCUMENTS),
    ),
    tests=r"(?!)",
)
