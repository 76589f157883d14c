import re

import pytest

from tests.languages.tokens import C_COMMENTS, STRINGS, is_cosmetic, silent_edits, version

SAMPLE = r'''
@Audited(level = 2)
package shop.core;

import java.util.*;
import static java.lang.Math.max;

@Table(name = "a b", keys = {1, 2})
public sealed abstract class Cart<T extends Item & Named> extends Base<T> implements Sized permits Big {
    static final int LIMIT = 0x1F, STEP = 1_000;
    private transient volatile long[] sizes[] = {{1L}, {}};
    static { load('\n', 1.5e3f); }
    { count++; }
    Cart(@Valid final T item, String @Raw ... tags) throws Fault { check(item); super(item); }
    protected synchronized <R> R fold(Map<? super T, ?> map) {
        outer: for (int i = 0, j = 9; i < j; i++, j--) { if (i % 2 == 0) continue outer; else break; }
        for (;; step()) { do { n >>>= 1; } while (!(n > 0 && m != 0)); }
        for (var each : items) assert each != null : "no  item";
        try (var in = open(); var out = make()) { throw new Fault(); } catch (A | B e) { } finally { done(); }
        Runnable r = () -> run((a + b) * -c, (int) d, e ? f : g, Cart::new, int[].class, new int[2][]);
        Object o = new Base<>() { int size() { return ~this.<T>pick()[0]; } };
        String s = """
            one  two \
              three\s
            """;
        if (o instanceof Pair(final int x, var y) && x > 0) synchronized (o) { x = y; }
        switch (n) { case 1: case 2: go(); default: stop(); }
        return switch (o) {
            case final Big b when b.ok() -> b;
            case Small _, Tiny _ -> null;
            case null, default -> { yield other; }
        };
    }
    enum Op { PLUS(1) { int apply() { return 1; } }, MINUS; Op(int n) { } }
    record Point(int x, @Min(0) int... rest) implements Sized { Point { check(x); } }
    interface Sized { int ONE = 1; default int size() { return ONE; } }
    @interface Audited { int level() default 1; }
}
'''
MODULE = """
import shop.api.Till;
@Deprecated open module shop.core {
    requires static transitive shop.api;
    exports shop.core to one, two;
    opens shop.data;
    uses Till;
    provides Till with shop.core.Cash, shop.core.Card;
}
"""
HARMLESS = {
    "an import, which changes its users instead": lambda edit: edit.line.startswith("import "),
}


@pytest.mark.parametrize(
    ("path", "source"), [("Cart.java", SAMPLE), ("module-info.java", MODULE)], ids=["class", "module"]
)
def test_no_token_is_cosmetic(path, source):
    assert silent_edits(path, source, C_COMMENTS, HARMLESS, strings=rf'"""(?s:.*?)"""|{STRINGS}', limit=120) == []


def differs(old, new):
    before, after = (f"class A {{\n{each}\n}}" for each in (old, new))
    assert not version("A.java", before).facts.gap
    assert not version("A.java", after).facts.gap
    return not is_cosmetic("A.java", before, after)


@pytest.mark.parametrize(
    ("first", "second", "matters"),
    [
        ("static int a = 1;", "static { a = 2; }", True),
        ("int a = 1;", "{ a = 2; }", True),
        ("static final Pool A = open();", "static { configure(); }", True),
        ("static final int A = next();", "static final int B = next();", True),
        ("static final Integer A = 1;", "static final Object B = read();", True),
        ("static final int A = next();", "static int b = next();", True),
        ("static { a(); }", "static { b(); }", True),
        ("static final int A = 1 << 2;", 'static final String B = "b";', False),
        ("static final int A = 1;", "static { use(A); }", False),
        ("void f() { }", "static { f(); }", False),
        ("void f() { }", "int a = next();", False),
    ],
)
def test_order_of_members(first, second, matters):
    assert differs(f"{first}\n{second}", f"{second}\n{first}") == matters


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ('s = """\n  a\n  """;', 's = """\n      a  \n      """;', False),
        ('s = """\n  a\n  """;', 's = """\r\n\ta\r\n\t""";', False),
        ('s = """\n  a\n  """;', 's = """\n  a\n""";', True),
        ('s = """\n  a\n  """;', 's = """\n  a\u00a0\n  """;', True),
        ("n = ((a)) + (b * c);", "n = a + b * c;", False),
        ("n = a + (b + c);", "n = a + b + c;", True),
        ("// a\n", "// b\n", False),
        ("// \\u000a a();\n", "// \\u000a b();\n", True),
        ("//DEPS a:b:1\n", "//DEPS a:b:2\n", True),
        ("switch (o) { case A _, B _ -> { } }", "switch (o) { case A _, C _ -> { } }", True),
        ("switch (o) { case A(_), B(_) -> { } }", "switch (o) { case A(_), C(_) -> { } }", True),
        ("if (o instanceof @A B b) { }", "if (o instanceof @C B b) { }", True),
        ("n = 1__000 + 0_7;", "n = 1__001 + 0_7;", True),
    ],
)
def test_statements(old, new, matters):
    assert differs(f"void f() {{\n{old}\n}}", f"void f() {{\n{new}\n}}") == matters


def test_layout_is_cosmetic():
    indented = re.sub(
        r"(?m)^ +", lambda found: found[0] * 2, SAMPLE.replace("              three", "             three")
    )
    assert is_cosmetic("Cart.java", SAMPLE, indented.replace(", ", " ,\n ").replace("\n", "\r\n"))
