"""The tables, pseudo-members and flags that extraction and resolution agree on."""

from gate.facts.file import FILE, own_flag

FAMILY = "typescript"

EXPORTS = f"{FILE}<exports>"
"""What other files can import, as aliases of the file's own names."""
GLOBALS = "typescript globals"
"""What scripts and `declare global` blocks declare for every file."""
WHOLE = "<module>"
"""Among the exports: what `module.exports` or `export =` was given. `require` yields it."""
COMMONJS = "<commonjs>"
"""Among the exports: the module is its own default export."""
SCRIPT = "<script>"
"""In a file's table: it neither imports nor exports."""

PROGRAM = "program"
"""The `how` of a module that is named by its path in the package, as a script is."""
REQUIRED = "require"
"""The `how` of a module that `require` loads, for which a package may have other entries."""
AS_DATA = "data"
"""The `how` of an import `with { type: "text" }`, which does not give the file's exports."""

CALL = "<call>"
INDEX = "<index>"
ELEMENT = "<element>"
AWAITED = "<await>"
PROVES = "<is>"
"""On the result of a type guard: what its argument then is."""
MAY_PROVE = "<is?>"
"""The same, on the result of a call that is not known to be a test. Only a known guard has a say."""

TYPED = own_flag(0)
"""Declared in TypeScript, which checks the number of arguments."""

TYPED_ENDINGS = (".ts", ".tsx", ".mts", ".cts")


def members_table(table: str, name: str) -> str:
    """The table of the type or namespace that is declared as `name` in `table`."""
    return f"{FILE}{name}" if table == FILE else f"{table}.{name}"


def standard_module(name: str) -> str:
    """The table of a module that the prelude describes."""
    return f"{FILE}module {name}"
