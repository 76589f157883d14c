"""Which values a Python annotation takes.

An `int` fits `float`, and any class may fit a `Protocol`. A `Cart` does not fit `str`, nor an unrelated `User`.
"""

from __future__ import annotations

from gate.facts import exprs as x
from gate.facts.file import SIGNATURE_UNKNOWN
from gate.resolve import arguments, inheritance
from gate.resolve.assignability import NO, UNKNOWN, YES, as_base, shows_all_bases
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Answer, Types
from gate.resolve.values import Class, External, Function, Instance, Lambda, Tuple, Value, is_standard

_NUMBERS = ("bool", "int", "float", "complex")
"""Each fits those after it."""
_FAMILIES = (
    ("bytes", "bytearray", "memoryview"),
    ("datetime.datetime", "datetime.date"),
    ("pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "pathlib.PurePosixPath", "pathlib.PureWindowsPath"),
)
"""Classes of which one may be a subclass of another, or is accepted for it."""
_SCALARS = frozenset({
    *_NUMBERS, *_FAMILIES[1], *_FAMILIES[2], "datetime.time", "datetime.timedelta", "decimal.Decimal",
    "fractions.Fraction", "uuid.UUID",
})  # fmt: skip
STANDARD_CLASSES = _SCALARS | {*_FAMILIES[0], "str", "list", "tuple", "dict", "set", "deque"}
"""The classes of the standard library that only their own instances and those of subclasses fit."""
_ITERABLES = frozenset({"Iterable", "Collection", "Sequence", "MutableSequence", "Mapping", "MutableMapping"})
_CONTAINERS = _ITERABLES | {"list", "tuple", "dict", "set", "deque"}


class PythonTypes(Types):
    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        if (inherited := as_base(resolver, value, wanted, depth)) is not None:
            return inherited
        given, needed = _standard_name(value), _standard_name(wanted)
        if given in _NUMBERS and needed in _NUMBERS:
            return YES if _NUMBERS.index(given) < _NUMBERS.index(needed) else NO
        if given in STANDARD_CLASSES:
            if needed in STANDARD_CLASSES:
                return UNKNOWN if given == needed or any({given, needed} <= {*each} for each in _FAMILIES) else NO
            if needed in _ITERABLES:
                return NO if given in _SCALARS or (given != "dict" and needed.endswith("Mapping")) else UNKNOWN
            # A TypedDict has an outside base, and is a `dict`.
            is_closed = _is_nominal(resolver, wanted) and (given != "dict" or _is_plain(resolver, wanted))
            return NO if is_closed and as_base(resolver, wanted, value, depth) is None else _to_function(wanted)
        if type(value) is Function and type(wanted) is Lambda and wanted.params:
            return _takes_arguments(value, len(wanted.params))
        if isinstance(value, Function | Lambda | Class):
            return NO if needed in STANDARD_CLASSES and type(value) is not Class else UNKNOWN
        if not _is_plain(resolver, value) or _is_protocol(resolver, value):
            return UNKNOWN
        if as_base(resolver, wanted, value, depth) is not None:
            return UNKNOWN  # A `Shape` that is passed as a `Circle` has mostly been tested to be one.
        if type(value) is Instance and needed in _ITERABLES:
            return UNKNOWN if inheritance.candidates(resolver, value.type, "__iter__") else NO
        is_number = needed in _NUMBERS and any(_standard_name(each) in _NUMBERS for each in _lineage(resolver, value))
        if is_number or (needed == "tuple" and _inherits(resolver, value, "NamedTuple")):
            return UNKNOWN
        return NO if needed in STANDARD_CLASSES or _is_nominal(resolver, wanted) else UNKNOWN

    def takes_null(self, resolver: Resolver, wanted: Value) -> Answer:
        name = _standard_name(wanted)
        is_closed = name in STANDARD_CLASSES or name in _ITERABLES or _is_nominal(resolver, wanted)
        return NO if is_closed or isinstance(wanted, Lambda | Class) else UNKNOWN

    def compares_arguments(self, wanted: Value) -> bool:
        return _standard_name(wanted) in _CONTAINERS


def _takes_arguments(function: Function, count: int) -> Answer:
    """Whether a function can be called as a `Callable[[int, str], ...]` is. Only the number is compared."""
    if not function.complete or any(is_standard(e.decl) or e.decl.flags & SIGNATURE_UNKNOWN for e in function.targets):
        return UNKNOWN
    call = x.Call(x.UNKNOWN, (x.UNKNOWN,) * count)
    return YES if any(arguments.admits(arguments.parameters(each), call) for each in function.targets) else NO


def _to_function(wanted: Value) -> Answer:
    """A string, a number or a container is neither callable nor a class."""
    return NO if isinstance(wanted, Lambda | Class) else UNKNOWN


def _standard_name(value: Value) -> str:
    if type(value) is Instance:
        return value.type.name if value.type.standard else ""
    return "tuple" if type(value) is Tuple else value.name if type(value) is External else ""


def _lineage(resolver: Resolver, value: Value) -> tuple[Value, ...]:
    return inheritance.lineage(resolver, value.type) if type(value) is Instance else ()


def _inherits(resolver: Resolver, value: Value, name: str) -> bool:
    return any(_standard_name(each) == name for each in _lineage(resolver, value))


def _is_protocol(resolver: Resolver, value: Value) -> bool:
    return _inherits(resolver, value, "Protocol")


def _is_plain(resolver: Resolver, value: Value) -> bool:
    """A class of the repository whose bases are all known."""
    return type(value) is Instance and not value.type.standard and shows_all_bases(resolver, value)


def _is_nominal(resolver: Resolver, wanted: Value) -> bool:
    """A class of the repository that only its subclasses fit. A protocol names `Protocol` among its own bases."""
    if type(wanted) is not Instance or wanted.type.standard:
        return False
    bases = inheritance.direct_bases(resolver, wanted.type)
    return not any(_standard_name(each).rpartition(".")[2] == "Protocol" for each in bases)
