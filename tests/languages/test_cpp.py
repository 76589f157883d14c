import pytest

from gate.facts.exprs import last_name
from gate.facts.file import TEST
from gate.languages import language_of
from gate.syntax.fingerprints import Fingerprinter


def read(source, dialect="cpp"):
    return language_of("cpp").read(source.encode(), dialect, fingerprinter=Fingerprinter())


def ids(source, dialect="cpp"):
    facts = read(source, dialect)
    assert facts.gap == ""
    return {symbol.qualified for symbol in facts.symbols[1:]}


def prints(source):
    facts = read(source)
    return {symbol.qualified: each for symbol, each in zip(facts.symbols, facts.fingerprints, strict=True)}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int f(void); extern int n; struct s; typedef struct t t;", set()),
        ("typedef struct { int a; } T;", {"T", "T.a"}),
        ("typedef struct n { union { int u; } v; } N, *P;", {"n", "n.v", "n.v.u", "N", "P"}),
        ("enum { A }; typedef enum { B } E;", {"A", "E", "E.B"}),
        ("struct stat { int a; }; int stat(void) { return 0; }", {"stat(struct)", "stat.a", "stat()"}),
        ("int f(a) char *a; { int class, new; }", {"f"}),
        ("int (*pick(int a))(int) { return 0; } void (*hook)(int);", {"pick", "hook"}),
        ("#ifdef A\nint f(int a) {}\n#else\nint f(long a) {}\n#endif", {"f"}),
        ("#ifdef A\nint f(int a) {\n#else\nint f(long a) {\n#endif\n}", {"f"}),
        ("#if 0\nit's not code\n#endif\n#define ONE 1", {"ONE"}),
        ("API(int) f(void) {} BOOL WINAPI g(IN int a, int b UNUSED) {}", {"f", "g"}),
        ("static int __init f(void) { va_arg(ap, char *); }\nmodule_init(f);", {"f"}),
        ("BEGIN_DECLS\nstruct s { COMMON_FIELDS int a; };\nEND_DECLS", {"s", "s.a"}),
    ],
)
def test_symbols_in_c(source, expected):
    assert ids(source, "c") == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("namespace a::b { void f() {} }", {"f"}),
        ("namespace a { void f() {} } namespace b { void f() {} }", {"f(a)", "f(b)"}),
        ("void f(const std::string& s = {}) {} void f(int, ...) {}", {"f(conststd::string&)", "f(int,...)"}),
        ("struct A { int f() {} int f() const {} };", {"A", "A.f()", "A.f(const)"}),
        ("A::A() = default; A::~A() {} A::operator bool() const {}", {"A.A", "A.~A", "A.operator bool"}),
        ("void app::Outer::Inner::f() {} void widget::draw() const {}", {"Outer.Inner.f", "widget.draw"}),
        ("template <> struct std::hash<A> {};", {"hash"}),
        ("struct A { virtual void f() = 0; void g(); friend void h() {} };", {"A", "A.f", "h"}),
        ("class API A { Q_OBJECT\npublic slots: void f() REQUIRES(m) {} int n GUARDED_BY(m); };", {"A", "A.f", "A.n"}),
        ("template <class T> INLINE Box<T>::Box() {}", {"Box.Box"}),
        (
            'int (A::*m)(int); void (*h)(); void f() { (a.*m)(); new T*[2]; (a = 1, b); g("%" PRIu64 "x"); }',
            {"m", "h", "f"},
        ),
        ("void f() { struct Local { void g() {} }; }", {"f"}),
    ],
)
def test_symbols_in_cpp(source, expected):
    assert ids(source) == expected


@pytest.mark.parametrize(
    ("dialect", "source", "expected"),
    [
        ("c", "struct s { _Atomic(struct n *) a; int : 3; _Static_assert(1); };", {"s", "s.a"}),
        ("c", "void f(int c) { switch (c) { case 1 ... 3: case A ... B: goto *p; } end: }", {"f"}),
        ("c", "enum E : unsigned char { A }; typedef enum : uint8_t { B } F;", {"E", "E.A", "F", "F.B"}),
        ("c", "void f() { typeof(a + 1) b = 1.0i; auto c = __real__ z + offsetof(struct a, b.c[1]); }", {"f"}),
        ("header", "int a[] = { [0 ... 3] = 1 }; _Atomic(int) n;", {"a", "n"}),
        ("cpp", "int f() { if consteval { g(); } else { h(); } if !consteval { g(); } }", {"f"}),
        ("cpp", "module;\nexport module a.b:c;\nimport <vector>;\nexport { int f() {} }\nmodule :private;", {"f"}),
        ("cpp", "void f() { module = 1;\nimport(a);\nmodule.run(); }", {"f"}),
        ("cpp", "template <class... T> struct O : T... { using T::operator()...; };", {"O"}),
        ("cpp", 'struct A : decltype(x) { int a : 3 = 1; void f() = delete("why"); };', {"A", "A.a", "A.f"}),
        ("cpp", "void f() { A a{.x = 1, .y{2}}; forever { } __try { } __catch (...) { } }", {"f"}),
    ],
)
def test_recent_and_gnu_syntax(dialect, source, expected):
    assert ids(source, dialect) == expected


def test_a_repair_keeps_the_references_and_their_places():
    facts = read("void f(int c) {\n  typeof(g(c)) n;\n  switch (c) { case LOW ... HIGH: break; }\n}", "c")
    assert {(last_name(ref.expr), ref.line, ref.column) for ref in facts.refs} == {
        ("g", 2, 9),
        ("LOW", 3, 20),
        ("HIGH", 3, 28),
    }


def test_a_header_may_be_c_that_is_not_cpp():
    assert ids("static int f(int template, int new) { return template; }", "header") == {"f"}


def test_test_macros_make_tests():
    facts = read('TEST_F(Cart, Empty) {}\nTEST_CASE("adds up", "[sum]") {}\nPHP_FUNCTION(total) {}')
    assert [(each.qualified, bool(each.flags & TEST)) for each in facts.symbols[1:]] == [
        ("Cart.Empty", True),
        ("adds_up", True),
        ("total", False),
    ]


@pytest.mark.parametrize(
    ("source", "line"),
    [("int f( {", 1), ("int a;\nint f() { return g(1 +); }", 2), ("int a;\n#ifdef A\nint b;", 2), ("#endif", 1)],
)
def test_syntax_errors_are_gaps(source, line):
    assert read(source).gap == f"syntax error at line {line}"


def test_a_call_in_a_macro_has_its_own_line_and_column():
    facts = read("int a;\n#define TWICE(x) \\\n    (x + /* again */ \\\n     add(x))", "c")
    assert [(facts.symbols[ref.owner].name, ref.line, ref.column) for ref in facts.refs] == [("TWICE", 4, 5)]
    assert (facts.symbols[2].start_line, facts.symbols[2].end_line) == (2, 4)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("API int f() {}", "API\nint\nf()\n{\n};", set()),
        ("struct A { CONSTEXPR A() {} };", "struct A {\nCONSTEXPR\nA() {} };", set()),
        ("A<B<int> > a;", "A<B<int>> a;", set()),
        ("class A { int a; };", "class A { int a; public: void f(); int b; };", {"A.b"}),
        ("int a, b;", "int a;\nusing std::max;\nnamespace n { int f(); }\nint b;", set()),
        ("int f() {}", "API int f() {}", {"f"}),
        ("int f() {}", "namespace { int f() {} }", {"f"}),
        ("int a, b;", "long a, b;", {"a", "b"}),
        ("struct A { int a : 1; };", "struct A { int a : 2, b; };", {"A.a", "A.b"}),
        ("#define F(x)", "#define F (x)", {"F"}),
        ('auto s = "a b";', 'auto s = "a  b";', {"s"}),
        ("void f() { for (;;i++) {} }", "void f() { for (;i++;) {} }", {"f"}),
        ("void f() {\n#if A\ng();\n#endif\n}", "void f() {\n#if B\ng();\n#endif\n}", {"f"}),
        ("REGISTER(a);", "REGISTER(b);", {""}),
    ],
)
def test_what_an_edit_changes(old, new, changed):
    before, after = prints(old), prints(new)
    assert {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)} == changed


def test_entry_points():
    facts = read('void list() {}\nint main() { server.Get("/items", list); cache.Get("items", list); }')
    assert [(each.kind, each.label) for each in facts.entry_points] == [("route", "GET /items"), ("main", "")]
