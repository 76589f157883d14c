import re

import pytest

from gate.explore.sql import SCHEMA
from tests.support import ROOT


def rows(project, query, *flags):
    return project.gate("sql", query, "--format", "json", *flags).json["rows"]


def test_the_views_join(shop):
    query = """SELECT s.name, e.line, m.declared, p.step FROM edges e JOIN symbols s ON s.id = e.source
        JOIN modules m ON m.name = s.module JOIN processes p ON p.symbol = s.id AND p.kind = 'route'
        WHERE e.target LIKE '%encodeRow'"""
    assert rows(shop, query) == [["save", 4, True, 3]]
    assert rows(shop, "SELECT module, is_test FROM symbols WHERE name = 'test_save'") == [[None, True]]
    assert rows(shop, "SHOW TABLES") == [["edges"], ["modules"], ["outside"], ["processes"], ["symbols"]]


def test_any_value_becomes_json_and_no_control_character_is_shown(shop):
    query = "SELECT 1.5, 'nan'::DOUBLE, DATE '2020-01-02', {'a': [1]}, chr(27) FROM modules LIMIT 1"
    assert rows(shop, query) == [[1.5, "nan", "2020-01-02", {"a": [1]}, "\x1b"]]
    assert "\x1b" not in shop.gate("sql", query).out


def test_rows_and_time_are_limited(shop):
    result = shop.gate("sql", "FROM range(1000000000000)", "--limit", "2", "--format", "json").json
    assert (result["rows"], result["truncated"]) == ([[0], [1]], True)
    slow = shop.gate("sql", "SELECT sum(hash(range)) FROM range(1000000000000)", "--timeout", "0.1")
    assert (slow.code, "stopped after 0.1 s" in slow.err) == (2, True)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("DELETE FROM symbols", "only SELECT"),
        ("COPY symbols TO '{folder}/out.csv'", "only SELECT"),
        ("ATTACH '{folder}/out.db'", "only SELECT"),
        ("SET enable_external_access = true", "only SELECT"),
        ("SELECT 1; SELECT 2", "exactly one"),
        ("", "exactly one"),
        ("SELEC 1", "syntax error"),
        ("FROM modules, read_text('{folder}/CODEOWNERS')", "no access to files"),
        ("FROM modules, glob('{folder}/*')", "no access to files"),
        ("SELECT nme FROM symbols", "nme"),
    ],
)
def test_anything_else_is_refused(shop, query, cause):
    done = shop.gate("sql", query.format(folder=shop.root))
    assert (done.code, done.out, shop.git("status", "--short")) == (2, "", "")
    assert cause in done.err


def test_the_manual_has_every_column_and_its_queries_run(shop):
    manual = (ROOT / "docs/exploring.md").read_text("utf-8").partition("\n## sql")[2]
    for view in SCHEMA.views:
        row = re.search(rf"(?m)^\| `{view.name}` \|.*", manual)[0]
        assert [column.name for column in view.columns if f"`{column.name}`" not in row] == []
    queries = re.findall(r"```sql\n(.*?)```", manual, re.DOTALL)
    assert queries
    assert all(rows(shop, query) for query in queries)


def test_the_schema_names_the_kind_of_a_request(project):
    server = 'from fastapi import FastAPI\napp = FastAPI()\n@app.get("/boats")\ndef boats(): ...\n'
    project.commit({"api.py": server, "web.ts": 'fetch("/boats")\n'})
    assert ["REQUESTS"] in rows(project, "SELECT kind FROM edges")
    assert "REQUESTS" in project.gate("sql", "--schema").out.partition("outside:")[0]
