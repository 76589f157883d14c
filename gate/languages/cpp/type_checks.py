"""C++ rejects a pointer of another type. In C, many compilers only warn of it.

`weigh(&cart)` for `weigh(struct user *)` is broken in a `.cc` file, and a suspect in a `.c` file or a header.
"""

from __future__ import annotations

import re

from gate.facts import exprs as x
from gate.facts.file import OPEN
from gate.languages import dialect_of
from gate.languages.cpp import conversions
from gate.languages.cpp.tables import POINTEE
from gate.languages.type_checks import TypeChecks, standard_type
from gate.resolve import inheritance
from gate.resolve.assignability import shows_all_bases
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, Site, Value, instances

_WRAPPERS = ("optional", "unique_ptr", "shared_ptr")
_OF_WRAPPERS = frozenset({
    "and_then", "begin", "emplace", "end", "get", "has_value", "or_else", "release", "reset", "swap", "transform",
    "unique", "use_count", "value", "value_or",
})  # fmt: skip


class CppTypeChecks(TypeChecks):
    type_count_doubt = "another declaration of the template may give a default"

    def may_omit_type_arguments(self, text: str) -> bool:
        return bool(re.search(r"\btemplate\s*<[^{;]*?(=|\.\.\.)[^{;]*?\b(struct|class|union|using)\b", text))

    def access_misfit(self, resolver: Resolver, member: x.Attr, site: Site) -> str:
        base = member.base
        if type(base) is x.Intrinsic and base.operation == POINTEE:
            held = resolver.value(base.args[0], site)
            is_struct = type(held) is Instance and not held.type.standard and shows_all_bases(resolver, held)
            return "with `->`, on what is no pointer" if is_struct and not _is_smart(resolver, held) else ""
        held = resolver.value(base, site)
        if conversions.is_pointer(held):
            return "with `.`, on a pointer"
        is_wrapped = standard_type(held) in _WRAPPERS and member.name not in _OF_WRAPPERS
        return f"with `.`, on a `std::{standard_type(held)}`" if is_wrapped else ""

    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        dialect = dialect_of(path)
        may_be_c = dialect is None or dialect.name in ("c", "header")
        has_struct = type(value) is Instance or type(wanted) is Instance
        return "a C compiler may only warn of it" if may_be_c and not has_struct else None


TYPE_CHECKS = CppTypeChecks()


def _is_smart(resolver: Resolver, value: Value) -> bool:
    names = ("operator->", "operator*", OPEN)
    return any(inheritance.candidates(resolver, each.type, name) for each in instances(value) for name in names)
