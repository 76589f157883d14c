"""Edits whose effect comes from code that does not name them, and their harmless look-alikes."""

from tests.effects.edits import effects

HARMLESS = ("neutral", "additive")


def changed_files(project, table):
    """The files, of {path: (text with `@@`, what the edit puts there)}, that have an edit which is not harmless."""
    project.commit({path: text.replace("@@", "") for path, (text, _) in table.items()})
    project.commit({path: text.replace("@@", new) for path, (text, new) in table.items()})
    report = project.check()
    assert report["gaps"] == []
    return {change["path"] for change in report["changes"] if change["effect"] not in HARMLESS}


def test_a_new_member_that_runs_without_being_named_changes_its_type(project):
    go = "package {}\ntype S struct{{ a int }}\n@@\n"
    heir = "class Base:\n    retries = 3\nclass Job(Base):\n    size = 1\n@@"
    model = "from pydantic import BaseModel\nclass Boat(BaseModel):\n    a: int\n@@def load(row):\n    return {}\n"
    seen = {
        "a/a.go": (go.format("a"), "func (S) MarshalJSON() ([]byte, error) { return nil, nil }"),
        "a.rs": ("struct S;\n@@\n", "impl Drop for S { fn drop(&mut self) { panic!() } }"),
        "A.java": ("class A { int a; @@ }\n", "public int hashCode() { return 1; }"),
        "A.cs": ("class A { static int a; @@ }\n", "static A() { a = 2; }"),
        "B.cs": ("class B { int a; @@ }\n", 'public override string ToString() => "b";'),
        "a.py": (heir, "    retries = 0\n"),
        "b.py": (model.format("Boat.model_validate(row)"), "    b: int\n"),
        "c.py": (model.format("Boat(**row)"), "    b: int\n"),
        "a.ts": ("class Base { retries = 3; }\nexport class Job extends Base { size = 1; @@ }\n", "retries = 0;"),
    }
    unseen = {
        "b/b.go": (go.format("b"), "func (S) Size() int { return 1 }"),
        "C.java": ("class C { int a; @@ }\n", "int size() { return 1; }"),
        "C.cs": ("class C { int a; @@ }\n", "int Size() => 1;"),
        "d.py": (heir, "    colour = 0\n"),
        "e.py": (model.format("Boat(**row)"), "    b: int = 0\n"),
    }
    assert changed_files(project, seen | unseen) == set(seen)


def test_an_injected_class_needs_more_than_its_type(project):
    source = 'import @@{{ Mailer }} from "mail";\n{}class Desk {{ constructor(mailer: Mailer) {{}} }}\n'
    table = {"a.ts": (source.format("@Injectable()\n"), "type "), "b.ts": (source.format(""), "type ")}
    assert changed_files(project, table) == {"a.ts"}


def test_standard_error_is_a_log_and_standard_output_is_not(project):
    go = 'package {}\nimport ("fmt"; "os")\nfunc F(n int) int {{\n@@\nreturn n\n}}\n'
    rust, method = "fn f(n: u8) -> u8 {\n@@\nn\n}\n", "class {} {{ int F(int n) {{\n@@\nreturn n; }} }}\n"
    logs = {
        "a/a.go": (go.format("a"), "fmt.Fprintln(os.Stderr, n)"),
        "a.rs": (rust, 'eprintln!("{n}");'),
        "A.java": (method.format("A"), "System.err.println(n);"),
        "A.cs": (method.format("A"), "Console.Error.WriteLine(n);"),
    }
    others = {
        "b/b.go": (go.format("b"), "fmt.Fprintln(os.Stdout, n)"),
        "c/c.go": (go.format("c"), "fmt.Fprintln(os.Stderr, next())"),
        "b.rs": (rust, 'eprintln!("{}", next());'),
        "B.java": (method.format("B"), "System.err.println(n++);"),
        "B.cs": (method.format("B"), "Console.Error.WriteLine(n++);"),
    }
    assert changed_files(project, logs | others) == set(others)


def test_a_python_log_reads_only_names_that_are_bound(project):
    source = "LIMIT = 1\ndef price(items):\n    @@\n    total = sum(items)\n    return total\n"
    table = {
        "log.debug(items, LIMIT, __name__, len(items))": "neutral",
        "logging.getLogger(__name__).debug(items)": "neutral",
        "log.debug(total)": "behaviour",
        'log.debug(f"{amount}")': "behaviour",
    }
    edits = [(source.replace("    @@\n", ""), source.replace("@@", line)) for line in table]
    assert [effect for effect, _ in effects(project, "a.py", edits, "price")] == list(table.values())


def test_python_keyword_only_defaults_and_hints_of_globals(project):
    function = "def price(items@@):\n    return items\n"
    table = {
        "a.py": (function, ", *, note: str = 'a', short=False"),
        "b.py": ("LIMIT@@ = 1\n", ": int"),
        "c.py": (function, ", *, note"),
        "d.py": ("@dataclass\nclass Boat:\n    size@@ = 1\n", ": int"),
    }
    assert changed_files(project, table) == {"c.py", "d.py"}
