- name: rust/item-gone-under-a-derive-and-a-feature
  why: The derive was there before, and only one feature builds the second call.
  base:
    Cargo.toml: |
      [package]
      name = "dock"
      version = "0.1.0"
      edition = "2021"
    src/boat.rs: |
      #[derive(orm::Model)]
      pub struct Boat { pub id: u8 }

      impl Boat {
          pub fn cast_off(&self) {}
      }

      pub fn tide_table() {}
    src/lib.rs: |
      mod boat;

      pub fn sail(boat: &boat::Boat) {
          boat.cast_off();
      }

      #[cfg(feature = "tides")]
      pub fn plan() {
          boat::tide_table();
      }
  head:
    src/boat.rs: |
      #[derive(orm::Model)]
      pub struct Boat { pub id: u8 }
  suspect:
    src/lib.rs:4: missing-member
    src/lib.rs:9: missing-name
  broken: {}

- name: rust/items-gone-behind-a-glob-and-deref
  why: The outside crate could supply both names.
  base:
    Cargo.toml: |
      [package]
      name = "dock"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub use outside::*;
      pub fn old_one() {}
      pub struct W(outside::X);
      impl std::ops::Deref for W { type Target = outside::X; fn deref(&self) -> &outside::X { &self.0 } }
      impl W { pub fn cast_off(&self) {} }
    src/lib.rs: |
      mod a;
      pub fn f(w: a::W) {
       a::old_one();
       w.cast_off();
      }
  head:
    src/a.rs: |
      pub use outside::*;
      pub struct W(outside::X);
      impl std::ops::Deref for W { type Target = outside::X; fn deref(&self) -> &outside::X { &self.0 } }
  suspect:
    src/lib.rs:3: missing-name
    src/lib.rs:4: missing-member
  broken: {}

- name: rust/missing-module-in-a-file-that-is-not-compiled
  why: No `mod` leads to the draft.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub fn f() {}
  head:
    src/draft.rs: |
      mod later;
  broken: {}
  suspect: {}

- name: rust/method-for-str-gains-a-parameter
  why: The standard library may have a namesake that takes these arguments.
  base:
    Cargo.toml: |
      [package]
      name = "a"
      edition = "2021"
    src/lib.rs: |
      pub mod greet;
      pub trait Shout { fn shout(&self); }
      impl Shout for str { fn shout(&self) {} }
    src/greet.rs: |
      use crate::Shout;
      pub fn greet(name: &str) { name.shout(); }
      pub fn hello() { "hello".shout(); }
  head:
    src/lib.rs: |
      pub mod greet;
      pub trait Shout { fn shout(&self, times: u8); }
      impl Shout for str { fn shout(&self, times: u8) {} }
  broken: {}
  suspect: {'src/greet.rs:2': argument-mismatch, 'src/greet.rs:3': argument-mismatch}
