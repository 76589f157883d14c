import pytest

from gate.languages import language_of
from gate.syntax.fingerprints import Fingerprinter

CSHARP = language_of("csharp")


def read(source):
    return CSHARP.read(source.encode(), "csharp", fingerprinter=Fingerprinter())


def prints(source):
    facts = read(source)
    assert not facts.gap
    return {symbol.qualified: each for symbol, each in zip(facts.symbols, facts.fingerprints, strict=True)}


def test_the_prelude_parses_whole():
    assert [decl.table for decl in CSHARP.prelude if decl.kind == "marker"] == []


def test_symbols_and_their_ids():
    facts = read("""
        namespace One { interface IRule { } interface IRule<T> { } }
        namespace Two { interface IRule { } }
        record Cart(int Size) {
            Cart() : this(1) { }
            static Cart() { }
            void Add(int item) { void Local() { } }
            void Add(ref int item) { }
            void Add(params Item[] items) { }
            int this[int at] => at;
            public static Cart operator +(Cart a, Cart b) => a;
        }""")
    assert [symbol.qualified for symbol in facts.symbols[1:]] == [
        "IRule",
        "IRule(<T>)",
        "IRule(Two)",
        "Cart",
        "Cart.Size",
        "Cart.Cart()",
        "Cart.Cart(static)",
        "Cart.Add(int)",
        "Cart.Add(int,ref1)",
        "Cart.Add(Item[])",
        "Cart.this[]",
        "Cart.operator+",
    ]


@pytest.mark.parametrize(
    "member", ["int a = 1, b;", "int P { get; }", "event H E;", "class B { }", "\n#if X\nvoid F() { }\n#endif\n"]
)
@pytest.mark.parametrize("holder", ["namespace N { class A { %s } }", "namespace N; class A { %s }"])
def test_a_new_member_leaves_its_type_and_file_alone(holder, member):
    before, after = prints(holder % ""), prints(holder % member)
    assert (after[""], after["A"]) == (before[""], before["A"])


def test_a_new_type_or_using_leaves_its_file_alone():
    assert prints("namespace N { }")[""] == prints("using A;\nnamespace N { class A { } }")[""]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('s = $"a {b}";', 's = $"a  {b}";'),
        ('s = $"{b:N2}";', 's = $"{b:N3}";'),
        ('s = @"\n#region a\n";', 's = @"\n#region b\n";'),
        ("n = (a + b) * c;", "n = a + b * c;"),
        ("t = typeof(A<>);", "t = typeof(A<,>);"),
        ("F(this);", "F(base.A);"),
        ("F(ref a);", "F(out a);"),
        ("F(\n#if X\n1\n#else\n2\n#endif\n);", "F(\n#if X\n1\n#else\n3\n#endif\n);"),
    ],
)
def test_small_edits_change_the_body(old, new):
    before, after = (prints(f"class A {{ void F() {{ {each} }} }}")["A.F"] for each in (old, new))
    assert before.signature == after.signature
    assert before.body != after.body


def test_an_edit_in_a_branch_that_is_not_read_changes_the_signature():
    source = "class A { void F(\n#if X\nlong n,\n#else\n%s n,\n#endif\nint m) { } }"
    assert prints(source % "int")["A.F"].signature != prints(source % "byte")["A.F"].signature


def test_entry_points():
    facts = read("""
        app.MapGet("/health", () => 1);
        class Users : ControllerBase {
            [HttpPost("/users")] [Route("x")] public void Add() { }
            public void List() { }
            void Helper() { }
        }
        class Sweeper : BackgroundService { protected override Task ExecuteAsync() => null; }""")
    assert {(facts.symbols[each.owner].name, each.kind, each.label) for each in facts.entry_points} == {
        ("", "main", ""),
        ("", "route", "GET /health"),
        ("Add", "route", "POST /users"),
        ("List", "route", "List"),
        ("ExecuteAsync", "task", ""),
    }


def test_a_file_cut_short_anywhere_is_a_gap_and_no_crash():
    source = """class A<T>(int b) : C(b) where T : D { [E(F = 1)] int G(params int[] h) => h switch {
        { I: var j } => new K { L = [1] }, _ => from m in n select m?.O(out var p) }; int Q { get; } = 1; }"""
    assert not read(source).gap
    assert all(read(source[:end]).gap for end in range(7, len(source) - 1))
