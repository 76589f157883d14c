"""What expressions evaluate to, and how type parameters are replaced in that.

The name `List` is a `Class`, `List<Boat>()` an `Instance` with one argument, and `requests.get` an `External`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from gate.facts.exprs import MAX_TEXTS, SELF
from gate.facts.file import Decl, Scope


class TypeDef:
    """A named type: its declarations, which are several if it is partial or merged, and its table of members."""

    __slots__ = ("decls", "generic", "key", "kind", "name", "params", "standard", "table")

    def __init__(self, table: str, decls: tuple[Decl, ...]) -> None:
        first = decls[0]
        self.table, self.decls, self.kind = table, decls, first.kind
        self.name = first.symbol.partition("(")[0].rpartition(".")[2] or first.name
        self.params = first.type_params
        self.key = (table, *map(id, decls))
        self.standard = is_standard(first)
        """It comes from the prelude."""
        self.generic = Instance(self, tuple([Variable(name, OPAQUE) for name in self.params]))
        """A value of it, in terms of its own type parameters."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TypeDef) and self.table == other.table

    def __hash__(self) -> int:
        return hash(self.table)

    def __repr__(self) -> str:
        return f"<{self.table}>"


def is_standard(decl: Decl) -> bool:
    """Whether a declaration comes from a prelude, whose path is such as `<python>`."""
    return decl.path[:1] == "<"


class Opaque(Struct, frozen=True):
    """Nothing is known."""


class Null(Struct, frozen=True):
    """`None`, `null`, `undefined` or `nil`."""


class External(Struct, frozen=True):
    """Something from outside the repository, by its dotted name where that is known."""

    name: str = ""
    args: tuple[Value, ...] = ()
    literal: frozenset[str] | None = None
    """The strings that it may be, where a string's type is not in the prelude, as C's `char *` is not."""


class Namespace(Struct, frozen=True):
    """A module or package. `paths` are the files that importing it depends on."""

    name: str
    tables: tuple[str, ...]
    paths: tuple[str, ...] = ()
    folder: str = ""
    """Where its submodules are files, if they are."""


class MissingModule(Struct, frozen=True):
    """A module that was not found. Unless `sure`, it may be an outside one, and is treated as that."""

    name: str
    sure: bool = False
    candidates: tuple[str, ...] = ()
    """Paths where it would be. If git ignores one, or a file with that stem exists, something may generate it."""


class Instance(Struct, frozen=True):
    type: TypeDef
    args: tuple[Value, ...] = ()
    declared: bool = False
    """The source states the type, as opposed to its being inferred."""
    literal: frozenset[str] | Record | None = None
    """What a literal says beyond its type: the strings that it may be, or what a dictionary holds under its keys."""


class Class(Struct, frozen=True):
    """A type itself. `instance` is a value of it, in terms of the type parameters `params`."""

    instance: Value
    params: tuple[str, ...] = ()


class Inherited(Struct, frozen=True):
    """`super`."""

    value: Value


class Variable(Struct, frozen=True):
    """A value of a type parameter."""

    name: str
    bound: Value


class Target(Struct, frozen=True, gc=False):
    """A declaration, as one reference reaches it."""

    decl: Decl
    shape: Decl
    """Where its parameters and result are read: its prototype if it has one, else itself."""
    bindings: dict[str, Value] | None = None
    receiver: Instance | None = None
    """The type that it is dispatched on."""
    bound: bool = False
    """It was reached through a value, which fills a RECEIVER parameter."""
    inferred: bool = False
    """The receiver's type was inferred and not stated, which lowers the edge's confidence."""


class Function(Struct, frozen=True):
    """A function or its overloads. If `complete`, the source shows them all."""

    targets: tuple[Target, ...]
    complete: bool = True


class Lambda(Struct, frozen=True):
    params: tuple[Value, ...]
    returns: Value


class Tuple(Struct, frozen=True):
    items: tuple[Value, ...]


class Record(Struct, frozen=True):
    """A value of an unnamed type with these members and, if `complete`, no others."""

    names: tuple[str, ...]
    items: tuple[Value, ...]
    complete: bool = False


class Union(Struct, frozen=True):
    """One of several values. Null, if it is one of them, comes last. With no options there is no value."""

    options: tuple[Value, ...]


Value: TypeAlias = (
    Opaque
    | Null
    | External
    | Namespace
    | MissingModule
    | Instance
    | Class
    | Inherited
    | Variable
    | Function
    | Lambda
    | Tuple
    | Record
    | Union
)

OPAQUE = Opaque()
NULL = Null()
NEVER = Union(())

State = Literal["found", "absent", "unlisted", "untyped"]
"""How a lookup ended."""
FOUND: Final = "found"
ABSENT: Final = "absent"
"""The source shows every name that is there, and this is not one."""
UNLISTED: Final = "unlisted"
"""Not found, but something that the source does not show could supply it."""
UNTYPED: Final = "untyped"
"""The receiver's type is unknown."""


class Found(Struct, frozen=True, gc=False):
    """The result of looking up a name or making a call."""

    value: Value
    targets: tuple[Target, ...] = ()
    state: State = FOUND
    within: Value | None = None
    """The type or module that lacked the name."""
    misfit: str = ""
    """Why the arguments fit no signature, where that is proved."""
    ambiguous: bool = False
    """The targets are overloads that the known argument types do not decide between."""


NOT_LISTED = Found(OPAQUE, state=UNLISTED)
NOT_TYPED = Found(OPAQUE, state=UNTYPED)


class Site:
    """Where expressions are evaluated, with the results so far.

    The results are keyed by `id()`. Each is stored with its object, so that Python cannot give that id to another.
    """

    __slots__ = ("arguments_read", "calls", "lacking", "members", "names", "own", "path", "results", "scope")

    def __init__(self, path: str, scope: Scope) -> None:
        self.path, self.scope = path, scope
        # What `find`, `scopes.lookup`, `scopes._in_scope`, `members.member` and `calls.call` have worked out.
        self.results: dict[int, tuple[object, Found]] = {}
        self.names: dict[tuple[int, str, int], Found] = {}
        self.lacking: dict[tuple[str, str], Found] = {}
        self.members: dict[tuple[object, str, int, int], tuple[Value, Found]] = {}
        self.calls: dict[tuple[object, ...], tuple[object, Found]] = {}
        self.own: dict[tuple[object, ...], tuple[object, Any]] = {}
        """The same for a language's own lookups."""
        self.arguments_read = 0
        """Rises whenever a call's outcome depends on what its arguments are, and not just on how many."""


_MAX_OPTIONS = 12
"""A `Union` keeps this many options, and OPAQUE stands for the rest."""
_MAX_NESTING = 6
"""How deep type arguments are followed, as in `List<List<...>>`."""


def identity(value: Value, depth: int = 2) -> object:
    """A memo key for a value, cheaper than its hash. It is made of `id()`s, so store the value beside it."""
    if type(value) is Instance and value.literal is None:
        if not value.args:
            return id(value.type), value.declared
        if depth:
            return id(value.type), value.declared, *[identity(arg, depth - 1) for arg in value.args]
    elif type(value) is External and not value.args and value.literal is None:
        return value.name
    return id(value)


def options(value: Value) -> tuple[Value, ...]:
    """What a value may be when it is not null."""
    if type(value) is Union:
        held = value.options
        return held[:-1] if held and held[-1] is NULL else held
    return () if value is NULL else (value,)


def may_be_null(value: Value) -> bool:
    """Whether the source shows that a value can be null. Of an unknown one it does not."""
    return value is NULL or (type(value) is Union and bool(value.options) and value.options[-1] is NULL)


def without_null(value: Value) -> Value:
    """`A` for `A | None`. Null itself stays."""
    if type(value) is Union and may_be_null(value):
        return value.options[0] if len(value.options) == 2 else Union(value.options[:-1])
    return value


def widened(value: Value) -> Value:
    """`str` for `"asc"`."""
    if type(value) is Instance and value.literal is not None:
        return Instance(value.type, value.args, value.declared)
    if type(value) is External and value.literal is not None:
        return External(value.name, value.args)
    return value


def union(values: Iterable[Value]) -> Value:
    flat: list[Value] = []
    plain: list[Value] = []
    has_null = False
    for value in values:
        for option in value.options if type(value) is Union else (value,):
            if option is NULL:
                has_null = True
            elif (wide := widened(option)) not in plain:
                flat.append(option)
                plain.append(wide)
            else:
                at = plain.index(wide)
                flat[at] = _either_literal(flat[at], option)
    if len(flat) > _MAX_OPTIONS:
        flat[_MAX_OPTIONS:] = [OPAQUE]
    if has_null:
        flat.append(NULL)
    return flat[0] if len(flat) == 1 else Union(tuple(flat))


def _either_literal(one: Value, other: Value) -> Value:
    """Two values of one type as one: `"a"` or `"b"` keeps both strings, and `"a"` or any string neither."""
    if not isinstance(one, Instance | External) or not isinstance(other, type(one)) or one.literal == other.literal:
        return one
    if type(one) is Instance and type(one.literal) is Record and type(other.literal) is Record:
        # Two dictionaries: it may have the keys of both, and so no longer has exactly these.
        names = tuple(dict.fromkeys(one.literal.names + other.literal.names))
        is_complete = (
            one.literal.complete and other.literal.complete and set(one.literal.names) == set(other.literal.names)
        )
        return replace(one, literal=Record(names, (OPAQUE,) * len(names), is_complete))
    texts = one.literal | other.literal if type(one.literal) is frozenset and type(other.literal) is frozenset else ()
    return replace(one, literal=frozenset(texts) if 0 < len(texts) <= MAX_TEXTS else None)


def concrete(value: Value) -> Value:
    """What a value is when it is used: the bound of a type parameter, and not null."""
    if type(value) is Union:
        value = without_null(value)
    while type(value) is Variable:
        value = without_null(value.bound)
    return value


def instances(value: Value) -> list[Instance]:
    """The named types that a value may have."""
    if type(value) is Instance:
        return [value]
    if type(value) is not Union and type(value) is not Variable:
        return []
    return [each for option in options(value) for each in options(concrete(option)) if type(each) is Instance]


def bindings_of(instance: Instance) -> dict[str, Value]:
    params = instance.type.params
    return bound(params, instance.args) if params else {}


def bound(params: tuple[str, ...], args: tuple[Value, ...]) -> dict[str, Value]:
    """Type parameters by name. Those without an argument are unknown."""
    return dict(zip(params, args + (OPAQUE,) * (len(params) - len(args)), strict=False))


def substitute(value: Value, bindings: dict[str, Value] | None, depth: int = 0) -> Value:
    """`value` with its type parameters replaced."""
    if not bindings:
        return value
    if depth > _MAX_NESTING:
        return OPAQUE

    if type(value) is Variable:
        return bindings.get(value.name, value)
    if type(value) is Instance:
        if not value.args:
            return value
        args = tuple([substitute(arg, bindings, depth + 1) for arg in value.args])
        return Instance(value.type, args, value.declared, value.literal)
    return value if type(value) is Opaque else _substitute_inside(value, bindings, depth)


def _substitute_inside(value: Value, bindings: dict[str, Value], depth: int) -> Value:
    def each(values: tuple[Value, ...]) -> tuple[Value, ...]:
        return tuple([substitute(item, bindings, depth + 1) for item in values])

    if type(value) is Union:
        return union(each(value.options))
    if type(value) is Lambda:
        return Lambda(each(value.params), substitute(value.returns, bindings, depth + 1))
    if type(value) is Tuple:
        return Tuple(each(value.items))
    if type(value) is Record:
        return Record(value.names, each(value.items), value.complete)
    if type(value) is Class and not value.params:
        return Class(substitute(value.instance, bindings, depth + 1))
    if type(value) is External and value.args:
        return External(value.name, each(value.args))
    return value


def parts(value: Value) -> tuple[Value, ...]:
    """The values directly inside `value`."""
    if type(value) is Instance or type(value) is External:
        return value.args
    if type(value) is Tuple or type(value) is Record:
        return value.items
    if type(value) is Union:
        return value.options
    if type(value) is Lambda:
        return (*value.params, value.returns)
    return (value.instance,) if type(value) is Class and not value.params else ()


def is_generic(value: Value, depth: int = 0) -> bool:
    """Whether a type parameter other than `Self` occurs in `value`."""
    if type(value) is Variable:
        return value.name != SELF
    if type(value) is not Opaque and depth <= _MAX_NESTING:
        for part in parts(value):
            if is_generic(part, depth + 1):
                return True
    return False
