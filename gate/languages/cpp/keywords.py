"""The reserved words, by the part that they play.

In `static unsigned n;`, `static` is one of the `SPECIFIERS` and `unsigned` one of the `PRIMITIVES`.
"""

from gate.languages.cpp.tokens import words

PRIMITIVES = words("void char short int long float double signed unsigned bool _Bool auto wchar_t __int64 __int128")
RECORDS = words("class struct union enum")
SPECIFIERS = words(
    "static extern inline const volatile register virtual explicit friend constexpr consteval constinit mutable "
    "thread_local typename typedef restrict"
)
CONTROL = words("if else for while do switch case default return break continue goto try catch throw co_return")
STARTERS = words("namespace template using public private protected static_assert _Static_assert concept")
TYPE_OPERATORS = words("decltype typeof __typeof__ __typeof _Atomic")
OPERATORS = words(
    "new delete sizeof alignof operator this noexcept requires override final co_await co_yield and or not xor asm "
    "__asm__ __asm _Generic __try __except __finally __leave"
)
KEYWORDS = PRIMITIVES | RECORDS | SPECIFIERS | CONTROL | STARTERS | TYPE_OPERATORS | OPERATORS
