"""Sets of flags, as types of their own.

`decl.flags & STATIC` passes the type checker, and `decl.flags & OPTIONAL`, a parameter's flag, does not.
At run time both are plain integers, because `enum.IntFlag` makes each `&` a call of Python code.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:

    class _Bits:
        def __init__(self, bits: int) -> None: ...
        def __bool__(self) -> bool: ...
        def __int__(self) -> int: ...
        def __invert__(self) -> Self: ...
        def __and__(self, other: Self) -> Self: ...
        def __or__(self, other: Self) -> Self: ...
        def __mul__(self, condition: bool) -> Self:
            """The flags if `condition` holds, else none: `STATIC * is_static`."""

    class Flags(_Bits):
        """Of a declaration or a symbol."""

    class ParamFlags(_Bits):
        """Of a parameter."""

    class Usage(_Bits):
        """Of a reference: what is done with its result."""

else:
    Flags = ParamFlags = Usage = int
