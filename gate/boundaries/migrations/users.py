"""The queries and models that still name what a change's migrations took from the database.

After `DROP COLUMN berth`, those are `db.query("select berth from boat")` and the field `berth` of the model `Boat`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from gate.boundaries.migrations import models, queries
from gate.boundaries.migrations.paths import is_history, may_be_migration, series_of
from gate.boundaries.migrations.steps import Loss, Step
from gate.boundaries.sides import Code
from gate.languages import unsupported_language
from gate.languages.language import is_minified
from gate.packages.paths import closeness
from gate.proofs.boundaries import BoundaryChange, User
from gate.proofs.distinctive import words_of
from gate.regex import lazy
from gate.resolve.link import IMPORTED

_DOUBT = "the database is not read"
_ABOUT_MIGRATING = lazy(r"(?i)migrat|upgrade")
"""Such code, or its test, works on the tables of an earlier time."""


def loss_changes(losses: Sequence[Loss], code: Code) -> Iterator[BoundaryChange]:
    search = _Search(losses, code)
    for loss in losses:
        step, users = loss.step, search.users(loss)
        new_name = f"{step.table}.{step.new_name}" if step.column and step.new_name else step.new_name
        if users or not loss.is_transient:
            yield BoundaryChange(
                f"{step.path}::{step.name}",
                "moved" if new_name else "removed",
                "column" if step.column else "table",
                step.line,
                users,
                new_name,
                f"renamed to `{new_name}`" if new_name else f"the {'column' if step.column else 'table'} is dropped",
            )


def _pattern(step: Step) -> str:
    """A model spells `berth_no` as `berthNo`, and Django's `owner` is the column `owner_id`."""
    name = (step.column or step.model or step.table).removesuffix("_id")
    letters = [f"[{each.lower()}{each.upper()}]" if each.isascii() else each for each in "".join(words_of(name))]
    return "[_0-9]*".join(letters) + "[_0-9]*([iI][dD])?"


class _Search:
    def __init__(self, losses: Sequence[Loss], code: Code) -> None:
        self._code = code
        paths = code.spelling(
            sorted({_pattern(each.step) for each in losses if words_of(each.step.column or each.step.table)})
        )
        paths = [
            path for path in paths if not is_history(path) and not _ABOUT_MIGRATING.search(path.rpartition("/")[2])
        ]
        analysed = {file.path for file in code.files(paths)}
        paths = [path for path in paths if path in analysed or path.endswith(".sql") or unsupported_language(path)]
        self._paths = [path for path in paths if not is_minified(code.text(path))]
        self._named = cache(lambda path: queries.named_in(path, code.text(path)))
        self._mapped = cache(self._mapped_in)

    def users(self, loss: Loss) -> list[User]:
        step, code = loss.step, self._code
        pattern = re.compile(_pattern(step))
        paths = [path for path in self._paths if pattern.search(code.text(path)) and self._shares_database(step, path)]
        tables, column = {step.table.lower(), loss.table_now.lower()} - {""}, step.column.lower()
        columns = {column, f"{column}_id"} if step.model and column else {column}
        mapped = [(path, each) for path in paths for each in self._mapped(path)]
        if step.model:
            own = [(path, each) for path, each in mapped if each.model.lower() == step.table.lower()]
            places = {(path, each.line) for path, each in own if each.field.lower() == column}
            tables |= {each.table.lower() for _, each in own}
            # `db_column` and `db_table` keep the old name in the database, under a field's or a model's new one.
            if (
                any(each.table.lower() in tables and each.column.lower() in columns for _, each in mapped)
                and not places
            ):
                return []
        else:
            places = {(path, e.line) for path, e in mapped if e.table.lower() in tables and e.column.lower() == column}
        for path in paths:
            text = code.text(path)
            named = self._named(path) if any(table in text.lower() for table in tables) else []
            offsets = [each.offset for each in named if each.table in tables and each.column in columns]
            places |= {(path, text.count("\n", 0, offset) + 1) for offset in offsets}
        name = step.column or step.table
        return [User(code.symbol_at(path, line), line, name, IMPORTED, doubt=_DOUBT) for path, line in sorted(places)]

    def _mapped_in(self, path: str) -> list[models.Mapped]:
        file = self._code.file(path)
        return list(models.mapped_in(path, self._code.text(path), file.facts.symbols if file else ()))

    def _shares_database(self, step: Step, path: str) -> bool:
        """Not if another service's migrations stand nearer to the file, and have a table of this name too."""
        own = closeness(path, step.path)
        nearer = (
            each for each in self._migrations if closeness(path, each) > own and series_of(each) != series_of(step.path)
        )
        table = re.compile(rf"(?i)\b{re.escape(step.table)}\b")
        return not any(table.search(self._code.text(each)) for each in nearer)

    @cached_property
    def _migrations(self) -> list[str]:
        return list(filter(may_be_migration, self._code.paths))
