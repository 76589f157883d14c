- name: rust/crates-upgraded-in-the-workspace-and-removed
  why: A member inherits the workspace's version, and cannot name a crate that only the lock file has.
  base:
    Cargo.toml: "[workspace]\nmembers = ['app']\n[workspace.dependencies]\ntext-pad = '0.4'\n"
    app/Cargo.toml: "[package]\nname = 'app'\n[dependencies]\ntext-pad.workspace = true\nclock = { package = 'chrono', version = '1' }\n"
    app/src/lib.rs: |
      use clock::Utc;
      pub fn cell() { text_pad::left(); }
  head:
    Cargo.toml: "[workspace]\nmembers = ['app']\n[workspace.dependencies]\ntext-pad = '0.5'\n"
    app/Cargo.toml: "[package]\nname = 'app'\n[dependencies]\ntext-pad.workspace = true\n"
  reaches: {app/src/lib.rs::cell: 1}
  broken: {}
  suspect: {app/src/lib.rs:1: removed-dependency}

- name: rust/removed-crate-that-a-member-passes-on
  why: The first import goes through a crate that still lists the package, and the second does not.
  base:
    Cargo.toml: "[workspace]\nmembers = ['app', 'common']\n"
    common/Cargo.toml: "[package]\nname = 'common'\nedition = '2021'\n[dependencies]\npacker = '1'\n"
    common/src/lib.rs: "pub use packer::Bytes;\n"
    app/Cargo.toml: "[package]\nname = 'app'\nedition = '2021'\n[dependencies]\npacker = '1'\ncommon = { path = '../common' }\n"
    app/src/lib.rs: |
      use common::Bytes;
      use packer::Marker;
  head:
    app/Cargo.toml: "[package]\nname = 'app'\nedition = '2021'\n[dependencies]\ncommon = { path = '../common' }\n"
  broken: {}
  suspect: {app/src/lib.rs:2: removed-dependency}
