"""Tells the declarations of stubs from a repository's own, and gives the full names that packs match by.

`class Model` in `django.db.models.stub` is at the path `<:django.db.models>.py`, and is `django.db.models.Model`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from gate.facts.exprs import ARITY, Call, Expr, Of
from gate.facts.file import Decl
from gate.regex import Regex
from gate.resolve import inheritance
from gate.resolve.resolver import Resolver
from gate.resolve.values import Class, External, Found, Instance, TypeDef, Value, instances

STUB_ENDING = ".stub"
_START = "<:"
"""Like a prelude's, a stub's path starts with `<`, so nothing in it is ever a symbol of the graph."""


def stub_path(module: str, ending: str) -> str:
    return f"{_START}{module}>{ending}"


def module_of(path: str) -> str:
    """The module of the stub that a path or a table's key starts with, or "" if it is no stub's."""
    return path[len(_START) : path.index(">")] if path.startswith(_START) else ""


def is_stub(decl: Decl) -> bool:
    return decl.path.startswith(_START)


def full_name(decl: Decl) -> str:
    """Of a stub's declaration, and "" for any other."""
    module = module_of(decl.path)
    return f"{module}.{(decl.symbol or decl.name).partition('(')[0].partition(ARITY)[0]}" if module else ""


def type_names(resolver: Resolver, type_: TypeDef) -> tuple[str, ...]:
    """The full names of a type and its ancestors, where they are from stubs or from outside."""
    return resolver.view.memo(("full names", type_.key), (), _type_names, resolver, type_)


def _type_names(resolver: Resolver, type_: TypeDef) -> tuple[str, ...]:
    return tuple(filter(None, map(_name_of_type, inheritance.lineage(resolver, type_))))


def _name_of_type(value: Value) -> str:
    if type(value) is Instance:
        return full_name(value.type.decls[0])
    return value.name.partition(ARITY)[0] if type(value) is External else ""


def value_names(resolver: Resolver, value: Value) -> list[str]:
    """`type_names` for a value or a class."""
    value = value.instance if type(value) is Class else value
    if type(value) is External:
        return [_name_of_type(value)]
    return [name for each in instances(value) for name in type_names(resolver, each.type)]


def found_names(resolver: Resolver, found: Found) -> list[str]:
    """The full names of what a reference reaches. A class also goes by those of its ancestors."""
    names = [name for target in found.targets if (name := full_name(target.decl))]
    return names + value_names(resolver, found.value) if isinstance(found.value, Class | External) else names


def applied(decorator: Expr) -> Expr:
    """`receiver` in `@receiver(post_save)`, and the type in a base."""
    while isinstance(decorator, Call | Of):
        decorator = decorator.callee if isinstance(decorator, Call) else decorator.type
    return decorator


def matches(patterns: tuple[str, ...], names: Iterable[str]) -> bool:
    """Whether one of `names` fits one of `patterns`, in which `*` stands for any part of one name."""
    return bool(patterns) and any(map(_compiled(patterns).fullmatch, names))


@cache
def _compiled(patterns: tuple[str, ...]) -> Regex[str]:
    return re.compile("|".join(re.escape(pattern).replace(r"\*", "[^.]*") for pattern in patterns))
