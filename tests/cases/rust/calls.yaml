- name: rust/parameter-added
  why: Each form of call counts its arguments, the receiver included.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub struct S;
      impl S { pub fn f(&self) {} }
      pub enum E { V(u8) }
    src/b.rs: |
      use crate::a::{E, S};
      fn one(s: S) { s.f() }
      fn two(s: S) { S::f(&s) }
      fn three(s: S) { println!("{:?}", s.f()) }
      fn four() -> E { E::V(1) }
  head:
    src/a.rs: |
      pub struct S;
      impl S { pub fn f(&self, n: u8) {} }
      pub enum E { V(u8, u8) }
  changes: {'src/a.rs::S.f': signature, 'src/a.rs::E.V': signature}
  broken:
    src/b.rs:2: argument-mismatch
    src/b.rs:3: argument-mismatch
    src/b.rs:4: argument-mismatch
    src/b.rs:5: argument-mismatch

- name: rust/operators-and-macro-results
  why: An operator calls its impl, and a macro has the type of what it expands to.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub struct Line;
      impl std::ops::Add<u8> for Line { type Output = Line; fn add(self, n: u8) -> Line { self } }
      macro_rules! first { ($($n:expr),*) => {{ $(drop($n);)* $crate::Line }}; }
      fn sum(l: Line) { l + 1; }
      fn made() { first!(1).add(1); }
      fn plain(n: u8) { n + 1; }
  target: src/lib.rs::Line.add
  direct: ['src/lib.rs::sum', 'src/lib.rs::made']
  never: ['src/lib.rs::plain']
