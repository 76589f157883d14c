- name: rust/trait-import-dropped
  why: A method needs its trait in scope.
  base:
    Cargo.toml: |
      [package]
      name="m"
    src/lib.rs: |
      pub mod b;
      pub trait R { fn run(&self) -> i32; }
      pub struct T;
      impl R for T { fn run(&self) -> i32 { 1 } }
    src/b.rs: |
      use crate::R;
      pub fn g(t: crate::T) -> i32 { t.run() }
  head:
    src/b.rs: |2

      pub fn g(t: crate::T) -> i32 { t.run() }
  changes: {}
  broken:
    src/b.rs:2: missing-name

- name: rust/module-file-deleted
  why: The mod declaration is what names the missing file.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub fn f() {}
    src/b.rs: |
      use crate::a::f;
      fn g() { f() }
  head: {src/a.rs: null}
  changes: {'src/a.rs::f': removed}
  broken:
    src/lib.rs:1: missing-module
  suspect: {}

- name: rust/mod-declaration-dropped
  why: Without its declaration a module is gone, though its file stays.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub fn f() {}
    src/b.rs: |
      use crate::a::f;
      fn g() { f() }
      fn h() { crate::a::f() }
  head:
    src/lib.rs: |
      pub mod b;
  changes: {src/lib.rs: body}
  broken:
    src/b.rs:1: missing-name
    src/b.rs:3: missing-name

- name: rust/module-made-private
  why: A private module hides what is in it from outside its parent.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub mod c { pub fn f() {} }
    src/b.rs: |
      fn g() { crate::a::c::f() }
  head:
    src/a.rs: |
      mod c { pub fn f() {} }
  changes: {'src/a.rs::c': signature}
  broken:
    src/b.rs:1: not-visible

- name: rust/re-export-made-private
  why: An import that lost its pub no longer passes the name on.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      mod c { pub fn f() {} }
      pub use c::f;
    src/b.rs: |
      use crate::a::f;
      fn g() { f() }
  head:
    src/a.rs: |
      mod c { pub fn f() {} }
      use c::f;
  changes: {src/a.rs: body}
  broken:
    src/b.rs:1: missing-name

- name: rust/import-dropped
  why: A name whose import is gone is broken where it is used.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
    src/lib.rs: |
      pub mod a;
      pub mod b;
    src/a.rs: |
      pub fn f() {}
    src/b.rs: |
      use crate::a::f;
      fn g() { f() }
  head:
    src/b.rs: |
      fn g() { f() }
  changes: {src/b.rs: cosmetic}
  broken:
    src/b.rs:1: missing-name

- name: rust/moved-but-re-exported
  why: A glob re-export and a renaming re-export keep the old paths working after the module becomes a folder.
  base:
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod util;

      use util::{cents, slug};

      pub fn row() -> (u32, String) {
          (cents(2), slug("A"))
      }
    src/util.rs: |
      pub fn cents(amount: u32) -> u32 {
          amount * 100
      }

      pub fn slug(title: &str) -> String {
          title.to_lowercase()
      }
  head:
    src/util.rs: null
    src/util/mod.rs: |
      mod money;
      mod text;

      pub use money::*;
      pub use text::slugify as slug;
    src/util/money.rs: |
      pub fn cents(amount: u32) -> u32 {
          amount * 100
      }
    src/util/text.rs: |
      pub fn slugify(title: &str) -> String {
          title.to_lowercase()
      }
  changes: {src/util.rs::cents: moved}
  broken: {}

- name: rust/outside-use-retargeted
  why: The channel is another one, in the same crate.
  base:
    Cargo.toml: |
      [package]
      name = "m"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      use std::sync::mpsc::channel;
      pub fn open() { let _ = channel::<u8>(); }
  head:
    src/lib.rs: |
      use std::sync::mpmc::channel;
      pub fn open() { let _ = channel::<u8>(); }
  changes: {src/lib.rs::open: body}
  broken: {}

- name: rust/nested-inline-modules
  why: Same-named functions in nested inline modules stay distinct and are reached through relative paths and glob imports.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod api {
          pub mod v1 {
              pub fn route() -> u8 {
                  1
              }
          }

          pub mod v2 {
              pub fn route() -> u8 {
                  super::v1::route() + 1
              }

              pub fn describe() -> u8 {
                  route()
              }
          }

          pub mod compat {
              use super::v1::*;

              pub fn fallback() -> u8 {
                  route()
              }
          }
      }
  target: src/lib.rs::api.v1.route
  direct: [src/lib.rs::api.v2.route, src/lib.rs::api.compat.fallback]
  never: [src/lib.rs::api.v2.describe]

- name: rust/std-module-with-project-twin
  why: A module imported from the standard library must not bind to a project module of the same name.
  files:
    Cargo.toml: |
      [package]
      name = "app"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod backup;
      pub mod fs;
      pub mod theme;
    src/fs.rs: |
      pub fn read(path: &str) -> Vec<u8> {
          path.as_bytes().to_vec()
      }
    src/theme.rs: |
      use crate::fs;

      pub fn load() -> usize {
          fs::read("theme").len()
      }
    src/backup.rs: |
      use std::fs;

      pub fn exists() -> bool {
          fs::read("backup").is_ok()
      }
  target: src/fs.rs::read
  direct: [src/theme.rs::load]
  never: [src/backup.rs::exists]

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
