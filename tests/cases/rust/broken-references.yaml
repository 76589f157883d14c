- name: rust/now-option
  why: An Option has none of the fields of its content.
  base:
    Cargo.toml: |
      [package]
      name="m"
    src/lib.rs: |
      pub struct U { pub n: i32 }
      pub fn f() -> U { todo!() }
      pub fn g() -> i32 { f().n }
  head:
    src/lib.rs: |
      pub struct U { pub n: i32 }
      pub fn f() -> Option<U> { todo!() }
      pub fn g() -> i32 { f().n }
  changes: {'src/lib.rs::f': signature}
  broken:
    src/lib.rs:3: missing-member

- name: rust/crate-visibility
  why: pub(crate) keeps a function from the package's own binary.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub fn f() {}
      fn g() { f() }
    src/main.rs: |
      fn main() { app::f() }
  head:
    src/lib.rs: |
      pub(crate) fn f() {}
      fn g() { f() }
  changes: {'src/lib.rs::f': signature}
  broken:
    src/main.rs:1: not-visible

- name: rust/getter-removed-field-kept
  why: A field does not stand in for a method of its name.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      #[derive(Clone, Debug)]
      pub struct S { pub len: u8 }
      impl S { pub fn len(&self) -> u8 { self.len } }
    src/b.rs: |
      fn g(s: crate::a::S) { s.len(); }
      fn h(s: crate::a::S) { s.len; }
  head:
    src/a.rs: |
      #[derive(Clone, Debug)]
      pub struct S { pub len: u8 }
  changes: {'src/a.rs::S.len': removed}
  broken:
    src/b.rs:1: missing-member

- name: rust/supplied-by-derive-or-deref
  why: A derive or Deref may supply what was removed.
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
      impl S { pub fn default() -> S { S } }
      pub struct T;
      impl T { pub fn builder() {} }
      pub struct U(String);
      impl U { pub fn len(&self) {} }
    src/b.rs: |
      use crate::a::{S, T, U};
      fn g(u: U) { S::default(); T::builder(); u.len(); }
  head:
    src/a.rs: |
      #[derive(Default)]
      pub struct S;
      #[derive(TypedBuilder)]
      pub struct T;
      pub struct U(String);
      impl std::ops::Deref for U { type Target = String; fn deref(&self) -> &String { &self.0 } }
  changes: {'src/a.rs::T.builder': removed}
  broken: {}

- name: rust/conditional-and-test-code
  why: Code under a feature may not be compiled, while a test module is.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub fn f() {}
      #[cfg(feature = "old")]
      fn g() { f() }
      #[cfg(test)]
      mod tests {
          use super::*;
          #[test]
          fn t() { f() }
      }
  head:
    src/lib.rs: |
      //
      #[cfg(feature = "old")]
      fn g() { f() }
      #[cfg(test)]
      mod tests {
          use super::*;
          #[test]
          fn t() { f() }
      }
  changes: {'src/lib.rs::f': removed}
  broken:
    src/lib.rs:8: missing-name
  suspect:
    src/lib.rs:3: missing-name

- name: rust/return-type-changed
  why: A value that is now of another type lacks the field.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub struct X { pub id: u8 }
      pub struct Y;
      pub fn get() -> Option<X> { None }
    src/b.rs: |
      fn g() -> Option<u8> { Some(crate::a::get()?.id) }
  head:
    src/a.rs: |
      pub struct X { pub id: u8 }
      pub struct Y;
      pub fn get() -> Option<Y> { None }
  changes: {'src/a.rs::get': signature}
  broken:
    src/b.rs:1: missing-member

- name: rust/file-that-is-not-compiled
  why: Nothing is broken in a file that no mod declaration leads to.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub fn f() {}
    src/old.rs: |
      fn g() { crate::f() }
  head:
    src/lib.rs: |
      pub fn other(n: u8) {}
  changes: {'src/lib.rs::f': removed}
  broken: {}

- name: rust/names-that-macros-supply
  why: A derive macro is exported by its attribute, and a wrapping macro may add members.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
      [dependencies]
      d = { path = "d" }
    src/lib.rs: ''
    d/Cargo.toml: |
      [package]
      name = "d"
      edition = "2021"
    d/src/lib.rs: |
      #[proc_macro_derive(Tidy)]
      pub fn tidy(a: A) -> A { a }
  head:
    src/lib.rs: |
      use d::Tidy;
      wrap! { pub enum E { A } }
      fn f(e: E) { e.status(); }
  changes: {'src/lib.rs::f': added}
  broken: {}

- name: rust/type-named-in-a-macro
  why: A macro may add members to a type among its tokens, but not to one in a comment or a string.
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
      impl S { pub fn f() {} }
      pub struct T;
      impl T { pub fn g() {} }
    src/b.rs: |
      use crate::a::{S, T};
      make!(T, "S" /* S */);
      fn one() { S::f() }
      fn two() { T::g() }
  head:
    src/a.rs: |
      pub struct S;
      pub struct T;
  changes: {'src/a.rs::S.f': removed}
  broken:
    src/b.rs:3: missing-member
  suspect:
    src/b.rs:4: missing-member

- name: rust/function-made-private
  why: Dropping pub breaks the use in a sibling module and not the one in a child module.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod blog;
      pub mod text;
    src/text.rs: |
      pub mod anchor;

      pub fn slug(title: &str) -> String {
          title.to_lowercase()
      }
    src/text/anchor.rs: |
      use super::slug;

      pub fn anchor() -> String {
          slug("A")
      }
    src/blog.rs: |
      use crate::text::slug;

      pub fn url() -> String {
          slug("A")
      }
  head:
    src/text.rs: |
      pub mod anchor;

      fn slug(title: &str) -> String {
          title.to_lowercase()
      }
  changes: {src/text.rs::slug: signature}
  reaches: {src/blog.rs::url: 1, src/text/anchor.rs::anchor: 1}
  broken:
    src/blog.rs:1: not-visible

- name: rust/struct-field-removed
  why: A literal names a removed field whether it is written in full or in shorthand.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod app;
      pub mod user;
    src/user.rs: |
      pub struct User {
          pub id: u32,
          pub age: u32,
      }
    src/app.rs: |
      use crate::user::User;

      pub fn guest() -> User {
          User { id: 0, age: 1 }
      }

      pub fn aged(age: u32) -> User {
          User { id: 1, age }
      }

      pub fn renumber(user: User) -> User {
          User { id: 2, ..user }
      }
  head:
    src/user.rs: |
      pub struct User {
          pub id: u32,
      }
  changes: {src/user.rs::User.age: removed}
  reaches: {src/app.rs::guest: 1, src/app.rs::aged: 1}
  broken:
    src/app.rs:4: missing-member
    src/app.rs:8: missing-member

- name: rust/enum-variant-removed
  why: A removed variant breaks both an expression and a match arm.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod orders;
      pub mod status;
    src/status.rs: |
      pub enum Status {
          Open,
          Held,
          Paid,
      }
    src/orders.rs: |
      use crate::status::Status;

      pub fn pause() -> Status {
          Status::Held
      }

      pub fn code(status: Status) -> u8 {
          match status {
              Status::Open => 0,
              Status::Held => 1,
              _ => 2,
          }
      }
  head:
    src/status.rs: |
      pub enum Status {
          Open,
          Paid,
      }
  changes: {src/status.rs::Status.Held: removed}
  reaches: {src/orders.rs::pause: 1, src/orders.rs::code: 1}
  broken:
    src/orders.rs:4: missing-member
    src/orders.rs:10: missing-member

- name: rust/now-defined-by-a-macro
  why: A function that a macro now generates has not gone away.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod codes;

      use codes::not_found;

      pub fn missing() -> u16 {
          not_found()
      }
    src/codes.rs: |
      pub fn not_found() -> u16 {
          404
      }
  head:
    src/codes.rs: |
      macro_rules! code {
          ($name:ident, $value:expr) => {
              pub fn $name() -> u16 {
                  $value
              }
          };
      }

      code!(not_found, 404);
      code!(gone, 410);
  changes: {src/codes.rs: body}
  broken: {}
