"""Evaluates literals to values that remember what the source spelled.

With `BASE = "/api"`, `BASE + "/boats"` is a string whose `literal` is {"/api/boats"}.
"""

from __future__ import annotations

from itertools import product
from math import prod

from gate.facts.exprs import MAX_TEXTS, Concat, Keyed, Text
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Instance, Record, Site, Value


def texts_of(value: Value) -> frozenset[str]:
    """The strings that a value may be. Empty unless the source shows them all."""
    return value.literal if isinstance(value, Instance | External) and type(value.literal) is frozenset else frozenset()


def text(resolver: Resolver, expr: Text, site: Site) -> Value:
    return _remembering(resolver.value(expr.plain, site), frozenset(expr.texts))


def joined(resolver: Resolver, expr: Concat, site: Site) -> Value:
    """With one part that is not a known string, the whole is any string."""
    plain = resolver.value(expr.plain, site)
    parts = []
    for part in expr.parts:
        if not (texts := texts_of(resolver.value(part, site))):
            return plain
        parts.append(texts)
    if prod(map(len, parts)) > MAX_TEXTS:
        return plain
    return _remembering(plain, frozenset(map("".join, product(*parts))))


def keyed(resolver: Resolver, expr: Keyed, site: Site) -> Value:
    keys = resolver.value(expr.keys, site)
    return _remembering(resolver.value(expr.plain, site), keys if type(keys) is Record else None)


def _remembering(plain: Value, literal: frozenset[str] | Record | None) -> Value:
    if type(plain) is External and type(literal) is frozenset:
        return External(plain.name, plain.args, literal)
    return Instance(plain.type, plain.args, plain.declared, literal) if type(plain) is Instance else plain
