"""Rust's ids, test flags, entry points, syntax and cosmetics. Resolution and breakage are in tests/cases."""

import pytest

from gate.facts.file import TEST
from gate.languages.rust.language import LANGUAGE
from gate.languages.rust.versions import fits
from gate.syntax.fingerprints import Fingerprinter


def read(source):
    return LANGUAGE.read(source.encode(), "rust", fingerprinter=Fingerprinter())


def prints(source):
    facts = read(source)
    assert not facts.gap
    return {symbol.qualified: each for symbol, each in zip(facts.symbols, facts.fingerprints, strict=True)}


def test_namesakes_get_distinct_ids():
    source = """
        impl From<u8> for Size { fn from(n: u8) -> Self { todo!() } }
        impl<'a> From<&'a str> for Size { fn from(n: &'a str) -> Self { todo!() } }
        struct Size { len: usize }
        impl Size { fn len(&self) -> usize { self.len } }
        #[cfg(unix)] fn home() {}
        #[cfg(windows)] fn home() {}
        mod inner { enum Shape { Dot, Line { to: u8 } } }
    """
    assert set(prints(source)) == {
        *("", "Size", "Size.len", "Size.len()", "Size.from(From<u8>)", "Size.from(From<&str>)", "home"),
        *("inner", "inner.Shape", "inner.Shape.Dot", "inner.Shape.Line", "inner.Shape.Line.to"),
    }


def test_test_code_is_flagged():
    source = """
        fn product() {}
        #[cfg(not(test))] fn real() {}
        #[cfg(any(test, unix))] fn either() {}
        #[tokio::test] async fn alone() {}
        struct Db;
        #[cfg(test)] impl Db { fn fake() {} }
        #[cfg(all(test, unix))] mod checks { fn helper() {} }
    """
    flagged = {symbol.qualified for symbol in read(source).symbols if symbol.flags & TEST}
    assert flagged == {"alone", "Db.fake", "checks", "checks.helper"}


def test_entry_points():
    facts = read("""
        fn main() { Router::new().route("/users", get(list).post(create)); }
        #[get("/health")] fn health() {}
        #[tauri::command] fn greet() {}
        mod inner { fn main() {} }
    """)
    found = {(e.kind, e.handler.name if e.handler else facts.symbols[e.owner].qualified) for e in facts.entry_points}
    assert found == {
        ("main", "main"),
        ("route", "list"),
        ("route", "create"),
        ("route", "health"),
        ("command", "greet"),
    }


def test_references_in_macros_keep_their_place():
    source = 'fn f() {\n    assert!(a(),\n  "{LIMIT}", vec![b()]);\n    matches!(c(), D::E(_));\n}\n'
    lines = source.splitlines()
    spelled = {lines[ref.line - 1][ref.column] for ref in read(source).refs}
    assert spelled == {"a", "L", "v", "b", "m", "c", "D", "E"}


@pytest.mark.parametrize(
    "source",
    [
        'fn f() { str![["a"]]; }',
        "fn f() { let a = try!(g()); }",
        'unsafe extern "C" { pub safe fn a(); pub unsafe static B: u8; }',
        "fn f() { let S { #[cfg(unix)] a, .. } = b; }",
        "fn f() { m!(a ~ b); }",
        "fn f(a: Box<dyn 'a + A>) {}",
        "fn f() { match a { ..5 => 1, A::<u8> { .. } => 2 } }",
        "fn f() { S { a, .. } = b; let S { 0: c } = d; }",
        "struct S where u8: A;",
        "fn f(a: impl async Fn()) -> f16 { 1f16 }",
    ],
)
def test_valid_syntax_is_no_gap(source):
    assert "g" in prints(source + "\nfn g() {}")


@pytest.mark.parametrize("source", ["fn f( {", "fn f() { m!(a; }", "fn f() { let = ; }"])
def test_invalid_syntax_is_a_gap(source):
    assert read(source).gap == "syntax error at line 1"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("fn f() { g(|a| a + 1) }", "/// Doc.\nfn f() { g(|a| { a + 1 },) }"),
        ("fn f() { match a { A => b(), _ => return } }", "fn f() { match a { | A => { b() } _ => { return; } } }"),
        ("fn f() { match a { A | B => 1 } }", "fn f() { match a { | A | B => 1, } }"),
        ("fn f() { vec!(g(|a| a)); }", "fn f() { vec![g(|a| { a }),]; }"),
        ("#[derive(A)] #[derive(B)] struct S;", '#[doc = "S"] #[derive(A, B,)] struct S;'),
        ("use a::{c, b}; mod y; mod x;", "use a::b; use a::c; mod x; mod y;"),
        ("extern fn f() {}", 'extern "C" fn f() {}'),
        ("struct S; impl S { fn a() {} fn b() {} }", "impl S { fn b() {} } impl S { fn a() {} } struct S;"),
    ],
)
def test_cosmetic(old, new):
    assert prints(old) == prints(new)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("fn f() { [1, 2] }", "fn f() { [1; 2] }", "f"),
        ("fn f() { vec![1, 2] }", "fn f() { vec![1; 2] }", "f"),
        ("fn f() { g() }", "fn f() { g(); }", "f"),
        ("fn f() { (a, b) }", "fn f() { (a, (b,)) }", "f"),
        ('fn f() { println!("a b") }', 'fn f() { println!("a  b") }', "f"),
        ("#[derive(A)] struct S;", "#[derive(A, B)] struct S;", "S"),
        ("struct S(u8, u16);", "struct S(u16, u8);", "S"),
        ("struct S<T>(T); impl<T> S<T> { fn f() {} }", "struct S<T>(T); impl<T: A> S<T> { fn f() {} }", "S.f"),
        ("cfg_if! { if #[cfg(a)] { fn f() { 1 } } }", "cfg_if! { if #[cfg(a)] { fn f() { 2 } } }", "f"),
        ("lazy_static! { static ref A: u8 = 1; }", "lazy_static! { static ref A: u8 = 2; }", "A"),
        ("macro_rules! m { () => { 1 } }", "macro_rules! m { () => { 2 } }", "m"),
        ("struct S;", "struct S; impl S { fn new() {} }", "S.new"),
        ("struct S { a: u8 }", "struct S { a: u8, #[serde(skip)] b: u8 }", "S.b"),
        ("mod m { use a::b; }", "mod m { use a::b; #[test] fn t() {} }", "m.t"),
    ],
)
def test_one_symbol_changes(old, new, changed):
    before, after = prints(old), prints(new)
    assert {name for name in after if before.get(name) != after[name]} == {changed}


@pytest.mark.parametrize(
    ("requirement", "accepted", "refused"),
    [
        ("1.2", "1.2.0 1.9.3", "1.1.9 2.0.0 1.3.0-rc.1"),
        ("0.2.3", "0.2.3 0.2.10", "0.2.2 0.3.0"),
        ("0.0.3", "0.0.3", "0.0.4"),
        ("0", "0.9.0", "1.0.0"),
        ("~1.2.3", "1.2.9", "1.3.0"),
        ("=1.2", "1.2.7", "1.3.0"),
        ("1.2.*", "1.2.7+build", "1.3.0"),
        ("*", "3.0.0", "3.0.0-beta"),
        (">1.2, <=2.1", "1.3.0 2.1.5", "1.2.9 2.2.0"),
        ("1.0.0-rc.2", "1.0.0-rc.10 1.0.0 1.1.0", "1.0.0-rc.1 1.1.0-rc.3"),
    ],
)
def test_version_requirements(requirement, accepted, refused):
    assert [each for each in f"{accepted} {refused}".split() if fits(each, requirement)] == accepted.split()
