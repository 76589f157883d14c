"""An analysed file of the base or the head, whose references are resolved on demand.

`file.uses("close_out")` gives each reference that ends in the name, such as `ticket.close_out()`, with what it finds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from gate.facts import exprs as x
from gate.facts.file import CONFORMS, IMPORTS, Facts, Ref, symbol_id
from gate.languages.language import allow_recursion
from gate.languages.proofs import Proofs, Use, proofs_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import Site
from gate.resolve.view import TooDeep


class File:
    def __init__(self, path: str, family: str, facts: Facts, resolver_of: Callable[[str], Resolver]) -> None:
        self.path, self.family, self.facts = path, family, facts
        self._resolver_of = resolver_of
        self._uses: dict[str, list[Use]] = {}

    @property
    def proofs(self) -> Proofs:
        return proofs_of(self.family)

    @property
    def is_compiled(self) -> bool:
        return self.proofs.is_compiled(self.path)

    @cached_property
    def refs(self) -> dict[str, list[Ref]]:
        """By the name that they end in."""
        found = defaultdict(list)
        for ref in self.facts.refs:
            found[x.last_name(ref.expr)].append(ref)
        return dict(found)

    def id_of(self, index: int) -> str:
        return symbol_id(self.path, self.facts.symbols[index].qualified)

    def symbol_at(self, line: int) -> str:
        """The id of the innermost symbol that holds a line."""
        around = [each for each in self.facts.symbols[1:] if each.start_line <= line <= each.end_line]
        return symbol_id(self.path, around[-1].qualified if around else "")

    def uses(self, name: str) -> list[Use]:
        """The references that end in `name`, but for imports of whole modules."""
        if name not in self._uses:
            refs = [ref for ref in self.refs.get(name, ()) if ref.kind not in (IMPORTS, CONFORMS)]
            self._uses[name] = [use for ref in refs if (use := self.resolve(ref)) is not None]
        return self._uses[name]

    def resolve(self, ref: Ref) -> Use | None:
        """None for a reference that is past the resolver's depth limit."""
        allow_recursion()
        resolver, site = self._resolver_of(self.family), Site(self.path, ref.scope)
        try:
            return Use(self.id_of(ref.owner), ref, resolver.find(ref.expr, site), site, resolver, self.proofs)
        except (TooDeep, RecursionError):
            return None
