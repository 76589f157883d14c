"""The facts of one file: its symbols, the declarations that it publishes, and its references.

Declarations live in *tables*, named by keys. A key that starts with `~` is relative to the file and one that starts
with `^` to its folder, so that facts do not depend on a path. Any other key is shared by the whole repository.

`def total(): return rate()` gives the Symbol `total`, a Decl of it in the table `~`,
and a Ref of the kind CALLS from that symbol to `Name("rate")`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.flags import Flags as Flags
from gate.facts.flags import ParamFlags as ParamFlags
from gate.facts.flags import Usage as Usage

FILE = "~"
FOLDER = "^"

# Names with a meaning of their own in a table.
STAR = "*"
"""A wildcard import: the declaration's value supplies further names."""
OPEN = "?"
"""Something may add names to this table that the source does not spell, so an absent name proves nothing."""
NEW = "<new>"
"""A type's constructors."""
BASES = "<bases>"
"""In an extension table: bases that the type gains from outside its own declaration."""
ORDER = "<order>"
"""Its `data` lists members of the type `symbol` whose order decides a layout, such as C++'s virtual methods."""
WHOLE_FILE = "<whole file>"
"""As a declaration's `symbol`: the file itself, which is what a component or a template is."""

# Flags of a declaration or a symbol.
_FIRST_OWN_FLAG = 22
"""The lower bits are for the flags that all languages share."""
NO_FLAGS = Flags(0)
ABSTRACT = Flags(1 << 0)
"""A member that concrete types must supply; a type that cannot be instantiated."""
STATIC = Flags(1 << 1)
"""A member that is not dispatched on."""
PRIVATE = Flags(1 << 2)
PROTECTED = Flags(1 << 3)
INTERNAL = Flags(1 << 4)
"""Visible to its package, crate or assembly. The language's `accessible` gives the three their meaning."""
EXPORTED = Flags(1 << 5)
"""An alias that is a re-export."""
SIGNATURE_UNKNOWN = Flags(1 << 6)
"""A decorator or macro may change how this is called."""
PROTOTYPE = Flags(1 << 7)
"""It only announces a definition that stands elsewhere."""
WEAK = Flags(1 << 8)
"""Declared only by being assigned, as by `self.size = 0`, so any inherited declaration comes first."""
INHERITS_PARAMS = Flags(1 << 9)
"""A constructor whose parameters are the fields of its bases and then its own, as in a Python dataclass."""
SHARED = Flags(1 << 10)
"""Many files publish this same declaration, such as a package's name. It has no path and no relative key."""
TEST = Flags(1 << 11)
"""Test code, whatever file it is in."""
TYPE_ONLY = Flags(1 << 12)
"""An alias that brings a name's type and not its value, as by `import type { Cart }`."""
STATED = Flags(1 << 13)
"""A field whose type is written, in a language that also infers one from the value."""
CONDITIONAL = Flags(1 << 14)
"""Only some builds have it, so it may stand in for something from outside."""
UNNAMED = Flags(1 << 15)
"""A member that is no symbol itself, but is spelled inside its `symbol`. A use of it makes no dependent."""
READ_ONLY = Flags(1 << 19)
"""A field or property that at most its own type may assign to."""
OVERRIDE = Flags(1 << 20)
"""A member with the modifier `override`. An annotation that says so is among its `decorators` instead."""
FINAL = Flags(1 << 21)
"""A method that may not be overridden."""
NEEDS_VALUE = Flags(1 << 22)
"""A field that states a type and no default, so a constructor that is made from the fields requires it."""
# Flags of a parameter.
REQUIRED = ParamFlags(0)
OPTIONAL = ParamFlags(1 << 0)
REST = ParamFlags(1 << 1)
"""Takes any number of arguments, each of `type`."""
KEYWORD_ONLY = ParamFlags(1 << 2)
POSITIONAL_ONLY = ParamFlags(1 << 3)
KEYWORD_REST = ParamFlags(1 << 4)
RECEIVER = ParamFlags(1 << 5)
"""Filled by the receiver when called on a value, by the first argument when called on the type."""

# What is done with a reference's result, on the spot or through a local that holds it.
PASSED_ON = Usage(0)
"""None of the below: it is stored, passed as an argument, or has a member read."""
AWAITED = Usage(1 << 0)
TESTED = Usage(1 << 1)
"""Taken as true or false: `if (check())`, `!check()`, `check() && ...`."""
COMPARED = Usage(1 << 2)
COMPUTED = Usage(1 << 3)
"""An operand of arithmetic, or a part of a string."""
DROPPED = Usage(1 << 4)
"""The call is a statement by itself."""
UNPACKED = Usage(1 << 5)
"""Taken apart or iterated over: `a, b = pair()`, `for x in items()`."""
INDEXED = Usage(1 << 6)
RETURNED = Usage(1 << 7)
STORED = Usage(1 << 8)
"""Put in a local variable. Only the languages that take any value as true or false record it."""
WITH_OTHERS = Usage(1 << 9)
"""The test may be meant for something else, as in `let job = null; if (due) job = run(); if (job)`.

So it is with the result of a predicate, since a library's `filter` may wait for a promise.
"""
FOR_IDENTITY = Usage(1 << 10)
"""With COMPARED: for equality with something that is no literal, as in `job === latest`."""
ALL_RESULTS = Usage(1 << 11)
"""In Go, it stands where any number of results may: `a, b := f()`, `return f()`, `g(f())`, `defer f()`."""
ASSIGNED = Usage(1 << 12)
"""A member is assigned to, where that cannot declare it, so that the reference is no WRITES."""
AS_PREDICATE = Usage(1 << 13)
"""A function is passed by name to something that tests its results, as in `doors.filter(isOpen)`."""
CANNOT_WAIT = Usage(1 << 20)
"""The call stands where nothing may suspend: in a Kotlin function that is not `suspend`."""

# Kinds of reference. The first five are also the kinds of edge.
RefKind = Literal[
    "CALLS", "USES", "IMPORTS", "EXTENDS", "IMPLEMENTS", "WRITES", "BINDS", "REQUESTS", "CONFORMS", "MATCHES"
]
CALLS: Final = "CALLS"
USES: Final = "USES"
IMPORTS: Final = "IMPORTS"
EXTENDS: Final = "EXTENDS"
IMPLEMENTS: Final = "IMPLEMENTS"
WRITES: Final = "WRITES"
"""An assignment to a member. Its edge is USES."""
BINDS: Final = "BINDS"
"""A name in an import or re-export. It can be broken, but it makes no dependent."""
REQUESTS: Final = "REQUESTS"
"""Only an edge: from an HTTP request to the handler of the route that it matches."""
CONFORMS: Final = "CONFORMS"
"""TupleOf((value, contract)): the value's type must have what its bases require, or, if given, what the contract does.

A third item, a Shape, names the members of a block that must meet the contract alone, whatever the type has.
A member that is given as a Func must also have the right number of parameters.
"""
MATCHES: Final = "MATCHES"
"""TupleOf((subject, TupleOf(arms), rest)): a match or a switch, each of whose arms names a variant, string or type.

`rest` is the type as which it takes any other value. If that is NEVER, the arms must be exhaustive. If it is written
as UNKNOWN, another value compiles, and fails when it arrives.
"""

Kind = Literal[
    "file", "module", "namespace",
    "function", "method", "constructor", "macro",
    "class", "interface", "struct", "enum", "trait", "record", "union", "type", "annotation",
    "field", "property", "event", "enum_member", "variable", "constant",
    "alias", "marker", "setting", "folder", "mount",
]  # fmt: skip
"""What a symbol or a declaration is. Those of the last line are never symbols. An `alias` is an import, and is seen
through. The others hold `data` for a language's own lookups, such as a `setting` of a configuration file."""
EntryKind = Literal["main", "script", "route", "command", "task"]

FUNCTION_KINDS = frozenset({"function", "method", "constructor", "macro"})
TYPE_KINDS = frozenset({"class", "interface", "struct", "enum", "trait", "record", "union", "type", "annotation"})
CONTRACT_KINDS = frozenset({"interface", "trait"})


class Scope(Struct, frozen=True, array_like=True):
    """Where a name is looked up: in `table`, then in `parent`."""

    table: str
    parent: Scope | None = None
    this: Expr | None = None
    """Inside a type: its `Self` value."""
    contract: Expr | None = None
    """Inside a block that implements a contract for a type: a value of that contract."""
    receiver: Expr | None = None
    """Inside an extension, or a lambda with a receiver: a further value whose members need no `this`."""


class Param(Struct, frozen=True, array_like=True, gc=False):
    name: str
    type: Expr = UNKNOWN
    flags: ParamFlags = REQUIRED
    default: Expr | None = None
    """What it holds if a call leaves it out. UNKNOWN for a default of which nothing is known."""


class Decl(Struct, array_like=True, gc=False):
    """A name that a file publishes in a table. It holds no position."""

    table: str
    name: str
    kind: Kind
    scope: Scope
    """Where its expressions are evaluated."""
    value: Expr = UNKNOWN
    """What a variable holds, a function returns, or a type alias is a value of."""
    flags: Flags = NO_FLAGS
    params: tuple[Param, ...] = ()
    type_params: tuple[str, ...] = ()
    """A type lists their defaults, if any has one, as `params`."""
    members: str = ""
    """The table of a type's or an object's members. A type without one is an alias for `value`."""
    bases: tuple[Expr, ...] = ()
    """Values of the types that it inherits from."""
    receiver: Expr | None = None
    """In an extension table: a value of the type that it extends."""
    key: str = ""
    """Tells overloads apart, and matches a prototype with its definition and an override with its base."""
    data: tuple[str, ...] = ()
    """The language's own: settings from a configuration file, a build constraint, a list of exported names."""
    symbol: str = ""
    """The qualified name of the symbol that it declares, if any."""
    order: int = 0
    """Its rank among this file's declarations of the same name in the same table."""
    path: str = ""
    decorators: tuple[Expr, ...] = ()
    """Its decorators, annotations or attributes, outermost first: a name, or a Call with its arguments."""

    @property
    def id(self) -> str:
        return self.path if self.symbol == WHOLE_FILE else f"{self.path}::{self.symbol}"


class Symbol(Struct, array_like=True, gc=False):
    """A node of the graph. The first symbol of a file is the file, with no qualified name."""

    qualified: str
    name: str
    kind: Kind
    start_line: int
    end_line: int
    parent: int = 0
    flags: Flags = NO_FLAGS
    signature: str = ""
    key: str = ""
    """Its parameter types, where overloads have bodies of their own."""
    places: tuple[tuple[int, int], ...] = ()
    """The line and byte column of its name, in each definition."""


UNCOUNTED = -1


class Ref(Struct, array_like=True, gc=False):
    """A reference from the symbol at index `owner`. `line` and `column` locate the name that it ends in."""

    owner: int
    kind: RefKind
    expr: Expr
    scope: Scope
    line: int
    column: int
    guarded: bool = False
    """It may not run or compile, or its failure is handled, so it is never broken."""
    usage: Usage = PASSED_ON
    type_arguments: int = UNCOUNTED
    """How many type arguments it gives the type that it names, where the language checks their number."""


FlowRole = Literal["returned", "assigned", "key", "operand"]


class Flow(Struct, array_like=True, gc=False):
    """A place other than an argument where `value` must fit the type of `wanted`. It makes no edge.

    `name` is the variable or field that is `assigned`, or the `key` of a literal, such as `id` in `save({ id: 1 })`.
    For an `operand`, it is the operator, and `value` and `wanted` are its left and its right side.
    """

    owner: int
    role: FlowRole
    name: str
    value: Expr
    wanted: Expr
    scope: Scope
    line: int


class EntryPoint(Struct, array_like=True):
    """Where a process starts: at the functions that `handler` means, or else at the symbol `owner`."""

    kind: EntryKind
    label: str
    owner: int
    scope: Scope
    handler: Expr | None = None


class Quoted(Struct, array_like=True, gc=False):
    """A string that looks like a name: in the value of the variable `owner`, or in a list that `call` is given."""

    owner: int
    text: str
    line: int
    call: Expr | None = None
    argument: int = 0
    key: str = ""
    """Where that argument is a literal: the key that holds the list."""


class Fingerprint(Struct, frozen=True, array_like=True):
    """Digests of a symbol's syntax, without its name, its members and all that is cosmetic."""

    signature: bytes
    body: bytes
    size: int
    """How many tokens the body has."""
    nameless: tuple[bytes, bytes] = (b"", b"")
    """The signature and the body as a rename leaves them: without mention of the symbol or its enclosing types."""
    positions: tuple[tuple[int, int], ...] = ()
    """Where `RATE = load()` stands among its file's statements, if that matters (see `Outline.pin`).

    For each definition: the index of the symbol whose code surrounds it, and how many tokens of that come before it.
    """
    sequence: str = ""
    """Siblings with the same `sequence` count as changed when they swap places: `a = next()` and `b = next()`."""
    needs: tuple[str, ...] = ()
    """The siblings that are read when it is defined."""


class Facts(Struct, array_like=True):
    symbols: list[Symbol]
    decls: list[Decl] = []
    refs: list[Ref] = []
    entry_points: list[EntryPoint] = []
    gap: str = ""
    """Why the file could not be fully read, if it could not."""
    unread: list[tuple[int, int]] = []
    """The first and last line of each part that could not be read."""
    unread_words: list[str] = []
    """The words on those lines: any of them may be a reference or a definition that was missed."""
    markup: list[tuple[int, int]] = []
    """The first and last line of each part that is markup or a template, where a fault is at most a suspect."""
    fingerprints: list[Fingerprint] = []
    """One for each symbol. Made only for the files of a diff, and never stored."""
    sketch: bytes = b""
    """Its code as `gate.facts.sketch` encodes it, if it may hold a route or a request."""
    strings: list[Quoted] = []
    flows: list[Flow] = []


def scopes_of(scope: Scope | None) -> Iterator[Scope]:
    """A scope and those around it, innermost first."""
    while scope is not None:
        yield scope
        scope = scope.parent


def own_flag(number: int) -> Flags:
    """A flag that only one language gives a meaning, such as C++'s `virtual`. Each numbers its own from 0."""
    return Flags(1 << (_FIRST_OWN_FLAG + number))


def arity(decl: Decl) -> int:
    """How many parameters a function has, without its receiver."""
    return sum(not param.flags & RECEIVER for param in decl.params)


def has_arity_of(member: Decl, other: Decl) -> bool:
    """False only for two functions with different numbers of parameters."""
    return member.kind not in FUNCTION_KINDS or other.kind not in FUNCTION_KINDS or arity(member) == arity(other)


def table_key(key: str, path: str) -> str:
    """The repository-wide key of a table that the file at `path` names."""
    first = key[:1]
    if first == FILE:
        return f"{path}|{key[1:]}"
    if first == FOLDER:
        return f"{path.rpartition('/')[0]}/|{key[1:]}"
    return key


def extension_table(family: str, type_name: str) -> str:
    """Where members that are declared outside their type are published. `*` is for those that extend any type."""
    return f"extends|{family}|{type_name}"


def symbol_id(path: str, qualified: str) -> str:
    return f"{path}::{qualified}" if qualified else path


EXISTS = "<file>"
"""Every file publishes this name in its own table, so that `view.get(f"{path}|", EXISTS)` finds out if it is there."""
