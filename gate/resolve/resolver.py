"""The one interface through which the parts of resolution meet, and which the languages use.

Evaluation is mutually recursive: `a.b().c` needs a member, which needs a call's result, which needs a name. So no part
imports a later one. It asks the `Resolver`, and `evaluator.py` passes the question on.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Protocol

from gate.facts.exprs import ANY, TYPE, Expr, Space
from gate.facts.file import Decl
from gate.resolve.values import Found, Site, Target, Value
from gate.resolve.view import View

if TYPE_CHECKING:
    from gate.resolve.frameworks import Frameworks
    from gate.resolve.semantics import Semantics


def prelude_path(family: str) -> str:
    """The path that a language's standard types are declared at. No file can have it."""
    return f"<{family}>"


class Resolver(Protocol):
    view: View
    semantics: Semantics
    frameworks: Frameworks
    prelude: str
    """The table of the prelude's names."""

    def find(self, expr: Expr, site: Site) -> Found:
        """What `expr` means at `site`, with the declarations that it reaches."""

    def value(self, expr: Expr, site: Site) -> Value:
        """The value alone."""

    def declared(self, decl: Decl, expr: Expr) -> Found:
        """Evaluate one of a declaration's own expressions where it was written. `decl` must come from the view."""

    def builtin(self, name: str, space: Space = TYPE) -> Found:
        """A name from the prelude."""

    def member(self, value: Value, name: str, space: Space, site: Site) -> Found:
        """The member `name` of `value`."""

    def reach(self, targets: Sequence[Target], space: Space = ANY, complete: bool = True) -> Found:
        """The meaning of a name that has these declarations. Aliases are seen through."""

    def instance(self, type_: Value, args: tuple[Value, ...] = (), declared: bool = True) -> Value:
        """A value of the type `type_`, with these type arguments."""

    def alternates(self, targets: Sequence[Target]) -> Container[int]:
        """The `id` of each declaration that stands in for another of `targets` in some unusual build."""
