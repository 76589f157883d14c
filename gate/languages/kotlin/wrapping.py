"""Lets Kotlin answer some of the questions that one of Java's parts does, and leave it the rest.

`JvmCalls(JavaCalls())` has its own `conversion`, and its `overloads` is Java's.
"""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Wrapper(Generic[T]):
    def __init__(self, java: T) -> None:
        self.java = java

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.java, name)
        setattr(self, name, found)  # The resolver asks again for every reference.
        return found
