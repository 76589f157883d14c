"""The tables, names and flags that extraction and resolution agree on.

`namespace shop { class Cart { ~Cart(); }; }` puts `Cart` in the table `cpp|shop`, with a member named `DESTRUCTOR`.
"""

from __future__ import annotations

from gate.facts.file import FILE, own_flag

FAMILY = "cpp"

GLOBAL = "cpp|"
"""The global namespace, macros included. Every namespace is one table for all files; includes decide what is seen."""
FILES = "cpp files"
"""Every file under its bare name."""
MODULES = "cpp modules"
"""Every file that can be imported as a C++20 module, under the name of the module or partition."""
INCLUDERS = "cpp includers"
"""Every file under the bare names of those that it includes."""
GENERATED = "cpp generated"
"""Words from which a macro, or code that could not be read, may make declarations."""
OWNERS = f"{FILE}<owners>"
"""A file's own way to each class whose members it defines."""
IN_MACRO = f"{FILE}<macro>"
"""The scope of a macro's body, whose names are looked up where it is expanded."""
IN_ARGUMENTS = f"{FILE}<arguments>"
"""Followed by a name: the scope of the arguments in a statement that calls it, which may be a macro."""
IN_CONST = f"{FILE}<const>"
"""The scope of a const method's body."""

INCLUDES = "<includes>"
"""In a file's table: what it includes. Its `data` has `"cart.h`, or `?<zlib.h` for a conditional one."""
USING = "<using>"
"""In a file's table: a using-directive. Its `data` is the table of the namespace that it stands in."""
FRIEND = "<friend>"
"""In a class's table: a friend. Its `data` names the class; without that, anything may be the friend."""
DESTRUCTOR = "<delete>"
CONVERSION = "<conversion>"
PRECOMPILED = "<precompiled>"

VIRTUAL = own_flag(0)
EXPLICIT = own_flag(1)
CONST = own_flag(2)
OBJECT_LIKE = own_flag(3)
"""A macro without parameters."""
MEMBER = own_flag(4)
LIST = own_flag(5)
"""A macro that expands to nothing, or to several arguments."""
OTHER_PLATFORM = own_flag(6)
"""It stands under a condition that names a platform other than Linux."""

# The forms of import, as `Module.how`.
QUOTED, ANGLED = '"', "<"
NAMED = "@"
"""A C++20 module, by its name."""

# The operations of `Intrinsic` expressions.
OPERATOR = "operator"
"""The function that the operator `name` calls for these operands."""
POINTEE = "pointee"
"""`*p`, or what `p->` leads to."""
ELEMENT = "element"
"""What `for (auto item : items)` gives."""
CONSTRUCTED = "constructed"
"""The class that `items_(n)` or `Base(n)` constructs in a list of initialisers."""
CALLED = "called"
"""What calling a local variable runs."""
SLOT = "slot"
"""The position `name` of an array, a pair or a tuple."""
CONSTANT = "constant"
"""The value itself. It marks a type as `const`, for the choice among overloads."""
EXPANDED = "expanded"
"""What an object-like macro stands for."""

POINTER = "*"

INITIALISERS = "initialisers"
"""The sequence of what runs before `main`, from the top of a file down."""


def namespace_table(outer: str, name: str) -> str:
    return f"{GLOBAL}{name}" if outer in (GLOBAL, FILE) else f"{outer}::{name}"
