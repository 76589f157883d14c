import re

import pytest

from tests.languages.tokens import C_COMMENTS, STRINGS, is_cosmetic, silent_edits, version

SAMPLE = r'''
#define FAST
#nullable enable
extern alias Old;
global using static System.Math;
using Pair = (int A, int B);
[assembly: Marked("a b", Level = 2)]
#if DEBUG && !FAST
await Run(args);
#endif
static int Twice(int n) => n * 2;
namespace Shop.Core
{
    public delegate ref T Pick<in T>(scoped ref T item) where T : class?, new();
    [Flags] enum Mode : byte { A = 1 << 0, [Old] B }
    file readonly record struct Point(int X, [property: Key] int Y = 2) : IShape;
    public sealed partial class Cart<T>(int size) : Base(size), ISized where T : unmanaged
    {
        const decimal Rate = 1.5m, Cap = 0x1F;
        private static volatile int[,] grid = { { 1 }, { 2 } };
        public required string? Name { get; private init => field = value!; } = @"a  ""b""";
        public event Handler Changed { add { Add(value); } remove { } }
        int ISized.this[int at, params int[] rest] => items[^at..];
        public static explicit operator checked int(Cart<T> cart) => 'c';
        public static bool operator >=(Cart<T> a, in Cart<T> b) => true;
        Cart() : this(size: 1) { }
        ~Cart() { }
        async IAsyncEnumerable<int> Go<U>(out int n)
        {
            for (int i = 0, j = 1; i < j; i++) { if (a?.b[0] is not { C: > 1 } and [1, .., var z]) continue; }
            for (;; Step()) { do { n ??= (a + b) * -c; } while ((a?.b).c); }
            await foreach (var (k, _) in map) yield return k switch { 1 or 2 when ok => 3, _ => throw new() };
            try { using var f = new F { A = 1, [2] = { 3 } }; } catch (E e) when (e.Ok) { throw; } finally { }
            var s = $"a  {b,5:N2} {{c}} {d:yyyy MM}" + "e\tf"u8 + $@"g  {h}";
            var r = $$"""
                one  {{two}}
                  three
                """;
            var q = from a in b where a.C orderby a.D descending group a by a.E into g select new { g.Key, N = 1 };
            List<int> l = [1, .. rest];
            lock (gate) { unchecked { p = p with { X = (int)y, Y = typeof(A<,>) as B }; } }
            switch (n) { case 1: goto default; default: break; }
            unsafe { fixed (int* p = &a) { p->x = sizeof(int); } Span<int> m = stackalloc int[2]; }
            Use(static async x => await x, delegate (int y) { return; }, ref a, (1, b: 2), default, async: true);
#if FAST
            Fast();
#else
            Slow();
#endif
        }
    }
    static class More { extension<T>(List<T> list) where T : notnull { public bool Empty => list.Count == 0; } }
}
'''
HARMLESS = {
    "a using, which changes its users instead": lambda edit: edit.line.startswith("using "),
}


def test_no_token_is_cosmetic():
    strings = rf'"""(?s:.*?)"""|@"(?:""|[^"])*"|{STRINGS}'
    assert silent_edits("Cart.cs", SAMPLE, C_COMMENTS, HARMLESS, strings=strings, limit=120) == []


def differs(old, new):
    assert not version("A.cs", old).facts.gap
    assert not version("A.cs", new).facts.gap
    return not is_cosmetic("A.cs", old, new)


@pytest.mark.parametrize(
    ("holder", "first", "second", "matters"),
    [
        ("class A", "static int P { get; } = Next();", "static int Q { get; } = Next();", True),
        ("class A", "static int P { get; } = 1;", "static readonly int q = P;", True),
        ("class A", "int P { get; } = Next();", "event H E = Make();", True),
        ("struct A", "int P { get; }", "int Q { get; }", True),
        ("class A", "#nullable disable", "string P { get; set; }", True),
        ("class A", "int P { get; }", "int Q => 1;", False),
        ("class A", "const int P = 1;", "const int Q = 2;", False),
        ("class A", "static int p = 1;", "static A() { p = 2; }", False),
        ("class A", "#pragma warning disable 1", "void F() { }", False),
        ("namespace N", "class A { }", "class B { }", False),
    ],
)
def test_order_of_members(holder, first, second, matters):
    assert differs(f"{holder} {{\n{first}\n{second}\n}}", f"{holder} {{\n{second}\n{first}\n}}") == matters


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("n = (a?.b).c;", "n = a?.b.c;", True),
        ("n = (a?.b())[0];", "n = a?.b()[0];", True),
        ("n = (a.b).c + (d?.e);", "n = a.b.c + d?.e;", False),
        ('s = """\n  a\n  """;', 's = """\r\n\t\ta\r\n\t\t""";', False),
        ('s = $"""\n  a {b}\n   c\n  """;', 's = $"""\n    a {b}\n     c\n    """;', False),
        ('s = $"""\n  a {b}\n  """;', 's = $"""\n  a {b}\n """;', True),
        ('s = """\n  a\n  \n  """;', 's = """\n  a\n     \n  """;', True),
        ('s = """\n  a\n \n  """;', 's = """\n  a\n\n  """;', False),
        ('s = @"\n#region a\n";', 's = @"\n#region b\n";', True),
        ('s = @"\n#region a";', 's = @"\n#region b";', True),
        ("/*\n#if a */ F();", "/*\n#if b */ F();", False),
        ("F(async: true);", "F(async: false);", True),
    ],
)
def test_statements(old, new, matters):
    assert differs(*(f"class A {{ void F() {{\n{each}\n}} }}" for each in (old, new))) == matters


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#if A\nRun();\n#endif\n", "#if B\nRun();\n#endif\n"),
        ("#if A\nOne();\n#endif\nTwo();", "#if A\nOne();\nTwo();\n#endif\n"),
        ("#if A\n[assembly: X]\n#endif\n", "[assembly: X]\n"),
        ("#if A\nusing N = B;\n#else\nusing N = C;\n#endif\n", "#if A\nusing N = C;\n#else\nusing N = B;\n#endif\n"),
        ("#nullable enable\nclass A { }", "#nullable disable\nclass A { }"),
        ("namespace N { class A { } } namespace M { }", "namespace N { } namespace M { class A { } }"),
        ("namespace N { class A { } }", "namespace N { } class A { }"),
        (
            "static class E { extension(A a) { int P => 1; } extension(B a) { } }",
            "static class E { extension(A a) { } extension(B a) { int P => 1; } }",
        ),
    ],
)
def test_edits_outside_members_count(old, new):
    assert differs(old, new)


def test_layout_is_cosmetic():
    moved = re.sub(r"(?m)^(?=.)", "\t", SAMPLE).replace(", ", " ,\n ").replace("\n", "\r\n")
    assert not differs(SAMPLE, moved)
