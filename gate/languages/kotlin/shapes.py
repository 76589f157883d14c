"""The shapes of Java's values, with Kotlin's `Deferred` as one more kind of future.

`load().name` lacks an `await()` once `load` gives a `Deferred<User>`.
"""

from __future__ import annotations

from gate.languages.java.shapes import JavaShapes
from gate.languages.kotlin.flags import is_kotlin
from gate.languages.kotlin.names import DEFERRED


class JvmShapes(JavaShapes):
    promise_types = JavaShapes.promise_types | {DEFERRED}
    promise_members = JavaShapes.promise_members | {
        "asCompletableFuture", "asDeferred", "await", "cancelAndJoin", "children", "getCompleted",
        "getCompletionExceptionOrNull", "invokeOnCompletion", "isActive", "isCompleted", "onAwait", "onJoin", "start",
    }  # fmt: skip

    def advice_to_wait(self, path: str) -> str:
        return "wait for it with `await()`" if is_kotlin(path) else self.how_to_wait


SHAPES = JvmShapes()
