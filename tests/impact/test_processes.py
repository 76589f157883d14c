"""One route is one process, and what only registers it is none."""

import pytest

ROCKET = """\
fn leaf() {}
#[get("/")]
fn index() { leaf(); }
fn routes() -> Vec<Route> { routes![index] }
fn main() { rocket::build().mount("/", routes()); }
"""
FLASK = """\
def leaf(): ...
def show(): leaf()
def create():
    app.add_url_rule("/a", "a", show)
    app.add_url_rule("/b", "b", show)
def main():
    create()
"""
GO = """\
package main
func leaf() {}
func show() { leaf() }
func factory() func() { leaf(); return nil }
func mount(e *Echo) { e.GET("/inline", func() { leaf() }); e.GET("/made", factory()) }
func all(e *Echo) { mount(e); e.GET("/other", func() {}) }
func main() { all(nil); http.HandleFunc("/show", show) }
"""
COBRA = """\
package main
import "github.com/spf13/cobra"
func leaf() {}
func sub() *cobra.Command { return &cobra.Command{Use: "sub", Run: func() { leaf() }} }
func root() *cobra.Command { c := &cobra.Command{Use: "root", Run: func() {}}; c.AddCommand(sub()); return c }
func main() { root().Execute() }
"""
EXPRESS = """\
function leaf() {}
function mount(app) { app.get("/x", wrap(() => leaf())) }
function main() { mount(express()) }
"""
VIEWS = """\
def leaf(): ...
class Boats(View):
    limit = leaf()
    def __init__(self): leaf()
    def get(self): leaf()
@api_view(["GET"])
def inner(request): leaf()
def outer(request): return inner(request)
urls = [path("boats/", Boats), path("x/", outer)]
"""
SAME_LABEL = 'def leaf(): ...\n@shop.get("/")\ndef a(): leaf()\n@admin.get("/")\ndef b(): a()\n'
TASK = "def leaf(): ...\n@shared_task\ndef send(): leaf()\ndef main(): send.delay()\n"
SCRIPT = "def leaf(): ...\ndef main(): leaf()\nif __name__ == '__main__':\n    main()\n"


@pytest.mark.parametrize(
    ("path", "source", "entries"),
    [
        ("src/main.rs", ROCKET, ["index"]),
        ("app.py", FLASK, ["show"]),
        ("app.py", FLASK + "    show()\n", ["main", "show"]),
        ("app.py", FLASK + "    leaf()\n", ["main", "show"]),
        ("main.go", GO, ["factory", "mount", "show"]),
        ("main.go", COBRA, ["sub"]),
        ("app.js", EXPRESS, ["mount"]),
        ("app.py", VIEWS, ["Boats.get", "inner"]),
        ("app.py", SAME_LABEL, ["a", "b"]),
        ("app.py", TASK, ["main", "send"]),
        ("app.py", SCRIPT, ["main"]),
    ],
    ids=lambda value: "" if "\n" in value else None,
)
def test_the_processes_that_run_a_symbol(project, path, source, entries):
    project.write({path: source})
    result = project.gate("impact", "leaf", "--format", "json").json
    assert sorted({each["entry"].partition("::")[2] for each in result["processes"]}) == entries
    assert len({(each["name"], each["entry"]) for each in result["processes"]}) == len(result["processes"])
    assert result["counts"]["processes"] == len(entries)


def test_a_command_is_named_as_it_is_typed(project):
    project.write({
        "dock/management/commands/back_up.py": "class Command(BaseCommand):\n    def handle(self): ...\n",
        "cli.py": "@cli.command()\ndef sync_all(): ...\n@cli.command(name='ls')\ndef listing(): ...\n"
        "def moor(): ...\ndef build(sub): sub.add_parser('tie-up').set_defaults(func=moor)\n",
        "cli.js": "function run() {}\nprogram.command('sail <boat>').option('-f').action(run)\n",
    })  # fmt: skip
    listed = project.gate("processes", "--format", "json").json["processes"]
    assert [each["name"] for each in listed] == ["back_up", "ls", "sail", "sync-all", "tie-up"]


def test_the_list_of_processes_agrees(project):
    project.write({"tool.py": SCRIPT, "app.js": EXPRESS})
    listed = project.gate("processes", "--format", "json").json["processes"]
    steps = {each["entry"]: each["step_count"] for each in listed}
    assert steps == {"tool.py::main": 2, "app.js::mount": 2, "app.js::main": 1}
    assert len(project.gate("processes", "app.js::main", "--format", "json").json["steps"]) == 1


def test_a_router_is_not_counted_once_another_caller_is_updated(project):
    code = FLASK.replace("def show(): leaf()", "def show({}): leaf()\ndef other(): show({})")
    project.commit({"app.py": code.format("", "")})
    project.commit({"app.py": code.format("page", "1")})
    (change,) = [each for each in project.check()["changes"] if each["id"] == "app.py::show"]
    assert (change["counts"]["processes"], change["rated_counts"]["processes"]) == (1, 1)
