"""What frameworks do while tests run, from `rules/frameworks/*/tests.yaml`. docs/tests.md has the rules.

    for_requests: [MIDDLEWARE]

says that whatever the setting `MIDDLEWARE` names runs for every request.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from posixpath import dirname

import msgspec
import yaml
from msgspec import Struct

from gate.index.graph import GraphNode
from gate.languages.runner import NEVER
from gate.regex import Regex
from gate.resources import resource


class Conventions(Struct, frozen=True, forbid_unknown_fields=True):
    """All but the lists are patterns that are searched for."""

    languages: tuple[str, ...]
    settings_files: str = NEVER
    """In the path of a file whose variables the framework reads."""
    for_requests: tuple[str, ...] = ()
    """The settings that matter only while a request is served. Any other may matter to every test."""
    for_templates: tuple[str, ...] = ()
    """Those that also matter while a template is rendered."""
    request_hooks: str = NEVER
    """In the path of a file that runs for every request."""
    follows_redirects: str = ""
    """In a test whose client follows redirects. In a language without any such pattern, all do."""
    starts_application: str = NEVER
    """In a test that starts the whole application, with all the classes that the framework finds by itself."""
    drives_browser: str = NEVER
    """In a file of tests that use a browser."""
    runs_programs: str = NEVER
    """In a test that starts a program or a command."""


@cache
def _all() -> list[Conventions]:
    files = sorted(resource("rules", "frameworks").glob("*/tests.yaml"))
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [msgspec.convert(yaml.load(file.read_text("utf-8"), loader), Conventions) for file in files]


@cache
def conventions_of(family: str | None) -> list[Conventions]:
    """With None, those of every language."""
    return [each for each in _all() if family is None or family in each.languages]


def any_of(patterns: Iterable[str]) -> Regex[str]:
    return re.compile("|".join(each for each in patterns if each not in ("", NEVER)) or NEVER)


def settings_files(files: Mapping[str, Sequence[GraphNode]]) -> dict[str, Conventions]:
    """A file that is named like settings is one if it, or such a file beside it, has any of the known settings."""
    found: dict[str, Conventions] = {}
    for each in (each for each in _all() if each.settings_files != NEVER):
        named = [path for path in files if re.search(each.settings_files, path)]
        folders = {dirname(path) for path in named if any(node.name in each.for_requests for node in files[path])}
        found |= {path: each for path in named if dirname(path) in folders}
    return found


@cache
def may_be_settings(family: str, path: str) -> bool:
    return any(re.search(each.settings_files, path) for each in conventions_of(family))


@cache
def is_request_hook(family: str, path: str) -> bool:
    return any(re.search(each.request_hooks, path) for each in conventions_of(family))
