"""What the resolver asks about frameworks. `gate.frameworks` answers from the packs, and the defaults know of none.

For `Loan.objects.filter(due__lt=today)`, a stub types `objects`, and `implied` adds a reference to `Loan.due`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct

from gate.facts.exprs import Call
from gate.facts.file import USES, Decl, EntryKind, Facts, Ref, RefKind
from gate.resolve.values import Found, Site, Target, TypeDef, Value

if TYPE_CHECKING:
    from gate.resolve.resolver import Resolver


class FrameworkUse(NamedTuple):
    """A reference that reaches a framework. It may have several full names: a class, its bases and its constructor."""

    names: tuple[str, ...]
    ref: Ref
    found: Found


class Implied(Struct):
    """A reference that only a framework makes one, such as a field's name in a string. `owner` is a symbol's index."""

    owner: int
    line: int
    name: str
    found: Found
    kind: RefKind = USES
    dispatch: bool = False
    """It leads to a hook or a handler, which the source does not name there."""
    guessed: bool = False
    """The class whose member it names is not known, and only one has a member of that name."""
    proves: bool = False
    """The framework fails if the name is missing, and nothing unseen supplies it."""
    omitted: bool = False
    """The source does not name it, and should: it is a required field of the class `found.within`."""


class Start(NamedTuple):
    """An entry point at the symbol with the index `owner`."""

    owner: int
    kind: EntryKind
    label: str = ""


class Frameworks(Protocol):
    has_stubs: bool = False
    """Whether any stub has been read. Until then no type can have one among its ancestors."""

    def module_table(self, module: str) -> str:
        """The table of the stub that describes the outside module with this dotted name, or "" if there is none."""
        return ""

    def member(self, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        """`found`, which ordinary lookup gave for `value.name`, or what a framework makes of it."""
        return found

    def argument(self, resolver: Resolver, target: Target, wanted: Value, given: Value, site: Site) -> Value:
        """What a stub's function takes an argument for: the class that `"crm.Client"` names, say."""
        return given

    def shows_all(self, type_: TypeDef, name: str) -> bool:
        """Whether `type_` is from a stub that lists every member called `name`."""
        return False

    def takes_extras(self, resolver: Resolver, type_: TypeDef) -> bool:
        """Whether the framework may add attributes to values of `type_`, so that only a lost member is a fault."""
        return False

    def keeps_members(self, resolver: Resolver, opening: Decl) -> bool:
        """Whether an OPEN marker is there only for decorators, all of which are known to add nothing."""
        return False

    def keeps_signature(self, resolver: Resolver, function: Decl) -> bool:
        """Whether a function has decorators, all of which are known to leave its parameters as they are."""
        return False

    def filled_parameters(self, resolver: Resolver, function: Decl) -> int:
        """How many of a function's first parameters its decorators fill, so that no call does."""
        return 0

    def forwarded(self, resolver: Resolver, call: Call, site: Site) -> Call:
        """`send(user)` for `send.delay(user)`, which has a framework make that call. Otherwise `call` itself."""
        return call

    def names_of(self, resolver: Resolver, found: Found, is_call: bool) -> tuple[str, ...]:
        """The full names of the framework's code that a reference reaches, and that a call's target inherits."""
        return ()

    def implied(
        self, resolver: Resolver, path: str, facts: Facts, uses: Sequence[FrameworkUse]
    ) -> Sequence[Implied | Start]:
        """The references and entry points that frameworks add to a file."""
        return ()


class _NoFrameworks(Frameworks):
    """Every default."""


NO_FRAMEWORKS: Frameworks = _NoFrameworks()
