- name: rust/dependency-dropped
  why: A manifest can break a file that nobody touched.
  base:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
      [dependencies]
      util = { path = "util" }
    src/lib.rs: |
      use util::f;
      fn g() { f() }
    util/Cargo.toml: |
      [package]
      name = "util"
      edition = "2021"
    util/src/lib.rs: |
      pub fn f() {}
  head:
    Cargo.toml: |
      [package]
      name = "app"
      edition = "2021"
  changes: {Cargo.toml: body}
  broken:
    src/lib.rs:1: missing-module

- name: rust/workspace-and-crate-roots
  why: A renamed, inherited dependency with a custom root is found, as is a library from its own tests, and a registry crate of the same name
    is not.
  files:
    Cargo.toml: |
      [workspace]
      [workspace.dependencies]
      base = { package = "my-core", path = "core" }
    core/Cargo.toml: |
      [package]
      name = "my-core"
      edition = "2021"
      [lib]
      path = "root.rs"
    core/root.rs: |
      #[path = "other/place.rs"]
      mod imp;
      pub use imp::run;
    core/other/place.rs: |
      pub fn run() {}
    core/tests/it.rs: |
      #[test]
      fn works() { my_core::run() }
    cli/Cargo.toml: |
      [package]
      name = "cli"
      edition = "2021"
      [dependencies]
      base.workspace = true
    cli/src/bin/go.rs: |
      fn main() { base::run() }
    web/Cargo.toml: |
      [package]
      name = "web"
      edition = "2021"
      [dependencies]
      my-core = "1"
    web/src/main.rs: |
      fn main() { my_core::run() }
  target: core/other/place.rs::run
  direct: ['cli/src/bin/go.rs::main']
  never: ['web/src/main.rs::main']

- name: rust/patch-where-version-and-source-fit
  why: '`b` wants another major version, `c` another source, and `e` is outside the workspace.'
  base:
    lib/Cargo.toml: |
      [package]
      name = "tides"
      version.workspace = true
    lib/src/lib.rs: |
      pub fn f() {}
      pub fn keep() {}
    Cargo.toml: |
      [workspace]
      members = ["a", "b", "c", "d"]
      exclude = ["e"]
      [workspace.package]
      version = "1.4.0"
      [workspace.dependencies]
      sea = { package = "tides", version = "1" }
      [patch.crates-io]
      local = { package = "tides", path = "lib" }
    a/Cargo.toml: |
      [package]
      name = "a"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = "1.2"
    a/src/lib.rs: |
      pub fn go() { tides::f() }
    b/Cargo.toml: |
      [package]
      name = "b"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = "2"
    b/src/lib.rs: |
      pub fn go() { tides::f() }
    c/Cargo.toml: |
      [package]
      name = "c"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = { git = "https://example.org/tides" }
    c/src/lib.rs: |
      pub fn go() { tides::f() }
    d/Cargo.toml: |
      [package]
      name = "d"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      sea.workspace = true
    d/src/lib.rs: |
      pub fn go() { sea::f() }
    e/Cargo.toml: |
      [package]
      name = "e"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = "1"
    e/src/lib.rs: |
      pub fn go() { tides::f() }
  head:
    lib/src/lib.rs: |
      pub fn keep() {}
  broken:
    a/src/lib.rs:1: missing-name
    d/src/lib.rs:1: missing-name

- name: rust/replace-where-the-version-fits
  why: '`[replace]` stands for one version.'
  base:
    lib/Cargo.toml: |
      [package]
      name = "tides"
      version = "1.4.0"
      edition = "2021"
    lib/src/lib.rs: |
      pub fn f() {}
      pub fn keep() {}
    Cargo.toml: |
      [workspace]
      members = ["a", "b"]
      [replace]
      "tides:1.4.0" = { path = "lib" }
    a/Cargo.toml: |
      [package]
      name = "a"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = "1"
    a/src/lib.rs: |
      pub fn go() { tides::f() }
    b/Cargo.toml: |
      [package]
      name = "b"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = "0.9"
    b/src/lib.rs: |
      pub fn go() { tides::f() }
  head:
    lib/src/lib.rs: |
      pub fn keep() {}
  broken:
    a/src/lib.rs:1: missing-name

- name: rust/workspace-named-by-its-member
  why: The workspace is not above the package.
  base:
    lib/Cargo.toml: |
      [package]
      name = "tides"
      version = "1.4.0"
      edition = "2021"
    lib/src/lib.rs: |
      pub fn f() {}
      pub fn keep() {}
    ws/Cargo.toml: |
      [workspace]
      members = ["../a"]
      [workspace.dependencies]
      tides = { path = "../lib" }
    a/Cargo.toml: |
      [package]
      name = "a"
      version = "0.1.0"
      edition = "2021"
      workspace = "../ws"
      [dependencies]
      tides.workspace = true
    a/src/lib.rs: |
      pub fn go() { tides::f() }
  head:
    lib/src/lib.rs: |
      pub fn keep() {}
  broken:
    a/src/lib.rs:1: missing-name

- name: rust/library-renamed
  why: A dependency goes by its library's name, unless the manifest renames it.
  base:
    lib/Cargo.toml: |
      [package]
      name = "tides"
      version = "1.4.0"
      edition = "2021"
    lib/src/lib.rs: |
      pub fn f() {}
      pub fn keep() {}
    a/Cargo.toml: |
      [package]
      name = "a"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      tides = { path = "../lib" }
    a/src/lib.rs: |
      pub fn go() { tides::f() }
    b/Cargo.toml: |
      [package]
      name = "b"
      version = "0.1.0"
      edition = "2021"
      [dependencies]
      sea = { package = "tides", path = "../lib" }
    b/src/lib.rs: |
      pub fn go() { sea::f() }
  head:
    lib/Cargo.toml: |
      [package]
      name = "tides"
      version = "1.4.0"
      edition = "2021"
      [lib]
      name = "waves"
  broken:
    a/src/lib.rs:1: missing-module

- name: rust/inline-table-over-several-lines
  why: Cargo reads TOML 1.1.
  base:
    Cargo.toml: |
      [workspace]
      members=["lib","app"]
      resolver="2"
    app/Cargo.toml: |
      [package]
      name="app"
      version="0.1.0"
      edition="2021"
      [dependencies]
      tides = {
        path = "../lib",
      }
    app/src/lib.rs: |
      pub fn use_it() -> i32 { tides::f(1) }
    lib/Cargo.toml: |
      [package]
      name="tides"
      version="0.1.0"
      edition="2021"
    lib/src/lib.rs: |
      pub fn f(a: i32) -> i32 { a }
      pub fn keep() {}
  head:
    lib/src/lib.rs: |
      pub fn keep() {}
  broken:
    app/src/lib.rs:1: missing-name
