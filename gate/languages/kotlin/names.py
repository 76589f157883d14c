"""The names of Kotlin's own tables, markers and operations, which the extractor writes and the lookups read.

`{ it.total }` reads `total` of Intrinsic(PARAMETER, (what the callee expects,), "0").
"""

COMPANION = "<companion>"
"""In a class's table. Its value is the class's companion object."""
FILE_CLASS = "<file class>"
"""In a file's table, if it has top-level functions or properties. Its `data` has the `@file:JvmName`, if any."""
SEES_EVERYTHING = "<sees everything>"
"""In the table of a file that suppresses the compiler's checks of visibility."""
DEFERRED = "kotlinx.coroutines.Deferred"
RECEIVER_TYPE = "$Receiver"
"""`Cart.(Int) -> Unit` is a function whose first parameter is a `$Receiver<Cart>`."""

RECEIVER = "lambda receiver"
"""The receiver of a function value: NEVER if it has none. The name is that of the function that it is passed to."""
PARAMETER = "lambda parameter"
"""A function value's parameter after its receiver. The name is its index."""
FIRST = "first"
"""The first argument that has a value at all, as `this` is the innermost receiver."""
WITHIN = "within"
"""The second argument, with the first as an implicit receiver."""
INSTANCE = "instance"
"""A value of the type that the argument names, as in `Cart::total`; else the argument."""
REFERENCE = "reference"
"""`::total` as a function, also where it is a property."""
LOCAL_OR_FUNCTION = "local or function"
"""A callee: the local in the first argument if that can be called, else the name in the second."""
BUILT = "built"
"""What a constructor or `copy` makes, if its parameter with this name is a property."""
STANDARD = "standard"
"""A type of Kotlin's prelude by its name, with the arguments as its type arguments."""


def subtypes_table(package_table: str) -> str:
    """Lists a package's classes under the name of each of their bases. That is where a sealed type finds its own."""
    return f"subtypes|{package_table}"


def expected_table(package_table: str) -> str:
    """Lists a package's `expect` declarations a second time, without the `actual`s."""
    return f"expected|{package_table}"
