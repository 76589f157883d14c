"""The steps of migrations, their chains, and the queries in strings, without a repository."""

import pytest

from gate.boundaries.migrations.queries import named_in
from gate.boundaries.migrations.reading import read_migrations
from gate.git import FileChange
from tests.boundaries.test_manifests import Files

BOAT = {"migrations/1.sql": "CREATE TABLE boat (id int, berth int, key text, UNIQUE (id), KEY by_id (id));"}


def read(base, added):
    head = {path: text for path, text in (base | added).items() if text is not None}
    changed = [FileChange(path if path in base else None, path if path in head else None, "", "") for path in added]
    return read_migrations(Files(base), Files(head), changed)


def lost(added, base=BOAT):
    found = [each.step for each in read(base, added).losses if not each.is_transient]
    return [f"{step.name}>{step.new_name}".removesuffix(">") for step in found]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ('ALTER TABLE ONLY public."boat" DROP COLUMN IF EXISTS "berth" CASCADE, DROP id', ["boat.berth", "boat.id"]),
        ("ALTER TABLE [dbo].[boat] DROP COLUMN [berth], id\nGO", ["boat.berth", "boat.id"]),
        ("alter table `boat` change `berth` `slip` int, change id id bigint", ["boat.berth>slip"]),
        ("ALTER TABLE boat RENAME berth TO slip; ALTER TABLE boat RENAME TO ship", ["boat.berth>slip", "boat>ship"]),
        ("RENAME TABLE boat TO ship; DROP TABLE a, b", ["boat>ship", "a", "b"]),
        ("EXEC sp_rename 'dbo.boat.berth', 'slip', 'COLUMN'", ["boat.berth>slip"]),
        ("DO $$ BEGIN IF true THEN ALTER TABLE boat DROP berth; END IF; END $$;", ["boat.berth"]),
        ("DROP TABLE boat; CREATE TABLE boat (id int, berth int)", ["boat.key"]),
        ("ALTER TABLE boat RENAME TO old; CREATE TABLE boat (id int, key text); DROP TABLE old", ["boat.berth"]),
        ("ALTER TABLE boat DROP CONSTRAINT c, DROP INDEX i, DROP PRIMARY KEY, ALTER berth DROP NOT NULL", []),
        ("ALTER TABLE boat RENAME INDEX a TO b; ALTER TABLE boat RENAME CONSTRAINT a TO b; DROP INDEX berth", []),
        ("ALTER TABLE boat ADD b int; ALTER TABLE boat DROP berth; ALTER TABLE boat RENAME b TO berth", []),
        ("ALTER TABLE boat DROP berth, ADD COLUMN berth text", []),
        ("CREATE TEMP TABLE t (a int); DROP TABLE t", []),
        ("-- DROP TABLE boat;\n/* DROP TABLE boat; */ INSERT INTO log VALUES ('DROP TABLE boat')", []),
        ("-- +goose Up\nALTER TABLE boat ADD a int;\n-- +goose Down\nALTER TABLE boat DROP berth;", []),
        ("-- migrate:up\nDROP TABLE a;\n-- migrate:down\nDROP TABLE boat;", ["a"]),
    ],
)
def test_what_sql_loses(sql, expected):
    assert lost({"migrations/2.sql": sql}) == expected


def test_only_new_steps_upwards_lose_anything():
    drop = "ALTER TABLE boat DROP berth;"
    assert lost(dict.fromkeys(["migrations/2.down.sql", "migrations/U2__a.sql", "migrations/schema.sql"], drop)) == []
    assert lost({"migrations/2.sql": f"-- Why.\n{drop}"}, BOAT | {"migrations/2.sql": drop}) == []
    assert lost({"migrations/9.sql": drop, "migrations/10.sql": "ALTER TABLE boat ADD berth text"}) == []
    assert lost({"migrations/mysql/2.sql": drop, "migrations/sqlite/2.sql": drop}) == ["boat.berth"]


def test_sql_without_an_end_is_a_gap():
    assert [gap.path for gap in read(BOAT, {"migrations/2.sql": "DROP TABLE 'boat"}).gaps] == ["migrations/2.sql"]


def django(*parents, replaces=()):
    return f"class Migration(Base):\n    dependencies = {list(parents)}\n    replaces = {list(replaces)}\n"


def alembic(revision, parent, labels=None):
    return f"revision = {revision!r}\ndown_revision = {parent!r}\nbranch_labels = {labels!r}\n"


DJANGO = {
    "a/migrations/1.py": django(),
    "a/migrations/2.py": django(("a", "1")),
    "b/migrations/1.py": django(("a", "2")),
}
ALEMBIC = {"versions/a.py": alembic("a", None), "versions/b.py": alembic("b", "a")}


@pytest.mark.parametrize(
    ("base", "added", "expected"),
    [
        (DJANGO, {"a/migrations/3.py": django(("a", "2"), ("b", "1"), ("auth", "9"), ("b", "__first__"))}, []),
        (DJANGO, {"a/migrations/2b.py": django(("a", "1"))}, [("a/migrations/2b.py", "a.2")]),
        (DJANGO, {"a/migrations/2b.py": django(("a", "1")), "a/migrations/3.py": django(("a", "2"), ("a", "2b"))}, []),
        (DJANGO, {"a/migrations/2.py": None}, [("b/migrations/1.py", "a.2")]),
        (DJANGO, {"a/migrations/2.py": None, "a/migrations/2s.py": django(("a", "1"), replaces=[("a", "2")])}, []),
        (DJANGO, {"a/migrations/1s.py": django(replaces=[("a", "1"), ("a", "2")])}, []),
        (ALEMBIC, {"versions/c.py": alembic("c", "z")}, [("versions/c.py", "z")]),
        (ALEMBIC, {"versions/c.py": alembic("c", None)}, [("versions/c.py", "b")]),
        (ALEMBIC, {"versions/c.py": alembic("b", "a")}, [("versions/c.py", "b")]),
        (ALEMBIC, {"versions/c.py": alembic("c", "a"), "versions/d.py": alembic("d", ("b", "c"))}, []),
        (ALEMBIC, {"versions/c.py": alembic("c", "a", ("shop",))}, []),
        (ALEMBIC, {"shop/versions/c.py": alembic("c", "b")}, []),
        (ALEMBIC | {"versions/c.py": alembic("c", "a")}, {"versions/d.py": alembic("d", "c")}, []),
    ],
)
def test_new_breaks_in_a_chain(base, added, expected):
    assert [(each.path, each.name) for each in read(base, added).breaks] == expected


@pytest.mark.parametrize(
    ("path", "source", "lines"),
    [
        ("a.py", 'q = """\nSELECT b.berth\nFROM dock d, boat AS b WHERE d.berth = %(berth)s"""', [2]),
        ("a.py", 'q = f"INSERT INTO {schema}.boat (id, \\"berth\\") VALUES (:berth)"', [1]),
        ("a.py", 'q = "INSERT INTO boat (id) VALUES (1) ON CONFLICT (id) DO UPDATE SET berth = 1"', [1]),
        ("a.ts", 'q = "UPDATE boat SET " + more +\n  " berth = $1";', [2]),
        ("a.ts", "q = sql`delete from boat\nwhere id = ${berth} and berth > 1`", [2]),
        ("a.go", 'q := "SELECT 1 FROM boat"\nw = append(w, "`berth` = ?")\nlog("no berth")', [2]),
        ("a.cs", 'var q = @"SELECT id,\n berth FROM boat";', [2]),
        ("a.sql", "SELECT berth FROM dock;\nSELECT berth FROM boat;", [2]),
        ("a.py", 'q = "SELECT berth FROM dock WHERE id IN (SELECT dock FROM boat) ORDER BY berth"', []),
        ("a.py", 'q = "SELECT slip AS berth FROM boat ORDER BY berth"', []),
        ("a.py", "q = \"SELECT id FROM boat WHERE kind = 'berth' -- berth\"", []),
        ("a.py", 'q = "WITH boat AS (SELECT berth FROM dock) SELECT berth FROM boat"', []),
        ("a.py", '# "select berth from boat"\nerror = "No berth for this boat"', []),
        ("a.py", 'def f():\n    """Update boat with its berth."""', []),
    ],
)
def test_queries_that_name_a_column(path, source, lines):
    found = [each.offset for each in named_in(path, source) if (each.table, each.column) == ("boat", "berth")]
    assert [source.count("\n", 0, offset) + 1 for offset in found] == lines


def test_a_python_migration_that_does_not_parse_is_a_gap_and_breaks_no_chain():
    first = {"versions/a.py": alembic("a", None)}
    second = {"versions/b.py": alembic("b", "a") + "f(key=1, 2)\n"}
    for base, added in ((first, second), (first | second, {"versions/c.py": alembic("c", "b")})):
        found = read(base, added)
        assert ([gap.path for gap in found.gaps], found.breaks) == (["versions/b.py"], [])
