"""Diagnosing a set-up: each check says what it found and how to fix it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gate.errors import GateError
from gate.git import Repo
from gate.hooks.diagnosis import Diagnosis, hooks
from gate.hooks.installation import shown
from gate.index import cache_file
from gate.languages import unsupported_language
from gate.model import path_of
from gate.policy import POLICY_FILES, load_policy, settings_for
from gate.text import plural

if TYPE_CHECKING:
    from gate.impact.settings import Settings
    from gate.index.graph import Graph
    from gate.index.status import UnresolvedImport

_IMPORTS_SHOWN = 5
_SOURCES_SHOWN = 20


def diagnose(repo: Repo) -> list[Diagnosis]:
    found = [*hooks(repo), policy(repo), cache(repo), depth(repo), base(repo)]
    status = {each.name: each.status for each in found}
    if status["policy"] != "fail":
        found += from_graph(repo, has_cache=status["cache"] == "ok" and cache_file(repo).exists())
    return found


def policy(repo: Repo) -> Diagnosis:
    snapshot = repo.snapshot(None)
    try:
        loaded = load_policy(repo, snapshot)
    except GateError as error:
        return Diagnosis("policy", "fail", str(error), "Correct the file. Until then every check stops with exit 2.")
    name = next((name for name in POLICY_FILES if repo.blob_at(snapshot, name)), None)
    if name is None:
        return Diagnosis(
            "policy", "ok", f"There is no policy file, so the default applies (fail_on: {loaded.fail_on})."
        )
    if name in snapshot.overrides:
        message = f"{name} is valid, but has uncommitted changes, which the pre-push hook and CI do not see."
        return Diagnosis("policy", "warn", message, f"Commit {name}.")
    return Diagnosis("policy", "ok", f"{name} is valid (fail_on: {loaded.fail_on}).")


def cache(repo: Repo) -> Diagnosis:
    from gate.index import cache_status

    healthy, description = cache_status(repo)
    fix = f"Run 'blast-gate index --rebuild', or delete {shown(repo, repo.common_dir / 'blast-gate')}."
    return Diagnosis("cache", "ok", description) if healthy else Diagnosis("cache", "warn", description, fix)


def depth(repo: Repo) -> Diagnosis:
    if not repo.is_shallow:
        return Diagnosis("depth", "ok", "The clone has its whole history.")
    fix = "Run 'git fetch --unshallow'. In CI, set fetch-depth: 0 (GitHub) or GIT_DEPTH: \"0\" (GitLab)."
    return Diagnosis("depth", "warn", "The clone is shallow, so a merge base may be missing.", fix)


def base(repo: Repo) -> Diagnosis:
    if branch := repo.default_branch():
        return Diagnosis("base", "ok", f"'check' compares with {branch.split('/', 2)[2]}.")
    if repo.find("HEAD") is None:
        return Diagnosis("base", "ok", "There is no commit yet, so 'check' compares with the empty tree.")
    fix = "Run 'git fetch' and 'git remote set-head origin --auto', or give 'check' a --base."
    return Diagnosis("base", "warn", "There is no origin/HEAD, main or master to compare with.", fix)


def from_graph(repo: Repo, has_cache: bool) -> list[Diagnosis]:
    """A cache that is missing or damaged is left so, as it was just described, and the graph is built in memory."""
    from gate.impact.own_imports import unresolved
    from gate.impact.production import with_production
    from gate.index import with_graph
    from gate.index.status import without_cache

    snapshot = repo.snapshot(None)
    settings = settings_for(load_policy(repo, snapshot), repo, snapshot)

    def read(graph: Graph) -> list[Diagnosis]:
        return [
            _imports(unresolved(graph, with_production(graph, settings))),
            _frameworks(graph),
            _sources(graph, settings),
        ]

    try:
        return (with_graph if has_cache else without_cache)(repo, snapshot, read)
    except GateError as error:
        return [Diagnosis("imports", "warn", f"The imports could not be read: {error}", "Run 'blast-gate index'.")]


def _sources(graph: Graph, settings: Settings) -> Diagnosis:
    """The files that would be gaps if a change edited them."""
    unsupported = {path: unsupported_language(path) for path in graph.reader.repo.files(graph.snapshot)}
    reasons = unsupported | {each.path: each.reason for each in graph.gaps()}
    found = [f"{path}: {why}" for path, why in sorted(reasons.items()) if why and not settings.is_excluded(path)]
    if not found:
        return Diagnosis("sources", "ok", "Every source file can be read.")
    lines = [f"{plural(len(found), 'source file')} cannot be read in full:", *found[:_SOURCES_SHOWN]]
    lines += [f"and {len(found) - _SOURCES_SHOWN:,} more"] * (len(found) > _SOURCES_SHOWN)
    fix = "What they use is not counted, and an edit of one is a gap. Correct them, or list them under 'exclude'."
    return Diagnosis("sources", "warn", "\n".join(lines), fix)


def _frameworks(graph: Graph) -> Diagnosis:
    from gate.frameworks.catalog import recognised

    names = recognised((path_of(each.source), each.name) for each in graph.outside_references())
    message = f"Frameworks recognised: {', '.join(names)}." if names else "No framework that has a pack is in use."
    return Diagnosis("packs", "ok", message)


def _imports(found: list[UnresolvedImport]) -> Diagnosis:
    if not found:
        return Diagnosis("imports", "ok", "Every import that looks like this repository's own resolves.")
    lines = [
        f"{plural(len(found), 'import')} of what looks like this repository's code did not resolve:",
        *map(str, found[:_IMPORTS_SHOWN]),
    ]
    fix = "Correct the import, or declare its source folder or alias in the project's configuration."
    if len(found) > _IMPORTS_SHOWN:
        fix += " 'blast-gate index --format json' lists them all."
    return Diagnosis("imports", "warn", "\n".join(lines), fix)
