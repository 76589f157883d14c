"""C++ rejects a pointer of another type. In C, many compilers only warn of it.

`weigh(&cart)` for `weigh(struct user *)` is broken in a `.cc` file, and a suspect in a `.c` file or a header.
"""

from __future__ import annotations

from gate.languages import dialect_of
from gate.languages.type_checks import TypeChecks
from gate.resolve.values import Instance, Value


class CppTypeChecks(TypeChecks):
    def doubt(self, path: str, value: Value, wanted: Value) -> str | None:
        dialect = dialect_of(path)
        may_be_c = dialect is None or dialect.name in ("c", "header")
        has_struct = type(value) is Instance or type(wanted) is Instance
        return "a C compiler may only warn of it" if may_be_c and not has_struct else None


TYPE_CHECKS = CppTypeChecks()
