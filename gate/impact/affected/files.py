"""What changed files mean for the packages, as far as their paths and the manifests tell.

`packages/ui/theme.css` cannot be followed, so it reaches all of `ui`. `tsconfig.base.json` stands above every package
and may configure each. `README.md` reaches nothing but the package that holds it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.boundaries.sides import Texts
from gate.diff.changes import Diff
from gate.impact.affected.marks import Marks, Why
from gate.impact.settings import Settings
from gate.languages import dialect_of
from gate.model import Gap
from gate.packages.ecosystems import role_of
from gate.packages.paths import folder_of, folders_above
from gate.regex import lazy
from gate.workspace.catalogue import Catalogue, is_build_code
from gate.workspace.readers import ecosystem_of

_NEVER_BUILT = lazy(
    r"(^|/)(README|CHANGE(LOG|S)|HISTORY|NEWS|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTING|CODE.OF.CONDUCT|SECURITY)"
    r"([._-][\w-]+)?\.(md|rst|txt|adoc)$|(^|/)(LICEN[CS]E(-\w+)?|COPYING|NOTICE|AUTHORS|CODEOWNERS|\.mailmap)$"
    r"|^\.(vscode|idea|changeset)/|^\.git(hub|lab)/(\w+_TEMPLATES?/|FUNDING|dependabot)|^\.blast-gate\.ya?ml$",
    re.IGNORECASE,
)
_DOCUMENT = lazy(r"\.(md|rst|adoc|png|jpe?g|gif|svg|webp|pdf|drawio)$|(^|/)docs?/", re.IGNORECASE)
"""Outside the packages, such a file configures none of them. One may still read it."""
_AMBIENT = (".d.ts", ".d.mts", ".d.cts")
"""These can declare what other packages use without an import."""
_SCHEMAS = "schema"
"""Code is generated from these, and the graph does not have it."""


class Unfollowed(NamedTuple):
    """A changed file whose users the graph may not show."""

    path: str
    is_code: bool = False
    """It is followed where it is imported. It may also be run, as a script is."""
    is_test: bool = False


def mark_holders(marks: Marks, paths: Sequence[str]) -> None:
    """The packages that hold the changed files, and those whose manifests take one from elsewhere."""
    for path in paths:
        for package in (*marks.catalogue.holders(path), *marks.before.holders(path)):
            marks.changed.add(package)
            marks.add(package, Why(path, f"holds {path}, which changed"))
    for path in paths:
        for package in marks.catalogue.linking(path):
            marks.configured.add(package)
            marks.add(package, Why(path, f"its manifest names {path}, which changed"), whole=True)


def unfollowed(paths: Sequence[str], diff: Diff, gaps: Iterable[Gap], settings: Settings) -> Iterator[Unfollowed]:
    unread = {gap.path for gap in gaps}
    dialects = {side.path: side.source.dialect for pair in diff.pairs for side in pair.sides()}
    for path in paths:
        dialect = dialects.get(path)
        is_source = dialect is not None and not dialect.config and dialect.family != _SCHEMAS
        is_steering = is_build_code(path) or path.endswith(_AMBIENT) or role_of(path) is not None
        if not _NEVER_BUILT.search(path):
            is_code = is_source and not is_steering and path not in unread
            yield Unfollowed(path, is_code, settings.has_test_path(path) and not is_steering and not is_source)


def mark_unfollowed(marks: Marks, files: Iterable[Unfollowed], head: Texts) -> None:
    catalogue, sought = marks.catalogue, []
    for path, is_code, is_test in files:
        holders = [*catalogue.holders(path), *marks.before.holders(path)]
        is_inside = any(not catalogue.is_workspace(each) for each in holders)
        if (not is_code or not is_inside) and ecosystem_of(path) is None:
            sought.append(path)
        if is_code or (holders and is_test) or (not is_inside and _DOCUMENT.search(path)):
            continue
        for package in holders:
            marks.add(package, Why(path, f"holds {path}, which changed"), whole=True)
        for package in _configured_by(path, catalogue, is_inside):
            marks.configured.add(package)
            marks.add(package, Why(path, f"{path} changed, and may configure it"), whole=True)
    if sought and not marks.is_complete:
        _mark_readers(marks, sought, head)


def _configured_by(path: str, catalogue: Catalogue, is_inside: bool) -> list[str]:
    """The packages below a file. From a folder that has none, such as `patches/`, those below the nearest that has."""
    # What is in `.github/` or `.cargo/` stands for the folder around that.
    folder = re.sub(r"(^|/)\.[^/]+(/.*)?$", "", folder_of(path))
    folders = [folder] if is_inside else folders_above(f"{folder}/_" if folder else "_")
    below = next(filter(None, map(catalogue.below, folders)), [])
    role = role_of(path)
    # A lock file of uv says nothing to npm's packages.
    return [each for each in below if role is None or role.ecosystem in catalogue.ecosystems(each)]


def _mark_readers(marks: Marks, paths: Sequence[str], head: Texts) -> None:
    """The packages that spell the end of a changed file's path, as in `readFile("../../data/rates.csv")`."""
    endings = {path: path.split("/")[-2:] for path in paths}
    patterns = {path: r"[/\\]+".join(map(_literal, parts)) for path, parts in endings.items()}
    for path in paths:
        if folder_of(path) and not marks.catalogue.holders(path):
            patterns[path] += rf"|\.\./{_literal(path.partition('/')[0])}"  # The whole folder: `docs: "../docs"`.
    for reader in head.spelling(sorted(set(patterns.values()))):
        for package in _served_by(reader, marks.catalogue) - marks.whole.keys():
            for path, pattern in patterns.items():
                if package in marks.catalogue.holders(path) or not re.search(f"({pattern})(?!\\w)", head.text(reader)):
                    continue
                ending = "/" + "/".join(endings[path])
                has_own = any(e.endswith(ending) and package in marks.catalogue.holders(e) for e in head.paths)
                if not has_own:
                    marks.add(package, Why(path, f"{reader} names {path}, which changed"), whole=True)


def _served_by(path: str, catalogue: Catalogue) -> set[str]:
    """A workflow or a solution file names the files of other packages, and is no part of the root's own build."""
    if role_of(path):
        return set()
    return {each for each in catalogue.holders(path) if dialect_of(path) or catalogue.below(each) == [each]}


def _literal(text: str) -> str:
    """A pattern for `text` that git and Python read alike, which those of `re.escape` are not."""
    return re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", text)
