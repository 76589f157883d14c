"""The tables, pseudo-members and flags that extraction and resolution agree on.

`items[i]` is read as the member INDEX of `items`, and `require("./a")` as the export WHOLE of `./a`.
"""

from gate.facts.file import FILE, own_flag, scopes_of
from gate.resolve.values import Site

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
BY_REQUIRE = "require"
"""The `how` of a module that `require` loads, for which a package may have other entries."""
AS_DATA = "data"
"""The `how` of an import `with { type: "text" }`, which does not give the file's exports."""
AS_GLOB = "glob"
"""The `how` of a specifier that is one or more globs, with GLOB_SEPARATOR between them."""
GLOB_SEPARATOR = " | "
AS_MOCK = "mock"
"""The `how` that leads to a module's stand-in in a `__mocks__` folder."""
EVERY_EXPORT = "<every export>"
"""As a member of such a module: all that its files export."""

PAGE_DATA = "<page data>"
"""As a free name: what the `load` functions of a SvelteKit page give it."""

AS_TEMPLATE = "<template>"
"""The `how` of an Angular component's `templateUrl`, and the marker that holds it."""
TEMPLATE_OWNER = f"{FILE}<owner>"
"""A table of an Angular template, and in it the name of the component that the template belongs to."""
TEMPLATE_USES = "<uses>"
"""In that table: each expression that the template holds."""
ANGULAR_SELECTORS = "angular selectors"
"""Every component and directive, as `app-cart` or `[appHighlight]`."""
ANGULAR_PIPES = "angular pipes"
COMPONENT_TYPES = f"{FILE}<component>"
"""The table of a component's own types, which no source spells."""
VUE_GLOBALS = "vue components"
"""The components and directives that an application registers for all its templates."""

# Pseudo-members: what `a()`, `a[i]`, `for (... of a)` and `await a` give.
CALL = "<call>"
INDEX = "<index>"
ELEMENT = "<element>"
AWAIT_RESULT = "<await>"
HELD = "<held>"
"""In a stub: what markup takes out of a value by itself, as it does out of a Vue ref or a Svelte store."""

PROVES = "<is>"
"""On the result of a type guard: what its argument then is."""
MAY_PROVE = "<is?>"
"""The same, for a call that may be no test, such as `log(pet);`. It narrows only if the callee is a type guard."""

# Intrinsics, which `intrinsics.py` evaluates.
EXPECTED_KEYS = "expected keys"
"""The type that a literal is expected to have, as the owner of its keys: `Options` in `save({ id })`."""
GLOBAL_SCOPE = "global scope"
"""What `declare global` adds to."""
RULED_OUT = "ruled out"
"""What a value cannot be once it has passed `instanceof`."""
INTERSECTION = "intersection"
"""`A & B`. Its value is that of `A | B`, which has the members of both."""
CONTENT = "content"
"""What a store or an observable holds, as `$cart` and `cart | async` give it. Of any other value nothing is known."""
ALL_REQUIRED = "all required"
"""`Required<T>`. It has the value of `T`, whose optional members then only look as if they may be undefined."""
READ_ONLY_ARRAY = "read-only array"
"""`readonly T[]`, `ReadonlyArray<T>` or `Readonly<T[]>`. It has the value of a `T[]`."""
UTILITY_TYPE = "utility type"
"""`Omit<A, "id">` and the like. Its value is args[0], and the other arguments are the type's own."""

OPTIONAL_MEMBER = own_flag(7)
"""Declared with `?`, so a literal may leave it out."""
TYPED = own_flag(0)
"""Declared in TypeScript, which checks the number of arguments."""

TYPED_ENDINGS = (".ts", ".tsx", ".mts", ".cts")
COMPONENT_ENDINGS = (".vue", ".svelte", ".astro")
TYPED_SCRIPT = f"{FILE}<typed>"
"""The outermost scope of a component file whose scripts are in TypeScript."""
DEFAULTED_PROPS = f"{FILE}<defaulted props>"
"""The table of a component's props that have a default. It has the name "" if any of them may."""
BUNDLED_FROM = "entry"
"""The option under which a bundler's configuration lists the sources of a package's entries."""


def is_typed(site: Site) -> bool:
    """Whether a reference is written in TypeScript."""
    if site.path.endswith(COMPONENT_ENDINGS):
        return any(scope.table == TYPED_SCRIPT for scope in scopes_of(site.scope))
    return site.path.endswith(TYPED_ENDINGS)


def members_table(table: str, name: str) -> str:
    """The table of the type or namespace that is declared as `name` in `table`."""
    return f"{FILE}{name}" if table == FILE else f"{table}.{name}"


def standard_module(name: str) -> str:
    """The table of a module that the prelude describes."""
    return f"{FILE}module {name}"
