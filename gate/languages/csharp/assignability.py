"""Which values a C# type takes.

An `int` fits `long?`, and a `long?` does not fit `long`. A type with an `implicit operator` may take anything.
"""

from __future__ import annotations

from gate.facts.file import OPEN
from gate.languages.csharp.conversions import PRIMITIVES, is_value_type
from gate.languages.csharp.flags import PARTIAL
from gate.languages.nominal.assignability import NominalTypes
from gate.languages.nominal.standard_library import standard_name
from gate.resolve import inheritance
from gate.resolve.assignability import NO, UNKNOWN, YES, assignable
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer
from gate.resolve.values import Instance, Value

_NULLABLE = "Nullable"


class CSharpTypes(NominalTypes):
    primitives = PRIMITIVES
    constants_narrow_to = frozenset({"SByte", "Byte", "Int16", "UInt16", "UInt32", "UInt64"})
    containers = frozenset({
        "__Array", "DateTime", "DateTimeOffset", "Dictionary", "Guid", "HashSet", "IDictionary", "IList",
        "IReadOnlyDictionary", "IReadOnlyList", "List", "StringBuilder", "Task", "TimeSpan",
    })  # fmt: skip

    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        if type(wanted) is Instance and standard_name(wanted) == _NULLABLE and wanted.args:
            return assignable(resolver, value, wanted.args[0], depth + 1)
        if standard_name(value) == _NULLABLE:
            is_bare = is_value_type(wanted) and not self.has_conversion(resolver, wanted)
            return NO if is_bare and standard_name(wanted) != "ValueTask" else UNKNOWN
        if type(wanted) is Instance and wanted.type.kind == "enum" and standard_name(value) == "Int32":
            return UNKNOWN  # The constant 0 is a value of every enum.
        return super().converts(resolver, value, wanted, depth)

    def takes_null(self, resolver: Resolver, wanted: Value) -> Answer:
        if standard_name(wanted) == _NULLABLE:
            return YES
        return NO if is_value_type(wanted) and not self.has_conversion(resolver, wanted) else UNKNOWN

    def compares_arguments(self, wanted: Value) -> bool:
        """An `int?` fits `long?`."""
        return standard_name(wanted) != _NULLABLE

    def has_conversion(self, resolver: Resolver, value: Value) -> bool:
        """A delegate takes methods, and a generator may add an operator to a partial type."""
        if type(value) is not Instance or value.type.standard:
            return False
        types = [each.type for each in inheritance.lineage(resolver, value.type) if type(each) is Instance]
        members = [decl for each in types if not each.standard for decl in resolver.view.every(each.table)]
        is_generated = any(decl.flags & PARTIAL and decl.decorators for decl in value.type.decls)
        has_operator = any(decl.name == OPEN or ".operator " in decl.symbol for decl in members)
        return value.type.kind == "type" or is_generated or has_operator
