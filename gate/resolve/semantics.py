"""What the resolver needs to be told about a language, as small protocols.

The defaults suit a plain, statically typed language, which subclasses a protocol only to say where it differs:

    class GoCalls(Calls):
        default_constructor = False

    Semantics("go", modules=GoModules(), calls=GoCalls())
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Protocol

from gate.facts.exprs import Call, Intrinsic, Module, Space
from gate.facts.file import ABSTRACT, Decl, has_arity_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import OPAQUE, Found, Function, Instance, Namespace, Site, Target, TypeDef, Value


class Modules(Protocol):
    """Where imports lead, and which names a file has."""

    globals: frozenset[str] = frozenset()
    """Names that every file has without declaring them, beside those in the prelude."""
    prelude_is_global: bool = True
    """Every name of the prelude needs no import. If not, only those in `globals` need none."""

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        """Evaluate a `Module` expression: mostly to a Namespace, an External or a MissingModule."""
        return OPAQUE

    def is_standard(self, name: str) -> bool:
        """Whether the members of the outside module with this dotted name, such as `typing`, are in the prelude."""
        return False

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        """Whether a wildcard import of `namespace` brings in `decl` under `name`."""
        return True

    def available(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        """Those of `decls` that exist for `site`: by its includes, platform, project or imports."""
        return decls

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        """Whether only an unusual build has `decl`, as with `open_windows.go`. It then overrides the usual one."""
        return False

    def own_name(self, resolver: Resolver, name: str, space: Space, site: Site) -> Found | None:
        """What a free name means, at a site whose language does the whole lookup itself."""
        return None

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        """A free name that neither a scope nor the prelude declares, such as a pytest fixture."""
        return None


class Members(Protocol):
    """What `value.name` finds."""

    implicit_self: bool = False
    """Inside a type, a bare name may mean one of its members, inherited ones too."""
    methods_apart: bool = False
    """A method and a field may share a name, and neither ever stands for the other."""
    types_apart: bool = False
    """Where a type is wanted, a member that is not one is passed over."""
    extensions: bool = False
    """Members may be declared outside their type, in extension tables."""
    structural: bool = False
    """A stub's object type, such as `{ default: T }`, takes its type arguments from any value with those members."""

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        """False only where the source proves that `site` may not use `target`."""
        return True

    def own_member(self, resolver: Resolver, value: Value, name: str, space: Space, site: Site) -> Found | None:
        """What `value.name` means, at a site whose language does the whole lookup itself."""
        return None

    def delegated(self, resolver: Resolver, instance: Instance, name: str, space: Space, site: Site) -> Found | None:
        """A member that an instance lacks and gets from a value inside it, as through a smart pointer."""
        return None

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        """A member that ordinary lookup did not find, such as a submodule."""
        return None

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """The value of a type that is only a wrapper to the language, such as C#'s `Expression<T>`."""
        return base


class Inheritance(Protocol):
    """What a type gets from its ancestors, and owes them."""

    root_type: str = ""
    """The prelude type that every type inherits from."""
    complete_types: frozenset[str] = frozenset()
    """The prelude types whose members are all listed."""
    binding_types: frozenset[str] = frozenset()
    """The prelude types whose abstract members are exactly what they require."""

    def lookup_order(self, resolver: Resolver, type_: TypeDef, inherited: list[Value]) -> Sequence[Value] | None:
        """The order of a type's ancestors, which come depth first. None for the usual: a shared base last."""
        return None

    def implied_contracts(self, resolver: Resolver, type_: TypeDef) -> Sequence[Instance]:
        """The interfaces that a type implements without saying so."""
        return ()

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """Whether something that only this language has could give `type_` a member called `name`."""
        return False

    def dispatches_from(self, ancestor: TypeDef) -> bool:
        """Whether a value of the type `ancestor` can be one of a type that inherits from it."""
        return True

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        """Whether a call to `method` on a value of `type_` can run a subtype's namesake."""
        return True

    def can_supply(self, resolver: Resolver, member: Decl, required: Decl) -> bool:
        """Whether a namesake of a required member has a body and, among overloads, its number of parameters."""
        if member.flags & ABSTRACT:
            return False
        return not resolver.semantics.calls.overloads or has_arity_of(member, required)

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        """Whether the types of a member that `can_supply` what `contract` requires may also fit."""
        return True


class Calls(Protocol):
    """Which function a call means, and whether its arguments fit."""

    overloads: bool = False
    """Functions of one name differ by their parameters."""
    overloads_inherited: bool = False
    """A type's overloads stand beside those of its bases, and do not hide them."""
    inherits_constructors: bool = False
    default_constructor: bool = True
    """A type that declares no constructor takes no arguments."""
    call_member: str = ""
    """The member that makes an instance callable, such as `__call__`."""
    plain_decorators: frozenset[str] = frozenset()
    """Last names of the language's own decorators, which alter neither parameters nor members."""
    hooks_read_arguments: bool = False
    """`candidates` or `other_callee` looks at the arguments, so the result for `f(a)` is not reused for `f(b)`."""

    def own_callee(self, resolver: Resolver, call: Call, site: Site) -> Found | None:
        """What is called, where the arguments choose among the meanings that several scopes give a name."""
        return None

    def expand(self, resolver: Resolver, call: Call, site: Site) -> Call:
        """A call with `spread`, with its arguments written out if their number is known."""
        return call

    def other_callee(self, resolver: Resolver, call: Call, site: Site) -> Found | None:
        """What a call means when its name was not found, such as a function that its arguments' types bring along."""
        return None

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        """The overloads that a call chooses from, where its arguments add some or rule some out."""
        return function

    def rest_item(self, argument: Value) -> Value:
        """What a variadic parameter holds if it gets this one argument, which may be an array of all of them."""
        return argument

    def checks_arguments(self, decl: Decl, site: Site) -> bool:
        """Whether a call from `site` with the wrong number of arguments for `decl` is an error."""
        return True

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        """How well an argument fits a parameter (see `overloads.py`), or None to judge by inheritance."""
        return None


class Answer(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Types(Protocol):
    """Which values a type takes. Ask `assignability.assignable`, which comes here for what it cannot decide."""

    arguments_are_exact: bool = False
    """A `List<Animal>` and a `List<Cat>` never stand for each other."""

    def converts(self, resolver: Resolver, value: Value, wanted: Value, depth: int) -> Answer:
        """For two different types, neither of which is a union, a type parameter or unknown."""
        return Answer.UNKNOWN

    def is_plain_bound(self, bound: Value) -> bool:
        """Whether a type parameter with this bound takes just what a variable of that type would."""
        return True

    def takes_null(self, resolver: Resolver, wanted: Value) -> Answer:
        """For a type that does not list null."""
        return Answer.UNKNOWN

    def compares_arguments(self, wanted: Value) -> bool:
        """Whether two uses of this generic type with unrelated type arguments never fit."""
        return True


class _Usual(Modules, Members, Inheritance, Calls, Types):
    """Every default."""


@dataclass(frozen=True, slots=True)
class Semantics:
    family: str
    """Files of one family can refer to each other."""
    modules: Modules = field(default_factory=_Usual)
    members: Members = field(default_factory=_Usual)
    inheritance: Inheritance = field(default_factory=_Usual)
    calls: Calls = field(default_factory=_Usual)
    types: Types = field(default_factory=_Usual)
    intrinsics: Mapping[str, Callable[[Resolver, Intrinsic, Site], Value]] = field(default_factory=dict)
    """What evaluates each of the language's own operations, by name."""
