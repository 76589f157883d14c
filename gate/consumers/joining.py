"""Lays the provider's files into a consumer's tree, where that consumer's imports will find them.

joined = join_consumer(checkout, provider, [span.base, span.head], ours, theirs)
joined.snapshots[1]                                # the consumer's HEAD, with provider@blast-gate/tax.py
joined.plain("provider@blast-gate/tax.py::rate")   # "tax.py::rate"

A consumer that holds the provider as a submodule, or a copy of it, gets the files in that place instead.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gate.consumers.checkouts import Checkout
from gate.git import Repo, Snapshot
from gate.git.model import as_text
from gate.git.overlay import Overlay
from gate.impact.settings import Settings
from gate.languages import dialect_of
from gate.languages.test_code import is_never_shipped
from gate.packages import provider as provided
from gate.packages.ecosystems import role_of
from gate.packages.manifests import is_under
from gate.packages.paths import folder_of, folders_above, join
from gate.proofs.file_kinds import PROSE_ENDINGS
from gate.regex import lazy

T = TypeVar("T")

_SUBMODULE = lazy(rb"(?:^|(?<=\0))160000 commit (\w+)\t([^\0]*)\0")


class Joined(NamedTuple):
    repo: Overlay
    snapshots: list[Snapshot]
    """The consumer's HEAD with each of the provider's snapshots."""
    folder: str
    """Where the provider's files stand."""
    settings: Settings

    def is_ours(self, path: str) -> bool:
        """Whether a path or a symbol id is the provider's."""
        return path.startswith(f"{self.folder}/")

    def plain(self, text: str) -> str:
        """An id or a message, with the provider's paths as the provider knows them."""
        return text.replace(f"{self.folder}/", "")


def join_consumer(
    checkout: Checkout, provider: Repo, snapshots: Sequence[Snapshot], ours: Settings, theirs: Settings
) -> Joined:
    """`ours` are the provider's settings and `theirs` the consumer's. Each says which of its own files are tests."""
    sides = [_shipped(provider.files(each), ours) for each in snapshots]
    own = checkout.repo.files(checkout.head)
    folder = _submodule(checkout, provider, own) or _copy(own, sides[0], provider) or provided.FOLDER
    # The index holds the consumer's code, so it stays with the consumer: a CI system may share the provider's cache.
    digest = hashlib.blake2b(os.fsencode(provider.common_dir), digest_size=6).hexdigest()
    overlay = Overlay(checkout.repo, provider, folder, checkout.repo.cache_dir / f"provider-{digest}")
    with contextlib.suppress(OSError):  # The index says so if it has to do without its cache.
        checkout.repo.cache_dir.mkdir(exist_ok=True)
    laid = [{f"{folder}/{path}": blob for path, blob in files.items()} for files in sides]
    # A file that only one side has must not show through from a copy on the other.
    hidden: dict[str, str | None] = {path: None for files in laid for path in files if path in own}
    joined = [overlay.snapshot_with(checkout.head, hidden | files) for files in laid]
    return Joined(overlay, joined, folder, _settings(f"{folder}/", ours, theirs))


def _shipped(files: Mapping[str, str], settings: Settings) -> dict[str, str]:
    """The provider's files without its prose and its tests, which no consumer can use."""
    packages = {"", *[folder_of(path) for path in files if role_of(path)]}

    def is_own_test(path: str) -> bool:
        """`tests/` beside a manifest. `shop/test/client.py` is for the package's users, and Go ships every folder."""
        if not settings.has_test_path(path):
            return False
        package = next(folder for folder in folders_above(path) if folder in packages)
        top, slash, _ = path[len(package) :].lstrip("/").partition("/")
        is_in_suite = bool(slash) and top.lower() in ("test", "tests") and not path.endswith(".go")
        return is_in_suite or is_never_shipped(path)

    return {path: blob for path, blob in files.items() if not path.endswith(PROSE_ENDINGS) and not is_own_test(path)}


def _submodule(checkout: Checkout, provider: Repo, own: Mapping[str, str]) -> str | None:
    """The path of a submodule that is pinned to one of the provider's commits."""
    if ".gitmodules" not in own:
        return None
    listing = checkout.repo.run("ls-tree", "-r", "-z", "--full-tree", checkout.head.tree)
    # In a partial clone, git would ask the remote for each commit that it lacks.
    git = provider.git.with_environment({"GIT_NO_LAZY_FETCH": "1"})
    for commit, path in _SUBMODULE.findall(listing):
        if git.attempt("cat-file", "-e", commit.decode()).returncode == 0:
            return as_text(path)
    return None


def _copy(own: Mapping[str, str], shipped: Mapping[str, str], provider: Repo) -> str | None:
    """The folder that has most of the provider's source files at their own paths, and one of them unchanged."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for path in shipped:
        if (dialect := dialect_of(path)) is not None and not dialect.config:
            by_name[path.rpartition("/")[2]].append(path)
    sources = sum(map(len, by_name.values()))
    found, unchanged = Counter[str](), set[str]()
    for path, blob in own.items():
        for original in by_name.get(path.rpartition("/")[2], ()):
            if path.endswith(f"/{original}") and dialect_of(path) is not None:
                folder = join(path.removesuffix(original))
                found[folder] += 1
                if blob == shipped[original] and provider.size(blob):  # Any two projects share an empty file.
                    unchanged.add(folder)
    copies = [folder for folder in sorted(unchanged) if found[folder] * 2 > sources]
    # A folder that is mostly the consumer's own code is no copy, whatever it has borrowed.
    return next((each for each in copies if found[each] * 2 > _sources_under(each, own)), None)


def _sources_under(folder: str, files: Mapping[str, str]) -> int:
    dialects = (dialect_of(path) for path in files if is_under(path, folder))
    return sum(each is not None and not each.config for each in dialects)


def _settings(prefix: str, ours: Settings, theirs: Settings) -> Settings:
    def by_owner(of_ours: Callable[[str], T], of_theirs: Callable[[str], T]) -> Callable[[str], T]:
        return lambda path: of_ours(path.removeprefix(prefix)) if path.startswith(prefix) else of_theirs(path)

    return replace(
        ours,
        declared_test=by_owner(ours.declared_test, theirs.declared_test),
        has_test_path=by_owner(ours.has_test_path, theirs.has_test_path),
        # What the provider excludes, such as its generated client, may be just what a consumer uses.
        is_excluded=by_owner(lambda path: False, theirs.is_excluded),
        is_excluded_by_name=by_owner(lambda path: False, theirs.is_excluded_by_name),
        is_entry_point=by_owner(ours.is_entry_point, theirs.is_entry_point),
        gateways=ours.gateways | theirs.gateways,
        digest=f"{ours.digest} {theirs.digest}",
    )
