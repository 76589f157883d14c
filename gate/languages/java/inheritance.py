"""What a Java type gets from its ancestors in the standard library, and which methods can be overridden.

A class that implements `Runnable` must have `run`, and a private or static method is never dispatched on.
"""

from __future__ import annotations

from gate.facts.file import PRIVATE, STATIC, Decl
from gate.languages.java.conversions import PRIMITIVES
from gate.languages.java.lombok import config
from gate.languages.nominal.semantics import NominalInheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import TypeDef

ROOT_TYPE = "Object"


class JavaInheritance(NominalInheritance):
    primitives = PRIMITIVES
    root_type = ROOT_TYPE
    complete_types = frozenset(
        {"Object", "Enum", "Record", "Annotation", "Serializable", "Cloneable", "Comparable", "Comparator", "Runnable"}
        | {"AutoCloseable", "Closeable", "Flushable", "Callable", "Iterable", "Iterator", "Supplier", "Consumer"}
        | {"BiConsumer", "Function", "BiFunction", "UnaryOperator", "BinaryOperator", "Predicate", "BiPredicate"}
        | {"Throwable", "Exception", "Error", "RuntimeException", "IllegalArgumentException", "IllegalStateException"}
        | {"IOException", "Number", "CharSequence", "Collection", "List", "Set", "Map", "Entry"}
        | {"AbstractCollection", "AbstractList", "AbstractSet", "AbstractMap", "ArrayList", "HashSet", "HashMap"}
        | {"Appendable", "Reader", "Writer", "InputStream", "OutputStream", "Thread", "EventListener", "AssertionError"}
        | {"UncheckedIOException", "UnsupportedOperationException", "NoSuchElementException"}
    )
    binding_types = frozenset(
        {"AutoCloseable", "Flushable", "Runnable", "Callable", "Comparable", "Comparator", "Iterable", "Iterator"}
        | {"Supplier", "Consumer", "BiConsumer", "Function", "BiFunction", "Predicate", "BiPredicate"}
    )

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        return config.is_reshaped(resolver, type_)

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        return not method.flags & (PRIVATE | STATIC)
