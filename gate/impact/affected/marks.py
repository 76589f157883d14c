"""The packages that a change has been found to reach, each with the first reason that was found.

A package is reached in *part*, where the graph shows which symbols, or *whole*, where nothing does. One that is reached
whole passes that on to all that depend on it.

marks.add("packages/ui", Why("packages/ui/theme.css", "..."), whole=True)
marks.add_dependents()      # apps/shop, "depends on ui, ..."
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from gate.model import Package
from gate.workspace.catalogue import Catalogue


class Why(NamedTuple):
    via: str
    """The changed file or symbol."""
    reason: str
    chain: tuple[str, ...] = ()


class Marks:
    def __init__(self, catalogue: Catalogue, before: Catalogue) -> None:
        self.catalogue, self.before = catalogue, before
        self.changed: set[str] = set()
        """The packages that hold a changed file, at the base or at the head."""
        self.configured: set[str] = set()
        """Those that a changed file outside them configures."""
        self.whole: dict[str, Why] = {}
        self.imported_by: dict[str, set[str]] = defaultdict(set)
        """By package: the others whose code refers to it, whatever their manifests say."""
        self._reasons: dict[str, Why] = {}

    def add(self, package: str, why: Why, whole: bool = False) -> None:
        self._reasons.setdefault(package, why)
        if whole:
            self.whole.setdefault(package, why)

    @property
    def is_complete(self) -> bool:
        return self._reasons.keys() >= set(self.catalogue.packages)

    @cached_property
    def needed_by(self) -> dict[str, set[str]]:
        """By package: those whose manifests ask for it."""
        found = defaultdict(set)
        for catalogue in dict.fromkeys((self.catalogue, self.before)):
            for package, links in catalogue.links.items():
                for needed in links.packages:
                    found[needed].add(package)
        return found

    def users_of(self, package: str) -> set[str]:
        unlisted = {each for each in self.imported_by[package] if not self.catalogue.is_strict(each)}
        return self.needed_by[package] | unlisted

    def name(self, package: str) -> str:
        return (self.catalogue if package in self.catalogue.projects else self.before).name(package)

    def add_dependents(self) -> None:
        waiting = deque(sorted(self.whole))
        while waiting:
            package = waiting.popleft()
            via, _, chain = self.whole[package]
            for user in sorted(self.users_of(package) - self.whole.keys()):
                reason = f"depends on {self.name(package)}, where the change of {via} cannot be followed"
                self.add(user, Why(via, reason, (*(chain or [via]), shown(package), shown(user))), whole=True)
                waiting.append(user)

    def listed(self) -> list[Package]:
        """A package that the change deletes is left out, since there is nothing to build."""
        catalogue = self.catalogue
        return [
            Package(
                catalogue.name(package),
                shown(package),
                package in self.changed,
                why.via,
                why.reason,
                catalogue.ecosystems(package),
                tuple(dict.fromkeys(why.chain)),
            )
            for package in catalogue.packages
            if (why := self._reasons.get(package))
        ]

    def by_manifests(self) -> list[str]:
        found = closure(self.changed | self.configured, self.needed_by)
        return [shown(package) for package in self.catalogue.packages if package in found]


def closure(start: Iterable[str], steps: dict[str, set[str]]) -> set[str]:
    found, waiting = set(start), list(start)
    while waiting:
        new = steps.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found


def shown(package: str) -> str:
    return package or "."
