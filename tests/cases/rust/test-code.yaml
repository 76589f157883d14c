- name: rust/production-module-named-test
  why: The module has no cfg(test), and the library calls it.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    Cargo.toml: |
      [package]
      name = "m"
    src/test.rs: |
      pub fn marks() -> u8 { 1 }
    src/lib.rs: |
      mod test;
      pub fn grade() -> u8 { test::marks() }
  head:
    src/test.rs: |
      pub fn marks() -> u8 { 2 }
  risk: CRITICAL
  broken: {}
