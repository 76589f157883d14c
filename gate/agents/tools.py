"""What the MCP server answers. Each public method is a tool or a resource, and the agent reads its docstring."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from gate.agents import registry
from gate.check import Options, check
from gate.consumers.checkouts import Checkout, Named, blamed_on, open_consumers
from gate.errors import GateError, UsageError
from gate.explore import context, modules, processes, rename, search, sql
from gate.explore.packages import reached_packages
from gate.explore.workspace import Workspace
from gate.git import Repo
from gate.impact.symbol import impact_in
from gate.index.reader import SourceReader
from gate.index.status import warm
from gate.model import path_of
from gate.policy import rate
from gate.policy.consumers import impact_on_consumers
from gate.report import explore, rewrites, rows
from gate.report.formats import text
from gate.report.terminal import Line, plain
from gate.text import plural

MAX_CHARACTERS = 16_000
_PROCESSES = 100

RepoName = Annotated[str | None, Field(description="A name from list_repos. Default: where the server started.")]
Symbol = Annotated[str, Field(description="An id (path::Class.method), a name, a path, path:line or a route (GET /a).")]
Consumers = Annotated[
    list[str] | None, Field(description="Names from list_repos: repositories that use this one, to be judged too.")
]
Verbose = Annotated[bool, Field(description="List whole what is otherwise folded.")]


def compact(answer: str | Iterable[Line]) -> str:
    """At most MAX_CHARACTERS, and a last line that says so if that cut it."""
    whole = answer if isinstance(answer, str) else plain(answer)
    if len(whole) <= MAX_CHARACTERS:
        return whole
    kept = whole[:MAX_CHARACTERS].rpartition("\n")[0] or whole[:MAX_CHARACTERS]
    return (
        f"{kept}\n[cut: {len(whole) - len(kept):,} more characters. Ask something narrower, or use the command line.]"
    )


class Tools:
    """It keeps nothing open between calls, so each answer is current and no push waits for it."""

    def __init__(self, home: Path, mode: search.Mode = "auto") -> None:
        self._home, self._mode = home, mode

    def _repo(self, name: str | None) -> Repo:
        try:
            own = Repo.open(self._home)
        except GateError as error:
            if not name:
                raise UsageError(f"{error} Pass `repo`, with a name from list_repos.") from error
        else:
            if not name or name == str(registry.folder_of(own)):
                return own
            if name == registry.folder_of(own).name and all(each.name != name for each in registry.listing().repos):
                return own
        for each in registry.listing().repos:
            if name in (each.name, each.path):
                return Repo.open(Path(each.path))
        raise UsageError(f"no repository '{name}' is served. See list_repos; the user adds one with `repos add`.")

    def _consumers(self, provider: Repo, names: list[str] | None) -> list[Checkout]:
        """Only a repository that is served can be one."""
        registered = {each.name for each in registry.listing().repos} if names else set()
        named = []
        for name in names or ():
            with blamed_on(name):
                named.append(Named(registry.folder_of(self._repo(name)), name if name in registered else ""))
        return open_consumers(provider, named)

    def query(
        self,
        query: Annotated[str, Field(description="Names, or words for what the code does.")],
        limit: Annotated[int, Field(ge=1, le=100)] = 10,
        includeTests: bool = False,
        repo: RepoName = None,
    ) -> str:
        """Find symbols by name or by purpose. Each result has its id, signature and the processes that run it."""
        found = search.search_by(Workspace(self._repo(repo)), query, self._mode, limit, includeTests)
        return compact(explore.search_lines(found))

    def context(self, symbol: Symbol, verbose: Verbose = False, repo: RepoName = None) -> str:
        """One symbol's signature, risk, callers, callees, heritage, module, processes, tests and owners."""
        space = Workspace(self._repo(repo))
        found = space.ask(lambda graph: context.context(graph, space.settings, symbol, space.policy, space.owners))
        return compact(explore.context_lines(found, verbose))

    def impact(
        self,
        target: Symbol,
        direction: Annotated[
            Literal["upstream", "downstream"], Field(description="upstream: its dependents. downstream: what it uses.")
        ] = "upstream",
        maxDepth: Annotated[int | None, Field(ge=1, description="Hops. Default: the policy's, 3.")] = None,
        minConfidence: Annotated[float | None, Field(ge=0, le=1, description="Default: the policy's, 0.7.")] = None,
        includeTests: bool = False,
        includeMembers: Annotated[bool, Field(description="Start at the members of a type or a file too.")] = False,
        consumers: Consumers = None,
        verbose: Verbose = False,
        repo: RepoName = None,
    ) -> str:
        """What a change to one symbol would reach, hop by hop, and the most risk that the gate would give it."""
        space = Workspace(self._repo(repo))
        settings = replace(
            space.settings,
            max_depth=maxDepth or space.settings.max_depth,
            min_confidence=space.settings.min_confidence if minConfidence is None else minConfidence,
        )
        found = space.ask(lambda graph: impact_in(graph, settings, target, direction, includeTests, includeMembers))
        if direction == "upstream":
            found.risk, found.reason = rate(found.counts, space.policy)
            found.owners = space.owners.group({path_of(each.id) for each in found.dependents} - {found.path})
        if checkouts := self._consumers(space.repo, consumers):
            found.consumers = impact_on_consumers(checkouts, space.repo, space.snapshot, settings, found, includeTests)
        return compact(text.render_impact(found, verbose=verbose))

    def detect_changes(
        self,
        base: Annotated[str | None, Field(description="Default: the default branch. HEAD: uncommitted work.")] = None,
        head: Annotated[str | None, Field(description="A revision. Default: the working tree.")] = None,
        staged: Annotated[bool, Field(description="Judge what is staged.")] = False,
        consumers: Consumers = None,
        verbose: Verbose = False,
        repo: RepoName = None,
    ) -> str:
        """The gate's verdict on the current change: broken references, suspects, and for each changed symbol,
        dependency or schema its effect, its risk, and the routes, packages and tests that it reaches."""
        opened = self._repo(repo)
        span = opened.span(base, head, staged)
        report = check(opened, span, Options(consumers=self._consumers(opened, consumers)))
        report.packages = reached_packages(opened, span)
        return compact(text.render(report, verbose=verbose))

    def rename(
        self,
        symbol: Symbol,
        newName: Annotated[str, Field(description="The new bare name.")],
        apply: Annotated[bool, Field(description="Write the files. Default: only show the diff.")] = False,
        verbose: Verbose = False,
        repo: RepoName = None,
    ) -> str:
        """Rename a symbol with its overrides, references, imports and re-exports. Lists the places left alone."""
        done = rename.rename(Workspace(self._repo(repo)), symbol, newName, apply)
        summary = plain(rewrites.rename_lines(done, verbose, "call again with apply: true"))
        return compact(summary if apply else f"{summary}\n{plain(rewrites.diff_lines(done.diff))}")

    def sql(self, query: str, limit: Annotated[int, Field(ge=1, le=1_000)] = 50, repo: RepoName = None) -> str:
        """One read-only DuckDB SELECT. The views are:"""
        return compact(rows.rows_lines(sql.sql(Workspace(self._repo(repo)), query, limit), aligned=False))

    def list_repos(self) -> str:
        """The repositories that the other tools take as `repo`."""
        registered = registry.listing().repos
        lines: list[Line] = []
        try:
            own = registry.folder_of(Repo.open(self._home))
        except GateError as error:
            lines.append([f"No default repository: {error}"])
        else:
            name = next((each.name for each in registered if each.path == str(own)), own.name)
            registered = [each for each in registered if each.path != str(own)]
            name = str(own) if any(each.name == name for each in registered) else name
            lines.append([f"{name}  {own}  (default)"])
        lines += [[f"{each.name}  {each.path}", "" if each.exists else "  (missing)"] for each in registered]
        return compact(lines)

    def modules(self, repo: str | None = None) -> str:
        """The modules, with their cohesion, key symbols and dependencies."""
        space = Workspace(self._repo(repo))
        return compact(explore.modules_lines(space.ask(lambda graph: modules.modules(graph, space.settings))))

    def processes(self, repo: str | None = None) -> str:
        """The execution flows, by entry point. The view `processes` of the sql tool has their steps."""
        space = Workspace(self._repo(repo))
        found = space.ask(lambda graph: processes.processes(graph, space.settings, limit=_PROCESSES))
        return compact(explore.processes_lines(found))

    def schema(self) -> str:
        """The views and columns that the sql tool can read."""
        return compact(rows.schema_lines(sql.SCHEMA))

    def status(self, repo: str | None = None) -> str:
        """What the index holds, and the files that could not be fully analysed."""
        opened = self._repo(repo)
        with SourceReader(opened) as reader:
            found = warm(reader, opened.snapshot(None))
        sizes = f"{plural(found.files, 'file')}, {plural(found.symbols, 'symbol')}, {plural(found.edges, 'edge')}"
        gaps: list[Line] = [[f"  {gap.path}  {gap.reason}"] for gap in found.gaps]
        head = f"{registry.folder_of(opened)}: current with {found.rev}. {sizes}."
        return compact([[head], *explore.section("Not fully analysed", gaps, None)])
