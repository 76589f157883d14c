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
