"""The shapes of Java's values: futures, arrays and iterables.

`items()[0]` needs an array, and `for (var item : items())` an array or something with `iterator()`.
"""

from __future__ import annotations

from types import MappingProxyType

from gate.facts.exprs import Expr, Operation
from gate.languages.java.builtin_types import ARRAY
from gate.languages.proofs import Use
from gate.languages.shapes import KeyRead, Shapes, read_by_method
from gate.resolve.values import Instance, Value

_PRIMITIVES = frozenset({"boolean", "int", "long", "double"})


class JavaShapes(Shapes):
    promise_types = frozenset({"Future", "CompletableFuture", "java.util.concurrent.CompletionStage"})
    promise_members = frozenset({
        "acceptEither", "applyToEither", "cancel", "complete", "completeExceptionally", "completeOnTimeout", "copy",
        "equals", "exceptionally", "exceptionallyCompose", "get", "getClass", "getNow", "handle", "handleAsync",
        "hashCode", "isCancelled", "isCompletedExceptionally", "isDone", "join", "orTimeout", "resultNow",
        "runAfterBoth", "runAfterEither", "state", "thenAcceptAsync", "thenAcceptBoth", "thenApplyAsync",
        "thenCombine", "thenCombineAsync", "thenComposeAsync", "thenRun", "thenRunAsync", "toCompletableFuture",
        "toString", "whenCompleteAsync",
    })  # fmt: skip
    promise_word = "future"
    how_to_wait = "wait for it with `join()` or `get()`"

    needed_members = MappingProxyType({"iterated": ("iterator",)})
    refusing_types = MappingProxyType(
        {"indexed": _PRIMITIVES, "iterated": _PRIMITIVES | {"Map", "HashMap", "Optional", "Stream", "String"}}
    )

    def key_read(self, expr: Expr) -> KeyRead | None:
        return read_by_method(expr, "get", "getOrDefault")

    def refuses(self, use: Use, value: Value, operation: Operation) -> bool:
        return operation == "indexed" and type(value) is Instance and value.type.name != ARRAY


SHAPES = JavaShapes()
