import pytest

from gate.explore.comments import doc_comment
from gate.index.graph import GraphNode

SAVE = "store/db.py::Store.save"


def ask(project, *words):
    return project.gate(*words, "--format", "json").json


def ids(items):
    return [each["id"] for each in items]


def test_context_gathers_all_sides(shop):
    found = ask(shop, "context", "Store.save")
    assert (found["signature"], found["doc"]) == ("def save(self, row)", "Persist one row durably. Never blocks.")
    assert [(each["id"], each["line"]) for each in found["callers"]] == [
        ("web/app.py::place_order", 10),
        ("web/app.py::replay", 18),
    ]
    assert ids(found["callees"]) == ["store/db.py::encodeRow"]
    assert ids(found["overridden_by"]) == ["store/db.py::Cached.save"]
    assert ids(found["tests"]) == ["tests/test_db.py::test_save"]
    assert [each["kind"] for each in found["processes"]] == ["route", "inferred"]
    assert (found["module"], found["owners"], found["risk"]) == ("store", ["@data"], "LOW")
    assert "web/app.py:10  place_order" in shop.gate("context", "Store.save").out


def test_context_of_a_type_has_heritage_and_members(shop):
    assert ids(ask(shop, "context", "Cached")["bases"]) == ["store/db.py::Store"]
    found = ask(shop, "context", "Store")
    assert (ids(found["subtypes"]), ids(found["members"])) == (["store/db.py::Cached"], [SAVE])


def test_context_follows_the_working_tree_unless_given_a_revision(shop):
    shop.write({"web/new.py": "from store.db import encodeRow\ndef extra():\n    encodeRow(1)\n"})
    assert ids(ask(shop, "context", "encodeRow")["callers"]) == [SAVE, "web/new.py::extra"]
    assert ids(ask(shop, "context", "encodeRow", "--rev", "HEAD")["callers"]) == [SAVE]


def test_modules_say_what_they_depend_on(shop):
    store, web = sorted(ask(shop, "modules")["modules"], key=lambda module: module["name"])
    assert [each["module"] for each in web["depends_on"]] == ["store"]
    assert (store["depends_on"], store["used_by"][0]["edges"]) == ([], web["depends_on"][0]["edges"])
    assert (store["files"], store["symbols"], store["declared"]) == (["store/db.py"], 5, True)
    assert shop.gate("modules", "web/app.py").out.startswith("web  1 file, 4 symbols")


def test_a_flow_lists_each_step_under_its_caller(shop):
    listed = ask(shop, "processes")["processes"]
    assert [(each["entry"], each["kind"], each["step_count"]) for each in listed] == [
        ("web/app.py::place_order", "route", 5),
        ("web/app.py::replay", "inferred", 4),
    ]
    assert ask(shop, "processes", "--no-inferred")["total"] == 1
    steps = ask(shop, "processes", "orders")["steps"]
    assert [(each["id"].partition("::")[2], each["depth"], each["dispatch"]) for each in steps] == [
        ("place_order", 0, False),
        ("validate", 1, False),
        ("Store.save", 1, False),
        ("encodeRow", 2, False),
        ("Cached.save", 1, True),
    ]
    assert "   4     encodeRow  store/db.py:12" in shop.gate("processes", "orders").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("context", "save"), "ambiguous"),
        (("modules", "stoer"), "Did you mean store?"),
        (("processes", "web/app.py"), "ambiguous"),
        (("search", "!?"), "no word"),
    ],
)
def test_a_wrong_name_is_a_usage_error(shop, words, cause):
    done = shop.gate(*words)
    assert (done.code, done.out) == (2, "")
    assert cause in done.err


def test_an_empty_repository_has_empty_answers(project):
    assert ask(project, "modules")["modules"] == []
    assert ask(project, "processes")["processes"] == []
    assert ask(project, "search", "x", "--mode", "keyword")["results"] == []


@pytest.mark.parametrize(
    ("family", "source", "line", "doc"),
    [
        ("go", "// other\n\n// F does\n// it.\nfunc F() {}", 5, "F does it."),
        ("java", "/**\n * Adds <p>two.\n */\n@Deprecated\nvoid f() {}", 5, "Adds two."),
        ("csharp", "/// <summary>Adds.</summary>\n[Pure]\nvoid F() {}", 3, "Adds."),
        ("cpp", "int x; /* of x */\nint f() {}", 2, ""),
        ("cpp", "#include <a>\nint f() {}", 2, ""),
        ("python", "def f(\n  a,\n):  # why\n  r'''Two\n  lines.'''", 1, "Two lines."),
        ("python", "def f():\n  return 'no'", 1, ""),
    ],
)
def test_doc_comments(family, source, line, doc):
    lines = source.split("\n")
    assert doc_comment(lines, GraphNode("a::f", "f", "function", line, len(lines), 0, "", family)) == doc
