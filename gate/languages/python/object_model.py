"""How Python's objects get their members, what they inherit, and how they are called.

`account._Account__pin` finds the member `__pin`, and `"text".nope` is known to be missing.
"""

from __future__ import annotations

import re

from gate.facts.exprs import ANY, Intrinsic
from gate.languages.python import modules
from gate.languages.python.special_calls import COMPUTED_NAMES
from gate.languages.templates import lookup
from gate.regex import lazy
from gate.resolve import inheritance, members
from gate.resolve.literals import texts_of
from gate.resolve.overloads import EXACT, NO
from gate.resolve.resolver import Resolver
from gate.resolve.semantics import Calls, Inheritance, Members
from gate.resolve.values import ABSENT, OPAQUE, Found, Instance, Namespace, Site, TypeDef, Value

_PLAIN_VALUES = frozenset({"str", "int", "list", "dict"})
"""The built-in types whose public members the prelude lists in full."""
_AWAITABLES = ("Awaitable", "Coroutine")
_FUTURE_MEMBERS = frozenset({
    "add_done_callback", "cancel", "cancelled", "close", "done", "exception", "get_loop", "remove_done_callback",
    "result", "send", "set_exception", "set_result", "throw",
})  # fmt: skip
"""An awaitable may be a future or a coroutine. Any other member shows a missing `await`: `load().name`."""
_MANGLED = lazy(r"_[A-Za-z]\w*?(__[A-Za-z]\w*)")
"""Outside `Account`, its member `__pin` is spelled `_Account__pin`."""


def add_text(resolver: Resolver, expr: Intrinsic, site: Site) -> Value:
    """`BASE + "/boats"` is spelled out if `BASE` is a known string. Any other value has its own `__add__`."""
    result, concatenation = expr.args
    joined = resolver.value(concatenation, site)
    return joined if texts_of(joined) else resolver.value(result, site)


class PythonMembers(Members):
    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        if found := lookup.other_member(resolver, value, name, site):
            return found
        if type(value) is Namespace:
            return modules.submodule(resolver, value, name, site.path)
        if name.startswith("<"):
            # `a, b = value` asks for `<0>` and `<1>`. Anything but a named tuple gives them by iteration.
            iterator = members.content(resolver, value, "__iter__", site)
            return Found((iterator and members.content(resolver, iterator, "__next__", site)) or OPAQUE)
        if mangled := _MANGLED.fullmatch(name):
            found = members.member(resolver, value, mangled.group(1), ANY, site)
            return found if found.targets else None
        if type(value) is Instance and value.type.standard and not name.startswith("_"):
            kind = value.type.name
            if kind in _PLAIN_VALUES or (kind in _AWAITABLES and name not in _FUTURE_MEMBERS):
                return Found(OPAQUE, state=ABSENT, within=value)
        return None


class PythonInheritance(Inheritance):
    root_type = "object"
    complete_types = frozenset(
        {"object", "Generic", "Protocol", "ABC", "BaseException", "Exception", "Iterable", "Iterator", "Collection"}
        | {"Sequence", "MutableSequence", "Mapping", "MutableMapping", "Sized", "Hashable", "Container", "Enum"}
        | {"NamedTuple", "ContextManager", "AbstractContextManager", "ValueError", "RuntimeError", "TypeError"}
        | {"LookupError", "KeyError", "IndexError", "NotImplementedError", "IntEnum", "StrEnum"}
        | _PLAIN_VALUES
    )

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """`setattr` may compute the name, and the prelude leaves out most special methods of the plain values."""
        if any(re.fullmatch(marker.data[0], name) for marker in resolver.view.get(type_.table, COMPUTED_NAMES)):
            return True
        bases = inheritance.lineage(resolver, type_) if name.startswith("__") else ()
        return any(type(base) is Instance and base.type.standard and base.type.name in _PLAIN_VALUES for base in bases)


class PythonCalls(Calls):
    inherits_constructors = True
    call_member = "__call__"
    plain_decorators = frozenset(
        {"staticmethod", "classmethod", "abstractmethod", "override", "final", "deprecated", "cache", "lru_cache"}
        | {"dataclass", "total_ordering"}
    )

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        """Of two overloads, `open("rb")` means the one that takes a `Literal["rb"]`."""
        wanted = texts_of(parameter)
        if not wanted or type(argument) is not Instance:
            return None
        if given := texts_of(argument):
            return EXACT if given <= wanted else NO
        return None if argument.type.name == "str" else NO
