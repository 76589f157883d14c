"""References in unresolved form: a root plus steps.

`cart.total()` is `Call(Attr(Name("cart"), "total"))`. Extraction replaces each local variable by what it was bound to,
so an expression holds only free names. It holds no position either, so moving code changes nothing that a file
publishes.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Literal, NewType, TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

Space = NewType("Space", int)
"""Which declarations a name prefers, where a language lets a type and a value share one."""
ANY, TYPE, VALUE, CALLABLE = Space(0), Space(1), Space(2), Space(3)


class _Node(Struct, frozen=True, array_like=True, tag_field="step"):
    pass


class Unknown(_Node, frozen=True, tag=0):
    """Something whose type the source does not give."""


class Name(_Node, frozen=True, tag=1):
    """A free name, looked up through the enclosing scopes."""

    name: str
    space: Space = ANY


class Attr(_Node, frozen=True, tag=2):
    """A member of a value, type or module."""

    base: Expr
    name: str
    space: Space = ANY


class Call(_Node, frozen=True, tag=3):
    """A call or an instantiation. `keywords` name the last arguments; with `spread` their number is unknown."""

    callee: Expr
    args: tuple[Expr, ...] = ()
    keywords: tuple[str, ...] = ()
    spread: bool = False
    type_args: tuple[Expr, ...] = ()
    new: bool = False


class Of(_Node, frozen=True, tag=4):
    """A value of the type that `type` names. Type arguments are values too: `List<A>` is Of(List, (Of(A),))."""

    type: Expr
    args: tuple[Expr, ...] = ()
    pointers: int = 0
    """1 for Go's `*T` or a Rust parameter's `&T`. Members are found through it, so its value is that of a `T`."""


class TypeOf(_Node, frozen=True, tag=5):
    """The type of a value: the inverse of `Of`."""

    value: Expr


class Module(_Node, frozen=True, tag=6):
    """The module that `spec` names from this file. `how` is the language's form of import, such as `require`."""

    spec: str
    how: str = ""


class Table(_Node, frozen=True, tag=7):
    """The namespace whose names are published under `key`."""

    key: str


class Builtin(_Node, frozen=True, tag=8):
    """A name from the language's prelude, whatever the file shadows."""

    name: str


class Super(_Node, frozen=True, tag=9):
    """`value`, with member lookup starting after its own type."""

    value: Expr


class Either(_Node, frozen=True, tag=10):
    """One of several values. With no options it is NEVER, as for a function that only raises."""

    options: tuple[Expr, ...]


class TupleOf(_Node, frozen=True, tag=11):
    """A tuple, or several results."""

    items: tuple[Expr, ...]


class Item(_Node, frozen=True, tag=12):
    """One position of a tuple. Of any other value, its type argument at `index` if `generic`, else `otherwise`."""

    base: Expr
    index: int
    otherwise: Expr = Unknown()
    generic: bool = False


class Shape(_Node, frozen=True, tag=13):
    """A value of an unnamed type with these members."""

    names: tuple[str, ...]
    values: tuple[Expr, ...]
    complete: bool = False
    """It is a literal with no spread and no computed key, so it has no other members."""


class Func(_Node, frozen=True, tag=14):
    """A lambda or a function type."""

    params: tuple[Expr, ...]
    returns: Expr


class Expected(_Node, frozen=True, tag=15):
    """What the callee of `call` expects as its argument at `position`."""

    call: Call
    position: int


class Input(_Node, frozen=True, tag=16):
    """The parameter at `index` of a function value. Input(Expected(...)) types a lambda's parameter."""

    function: Expr
    index: int


class Unwrap(_Node, frozen=True, tag=17):
    """What `member` of `base` holds or returns, else `base` itself: `await job`, or `ptr->` on a smart pointer."""

    base: Expr
    member: str


class Var(_Node, frozen=True, tag=18):
    """A value of a type parameter. The one called `Self` stands for the receiver."""

    name: str
    bound: Expr = Unknown()


class Null(_Node, frozen=True, tag=19):
    """`None`, `null`, `undefined` or `nil`. An optional `A` is Either((A, NULL))."""


class Text(_Node, frozen=True, tag=20):
    """A string that is one of `texts`: a literal, or a type such as `"asc" | "desc"`. `plain` is any such string."""

    plain: Expr
    texts: tuple[str, ...]


class Concat(_Node, frozen=True, tag=21):
    """A string that is joined from `parts`, by `+` or in a template such as `f"{BASE}/boats/{key}"`."""

    plain: Expr
    parts: tuple[Expr, ...]


class Keyed(_Node, frozen=True, tag=22):
    """A literal dictionary such as `{"id": 1}`, with what it holds under its literal keys. `plain` is its type."""

    plain: Expr
    keys: Shape


class Narrowed(_Node, frozen=True, tag=23):
    """`value` after a test for `tested`, which is NULL or a value of some type.

    Under `if user is not None:`, `user` is Narrowed(user, NULL, passed=False).
    """

    value: Expr
    tested: Expr
    passed: bool


class Indirect(_Node, frozen=True, tag=24):
    """`value`, and not the declaration that it came from. Calling a local that holds `f` proves nothing about `f`."""

    value: Expr


class Intrinsic(_Node, frozen=True, tag=25):
    """An operation that only one language has, and evaluates itself: C's `*p` is Intrinsic("pointee", (p,))."""

    operation: str
    args: tuple[Expr, ...] = ()
    name: str = ""
    """What the source spells, if it spells anything, such as an operator."""


Operation = Literal[
    "unpacked", "iterated", "indexed", "spread", "called", "awaited", "measured", "tried", "optional", "fallible"
]
"""What a value must allow. `spread` is by its keys, as in Python's `f(**options)`, and `measured` by `len`.

Rust's `value?` is `tried`. Its pattern `Some(x)` needs an `optional` value, and `Ok(x)` a `fallible` one.
"""


class Fills(_Node, frozen=True, tag=40):
    """A literal with `keys` where a `wanted` is expected. `implied` are further keys, which `wanted` need not have.

    Like `Lists` and `Taken`, it is only ever the whole of a CONFORMS reference, and has no value.
    """

    wanted: Expr
    keys: Shape
    implied: tuple[str, ...] = ()


class Lists(_Node, frozen=True, tag=41):
    """A literal that gives `count` fields of a `wanted` by position: `Size{1, 2}`."""

    wanted: Expr
    count: int


class Taken(_Node, frozen=True, tag=42):
    """`value` is taken apart. `a, b = value` unpacks it into 2 parts, and `a, *rest = value` into 1 `or_more`."""

    value: Expr
    operation: Operation
    count: int = 0
    or_more: bool = False


Expr: TypeAlias = (
    Unknown
    | Name
    | Attr
    | Call
    | Of
    | TypeOf
    | Module
    | Table
    | Builtin
    | Super
    | Either
    | TupleOf
    | Item
    | Shape
    | Func
    | Expected
    | Input
    | Unwrap
    | Var
    | Null
    | Text
    | Concat
    | Keyed
    | Narrowed
    | Indirect
    | Intrinsic
    | Fills
    | Lists
    | Taken
)

_NODES = frozenset(_Node.__subclasses__())

UNKNOWN = Unknown()
NEVER = Either(())
NULL = Null()
SELF = "Self"
LAST_PARAMETER = "{ }"
"""As a call's keyword: the argument fills the last parameter, as a trailing lambda does."""
ARITY = "`"
"""Tells types of one name apart by their number of type parameters: C#'s `Task<T>` is named "Task`1"."""
MAX_TEXTS = 64
"""A string that may be more literals than this is just a string."""
_MAX_OPTIONS = 8
"""An `Either` keeps this many options, and UNKNOWN stands for the rest."""
_MAX_STORED_NODES = 120
"""The size to which `bounded` cuts the value of a declaration."""
_LITERALS = (Text, Concat, Keyed)


def either(*options: Expr) -> Expr:
    """The least expression that stands for any of `options`."""
    distinct: dict[int, Expr] = {}
    for option in options:
        for each in option.options if type(option) is Either else (option,):
            distinct[id(each)] = each
    if len(distinct) == 1:
        return distinct.popitem()[1]
    flat = [each for each in distinct.values() if type(each) is not Null]
    null = [NULL] if len(flat) < len(distinct) else []
    flat = _literals_merged(flat) if len(flat) > 1 else flat
    if len(flat) > _MAX_OPTIONS:
        flat[_MAX_OPTIONS:] = [UNKNOWN]
    flat += null
    return flat[0] if len(flat) == 1 else Either(tuple(flat))


def _literals_merged(options: list[Expr]) -> list[Expr]:
    """`"a"` or `"b"` is one Text. Beside any other value of its type, a literal is just that type."""
    merged: dict[int, Expr] = {}
    for option in options:
        plain = widened(option)
        known = merged.setdefault(id(plain), option)
        if known is not option:
            texts = dict.fromkeys(known.texts + option.texts) if type(known) is Text and type(option) is Text else {}
            merged[id(plain)] = Text(plain, tuple(texts)) if 0 < len(texts) <= MAX_TEXTS else plain
    return list(merged.values())


def widened(expr: Expr) -> Expr:
    """`expr` without what a literal says beyond its type."""
    return expr.plain if isinstance(expr, _LITERALS) else expr


def is_builtin(expr: Expr) -> bool:
    """Whether it is a value of a prelude type, as `1` and `"a"` are."""
    plain = widened(expr)
    return type(plain) is Of and type(plain.type) is Builtin


def without_null(expr: Expr) -> Expr:
    """`expr` without the null that it spells. To drop one that only resolving can show, use `Narrowed`."""
    if type(expr) is Either and any(type(each) is Null for each in expr.options):
        return either(*[each for each in expr.options if type(each) is not Null])
    return NEVER if type(expr) is Null else expr


def builtin(name: str, *args: Expr) -> Expr:
    """A value of a prelude type."""
    return Of(_plain_builtin(name).type, args) if args else _plain_builtin(name)


@lru_cache(maxsize=1024)
def _plain_builtin(name: str) -> Of:
    """One object for all uses, since an expression is stored and evaluated once however often it is shared."""
    return Of(Builtin(name))


def invoke(base: Expr, method: str, *args: Expr) -> Expr:
    """The result of a call that the syntax implies, such as the one behind a `for` loop or an index."""
    return UNKNOWN if base is UNKNOWN else Call(Attr(base, method), args)


def last_name(expr: Expr) -> str:
    """The name that a reference ends in, or "" if it has none."""
    while True:
        if type(expr) is Attr or type(expr) is Name or type(expr) is Builtin:
            return expr.name.partition(ARITY)[0] if ARITY in expr.name else expr.name
        if type(expr) is Call:
            expr = expr.callee
        elif type(expr) is Of:
            expr = expr.type
        elif type(expr) is Narrowed:
            expr = expr.value
        else:
            return expr.spec if type(expr) is Module else expr.name if type(expr) is Intrinsic else ""


def spelling(expr: Expr) -> tuple[str, ...]:
    """The names along a reference, without the arguments of its calls: ("a", "b", "c") for `a.b(1).c`."""
    names: list[str] = []
    while isinstance(expr, Call | Attr | Of | Narrowed):
        if isinstance(expr, Attr):
            names.append(expr.name)
            expr = expr.base
        else:
            expr = expr.callee if isinstance(expr, Call) else expr.type if isinstance(expr, Of) else expr.value
    return (last_name(expr), *reversed(names))


def bounded(expr: Expr, budget: int = _MAX_STORED_NODES) -> Expr:
    """`expr` as a tree of at most `budget` nodes. Locals share subexpressions, which a stored tree would repeat."""
    return expr if _fits(expr, budget) else _cut(expr, budget)


def _cut(expr: Expr, left: int) -> Expr:
    """A copy of `expr` with UNKNOWN for every node after the first `left`. `"asc"` becomes any string, to save room."""

    def copy(node: Any) -> Any:
        nonlocal left
        if type(node) is Keyed and left > 2 * len(node.keys.names):  # Its keys are worth more than what they hold.
            left -= len(node.keys.names) + 2
            return Keyed(
                copy(node.plain), Shape(node.keys.names, (UNKNOWN,) * len(node.keys.names), node.keys.complete)
            )
        if type(node) in _LITERALS:
            node = node.plain
        if type(node) is tuple:
            return tuple([copy(item) for item in node])
        if type(node) not in _NODES:
            return node
        left -= 1
        if left < 0 or (type(node) is Expected and left < 1):
            return UNKNOWN
        return type(node)(*[copy(part) for part in astuple(node)])

    cut: Expr = copy(expr)
    return cut


def _fits(expr: Expr, budget: int) -> bool:
    """Whether `expr`, written out as a tree, has fewer than `budget` nodes."""
    parts: list[Any] = [expr]
    for part in parts:
        if type(part) in _NODES:
            budget -= 1
            if budget <= 0:
                return False
            parts += astuple(part)
        elif type(part) is tuple:
            parts += part
    return True
