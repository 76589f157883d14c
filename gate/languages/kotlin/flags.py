"""The flags that only Kotlin's declarations have, and how a Kotlin file is told from a Java one.

`val total: Int` is published twice: as `total`, FOR_KOTLIN, and as `getTotal()`, FOR_JAVA.
"""

from gate.facts.exprs import Space
from gate.facts.file import own_flag
from gate.resolve.resolver import prelude_path

FOR_JAVA = own_flag(0)
"""Only Java sees it, as with a getter or a file's class."""
FOR_KOTLIN = own_flag(1)
HIDDEN = FOR_JAVA | FOR_KOTLIN
"""Neither sees it."""
OBJECT = own_flag(2)
"""A class whose name is also its one value."""
MODULE_ONLY = own_flag(3)
"""`internal`. To Java it is public."""
EXPECT = own_flag(4)
ACTUAL = own_flag(5)
SEALED = own_flag(6)
IN_CONSTRUCTOR = own_flag(7)
"""A property that is also a parameter of the primary constructor."""
JVM_OVERLOADS = own_flag(8)
"""Java may leave out its defaults too."""
SUSPENDS = own_flag(9)

WRITTEN = Space(4)
"""The space of a name that is assigned to: `cart.total = 0` means Java's `setTotal`, and not its `getTotal`."""

PRELUDE_PATH = prelude_path("kotlin")
_ENDINGS = (".kt", PRELUDE_PATH)


def is_kotlin(path: str) -> bool:
    return path.endswith(_ENDINGS)
