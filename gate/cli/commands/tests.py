"""`blast-gate tests`."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

import click

from gate.cli import common
from gate.errors import UsageError
from gate.languages import FAMILIES
from gate.report.json import to_json
from gate.report.progress import progress_bar
from gate.text import plural, printable

if TYPE_CHECKING:
    from gate.impact.selection import Selection

_LANGUAGES = {name: family.name for family in FAMILIES for name in (family.name, *family.other_names)}


@click.command("tests", short_help="List the test files that a change can affect.")
@common.range_options
@click.option("--ids", is_flag=True, help="Print single tests: pytest node ids for Python, else symbol ids.")
@click.option("--folders", is_flag=True, help="Print the files' folders, as `go test` takes them.")
@click.option(
    "--language",
    type=click.Choice(sorted(_LANGUAGES), case_sensitive=False),
    help="Only this language's tests. JavaScript goes with TypeScript, Kotlin with Java, and C with C++.",
)
@common.format_option
def command(
    base: str | None, head: str | None, staged: bool, ids: bool, folders: bool, language: str | None, format: str
) -> None:
    """List the test files that reach a change at any depth, changed tests included, one a line.

    Where it is not known which tests run some code, the list is widened to those that might, and standard error says
    why. This is advice for a quick first run. It does not replace the whole suite.

    \b
    pytest $(blast-gate tests --language python)
    go test $(blast-gate tests --language go --folders)
    """
    common.require_one_head(head, staged)
    if ids and folders:
        raise UsageError("--ids and --folders are two forms of the list. Give one of them.")
    from gate.impact.selection import reaching_tests
    from gate.policy import load_policy, settings_for

    repo = common.open_repo()
    span = repo.span(base, head, staged)
    settings = settings_for(load_policy(repo, span.head), repo, span.head)
    with progress_bar() as progress:
        selection = reaching_tests(repo, span, settings, progress)
    if language is not None:
        selection.tests = [file for file in selection.tests if file.language == _LANGUAGES[language]]
        kept = {file.path for file in selection.tests}
        for each in selection.widened:
            each.paths = [path for path in each.paths if path in kept]
        selection.widened = [each for each in selection.widened if each.paths]
    if format == "json":
        common.write_result(to_json(selection))
    elif selection.tests:
        common.write_result("\n".join(map(printable, _lines(selection, repo.prefix, ids, folders))))
    for warning in _warnings(selection, span.description):
        click.echo(printable(f"blast-gate: {warning}"), err=True)


def _lines(selection: Selection, prefix: str, ids: bool, folders: bool) -> list[str]:
    lines = []
    for file in selection.tests:
        path = posixpath.relpath(f"/{file.path}", f"/{prefix}")
        if folders:
            folder = posixpath.dirname(path) or "."
            lines.append(folder if folder.partition("/")[0] in (".", "..") else f"./{folder}")
        else:
            # A runner would take these for an option, or for a file of options.
            path = f"./{path}" if path.startswith(("-", "@")) else path
            lines += [path + id_.removeprefix(file.path) for id_ in file.ids] if ids else [path]
    return list(dict.fromkeys(lines))


def _warnings(selection: Selection, description: str) -> list[str]:
    warnings = [f"tests may be missing for {gap.path}: {gap.reason}" for gap in selection.gaps]
    warnings += [f"widened by {plural(len(each.paths), 'file')}: {each.reason}." for each in selection.widened]
    if not selection.tests:
        warnings.append(f"no test was found that reaches the change ({description}).")
    return warnings
