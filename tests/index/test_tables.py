"""The row types and the schema say the same, and rows are read as they were stored."""

import pickle
from contextlib import closing
from typing import get_args, get_type_hints

import pytest

from gate.index.database import Database, among, sql_file
from gate.index.tables import EdgeRow, RequestRow, RouteRow, Rows, ShippedRow


def test_each_row_type_has_the_columns_of_its_table():
    with closing(Database.open(None)) as database:
        database.run(sql_file("schema"))
        query = """SELECT table_name, list(column_name ORDER BY ordinal_position) FROM information_schema.columns
            WHERE table_name <> 'note' GROUP BY ALL"""
        columns = dict(database.rows(query))
    # These are made after all files are resolved, so no worker sends their rows.
    types = {table: get_args(rows)[0] for table, rows in get_type_hints(Rows).items()}
    types |= {"route": RouteRow, "request": RequestRow, "shipped": ShippedRow}
    assert columns == {table: list(row.__struct_fields__) for table, row in types.items()}


def test_rows_survive_the_way_from_a_worker():
    rows = Rows(edge=[EdgeRow(-(2**63), 2**63 - 1, 3, 4, "CALLS", 0.85, 7, "größe\0", 0, True)])
    assert pickle.loads(pickle.dumps(rows)) == rows


@pytest.mark.parametrize("wanted", [[], [7], [1, 3, 9_000], range(0, 20_000, 1_500), range(0, 20_000, 10)], ids=len)
def test_picked_rows_are_those_that_meet_the_condition(wanted):
    """In one range of rows, in several, in more than are read apart, and too many to list."""
    with closing(Database.open(None)) as database:
        database.run("CREATE TABLE boat AS SELECT range AS number, 'boat ' || range AS name FROM range(20000)")
        picked = database.picked("boat", "name", among("number", wanted))
    assert sorted(picked) == sorted((f"boat {number}",) for number in wanted)
