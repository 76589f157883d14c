"""The tables, flags and operations that extraction and resolution agree on.

The methods of `impl Boat` go to `impl_table("Boat")`, and `mod dock;` has the value `Module("dock", CHILD)`.
"""

from __future__ import annotations

from gate.facts.file import FILE, Scope, extension_table, own_flag

FAMILY = "rust"

TO_PARENT = own_flag(0)
"""`pub(super)`."""
VARIANT = own_flag(1)
"""An enum's variant with named fields. It is declared as a type, whose `value` is the enum."""
EXTERN = own_flag(2)
"""An `extern crate`."""

MACROS = "rust macros"
"""Every `macro_rules!`, by name."""
BLANKETS = "rust blankets"
"""By the name of the trait: each `impl<T: Bound> Trait for T`, with the trait as value and the bounds as bases."""
TRAIT_METHODS = "rust trait methods"
"""By the name of a method: the traits that declare it."""
OTHER_NAMES = "rust other names"
"""By a type's name: what aliases and renaming imports call it, in `data`."""
MACRO_USE = "<macro_use>"
"""In a crate root: an outside crate's macros are in scope everywhere."""
UNNAMED_IMPORTS = f"{FILE} traits"
"""A file's globs and the imports that it never names. They may be there to bring a trait's methods into scope."""
PROMISES = " promises"
"""After a module's table: what `module_effects.promise_declarations` publishes. No name is looked up there."""

# The `how` of a Module expression.
CHILD = "child"
"""The file of `mod spec;`."""
AT_PATH = "at"
"""The same under `#[path = spec]`."""
INLINE = "inline"
"""`mod name { .. }`, whose table is `spec`."""
RELATIVE = "relative"
"""`crate`, `self`, or `super` any number of times."""
HEAD = "head"
"""The first name of a path: a module or type in scope, else a crate."""
USE_HEAD = "use"
"""The same in a `use`, which in the 2015 edition starts at the crate root."""
CRATE = "crate"
"""The crate that `extern crate spec;` names."""
GLOBAL = "global"
"""The name after a leading `::`."""

# The operations of `Intrinsic` expressions. `intrinsics.py` evaluates them.
GLOB = "glob"
"""What `use args[0]::*` can see."""
CLEAREST = "clearest"
"""Of values that the compiler gives one type, the one that says the most, without any literal's content."""
PAYLOAD = "payload"
"""Position `name` of what the tuple pattern args[0] matches in the value args[1]."""
FIELDS = "fields"
"""What has the fields of the struct or variant args[0], matched against the value args[1]."""
INDEXED = "indexed"
"""args[0] itself if the index args[2] is a range, else its element args[1]."""
AS_BASE = "as base"
"""The trait args[0] as a base of the type args[1]. An outside type gets no base, since a trait's methods reach it
only where the trait is in scope. Nor is `Clone` a base: as an outside one it could supply any member, though
`standard.TRAITS` lists them all."""
AS_KNOWN_BASE = "as known base"
"""The same for a trait in `standard.TRAITS`."""
QUALIFIED = "qualified"
"""Where `<args[0] as args[1]>` has its member `name`: in the type's impl if that is known, else in the trait."""
OPERAND = "operand"
"""args[0] if its type is this repository's, else some outside value, so that arithmetic is no possible caller."""
BUILT = "built"
"""A literal of the struct or variant args[0], with the fields of the Shape args[1]. It is a reference too."""


def inline_table(outer: str, name: str) -> str:
    """The table of a module that is written inside the table `outer`."""
    return f"{outer}::{name}"


def globs_table(module: str) -> str:
    """Where a module's private globs are, which only it and its descendants see."""
    return f"{module} *"


def module_scope(table: str) -> Scope:
    """A module sees nothing of the modules around it."""
    return Scope(table, Scope(globs_table(table)))


def module_of(scope: Scope) -> str:
    """The table of the module that a scope is in."""
    while scope.parent is not None and scope.parent.parent is not None:
        scope = scope.parent
    return scope.table


def impl_table(type_name: str) -> str:
    return extension_table(FAMILY, type_name)


def standard_traits_table(type_name: str) -> str:
    """The well-known traits that types of this name derive or implement."""
    return f"rust traits|{type_name}"
