"""What a language is asked before a reference is called a fault. The defaults suit a statically typed language.

`cart.totl` finds no member. To Go's `member_absence` that is CERTAIN; to Python's it is only LIKELY on `self`.

The questions are about the language, and none is about one rule. Whatever a rule finds is subject to `is_compiled` and
`is_exempt`, so a new rule needs no new question. A language answers with `PROOFS`, in its folder's `proofs.py`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import Final, Protocol

from msgspec import Struct

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, Param, Ref
from gate.languages import optional_part
from gate.languages.generated import Tree
from gate.languages.idioms import either, idioms_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import Found, Instance, Namespace, Site, Target


class Certainty(Enum):
    """How far the head's source alone shows that a reference is wrong."""

    VALID = "valid"
    """It is no fault, or nothing could show that it is one."""
    LIKELY = "likely"
    """It is a fault if the base shows that the reference meant something of this repository."""
    CERTAIN = "certain"


VALID: Final = Certainty.VALID
LIKELY: Final = Certainty.LIKELY
CERTAIN: Final = Certainty.CERTAIN


class Use(Struct, gc=False):
    """A reference, and what the resolver found for it."""

    symbol: str
    """The id of the symbol that holds it."""
    ref: Ref
    found: Found
    site: Site
    resolver: Resolver
    proofs: Proofs

    @property
    def name(self) -> str:
        """`total` in `cart.total()`."""
        return x.last_name(self.ref.expr)

    @property
    def named(self) -> x.Expr:
        """The reference without the call that it may end in: `cart.total` in `cart.total()`."""
        return self.ref.expr.callee if type(self.ref.expr) is x.Call else self.ref.expr

    @property
    def family(self) -> str:
        return self.resolver.semantics.family


class Proofs(Protocol):
    assignment_declares: bool = False
    """Assigning to a member anywhere can create it."""
    statics_apart: bool = False
    """A member may be out of reach of its type, or of its values; `is_on_wrong_side` decides."""
    has_file_classes: bool = False
    """A type whose id is a path holds that file's functions, as Kotlin's `PricesKt` does. Else it is a component."""
    guard_doubt: str = "only some builds compile this code"
    """Why a guarded reference proves nothing."""

    # Any fault

    def is_compiled(self, path: str) -> bool:
        """False for a file that the language's tools pass over. Nothing in it is a fault."""
        return True

    def is_exempt(self, use: Use, name: str) -> bool:
        """Whether nothing can be proved of `name` at this site, as in the arguments of a macro."""
        return False

    def is_in_macro(self, use: Use) -> bool:
        """Whether a site is exempt only for standing in a macro's arguments, which most macros evaluate."""
        return False

    def reported_name(self, use: Use) -> str:
        """What a report calls the thing that a reference reaches."""
        return use.name

    # Names that are not found

    def name_absence(self, use: Use) -> Certainty:
        """For a free name, or one that its module lacks.

        Only a module that is made of files is known whole. Outside code can add to a namespace.
        """
        within = use.found.within
        return CERTAIN if type(within) is Namespace and within.paths else LIKELY

    def member_absence(self, use: Use, receiver: Instance) -> Certainty:
        """For a member that neither `receiver` nor its ancestors have."""
        return CERTAIN

    def definition_absence(self, use: Use) -> Certainty:
        """For a name that reaches only prototypes. A library may have the definition."""
        return LIKELY

    def macro_may_define(self, resolver: Resolver, name: str) -> bool:
        """Whether a macro is given the name, or a piece that it may paste into it, as in `GETTER(port)`."""
        return False

    def sees_unlisted_names(self, use: Use) -> bool:
        """Whether outside code whose names are not listed is in scope, as through `#include <zlib.h>`."""
        return False

    def is_in_standard_library(self, use: Use) -> bool:
        """Whether the standard library is known to supply an unlisted free name, as `<string.h>` does `strdup`."""
        return False

    def is_map(self, use: Use, value: Instance) -> bool:
        """Whether `value.anything` reads a key and not a member, as on a `Record<string, unknown>`."""
        return False

    def data_files(self, candidates: Sequence[str]) -> Sequence[str]:
        """The data files that would serve an import as well as the source files `candidates`."""
        return ()

    def own_receiver(self, use: Use) -> Instance | None:
        """The first of our types behind a wrapper that forwards members, where a lookup does not say which it was."""
        return None

    def forwards_members(self, method: str) -> bool:
        """Whether a type with a method of this name has the members of what the method returns."""
        return False

    # Names that are found, but out of reach

    def inaccessibility(self, use: Use) -> Certainty:
        """For targets that `Members.accessible` refuses."""
        return CERTAIN

    def grants_access(self, path: str, signature: str, tree: Tree) -> bool:
        """Whether a build file lets the file at `path` use a hidden symbol with this signature."""
        return False

    def name_out_of_scope(self, use: Use) -> str | None:
        """The name that the site lacks, if its targets are refused for being out of scope, and not for a modifier."""
        return None

    def is_on_wrong_side(self, use: Use, target: Target) -> bool:
        """Whether it is an error to name a static member on a value, or another member on its type."""
        return False

    # Arguments

    def argument_misfit(self, use: Use) -> Certainty:
        """For a call whose arguments fit no signature."""
        return CERTAIN

    def tolerates(self, call: x.Call, old: Sequence[Param], new: Sequence[Param], body: str) -> bool:
        """Where arguments are not counted: whether a function's `body` expects calls that were written for `old`."""
        return False

    # Required methods

    def promises_methods(self, ref: Ref) -> bool:
        """Whether a reference is where a type undertakes to have what its ancestors require: mostly, its header."""
        return ref.kind == CONFORMS

    def must_be_concrete(self, use: Use) -> Instance | None:
        """The value that a call makes, if it is the call that fails when the type lacks a required method."""
        return None

    def method_absence(self, use: Use, type_id: str, method: str) -> Certainty:
        """For a required method that a type lacks."""
        return CERTAIN

    def may_stay_abstract(self, is_instantiated: bool) -> bool:
        """Whether a type may lack required methods without saying that it is abstract."""
        return False

    def blamed_for_method(self, type_id: str) -> str | None:
        """The symbol at whose header a missing method is reported, if not at the reference that proves it."""
        return None

    # Guards. `text` is the source of the reference's file.

    def handles_absence(self, use: Use, text: str) -> bool:
        """Whether a guarded reference is prepared for its name to be missing, as under `#ifdef NAME`."""
        tests = idioms_of(use.family).text.existence_tests
        return bool(tests and re.search(rf"\b{either(tests)}\b.*\b{re.escape(use.name)}\b", text))

    def enabling_names(self, use: Use, text: str) -> list[str]:
        """The symbols without which a guarded reference is not compiled: `TRACE` under C's `#ifdef TRACE`."""
        return []


class _Usual(Proofs):
    """Every default, for a language without a `proofs.py`."""


@cache
def proofs_of(family: str) -> Proofs:
    usual: Proofs = _Usual()
    return optional_part(family, "proofs", usual)
