"""What a language demands of overrides, matches and declarations. The defaults demand nothing.

Java's `says_override` is true of a method under `@Override`, and Go's `clash` is CERTAIN for two `func Close`.

A language answers with `OBLIGATIONS`, in its folder's `obligations.py`. `overriding.py` and `variants.py` have what
several of them share.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

from gate.facts.file import NO_FLAGS, OVERRIDE, READ_ONLY, Decl, Flags
from gate.languages import optional_part
from gate.languages.overriding import Override
from gate.languages.proofs import VALID, Certainty, Use
from gate.languages.variants import Match, Variant
from gate.resolve.resolver import Resolver
from gate.resolve.values import Instance, TypeDef


class Build(NamedTuple):
    """A build that compiles a reference, and none of the declarations that it reaches."""

    needed: str
    """The condition under which a build has them."""
    is_default: bool
    has_own_files: bool
    """The package has files for it, so it is surely meant to work."""


class Obligations(Protocol):
    unenforced: str | None = None
    """Why a fault of these kinds is only a suspect, in a language where no compiler rejects it."""
    tests_narrow: bool = False
    """After `if (kind === "box") return`, a match need not name "box"."""
    clashes_across_files: bool = False
    has_builds: bool = False
    """`build_lacking` may find one."""
    has_read_only: bool = False
    has_type_imports: bool = False
    suspends: Flags = NO_FLAGS
    """The flag of a function that only a coroutine may call."""

    def is_checked(self, path: str) -> bool:
        """False for a file in which overrides, matches and assignments need not fit, as in plain JavaScript."""
        return True

    # Overrides

    def says_override(self, method: Decl) -> bool:
        return bool(method.flags & OVERRIDE)

    def overrides(self, pair: Override) -> bool:
        """Whether a member may take the place of an ancestor's namesake, and does not just stand beside it."""
        return True

    def misfit(self, pair: Override) -> str:
        """Why a member cannot take the place of one that it `overrides`, as in "takes no `fresh`"; or ""."""
        return ""

    def may_hide_members(self, ancestor: Instance, name: str) -> bool:
        """Whether an ancestor may have a member to override that its source does not show."""
        return False

    def may_gain_bases(self, resolver: Resolver, type_: TypeDef) -> bool:
        """Whether a part of the type that the build generates may name its base."""
        return False

    # Matches

    def unmatched(self, match: Match) -> Sequence[Variant]:
        """What the subject may be, and no arm names. Empty unless the source shows both in full."""
        return ()

    # Declarations

    def clash(self, resolver: Resolver, one: Decl, other: Decl) -> Certainty:
        """For two declarations of one name in one table. LIKELY if one just hides the other."""
        return VALID

    def are_apart(self, name: str, lines: Sequence[str]) -> bool:
        """Whether the source from a file's first such declaration to its last shows that each is meant."""
        return False

    # Uses

    def may_be_global(self, name: str, line: str) -> bool:
        """Whether a free name on this line may need no import, as a browser's `Image` or an SDK's types do not."""
        return True

    def build_lacking(self, use: Use) -> Build | None:
        return None

    def is_read_only(self, use: Use) -> bool:
        """Whether no other type may assign to the member that a reference reaches."""
        return all(target.decl.flags & READ_ONLY for target in use.found.targets)

    def type_import(self, use: Use) -> Decl | None:
        """The import or export through which a name brings only its type, if a reference needs its value."""
        return None

    def needs_value(self, name: str, line: str) -> bool:
        """Whether a line uses such a name at run time, and not just in a type such as `typeof name`."""
        return True


class _Usual(Obligations):
    """Every default, for a language without an `obligations.py`."""


@cache
def obligations_of(family: str) -> Obligations:
    usual: Obligations = _Usual()
    return optional_part(family, "obligations", usual)


def leaves_block(lines: Sequence[str]) -> bool:
    """Whether indentation puts the first and the last line in different blocks, such as an `if` and its `else`."""
    code = [line for line in lines if line.strip() and not line.lstrip().startswith(("#", "//"))]
    depths = [len(line) - len(line.lstrip()) for line in code]
    return not depths[0] == depths[-1] == min(depths)
