- name: rust/module-no-longer-public
  why: Users outside the repository lose it.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub fn f() {}
    src/lib.rs: |
      pub mod a;
  head:
    src/lib.rs: |
      pub(crate) mod a;
  changes:
    src/lib.rs: body
  broken: {}

- name: rust/module-only-in-tests
  why: It is no longer in the product.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub fn f() {}
    src/lib.rs: |
      mod a;
  head:
    src/lib.rs: |
      #[cfg(test)]
      mod a;
  changes:
    src/lib.rs: body
  broken: {}

- name: rust/module-moved-above-a-macro
  why: It no longer sees the macro.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/a.rs: |
      pub fn f() {}
    src/lib.rs: |
      macro_rules! m { () => {} }
      mod a;
  head:
    src/lib.rs: |
      mod a;
      macro_rules! m { () => {} }
  changes:
    src/lib.rs: body
  broken: {}

- name: rust/trait-import-retargeted
  why: The name is never spelled, but its methods are called.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      use std::fmt::Write;

      pub fn f(out: &mut Sink) { out.write_fmt(format_args!("a")); }
  head:
    src/lib.rs: |
      use std::io::Write;

      pub fn f(out: &mut Sink) { out.write_fmt(format_args!("a")); }
  changes: any
  broken: {}

- name: rust/outside-import-retargeted-in-a-path
  why: Another ordering of keys.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      use std::collections::BTreeMap as Map;

      pub fn f() { Map::new(); }
  head:
    src/lib.rs: |
      use std::collections::HashMap as Map;

      pub fn f() { Map::new(); }
  changes:
    src/lib.rs::f: body
  broken: {}

- name: rust/methods-from-a-build-script
  why: Included code may add to `Unit`, but a method that was written by hand is gone.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    build.rs: |
      fn main() { std::fs::write(out(), "impl Unit { pub fn symbol(&self) {} }"); }
    src/lib.rs: |
      mod unit;
      mod more { include!(concat!(env!("OUT_DIR"), "/more.rs")); }

      pub fn f(u: unit::Unit) {
          u.old();
      }
    src/unit.rs: |
      pub struct Unit;
      pub struct Other;
      impl Unit { pub fn old(&self) {} }
  head:
    src/unit.rs: |
      pub struct Unit;
      pub struct Other;

      pub fn g(u: Unit, o: Other) {
          u.symbol();
          o.symbol();
      }
  broken:
    src/lib.rs:5: missing-member
    src/unit.rs:6: missing-member

- name: rust/modules-that-a-build-writes
  why: One is ignored, the script names another, and the third is just missing.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    .gitignore: |
      src/pb.rs
    build.rs: |
      fn main() { std::fs::write("src/table.rs", ""); }
    src/lib.rs: |
      pub struct Unit;
  head:
    src/lib.rs: |
      pub struct Unit;
      mod pb;
      mod table;
      mod lost;
      use pb::*;

      pub fn f(u: Unit) { table::get(Order::new()); u.encode(); }
  broken:
    src/lib.rs:4: missing-module
