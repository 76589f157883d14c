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
