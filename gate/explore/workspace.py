"""One state of a repository, with the policy that says what its tests, modules and entry points are."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from gate.git import Repo
from gate.index import Progress, with_graph
from gate.policy import load_policy, settings_for
from gate.policy.owners import CodeOwners, load_owners

if TYPE_CHECKING:
    from gate.index.graph import Graph

T = TypeVar("T")


class Workspace:
    """It is a picture of one moment: make a new one for each question, and the answer is current."""

    def __init__(self, repo: Repo, rev: str | None = None, progress: Progress | None = None) -> None:
        self.repo, self.progress = repo, progress
        self.snapshot = repo.snapshot(rev)
        self.policy = load_policy(repo, self.snapshot)
        self._production: set[str] = set()
        self.settings = replace(settings_for(self.policy, repo, self.snapshot), production=self._production)

    @cached_property
    def owners(self) -> CodeOwners:
        return load_owners(self.repo, self.snapshot)

    def ask(self, work: Callable[[Graph], T]) -> T:
        """Run `work` on the graph. The index is held only meanwhile, and `work` may be run again.

        From then on, `settings` knows which files with a test's name are production code.
        """

        def run(graph: Graph) -> T:
            from gate.impact.production import with_production

            self._production.update(with_production(graph, self.settings).production)
            return work(graph)

        return with_graph(self.repo, self.snapshot, run, self.progress, self.settings.gateways)
