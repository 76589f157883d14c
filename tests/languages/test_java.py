import pytest

from gate.languages import language_of
from gate.syntax.fingerprints import Fingerprinter

JAVA = language_of("java")


def read(source):
    return JAVA.read(source.encode(), "java", fingerprinter=Fingerprinter())


def prints(source):
    facts = read(source)
    return {symbol.qualified: each for symbol, each in zip(facts.symbols, facts.fingerprints, strict=True)}


def test_the_prelude_parses_whole():
    assert [decl.table for decl in JAVA.prelude if decl.kind == "marker"] == []


def test_symbols_and_their_ids():
    facts = read("""
        class Cart {
            int size, limit;
            int size() { return new Object() { int inner() { return 1; } }.inner(); }
            Cart() {}
            void add(final @Checked Map<String, int[]> items, int count) {}
            void add(Item... items) {}
            record Line(int count) {}
            enum Op { PLUS { int apply() { return 1; } } }
        }""")
    assert [(symbol.qualified, symbol.kind) for symbol in facts.symbols[1:]] == [
        ("Cart", "class"),
        ("Cart.size", "field"),
        ("Cart.limit", "field"),
        ("Cart.size()", "method"),
        ("Cart.Cart", "constructor"),
        ("Cart.add(Map<String,int[]>,int)", "method"),
        ("Cart.add(Item...)", "method"),
        ("Cart.Line", "record"),
        ("Cart.Line.count", "field"),
        ("Cart.Op", "enum"),
        ("Cart.Op.PLUS", "enum_member"),
        ("Cart.Op.PLUS.apply", "method"),
    ]


@pytest.mark.parametrize(
    "member", ["int a;", "int a = 1, b;", "void f() {}", "class B {}", "enum E { X; void f() {} }"]
)
@pytest.mark.parametrize("holder", ["class A { %s }", "enum A { ONE; %s }"])
def test_a_new_member_leaves_its_type_and_file_alone(holder, member):
    before, after = prints(holder % ""), prints(holder % member)
    assert (after[""], after["A"]) == (before[""], before["A"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('s = "a b";', 's = "a  b";'),
        ("n = (a + b) * c;", "n = a + b * c;"),
        ("if (a) { f(); g(); }", "if (a) { f(); } g();"),
        ('s = """\n  a\n  b""";', 's = """\n  a\n   b""";'),
        ("int a = b;", "int a, b;"),
    ],
)
def test_small_edits_change_the_body(old, new):
    before, after = (prints(f"class A {{ void f() {{ {each} }} }}")["A.f"] for each in (old, new))
    assert before.signature == after.signature
    assert before.body != after.body


def test_entry_points():
    facts = read("""
        class App extends HttpServlet {
            public static void main(String[] args) {}
            @GetMapping("/users") void users() {}
            @POST @Path("/orders") void order() {}
            @Scheduled(fixedRate = 1) void sweep() {}
            void doGet() {}
            void other(Map<String, String> map) { map.put("/a", b); }
        }""")
    found = {facts.symbols[each.owner].name: (each.kind, each.label) for each in facts.entry_points}
    assert found == {
        "main": ("main", ""),
        "users": ("route", "GET /users"),
        "order": ("route", "POST /orders"),
        "sweep": ("task", "sweep"),
        "doGet": ("route", ""),
    }


def test_a_file_cut_short_anywhere_is_a_gap_and_no_crash():
    source = """class A<T extends B> extends C { @D(e = 1) int f(int... g) { for (var h : g) switch (h) {
        case I(int j) -> new K<>() { }; } return x -> (L) m::n; } record O(int p) { O { } } enum Q { R(1) { } } }"""
    assert not read(source).gap
    assert all(read(source[:end]).gap for end in range(7, len(source) - 1))


@pytest.mark.parametrize(
    "source",
    [
        "class A { void f(int @Checked ... all) {} }",
        "class A { void f() { switch (x) { case final B b -> {} case C _, D _ -> {} } } }",
        "class A { void f() { switch (x) { case Shape.Pair(Shape.Dot(var a), var b) when a > 1 -> {} } } }",
        "class A extends B { A(int n) { check(n); super(n); } }",
        "import module java.base;\nvoid main() {}",
    ],
)
def test_recent_syntax_is_no_gap(source):
    assert read(source).gap == ""
