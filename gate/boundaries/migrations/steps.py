"""The steps of migrations, and what is missing from the database after them.

losses([Step("drop", "boat", "berth")])                                   # [Loss(<that step>)]
losses([Step("drop", "boat"), Step("create", "boat", columns=("id",))])   # []: the table is rebuilt
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple


class InvalidSql(Exception):
    """A string or a comment has no end."""


class Step(NamedTuple):
    """Without a `column` it is about the table."""

    verb: Literal["create", "drop", "rename"]
    table: str
    column: str = ""
    new_name: str = ""
    columns: tuple[str, ...] = ()
    """Those of a new table, if it lists them."""
    model: str = ""
    """Django's steps name a model and its field. `table` is then only the default name."""
    path: str = ""
    line: int = 0

    @property
    def name(self) -> str:
        return f"{self.table}.{self.column}" if self.column else self.table


class Loss(NamedTuple):
    step: Step
    is_transient: bool = False
    """The same steps made it, as they do a table that is filled and then takes another's name."""
    table_now: str = ""
    """What a column's table is called afterwards, if it was renamed too."""


def losses(steps: Sequence[Step], earlier: Callable[[], Iterable[Step]] = tuple) -> list[Loss]:
    """`earlier` gives the steps that came before. They are read only to learn the columns of a rebuilt table."""
    lost: dict[tuple[str, str], Loss] = {}
    made: set[tuple[str, str]] = set()
    rebuilt: dict[str, Step] = {}
    for step in steps:
        table, column = step.table.lower(), step.column.lower()
        if step.verb != "create":
            # A scratch table is often dropped twice: `IF EXISTS` before its use, and again after it.
            is_scratch = not column and rebuilt.pop(table, None) is not None and step.verb == "drop"
            lost[table, column] = Loss(step, is_scratch or (table, column) in made or (table, "") in made)
        if step.verb == "rename" and not column:
            lost |= {
                key: each._replace(table_now=step.new_name) for key, each in lost.items() if key[0] == table and key[1]
            }
        if step.verb != "drop":
            name = (step.new_name or step.column or step.table).lower()
            gained = (table, name) if column else (name, "")
            restored = lost.pop(gained, None)
            if restored is None or restored.is_transient:
                made.add(gained)
            elif not column:
                rebuilt[name] = restored.step
    if rebuilt:
        before = _columns(earlier(), {})
        after = _columns(steps, {table: {*columns} for table, columns in before.items()})
        for table, step in rebuilt.items():
            lost = {key: each for key, each in lost.items() if key[0] != table or key[1] not in after.get(table, ())}
            for column in sorted(before.get(table, set()) - after[table] if after.get(table) else ()):
                lost.setdefault((table, column), Loss(step._replace(verb="drop", column=column, new_name="")))
    # A dropped table stands for its columns.
    dropped = {table for (table, column), each in lost.items() if not column and each.step.verb == "drop"}
    return [each for (table, column), each in lost.items() if not (column and table in dropped)]


def _columns(steps: Iterable[Step], tables: dict[str, set[str]]) -> dict[str, set[str]]:
    """`tables` after the steps. A table whose columns are not known has none."""
    for step in steps:
        table, new_name = step.table.lower(), step.new_name.lower()
        if step.column:
            if columns := tables.get(table):
                columns.discard(step.column.lower())
                columns.update([new_name or step.column.lower()] * (step.verb != "drop"))
        elif step.verb == "create":
            tables.setdefault(table, set(map(str.lower, step.columns)))
        else:
            columns = tables.pop(table, set())
            tables |= {new_name: columns} if new_name else {}
    return tables
