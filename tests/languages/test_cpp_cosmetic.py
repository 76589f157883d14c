"""What is cosmetic in C and C++, and what only looks it."""

import re

import pytest

from gate.facts.file import PROTOTYPE
from tests.languages.tokens import C_COMMENTS, is_cosmetic, is_silent, silent_edits, token_edits, version

C = r"""#ifndef WIRE_H
#define WIRE_H
#define _GNU_SOURCE 1
#pragma pack(push, 2)
#include "opcodes.def"
#define JOIN(a, ...) do { a##_x(#a, __VA_ARGS__); } while (0)
typedef struct node { _Atomic(int) refs; unsigned a : 3, : 2, b : 1; int : 0; union { char c; long l; }; } node, *link;
struct __attribute__((packed)) tail { FIELDS int n GUARDED_BY(lock); char data[]; } __attribute__((aligned(4))) last;
#pragma pack(pop)
enum : unsigned char { LOW = 1 << 2, HIGH };
static struct { COMMON(a, b); int x, y; } const origin SECTION(".a b") = { .x = 1, .y = 0x2uL }, *other;
static const char *names[] = { [0 ... 3] = "a b\n", [4] = u8"c" };
REGISTER(one,, { two });
#if defined(FAST) && LEVEL >= 2
API int run(int n, char *const *v) {
  __typeof__(n + 1) m = ({ n ?: 2; });
  switch (n) { case 1 ... 3: goto *table[m]; default: break; }
  for (;; n++) FOR_EACH(m, v) { printf("%" PRIu64 "x", (f)(n), 'c', 1.5e-3f); }
  __asm__ volatile("nop" : "=r"(m));
  return _Generic(n, int: 1, default: 2);
}
#else
#error no run
#endif
#undef JOIN
#endif
"""

CPP = r"""export module shop;
export import :cart;
using namespace std::literals;
namespace fs = std::filesystem;
inline namespace v1 { REGISTER(Cart); }
extern "C" { int plain(void) { return 0; } }
export template <class T, int N = (1 >= 2)> requires (N >= 0)
class API Cart final : public virtual Base<T> {
  Q_OBJECT
 public:
  using Base<T>::Base;
  explicit Cart(int n = 1) noexcept : total{n} {}
  Cart(const Cart&) = delete("moves only");
  [[nodiscard]] virtual auto sum() const& -> long = 0;
  bool operator<=(const Cart&) const = default;
 private:
  friend class Till;
  mutable int total{}, bits : 3 = 1;
  static constexpr auto name = R"x(a b)x"sv;
};
template class Cart<int>;
template <class T> concept Sized = requires(T t) { { t.size() } -> std::integral; };
using Hook = void (Cart<int>::*)() const;
enum class Mode : unsigned long { On, Off };
Logger logger("x"), spare = {1};
decltype(auto) util::pick(int a) try {
  if consteval { return (a); } else { auto [x, y] = [&, a]<class T>(T t) mutable { co_return t; }(1uz); }
} catch (...) { throw; }
static_assert(sizeof(int) >= 4, L"small");
TEST(Cart, Empty) { EXPECT_EQ(1, 2) << "x"; }
"""

HARMLESS = {
    "a semicolon after a macro or a body": lambda edit: (
        edit.old == ";" and not edit.new and edit.before.endswith((")", "}"))
    ),
}


@pytest.mark.parametrize(("path", "source"), [("a.c", C), ("a.cppm", CPP)], ids=["c", "cpp"])
def test_no_token_is_cosmetic(path, source):
    assert silent_edits(path, source, C_COMMENTS, HARMLESS, limit=200) == []


def declared(each):
    return [(decl.table, decl.name, decl.key, decl.data) for decl in each.facts.decls if decl.flags & PROTOTYPE]


def test_every_token_of_a_prototype_counts_but_the_names_of_its_parameters():
    source = """API const char *find(const int *NAME, long = 2) __attribute__((pure));
extern volatile int table[4];
struct A { template <class T> [[nodiscard]] T at(int) && noexcept(false); virtual void f() final; };
"""
    old = version("a.hpp", source)
    silent = {
        edit.old
        for edit in token_edits(source, C_COMMENTS)
        if is_silent(old, new := version("a.hpp", edit.before + edit.new + edit.after))
        and declared(old) == declared(new)
    }
    assert silent == {"NAME"}


def lines(text):
    return re.sub(r" *\| *", "\n", text) + "\n"


F, G = "int f() { return N; }", "int g() { return 2; }"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"#if A | {F} | #else | {G} | #endif", f"#if A | {G} | #else | {F} | #endif"),
        (f"#ifndef H | #define H | {F} | {G} | #endif", f"#ifndef H | #define H | {F} | #endif | {G}"),
        ("#if A | #define N 1 | #endif", "#if A | #endif | #define N 1"),
        ("struct A { | #if B | int a; | #endif | int b; };", "struct A { | #if B | int a; int b; | #endif | };"),
        (f'extern "C" {{ {F} }} {G}', f'extern "C" {{ {F} {G} }}'),
        (f"export {{ {F} }} {G}", f"export {{ {F} {G} }}"),
        (f"export {F} {G}", f"{F} export {G}"),
        (f"inline namespace v1 {{ {F} }}", f"inline namespace v2 {{ {F} }}"),
        (f"inline namespace v1 {{ {F} }}", f"namespace v1 {{ {F} }}"),
        ("namespace a { REGISTER(x); }", "namespace a { } REGISTER(x);"),
        (f"BEGIN_NAMESPACE(a); {F} END_NAMESPACE(a);", f"BEGIN_NAMESPACE(a); END_NAMESPACE(a); {F}"),
        (f'#pragma GCC optimize("O0") | {F}', f'{F} | #pragma GCC optimize("O0")'),
        (f"#define N 1 | {F}", f"{F} | #define N 1"),
        (f"#define N 1 | {F} | #undef N | #define N 2", f"#define N 1 | #undef N | #define N 2 | {F}"),
        (f"#define N M | #define M 1 | {F}", f"#define N M | {F} | #define M 1"),
        ("#define A 1 | #if A | int a; | #endif", "#if A | int a; | #endif | #define A 1"),
        ("struct A : B { using B::f; private: };", "struct A : B { private: using B::f; };"),
        ("struct A : B { using B::B; };", "struct A : B { };"),
        ("struct A { union { int a; }; int b; };", "struct A { union { int a; int b; }; };"),
        ("struct { int a; int b; } v;", "struct { int b; int a; } v;"),
        ("enum { A, B };", "enum { B, A };"),
        ("enum { A, B }; enum { C };", "enum { A }; enum { B, C };"),
        ("struct A { int n; };", "struct A { int n{}; };"),
        ("auto a = {1};", "auto a{1};"),
        ("int a = next(); int b = next();", "int b = next(); int a = next();"),
        ("Log log; Db db;", "Db db; Log log;"),
        (
            "[[gnu::constructor]] void a() {} | __attribute__((constructor)) void b() {}",
            "__attribute__((constructor)) void b() {} | [[gnu::constructor]] void a() {}",
        ),
        ("void a::f() {}", "void b::f() {}"),
        (f"using namespace a; {F}", f"using namespace b; {F}"),
        ("#define NDEBUG | #include <assert.h>", "#include <assert.h> | #define NDEBUG"),
        ('#include <a> | #define IMPL | #include "b.h"', '#include <a> | #include "b.h" | #define IMPL'),
        ('#include "config.h" | #include <stdio.h>', '#include <stdio.h> | #include "config.h"'),
        ("#include <winsock2.h> | #include <windows.h>", "#include <windows.h> | #include <winsock2.h>"),
        ("#if A | #include <a.h> | #endif", "#if A | #endif | #include <a.h>"),
        ('extern "C" { | #include <a.h> | }', '#include <a.h> | extern "C" { | }'),
        ("#include <pshpack1.h> | struct A { int a; };", "struct A { int a; };"),
        ('#include "a.tcc"', ""),
        ("#include <a.h>", "#include_next <a.h>"),
        ("int f() { return (g)(1); }", "int f() { return g(1); }"),
        ("decltype((x)) a = x;", "decltype(x) a = x;"),
        ("#define TWICE(x) ((x) * 2)", "#define TWICE(x) (x * 2)"),
        (r'auto s = "\1" "2";', r'auto s = "\12";'),
        (r'auto s = "\x00001" "a";', r'auto s = "\x00001a";'),
        ("void f() { | #pragma omp a \\ | b | ; }", "void f() { | #pragma omp a | b | ; }"),
    ],
)
def test_not_cosmetic(before, after):
    assert not version("a.cpp", lines(after)).facts.gap
    assert not is_cosmetic("a.cpp", lines(before), lines(after))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"#define N 1 | {F} {G}", f"#define N 1 | {G} {F}"),
        (f"#define N 1 | {F} {G}", f"{G} | #define N 1 | {F}"),
        ("#define N M | #define M 1", "#define M 1 | #define N M"),
        (f"{F} | #if A | {G} | #endif", f"#if A | {G} | #endif | {F}"),
        ('int a = 1; const char *b = "x"; Db *c;', 'Db *c; const char *b = "x"; int a = 1;'),
        (f"namespace a {{ namespace b {{ {F} }} }}", f"namespace a::b {{ {F} }}"),
        ('#include <b> | #include "a.h"', '#include "a.h" | #include <c> | #include <b>'),
        ("#define _GNU_SOURCE | #include <b.h>", "#define _GNU_SOURCE | #include <a.h> | #include <b.h>"),
        ("#ifndef H | #define H | #endif", "#ifndef H | #define H | #include <a.h> | #endif"),
        ("#if A | #include <b> | #include <a> | #endif", "#if A | #include <a> | #include <b> | #endif"),
        ("import b; | import a;", "import a; | import b;"),
        ('auto s = L"a b";', 'auto s = L"a " L"b";'),
        ("enum { A, B };", "enum { A, B, };;"),
        ("struct A { int a; private: int b; };", "struct A { public: int a; private: private: int b; };"),
    ],
)
def test_cosmetic(before, after):
    assert is_cosmetic("a.cpp", lines(before), lines(after))
