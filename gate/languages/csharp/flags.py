"""The flags that only C# declarations have.

`partial struct Point` is `PARTIAL | VALUE_TYPE`, and `void IDisposable.Dispose()` is `EXPLICIT`.
"""

from __future__ import annotations

from gate.facts.file import own_flag

EXPLICIT = own_flag(0)
"""A member that implements an interface's by naming it, and is reached only through that."""
PARTIAL = own_flag(1)
VALUE_TYPE = own_flag(2)
VIRTUAL = own_flag(3)
NEEDS_TYPE_ARGUMENTS = own_flag(4)
"""A generic method whose type arguments cannot be inferred."""

REQUIRED_MEMBERS = "<required>"
"""In a type's table, once for each `required` member, whose name is its `data`."""
