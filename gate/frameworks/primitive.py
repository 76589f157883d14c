"""What a primitive is. The file `primitives/NAME.py` runs the section `NAME:` of every pack, and has two names:

    class Rule(Entry): ...      # one entry of the section, which is checked against this type
    PRIMITIVE = Name()          # a `Primitive` that overrides the steps in which it takes part

Read other files only through the resolver, so that the index knows when to ask again.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from gate.facts import exprs as x
from gate.facts.file import FUNCTION_KINDS, Decl, Facts, Ref
from gate.frameworks.stubs import matches
from gate.resolve.frameworks import FrameworkUse, Implied, Start
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Site, TypeDef, Value, is_standard

if TYPE_CHECKING:
    from gate.frameworks.pack import Pack


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of a section. A `ValueError` from `__post_init__` is reported as a malformed pack."""


class LinkedFile:
    """A file that is being linked, with its references that reach frameworks and the types that it declares."""

    def __init__(
        self,
        resolver: Resolver,
        path: str,
        facts: Facts,
        uses: Sequence[FrameworkUse],
        types: Sequence[tuple[Decl, TypeDef]],
    ) -> None:
        self.resolver, self.path, self.facts, self.uses = resolver, path, facts, uses
        self.types = types
        """Those that have a base."""
        self._sites: dict[int, Site] = {}

    def site(self, at: Ref | Decl) -> Site:
        """Where the expressions of one of the file's references or declarations are evaluated."""
        if id(at.scope) not in self._sites:
            self._sites[id(at.scope)] = Site(self.path, at.scope)
        return self._sites[id(at.scope)]

    def calls(self, patterns: tuple[str, ...]) -> list[tuple[Ref, x.Call]]:
        """The calls of these full names."""
        groups = [calls for names, calls in self._calls.items() if matches(patterns, names)]
        return [call for calls in groups for call in calls]

    @cached_property
    def _calls(self) -> dict[tuple[str, ...], list[tuple[Ref, x.Call]]]:
        found: dict[tuple[str, ...], list[tuple[Ref, x.Call]]] = {}
        for names, ref, _ in self.uses:
            if type(ref.expr) is x.Call:
                found.setdefault(names, []).append((ref, ref.expr))
        return found

    @cached_property
    def overridden(self) -> set[int]:
        """The `id` of each call that reaches the repository's own override, which may treat its arguments otherwise."""
        return {
            id(use.ref.expr)
            for use in self.uses
            if any(each.decl.kind in FUNCTION_KINDS and not is_standard(each.decl) for each in use.found.targets)
        }

    @cached_property
    def index_of(self) -> dict[str, int]:
        """The index of each symbol, by its qualified name."""
        return {symbol.qualified: at for at, symbol in enumerate(self.facts.symbols)}


class Primitive:
    def publish(self, pack: Pack, path: str, facts: Facts) -> Iterable[Decl]:
        """Keys for other files to find. Nothing can be resolved yet, so whoever reads one confirms it."""
        return ()

    def member(self, pack: Pack, resolver: Resolver, value: Value, name: str, found: Found, site: Site) -> Found:
        """`found`, or a better answer for `value.name`.

        It is asked if the type of `value` inherits from one of the pack's stubs. A missing member is also asked of
        the packs of the type's outside bases and of the decorators of the type or function.
        """
        return found

    def argument(self, pack: Pack, resolver: Resolver, wanted: Value, given: Value, site: Site) -> Value:
        """`given`, or what it stands for where a function of the pack's stubs has a generic parameter `wanted`."""
        return given

    def link(self, pack: Pack, file: LinkedFile) -> Iterable[Implied | Start]:
        """The references and entry points that the pack adds to a file that uses it."""
        return ()
