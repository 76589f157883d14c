"""The tests that a changed file can affect when it is not source that is read: data, configuration, other languages.

`rates.json` affects the code that spells its name. `pytest.ini`, which nothing names, affects every test below it.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator

from gate.impact.testing.walk import Walk
from gate.impact.testing.widening import Guess, Widener
from gate.index.keys import Key
from gate.regex import lazy

_FOR_PEOPLE = lazy(
    r"\.(md|mdx|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf|woff2?|ttf)$|(^|/)(docs?|\.github|\.vscode|\.idea)/"
    r"|(^|/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(S|LOG)|README|CODEOWNERS)[^/]*$"
    r"|(^|/)\.(git\w+|gitlab-ci\.yml|editorconfig|dockerignore|mailmap|pre-commit-config\.yaml|blast-gate\.yaml)$"
)
"""Such a file affects no test, unless it stands among the tests or code spells its name."""
_STYLES = lazy(r"\.(css|scss|sass|less)$")


def about_other_files(paths: Iterable[str], walk: Walk, widener: Widener, is_unread_code: bool) -> Iterator[Guess]:
    for path in paths:
        naming = walk.templates.naming(path) | walk.templates.composing(path)
        yield Guess("`{}` is named in a string", path, naming)
        if _STYLES.search(path):
            yield Guess("`{}` may be used by tests that drive a browser", path, widener.browsers)
        elif is_unread_code:
            yield Guess("`{}` could not be analysed, so any test near it may run it", path, _tests_near(path, walk))
        elif not naming and (not _FOR_PEOPLE.search(path) or walk.settings.is_test(path)):
            yield Guess("no code names `{}`, so any test near it may read it", path, _tests_near(path, walk))


def _tests_near(path: str, walk: Walk) -> set[Key]:
    """Those below the nearest folder that holds the file and any test."""
    folder, near = path, list[str]()
    while folder and not near:
        folder = posixpath.dirname(folder)
        near = [each for each in walk.sources.runnable if each.startswith(f"{folder}/" if folder else "")]
    return walk.sources.tests_of(near)
