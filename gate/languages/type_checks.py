"""What a language is asked when a value does not fit a type: who rejects it, and how surely.

Passing a `str` for an `int` is a suspect in Python, since nothing enforces annotations, and broken in Go.

A language answers with `TYPE_CHECKS`, in its folder's `type_checks.py`. Only a check loads it, and never the index.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple, Protocol

from gate.facts.exprs import ARITY, Attr, Expr
from gate.facts.file import Decl
from gate.languages import optional_part
from gate.regex import Regex
from gate.resolve.assignability import NO, takes_null
from gate.resolve.resolver import Resolver
from gate.resolve.values import External, Instance, Site, Value

Scalar = Literal["number", "string", "boolean"]


def scalars(numbers: Iterable[str], strings: Iterable[str], booleans: Iterable[str]) -> Mapping[str, Scalar]:
    kinds: tuple[tuple[Scalar, Iterable[str]], ...] = (("number", numbers), ("string", strings), ("boolean", booleans))
    return {name: kind for kind, names in kinds for name in names}


def members(**names: str) -> Mapping[str, frozenset[str]]:
    """`members(list="append pop")` says that a `list` has those two."""
    return {type_: frozenset(listed.split()) for type_, listed in names.items()}


def standard_type(value: Value) -> str:
    """The name of a value's type, if that is from the prelude or from outside; else ""."""
    if type(value) is Instance:
        return value.type.name.partition(ARITY)[0] if value.type.standard else ""
    return value.name if type(value) is External else ""


class Written(NamedTuple):
    """An expression, and where it is evaluated."""

    expr: Expr
    site: Site


class TypeChecks(Protocol):
    infers_fields: bool = False
    """A field without a STATED type has that of its first value, which says too little of what else it may hold."""
    has_unions: bool = False
    """A type may list the types or the strings that it takes, as `"asc" | "desc"` does."""
    defaults_replace_null: bool = False
    """A parameter with a default takes null, whatever its type."""
    suppression: Regex[str] | None = None
    """A comment that switches the type checker off, in the statement or on the line before it."""

    scalars: Mapping[str, Scalar] = MappingProxyType({})
    """The kind of each primitive type, by its name in the prelude."""
    numbers_mix: bool = True
    """An operator takes two numbers of different types."""
    joins_any_value: bool = False
    """`+` joins a string to a value of any type."""
    any_reference_may_be_null: bool = False
    """A mark such as `@Nullable` only states what a value could always be."""
    null_operands_fail: bool = False
    """Null in arithmetic raises, or is rejected."""
    tests_only_booleans: bool = False
    type_count_doubt: str | None = None
    """Why a type with the wrong number of type arguments may work all the same."""
    negates_numbers: bool = False
    """`!` is also the bitwise negation."""
    usual_members: Mapping[str, frozenset[str]] = MappingProxyType({})
    """Of some standard types. Each must list every member that it has and that any other lists."""

    def is_checked(self, path: str) -> bool:
        """Whether the types that a file states bind it."""
        return True

    def value_of(self, resolver: Resolver, expr: Expr, site: Site) -> Value:
        return resolver.value(expr, site)

    def scalar(self, value: Value) -> Scalar | None:
        return self.scalars.get(standard_type(value))

    def may_define_operators(self, resolver: Resolver, value: Value) -> bool:
        """Whether a type that is no scalar may take a scalar as its other operand, though neither fits the other."""
        return False

    def is_always_true(self, resolver: Resolver, value: Value) -> bool:
        """Where any value can be tested: whether no value of this type is false."""
        return False

    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        """Why a value that does not fit may work all the same. None if the compiler rejects it."""
        return None

    def rejects_null_reads(self, path: str) -> bool:
        """Whether a file's compiler heeds a mark such as `@Nullable`, though the rest of its family does not."""
        return False

    def takes_null_receiver(self, path: str, name: str) -> bool:
        """Whether the standard library lets a file call this on null, as Kotlin's does `isNullOrEmpty`."""
        return False

    def refuses_null(self, resolver: Resolver, path: str, wanted: Value) -> bool:
        return takes_null(resolver, wanted) is NO

    def null_doubt(self, resolver: Resolver, path: str, wanted: Value) -> str | None:
        """Like `doubt`, for a null that is written where it is refused."""
        return None

    def requires_key(self, resolver: Resolver, key: Written) -> bool:
        """Whether a literal must give a value for a key, so that only the field's own type can take null."""
        return True

    def rules_out_null(self, resolver: Resolver, value: Written) -> bool:
        """Whether a member is never null on its receiver, though it is declared optional."""
        return False

    def type_arguments_of(self, function: Decl) -> range | None:
        """How many type arguments a call may give, if it gives any. None where that is not known."""
        return None

    def may_omit_type_arguments(self, text: str) -> bool:
        """Whether a type in a file with this source may have defaults or packs that its facts do not show."""
        return False

    def is_required(self, member: Decl) -> bool:
        """Where types are structural: whether a value must have this member to be of its type."""
        return False

    def lacked_member(self, resolver: Resolver, value: Value, wanted: Written) -> Decl | None:
        """Where types are structural: a member that the wanted type requires, and that a value's type does not have."""
        return None

    def access_misfit(self, resolver: Resolver, member: Attr, site: Site) -> str:
        """How a member is reached in a way that its holder's type does not allow, in words; or ""."""
        return ""

    def spelled_misfit(self, resolver: Resolver, value: Written, wanted: Written) -> tuple[str, str] | None:
        """The two types in words, if they differ in what values do not keep, as `Cart` and `*Cart` do."""
        return None

    def respelled(self, before: Expr, now: Expr) -> tuple[str, str] | None:
        """A parameter's old and new type in words, if no argument fits both though values do not tell them apart."""
        return None


class _Usual(TypeChecks):
    """Every default."""


@cache
def type_checks_of(family: str) -> TypeChecks:
    usual: TypeChecks = _Usual()
    return optional_part(family, "type_checks", usual)
