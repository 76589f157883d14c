"""Which edits of Rust are cosmetic."""

import pytest

from tests.languages.tokens import C_COMMENTS, is_cosmetic, silent_edits

SAMPLE = r"""#![no_std]
#[macro_use] extern crate log as l;
#[cfg(unix)] use a::{b as c, d::*};
use fmt::Write as _;
#[path = "x y.rs"] pub mod sys;
macro_rules! all {
    ($($x:expr),* $(,)?) => { $($x)&&* };
    (@one $a:tt; $b:ident,) => { ($a, $b.c) };
}
#[derive(serde::Serialize)] #[repr(C, u8)]
pub(crate) enum Shape<'a, const N: usize = 3> { Dot = 1, Line(&'a [u8; N]), Box { pub w: (u8,) } }
struct Unit;
union Bits { a: *const u8 }
pub unsafe trait Draw<T: ?Sized>: Send where T: 'static { type Out<'a>: Copy; const N: u8; fn go(&mut self) -> !; }
#[cfg(feature = "a b")] impl<T: A + B, U> From<(T,)> for Two<T, U> { fn from(_: T) -> impl Fn(u8) + use<T> {} }
impl Unit { methods!(a => b); }
unsafe extern "system" { pub safe fn tick(a: u8, ...); static mut N: i8; }
thread_local! { static DEPTH: u8 = const { 0 }; }
cfg_if! { if #[cfg(a)] { fn one() {} } else { fn two() {} } }
pub async fn run(job: Job, f: &dyn for<'a> Fn(&'a u8)) -> Box<u8> {
    let Some((a,)) = (job.run)() else { return Err(br#"a b"#) };
    let S { #[cfg(unix)] b, ref mut c, .. } = S { b: 1.5e3f32, ..d };
    'outer: while let [x @ 1..=5, ..] | [x] = &raw const a[1..] && !b { break 'outer 1_u8 }
    match <T as Tr>::get::<u8>().await? { A(b'x') if a > 0 => [0; 3], _ => unsafe { -(a + 1) * 2 } }
    for i in 0..n { total += i as u64 % 2 }
    println!("a b {}\n", c"x", vec![1; 2]);
    query!(a, (b), c,);
    html! { <p a="b">{ x, }; ~ </p> }
    spawn(async move |a: u8| a.0)
}
"""
STRINGS = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
HARMLESS = {
    "a raw string without escapes": lambda edit: edit.old == "br" and edit.new == "b",
    "the semicolon after the last item in a macro": lambda edit: (
        edit.line.startswith("thread_local") and edit.old == ";"
    ),
    "the semicolon after a macro among items": lambda edit: edit.before.endswith("a => b)"),
    "the semicolon after a macro's last rule": lambda edit: edit.old == ";" and edit.after.startswith("\n}\n#[derive"),
}


def test_no_token_is_cosmetic():
    assert silent_edits("a.rs", SAMPLE, C_COMMENTS, HARMLESS, strings=STRINGS) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('const A: &str = r"a\\b";', 'const A: &str = "a\\\\b";'),
        ('const A: &str = "a \\\n  b\nc";', 'const A: &str = "a \\\r\n      b\r\nc";'),
        ("fn f() { (a.b).c((d.e)) }", "fn f() { a.b.c(d.e) }"),
        ('fn f() { println!("{}", (a),); }', 'fn f() { println!("{}", a); }'),
        ("fn f() { m!(g(a, |b| c)); }", "fn f() { m!(g(a, |b| { c },)); }"),
        ("#[cfg(a)] use b::{c, d}; use e::F as _;", "use e::{F as _}; #[cfg(a)] use b::d; #[cfg(a)] use b::c;"),
        ("use a::b;", "#[allow(unused_imports)] use a::b;"),
        ("mod a;", "mod a; pub mod b; #[cfg(test)] mod tests;"),
        ("#[cfg(a)] mod a; #[cfg(b)] mod b;", "#[cfg(b)] mod b; #[cfg(a)] mod a;"),
        ("extern { fn a(); fn b(); }", 'extern "C" { fn b(); } extern "C" { fn a(); }'),
        ("impl<T> A for B<T> where T: C { fn f() {} }", "impl<T,> A for B<T,> where T: C, { fn f() {} }"),
        (
            "macro_rules! m { () => {} } fn a() { m!() } fn b() {}",
            "fn b() {} macro_rules! m { () => {} } fn a() { m!() }",
        ),
        ("macro_rules! m { ($($a:tt),*) => {} }", "macro_rules! m { ( $( $a:tt ) , * ) => {}; }"),
        ("#[inline]\nfn f() { try!(a) }", "#[inline]\nfn f() {\n\n\n try!(a) }"),
    ],
)
def test_cosmetic(old, new):
    assert is_cosmetic("a.rs", old, new)


TWICE = "macro_rules! m {{ () => {{ 1 }} }}\n{}\nmacro_rules! m {{ () => {{ 2 }} }}\n{}"
BRANCHES = "cfg_if! {{ if #[cfg(a)] {{ fn {}() {{}} }} else {{ fn {}() {{}} }} }}"
TWINS = "#[cfg({})] impl A {{ fn f() {{ 1 }} }} #[cfg({})] impl A {{ fn f() {{ 2 }} }}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("fn f() { a.b::<u8>() }", "fn f() { ((a.b::<u8>))() }"),
        ("fn f() { match a { _ => b } }", "fn f() { match a { _ => b }; }"),
        ("fn f() { m! { a } }", "fn f() { m! { a }; }"),
        ("fn f() { m!(a) }", "fn f() { m!((a)) }"),
        ("fn f() { m!(a) }", "fn f() { m!(a,) }"),
        ("fn f() { stringify!(f(a)) }", "fn f() { stringify!(f(a,)) }"),
        ("#[case((1,))] fn f() {}", "#[case((1))] fn f() {}"),
        ("struct A;", "struct A {}"),
        ("enum A { B }", "enum A { B {} }"),
        ("#[derive(a::B)] struct S;", "#[derive(c::B)] struct S;"),
        ("#[derive(A)] #[rewrite] struct S;", "#[rewrite] #[derive(A)] struct S;"),
        ("use a::b;", "#[cfg(unix)] use a::b;"),
        ("#[cfg(a)] use b::c; #[cfg(d)] use e::c;", "#[cfg(d)] use b::c; #[cfg(a)] use e::c;"),
        ("fn f() { #[cfg(a)] use b::c; }", "fn f() { #[cfg(d)] use b::c; }"),
        ("use std::fmt::Write as _;", "use std::io::Write as _;"),
        ("extern crate a;", ""),
        ("mod a;", "#[macro_use] mod a;"),
        ("on_unix! { fn f() {} }", "on_windows! { fn f() {} }"),
        ("on_unix! { use a::b; }", "on_windows! { use a::b; }"),
        ("numbered! { fn a() {} fn b() {} }", "numbered! { fn b() {} fn a() {} }"),
        ("macro_rules! m { () => {} } fn f() { m!() }", "fn f() { m!() } macro_rules! m { () => {} }"),
        (TWICE.format("fn f() { g!(m!()) }", ""), TWICE.format("", "fn f() { g!(m!()) }")),
        ("fn f() { let S { #[cfg(a)] b, .. } = c; }", "fn f() { let S { #[cfg(d)] b, .. } = c; }"),
        (BRANCHES.format("a", "b"), BRANCHES.format("b", "a")),
        (TWINS.format("a", "b"), TWINS.format("b", "a")),
    ],
)
def test_not_cosmetic(old, new):
    assert not is_cosmetic("a.rs", old, new)
