"""What the model keeps of C and C++ source: null, literals, keys, attributes, defaults, usage and outside names."""

import pytest

from gate.facts import exprs as x
from gate.facts import file as f
from gate.resolve.link import link
from gate.resolve.values import Site
from tests.resolve.world import World, show


def argument(source, path="a.cc"):
    """The value of what `source` passes to `see`."""
    world = World({path: source})
    (ref,) = [ref for ref in world.facts[path].refs if ref.kind == f.CALLS and x.last_name(ref.expr) == "see"]
    world.resolver.view.start_file()
    return show(world.resolver.value(ref.expr.args[0], Site(path, ref.scope)))


def declaration(source, name, path="a.cc"):
    return next(decl for decl in World({path: source}).facts[path].decls if decl.name == name)


def spelled(expr):
    if type(expr) is x.Call:
        return f"{spelled(expr.callee)}({', '.join(map(spelled, expr.args))})"
    return repr(expr.texts[0]) if type(expr) is x.Text else ".".join(x.spelling(expr)) or "?"


ANY_STRING = "outside *"


@pytest.mark.parametrize(
    ("before", "given", "value"),
    [
        ("", "nullptr", "null"),
        ("", "NULL", "null"),
        ("struct P {}; P *p;", "n ? nullptr : p", "outside *"),
        ("", '"/api"', '"/api"'),
        ("", '""', '""'),
        ("", '"café"', '"café"'),
        ("", 'R"x(a\\b)x"', '"a\\b"'),
        ("", '"/api" /* c */ "/boats"', '"/api/boats"'),
        ("", 'n ? "a" : "b"', '"a" | "b"'),
        ("const char *p;", 'n ? "a" : p', ANY_STRING),
        ("", '"a\\n"', ANY_STRING),
        ("", 'L"a"', "?"),
        ("", '"abc" + 1', ANY_STRING),
        ('#define BASE "/api"\n', 'BASE "/boats"', '"/api/boats"'),
        ('#define BASE "/api"\n#define URL BASE "/v1"\n', '"GET " URL "/a"', '"GET /api/v1/a"'),
        ("", '"%" PRIu64', ANY_STRING),
        ("", '"v" STR(1)', ANY_STRING),
        ("#define STR(a) #a\n", "STR(b)", ANY_STRING),
        ("", '"a"\n#ifdef B\n"b"\n#endif\n', ANY_STRING),
        ('const char path[] = "/a";', "path", '"/a"'),
        ('const char path[] = "/a";', "path + 1", ANY_STRING),
        ('const char *const path = "/a";', "path", '"/a"'),
        ('constexpr auto path = "/a";', "path", '"/a"'),
        ('const std::string path = "/a";', "path", '"/a"'),
        ('const char *path = "/a";', "path", ANY_STRING),
        ('auto path = "/a";', "path", ANY_STRING),
        ('std::string path = "/a";', "path", "string"),
        ('auto pick(int n) { if (n) return "a"; return "b"; }', "pick(1)", ANY_STRING),
        ("struct P { int x, y; };", 'P{.x = 1, .y = "a"}', '{x: outside int, y: "a"}'),
        ("", "{.x = 1}", "{x: outside int}"),
        ("struct P { int x, y; };", "P{.x = 1,\n#ifdef Y\n.y = 2\n#endif\n}", "{x: outside int, y: outside int, ...}"),
        ("struct P { int x, y; };", "P{.x = 1, .y{2}}", "{x: outside int, ...}"),
        ("struct P { int x, y; };", "P{1, 2}", "P"),
    ],
)
def test_literal(before, given, value):
    assert argument(f"{before}\nvoid run(int n) {{ see({given}); }}") == value


@pytest.mark.parametrize(
    ("local", "value"),
    [('const char *const p = "a";', '"a"'), ('const auto p = "a";', '"a"'), ('auto p = "a"; p = "b";', ANY_STRING)],
)
def test_only_a_constant_local_keeps_its_literal(local, value):
    assert argument(f"void run() {{ {local} see(p); }}") == value


def test_keys_of_a_compound_literal_in_c():
    source = "struct P { int x; struct { int w; } s; }; void run(void) { see((struct P){.x = NULL, .s.w = 1}); }"
    assert argument(source, "a.c") == "{x: null, ...}"


def test_null_chooses_the_pointer_overload():
    source = "void put(int n) {} void put(char *p) {} void run() { «put»(nullptr); «put»(1); }"
    assert World({"a.cc": source}).targets() == ["a.cc::put(char*)", "a.cc::put(int)"]


def test_a_key_is_an_operand_of_the_index_operator():
    refs = World({"a.cc": 'void run(Map d) { d["k"]; }'}).facts["a.cc"].refs
    (index,) = [ref.expr.callee for ref in refs if x.last_name(ref.expr) == "operator[]"]
    assert (index.operation, index.args[1].texts) == ("operator", ("k",))


@pytest.mark.parametrize(
    ("source", "decorators"),
    [
        ('[[nodiscard, deprecated("old")]] LIB_API int it();', ["nodiscard", "deprecated('old')", "LIB_API"]),
        ("[[gnu::hot]] int it() { return 1; }", ["gnu.hot"]),
        ("[[using gnu: hot, pure]] int it();", ["gnu.hot", "gnu.pure"]),
        ("int it(char *f, ...) __attribute__((__format__(printf, 1, 2), cold));", ["format(printf, int, int)", "cold"]),
        ("__declspec(dllexport) int it();", ["dllexport"]),
        ("template <class T> [[nodiscard]] T it();", ["nodiscard"]),
        ("struct A { void it() const LOCKS_EXCLUDED(mu); int n GUARDED_BY(mu); };", ["LOCKS_EXCLUDED(mu)"]),
        ("struct A { int n GUARDED_BY(a); int it GUARDED_BY(mu) = 1; };", ["GUARDED_BY(mu)"]),
        ("class LIB_API it { [[nodiscard]] int f(); };", ["LIB_API"]),
        ("struct it { int n; } __attribute__((packed));", ["packed"]),
        ("[[noreturn]] void a(); int it([[maybe_unused]] int n) { [[likely]] return 1; } [[cold]] int b();", []),
        ('const char *it = PREFIX "a";', []),
        ("int *__restrict it;", []),
    ],
)
def test_attributes_are_decorators(source, decorators):
    assert [spelled(each) for each in declaration(source, "it").decorators] == decorators


def test_decorators_resolve():
    world = World({"a.cc": "#define LIB_API\nint hot; [[gnu::hot]] LIB_API int it();"})
    decl = next(decl for decl in world.facts["a.cc"].decls if decl.name == "it")
    attribute, macro = [world.resolver.find(each, Site("a.cc", decl.scope)) for each in decl.decorators]
    assert (show(attribute.value), macro.targets[0].decl.id) == ("outside gnu.hot", "a.cc::LIB_API")


def test_defaults():
    params = declaration('void it(int a, P *p = nullptr, const char *s = "x", int n = kMax, P q = {});', "it").params
    none, null, text, name, braces = [param.default for param in params]
    assert (none, null, text.texts, name, braces) == (None, x.NULL, ("x",), x.Name("kMax"), x.UNKNOWN)


IN_BOTH = [
    ("it();", f.DROPPED),
    ("if (n) it();", f.DROPPED),
    ("(void)it();", f.PASSED_ON),
    ("n = it();", f.PASSED_ON),
    ("see(it());", f.PASSED_ON),
    ("if (it()) {}", f.TESTED),
    ("if (n) {} else if (it()) {}", f.TESTED),
    ("while (!it()) {}", f.TESTED),
    ("do {} while (it());", f.TESTED),
    ("for (; it();) {}", f.TESTED),
    ("n = n && it();", f.TESTED),
    ("n = it() ? 1 : 2;", f.TESTED),
    ("if (it() == 1) {}", f.COMPARED),
    ("switch (it()) {}", f.COMPARED),
    ("if (it() - 1) {}", f.COMPUTED),
    ("return -it();", f.COMPUTED),
    ("n += it();", f.COMPUTED),
    ("n = it()[0];", f.INDEXED),
    ("return it();", f.RETURNED),
    ("\n#define CALL() it()\n", f.PASSED_ON),
]
IN_CPP = [
    ("if (co_await it()) {}", f.AWAITED),
    ("co_return it();", f.RETURNED),
    ("auto [a, b] = it();", f.UNPACKED),
    ("for (auto a : it()) {}", f.UNPACKED),
    ("const auto ok = it(); if (ok) {}", f.TESTED),
    ("if (auto a = 1; it()) {}", f.TESTED),
    ("static_cast<void>(it());", f.PASSED_ON),
]


@pytest.mark.parametrize(
    ("path", "body", "usage"), [("a.c", *each) for each in IN_BOTH] + [("a.cc", *each) for each in IN_BOTH + IN_CPP]
)
def test_usage(path, body, usage):
    refs = World({path: f"int run(int n) {{ {body} }}"}).facts[path].refs
    assert [ref.usage for ref in refs if x.last_name(ref.expr) == "it"] == [usage]


@pytest.mark.parametrize(
    ("before", "body", "names"),
    [
        ("", "std::sort(1, 2);", ["std.sort"]),
        ("", "std::mutex m; m.lock();", ["std.mutex", "std.mutex.lock"]),
        ("", "std::chrono::steady_clock::now();", ["std.chrono.steady_clock.now"]),
        ("namespace fs = std::filesystem;", "fs::exists(1);", ["std.filesystem.exists"]),
        ("using absl::StrCat;", "StrCat(1);", ["absl.StrCat"]),
        ("int *p; long n;", "n = p - p + n; p->size;", []),
    ],
)
def test_outside_names(before, body, names):
    world = World({"a.cc": f"#include <absl/strings.h>\n{before}\nvoid run() {{ {body} }}"})
    outside = link(world.resolver, "a.cc", world.facts["a.cc"]).outside
    assert sorted({each.name for each in outside if each.source == "a.cc::run"}) == names


def test_only_imports_are_modules():
    source = '#include "b.h"\nvoid run(const Cart c, Cart *p) { for (auto [a, b] : c) a(*p + b); }'
    refs = World({"a.cc": source}).facts["a.cc"].refs
    assert [ref.kind for ref in refs if "Module(" in repr(ref.expr)] == [f.IMPORTS]
