"""Finds evidence that a build writes a module which the repository does not hold.

`import { Order } from "./gen/order_pb"` is no fault beside `proto/order.proto`. Nor is `./db/client`, where
schema.prisma says `output = "./db"` and nothing in that folder is committed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.languages.generated import Missing, Tree
from gate.packages.paths import folder_of, join
from gate.regex import lazy

_ENDING = lazy(r"(/index)?(\.d)?\.[cm]?[jt]sx?$")
_FROM_PROTO = lazy(
    r"(.+?)(?:(?:_grpc|_grpc_web)?[_.]pb(?:_service)?|_connect(?:web)?|[-_]\w*connectquery|ServiceClientPb|\.client)"
)
_KEEPS_THE_NAME = lazy(r"ts[-_]proto|protobuf-ts|protoc-gen-ts")
"""Generators that turn order.proto into order.ts."""
_GENERATOR_CONFIG = lazy(
    r"(^|/)(\.?(codegen|graphqlrc)(\.\w+)?|(graphql|openapi-ts|orval|kubb|relay|panda)\.config\.\w+"
    r"|openapitools\.json|buf\.gen[\w.-]*\.ya?ml|[^/]+\.prisma)$"
)
_OUTPUT_KEY = lazy(
    r"""\b(?:out|output|outdir|target|schemas|path|artifactDirectory)["']?\s*[:=]\s*["']?([\w.@/-]+)"""
    r"""|^\s*["']?([\w.@-]*/[\w.@/-]*)["']?\s*:""",
    re.MULTILINE,
)
"""`output = "../db"`, or a path as a key, as under GraphQL Code Generator's `generates`."""
_GENERATOR_COMMAND = lazy(
    r"\b(?:openapi[\w-]*|swagger[\w-]*|protoc|pbjs|pbts|proto-loader-gen-types|wasm-pack|json2ts|quicktype|peggy"
    r"|pegjs|nearleyc|antlr4\w*|[\w-]*codegen|gen types)\s[^\"\n&|;]*"
)
_OUTPUT_FLAG = lazy(r"(?:\s-o|\s--(?:\w+_)?out(?:put|-?[dD]ir|-?[fF]ile)?|\s>)[= ]\s*([\w.@/-]+)")


def is_generated(missing: Missing, tree: Tree) -> bool:
    """A module that was committed at the base is the repository's own, whatever wrote it."""
    if not missing.is_module or missing.was is not None:
        return False
    stems = {_ENDING.sub("", path) for path in missing.candidates}
    if any(_is_from_proto(stem.rpartition("/")[2], tree) for stem in stems):
        return True
    outputs = {each for each in _outputs(tree) if any(f"{stem}/".startswith(f"{each}/") for stem in stems)}
    # Where the output is committed, a file that it lacks is really missing.
    return any(not any(_is_source_in(path, output) for path in tree.paths) for output in outputs)


def _is_source_in(path: str, folder: str) -> bool:
    return path.startswith(f"{folder}/") and _ENDING.search(path) is not None


def _is_from_proto(name: str, tree: Tree) -> bool:
    protos = {path.rpartition("/")[2].removesuffix(".proto").lower() for path in tree.paths if path.endswith(".proto")}
    if found := _FROM_PROTO.fullmatch(name):
        return found[1].lower() in protos
    settings = (path for path in tree.paths if path.endswith("package.json") or "buf.gen" in path)
    return name.lower() in protos and any(_KEEPS_THE_NAME.search(tree.text(path)) for path in settings)


def _outputs(tree: Tree) -> Iterator[str]:
    """The folders and files, without their endings, that generators are told to write."""
    for path in tree.paths:
        if _GENERATOR_CONFIG.search(path):
            written = [value or key for value, key in _OUTPUT_KEY.findall(tree.text(path))]
        elif path.rpartition("/")[2] == "package.json":
            commands = _GENERATOR_COMMAND.findall(tree.text(path))
            written = [output for command in commands for output in _OUTPUT_FLAG.findall(command)]
        elif path.rpartition("/")[2] == "Cargo.toml":
            written = ["pkg"] * ("wasm-bindgen" in tree.text(path))
        else:
            continue
        yield from (_ENDING.sub("", join(folder_of(path), each)) for each in written)
