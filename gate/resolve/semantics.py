"""What the resolver needs to be told about a language. The defaults suit a plain, statically typed one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gate.facts.exprs import Call, Module
from gate.facts.file import Decl, Ref
from gate.resolve.values import OPAQUE, Found, Function, Instance, Namespace, Site, Target, TypeDef, Value

if TYPE_CHECKING:
    from gate.resolve.faults import Fault
    from gate.resolve.resolver import Resolver


class Semantics:
    family: str = ""
    """Files of one family can refer to each other."""
    implicit_self = False
    """Inside a type, a bare name may mean one of its members, inherited ones too."""
    overloads = False
    """Functions of one name differ by their parameters."""
    overloads_inherited = False
    """A type's overloads stand beside those of its bases, and do not hide them."""
    methods_apart = False
    """A method and a field may share a name, and neither ever stands for the other."""
    statics_apart = False
    """A member may be out of reach of its type, or of its values; `is_on_wrong_side` decides."""
    types_apart = False
    """Where a type is wanted, a member that is not one is passed over."""
    extensions = False
    """Members may be declared outside their type, in extension tables."""
    structural = False
    """A type implements an interface by having its methods."""
    inherits_constructors = False
    default_constructor = True
    """A type that declares no constructor takes no arguments."""
    abstract_fails_at_call = False
    """A missing required method is a fault where the type is instantiated."""
    abstract_needs_instance = False
    """A missing required method is a fault only if something instantiates the type."""
    assignment_declares = False
    """Assigning to a member anywhere can create it."""
    names_are_listed = False
    """A free name that no scope, prelude or `globals` has is an error. If not, it is one only if it was ours before."""
    root_type = ""
    """The prelude type that every type inherits from."""
    complete_types: frozenset[str] = frozenset()
    """The prelude types whose members are all listed."""
    binding_types: frozenset[str] = frozenset()
    """The prelude types whose abstract members are exactly what they require."""
    call_member = ""
    """The member that makes an instance callable."""
    deref_member = ""
    """The method whose result supplies the members that a type lacks."""
    hooks_read_arguments = False
    """`candidates` or `other_callee` looks at a call's arguments, so no call can stand for another of its shape."""
    prelude_is_global = True
    """Every name of the prelude needs no import. If not, only those in `globals` need none."""
    globals: frozenset[str] = frozenset()
    """Names that every file has without declaring them, beside those in the prelude."""

    def find_module(self, resolver: Resolver, module: Module, site: Site) -> Value:
        """Evaluate a `Module` expression: mostly a Namespace, an External or a MissingModule."""
        return OPAQUE

    def is_standard(self, name: str) -> bool:
        """Whether the members of the outside module with this dotted name are looked up in the prelude."""
        return False

    def narrow(self, resolver: Resolver, decls: Sequence[Decl], site: Site) -> Sequence[Decl]:
        """Those of `decls` that exist for `site`: by its includes, platform, project or imports."""
        return decls

    def is_alternate(self, resolver: Resolver, decl: Decl) -> bool:
        """Whether only an unusual build has `decl`. Beside a namesake from the usual one, it is an override of that."""
        return False

    def is_compiled(self, path: str) -> bool:
        """False for a file that the language's tools pass over. Nothing in it is a fault."""
        return True

    def expand(self, resolver: Resolver, call: Call, site: Site) -> Call:
        """A call with `spread`, with its arguments written out if their number is known."""
        return call

    def accessible(self, resolver: Resolver, target: Target, site: Site) -> bool:
        """False only where the source proves that `site` may not use `target`."""
        return True

    def is_on_wrong_side(self, resolver: Resolver, target: Target, ref: Ref, site: Site) -> bool:
        """Whether it is an error that `ref` names a static member on a value, or another member on its type."""
        return False

    def star_imports(self, resolver: Resolver, namespace: Namespace, name: str, decl: Decl) -> bool:
        """Whether a wildcard import of `namespace` brings in `decl` under `name`."""
        return True

    def other_member(self, resolver: Resolver, value: Value, name: str, site: Site) -> Found | None:
        """A member that ordinary lookup did not find, such as a submodule."""
        return None

    def other_name(self, resolver: Resolver, name: str, site: Site) -> Found | None:
        """A free name that neither a scope nor the prelude declares."""
        return None

    def other_callee(self, resolver: Resolver, call: Call, site: Site) -> Found | None:
        """What a call means when its name was not found, such as a function that its arguments' types bring along."""
        return None

    def candidates(self, resolver: Resolver, function: Function, call: Call, site: Site) -> Function:
        """The overloads that a call chooses from, where its arguments add some or rule some out."""
        return function

    def is_virtual(self, resolver: Resolver, type_: TypeDef, method: Decl) -> bool:
        """Whether a call to `method` on a value of `type_` can run a subtype's namesake."""
        return True

    def adapt(self, resolver: Resolver, base: Instance) -> Value:
        """The value of a type that is only a wrapper to the language, such as `Partial<T>`."""
        return base

    def checks_arguments(self, decl: Decl, site: Site) -> bool:
        """Whether a call from `site` with the wrong number of arguments for `decl` is an error."""
        return True

    def conversion(self, resolver: Resolver, argument: Value, parameter: Value) -> int | None:
        """How well an argument fits a parameter (see gate.resolve.overloads), or None to judge by inheritance."""
        return None

    def break_tie(self, resolver: Resolver, targets: Sequence[Target], site: Site) -> Sequence[Target]:
        """Choose among overloads that fit equally well. Several left make edges below the confidence floor."""
        return targets

    def is_open(self, resolver: Resolver, type_: TypeDef, name: str) -> bool:
        """Whether something that only this language has could give `type_` a member called `name`."""
        return False

    def review(self, resolver: Resolver, fault: Fault, ref: Ref, found: Found, site: Site) -> Fault | None:
        """A fault as the language sees it: it may be more or less sure, or no fault at all."""
        return fault

    def satisfies(self, resolver: Resolver, member: Decl, required: Decl, contract: Instance) -> bool:
        """Whether `member`, which has the right name and a body, may be what `contract` requires."""
        return True
